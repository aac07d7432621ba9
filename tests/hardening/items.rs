//! Makeups and chance terms at their extremes.

use serde_json::json;
use spoils::analysis::{CheckOptions, Goal, Having, Measure, check_file};
use spoils::{Code, Context, MemoryDatabase, Resolver, ShortfallCause, Variable, parse};

use crate::support::{compile, roll};
use crate::{nested, on_small_stack};

const BOX: &str = r#"{"type": "item", "itemName": "Box"}"#;

fn resolver() -> Resolver {
    Resolver::builder().variable("n", Variable::new(0)).build(&MemoryDatabase::new()).unwrap()
}

#[test]
fn the_deepest_layers_and_parts_are_checked_rolled_and_explained_on_a_small_stack() {
    on_small_stack(|| {
        let boxes = nested(
            r#"{"type": "item", "itemName": "Box", "parts":"#,
            16,
            r#"{"type": "item", "itemName": "Gem"}"#,
        );
        let layer = r#"{"type": "group", "let": {"n": "n + 1"}, "count": [1, 1], "stack": "n > 0", "with": {"n": "n"}, "entries":"#;
        let json = nested(layer, 238, &boxes);
        let (resolver, context) = (resolver(), Context::new());
        assert_eq!(check_file(&json, &resolver, &context, &CheckOptions::new()), []);
        let table = compile(&resolver, &json);
        assert_eq!(roll(&table).items().next().unwrap().0.number("n"), Some(237));
        let goal = Goal::get("Box").having(Having::part("Gem"));
        assert_eq!(table.haul(&goal, 1, &context).unwrap().chance.value(), 1.0);
    });
}

#[test]
fn parts_past_their_depth_are_refused() {
    let boxes = nested(r#"{"type": "item", "itemName": "Box", "parts":"#, 18, BOX);
    assert_eq!(resolver().compile(&parse(boxes).unwrap()).unwrap_err().code(), Code::Limit);
}

#[test]
fn parts_that_multiply_are_refused_or_cut_to_the_limits() {
    let boxes = |count| {
        let inner = json!({"type": "item", "itemName": "Box", "count": count});
        json!({"type": "item", "itemName": "Box", "count": count, "parts": [inner]}).to_string()
    };
    assert_eq!(
        resolver().compile(&parse(boxes(json!(2000))).unwrap()).unwrap_err().code(),
        Code::Limit
    );
    let loot = roll(&compile(&resolver(), &boxes(json!([2000, 2001]))));
    assert!(loot.items().map(|(item, _)| 1 + item.parts().count()).sum::<usize>() <= 1_000_000);
    assert!(loot.shortfalls().any(|it| it.cause == ShortfallCause::OverLimit));
}

#[test]
fn the_largest_chance_terms_are_drawn_and_have_odds() {
    for stack in [
        "binomial(1e300, 0.5)",
        "uniform(-1e300, 1e300) * 1e300",
        "90000000d100000000",
        "binomial(9e15, 1e-15)",
    ] {
        let table = compile(
            &resolver(),
            &json!({"type": "item", "itemName": "Ore", "stack": stack}).to_string(),
        );
        assert!(roll(&table).item_copies("Ore") <= 4_000_000_000);
        let mean = table.odds(&Context::new()).total.mean(Measure::Items).value();
        assert!((1.0..=4e9).contains(&mean), "{stack}: {mean}");
    }
}

use serde_json::{Value, json};
use spoils::analysis::{CheckOptions, Measure, check_file};
use spoils::{Card, Code, Context, MemoryDatabase, RandomSource, Resolver, RewardRng, parse};

use crate::support::{
    self, codes, compile, compile_for_player, newcomer, resolver, roll, roll_for_newcomer,
};
use crate::{nested, on_small_stack};

fn table(name: impl ToString) -> Value {
    json!({"type": "table", "table": name.to_string()})
}

fn with_tables(tables: &Value) -> Resolver {
    let tables = spoils::parse_tables(tables.to_string()).unwrap();
    support::builder().tables(tables).build(&support::cards()).unwrap()
}

#[test]
fn the_deepest_entries_are_checked_rolled_and_explained_on_a_small_stack() {
    on_small_stack(|| {
        for (kind, key) in [("group", "entries"), ("oneOf", "entries"), ("union", "cardUnion")] {
            let json = nested(&format!(r#"{{"type": "{kind}", "{key}":"#), 256, "{}");
            let (resolver, context) = (resolver(), Context::new());
            assert_eq!(check_file(&json, &resolver, &context, &CheckOptions::new()), []);
            let table = compile(&resolver, &json);
            assert_eq!(roll(&table).len(), 1);
            let odds = table.odds(&context).total;
            assert_eq!(odds.distribution(Measure::Cards)[0].0, 1);
            assert_eq!(odds.cards().len(), table.pools(&context).next().unwrap().cards().len());
        }
    });
}

#[test]
fn the_largest_amounts_have_odds() {
    let json = r#"[{"type": "gold", "count": 0, "addMaxCount": 4000000000}, {"count": 1000000}]"#;
    let table = compile(&resolver(), json);
    let odds = table.odds(&Context::new());
    assert_eq!(odds.entries[0].max, 4_000_000_000);
    assert!((odds.total.mean(Measure::Gold).value() - 2e9).abs() < 1e-3);
    assert_eq!(odds.total.distribution(Measure::Cards)[0].0, 1_000_000);
}

#[test]
fn pity_at_the_end_of_countless_ways_has_odds() {
    let mut tables = json!({"0": {"type": "gold", "pity": {"key": "purse", "after": 2}}});
    for n in 1..=100 {
        tables[n.to_string()] = json!({"type": "oneOf", "entries": [table(n - 1), table(n - 1)]});
    }
    let table = compile_for_player(&with_tables(&tables), &table(100).to_string());
    assert_eq!(table.odds(newcomer(), &Context::new()).total.mean(Measure::Gold).value(), 1.0);
}

#[test]
fn each_use_of_a_broken_table_is_broken_and_its_faults_are_reported_once() {
    let tables = json!({"bad": [{"cardText": "("}, {"cardName": "No Such Card"}]}).to_string();
    let enemies = json!([{"name": "Rat", "rewards": vec![table("bad"); 3]}]).to_string();
    let plane = crate::plane([("world/tables.json", tables), ("world/enemies.json", enemies)]);
    let rewards = plane.enemies()[0].rewards();
    assert_eq!(codes(rewards.warnings()).iter().filter(|&&code| code == Code::Pattern).count(), 1);
    let causes: Vec<_> =
        roll_for_newcomer(rewards).shortfalls().map(|shortfall| shortfall.cause).collect();
    assert_eq!(causes, [spoils::ShortfallCause::BrokenEntry; 3]);
}

#[test]
fn floods_of_objects_and_values_are_refused() {
    for (element, count, limit) in
        [("{},", 500_001, "500000 objects"), ("0,", 8_000_000, "8000000")]
    {
        let error = parse(format!("[{}]", element.repeat(count))).unwrap_err();
        assert!(error.code() == Code::Limit && error.to_string().contains(limit), "{error}");
    }
    assert_eq!(parse(format!("/* {} */ {{}}", "{".repeat(500_001))).unwrap().len(), 1);
}

/// Cards whose texts are 300 random letters each.
fn scrawled_cards() -> Resolver {
    let mut rng = RewardRng::from_seed(1);
    let mut text =
        || (0..300).map(|_| char::from(b'a' + (rng.next_word() % 26) as u8)).collect::<String>();
    let cards = (0..1000).map(|n| Card::new(n.to_string()).text(text()));
    Resolver::new(&cards.collect::<MemoryDatabase>())
}

#[test]
fn a_pattern_of_very_many_states_is_refused() {
    let mut patterns = vec!["([a-m].{0,30}){1,60}[#%]", "((.{999}){999}){999}"];
    patterns.extend(cfg!(feature = "lookaround").then_some("(?=.)([a-m].{0,30}){1,60}[#%]"));
    let resolver = scrawled_cards();
    for pattern in patterns {
        let entries = parse(json!({"cardText": pattern}).to_string()).unwrap();
        assert_eq!(resolver.compile(&entries).unwrap_err().code(), Code::Limit, "{pattern}");
    }
}

#[test]
fn a_large_pattern_matches_what_its_small_equal_does() {
    let (resolver, context) = (scrawled_cards(), Context::new());
    let names = |pattern| {
        let table = compile(&resolver, &json!({"cardText": pattern}).to_string());
        let pool = table.pools(&context).next().unwrap();
        pool.cards().iter().map(|one| one.card.name().to_owned()).collect::<Vec<_>>()
    };
    let expected = names(r"^a.*q\B");
    assert!((10..100).contains(&expected.len()), "{expected:?}");
    assert_eq!(names(r"^a.{0,1000}q\B"), expected);
}

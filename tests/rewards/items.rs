//! Chance terms, `stack`, `with`, `parts` and `let`, as rolls pay them.

use spoils::{
    Code, Context, Formula, Inventory, Item, Loot, MemoryDatabase, Resolver, RewardRng, RewardSpec,
    Shop, ShortfallCause, Variable,
};

use crate::support::{compile, compile_for_player, roll, roll_for_newcomer, rolls};
use crate::{distinct, refusal, shortfalls, suggested};

fn resolver() -> Resolver {
    let items = [
        Item::new("Sword").cost(60).tags(["weapon"]).stat("base", 10).stat("heft", 0.5),
        Item::new("Ore").cost(3),
        Item::new("Keen").tags(["affix"]),
        Item::new("Heavy").tags(["affix"]),
    ];
    let affix =
        spoils::parse(r#"{"type": "item", "itemName": "Keen", "with": {"power": "owner.base"}}"#)
            .unwrap();
    let builder = Resolver::builder()
        .items(items)
        .table("affix", affix)
        .variable("luck", Variable::new(1).within(0..=9));
    builder.build(&MemoryDatabase::from_iter([spoils::Card::new("Dart")])).unwrap()
}

fn lines(loot: &Loot) -> Vec<String> {
    loot.iter().map(|grant| grant.to_string()).collect()
}

#[track_caller]
fn paid(entries: &str) -> Vec<String> {
    lines(&roll_for_newcomer(&compile_for_player(&resolver(), entries)))
}

#[test]
fn each_chance_term_comes_to_just_its_values() {
    for (count, expected) in [
        ("[3, 5]", &[3, 4, 5][..]),
        (r#"["luck", "luck * 2"]"#, &[1, 2]),
        (r#""uniform(2.9, 4.9)""#, &[2, 3, 4]),
        (r#""uniform(luck + 3, 0)""#, &[4]),
        (r#""2d2""#, &[2, 3, 4]),
        (r#""2 * 1d2""#, &[2, 4]),
        (r#""binomial(2, 50%)""#, &[0, 1, 2]),
        (r#""binomial(3, 2) + binomial(-1, 0.5)""#, &[3]),
    ] {
        let purse = compile(&resolver(), &format!(r#"{{"type": "gold", "count": {count}}}"#));
        assert_eq!(
            distinct(rolls(&purse, &Context::new(), 200).iter().map(Loot::gold)),
            expected,
            "{count}"
        );
    }
}

#[test]
fn large_binomials_and_many_dice_have_their_mean_and_their_variance() {
    for (count, mean, variance) in [
        ("binomial(1000000000, 0.25)", 2.5e8, 1.875e8),
        ("binomial(2000, 0.25)", 500.0, 375.0),
        ("1000000d7", 4e6, 4e6),
    ] {
        let purse = compile(&resolver(), &format!(r#"{{"type": "gold", "count": "{count}"}}"#));
        let errors = Vec::from_iter(
            rolls(&purse, &Context::new(), 4000)
                .iter()
                .map(|it| (it.gold() as f64 - mean) / f64::sqrt(variance)),
        );
        let moment = |power| errors.iter().map(|it| it.powi(power)).sum::<f64>() / 4000.0;
        assert!(moment(1).abs() < 0.07 && (moment(2) - 1.0).abs() < 0.1, "{count}");
    }
}

#[test]
fn a_stack_is_one_grant_of_an_item_many_of_a_card_and_a_factor_of_gold() {
    assert_eq!(
        paid(r#"{"type": "item", "itemName": "Ore", "count": 2, "stack": 3}"#),
        ["3 Ore", "3 Ore"]
    );
    assert_eq!(paid(r#"{"stack": 3}"#).len(), 3);
    assert_eq!(paid(r#"{"type": "gold", "count": 4, "stack": 3}"#), ["12 gold"]);
    assert_eq!(paid(r#"{"type": "item", "itemName": "Ore", "stack": "luck - 5"}"#), [""; 0]);
}

#[test]
fn numbers_read_the_item_and_stacks_and_parts_read_the_numbers() {
    let sword = r#"{"type": "item", "itemName": "Sword", "variants": {"magic": "item.weapon", "none": "item.affix"},
        "with": {"damage": "item.base * item.heft + item.magic", "base": "-1.5"}, "stack": "item.damage",
        "parts": [{"type": "table", "table": "affix"}]}"#;
    assert_eq!(paid(sword), ["6 Sword (magic) [base -2, damage 6; Keen [power -2]]"]);
}

#[test]
fn what_a_group_gives_goes_to_its_items_and_not_to_their_parts() {
    let chest = r#"{"type": "group", "stack": 2, "variants": {"old": 1}, "with": {"a": "luck", "b": 7},
        "parts": [{"type": "item", "itemName": "Heavy"}], "entries": [
          {"type": "item", "itemName": "Sword", "let": {"luck": 4}, "stack": 3, "variants": {"new": 1}, "with": {"b": 8},
           "parts": [{"type": "item", "itemName": "Keen"}]},
          {"type": "item", "itemName": "Ore"}, {"type": "gold"}]}"#;
    assert_eq!(
        paid(chest),
        ["6 Sword (new) [a 4, b 8; Keen, Heavy]", "2 Ore (old) [a 1, b 7; Heavy]", "1 gold"]
    );
}

#[test]
fn a_let_ends_with_its_entry_and_needs_no_player() {
    let chest = r#"[{"type": "group", "let": {"luck": 99}, "count": "luck - 7", "entries": [
        {"type": "gold", "count": "luck", "set": {"luck": "luck - 1"}}]}, {"type": "gold", "count": "luck"}]"#;
    assert_eq!(lines(&roll(&compile(&resolver(), chest))), ["9 gold", "8 gold", "1 gold"]);
    let own_set = r#"[{"type": "gold", "let": {"luck": 5}, "count": "luck", "set": {"luck": "luck + 1"}}, {"type": "gold", "count": "luck"}]"#;
    assert_eq!(paid(own_set), ["5 gold", "2 gold"]);
}

#[test]
fn parts_are_not_owned_and_a_stack_is_owned_as_its_copies() {
    let chest = r#"{"type": "group", "distinct": true, "entries": [
        {"type": "item", "itemName": "Sword", "parts": [{"type": "item", "itemName": "Keen", "count": 2}]},
        {"type": "item", "itemName": "Keen", "maxOwned": 1}]}"#;
    assert_eq!(paid(chest), ["Sword [Keen, Keen]", "Keen"]);
    assert_eq!(
        paid(r#"{"type": "item", "itemName": "Ore", "count": 5, "stack": 3, "maxOwned": 4}"#),
        ["3 Ore", "3 Ore"]
    );
}

#[test]
fn a_division_by_zero_loses_only_its_pick() {
    let table = compile(
        &resolver(),
        r#"[{"type": "item", "itemName": "Ore", "with": {"a": "1 / item.weapon"}}, {"type": "gold"}]"#,
    );
    assert_eq!(
        (lines(&roll(&table)), shortfalls(&roll(&table))),
        (vec!["1 gold".into()], vec![(ShortfallCause::DivisionByZero, 1)])
    );
}

#[test]
fn each_grant_tells_its_unit_and_bundles_follow_those() {
    let shrine = r#"[{"type": "gold"}, {"type": "oneOf", "count": 2, "entries": [{"type": "group", "count": 2, "entries": [
        {"type": "item", "itemName": "Ore", "count": 2}]}]}]"#;
    let loot = roll(&compile(&resolver(), shrine));
    assert_eq!(
        Vec::from_iter((0..loot.len()).filter_map(|it| loot.unit(it))),
        [0, 0, 0, 0, 0, 1, 1, 1, 1]
    );
    assert_eq!(Vec::from_iter(loot.bundles().iter().map(|it| it.len())), [1, 4, 4]);
}

#[test]
fn a_shop_sells_a_stack_as_one_slot_at_the_price_of_its_copies() {
    let resolver = resolver();
    let shop = Shop::new(
        "Smith",
        compile(
            &resolver,
            r#"{"type": "item", "itemName": "Ore", "stack": 5, "with": {"purity": 9}}"#,
        ),
    );
    let mut player = Inventory::new().with_gold(20);
    let mut stock = shop.stock(1, &mut player, &Context::new());
    shop.buy(&mut stock, 0, &mut player).unwrap();
    let (ore, copies) = player.variants_of_item("Ore").remove(0);
    assert_eq!((stock.slots().len(), player.gold(), copies, ore.numbers["purity"]), (1, 5, 5, 9));
    let refusal = player.remove_item(&spoils::OwnedItem::new("Ore"), 1);
    assert_eq!(refusal, Err(spoils::Refusal::NotAlike("Ore".into())));
    player.remove_item(&ore, 5).unwrap();
    assert_eq!(player.variants_of_item("Ore"), []);
}

#[test]
fn entries_in_code_are_those_of_a_file() {
    let built = RewardSpec::item(["Sword"])
        .stack(3..=8)
        .with("damage", "1d6")
        .bind("luck", 2)
        .parts([RewardSpec::item(["Keen"])]);
    let written = r#"{"type": "item", "itemName": "Sword", "stack": [3, 8], "with": {"damage": "1d6"}, "let": {"luck": 2},
        "parts": [{"type": "item", "itemName": "Keen"}]}"#;
    assert_eq!(
        spoils::parse(serde_json::to_string(&built).unwrap()).unwrap(),
        std::slice::from_ref(&built)
    );
    assert_eq!(Formula::from(3..=8), Formula::from("uniform(3, 8)"));
    let [built, written] = [resolver().compile(&[built]).unwrap(), compile(&resolver(), written)];
    assert_eq!(
        built.roll(&Context::new(), &mut RewardRng::from_seed(1)),
        written.roll(&Context::new(), &mut RewardRng::from_seed(1))
    );
}

#[cfg(feature = "ron")]
#[test]
fn ron_has_ranges() {
    let entries =
        spoils::parse(spoils::Source::new("ore.ron", r#"Item(item_name: "Ore", stack: 3..=8)"#))
            .unwrap();
    assert_eq!(entries[0].stack, Some((3..=8).into()));
}

#[test]
fn what_cannot_work_is_an_error_that_says_why() {
    let sword = |keys: &str| format!(r#"{{"type": "item", "itemName": "Sword", {keys}}}"#);
    for (keys, code, words) in [
        (r#""probability": "1 / 1d4""#, Code::Formula, "`count`"),
        (r#""variants": {"magic": "uniform(1, 2)"}"#, Code::Formula, "`count`"),
        (r#""count": "item.base""#, Code::Formula, "no item is picked here"),
        (r#""stack": "owner.base""#, Code::Formula, "no owner"),
        (r#""with": {"a": 1, "b": "item.a"}"#, Code::Formula, "cannot read each other"),
        (r#""with": {"a": 1}, "variants": {"magic": "item.a"}"#, Code::Formula, "not yet drawn"),
        (
            r#""parts": [{"type": "group", "entries": [{"type": "gold"}]}]"#,
            Code::InvalidValue,
            "a part is an item",
        ),
        (r#""let": {"lcuk": 1}"#, Code::UnknownVariable, "`luck`"),
        (r#""stack": 5000000000"#, Code::Limit, "limit"),
        (r#""stack": "d6""#, Code::UnknownVariable, "`1d6`"),
    ] {
        let error = refusal(&resolver(), &sword(keys));
        assert!(error.code() == code && error.to_string().contains(words), "{keys}: {error}");
    }
    let error = refusal(&resolver(), &sword(r#""with": {"damage": "item.bsae"}"#));
    assert_eq!(suggested(&error.diagnostics()[0]), Some("base"));
    assert_eq!(
        refusal(&resolver(), r#"{"type": "table", "table": "affix"}"#).code(),
        Code::Formula
    );
}

//! Goals, hauls, and how little of a table a question follows.

use serde_json::{Value, json};
use spoils::analysis::{Goal, Having};
use spoils::{Code, Context, Inventory, MemoryDatabase, Resolver, parse_items};

use super::{assert_distribution, assert_exact, haul, resolver, table};
use crate::support::{compile_for_player, newcomer};

#[test]
fn a_haul_has_its_percentiles_over_many_rolls() {
    let vein = table(r#"{"type": "item", "itemName": "Ore", "probability": 0.5}"#);
    let found = haul(&vein, Goal::get("Ore"), 4);
    assert_distribution(&found.distribution, 0, &[1.0, 4.0, 6.0, 4.0, 1.0]);
    assert_eq!((found.median, found.p90, found.p99), (Some(2), Some(3), Some(4)));
    assert_exact(found.chance, 15.0 / 16.0);
    assert_exact(haul(&vein, Goal::get("Ore").amount(3), 4).chance, 5.0 / 16.0);
    assert_eq!(haul(&vein, Goal::get("Ore"), 1).median, Some(0));
    assert_distribution(&haul(&vein, Goal::get("Ore"), 0).distribution, 0, &[1.0]);
}

#[test]
fn a_haul_with_too_many_amounts_still_has_its_exact_chance_and_mean() {
    let hoard = table(
        r#"{"type": "item", "itemName": "Ore", "probability": 0.25, "stack": [1, 999999999]}"#,
    );
    let found = haul(&hoard, Goal::get("Ore"), 2);
    assert_exact(found.chance, 7.0 / 16.0);
    assert_exact(found.mean, 2.5e8);
    assert!(found.distribution.iter().all(|(_, chance)| chance.interval().is_some()));
}

#[test]
fn a_bound_reads_the_rolled_number_or_else_the_stat_and_fails_without_either() {
    let chest = table(
        r#"[{"type": "item", "itemName": "Sword", "with": {"level": [0, 9]}},
        {"type": "item", "itemName": "Axe"}, {"type": "item", "itemName": "Ore"}]"#,
    );
    let mean = |having| haul(&chest, Goal::any().having(having), 1).mean;
    assert_exact(mean(Having::at_most("LEVEL", 2)), 1.3);
    assert_exact(mean(Having::at_least("level", 2.5)), 0.7);
    assert_exact(mean(Having::tag("Weapon")), 2.0);
    assert_exact(mean(Having::rarity("rare")), 1.0);
}

#[test]
fn owned_copies_count_only_toward_a_name_alone() {
    let resolver = resolver();
    let rack = compile_for_player(
        &resolver,
        r#"{"type": "item", "itemName": "Sword", "variants": {"none": 3, "rare": 1}}"#,
    );
    let mut player = Inventory::new();
    let loot = rack.roll(&mut player, &Context::new(), &mut spoils::RewardRng::from_seed(1));
    player.apply(&loot, &resolver).unwrap();
    let mean = |goal| rack.until(&goal, &player, &Context::new()).unwrap().mean;
    assert_exact(mean(Goal::get("Sword")), 0.0);
    assert_exact(mean(Goal::get("Sword").having(Having::variant("rare"))), 4.0);
}

#[test]
fn a_goal_that_names_nothing_or_cannot_have_anything_is_refused() {
    let sword = table(
        r#"{"type": "item", "itemName": "Sword", "variants": {"magic": 1}, "with": {"damage": 3}}"#,
    );
    let any = |having| Goal::any().having(having);
    let many = (0..33).fold(Goal::any(), |goal, _| goal.having(Having::tag("weapon")));
    for (goal, code, words) in [
        (any(Having::tag("waepon")), Code::InvalidValue, "`weapon`"),
        (any(Having::variant("magci")), Code::InvalidValue, "`magic`"),
        (any(Having::part("Flamign")), Code::UnknownCard, "`Flaming`"),
        (any(Having::at_least("damgae", 1)), Code::InvalidValue, "`damage`"),
        (any(Having::at_least("damage", f64::NAN)), Code::InvalidValue, "not a number"),
        (Goal::get("gold").having(Having::tag("weapon")), Code::InvalidValue, "a card or an item"),
        (Goal::card("Sword"), Code::UnknownCard, "`Sword`"),
        (Goal::collect(), Code::InvalidValue, "collect"),
        (many, Code::Limit, "32"),
    ] {
        let error = sword.haul(&goal, 1, newcomer(), &Context::new()).unwrap_err();
        assert!(error.code() == code && error.to_string().contains(words), "{goal:?}: {error}");
    }
}

#[test]
fn a_question_about_a_variant_is_exact_beside_affixes_that_could_not_be_listed() {
    let weapon =
        |n| json!({"name": format!("Weapon {n}"), "tags": ["weapon"], "stats": {"base": n}});
    let affix =
        |n| json!({"name": format!("Affix {n}"), "tags": ["affix"], "stats": {"frequency": n + 1}});
    let items =
        parse_items(Value::from_iter((0..500).map(weapon).chain((0..500).map(affix))).to_string());
    let resolver = Resolver::builder().items(items.unwrap()).build(&MemoryDatabase::new()).unwrap();
    let gear = compile_for_player(
        &resolver,
        r#"{"type": "item", "tags": ["weapon"], "probability": 0.1,
        "variants": {"none": 19, "rare": 1}, "with": {"damage": "item.base * 9999d9999"},
        "parts": [{"type": "item", "tags": ["affix"], "weightBy": "frequency", "unique": true, "count": "6 * owner.rare"}]}"#,
    );
    let until = |goal| gear.until(&goal, newcomer(), &Context::new()).unwrap();
    assert_exact(until(Goal::get("Weapon 7").having(Having::variant("rare"))).mean, 100_000.0);
    assert_exact(gear.odds(newcomer(), &Context::new()).total.variants()[0].1, 0.005);
}

#[test]
#[ignore = "spends a whole budget of work, which is slow unoptimised"]
fn makeups_that_nest_in_every_way_are_simulated_and_not_listed() {
    let mut builder = super::builder()
        .table("t40", spoils::parse(r#"{"type": "item", "itemName": "Ore"}"#).unwrap());
    for level in 0..40 {
        let next =
            |stack| json!({"type": "table", "table": format!("t{}", level + 1), "stack": stack});
        let both =
            json!({"type": "oneOf", "entries": [next("1d1"), next("1 + binomial(1, 0.01)")]});
        builder = builder.table(format!("t{level}"), spoils::parse(both.to_string()).unwrap());
    }
    let resolver = builder.build(&MemoryDatabase::new()).unwrap();
    let vein = compile_for_player(&resolver, r#"{"type": "table", "table": "t0"}"#);
    let mean = vein.odds(newcomer(), &Context::new()).total.drops()[0].mean.unwrap();
    assert!(
        mean.interval().is_some() && (mean.value() - 1.005_f64.powi(40)).abs() < 0.02,
        "{mean:?}"
    );
}

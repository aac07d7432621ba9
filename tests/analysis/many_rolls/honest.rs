//! A figure is exact, or has an honest interval, or is absent.

use spoils::analysis::{Goal, Measure};
use spoils::{Code, Context, Inventory, RewardRng};

use super::{assert_covers, assert_exact, table, table_of_items, until};
use crate::support::newcomer;

#[test]
fn a_long_run_is_exact_or_refused_and_never_that_of_the_first_rolls() {
    let climb = |steps: u32| {
        let variables = format!(
            r#""level": {{"start": 1, "min": 1, "max": 100}}, "xp": {{"start": 0, "min": 0, "max": {steps}}}"#
        );
        let set =
            format!(r#""xp": "if(xp == {steps}, 0, xp + 1)", "level": "level + (xp == {steps})""#);
        let purse = table(
            &variables,
            &format!(r#"{{"type": "gold", "count": "level", "set": {{{set}}}}}"#),
        );
        purse.long_run_odds(newcomer(), &Context::new()).map(|odds| odds.mean(Measure::Gold))
    };
    assert_exact(climb(249).unwrap(), 100.0);
    assert_eq!(climb(1999).unwrap_err().code(), Code::Limit);
}

#[test]
fn a_simulated_long_run_starts_from_where_the_table_settles() {
    // A million rolls pass on average before the gate opens, and then a pity pays two times in three.
    let entries = r#"[{"type": "nothing", "probability": 1e-6, "set": {"open": 1}},
        {"type": "item", "weightBy": "drop", "count": 4, "unique": true, "when": {"if": "open"},
         "probability": 0.5, "pity": {"key": "k", "after": 2}}]"#;
    let vault = table_of_items(40, r#""open": 0"#, entries);
    let odds = vault.long_run_odds(newcomer(), &Context::new()).unwrap();
    let chances = odds.items();
    assert!(chances.iter().all(|(_, chance)| chance.interval().is_some()));
    assert_covers(chances.into_iter().map(|(_, chance)| chance).sum(), 4.0 * 2.0 / 3.0);
    assert_exact(odds.mean(Measure::Items), 4.0 * 2.0 / 3.0);

    let pitied = r#"{"type": "item", "weightBy": "drop", "count": 4, "unique": true, "probability": 0.1, "pity": {"key": "k", "after": 3}}"#;
    let pitied = table_of_items(40, "", pitied);
    let chances = pitied.long_run_odds(newcomer(), &Context::new()).unwrap().items();
    let sum: f64 = chances.iter().map(|(_, chance)| chance.value()).sum();
    assert!((sum - 4.0 / 2.71).abs() < 0.05, "{sum}");
}

#[test]
fn players_who_were_stopped_tell_nothing_of_later_rolls() {
    let lottery = r#"{"type": "item", "weightBy": "drop", "probability": 0.0001}"#;
    let wait = until(&table_of_items(300, "", lottery), Goal::collect().within(1_000_000_000));
    assert!(wait.simulation.unwrap().stopped_after.is_some());
    assert_exact(wait.ever, 1.0);
    assert_eq!((wait.mean, wait.median, wait.within), (None, None, None));
}

#[test]
fn a_collection_leaves_out_what_cannot_come() {
    let fallbacks = r#""ifOwned": {"copies": 1, "entries": [{"type": "gold"}]}, "otherwise": [{"type": "item", "itemName": "Token"}]"#;
    let rares = table("", &format!(r#"{{"rarity": "rare", {fallbacks}}}"#));
    assert_exact(until(&rares, Goal::collect()).mean, 25.0 / 3.0);

    // One roll is all that there is, so the pool never runs out.
    let once = r#"[{"cardName": "rare 1", "maxOwned": 1, "when": {"if": "not n"}, "set": {"n": 1},
        "otherwise": [{"type": "item", "itemName": "Token"}]}]"#;
    assert_exact(until(&table(r#""n": 0"#, once), Goal::collect()).mean, 1.0);
}

#[test]
fn a_collection_has_what_comes_only_later() {
    let entries = r#"[{"type": "item", "itemName": "Trophy", "when": {"if": "kills == 4"}},
        {"type": "item", "itemName": "Bone", "set": {"kills": "min(kills + 1, 9)"}},
        {"type": "item", "itemName": "Moon", "when": {"flags": ["night"]}}]"#;
    assert_exact(until(&table(r#""kills": 0"#, entries), Goal::collect()).mean, 5.0);
}

#[test]
fn never_names_what_never_comes() {
    let entries = r#"[{"type": "item", "itemName": "Bone"}, {"type": "item", "itemName": "Skull", "maxOwned": 1},
        {"type": "item", "itemName": "Trophy", "when": {"if": "not n"}, "set": {"n": 1}}]"#;
    let wait = until(&table(r#""n": 0"#, entries), Goal::collect().amount(2));
    assert_eq!(wait.never, ["Skull", "Trophy"]);
    assert_exact(wait.ever, 0.0);
}

#[test]
fn a_unique_item_is_never_owned_twice_in_the_odds_as_in_an_inventory() {
    let crown = |copies: u32| {
        let if_owned =
            format!(r#"{{"copies": {copies}, "entries": [{{"type": "gold", "count": 7}}]}}"#);
        table_of_items(
            1,
            "",
            &format!(r#"{{"type": "item", "itemName": "Item 0", "ifOwned": {if_owned}}}"#),
        )
    };
    let gold = |copies| {
        crown(copies).odds_over(4, newcomer(), &Context::new()).unwrap().mean(Measure::Gold)
    };
    assert_exact(gold(1), 21.0);
    assert_exact(gold(2), 0.0);
    assert_exact(until(&crown(2), Goal::get("gold")).ever, 0.0);

    let resolver = spoils::Resolver::builder().items([spoils::Item::new("Item 0").unique(true)]);
    let resolver = resolver.build(&spoils::MemoryDatabase::new()).unwrap();
    let (table, mut player, mut rng) = (crown(2), Inventory::new(), RewardRng::from_seed(1));
    for _ in 0..4 {
        let loot = table.roll(&mut player, &Context::new(), &mut rng);
        player.apply(&loot, &resolver).unwrap();
    }
    assert_eq!(player.gold(), 0);
}

#[test]
fn an_entry_whose_terms_have_too_many_cases_has_simulated_ones() {
    let coins = (0..40).map(|bit| {
        format!(
            r#"{{"type": "nothing", "probability": 0.5, "set": {{"n": "n + {}"}}}}"#,
            1_u64 << bit
        )
    });
    let last = r#"{"type": "nothing", "when": {"if": "n < 274877906944"}, "probability": 0.8, "set": {"n": 0}}"#;
    let table = table(r#""n": 0"#, &format!("[{}, {last}]", Vec::from_iter(coins).join(",")));
    assert_covers(table.odds(newcomer(), &Context::new()).entries[40].chance, 0.2);
}

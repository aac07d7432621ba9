//! Figures that follow from the published rules of some games, to every digit that is given.

use spoils::analysis::{Figure, Goal, Measure};
use spoils::{Context, Inventory, PlayerTable, Rarity};

use super::{assert_exact, chance, mean_of_rarity, resolver, table, until};
use crate::support::{compile, newcomer};

#[track_caller]
fn assert_digits(figure: impl Into<Option<Figure>>, digits: &str) {
    let decimals = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    // A simulated figure would show with `~`.
    assert_eq!(format!("{:.decimals$}", figure.into().unwrap()), digits);
}

const BANNER_VARIABLES: &str =
    r#""misses": {"start": 0, "min": 0, "max": 89}, "owed": {"start": 0, "min": 0, "max": 1}"#;

/// Soft pity from the 74th pull, and a featured item that is owed after a loss.
fn banner(other: &str) -> PlayerTable {
    let entries = r#"{"type": "firstOf", "entries": [
        {"type": "firstOf", "probability": "0.6% + 6% * max(0, misses - 72)", "set": {"misses": 0}, "entries": [
            {"type": "item", "itemName": "Featured", "probability": "if(owed, 1, 0.5)", "set": {"owed": 0}},
            {"type": "item", "itemName": "OTHER", "set": {"owed": 1}}]},
        {"type": "nothing", "set": {"misses": "misses + 1"}}]}"#;
    table(BANNER_VARIABLES, &entries.replace("OTHER", other))
}

#[test]
fn a_banner_gives_some_top_item_in_62_pulls() {
    let wait = until(&banner("Featured"), Goal::get("Featured"));
    assert_digits(wait.mean, "62.297332");
    assert_eq!(wait.worst, Some(90));

    let banner = banner("Standard");
    assert_digits(
        banner.long_run_odds(newcomer(), &Context::new()).unwrap().mean(Measure::Items),
        "0.01605205",
    );
}

#[test]
fn a_banner_gives_the_featured_item_in_93_pulls() {
    let wait = until(&banner("Standard"), Goal::get("Featured"));
    assert_digits(wait.mean, "93.445998");
    assert_eq!(wait.worst, Some(180));
    assert_exact(wait.ever.unwrap(), 1.0);
    assert_eq!(wait.curve.len(), 180);
}

#[test]
fn a_banner_gives_seven_featured_items_in_654_pulls() {
    let wait = until(&banner("Standard"), Goal::get("Featured").amount(7).within(600));
    assert_digits(wait.mean, "654.121986");
    assert_eq!([wait.median, wait.p90, wait.p99, wait.worst], [654, 801, 917, 1260].map(Some));
    assert_digits(wait.within, "0.321660452");
}

#[test]
fn a_banner_starts_from_the_players_variables_and_leaves_them() {
    let banner = banner("Standard");
    let (mut player, resolver) = (Inventory::new(), resolver(BANNER_VARIABLES));
    for (name, value) in [("misses", 80), ("owed", 1)] {
        player.memory_mut().set_variable(name, value, &resolver).unwrap();
    }
    let (before, context) = (player.clone(), Context::new());
    assert_exact(chance(&banner.odds(&player, &context).total, "Featured"), 0.486);
    assert_eq!(banner.until(&Goal::get("Featured"), &player, &context).unwrap().worst, Some(10));
    assert_eq!(player, before);
}

/// Different cards, where each common makes a rare likelier.
fn card_reward(count: u32) -> PlayerTable {
    let entries = r#"{"type": "oneOf", "count": COUNT, "distinct": true, "entries": [
        {"rarity": "rare", "weight": "max(0, 3 + offset)", "set": {"offset": -5}},
        {"rarity": "uncommon", "weight": "40 + offset - max(0, 3 + offset)"},
        {"rarity": "common", "weight": "60 - offset", "set": {"offset": "offset + 1"}}]}"#;
    let variables = r#""offset": {"start": -5, "min": -5, "max": 40}"#;
    table(variables, &entries.replace("COUNT", &count.to_string()))
}

#[test]
fn commons_make_a_rare_likelier() {
    let one = card_reward(1);
    let first = one.odds(newcomer(), &Context::new()).total;
    assert_exact(mean_of_rarity(&first, Rarity::Rare), 0.0);
    assert_exact(mean_of_rarity(&first, Rarity::Uncommon), 0.35);
    assert_exact(mean_of_rarity(&first, Rarity::Common), 0.65);

    let three = card_reward(3);
    assert_digits(
        mean_of_rarity(&three.odds_over(2, newcomer(), &Context::new()).unwrap(), Rarity::Rare),
        "0.022003188",
    );
    let rares =
        mean_of_rarity(&three.long_run_odds(newcomer(), &Context::new()).unwrap(), Rarity::Rare);
    assert_eq!(rares.interval(), None);
    assert_eq!(format!("{:.6}%", rares.value() / 3.0 * 100.0), "5.007614%");
}

#[test]
fn a_chance_that_grows_with_each_try_comes_to_a_quarter() {
    let strike = table(
        r#""tries": 1"#,
        r#"{"type": "firstOf", "entries": [
            {"type": "gold", "count": 1, "probability": "0.084744092 * tries", "set": {"tries": 1}},
            {"type": "nothing", "set": {"tries": "tries + 1"}}]}"#,
    );
    assert_digits(strike.long_run_odds(newcomer(), &Context::new()).unwrap().pays(), "0.25000000");
}

#[test]
fn a_sure_fortieth_try_is_the_same_by_pity_and_by_a_variable() {
    let by_pity = r#"{"type": "item", "itemName": "Crown", "probability": 0.05, "pity": {"key": "crown", "after": 40}}"#;
    let by_variable = r#"{"type": "firstOf", "entries": [
        {"type": "item", "itemName": "Crown", "probability": "if(misses == 39, 1, 5%)", "set": {"misses": 0}},
        {"type": "nothing", "set": {"misses": "misses + 1"}}]}"#;
    for entries in [by_pity, by_variable] {
        let wait = until(&table(r#""misses": 0"#, entries), Goal::get("Crown"));
        assert_digits(wait.mean, "17.429757");
        assert_eq!(wait.worst, Some(40));
    }
}

#[test]
fn luck_shifts_the_weights_of_a_catch() {
    let resolver = resolver(r#""luck": 0"#);
    let catch = compile(
        &resolver,
        r#"{"type": "oneOf", "entries": [
            {"type": "item", "itemName": "Fish", "weight": "85 - luck"},
            {"type": "item", "itemName": "Treasure", "weight": "5 + 2 * luck"},
            {"type": "item", "itemName": "Junk", "weight": "10 - 2 * luck"}]}"#,
    );
    for (luck, expected) in (0..).zip([5.0 / 100.0, 7.0 / 99.0, 9.0 / 98.0, 11.0 / 97.0]) {
        let mut inputs = resolver.inputs();
        inputs.set("luck", luck).unwrap();
        let odds = catch.odds(&Context::new().inputs(&inputs));
        assert_exact(chance(&odds.total, "Treasure"), expected);
    }
}

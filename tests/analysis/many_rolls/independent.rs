//! Designs with more states than could ever be listed, whose parts share few or none.

use spoils::analysis::{CheckOptions, Goal, Measure, check_file};
use spoils::{Code, Context};

use super::{assert_covers, assert_exact, chance, resolver, table, table_of_items, until};
use crate::support::newcomer;

/// The variables and the entries of so many bonuses that each pay once.
fn bonuses(count: usize) -> (String, String) {
    let variable = |n| format!(r#""seen{n}": {{"start": 0, "min": 0, "max": 1}}"#);
    let entry = |n| {
        format!(
            r#"{{"type": "gold", "count": 500, "probability": 0.1, "when": {{"if": "not seen{n}"}}, "set": {{"seen{n}": 1}}}}"#
        )
    };
    (
        Vec::from_iter((0..count).map(variable)).join(","),
        Vec::from_iter((0..count).map(entry)).join(","),
    )
}

#[test]
fn bonuses_with_their_own_variables_are_exact_however_they_are_grouped() {
    let (variables, entries) = bonuses(40);
    for entries in
        [format!("[{entries}]"), format!(r#"{{"type": "group", "entries": [{entries}]}}"#)]
    {
        let table = table(&variables, &entries);
        let context = Context::new();
        let next = table.odds(newcomer(), &context).total;
        assert_exact(next.mean(Measure::Gold), 2000.0);
        assert_exact(next.distribution(Measure::Gold)[0].1, 0.9_f64.powi(40));

        let ten = table.odds_over(10, newcomer(), &context).unwrap();
        let paid = 1.0 - 0.9_f64.powi(10);
        assert_exact(ten.mean(Measure::Gold), 20_000.0 * paid);
        assert_exact(ten.distribution(Measure::Gold)[40].1, paid.powi(40));
        assert_exact(table.long_run_odds(newcomer(), &context).unwrap().pays(), 0.0);
        assert_exact(until(&table, Goal::get("gold")).mean, 1.0 / (1.0 - 0.9_f64.powi(40)));
    }
}

#[test]
fn cycles_with_their_own_variables_keep_step_in_the_long_run() {
    let cycle = |name| {
        format!(r#"{{"type": "gold", "count": "{name}", "set": {{"{name}": "not {name}"}}}}"#)
    };
    let pair = table(r#""a": 0, "b": 0"#, &format!("[{}, {}]", cycle("a"), cycle("b")));
    assert_exact(pair.long_run_odds(newcomer(), &Context::new()).unwrap().pays(), 0.5);
}

#[test]
fn check_finds_the_one_dead_entry_among_a_thousand_bonuses() {
    let (variables, entries) = bonuses(1000);
    let file = format!(
        r#"[{entries}, {{"type": "life", "when": {{"if": "seen7 == 1 and never"}}, "set": {{"never": 0}}}}]"#
    );
    let findings = check_file(
        file,
        &resolver(&format!(r#"{variables}, "never": 0"#)),
        &Context::new(),
        &CheckOptions::new(),
    );
    let found = Vec::from_iter(findings.iter().map(|it| (it.code(), it.location().path())));
    assert_eq!(found, [(Code::DeadEntry, "[1000]")]);
}

#[test]
fn variables_that_the_question_does_not_read_take_none_of_its_budget() {
    let rising = r#"{"type": "firstOf", "entries": [
        {"type": "item", "itemName": "Crown", "probability": "0.0001 * (misses + 1)", "set": {"misses": 0}},
        {"type": "nothing", "set": {"misses": "misses + 1"}}]}"#;
    let others = String::from_iter((0..10_000).map(|n| format!(r#""a{n}": 0, "#)));
    let wait = |others: &str| {
        until(&table(&format!(r#"{others}"misses": 0"#), rising), Goal::get("Crown"))
    };
    let beside_others = wait(&others);
    assert!(beside_others.simulation.is_none() && beside_others == wait(""));
}

#[test]
fn weights_make_no_difference_to_a_collection_in_which_nothing_repeats() {
    let capped =
        |most: u32| format!(r#"{{"type": "item", "weightBy": "drop", "maxOwned": {most}}}"#);
    let wait = until(&table_of_items(300, "", &capped(1)), Goal::collect());
    assert_exact(wait.mean, 300.0);
    assert_eq!(wait.worst, Some(300));

    // A second entry tells one name from the others, so that the weights do decide when it is over.
    let two = format!(r#"[{}, {{"type": "item", "itemName": "Item 1"}}]"#, capped(1));
    assert_exact(until(&table_of_items(2, "", &two), Goal::collect()).mean, 1.0 + 2.0 / 3.0);
}

#[test]
fn each_item_under_a_rising_level_has_its_exact_chance_over_many_rolls() {
    let entries = r#"[{"type": "item", "weightBy": "drop", "stats": {"level": {"max": "level"}}},
        {"type": "nothing", "set": {"level": "level + 1"}}]"#;
    let table = table_of_items(300, r#""level": {"start": 1, "min": 1, "max": 10}"#, entries);
    let odds = table.odds_over(100, newcomer(), &Context::new()).unwrap();
    let total_up_to =
        |level| (0..300).filter(|n| n % 10 < level).map(|n| f64::from(n + 1)).sum::<f64>();
    let missed: f64 = (8..=100).map(|roll| 1.0 - 298.0 / total_up_to(roll)).product();
    assert_exact(chance(&odds, "Item 297"), 1.0 - missed);
}

#[test]
#[ignore = "spends a whole budget of work, which is slow unoptimised"]
fn picks_that_go_by_hundreds_of_weighted_names_are_simulated() {
    let entry = r#"{"type": "item", "weightBy": "drop", "count": 5, "ifOwned": {"copies": 1, "entries": [{"type": "gold"}]}}"#;
    let table = table_of_items(300, "", entry);
    let odds = table.odds_over(10, newcomer(), &Context::new()).unwrap();
    let seen = |n: i32| 1.0 - (1.0 - f64::from(n) / 45_150.0).powi(50);
    assert_covers(odds.mean(Measure::Items), (1..=300).map(seen).sum());
}

#[test]
#[ignore = "spends a whole budget of work, which is slow unoptimised"]
fn the_last_of_five_rival_pities_is_simulated_and_the_first_is_exact() {
    let prize = |n: u32| {
        format!(
            r#"{{"type": "item", "itemName": "P{n}", "probability": 0.01, "pity": {{"key": "k{n}", "after": {}}}}}"#,
            50 + 10 * n
        )
    };
    let table = table(
        "",
        &format!(
            r#"{{"type": "firstOf", "entries": [{}]}}"#,
            Vec::from_iter((0..5).map(prize)).join(",")
        ),
    );
    assert_exact(until(&table, Goal::get("P0")).mean, (1.0 - 0.99_f64.powi(50)) / 0.01);
    let last = until(&table, Goal::get("P4"));
    assert_exact(last.ever, 1.0);
    assert!((60.0..70.0).contains(&last.mean.unwrap().value()), "{last:?}");
}

//! Chains of awkward shapes, against figures worked out on paper.

use spoils::analysis::{Goal, Having, Measure};
use spoils::{Code, Context, Inventory};

use super::{assert_exact, chance, resolver, table, until};
use crate::support::{compile, newcomer};

#[test]
fn a_periodic_chain_has_a_long_run() {
    let wheel = table(
        r#""turn": 0"#,
        r#"{"type": "gold", "count": "10 * turn + 1", "set": {"turn": "if(turn == 2, 0, turn + 1)"}}"#,
    );
    assert_exact(
        wheel.long_run_odds(newcomer(), &Context::new()).unwrap().mean(Measure::Gold),
        11.0,
    );
    assert_exact(
        wheel.odds_over(5, newcomer(), &Context::new()).unwrap().mean(Measure::Gold),
        45.0,
    );
    assert_exact(
        wheel.odds_over(999_999_998, newcomer(), &Context::new()).unwrap().mean(Measure::Gold),
        10_999_999_968.0,
    );
    let wait = until(&wheel, Goal::get("gold").amount(34));
    assert_exact(wait.mean, 4.0);
    assert_eq!((wait.median, wait.worst), (Some(4), Some(4)));
}

/// The first roll sends a quarter of the players down a path with gems, and the rest down one without.
const FORK: &str = r#"[
    {"type": "item", "itemName": "Gem", "probability": 0.5, "when": {"if": "path == 1"}},
    {"type": "oneOf", "when": {"if": "path == 0"}, "entries": [
        {"type": "nothing", "weight": 1, "set": {"path": 1}},
        {"type": "nothing", "weight": 3, "set": {"path": 2}}]}]"#;

#[test]
fn a_chain_that_forks_for_good_weighs_each_end_by_its_chance() {
    let fork = table(r#""path": 0"#, FORK);
    assert_exact(
        fork.long_run_odds(newcomer(), &Context::new()).unwrap().mean(Measure::Items),
        0.125,
    );
    assert_exact(
        chance(&fork.odds_over(3, newcomer(), &Context::new()).unwrap(), "Gem"),
        0.25 * 0.75,
    );
}

#[test]
fn a_goal_that_may_never_come_has_no_mean() {
    let wait = until(&table(r#""path": 0"#, FORK), Goal::get("Gem").amount(2).within(3));
    assert_exact(wait.ever.unwrap(), 0.25);
    assert_exact(wait.within, 0.25 * 0.25);
    assert_eq!((wait.mean, wait.median, wait.worst), (None, None, None));

    let never = until(&table("", r#"{"type": "gold", "count": 1}"#), Goal::get("rare 1").within(9));
    assert_exact(never.ever.unwrap(), 0.0);
    assert_exact(never.within, 0.0);
}

#[test]
fn a_chance_of_one_in_a_billion_takes_no_billion_steps() {
    let rare = table(
        r#""odd": 0"#,
        r#"[{"type": "gold", "count": 1, "probability": "odd * 0.000000002"},
            {"type": "nothing", "set": {"odd": "not odd"}}]"#,
    );
    let wait = until(&rare, Goal::get("gold").within(1_000_000_000));
    assert_exact(wait.mean, 1e9);
    let log_miss = (-2e-9_f64).ln_1p();
    assert_exact(wait.within, -(log_miss * 5e8).exp_m1());
    let tries = |left: f64| Some(2 * (left.ln() / log_miss).ceil() as u64);
    assert_eq!([wait.median, wait.p90, wait.p99], [0.5, 0.1, 0.01].map(tries));
}

#[test]
fn a_percentile_that_is_met_exactly_counts() {
    let wait =
        until(&table("", r#"{"type": "life", "count": 1, "probability": 0.9}"#), Goal::get("life"));
    assert_eq!([wait.median, wait.p90, wait.p99, wait.worst], [Some(1), Some(1), Some(2), None]);
}

#[test]
fn a_large_amount_is_exact() {
    let coin = table("", r#"{"type": "gold", "count": 500, "probability": 0.5}"#);
    let wait = until(&coin, Goal::get("gold").amount(499_900).within(1999));
    assert_exact(wait.mean, 2000.0);
    // By symmetry, half of all runs of 1,999 tosses have 1,000 heads or more.
    assert_exact(wait.within, 0.5);
    assert_eq!(wait.median, Some(1999));
}

#[test]
fn the_sum_of_many_rolls_has_its_distribution() {
    let streak = table(
        r#""won": 0"#,
        r#"{"type": "firstOf", "entries": [
            {"type": "gold", "count": "10 + 990 * won", "probability": 0.5, "set": {"won": 1}},
            {"type": "nothing", "set": {"won": 0}}]}"#,
    );
    let odds = streak.odds_over(3, newcomer(), &Context::new()).unwrap();
    let expected = [(0, 1.0), (10, 3.0), (20, 1.0), (1010, 2.0), (2010, 1.0)];
    let distribution = odds.distribution(Measure::Gold);
    assert_eq!(distribution.len(), expected.len());
    for ((total, chance), (expected_total, eighths)) in distribution.into_iter().zip(expected) {
        assert_eq!(total, expected_total);
        assert_exact(chance, eighths / 8.0);
    }
    assert_exact(odds.pays(), 0.875);
}

#[test]
fn a_rare_jackpot_does_not_spoil_the_sum_of_a_few_rolls() {
    let purse = r#"[{"type": "gold", "count": 1, "probability": 0.5}, {"type": "gold", "count": 1000000000, "probability": 0.1}]"#;
    let purse = table("", purse);
    let (total, chance) = *purse
        .odds_over(2, newcomer(), &Context::new())
        .unwrap()
        .distribution(Measure::Gold)
        .last()
        .unwrap();
    assert_eq!(total, 2_000_000_002);
    assert_exact(chance, 0.0025);
}

#[test]
fn each_unit_sees_what_the_one_before_set() {
    let stairs = table(
        r#""step": 0"#,
        r#"[{"type": "group", "count": 3, "entries": [{"type": "gold", "count": "step", "set": {"step": "step + 1"}}]},
            {"type": "shards", "count": "step", "probability": "step / 4"}]"#,
    );
    let odds = stairs.odds(newcomer(), &Context::new());
    assert_exact(odds.total.mean(Measure::Gold), 3.0);
    assert_exact(odds.entries[1].chance, 0.75);
    assert_exact(odds.entries[1].mean, 2.25);
    assert_eq!((odds.entries[1].min, odds.entries[1].max), (3, 3));
}

#[test]
fn shared_pity_is_exact_in_the_long_run() {
    let entry = |kind| {
        format!(
            r#"{{"type": "{kind}", "count": 1, "probability": 0.5, "pity": {{"key": "k", "after": 2}}}}"#
        )
    };
    let pair = table("", &format!("[{}, {}]", entry("gold"), entry("life")));
    let odds = pair.odds(newcomer(), &Context::new());
    assert_exact(odds.entries[0].chance, 0.5);
    assert_exact(odds.entries[1].chance, 0.75);
    let long_run = pair.long_run_odds(newcomer(), &Context::new()).unwrap();
    assert_exact(long_run.mean(Measure::Life), 2.0 / 3.0);
    assert_exact(long_run.pays(), 1.0);
    assert_exact(pair.odds_over(1, newcomer(), &Context::new()).unwrap().mean(Measure::Life), 0.75);
}

#[test]
fn a_wait_starts_from_the_players_pity() {
    let chest = table(
        "",
        r#"{"type": "gold", "count": 1, "probability": 0.1, "pity": {"key": "k", "after": 10}}"#,
    );
    let mut player = Inventory::new();
    player.memory_mut().set_misses("k", 8);
    let wait = chest.until(&Goal::get("gold"), &player, &Context::new()).unwrap();
    assert_exact(wait.mean, 1.9);
}

#[test]
fn counters_that_do_not_bear_on_the_goal_add_no_states() {
    let entry = |name| {
        format!(
            r#"{{"type": "item", "itemName": "{name}", "probability": 0.01, "pity": {{"key": "{name}", "after": 100}}}}"#
        )
    };
    let entries = ["A", "B", "C", "D", "E"].map(entry).join(",");
    let counted = format!(r#"[{entries}, {{"type": "nothing", "set": {{"rolls": "rolls + 1"}}}}]"#);
    let counted = table(r#""rolls": 0"#, &counted);
    let mean = (1.0 - 0.99_f64.powi(100)) / 0.01;
    assert_exact(until(&counted, Goal::get("C")).mean, mean);
    assert_exact(
        counted.long_run_odds(newcomer(), &Context::new()).unwrap().mean(Measure::Items),
        5.0 / mean,
    );
    assert_exact(
        chance(&counted.odds_over(99, newcomer(), &Context::new()).unwrap(), "E"),
        1.0 - 0.99_f64.powi(99),
    );
}

#[test]
fn a_counter_with_no_bound_is_followed_only_as_far_as_it_matters() {
    let growing = table(
        r#""rolls": 1"#,
        r#"[{"type": "gold", "count": "rolls", "set": {"rolls": "rolls + 1"}}]"#,
    );
    assert_exact(
        growing.odds_over(100, newcomer(), &Context::new()).unwrap().mean(Measure::Gold),
        5050.0,
    );
    assert_exact(until(&growing, Goal::get("gold").amount(5051)).mean, 101.0);
}

#[test]
fn a_table_that_needs_no_player_answers_without_one() {
    let coin = compile(&resolver(""), r#"{"type": "gold", "count": 8, "probability": 0.25}"#);
    let context = Context::new();
    assert_exact(coin.odds_over(5, &context).unwrap().mean(Measure::Gold), 10.0);
    assert_exact(coin.long_run_odds(&context).mean(Measure::Gold), 2.0);
    assert_exact(coin.until(&Goal::get("gold"), &context).unwrap().mean, 4.0);
}

#[test]
fn an_unknown_goal_gets_a_suggestion() {
    let crown = table("", r#"{"type": "item", "itemName": "Crown"}"#);
    for (goal, code, help) in [
        (Goal::get("Crwon"), Code::UnknownCard, "`Crown`"),
        (Goal::any().having(Having::rarity("rar")), Code::InvalidValue, "`rare`"),
    ] {
        let error = crown.until(&goal, newcomer(), &Context::new()).unwrap_err();
        assert_eq!(error.code(), code);
        assert!(error.diagnostics()[0].help().unwrap().contains(help), "{error}");
    }
    assert_exact(until(&crown, Goal::item("cROWN")).mean, 1.0);
}

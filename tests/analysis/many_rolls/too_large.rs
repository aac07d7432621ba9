//! Past its limits the chain is simulated and says so, or is refused.

use spoils::analysis::{Goal, Measure};
use spoils::{Code, Context};

use super::{assert_covers, table, until};
use crate::support::newcomer;

const PURSE: &str = r#"{"type": "gold", "count": 1, "addMaxCount": 999999}"#;

#[test]
fn a_wait_with_too_many_cases_is_simulated() {
    // The number of uniform draws that it takes for their sum to pass the greatest is e.
    let wait = until(&table("", PURSE), Goal::get("gold").amount(1_000_000).within(2));
    assert_eq!(wait.simulation.unwrap().stopped_after, None);
    assert_covers(wait.mean.unwrap(), std::f64::consts::E);
    assert_covers(wait.within.unwrap(), 0.5);
    assert_eq!((wait.p90, wait.worst), (Some(4), None));
}

#[test]
fn a_collection_from_packs_is_simulated_with_progress() {
    let done = std::cell::Cell::new(0.0);
    let report = |share| done.set(share);
    let gift = r#"{"type": "cardPack", "probability": 0.8, "cardPack": {"name": "Gift", "main": ["1 rare 1"]}}"#;
    let wait = until(&table("", gift), Goal::collect().amount(2).progress(&report));
    assert_covers(wait.mean.unwrap(), 2.5);
    assert_eq!(done.get(), 1.0);
}

#[test]
fn more_rolls_than_can_be_simulated_are_refused_at_once() {
    let entries = r#"[{"type": "cardPack", "cardPack": {"name": "Gift", "main": ["1 rare 1"]}}, {"maxOwned": 1}]"#;
    let capped = table("", entries);
    let error = capped.odds_over(u64::MAX, newcomer(), &Context::new()).unwrap_err();
    assert_eq!(error.code(), Code::Limit);
    let cards = capped.odds_over(1, newcomer(), &Context::new()).unwrap().mean(Measure::Cards);
    assert_covers(cards, 2.0);
}

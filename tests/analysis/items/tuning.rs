//! Finding the value of a constant.

use spoils::analysis::{Goal, Pace, Tuned};
use spoils::{Code, Context, Error, MemoryDatabase, Variable};

use super::builder;
use crate::support::{compile_for_player, newcomer};

fn tune(start: f64, entries: &str, pace: Pace) -> Result<Tuned, Error> {
    let builder =
        builder().constant("c", start).variable("misses", Variable::new(0).within(0..=1000));
    let table = compile_for_player(&builder.build(&MemoryDatabase::new()).unwrap(), entries);
    table.tune("c", &Goal::get("Gem"), pace, newcomer(), &Context::new())
}

fn gem(keys: &str) -> String {
    format!(r#"{{"type": "item", "itemName": "Gem", {keys}}}"#)
}

#[test]
fn dota_2s_rising_chance_has_its_published_constant() {
    let strike = r#"{"type": "firstOf", "entries": [
        {"type": "item", "itemName": "Gem", "probability": "c * (misses + 1)", "set": {"misses": 0}},
        {"type": "nothing", "set": {"misses": "misses + 1"}}]}"#;
    for start in [0.25, 0.001, 0.0, 7.0] {
        let tuned = tune(start, strike, Pace::Mean(4.0)).unwrap();
        assert_eq!(
            (format!("{:.6}", tuned.value), tuned.is_met, tuned.was),
            ("0.084744".to_owned(), true, start)
        );
    }
}

#[test]
fn a_chance_within_some_rolls_is_met_whether_the_constant_raises_or_lowers_it() {
    let pace = Pace::Within { rolls: 10, chance: 0.5 };
    let rate = 1.0 - 0.5_f64.powf(0.1);
    for (formula, value) in
        [("c", rate), ("1 / c", 1.0 / rate), ("0.5 + c", rate - 0.5), ("c / 1000000", rate * 1e6)]
    {
        let tuned = tune(3.0, &gem(&format!(r#""probability": "{formula}""#)), pace).unwrap();
        assert!(tuned.is_met && (tuned.value / value - 1.0).abs() < 1e-7, "{formula}: {tuned:?}");
    }
}

#[test]
fn a_pace_that_no_value_meets_gives_the_nearest() {
    let nearest = |keys: &str, mean| {
        let tuned = tune(0.1, &gem(keys), Pace::Mean(mean)).unwrap();
        assert!(!tuned.is_met, "{keys}");
        (tuned.value, (tuned.figure.unwrap() * 1e6).round() / 1e6)
    };
    assert_eq!(nearest(r#""probability": "c""#, 0.5), (1.0, 1.0));
    assert_eq!(
        nearest(r#""probability": "c", "pity": {"key": "gem", "after": 40}"#, 50.0),
        (0.0, 40.0)
    );
    assert_eq!(nearest(r#""probability": "floor(c) / 8""#, 2.5), (3.0, 2.666667));
    assert_eq!(nearest(r#""probability": "c * (0.7 - c)""#, 2.0), (0.35, 8.163265));
    assert_eq!(nearest(r#""probability": 0.5"#, 4.0), (0.1, 2.0));
}

#[test]
fn where_many_values_would_do_the_nearest_is_taken() {
    let value = |keys: &str, pace| tune(0.035, &gem(keys), pace).unwrap().value;
    assert_eq!(value(r#""probability": "c""#, Pace::Mean(1.0)), 1.0);
    assert_eq!(value(r#""probability": 0.5"#, Pace::Mean(5.0)), 0.035);
    let pity = r#""probability": "c", "pity": {"key": "gem", "after": 40}"#;
    assert_eq!(value(pity, Pace::Within { rolls: 40, chance: 1.0 }), 0.035);
}

#[test]
fn a_pace_out_of_range_is_refused() {
    for pace in [Pace::Mean(0.0), Pace::Mean(f64::NAN), Pace::Within { rolls: 3, chance: 1.5 }] {
        assert_eq!(
            tune(0.1, &gem(r#""probability": "c""#), pace).unwrap_err().code(),
            Code::InvalidValue
        );
    }
}

//! The JSON in `docs/reward-format.md`.

use spoils::{Config, RewardKind, RewardSpec};

use crate::samples;

const PAGE: &str = include_str!("../../docs/reward-format.md");

/// Each fenced block of JSON, with the word after `json` that says what kind of file it is.
fn examples() -> impl Iterator<Item = (&'static str, &'static str)> {
    let blocks = PAGE.split("```").skip(1).step_by(2);
    let json = blocks.filter_map(|block| block.strip_prefix("json")?.split_once('\n'));
    json.map(|(kind, text)| (kind.trim(), text))
}

#[test]
fn every_example_draws_no_warning_and_pays_in_full() {
    assert_eq!(examples().count(), PAGE.matches("```json").count());
    for (kind, text) in examples() {
        let builder = samples::builder();
        let (builder, entries) = match kind {
            "" => (builder, spoils::parse(text).unwrap()),
            "config" => {
                let any_card = RewardSpec::card(Default::default());
                (builder.config(Config::from_json(text).unwrap()), vec![any_card])
            }
            "tables" => {
                let tables = spoils::parse_tables(text).unwrap();
                let uses = tables.keys().cloned().map(RewardKind::Table).map(RewardSpec::new);
                (builder.tables(tables.clone()), uses.collect())
            }
            other => panic!("no example is of the kind `{other}`"),
        };
        samples::assert_pays_in_full(&builder.build(&samples::cards()).unwrap(), &entries, text);
    }
}

#[test]
fn the_table_of_difficulties_shows_what_rolls_pay() {
    let json = r#"{"type": "gold", "count": 10, "addMaxCount": 5}"#;
    let table = crate::support::compile(&crate::library::resolver(), json);
    for &difficulty in spoils::Difficulty::BUILT_IN.iter() {
        let context = spoils::Context::new().difficulty(difficulty);
        let most = table.roll(&context, &mut || u32::MAX).gold();
        let row = PAGE.lines().find(|row| row.starts_with(&format!("| {}", difficulty.name())));
        let cells: Vec<_> = row.unwrap().split('|').map(str::trim).collect();
        assert_eq!(cells[2], difficulty.factor().to_string());
        assert!(cells[3].ends_with(&most.to_string()), "{cells:?}");
    }
}

//! The JSON in the manual's pages on entries.

use spoils::{Config, RewardKind, RewardSpec};

use crate::{game, samples};

const PAGE: &str = include_str!("../../docs/reward-format.md");

/// Each fenced block of JSON, with the word after `json` that says what kind of file it is.
fn examples(page: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let blocks = page.split("```").skip(1).step_by(2);
    let json = blocks.filter_map(|block| block.strip_prefix("json")?.split_once('\n'));
    json.map(|(kind, text)| (kind.trim(), text))
}

#[test]
fn every_example_draws_no_warning_and_pays_in_full() {
    assert_eq!(examples(PAGE).count(), PAGE.matches("```json").count());
    for (kind, text) in examples(PAGE) {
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
fn every_example_of_a_games_own_rules_draws_no_warning_and_pays_in_full() {
    let mut examples = examples(include_str!("../../docs/game-rules.md"));
    let config = Config::from_json(examples.next().unwrap().1).unwrap();
    let resolver = game::builder().config(config).build(&game::cards()).unwrap();
    for (_, text) in examples {
        samples::assert_pays_in_full(&resolver, &spoils::parse(text).unwrap(), text);
    }
}

#[test]
fn every_example_of_items_draws_no_warning_and_pays_in_full() {
    let mut examples = examples(include_str!("../../docs/items.md"));
    let config = Config::from_json(examples.next().unwrap().1).unwrap();
    let resolver = spoils::Resolver::builder().config(config).build(&samples::cards()).unwrap();
    for (_, text) in examples {
        samples::assert_pays_in_full(&resolver, &spoils::parse(text).unwrap(), text);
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

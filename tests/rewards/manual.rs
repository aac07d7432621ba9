//! The JSON in the manual's pages on entries.

use spoils::{Config, Item, Resolver};

use crate::{game, samples};

/// The text of each block of `page` whose fence has this `info`.
fn blocks(page: &'static str, info: &str) -> Vec<&'static str> {
    let fenced = page.split("```").skip(1).step_by(2);
    let found = fenced.filter_map(|block| block.strip_prefix(info)?.strip_prefix('\n'));
    let found = Vec::from_iter(found);
    assert!(!found.is_empty());
    found
}

fn assert_examples_pay_in_full(page: &'static str, resolver: &Resolver) {
    for text in blocks(page, "json") {
        samples::assert_pays_in_full(resolver, &spoils::parse(text).unwrap(), text);
    }
}

#[test]
fn every_example_for_any_game_draws_no_warning_and_pays_in_full() {
    let config = blocks(include_str!("../../docs/games.md"), "json config")[0];
    let resolver = game::builder()
        .config(Config::from_json(config).unwrap())
        .items(["Iron Ore", "Sword", "Keen", "Heavy"].map(Item::new))
        .build(&game::cards())
        .unwrap();
    for page in [
        include_str!("../../docs/entries.md"),
        include_str!("../../docs/catalogues.md"),
        include_str!("../../docs/items.md"),
        include_str!("../../docs/player.md"),
    ] {
        assert_examples_pay_in_full(page, &resolver);
    }
}

#[test]
fn every_example_of_forges_entries_draws_no_warning_and_pays_in_full() {
    assert_examples_pay_in_full(include_str!("../../docs/forge-entries.md"), &samples::resolver());
}

#[test]
fn the_example_in_toml_is_a_weighted_choice() {
    let toml = blocks(include_str!("../../docs/file-formats.md"), "toml")[0];
    let in_toml: std::collections::BTreeMap<String, Vec<spoils::RewardSpec>> =
        toml::from_str(toml).unwrap();
    let in_json = r#"{"type": "oneOf", "entries": [{"type": "item", "itemName": "Potion", "weight": 3}, {"type": "nothing"}]}"#;
    assert_eq!(in_toml["entries"], spoils::parse(in_json).unwrap());
}

#[test]
fn the_table_of_difficulties_shows_what_rolls_pay() {
    let page = include_str!("../../docs/formulas.md");
    let json = r#"{"type": "gold", "count": 10, "addMaxCount": 5}"#;
    let table = crate::support::compile(&crate::library::resolver(), json);
    for &difficulty in spoils::Difficulty::BUILT_IN.iter() {
        let context = spoils::Context::new().difficulty(difficulty);
        let most = table.roll(&context, &mut || u32::MAX).gold();
        let row = page.lines().find(|row| row.starts_with(&format!("| {}", difficulty.name())));
        let cells: Vec<_> = row.unwrap().split('|').map(str::trim).collect();
        assert_eq!(cells[2], difficulty.factor().to_string());
        assert!(cells[3].ends_with(&most.to_string()), "{cells:?}");
    }
}

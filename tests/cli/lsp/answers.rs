//! Hover, completion and definitions.

use super::editor::{span, uri};
use super::{Game, ITEMS, TABLES, enemy_with};

#[test]
fn hovering_over_an_entry_gives_its_pool_and_odds() {
    let game = Game::new();
    let (mut editor, file) = (game.editor(), game.path("world/enemies.json"));
    for (entry, expected) in [
        (
            r#"{"subTypes": ["In‸sect"], "probability": 0.5}"#,
            &["50% for 1; mean 0.5", "A pool of 2 cards", "- 25% `Ant`", "- 25% `Giant Ant`"][..],
        ),
        (r#"{"type": "deckCard"‸}"#, &["- 75% `Ant`\n- 25% `Giant Ant`"]),
        (
            r#"{"type": "gold", "co‸unt": "10 * luck"}"#,
            &["`count`: The least amount", "100% for 20; mean 20, worth 20 gold"],
        ),
        (r#"{"subTypes": ["Food"],‸ "editions": ["OLD"]}"#, &["Its pool is empty"]),
        (
            r#"{"type": "oneOf", "entries": [{"type": "life"}, {"type": "gold",‸ "count": 7}]}"#,
            &["**gold**, rolled alone", "mean 7"],
        ),
    ] {
        let shown = editor.write(&file, &enemy_with(entry)).hover();
        assert!(expected.iter().all(|part| shown.contains(part)), "{entry}\n{shown}");
    }
    assert_eq!(editor.write(&file, &enemy_with(r#"{"count": -‸1}"#)).hover(), "");
    assert_eq!(editor.write(&file, r#"[{"name": "Qu‸een"}]"#).hover(), "");
}

#[test]
fn names_are_completed_from_the_games_own_vocabulary() {
    let game = Game::new();
    let (mut editor, file) = (game.editor(), game.path("world/enemies.json"));
    for (entry, expected) in [
        (r#"{"cardName": "ant‸"}"#, &["Ant", "Giant Ant"][..]),
        (r#"{"cardName": "Giant Ant|‸"}"#, &["NEW"]),
        (r#"{"editions": ["OLD", "‸"]}"#, &["NEW", "OLD"]),
        (r#"{"cardTypes": ["‸"]}"#, &["Artifact", "Creature"]),
        (r#"{"not": {"subTypes": ["f‸"]}}"#, &["Food"]),
        (r#"{"type": "sha‸"}"#, &["shards"]),
        (r#"{"type": "item", "itemName": "‸"}"#, &["Cap", "Épée"]),
        (r#"{"table": "‸", "type": "table"}"#, &["hoard", "purse"]),
        (r#"{"sourceDeck": "‸"}"#, &["decks/ants.dck"]),
        (r#"{"rarity": ["ep‸"]}"#, &["epic"]),
        (r#"{"rarityWeights": {"ju‸"}}"#, &["junk"]),
        (r#"{"tags": ["‸"]}"#, &["fierce", "sharp", "small"]),
        (r#"{"stats": {"‸"}}"#, &["edge", "legs"]),
        (r#"{"weightBy": "l‸"}"#, &["legs"]),
        (r#"{"count": "2 * lu‸"}"#, &["luck"]),
        (r#"{"stack": [1, "le‸"]}"#, &["level"]),
        (r#"{"with": {"a": "bino‸"}}"#, &["binomial"]),
        (r#"{"stack": "item.edg‸"}"#, &["edge"]),
        (r#"{"stats": {"legs": {"max": "lu‸"}}}"#, &["luck"]),
        (r#"{"when": {"if": "1 < le‸"}}"#, &["level"]),
        (r#"{"set": {"luck": 1, "‸"}}"#, &["level"]),
        (r#"{"when": {"flags": ["‸"]}}"#, &["night"]),
        (r#"{"type": "custom", "name": "‸"}"#, &["dust"]),
        (r#"{"cardText": "‸"}"#, &[]),
        (r#"{/* "‸" */}"#, &[]),
    ] {
        assert_eq!(editor.write(&file, &enemy_with(entry)).completions(), expected, "{entry}");
    }
}

#[test]
fn keys_are_those_of_the_object_that_it_lacks() {
    let game = Game::new();
    let mut editor = game.editor();
    for (file, text, present, absent) in [
        ("world/enemies.json", r#"[{"name": "Imp", ‸"#, "rewards", "name"),
        ("world/enemies.json", r#"[{"rewards": [{‸ "type": "gold"}]}]"#, "count", "cardName"),
        ("world/shops.json", r#"[{"‸"#, "restockPrice", "deck"),
        ("world/quests.json", r#"[{"epilogue": {"action": [{‸"#, "grantRewards", "stages"),
        ("world/tables.json", r#"{"purse": [{"‸"#, "probability", "rewards"),
        ("config.json", "{‸}", "restrictedEditions", "count"),
    ] {
        let keys = editor.write(&game.path(file), text).completions();
        assert!(keys.iter().any(|key| key == present), "{text} {keys:?}");
        assert!(keys.iter().all(|key| key != absent), "{text} {keys:?}");
    }
}

#[test]
fn a_completion_brings_the_quotes_and_escapes_that_are_missing() {
    let game = Game::new();
    let (mut editor, file) = (game.editor(), game.path("world/enemies.json"));
    for (typed, expected) in [
        (r#"{"cardName": "ecl‸"}"#, r#"{"cardName": "Éclair \"Deluxe\""}"#),
        (r#"{"cardName": "Gi‸xx", "count": 1}"#, r#"{"cardName": "Giant Ant", "count": 1}"#),
        (r#"{"cardName": "Gi‸, "count": 1}"#, r#"{"cardName": "Giant Ant", "count": 1}"#),
        (r#"{"cardName": Gi‸}"#, r#"{"cardName": "Giant Ant"}"#),
        (r#"{"count": "1 + lu‸ * 2"}"#, r#"{"count": "1 + luck * 2"}"#),
        ("{probab‸}", r#"{"probability"}"#),
    ] {
        assert_eq!(editor.write(&file, &enemy_with(typed)).complete(), enemy_with(expected));
    }
}

#[test]
fn a_name_leads_to_its_deck_table_or_item() {
    let game = Game::new();
    let (mut editor, file) = (game.editor(), game.path("world/enemies.json"));
    let [deck, items] =
        ["common/decks/ants.dck", "common/world/items.json"].map(|it| game.beside(it));
    let tables = game.path("world/tables.json");
    let unsaved = format!("\n\n{TABLES}");
    editor.write(&tables, &unsaved);
    for (entry, target, text, name) in [
        (r#"{"sourceDeck": "decks/‸ants.dck"}"#, &deck, "", ""),
        (r#"{"type": "table", "table": "ho‸ard"}"#, &tables, &unsaved, r#""hoard""#),
        (r#"{"type": "item", "itemNames": ["Cap", "Ép‸ée"]}"#, &items, ITEMS, r#""Épée""#),
    ] {
        let place = editor.write(&file, &enemy_with(entry)).ask("definition");
        assert_eq!(place["uri"], uri(target));
        assert_eq!(&text[span(text, &place["range"])], name);
    }
    editor.write(&file, &enemy_with(r#"{"type": "table", "table": "lo‸st"}"#));
    assert!(editor.ask("definition").is_null());
}

#[test]
fn a_reward_file_takes_its_names_from_the_options() {
    let game = Game::new();
    let [config, tables] = ["config.json", "world/tables.json"].map(|it| game.path(it));
    let options = ["--cards", &game.cards, "--config", &config, "--tables", &tables];
    let (mut editor, file) = (super::Editor::start(&options), game.beside("loot.json"));
    assert_eq!(editor.write(&file, r#"{"count": "lu‸"}"#).completions(), ["luck"]);
    editor.write(&file, r#"{"type": "table", "table": "pur‸se"}"#);
    assert_eq!(editor.ask("definition")["uri"], uri(&tables));
    assert!(editor.hover().starts_with("**table**: 100% for 1"), "{}", editor.hover());
}

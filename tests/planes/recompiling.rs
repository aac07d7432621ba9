//! A `Recompiler` against compiling afresh.

use spoils::Resolver;
use spoils::adventure::{Plane, Recompiler};
use spoils::analysis::{CheckOptions, check_plane};

use crate::support::newcomer;
use crate::{sample_cards, spec};

/// The findings, and the cards of every entry.
fn facts(plane: &Plane) -> Vec<String> {
    let findings = check_plane(plane, &CheckOptions::new().forge(true));
    let mut facts = crate::texts(findings);
    for source in plane.sources() {
        facts.extend(
            source.pools(newcomer(), &spoils::Context::new()).map(|pool| format!("{pool:?}")),
        );
    }
    facts
}

#[test]
fn after_each_edit_the_plane_is_the_one_that_a_fresh_compile_gives() {
    let enemies = r#"[{"name": "Imp", "deck": ["a.dck"], "rewards": [{"type": "deckCard"},
        {"sourceDeck": "b.dck"}, {"type": "table", "table": "t"}, {"type": "item", "itemName": "Cap"},
        {"cardText": "{T}"}, {"sourceDeck": "c.json"}]}]"#;
    let edits = [
        ("world/enemies.json", Some(enemies)),
        ("a.dck", Some("1 Fuse Chewer\n1 Nobody")),
        ("b.dck", Some("1 Dented Saucepan")),
        ("world/tables.json", Some(r#"{"t": [{"sourceDeck": "b.dck", "Count": 1}]}"#)),
        ("a.dck", Some("1 Dented Saucepan")),
        ("b.dck", Some("1 Fuse Chewer")),
        ("b.dck", None),
        ("b.dck", Some("1 Mountain")),
        ("c.json", Some(r#"{"template": {"count": 9, "tribe": "Goblim"}}"#)),
        ("a.dck", Some("1 Egg Warmer")),
        ("c.json", Some(r#"{"mainDeck": [{"sourceDeck": "b.dck"}]}"#)),
        ("b.dck", Some("1 Egg Warmer")),
        ("world/items.json", Some(r#"[{"name": "Hat"}]"#)),
        ("config.json", Some(r#"{"restrictedEditions": ["KND"], "restrictedCards": ["Nobody"]}"#)),
        ("world/shops.json", Some("[")),
        ("custom_cards/nobody.txt", Some("Name:Nobody")),
        ("config.json", None),
    ];
    let cards = sample_cards();
    let mut compiler = Recompiler::new(&cards, Resolver::builder());
    let mut files = Vec::new();
    let mut before = Vec::new();
    for (path, text) in edits {
        files.retain(|&(other, _)| other != path);
        files.extend(text.map(|text| (path, text)));
        let fresh = facts(&Recompiler::new(&cards, Resolver::builder()).compile(&spec(&files)));
        assert_eq!(facts(&compiler.compile(&spec(&files))), fresh, "{path}");
        assert_ne!(fresh, before, "the edit of {path} shows");
        before = fresh;
    }
}

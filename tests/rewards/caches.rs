//! What a resolver remembers between tables never changes what a table is.

#![cfg(feature = "forge")]

use std::fs;

use spoils::formats::forge::load_decks;

use crate::{library, names};

#[test]
fn a_deck_that_is_given_again_replaces_the_earlier_one() {
    let entries = [
        r#"{"sourceDeck": "prize.dck"}"#,
        r#"{"type": "deck", "sourceDeck": "prize.dck"}"#,
        r#"{"type": "table", "table": "prize"}"#,
    ];
    let resolver = library::resolver_with_tables(r#"{"prize": {"sourceDeck": "prize.dck"}}"#);
    // Kept, so that whatever they share stays in the caches.
    let mut tables = Vec::from(entries.map(|json| crate::support::compile(&resolver, json)));
    for card in ["Dawn Cat", "Tide Elf"] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("prize.dck"), format!("[Main]\n1 {card}")).unwrap();
        let specs = spoils::parse(entries[0]).unwrap();
        load_decks(folder.path().join("chest.json"), &specs, &resolver).unwrap();
        for json in entries {
            assert_eq!(names(&resolver, json), [card], "{json}");
            tables.push(crate::support::compile(&resolver, json));
        }
    }
}

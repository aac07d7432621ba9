//! A `.dck` file, as an enemy's deck, as a pool and as a prize.

#![no_main]

use spoils::{Context, Deck};
use spoils_fuzz::{CARDS, accepted, builder, check_findings, exercise, source};

const ENTRIES: &str = r#"[
    {"type": "deckCard", "count": 2},
    {"sourceDeck": "input.dck"},
    {"type": "deck", "sourceDeck": "input.dck"}
]"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(deck) = source(bytes).and_then(|source| accepted(Deck::from_dck(source))) else {
        return;
    };
    let resolver = builder().deck("input.dck", deck.clone()).build(&*CARDS).unwrap();
    let prepared = resolver.prepare_deck(&deck);
    check_findings(prepared.warnings());
    if let Some(table) = accepted(resolver.compile_for_player(&spoils::parse(ENTRIES).unwrap())) {
        exercise(&table, &resolver, &Context::new().enemy_deck(&prepared));
    }
});

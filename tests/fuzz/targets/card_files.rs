//! A card file in the crate's own format, Scryfall's or MTGJSON's.

#![no_main]

use spoils::formats::{mtgjson, read_cards, scryfall};
use spoils_fuzz::{accepted, check_findings, exercise_cards};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Telling the format is the slow part, so most inputs go straight to a reader.
    let readers = match bytes.len() % 4 {
        0 => vec![read_cards("input", bytes)],
        _ => vec![scryfall::read_cards("input", bytes), mtgjson::read_cards("input", bytes)],
    };
    for loaded in readers.into_iter().filter_map(accepted) {
        check_findings(&loaded.warnings);
        exercise_cards(&loaded.cards);
    }
});

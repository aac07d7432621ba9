//! Cards or items in CSV.

#![no_main]

use spoils::{CardDatabase, MemoryDatabase, Resolver, Source, parse_items};
use spoils_fuzz::{accepted, check_findings, exercise_cards};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(source) = accepted(Source::from_bytes("input.csv", bytes)) else { return };
    if let Some(cards) = accepted(MemoryDatabase::from_csv(&source)) {
        check_findings(&cards.warnings());
        exercise_cards(&cards);
    }
    if let Some(items) = accepted(parse_items(&source))
        && let Some(resolver) =
            accepted(Resolver::builder().items(items).build(&MemoryDatabase::new()))
    {
        check_findings(resolver.warnings());
    }
});

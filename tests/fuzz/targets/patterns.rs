//! A `cardText` pattern, translated from Java's syntax and run on a few texts.

#![no_main]

use spoils::{Card, MemoryDatabase, Resolver};
use spoils_fuzz::{accepted, check_findings};

const TEXTS: [&str; 4] = [
    "",
    "Flying\n{T}: Add {G}.",
    "Other Cats get +1/+0. (Fabricate 2)",
    "Æther — aaaaaaaaaaaaaaaa",
];

libfuzzer_sys::fuzz_target!(|pattern: &str| {
    let cards: MemoryDatabase =
        (0..).zip(TEXTS).map(|(at, text)| Card::new(format!("Card {at}")).text(text)).collect();
    let entries = spoils::parse(serde_json::json!({"cardText": pattern}).to_string()).unwrap();
    if let Some(table) = accepted(Resolver::new(&cards).compile(&entries)) {
        check_findings(table.warnings());
    }
});

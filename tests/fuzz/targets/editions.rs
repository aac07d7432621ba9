//! Forge editions, parted by form feeds, with their print sheets and booster templates.

#![no_main]

use spoils::formats::forge::CardLoader;
use spoils_fuzz::{accepted, check_findings, exercise_cards, source};

const SCRIPTS: [&str; 6] = [
    "Name:Ant\nManaCost:R\nTypes:Creature Insect",
    "Name:Bee\nManaCost:1 G\nTypes:Legendary Creature Insect",
    "Name:Cat\nTypes:Artifact",
    "Name:Moth\nAlternateMode:DoubleFaced\nALTERNATE\nName:Flame",
    "Name:Ebb\nAlternateMode:Split\nALTERNATE\nName:Flow",
    "Name:Plains\nTypes:Basic Land",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let loader = SCRIPTS.into_iter().fold(CardLoader::new(), CardLoader::script);
    let editions = bytes.split(|&byte| byte == b'\x0c').filter_map(source);
    if let Some(loaded) = accepted(editions.fold(loader, CardLoader::edition).finish()) {
        check_findings(&loaded.warnings);
        exercise_cards(&loaded.cards);
    }
});

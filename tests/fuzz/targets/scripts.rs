//! Forge card scripts, parted by form feeds, under an edition that prints every name in them.

#![no_main]

use spoils::formats::forge::CardLoader;
use spoils_fuzz::{accepted, check_findings, exercise_cards, source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (mut loader, mut edition) =
        (CardLoader::new(), "[metadata]\nCode=OLD\n[cards]\n".to_owned());
    for script in bytes.split(|&byte| byte == b'\x0c').filter_map(source) {
        let names: Vec<_> =
            script.text().lines().filter_map(|line| Some(line.split_once("Name:")?.1)).collect();
        for name in names.iter().copied().chain([names.join(" // ").as_str()]) {
            edition += &format!("C {name}\n");
        }
        loader = loader.script(script);
    }
    if let Some(loaded) = accepted(loader.edition(edition).finish()) {
        check_findings(&loaded.warnings);
        exercise_cards(&loaded.cards);
    }
});

//! A reward file, a file of tables or a config, from its bytes to rolls, pools and odds.

#![no_main]

use spoils::{Amounts, Colors, Config, Context, Difficulty, RewardKind, RewardSpec};
use spoils_fuzz::{CARDS, DECK, accepted, builder, check_findings, exercise, source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(source) = source(bytes) else { return };
    let (builder, entries) = if let Some(entries) = accepted(spoils::parse(&source)) {
        let written = serde_json::to_string(&entries).unwrap();
        assert_eq!(spoils::parse(&written).unwrap(), entries, "{written}");
        (builder(), entries)
    } else if let Some(tables) = accepted(spoils::parse_tables(&source)) {
        let uses = tables.keys().cloned().map(RewardKind::Table).map(RewardSpec::new).collect();
        (builder().tables(tables), uses)
    } else if let Some(config) = accepted(Config::from_json(&source)) {
        (builder().config(config), vec![RewardSpec::gold(1).add_max_count(9)])
    } else {
        return;
    };

    // The length stands in for the host's choices, so that an input stays an ordinary file.
    let (amounts, context) = match bytes.len() % 3 {
        0 => (Amounts::Documented, Context::new()),
        1 => (Amounts::Documented, Context::new().difficulty(Difficulty::EASY).colors(Colors::RED)),
        _ => (Amounts::Forge, Context::new().colors(Colors::COLORLESS)),
    };
    let Some(resolver) = accepted(builder.amounts(amounts).build(&*CARDS)) else { return };
    check_findings(resolver.warnings());
    if let Some(table) = accepted(resolver.compile_for_player(&entries)) {
        exercise(&table, &resolver, &context.enemy_deck(&resolver.prepare_deck(&DECK)));
    }
});

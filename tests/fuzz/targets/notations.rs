//! A reward file, a file of tables, a config or a list of items, in RON or TOML.

#![no_main]

use spoils::{Config, Context, Source, parse_items};
use spoils_fuzz::{accepted, exercise, resolver};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in ["input.ron", "input.toml"] {
        let Some(source) = accepted(Source::from_bytes(name, bytes)) else { return };
        accepted(spoils::parse_tables(&source));
        accepted(Config::from_json(&source));
        accepted(parse_items(&source));
        let Some(entries) = accepted(spoils::parse(&source)) else { continue };
        let written = serde_json::to_string(&entries).unwrap();
        assert_eq!(spoils::parse(&written).unwrap(), entries, "{written}");
        let resolver = resolver();
        if let Some(table) = accepted(resolver.compile_for_player(&entries)) {
            exercise(&table, &resolver, &Context::new());
        }
    }
});

//! Entries that are valid as they are written, and do not mean what their author meant.

use spoils::analysis::{CheckOptions, check_file};
use spoils::{Code, Context, MemoryDatabase, Resolver, Severity, Source, Variable};

use crate::support;

/// Each finding of a reward file, as it is displayed without its place.
fn findings(json: &str) -> Vec<String> {
    let builder = support::builder().variable("n", Variable::new(0).within(0..=9));
    let found = check_file(
        json,
        &builder.build(&support::cards()).unwrap(),
        &Context::new(),
        &CheckOptions::new(),
    );
    let about_entries = found.iter().filter(|it| !it.message().contains("variable `n`"));
    about_entries
        .map(|it| {
            format!(
                "{}{}",
                it.severity(),
                it.to_string().split_once(&it.severity().to_string()).unwrap().1
            )
        })
        .collect()
}

/// The text with its one fix made, if it has any.
fn mended(name: &str, text: &str) -> Option<String> {
    let error = spoils::parse(Source::new(name, text)).unwrap_err();
    let fix = error.diagnostics().iter().find_map(|it| it.fix())?;
    Some([&text[..fix.span().start], &fix.text(), &text[fix.span().end..]].concat())
}

#[test]
fn an_ignored_key_that_would_widen_a_pool_is_an_error() {
    for (text, fixed) in [
        (r#"{"table": "ore"}"#, Some(r#"{"type": "table", "table": "ore"}"#)),
        (
            r#"{"count": 2, "itemName": "Ore"}"#,
            Some(r#"{"count": 2, "type": "item", "itemName": "Ore"}"#),
        ),
        (r#"{"type": "item", "name": "Ore"}"#, Some(r#"{"type": "item", "itemName": "Ore"}"#)),
        (r#"{"type": "item", "cardName": "Ore"}"#, Some(r#"{"type": "item", "itemName": "Ore"}"#)),
        (r#"{"name": "Shock"}"#, Some(r#"{"cardName": "Shock"}"#)),
        (r#"{"entries": [{"type": "gold"}]}"#, None),
        (r#"{"table": "ore", "itemName": "Ore"}"#, None),
        (r#"{"type": "deckCard", "cardName": "Shock"}"#, None),
        (r#"{"type": "table", "table": "gear", "rarity": "rare"}"#, None),
        (r#"{"type": "item", "itemNames": ["A", "B"], "tags": ["gem"]}"#, None),
    ] {
        assert_eq!(spoils::parse(text).unwrap_err().code(), Code::UnusedField, "{text}");
        assert_eq!(mended("a.json", text).as_deref(), fixed);
    }
    for harmless in [
        r#"{"type": "gold", "rarity": "rare"}"#,
        r#"{"type": "item", "itemName": "A", "name": "a"}"#,
    ] {
        assert!(spoils::parse(harmless).is_ok());
    }
}

#[test]
#[cfg(all(feature = "ron", feature = "toml"))]
fn a_missing_type_is_added_in_the_files_own_notation() {
    assert_eq!(mended("a.ron", r#"(table: "ore")"#).unwrap(), r#"(type: "table", table: "ore")"#);
    assert_eq!(mended("a.toml", "table = 'ore'").unwrap(), "type = \"table\"\ntable = 'ore'");
}

#[test]
fn no_fix_gives_an_object_a_key_twice() {
    for text in [
        r#"{"type": "gold", "count": 5, "cuont": 500}"#,
        r#"{"type": "gold", "cuont": 5, "conut": 500}"#,
    ] {
        assert_eq!(mended("a.json", text), None, "{text}");
    }
    for (weights, has_fix) in [(r#"{"raer": 1}"#, true), (r#"{"Rare": 5, "raer": 1}"#, false)] {
        let entries = spoils::parse(format!(r#"{{"rarityWeights": {weights}}}"#)).unwrap();
        let error = support::resolver().compile(&entries).unwrap_err();
        assert_eq!(error.diagnostics()[0].fix().is_some(), has_fix);
    }
}

#[test]
fn with_no_catalogue_two_spellings_are_one_item() {
    let entries = r#"[{"type": "item", "itemName": "Crown", "maxOwned": 1}, {"type": "item", "itemName": "crown", "maxOwned": 1}]"#;
    let table = support::compile_for_player(&Resolver::new(&MemoryDatabase::new()), entries);
    assert_eq!(support::roll_for_newcomer(&table).item_copies("Crown"), 1);
}

#[test]
fn probabilities_in_place_of_weights_are_misleading() {
    let one_of = |[a, b, c]: [f64; 3]| {
        let entry = |kind, chance| format!(r#"{{"type": "{kind}", "probability": {chance}}}"#);
        findings(&format!(
            r#"{{"type": "oneOf", "entries": [{}, {}, {}]}}"#,
            entry("gold", a),
            entry("life", b),
            entry("shards", c)
        ))
    };
    let [finding] = &one_of([0.7, 0.2, 0.1])[..] else { panic!() };
    assert!(
        finding.starts_with("warning[misleading]")
            && finding.contains("33.3%")
            && finding.contains("`weight`")
    );
    assert_eq!(one_of([0.7, 0.7, 0.7]), [""; 0]);
}

#[test]
fn an_amount_that_is_never_above_0_is_a_finding() {
    for (keys, words) in [
        (r#""count": 5, "addMaxCount": "145 - 950""#, r#"write `"count": [145, 950]`"#),
        (r#""count": "3-8""#, "write `[3, 8]`"),
        (r#""count": 5, "addMaxCount": "2 * 3 - 10""#, "comes to -4"),
        (r#""count": 5, "addMaxCount": "n - 9""#, "never above 0"),
        (r#""count": "n - 9""#, "never pays"),
        (r#""count": "1d4 - 4""#, "never above 0"),
    ] {
        let found = findings(&format!(r#"{{"type": "gold", {keys}}}"#));
        assert!(found.iter().any(|it| it.contains(words)), "{keys}: {found:?}");
    }
    assert_eq!(findings(r#"{"type": "gold", "count": "8 - 3", "addMaxCount": "n - 8"}"#), [""; 0]);
}

#[test]
fn a_rarity_that_the_pool_lacks_is_named_with_the_real_shares() {
    let found = findings(
        r#"{"cardTypes": "Creature", "rarityWeights": {"common": 60, "rare": 20, "mythic": 20}}"#,
    );
    assert_eq!(
        found,
        [
            "warning[misleading]: the pool has no `mythicrare`; the real shares are 75% `common` and 25% `rare`"
        ]
    );
}

#[test]
fn what_stands_twice_in_a_list_gets_a_note_with_its_real_chance() {
    let cap = r#"{"type": "item", "itemName": "Red Cap", "probability": 0.1}"#;
    let choice = r#"{"type": "oneOf", "entries": [{"type": "gold"}, {"type": "life", "weight": 6}, {"type": "gold", "weight": 3}]}"#;
    for (json, words) in [
        (&*format!(r#"[{cap}, {{"type": "gold"}}, {cap}]"#), "one passes with 19%, and not 10%"),
        (choice, "it has 40% of the weight"),
        (
            r#"{"type": "item", "itemNames": ["Red Cap", "Oak Shield", "red cap"]}"#,
            "66.7% of the list",
        ),
    ] {
        let found = findings(json);
        assert!(
            matches!(&found[..], [only] if only.starts_with("note[duplicate-entry]") && only.contains(words)),
            "{found:?}"
        );
    }
}

#[test]
fn a_pattern_within_a_name_is_only_a_note_and_within_its_own_inflection_nothing() {
    let severity = |pattern: &str, stray: &'static str| {
        let texts = [pattern, pattern, pattern, stray];
        let cards = (0..).zip(texts).map(|(number, text)| {
            spoils::Card::new(format!("Card {number}")).text(text.to_owned())
        });
        let resolver = Resolver::new(&MemoryDatabase::from_iter(cards));
        let entry = format!(r#"{{"cardText": "{pattern}"}}"#);
        check_file(entry, &resolver, &Context::new(), &CheckOptions::new())
            .first()
            .map(|it| it.severity())
    };
    assert_eq!(severity("Elf", "itself"), Some(Severity::Warning));
    assert_eq!(severity("Wolf", "Werewolf"), Some(Severity::Note));
    assert_eq!(severity("untap", "untapped"), None);
}

#[test]
fn variants_that_read_as_chances_are_found() {
    let with = |variants| findings(&format!(r#"{{"type": "card", "variants": {variants}}}"#));
    let [found] = &with(r#"{"trophy": 0.02, "foil": 0.1}"#)[..] else { panic!() };
    assert!(found.starts_with("warning[misleading]") && found.contains("not 12%"), "{found}");
    for sound in [r#"{"trophy": 0.02, "None": 0.5}"#, r#"{"foil": 1}"#, r#"{"a": 0.33, "b": 0.66}"#]
    {
        assert_eq!(with(sound), [""; 0], "{sound}");
    }
}

#[test]
fn a_replacement_from_no_copies_on_is_found() {
    let found = findings(r#"{"ifOwned": {"copies": 0, "entries": [{"type": "gold"}]}}"#);
    assert!(found.iter().any(|it| it.contains("every pick is replaced")), "{found:?}");
}

#[test]
fn a_game_of_items_is_told_what_its_keys_and_types_should_be() {
    let game = spoils::Game::builder()
        .file("items.json", r#"[{"name": "Boot", "tags": ["junk"], "price": 2}, {"name": "Rod", "cost": 5, "price": 9, "slot": "hand"}]"#)
        .file("junk.json", r#"{"tags": ["junk"]}"#)
        .file("oyster.json", r#"{"type": "pearls"}"#)
        .build()
        .unwrap();
    let with_help = |part| {
        game.warnings()
            .iter()
            .filter(|it| it.help().is_some_and(|help| help.contains(part)))
            .count()
    };
    assert_eq!(
        ["the key for that is", r#"write `"type": "item"`"#, "is a `custom`"].map(with_help),
        [2, 1, 1]
    );
}

#[test]
fn a_variable_that_a_broken_entry_may_read_is_not_called_unread() {
    let is_called_unread = |table: &str| {
        let builder = spoils::Game::builder().file("config.json", r#"{"variables": {"dry": 0}}"#);
        let game = builder.file("lake.json", table).build().unwrap();
        let found = spoils::analysis::check_plane(&game, &CheckOptions::new());
        found.iter().any(|it| it.message().contains("no formula reads"))
    };
    assert!(is_called_unread(r#"{"type": "gold"}"#));
    assert!(!is_called_unread(r#"{"type": "gold", "count": "dry", "wieght": 2}"#));
    assert!(!is_called_unread(r#"{"type": "gold", "count": "dry"]"#));
}

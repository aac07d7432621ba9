//! What is refused, where the error points, and what it says.

use spoils::{Code, Error, RewardKind, RewardSpec, Source};

use crate::{library, refusal};

/// Each faulty text with its code and suggestion. `§` marks where the error must point.
const FAULTS: &[(&str, Code, Option<&str>)] = &[
    ("§", Code::Syntax, None),
    ("§// only a comment", Code::Syntax, None),
    ("§null", Code::InvalidValue, None),
    ("[§7]", Code::InvalidValue, None),
    (r#"{"type": §gold}"#, Code::Syntax, Some("\"gold\"")),
    (r#"{"cardText": "a§\d"}"#, Code::Syntax, Some(r"\\d")),
    (r#"{§“type”: "gold"}"#, Code::Syntax, None),
    (r#"[§{"type": "gold""#, Code::Syntax, None),
    (r#"{"type": §"gold}"#, Code::Syntax, None),
    (r#"{"count": 1} §{"count": 2}"#, Code::Syntax, None),
    (r#"{"manaCosts": [§1-3]}"#, Code::Syntax, None),
    (r#"{§"colours": ["red"]}"#, Code::UnknownKey, Some("colors")),
    (r#"{"cardName": "Séance", §"rarty": "rare"}"#, Code::UnknownKey, Some("rarity")),
    (r#"{"when": {§"flag": "night"}}"#, Code::UnknownKey, Some("flags")),
    (r#"{"type": §"glod"}"#, Code::UnknownType, Some("gold")),
    (r#"{"type": §"treasure"}"#, Code::UnknownType, None),
    (r#"{"colors": ["red", §"bleu"]}"#, Code::InvalidValue, Some("blue")),
    (r#"{"colors": [§"colorIDs"]}"#, Code::InvalidValue, Some("colorID")),
    (r#"{"rarity": [§"uncomon"]}"#, Code::InvalidValue, Some("uncommon")),
    (r#"{"rarityWeights": {§"raer": 1}}"#, Code::InvalidValue, Some("rare")),
    (r#"{"colorType": §"Multicolour"}"#, Code::InvalidValue, Some("MultiColor")),
    (r#"{"count": §-1}"#, Code::InvalidValue, None),
    (r#"{"count": §1.5}"#, Code::InvalidValue, None),
    (r#"{"count": "§many"}"#, Code::UnknownVariable, None),
    (r#"{"count": §[1]}"#, Code::InvalidValue, None),
    (r#"{"addMaxCount": §-2}"#, Code::InvalidValue, None),
    (r#"{"probability": §-0.1}"#, Code::InvalidValue, None),
    (r#"{"probability": §"NaN"}"#, Code::InvalidValue, None),
    (r#"{"matchAllColors": §"yes"}"#, Code::InvalidValue, None),
    (r#"{"minDate": §"2021-02-30"}"#, Code::InvalidValue, None),
    (r#"{"minDate": §"last year"}"#, Code::InvalidValue, None),
    (r#"{"cardText": §"(unclosed"}"#, Code::Pattern, None),
    (r#"§{"type": "item", "count": 1}"#, Code::MissingField, None),
    (r#"§{"type": "item", "itemName": " ", "itemNames": []}"#, Code::MissingField, None),
    (r#"§{"type": "union", "cardUnion": []}"#, Code::MissingField, None),
    (r#"{"type": "union", "cardUnion": [{"type": §"gold"}]}"#, Code::InvalidValue, Some("oneOf")),
    (r#"§{"type": "deck"}"#, Code::MissingField, None),
    (r#"§{"type": "deck", "precon": "a", "sourceDeck": "b"}"#, Code::MissingField, None),
    (r#"§{"type": "oneOf"}"#, Code::MissingField, None),
    (r#"{"type": "oneOf", "entries": §[{"weight": 0}]}"#, Code::InvalidValue, None),
    (r#"{"type": "table", "table": §"hoard"}"#, Code::UnknownTable, None),
    (r#"{"type": "custom", "name": §"exp"}"#, Code::UnknownCustom, Some("xp")),
    (r#"{"pity": §{"after": 3}}"#, Code::MissingField, None),
    (r#"{"pity": {"key": "a", "after": §0}}"#, Code::InvalidValue, None),
];

fn error_in(text: &str) -> Error {
    let entries = spoils::parse(Source::new("chest.json", text));
    entries.and_then(|entries| library::resolver().compile(&entries)).expect_err(text)
}

#[test]
fn each_fault_has_its_code_place_and_suggestion() {
    for &(marked, code, suggestion) in FAULTS {
        let error = error_in(&marked.replace('§', ""));
        let [fault] = error.diagnostics() else { panic!("{marked}: {error}") };
        let (place, column) =
            (fault.location(), marked.chars().position(|c| c == '§').unwrap() + 1);
        assert_eq!(
            (fault.code(), place.file(), place.line(), place.column()),
            (code, Some("chest.json"), Some(1), Some(column)),
            "{marked}: {error}",
        );
        let helps = |word| fault.help().is_some_and(|help| help.contains(&format!("`{word}`")));
        assert!(suggestion.is_none_or(helps), "{marked}: {error}");
    }
}

#[test]
fn errors_read_well() {
    let texts = FAULTS.iter().map(|(marked, ..)| marked.replace('§', ""));
    let shown: Vec<_> = texts.map(|text| format!("> {text}\n{}", error_in(&text))).collect();
    insta::assert_snapshot!(shown.join("\n\n"));
}

#[test]
fn one_run_finds_every_fault_on_its_own_line_whatever_the_line_ends() {
    let lines = [
        "\u{feff}[",
        r#"  {"type": "glod"},"#,
        r#"  {"type": "union", "cardUnion": ["#,
        r#"    {"colors": ["red", "bleu"], "count": -1}]}"#,
        "]",
    ];
    for line_end in ["\n", "\r\n", "\r"] {
        let error = error_in(&lines.join(line_end));
        let places: Vec<_> = error.diagnostics().iter().map(|e| e.location().to_string()).collect();
        assert_eq!(
            places,
            [
                "chest.json:2:12 ([0].type)",
                "chest.json:4:24 ([1].cardUnion[0].colors[1])",
                "chest.json:4:42 ([1].cardUnion[0].count)",
            ]
        );
    }
}

#[test]
fn entries_built_in_code_are_held_to_the_same_rules() {
    let mixed = RewardKind::Union(Box::default(), vec![RewardSpec::gold(1)]);
    for (spec, code, path) in [
        (RewardSpec::gold(1).probability(-1.0), Code::InvalidValue, "[1]"),
        (RewardSpec::gold(1).probability(f64::NAN), Code::InvalidValue, "[1]"),
        (RewardSpec::gold(1).probability(0.5).pity("a", 0), Code::InvalidValue, "[1]"),
        (RewardSpec::item([""; 0]), Code::MissingField, "[1]"),
        (RewardSpec::item([" "]), Code::MissingField, "[1]"),
        (RewardSpec::union([]), Code::MissingField, "[1]"),
        (RewardSpec::one_of([]), Code::InvalidValue, "[1]"),
        (RewardSpec::new(mixed), Code::InvalidValue, "[1].cardUnion[0]"),
    ] {
        let error = library::resolver().compile(&[RewardSpec::life(1), spec]).unwrap_err();
        assert_eq!((error.code(), error.location().path()), (code, path), "{error}");
    }
}

#[test]
fn an_authors_control_characters_never_reach_the_terminal() {
    let shown = refusal(&library::resolver(), r#"{"\u001b[2J": 1, "type": "\u0007"}"#).to_string();
    assert!(shown.contains(r"\u{1b}[2J") && !shown.contains(['\u{1b}', '\u{7}']), "{shown:?}");
}

#[test]
fn a_column_far_into_one_line_counts_characters() {
    for padding in 0..300 {
        let text = format!(r#"[/*{}{}*/{{"cuont": 1}}]"#, "x".repeat(padding), "é€".repeat(200));
        let error = spoils::parse(text).unwrap_err();
        assert_eq!(error.location().column(), Some(3 + padding + 400 + 4));
    }
}

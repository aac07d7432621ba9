//! The examples on Forge's wiki page, and invented ones with the same habits.

use spoils::{Code, parse};

use crate::{library, names, support};

#[test]
fn a_long_entry_with_a_missing_comma_and_a_part_of_a_name_finds_its_card() {
    let json = r#"{
        "type": "card",
        "probability": 0.6,
        "count":2,
        "addMaxCount":3,
        "colors": ["green","red"],
        "rarity": ["mythicrare"],
        "editions": ["ZZ9","AAA"],
        "superTypes " :["Legendary"]
        "cardName": "ash",
        "subTypes": ["Elf", "Tribal"]
    }"#;
    assert_eq!(names(&library::resolver(), json), ["Ash Elf"]);
}

#[test]
fn a_union_whose_members_have_counts_and_no_types_draws_no_warning() {
    let json = r#"{"count":2, "type":"Union", "cardUnion": [
        {"count":1, "subTypes": ["Cat"]}, {"count":1, "editions": ["CCC"], "cardTypes": ["Instant"]}]}"#;
    assert_eq!(names(&library::resolver(), json), ["Dawn Cat", "Steam Bolt"]);
    assert_eq!(support::compile(&library::resolver(), json).warnings(), []);
}

#[test]
fn stray_quotes_are_a_syntax_error() {
    let error = parse(r#"{"type": shards", "count":3, "addMaxCount":2"}"#).unwrap_err();
    assert_eq!((error.code(), error.location().column()), (Code::Syntax, Some(10)));
}

#[test]
#[ignore = "needs SPOILS_CORPUS"]
fn every_example_on_the_page_reads_but_the_one_with_broken_quotes() {
    let path = support::corpus_path("../reference/forge-wiki-rewards.txt");
    let page = std::fs::read_to_string(path).unwrap();
    let (mut examples, mut depth, mut start) = (Vec::new(), 0, 0);
    for (at, brace) in page.match_indices(['{', '}']) {
        if depth == 0 {
            start = at;
        }
        depth += if brace == "{" { 1 } else { -1 };
        if depth == 0 {
            // The page writes `...` for the fields that a snippet leaves out.
            examples.push(page[start..=at].replace("..., ", "").replace(", ...", ""));
        }
    }
    let (resolver, mut refused) = (library::resolver(), Vec::new());
    for example in &examples {
        match parse(example).and_then(|entries| resolver.compile(&entries)) {
            Ok(table) => assert_eq!(table.len(), 1),
            Err(error) => refused.push((error.code(), example)),
        }
    }
    let broken: Vec<_> = examples.iter().filter(|example| example.contains(": gold")).collect();
    assert_eq!((examples.len(), broken.len()), (21, 1));
    assert_eq!(refused, [(Code::Syntax, broken[0])]);
}

//! What compiles with a warning, and what a roll reports when it cannot pay.

use spoils::{Code, Grant, ShortfallCause, Source};

use crate::support::{self, codes, compile, roll};
use crate::{library, shortfalls};

/// Each doubtful text with its codes. `§` marks where the first warning must point.
const DOUBTS: &[(&str, &[Code])] = &[
    (r#"{"cardName": §"Dawn Kat"}"#, &[Code::UnknownCard, Code::EmptyPool]),
    (r#"{"cardName": §"Dawn Cat|CCC"}"#, &[Code::NotInSet]),
    (r#"{"cardName": §"Dawn Cat|ZZZ"}"#, &[Code::UnknownSet]),
    (r#"{"editions": ["AAA", §"BBX"]}"#, &[Code::UnknownSet]),
    (r#"{"subTypes": ["Cat", §"Wizzard"]}"#, &[Code::UnknownWord]),
    (r#"{"cardTypes": [§"Legendary"]}"#, &[Code::UnknownWord, Code::EmptyPool]),
    (r#"{"keyWords": [§"Cycle"]}"#, &[Code::UnknownWord, Code::EmptyPool]),
    (r#"{"deckNeeds": [§"Graveyard"]}"#, &[Code::UnknownWord, Code::EmptyPool]),
    (r#"{"sourceDeck": §"gone.dck"}"#, &[Code::UnknownDeck, Code::EmptyPool]),
    (r#"{"type": "deck", "precon": §"Gone"}"#, &[Code::UnknownDeck, Code::EmptyPool]),
    (r#"§{"subTypes": ["Cat"], "colors": ["red"]}"#, &[Code::EmptyPool]),
    (r#"§{"subTypes": ["Cat"], "rarityWeights": {"common": 1}}"#, &[Code::EmptyPool]),
    (r#"§{"type": "cardPack"}"#, &[Code::EmptyPool]),
    (r#"§{"type": "group", "entries": []}"#, &[Code::EmptyPool]),
    (r#"{"type": "item", "itemNames": ["Red Cap", §"Iron Bots"]}"#, &[Code::UnknownItem]),
    (r#"{"type": "gold", "probability": §25}"#, &[Code::Probability]),
    (r#"{"type": "gold", §"colors": ["red"]}"#, &[Code::UnusedField]),
    (r#"{"type": "gold", "unique": §true}"#, &[Code::UnusedField]),
    (r#"{"type": "gold", "weight": §2}"#, &[Code::UnusedField]),
    (r#"{"type": "union", "cardUnion": [{"count": §3}]}"#, &[Code::UnusedField]),
    (r#"{"matchAllColors": §true}"#, &[Code::UnusedField]),
    (r#"{"pity": §{"key": "a", "after": 2}}"#, &[Code::UnusedField]),
    (r#"{"when": §{"difficulties": ["hrad"]}}"#, &[Code::UnknownDifficulty]),
];

#[test]
fn each_doubt_has_its_code_and_place_and_reads_well() {
    let resolver = library::builder().items(support::items()).build(&library::cards()).unwrap();
    let mut shown = Vec::new();
    for &(marked, expected) in DOUBTS {
        let text = marked.replace('§', "");
        let entries = spoils::parse(Source::new("chest.json", &text)).unwrap();
        let table = resolver.compile_for_player(&entries).unwrap();
        assert_eq!(codes(table.warnings()), expected, "{marked}");
        let column = marked.find('§').unwrap() + 1;
        assert_eq!(table.warnings()[0].location().column(), Some(column), "{marked}");
        shown.push(format!("\n> {text}"));
        shown.extend(table.warnings().iter().map(ToString::to_string));
    }
    insta::assert_snapshot!(shown.join("\n").trim_start());
}

#[test]
fn entries_that_share_a_filter_are_each_warned_at_their_own_place() {
    let (resolver, entry) = (library::resolver(), r#"{"subTypes": ["Cat", "Yeti"]}"#);
    compile(&resolver, entry);
    let table = compile(&resolver, &format!("[\n{entry},\n{entry}]"));
    let lines: Vec<_> = table.warnings().iter().map(|warning| warning.location().line()).collect();
    assert_eq!(lines, [Some(2), Some(3)]);
}

#[test]
fn an_empty_pool_falls_short_and_the_other_entries_still_pay() {
    let json = r#"[{"type": "gold", "count": 5}, {"count": 3, "subTypes": ["Yeti"]},
                   {"type": "life", "count": 1}]"#;
    let loot = roll(&compile(&library::resolver(), json));
    assert_eq!(loot.with_entries().collect::<Vec<_>>(), [(0, Grant::Gold(5)), (2, Grant::Life(1))]);
    assert_eq!(shortfalls(&loot), [(ShortfallCause::EmptyPool, 3)]);
    let shortfall = loot.shortfalls().next().unwrap();
    assert_eq!(shortfall.entry, 1);
    assert!(shortfall.reason.contains("subTypes"), "{shortfall}");
}

#[test]
fn a_failed_probability_or_an_amount_of_0_is_no_shortfall() {
    let json = r#"[{"probability": 0, "subTypes": ["Yeti"]}, {"count": 0, "subTypes": ["Yeti"]},
                   {"type": "deckCard", "count": 0}, {"type": "cardPackShop", "count": 0}]"#;
    let loot = roll(&compile(&library::resolver(), json));
    assert_eq!((loot.len(), shortfalls(&loot)), (0, vec![]));
}

#[test]
fn a_pick_of_an_unknown_item_is_lost_and_not_replaced() {
    let json = r#"{"type": "item", "count": 100, "itemNames": ["red cap", "Lost Sock"]}"#;
    let loot = roll(&compile(&support::resolver(), json));
    assert_eq!(loot.item_copies("Red Cap"), loot.len() as u64);
    assert!((30..70).contains(&loot.len()));
    assert_eq!(shortfalls(&loot), vec![(ShortfallCause::UnknownItem, 1); 100 - loot.len()]);
}

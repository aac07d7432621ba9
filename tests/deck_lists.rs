//! Deck lists as Forge, Arena, MTGO and deck sites export them.

mod support;

use spoils::{
    Card, Code, Context, Deck, DeckLine, MemoryDatabase, Printing, Rarity, Resolver, RewardRng,
    RewardSpec, Severity,
};

fn lines(lines: &[DeckLine]) -> Vec<String> {
    lines.iter().map(|line| format!("{} {}", line.count, line.card)).collect()
}

#[track_caller]
fn read(text: &str) -> Deck {
    let deck = Deck::from_dck(text).unwrap();
    assert_eq!(deck.warnings(), [], "{text}");
    deck
}

fn resolver() -> Resolver {
    let art = |number| Printing::new("NEW", Rarity::BasicLand).number(number);
    let mut cards = MemoryDatabase::from_iter([
        Card::new("Forest").printing(art("10")).printing(art("11")),
        Card::new("Fire // Ice"),
        Card::new("Pupil").other_names(["Wolf"]),
        Card::new("Token").printing(Printing::new("7", Rarity::Common)),
    ]);
    cards.extend(["Sword (II)", "Suit (Used)", "Agent #7", "Ring [Rare]", "SP//dr"].map(Card::new));
    Resolver::new(&cards)
}

/// The printing that a list of one line gives, which must cause no warning.
#[track_caller]
fn found(line: &str) -> String {
    let table = resolver().compile(&[RewardSpec::card_pack(read(line))]).unwrap();
    assert_eq!(table.warnings(), [], "{line}");
    let loot = table.roll(&Context::new(), &mut RewardRng::from_seed(1)).to_owned_loot();
    let [spoils::OwnedGrant::CardPack(pack)] = Vec::from_iter(&loot)[..] else { panic!("{loot}") };
    pack.cards[0].request()
}

#[test]
fn the_sideboard_is_known_in_all_its_spellings() {
    for sideboard in [
        "Sideboard\n2 Elf",
        "\nSIDEBOARD:\n2 Elf",
        "//Sideboard\n2 Elf",
        "// 2 Sideboard\n// Creatures\n2 Elf",
        "# Sideboard\n2 Elf",
        "Sideboard (2)\n2x Elf",
        "Sideboard (2 cards)\n2\tElf",
        "Sideboard: 2\n2 Elf",
        "== Side Board ==\n2 Elf",
        "[Side]\n2 Elf",
        "SB: 2 Elf",
        "sb:2 Elf",
        "2x Elf [Sideboard]",
        "2x Elf [Sideboard{noDeck},Ramp]",
    ] {
        let deck = read(&format!("4 Cat\n{sideboard}"));
        assert_eq!(lines(&deck.main), ["4 Cat"], "{sideboard}");
        assert_eq!(lines(&deck.sideboard), ["2 Elf"], "{sideboard}");
    }
}

#[test]
fn forges_comments_and_cards_named_like_headings_stay_what_they_are() {
    assert_eq!(lines(&read("[Main]\n# Sideboard\n// Commander\nLand").main), ["1 Land"]);
    assert_eq!(
        lines(&read("1 Commander\n20 Land\n1 Side: A").main),
        ["1 Commander", "20 Land", "1 Side: A"]
    );
}

#[test]
fn arenas_list_gives_its_name_commander_and_companion() {
    let deck = read(
        "About\nName Big Cats\n\nCommander\n1 Lion (OLD) 1\n\nCompanion\n1 Owl (NEW) 9\n\n\
        Deck\n2 Gear Smith (NEW) 2\n\nSideboard\n1 Owl (NEW) 9\n",
    );
    assert_eq!(deck.name, "Big Cats");
    assert_eq!(lines(&deck.commander), ["1 Lion|OLD|[1]"]);
    assert_eq!(lines(&deck.main), ["2 Gear Smith|NEW|[2]"]);
    assert_eq!(lines(&deck.sideboard), ["1 Owl|NEW|[9]"]);
    assert_eq!(lines(&read("Companion\n1 Owl\n\n4 Cat").sideboard), ["1 Owl"]);
}

#[test]
fn each_sites_commander_groups_and_spare_cards_are_told_apart() {
    for text in [
        "// COMMANDER\n1 Lion\n\n4 Cat",
        "Commander (1)\n1 Lion\nCreatures (4)\n4 Cat\n\nMaybeboard\n1 Elf",
        "1x Lion *CMDR*\n4x Cat *F*",
        "Commander: Lion\n4 Cat",
        "1x Lion [Commander{top}]\n4x Cat [Tokens]\n1x Elf [Maybeboard{noDeck}{noPrice},Ramp]",
    ] {
        let deck = read(text);
        assert_eq!(lines(&deck.commander), ["1 Lion"], "{text}");
        assert_eq!(lines(&deck.main), ["4 Cat"], "{text}");
        assert_eq!(deck.sideboard, []);
    }
}

#[test]
fn each_sites_way_to_name_a_printing_finds_it() {
    for line in [
        "1 Forest (NEW) 11",
        "1 Forest (NEW) 11 *F* #Ramp #!Mana Base",
        "1x Forest (new) 11 *F* [Land,Ramp] ^Have,#37d67a^",
        "1x Forest (NEW:11)",
        "1 Forest|NEW|2",
        "1 Forest+|2",
        "1.0 Forest|[11]",
    ] {
        assert_eq!(found(line), "Forest|NEW|[11]", "{line}");
    }
    assert_eq!(found("1 Forest <showcase> [NEW] (F)"), "Forest|NEW|[10]");
    assert_eq!(found("1 Token|7"), "Token|7|[]");
}

#[test]
fn faces_may_be_joined_by_any_slashes_but_must_be_of_one_card() {
    for line in ["1 Fire/Ice", "1 Fire//Ice", "1 Fire / Ice", "1 fire /// ice"] {
        assert_eq!(found(line), "Fire // Ice||[]");
    }
    assert_eq!(found("1 Pupil // Wolf"), "Pupil||[]");
    assert!(resolver().card("Pupil/Forest").is_none() && resolver().card("Pupil/Typo").is_none());
}

#[test]
fn a_name_that_looks_like_a_set_or_a_tag_is_still_found() {
    for name in ["Sword (II)", "Suit (Used)", "Agent #7", "Ring [Rare]", "SP//dr"] {
        assert_eq!(found(&format!("1 {name}")), format!("{name}||[]"));
    }
    assert_eq!(read("1 Suit (Used) (UST) 57").main[0].card, "Suit (Used)|UST|[57]");
}

#[test]
fn a_last_block_is_the_sideboard_only_in_the_shape_of_an_export_and_a_note_says_which() {
    for (text, in_sideboard, said) in [
        ("60 Cat\r\n\r\n15 Elf\r\n\r\n", 1, "as the sideboard"),
        ("Deck\n40 Cat\n\n3 Elf", 1, "as the sideboard"),
        ("45 Cat\n\n15 Forest", 0, "part of the main deck"),
        ("60 Cat\n\n24 Forest", 0, "part of the main deck"),
        ("30 Cat\n\n30 Owl\n\n4 Elf", 0, "part of the main deck"),
    ] {
        let deck = Deck::from_dck(text).unwrap();
        assert_eq!(deck.sideboard.len(), in_sideboard, "{text}");
        let [note] = deck.warnings() else { panic!("{text}: {:?}", deck.warnings()) };
        assert_eq!((note.severity(), note.code()), (Severity::Note, Code::DeckList));
        assert!(note.message().contains(said), "{note}");
    }
    for text in ["\n60 Cat\n4 Elf\n\n", "[Main]\n60 Cat\n\n4 Elf", "60 Cat\n\nDeck\n4 Elf"] {
        assert_eq!(read(text).main.len(), 2);
    }
}

#[test]
fn an_unknown_section_is_passed_over_and_is_a_warning_if_it_holds_cards() {
    assert_eq!(
        lines(&read("[duel]\nTitle=The Cat\nIcon=cat.jpg\n[empty]\n[Main]\n4 Cat").main),
        ["4 Cat"]
    );
    let deck = Deck::from_dck("[metadata]\nName=Cats\n[Mian]\n4 Cat\n1 Elf").unwrap();
    let [warning] = deck.warnings() else { panic!("{:?}", deck.warnings()) };
    assert_eq!((warning.severity(), warning.location().line()), (Severity::Warning, Some(3)));
    assert_eq!(warning.help(), Some("did you mean `main`?"));
    assert_eq!(deck.main, []);
}

#[test]
#[cfg(feature = "adventure")]
fn what_was_said_of_a_list_is_repeated_wherever_it_is_used() {
    for text in ["4 Gear Smith\n\n1 Mountain", "[Main]\n4 Gear Smith\n[Mian]\n1 Mountain"] {
        let deck = Deck::from_dck(text).unwrap();
        let resolver =
            support::builder().deck("d.dck", deck.clone()).build(&support::cards()).unwrap();
        let plane = spoils::adventure::PlaneSpec::new()
            .file("world/enemies.json", r#"[{"name": "Smith", "deck": ["d.dck"]}]"#)
            .file("d.dck", text)
            .compile(&support::cards())
            .unwrap();
        for warnings in [
            resolver.prepare_deck(&deck).warnings(),
            support::compile(&resolver, r#"{"sourceDeck": "d.dck"}"#).warnings(),
            resolver.compile(&[RewardSpec::card_pack(deck.clone())]).unwrap().warnings(),
            plane.warnings(),
        ] {
            assert_eq!(support::codes(warnings), [Code::DeckList], "{text}");
        }
    }
}

#[test]
#[cfg(not(feature = "forge"))]
fn a_dek_file_names_the_feature_that_it_needs() {
    assert!(Deck::from_dck("<Deck/>").unwrap_err().to_string().contains("feature `forge`"));
}

#[test]
#[cfg(feature = "forge")]
fn mtgos_dek_file_is_read_unless_it_is_cut_short() {
    let text = r#"<?xml version="1.0" encoding="utf-8"?>
        <Deck xmlns:xsd="http://www.w3.org/2001/XMLSchema">
          <NetDeckID>0</NetDeckID>
          <Cards CatID="1" Quantity="4" Sideboard="false" Name="Fire/Ice" Annotation="0" />
          <Cards CatID="2" Quantity="2" Sideboard="true" Name="Cat &amp; &quot;Owl&quot;" />
        </Deck>"#;
    let deck = read(text);
    assert_eq!(lines(&deck.main), ["4 Fire/Ice"]);
    assert_eq!(lines(&deck.sideboard), ["2 Cat & \"Owl\""]);
    assert_eq!(Deck::from_dck(&text[..text.len() - 30]).unwrap_err().code(), Code::Syntax);
}

#[test]
fn a_table_with_columns_is_refused_as_one() {
    for text in ["Count,Name,Edition\n4,Cat,OLD", "\"Board\";\"Qty\";\"Name\"\nmain;4;Cat"] {
        assert!(Deck::from_dck(text).unwrap_err().to_string().contains("export the deck as text"));
    }
}

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use spoils::formats::LoadedCards;
use spoils::formats::forge::CardLoader;
use spoils::{Code, Colors, Date, Source};

use crate::{card, names, printings, warning_codes};

fn load(scripts: &[&str], cards_section: &str) -> LoadedCards {
    let loader = scripts.iter().fold(CardLoader::new(), |loader, &script| loader.script(script));
    loader.edition(format!("[metadata]\nCode=OLD\n[cards]\n{cards_section}")).finish().unwrap()
}

#[test]
fn a_script_gives_every_fact_of_its_card() {
    let script = "# a comment\r\nName:Hour Thief\r\nManaCost:X 2 U B\r\n\
        Types:Legendary Tribal Creature Time Lord Rogue\r\nK:Flying\r\nK:Cycling:2\r\n\
        K:Remove CARDNAME from your deck if you're not playing for ante.\r\n\
        AI:RemoveDeck:noncommander\r\nDeckHints:Type$Old\r\nDeckNeeds:Type$Wall\r\n\
        DeckHints:Type$Elf|Rogue & Ability$Mill\r\nAltName:Clock Robber\r\nOracle:Flying\\nSteal: 1";
    let loaded = load(&[script], "7 M Hour Thief");
    let thief = card(&loaded, "Hour Thief");
    assert_eq!((thief.colors, thief.mana_value), (Colors::BLUE | Colors::BLACK, 4));
    assert_eq!(thief.super_types, ["Legendary"]);
    assert_eq!(thief.card_types, ["Kindred", "Creature"]);
    assert_eq!(thief.sub_types, ["Time Lord", "Rogue"]);
    assert_eq!(thief.keywords[..2], ["Flying", "Cycling:2"]);
    assert_eq!(thief.deck_hints, ["Type$Elf", "Type$Rogue", "Ability$Mill"]);
    assert_eq!(thief.other_names, ["Clock Robber"]);
    assert_eq!(thief.text, "Flying\nSteal: 1");
    assert!(thief.ante && thief.commander_only && !thief.rebalanced);
}

#[test]
fn colours_and_mana_value_follow_the_cost_unless_overridden() {
    for (lines, colors, value) in [
        ("ManaCost:no cost", "C", 0),
        ("ManaCost:2W 2W BG", "WBG", 5),
        ("ManaCost:12 S C CW", "W", 15),
        ("ManaCost:PB GWP X", "WBG", 2),
        ("ManaCost:1 U\nColors:black, red", "BR", 2),
        ("ManaCost:1 U\nColors:colorless", "C", 2),
        ("ManaCost:1 U\nK:Devoid", "C", 2),
    ] {
        let loaded = load(&[&format!("Name:Orb\n{lines}")], "C Orb");
        let orb = card(&loaded, "Orb");
        assert_eq!((&*orb.colors.to_string(), orb.mana_value), (colors, value), "{lines}");
    }
}

const EBB: &str = "Name:Ebb\nManaCost:1 U\nTypes:Instant\nK:Flash\nOracle:Go.";
const SURGE: &str = "Name:Surge\nManaCost:2 R\nTypes:Sorcery\nK:Aftermath\nOracle:Come.";

#[test]
fn a_split_card_joins_its_halves() {
    let loaded =
        load(&[&format!("{EBB}\nAlternateMode:Split\nALTERNATE\n{SURGE}")], "U Ebb // Surge");
    let split = card(&loaded, "Ebb // Surge");
    assert_eq!((split.colors, split.mana_value), (Colors::BLUE | Colors::RED, 5));
    assert_eq!(split.card_types, ["Instant", "Sorcery"]);
    assert_eq!(split.keywords, ["Flash", "Aftermath"]);
    assert_eq!(split.other_names, ["Ebb", "Surge"]);
    assert_eq!(split.text, "Go.\nCome.");
}

#[test]
fn any_other_layout_is_its_front_and_its_back_is_no_printing() {
    for (mode, separator) in [("Modal", "ALTERNATE"), ("Specialize", "SPECIALIZE:RED")] {
        let script = format!("{EBB}\nAlternateMode:{mode}\n{separator}\n{SURGE}");
        let loaded = load(&[&script], "1 U Ebb\n2 R Surge");
        let ebb = card(&loaded, "Ebb");
        assert_eq!((ebb.colors, ebb.mana_value, &*ebb.text), (Colors::BLUE, 2, "Go."));
        assert_eq!(ebb.other_names, ["Surge"]);
        assert_eq!(printings(ebb), ["OLD 1 uncommon"]);
    }
}

#[test]
fn faces_are_copied_from_scripts_that_come_later() {
    let copy = "CopyFaceFrom:Ebb\nAlternateMode:Split\nALTERNATE\nCopyFaceFrom:Surge";
    let loaded = load(&[copy, EBB, SURGE, "CopyFaceFrom:Nobody"], "U Ebb // Surge\nC Ebb");
    assert_eq!(names(&loaded), ["Ebb", "Ebb // Surge"]);
    assert_eq!(card(&loaded, "Ebb // Surge").mana_value, 5);
    assert_eq!(warning_codes(&loaded), [Code::UnknownCard]);
}

#[test]
fn edition_lines_of_every_era_are_printings() {
    let lines = "R Ebb\n007 C Ebb @An Artist $B\nA-9★ S ebb ${\"flavorName\": \"Low @ Tide\"}\n\
        UB U Ebb @\n5 Ebb\n4 Ebb|OLD|1\n[Showcase]\n1000 M Ebb\n[tokens]\nEbb\n[Lands]\n2 Ebb\n\
        [conjured]\n0 L Ebb";
    let loaded = load(&[EBB], lines);
    let ebb = card(&loaded, "Ebb");
    let numbered = ["007 common", "A-9★ special", "UB uncommon", "5 unrated", "1000 mythicrare"];
    let expected = [&[" rare"][..], &numbered, &["0 basicland"]].concat();
    assert_eq!(printings(ebb), expected.iter().map(|p| format!("OLD {p}")).collect::<Vec<_>>());
    assert_eq!(ebb.printings.iter().position(|printing| printing.conjured), Some(6));
    assert_eq!(ebb.other_names, ["Low @ Tide"]);
}

#[test]
fn the_rebalanced_section_marks_its_cards() {
    let loaded = load(&[EBB, SURGE], "C Ebb\n[rebalanced]\nC Surge");
    assert!(card(&loaded, "Surge").rebalanced && !card(&loaded, "Ebb").rebalanced);
}

#[test]
fn what_is_not_a_printed_deck_card_is_left_out_without_a_warning() {
    let others = ["Name:Ride\nTypes:Artifact Attraction", "Name:Plot\nTypes:Ongoing Scheme"];
    let loaded = load(&[EBB, SURGE, others[0], others[1]], "C Ebb\nC Ride\nC Plot\nC Unscripted");
    assert_eq!(names(&loaded), ["Ebb"]);
    assert_eq!(loaded.warnings, []);
}

#[test]
fn metadata_becomes_a_set() {
    let edition = "[metadata]\ncode=OLD\nCode2=OL\nALIAS = ANC\nName=Old Times\nDate=1995-08\n\
        ScryfallCode=xyz\n[cards]\nC Ebb";
    let loaded = CardLoader::new().script(EBB).edition(edition).finish().unwrap();
    let set = &loaded.cards.sets()[0];
    assert_eq!((&*set.code, &*set.name, set.date), ("OLD", "Old Times", Date::new(1995, 8, 1)));
    assert_eq!(set.aliases, ["OL", "ANC"]);
}

#[test]
fn bad_files_are_located_warnings() {
    let loaded = CardLoader::new()
        .script(EBB)
        .script(Source::new("cost.txt", "Name:Surge\nManaCost:1 Q"))
        .script(Source::new("nameless.txt", "Types:Land"))
        .script(Source::new("again.txt", "Name:Ebb\nManaCost:9"))
        .edition(Source::new("codeless.txt", "[cards]\nC Ebb"))
        .edition(Source::new("old.txt", "[metadata]\nCode=OLD\nDate=soon\n[cards]\nC Ebb\nC Surge"))
        .edition(Source::new("twin.txt", "[metadata]\nCode=old\n[cards]\nR Ebb"))
        .finish()
        .unwrap();
    let places: Vec<_> = loaded.warnings.iter().map(|w| w.location().to_string()).collect();
    let scripts = ["cost.txt:2:12", "nameless.txt:1:1", "again.txt"];
    assert_eq!(places, [scripts, ["codeless.txt:1:1", "old.txt:3:6", "twin.txt:2:6"]].concat());
    assert_eq!(names(&loaded), ["Ebb"]);
    assert_eq!(card(&loaded, "Ebb").mana_value, 2);
    assert_eq!(printings(card(&loaded, "Ebb")), ["OLD  common", "OLD  rare"]);
}

#[test]
fn a_load_with_no_cards_fails_and_says_why() {
    let error = CardLoader::new().script(EBB).edition("[cards]\nC Ebb").finish().unwrap_err();
    assert_eq!(error.code(), Code::CardData);
    assert!(error.to_string().contains("no cards") && error.to_string().contains("`Code=`"));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), ..Config::default() })]

    #[test]
    fn no_text_costs_a_good_card_its_place(
        script in r"((Name:|ManaCost:|Colors:|CopyFaceFrom:|AlternateMode:Split|ALTERNATE|DeckHints:|Oracle:)[ 9Wé$|&\\n]{0,12}\n){0,8}",
        slots in r#"([0-9 ,:!+é]|Common|BasicLand|fromSheet\("OLD x"\)|x|"){0,12}"#,
        lines in r"((Base=|Replace=|\[x\]|\[cards\]|)([ 0-9.CRé|@$+]|Ebb|Common){0,8}\n){0,8}",
    ) {
        let edition = format!("[metadata]\nCode=OLD\nBooster={slots}\n[cards]\nC Ebb\n[x]\n{lines}");
        let loaded = CardLoader::new().script(EBB).script(script).edition(edition).finish().unwrap();
        prop_assert_eq!(card(&loaded, "Ebb").mana_value, 2);
    }
}

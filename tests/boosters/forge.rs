//! The keys and slot terms of Forge's editions, in opened packs.

use spoils::formats::LoadedCards;
use spoils::formats::forge::CardLoader;
use spoils::{Code, MemoryDatabase, Resolver, RewardTable};

use crate::{
    assert_exact, assert_exact_odds_hold, different_packs, figure, for_packs, shop, warnings,
};

/// The set NEW, with these lines under `[metadata]`.
fn load(metadata: &str) -> LoadedCards {
    let scripts = [
        "Name:Ant\nManaCost:R\nTypes:Creature",
        "Name:Bee\nManaCost:R G\nTypes:Creature",
        "Name:Cat\nManaCost:W\nTypes:Creature",
        "Name:Duke\nTypes:Legendary Creature",
        "Name:Elk\nTypes:Legendary Artifact",
        "Name:Moth\nAlternateMode:DoubleFaced\nALTERNATE\nName:Flame",
        "Name:Tower\nTypes:Land",
        "Name:Field\nTypes:Basic Land",
        "Name:Guest",
    ];
    let sections = "[cards]\n1 C Ant\n2 C Bee\n3 U Cat\n4 U Duke\n5 R Elk\n6 M Moth\n7 L Tower\n\
        [Gift]\n2 Ant\n1 Elk\n[Ants]\n1 Ant\n[Bees]\n1 Bee\n[Visitors]\n3 Guest|OLD\n1 Moth";
    let loader = scripts.into_iter().fold(CardLoader::new(), CardLoader::script);
    let old = "[metadata]\nCode=OLD\nDate=1995\n[cards]\n1 L Field\n2 C Guest";
    let new = format!("[metadata]\nCode=NEW\nDate=2020\nFoil=NotSupported\n{metadata}\n{sections}");
    loader.edition(old).edition(new).finish().unwrap()
}

/// A pack of NEW, which has exact odds, no warnings, and the same draws after `import`.
#[track_caller]
fn table(metadata: &str) -> RewardTable {
    let loaded = load(metadata);
    assert_eq!(loaded.warnings, []);
    let imported = MemoryDatabase::from_json(loaded.cards.to_json()).unwrap();
    let [table, again] = [loaded.cards, imported].map(|cards| shop(&Resolver::new(&cards), ""));
    assert_eq!(warnings(&table), [""; 0]);
    assert_eq!(different_packs(&table), different_packs(&again));
    assert_exact_odds_hold(&table);
    table
}

#[test]
fn each_slot_term_selects_its_cards() {
    for (slots, packs) in [
        (r#"1 name("Ant", "Guest")"#, &["Ant", "Guest"][..]),
        (r#"1 Common:!name("Ant")"#, &["Bee"]),
        (r#"1 color("red")"#, &["Ant", "Bee"]),
        (r#"1 Common:fromSets("OLD,NEW")"#, &["Ant", "Bee", "Guest"]),
        (r#"1 wholeSheet("NEW Gift"), 1 Mythic"#, &["Ant Ant Elk Moth"]),
        ("1 Rare+, 1 Rare", &["Elk* Elk"]),
        ("1 Common+ OLD", &["Guest*"]),
        ("1 BasicLand", &["Tower"]),
        ("1 BasicLand OLD", &["Field"]),
    ] {
        assert_eq!(different_packs(&table(&format!("Booster={slots}"))), packs, "{slots}");
    }
}

#[test]
fn a_foil_slot_changes_no_card_that_a_seed_gives() {
    let names = |slots: &str| {
        let mut names = Vec::new();
        for_packs(&table(&format!("Booster={slots}")), 50, |pack| {
            names.extend(pack.iter().map(|card| card.name().to_owned()));
        });
        names
    };
    assert_eq!(names("2 Any, 1 RareMythic, 1 Common+"), names("2 Any, 1 RareMythic, 1 Common"));
}

#[test]
fn a_slot_that_takes_all_of_its_sheet_or_more_has_exact_odds() {
    // A card is missed if the last of 7 draws fails 32 times, and seldom in any other way.
    let missed = 1.0 - figure(&table("Booster=7 Any"), "holds Ant").value();
    assert!((missed * 7.0 / (6.0_f64 / 7.0).powi(32) - 1.0).abs() < 0.01, "{missed}");
    assert_exact(figure(&table("Booster=3 Common"), "holds Ant"), 1.0);
}

#[test]
fn by_chance_one_common_comes_from_another_slot() {
    let table = table("Booster=1 Rare, 2 Common\nChanceReplaceCommonWith=.125F dfc:RareMythic");
    let packs = ["Elk Ant Bee", "Elk Bee Ant", "Elk Moth Ant", "Elk Moth Bee"];
    assert_eq!(different_packs(&table), packs);
    assert_exact(figure(&table, "holds Moth"), 0.125);
}

#[test]
fn a_pack_that_must_contain_a_type_gets_one_card_with_all_its_words() {
    let table = table("Booster=1 Uncommon, 1 Rare\nBoosterMustContain=Legendary Creature");
    assert_eq!(different_packs(&table), ["Duke Elk"]);
}

#[test]
fn a_print_sheets_card_replaces_one_of_its_rarity() {
    let key = "BoosterReplaceSlotFromPrintSheet=NEW Visitors";
    let table = table(&format!("Booster=1 Rare, 2 Common\n{key}"));
    let packs = ["Elk Guest Ant", "Elk Guest Bee", "Moth Ant Bee", "Moth Bee Ant"];
    assert_eq!(different_packs(&table), packs);
    assert_exact(figure(&table, "holds Guest"), 0.75);
    assert_exact(figure(&table, "holds Ant"), 0.25 + 0.75 / 2.0);
}

#[test]
fn one_sheets_card_replaces_among_those_of_another_and_the_second_key_acts_last() {
    let first = "Booster=2 Common\nSheetReplaceCardFromSheet=NEW Ants_NEW Bees";
    assert_eq!(different_packs(&table(first)), ["Bee Bee"]);
    let both = format!("SheetReplaceCardFromSheet2=NEW Bees_NEW Ants\n{first}");
    assert_eq!(different_packs(&table(&both)), ["Ant Bee"]);
}

#[test]
fn an_editions_collector_booster_is_a_kind() {
    let resolver = Resolver::new(&load("Booster=1 Rare\nCollectorBooster=1 Mythic+").cards);
    assert_eq!(different_packs(&shop(&resolver, "")), ["Elk"]);
    assert_eq!(different_packs(&shop(&resolver, r#""booster": "collector""#)), ["Moth*"]);
}

#[test]
fn what_is_not_modelled_is_said_on_the_entry() {
    for line in [
        "BoosterMustContain=Planeswalker",
        "BoosterReplaceSlotFromPrintSheet=NEW Nothing",
        "ChanceReplaceCommonWith=often Rare",
        "SheetReplaceCardFromSheet=NEW Ants",
    ] {
        let table = shop(&Resolver::new(&load(&format!("Booster=1 Common\n{line}")).cards), "");
        let [warning] = table.warnings() else { panic!("{:?}", table.warnings()) };
        assert!(warning.code() == Code::BoosterSlot && warning.message().contains(line));
        assert_eq!(different_packs(&table), ["Ant", "Bee"]);
    }
}

#[test]
fn a_slip_for_a_key_that_alters_packs_is_a_warning() {
    let warnings = load("Booster=1 Common\nBoosterMustContains=Creature").warnings;
    assert_eq!(warnings[0].help(), Some("did you mean `BoosterMustContain`?"));
    assert_eq!(warnings[0].location().line(), Some(6));
}

#[test]
fn a_foil_comes_by_chance_in_place_of_a_common_or_of_a_card_of_its_own_slot() {
    let slots = "Foil=Modern\nBooster=2 Common, 1 Uncommon, 1 RareMythic";
    let usual = table(slots);
    assert_exact(figure(&usual, "variant foil"), 0.2143);
    assert_exact(figure(&usual, "rarity common"), 2.0 - 0.2143 / 2.0);
    assert_exact(figure(&usual, "rarity mythicrare"), (1.0 + 0.2143 / 6.0) / 3.0);
    assert!(
        different_packs(&usual)
            .iter()
            .all(|pack| pack.split(' ').count() == 4 && !pack.contains("* "))
    );

    let in_own_slot =
        table(&format!("{slots}\nFoilChanceInBooster=100\nFoilAlwaysInCommonSlot=False"));
    assert_exact(figure(&in_own_slot, "variant foil"), 1.0);
    assert_exact(figure(&in_own_slot, "rarity common"), 2.0);

    let with_land = table(&format!("{slots}, 1 BasicLand\nFoilChanceInBooster=100"));
    assert_exact(figure(&with_land, "rarity basicland"), 1.0 + 0.5 * 21.0 / 130.0);

    let extra = "FoilChanceInBooster=60\nAdditionalSheetForFoils=fromSheet(\"NEW Visitors\")";
    assert_exact(figure(&table(&format!("{slots}\n{extra}")), "holds Guest"), 0.6 * 0.5 / 3.0);

    let named_slots = table(&format!("{slots}\nBoosterSlots=Common"));
    assert!(different_packs(&named_slots).iter().all(|pack| !pack.contains('*')));
}

#[test]
fn a_negated_sheet_leaves_out_only_its_own_printings() {
    let with = |slot| {
        table(&format!("Booster=1 {slot}\n[showcase]\n20 C Ant\n21 C Guest\n[Second]\n1 Ant|NEW|2"))
    };
    assert_eq!(different_packs(&with(r#"Common:!fromSheet("NEW showcase")"#)), ["Ant", "Bee"]);
    assert_eq!(different_packs(&with(r#":name("Ant"):!fromSheet("NEW Second")"#)), ["Ant"]);
    assert_eq!(
        different_packs(&with(r#"fromSheet("NEW showcase"):!fromSheet("NEW Second")"#)),
        ["Guest"]
    );
    assert_eq!(different_packs(&with(r#"Common:!fromSheet("NEW Ants")"#)), ["Bee", "Guest"]);
}

#[test]
fn a_slot_that_excludes_drawn_names_repeats_none_and_is_stored_so() {
    let cards =
        load("Booster=1 Common, 1 Extra\n[Extra]\nBase=Common\nExcludeDrawnNames=true").cards;
    let table = shop(&Resolver::new(&MemoryDatabase::from_json(cards.to_json()).unwrap()), "");
    assert_eq!(different_packs(&table), ["Ant Bee", "Bee Ant"]);
    crate::Tally::of(&table, 1000).assert_bears_out(&table.odds(&spoils::Context::new()).total);
    let bytes = postcard::to_allocvec(cards.sets()).unwrap();
    assert_eq!(postcard::from_bytes::<Vec<spoils::CardSet>>(&bytes).unwrap(), cards.sets());
}

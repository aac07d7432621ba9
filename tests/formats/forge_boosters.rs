use spoils::formats::forge::CardLoader;
use spoils::{BoosterSlot, CardSet, Rarity};

/// The set NEW, with this template and these further sections.
fn set(template: &str, sections: &str) -> CardSet {
    let plain = ["Ant", "Bee", "Cat", "Doe", "Elk", "Guest"].map(|name| format!("Name:{name}"));
    let loader = plain.iter().fold(CardLoader::new(), CardLoader::script);
    let loaded = loader
        .script("Name:Moth\nAlternateMode:DoubleFaced\nALTERNATE\nName:Flame")
        .script("Name:Gate\nTypes:Land")
        .script("Name:Field\nTypes:Basic Land")
        .edition("[metadata]\nCode=OLD\nAlias=ANC\nDate=1995\n[cards]\nL Field\nS Guest")
        .edition(format!(
            "[metadata]\nCode=NEW\nDate=2020\n{template}\n[cards]\n1 C Ant\n2 C Ant\n3 C Moth\n\
             4 C Gate\n5 U Bee\n6 R Cat\n7 M Doe\n[promo]\n8 R Elk\n{sections}"
        ))
        .finish()
        .unwrap();
    loaded.cards.sets().iter().find(|set| set.code == "NEW").unwrap().clone()
}

/// The listed cards of a slot, as `weight name` or `weight name|SET`.
fn listed(slot: &BoosterSlot) -> Vec<String> {
    let cards = slot.cards.iter().map(|card| match &card.set {
        Some(set) => format!("{} {}|{set}", card.weight, card.name),
        None => format!("{} {}", card.weight, card.name),
    });
    cards.collect()
}

#[test]
fn plain_slots_are_rarities() {
    let slots = [
        BoosterSlot::new(10).rarity(Rarity::Common, 1),
        BoosterSlot::new(1).rarity(Rarity::Rare, 2).rarity(Rarity::MythicRare, 1),
    ];
    for key in ["Booster", "DraftBooster"] {
        let set =
            set(&format!("{key}=10 Common:fromsheet(\"NEW cards\"),1 RareMythic+, 0 Special"), "");
        assert_eq!(set.booster, slots);
        assert!(set.unread_booster_slots.is_empty());
    }
}

#[test]
fn part_of_a_rarity_is_listed_card_by_card() {
    for (slot, cards) in [
        ("Common:!dfc:!land", &["1 Ant"][..]),
        ("dfc:!Rare", &["1 Moth"]),
        ("Rare:!fromSheet(\"NEW promo\")", &["1 Cat"]),
        ("TimeShifted ANC", &["1 Guest|OLD"]),
        ("fromSheet(\"NEW my lands\")", &["1 Field|OLD", "10 Gate"][..]),
    ] {
        let sheet = "[My Lands]\n4 Gate|NEW|1\n6 Gate+\nField|OLD\n3 Unscripted";
        let set = set(&format!("Booster=1 {slot}"), sheet);
        let mut found = listed(&set.booster[0]);
        found.sort();
        assert_eq!(found, cards, "{slot}");
        assert!(set.booster[0].rarities.is_empty(), "{slot}");
    }
}

#[test]
fn a_set_with_no_basic_lands_borrows_them() {
    assert_eq!(listed(&set("Booster=1 BasicLand", "").booster[0]), ["1 Field|OLD"]);
}

#[test]
fn conjured_cards_stay_out_of_boosters() {
    let set = set("Booster=1 Uncommon", "[conjured]\n9 U Guest");
    assert_eq!(listed(&set.booster[0]), ["1 Bee"]);
}

#[test]
fn replacement_chances_become_weights() {
    let sections =
        "[Wild]\nBase=Uncommon\nReplace=.25F Rare\nReplace=.05 Any OLD\nReplace=often Rare";
    let set = set("BoosterSlots=Wild\nBooster=2 Wild+", sections);
    let weights =
        BoosterSlot::new(2).rarity(Rarity::Uncommon, 70_000_000).rarity(Rarity::Rare, 12_500_000);
    assert_eq!(set.booster[0].rarities, weights.rarities);
    assert_eq!(listed(&set.booster[0]), ["2500000 Field|OLD", "2500000 Guest|OLD"]);
    assert_eq!(set.unread_booster_slots, ["Replace=often Rare"]);
}

#[test]
fn slots_that_cannot_be_read_or_filled_are_kept_as_written() {
    let unread =
        ["1 Common:name(\"A, B\")", "1 fromSheet(\"NEW x\")", "1 Any ZZZ", "1 Special", "Rare"];
    let set = set(&format!("Booster=3 Uncommon, {}", unread.join(", ")), "");
    assert_eq!(set.booster.len(), 1);
    assert_eq!(set.unread_booster_slots, unread);
}

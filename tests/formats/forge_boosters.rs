use serde_json::{Value, json};
use spoils::CardSet;
use spoils::formats::forge::CardLoader;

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

/// The plain list of slots that a card file holds for the set.
fn slots(set: &CardSet) -> Value {
    serde_json::to_value(set).unwrap()["booster"].take()
}

/// The listed cards of the first slot, as `weight name` or `weight name|SET`.
fn listed(set: &CardSet) -> Vec<String> {
    let described = |card: &Value| {
        let set = card["set"].as_str().map(|set| format!("|{set}")).unwrap_or_default();
        format!("{} {}{set}", card["weight"].as_u64().unwrap_or(1), card["name"].as_str().unwrap())
    };
    slots(set)[0]["cards"].as_array().unwrap().iter().map(described).collect()
}

#[test]
fn plain_slots_are_rarities() {
    let expected = json!([
        {"count": 10, "rarities": {"common": 1}},
        {"count": 1, "rarities": {"rare": 2, "mythicrare": 1}},
    ]);
    for key in ["Booster", "DraftBooster"] {
        let set =
            set(&format!("{key}=10 Common:fromsheet(\"NEW cards\"),1 RareMythic+, 0 Special"), "");
        assert_eq!(slots(&set), expected);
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
        let mut found = listed(&set);
        found.sort();
        assert_eq!(found, cards, "{slot}");
        assert!(slots(&set)[0]["rarities"].is_null(), "{slot}");
    }
}

#[test]
fn a_set_with_no_basic_lands_borrows_them() {
    assert_eq!(listed(&set("Booster=1 BasicLand", "")), ["1 Field|OLD"]);
}

#[test]
fn conjured_cards_stay_out_of_boosters() {
    let set = set("Booster=1 Uncommon", "[conjured]\n9 U Guest");
    assert_eq!(listed(&set), ["1 Bee"]);
}

#[test]
fn replacement_chances_become_weights() {
    let sections =
        "[Wild]\nBase=Uncommon\nReplace=.25F Rare\nReplace=.05 Any OLD\nReplace=often Rare";
    let set = set("BoosterSlots=Wild\nBooster=2 Wild+", sections);
    assert_eq!(slots(&set)[0]["rarities"], json!({"uncommon": 70_000_000, "rare": 12_500_000}));
    assert_eq!(listed(&set), ["2500000 Field|OLD", "2500000 Guest|OLD"]);
    assert_eq!(set.unread_booster_slots, ["Replace=often Rare"]);
}

#[test]
fn slots_that_cannot_be_read_or_filled_are_kept_as_written() {
    let unread =
        ["1 Common:name(\"A, B\")", "1 fromSheet(\"NEW x\")", "1 Any ZZZ", "1 Special", "Rare"];
    let set = set(&format!("Booster=3 Uncommon, {}", unread.join(", ")), "");
    assert_eq!(slots(&set).as_array().unwrap().len(), 1);
    assert_eq!(set.unread_booster_slots, unread);
}

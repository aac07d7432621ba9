//! `cardPackShop` and `landSketchbookShop`.

use spoils::{Code, Colors, Grant, Item, Loot, PackRef, Rarity, Resolver, ShortfallCause};

use crate::support::{self, codes, compile, resolver, resolver_with, roll};
use crate::{distinct, samples, shortfalls};

fn open(resolver: &Resolver, fields: &str) -> Loot {
    roll(&compile(resolver, &format!(r#"{{"type": "cardPackShop", "count": 40, {fields}}}"#)))
}

pub fn packs(loot: &Loot) -> Vec<PackRef<'_>> {
    let pack = |grant| if let Grant::CardPack(pack) = grant { pack } else { panic!("{grant}") };
    loot.iter().map(pack).collect()
}

fn sets(resolver: &Resolver, fields: &str) -> Vec<String> {
    distinct(packs(&open(resolver, fields)).iter().map(|pack| pack.set().unwrap().to_owned()))
}

#[test]
fn the_set_is_one_with_a_booster_within_the_editions_or_the_years() {
    assert_eq!(sets(&resolver(), ""), ["NEW", "OLD"]);
    assert_eq!(sets(&resolver(), r#""editions": ["old", "FUN"]"#), ["OLD"]);
    assert_eq!(sets(&resolver(), r#""startDate": 1995, "endDate": 2020"#), ["NEW", "OLD"]);
    assert_eq!(sets(&resolver(), r#""startDate": 1996, "endDate": 0"#), ["NEW"]);
    assert_eq!(sets(&resolver(), r#""endDate": 2019"#), ["OLD"]);
}

#[test]
fn a_set_that_is_not_permitted_is_never_given() {
    assert_eq!(sets(&resolver_with(r#"{"allowedEditions": ["NEW"]}"#), ""), ["NEW"]);
    let loot = open(&resolver_with(r#"{"restrictedEditions": ["OLD"]}"#), r#""editions": ["OLD"]"#);
    assert_eq!((loot.len(), shortfalls(&loot)), (0, vec![(ShortfallCause::EmptyPool, 40)]));
    assert!(loot.to_string().contains("restrictedEditions"), "{loot}");
}

#[test]
fn a_booster_follows_its_sets_template_in_that_sets_printings() {
    let loot = open(&resolver(), r#""editions": ["OLD"]"#);
    assert_eq!(loot.len(), 40);
    for pack in packs(&loot) {
        assert_eq!(pack.name(), "Old Days Booster");
        let slots: Vec<_> = pack.cards().map(|card| (card.set(), card.rarity())).collect();
        assert_eq!(slots, [Rarity::Common, Rarity::Rare, Rarity::BasicLand].map(|r| ("OLD", r)));
    }
}

#[test]
fn a_slot_does_not_repeat_a_card_while_it_has_others() {
    for pack in packs(&open(&samples::resolver(), r#""editions": ["KND"]"#)) {
        assert_eq!(distinct(pack.cards().map(|card| card.name())).len(), pack.cards().len());
    }
}

#[test]
fn a_slot_with_no_legal_card_is_left_out_with_a_warning() {
    let resolver = resolver_with(r#"{"restrictedCards": ["Alley Lynx"]}"#);
    let table = compile(&resolver, r#"{"type": "cardPackShop", "editions": ["OLD"]}"#);
    assert_eq!(codes(table.warnings()), [Code::BoosterSlot]);
    assert_eq!(packs(&roll(&table))[0].cards().len(), 2);
}

#[test]
fn with_colors_a_booster_is_of_the_first_colour() {
    let loot = open(&samples::resolver(), r#""colors": ["green", "red"]"#);
    assert_eq!(loot.len(), 40);
    for pack in packs(&loot) {
        let green = pack.cards().filter(|card| card.colors().contains(Colors::GREEN)).count();
        let lands = pack.cards().filter(|card| card.rarity() == Rarity::BasicLand).count();
        assert_eq!((pack.set(), pack.cards().len(), green, lands), (None, 16, 15, 1));
    }
}

#[test]
fn sketchbooks_are_the_items_so_named_that_belong_to_no_quest() {
    let mut items =
        ["Landscape Sketchbook - Old", "New Landscape Sketchbook", "Lost Landscape Sketchbook"]
            .map(Item::new);
    items[2].quest_item = true;
    let stocked = support::builder().items(items).build(&support::cards()).unwrap();
    let json = r#"{"type": "landSketchbookShop", "count": 30}"#;
    let loot = roll(&compile(&stocked, json));
    assert_eq!(loot.len(), 30);
    let names = distinct(loot.iter().map(|grant| grant.to_string()));
    assert_eq!(names, ["Landscape Sketchbook - Old", "New Landscape Sketchbook"]);
    assert_eq!(shortfalls(&roll(&compile(&resolver(), json))), [(ShortfallCause::EmptyPool, 30)]);
}

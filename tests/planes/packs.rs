//! `deck`, `cardPackShop` and `landSketchbookShop`, as a plane's shop sells them.

use std::collections::BTreeSet;

use serde_json::json;
use spoils::adventure::Plane;
use spoils::{Code, Context, Inventory, OwnedGrant, Rarity, Stock};

use crate::support::{slot, with_slots};
use crate::{faults, faulty_plane, spec, support, texts};

fn selling(rewards: &str) -> String {
    format!(r#"[{{"name": "Shop", "rewards": [{rewards}]}}]"#)
}

fn stock(plane: &Plane) -> Stock {
    plane.shop("Shop").unwrap().stock(7, &mut Inventory::new(), &Context::new())
}

#[test]
fn a_deck_costs_its_price_or_its_cards_and_gives_them_at_once() {
    let shops = selling(
        r#"{"type": "deck", "sourceDeck": "decks/drakes.dck"},
        {"type": "deck", "precon": "Cats", "cost": 70}"#,
    );
    let plane = crate::plane(&[
        ("world/shops.json", &shops),
        (
            "decks/drakes.dck",
            "[metadata]\nName=Drakes\n[Main]\n2 Ember Drake\n[Sideboard]\n1 Mountain",
        ),
        ("../../quest/precons/Cats.dck", "4 Alley Lynx"),
    ]);
    let (mut stock, mut player) = (stock(&plane), Inventory::new().with_gold(605));
    assert_eq!(Vec::from_iter(stock.slots().iter().map(|slot| slot.base_price)), [605, 70]);

    let bought = plane.shops()[0].buy(&mut stock, 0, &mut player).unwrap();
    assert_eq!(bought.to_string(), "Drakes (deck of 3)");
    assert_eq!((player.decks().len(), player.packs().len()), (1, 0));
    assert_eq!(Vec::from_iter(player.cards().map(|(_, copies)| copies)), [2, 1]);
}

#[test]
fn a_booster_on_the_shelf_has_its_sets_slots_and_opens_to_the_same_cards() {
    let shops = selling(r#"{"type": "cardPackShop", "editions": ["OLD"]}"#);
    let plane = crate::plane(&[("world/shops.json", &shops)]);
    let (mut stock, mut player) = (stock(&plane), Inventory::new().with_gold(1000));
    let OwnedGrant::CardPack(shown) = stock.slots()[0].goods.clone() else { panic!("no pack") };
    let rarities: Vec<_> = shown.cards.iter().map(|card| card.rarity()).collect();
    assert_eq!(rarities, [Rarity::Common, Rarity::Rare, Rarity::BasicLand]);
    assert!(shown.cards.iter().all(|card| card.set == "OLD"));

    plane.shops()[0].buy(&mut stock, 0, &mut player).unwrap();
    assert_eq!(player.open_pack(0).unwrap(), shown);
}

#[test]
fn a_booster_slot_that_cannot_be_read_is_named_in_a_warning() {
    let mut cards = support::cards();
    let mut set = with_slots(spoils::CardSet::new("ODD"), [slot(2, json!({"rare": 1}))]);
    set.unread_booster_slots.push("1 Mystery".to_owned());
    cards.insert_set(set);
    cards.insert(spoils::Card::new("Oddity").printing(spoils::Printing::new("ODD", Rarity::Rare)));
    let shops = selling(r#"{"type": "cardPackShop", "editions": ["ODD"]}"#);
    let plane = spec(&[("world/shops.json", &shops)]).compile(&cards).unwrap();

    assert_eq!(faults(&plane), [(Code::BoosterSlot, "world/shops.json", 1)]);
    assert!(plane.warnings()[0].message().contains("`1 Mystery`"));
    assert_eq!(stock(&plane).slots()[0].goods.to_string(), "ODD Booster (pack of 2)");
}

#[test]
fn a_sketchbook_shop_sells_the_sketchbooks_that_belong_to_no_quest() {
    let items = r#"[{"name": "Old Landscape Sketchbook"}, {"name": "New Landscape Sketchbook"},
        {"name": "Lost Landscape Sketchbook", "questItem": true}, {"name": "Sketchbook"}]"#;
    let shops = selling(r#"{"type": "landSketchbookShop", "count": 40}"#);
    let files = [("world/shops.json", &*shops), ("world/items.json", items)];
    let goods = texts(stock(&crate::plane(&files)).slots().iter().map(|slot| &slot.goods));
    let kinds = Vec::from_iter(BTreeSet::from_iter(&goods));
    assert_eq!(kinds, ["New Landscape Sketchbook", "Old Landscape Sketchbook"]);
    assert_eq!(goods.len(), 40);
    assert_eq!(faults(&faulty_plane(&files[..1])), [(Code::EmptyPool, "world/shops.json", 1)]);
}

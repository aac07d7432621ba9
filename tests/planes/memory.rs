//! Every place of a plane remembers, with nothing but an `Inventory`.

use serde_json::{Value, json};
use spoils::adventure::{Event, Offer, Plane};
use spoils::{Context, Difficulty, Inventory, OwnedGrant, OwnedLoot, Refusal, Requirements};

use crate::support::roll_for_newcomer;
use crate::{plane, rng, texts};

const ANY: Context<'static> = Context::new();
const CONFIG: (&str, &str) = ("config.json", r#"{"variables": {"visits": 0}}"#);

/// Has `pay` roll a place with the given entries four times for one player, first with a `set` and
/// then with a `pity`.
#[track_caller]
fn assert_remembers(pay: impl Fn(&Value, &mut Inventory) -> OwnedLoot) {
    let counting =
        json!([{"type": "gold", "count": "1 + visits", "set": {"visits": "visits + 1"}}]);
    let pitying = json!([{"type": "gold", "probability": 0, "pity": {"key": "k", "after": 3}}]);
    let mut player = Inventory::new();
    let mut visit = |entries| {
        let loot = pay(entries, &mut player);
        assert_eq!(loot.shortfalls, []);
        texts(&loot).concat()
    };
    assert_eq!([&counting; 4].map(&mut visit), ["1 gold", "2 gold", "3 gold", "4 gold"]);
    assert_eq!([&pitying; 4].map(&mut visit), ["", "", "1 gold", ""]);
    assert_eq!((player.memory().variable("visits"), player.memory().misses("k")), (Some(4), 1));
}

fn plane_with(path: &str, contents: Value) -> Plane {
    plane(&[CONFIG, (path, &contents.to_string())])
}

#[test]
fn an_enemy_remembers() {
    assert_remembers(|entries, player| {
        let plane = plane_with("world/enemies.json", json!([{"name": "Rat", "rewards": entries}]));
        let fight = plane.enemies()[0].encounter(0, Difficulty::NORMAL, &mut rng());
        fight.loot(player, &ANY, &mut rng()).to_owned_loot()
    });
}

#[cfg(feature = "forge")]
#[test]
fn a_chest_remembers() {
    use crate::maps::{at, cave, object};

    assert_remembers(|entries, player| {
        let chest = object(r#"id="1" type="reward""#, &[("reward", &entries.to_string())]);
        let plane = cave(&[chest], &[CONFIG]);
        assert_eq!(plane.warnings(), []);
        at(&plane, 1).chest().unwrap().roll(player, &ANY, &mut rng()).to_owned_loot()
    });
}

#[test]
fn a_shop_remembers_its_first_stock_and_its_restocks() {
    for is_restocked in [false, true] {
        assert_remembers(|entries, player| {
            let plane =
                plane_with("world/shops.json", json!([{"name": "Bank", "rewards": entries}]));
            let mut shop = plane.shops()[0].clone();
            shop.restock_price = Some(Requirements::new());
            let stock = if is_restocked {
                let mut stock = shop.stock(7, &mut Inventory::new(), &ANY);
                shop.restock(&mut stock, player, &ANY).unwrap();
                stock
            } else {
                shop.stock(7, player, &ANY)
            };
            assert_eq!(stock.shortfalls(), []);
            stock.slots().iter().map(|slot| slot.goods.clone()).collect()
        });
    }
}

#[test]
fn an_event_remembers() {
    assert_remembers(|entries, player| {
        let entries = spoils::parse(entries.to_string()).unwrap();
        let event = Event::new("League", plane(&[CONFIG]).resolver()).tier(.., &entries).unwrap();
        event.prizes(0, player, &ANY, &mut rng()).to_owned_loot()
    });
}

/// A plane whose item Lamp has a dialog with this action.
fn lamp(action: Value) -> Plane {
    plane_with("world/items.json", json!([{"name": "Lamp", "dialogOnUse": {"action": [action]}}]))
}

fn rub(lamp: &Plane, player: &Inventory) -> Offer {
    lamp.item_dialog("Lamp").unwrap().roll(player, &ANY, &mut rng())
}

#[test]
fn a_dialog_remembers() {
    assert_remembers(|entries, player| {
        let lamp = lamp(json!({"grantRewards": entries}));
        let mut offer = rub(&lamp, player);
        offer.accept(player, &[], lamp.resolver()).unwrap();
        offer.loot().clone()
    });
}

#[test]
fn an_offer_that_is_refused_or_never_accepted_leaves_the_memory_alone() {
    let lamp = lamp(json!({"addGold": -10, "grantRewards": [
        {"type": "shards", "set": {"visits": "visits + 1"}},
        {"type": "life", "probability": 0, "pity": {"key": "k", "after": 3}}]}));
    let mut player = Inventory::new();
    drop(rub(&lamp, &player));
    let mut offer = rub(&lamp, &player);
    assert!(matches!(offer.accept(&mut player, &[], lamp.resolver()), Err(Refusal::Missing(_))));
    assert_eq!(player, Inventory::new());

    player.apply(OwnedLoot::from_iter([OwnedGrant::Gold { amount: 10 }]), lamp.resolver()).unwrap();
    offer.accept(&mut player, &[], lamp.resolver()).unwrap();
    assert_eq!((player.memory().variable("visits"), player.memory().misses("k")), (Some(1), 1));
}

#[test]
fn of_two_offers_of_a_bonus_for_the_first_time_only_one_pays() {
    let lamp = lamp(json!({"grantRewards": [
        {"type": "gold", "count": 100, "when": {"if": "visits == 0"}, "set": {"visits": 1}}]}));
    let mut player = Inventory::new();
    let [mut first, mut second] = [(); 2].map(|()| rub(&lamp, &player));
    second.accept(&mut player, &[], lamp.resolver()).unwrap();
    assert_eq!(first.accept(&mut player, &[], lamp.resolver()), Err(Refusal::Outdated));
    rub(&lamp, &player).accept(&mut player, &[], lamp.resolver()).unwrap();
    assert_eq!(player.gold(), 100);
}

#[test]
fn an_offer_is_outdated_by_a_change_to_what_it_went_by_and_by_nothing_else() {
    for reward in [
        json!({"type": "item", "itemName": "Lamp", "maxOwned": 1}),
        json!({"cardName": "Ember Drake", "maxOwned": 1}),
    ] {
        let lamp = lamp(json!({"grantRewards": [reward]}));
        let mut player = Inventory::new();
        let [mut first, mut second] = [(); 2].map(|()| rub(&lamp, &player));
        player.memory_mut().set_variable("visits", 1, lamp.resolver()).unwrap();
        assert_eq!(first.accept(&mut player, &[], lamp.resolver()).unwrap().received.len(), 1);
        assert_eq!(second.accept(&mut player, &[], lamp.resolver()), Err(Refusal::Outdated));
    }
    let lamp = lamp(json!({"grantRewards": [{"type": "gold", "when": {"if": "visits == 0"}}]}));
    let mut player = Inventory::new();
    let mut offer = rub(&lamp, &player);
    player.memory_mut().set_variable("visits", 1, lamp.resolver()).unwrap();
    assert_eq!(offer.accept(&mut player, &[], lamp.resolver()), Err(Refusal::Outdated));
}

#[test]
fn a_generated_deck_that_needs_a_player_is_whole_and_the_same_each_time() {
    for (main, expected) in [
        (json!([{"subTypes": ["Dragon"], "editions": ["OLD"], "maxOwned": 3, "count": 3}]), 3),
        (
            json!([{"cardName": "Ember Drake", "set": {"visits": "visits + 2"}},
                {"cardName": "Ember Drake", "count": "visits"}]),
            1 + 2,
        ),
        (
            json!([{"type": "group", "count": 7, "entries": [
                {"cardName": "Ember Drake", "probability": 0, "pity": {"key": "k", "after": 2}}]}]),
            3,
        ),
    ] {
        let enemies =
            json!([{"name": "Rat", "deck": ["made.json"], "rewards": [{"type": "deckCard"}]}]);
        let deck = json!({"mainDeck": main}).to_string();
        let plane =
            plane(&[CONFIG, ("world/enemies.json", &enemies.to_string()), ("made.json", &deck)]);
        for _ in 0..2 {
            let fight = plane.enemies()[0].encounter(0, Difficulty::NORMAL, &mut rng());
            let copies: u32 = fight.deck().unwrap().main.iter().map(|line| line.count).sum();
            assert_eq!(copies, expected, "{main}");
            assert_eq!(fight.loot(&mut Inventory::new(), &ANY, &mut rng()).shortfalls().count(), 0);
        }
        let table = plane.enemies()[0].decks().next().unwrap().main_table().unwrap();
        assert_eq!(roll_for_newcomer(table).shortfalls().count(), 0, "{main}");
    }
}

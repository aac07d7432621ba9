//! One answer to what a place pays, over all of an enemy's decks.

use std::collections::BTreeMap;

use spoils::adventure::Plane;
use spoils::analysis::{Admission, Figure, Measure, find};
use spoils::{Context, Difficulty, Inventory, RewardRng, RewardSource};

use crate::odds::{assert_exactly, chance_of};
use crate::planes::plane;
use crate::support::newcomer;

const DECK_CARD: &str = r#"{"type": "deckCard", "count": 1}"#;
/// Two of the three drakes, the smith, and sometimes the jewel.
const DRAFT: &str = r#"{"mainDeck": [{"count": 2, "subTypes": ["Dragon"]},
    {"cardName": "Gear Smith"}, {"cardName": "Sun Jewel", "probability": 0.5}]}"#;

/// A plane whose one enemy has these fields and rewards.
fn foe(fields: &str, rewards: &str) -> Plane {
    plane(&[
        (
            "world/enemies.json",
            &format!(r#"[{{"name": "Foe", {fields}, "rewards": [{rewards}]}}]"#),
        ),
        ("drake.dck", "[Main]\n1 Ember Drake"),
        ("smith.dck", "[Main]\n2 Gear Smith"),
        ("draft.json", DRAFT),
        ("capped.json", r#"{"mainDeck": [{"count": 2, "subTypes": ["Dragon"], "maxOwned": 1}]}"#),
        (
            "rare.json",
            r#"{"mainDeck": [{"cardName": "Gear Smith"}, {"cardName": "Sun Jewel", "probability": 1e-8}]}"#,
        ),
    ])
}

fn source(plane: &Plane) -> &RewardSource {
    &plane.sources()[0]
}

/// The chance of a card, on which the odds and `find` must agree to the last bit.
#[track_caller]
fn chance(plane: &Plane, card: &str) -> Figure {
    let chance = chance_of(&source(plane).odds(newcomer(), &Context::new()).total.cards(), card);
    assert_eq!(
        find(plane, card, newcomer(), &Context::new()).unwrap().sightings[0].chance,
        Some(chance)
    );
    chance
}

fn pool(plane: &Plane) -> Vec<(&str, u32)> {
    let pool = source(plane).pools(newcomer(), &Context::new()).next().unwrap();
    pool.cards().iter().map(|listed| (listed.card.name(), listed.weight)).collect()
}

#[track_caller]
fn assert_within(figure: Figure, expected: f64, widest: f64) {
    let interval = figure.interval().expect("it is sampled");
    let width = interval.end() - interval.start();
    assert!(interval.contains(&expected), "{figure:?} leaves out {expected}");
    assert!(figure.value() > 0.0 && width > 0.0 && width < widest, "{figure:?}");
}

#[test]
fn decks_picked_at_random_count_alike_in_odds_pools_and_find() {
    let plane = foe(r#""deck": ["drake.dck", "smith.dck"], "randomizeDeck": true"#, DECK_CARD);
    assert_exactly(chance(&plane, "Ember Drake"), 0.5);
    assert_exactly(chance(&plane, "Gear Smith"), 0.5);
    assert_exactly(
        source(&plane).odds(newcomer(), &Context::new()).total.worth(),
        (300.0 + 50.0) / 2.0,
    );
    assert_eq!(pool(&plane), [("Ember Drake", 1), ("Gear Smith", 2)]);
    let pool = source(&plane).pools(newcomer(), &Context::new()).next().unwrap();
    assert_eq!(pool.why("Gear Smith").unwrap(), Admission::Admitted);
}

#[test]
fn entries_share_the_deck_of_their_fight() {
    let decks = r#""deck": ["drake.dck", "smith.dck"], "randomizeDeck": true"#;
    let plane = foe(
        decks,
        &format!(r#"{DECK_CARD}, {DECK_CARD}, {{"cardName": "Ember Drake", "probability": 0.5}}"#),
    );
    assert_exactly(chance(&plane, "Gear Smith"), 0.5);
    assert_exactly(chance(&plane, "Ember Drake"), 0.75);
}

#[test]
fn a_deck_that_cannot_be_read_takes_its_share_and_pays_nothing() {
    let plane = foe(r#""deck": ["gone.dck", "smith.dck"], "randomizeDeck": true"#, DECK_CARD);
    assert_exactly(chance(&plane, "Gear Smith"), 0.5);
    assert_exactly(source(&plane).odds(newcomer(), &Context::new()).total.pays(), 0.5);
}

#[test]
fn decks_that_go_by_wins_have_the_odds_of_a_first_fight_and_their_later_cards_are_found() {
    let plane = foe(r#""deck": ["drake.dck", "smith.dck"]"#, DECK_CARD);
    assert_exactly(chance(&plane, "Ember Drake"), 1.0);
    assert_eq!(pool(&plane), [("Ember Drake", 1)]);
    let later = &find(&plane, "Gear Smith", newcomer(), &Context::new()).unwrap().sightings[0];
    assert!(later.is_after_wins);
    assert_exactly(later.chance.unwrap(), 1.0);
}

#[test]
fn a_generated_deck_is_averaged_over_and_leaves_the_rest_exact() {
    let plane = foe(
        r#""deck": ["draft.json"]"#,
        &format!(r#"{DECK_CARD}, {{"type": "gold", "count": 7}}"#),
    );
    let one_slot = (1.0 / 3.0 + 1.0 / 4.0) / 2.0;
    assert_within(chance(&plane, "Gear Smith"), one_slot, 0.05);
    assert_within(chance(&plane, "Sun Jewel"), 0.5 / 4.0, 0.05);
    assert_within(chance(&plane, "Storm Drake"), one_slot * 2.0 / 3.0, 0.05);
    let total = source(&plane).odds(newcomer(), &Context::new()).total;
    assert_within(total.worth(), 7.0 + 300.0 - 250.0 * one_slot, 20.0);
    assert_exactly(total.mean(Measure::Gold), 7.0);
    assert_exactly(total.pays(), 1.0);
    assert_eq!(pool(&plane).len(), 5);
}

#[test]
fn a_card_that_no_sampled_deck_holds_still_has_a_chance() {
    let plane = foe(r#""deck": ["rare.json"]"#, DECK_CARD);
    assert_within(chance(&plane, "Sun Jewel"), 0.5e-8, 2e-8);
    let rarities = source(&plane).odds(newcomer(), &Context::new()).total.rarity_names();
    assert_within(rarities[1].1, 0.5e-8, 0.03);
}

#[test]
fn a_card_of_a_generated_deck_is_found_under_max_owned() {
    let in_the_deck = foe(r#""deck": ["capped.json"]"#, DECK_CARD);
    assert_within(chance(&in_the_deck, "Storm Drake"), 1.0 / 3.0, 0.05);
    let never_reached = foe(r#""deck": ["capped.json"]"#, r#"{"type": "deckCard", "maxOwned": 4}"#);
    assert_within(chance(&never_reached, "Storm Drake"), 1.0 / 3.0, 0.05);
    let reached =
        foe(r#""deck": ["capped.json"]"#, r#"{"type": "deckCard", "count": 2, "maxOwned": 1}"#);
    assert_within(chance(&reached, "Storm Drake"), 2.0 / 3.0, 0.05);
}

#[test]
fn the_chances_over_listed_and_generated_decks_are_those_of_real_fights() {
    const FIGHTS: u32 = 10_000;
    let plane = foe(
        r#""deck": ["drake.dck", "draft.json"], "randomizeDeck": true"#,
        r#"{"type": "deckCard", "count": 1, "addMaxCount": 2}, {"type": "oneOf", "entries": [
            {"type": "deckCard", "rarity": ["rare"]}, {"colors": ["white"]}]}"#,
    );
    let mut rng = RewardRng::from_seed(3);
    let mut hits = BTreeMap::<String, u32>::new();
    for _ in 0..FIGHTS {
        let loot = plane.enemies()[0].encounter(0, Difficulty::NORMAL, &mut rng).loot(
            &mut Inventory::new(),
            &Context::new(),
            &mut rng,
        );
        let names: std::collections::BTreeSet<_> = loot.cards().map(|card| card.name()).collect();
        for name in names {
            *hits.entry(name.to_owned()).or_default() += 1;
        }
    }
    assert_eq!(source(&plane).odds(newcomer(), &Context::new()).total.cards().len(), hits.len());
    for (name, hits) in hits {
        let paid = f64::from(hits) / f64::from(FIGHTS);
        assert!((chance(&plane, &name).value() - paid).abs() < 0.02, "{name}: {paid}");
    }
}

#[cfg(feature = "forge")]
#[test]
fn a_place_that_is_not_in_the_game_pays_nothing_and_is_not_found() {
    let object = |id: u32, kind: &str, property: &str, value: &str, card: &str| {
        format!(
            r#"<object id="{id}" type="{kind}"><properties><property name="{property}" value="{value}"/>
            <property name="reward" value='[{{"cardName": "{card}"}}]'/></properties></object>"#
        )
    };
    let chest = object(1, "reward", "spawn.Hard", "false", "Sun Jewel");
    let nobody = object(2, "enemy", "enemy", "Nobody", "Gear Smith");
    let plane = plane(&[(
        "maps/cave.tmx",
        &format!("<map><objectgroup>{chest}{nobody}</objectgroup></map>"),
    )]);
    let hard = Context::new().difficulty(spoils::Difficulty::HARD);
    assert_exactly(chance(&plane, "Sun Jewel"), 1.0);
    assert_exactly(source(&plane).odds(newcomer(), &hard).total.worth(), 0.0);
    for card in ["Sun Jewel", "Gear Smith"] {
        let search = find(&plane, card, newcomer(), &hard).unwrap();
        assert!(search.sightings.is_empty());
        assert!(search.why_nowhere.unwrap().contains("not spawned"));
    }
}

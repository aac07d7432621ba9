//! Only what can differ is simulated, and a simulated figure claims no more than it knows.

use spoils::analysis::{Figure, Measure};
use spoils::{Card, Context, Holdings, MemoryDatabase, Printing, Rarity, Resolver};

use crate::odds::{assert_exactly, chance_of};
use crate::odds_by_type::{simulated, table};
use crate::support::{Owner, compile_for_player, newcomer};

const DRAGONS: &str = r#""subTypes": ["Dragon"]"#;

fn storm_drake(json: &str, player: &dyn Holdings) -> Figure {
    chance_of(&table(json).odds(player, &Context::new()).total.cards(), "Storm Drake")
}

#[test]
fn a_cap_that_one_roll_cannot_reach_is_computed() {
    assert_exactly(storm_drake(&format!(r#"{{{DRAGONS}, "maxOwned": 1}}"#), newcomer()), 1.0 / 3.0);
    let two = format!(r#"{{{DRAGONS}, "count": 2, "maxOwned": 2}}"#);
    assert_exactly(storm_drake(&two, newcomer()), 5.0 / 9.0);
    let unique = format!(r#"{{{DRAGONS}, "count": 2, "unique": true, "maxOwned": 1}}"#);
    assert_exactly(storm_drake(&unique, newcomer()), 2.0 / 3.0);
}

#[test]
fn only_what_comes_before_a_capped_draw_can_reach_its_cap() {
    let capped = format!(r#"{{{DRAGONS}, "maxOwned": 1}}"#);
    let ember = r#"{"cardName": "Ember Drake"}"#;
    assert_exactly(storm_drake(&format!("[{capped}, {ember}]"), newcomer()), 1.0 / 3.0);
    assert_exactly(storm_drake(&format!("[{ember}, {capped}]"), newcomer()), 0.5);
    let either = format!(r#"{{"type": "oneOf", "entries": [{ember}, {capped}]}}"#);
    assert_exactly(storm_drake(&either, newcomer()), 1.0 / 6.0);
    let twice = format!(r#"{{"type": "group", "count": 2, "entries": [{capped}]}}"#);
    assert_exactly(storm_drake(&twice, newcomer()), 2.0 / 3.0);
}

#[test]
fn what_the_player_owns_leaves_the_pool_or_brings_the_cap_within_reach() {
    let two = format!(r#"{{{DRAGONS}, "count": 2, "maxOwned": 2}}"#);
    let full = Owner::of(2, &["Ember Drake"]);
    assert_exactly(storm_drake(&two, &full), 0.75);
    assert_eq!(table(&two).odds(&full, &Context::new()).total.cards().len(), 2);
    let nearly = Owner::of(1, &["Ember Drake"]);
    assert_exactly(storm_drake(&two, &nearly), 1.0 - (0.5 + 2.0 / 3.0) / 3.0);

    let items = table(r#"{"type": "item", "itemNames": ["Red Cap", "Oak Shield"], "maxOwned": 1}"#);
    let player = Owner::of(1, &["Red Cap"]);
    let odds = items.odds(&player, &Context::new());
    let [("Oak Shield", chance)] = odds.total.items()[..] else { panic!("the cap is owned") };
    assert_exactly(chance, 1.0);
}

#[test]
fn a_rarity_keeps_its_weight_while_it_has_a_card_below_the_cap() {
    let json =
        r#"{"colors": ["red", "white"], "rarityWeights": {"common": 1, "rare": 3}, "maxOwned": 1}"#;
    let table = table(json);
    let player = Owner::of(1, &["Ember Drake"]);
    let odds = table.odds(&player, &Context::new());
    let [("common", commons), _] = odds.total.rarity_names()[..] else { panic!("two rarities") };
    assert_exactly(commons, 0.25);
}

#[test]
fn a_rare_jackpot_beside_a_simulated_draw_is_counted_exactly() {
    let jackpot = r#"{"type": "gold", "count": 1000000000, "probability": 1e-6}"#;
    let jewel = simulated(r#"{"cardName": "Sun Jewel"}"#);
    let table = table(&format!(r#"{{"type": "group", "entries": [{jackpot}, {jewel}]}}"#));
    let total = table.odds(newcomer(), &Context::new()).total;
    assert_exactly(total.mean(Measure::Gold), 1000.0);
    assert_exactly(total.distribution(Measure::Gold)[1].1, 1e-6);
    let worth = total.worth().interval().unwrap();
    let truth = 1000.0 + 1000.0 / 3.0 + 200.0;
    assert!(worth.contains(&truth) && worth.end() - worth.start() < 5.0, "{worth:?}");
}

#[test]
fn a_jackpot_that_the_simulation_misses_is_within_the_interval() {
    let jackpot = r#"{"type": "gold", "count": 1000000000, "probability": 1e-6}"#;
    let gold = |json: &str| table(json).odds(newcomer(), &Context::new()).total.mean(Measure::Gold);
    assert!(gold(&simulated(jackpot)).interval().unwrap().contains(&666.7));
    let coins = simulated(r#"{"type": "gold", "count": 3}"#);
    let beside = gold(&format!(r#"{{"type": "group", "entries": [{jackpot}, {coins}]}}"#));
    assert!(beside.value() >= 1000.0 && beside.interval().unwrap().contains(&1002.0), "{beside:?}");
}

#[test]
fn no_card_that_can_come_has_the_chance_0() {
    let card = |number: u32| {
        Card::new(format!("Card {number}")).printing(Printing::new("BIG", Rarity::Common))
    };
    let cards: MemoryDatabase = (0..2000).map(card).collect();
    let resolver = Resolver::builder().items(crate::support::items()).build(&cards).unwrap();
    let table = compile_for_player(&resolver, &simulated(r#"{"probability": 0.01}"#));
    let cards = table.odds(newcomer(), &Context::new()).total.cards();
    assert_eq!(cards.len(), 2000);
    for (_, chance) in cards {
        let interval = chance.interval().unwrap();
        assert!(chance.value() > 0.0 && interval.contains(&chance.value()), "{chance:?}");
        assert!(interval.start() < interval.end());
    }
}

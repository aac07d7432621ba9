//! Only what can differ is simulated, and a simulated figure claims no more than it knows.

use spoils::analysis::{Figure, Measure};
use spoils::{Card, CardRef, Context, Holdings, MemoryDatabase, Printing, Rarity, Resolver};

use crate::odds::{assert_exactly, chance_of};
use crate::odds_by_type::{simulated, table};
use crate::support::compile;

const DRAGONS: &str = r#""subTypes": ["Dragon"]"#;

/// A player with so many copies of one card or item.
struct Owning(&'static str, u32);

impl Holdings for Owning {
    fn card_copies(&self, card: CardRef<'_>) -> u32 {
        self.item_copies(card.name())
    }

    fn item_copies(&self, name: &str) -> u32 {
        if name == self.0 { self.1 } else { 0 }
    }
}

fn storm_drake(json: &str, context: &Context<'_>) -> Figure {
    chance_of(&table(json).odds(context).total.cards(), "Storm Drake")
}

#[test]
fn a_cap_that_one_roll_cannot_reach_is_computed() {
    let plain = Context::new();
    assert_exactly(storm_drake(&format!(r#"{{{DRAGONS}, "maxOwned": 1}}"#), &plain), 1.0 / 3.0);
    let two = format!(r#"{{{DRAGONS}, "count": 2, "maxOwned": 2}}"#);
    assert_exactly(storm_drake(&two, &plain), 5.0 / 9.0);
    let unique = format!(r#"{{{DRAGONS}, "count": 2, "unique": true, "maxOwned": 1}}"#);
    assert_exactly(storm_drake(&unique, &plain), 2.0 / 3.0);
}

#[test]
fn only_what_comes_before_a_capped_draw_can_reach_its_cap() {
    let plain = Context::new();
    let capped = format!(r#"{{{DRAGONS}, "maxOwned": 1}}"#);
    let ember = r#"{"cardName": "Ember Drake"}"#;
    assert_exactly(storm_drake(&format!("[{capped}, {ember}]"), &plain), 1.0 / 3.0);
    assert_exactly(storm_drake(&format!("[{ember}, {capped}]"), &plain), 0.5);
    let either = format!(r#"{{"type": "oneOf", "entries": [{ember}, {capped}]}}"#);
    assert_exactly(storm_drake(&either, &plain), 1.0 / 6.0);
    let twice = format!(r#"{{"type": "group", "count": 2, "entries": [{capped}]}}"#);
    assert_exactly(storm_drake(&twice, &plain), 2.0 / 3.0);
}

#[test]
fn what_the_player_owns_leaves_the_pool_or_brings_the_cap_within_reach() {
    let two = format!(r#"{{{DRAGONS}, "count": 2, "maxOwned": 2}}"#);
    let full = Context::new().holdings(&Owning("Ember Drake", 2));
    assert_exactly(storm_drake(&two, &full), 0.75);
    assert_eq!(table(&two).odds(&full).total.cards().len(), 2);
    let nearly = Context::new().holdings(&Owning("Ember Drake", 1));
    assert_exactly(storm_drake(&two, &nearly), 1.0 - (0.5 + 2.0 / 3.0) / 3.0);

    let items = table(r#"{"type": "item", "itemNames": ["Red Cap", "Oak Shield"], "maxOwned": 1}"#);
    let odds = items.odds(&Context::new().holdings(&Owning("Red Cap", 1)));
    let [("Oak Shield", chance)] = odds.total.items()[..] else { panic!("the cap is owned") };
    assert_exactly(chance, 1.0);
}

#[test]
fn a_rarity_keeps_its_weight_while_it_has_a_card_below_the_cap() {
    let json =
        r#"{"colors": ["red", "white"], "rarityWeights": {"common": 1, "rare": 3}, "maxOwned": 1}"#;
    let table = table(json);
    let odds = table.odds(&Context::new().holdings(&Owning("Ember Drake", 1)));
    let [(Rarity::Common, commons), _] = odds.total.rarities()[..] else { panic!("two rarities") };
    assert_exactly(commons, 0.25);
}

#[test]
fn a_rare_jackpot_beside_a_simulated_draw_is_counted_exactly() {
    let jackpot = r#"{"type": "gold", "count": 1000000000, "probability": 1e-6}"#;
    let jewel = simulated(r#"{"cardName": "Sun Jewel"}"#);
    let table = table(&format!(r#"{{"type": "group", "entries": [{jackpot}, {jewel}]}}"#));
    let total = table.odds(&Context::new()).total;
    assert_exactly(total.mean(Measure::Gold), 1000.0);
    assert_exactly(total.distribution(Measure::Gold)[1].1, 1e-6);
    let worth = total.worth().interval().unwrap();
    let truth = 1000.0 + 1000.0 / 3.0 + 200.0;
    assert!(worth.contains(&truth) && worth.end() - worth.start() < 5.0, "{worth:?}");
}

#[test]
fn a_jackpot_that_the_simulation_misses_is_within_the_interval() {
    let jackpot = r#"{"type": "gold", "count": 1000000000, "probability": 1e-6}"#;
    let gold = |json: &str| table(json).odds(&Context::new()).total.mean(Measure::Gold);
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
    let table = compile(&resolver, &simulated(r#"{"probability": 0.01}"#));
    let cards = table.odds(&Context::new()).total.cards();
    assert_eq!(cards.len(), 2000);
    for (_, chance) in cards {
        let interval = chance.interval().unwrap();
        assert!(chance.value() > 0.0 && interval.contains(&chance.value()), "{chance:?}");
        assert!(interval.start() < interval.end());
    }
}

//! Figures that can be worked out on paper.

use spoils::analysis::{Figure, Measure};
use spoils::{Amounts, CardRef, Context, Deck, Difficulty, Inventory, Memory, Modifiers, Prices};

use crate::support::{builder, cards, compile, compile_for_player, resolver};

#[track_caller]
pub fn assert_exactly(figure: Figure, expected: f64) {
    assert_eq!(figure.interval(), None, "the figure was simulated");
    assert!(
        (figure.value() - expected).abs() <= 1e-12 * expected.max(1.0),
        "{figure:?} is not {expected}"
    );
}

pub fn chance_of(cards: &[(CardRef<'_>, Figure)], name: &str) -> Figure {
    cards.iter().find(|(card, _)| card.name() == name).expect("the card can come").1
}

const DRAGONS: &str = r#""subTypes": ["Dragon"]"#;

#[test]
fn an_entry_has_its_chance_range_and_mean_at_each_difficulty() {
    let table = compile(
        &resolver(),
        r#"{"type": "gold", "probability": 0.8, "count": 1, "addMaxCount": 8}"#,
    );
    for (&difficulty, max) in Difficulty::BUILT_IN.iter().zip([13, 9, 5, 1]) {
        let odds = table.odds(&Context::new().difficulty(difficulty));
        assert_exactly(odds.entries[0].chance, 0.8);
        assert_eq!((odds.entries[0].min, odds.entries[0].max), (1, max));
        assert_exactly(odds.entries[0].mean, 0.8 * (1 + max) as f64 / 2.0);
    }
}

#[test]
fn forges_amounts_stop_one_short() {
    let resolver = builder().amounts(Amounts::Forge).build(&cards()).unwrap();
    let table =
        compile(&resolver, r#"{"type": "gold", "probability": 0, "count": 10, "addMaxCount": 5}"#);
    assert_exactly(table.odds(&Context::new()).total.mean(Measure::Gold), 12.0);
}

#[test]
fn a_cards_chance_is_of_at_least_one_copy_over_all_entries() {
    let table = compile(
        &resolver(),
        &format!(
            r#"[{{{DRAGONS}, "count": 1, "addMaxCount": 1, "probability": 0.5}}, {{"cardName": "Ember Drake", "probability": 0.1}}]"#
        ),
    );
    let odds = table.odds(&Context::new());
    let first = 0.5 * (1.0 - (2.0 / 3.0 + 4.0 / 9.0) / 2.0);
    assert_exactly(chance_of(&odds.entries[0].gives.cards(), "Ember Drake"), first);
    assert_exactly(chance_of(&odds.total.cards(), "Ember Drake"), 1.0 - (1.0 - first) * 0.9);
    assert_exactly(odds.total.pays(), 0.55);
    assert_exactly(odds.total.worth(), 0.85 * 300.0);
    let [("rare", rares)] = odds.total.rarity_names()[..] else { panic!("only rares can come") };
    assert_exactly(rares, 0.85);
}

#[test]
fn an_empty_pool_passes_and_gives_nothing() {
    let table = compile(&resolver(), r#"{"colors": ["green"], "count": 2}"#);
    let odds = table.odds(&Context::new());
    assert_exactly(odds.entries[0].mean, 2.0);
    assert_exactly(odds.total.pays(), 0.0);
    assert_exactly(odds.total.mean(Measure::Cards), 0.0);
    assert_eq!(odds.total.cards(), []);
}

#[test]
fn deck_cards_weigh_copies_and_count_the_bonus() {
    let resolver = resolver();
    let deck = resolver.prepare_deck(&Deck::new("").card(3, "Ember Drake").card(1, "Gear Smith"));
    let table = compile(&resolver, r#"{"type": "deckCard", "count": 1}"#);
    let odds =
        table.odds(&Context::new().enemy_deck(&deck).modifiers(Modifiers::NONE.deck_cards(1)));
    assert_eq!((odds.entries[0].min, odds.entries[0].max), (2, 2));
    assert_exactly(chance_of(&odds.total.cards(), "Gear Smith"), 1.0 - 0.75 * 0.75);
}

#[test]
fn gold_bonuses_are_rounded_as_rolls_round_them() {
    let table = compile(&resolver(), r#"{"type": "gold", "count": 0, "addMaxCount": 349}"#);
    let odds =
        table.odds(&Context::new().modifiers(Modifiers::NONE.gold_flat(-20).gold_percent(17)));
    let paid = (21..=349_u32).map(|drawn| f64::from(((drawn - 20) * 117 + 50) / 100));
    assert_exactly(odds.total.mean(Measure::Gold), paid.sum::<f64>() / 350.0);
    assert_exactly(odds.total.pays(), 329.0 / 350.0);
    assert_eq!((odds.entries[0].min, odds.entries[0].max), (0, 385));
}

#[test]
fn an_amount_with_billions_of_values_has_an_exact_mean_and_a_simulated_distribution() {
    let table = compile(&resolver(), r#"{"type": "gold", "count": 0, "addMaxCount": 4000000000}"#);
    let odds = table.odds(&Context::new());
    assert_exactly(odds.total.mean(Measure::Gold), 2e9);
    assert!(
        odds.total
            .distribution(Measure::Gold)
            .iter()
            .all(|(_, chance)| chance.interval().is_some())
    );
}

#[test]
fn a_tables_distribution_is_that_of_the_sum_of_its_entries() {
    let table = compile(
        &resolver(),
        r#"[{"type": "gold", "count": 1, "addMaxCount": 1}, {"type": "group", "count": 2, "entries": [{"type": "gold", "count": 10, "probability": 0.5}]}]"#,
    );
    let distribution = table.odds(&Context::new()).total.distribution(Measure::Gold);
    let expected = [(1, 0.125), (2, 0.125), (11, 0.25), (12, 0.25), (21, 0.125), (22, 0.125)];
    assert_eq!(distribution.len(), expected.len());
    for ((total, chance), (expected_total, expected_chance)) in
        distribution.into_iter().zip(expected)
    {
        assert_eq!(total, expected_total);
        assert_exactly(chance, expected_chance);
    }
}

#[test]
fn a_choice_shares_its_picks_among_the_entries_whose_conditions_hold() {
    let table = compile(
        &resolver(),
        r#"{"type": "oneOf", "entries": [{"type": "item", "itemName": "Red Cap"}, {"type": "nothing", "weight": 3},
            {"type": "life", "weight": 4, "when": {"flags": ["night"]}}]}"#,
    );
    assert_exactly(table.odds(&Context::new()).total.items()[0].1, 0.25);
    let at_night = table.odds(&Context::new().flags(&["night"]));
    assert_exactly(at_night.total.items()[0].1, 0.125);
    assert_exactly(at_night.total.worth(), 0.125 * 1000.0 + 0.5 * 500.0);
}

#[test]
fn the_odds_with_pity_are_those_of_the_next_roll() {
    let table = compile_for_player(
        &resolver(),
        r#"[{"type": "life", "probability": 0.5, "pity": {"key": "a", "after": 2}},
            {"type": "gold", "probability": 0, "pity": {"key": "b", "after": 4}}]"#,
    );
    let chances = |player: &Inventory| {
        Vec::from_iter(
            table.odds(player, &Context::new()).entries.iter().map(|it| it.chance.value()),
        )
    };
    let mut player = Inventory::new();
    assert_eq!(chances(&player), [0.5, 0.0]);
    let long_run = table.long_run_odds(&player, &Context::new()).unwrap();
    assert_exactly(long_run.mean(Measure::Life), 2.0 / 3.0);
    assert_exactly(long_run.mean(Measure::Gold), 0.25);
    assert_eq!(*player.memory(), Memory::new());

    player.memory_mut().set_misses("a", 1);
    player.memory_mut().set_misses("b", 2);
    assert_eq!(chances(&player), [1.0, 0.0]);
    player.memory_mut().set_misses("b", 3);
    assert_eq!(chances(&player), [1.0, 1.0]);
}

#[test]
fn draws_without_repeats_are_computed_whether_even_or_not() {
    let even = compile(
        &resolver(),
        &format!(r#"{{{DRAGONS}, "count": 2, "addMaxCount": 2, "unique": true}}"#),
    );
    let odds = even.odds(&Context::new());
    assert_exactly(odds.total.mean(Measure::Cards), 8.0 / 3.0);
    assert_exactly(chance_of(&odds.total.cards(), "Storm Drake"), 8.0 / 9.0);

    let uneven = compile(
        &resolver(),
        r#"[{"type": "gold", "count": 7}, {"type": "oneOf", "count": 2, "unique": true, "entries": [
            {"type": "item", "itemName": "Red Cap"}, {"type": "nothing"}, {"type": "nothing", "weight": 2}]}]"#,
    );
    let odds = uneven.odds(&Context::new());
    assert_exactly(odds.total.mean(Measure::Gold), 7.0);
    assert_exactly(odds.total.items()[0].1, 0.25 + 0.25 / 3.0 + 0.5 / 2.0);
}

#[test]
fn boosters_count_their_cards_and_cost_the_price_of_a_pack() {
    struct CheapPacks;
    impl Prices for CheapPacks {
        fn pack(&self, set: Option<&str>) -> u64 {
            if set == Some("OLD") { 10 } else { 30 }
        }
    }
    let table = compile(&resolver(), r#"{"type": "cardPackShop", "count": 2}"#);
    let odds = table.odds_at_prices(&Context::new(), &CheapPacks);
    assert_exactly(odds.total.worth(), 40.0);
    assert_exactly(odds.total.mean(Measure::Cards), 6.0);
    assert_exactly(chance_of(&odds.total.cards(), "Sun Jewel"), 1.0 - 0.75 * 0.75);
}

#[test]
fn tables_that_double_each_other_are_worked_out_once_each() {
    let level = |below: u32| {
        format!(
            r#""t{}": [{{"type": "table", "table": "t{below}"}}, {{"type": "table", "table": "t{below}"}}]"#,
            below + 1
        )
    };
    let tables = format!(
        r#"{{"t0": {{"type": "gold"}}, {}}}"#,
        (0..20).map(level).collect::<Vec<_>>().join(",")
    );
    let resolver = builder().tables(spoils::parse_tables(tables).unwrap()).build(&cards()).unwrap();
    let table = compile(&resolver, r#"{"type": "table", "table": "t20"}"#);
    assert_exactly(table.odds(&Context::new()).total.mean(Measure::Gold), f64::from(1 << 20));
}

//! Seeded chi-square tests of the odds.

use std::collections::BTreeMap;

use spoils::{Amounts, Context, Difficulty, Holdings, Inventory, Loot, Resolver, RewardRng};

use crate::library::{self, resolver};
use crate::support::{self, Owner, card_names, compile, compile_for_player, rolls_for};

const ROLLS: usize = 12_000;

type Counts = BTreeMap<String, u32>;

/// How often each outcome comes: a roll's grants as text, with cards by name alone.
fn outcomes(resolver: &Resolver, json: &str, context: &Context<'_>) -> Counts {
    outcomes_for(resolver, json, &mut Inventory::new(), context)
}

fn outcomes_for(
    resolver: &Resolver,
    json: &str,
    player: &mut dyn Holdings,
    context: &Context<'_>,
) -> Counts {
    let (table, mut rng) = (compile_for_player(resolver, json), RewardRng::stream(1, json));
    let (mut counts, mut loot) = (Counts::new(), Loot::new());
    for _ in 0..ROLLS {
        table.roll_into(player, context, &mut rng, &mut loot);
        let cards = card_names(&loot);
        let outcome = if cards.is_empty() { loot.to_string() } else { cards.join(", ") };
        *counts.entry(outcome).or_default() += 1;
    }
    counts
}

fn plain_outcomes(json: &str) -> Counts {
    outcomes(&resolver(), json, &Context::new())
}

/// Whether the counts have just these outcomes, in proportions that fit at the 0.1% level.
fn fits(counts: &Counts, weights: &[(impl AsRef<str>, u32)]) -> bool {
    let rolls = f64::from(counts.values().sum::<u32>());
    let total = f64::from(weights.iter().map(|(_, weight)| weight).sum::<u32>());
    let term = |(outcome, weight): &(_, u32)| {
        let expected = rolls * f64::from(*weight) / total;
        Some((f64::from(*counts.get(AsRef::<str>::as_ref(outcome))?) - expected).powi(2) / expected)
    };
    // Wilson and Hilferty's approximation of the critical value.
    let freedom = (weights.len() - 1) as f64;
    let spread = 2.0 / (9.0 * freedom);
    let critical = freedom * (1.0 - spread + 3.09 * spread.sqrt()).powi(3);
    let chi_square: Option<f64> = weights.iter().map(term).sum();
    counts.len() == weights.len() && chi_square.is_some_and(|value| value < critical)
}

#[track_caller]
fn assert_fits(counts: Counts, weights: &[(impl AsRef<str>, u32)]) {
    assert!(fits(&counts, weights), "{counts:?}");
}

fn evenly(outcomes: impl IntoIterator<Item = impl ToString>) -> Vec<(String, u32)> {
    outcomes.into_iter().map(|outcome| (outcome.to_string(), 1)).collect()
}

#[test]
fn probability_is_as_written_and_the_test_would_notice_3_points_more() {
    let counts = plain_outcomes(r#"{"type": "gold", "probability": 0.3}"#);
    assert!(!fits(&counts, &[("1 gold", 33), ("nothing", 67)]));
    assert_fits(counts, &[("1 gold", 3), ("nothing", 7)]);
    let seldom = plain_outcomes(r#"{"type": "gold", "probability": 0.005}"#);
    assert_fits(seldom, &[("1 gold", 1), ("nothing", 199)]);
}

#[test]
fn entries_pass_independently() {
    assert_fits(
        plain_outcomes(
            r#"[{"type": "gold", "probability": 0.5}, {"type": "life", "probability": 0.25}]"#,
        ),
        &[("1 gold\n1 life", 1), ("1 gold", 3), ("1 life", 1), ("nothing", 3)],
    );
}

#[test]
fn the_extra_is_uniform_under_both_readings() {
    let json = r#"{"type": "gold", "count": 10, "addMaxCount": 5}"#;
    for (amounts, top) in [(Amounts::Documented, 18), (Amounts::Forge, 17)] {
        let resolver = library::builder().amounts(amounts).build(&library::cards()).unwrap();
        let counts = outcomes(&resolver, json, &Context::new().difficulty(Difficulty::EASY));
        assert_fits(counts, &evenly((10..=top).map(|gold| format!("{gold} gold"))));
    }
}

#[test]
fn an_extra_near_the_size_of_a_word_has_no_bias() {
    // Without redraws, one residue in three would come twice as often as the others.
    let json = r#"{"type": "gold", "count": 1, "addMaxCount": 3221225471}"#;
    let mut counts = Counts::new();
    for loot in support::rolls(&compile(&resolver(), json), &Context::new(), ROLLS) {
        *counts.entry((loot.gold() % 3).to_string()).or_default() += 1;
    }
    assert_fits(counts, &evenly(0..3));
}

#[test]
fn cards_are_uniform_over_names_however_many_printings_they_have() {
    for json in ["{}", r#"{"editions": ["AAA", "BBB", "CCC", "PRO"]}"#] {
        let legal =
            library::cards().cards().iter().filter(|card| !card.ante).cloned().collect::<Vec<_>>();
        assert_fits(plain_outcomes(json), &evenly(legal.iter().map(|card| &card.name)));
    }
}

#[test]
fn cards_are_drawn_with_replacement() {
    assert_fits(
        plain_outcomes(r#"{"count": 2, "rarity": "mythic"}"#),
        &evenly(["Ash Elf, Ash Elf", "Ash Elf, Prism", "Prism, Ash Elf", "Prism, Prism"]),
    );
}

#[test]
fn overlap_between_a_unions_members_adds_no_weight() {
    let json = r#"{"type": "union", "cardUnion": [
        {"subTypes": "Elf"}, {"cardName": "Ash Elf|PRO"}, {"colors": "red"}, {"cardName": "Prism"}]}"#;
    assert_fits(plain_outcomes(json), &evenly(["Ash Elf", "Elf Call", "Prism", "Tide Elf"]));
}

#[test]
fn each_copy_in_a_deck_is_one_chance() {
    let resolver = resolver();
    let deck = resolver.prepare_deck(&library::deck());
    assert_fits(
        outcomes(&resolver, r#"{"type": "deckCard"}"#, &Context::new().enemy_deck(&deck)),
        &[("Dawn Cat", 3), ("Tide Elf", 2), ("Wager", 1)],
    );
    assert_fits(
        plain_outcomes(r#"{"sourceDeck": "decks/mixed.dck", "cardTypes": "Creature"}"#),
        &[("Dawn Cat", 3), ("Tide Elf", 2), ("Ash Elf", 1)],
    );
}

#[test]
fn a_boosters_set_is_uniform() {
    assert_fits(
        outcomes(&support::resolver(), r#"{"type": "cardPackShop"}"#, &Context::new()),
        &evenly(["Old Days Booster (pack of 3)", "New Days Booster (pack of 3)"]),
    );
}

#[test]
fn one_of_picks_by_weight_and_then_rolls_the_entrys_own_probability() {
    let json = r#"{"type": "oneOf", "entries": [
        {"type": "gold", "weight": 6}, {"type": "life"}, {"type": "shards", "weight": 0},
        {"type": "nothing", "weight": 3}, {"cardName": "Prism", "weight": 4, "probability": 0.5}]}"#;
    assert_fits(
        plain_outcomes(json),
        &[("1 gold", 6), ("1 life", 1), ("nothing", 5), ("Prism", 2)],
    );
}

#[test]
fn a_groups_entries_share_its_probability_and_keep_their_own() {
    let json = r#"{"type": "group", "probability": 0.4, "entries": [
        {"type": "gold"}, {"type": "life", "probability": 0.25}]}"#;
    assert_fits(plain_outcomes(json), &[("1 gold\n1 life", 1), ("1 gold", 3), ("nothing", 6)]);
}

#[test]
fn each_use_of_a_table_is_rolled_afresh() {
    let resolver =
        library::resolver_with_tables(r#"{"coin": {"type": "gold", "probability": 0.5}}"#);
    let json = r#"{"type": "table", "table": "coin", "count": 2}"#;
    let counts = outcomes(&resolver, json, &Context::new());
    assert_fits(counts, &[("1 gold\n1 gold", 1), ("1 gold", 2), ("nothing", 1)]);
}

#[test]
fn a_custom_amount_is_uniform_and_follows_the_difficulty() {
    let json = r#"{"type": "custom", "name": "xp", "count": 5, "addMaxCount": 8}"#;
    let counts = outcomes(&resolver(), json, &Context::new().difficulty(Difficulty::HARD));
    assert_fits(counts, &evenly((5..=9).map(|amount| format!("{amount} xp"))));
}

#[test]
fn probabilities_multiply_through_groups_and_tables_to_a_custom_amount() {
    let resolver = library::resolver_with_tables(
        r#"{"lesson": {"type": "custom", "name": "xp", "probability": 0.5, "addMaxCount": 1}}"#,
    );
    let json = r#"{"type": "group", "probability": 0.8,
                   "entries": {"type": "table", "table": "lesson", "probability": 0.5}}"#;
    let counts = outcomes(&resolver, json, &Context::new());
    assert_fits(counts, &[("1 xp", 1), ("2 xp", 1), ("nothing", 8)]);
}

#[test]
fn unique_makes_every_ordered_pair_as_likely() {
    let names = crate::names(&resolver(), r#"{"cardTypes": "Creature"}"#);
    let after = |first| {
        names
            .iter()
            .filter(move |&other| other != first)
            .map(move |other| format!("{first}, {other}"))
    };
    assert_fits(
        plain_outcomes(r#"{"count": 2, "cardTypes": "Creature", "unique": true}"#),
        &evenly(names.iter().flat_map(after)),
    );
}

#[test]
fn a_unique_one_of_picks_by_the_weights_that_are_left() {
    let json = r#"{"type": "oneOf", "count": 2, "unique": true, "entries": [
        {"cardName": "Prism", "weight": 8}, {"cardName": "Wager"}, {"cardName": "Island"}]}"#;
    // In 90ths: 8/10 x 1/2, 1/10 x 8/9 and 1/10 x 1/9.
    let weights = [
        ("Prism, Wager", 36),
        ("Prism, Island", 36),
        ("Wager, Prism", 8),
        ("Island, Prism", 8),
        ("Wager, Island", 1),
        ("Island, Wager", 1),
    ];
    assert_fits(plain_outcomes(json), &weights);
}

#[test]
fn rarity_weights_draw_a_rarity_that_the_pool_has_and_then_a_card() {
    let json =
        r#"{"cardTypes": "Creature", "rarityWeights": {"common": 6, "uncommon": 50, "rare": 2}}"#;
    assert_fits(plain_outcomes(json), &[("Tide Elf", 6), ("Dawn Cat", 1), ("Séance Lord", 1)]);
}

#[test]
fn rarity_weights_on_a_deck_still_count_copies_within_a_rarity() {
    let resolver = resolver();
    let deck = resolver.prepare_deck(&library::deck());
    let json = r#"{"type": "deckCard", "rarityWeights": {"common": 1, "rare": 2}}"#;
    let counts = outcomes(&resolver, json, &Context::new().enemy_deck(&deck));
    assert_fits(counts, &[("Dawn Cat", 3), ("Tide Elf", 2), ("Wager", 10)]);
}

#[test]
fn max_owned_leaves_the_rest_uniform_and_a_raritys_weight_whole() {
    let (mut player, context) = (Owner::of(4, &["Dawn Cat"]), Context::new());
    assert_fits(
        outcomes_for(
            &resolver(),
            r#"{"cardTypes": "Creature", "maxOwned": 4}"#,
            &mut player,
            &context,
        ),
        &evenly(["Ash Elf", "Séance Lord", "Tide Elf"]),
    );
    let json = r#"{"cardTypes": "Creature", "maxOwned": 4, "rarityWeights": {"C": 3, "R": 2}}"#;
    assert_fits(
        outcomes_for(&resolver(), json, &mut player, &context),
        &[("Tide Elf", 3), ("Séance Lord", 2)],
    );
}

#[test]
fn pity_cuts_off_the_geometric_wait() {
    let json = r#"{"type": "gold", "probability": 0.25, "pity": {"key": "k", "after": 3}}"#;
    let (table, mut waits) = (compile_for_player(&resolver(), json), Counts::new());
    let loots = rolls_for(&table, &mut Inventory::new(), &Context::new(), ROLLS);
    for run in loots.split_inclusive(|loot| loot.gold() > 0) {
        *waits.entry(run.len().to_string()).or_default() += 1;
    }
    assert_fits(waits, &[("1", 4), ("2", 3), ("3", 9)]);
}

#[test]
fn an_entry_whose_when_fails_gives_its_weight_to_the_others() {
    let json = r#"{"type": "oneOf", "entries": [{"type": "gold", "weight": 3}, {"type": "life"},
                   {"cardName": "Prism", "weight": 36, "when": {"flags": "night"}}]}"#;
    assert_fits(plain_outcomes(json), &[("1 gold", 3), ("1 life", 1)]);
    let at_night = outcomes(&resolver(), json, &Context::new().flags(&["night"]));
    assert_fits(at_night, &[("1 gold", 3), ("1 life", 1), ("Prism", 36)]);
}

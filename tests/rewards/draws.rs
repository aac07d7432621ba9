//! The edges of the draw protocol, which seeded words all but never reach, on chosen words.

use spoils::{Card, Context, Difficulty, Loot, MemoryDatabase, Rarity, Resolver};

use crate::library::resolver;
use crate::support::{card_names, compile};

/// One roll, which must use exactly these words.
#[track_caller]
fn roll_on(resolver: &Resolver, json: &str, words: &[u32]) -> Loot {
    let mut words = words.iter().copied();
    let context = Context::new().difficulty(Difficulty::new("Double", 2.0).unwrap());
    let mut next_word = || words.next().expect("the roll needs more words");
    let loot = compile(resolver, json).roll(&context, &mut next_word);
    assert_eq!(words.len(), 0, "words were left over");
    loot
}

/// `below(bound)` for an odd bound, as an amount of gold.
#[track_caller]
fn below(bound: u64, words: &[u32]) -> u64 {
    let json = format!(r#"{{"type": "gold", "count": 0, "addMaxCount": {}}}"#, bound / 2);
    roll_on(&resolver(), &json, words).gold()
}

/// The x for which `x * odd` is `product`, modulo 2^64 and so modulo 2^32 too.
fn quotient(product: u64, odd: u64) -> u64 {
    let refine =
        |inverse: u64, _| inverse.wrapping_mul(2_u64.wrapping_sub(odd.wrapping_mul(inverse)));
    product.wrapping_mul((0..5).fold(odd, refine))
}

/// A word for which `below(bound)` is `value`.
fn word_for(value: usize, bound: usize) -> u32 {
    (((2 * value as u64 + 1) << 31) / bound as u64) as u32
}

#[test]
fn a_chance_passes_on_words_below_its_threshold() {
    let pays =
        |word| roll_on(&resolver(), r#"{"type": "gold", "probability": 0.25}"#, &[word]).gold();
    assert_eq!([0, (1 << 30) - 1, 1 << 30, u32::MAX].map(pays), [1, 1, 0, 0]);
}

#[test]
fn a_word_is_drawn_again_exactly_when_it_would_bias_the_result() {
    for bound in [7, 3_000_000_001] {
        let biased = (1 << 32) % bound;
        let [refused, taken] = [biased - 1, biased].map(|low| quotient(low, bound) as u32);
        let expected = (u64::from(taken) * bound) >> 32;
        assert_eq!(below(bound, &[taken]), expected);
        assert_eq!(below(bound, &[refused, 0, taken]), expected);
    }
}

#[test]
fn a_bound_past_one_word_takes_pairs_with_the_low_half_first() {
    let bound = 7_000_000_001;
    let biased = ((1 << 64) % u128::from(bound)) as u64;
    let [refused, taken] = [biased - 1, biased].map(|low| quotient(low, bound));
    let halves = |pair: u64| [pair as u32, (pair >> 32) as u32];
    let expected = ((u128::from(taken) * u128::from(bound)) >> 64) as u64;
    assert_eq!(below(bound, &halves(taken)), expected);
    assert_eq!(below(bound, &[refused, 0, taken].map(halves).concat()), expected);
}

#[test]
fn a_draw_stands_after_128_more() {
    assert_eq!(below(7, &[0; 129]), 0);
    assert_eq!(below(7_000_000_001, &[0; 2 * 129]), 0);
}

#[test]
fn a_unique_choice_scans_the_open_entries_after_8_picks_of_closed_ones() {
    let json = r#"{"type": "oneOf", "count": 2, "unique": true, "entries": [
        {"type": "gold", "count": 1}, {"type": "gold", "count": 10}, {"type": "gold", "count": 100}]}"#;
    let first_every_time = [word_for(0, 3); 2 * (1 + 8)];
    for (ticket, gold) in [(0, 11), (1, 101)] {
        let words = [&first_every_time[..], &[word_for(ticket, 2)]].concat();
        assert_eq!(roll_on(&resolver(), json, &words).gold(), gold);
    }
}

#[test]
fn the_last_slot_takes_the_place_of_each_unique_pick_however_many_there_are() {
    let mut urn: Vec<String> = (100..200).map(|number| format!("Card {number}")).collect();
    let cards = urn.iter().map(|name| Card::new(name.clone()).rarity(Rarity::Common));
    let resolver = Resolver::new(&cards.collect::<MemoryDatabase>());
    let (mut words, mut expected) = (Vec::new(), Vec::new());
    for step in 0..99 {
        let position = step * step % urn.len();
        words.push(word_for(position, urn.len()));
        expected.push(urn.swap_remove(position));
    }
    assert_eq!(
        card_names(&roll_on(&resolver, r#"{"count": 99, "unique": true}"#, &words)),
        expected
    );
}

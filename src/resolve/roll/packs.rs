//! Filling packs and boosters.

use super::Roll;
use crate::filter::{Catalogue, PrintingIx};
use crate::resolve::booster::{Booster, Part, Repeats, Swap, TRIES_FOR_A_NEW_CARD};
use crate::resolve::entry::FixedPack;
use crate::resolve::loot::{PackCard, PackRecord, Won};
use crate::rng::RandomSource;
use crate::rng::sample::by_weight;

impl<R: RandomSource + ?Sized> Roll<'_, '_, R> {
    #[inline(never)]
    pub(super) fn fixed_pack(&mut self, pack: &FixedPack) {
        let cards = &mut self.contents.pack_cards;
        let start = cards.len();
        cards.extend(pack.cards.iter().map(|&printing| PackCard { printing, variant: None }));
        let record =
            PackRecord { name: pack.name, set: None, cost: pack.cost, cards: start..cards.len() };
        self.grant_pack(record, if pack.is_deck { Won::Deck } else { Won::Pack });
    }

    #[inline(never)]
    pub(super) fn booster(&mut self, booster: &Booster) {
        let cards = &mut self.contents.pack_cards;
        let start = cards.len();
        for &slot in booster.layouts.pick(self.rng) {
            for part in booster.slots[slot].pick(self.rng) {
                match part.repeats {
                    Repeats::AsWeighted => fill_whole(part, cards),
                    Repeats::NeverByName => {
                        fill_by_name(part, cards.len(), cards, self.catalogue, self.rng)
                    }
                    Repeats::NewToPack => {
                        fill_by_name(part, start, cards, self.catalogue, self.rng)
                    }
                    Repeats::Allowed | Repeats::Never | Repeats::Avoided => {
                        fill(part, cards, self.rng)
                    }
                }
            }
        }
        for swap in &booster.swaps {
            swap_in(swap, &mut cards[start..], self.catalogue, self.rng);
        }
        let Booster { name, set, .. } = *booster;
        let record = PackRecord { name, set, cost: None, cards: start..cards.len() };
        self.grant_pack(record, Won::Pack);
    }

    #[inline]
    fn grant_pack(&mut self, record: PackRecord, won: fn(u32) -> Won) {
        self.grant(won(self.contents.packs.len() as u32));
        self.contents.packs.push(record);
    }
}

#[inline(always)]
fn fill<R: RandomSource + ?Sized>(part: &Part, cards: &mut Vec<PackCard>, rng: &mut R) {
    let start = cards.len();
    // A bit for each printing given, modulo 64. Most draws find theirs clear, and look no further.
    let mut given = 0_u64;
    for _ in 0..part.count {
        let mut printing = *part.sheet.pick(rng);
        if given & printing.bit() != 0 && holds(&cards[start..], printing) {
            let given = &cards[start..];
            if part.repeats != Repeats::Allowed && given.len() < part.sheet.prizes.len() {
                printing = instead_of_repeat(printing, part, &|other| holds(given, other), rng);
            }
        }
        given |= printing.bit();
        cards.push(PackCard { printing, variant: part.variant });
    }
}

/// Fills the part with names that none of the cards from position `first` on has.
#[inline(never)]
fn fill_by_name<R: RandomSource + ?Sized>(
    part: &Part,
    first: usize,
    cards: &mut Vec<PackCard>,
    catalogue: &Catalogue,
    rng: &mut R,
) {
    for _ in 0..part.count {
        let is_given = |other| {
            cards[first..]
                .iter()
                .any(|it| catalogue.card_of(it.printing) == catalogue.card_of(other))
        };
        let mut printing = *part.sheet.pick(rng);
        if is_given(printing) {
            printing = instead_of_repeat(printing, part, &is_given, rng);
        }
        cards.push(PackCard { printing, variant: part.variant });
    }
}

#[inline(never)]
fn fill_whole(part: &Part, cards: &mut Vec<PackCard>) {
    for (&printing, copies) in part.sheet.weighted() {
        let card = PackCard { printing, variant: part.variant };
        cards.extend(std::iter::repeat_n(card, copies as usize));
    }
}

#[inline(never)]
fn instead_of_repeat<R: RandomSource + ?Sized>(
    mut printing: PrintingIx,
    part: &Part,
    is_given: &dyn Fn(PrintingIx) -> bool,
    rng: &mut R,
) -> PrintingIx {
    let sheet = &part.sheet;
    for _ in 1..TRIES_FOR_A_NEW_CARD {
        printing = *sheet.pick(rng);
        if !is_given(printing) {
            return printing;
        }
    }
    if part.repeats == Repeats::Avoided {
        return printing;
    }
    let if_new = |(&other, weight)| if is_given(other) { 0.0 } else { weight as f64 };
    by_weight(rng, sheet.weighted().map(if_new)).map_or(printing, |position| sheet.prizes[position])
}

#[inline(always)]
fn holds(cards: &[PackCard], printing: PrintingIx) -> bool {
    cards.iter().any(|card| card.printing == printing)
}

#[inline(never)]
fn swap_in<R: RandomSource + ?Sized>(
    swap: &Swap,
    pack: &mut [PackCard],
    catalogue: &Catalogue,
    rng: &mut R,
) {
    if pack.iter().any(|held| swap.is_needless(held.printing, catalogue)) {
        return;
    }
    let incoming = *swap.sheet.pick(rng);
    if let Some(place) = pack.iter_mut().find(|held| swap.fits(held.printing, incoming, catalogue))
    {
        place.printing = incoming;
    }
}

//! What packs hold.
//!
//! The cards of a sheet fall into groups that have one weight and that the swaps treat alike. Only
//! how many come from each group has to be followed, card by card; which ones they are is then an
//! even draw, with a closed form. While a pack is filled, the state is how far its swaps have got.

mod swaps;

use rustc_hash::FxHashMap;
use swaps::{Group, Swaps, whole_group};

use super::picks::Drawn;
use super::{
    Mixture, Outcome, Outcomes, Pack, StateId, Summarizer, Walk, Walked, and_then, certainly,
};
use crate::analysis::budget::{TooLarge, Work};
use crate::analysis::odds::model::{Draw, Method, Model, Recipe, Yield};
use crate::analysis::odds::units::Units;

use crate::filter::{Label, PrintingIx};
use crate::resolve::booster::{Booster, Part, Repeats, Slot, Swap};
use crate::resolve::entry::{Entry, FixedPack, Payout};
use crate::resolve::pool::Prize;

/// Up to this share of a sheet, a part's redraws fail to avoid a repeat under once in 10^12.
const SHARE_WITHOUT_REPEATS: f64 = 0.42;

impl<S: Summarizer> Walk<'_, S> {
    pub(super) fn packs(&mut self, entry: &Entry, amount: &Units, start: StateId) -> Walked<S> {
        let summarizer = self.summarizer;
        let opener = Opener { summarizer, model: self.model() };
        let key = self.draw_key(entry, &Recipe::default(), amount, start);
        let drawn = self.cached(key, &|walk| {
            let summary = match &entry.payout {
                Payout::Boosters(boosters) => {
                    let mut one = Mixture::new(summarizer);
                    for booster in boosters {
                        walk.budget.spend(Work::Figure, booster.printings.len())?;
                        one.add_summary(1.0 / boosters.len() as f64, opener.booster(booster));
                    }
                    summarizer.repeat(one.into_summary(), amount)
                }
                Payout::Pack(pack) => {
                    walk.budget.spend(Work::Figure, pack.cards.len())?;
                    opener.fixed_pack(pack)
                }
                _ => return Ok(Drawn::NoPool),
            };
            Ok(Drawn::Summed { summary, may_fall_short: false })
        })?;
        let Drawn::Summed { summary, .. } = drawn else { return Ok(self.nothing(start)) };
        Ok(certainly(start, summary))
    }
}

struct Opener<'a, S> {
    summarizer: &'a S,
    model: &'a Model<'a>,
}

impl<S: Summarizer> Opener<'_, S> {
    fn fixed_pack(&self, pack: &FixedPack) -> S::Summary {
        let cards = pack.cards.iter().map(|&card| (card, 1.0)).collect();
        self.summarizer.and(self.summarizer.pack(Pack::Fixed(pack)), self.every_card(cards, None))
    }

    fn booster(&self, booster: &Booster) -> S::Summary {
        let cards = if self.summarizer.lists_cards() && booster.has_slot_of_new_names() {
            self.guessed(booster)
        } else if self.summarizer.lists_cards() {
            self.contents(booster, &booster.swaps).unwrap_or_else(|TooLarge| self.guessed(booster))
        } else {
            let mut sizes = Mixture::new(self.summarizer);
            for (layout, probability) in booster.layouts.chances() {
                let unlisted = self.draw(&[], booster.size(layout), Method::Independent, None);
                sizes.add_summary(probability, unlisted);
            }
            sizes.into_summary()
        };
        self.summarizer.and(self.summarizer.pack(Pack::Booster(booster)), cards)
    }

    /// Returns a stand-in for the cards of a booster whose swaps are too many to follow, or whose slots
    /// bear on one another.
    fn guessed(&self, booster: &Booster) -> S::Summary {
        let mut all = self.contents(booster, &[]).unwrap_or_else(|_| self.summarizer.nothing());
        for swap in &booster.swaps {
            let card = self.draw(&whole_group(&swap.sheet), 1, Method::Independent, None);
            all = self.summarizer.and(all, self.summarizer.perhaps(card));
        }
        self.summarizer.mark_dependent(&mut all);
        all
    }

    fn contents(&self, booster: &Booster, swaps: &[Swap]) -> Result<S::Summary, TooLarge> {
        let mut swaps = Swaps::new(swaps, self.model.catalogue);
        let empty = |(state, probability)| Outcome {
            state,
            probability,
            summary: self.summarizer.nothing(),
        };
        let beginnings: Outcomes<S> = swaps.beginnings()?.into_iter().map(empty).collect();
        // Layouts share their slots, so each slot is filled only once from each state.
        let mut filled = FxHashMap::<(usize, StateId), Outcomes<S>>::default();
        let mut packs = Mixture::new(self.summarizer);
        for (layout, probability) in booster.layouts.chances() {
            let mut so_far = beginnings.clone();
            for &slot in layout {
                so_far = and_then(self.summarizer, so_far, &mut |before| {
                    if let Some(known) = filled.get(&(slot, before.state)) {
                        return Ok(known.clone());
                    }
                    let outcomes = self.slot(&booster.slots[slot], &mut swaps, before.state)?;
                    filled.insert((slot, before.state), outcomes.clone());
                    Ok(outcomes)
                })?;
            }
            for pack in so_far.into_iter().filter(|pack| swaps.are_guesses_met(pack.state)) {
                packs.add_summary(probability * pack.probability, pack.summary);
            }
        }
        Ok(packs.into_summary())
    }

    fn slot(&self, slot: &Slot, swaps: &mut Swaps<'_>, start: StateId) -> Walked<S> {
        let mut mixture = Mixture::new(self.summarizer);
        for (parts, probability) in slot.chances() {
            let mut so_far = certainly(start, self.summarizer.nothing());
            for part in parts.iter().filter(|part| part.count > 0) {
                so_far = and_then(
                    self.summarizer,
                    so_far,
                    &mut |before| match self.part_by_groups(part, swaps, before.state) {
                        Err(TooLarge) if swaps.is_empty() => {
                            Ok(certainly(before.state, self.part_at_once(part)))
                        }
                        followed => followed,
                    },
                )?;
            }
            mixture.add_all(so_far, probability);
        }
        Ok(mixture.into_outcomes())
    }

    /// Sums up a part by following how many cards come from each group of its sheet.
    fn part_by_groups(&self, part: &Part, swaps: &mut Swaps<'_>, start: StateId) -> Walked<S> {
        let method = match part.repeats {
            Repeats::AsWeighted if swaps.is_empty() => return Err(TooLarge),
            Repeats::NewToPack => return Err(TooLarge),
            _ if part.count == 1 || part.sheet.prizes.len() == 1 => Method::Independent,
            Repeats::Allowed | Repeats::AsWeighted => Method::Independent,
            Repeats::Avoided if may_repeat(part) => return Err(TooLarge),
            Repeats::Never | Repeats::NeverByName | Repeats::Avoided => Method::EvenWithoutRepeats,
        };
        let groups = swaps.groups_of_part(part, method)?;
        let mut draws = FxHashMap::default();
        let mut mixture = Mixture::new(self.summarizer);
        for (filling, probability) in swaps.fillings(part, &groups, method, start)? {
            let mut summary = self.summarizer.nothing();
            for (group, &kept) in filling.kept.iter().enumerate().filter(|&(_, &kept)| kept > 0) {
                let draw = || self.draw(&groups[group], kept.into(), method, part.variant);
                let cards = draws.entry((group, kept)).or_insert_with(draw);
                summary = self.summarizer.and(summary, cards.clone());
            }
            for &(swap, group) in &filling.swapped_in {
                let card =
                    self.draw(swaps.incoming(swap, group), 1, Method::Independent, part.variant);
                summary = self.summarizer.and(summary, card);
            }
            mixture.add(swaps.state(filling.stages), probability, summary);
        }
        Ok(mixture.into_outcomes())
    }

    /// Sums up a part as one draw, which takes no account of swaps.
    fn part_at_once(&self, part: &Part) -> S::Summary {
        let cards = whole_group(&part.sheet);
        let method = match part.repeats {
            Repeats::AsWeighted => return self.every_card(cards, part.variant),
            Repeats::NeverByName | Repeats::NewToPack => Method::Dependent,
            _ if part.sheet.is_even() => Method::EvenWithFewRepeats,
            _ => Method::Dependent,
        };
        self.draw(&cards, part.count.into(), method, part.variant)
    }

    /// Sums up as many copies of each card as its weight.
    fn every_card(&self, cards: Group, variant: Option<Label>) -> S::Summary {
        let mut all = self.summarizer.nothing();
        for (card, copies) in cards {
            let copies = self.draw(&[(card, 1.0)], copies as u64, Method::Independent, variant);
            all = self.summarizer.and(all, copies);
        }
        all
    }

    fn draw(
        &self,
        cards: &[(PrintingIx, f64)],
        count: u64,
        method: Method,
        variant: Option<Label>,
    ) -> S::Summary {
        self.summarizer.draw(self.model, &packed(cards, method, variant), &Units::exactly(count))
    }
}

fn packed(cards: &[(PrintingIx, f64)], method: Method, variant: Option<Label>) -> Draw {
    let total: f64 = cards.iter().map(|(_, weight)| weight).sum();
    let prizes = cards.iter().map(|&(card, weight)| (Prize::Card(card), weight / total));
    Draw { is_packed: true, method, ..Draw::yielding(prizes.collect(), Yield::plain(variant)) }
}

/// Whether the cards that a part has given can be so much of its sheet that its redraws may all fail.
fn may_repeat(part: &Part) -> bool {
    let mut weights = part.sheet.weights.to_vec();
    weights.sort_unstable();
    let heaviest = weights.iter().rev().take(part.count as usize - 1);
    let total: f64 = weights.iter().map(|&weight| weight as f64).sum();
    heaviest.map(|&weight| weight as f64 / total).sum::<f64>() > SHARE_WITHOUT_REPEATS
}

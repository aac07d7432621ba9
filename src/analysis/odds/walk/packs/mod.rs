//! What packs hold.
//!
//! The cards of a sheet fall into groups that have one weight and that the swaps treat alike. Only
//! how many come from each group has to be followed, card by card; which ones they are is then an
//! even draw, with a closed form. A swap's card is taken as picked before the pack is filled, so
//! that it can take its place as soon as a card that fits it comes. Whether the swap is needless is
//! guessed at the start in both ways, and the packs that belie the guess are dropped.

mod parts;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::outcomes::Walked;
use super::picks::Drawn;
use super::{Mixture, Outcome, Pack, StateId, Summarizer, Walk, either_or};
use crate::analysis::chain::TooLarge;
use crate::analysis::odds::draw::{Draw, Method, Prize};
use crate::analysis::odds::model::{Model, SOMETIMES};
use crate::filter::{Label, PrintingIx};
use crate::resolve::booster::{Booster, Sheet, Slot, Swap};
use crate::resolve::entry::{Amount, Entry, FixedPack, Payout};

/// The most ways in which a pack's swaps can begin.
const MOST_BEGINNINGS: usize = 256;

impl<S: Summarizer> Walk<'_, S> {
    pub(super) fn packs(&mut self, entry: &Entry, amount: Amount, start: StateId) -> Walked<S> {
        let drawn = self.remembered(entry, amount, start, |walk, _| {
            let opener =
                Opener { summarizer: walk.summarizer, model: &walk.models[walk.within.deck] };
            let (summary, work) = match &entry.payout {
                Payout::Boosters(boosters) => {
                    let share = 1.0 / boosters.len() as f64;
                    let one = either_or(
                        walk.summarizer,
                        boosters.iter().map(|it| (opener.booster(it), share)),
                    );
                    let cards = boosters.iter().map(|booster| booster.printings.len()).sum();
                    (walk.summarizer.repeat(one, amount), cards)
                }
                Payout::Pack(pack) => (opener.fixed_pack(pack), pack.cards.len()),
                _ => return (None, 0),
            };
            (Some(Drawn { summary, may_fall_short: false }), work)
        })?;
        Ok(drawn.map_or_else(|| self.nothing(start), |it| Self::certainly(start, it.summary)))
    }
}

struct Opener<'a, S> {
    summarizer: &'a S,
    model: &'a Model<'a>,
}

/// Cards of one sheet that are alike, each with its weight.
type Group = Vec<(PrintingIx, f64)>;

/// How far one swap has got.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Stage {
    /// With a card of this group of its sheet.
    Waiting(usize),
    Done,
    /// The pack is guessed to hold a card that makes it needless.
    PerhapsNeedless,
    Needless,
}

/// One for each swap.
type Stages = Vec<Stage>;

type Opened<S> = Vec<Outcome<<S as Summarizer>::Summary, Stages>>;

/// A booster's swaps, each with the groups of its sheet.
type Swaps<'b> = [(&'b Swap, Vec<Group>)];

impl<S: Summarizer> Opener<'_, S> {
    fn fixed_pack(&self, pack: &FixedPack) -> S::Summary {
        let cards = self.whole(pack.cards.iter().map(|&card| (card, 1)), None);
        self.summarizer.and(self.summarizer.pack(Pack::Fixed(pack)), cards)
    }

    fn booster(&self, booster: &Booster) -> S::Summary {
        let cards = if self.summarizer.lists_cards() {
            self.contents(booster, &booster.swaps).unwrap_or_else(|TooLarge| self.guessed(booster))
        } else {
            let unlisted =
                |slots: &[_]| self.draw(&[], Booster::size(slots), Method::Independent, None);
            either_or(
                self.summarizer,
                booster.layouts.chances().map(|(it, chance)| (unlisted(it), chance)),
            )
        };
        self.summarizer.and(self.summarizer.pack(Pack::Booster(booster)), cards)
    }

    /// A stand-in, for swaps that are too many to follow.
    fn guessed(&self, booster: &Booster) -> S::Summary {
        let mut all = self.contents(booster, &[]).unwrap_or_else(|_| self.summarizer.nothing());
        for swap in &booster.swaps {
            let card = self.draw(&whole_group(&swap.sheet), 1, Method::Independent, None);
            let perhaps = [(card, SOMETIMES), (self.summarizer.nothing(), 1.0 - SOMETIMES)];
            all = self.summarizer.and(all, either_or(self.summarizer, perhaps));
        }
        self.summarizer.mark_dependent(&mut all);
        all
    }

    fn contents(&self, booster: &Booster, swaps: &[Swap]) -> Result<S::Summary, TooLarge> {
        let swaps: Vec<_> =
            swaps.iter().map(|it| (it, self.groups(&it.sheet, swaps, false))).collect();
        let beginnings = self.beginnings(&swaps)?;
        let mut known = FxHashMap::<(*const Slot, Stages), Opened<S>>::default();
        let mut packs = Mixture::new(self.summarizer);
        for (slots, chance) in booster.layouts.chances() {
            let mut so_far = beginnings.clone();
            for slot in slots {
                so_far = self.then(so_far, |stages| {
                    let key = (Arc::as_ptr(slot), stages.clone());
                    if !known.contains_key(&key) {
                        known.insert(key.clone(), self.slot(slot, &swaps, stages)?);
                    }
                    Ok(known[&key].clone())
                })?;
            }
            for pack in so_far.into_iter().filter(|it| !it.state.contains(&Stage::PerhapsNeedless))
            {
                packs.add((), chance * pack.chance, pack.summary);
            }
        }
        Ok(packs.into_outcomes().pop().map_or_else(|| self.summarizer.nothing(), |it| it.summary))
    }

    fn beginnings(&self, swaps: &Swaps<'_>) -> Result<Opened<S>, TooLarge> {
        let mut all = self.unchanged(&Stages::new(), self.summarizer.nothing());
        for (swap, groups) in swaps {
            let total: f64 = groups.iter().map(weight).sum();
            let waiting =
                groups.iter().enumerate().map(|(at, it)| (Stage::Waiting(at), weight(it) / total));
            let needless = swap.unless.as_ref().map(|_| (Stage::PerhapsNeedless, 1.0));
            let options: Vec<_> = waiting.chain(needless).collect();
            if all.len() * options.len() > MOST_BEGINNINGS {
                return Err(TooLarge);
            }
            all = self.then(all, |stages| {
                let outcome = |&(stage, chance)| Outcome {
                    state: [&stages[..], &[stage]].concat(),
                    chance,
                    summary: self.summarizer.nothing(),
                };
                Ok(options.iter().map(outcome).collect())
            })?;
        }
        Ok(all)
    }

    fn slot(&self, slot: &Slot, swaps: &Swaps<'_>, stages: &Stages) -> Result<Opened<S>, TooLarge> {
        let mut mixture = Mixture::new(self.summarizer);
        for (parts, chance) in slot.chances() {
            let mut so_far = self.unchanged(stages, self.summarizer.nothing());
            for part in parts.iter().filter(|part| part.count > 0) {
                so_far = self.then(so_far, |stages| match self.part(part, swaps, stages) {
                    Err(TooLarge) if swaps.is_empty() => {
                        Ok(self.unchanged(stages, self.unfollowed(part)))
                    }
                    followed => followed,
                })?;
            }
            mixture.add_all(so_far, chance);
        }
        Ok(mixture.into_outcomes())
    }

    /// Of each card, as often as it is counted.
    fn whole(
        &self,
        cards: impl Iterator<Item = (PrintingIx, u64)>,
        variant: Option<Label>,
    ) -> S::Summary {
        let mut all = self.summarizer.nothing();
        for (card, copies) in cards {
            all = self
                .summarizer
                .and(all, self.draw(&[(card, 1.0)], copies, Method::Independent, variant));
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
        let total: f64 = cards.iter().map(|(_, weight)| weight).sum();
        let prizes = cards.iter().map(|&(card, weight)| (Prize::Card(card), weight / total));
        let variants = variant.map(|variant| (variant, 1.0)).into_iter().collect();
        let draw =
            Draw { variants, is_packed: true, method, ..Draw::independent(prizes.collect()) };
        self.summarizer.draw(self.model, &draw, Amount::exactly(count))
    }

    fn unchanged(&self, stages: &Stages, summary: S::Summary) -> Opened<S> {
        vec![Outcome { state: stages.clone(), chance: 1.0, summary }]
    }

    fn then(
        &self,
        before: Opened<S>,
        mut next: impl FnMut(&Stages) -> Result<Opened<S>, TooLarge>,
    ) -> Result<Opened<S>, TooLarge> {
        let mut mixture = Mixture::new(self.summarizer);
        for first in before {
            let after = next(&first.state)?;
            for (summary, second) in std::iter::repeat_n(first.summary, after.len()).zip(after) {
                let summary = self.summarizer.and(summary, second.summary);
                mixture.add(second.state, first.chance * second.chance, summary);
            }
        }
        Ok(mixture.into_outcomes())
    }
}

fn weight(group: &Group) -> f64 {
    group.iter().map(|(_, weight)| weight).sum()
}

fn whole_group(sheet: &Sheet) -> Group {
    sheet.weighted().map(|(&card, weight)| (card, weight as f64)).collect()
}

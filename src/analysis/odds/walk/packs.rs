//! What packs hold.
//!
//! The cards of a sheet fall into groups that have one weight and that the swaps treat alike. Only
//! how many come from each group has to be followed, card by card; which ones they are is then an
//! even draw, with a closed form. A swap's card is taken as picked before the pack is filled, so
//! that it can take its place as soon as a card that fits it comes. Whether the swap is needless is
//! guessed at the start in both ways, and the packs that belie the guess are dropped.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::outcomes::Walked;
use super::picks::Drawn;
use super::{Mixture, Outcome, Pack, StateId, Summarizer, Walk, either_or};
use crate::analysis::chain::{Budget, TooLarge};
use crate::analysis::odds::draw::{Draw, Method, Prize};
use crate::analysis::odds::model::{Model, SOMETIMES};
use crate::filter::{Label, PrintingIx};
use crate::resolve::booster::{Booster, Part, Repeats, Sheet, Slot, Swap};
use crate::resolve::entry::{Amount, Entry, FixedPack, Payout};

/// Up to this share of a sheet, a part's redraws fail to avoid a repeat under once in 10^12.
const SHARE_WITHOUT_REPEATS: f64 = 0.42;
/// Counts of groups that may be gone through for one part.
const BUDGET: u64 = 200_000;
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

/// A part, as far as it has been filled.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Filling {
    stages: Stages,
    /// From each group.
    drawn: Vec<u32>,
    /// Of those, the cards that did not give way.
    kept: Vec<u32>,
    /// The cards that came in their place, by swap and group.
    swapped_in: Vec<(usize, usize)>,
}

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

    /// A part whose cards cannot be followed one by one.
    fn unfollowed(&self, part: &Part) -> S::Summary {
        let method = match part.repeats {
            Repeats::AsWeighted => {
                return self
                    .whole(part.sheet.weighted().map(|(&it, copies)| (it, copies)), part.variant);
            }
            _ if part.sheet.is_even() => Method::EvenWithFewRepeats,
            _ => Method::Dependent,
        };
        self.draw(&whole_group(&part.sheet), part.count.into(), method, part.variant)
    }

    fn part(&self, part: &Part, swaps: &Swaps<'_>, stages: &Stages) -> Result<Opened<S>, TooLarge> {
        let is_whole = part.repeats == Repeats::AsWeighted;
        let takes_out = match part.repeats {
            _ if part.count == 1 || part.sheet.prizes.len() == 1 => false,
            Repeats::Allowed | Repeats::AsWeighted => false,
            Repeats::Avoided if may_repeat(part) => return Err(TooLarge),
            Repeats::Never | Repeats::Avoided => true,
        };
        if is_whole && swaps.is_empty() {
            return Err(TooLarge);
        }
        let groups = if is_whole {
            part.sheet.weighted().map(|(&card, copies)| vec![(card, copies as f64)]).collect()
        } else {
            self.groups(&part.sheet, swaps.iter().map(|(swap, _)| *swap), takes_out)
        };
        let method = if takes_out { Method::EvenWithoutRepeats } else { Method::Independent };
        let mut known = FxHashMap::default();
        let mut mixture = Mixture::new(self.summarizer);
        for (filling, chance) in self.fillings(part, &groups, takes_out, swaps, stages)? {
            let mut summary = self.summarizer.nothing();
            for (at, &kept) in filling.kept.iter().enumerate().filter(|&(_, &kept)| kept > 0) {
                let draw = || self.draw(&groups[at], kept.into(), method, part.variant);
                summary = self
                    .summarizer
                    .and(summary, known.entry((at, kept)).or_insert_with(draw).clone());
            }
            for &(swap, group) in &filling.swapped_in {
                let card = self.draw(&swaps[swap].1[group], 1, Method::Independent, part.variant);
                summary = self.summarizer.and(summary, card);
            }
            mixture.add(filling.stages, chance, summary);
        }
        Ok(mixture.into_outcomes())
    }

    /// Each way to fill the part, with its chance.
    fn fillings(
        &self,
        part: &Part,
        groups: &[Group],
        takes_out: bool,
        swaps: &Swaps<'_>,
        stages: &Stages,
    ) -> Result<BTreeMap<Filling, f64>, TooLarge> {
        let none = vec![0; groups.len()];
        let empty = Filling {
            stages: stages.clone(),
            drawn: none.clone(),
            kept: none,
            swapped_in: Vec::new(),
        };
        let mut fillings = BTreeMap::from([(empty, 1.0)]);
        let mut budget = Budget(BUDGET);
        let totals: Vec<f64> = groups.iter().map(weight).collect();
        for _ in 0..part.count {
            budget.spend(fillings.len() * groups.len().saturating_mul(groups.len()))?;
            for (filling, chance) in std::mem::take(&mut fillings) {
                let mut weights = totals.clone();
                for ((weight, group), &drawn) in weights.iter_mut().zip(groups).zip(&filling.drawn)
                {
                    if part.repeats == Repeats::AsWeighted {
                        *weight -= f64::from(drawn);
                    } else if takes_out {
                        *weight = group[0].1 * (group.len() - drawn as usize) as f64;
                    }
                }
                let left = weights.into_iter().enumerate().filter(|&(_, weight)| weight > 0.0);
                // A whole sheet comes in its order.
                let most = if part.repeats == Repeats::AsWeighted { 1 } else { groups.len() };
                let left: Vec<_> = left.take(most).collect();
                let total: f64 = left.iter().map(|(_, weight)| weight).sum();
                for (group, weight) in left {
                    if let Some(next) = self.with_card(filling.clone(), group, groups, swaps) {
                        *fillings.entry(next).or_default() += chance * weight / total;
                    }
                }
            }
        }
        Ok(fillings)
    }

    /// With one more card of `group`, put through each swap. `None` if that belies a guess.
    fn with_card(
        &self,
        mut filling: Filling,
        group: usize,
        groups: &[Group],
        swaps: &Swaps<'_>,
    ) -> Option<Filling> {
        let catalogue = self.model.catalogue;
        let mut held = groups[group][0].0;
        let mut swapped_in = None;
        for (at, ((swap, incoming), stage)) in swaps.iter().zip(&mut filling.stages).enumerate() {
            match (*stage, swap.is_needless(held, catalogue)) {
                (Stage::PerhapsNeedless, true) => *stage = Stage::Needless,
                (Stage::Waiting(_) | Stage::Done, true) => return None,
                (Stage::Waiting(group), false)
                    if swap.fits(held, incoming[group][0].0, catalogue) =>
                {
                    held = incoming[group][0].0;
                    swapped_in = Some((at, group));
                    *stage = Stage::Done;
                }
                _ => {}
            }
        }
        filling.drawn[group] += 1;
        filling.kept[group] += u32::from(swapped_in.is_none());
        filling.swapped_in.extend(swapped_in);
        Some(filling)
    }

    /// The sheet's cards by how `swaps` treat them, and if asked by weight too.
    fn groups<'s>(
        &self,
        sheet: &Sheet,
        swaps: impl IntoIterator<Item = &'s Swap> + Clone,
        by_weight: bool,
    ) -> Vec<Group> {
        let catalogue = self.model.catalogue;
        let mut groups = BTreeMap::<_, Group>::new();
        for (&card, weight) in sheet.weighted() {
            let treatment = |swap: &Swap| {
                (
                    Swap::grade(card, catalogue),
                    swap.fits(card, card, catalogue),
                    swap.is_needless(card, catalogue),
                )
            };
            let treatments: Vec<_> = swaps.clone().into_iter().map(treatment).collect();
            groups
                .entry((treatments, by_weight.then_some(weight)))
                .or_default()
                .push((card, weight as f64));
        }
        groups.into_values().collect()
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

/// Whether the cards that a part has given can be so much of its sheet that its redraws may all fail.
fn may_repeat(part: &Part) -> bool {
    let mut chances: Vec<f64> = part.sheet.chances().map(|(_, chance)| chance).collect();
    chances.sort_by(|a, b| b.total_cmp(a));
    chances.iter().take(part.count as usize - 1).sum::<f64>() > SHARE_WITHOUT_REPEATS
}

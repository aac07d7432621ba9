//! The cards that one sheet gives to a pack, followed one by one through the swaps.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{Group, Opened, Opener, Stage, Stages, Swaps, weight, whole_group};
use crate::analysis::chain::{Budget, TooLarge};
use crate::analysis::odds::draw::Method;
use crate::analysis::odds::walk::{Mixture, Summarizer};
use crate::resolve::booster::{Part, Repeats, Sheet, Swap};

/// Up to this share of a sheet, a part's redraws fail to avoid a repeat under once in 10^12.
const SHARE_WITHOUT_REPEATS: f64 = 0.42;
/// Counts of groups that may be gone through for one part.
const BUDGET: u64 = 200_000;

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
    /// A part whose cards cannot be followed one by one.
    pub(super) fn unfollowed(&self, part: &Part) -> S::Summary {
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

    pub(super) fn part(
        &self,
        part: &Part,
        swaps: &Swaps<'_>,
        stages: &Stages,
    ) -> Result<Opened<S>, TooLarge> {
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
    pub(super) fn groups<'s>(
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
}

/// Whether the cards that a part has given can be so much of its sheet that its redraws may all fail.
fn may_repeat(part: &Part) -> bool {
    let mut chances: Vec<f64> = part.sheet.chances().map(|(_, chance)| chance).collect();
    chances.sort_by(|a, b| b.total_cmp(a));
    chances.iter().take(part.count as usize - 1).sum::<f64>() > SHARE_WITHOUT_REPEATS
}

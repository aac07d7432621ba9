//! Following the cards of a pack, one by one, through its swaps.
//!
//! A swap's card is taken as picked before the pack is filled, so that it can take its place as soon
//! as a card that fits it comes. Whether the swap is needless is guessed at the start in both ways,
//! and the packs that belie the guess are dropped.

use rustc_hash::FxHashMap;

use crate::analysis::budget::{Budget, TooLarge, Work};
use crate::analysis::odds::model::Method;
use crate::analysis::odds::walk::StateId;
use crate::filter::{Catalogue, PrintingIx};
use crate::resolve::booster::{Part, Repeats, Sheet, Swap};

/// The most ways in which the swaps of a pack can begin.
const MOST_BEGINNINGS: usize = 256;
/// So many parts of packs share one budget.
const PARTS_TO_A_BUDGET: usize = 50;

/// Cards of one sheet that are alike, each with its weight.
pub(super) type Group = Vec<(PrintingIx, f64)>;

/// How far one swap has got.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Stage {
    /// The swap waits with a card of this group of its sheet.
    Waiting(usize),
    Done,
    /// The pack is guessed to hold a card that makes the swap needless.
    PerhapsNeedless,
    Needless,
}

/// A part, as far as it has been filled.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Filling {
    /// The stage of each swap.
    pub(super) stages: Vec<Stage>,
    /// The number of cards drawn from each group.
    drawn: Vec<u32>,
    /// The number of cards from each group that did not give way to a swap.
    pub(super) kept: Vec<u32>,
    /// The swap and the group of each card that came in the place of another.
    pub(super) swapped_in: Vec<(usize, usize)>,
}

/// The swaps of a booster, and the states that they have been found in.
pub(super) struct Swaps<'a> {
    swaps: &'a [Swap],
    catalogue: &'a Catalogue,
    /// The groups of each swap's sheet.
    incoming: Vec<Vec<Group>>,
    /// The stages of the swaps in each state.
    stages: Vec<Vec<Stage>>,
    states: FxHashMap<Vec<Stage>, StateId>,
}

impl<'a> Swaps<'a> {
    pub(super) fn new(swaps: &'a [Swap], catalogue: &'a Catalogue) -> Self {
        let groups =
            |swap: &Swap| groups(whole_group(&swap.sheet), Method::Independent, swaps, catalogue);
        let incoming = swaps.iter().map(groups).collect();
        Self { swaps, catalogue, incoming, stages: Vec::new(), states: FxHashMap::default() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.swaps.is_empty()
    }

    pub(super) fn incoming(&self, swap: usize, group: usize) -> &Group {
        &self.incoming[swap][group]
    }

    pub(super) fn state(&mut self, stages: Vec<Stage>) -> StateId {
        *self.states.entry(stages).or_insert_with_key(|stages| {
            self.stages.push(stages.clone());
            StateId(self.stages.len() - 1)
        })
    }

    /// Whether a full pack in this state holds all the cards that it was guessed to.
    pub(super) fn are_guesses_met(&self, state: StateId) -> bool {
        !self.stages[state.0].contains(&Stage::PerhapsNeedless)
    }

    /// Returns the states in which an empty pack may start, each with its probability.
    pub(super) fn beginnings(&mut self) -> Result<Vec<(StateId, f64)>, TooLarge> {
        let mut all = vec![(Vec::new(), 1.0)];
        for (swap, groups) in self.swaps.iter().zip(&self.incoming) {
            let total: f64 = groups.iter().map(weight).sum();
            let waiting = (0..).map(Stage::Waiting).zip(groups.iter().map(|it| weight(it) / total));
            let needless = swap.unless.as_ref().map(|_| (Stage::PerhapsNeedless, 1.0));
            let options: Vec<_> = waiting.chain(needless).collect();
            if all.len() * options.len() > MOST_BEGINNINGS {
                return Err(TooLarge);
            }
            for (stages, probability) in std::mem::take(&mut all) {
                for &(stage, share) in &options {
                    all.push(([&stages[..], &[stage]].concat(), probability * share));
                }
            }
        }
        Ok(all.into_iter().map(|(stages, probability)| (self.state(stages), probability)).collect())
    }

    /// Fails if one name has printings of several rarities, of which only one can come.
    pub(super) fn groups_of_part(
        &self,
        part: &Part,
        method: Method,
    ) -> Result<Vec<Group>, TooLarge> {
        let mut cards = whole_group(&part.sheet);
        if part.repeats == Repeats::AsWeighted {
            return Ok(cards.into_iter().map(|card| vec![card]).collect());
        }
        if part.repeats == Repeats::NeverByName && method != Method::Independent {
            // No figure tells apart the printings of one name and rarity, so the first stands for all.
            let tier = |printing| self.catalogue.printing(printing).tier;
            let merged = |lot: Vec<(PrintingIx, u64)>| {
                let is_alike = lot.iter().all(|it| tier(it.0) == tier(lot[0].0));
                is_alike.then(|| (lot[0].0, lot.iter().map(|it| it.1 as f64).sum())).ok_or(TooLarge)
            };
            cards = part.lots(self.catalogue).into_iter().map(merged).collect::<Result<_, _>>()?;
        }
        Ok(groups(cards, method, self.swaps, self.catalogue))
    }

    /// Returns each way to fill the part from `start`, with its probability.
    pub(super) fn fillings(
        &self,
        part: &Part,
        groups: &[Group],
        method: Method,
        start: StateId,
    ) -> Result<FxHashMap<Filling, f64>, TooLarge> {
        let none = vec![0; groups.len()];
        let stages = self.stages[start.0].clone();
        let empty = Filling { stages, drawn: none.clone(), kept: none, swapped_in: Vec::new() };
        let mut fillings = FxHashMap::from_iter([(empty, 1.0)]);
        let budget = Budget::whole().part(PARTS_TO_A_BUDGET);
        let totals: Vec<f64> = groups.iter().map(weight).collect();
        let weight_left = |group: usize, drawn: u32| match (part.repeats, method) {
            (Repeats::AsWeighted, _) => totals[group] - f64::from(drawn),
            (_, Method::Independent) => totals[group],
            _ => groups[group][0].1 * (groups[group].len() - drawn as usize) as f64,
        };
        // A whole sheet comes in its order, so only the first group that is left can be next.
        let most_options = if part.repeats == Repeats::AsWeighted { 1 } else { groups.len() };
        for _ in 0..part.count {
            budget
                .spend(Work::Visit, fillings.len() * groups.len().saturating_mul(groups.len()))?;
            for (filling, probability) in std::mem::take(&mut fillings) {
                let weights = (0..groups.len()).map(|it| (it, weight_left(it, filling.drawn[it])));
                let options: Vec<_> = weights.filter(|it| it.1 > 0.0).take(most_options).collect();
                let total: f64 = options.iter().map(|(_, weight)| weight).sum();
                for (group, weight) in options {
                    if let Some(next) = self.with_card(filling.clone(), group, groups[group][0].0) {
                        *fillings.entry(next).or_default() += probability * weight / total;
                    }
                }
            }
        }
        Ok(fillings)
    }

    /// Adds a card of `group`, and puts it through each swap. Returns `None` if it belies a guess.
    fn with_card(&self, mut filling: Filling, group: usize, card: PrintingIx) -> Option<Filling> {
        let mut held = card;
        let mut swapped_in = None;
        for (position, (swap, stage)) in self.swaps.iter().zip(&mut filling.stages).enumerate() {
            match (*stage, swap.is_needless(held, self.catalogue)) {
                (Stage::PerhapsNeedless, true) => *stage = Stage::Needless,
                (Stage::Waiting(_) | Stage::Done, true) => return None,
                (Stage::Waiting(its_group), false) => {
                    let (incoming, _) = self.incoming[position][its_group][0];
                    if swap.fits(held, incoming, self.catalogue) {
                        held = incoming;
                        swapped_in = Some((position, its_group));
                        *stage = Stage::Done;
                    }
                }
                _ => {}
            }
        }
        filling.drawn[group] += 1;
        filling.kept[group] += u32::from(swapped_in.is_none());
        filling.swapped_in.extend(swapped_in);
        Some(filling)
    }
}

/// Groups a sheet's cards by how `swaps` treat them, and by weight unless picks are independent.
fn groups(cards: Group, method: Method, swaps: &[Swap], catalogue: &Catalogue) -> Vec<Group> {
    let mut groups = FxHashMap::<_, Group>::default();
    for (card, weight) in cards {
        let treatment = |swap: &Swap| {
            let grade = Swap::grade(card, catalogue);
            (grade, swap.fits(card, card, catalogue), swap.is_needless(card, catalogue))
        };
        let treatments: Vec<_> = swaps.iter().map(treatment).collect();
        let key = (treatments, (method != Method::Independent).then_some(weight.to_bits()));
        groups.entry(key).or_default().push((card, weight));
    }
    groups.into_values().collect()
}

fn weight(group: &Group) -> f64 {
    group.iter().map(|(_, weight)| weight).sum()
}

pub(super) fn whole_group(sheet: &Sheet) -> Group {
    sheet.weighted().map(|(&card, weight)| (card, weight as f64)).collect()
}

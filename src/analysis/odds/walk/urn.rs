//! A pool by the kinds of its names, for picks that are followed one by one.

use super::state::{NameCounts, NameState};
use crate::analysis::budget::{Budget, TooLarge, Work};
use crate::analysis::odds::model::{Kind, Kinds, Model};
use crate::resolve::entry::Entry;
use crate::resolve::pool::{Prize, Refusals, Rules};
use crate::resolve::terms::{PoolSpace, WeightedRun};

/// The twin of the roll's urn in the odds. Both must refuse the same names.
pub(super) struct KindUrn {
    runs: Vec<Run>,
    max_owned: Option<u32>,
}

/// A run of a pool, with only the slots of the name that stands for each kind.
struct Run {
    weight: f64,
    slots: Vec<(Kind, Prize, f64)>,
}

/// Something that the next pick can land on.
pub(super) struct Pick {
    pub(super) prize: Prize,
    pub(super) name: NameState,
    pub(super) probability: f64,
}

impl KindUrn {
    /// Returns the entry's pool as it is when the entry begins to pay.
    pub(super) fn new(
        entry: &Entry,
        rules: &Rules,
        model: &Model<'_>,
        kinds: &Kinds,
        budget: &Budget,
    ) -> Result<Self, TooLarge> {
        // The caller applies `unique`, through the bits that it passes to `picks`.
        let Refusals { unique: _, max_owned } = rules.refusals;
        let mut urn = Self { runs: Vec::new(), max_owned };
        let mut space = PoolSpace::default();
        let Some(pool) = model.pool(entry, &mut space) else { return Ok(urn) };
        for WeightedRun { weight, slots: all_slots } in pool.weighted_runs(|_| true) {
            budget.spend(Work::Figure, all_slots.len())?;
            let mut slots = Vec::new();
            for (prize, weight) in all_slots {
                // Such a pick counts toward the cap until the roll ends, which a state cannot say.
                if matches!(prize, Prize::UnknownItem { .. }) && urn.max_owned.is_some() {
                    return Err(TooLarge);
                }
                let name = prize.name(model.catalogue);
                let kind = kinds.of(name).filter(|&kind| kinds.members(kind).first == name);
                slots.extend(kind.map(|kind| (kind, prize, weight)));
            }
            budget.hold(slots.len(), size_of::<(Kind, Prize, f64)>())?;
            urn.runs.push(Run { weight, slots });
        }
        Ok(urn)
    }

    /// Returns the number of slots that stand for the kinds.
    pub(super) fn len(&self) -> usize {
        self.runs.iter().map(|run| run.slots.len()).sum()
    }

    /// Returns what the next pick can land on. It refuses a name that has any of the bits `taken`.
    pub(super) fn picks(&self, names: &NameCounts, taken: u64, kinds: &Kinds) -> Vec<Pick> {
        let is_open = |name: NameState| {
            name.taken & taken == 0 && self.max_owned.is_none_or(|cap| name.copies < cap)
        };
        let mut picks = Vec::new();
        let mut total = 0.0;
        for run in &self.runs {
            let first = picks.len();
            for &(kind, prize, weight) in &run.slots {
                for (name, count) in names.of(kind, kinds).filter(|&(name, _)| is_open(name)) {
                    picks.push(Pick { prize, name, probability: weight * count as f64 });
                }
            }
            let run_total: f64 = picks[first..].iter().map(|pick| pick.probability).sum();
            picks[first..].iter_mut().for_each(|pick| pick.probability *= run.weight / run_total);
            if picks.len() > first {
                total += run.weight;
            }
        }
        picks.iter_mut().for_each(|pick| pick.probability /= total);
        picks
    }
}

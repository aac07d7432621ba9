//! A wait as the passage of a chain.

use super::goal::Target;
use super::{Goal, Wait};
use crate::analysis::Figure;
use crate::analysis::chain::{Budget, Chain, Curve, Passage, TooLarge};
use crate::analysis::odds::memory::{Question, Span};
use crate::analysis::odds::steps::Extent;
use crate::analysis::odds::study::{Scope, Study};
use crate::analysis::odds::walk::Blank;

const BUDGET: u64 = 10_000_000;

impl Study<'_> {
    pub(super) fn solve_wait(&self, target: &Target) -> Result<(Chain, Passage), TooLarge> {
        let extent = Extent { goal: target.gain_needed(), ..Extent::ENDLESS };
        let chain = match target {
            Target::Amount { counted, .. } => {
                self.solve_gains(counted, extent, Budget(BUDGET), Ok)?
            }
            Target::Collection { copies, missing } => {
                let entries = self.entries(Scope::Table);
                let question = Question { entries: &entries, givers: None, span: Span::Collecting };
                let wanted = |name| if missing.contains_key(&name) { *copies } else { 0 };
                let (chain, _) = self.over_rolls(
                    &Blank::default(),
                    question,
                    &wanted,
                    Budget(BUDGET),
                    |walk| {
                        walk.chain(extent, |walk, _, outcome| {
                            let is_complete = walk
                                .states
                                .get(outcome.state)
                                .tally
                                .is_complete(walk.kinds.ok_or(TooLarge)?);
                            Ok(vec![(is_complete.into(), 1.0)])
                        })
                    },
                )?;
                chain
            }
        };
        let passage = chain.passage(extent.goal)?;
        Ok((chain, passage))
    }
}

impl Wait {
    /// With only what the curve tells.
    pub(super) fn of_curve(curve: &Curve, goal: &Goal<'_>) -> Self {
        let [median, p90, p99] = curve.quantiles;
        Self {
            ever: Figure::exact(curve.chance_at(u64::MAX)),
            mean: None,
            median,
            p90,
            p99,
            worst: None,
            within: goal.within.map(|rolls| Figure::exact(curve.chance_at(rolls))),
            curve: curve
                .points
                .iter()
                .map(|&(rolls, chance)| (rolls, Figure::exact(chance)))
                .collect(),
            simulation: None,
        }
    }
}

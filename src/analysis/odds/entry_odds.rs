//! How often an entry passes, and for how much.

use super::figure::{Figure, Moments};
use super::gives::Odds;
use super::ladder::climb;
use super::simulation;
use super::steps::amounts_when_passing;
use super::study::{EntryPasses, Study};
use super::units::Units;
use crate::resolve::entry::{Amount, Payout};

/// The odds of one entry.
#[derive(Debug)]
#[non_exhaustive]
pub struct EntryOdds<'a> {
    /// The chance that its `when` holds and its probability passes, or its `pity` is due.
    pub chance: Figure,
    /// Its least amount when it does pass.
    pub min: u64,
    /// Its greatest amount when it does pass.
    pub max: u64,
    /// Its mean amount over all rolls, passed or not.
    pub mean: Figure,
    /// What it then gives, which is less than the amount if its pool is empty or runs out.
    pub gives: Odds<'a>,
}

impl<'a> EntryOdds<'a> {
    pub(super) fn new(study: &Study<'_>, position: usize, gives: Odds<'a>) -> Self {
        let model = study.model();
        let entry = &model.entries[position];
        let modifiers = model.context.modifiers;
        let is_gold = matches!(entry.payout, Payout::Gold);
        let paid = |drawn| if is_gold { modifiers.gold(drawn) } else { drawn };
        let amount_now = entry.amount(model.moment());

        let walk = |names| amounts_when_passing(&study.models(), &study.roll, position, names);
        let solve = |ways: Vec<(Units, f64)>| {
            let (mut chance, mut mean) = (0.0, 0.0);
            let mut span = None;
            for (amount, probability) in ways.into_iter().filter(|way| way.1 > 0.0) {
                chance += probability;
                mean += probability * amount.mean_paid(&entry.payout, modifiers);
                span = Some(Amount { least: amount.least(), most: amount.most() }.widened_by(span));
            }
            Ok((
                Figure::exact(f64::min(chance, 1.0)),
                Figure::exact(mean),
                span.unwrap_or(amount_now),
            ))
        };
        let simulate = || {
            let passes = simulation::passes(study);
            let EntryPasses { chance, mean, amounts } = passes.entries[position];
            let span = amounts.unwrap_or(amount_now);
            let sampled = |seen: Moments, most| {
                Figure::sampled_mean(seen.padded_to(passes.trials), passes.trials, most)
            };
            (sampled(chance, 1.0), sampled(mean, paid(span.most) as f64), span)
        };
        let (chance, mean, span) = climb(walk, solve, simulate);
        Self { chance, min: paid(span.least), max: paid(span.most), mean, gives }
    }
}

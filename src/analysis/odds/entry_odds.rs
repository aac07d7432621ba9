//! How often an entry passes, and for how much.

use super::chances::Event;
use super::model::Model;
use super::one_roll::passings;
use super::{Figure, Odds};
use crate::resolve::entry::{Amount, Entry, Payout};

/// The odds of one entry.
#[derive(Debug)]
#[non_exhaustive]
pub struct EntryOdds<'a> {
    /// The chance that its `when` holds and its probability passes; with `pity`, in the long run.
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
    pub(super) fn new(entry: &Entry, gives: Odds<'a>) -> Self {
        let model = gives.study.model();
        let modifiers = model.context.modifiers;
        let is_gold = matches!(entry.payout, Payout::Gold);
        let paid = |drawn| if is_gold { modifiers.gold(drawn) } else { drawn };
        let mean_of =
            |amount: Amount| if is_gold { amount.mean_gold(modifiers) } else { amount.mean() };

        let mut span = entry.amount(model.moment());
        let Ok(mut ways) = passings(&gives.study.models(), entry) else {
            let chance = Self::simulated_chance(entry, &gives);
            let mean = chance.map(|chance| chance * mean_of(span));
            return Self { chance, min: paid(span.least), max: paid(span.most), mean, gives };
        };
        ways.retain(|&(_, chance)| chance > 0.0);
        let amounts = ways.iter().map(|(terms, _)| terms.amount);
        let hull =
            |a: Amount, b: Amount| Amount { least: a.least.min(b.least), most: a.most.max(b.most) };
        span = amounts.reduce(hull).unwrap_or(span);
        let chance = ways.iter().fold(0.0, |sum, (_, chance)| sum + chance).min(1.0);
        let mean =
            ways.iter().fold(0.0, |sum, (terms, chance)| sum + chance * mean_of(terms.amount));
        let [chance, mean] = [chance, mean].map(Figure::exact);
        Self { chance, min: paid(span.least), max: paid(span.most), mean, gives }
    }

    fn simulated_chance(entry: &Entry, gives: &Odds<'_>) -> Figure {
        let rough = Model { is_rough: true, ..gives.study.model() };
        let Some(rate) = rough.passing(entry).map(|terms| terms.rate()) else {
            return Figure::exact(0.0);
        };
        let Some(alone) = gives.events().get(&Event::AnyGrant) else {
            return Figure::unknown(rate);
        };
        // Loot shows when an entry paid, not when it passed; the two are in proportion.
        let passes_for_a_payment = rate / alone.figure.or_if_unseen(0.0).value();
        gives.pays().map(|pays| (pays * passes_for_a_payment).min(1.0))
    }
}

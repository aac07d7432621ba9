//! How often an entry passes, and for how much.

use super::figure::Figure;
use super::gives::Odds;
use super::ladder::climb;
use super::model::Terms;
use super::one_roll::closed_forms;
use super::steps::terms_when_passing;
use super::study::{Scope, Study};
use super::summarizers::{Chances, Event};
use crate::resolve::entry::{Amount, Payout};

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
    pub(super) fn new(study: &Study<'_>, position: usize, gives: Odds<'a>) -> Self {
        let model = study.model();
        let entry = &model.entries[position];
        let modifiers = model.context.modifiers;
        let is_gold = matches!(entry.payout, Payout::Gold);
        let paid = |drawn| if is_gold { modifiers.gold(drawn) } else { drawn };
        let mean_of =
            |amount: Amount| if is_gold { amount.mean_gold(modifiers) } else { amount.mean() };
        let amount_now = entry.amount(model.moment());

        let walk = |names| terms_when_passing(&study.models(), &study.starts, position, names);
        let solve = |ways: Vec<(Terms<'_>, f64)>| {
            let (mut chance, mut mean) = (0.0, 0.0);
            let mut span = None;
            for (Terms { amount, .. }, probability) in ways.into_iter().filter(|way| way.1 > 0.0) {
                chance += probability;
                mean += probability * mean_of(amount);
                let Amount { least, most } = span.unwrap_or(amount);
                span = Some(Amount { least: least.min(amount.least), most: most.max(amount.most) });
            }
            Ok((
                Figure::exact(f64::min(chance, 1.0)),
                Figure::exact(mean),
                span.unwrap_or(amount_now),
            ))
        };
        let simulate = || {
            let chance = simulated_chance(study, position, &gives);
            (chance, chance.map(|chance| chance * mean_of(amount_now)), amount_now)
        };
        let (chance, mean, span) = climb(walk, solve, simulate);
        Self { chance, min: paid(span.least), max: paid(span.most), mean, gives }
    }
}

/// Loot shows when an entry paid, not when it passed. The two are taken to be in proportion.
fn simulated_chance(study: &Study<'_>, position: usize, gives: &Odds<'_>) -> Figure {
    let Some(terms) = study.model().rough().terms(&study.table.entries[position]) else {
        return Figure::exact(0.0);
    };
    let guesses = closed_forms(study, Scope::Entry(position), Chances::AllButCards);
    let Some(paying) = guesses.iter().find(|odds| odds.event == Event::AnyGrant) else {
        return Figure::unknown(terms.rate());
    };
    let passes_for_a_payment = terms.rate() / paying.chance.or_if_unseen(0.0).value();
    gives.pays().map(|pays| (pays * passes_for_a_payment).min(1.0))
}

//! A table and its circumstances, as the walk reads them.

mod conditions;
mod dependencies;
mod draw;
mod kinds;
mod parts;
mod question;
mod recipe;
mod relevance;
mod spreads;
mod yields;

pub(super) use conditions::{Bits, Condition, Conditions, Interest, Sample};
pub(super) use dependencies::{Caps, Carried, Dependencies, changed_by};
pub(super) use draw::{Draw, DrawRequest, Method};
pub(super) use kinds::{Kind, Kinds, Sorter};
pub(super) use parts::independent_parts;
pub(super) use question::{Collection, EntrySet, Horizon, Names, Question, Span};
pub(super) use recipe::{Parts, Recipe};
pub(super) use relevance::Relevance;
pub(super) use spreads::{Spreads, slots_read};
pub(super) use yields::{Made, Yield};

use crate::filter::Catalogue;
use crate::resolve::entry::{Amount, Choice, Entry};
use crate::resolve::pool::Prize;
use crate::resolve::terms::{Moment, OpenPool, PoolSpace};
use crate::resolve::{Context, PreparedDeck, Resolver};
use crate::spec::Pity;

/// The stand-in for a probability that is not known.
pub(super) const SOMETIMES: f64 = 0.5;

/// A table as it is rolled against one deck.
#[derive(Clone, Copy)]
pub(super) struct Model<'a> {
    /// The entries of the whole table.
    pub(super) entries: &'a [Entry],
    pub(super) context: Context<'a>,
    /// The values of the variables before the first roll, by slot.
    pub(super) first_values: &'a [i64],
    /// The values of the variables at the point of the roll that is being looked at.
    pub(super) values: &'a [i64],
    pub(super) resolver: &'a Resolver,
    pub(super) catalogue: &'a Catalogue,
    pub(super) dependencies: &'a Dependencies<'a>,
    pub(super) deck: DeckRole,
    /// Whether the table's place is in the game. If it is not, the table pays nothing.
    pub(super) is_present: bool,
    pub(super) horizon: Horizon,
    /// Whether the variables that entries set or bind are unknown, so that whatever reads one is guessed.
    pub(super) is_rough: bool,
    /// Whether the player may have come to own more than they did at first.
    pub(super) may_own_more: bool,
}

/// What the context's deck is to the enemy.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum DeckRole {
    TheOnlyOne,
    OneOfSeveral,
    /// The deck stands in for a generated one, and has every card that can be generated.
    StandIn,
}

/// The terms of an entry, with its probability as a float.
#[derive(Clone, Copy)]
pub(super) struct Terms<'e> {
    /// The probability that the entry passes without the help of pity.
    probability: f64,
    pub(super) pity: Option<&'e Pity>,
    /// The run of misses that the entry meets, if that is known without following the counter.
    misses: Option<u32>,
    /// There is no amount yet if it is a late one.
    pub(super) amount: Option<Amount>,
}

impl<'a> Model<'a> {
    pub(super) fn against(self, deck: &'a PreparedDeck) -> Self {
        Self { context: self.context.enemy_deck(deck), ..self }
    }

    pub(super) fn rough(self) -> Self {
        Self { is_rough: true, ..self }
    }

    pub(super) fn with_any_holdings(self) -> Self {
        Self { may_own_more: true, ..self }
    }

    pub(super) fn moment(&self) -> Moment<'_> {
        Moment { context: &self.context, values: self.values }
    }

    /// Whether the game supplies the variable, so that no `set` changes it.
    pub(super) fn is_input(&self, slot: usize) -> bool {
        self.context.input(slot, &self.resolver.0.variables).is_some()
    }

    /// Returns the positions of all the table's entries.
    pub(super) fn all_positions(&self) -> Vec<usize> {
        (0..self.entries.len()).collect()
    }

    /// Returns the pool of an entry that draws loose cards or items, unless it has none now.
    pub(super) fn pool<'p>(
        &self,
        entry: &'p Entry,
        space: &'p mut PoolSpace,
    ) -> Option<OpenPool<'p>>
    where
        'a: 'p,
    {
        entry.payout.pool(&self.context, self.values, self.resolver, space)?.ok()
    }

    /// Returns all that the entry can draw, whatever the variables hold.
    pub(super) fn widest_pool(&self, entry: &Entry) -> Vec<Prize> {
        entry.payout.widest_pool(&self.context, self.catalogue)
    }

    pub(super) fn copies_owned(&self, prize: Prize) -> u32 {
        prize.copies_in(self.context.player(), self.catalogue)
    }

    /// Returns the terms of `entry`, or `None` if it is not rolled at all.
    pub(super) fn terms<'e>(&self, entry: &'e Entry) -> Option<Terms<'e>> {
        if !self.is_present {
            return None;
        }
        if self.is_rough && self.dependencies.terms_vary(entry) {
            // The guess has a second pick, by which the first may come to matter.
            let most =
                self.guessed_units(entry).most().max(2).min(entry.widest_terms().amount.most);
            let amount = Some(Amount { least: most.min(1), most });
            let guess = Terms { probability: SOMETIMES, pity: None, misses: None, amount };
            return entry.is_allowed(&self.context).then_some(guess);
        }
        let terms = entry.terms(self.moment()).ok()?;
        let is_known = |pity: &&Pity| {
            self.horizon == Horizon::NextRoll && !self.dependencies.is_coupled(&pity.key)
        };
        Some(Terms {
            probability: terms.chance.as_f64(),
            pity: terms.pity,
            misses: terms.pity.filter(is_known).map(|pity| self.first_misses(&pity.key)),
            amount: (!entry.has_late_amount()).then_some(terms.amount),
        })
    }

    /// Returns the player's run of misses under a pity's key, before the first roll.
    pub(super) fn first_misses(&self, key: &str) -> u32 {
        self.context.player().memory().misses(key)
    }

    /// Returns the weight of each entry, which is 0 for one that a pick cannot land on.
    pub(super) fn weights(&self, choice: &Choice) -> Vec<f64> {
        let mut weights: Vec<f64> = choice.weights(self.moment()).collect();
        if !self.is_rough {
            return weights;
        }
        let guess = weights.iter().copied().fold(1.0, f64::max);
        for (position, entry) in choice.entries.iter().enumerate() {
            let written = &choice.weights.each[position];
            let may_vary =
                written.formula().is_some_and(|it| self.dependencies.varies(&it.expression))
                    || (self.dependencies.terms_vary(entry) && !written.is_zero());
            if weights[position] == 0.0 && may_vary && entry.is_allowed(&self.context) {
                weights[position] = guess;
            }
        }
        weights
    }
}

/// Returns those of `models`, one for each deck, in which the pool of `entry` may differ.
pub(super) fn models_for<'m, 'a>(entry: &Entry, models: &'m [Model<'a>]) -> &'m [Model<'a>] {
    if entry.draws_from_deck() { models } else { &models[..1] }
}

impl Terms<'_> {
    /// Returns the probability that the entry passes. With pity, that is its rate in the long run,
    /// unless the run of misses is known.
    pub(super) fn rate(self) -> f64 {
        let Some(pity) = self.pity else { return self.probability };
        if let Some(misses) = self.misses {
            return self.rate_after(misses);
        }
        let after = f64::from(pity.after);
        if self.probability == 0.0 {
            return 1.0 / after;
        }
        // The entry pays once in each run, whose length is geometric and cut off at `after`.
        (self.probability / -((-self.probability).ln_1p() * after).exp_m1()).min(1.0)
    }

    /// Returns the run of misses that this `share` of the rolls in the long run meet at most.
    pub(super) fn misses_in_the_long_run(self, share: f64) -> u32 {
        let after = self.pity.map_or(1, |pity| pity.after);
        // A run of each length is as much rarer than the one before as a miss is likely.
        let log_miss = (-self.probability).ln_1p();
        let misses = match self.probability {
            0.0 => share * f64::from(after),
            _ => (share * (log_miss * f64::from(after)).exp_m1()).ln_1p() / log_miss,
        };
        (misses as u32).min(after.saturating_sub(1))
    }

    /// Returns the probability that the entry passes after a run of `misses`.
    pub(super) fn rate_after(self, misses: u32) -> f64 {
        let is_due = self.pity.is_some_and(|pity| misses.saturating_add(1) >= pity.after);
        if is_due { 1.0 } else { self.probability }
    }
}

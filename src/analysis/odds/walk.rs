//! The one walk over a table's entries.
//!
//! A roll is built from three operations: entries follow one another (and), one of several things
//! happens (or), and something is done a uniform number of times (repeat). A probability is an "or"
//! of the entry and nothing. Whatever can be carried through these three is a [`Summarizer`], and
//! the walk gives its summary of a whole roll without listing the outcomes.
//!
//! The operations assume that their parts are independent. Where they are not, as with two entries
//! that share a pity counter, the walk goes on as if they were and marks the summary as dependent.
//! It then still says what can come, but its figures have to be simulated.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::model::Model;
use crate::resolve::entry::{Amount, Choice, Entry, Payout};

/// A way to sum up what entries give.
pub(super) trait Summarizer {
    type Summary: Clone;

    /// Of an entry that does not pay.
    fn nothing(&self) -> Self::Summary;

    /// Of an entry that pays, and has no entries within it.
    fn leaf(&self, model: &Model<'_>, payout: &Payout, amount: Amount) -> Self::Summary;

    /// Of one after the other.
    fn and(&self, first: Self::Summary, second: Self::Summary) -> Self::Summary;

    /// Of exactly one of the options. Each has its chance, and these add up to 1.
    fn or(&self, options: impl Iterator<Item = (Self::Summary, f64)>) -> Self::Summary;

    /// Of `one`, as many times as the amount.
    fn repeat(&self, one: Self::Summary, amount: Amount) -> Self::Summary;

    /// Notes that `summary` was put together from parts that are not independent.
    fn mark_dependent(&self, _summary: &mut Self::Summary) {}
}

/// The summary of one roll of `entries`.
pub(super) fn summarize<'e, S: Summarizer>(
    summarizer: &S,
    model: &Model<'_>,
    entries: impl IntoIterator<Item = &'e Entry>,
) -> S::Summary {
    Walk { summarizer, model, shared_tables: FxHashMap::default() }.sequence(entries, Runs::Once)
}

/// How often an entry can be reached in one roll.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Runs {
    Once,
    Repeatedly,
}

struct Walk<'a, S: Summarizer> {
    summarizer: &'a S,
    model: &'a Model<'a>,
    /// By the address of the entries. Tables that each use the next twice would otherwise take
    /// exponential time.
    shared_tables: FxHashMap<(*const Entry, Runs), S::Summary>,
}

impl<S: Summarizer> Walk<'_, S> {
    fn sequence<'e>(
        &mut self,
        entries: impl IntoIterator<Item = &'e Entry>,
        runs: Runs,
    ) -> S::Summary {
        let mut entries = entries.into_iter();
        let Some(first) = entries.next() else { return self.summarizer.nothing() };
        let mut all = self.entry(first, runs);
        for entry in entries {
            let next = self.entry(entry, runs);
            all = self.summarizer.and(all, next);
        }
        all
    }

    fn entry(&mut self, entry: &Entry, runs: Runs) -> S::Summary {
        let Some(terms) = self.model.terms(entry) else { return self.summarizer.nothing() };
        let rate = terms.pass_rate();
        if rate == 0.0 || terms.amount.most == 0 {
            return self.summarizer.nothing();
        }
        let mut summary = self.payout(&entry.payout, terms.amount, runs);
        if rate < 1.0 {
            let options = [(summary, rate), (self.summarizer.nothing(), 1.0 - rate)];
            summary = self.summarizer.or(options.into_iter());
        }
        if self.model.dependencies.has_dependent_pity(terms, runs) {
            self.summarizer.mark_dependent(&mut summary);
        }
        summary
    }

    fn payout(&mut self, payout: &Payout, amount: Amount, runs: Runs) -> S::Summary {
        let runs = if amount.most > 1 { Runs::Repeatedly } else { runs };
        let one = match payout {
            Payout::Group(entries) => self.group(entries, runs),
            Payout::FirstOf(entries) => self.first(entries, runs),
            Payout::OneOf(choice) => {
                let mut pick = self.pick(choice, runs);
                if choice.unique && amount.most > 1 {
                    self.summarizer.mark_dependent(&mut pick);
                }
                pick
            }
            _ => return self.summarizer.leaf(self.model, payout, amount),
        };
        self.summarizer.repeat(one, amount)
    }

    fn pick(&mut self, choice: &Choice, runs: Runs) -> S::Summary {
        let summarizer = self.summarizer;
        let options = self.model.options(choice);
        if options.is_empty() {
            return summarizer.nothing();
        }
        summarizer.or(options.into_iter().map(|(entry, share)| (self.entry(entry, runs), share)))
    }

    fn first(&mut self, entries: &[Entry], runs: Runs) -> S::Summary {
        let mut options = Vec::new();
        let mut unpaid = 1.0;
        for entry in entries {
            let Some(terms) = self.model.terms(entry) else { continue };
            let share = unpaid * terms.pass_rate();
            if share > 0.0 {
                options.push((self.payout(&entry.payout, terms.amount, runs), share));
            }
            unpaid -= share;
        }
        if unpaid > 0.0 {
            options.push((self.summarizer.nothing(), unpaid));
        }
        self.summarizer.or(options.into_iter())
    }

    fn group(&mut self, entries: &Arc<[Entry]>, runs: Runs) -> S::Summary {
        let key = (entries.as_ptr(), runs);
        if let Some(known) = self.shared_tables.get(&key) {
            return known.clone();
        }
        let summary = self.sequence(entries.iter(), runs);
        if Arc::strong_count(entries) > 1 {
            self.shared_tables.insert(key, summary.clone());
        }
        summary
    }
}

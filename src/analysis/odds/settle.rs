//! Figures that depend on which names have come: exact if the names can be followed, else simulated.

use std::cell::{OnceCell, RefCell};

use rustc_hash::FxHashMap;

use super::Figure;
use super::chances::Event;
use super::counted::Counted;
use super::distribution::{ByTotal, Distribution};
use super::means::{Means, Totals};
use super::memory::{Memory, Question, Span};
use super::one_roll::{budget_for, exactly};
use super::study::{Scope, Study};
use super::walk::{Kind, Kinds};
use super::worth::Appraiser;
use crate::analysis::chain::Budget;
use crate::resolve::entry::Entry;

/// Following names costs more for each step than the other budgets reckon with.
const COST_OF_NAMES: u64 = 10;

/// Settles the chances of one scope. Names of one kind have one chance, which is worked out once.
pub(super) struct Settler<'a> {
    study: &'a Study<'a>,
    scope: Scope,
    kinds: OnceCell<Option<Kinds>>,
    known: RefCell<FxHashMap<Kind, Option<f64>>>,
}

impl<'a> Settler<'a> {
    pub(super) fn new(study: &'a Study<'a>, scope: Scope) -> Self {
        Self { study, scope, kinds: OnceCell::new(), known: RefCell::default() }
    }

    /// The chance of an event, given the walk's. It is 0 only if the event cannot happen after all.
    pub(super) fn settle(&self, event: Event, chance: Figure, is_dependent: bool) -> Figure {
        if !is_dependent {
            return chance.or_if_unseen(0.0);
        }
        if let Some(exact) = self.exactly(event) {
            return Figure::exact(exact.min(1.0));
        }
        if !self.study.may_sample {
            return chance.as_stand_in();
        }
        let hits = self.study.hits.get_or_init(|| self.study.trials().hits());
        hits.chance(self.scope, event).or_if_unseen(chance.value())
    }

    fn exactly(&self, event: Event) -> Option<f64> {
        let entries = self.study.entries(self.scope);
        let chance = |counted, shares| {
            let totals = self.study.follow_names(&entries, &counted, 1, shares)?;
            Some(if totals.contains_key(&0) { totals.get(&1).copied().unwrap_or(0.0) } else { 1.0 })
        };
        let Event::Name(name) = event else { return chance(Counted::Anything, 1) };
        let kinds = self.kinds.get_or_init(|| self.study.kinds(&entries)).as_ref()?;
        let kind = kinds.of(name)?;
        let work_out = || chance(Counted::Names(vec![kinds.first(kind)]), kinds.len());
        *self.known.borrow_mut().entry(kind).or_insert_with(work_out)
    }
}

impl Study<'_> {
    /// Makes those of an entry's `totals` exact that only the names kept from being so.
    pub(super) fn follow_names_for_means(
        &self,
        entry: &Entry,
        totals: &mut Totals,
        appraiser: Appraiser<'_>,
    ) {
        let entries = [entry];
        let Some(budget) = self.budget_for_names(&entries, 1) else { return };
        if totals.values().all(|estimate| !estimate.is_dependent) {
            return;
        }
        let question = Question { entries: &entries, givers: None, span: Span::OneRollWithNames };
        let Ok(followed) = exactly(&Means(appraiser), &self.models(), question, budget) else {
            return;
        };
        totals.retain(|total, estimate| match followed.get(total) {
            Some(exact) if estimate.is_dependent && !exact.is_dependent => {
                *estimate = *exact;
                true
            }
            found => found.is_some() || !estimate.is_dependent,
        });
    }

    /// The distribution in one roll, up to `cap`. It gets one of so many `shares` of the budget.
    pub(super) fn follow_names(
        &self,
        entries: &[&Entry],
        counted: &Counted,
        cap: u64,
        shares: usize,
    ) -> Option<ByTotal> {
        let budget = self.budget_for_names(entries, shares)?;
        let models = self.models();
        let question = Question {
            entries,
            givers: Some(&counted.givers(&models)),
            span: Span::OneRollWithNames,
        };
        exactly(&Distribution::up_to(cap, counted), &models, question, budget).ok()?
    }

    /// `None` if they are so many that one's share of the budget would not even list the names.
    fn kinds(&self, entries: &[&Entry]) -> Option<Kinds> {
        let mut budget = self.budget_for_names(entries, 1)?;
        let models = self.models();
        let question = Question { entries, givers: None, span: Span::OneRollWithNames };
        let memory = Memory::new(&models[0], question, &mut budget).ok()?;
        let kinds = Kinds::new(&models, &memory, &|_| 0, &|_| 0, &mut budget).ok()?;
        budget.spend(kinds.len().saturating_mul(kinds.prizes.len())).ok()?;
        Some(kinds)
    }

    /// `None` if following them would not help.
    fn budget_for_names(&self, entries: &[&Entry], shares: usize) -> Option<Budget> {
        let model = self.model();
        let budget = budget_for(entries, &model).0 / COST_OF_NAMES / shares as u64;
        model.dependencies.has_limits.then_some(Budget(budget))
    }
}

//! The part of a table that bears on a question, and what that part remembers.
//!
//! Five pity counters of 100 have ten billion states between them, but the wait for one item depends
//! on one counter. So the entries that give what is asked about are found first. What they read is
//! followed; the entries that change any of that bear on the question too; and so on, until nothing
//! is added. The walk passes over all other entries, and leaves all other variables as they are.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::model::Model;
use crate::analysis::chain::{Budget, TooLarge};
use crate::formula::Expression;
use crate::resolve::entry::{Entry, Payout};

/// Entries by their addresses.
pub(super) type EntrySet = FxHashSet<*const Entry>;

#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    /// The table's entries whose grants count.
    pub(super) entries: &'a [&'a Entry],
    /// Of all within them, those that can give what is asked about. `None` for all.
    pub(super) givers: Option<&'a EntrySet>,
    pub(super) span: Span,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Span {
    /// One roll, with the closed forms for names, and for pity where it has one.
    OneRoll,
    /// The same, with the names followed.
    OneRollWithNames,
    /// Rolls whose grants join the player's collection.
    ManyRolls,
    /// The same, where the collection is what is asked about.
    Collecting,
}

/// What one entry leaves for another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Carried<'a> {
    Variable(usize),
    Pity(&'a str),
    /// The copies of each name.
    Collection,
}

#[derive(Default)]
pub(super) struct Memory<'a> {
    /// The table's entries that bear on the question, in order, each with whether its grants count.
    pub(super) entries: Vec<(&'a Entry, bool)>,
    /// Those at all levels. `None` for all within `entries`.
    bearing: Option<EntrySet>,
    pub(super) carried: BTreeSet<Carried<'a>>,
    /// Those among `carried`, in order.
    pub(super) pity_keys: Vec<&'a str>,
}

impl<'a> Memory<'a> {
    /// Of entries that are taken to carry nothing.
    pub(super) fn none(entries: impl IntoIterator<Item = &'a Entry>) -> Self {
        Self {
            entries: entries.into_iter().map(|entry| (entry, true)).collect(),
            ..Self::default()
        }
    }

    pub(super) fn new(
        model: &Model<'a>,
        question: Question<'a>,
        budget: &mut Budget,
    ) -> Result<Self, TooLarge> {
        let mut search = Search::new(model, question);
        let mut entries = search.pass(question.entries.iter().map(|&entry| (entry, true)));
        if question.span == Span::Collecting {
            search.needed.insert(Carried::Collection);
        }
        let mut known = 0;
        while search.needed.len() > known && !search.needs_only_closed_forms() {
            budget.spend(model.dependencies.size)?;
            known = search.needed.len();
            let counted: EntrySet =
                question.entries.iter().map(|&it| std::ptr::from_ref(it)).collect();
            let is_counted = |entry| counted.contains(&std::ptr::from_ref(entry));
            entries = search.pass(model.entries.iter().map(|entry| (entry, is_counted(entry))));
        }
        if search.is_pity_at_its_rates() {
            search.needed.retain(|carried| !matches!(carried, Carried::Pity(_)));
        }
        let key = |carried: &Carried<'a>| {
            if let Carried::Pity(key) = carried { Some(*key) } else { None }
        };
        let pity_keys = search.needed.iter().filter_map(key).collect();
        Ok(Self { entries, bearing: Some(search.bearing), carried: search.needed, pity_keys })
    }

    pub(super) fn bears(&self, entry: &Entry) -> bool {
        self.bearing.as_ref().is_none_or(|bearing| bearing.contains(&std::ptr::from_ref(entry)))
    }

    pub(super) fn has(&self, carried: Carried<'_>) -> bool {
        self.carried.contains(&carried)
    }

    /// Each entry at any level that bears on the question, once.
    pub(super) fn all_entries(&self) -> Vec<&'a Entry> {
        let mut all = Vec::new();
        let mut seen = EntrySet::default();
        let mut pending: Vec<&Entry> = self.entries.iter().rev().map(|&(entry, _)| entry).collect();
        while let Some(entry) = pending.pop() {
            if self.bears(entry) && seen.insert(entry) {
                all.push(entry);
                pending.extend(entry.children().iter().rev());
            }
        }
        all
    }
}

struct Search<'a, 'm> {
    model: &'m Model<'a>,
    question: Question<'a>,
    needed: BTreeSet<Carried<'a>>,
    bearing: EntrySet,
    /// In this pass, whether any of a list of entries bears, so that a shared table is searched once.
    lists: FxHashMap<(*const Entry, Place), bool>,
}

/// What surrounds an entry.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Place {
    is_counted: bool,
    /// Within a `distinct` entry that bears, each draw bears on the others.
    do_draws_bear: bool,
}

impl<'a, 'm> Search<'a, 'm> {
    fn new(model: &'m Model<'a>, question: Question<'a>) -> Self {
        let needed = BTreeSet::new();
        Self { model, question, needed, bearing: EntrySet::default(), lists: FxHashMap::default() }
    }

    /// Those of `entries` that bear, by what is known to be needed so far.
    fn pass(&mut self, entries: impl Iterator<Item = (&'a Entry, bool)>) -> Vec<(&'a Entry, bool)> {
        self.lists.clear();
        let bears = |&(entry, is_counted): &_| {
            self.visit(entry, Place { is_counted, do_draws_bear: false })
        };
        entries.filter(bears).collect()
    }

    fn is_pity_at_its_rates(&self) -> bool {
        let is_tangled = |carried: &Carried<'_>| match carried {
            Carried::Pity(key) => self.model.dependencies.is_tangled(key),
            // In the long run a variable may come to follow a counter.
            Carried::Variable(_) => self.model.starts.is_long_run,
            Carried::Collection => false,
        };
        matches!(self.question.span, Span::OneRoll | Span::OneRollWithNames)
            && !self.needed.iter().any(is_tangled)
    }

    fn needs_only_closed_forms(&self) -> bool {
        self.needed.iter().all(|it| matches!(it, Carried::Pity(_))) && self.is_pity_at_its_rates()
    }

    /// Says whether `entry` bears, and if so notes what it reads.
    fn visit(&mut self, entry: &'a Entry, place: Place) -> bool {
        let children_bear = self.visit_list(entry.children(), place);
        if !children_bear && !self.bears_itself(entry, place) {
            return false;
        }
        if children_bear && entry.is_distinct() && !place.do_draws_bear {
            self.visit_list(entry.children(), Place { do_draws_bear: true, ..place });
        }
        self.bearing.insert(entry);
        self.note_terms(entry);
        self.note_payout(entry);
        for assignment in entry.assignments() {
            let formula = &assignment.value.expression;
            // If one formula of a `set` divides by zero, none is stored.
            if self.needed.contains(&Carried::Variable(assignment.slot))
                || !formula.divisions().is_empty()
            {
                self.note(formula);
            }
        }
        true
    }

    fn visit_list(&mut self, entries: &'a [Entry], place: Place) -> bool {
        if entries.is_empty() {
            return false;
        }
        if let Some(&known) = self.lists.get(&(entries.as_ptr(), place)) {
            return known;
        }
        let mut any_bears = false;
        for entry in entries {
            any_bears |= self.visit(entry, place);
        }
        self.lists.insert((entries.as_ptr(), place), any_bears);
        any_bears
    }

    fn bears_itself(&self, entry: &Entry, place: Place) -> bool {
        let is_needed = |carried| self.needed.contains(&carried);
        let gives = self.question.givers.is_none_or(|all| all.contains(&std::ptr::from_ref(entry)));
        let draws = entry.payout.rules().is_some();
        // The cards of a pack join the collection once the roll is over.
        let fills_packs = matches!(entry.payout, Payout::Pack(_) | Payout::Boosters(_))
            && matches!(self.question.span, Span::ManyRolls | Span::Collecting);
        (place.is_counted && gives)
            || (draws && place.do_draws_bear)
            || ((draws || fills_packs) && is_needed(Carried::Collection))
            || entry.assignments().iter().any(|it| is_needed(Carried::Variable(it.slot)))
            || entry.widest_terms().pity.is_some_and(|pity| is_needed(Carried::Pity(&pity.key)))
    }

    fn note_terms(&mut self, entry: &'a Entry) {
        for formula in entry.formulas_of_terms() {
            self.note(formula);
        }
        self.needed.extend(entry.widest_terms().pity.map(|pity| Carried::Pity(&pity.key)));
    }

    fn note_payout(&mut self, entry: &'a Entry) {
        for formula in entry.formulas_of_picks() {
            self.note(formula.expression);
        }
        let reads_holdings = entry.payout.rules().is_some_and(|rules| rules.reads_holdings());
        if reads_holdings && self.question.span != Span::OneRoll {
            self.needed.insert(Carried::Collection);
        }
        match &entry.payout {
            Payout::OneOf(choice) => {
                let conditions =
                    choice.entries.iter().filter_map(|it| it.extras.as_ref()?.condition.as_ref());
                conditions.for_each(|condition| self.note(&condition.expression));
                let weights = choice.weights.each.iter().filter_map(|weight| weight.formula());
                weights.for_each(|weight| self.note(&weight.expression));
            }
            Payout::FirstOf(entries) => {
                let last =
                    entries.iter().rposition(|it| self.bearing.contains(&std::ptr::from_ref(it)));
                entries[..last.unwrap_or(0)].iter().for_each(|earlier| self.note_terms(earlier));
            }
            _ => {}
        }
    }

    fn note(&mut self, formula: &Expression) {
        let read = formula.variables().into_iter();
        let set = read.filter(|&slot| self.model.dependencies.is_set(slot));
        self.needed.extend(set.map(Carried::Variable));
    }
}

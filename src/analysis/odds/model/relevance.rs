//! The part of a table that is relevant to a question, and what that part remembers.
//!
//! Five pity counters of 100 have ten billion states between them, but the wait for one item depends
//! on one counter. So the entries that give what is asked about are found first. What they read is
//! followed; the entries that change any of that are relevant too; and so on, until nothing is
//! added. The walk passes over all other entries, and leaves all other variables as they are.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Carried, EntrySet, Horizon, Model, Names, Question, changed_by};
use crate::analysis::budget::{Budget, TooLarge, Work};
use crate::filter::Label;
use crate::formula::Expression;
use crate::resolve::entry::{Entry, EntryId, Payout};
use crate::resolve::makeup::{Fact, Makeup};
use crate::spec::Pity;

#[derive(Default)]
pub(crate) struct Relevance<'a> {
    /// The relevant entries at the table's top level, in order.
    pub(crate) entries: Vec<TopEntry<'a>>,
    /// The relevant entries at all levels. `None` stands for all within `entries`.
    relevant: Option<EntrySet>,
    pub(crate) carried: FxHashSet<Carried<'a>>,
    /// The keys of the pity counters that are carried, sorted.
    pub(crate) pity_keys: Vec<&'a str>,
    /// The facts that the relevant formulas read, of a pick or of an owner.
    pub(crate) facts: Vec<Fact>,
    /// The keys of those, and of any other numbers that are needed.
    keys: FxHashSet<Label>,
}

#[derive(Clone, Copy)]
pub(crate) struct TopEntry<'a> {
    pub(crate) entry: &'a Entry,
    /// Whether the question is about its grants, and not only about the state that it leaves.
    pub(crate) is_counted: bool,
}

impl<'a> Relevance<'a> {
    /// Returns the relevance by which the entries at `positions` are taken to carry nothing.
    pub(crate) fn none(model: &Model<'a>, positions: &[usize]) -> Self {
        let counted = |&at: &usize| TopEntry { entry: &model.entries[at], is_counted: true };
        Self { entries: positions.iter().map(counted).collect(), ..Self::default() }
    }

    pub(crate) fn new(
        model: &Model<'a>,
        question: Question<'_>,
        budget: &Budget,
    ) -> Result<Self, TooLarge> {
        let mut search = Search {
            model,
            question,
            needed: FxHashSet::default(),
            newly_needed: Vec::new(),
            relevant: EntrySet::default(),
            positions: Vec::new(),
            lists: FxHashMap::default(),
            visits: 0,
            facts: Vec::new(),
            fact_slots: FxHashSet::default(),
            keys: question.interest.ranges().map(|(key, _)| key).collect(),
            has_new_keys: false,
        };
        search.pass(question.positions);
        if question.collection().is_some() {
            search.need(Carried::Collection);
        }
        while search.has_new_keys
            || (!search.newly_needed.is_empty() && !search.needs_only_closed_forms())
        {
            search.visits = 0;
            let changers = search.take_changers();
            search.pass(&changers);
            budget.spend(Work::Visit, search.visits)?;
        }
        let entries = search.top_entries();
        if search.has_pity_in_closed_form() {
            search.needed.retain(|carried| !matches!(carried, Carried::Pity(_)));
        }
        let mut pity_keys = Vec::new();
        for &carried in &search.needed {
            if let Carried::Pity(key) = carried {
                pity_keys.push(key);
            }
        }
        pity_keys.sort_unstable();
        let Search { relevant, needed, facts, keys, .. } = search;
        Ok(Self { entries, relevant: Some(relevant), carried: needed, pity_keys, facts, keys })
    }

    pub(crate) fn is_relevant(&self, entry: &Entry) -> bool {
        self.relevant.as_ref().is_none_or(|relevant| relevant.contains(&entry.id()))
    }

    /// Whether any of the makeup's parts are relevant. They never are to a walk that carries nothing.
    pub(crate) fn follows_parts_of(&self, makeup: &Makeup) -> bool {
        self.relevant.is_some() && makeup.parts.iter().any(|part| self.is_relevant(part))
    }

    /// Whether a number, a variant or a stat with this key is read.
    pub(crate) fn reads(&self, key: Label) -> bool {
        self.keys.contains(&key)
    }

    pub(crate) fn has(&self, carried: Carried<'_>) -> bool {
        self.carried.contains(&carried)
    }

    /// Returns the position of the pity's key among those that are carried, if it is one.
    pub(crate) fn counter(&self, pity: Option<&Pity>) -> Option<usize> {
        self.pity_keys.binary_search(&pity?.key.as_str()).ok()
    }

    /// Returns the relevant entries at all levels, each once.
    pub(crate) fn all_entries(&self) -> Vec<&'a Entry> {
        let mut all = Vec::new();
        let mut seen = EntrySet::default();
        let mut pending: Vec<&Entry> = self.entries.iter().rev().map(|top| top.entry).collect();
        while let Some(entry) = pending.pop() {
            if self.is_relevant(entry) && seen.insert(entry.id()) {
                all.push(entry);
                pending.extend(entry.children().iter().chain(entry.parts()).rev());
            }
        }
        all
    }
}

struct Search<'a, 's> {
    model: &'s Model<'a>,
    question: Question<'s>,
    needed: FxHashSet<Carried<'a>>,
    /// Those of `needed` whose changers have not been visited since.
    newly_needed: Vec<Carried<'a>>,
    relevant: EntrySet,
    /// The positions of the table's relevant entries, some of them more than once.
    positions: Vec<usize>,
    visits: usize,
    /// Whether each list of entries, known by its first, has a relevant one in this pass. A shared
    /// table is so searched only once.
    lists: FxHashMap<(EntryId, Surroundings), bool>,
    facts: Vec<Fact>,
    fact_slots: FxHashSet<usize>,
    keys: FxHashSet<Label>,
    /// Whether a key has been added since the relevant entries were last visited.
    has_new_keys: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Surroundings {
    is_counted: bool,
    /// Whether every pick matters: in a relevant `distinct` entry, where each depends on the rest, or under
    /// parts that change the state.
    needs_every_pick: bool,
    is_part: bool,
}

impl<'a> Search<'a, '_> {
    /// Notes the entries at `positions` that are relevant, by what is known to be needed so far.
    fn pass(&mut self, positions: &[usize]) {
        self.lists.clear();
        for &position in positions {
            let around =
                Surroundings { is_counted: self.is_counted(position), ..Surroundings::default() };
            if self.visit(&self.model.entries[position], around) {
                self.positions.push(position);
            }
        }
    }

    fn is_counted(&self, position: usize) -> bool {
        self.question.positions.binary_search(&position).is_ok()
    }

    /// Returns the positions of the entries that can change what has newly come to be needed.
    fn take_changers(&mut self) -> Vec<usize> {
        // What follows the last counted entry bears only on later rolls.
        let end = match self.question.positions.last() {
            Some(last) if self.model.horizon == Horizon::NextRoll => last + 1,
            _ => self.model.entries.len(),
        };
        let mut positions = Vec::new();
        if std::mem::take(&mut self.has_new_keys) {
            self.positions.sort_unstable();
            self.positions.dedup();
            positions.extend(&self.positions);
        }
        for carried in std::mem::take(&mut self.newly_needed) {
            if carried == Carried::Collection {
                positions.extend(0..end);
            }
            let changers = self.model.dependencies.changers(carried).iter().copied();
            positions.extend(changers.take_while(|&position| position < end));
        }
        positions.sort_unstable();
        positions.dedup();
        positions
    }

    fn top_entries(&mut self) -> Vec<TopEntry<'a>> {
        self.positions.sort_unstable();
        self.positions.dedup();
        let top = |&at: &usize| TopEntry {
            entry: &self.model.entries[at],
            is_counted: self.is_counted(at),
        };
        self.positions.iter().map(top).collect()
    }

    fn need(&mut self, carried: Carried<'a>) {
        if self.needed.insert(carried) {
            self.newly_needed.push(carried);
        }
    }

    fn has_pity_in_closed_form(&self) -> bool {
        let is_coupled = |carried: &Carried<'_>| match carried {
            Carried::Pity(key) => self.model.dependencies.is_coupled(key),
            // In the long run a variable may come to follow a counter.
            Carried::Variable(_) => self.model.horizon == Horizon::LongRun,
            Carried::Collection => false,
        };
        self.question.is_of_one_roll() && !self.needed.iter().any(is_coupled)
    }

    fn needs_only_closed_forms(&self) -> bool {
        self.needed.iter().all(|it| matches!(it, Carried::Pity(_)))
            && self.has_pity_in_closed_form()
    }

    /// Returns whether `entry` is relevant, and if so notes what it reads.
    fn visit(&mut self, entry: &'a Entry, around: Surroundings) -> bool {
        self.visits += 1;
        let in_parts = Surroundings { is_part: true, ..Surroundings::default() };
        let do_parts_change = self.visit_list(entry.parts(), in_parts);
        let needs_every_pick = around.needs_every_pick || do_parts_change;
        let has_relevant_child =
            self.visit_list(entry.children(), Surroundings { needs_every_pick, ..around });
        let mut is_relevant = has_relevant_child
            || self.is_relevant_itself(entry, Surroundings { needs_every_pick, ..around });

        // A part that is sought may be within any other part, but only within an item that counts.
        if around.is_counted
            && self.question.interest.has_parts()
            && (is_relevant || around.is_part)
        {
            let has_sought =
                self.visit_list(entry.parts(), Surroundings { is_counted: true, ..in_parts });
            if has_sought && around.is_part {
                self.visit_list(
                    entry.children(),
                    Surroundings { needs_every_pick: true, ..around },
                );
                is_relevant = true;
            }
        }
        if !is_relevant {
            return false;
        }
        if has_relevant_child && entry.is_distinct() && !needs_every_pick {
            self.visit_list(entry.children(), Surroundings { needs_every_pick: true, ..around });
        }
        self.relevant.insert(entry.id());
        self.note_entry(entry, around);
        true
    }

    // This is kept out of the frame of the recursion.
    #[inline(never)]
    fn note_entry(&mut self, entry: &'a Entry, around: Surroundings) {
        self.note_terms(entry);
        self.note_payout(entry, around);
        entry.makeup().into_iter().for_each(|makeup| self.note_makeup(makeup));
        for assignment in entry.assignments().iter().chain(entry.bindings()) {
            let formula = &assignment.value.expression;
            // If one formula of a `set` or a `let` divides by zero, none takes effect.
            if self.needed.contains(&Carried::Variable(assignment.slot))
                || self.model.dependencies.may_fail(formula)
            {
                self.note(formula);
            }
        }
    }

    fn visit_list(&mut self, entries: &'a [Entry], around: Surroundings) -> bool {
        let Some(first) = entries.first() else { return false };
        if let Some(&known) = self.lists.get(&(first.id(), around)) {
            return known;
        }
        let mut has_relevant = false;
        for entry in entries {
            has_relevant |= self.visit(entry, around);
        }
        self.lists.insert((first.id(), around), has_relevant);
        has_relevant
    }

    fn is_relevant_itself(&self, entry: &Entry, around: Surroundings) -> bool {
        let is_needed = |carried| self.needed.contains(&carried);
        let gives = self.question.givers.is_none_or(|givers| givers.contains(&entry.id()));
        let draws = entry.payout.rules().is_some();
        // The cards of a pack join the collection once the roll is over.
        let fills_packs = matches!(entry.payout, Payout::Pack(_) | Payout::Boosters(_))
            && !self.question.is_of_one_roll();
        (around.is_counted && gives)
            || (draws && around.needs_every_pick)
            || ((draws || fills_packs) && !around.is_part && is_needed(Carried::Collection))
            || changed_by(entry).any(is_needed)
    }

    fn note_terms(&mut self, entry: &'a Entry) {
        for formula in entry.formulas_of_terms() {
            self.note(formula);
        }
        if let Some(pity) = entry.pity() {
            self.need(Carried::Pity(&pity.key));
        }
    }

    fn note_payout(&mut self, entry: &'a Entry, around: Surroundings) {
        for formula in entry.formulas_of_picks() {
            self.note(formula.expression);
        }
        let has_closed_form = self.question.is_of_one_roll()
            && self.question.names == Names::InClosedForm
            && !around.is_part;
        if entry.payout.rules().is_some_and(|rules| rules.reads_holdings()) && !has_closed_form {
            self.need(Carried::Collection);
        }
        match &entry.payout {
            Payout::OneOf(choice) => {
                let conditions = choice.entries.iter().filter_map(Entry::condition);
                conditions.for_each(|condition| self.note(&condition.expression));
                let weights = choice.weights.each.iter().filter_map(|weight| weight.formula());
                weights.for_each(|weight| self.note(&weight.expression));
            }
            Payout::FirstOf(entries) => {
                let last = entries.iter().rposition(|it| self.relevant.contains(&it.id()));
                entries[..last.unwrap_or(0)].iter().for_each(|earlier| self.note_terms(earlier));
            }
            _ => {}
        }
    }

    fn note_makeup(&mut self, makeup: &Makeup) {
        makeup.stack.iter().for_each(|stack| self.note(&stack.expression));
        for number in &makeup.numbers {
            let formula = &number.value.expression;
            if self.keys.contains(&number.name.key) || self.model.dependencies.may_fail(formula) {
                self.has_new_keys |= self.keys.insert(number.name.key);
                self.note(formula);
            }
        }
        if let Some(variants) = &makeup.variants {
            let is_read = self.facts.iter().any(|fact| variants.bear_on(fact));
            if is_read || self.question.interest.has_variants || variants.may_divide_by_zero {
                variants.formulas().for_each(|formula| self.note(formula));
            }
        }
    }

    fn note(&mut self, formula: &Expression) {
        for slot in formula.variables() {
            if self.model.dependencies.is_changed(slot) {
                self.need(Carried::Variable(slot));
            }
        }
        for read in formula.facts() {
            if self.fact_slots.insert(read.slot) {
                let fact = Fact::new(&read.name, self.model.resolver);
                self.keys.insert(fact.key);
                self.has_new_keys = true;
                self.facts.push(fact);
            }
        }
    }
}

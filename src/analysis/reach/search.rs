//! Rolling tables in every way that they can go.

use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;
use std::slice;

use rustc_hash::{FxHashMap, FxHashSet};

use super::samples::Samples;
use crate::analysis::budget::{self, Budget, TooLarge};
use crate::diagnostic::{Code, Diagnostic};
use crate::formula::{Declared, Expression};
use crate::resolve::entry::{Amount, Choice, Entry, EntryId, Payout, visit_all};
use crate::resolve::extras::{Assignment, FormulaUse};
use crate::resolve::terms::{Moment, PassedOver};
use crate::resolve::{Context, PlayerTable, Resolver};
use crate::text::join_words;

/// The value of each variable.
type State = Vec<i64>;
type States = BTreeSet<State>;

#[derive(Default)]
pub(super) struct Found {
    paying: FxHashSet<EntryId>,
    /// A finding for each division by zero, with the first values under which it was met.
    pub(super) divisions: Vec<Diagnostic>,
    /// Whether the search came to an end within its budget.
    pub(super) is_complete: bool,
    /// The variables that may come to values which the search has not seen.
    pub(super) unfollowed: BTreeSet<usize>,
}

impl Found {
    pub(super) fn pays(&self, entry: &Entry) -> bool {
        self.paying.contains(&entry.id())
    }
}

pub(super) fn search(
    tables: &[&PlayerTable],
    resolver: &Resolver,
    free: &BTreeSet<usize>,
) -> Found {
    let declared = &resolver.0.variables;
    let mut search = Search {
        declared,
        context: Context::most_generous(),
        open: free.clone(),
        free,
        samples: FxHashMap::default(),
        reported: FxHashSet::default(),
        budget: Budget::new(budget::REACH),
        found: Found::default(),
    };
    let mut seen = States::from([declared.iter().map(|(_, variable)| variable.start).collect()]);
    search.found.is_complete = search.all_rolls(tables, &mut seen).is_ok();
    if !search.found.is_complete {
        let values =
            |&slot: &usize| seen.iter().map(|state| state[slot]).collect::<FxHashSet<_>>().len();
        let followed = (0..declared.iter().count()).filter(|slot| !free.contains(slot));
        search.found.unfollowed.extend(followed.max_by_key(values));
    }
    search.found
}

struct Search<'a> {
    declared: &'a Declared,
    context: Context<'a>,
    free: &'a BTreeSet<usize>,
    /// The free variables to which no entry under way has given a value.
    open: BTreeSet<usize>,
    /// The samples for each entry, under the variables that are open there.
    samples: FxHashMap<(EntryId, BTreeSet<usize>), Rc<Samples>>,
    /// The divisions that have been reported: the entry, the key, the formula and the place in it.
    reported: FxHashSet<(EntryId, &'static str, String, usize)>,
    budget: Budget,
    found: Found,
}

/// The states in which an entry can end.
#[derive(Default)]
struct Ends {
    passed: States,
    may_fail: bool,
}

impl Search<'_> {
    fn all_rolls(&mut self, tables: &[&PlayerTable], seen: &mut States) -> Result<(), TooLarge> {
        let mut queue: VecDeque<State> = seen.iter().cloned().collect();
        while let Some(state) = queue.pop_front() {
            for table in tables {
                let ends = self.sequence(&table.entries, &state)?;
                queue.extend(ends.into_iter().filter(|end| seen.insert(end.clone())));
            }
        }
        Ok(())
    }

    fn sequence(&mut self, entries: &[Entry], start: &State) -> Result<States, TooLarge> {
        let mut states = States::from([start.clone()]);
        for entry in entries {
            for state in std::mem::take(&mut states) {
                states.extend(self.first_of(slice::from_ref(entry), &state)?);
            }
        }
        Ok(states)
    }

    fn first_of(&mut self, entries: &[Entry], start: &State) -> Result<States, TooLarge> {
        let mut states = States::new();
        for entry in entries {
            let ends = self.entry(entry, start)?;
            states.extend(ends.passed);
            if !ends.may_fail {
                return Ok(states);
            }
        }
        states.insert(start.clone());
        Ok(states)
    }

    /// Tries the entry at each value of the open variables that it reads.
    fn entry(&mut self, entry: &Entry, start: &State) -> Result<Ends, TooLarge> {
        let samples = self.samples_for(entry);
        let slots = || samples.by_slot.iter().map(|&(slot, _)| slot);
        slots().for_each(|slot| _ = self.open.remove(&slot));
        let mut ends = Ends { may_fail: !samples.is_complete, ..Ends::default() };
        let mut state = start.clone();
        for number in 0..samples.len() {
            self.budget.spend(1)?;
            samples.apply(number, &mut state);
            let tried = self.attempt(entry, &state)?;
            ends.may_fail |= tried.may_fail;
            for mut end in tried.passed {
                // Whatever an entry sets a free variable to, it is tried at every value again.
                self.free.iter().for_each(|&slot| end[slot] = start[slot]);
                ends.passed.insert(end);
            }
        }
        self.open.extend(slots());
        Ok(ends)
    }

    fn samples_for(&mut self, entry: &Entry) -> Rc<Samples> {
        let key = (entry.id(), self.open.clone());
        if let Some(known) = self.samples.get(&key) {
            return Rc::clone(known);
        }
        let mut formulas: Vec<&Expression> =
            entry.formulas().iter().map(|it| it.expression).collect();
        // Which of its entries pays depends on all their terms at once.
        if matches!(entry.payout, Payout::OneOf(_) | Payout::FirstOf(_)) {
            formulas.extend(entry.children().iter().flat_map(Entry::formulas_of_terms));
        }
        let read = formulas.iter().flat_map(|formula| formula.variables());
        let slots = read.filter(|slot| self.open.contains(slot)).collect();
        let samples = Rc::new(Samples::new(&slots, &formulas, self.declared));
        let mut sets_a_free_one = false;
        visit_all(slice::from_ref(entry), |inner| {
            sets_a_free_one |= inner.assignments().iter().any(|it| slots.contains(&it.slot));
        });
        if !samples.is_complete {
            self.assume_anything(slice::from_ref(entry));
        } else if sets_a_free_one {
            self.assume_anything(entry.children());
        }
        self.samples.insert(key, Rc::clone(&samples));
        samples
    }

    /// Takes it that `entries`, and all within them, can pay and can set anything.
    fn assume_anything(&mut self, entries: &[Entry]) {
        visit_all(entries, |inner| {
            self.found.paying.insert(inner.id());
            self.found.unfollowed.extend(inner.assignments().iter().map(|it| it.slot));
        });
    }

    fn attempt(&mut self, entry: &Entry, state: &State) -> Result<Ends, TooLarge> {
        let terms = match entry.terms_if_allowed(Moment { context: &self.context, values: state }) {
            Ok(terms) if !terms.chance.is_never() || terms.pity.is_some() => terms,
            failed => {
                if matches!(failed, Err(PassedOver::DivisionByZero)) {
                    self.note_division(entry, state);
                }
                return Ok(Ends { may_fail: true, ..Ends::default() });
            }
        };
        if terms.amount.most > 0 || !entry.assignments().is_empty() {
            self.found.paying.insert(entry.id());
        }
        let mut passed = States::new();
        for mut end in self.units(entry, terms.amount, state)? {
            if Assignment::store_all(entry.assignments(), &mut end, &mut Vec::new(), |_| false)
                .is_err()
            {
                self.note_division(entry, &end);
            }
            passed.insert(end);
        }
        Ok(Ends { passed, may_fail: !terms.chance.is_certain() || entry.needs_circumstances() })
    }

    fn units(&mut self, entry: &Entry, amount: Amount, start: &State) -> Result<States, TooLarge> {
        let mut so_far = States::from([start.clone()]);
        if entry.children().is_empty() {
            return Ok(so_far);
        }
        let mut ends = if amount.least == 0 { so_far.clone() } else { States::new() };
        for units in 1..=amount.most {
            let mut next = States::new();
            for state in &so_far {
                next.extend(self.unit(entry, state)?);
            }
            let has_settled = next == so_far;
            if units >= amount.least || has_settled {
                ends.extend(next.iter().cloned());
            }
            if has_settled {
                break;
            }
            so_far = next;
        }
        Ok(ends)
    }

    fn unit(&mut self, entry: &Entry, state: &State) -> Result<States, TooLarge> {
        self.budget.spend(1)?;
        if let Some(rules) = entry.payout.rules() {
            let mut ends = self.sequence(rules.otherwise(), state)?;
            ends.extend(self.sequence(rules.replacements(), state)?);
            ends.insert(state.clone());
            return Ok(ends);
        }
        match &entry.payout {
            Payout::OneOf(choice) => self.choice(choice, state),
            Payout::FirstOf(entries) => self.first_of(entries, state),
            _ => self.sequence(entry.children(), state),
        }
    }

    fn choice(&mut self, choice: &Choice, state: &State) -> Result<States, TooLarge> {
        let mut ends = States::new();
        let mut may_pick_none = true;
        for (entry, weight) in choice.entries.iter().zip(&choice.weights.each) {
            match (entry.holds_for(state), weight.value(state)) {
                (Ok(true), Ok(weight)) if weight > 0.0 => {
                    ends.extend(self.first_of(slice::from_ref(entry), state)?);
                    may_pick_none &= choice.unique || entry.needs_circumstances();
                }
                (Err(_), _) => self.note_division(entry, state),
                (Ok(true), Err(_)) => {
                    let formula =
                        weight.formula().map(|it| FormulaUse::new(&entry.site, "weight", it));
                    self.note_first_division(entry, formula, state);
                }
                _ => {}
            }
        }
        if may_pick_none {
            ends.insert(state.clone());
        }
        Ok(ends)
    }

    fn note_division(&mut self, entry: &Entry, state: &State) {
        let mut formulas = entry.formulas();
        formulas.retain(|formula| formula.key != "weight");
        // `when` and `probability` are worked out first, and may guard the others.
        formulas.sort_by_key(|formula| (formula.key != "when", formula.key != "probability"));
        self.note_first_division(entry, formulas, state);
    }

    fn note_first_division<'f>(
        &mut self,
        entry: &Entry,
        formulas: impl IntoIterator<Item = FormulaUse<'f>>,
        state: &State,
    ) {
        let failing = |it: FormulaUse<'f>| Some((it, it.expression.failing_division(state)?));
        let Some((formula, span)) = formulas.into_iter().find_map(failing) else { return };
        let text = formula.text.as_str();
        if !self.reported.insert((entry.id(), formula.key, text.to_owned(), span.start)) {
            return;
        }
        let value = |slot: usize| format!("`{}` is {}", self.declared.at(slot).0, state[slot]);
        let values = join_words(formula.expression.variables().into_iter().map(value), "and");
        self.found.divisions.push(
            Diagnostic::warning(Code::Formula, format!("this divides by zero when {values}"))
                .with_help("the entry is then passed over; guard it with `if`, `max` or a `when`")
                .at(formula.site.formula(formula.key, text, span)),
        );
    }
}

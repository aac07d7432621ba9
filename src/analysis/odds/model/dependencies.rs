//! Where one part of a roll depends on another, so that the odds have no closed form.
//!
//! A variable carries over if some entry sets it, and a pity counter if one roll can use it twice.
//! The copies granted so far carry over if they can bring a name up to its `maxOwned`. Most caps are
//! never reached within one roll, and then the draw is as plain as any other.

use std::slice;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Horizon;
use crate::filter::Label;
use crate::formula::{Expression, Whose};
use crate::resolve::PlayerTable;
use crate::resolve::entry::{Entry, Payout, visit_all};
use crate::resolve::makeup::Makeup;
use crate::resolve::pool::Name;

/// Something that one entry leaves for another, and that a state therefore holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Carried<'a> {
    Variable(usize),
    Pity(&'a str),
    /// The player's copies of each name.
    Collection,
}

#[derive(Default)]
pub(crate) struct Dependencies<'a> {
    /// The slots of the variables that some entry sets.
    set_variables: FxHashSet<usize>,
    /// The slots of the variables that some `let` binds.
    bound_variables: FxHashSet<usize>,
    /// Whether `owner.NAME` is read where there is no owner.
    has_ownerless_facts: bool,
    /// The keys of the numbers that can bear on how many copies come.
    deciding_numbers: FxHashSet<Label>,
    /// Whether a makeup may make a pick come as anything but one copy.
    pub(crate) has_uneven_picks: bool,
    pub(crate) has_parts: bool,
    /// For each variable and pity counter, the positions of the table's entries that can change or bind it.
    changers: FxHashMap<Carried<'a>, Vec<usize>>,
    /// The pity keys whose entries have no closed form.
    coupled_pity: FxHashSet<&'a str>,
    /// Whether any pick can depend on which names came before.
    pub(crate) depends_on_earlier_picks: bool,
    /// How near one roll can come to the limits. If that is not known, it may reach any of them.
    pub(crate) caps: Option<Caps>,
}

/// How near one roll can come to the limits on names.
#[derive(Default)]
pub(crate) struct Caps {
    /// The names that a roll can bring up to a `maxOwned`, and then draw again.
    pub(crate) reachable: FxHashSet<Name>,
    /// The most loose cards and items in a roll.
    pub(crate) most_grants: f64,
}

impl<'a> Dependencies<'a> {
    /// Finds all but the caps, which depend on the deck and the player.
    pub(crate) fn new(table: &'a PlayerTable, horizon: Horizon) -> Self {
        let entries = &*table.entries;
        let mut all = Self { has_ownerless_facts: !table.ownerless.is_empty(), ..Self::default() };
        let mut has_pity = false;
        visit_all(entries, |entry| {
            all.set_variables.extend(entry.assignments().iter().map(|assignment| assignment.slot));
            all.bound_variables.extend(entry.bindings().iter().map(|binding| binding.slot));
            entry.makeup().into_iter().for_each(|makeup| all.note_makeup(makeup));
            all.depends_on_earlier_picks |= depends_on_earlier_picks(entry);
            has_pity |= entry.pity().is_some();
        });
        if has_pity || all.changes_variables() {
            all.find_changers(entries);
            all.coupled_pity = all.find_coupled_pity(entries, horizon);
        }
        all
    }

    fn note_makeup(&mut self, makeup: &Makeup) {
        self.deciding_numbers.extend(makeup.reads.stack.iter().map(|read| read.fact.key));
        for number in &makeup.numbers {
            if self.may_fail(&number.value.expression) {
                self.deciding_numbers.insert(number.name.key);
                self.has_uneven_picks = true;
            }
        }
        let may_fail = makeup.variants.as_ref().is_some_and(|it| it.may_divide_by_zero);
        self.has_uneven_picks |= may_fail || makeup.stack.is_some();
        self.has_parts |= !makeup.parts.is_empty();
    }

    fn find_changers(&mut self, entries: &'a [Entry]) {
        for (position, outermost) in entries.iter().enumerate() {
            visit_all(slice::from_ref(outermost), |entry| {
                let bound = entry.bindings().iter().map(|it| Carried::Variable(it.slot));
                for carried in changed_by(entry).chain(bound) {
                    let changers = self.changers.entry(carried).or_default();
                    if changers.last() != Some(&position) {
                        changers.push(position);
                    }
                }
            });
        }
    }

    fn find_coupled_pity(&self, entries: &'a [Entry], horizon: Horizon) -> FxHashSet<&'a str> {
        let mut keys = FxHashSet::default();
        let mut coupled = FxHashSet::default();
        let mut periodic = Vec::new();
        let mut visits = FxHashMap::<_, usize>::default();
        let mut pending: Vec<_> = entries.iter().map(|entry| (entry, false)).collect();
        while let Some((entry, is_repeated)) = pending.pop() {
            // Each use of a shared table counts. Two uses tell all, and there may be 2^100.
            let visits = visits.entry((entry.id(), is_repeated)).or_default();
            *visits += 1;
            if *visits > 2 {
                continue;
            }
            let terms = entry.widest_terms();
            let repeats_children = is_repeated || terms.amount.most > 1;
            pending.extend(entry.children().iter().map(|child| (child, repeats_children)));
            pending.extend(entry.parts().iter().map(|part| (part, true)));

            let Some(key) = terms.pity.map(|pity| pity.key.as_str()) else { continue };
            if !keys.insert(key) || is_repeated {
                coupled.insert(key);
            }
            // A counter that the next roll uses once is simply as the player has it.
            if horizon == Horizon::NextRoll {
                continue;
            }
            let formula = entry.extras.as_ref().and_then(|extras| extras.chance.as_ref());
            if formula.is_some_and(|it| self.varies(&it.expression)) {
                coupled.insert(key);
            }
            if formula.is_some() || terms.chance.is_never() {
                periodic.push(key);
            }
        }
        // With no chance of its own an entry pays at fixed times, and so keeps step with others.
        if keys.len() > 1 {
            coupled.extend(periodic);
        }
        coupled
    }

    /// Whether some entry sets or binds a variable.
    pub(crate) fn changes_variables(&self) -> bool {
        !self.set_variables.is_empty() || !self.bound_variables.is_empty()
    }

    /// Whether one entry can leave a variable or a pity counter for another.
    pub(crate) fn has_memory(&self) -> bool {
        self.changes_variables() || !self.coupled_pity.is_empty()
    }

    /// Returns the positions of the table's entries that can change a variable or a pity counter.
    pub(super) fn changers(&self, carried: Carried<'a>) -> &[usize] {
        self.changers.get(&carried).map_or(&[], Vec::as_slice)
    }

    pub(super) fn is_set(&self, slot: usize) -> bool {
        self.set_variables.contains(&slot)
    }

    /// Whether some entry sets or binds the variable.
    pub(crate) fn is_changed(&self, slot: usize) -> bool {
        self.is_set(slot) || self.bound_variables.contains(&slot)
    }

    pub(super) fn decides_copies(&self, number: Label) -> bool {
        self.deciding_numbers.contains(&number)
    }

    /// Whether the formula may have no value.
    pub(crate) fn may_fail(&self, formula: &Expression) -> bool {
        formula.may_divide_by_zero()
            || (self.has_ownerless_facts && formula.facts().any(|it| it.whose == Whose::Owner))
    }

    /// Whether the formula reads a variable that some entry changes.
    pub(super) fn varies(&self, formula: &Expression) -> bool {
        formula.variables().into_iter().any(|slot| self.is_changed(slot))
    }

    /// Whether the entry's chance or amount depends on a variable that some entry changes.
    pub(crate) fn terms_vary(&self, entry: &Entry) -> bool {
        entry.formulas_of_terms().into_iter().any(|formula| self.varies(formula))
    }

    /// Whether what the entry's picks give depends on a variable that some entry changes.
    pub(super) fn picks_vary(&self, entry: &Entry) -> bool {
        entry.formulas_of_picks().iter().any(|formula| self.varies(formula.expression))
    }

    pub(super) fn is_coupled(&self, pity_key: &str) -> bool {
        self.coupled_pity.contains(pity_key)
    }

    pub(super) fn can_reach_a_cap(&self, name: Name) -> bool {
        self.caps.as_ref().is_none_or(|caps| caps.reachable.contains(&name))
    }

    /// Whether limits can close a whole pool of so many names. It takes a grant to close each.
    pub(super) fn can_exhaust(&self, names: usize) -> bool {
        self.caps.as_ref().is_none_or(|caps| (names as f64) < caps.most_grants)
    }
}

/// Returns the variables and the pity counter that the entry itself changes.
pub(crate) fn changed_by(entry: &Entry) -> impl Iterator<Item = Carried<'_>> {
    let variables = entry.assignments().iter().map(|it| Carried::Variable(it.slot));
    variables.chain(entry.pity().map(|pity| Carried::Pity(&pity.key)))
}

fn depends_on_earlier_picks(entry: &Entry) -> bool {
    match (&entry.payout, entry.payout.rules()) {
        (Payout::OneOf(choice), _) if choice.unique => true,
        (_, Some(rules)) => {
            rules.refusals.unique || rules.reads_holdings() || !rules.otherwise().is_empty()
        }
        _ => entry.is_distinct(),
    }
}

//! Where one part of a roll depends on another, so that the odds have no closed form.
//!
//! A variable carries over if some entry sets it, and a pity counter if one roll can use it twice.
//! The copies granted so far carry over if they can bring a name up to its `maxOwned`. Most caps are
//! never reached within one roll, and then the draw is as plain as any other.

use std::slice;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Horizon;
use crate::formula::Expression;
use crate::resolve::entry::{Entry, Payout, visit_all};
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
    /// For each variable and pity counter, the positions of the table's entries that can change it.
    changers: FxHashMap<Carried<'a>, Vec<usize>>,
    /// The pity keys whose entries have no closed form.
    coupled_pity: FxHashSet<&'a str>,
    /// Whether any pick can depend on which names came before.
    pub(crate) has_limits: bool,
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
    pub(crate) fn new(entries: &'a [Entry], horizon: Horizon) -> Self {
        let mut all = Self::default();
        let mut has_pity = false;
        visit_all(entries, |entry| {
            all.set_variables.extend(entry.assignments().iter().map(|assignment| assignment.slot));
            all.has_limits |= has_limits(entry);
            has_pity |= entry.pity().is_some();
        });
        if has_pity || all.sets_variables() {
            all.find_changers(entries);
            all.coupled_pity = all.find_coupled_pity(entries, horizon);
        }
        all
    }

    fn find_changers(&mut self, entries: &'a [Entry]) {
        for (position, outermost) in entries.iter().enumerate() {
            visit_all(slice::from_ref(outermost), |entry| {
                for carried in changed_by(entry) {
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

    pub(crate) fn sets_variables(&self) -> bool {
        !self.set_variables.is_empty()
    }

    /// Whether one entry can leave a variable or a pity counter for another.
    pub(crate) fn has_memory(&self) -> bool {
        self.sets_variables() || !self.coupled_pity.is_empty()
    }

    /// Returns the positions of the table's entries that can change a variable or a pity counter.
    pub(super) fn changers(&self, carried: Carried<'a>) -> &[usize] {
        self.changers.get(&carried).map_or(&[], Vec::as_slice)
    }

    pub(super) fn is_set(&self, slot: usize) -> bool {
        self.set_variables.contains(&slot)
    }

    /// Whether the formula reads a variable that some entry sets.
    pub(super) fn varies(&self, formula: &Expression) -> bool {
        formula.variables().into_iter().any(|slot| self.is_set(slot))
    }

    /// Whether the entry's chance or amount depends on a variable that some entry sets.
    pub(super) fn terms_vary(&self, entry: &Entry) -> bool {
        entry.formulas_of_terms().into_iter().any(|formula| self.varies(formula))
    }

    /// Whether what the entry's picks give depends on a variable that some entry sets.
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

fn has_limits(entry: &Entry) -> bool {
    match (&entry.payout, entry.payout.rules()) {
        (Payout::OneOf(choice), _) if choice.unique => true,
        (_, Some(rules)) => {
            rules.limits.unique || rules.reads_holdings() || !rules.otherwise().is_empty()
        }
        _ => entry.is_distinct(),
    }
}

//! A table's entries with the way to each, and the little of a table that bears on one of them.
//!
//! Whether an entry is reached depends on what is read on the way to it, on the entries that set any
//! of that, on what is read on the way to those, and so on. Only these are followed, so a thousand
//! entries that each have their own variable are a thousand small questions.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::classes::{Class, classes_of};
use super::world::{Axis, World};
use crate::formula::Expression;
use crate::resolve::entry::{Entry, EntryId, Payout, visit_all};
use crate::resolve::weights::Weight;
use crate::resolve::{Context, PlayerTable};

// What lies beyond these three is not followed, and so is taken to allow anything.
/// The most axes that are followed together.
pub(super) const MOST_AXES: usize = 64;
/// The most entries that are followed for what they set.
const MOST_SETTERS: usize = 1024;
/// The most earlier entries of a `firstOf` that are followed.
const MOST_RIVALS: usize = 32;

/// Where an entry stands. The table's own entries are the list 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Spot {
    pub(super) list: usize,
    pub(super) index: usize,
}

pub(super) struct Outline<'a> {
    pub(super) table: &'a PlayerTable,
    pub(super) context: Context<'a>,
    lists: Vec<List<'a>>,
    /// The number of each list within an entry, by the list's first entry.
    inner_lists: FxHashMap<EntryId, usize>,
    /// The entries that set each variable.
    setters: FxHashMap<usize, Vec<Spot>>,
    /// How many entries have each key of a pity.
    pities: FxHashMap<&'a str, usize>,
    classes: RefCell<FxHashMap<Spot, Rc<[Class<'a>]>>>,
    /// The answers of [`most_picks_like`](Self::most_picks_like).
    picks_alike: RefCell<FxHashMap<Spot, u64>>,
    /// The answers of [`most_picks`](Self::most_picks).
    picks: RefCell<FxHashMap<EntryId, u64>>,
    /// The answers of [`changed_within`](Self::changed_within), by the first entry of the list.
    changed: RefCell<FxHashMap<EntryId, Rc<[usize]>>>,
    has_stacks: bool,
}

struct List<'a> {
    entries: &'a [Entry],
    /// The entries that the list is within. Only a shared table has several.
    holders: Vec<Spot>,
    /// Whether the entries are the `parts` of their holder.
    are_parts: bool,
    /// What is read on the way to the list.
    reads: OnceCell<Reads<'a>>,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Reads<'a> {
    /// The axes are sorted.
    pub(super) axes: Vec<Axis<'a>>,
    /// Whether something that bears on the question was left out.
    pub(super) is_cut: bool,
}

/// Some axes, with every entry that sets one of them and all that those read in turn.
pub(super) struct Focus<'a> {
    pub(super) reads: Reads<'a>,
    pub(super) setters: Vec<Spot>,
}

/// The entries that are rolled, as their sorted positions in each list.
pub(super) type Slice = FxHashMap<usize, Vec<usize>>;

impl<'a> Reads<'a> {
    pub(super) fn add(&mut self, axis: Axis<'a>) {
        match self.axes.binary_search(&axis) {
            Err(position) if self.axes.len() < MOST_AXES => self.axes.insert(position, axis),
            found => self.is_cut |= found.is_err(),
        }
    }

    pub(super) fn add_formula(&mut self, formula: &Expression) {
        formula.variables().into_iter().for_each(|slot| self.add(Axis::Variable(slot)));
    }

    fn add_terms(&mut self, entry: &'a Entry) {
        entry.formulas_of_terms().into_iter().for_each(|formula| self.add_formula(formula));
        let flags =
            entry.when().into_iter().flat_map(|it| it.flags.iter().chain(&it.without_flags));
        flags.for_each(|flag| self.add(Axis::Flag(flag)));
    }

    fn add_all(&mut self, other: &Self) {
        other.axes.iter().for_each(|&axis| self.add(axis));
        self.is_cut |= other.is_cut;
    }
}

impl<'a> Outline<'a> {
    pub(super) fn new(table: &'a PlayerTable, context: Context<'a>) -> Self {
        let list = |entries, are_parts| List {
            entries,
            holders: Vec::new(),
            are_parts,
            reads: OnceCell::new(),
        };
        let mut lists = vec![list(&table.entries, false)];
        let mut has_stacks = false;
        let mut inner_lists = FxHashMap::default();
        let mut setters = FxHashMap::<usize, Vec<Spot>>::default();
        let mut pities = FxHashMap::<&str, usize>::default();
        let mut next = 0;
        while let Some(entries) = lists.get(next).map(|list| list.entries) {
            for (index, entry) in entries.iter().enumerate() {
                let spot = Spot { list: next, index };
                for assignment in entry.assignments() {
                    setters.entry(assignment.slot).or_default().push(spot);
                }
                if let Some(pity) = entry.pity() {
                    *pities.entry(&pity.key).or_default() += 1;
                }
                has_stacks |= entry.makeup().is_some_and(|makeup| makeup.stack.is_some());
                for (within, are_parts) in [(entry.children(), false), (entry.parts(), true)] {
                    let Some(first) = within.first() else { continue };
                    let inner = *inner_lists.entry(first.id()).or_insert(lists.len());
                    if inner == lists.len() {
                        lists.push(list(within, are_parts));
                    }
                    lists[inner].holders.push(spot);
                }
            }
            next += 1;
        }
        Self {
            table,
            context,
            lists,
            inner_lists,
            setters,
            pities,
            has_stacks,
            classes: RefCell::default(),
            picks_alike: RefCell::default(),
            picks: RefCell::default(),
            changed: RefCell::default(),
        }
    }

    /// Whether several entries have the pity of this key.
    pub(super) fn is_shared(&self, pity: &str) -> bool {
        self.pities.get(pity).is_some_and(|&entries| entries > 1)
    }

    /// Returns every entry once, outer ones first.
    pub(super) fn spots(&self) -> impl Iterator<Item = Spot> {
        let lists = self.lists.iter().enumerate();
        lists.flat_map(|(list, it)| (0..it.entries.len()).map(move |index| Spot { list, index }))
    }

    pub(super) fn entry(&self, spot: Spot) -> &'a Entry {
        &self.lists[spot.list].entries[spot.index]
    }

    /// Returns the number of the list of an entry's children or parts.
    pub(super) fn list_of(&self, entries: &[Entry]) -> Option<usize> {
        Some(self.inner_lists[&entries.first()?.id()])
    }

    /// Whether some entry sets the variable in `slot`.
    pub(super) fn sets(&self, slot: usize) -> bool {
        self.setters.contains_key(&slot)
    }

    /// Returns the slots of the variables that `entries`, or any within them, set or bind.
    pub(super) fn changed_within(&self, entries: &[Entry]) -> Rc<[usize]> {
        let Some(first) = entries.first() else { return Rc::default() };
        let find = || {
            let mut slots = FxHashSet::default();
            visit_all(entries, |entry| {
                slots.extend(entry.assignments().iter().chain(entry.bindings()).map(|it| it.slot));
            });
            slots.into_iter().collect()
        };
        Rc::clone(self.changed.borrow_mut().entry(first.id()).or_insert_with(find))
    }

    /// Returns the entry's weight, if it stands in a `oneOf`.
    pub(super) fn weight(&self, spot: Spot) -> Option<&'a Weight> {
        let Payout::OneOf(choice) = self.payout_around(spot)? else { return None };
        Some(&choice.weights.each[spot.index])
    }

    fn payout_around(&self, spot: Spot) -> Option<&'a Payout> {
        let list = Some(&self.lists[spot.list]).filter(|list| !list.are_parts)?;
        Some(&self.entry(*list.holders.first()?).payout)
    }

    /// Returns the entries that must fail before this one is tried.
    fn rivals(&self, spot: Spot) -> impl Iterator<Item = Spot> + use<> {
        let is_in_first_of = matches!(self.payout_around(spot), Some(Payout::FirstOf(_)));
        let end = if is_in_first_of { spot.index } else { 0 };
        (end.saturating_sub(MOST_RIVALS)..end).rev().map(move |index| Spot { index, ..spot })
    }

    pub(super) fn classes(&self, spot: Spot) -> Rc<[Class<'a>]> {
        let sort = || classes_of(self.entry(spot), &self.context, &self.table.resolver).into();
        Rc::clone(self.classes.borrow_mut().entry(spot).or_insert_with(sort))
    }

    /// Returns no less than the number of loose cards and items that the entry can pick.
    pub(super) fn most_picks(&self, entry: &Entry) -> u64 {
        count_picks(entry, &|_| true, &mut self.picks.borrow_mut())
    }

    /// Returns no less than the copies that one roll can give of a prize of this entry's.
    pub(super) fn most_picks_like(&self, spot: Spot) -> u64 {
        if self.has_stacks {
            return u64::MAX;
        }
        let catalogue = self.table.resolver.catalogue();
        let names = |entry: &Entry| {
            let pool = entry.payout.widest_pool(&self.context, catalogue);
            pool.into_iter().map(|prize| prize.name(catalogue))
        };
        *self.picks_alike.borrow_mut().entry(spot).or_insert_with(|| {
            let own = FxHashSet::from_iter(names(self.entry(spot)));
            let overlaps = |entry: &Entry| names(entry).any(|name| own.contains(&name));
            let mut known = FxHashMap::default();
            let picks = self.table.entries.iter().map(|it| count_picks(it, &overlaps, &mut known));
            picks.fold(0, u64::saturating_add)
        })
    }

    /// Returns what is read on the way to the entry, and by the entry to pay.
    pub(super) fn reads(&self, spot: Spot) -> Reads<'a> {
        let entry = self.entry(spot);
        let mut reads = Reads::default();
        reads.add_terms(entry);
        entry.formulas_of_picks().iter().for_each(|it| reads.add_formula(it.expression));
        entry.bindings().iter().for_each(|it| reads.add_formula(&it.value.expression));
        entry.own_stack().into_iter().for_each(|stack| reads.add_formula(&stack.expression));
        if let Some(weight) = self.weight(spot).and_then(Weight::formula) {
            reads.add_formula(&weight.expression);
        }
        let list = &self.lists[spot.list];
        reads.add_all(list.reads.get_or_init(|| {
            let mut reads = Reads::default();
            list.holders.iter().for_each(|&holder| reads.add_all(&self.reads(holder)));
            reads
        }));
        for rival in self.rivals(spot) {
            reads.add_terms(self.entry(rival));
            reads.is_cut |= spot.index > MOST_RIVALS;
        }
        reads
    }

    /// Widens `reads` by all that bears on them within one roll. A variable on which too much bears
    /// is given up, and may then hold anything.
    pub(super) fn focus(&self, reads: Reads<'a>, world: &World<'_>) -> Focus<'a> {
        let mut focus = Focus { reads, setters: Vec::new() };
        let mut seen = Vec::new();
        let mut given_up = Vec::new();
        while let Some(&axis) = focus.reads.axes.iter().find(|axis| !seen.contains(*axis)) {
            seen.push(axis);
            let Axis::Variable(slot) = axis else { continue };
            let Some(setters) = self.setters.get(&slot).filter(|_| world.is_set(axis)) else {
                continue;
            };
            let has_room = focus.setters.len() + setters.len() <= MOST_SETTERS;
            match has_room.then(|| self.with_reads_of(setters, slot, &focus.reads)).flatten() {
                Some(wider) => {
                    focus.reads = wider;
                    focus.setters.extend(setters);
                }
                None => given_up.push(axis),
            }
        }
        focus.reads.is_cut |= !given_up.is_empty();
        focus.reads.axes.retain(|axis| !given_up.contains(axis));
        focus
    }

    /// Returns `reads` with all that the `setters` of a variable read, if there is room for it.
    fn with_reads_of(&self, setters: &[Spot], slot: usize, reads: &Reads<'a>) -> Option<Reads<'a>> {
        let mut wider = Reads { is_cut: false, ..reads.clone() };
        for &setter in setters {
            wider.add_all(&self.reads(setter));
            for assignment in self.entry(setter).assignments() {
                // If one formula of a `set` divides by zero, none is stored.
                let formula = &assignment.value.expression;
                if assignment.slot == slot || formula.may_divide_by_zero() {
                    wider.add_formula(formula);
                }
            }
            if wider.axes.len() == MOST_AXES {
                return None;
            }
        }
        wider.is_cut |= reads.is_cut;
        Some(wider)
    }

    /// Returns the entries at `spots`, with all that a roll passes on its way to them.
    pub(super) fn slice(&self, spots: impl IntoIterator<Item = Spot>) -> Slice {
        let mut slice = Slice::default();
        let mut seen = FxHashSet::default();
        let mut pending = Vec::from_iter(spots);
        while let Some(spot) = pending.pop() {
            if !seen.insert(spot) {
                continue;
            }
            let members = slice.entry(spot.list).or_default();
            if members.is_empty() {
                pending.extend(&self.lists[spot.list].holders);
            }
            members.push(spot.index);
            members.extend(self.rivals(spot).map(|rival| rival.index));
        }
        for members in slice.values_mut() {
            members.sort_unstable();
            members.dedup();
        }
        slice
    }
}

/// Returns no less than the picks that the entry can make through those entries that are `counted`.
fn count_picks(
    entry: &Entry,
    counted: &dyn Fn(&Entry) -> bool,
    known: &mut FxHashMap<EntryId, u64>,
) -> u64 {
    if let Some(&picks) = known.get(&entry.id()) {
        return picks;
    }
    let children = entry.children().iter().map(|child| count_picks(child, counted, known));
    let within = match entry.payout {
        Payout::OneOf(_) | Payout::FirstOf(_) => children.max().unwrap_or(0),
        _ => children.fold(0, u64::saturating_add),
    };
    let own = entry.payout.rules().is_some() && counted(entry);
    let picks = within.max(own.into()).saturating_mul(entry.widest_terms().amount.most);
    known.insert(entry.id(), picks);
    picks
}

//! The values that rolls of some tables, in any order, can bring variables to.
//!
//! They are listed one by one, soonest first. If they are too many, the variable that has the most is
//! made *coarse*: all that is known of it is whether it is below its first value, at it or above it.
//! That can only add to what happens, and the list is made again.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::outline::{MOST_AXES, Outline, Reads, Slice};
use super::ranges::Range;
use super::roll::{Progress, Roll};
use super::world::{Axis, World};
use crate::analysis::budget::{Budget, TooLarge, Work};
use crate::resolve::PlayerTable;

/// After so many variables have been made coarse, all may hold anything.
const MOST_COARSE: usize = 3;

/// A range for each of some variables.
type State = Vec<Range>;

pub(super) struct Reached<'a> {
    /// The variables, sorted.
    pub(super) axes: Vec<Axis<'a>>,
    /// States that the rolls do come to.
    pub(super) found: Vec<State>,
    /// States that hold all the others that they may come to.
    pub(super) rest: Vec<State>,
}

/// The tables that set variables.
#[derive(Default)]
pub(super) struct Setters<'a> {
    tables: Vec<(&'a PlayerTable, OnceCell<Outline<'a>>)>,
    /// The positions of the tables that set each variable.
    by_slot: FxHashMap<usize, Vec<usize>>,
    known: RefCell<FxHashMap<Vec<Axis<'a>>, Rc<Reached<'a>>>>,
}

/// The part of one table that changes the variables.
struct Mover<'s, 'a> {
    outline: &'s Outline<'a>,
    axes: Vec<Axis<'a>>,
    slice: Slice,
}

struct Search<'s, 'a> {
    world: &'s World<'a>,
    axes: &'s [Axis<'a>],
    movers: &'s [Mover<'s, 'a>],
    /// The positions of the coarse variables among the axes.
    coarse: Vec<usize>,
}

impl<'a> Setters<'a> {
    pub(super) fn add(&mut self, table: &'a PlayerTable, slots: &FxHashSet<usize>) {
        for &slot in slots {
            self.by_slot.entry(slot).or_default().push(self.tables.len());
        }
        self.tables.push((table, OnceCell::new()));
    }

    /// Returns what the variables of `axes` can come to, with those that bear on them.
    pub(super) fn reached(
        &self,
        axes: Vec<Axis<'a>>,
        world: &World<'a>,
        budget: &Budget,
    ) -> Rc<Reached<'a>> {
        if let Some(known) = self.known.borrow().get(&axes) {
            return Rc::clone(known);
        }
        let mut all_axes = axes.clone();
        let reached = match self.movers(&mut all_axes, world, budget) {
            Ok(movers) => {
                Search { world, axes: &all_axes, movers: &movers, coarse: Vec::new() }.run(budget)
            }
            Err(TooLarge) => {
                let anything = axes.iter().map(|&axis| world.range(axis)).collect();
                Reached { axes: axes.clone(), found: Vec::new(), rest: vec![anything] }
            }
        };
        Rc::clone(self.known.borrow_mut().entry(axes).or_insert(Rc::new(reached)))
    }

    /// Returns what changes `axes`, and adds to those the set variables that it reads.
    fn movers(
        &self,
        axes: &mut Vec<Axis<'a>>,
        world: &World<'a>,
        budget: &Budget,
    ) -> Result<Vec<Mover<'_, 'a>>, TooLarge> {
        let slot =
            |axis: &Axis<'_>| if let Axis::Variable(slot) = axis { Some(*slot) } else { None };
        loop {
            let mut tables = Vec::from_iter(
                axes.iter().filter_map(slot).flat_map(|it| &self.by_slot[&it]).copied(),
            );
            tables.sort_unstable();
            tables.dedup();
            let mut wider = Reads { axes: axes.clone(), is_cut: false };
            let mut movers = Vec::new();
            for position in tables {
                let (table, outline) = &self.tables[position];
                let outline = outline.get_or_init(|| Outline::new(table, world.context));
                let focus = outline.focus(Reads { axes: axes.clone(), is_cut: false }, world);
                budget.spend(Work::Visit, 4 * (axes.len() + focus.setters.len()))?;
                focus
                    .reads
                    .axes
                    .iter()
                    .filter(|&&it| world.is_set(it))
                    .for_each(|&it| wider.add(it));
                if focus.reads.is_cut || wider.axes.len() == MOST_AXES {
                    return Err(TooLarge);
                }
                movers.push(Mover {
                    outline,
                    axes: focus.reads.axes,
                    slice: outline.slice(focus.setters),
                });
            }
            if wider.axes == *axes {
                return Ok(movers);
            }
            *axes = wider.axes;
        }
    }
}

impl<'a> Search<'_, 'a> {
    fn run(mut self, budget: &Budget) -> Reached<'a> {
        let anything = self.axes.iter().map(|&axis| self.world.range(axis)).collect();
        let mut reached = Reached { axes: self.axes.to_vec(), found: Vec::new(), rest: Vec::new() };
        let mut outcome = self.list(&mut reached.found, &budget.part(2));
        while outcome.is_err() && self.coarse.len() < MOST_COARSE.min(self.axes.len()) {
            let states = if self.coarse.is_empty() { &reached.found } else { &reached.rest };
            let values =
                |&at: &usize| states.iter().map(|state| state[at]).collect::<FxHashSet<_>>().len();
            let fine = (0..self.axes.len()).filter(|at| !self.coarse.contains(at));
            self.coarse.extend(fine.max_by_key(values));
            reached.rest.clear();
            outcome = self.list(&mut reached.rest, &budget.part(2 * MOST_COARSE));
        }
        if outcome.is_err() {
            reached.rest = vec![anything];
        }
        reached
    }

    /// Adds every state to `states`, or as many as the budget allows.
    fn list(&self, states: &mut Vec<State>, budget: &Budget) -> Result<(), TooLarge> {
        states.push(self.axes.iter().map(|&axis| Range::point(self.world.usual(axis))).collect());
        let mut seen = FxHashSet::from_iter(states.clone());
        let mut next = 0;
        while let Some(state) = states.get(next).cloned() {
            for mover in self.movers {
                self.roll(mover, &state, budget, &mut |end| {
                    if seen.insert(end.clone()) {
                        states.push(end);
                    }
                })?;
            }
            next += 1;
        }
        Ok(())
    }

    /// Calls `visit` with each state that one roll of a table can make of `state`.
    fn roll(
        &self,
        mover: &Mover<'_, 'a>,
        state: &State,
        budget: &Budget,
        visit: &mut dyn FnMut(State),
    ) -> Result<(), TooLarge> {
        let Mover { outline, axes, slice } = mover;
        let roll =
            Roll { world: self.world, outline, axes, slice, aims: &FxHashMap::default(), budget };
        let first_range = |&axis| {
            self.axes.binary_search(&axis).map_or_else(|_| self.world.range(axis), |at| state[at])
        };
        let mut pending = vec![Vec::from_iter(axes.iter().map(first_range))];
        while let Some(ranges) = pending.pop() {
            let ends = roll.run(ranges.clone(), &mut Progress::default())?.list;
            let ends = Vec::from_iter(ends.iter().map(|end| self.state_at(&end.ranges, axes)));
            // A variable that is set from one of the game's may not take every value in between.
            let is_vague = self.coarse.is_empty() && ends.iter().flatten().any(|it| !it.is_point());
            let open = (0..ranges.len()).filter(|&at| is_vague && !ranges[at].is_point());
            let Some(at) = open.min_by_key(|&at| ranges[at].width()) else {
                ends.into_iter().for_each(&mut *visit);
                continue;
            };
            for part in ranges[at].split(self.world.usual(axes[at])).into_iter().rev() {
                pending.push([&ranges[..at], &[part], &ranges[at + 1..]].concat());
            }
        }
        Ok(())
    }

    /// Returns the state in which a table's `axes` have these `ranges`.
    fn state_at(&self, ranges: &[Range], axes: &[Axis<'_>]) -> State {
        let own = axes.iter().zip(ranges).filter(|(axis, _)| self.axes.binary_search(axis).is_ok());
        let mut state: State = own.map(|(_, &range)| range).collect();
        for &at in &self.coarse {
            let (first, all) = (self.world.usual(self.axes[at]), self.world.range(self.axes[at]));
            let Range { least, most } = state[at];
            state[at] = Range {
                least: if least < first { all.least } else { least.min(first + 1) },
                most: if most > first { all.most } else { most.max(first - 1) },
            };
        }
        state
    }
}

//! Finding values under which aims are met, or that there are none.
//!
//! The ranges of the axes are split again and again. A part in which no aim can be met is dropped
//! whole, and in any other the values nearest to the context's are tried. So the search is complete
//! without trying every value, and what it finds is close to where the player is.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cases::{Case, Premise};
use super::outline::{Focus, Outline, Reads, Spot};
use super::ranges::Range;
use super::reached::Setters;
use super::roll::{Aim, Progress, Roll};
use super::world::{Axis, Freedom, World};
use crate::analysis::budget::{Budget, TooLarge, Work};

/// However many searches share the budget, each may do so many visits, and so many more for each aim.
const LEAST_VISITS: usize = 1000;
const VISITS_FOR_AN_AIM: usize = 1000;

#[derive(Clone)]
pub(super) enum Verdict<'a> {
    Never,
    /// The search outgrew its budget.
    Unknown,
    Met(Witness<'a>),
}

/// Circumstances in which one roll meets an aim.
#[derive(Clone)]
pub(crate) struct Witness<'a> {
    /// The axes that are not as the context has them, when the roll begins.
    pub(crate) changes: Vec<(Axis<'a>, i64)>,
    pub(crate) premises: Vec<Premise<'a>>,
    /// Whether the aim depends on no variable or flag at all.
    pub(crate) reads_nothing: bool,
    /// Whether the aim can be met in every roll, whatever the rolls before it did.
    pub(crate) is_steady: bool,
    /// The value of each axis when the aim is met.
    pub(super) values_then: Vec<(Axis<'a>, i64)>,
}

/// Judges each of `aims`, which are of one table.
pub(super) fn judge<'a>(
    aims: &[(Spot, Aim<'a>)],
    outline: &Outline<'a>,
    world: &World<'a>,
    setters: &Setters<'a>,
    budget: &Budget,
) -> Vec<Verdict<'a>> {
    let mut groups = FxHashMap::<Reads<'a>, Vec<usize>>::default();
    for (number, &(spot, aim)) in aims.iter().enumerate() {
        let mut reads = outline.reads(spot);
        if let Aim::Divides(formula) = aim {
            reads.add_formula(formula.expression);
        }
        groups.entry(reads).or_default().push(number);
    }
    let mut verdicts = vec![Verdict::Never; aims.len()];
    let count = groups.len();
    for (reads, numbers) in groups {
        let focus = outline.focus(reads, world);
        let least = LEAST_VISITS + VISITS_FOR_AN_AIM * numbers.len() + 100 * focus.setters.len();
        // With no axis there is one case, and the roll passes each entry once.
        let budget = match focus.reads.axes[..] {
            [] => Budget::unlimited(),
            _ => budget.part(count).at_least(Work::Visit, least),
        };
        let mut search = Search { world, outline, focus, aims, verdicts: &mut verdicts, budget };
        if search.run(&numbers, setters).is_err() {
            for number in numbers {
                if matches!(verdicts[number], Verdict::Never) {
                    verdicts[number] = Verdict::Unknown;
                }
            }
        }
    }
    verdicts
}

/// The search for some aims that read the same.
struct Search<'s, 'a> {
    world: &'s World<'a>,
    outline: &'s Outline<'a>,
    focus: Focus<'a>,
    aims: &'s [(Spot, Aim<'a>)],
    verdicts: &'s mut [Verdict<'a>],
    budget: Budget,
}

impl<'a> Search<'_, 'a> {
    fn run(&mut self, numbers: &[usize], setters: &Setters<'a>) -> Result<(), TooLarge> {
        let world = self.world;
        let axes = self.focus.reads.axes.clone();
        let numbers =
            if self.focus.reads.is_cut { &self.without_divisions(numbers) } else { numbers };
        self.try_values(&Vec::from_iter(axes.iter().map(|&axis| world.usual(axis))), numbers)?;
        let set = Vec::from_iter(axes.iter().copied().filter(|&axis| world.is_set(axis)));
        let anything = Vec::from_iter(axes.iter().map(|&axis| world.range(axis)));
        if set.is_empty() || world.freedom == Freedom::AnyValues {
            return self.narrow_down(anything, numbers);
        }

        // What no values at all allow needs no list of those that can be reached.
        let mut possible = self.open(numbers);
        let met = self.roll(anything, &possible)?;
        possible.retain(|number| met.contains_key(number));
        if possible.is_empty() {
            return Ok(());
        }
        let reached = setters.reached(set, world, &self.budget.part(1));
        let for_the_rest = self.budget.part(1);
        let outcome = self.try_states(&reached.axes, &reached.found, &possible);
        if reached.rest.is_empty() {
            return outcome;
        }
        self.budget = for_the_rest;
        self.try_states(&reached.axes, &reached.rest, &self.without_divisions(&possible))
    }

    /// Searches from each of `states`, which have a range for each of `state_axes`.
    fn try_states(
        &mut self,
        state_axes: &[Axis<'a>],
        states: &[Vec<Range>],
        numbers: &[usize],
    ) -> Result<(), TooLarge> {
        let mut open = self.open(numbers);
        let mut tried = FxHashSet::default();
        for state in states {
            if open.is_empty() {
                break;
            }
            self.budget.spend(Work::Visit, 1)?;
            let range = |&axis| {
                state_axes
                    .binary_search(&axis)
                    .map_or_else(|_| self.world.range(axis), |at| state[at])
            };
            let ranges = Vec::from_iter(self.focus.reads.axes.iter().map(range));
            if tried.insert(ranges.clone()) {
                self.narrow_down(ranges, &open)?;
                open = self.open(&open);
            }
        }
        Ok(())
    }

    /// A division counts only under values that are known to come about, and so is left out of any
    /// search that may make some up.
    fn without_divisions(&self, numbers: &[usize]) -> Vec<usize> {
        numbers.iter().copied().filter(|&it| !matches!(self.aims[it].1, Aim::Divides(_))).collect()
    }

    /// Returns those of the aims that still need a witness, or a better one.
    fn open(&self, numbers: &[usize]) -> Vec<usize> {
        let is_open = |&number: &usize| match &self.verdicts[number] {
            Verdict::Met(witness) => self.is_doubtful(&witness.premises),
            verdict => matches!(verdict, Verdict::Never),
        };
        numbers.iter().copied().filter(is_open).collect()
    }

    /// Whether the premises count on a pity that another entry may use up first.
    fn is_doubtful(&self, premises: &[Premise<'_>]) -> bool {
        premises
            .iter()
            .any(|it| matches!(it, Premise::Misses(key, 1..) if self.outline.is_shared(key)))
    }

    fn narrow_down(&mut self, ranges: Vec<Range>, numbers: &[usize]) -> Result<(), TooLarge> {
        let usual = Vec::from_iter(self.focus.reads.axes.iter().map(|&it| self.world.usual(it)));
        let mut tried = usual.clone();
        let mut pending = vec![(ranges, numbers.to_vec())];
        while let Some((ranges, numbers)) = pending.pop() {
            let mut open = self.open(&numbers);
            let narrowest = (0..ranges.len()).filter(|&at| !ranges[at].is_point());
            let narrowest = narrowest.min_by_key(|&at| ranges[at].width());
            if narrowest.is_some() {
                let met = self.roll(ranges.clone(), &open)?;
                open.retain(|number| met.contains_key(number));
            }
            if open.is_empty() {
                continue;
            }
            let nearest =
                Vec::from_iter(ranges.iter().zip(&usual).map(|(it, &usual)| it.nearest_to(usual)));
            if nearest != tried {
                self.try_values(&nearest, &open)?;
                tried = nearest;
            }
            let Some(at) = narrowest else { continue };
            for part in ranges[at].split(usual[at]).into_iter().rev() {
                pending.push(([&ranges[..at], &[part], &ranges[at + 1..]].concat(), open.clone()));
            }
        }
        Ok(())
    }

    /// Rolls from these values of the axes, and makes them the witness of each aim that is met.
    fn try_values(&mut self, values: &[i64], numbers: &[usize]) -> Result<(), TooLarge> {
        let Reads { axes, is_cut } = &self.focus.reads;
        let mut changes = Vec::from_iter(axes.iter().copied().zip(values.iter().copied()));
        changes.retain(|&(axis, value)| value != self.world.usual(axis));
        let is_fixed =
            !is_cut && changes.is_empty() && !axes.iter().any(|&it| self.world.is_set(it));
        let ranges = values.iter().map(|&value| Range::point(value)).collect();
        for (number, Case { ranges, premises }) in self.roll(ranges, numbers)? {
            if matches!(self.verdicts[number], Verdict::Met(_)) && self.is_doubtful(&premises) {
                continue;
            }
            self.verdicts[number] = Verdict::Met(Witness {
                changes: changes.clone(),
                reads_nothing: axes.is_empty() && !is_cut,
                is_steady: is_fixed && premises.is_empty(),
                premises,
                values_then: axes.iter().copied().zip(ranges.iter().map(|it| it.least)).collect(),
            });
        }
        Ok(())
    }

    /// Returns those of the aims that a roll from `ranges` may meet, each with the case in which it does.
    fn roll(
        &self,
        ranges: Vec<Range>,
        numbers: &[usize],
    ) -> Result<FxHashMap<usize, Case<'a>>, TooLarge> {
        let mut progress = Progress::default();
        let mut aims = FxHashMap::<Spot, Vec<_>>::default();
        for &number in numbers {
            let (spot, aim) = self.aims[number];
            aims.entry(spot).or_default().push((number, aim));
        }
        if !aims.is_empty() {
            let Self { world, outline, focus, budget, .. } = self;
            let slice = outline.slice(aims.keys().chain(&focus.setters).copied());
            budget.spend(Work::Figure, slice.values().map(Vec::len).sum())?;
            let roll = Roll {
                world,
                outline,
                axes: &focus.reads.axes,
                slice: &slice,
                aims: &aims,
                budget,
            };
            roll.run(ranges, &mut progress)?;
        }
        Ok(progress.met)
    }
}

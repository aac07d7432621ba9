//! What may differ from the context while it is asked whether something can come.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::ranges::{Bounds, Range, Truth, Worked, work_out};
use crate::formula::{Compiled, Declared, Expression};
use crate::resolve::entry::{Amount, Entry};
use crate::resolve::weights::Weight;
use crate::resolve::{Context, Difficulty, Modifiers};

/// What is free to change. The player's pity counters and holdings always are.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Freedom {
    /// The variables go wherever rolls of the tables take them, and all else stays.
    Rolls,
    /// As `Rolls`, and the game may give any difficulty, colours, bonuses and flags, and any value
    /// to a variable that no entry sets.
    Play,
    /// The variables may have any values within their bounds, and the flags may be any.
    AnyValues,
}

/// A variable, or a flag as a number that is 0 or 1.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Axis<'a> {
    Variable(usize),
    Flag(&'a str),
}

pub(super) struct World<'a> {
    pub(super) declared: &'a Arc<Declared>,
    pub(super) context: Context<'a>,
    pub(super) freedom: Freedom,
    /// The slots of the variables that some entry sets, and that are no input.
    pub(super) set_variables: FxHashSet<usize>,
    /// The slots of the variables that some `let` binds.
    pub(super) bound_variables: FxHashSet<usize>,
}

impl World<'_> {
    /// Returns the value that the axis has in the context.
    pub(super) fn usual(&self, axis: Axis<'_>) -> i64 {
        match axis {
            Axis::Variable(slot) => self.context.value(slot, self.declared),
            Axis::Flag(name) => self.context.is_set(name).into(),
        }
    }

    /// Returns all the values that the axis may have.
    pub(super) fn range(&self, axis: Axis<'_>) -> Range {
        match axis {
            _ if self.freedom == Freedom::Rolls && !self.is_set(axis) => {
                Range::point(self.usual(axis))
            }
            Axis::Variable(slot) => self.bounds(slot),
            Axis::Flag(_) => Range { least: 0, most: 1 },
        }
    }

    pub(super) fn bounds(&self, slot: usize) -> Range {
        let (least, most) = self.declared.bounds(slot).into_inner();
        Range { least, most }
    }

    pub(super) fn is_set(&self, axis: Axis<'_>) -> bool {
        matches!(axis, Axis::Variable(slot) if self.set_variables.contains(&slot))
    }
}

/// The terms of entries, while some axes are within `ranges` and the others anywhere.
#[derive(Clone, Copy)]
pub(super) struct Reading<'r> {
    pub(super) world: &'r World<'r>,
    /// The axes are sorted.
    pub(super) axes: &'r [Axis<'r>],
    pub(super) ranges: &'r [Range],
}

impl Reading<'_> {
    pub(super) fn range(self, axis: Axis<'_>) -> Range {
        match (self.axes.binary_search(&axis), axis) {
            (Ok(position), _) => self.ranges[position],
            (_, Axis::Variable(slot)) if self.world.bound_variables.contains(&slot) => {
                self.world.bounds(slot)
            }
            _ => self.world.range(axis),
        }
    }

    pub(super) fn work_out(self, formula: &Expression) -> Worked {
        work_out(formula, &|slot| self.range(Axis::Variable(slot)))
    }

    /// Whether the difficulty and the flags are as the entry's `when` asks.
    pub(super) fn is_allowed(self, entry: &Entry) -> Truth {
        let Some(when) = entry.when() else { return Truth::of(true) };
        let mut truth = Truth::of(self.world.context.has_difficulty_of(when));
        if self.world.freedom == Freedom::Play && !when.difficulties.is_empty() {
            truth = Truth::EITHER;
        }
        let is_set = |flag: &String| {
            let Range { least, most } = self.range(Axis::Flag(flag));
            Truth { may_hold: most == 1, may_fail: least == 0 }
        };
        let forbidden = when.without_flags.iter().map(|flag| is_set(flag).negated());
        when.flags.iter().map(is_set).chain(forbidden).fold(truth, Truth::and)
    }

    /// Whether the `if` of the entry's `when` holds.
    pub(super) fn holds(self, entry: &Entry) -> Truth {
        let holds = |it: &Compiled<bool>| self.work_out(&it.expression).passes(Bounds::is_not_zero);
        entry.condition().map_or(Truth::of(true), holds)
    }

    /// Whether the entry's probability has a value, and whether a draw then passes without pity.
    pub(super) fn luck(self, entry: &Entry) -> (Truth, Truth) {
        let Some(formula) = entry.extras.as_ref().and_then(|extras| extras.chance.as_ref()) else {
            let luck =
                Truth { may_hold: !entry.chance.is_never(), may_fail: !entry.chance.is_certain() };
            return (Truth::of(true), luck);
        };
        let chance = self.work_out(&formula.expression);
        let luck = |it: Bounds| Truth {
            may_hold: it.is_above(0).may_hold,
            may_fail: it.is_below(1).may_hold,
        };
        (chance.has_value(), chance.bounds.map_or(Truth::of(false), luck))
    }

    /// Whether the entry's other formulas have values, and the widest amount that it then has.
    pub(super) fn amount(self, entry: &Entry) -> (Truth, Amount) {
        let divisions = entry.extras.iter().flat_map(|extras| &extras.divisions);
        let mut has_values =
            divisions.map(|it| self.work_out(it).has_value()).fold(Truth::of(true), Truth::and);
        let mut ends = |formula: Option<&Compiled<i64>>| {
            let worked = formula.map(|it| self.work_out(&it.expression));
            has_values = worked.map_or(has_values, |it| has_values.and(it.has_value()));
            worked
                .and_then(|it| it.bounds)
                .map(|it| (it.least.to_whole(), it.most.to_whole()))
                .unzip()
        };
        let formulas = entry.amount_formulas();
        let (least_count, most_count) = ends(formulas.and_then(|it| it.count.as_ref()));
        let (least_added, most_added) = ends(formulas.and_then(|it| it.add_max_count.as_ref()));
        let context = self.world.context;
        let (poorest, richest) = match self.world.freedom {
            Freedom::Play => (
                context.difficulty(Difficulty::INSANE).modifiers(Modifiers::NONE),
                Context::most_generous(),
            ),
            Freedom::Rolls | Freedom::AnyValues => (context, context),
        };
        let least = entry.amount_from(least_count, least_added, &poorest).0.least;
        let most = entry.amount_from(most_count, most_added, &richest).0.most;
        (has_values, Amount { least, most })
    }

    pub(super) fn has_weight(self, weight: &Weight) -> Truth {
        match weight.formula() {
            Some(formula) => self.work_out(&formula.expression).passes(|it| it.is_above(0)),
            None => Truth::of(!weight.is_zero()),
        }
    }
}

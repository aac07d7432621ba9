//! Whether something can ever come, and under what values.
//!
//! `find`, `diff`, `check`, the report and the wait for a collection all ask this here. They differ
//! only in their [`Freedom`]. An answer of "never" is proven. Where a search outgrows its budget, the
//! thing is taken to be possible, and has no witness.
//!
//! | Module | Its job |
//! |---|---|
//! | `ranges` | what a formula can come to over ranges of values |
//! | `world` | what may differ from the context, and an entry's terms there |
//! | `classes` | the prizes that the variables let in together |
//! | `outline` | the part of a table that bears on one entry |
//! | `cases` | the ways in which a roll can have gone so far |
//! | `roll` | every way in which a roll of that part can go |
//! | `assignments` | what a `set` or a `let` makes of one such way |
//! | `reached` | the values that rolls bring variables to |
//! | `search` | values under which an aim is met |

mod assignments;
mod cases;
mod classes;
mod outline;
mod ranges;
mod reached;
mod roll;
mod search;
mod world;

use std::ops::Range;

pub(super) use cases::Premise;
use classes::{fixed_prizes, has_moving_pool};
use outline::{Outline, Spot};
pub(super) use ranges::ends;
use reached::Setters;
use roll::Aim;
pub(super) use roll::Role;
use rustc_hash::FxHashSet;
pub(super) use search::Witness;
use search::{Verdict, judge};
use world::World;
pub(super) use world::{Axis, Freedom};

use super::budget::Budget;
use crate::resolve::entry::{Entry, EntryId, Payout, visit_all, visit_loose, visit_parts};
use crate::resolve::extras::FormulaUse;
use crate::resolve::pool::Prize;
use crate::resolve::{Context, PlayerTable, Resolver};

/// An editor asks this at every change to a file, so it gets only a part of the budget.
const PARTS_TO_A_BUDGET: usize = 8;

/// What the tables of one game can do.
pub(super) struct Reachability<'a> {
    world: World<'a>,
    setters: Setters<'a>,
    /// The budget of one table.
    budget: Budget,
}

/// Something that an entry can grant.
pub(super) struct Prospect<'a> {
    pub(super) entry: &'a Entry,
    /// The prizes that it is about, if the variables bear on the entry's pool.
    class: Option<Vec<Prize>>,
    /// There is no witness if the search could not tell.
    pub(super) witness: Option<Witness<'a>>,
}

/// What can become of a table's entries.
pub(super) struct Fates<'a> {
    /// The entries that never pass with an amount or a `set`.
    pub(super) dead: FxHashSet<EntryId>,
    pub(super) divisions: Vec<Division<'a>>,
}

/// A division by zero that a roll comes to.
pub(super) struct Division<'a> {
    pub(super) formula: FormulaUse<'a>,
    /// The bytes of the `/`.
    pub(super) span: Range<usize>,
    /// The slot and the value of each variable that the formula reads.
    pub(super) values: Vec<(usize, i64)>,
}

impl<'a> Reachability<'a> {
    /// The `tables` are all that set variables, and those that will be asked about.
    pub(super) fn new(
        tables: &[&'a PlayerTable],
        resolver: &'a Resolver,
        context: Context<'a>,
        freedom: Freedom,
    ) -> Self {
        let declared = &resolver.0.variables;
        let (set_variables, bound_variables) = Default::default();
        let mut world = World { declared, context, freedom, set_variables, bound_variables };
        let mut setters = Setters::default();
        let mut count = 0;
        for table in tables.iter().filter(|table| !table.variables.is_empty()) {
            let mut slots = FxHashSet::default();
            visit_all(&table.entries, |entry| {
                slots.extend(entry.assignments().iter().map(|it| it.slot));
                world.bound_variables.extend(entry.bindings().iter().map(|it| it.slot));
            });
            slots.retain(|&slot| context.input(slot, declared).is_none());
            setters.add(table, &slots);
            world.set_variables.extend(slots);
            count += 1;
        }
        Self { world, setters, budget: Budget::whole().part(PARTS_TO_A_BUDGET * count.max(1)) }
    }

    /// As [`new`](Self::new), for a table that is rolled by itself.
    pub(super) fn of_table(table: &'a PlayerTable, context: Context<'a>, freedom: Freedom) -> Self {
        Self::new(&[table], &table.resolver, context, freedom)
    }

    /// Returns all that those of the table's entries which are `wanted` can give themselves, in a role.
    pub(super) fn prospects(
        &self,
        table: &'a PlayerTable,
        role: Role,
        wanted: &dyn Fn(&Entry) -> bool,
    ) -> Vec<Prospect<'a>> {
        let outline = Outline::new(table, self.world.context);
        let mut aims = Vec::new();
        for spot in givers(&outline, role, wanted) {
            if has_moving_pool(outline.entry(spot)) {
                let classes = 0..outline.classes(spot).len();
                aims.extend(classes.map(|class| (spot, Aim::Picks(class, role))));
            } else {
                aims.push((spot, Aim::Pays(role)));
            }
        }
        let mut prospects = Vec::new();
        for (verdict, &(spot, aim)) in self.judge(&aims, &outline).into_iter().zip(&aims) {
            let witness = match verdict {
                Verdict::Never => continue,
                Verdict::Unknown => None,
                Verdict::Met(witness) => Some(witness),
            };
            let class = if let Aim::Picks(class, _) = aim {
                Some(outline.classes(spot)[class].prizes.clone())
            } else {
                None
            };
            prospects.push(Prospect { entry: outline.entry(spot), class, witness });
        }
        prospects
    }

    /// Returns the cards and items of a prospect, loose or in packs. One may be listed twice.
    pub(super) fn prizes(&self, prospect: &Prospect<'_>, resolver: &Resolver) -> Vec<Prize> {
        let entry = prospect.entry;
        if entry.payout.rules().is_some_and(|rules| rules.stops_giving_at() == 0) {
            return Vec::new();
        }
        let mut prizes = prospect
            .class
            .clone()
            .unwrap_or_else(|| fixed_prizes(entry, &self.world.context, resolver));
        prizes.retain(|prize| !matches!(prize, Prize::UnknownItem { .. }));
        prizes
    }

    /// Whether any of the entries that grant something themselves, and are `wanted`, can pass with
    /// an amount.
    pub(super) fn can_any_pay(
        &self,
        table: &'a PlayerTable,
        wanted: &dyn Fn(&Entry) -> bool,
    ) -> bool {
        let outline = Outline::new(table, self.world.context);
        let spots = givers(&outline, Role::Loose, wanted);
        let mut aims = spots.into_iter().map(|spot| (spot, Aim::Pays(Role::Loose)));
        let can_pay =
            |aims: &[_]| self.judge(aims, &outline).iter().any(|it| !matches!(it, Verdict::Never));
        // The first nearly always can, which saves asking about the rest.
        aims.next().is_some_and(|first| can_pay(&[first])) || can_pay(&Vec::from_iter(aims))
    }

    /// Returns the table's divisions by zero, and which of the entries that are `in_doubt` are dead.
    pub(super) fn fates(
        &self,
        table: &'a PlayerTable,
        in_doubt: &dyn Fn(&Entry) -> bool,
    ) -> Fates<'a> {
        let outline = Outline::new(table, self.world.context);
        let mut aims = Vec::new();
        for spot in outline.spots() {
            let entry = outline.entry(spot);
            aims.extend(in_doubt(entry).then_some((spot, Aim::Acts)));
            if table.variables.is_empty() {
                continue;
            }
            let mut formulas = entry.formulas();
            // A weight is worked out on the way to its own entry.
            formulas.retain(|formula| formula.key != "weight");
            let weight = outline.weight(spot).and_then(|weight| weight.formula());
            formulas.extend(weight.map(|it| FormulaUse::new(&entry.site, "weight", it)));
            formulas.retain(|formula| {
                formula.expression.may_divide_by_zero() && is_known_at(entry, formula, &outline)
            });
            aims.extend(formulas.into_iter().map(|formula| (spot, Aim::Divides(formula))));
        }
        let mut fates = Fates { dead: FxHashSet::default(), divisions: Vec::new() };
        for (verdict, &(spot, aim)) in self.judge(&aims, &outline).into_iter().zip(&aims) {
            match (aim, verdict) {
                (Aim::Acts, Verdict::Never) => drop(fates.dead.insert(outline.entry(spot).id())),
                (Aim::Divides(formula), Verdict::Met(witness)) => {
                    fates.divisions.extend(Division::new(formula, &witness))
                }
                _ => {}
            }
        }
        fates
    }

    fn judge(&self, aims: &[(Spot, Aim<'a>)], outline: &Outline<'a>) -> Vec<Verdict<'a>> {
        judge(aims, outline, &self.world, &self.setters, &self.budget)
    }
}

impl<'a> Division<'a> {
    fn new(formula: FormulaUse<'a>, witness: &Witness<'_>) -> Option<Self> {
        let slots = formula.expression.variables();
        let mut by_slot = vec![0; slots.last()? + 1];
        for &slot in &slots {
            by_slot[slot] = witness.values_then.iter().find(|it| it.0 == Axis::Variable(slot))?.1;
        }
        let values = slots.into_iter().map(|slot| (slot, by_slot[slot])).collect();
        Some(Self { formula, span: formula.expression.failing_division(&by_slot)?, values })
    }
}

/// Whether the entry grants something itself, and not only through the entries within it.
fn is_grant(entry: &Entry) -> bool {
    !matches!(
        entry.payout,
        Payout::OneOf(_)
            | Payout::FirstOf(_)
            | Payout::Group(_)
            | Payout::Nothing
            | Payout::Barren(..)
    )
}

/// Returns where the entries stand that give something themselves in a role, and are `wanted`.
fn givers(outline: &Outline<'_>, role: Role, wanted: &dyn Fn(&Entry) -> bool) -> Vec<Spot> {
    let mut ids = FxHashSet::default();
    let note = |entry: &Entry| ids.extend((is_grant(entry) && wanted(entry)).then(|| entry.id()));
    match role {
        Role::Loose => visit_loose(&outline.table.entries, note),
        Role::Part => visit_parts(&outline.table.entries, note),
    }
    outline.spots().filter(|&spot| ids.contains(&outline.entry(spot).id())).collect()
}

/// Whether the values that the entry meets decide what its `formula` comes to. A makeup is worked out
/// at each pick, by when the entries within may have changed them.
fn is_known_at(entry: &Entry, formula: &FormulaUse<'_>, outline: &Outline<'_>) -> bool {
    let is_changed = |slot: &usize| outline.changed_within(entry.children()).contains(slot);
    let is_of_makeup = matches!(formula.key, "variants" | "with" | "stack");
    formula.expression.is_settled_by_variables()
        && !(is_of_makeup && formula.expression.variables().iter().any(is_changed))
}

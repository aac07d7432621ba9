//! Rolling a slice of a table in every way that it can go, from ranges of values.
//!
//! What happens here may be more than can really happen, and is never less. So an aim that is not
//! met cannot be met, and one that is met from single values nearly always can.

use std::ops;
use std::slice;

use rustc_hash::FxHashMap;

use super::cases::{Case, Cases, Premise};
use super::outline::{Outline, Slice, Spot};
use super::ranges::{Range, Truth};
use super::world::{Axis, Freedom, Reading, World};
use crate::analysis::budget::{Budget, TooLarge, Work};
use crate::resolve::entry::{Amount, Choice, Entry, Payout};
use crate::resolve::extras::FormulaUse;
use crate::resolve::pool::{Prize, Refusals, Rules};

/// Whom an entry's items go to.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    /// They go to the player.
    #[default]
    Loose,
    /// They belong to another item.
    Part,
}

/// Something that an entry may do.
#[derive(Clone, Copy)]
pub(super) enum Aim<'a> {
    /// The entry passes, and has an amount or a `set`.
    Acts,
    /// The entry passes, and has an amount.
    Pays(Role),
    /// The entry can pick from this one of its classes.
    Picks(usize, Role),
    /// This formula of the entry divides by zero.
    Divides(FormulaUse<'a>),
}

/// The ways in which one entry can end.
#[derive(Default)]
struct Ends<'a> {
    passed: Cases<'a>,
    failed: Option<Case<'a>>,
}

/// All that the ends of one unit of a list depend on.
type UnitKey = (usize, Vec<Range>, [u64; 2], Role);

type Rolled<'a> = Result<Cases<'a>, TooLarge>;

pub(super) struct Roll<'r, 'a> {
    pub(super) world: &'r World<'a>,
    pub(super) outline: &'r Outline<'a>,
    pub(super) axes: &'r [Axis<'a>],
    pub(super) slice: &'r Slice,
    /// The aims at each entry, each with the caller's number for it.
    pub(super) aims: &'r FxHashMap<Spot, Vec<(usize, Aim<'a>)>>,
    pub(super) budget: &'r Budget,
}

/// What a roll has found so far.
#[derive(Default)]
pub(super) struct Progress<'a> {
    /// The case in which each aim was met.
    pub(super) met: FxHashMap<usize, Case<'a>>,
    /// How many picks the `distinct` entry under way can make, if there is one.
    distinct_picks: u64,
    role: Role,
    /// The ends of one unit of each list, with only the premises that it adds.
    known: FxHashMap<UnitKey, Vec<Case<'a>>>,
}

impl<'a> Roll<'_, 'a> {
    /// Rolls the slice once, and returns the cases in which it ends.
    pub(super) fn run(&self, ranges: Vec<Range>, progress: &mut Progress<'a>) -> Rolled<'a> {
        self.sequence(0, 0..usize::MAX, Case { ranges, premises: Vec::new() }, progress)
    }

    pub(super) fn reading<'c>(&'c self, case: &'c Case<'_>) -> Reading<'c> {
        Reading { world: self.world, axes: self.axes, ranges: &case.ranges }
    }

    fn members(&self, list: usize) -> impl Iterator<Item = Spot> {
        self.slice.get(&list).into_iter().flatten().map(move |&index| Spot { list, index })
    }

    fn sequence(
        &self,
        list: usize,
        part: ops::Range<usize>,
        start: Case<'a>,
        progress: &mut Progress<'a>,
    ) -> Rolled<'a> {
        let mut cases = Cases::only(start);
        for spot in self.members(list).filter(|spot| part.contains(&spot.index)) {
            for case in std::mem::take(&mut cases).list {
                cases.add(self.first_of(slice::from_ref(&spot), case, progress)?.list);
            }
        }
        Ok(cases)
    }

    fn first_of(
        &self,
        spots: &[Spot],
        mut case: Case<'a>,
        progress: &mut Progress<'a>,
    ) -> Rolled<'a> {
        let mut cases = Cases::default();
        for &spot in spots {
            let Ends { passed, failed } = self.entry(spot, &case, progress)?;
            cases.add(passed.list);
            let Some(failed) = failed else { return Ok(cases) };
            case = failed;
        }
        cases.add([case]);
        Ok(cases)
    }

    fn entry(
        &self,
        spot: Spot,
        start: &Case<'a>,
        progress: &mut Progress<'a>,
    ) -> Result<Ends<'a>, TooLarge> {
        self.budget.spend(Work::Visit, 4 + self.aims.get(&spot).map_or(0, Vec::len))?;
        self.budget.spend(Work::Figure, self.axes.len())?;
        let entry = self.outline.entry(spot);
        let (passing, failed) = self.terms(spot, start, progress);
        let Some(case) = passing else { return Ok(Ends { failed, ..Ends::default() }) };
        self.note(spot, &case, progress, &|aim| {
            matches!(aim, Aim::Acts) && !entry.assignments().is_empty()
        });
        self.note_divisions(spot, &case, progress, &|key| key == "let");

        let mut paid = Cases::default();
        let (bound, may_not_bind) = self.bound(entry, &case)?;
        paid.add(may_not_bind.then(|| case.clone()));
        for inside in bound {
            for mut end in self.pay(spot, inside, progress)?.list {
                for position in entry.bindings().iter().filter_map(|it| self.position(it.slot)) {
                    end.ranges[position] = case.ranges[position];
                }
                paid.add([end]);
            }
        }

        let mut passed = Cases::default();
        for case in paid.list {
            self.note_divisions(spot, &case, progress, &|key| key == "set");
            let (stored, may_not_store) = self.stored(entry, &case)?;
            passed.add(stored);
            passed.add(may_not_store.then_some(case));
        }
        Ok(Ends { passed, failed })
    }

    /// Pays an entry that has passed and bound its `let`.
    fn pay(&self, spot: Spot, mut case: Case<'a>, progress: &mut Progress<'a>) -> Rolled<'a> {
        let entry = self.outline.entry(spot);
        let is_early = |key: &str| matches!(key, "when" | "probability" | "weight" | "let" | "set");
        let reading = self.reading(&case);
        let (has_values, mut amount) = reading.amount(entry);
        if entry.has_late_amount() || amount.most > 0 {
            self.note_divisions(spot, &case, progress, &|key| !is_early(key));
        }
        if entry.has_late_amount() && has_values.may_fail {
            amount = Amount { least: 0, most: if has_values.may_hold { amount.most } else { 0 } };
        }

        let has_copies = entry.own_stack().is_none_or(|it| {
            reading.work_out(&it.expression).passes(|it| it.is_below(1).negated()).may_hold
        });
        let (pays, role) = (amount.most > 0 && has_copies, progress.role);
        self.note(spot, &case, progress, &|aim| match aim {
            Aim::Acts => pays || (amount.most > 0 && !entry.children().is_empty()),
            Aim::Pays(asked) => pays && asked == role,
            Aim::Picks(class, asked) => {
                pays && asked == role && self.outline.classes(spot)[class].is_open(reading).may_hold
            }
            Aim::Divides(_) => false,
        });

        if pays {
            case = self.parts(entry, case, progress)?;
        }
        let outer_picks = progress.distinct_picks;
        if entry.is_distinct() && outer_picks == 0 {
            progress.distinct_picks = self.outline.most_picks(entry);
        }
        let paid = self.units(spot, amount, case, progress);
        progress.distinct_picks = outer_picks;
        paid
    }

    /// Rolls the entry's parts, which may come between any two of its picks. So all that changes within
    /// the entry may hold anything for them, and all that they change may do so in the case returned.
    fn parts(
        &self,
        entry: &Entry,
        mut case: Case<'a>,
        progress: &mut Progress<'a>,
    ) -> Result<Case<'a>, TooLarge> {
        let list = self.outline.list_of(entry.parts());
        let Some(list) = list.filter(|list| self.slice.contains_key(list)) else { return Ok(case) };
        let changed = self.outline.changed_within(entry.parts());
        self.open(
            changed.iter().copied().filter(|&it| self.world.is_set(Axis::Variable(it))),
            &mut case,
        );
        let mut start = case.clone();
        self.open(self.outline.changed_within(entry.children()).iter().copied(), &mut start);

        let outside = (progress.role, progress.distinct_picks);
        (progress.role, progress.distinct_picks) = (Role::Part, 0);
        self.sequence(list, 0..usize::MAX, start, progress)?;
        (progress.role, progress.distinct_picks) = outside;
        Ok(case)
    }

    /// Returns the case in which the entry passes, and that in which it does not.
    fn terms(
        &self,
        spot: Spot,
        start: &Case<'a>,
        progress: &mut Progress<'a>,
    ) -> (Option<Case<'a>>, Option<Case<'a>>) {
        let entry = self.outline.entry(spot);
        let reading = self.reading(start);
        let mut is_rolled = self.is_on(spot, start, progress);
        if is_rolled.may_hold {
            self.note_divisions(spot, start, progress, &|key| key == "probability");
        }
        let (has_chance, luck) = reading.luck(entry);
        is_rolled = is_rolled.and(has_chance);
        if !is_rolled.may_hold || (!luck.may_hold && entry.pity().is_none()) {
            return (None, Some(start.clone()));
        }
        if !entry.has_late_amount() {
            let (has_values, _) = reading.amount(entry);
            if has_values.may_fail {
                self.note_divisions(spot, start, progress, &|key| {
                    !matches!(key, "when" | "probability" | "weight")
                });
            }
            is_rolled = is_rolled.and(has_values);
        }

        let mut may_miss = luck.may_fail;
        let (mut to_pass, mut to_miss) = (None, None);
        if let Some(pity) = entry.pity() {
            let last_miss = pity.after.saturating_sub(1);
            let is_due = self.world.context.player().memory().misses(&pity.key) >= last_miss;
            may_miss &= last_miss > 0;
            to_pass = (!is_due && !luck.may_hold).then_some(Premise::Misses(&pity.key, last_miss));
            to_miss = (is_due && !is_rolled.may_fail).then_some(Premise::Misses(&pity.key, 0));
        }
        let passing = is_rolled.may_hold.then(|| start.given(to_pass));
        (passing, (is_rolled.may_fail || may_miss).then(|| start.given(to_miss)))
    }

    /// Whether all of the entry's `when` holds.
    fn is_on(&self, spot: Spot, case: &Case<'a>, progress: &mut Progress<'a>) -> Truth {
        let entry = self.outline.entry(spot);
        let is_allowed = self.reading(case).is_allowed(entry);
        if is_allowed.may_hold {
            self.note_divisions(spot, case, progress, &|key| key == "when");
        }
        is_allowed.and(self.reading(case).holds(entry))
    }

    /// Rolls the entries within one, as many times as its amount.
    fn units(
        &self,
        spot: Spot,
        amount: Amount,
        start: Case<'a>,
        progress: &mut Progress<'a>,
    ) -> Rolled<'a> {
        let mut so_far = Cases::only(start);
        let list = self.outline.list_of(self.outline.entry(spot).children());
        let Some(list) = list.filter(|list| self.slice.contains_key(list)) else {
            return Ok(so_far);
        };
        let mut ends = if amount.least == 0 { so_far.clone() } else { Cases::default() };
        for units in 1..=amount.most {
            let mut next = Cases::default();
            for case in &so_far.list {
                next.add(self.unit(spot, list, amount, case, progress)?);
            }
            let has_settled = next.is_same(&so_far);
            if units >= amount.least || has_settled {
                ends.add(next.list.iter().cloned());
            }
            if has_settled {
                break;
            }
            so_far = next;
        }
        Ok(ends)
    }

    fn unit(
        &self,
        spot: Spot,
        list: usize,
        amount: Amount,
        start: &Case<'a>,
        progress: &mut Progress<'a>,
    ) -> Result<Vec<Case<'a>>, TooLarge> {
        let payout = &self.outline.entry(spot).payout;
        // Only whether a pool runs out goes by the amount.
        let most = if payout.rules().is_some() { amount.most } else { 0 };
        let key = (list, start.ranges.clone(), [progress.distinct_picks, most], progress.role);
        if !progress.known.contains_key(&key) {
            let mut ends = match payout {
                Payout::Picks(picks) => {
                    self.fallbacks(spot, list, &picks.rules, amount, start, progress)?
                }
                Payout::OneOf(choice) => self.choice(choice, list, start, progress)?,
                Payout::FirstOf(_) => {
                    self.first_of(&Vec::from_iter(self.members(list)), start.clone(), progress)?
                }
                _ => self.sequence(list, 0..usize::MAX, start.clone(), progress)?,
            };
            ends.list.iter_mut().for_each(|end| drop(end.premises.drain(..start.premises.len())));
            progress.known.insert(key.clone(), ends.list);
        }
        let ends = &progress.known[&key];
        self.budget.spend(Work::Visit, 2 * ends.len())?;
        let after_start = |end: &Case<'a>| Case {
            ranges: end.ranges.clone(),
            premises: [&start.premises[..], &end.premises].concat(),
        };
        Ok(ends.iter().map(after_start).collect())
    }

    fn choice(
        &self,
        choice: &Choice,
        list: usize,
        start: &Case<'a>,
        progress: &mut Progress<'a>,
    ) -> Rolled<'a> {
        let mut cases = Cases::default();
        let mut is_any_picked = Truth::of(false);
        for spot in self.members(list) {
            self.budget.spend(Work::Visit, 1)?;
            let is_on = self.is_on(spot, start, progress);
            if is_on.may_hold {
                self.note_divisions(spot, start, progress, &|key| key == "weight");
            }
            let is_open =
                is_on.and(self.reading(start).has_weight(&choice.weights.each[spot.index]));
            if is_open.may_hold {
                cases.add(self.first_of(&[spot], start.clone(), progress)?.list);
            }
            is_any_picked = is_any_picked.or(is_open);
        }
        if is_any_picked.may_fail
            || choice.unique
            || self.members(list).count() < choice.entries.len()
        {
            cases.add([start.clone()]);
        }
        Ok(cases)
    }

    /// Rolls `otherwise` if the pool can run out, and the entries of `ifOwned` if a pick can be owned.
    fn fallbacks(
        &self,
        spot: Spot,
        list: usize,
        rules: &Rules,
        amount: Amount,
        start: &Case<'a>,
        progress: &mut Progress<'a>,
    ) -> Rolled<'a> {
        let entry = self.outline.entry(spot);
        let classes = self.outline.classes(spot);
        self.budget.spend(Work::Visit, classes.len())?;
        let is_open = Vec::from_iter(classes.iter().map(|it| it.is_open(self.reading(start))));
        let prizes = |is_listed: fn(&Truth) -> bool| {
            let listed = classes.iter().zip(&is_open).filter(move |(_, it)| is_listed(it));
            listed.flat_map(|(class, _)| &class.prizes).copied()
        };
        let sure_names = prizes(|it| !it.may_fail).count() as u64;
        let has_other_pools = entry.draws_from_deck()
            || (self.world.freedom == Freedom::Play
                && entry.payout.queries().iter().any(|it| it.depends_on_player()));
        let is_lost = |prize| matches!(prize, Prize::UnknownItem { .. });
        let can_own = |prize, copies| self.can_own(spot, prize, copies);

        let mut cases = Cases::only(start.clone());
        let Refusals { unique, max_owned } = rules.refusals;
        let always_runs_out = sure_names == 0
            || (unique && amount.most > sure_names)
            || prizes(|it| it.may_hold).any(is_lost);
        let with_empty_pool = match max_owned {
            _ if always_runs_out => Some(start.given(None)),
            Some(cap) if prizes(|it| !it.may_fail).all(|it| can_own(it, cap)) => {
                Some(start.given(Some(Premise::Owns(entry, cap))))
            }
            _ if has_other_pools || progress.distinct_picks > sure_names => {
                Some(start.given(Some(Premise::Luck)))
            }
            _ => None,
        };
        let replacements = rules.otherwise().len();
        if let Some(case) = with_empty_pool {
            cases.add(self.sequence(list, 0..replacements, case, progress)?.list);
        }
        if let Some(copies) = rules.if_owned
            && max_owned.is_none_or(|cap| copies < cap)
            && (has_other_pools || prizes(|it| it.may_hold).any(|it| can_own(it, copies)))
        {
            let owning = start.given(Some(Premise::Owns(entry, copies)));
            cases.add(self.sequence(list, replacements..usize::MAX, owning, progress)?.list);
        }
        Ok(cases)
    }

    /// Whether a pick can find the player with so many `copies`, counting those of the same roll.
    fn can_own(&self, spot: Spot, prize: Prize, copies: u32) -> bool {
        let resolver = &self.outline.table.resolver;
        copies <= prize.most_held(resolver)
            || u64::from(copies) < self.outline.most_picks_like(spot)
            || copies <= prize.copies_in(self.world.context.player(), resolver.catalogue())
    }

    fn note_divisions(
        &self,
        spot: Spot,
        case: &Case<'a>,
        progress: &mut Progress<'a>,
        is_worked_out: &dyn Fn(&str) -> bool,
    ) {
        self.note(spot, case, progress, &|aim| {
            matches!(aim, Aim::Divides(formula) if is_worked_out(formula.key)
                && self.reading(case).work_out(formula.expression).may_divide_by_zero)
        });
    }

    fn note(
        &self,
        spot: Spot,
        case: &Case<'a>,
        progress: &mut Progress<'a>,
        is_met: &dyn Fn(Aim<'a>) -> bool,
    ) {
        for &(number, aim) in self.aims.get(&spot).into_iter().flatten() {
            let is_better =
                progress.met.get(&number).is_none_or(|it| it.premises.len() > case.premises.len());
            if is_better && is_met(aim) {
                progress.met.insert(number, case.clone());
            }
        }
    }
}

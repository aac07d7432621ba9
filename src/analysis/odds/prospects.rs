//! What is known of a wait without its chain: what can come at all, and what is sure to.

use rustc_hash::FxHashMap;

use super::model::{Collection, Model, Names, Sorter};
use super::steps::{Extent, gain_chain};
use super::study::Study;
use super::summarizers::{Counted, Target};
use crate::analysis::budget::{Budget, Work};
use crate::analysis::reach::{Freedom, Reachability, Role, ends};
use crate::diagnostic::{Code, Diagnostic};
use crate::resolve::entry::{Entry, visit_loose};
use crate::resolve::pool::{Name, Prize};

/// All that endless rolls of a table can give.
pub(super) struct Prospects<'a> {
    models: Vec<Model<'a>>,
    names: FxHashMap<Name, Supply>,
    /// The entries that can pay, each with whether it can in every roll.
    entries: Vec<(&'a Entry, bool)>,
}

/// How many copies of a name the entries give a player, counting those that they have.
#[derive(Clone, Copy)]
struct Supply {
    prize: Prize,
    /// No entry gives more.
    most: u32,
    /// Up to here, some entry can give another in every roll.
    sure: u32,
}

/// A collection to wait for.
pub(super) struct Wanted {
    pub(super) collection: Collection,
    /// The names that never come as often as they are wanted.
    pub(super) never: Vec<Name>,
}

impl<'a> Prospects<'a> {
    pub(super) fn of(study: &'a Study<'a>) -> Self {
        let mut all =
            Self { models: study.models(), names: FxHashMap::default(), entries: Vec::new() };
        let may_lose_picks = may_lose_picks(&study.model());
        for model in all.models.iter().filter(|model| model.is_present) {
            let reachability = Reachability::of_table(study.table, model.context, Freedom::Rolls);
            for prospect in reachability.prospects(study.table, Role::Loose, &|_| true) {
                let is_steady = prospect.witness.as_ref().is_some_and(|it| it.is_steady);
                all.entries.push((prospect.entry, is_steady));
                let cap =
                    prospect.entry.payout.rules().map_or(u32::MAX, |rules| rules.stops_giving_at());
                let sure = if is_steady && !may_lose_picks { cap } else { 0 };
                for prize in reachability.prizes(&prospect, model.resolver) {
                    // A stack may go past the cap, but only from below it.
                    let may_pass_cap =
                        study.dependencies.has_uneven_picks && model.copies_owned(prize) < cap;
                    let most = if may_pass_cap { u32::MAX } else { cap };
                    let name = prize.name(model.catalogue);
                    let supply = all.names.entry(name).or_insert(Supply { prize, most, sure: 0 });
                    supply.most = supply.most.max(most);
                    supply.sure = supply.sure.max(sure);
                }
            }
        }
        all
    }

    /// Returns the goal of `amount` copies of every name that can come, or of as many as can be held.
    pub(super) fn collection(&self, amount: u64, budget: &Budget) -> Result<Wanted, Diagnostic> {
        let model = &self.models[0];
        let amount = amount.try_into().unwrap_or(u32::MAX);
        let kinds = Sorter::default().sort_table(&self.models);
        let doubtful = kinds
            .iter()
            .filter(|(_, it)| self.names.get(&it.first).is_some_and(|it| it.sure < amount));
        let budget = budget.part(2 * doubtful.count());
        // Names of one kind have one answer, which is worked out once.
        let mut known = FxHashMap::default();
        let mut never_come = |name: Name, copies: u32| {
            *known.entry((kinds.of(name), copies)).or_insert_with(|| {
                budget.part(1).spend(Work::Visit, 2 * kinds.name_count()).is_ok()
                    && self.never_come(name, copies, &budget)
            })
        };

        let mut wanted =
            Wanted { collection: Collection { missing: FxHashMap::default() }, never: Vec::new() };
        let mut can_any_come = false;
        for (&name, &Supply { prize, most, sure }) in &self.names {
            let owned = model.copies_owned(prize);
            let copies = amount.min(prize.most_held(model.resolver));
            if owned < most && sure == 0 && never_come(name, 1) {
                continue;
            }
            can_any_come = true;
            if owned < copies {
                wanted.collection.missing.insert(name, copies - owned);
                if most < copies || (sure < copies && never_come(name, copies - owned)) {
                    wanted.never.push(name);
                }
            }
        }
        let message = "there is nothing to collect: the entries give no card or item";
        if can_any_come { Ok(wanted) } else { Err(Diagnostic::error(Code::EmptyPool, message)) }
    }

    /// Whether the chain of one name shows that so many more `copies` of it never come.
    fn never_come(&self, name: Name, copies: u32, budget: &Budget) -> bool {
        let counted = Counted::name(name);
        let extent = Extent::until_gained(copies.into());
        let walk = |names| gain_chain(&self.models, &counted, names, extent, &budget.part(2));
        let chain = walk(Names::InClosedForm).or_else(|_| walk(Names::Followed));
        chain
            .and_then(|it| it.passage(copies.into(), &budget.part(2)))
            .is_ok_and(|it| it.ever == 0.0)
    }

    /// Whether the target is reached in the end: `None` if that depends on how the rolls go, or is
    /// not known.
    pub(super) fn is_reached(&self, target: &Target) -> Option<bool> {
        let model = &self.models[0];
        let room = |supply: &Supply, most: u32| match most {
            u32::MAX => u64::MAX,
            _ => most.saturating_sub(model.copies_owned(supply.prize)).into(),
        };
        let (counted, missing) = match target {
            Target::Amount { counted, missing } => (counted, *missing),
            Target::Collection(collection) => {
                let is_sure = |(name, &missing): (_, &u32)| {
                    self.names.get(name).is_some_and(|it| room(it, it.sure) >= missing.into())
                };
                return collection.missing.iter().all(is_sure).then_some(true);
            }
        };
        let (mut most, mut sure) = (0_u64, 0_u64);
        for supply in self.names.values().filter(|it| counted.admits(it.prize, model.catalogue)) {
            // An item that cannot be held twice never reaches a greater cap, and so keeps coming.
            let is_uncapped = supply.most > supply.prize.most_held(model.resolver);
            most =
                most.saturating_add(if is_uncapped { u64::MAX } else { room(supply, supply.most) });
            if counted.goes_by_prize() {
                sure = sure.saturating_add(room(supply, supply.sure));
            }
        }
        for (_, is_steady) in self.entries.iter().filter(|(it, _)| counted.has_points(&it.payout)) {
            most = u64::MAX;
            sure = if *is_steady { u64::MAX } else { sure };
        }
        (sure >= missing || most < missing).then_some(sure >= missing)
    }
}

/// Whether a makeup may leave nothing of a pick, by a stack of 0 or a division by zero.
fn may_lose_picks(model: &Model<'_>) -> bool {
    let bounds = |slot| model.resolver.0.variables.bounds(slot).into_inner();
    let mut found = false;
    visit_loose(model.entries, |entry| {
        for formula in entry.formulas_of_makeup() {
            let may_be_empty =
                || ends(formula.expression, &bounds, &[]).is_none_or(|(least, _)| least < 1);
            found |= model.dependencies.may_fail(formula.expression)
                || (formula.key == "stack" && may_be_empty());
        }
    });
    found
}

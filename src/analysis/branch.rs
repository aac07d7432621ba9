//! A table as a tree: each entry with its chance within the one that holds it.

use std::rc::Rc;
use std::{fmt, slice};

use fixedbitset::FixedBitSet;

use super::Sighted;
use crate::diagnostic::Location;
use crate::formula::{Expression, Formula};
use crate::resolve::entry::{Entry, Payout, visit_all};
use crate::resolve::extras::FormulaUse;
use crate::resolve::pool::Prize;
use crate::resolve::terms::Moment;
use crate::resolve::weights::Weight;
use crate::resolve::{Context, Holdings, PlayerTable};
use crate::spec::{RewardSpec, Type};

/// One entry in the tree of a table, from [`PlayerTable::branches`].
///
/// Its figures are of the first time that the entry which holds it pays. They go by the values with
/// which the roll begins, and are not known if an earlier entry of the roll may have set those.
///
/// ```
/// use spoils::{Context, Inventory, MemoryDatabase, Resolver};
///
/// let entries = spoils::parse(r#"{"type": "firstOf", "entries": [
///     {"type": "life", "probability": 0.25},
///     {"type": "gold", "probability": 0.5}]}"#)?;
/// let table = Resolver::new(&MemoryDatabase::new()).compile_for_player(&entries)?;
/// let player = Inventory::new();
/// let branches = table.branches(&player, &Context::new())[0].branches();
/// assert_eq!([branches[0].chance(), branches[1].chance()], [Some(0.25), Some(0.375)]);
/// # Ok::<(), spoils::Error>(())
/// ```
#[derive(Clone)]
pub struct Branch<'a> {
    entry: &'a Entry,
    weight: Option<&'a Weight>,
    chance: Option<f64>,
    state: State<'a>,
}

/// What is known of a roll when it comes to an entry.
#[derive(Clone)]
struct State<'a> {
    table: &'a PlayerTable,
    context: Context<'a>,
    /// The values with which the roll began.
    values: Rc<[i64]>,
    /// The slots of the variables that may have been set since.
    changed: Rc<FixedBitSet>,
}

impl PlayerTable {
    /// Its outermost entries, each of which is rolled.
    pub fn branches<'a>(
        &'a self,
        player: &'a dyn Holdings,
        context: &Context<'a>,
    ) -> Vec<Branch<'a>> {
        let context = context.about(player);
        let values = context.values(self);
        let changed = Rc::new(FixedBitSet::with_capacity(values.len()));
        State { table: self, context, values: values.into(), changed }.each(&self.entries)
    }

    /// The variables that its formulas read, by name.
    pub fn variables_read(&self) -> Vec<&str> {
        let mut slots = Vec::new();
        if !self.variables.is_empty() {
            visit_all(&self.entries, |entry| {
                slots.extend(entry.formulas().iter().flat_map(|it| it.expression.variables()))
            });
        }
        crate::sort::ascending(&mut slots);
        slots.dedup();
        slots.into_iter().map(|slot| self.resolver.0.variables.at(slot).0).collect()
    }
}

impl<'a> Branch<'a> {
    /// The entry's `type`. One that stands for the table which a mod replaced is a `group`.
    pub fn entry_type(&self) -> &'static str {
        self.entry.site.kind.name()
    }

    /// Where the entry was written.
    pub fn location(&self) -> Location {
        self.entry.site.location()
    }

    /// The entry as its file has it. `None` if it was built in code, or could not be read.
    pub fn written(&self) -> Option<RewardSpec> {
        self.entry.site.written()
    }

    /// The chance that its turn comes, that its `when` holds and that its probability passes.
    pub fn chance(&self) -> Option<f64> {
        self.chance
    }

    /// Its least and its greatest amount.
    pub fn amount(&self) -> Option<(u64, u64)> {
        let formulas = self.entry.amount_formulas().into_iter();
        let mut formulas = formulas.flat_map(|it| it.count.iter().chain(&it.add_max_count));
        let amount = self.entry.amount(self.state.moment());
        formulas.all(|it| self.state.knows(&it.expression)).then_some((amount.least, amount.most))
    }

    /// Each of its formulas that has a known value, with that value. Those of its `set` are left out.
    pub fn values(&self) -> Vec<(&'a Formula, f64)> {
        let mut formulas = self.entry.formulas();
        formulas.retain(|formula| !matches!(formula.key, "set" | "weight"));
        let weight = self.weight.and_then(Weight::formula);
        formulas.extend(weight.map(|it| FormulaUse::new(&self.entry.site, "weight", it)));
        formulas.retain(|formula| self.state.knows(formula.expression));
        let value = |it: FormulaUse<'a>| {
            Some((it.text, it.expression.value(&self.state.values).ok()?.to_f64()))
        };
        formulas.into_iter().filter_map(value).collect()
    }

    /// The entries within a `oneOf`, a `firstOf` or a `group`, or those of the table that it names.
    pub fn branches(&self) -> Vec<Self> {
        let state = &self.state;
        match &self.entry.payout {
            Payout::Group(entries) => state.clone().each(entries),
            Payout::FirstOf(entries) => {
                let mut unpaid = Some(1.0);
                let branch = |entry| {
                    let chance =
                        unpaid.zip(state.passes(entry)).map(|(unpaid, passes)| unpaid * passes);
                    unpaid = unpaid.zip(chance).map(|(unpaid, chance)| unpaid - chance);
                    state.branch(entry, None, chance)
                };
                entries.iter().map(branch).collect()
            }
            Payout::OneOf(choice) => {
                let weighted = choice.entries.iter().zip(&choice.weights.each);
                let are_known = weighted.clone().all(|(entry, weight)| {
                    weight.formula().is_none_or(|it| state.knows(&it.expression))
                        && entry.condition().is_none_or(|it| state.knows(&it.expression))
                });
                let total: f64 = choice.weights(state.moment()).sum();
                let branch = |((entry, weight), value): (_, f64)| {
                    let share = are_known.then_some(if total > 0.0 { value / total } else { 0.0 });
                    state.branch(
                        entry,
                        Some(weight),
                        share.zip(state.passes(entry)).map(|(a, b)| a * b),
                    )
                };
                weighted.zip(choice.weights(state.moment())).map(branch).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The entries of its `otherwise`.
    pub fn otherwise(&self) -> Vec<Self> {
        self.entry
            .payout
            .rules()
            .map_or(Vec::new(), |rules| self.state.clone().each(rules.otherwise()))
    }

    /// The entries of its `ifOwned`.
    pub fn if_owned(&self) -> Vec<Self> {
        self.entry
            .payout
            .rules()
            .map_or(Vec::new(), |rules| self.state.clone().each(rules.replacements()))
    }

    /// The cards and items that it draws from under any values, but for those that come through
    /// another table. One may be listed twice.
    pub fn own_names(&self) -> Vec<(Sighted, &'a str)> {
        let catalogue = self.state.table.resolver.catalogue();
        let mut prizes = Vec::new();
        let mut pending = vec![self.entry];
        while let Some(entry) = pending.pop() {
            prizes.extend(entry.payout.widest_pool(&self.state.context, catalogue));
            prizes.extend(entry.payout.packed_cards().map(Prize::Card));
            pending.extend(entry.children().iter().filter(|_| entry.site.kind != Type::Table));
        }
        prizes.into_iter().filter_map(|prize| super::waits::name_of(prize, catalogue)).collect()
    }
}

impl<'a> State<'a> {
    /// Returns the branches of entries that are rolled one after another.
    fn each(mut self, entries: &'a [Entry]) -> Vec<Branch<'a>> {
        let mut branches = Vec::new();
        for entry in entries {
            branches.push(self.branch(entry, None, self.passes(entry)));
            if !self.table.variables.is_empty() {
                visit_all(slice::from_ref(entry), |inner| {
                    inner
                        .assignments()
                        .iter()
                        .for_each(|it| Rc::make_mut(&mut self.changed).grow_and_insert(it.slot));
                });
            }
        }
        branches
    }

    fn branch(
        &self,
        entry: &'a Entry,
        weight: Option<&'a Weight>,
        chance: Option<f64>,
    ) -> Branch<'a> {
        Branch { entry, weight, chance, state: self.clone() }
    }

    fn moment(&self) -> Moment<'_> {
        Moment { context: &self.context, values: &self.values }
    }

    fn knows(&self, formula: &Expression) -> bool {
        !formula.variables().iter().any(|&slot| self.changed.contains(slot))
    }

    /// Returns the chance that the entry passes once its turn has come.
    fn passes(&self, entry: &Entry) -> Option<f64> {
        let decides = |formula: &FormulaUse<'_>| matches!(formula.key, "when" | "probability");
        if !entry.formulas().iter().filter(|it| decides(it)).all(|it| self.knows(it.expression)) {
            return None;
        }
        let Ok(terms) = entry.terms(self.moment()) else { return Some(0.0) };
        let misses = |key| self.context.player().memory().misses(key);
        let is_due =
            terms.pity.is_some_and(|pity| misses(&pity.key) >= pity.after.saturating_sub(1));
        Some(if is_due { 1.0 } else { terms.chance.as_f64() })
    }
}

impl fmt::Debug for Branch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Branch")
            .field("type", &self.entry_type())
            .field("chance", &self.chance)
            .finish_non_exhaustive()
    }
}

//! A table as a tree: each entry with its chance within the one that holds it.

use std::rc::Rc;
use std::{fmt, slice};

use fixedbitset::FixedBitSet;

use super::Sighted;
use super::budget::{Budget, Work};
use super::spread::Spread;
use crate::diagnostic::Location;
use crate::formula::{Compiled, Expression, FactUse, Formula};
use crate::limits;
use crate::resolve::entry::{Entry, Payout, visit_all};
use crate::resolve::extras::FormulaUse;
use crate::resolve::makeup::Spelling;
use crate::resolve::pool::Prize;
use crate::resolve::terms::{Moment, stacked};
use crate::resolve::weights::Weight;
use crate::resolve::{Context, Holdings, PlayerTable};
use crate::spec::{RewardSpec, Type};

/// The ends of a formula are not worked out if that takes more values than this.
const MOST_VALUES: usize = 100_000;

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
    /// The state once the entry's `let` is bound.
    inside: State<'a>,
}

/// What is known of a roll when it comes to an entry.
#[derive(Clone)]
struct State<'a> {
    table: &'a PlayerTable,
    context: Context<'a>,
    /// The values with which the roll began, or that a `let` has bound.
    values: Rc<[i64]>,
    /// The slots of the variables that may have been set or drawn since.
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
        let mut values = context.values(self);
        // No fact is known here, but a formula that reads one must not seem to have no value.
        values
            .iter_mut()
            .skip(self.resolver.0.variables.len())
            .for_each(|held| *held = FactUse::encode(1.0));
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

    /// Its least and its greatest amount. The `stack` of gold or the like is counted in.
    pub fn amount(&self) -> Option<(u64, u64)> {
        let Some(formulas) = self.entry.amount_formulas() else {
            let amount = self.entry.amount(self.inside.moment());
            return Some((amount.least, amount.most));
        };
        let ends = |formula: &Option<_>| {
            formula.as_ref().map_or(Some([None; 2]), |it| Some(self.inside.ends(it)?.map(Some)))
        };
        let (counts, added, stacks) =
            (ends(&formulas.count)?, ends(&formulas.add_max_count)?, ends(&formulas.stack)?);
        let [poorest, richest] = [0, 1]
            .map(|end| self.entry.amount_from(counts[end], added[end], &self.inside.context).0);
        Some((
            stacked(poorest.least, stacks[0].unwrap_or(1)),
            stacked(richest.most, stacks[1].unwrap_or(1)),
        ))
    }

    /// The least and the greatest of its own `stack` of cards or items, unless it has none or that goes by
    /// the pick.
    pub fn stack(&self) -> Option<(u64, u64)> {
        let ends = self.at_picks().ends(self.entry.makeup()?.stack.as_ref()?)?;
        Some(ends.map(|copies| copies.clamp(0, limits::AMOUNT.into()) as u64).into())
    }

    /// Each of its own `variants` but the plain one, with its chance if that is known.
    pub fn variants(&self) -> Vec<(&'a str, Option<f64>)> {
        let Some(variants) = self.entry.makeup().and_then(|it| it.variants.as_ref()) else {
            return Vec::new();
        };
        let state = self.at_picks();
        let are_known = variants.formulas().all(|it| state.knows(it));
        let weights = variants.weights.values(&state.values);
        let total: f64 = weights.clone().sum();
        let share = |weight| are_known.then_some(if total > 0.0 { weight / total } else { 0.0 });
        let label = |name: Spelling| state.table.resolver.catalogue().label(name.written);
        variants
            .names
            .iter()
            .zip(weights)
            .filter_map(|(&name, it)| Some((label(name?), share(it))))
            .collect()
    }

    /// Each of its formulas that has a known value, with that value. Those of its `set` are left out.
    pub fn values(&self) -> Vec<(&'a Formula, f64)> {
        let mut formulas = self.entry.formulas();
        formulas.retain(|formula| !matches!(formula.key, "set" | "weight"));
        let weight = self.weight.and_then(Weight::formula);
        formulas.extend(weight.map(|it| FormulaUse::new(&self.entry.site, "weight", it)));
        let at_picks = self.at_picks();
        let value = |it: FormulaUse<'a>| {
            let state = match it.key {
                "when" | "probability" | "weight" | "let" => &self.state,
                "variants" | "with" | "stack" => &at_picks,
                _ => &self.inside,
            };
            let value = state.knows(it.expression).then(|| it.expression.value(&state.values))?;
            Some((it.text, value.ok()?.to_f64()))
        };
        formulas.into_iter().filter_map(value).collect()
    }

    /// Returns what is known when a makeup is drawn, by when the entries within may have changed variables.
    fn at_picks(&self) -> State<'a> {
        let mut state = self.inside.clone();
        if self.entry.makeup().is_some() && self.entry.payout.rules().is_none() {
            visit_all(self.entry.children(), |inner| {
                inner
                    .assignments()
                    .iter()
                    .chain(inner.bindings())
                    .for_each(|it| state.forget(it.slot));
            });
        }
        state
    }

    /// The entries of its `parts`.
    pub fn parts(&self) -> Vec<Self> {
        self.at_picks().each(self.entry.parts())
    }

    /// The entries within a `oneOf`, a `firstOf` or a `group`, or those of the table that it names.
    pub fn branches(&self) -> Vec<Self> {
        let state = &self.inside;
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
            .map_or(Vec::new(), |rules| self.inside.clone().each(rules.otherwise()))
    }

    /// The entries of its `ifOwned`.
    pub fn if_owned(&self) -> Vec<Self> {
        self.entry
            .payout
            .rules()
            .map_or(Vec::new(), |rules| self.inside.clone().each(rules.replacements()))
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
                    inner.assignments().iter().for_each(|it| self.forget(it.slot));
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
        let mut inside = self.clone();
        for binding in entry.bindings() {
            match binding.value.value(&self.values) {
                Ok(result) if self.knows(&binding.value.expression) => {
                    Rc::make_mut(&mut inside.values)[binding.slot] = binding.bounded(result);
                    Rc::make_mut(&mut inside.changed).remove(binding.slot);
                }
                _ => inside.forget(binding.slot),
            }
        }
        Branch { entry, weight, chance, state: self.clone(), inside }
    }

    fn forget(&mut self, slot: usize) {
        Rc::make_mut(&mut self.changed).insert(slot);
    }

    /// Returns the least and the greatest value of a formula, if they are known.
    fn ends(&self, formula: &Compiled<i64>) -> Option<[i64; 2]> {
        let budget = Budget::of(Work::Figure, MOST_VALUES);
        let spread = self
            .knows(&formula.expression)
            .then(|| Spread::of(&formula.expression, &self.values, &budget))?
            .ok()?;
        let ends = spread
            .runs
            .iter()
            .flat_map(|run| [run.least, run.most])
            .chain((spread.no_value > 0.0).then_some(0));
        Some([ends.clone().min()?, ends.max()?])
    }

    fn moment(&self) -> Moment<'_> {
        Moment { context: &self.context, values: &self.values }
    }

    fn knows(&self, formula: &Expression) -> bool {
        formula.facts().next().is_none()
            && !formula.variables().iter().any(|&slot| self.changed.contains(slot))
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

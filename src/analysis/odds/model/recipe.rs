//! As much of the makeups of a pick as bears on a question, and what it makes of a prize.
//!
//! A number is worked out only if a condition, a stack or the parts read it, or if it may divide by
//! zero. Of one that only a condition reads, all that is kept is whether it is within the range. So
//! prizes fall into classes by the few facts that are read, and each class is worked out once.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::conditions::Interest;
use super::spreads::{Spreads, most_of, slots_read};
use super::yields::{Made, Yield};
use super::{Carried, Dependencies, Model, Relevance, changed_by};
use crate::analysis::budget::{Budget, TooLarge, Work};
use crate::analysis::odds::units::Units;
use crate::analysis::spread::Spread;
use crate::filter::{Catalogue, Label, RolledNumber};
use crate::formula::{Expression, FactUse};
use crate::limits;
use crate::resolve::entry::{Amount, visit_all};
use crate::resolve::makeup::{
    Fact, FactSlot, Makeup, NumberFormula, Picked, Spelling, most_in_a_stack,
};
use crate::resolve::pool::Prize;

#[derive(Default)]
pub(crate) struct Recipe {
    /// The layer whose variants count, unless nothing goes by them.
    variants: Option<Arc<Makeup>>,
    /// Each number that is worked out, by its layer and its position there.
    numbers: Vec<(Arc<Makeup>, usize)>,
    stacks: Vec<Arc<Makeup>>,
    pub(crate) parts: Vec<Parts>,
    /// The keys of the facts that the stacks and the parts read.
    read_later: FxHashSet<Label>,
    /// All the facts that are read of the pick.
    facts: Vec<Fact>,
    /// The slots that the formulas read, apart from those of the facts of the pick.
    pub(crate) slots: Vec<usize>,
    /// Whether an item gets any numbers, stack or parts.
    pub(crate) has_details: bool,
    /// The steps that drawing all of the makeups can take.
    pub(crate) steps: u64,
}

/// The parts of one layer, of which some are relevant.
pub(crate) struct Parts {
    pub(crate) makeup: Arc<Makeup>,
    /// The positions of the owner's facts that bear on the question, among those that the parts read.
    pub(crate) facts: Vec<usize>,
    /// The slots that the parts read, if they change nothing and go by nothing else of the state.
    pub(crate) only_reads: Option<FxHashSet<usize>>,
}

/// A pick that has its variant and some of its numbers, with the probability of those.
type Partial = (Option<Spelling>, Vec<RolledNumber>, f64);

impl Recipe {
    /// Whether a layer can bear on the question. Any other need not be among the layers.
    pub(crate) fn heeds(
        makeup: &Makeup,
        model: &Model<'_>,
        relevance: &Relevance<'_>,
        interest: Interest<'_>,
    ) -> bool {
        let is_read = |it: &NumberFormula| {
            relevance.reads(it.name.key) || model.dependencies.decides_copies(it.name.key)
        };
        makeup.variants.is_some()
            || makeup.stack.is_some()
            || makeup.numbers.iter().any(is_read)
            || relevance.follows_parts_of(makeup)
            || interest.has_details
    }

    /// The `layers` are in order from the innermost.
    pub(crate) fn new(
        layers: &[&Arc<Makeup>],
        model: &Model<'_>,
        relevance: &Relevance<'_>,
        interest: Interest<'_>,
    ) -> Self {
        let mut recipe = Self::default();
        for &makeup in layers {
            recipe.steps += makeup.steps();
            recipe.has_details |=
                makeup.stack.is_some() || !makeup.numbers.is_empty() || !makeup.parts.is_empty();
            if let Some(stack) = &makeup.stack {
                recipe.note(&stack.expression, &makeup.reads.stack);
                recipe.stacks.push(Arc::clone(makeup));
            }
            if relevance.follows_parts_of(makeup) {
                let parts = Parts::new(makeup, relevance);
                recipe
                    .facts
                    .extend(parts.facts.iter().map(|&at| makeup.reads.parts[at].fact.clone()));
                recipe.slots.extend(parts.only_reads.iter().flatten());
                recipe.parts.push(parts);
            }
        }
        recipe.read_later = recipe.facts.iter().map(|fact| fact.key).collect();

        let mut keys = FxHashSet::default();
        for &makeup in layers {
            for (position, NumberFormula { name, value }) in makeup.numbers.iter().enumerate() {
                let is_needed = recipe.read_later.contains(&name.key)
                    || interest.ranges().any(|(key, _)| key == name.key)
                    || model.dependencies.may_fail(&value.expression);
                if keys.insert(name.key) && is_needed {
                    recipe.note(&value.expression, &makeup.reads.numbers);
                    recipe.numbers.push((Arc::clone(makeup), position));
                }
            }
        }

        let innermost = layers.iter().find_map(|&it| Some((it, it.variants.as_ref()?)));
        if let Some((makeup, variants)) = innermost {
            let is_read = recipe.facts.iter().any(|fact| variants.bear_on(fact));
            if interest.has_variants || variants.may_divide_by_zero || is_read {
                variants
                    .formulas()
                    .for_each(|formula| recipe.note(formula, &makeup.reads.variants));
                recipe.variants = Some(Arc::clone(makeup));
            }
        }
        recipe
    }

    fn note(&mut self, formula: &Expression, of_the_pick: &[FactSlot]) {
        for slot in slots_read(formula) {
            match of_the_pick.iter().find(|read| read.slot == slot) {
                Some(read) => self.facts.push(read.fact.clone()),
                None => self.slots.push(slot),
            }
        }
    }

    /// Whether each pick is one plain copy, as far as the question can tell.
    pub(crate) fn is_plain(&self) -> bool {
        self.variants.is_none()
            && self.numbers.is_empty()
            && self.stacks.is_empty()
            && self.parts.is_empty()
    }

    /// Whether it reads a variable that some entry changes.
    pub(crate) fn varies(&self, dependencies: &Dependencies<'_>) -> bool {
        self.slots.iter().any(|&slot| dependencies.is_changed(slot))
    }

    /// Whether the parts neither change the state nor go by more of it than the `slots`.
    pub(crate) fn keeps_state(&self) -> bool {
        self.parts.iter().all(|parts| parts.only_reads.is_some())
    }

    /// Returns what is the same for prizes of one sort that have the same yield.
    pub(crate) fn class_of(&self, prize: Prize, catalogue: &Catalogue) -> Vec<u64> {
        self.facts.iter().map(|fact| fact.of(Picked::plain(prize), catalogue).to_bits()).collect()
    }

    /// Returns what becomes of a pick before its parts are rolled.
    pub(crate) fn yield_of(
        &self,
        prize: Prize,
        model: &Model<'_>,
        interest: Interest<'_>,
        spreads: &Spreads,
    ) -> Result<Yield, TooLarge> {
        spreads.limited(&|budget| {
            let values = model.values.to_vec();
            let mut maker = Maker {
                recipe: self,
                catalogue: model.catalogue,
                interest,
                spreads,
                budget,
                prize,
                values,
                lost: 0.0,
            };
            let mut made = Vec::new();
            for (variant, probability) in maker.variants() {
                for partial in maker.numbers(variant, probability)? {
                    made.extend(maker.stack(partial)?);
                }
            }
            Ok(Yield { made, lost: maker.lost })
        })
    }

    /// Returns a stand-in for a yield that is not known, with every variant and no fewer copies.
    pub(crate) fn guessed_yield(&self, prize: Prize, model: &Model<'_>) -> Yield {
        let mut values = model.values.to_vec();
        let mut most = 1_u64;
        for makeup in &self.stacks {
            // A rolled number is left unknown.
            for read in &makeup.reads.stack {
                let stat = read.fact.quantity(Picked::plain(prize), model.catalogue);
                let is_rolled =
                    self.numbers.iter().any(|(it, at)| it.numbers[*at].name.key == read.fact.key);
                values[read.slot] = stat.filter(|_| !is_rolled).map_or(0, FactUse::encode);
            }
            most = most
                .saturating_mul(makeup.stack.as_ref().map_or(1, |it| most_of(it, &values)) as u64);
        }
        let copies = Units::from(Amount { least: 1, most: most.min(most_in_a_stack(prize)) });
        let variants = self.variants.iter().flat_map(|it| &it.variants).flat_map(|it| &it.names);
        let made = variants.chain([&None]).map(|&variant| Made::new(variant, copies.clone(), 1.0));
        let mut guess = Yield { made: made.collect(), lost: 0.0 };
        guess.normalize();
        guess
    }
}

impl Parts {
    fn new(makeup: &Arc<Makeup>, relevance: &Relevance<'_>) -> Self {
        let reads = &makeup.reads.parts;
        let facts = (0..reads.len()).filter(|&at| relevance.reads(reads[at].fact.key)).collect();
        let mut slots = FxHashSet::default();
        let mut is_apart = true;
        visit_all(&makeup.parts, |entry| {
            slots.extend(entry.formulas().iter().flat_map(|it| it.expression.variables()));
            let reads_holdings = entry.payout.rules().is_some_and(|it| it.reads_holdings());
            let collection = reads_holdings.then_some(Carried::Collection);
            is_apart &= !changed_by(entry).chain(collection).any(|it| relevance.has(it));
        });
        Self { makeup: Arc::clone(makeup), facts, only_reads: is_apart.then_some(slots) }
    }
}

/// Draws the makeup of one prize in every way.
struct Maker<'a> {
    recipe: &'a Recipe,
    catalogue: &'a Catalogue,
    interest: Interest<'a>,
    spreads: &'a Spreads,
    budget: &'a Budget,
    prize: Prize,
    /// The values of the variables, among which the facts are written.
    values: Vec<i64>,
    lost: f64,
}

impl Maker<'_> {
    fn variants(&mut self) -> Vec<(Option<Spelling>, f64)> {
        let layer = self.recipe.variants.as_ref().and_then(|it| Some((it, it.variants.as_ref()?)));
        let Some((makeup, variants)) = layer else { return vec![(None, 1.0)] };
        Picked::plain(self.prize).write(&makeup.reads.variants, &mut self.values, self.catalogue);
        if variants.check(&self.values).is_err() {
            self.lost = 1.0;
            return Vec::new();
        }
        let weights = variants.weights.values(&self.values);
        let total: f64 = weights.clone().sum();
        if total == 0.0 {
            return vec![(None, 1.0)];
        }
        let shares = variants.names.iter().copied().zip(weights.map(|weight| weight / total));
        shares.filter(|it| it.1 > 0.0).collect()
    }

    fn numbers(
        &mut self,
        variant: Option<Spelling>,
        probability: f64,
    ) -> Result<Vec<Partial>, TooLarge> {
        let mut partials = vec![(variant, Vec::new(), probability)];
        if matches!(self.prize, Prize::Card(_)) {
            return Ok(partials);
        }
        for (makeup, position) in &self.recipe.numbers {
            let number = &makeup.numbers[*position];
            let picked = Picked { variant, ..Picked::plain(self.prize) };
            picked.write(&makeup.reads.numbers, &mut self.values, self.catalogue);
            let spread = self.spreads.of(&number.value, &self.values)?;
            let values = self.told_apart(
                number.name.key,
                &spread.clamped(-limits::VARIABLE, limits::VARIABLE),
            )?;
            self.budget.spend(Work::Visit, partials.len().saturating_mul(values.len()))?;
            for (_, numbers, probability) in std::mem::take(&mut partials) {
                self.lost += probability * spread.no_value;
                for &(value, share) in &values {
                    let numbers = [&numbers[..], &[number.carried(value)]].concat();
                    partials.push((variant, numbers, probability * share));
                }
            }
        }
        Ok(partials)
    }

    /// Returns a value for each set of the number's values that nothing tells apart, with its probability.
    fn told_apart(&self, key: Label, spread: &Spread) -> Result<Vec<(i64, f64)>, TooLarge> {
        if self.recipe.read_later.contains(&key) {
            return spread.values(self.budget);
        }
        let (mut least, mut most) = (-limits::VARIABLE, limits::VARIABLE);
        for (_, range) in self.interest.ranges().filter(|it| it.0 == key) {
            least = least.max(range.start().ceil().min(2.0 * limits::VARIABLE as f64) as i64);
            most = most.min(range.end().floor().max(-2.0 * limits::VARIABLE as f64) as i64);
        }
        let share = |least, most| spread.runs.iter().map(|run| run.share_within(least, most)).sum();
        let mut values = vec![
            (least - 1, share(i64::MIN, least - 1)),
            (least, share(least, most)),
            (most + 1, share(least.max(most + 1), i64::MAX)),
        ];
        values.retain(|it| it.1 > 0.0);
        Ok(values)
    }

    fn stack(
        &mut self,
        (variant, numbers, probability): Partial,
    ) -> Result<Option<Made>, TooLarge> {
        let most = most_in_a_stack(self.prize) as i64;
        let mut product: Option<Spread> = None;
        for makeup in &self.recipe.stacks {
            let Some(formula) = &makeup.stack else { continue };
            let picked = Picked { prize: self.prize, variant, numbers: &numbers };
            picked.write(&makeup.reads.stack, &mut self.values, self.catalogue);
            let stack = self.spreads.of(formula, &self.values)?.clamped(0, most);
            self.budget.spend(Work::Figure, stack.runs.len())?;
            product = Some(match product {
                Some(so_far) => {
                    so_far.combined(&stack, i64::saturating_mul, self.budget)?.clamped(0, most)
                }
                None => stack,
            });
        }
        let copies = Units::of_spread(product.unwrap_or(Spread::even(1, 1)), self.budget)?;
        self.lost += probability * copies.share_of(0);
        let made =
            |(copies, share)| Made { numbers, ..Made::new(variant, copies, probability * share) };
        Ok(copies.within(1, u64::MAX).map(made))
    }
}

//! The prizes of a pool, in classes that the variables let in or keep out together.

use rustc_hash::{FxHashMap, FxHashSet};

use super::ranges::{Bounds, Truth};
use super::world::Reading;
use crate::filter::{MovingBound, MovingTest, MovingTests};
use crate::formula::{Compiled, Number};
use crate::resolve::entry::{Entry, Payout};
use crate::resolve::pool::{Prize, Rules};
use crate::resolve::terms::PoolSpace;
use crate::resolve::weights::Weight;
use crate::resolve::{Context, Resolver};

pub(super) struct Class<'a> {
    /// The weight of the prizes' rarity, under `rarityWeights`.
    weight: Option<&'a Weight>,
    tests: MovingTests<'a>,
    /// There is one prize for each name.
    pub(super) prizes: Vec<Prize>,
}

/// Returns the classes of all that the entry can pick for some values.
pub(super) fn classes_of<'a>(
    entry: &'a Entry,
    context: &Context<'_>,
    resolver: &Resolver,
) -> Vec<Class<'a>> {
    let Payout::Picks(picks) = &entry.payout else { return Vec::new() };
    let catalogue = resolver.catalogue();
    let rules = &*picks.rules;
    let mut names = FxHashSet::default();
    let mut numbers = FxHashMap::default();
    let mut classes = Vec::new();
    for prize in entry.payout.widest_pool(context, catalogue) {
        let tier = rules.rarity_weights.as_ref().map(|_| prize.tier(catalogue));
        let has_weight =
            rules.weight_by.as_ref().is_none_or(|it| prize.weight(it, catalogue) > 0.0);
        if !has_weight || !names.insert((prize.name(catalogue), tier)) {
            continue;
        }
        let tests = picks.moving_tests(prize, context, resolver);
        let number = *numbers.entry((tier, tests.stats())).or_insert(classes.len());
        if number == classes.len() {
            let weight = rules.rarity_weights.as_ref().zip(tier).map(|(all, it)| &all[it.index()]);
            classes.push(Class { weight, tests, prizes: Vec::new() });
        }
        classes[number].prizes.push(prize);
    }
    classes
}

/// Returns what the entry gives, loose or in packs, if no variable bears on that.
pub(super) fn fixed_prizes(
    entry: &Entry,
    context: &Context<'_>,
    resolver: &Resolver,
) -> Vec<Prize> {
    let Some(rules) = entry.payout.rules() else {
        return entry.payout.packed_cards().map(Prize::Card).collect();
    };
    if rules.rarity_weights.is_none() && rules.weight_by.is_none() {
        return entry.payout.widest_pool(context, resolver.catalogue());
    }
    match entry.payout.pool(context, &[], resolver, &mut PoolSpace::default()) {
        Some(Ok(pool)) => pool.chances(|_| true).into_iter().map(|(prize, _)| prize).collect(),
        _ => Vec::new(),
    }
}

/// Whether the variables bear on which prizes the entry can pick.
pub(super) fn has_moving_pool(entry: &Entry) -> bool {
    entry.payout.rules().is_some_and(Rules::reads_variables)
}

impl Class<'_> {
    /// Whether a pick can land on the class.
    pub(super) fn is_open(&self, reading: Reading<'_>) -> Truth {
        let members = self.tests.members.iter().flatten();
        let passes = members.map(|test| passes(test, reading)).fold(Truth::of(false), Truth::or);
        self.weight.map_or(passes, |weight| passes.and(reading.has_weight(weight)))
    }
}

fn passes(test: &MovingTest<'_>, reading: Reading<'_>) -> Truth {
    let is_let_in =
        test.unless.as_ref().map_or(Truth::of(true), |it| passes(it, reading).negated());
    test.bounds
        .iter()
        .map(|&(bound, stat)| is_within(stat, bound, reading))
        .fold(is_let_in, Truth::and)
}

fn is_within(stat: Option<f64>, bound: &MovingBound, reading: Reading<'_>) -> Truth {
    let Some(stat) = stat.map(|stat| Bounds::point(Number::Float(stat))) else {
        return Truth::of(false);
    };
    let meets = |end: &Option<Compiled<f64>>, is_outside: &dyn Fn(Bounds) -> Truth| match end {
        Some(end) => reading.work_out(&end.expression).passes(|end| is_outside(end).negated()),
        None => Truth::of(true),
    };
    meets(&bound.min, &|min| stat.is_less(min)).and(meets(&bound.max, &|max| max.is_less(stat)))
}

//! A game's economy as a table: a row of means for each place, and what no place gives.

use fixedbitset::FixedBitSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Figure, Measure, Odds, Sighted};
use crate::filter::Conditions;
use crate::resolve::pool::Name;
use crate::resolve::{Context, Holdings, Places, Resolver, RewardSource};
use crate::sort;
use crate::text::fold;

/// What one roll of a place gives on average, from [`RewardSource::row`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row<'a> {
    /// The place.
    pub source: &'a RewardSource,
    /// The chance of any grant.
    pub pays: Figure,
    /// The mean worth in gold, at the resolver's prices.
    pub worth: Figure,
    /// The parts of that worth: see [`Odds::worth_by_kind`].
    pub worth_by_kind: Vec<(String, Figure)>,
    /// Each rarity that can come, by name, with its mean number of cards and items.
    pub rarities: Vec<(String, Figure)>,
    /// Each variant that can come, with its mean number.
    pub variants: Vec<(String, Figure)>,
    /// Each custom reward that can come, with its mean amount.
    pub customs: Vec<(String, Figure)>,
    means: Vec<(Measure, Figure)>,
}

impl RewardSource {
    /// The means of its [`odds`](Self::odds), as one row of a table.
    ///
    /// ```
    /// use spoils::analysis::Measure;
    /// use spoils::{Context, Inventory, MemoryDatabase, Places, Resolver};
    ///
    /// let resolver = Resolver::builder().price("shards", 20).build(&MemoryDatabase::new())?;
    /// let imp = resolver.compile(&spoils::parse(r#"{"type": "shards", "probability": 0.5}"#)?)?;
    /// let places = Places::new(&resolver, [("Imp", imp)]);
    /// let row = places.source("Imp")?.row(&Inventory::new(), &Context::new());
    /// assert_eq!((row.mean(Measure::Shards).value(), row.worth.value()), (0.5, 10.0));
    /// # Ok::<(), spoils::Error>(())
    /// ```
    pub fn row(&self, player: &dyn Holdings, context: &Context<'_>) -> Row<'_> {
        Row::new(self, &self.odds(player, context).total)
    }
}

impl<'a> Row<'a> {
    pub(super) fn new(source: &'a RewardSource, odds: &Odds<'_>) -> Self {
        let owned = |figures: Vec<(&str, Figure)>| {
            figures.into_iter().map(|(name, figure)| (name.to_owned(), figure)).collect()
        };
        Self {
            source,
            pays: odds.pays(),
            worth: odds.worth(),
            worth_by_kind: owned(odds.worth_by_kind()),
            rarities: owned(odds.rarity_names()),
            variants: owned(odds.variants()),
            customs: owned(odds.customs()),
            means: Measure::ALL.iter().map(|&measure| (measure, odds.mean(measure))).collect(),
        }
    }

    /// The mean total of gold, cards or the like.
    pub fn mean(&self, measure: Measure) -> Figure {
        self.means.iter().find(|(known, _)| *known == measure).map(|it| it.1).unwrap_or_default()
    }

    /// The mean of each kind of worth over `rows`, the largest first.
    pub fn mean_worth_by_kind<'r>(rows: &[&'r Self]) -> Vec<(&'r str, Figure)> {
        let mut sums = FxHashMap::<&str, Figure>::default();
        for (kind, worth) in rows.iter().flat_map(|row| &row.worth_by_kind) {
            let sum = sums.entry(kind).or_default();
            *sum = *sum + worth.map(|worth| worth / rows.len() as f64);
        }
        let mut means = Vec::from_iter(sums);
        sort::by(&mut means, |a, b| b.1.value().total_cmp(&a.1.value()).then(a.0.cmp(b.0)));
        means
    }
}

/// The legal cards and the catalogue's items that no place gives at the context's difficulty, under
/// any values, flags or holdings, each kind by name. They are those for which [`find`](super::find) has no sighting.
pub fn unobtainable<'a>(
    places: &'a Places,
    player: &dyn Holdings,
    context: &Context<'_>,
) -> Vec<(Sighted, &'a str)> {
    let resolver = places.resolver();
    let obtainable = Obtainable::new(resolver, places.sources(), &context.about(player));
    let scope = resolver.scope();
    let is_legal = |card: usize| {
        let printing = scope.legal.preferred(card);
        scope.legal.allows_card(card, Conditions::NONE)
            && scope.legal.allows_printing(scope.catalogue(), printing, Conditions::NONE)
    };
    let mut missing = Vec::new();
    for card in obtainable.cards.zeroes().filter(|&card| is_legal(card)) {
        missing.push((Sighted::Card, &*resolver.catalogue().cards[card].name));
    }
    for item in resolver.items() {
        // Of two items with one name, only the first can be granted.
        let is_first = resolver.item(&item.name).is_some_and(|first| std::ptr::eq(first, item));
        if is_first && !obtainable.items.contains(item.name.as_str()) {
            missing.push((Sighted::Item, item.name.as_str()));
        }
    }
    sort::ascending(&mut missing);
    missing
}

/// All that some places give, under any values, flags or holdings.
pub(super) struct Obtainable<'a> {
    resolver: &'a Resolver,
    /// The cards, by position in the catalogue.
    cards: FixedBitSet,
    items: FxHashSet<&'a str>,
}

impl<'a> Obtainable<'a> {
    pub(super) fn new(
        resolver: &'a Resolver,
        sources: &[RewardSource],
        context: &Context<'_>,
    ) -> Self {
        let catalogue = resolver.catalogue();
        let mut cards = FixedBitSet::with_capacity(catalogue.cards.len());
        let mut items = FxHashSet::default();
        for prize in sources.iter().flat_map(|source| source.obtainable(context)) {
            match prize.name(catalogue) {
                Name::Card(card) => cards.insert(card as usize),
                Name::Item(item) => drop(items.insert(item)),
            }
        }
        Self { resolver, cards, items: items.into_iter().map(|it| catalogue.label(it)).collect() }
    }

    /// The names that `other` lacks: the cards and then the items, each sorted.
    pub(super) fn without(&self, other: &Obtainable<'_>) -> Vec<(Sighted, &'a str)> {
        let theirs = FxHashSet::from_iter(other.names().map(|(what, name)| (what, fold(name))));
        let mut names =
            Vec::from_iter(self.names().filter(|&(what, it)| !theirs.contains(&(what, fold(it)))));
        sort::ascending(&mut names);
        names
    }

    pub(super) fn names(&self) -> impl Iterator<Item = (Sighted, &'a str)> {
        let catalogue = self.resolver.catalogue();
        let cards = self.cards.ones().map(|card| (Sighted::Card, &*catalogue.cards[card].name));
        cards.chain(self.items.iter().map(|&item| (Sighted::Item, item)))
    }
}

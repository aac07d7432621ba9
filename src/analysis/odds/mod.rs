//! The odds of a compiled table.
//!
//! One walk over the entries (`walk`) sums up a roll against one deck: as `means`, as `chances` of
//! at least one, or as a `distribution`. It is exact wherever the parts of a roll are independent,
//! and `dependencies` says where they are not. A `study` averages these summaries over an enemy's
//! `decks`, and has `simulate` stand in for just the figures that a dependent part bears on.

mod amount;
mod booster;
mod chances;
mod classes;
mod decks;
mod dependencies;
mod distribution;
mod draw;
mod estimate;
mod figure;
mod generated;
mod means;
mod model;
mod simulate;
mod study;
mod walk;
mod worth;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use chances::{Chances, Event};
pub(super) use decks::widest_deck;
use estimate::Estimate;
pub use figure::Figure;
pub(super) use generated::droppable;
use means::Total;
use study::Scope;
pub(super) use study::Study;
use walk::Runs;

use crate::cards::Rarity;
use crate::filter::CardRef;
use crate::player::Prices;
use crate::resolve::entry::{Entry, Payout};
use crate::resolve::{Context, RewardTable};

/// Something that a roll gives a number of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Measure {
    /// Gold, after the context's bonuses.
    Gold,
    /// Life.
    Life,
    /// Shards.
    Shards,
    /// Cards, those inside packs and decks included.
    Cards,
    /// Items.
    Items,
    /// Packs and decks.
    Packs,
}

impl Measure {
    /// Every measure of this release.
    pub const ALL: &[Measure] =
        &[Self::Gold, Self::Life, Self::Shards, Self::Cards, Self::Items, Self::Packs];

    /// The name in lower case, such as `gold`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Gold => "gold",
            Self::Life => "life",
            Self::Shards => "shards",
            Self::Cards => "cards",
            Self::Items => "items",
            Self::Packs => "packs",
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// The odds of a table and of each of its entries, from [`RewardTable::odds`].
#[derive(Debug)]
#[non_exhaustive]
pub struct TableOdds<'a> {
    /// What one roll of the whole table gives.
    pub total: Odds<'a>,
    /// Each entry, in order.
    pub entries: Vec<EntryOdds<'a>>,
}

/// The odds of one entry.
#[derive(Debug)]
#[non_exhaustive]
pub struct EntryOdds<'a> {
    /// The chance that its `when` holds and its probability passes; with `pity`, in the long run.
    pub chance: Figure,
    /// Its least amount when it does pass.
    pub min: u64,
    /// Its greatest amount when it does pass.
    pub max: u64,
    /// Its mean amount over all rolls, passed or not.
    pub mean: Figure,
    /// What it then gives, which is less than the amount if its pool is empty or runs out.
    pub gives: Odds<'a>,
}

/// What one roll of an entry or a table gives.
pub struct Odds<'a> {
    study: Rc<Study<'a>>,
    scope: Scope,
    /// Worked out at once, since the prices are only lent. All else is worked out when asked for.
    means: BTreeMap<Total, Figure>,
    events: OnceCell<BTreeMap<Event, Estimate>>,
}

impl RewardTable {
    /// Works out what the table gives in `context`, with worth at the resolver's prices.
    ///
    /// Figures are computed, not sampled. The few that have no practical closed form are simulated
    /// from a fixed seed and say so: see [`Figure::interval`]. They are those under a `maxOwned`
    /// that one roll can reach, of uneven draws without repeats, and of `pity` that is shared or
    /// rolled twice in one roll.
    ///
    /// ```
    /// use spoils::analysis::Measure;
    /// use spoils::{Context, MemoryDatabase, Resolver, RewardSpec};
    ///
    /// let purse = RewardSpec::gold(10).add_max_count(4).probability(0.5);
    /// let table = Resolver::new(&MemoryDatabase::new()).compile(&[purse])?;
    /// assert_eq!(table.odds(&Context::new()).total.mean(Measure::Gold).value(), 6.0);
    /// # Ok::<(), spoils::Error>(())
    /// ```
    pub fn odds<'a>(&'a self, context: &Context<'a>) -> TableOdds<'a> {
        self.odds_at_prices(context, self.resolver.prices())
    }

    /// As [`odds`](Self::odds), with worth at the game's own prices.
    pub fn odds_at_prices<'a>(
        &'a self,
        context: &Context<'a>,
        prices: &dyn Prices,
    ) -> TableOdds<'a> {
        Study::of_table(self, *context).into_odds(prices)
    }
}

impl<'a> Study<'a> {
    pub(super) fn into_odds(self, prices: &dyn Prices) -> TableOdds<'a> {
        let study = Rc::new(self);
        let odds =
            |scope, means| Odds { study: Rc::clone(&study), scope, means, events: OnceCell::new() };
        let mut sums = BTreeMap::<Total, Figure>::new();
        let mut entries = Vec::new();
        for (position, means) in study.means(prices).into_iter().enumerate() {
            for (&total, &mean) in &means {
                let sum = sums.entry(total).or_default();
                *sum = *sum + mean;
            }
            let gives = odds(Scope::Entry(position), means);
            entries.push(EntryOdds::new(&study.table.entries[position], gives));
        }
        TableOdds { total: odds(Scope::Table, sums), entries }
    }
}

impl<'a> EntryOdds<'a> {
    fn new(entry: &Entry, gives: Odds<'a>) -> Self {
        let context = &gives.study.context;
        let amount = entry.amount(gives.study.model().moment());
        let mut min = amount.least;
        let mut max = amount.most;
        let mut mean = amount.mean();
        if matches!(entry.payout, Payout::Gold) {
            min = context.modifiers.gold(min);
            max = context.modifiers.gold(max);
            mean = amount.mean_gold(context.modifiers);
        }
        let chance = Self::chance_to_pass(entry, &gives);
        Self { chance, min, max, mean: chance.map(|chance| chance * mean), gives }
    }

    fn chance_to_pass(entry: &Entry, gives: &Odds<'_>) -> Figure {
        let model = gives.study.model();
        let Some(terms) = model.terms(entry) else { return Figure::exact(0.0) };
        let rate = terms.pass_rate();
        if !model.dependencies.has_dependent_pity(terms, Runs::Once) {
            return Figure::exact(rate);
        }
        let Some(alone) = gives.events().get(&Event::AnyGrant) else { return Figure::exact(rate) };
        // Loot shows when an entry paid, not when it passed; the two are in proportion.
        let passes_for_a_payment = rate / alone.figure.or_if_unseen(0.0).value();
        gives.pays().map(|pays| (pays * passes_for_a_payment).min(1.0))
    }
}

impl<'a> Odds<'a> {
    /// The chance of any grant at all.
    pub fn pays(&self) -> Figure {
        self.chance(Event::AnyGrant)
    }

    /// The mean total of gold, cards or the like.
    pub fn mean(&self, measure: Measure) -> Figure {
        self.means.get(&Total::Of(measure)).copied().unwrap_or_default()
    }

    /// Each total of gold, cards or the like that can come, from the least, with its chance.
    ///
    /// It is simulated, and then lists only the totals that came, also where there are too many to
    /// work out: over about 250,000 for one entry.
    pub fn distribution(&self, measure: Measure) -> Vec<(u64, Figure)> {
        self.study.distribution(self.scope, measure)
    }

    /// The mean worth in gold. A pack counts at its own price, not that of its cards.
    pub fn worth(&self) -> Figure {
        means::worth(&self.means)
    }

    /// Each rarity that can come, with its mean number of cards.
    pub fn rarities(&self) -> Vec<(Rarity, Figure)> {
        let mut rarities = Vec::new();
        for (&total, &mean) in &self.means {
            if let Total::CardsOf(rarity) = total {
                rarities.push((rarity, mean));
            }
        }
        rarities
    }

    /// Each custom reward that can come, by name, with its mean amount.
    pub fn customs(&self) -> Vec<(&'a str, Figure)> {
        let catalogue = self.study.table.resolver.catalogue();
        let mut customs = Vec::new();
        for (&total, &mean) in &self.means {
            if let Total::Custom(name) = total {
                customs.push((catalogue.label(name), mean));
            }
        }
        customs.sort_by_key(|&(name, _)| name);
        customs
    }

    /// Each card that can come, by name, with its chance of at least one copy in any printing,
    /// loose or in a pack.
    pub fn cards(&self) -> Vec<(CardRef<'a>, Figure)> {
        let catalogue = self.study.table.resolver.catalogue();
        let cards = self.study.cards(self.scope, Chances::EveryCard);
        cards.into_iter().map(|odds| (catalogue.card_ref(odds.printing), odds.chance)).collect()
    }

    /// Each item that can come, by name, with its chance of at least one copy.
    pub fn items(&self) -> Vec<(&'a str, Figure)> {
        let catalogue = self.study.table.resolver.catalogue();
        let mut items = Vec::new();
        for &event in self.events().keys() {
            if let Event::Item(name) = event {
                items.push((catalogue.label(name), self.chance(event)));
            }
        }
        items.sort_by_key(|&(name, _)| name);
        items
    }

    fn events(&self) -> &BTreeMap<Event, Estimate> {
        self.events.get_or_init(|| self.study.events(self.scope))
    }

    fn chance(&self, event: Event) -> Figure {
        let Some(estimate) = self.events().get(&event) else { return Figure::exact(0.0) };
        self.study.settle(self.scope, event, estimate.figure, estimate.is_dependent)
    }
}

impl fmt::Debug for Odds<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Odds")
            .field("pays", &self.pays())
            .field("worth", &self.worth())
            .finish_non_exhaustive()
    }
}

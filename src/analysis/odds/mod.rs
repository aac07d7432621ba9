//! The odds of a compiled table.

mod amount;
mod distribution;
mod exact;
mod figure;
mod model;
mod outlook;
mod simulate;
mod worth;

use std::fmt;
use std::sync::Arc;

use amount::Amount;
use exact::Evaluator;
pub use figure::Figure;
use model::{Model, PityUsers};
use outlook::{CardChance, Event, Outlook, Total};
use simulate::{Tally, simulate};
use worth::Appraiser;

use crate::cards::Rarity;
use crate::filter::CardRef;
use crate::player::{ForgePrices, Prices};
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
}

/// The name in lower case, such as `gold`.
impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Gold => "gold",
            Self::Life => "life",
            Self::Shards => "shards",
            Self::Cards => "cards",
            Self::Items => "items",
            Self::Packs => "packs",
        })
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
    table: &'a RewardTable,
    context: Context<'a>,
    pity_users: Arc<PityUsers<'a>>,
    /// Absent for the whole table.
    entry: Option<usize>,
    /// An entry's is without its cards, lest memory grow as the entries times their pools.
    outlook: Outlook,
    /// The part of the outlook that has no closed form, and the rolls that stand in for it.
    simulated: Option<(Outlook, Tally)>,
    /// Of the whole table.
    effort: f64,
}

impl RewardTable {
    /// Works out what the table gives in `context`, with worth at Forge's prices.
    ///
    /// Figures are computed, not sampled. The few that have no practical closed form are simulated
    /// from a fixed seed and say so: see [`Figure::interval`]. They are those under `maxOwned`,
    /// uneven draws without repeats, and `pity` that is shared or rolled twice in one roll.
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
        self.odds_at_prices(context, &ForgePrices)
    }

    /// As [`odds`](Self::odds), with worth at the game's own prices.
    pub fn odds_at_prices<'a>(
        &'a self,
        context: &Context<'a>,
        prices: &dyn Prices,
    ) -> TableOdds<'a> {
        let pity_users = Arc::new(PityUsers::of(self));
        let model = Model::new(self, context, &pity_users);
        let appraiser = Appraiser { prices, resolver: &self.resolver };
        let mut evaluator = Evaluator::new(&model, appraiser);
        let (mut all, mut open, mut outlooks) = (Outlook::default(), Outlook::default(), vec![]);
        for entry in self.entries.iter() {
            let outlook = evaluator.entry(entry, false);
            all.and(&outlook);
            if outlook.needs_simulation {
                open.and(&outlook);
            }
            outlooks.push(outlook.without_cards());
        }
        let effort = outlooks.iter().map(|outlook| outlook.means[&Total::Effort]).sum();

        let odds = |entry, outlook, open: Outlook| {
            let simulated = open.needs_simulation.then(|| (open, Tally::default()));
            let pity_users = Arc::clone(&pity_users);
            Odds { table: self, context: *context, pity_users, entry, outlook, simulated, effort }
        };
        let mut total = odds(None, all, open);
        let each = outlooks.into_iter().enumerate();
        let mut each: Vec<_> = each.map(|(at, own)| odds(Some(at), own.clone(), own)).collect();
        if total.simulated.is_some() {
            let all = each.iter_mut().chain([&mut total]);
            let mut tallies: Vec<_> = all
                .filter_map(|odds| Some((odds.entry, &mut odds.simulated.as_mut()?.1)))
                .collect();
            simulate(self, context, effort * tallies.len().div_ceil(8) as f64, |loot| {
                tallies.iter_mut().for_each(|(entry, tally)| {
                    tally.observe(loot, *entry, model.catalogue, appraiser)
                });
            });
        }
        let entries = self
            .entries
            .iter()
            .zip(each)
            .map(|(entry, gives)| EntryOdds::new(&model, entry, gives));
        TableOdds { entries: entries.collect(), total }
    }
}

impl<'a> EntryOdds<'a> {
    fn new(model: &Model<'_>, entry: &Entry, gives: Odds<'a>) -> Self {
        let mut chance = Figure::exact(model.pass_rate(entry));
        let pays_alone = gives.outlook.chance(Event::AnyGrant);
        if model.is_entangled(entry, false) && pays_alone > 0.0 {
            // Loot shows when an entry paid, not when it passed; the two are in proportion.
            chance = gives.pays().map(|pays| (pays * chance.value() / pays_alone).min(1.0));
        }
        let (amount, modifiers) = (Amount::of(entry, model.context), model.context.modifiers);
        let (min, max, mean) = match entry.payout {
            Payout::Gold => (
                modifiers.gold(amount.least),
                modifiers.gold(amount.most),
                amount.mean_gold(modifiers),
            ),
            _ => (amount.least, amount.most, amount.mean()),
        };
        Self { chance, min, max, mean: chance.map(|chance| chance * mean), gives }
    }
}

impl<'a> Odds<'a> {
    /// The chance of any grant at all.
    pub fn pays(&self) -> Figure {
        self.chance(Event::AnyGrant)
    }

    /// The mean total of gold, cards or the like.
    pub fn mean(&self, measure: Measure) -> Figure {
        self.mean_of(Total::Of(measure))
    }

    /// Each total of gold, cards or the like that can come, from the least, with its chance.
    ///
    /// It is simulated, and then lists only the totals that came, also where there are too many to
    /// work out: over about 250,000 for one entry.
    pub fn distribution(&self, measure: Measure) -> Vec<(u64, Figure)> {
        distribution::distribution(&self.model(), self.entry, measure, self.effort)
    }

    /// The mean worth in gold. A pack counts at its own price, not that of its cards.
    pub fn worth(&self) -> Figure {
        self.mean_of(Total::Worth)
    }

    /// Each rarity that can come, with its mean number of cards.
    pub fn rarities(&self) -> Vec<(Rarity, Figure)> {
        self.means(|total| if let Total::CardsOf(rarity) = total { Some(rarity) } else { None })
    }

    /// Each custom reward that can come, by name, with its mean amount.
    pub fn customs(&self) -> Vec<(&'a str, Figure)> {
        let catalogue = self.table.resolver.catalogue();
        let mut customs = self.means(|total| {
            if let Total::Custom(name) = total { Some(catalogue.label(name)) } else { None }
        });
        customs.sort_by_key(|&(name, _)| name);
        customs
    }

    /// Each card that can come, by name, with its chance of at least one copy in any printing,
    /// loose or in a pack.
    pub fn cards(&self) -> Vec<(CardRef<'a>, Figure)> {
        let catalogue = self.table.resolver.catalogue();
        let whole_entry = self.entry.map(|entry| self.with_cards(entry));
        let outlook = whole_entry.as_ref().unwrap_or(&self.outlook);
        let mut cards: Vec<_> = outlook.cards.iter().map(|(&card, &its)| (card, its)).collect();
        cards.sort_unstable_by_key(|&(card, _)| card);
        let listed = |(card, its): (_, CardChance)| {
            (catalogue.card_ref(its.printing), self.card_figure(card, its))
        };
        cards.into_iter().map(listed).collect()
    }

    /// Each item that can come, by name, with its chance of at least one copy.
    pub fn items(&self) -> Vec<(&'a str, Figure)> {
        let catalogue = self.table.resolver.catalogue();
        let item = |&event: &Event| match event {
            Event::Item(name) => Some((catalogue.label(name), self.chance(event))),
            _ => None,
        };
        let mut items: Vec<_> = self.outlook.chances.keys().filter_map(item).collect();
        items.sort_by_key(|&(name, _)| name);
        items
    }

    /// The whole table's chance of a card, by its position in the catalogue, if it can come.
    pub(super) fn card_chance(&self, card: usize) -> Option<Figure> {
        let card = card as u32;
        Some(self.card_figure(card, *self.outlook.cards.get(&card)?))
    }

    fn card_figure(&self, card: u32, its: CardChance) -> Figure {
        match &self.simulated {
            Some((open, tally)) if self.entry.is_some() || open.cards.contains_key(&card) => {
                tally.chance(Event::Card(card as usize))
            }
            _ => Figure::exact(its.chance.min(1.0)),
        }
    }

    fn model(&self) -> Model<'_> {
        Model::new(self.table, &self.context, &self.pity_users)
    }

    /// An entry's outlook, worked out again for its chances, on which prices have no bearing.
    fn with_cards(&self, entry: usize) -> Outlook {
        let appraiser = Appraiser { prices: &ForgePrices, resolver: &self.table.resolver };
        Evaluator::new(&self.model(), appraiser).entry(&self.table.entries[entry], false)
    }

    fn chance(&self, event: Event) -> Figure {
        match &self.simulated {
            Some((open, tally)) if open.chances.contains_key(&event) => tally.chance(event),
            _ => Figure::exact(self.outlook.chance(event).min(1.0)),
        }
    }

    fn mean_of(&self, total: Total) -> Figure {
        match &self.simulated {
            Some((open, tally)) if open.means.contains_key(&total) => tally.mean(total),
            _ => Figure::exact(self.outlook.means.get(&total).copied().unwrap_or(0.0)),
        }
    }

    fn means<K>(&self, key: impl Fn(Total) -> Option<K>) -> Vec<(K, Figure)> {
        self.outlook
            .means
            .keys()
            .filter_map(|&total| Some((key(total)?, self.mean_of(total))))
            .collect()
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

use crate::cards::{Item, Rarity};
use crate::filter::CardRef;
use crate::resolve::price_list::{LIFE, PACK, SHARDS};
use crate::resolve::{Defaults, Grant, PriceList, Resolver};

/// What Forge's trader asks for a shard. Its shops ask far more for one that is in their stock.
const WORTH_OF_A_SHARD: u64 = 20;

/// What things cost in gold, before a player's modifier. Every method has Forge's answer as its
/// default, and none reads the config. To adjust the config's prices, replace [`grant`](Self::grant)
/// and start from what `resolver.prices()` asks.
///
/// ```
/// struct CheapLife;
///
/// impl spoils::Prices for CheapLife {
///     fn life(&self) -> u64 {
///         100
///     }
/// }
/// ```
pub trait Prices {
    /// A card costs by its rarity: 5 for a basic land, then 50, 150, 300 and 500 from common to mythic, and 600 for
    /// any other. A card that is not basic, printed as a basic land, costs as a common.
    fn card(&self, card: CardRef<'_>) -> u64 {
        forge_price(priced_rarity(card))
    }

    /// An item costs its `cost`.
    fn item(&self, item: &Item) -> u64 {
        item.cost.into()
    }

    /// Any unopened pack costs 1,000. `set` is the code of its set, if it is a set's booster.
    fn pack(&self, _set: Option<&str>) -> u64 {
        1000
    }

    /// Each point of life costs 500.
    fn life(&self) -> u64 {
        500
    }

    /// Each shard costs 500.
    fn shard(&self) -> u64 {
        500
    }

    /// Each unit of a custom reward costs 1, as gold does.
    fn custom(&self, _name: &str) -> u64 {
        1
    }

    /// Prices a whole grant by the methods above. A stack costs as its copies do, and a deck its `cost`
    /// or else its cards together. Replace this to price an item by its variant, numbers or parts.
    fn grant(&self, grant: Grant<'_>, resolver: &Resolver) -> u64 {
        match grant {
            Grant::Gold(amount) => amount,
            Grant::Life(amount) => amount.saturating_mul(self.life()),
            Grant::Shards(amount) => amount.saturating_mul(self.shard()),
            Grant::Custom { name, amount } => amount.saturating_mul(self.custom(name)),
            Grant::Card(card) => self.card(card),
            Grant::Item { item, count } => count.saturating_mul(match resolver.item(item.name()) {
                Some(known) => self.item(known),
                None => self.item(&Item::new(item.name())),
            }),
            Grant::CardPack(pack) => self.pack(pack.set()),
            Grant::Deck(deck) => match deck.cost() {
                Some(cost) => cost.into(),
                None => deck.cards().map(|card| self.card(card)).fold(0, u64::saturating_add),
            },
        }
    }
}

/// Forge's prices: every default of [`Prices`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ForgePrices;

impl Prices for ForgePrices {}

impl PriceList {
    /// The worth of `shards`, `life`, a `pack`, each rarity and each custom reward, in that order. In
    /// a [`Game`](crate::Game), only those that have a price are listed.
    pub fn all(&self) -> Vec<(&str, u64)> {
        let prices = self.kinds.iter().filter_map(|(name, set)| {
            let by_default = match (name.as_str(), self.tiers.get(name)) {
                (SHARDS, _) => WORTH_OF_A_SHARD,
                (LIFE, _) => ForgePrices.life(),
                (PACK, _) => ForgePrices.pack(None),
                (_, Some(tier)) => forge_price(self.tiers.rarity(tier)),
                (custom, None) => ForgePrices.custom(custom),
            };
            Some((name.as_str(), set.or(self.by_default(by_default))?))
        });
        prices.collect()
    }

    /// Returns Forge's worth of something that has no price, if that stands in.
    fn by_default(&self, worth: u64) -> Option<u64> {
        (self.defaults == Defaults::Forge).then_some(worth)
    }

    fn set_for_card(&self, card: CardRef<'_>) -> Option<u64> {
        self.of_card(card).or_else(|| self.of_rarity(&priced_rarity(card)))
    }

    fn set_for_item(&self, item: &Item) -> Option<u64> {
        match item.rarity {
            _ if item.has_own_cost() => Some(item.cost.into()),
            Rarity::Unrated => None,
            _ => self.of_rarity(&item.rarity),
        }
    }

    fn set_for_pack(&self, set: Option<&str>) -> Option<u64> {
        set.and_then(|set| self.of_booster(set)).or(self.of_kind(PACK))
    }
}

impl Prices for PriceList {
    fn card(&self, card: CardRef<'_>) -> u64 {
        self.set_for_card(card).unwrap_or_else(|| ForgePrices.card(card))
    }

    fn item(&self, item: &Item) -> u64 {
        self.set_for_item(item).unwrap_or(item.cost.into())
    }

    fn pack(&self, set: Option<&str>) -> u64 {
        self.set_for_pack(set).unwrap_or(ForgePrices.pack(set))
    }

    fn life(&self) -> u64 {
        self.of_kind(LIFE).unwrap_or(ForgePrices.life())
    }

    fn shard(&self) -> u64 {
        self.of_kind(SHARDS).unwrap_or(ForgePrices.shard())
    }

    fn custom(&self, name: &str) -> u64 {
        self.of_kind(name).unwrap_or(ForgePrices.custom(name))
    }
}

/// What things are worth by a price list. It differs from what they cost only where no price is set.
pub(crate) struct Worth<'a>(pub(crate) &'a PriceList);

impl Worth<'_> {
    fn of(&self, set: Option<u64>, in_forge: u64) -> u64 {
        set.or(self.0.by_default(in_forge)).unwrap_or(0)
    }
}

impl Prices for Worth<'_> {
    fn card(&self, card: CardRef<'_>) -> u64 {
        self.of(self.0.set_for_card(card), ForgePrices.card(card))
    }

    fn item(&self, item: &Item) -> u64 {
        self.of(self.0.set_for_item(item), ForgePrices.item(item))
    }

    fn pack(&self, set: Option<&str>) -> u64 {
        self.of(self.0.set_for_pack(set), ForgePrices.pack(set))
    }

    fn life(&self) -> u64 {
        self.of(self.0.of_kind(LIFE), ForgePrices.life())
    }

    fn shard(&self) -> u64 {
        self.of(self.0.of_kind(SHARDS), WORTH_OF_A_SHARD)
    }

    fn custom(&self, name: &str) -> u64 {
        self.of(self.0.of_kind(name), ForgePrices.custom(name))
    }
}

fn priced_rarity(card: CardRef<'_>) -> Rarity {
    match card.rarity() {
        Rarity::BasicLand if !card.card().is_basic => Rarity::Common,
        rarity => rarity,
    }
}

fn forge_price(rarity: Rarity) -> u64 {
    match rarity {
        Rarity::BasicLand => 5,
        Rarity::Common => 50,
        Rarity::Uncommon => 150,
        Rarity::Rare => 300,
        Rarity::MythicRare => 500,
        Rarity::Special | Rarity::Unrated | Rarity::Own(_) => 600,
    }
}

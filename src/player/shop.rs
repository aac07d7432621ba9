use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize};

use crate::player::{Asset, Gone, Player, Refusal, Requirements, trade};
use crate::resolve::loot::StoredGrant;
use crate::resolve::{
    Context, Grant, Holdings, OwnedGrant, OwnedItem, OwnedShortfall, PlayerTable, Prices, Resolver,
};
use crate::rng::RewardRng;
use crate::text::same_name;
use crate::version::{Migrating, Version};

pub(crate) type SharedPrices = Arc<dyn Prices + Send + Sync>;

/// A shop's rules. What is on its shelves in one game is a [`Stock`], which the game keeps.
///
/// ```
/// use spoils::{Context, Holdings, Inventory, MemoryDatabase, Resolver, RewardSpec, Shop};
///
/// let resolver = Resolver::new(&MemoryDatabase::new());
/// let spa = Shop::new("Spa", resolver.compile(&[RewardSpec::life(1)])?);
/// let mut player = Inventory::new().with_gold(600);
/// let mut stock = spa.stock(7, &mut player, &Context::new());
/// spa.buy(&mut stock, 0, &mut player)?;
/// assert_eq!((player.gold(), player.max_life(), stock.slots()[0].sold), (100, 1, true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Shop {
    /// The name by which maps and a plane find it.
    pub name: String,
    /// Text for the player.
    pub description: String,
    /// Whether what is bought stays on sale.
    pub unlimited: bool,
    /// What a restock costs. Without a price there are no restocks.
    pub restock_price: Option<Requirements>,
    rewards: PlayerTable,
    place: String,
    /// The shop's own prices, in place of the resolver's.
    pub(crate) prices: Option<SharedPrices>,
}

/// What one shop has on its shelves. It serializes by names, with a format version, and stays as
/// it is when the cards or the difficulty change.
#[derive(Clone, Debug, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Stock {
    version: Version<3>,
    world_seed: u64,
    restocks: u64,
    slots: Vec<Slot>,
    shortfalls: Vec<OwnedShortfall>,
    /// The shop that drew it. Version 1 did not say, so any shop takes such a stock.
    shop: Option<Branch>,
}

/// Reads a [`Stock`] of the newest version.
#[derive(Deserialize)]
#[serde(remote = "Stock", rename = "Stock", rename_all = "camelCase", deny_unknown_fields)]
struct SavedStock {
    version: Version<3>,
    world_seed: u64,
    restocks: u64,
    slots: Vec<Slot>,
    shortfalls: Vec<OwnedShortfall>,
    #[serde(default)]
    shop: Option<Branch>,
}

impl<'de> Deserialize<'de> for Stock {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        const FIELDS_BY_VERSION: &[usize] = &[5, 6, 6];
        SavedStock::deserialize(Migrating::new(from, FIELDS_BY_VERSION))
    }
}

/// Equal in what is on the shelves and in what comes next, whether or not it knows its shop.
impl PartialEq for Stock {
    fn eq(&self, other: &Self) -> bool {
        self.world_seed == other.world_seed
            && self.restocks == other.restocks
            && self.slots == other.slots
            && self.shortfalls == other.shortfalls
    }
}

/// What tells one shop from all others.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Branch {
    name: String,
    place: String,
}

/// One thing for sale.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "SavedSlot", into = "SavedSlot")]
#[non_exhaustive]
pub struct Slot {
    /// What the buyer gets.
    pub goods: OwnedGrant,
    /// The name of the card or item that `ifOwned` replaced with it.
    pub instead_of: Option<String>,
    /// What it cost when it was stocked, before any modifier. See [`Shop::price`].
    pub base_price: u64,
    /// Whether it is sold out.
    pub sold: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Slot", rename_all = "camelCase", deny_unknown_fields)]
struct SavedSlot {
    goods: StoredGrant,
    base_price: u64,
    sold: bool,
}

impl From<Slot> for SavedSlot {
    fn from(Slot { goods, instead_of, base_price, sold }: Slot) -> Self {
        Self { goods: StoredGrant { grant: goods, instead_of }, base_price, sold }
    }
}

impl From<SavedSlot> for Slot {
    fn from(SavedSlot { goods, base_price, sold }: SavedSlot) -> Self {
        let StoredGrant { grant, instead_of } = goods;
        Self { goods: grant, instead_of, base_price, sold }
    }
}

impl Shop {
    /// A shop with the resolver's prices and no restocks, which sells one roll of `rewards`.
    pub fn new(name: impl Into<String>, rewards: impl Into<PlayerTable>) -> Self {
        Self {
            name: name.into(),
            description: String::new(),
            unlimited: false,
            restock_price: None,
            rewards: rewards.into(),
            place: String::new(),
            prices: None,
        }
    }

    /// Sets the prices of what it stocks from now on.
    #[must_use]
    pub fn prices(self, prices: impl Prices + Send + Sync + 'static) -> Self {
        Self { prices: Some(Arc::new(prices)), ..self }
    }

    /// Makes it the branch at `place`, whose stock differs from that of every other branch.
    #[must_use]
    pub fn at(self, place: impl Into<String>) -> Self {
        Self { place: place.into(), ..self }
    }

    /// The table that fills its shelves, a slot for each grant.
    pub fn rewards(&self) -> &PlayerTable {
        &self.rewards
    }

    /// Its first stock in a world, which is a roll for `player` from a stream of the shop's own.
    pub fn stock(
        &self,
        world_seed: u64,
        player: &mut dyn Holdings,
        context: &Context<'_>,
    ) -> Stock {
        self.draw(world_seed, 0, player, context)
    }

    /// What `player` would pay for `slot`: its base price times their modifier, rounded down.
    pub fn price(&self, slot: &Slot, player: &(impl Player + ?Sized)) -> u64 {
        // In fixed point, so that 0.57 of 100 is 57 as it is on paper.
        const MILLION: u32 = 1_000_000;
        let modifier = (player.gold_modifier(&self.rewards.resolver) * f64::from(MILLION)).round();
        let price = u128::from(slot.base_price) * u128::from(modifier as u64) / u128::from(MILLION);
        price.try_into().unwrap_or(u64::MAX)
    }

    /// Sells `player` the slot at `position`, and returns what they got.
    ///
    /// # Errors
    /// If the stock is another shop's or branch's, there is no such slot, it is sold out, the
    /// player cannot pay for it or hold it, or it is a `unique` item that they have. Nothing then
    /// changes.
    pub fn buy(
        &self,
        stock: &mut Stock,
        position: usize,
        player: &mut (impl Player + ?Sized),
    ) -> Result<OwnedGrant, Refusal> {
        self.check_owns(stock)?;
        let resolver = &self.rewards.resolver;
        let slot = stock.slots.get_mut(position).ok_or(Refusal::NothingAt(position))?;
        if slot.sold {
            return Err(Refusal::SoldOut);
        }
        if let OwnedGrant::Item { item: OwnedItem { name, .. }, .. } = &slot.goods
            && resolver.item(name).is_some_and(|item| item.unique)
            && player.amount(&Asset::Item(name.clone())) > 0
        {
            return Err(Refusal::AlreadyHeld(name.clone()));
        }
        let price = Requirements::new().at_least(Asset::Gold, self.price(slot, player));
        trade(player, &price, vec![slot.goods.clone()], resolver)?;
        slot.sold = !self.unlimited;
        Ok(slot.goods.clone())
    }

    /// Takes the [`restock_price`](Self::restock_price) and replaces all of `stock` with the next.
    ///
    /// # Errors
    /// If the stock is another shop's or branch's, the shop does not restock, or the player cannot
    /// pay. Nothing then changes.
    pub fn restock(
        &self,
        stock: &mut Stock,
        player: &mut (impl Player + Holdings),
        context: &Context<'_>,
    ) -> Result<(), Refusal> {
        self.price_to_restock(stock)?.pay(player)?;
        self.draw_next(stock, player, context);
        Ok(())
    }

    /// Fails unless this shop can restock `stock`.
    pub(crate) fn price_to_restock(&self, stock: &Stock) -> Result<&Requirements, Refusal> {
        self.check_owns(stock)?;
        self.restock_price.as_ref().ok_or(Refusal::NoRestock)
    }

    /// Replaces all of `stock` with the next.
    pub(crate) fn draw_next(
        &self,
        stock: &mut Stock,
        player: &mut dyn Holdings,
        context: &Context<'_>,
    ) {
        *stock = self.draw(stock.world_seed, stock.restocks.wrapping_add(1), player, context);
    }

    fn check_owns(&self, stock: &Stock) -> Result<(), Refusal> {
        let Some(Branch { name, place }) = &stock.shop else { return Ok(()) };
        if same_name(name, &self.name) && *place == self.place {
            return Ok(());
        }
        let branch = if place.is_empty() { name.clone() } else { format!("{name} at {place}") };
        Err(Refusal::ForeignStock(branch))
    }

    /// Each stock has a stream of its own, so the order in which shops are visited changes nothing.
    fn draw(
        &self,
        world_seed: u64,
        restocks: u64,
        player: &mut dyn Holdings,
        context: &Context<'_>,
    ) -> Stock {
        let stream = format!("shop/{}/{}/{restocks}", self.name, self.place);
        let loot = self.rewards.roll(player, context, &mut RewardRng::stream(world_seed, &stream));
        let resolver = &self.rewards.resolver;
        let prices = self.prices.as_deref().unwrap_or(resolver.prices());
        // A player can hold only one of a `unique` item, and so is offered and charged for no more.
        let sellable = loot.iter().map(|grant| match grant {
            Grant::Item { item, .. } if resolver.item(item.name()).is_some_and(|it| it.unique) => {
                Grant::Item { item, count: 1 }
            }
            other => other,
        });
        let slots = sellable.enumerate().map(|(position, grant)| Slot {
            goods: grant.into(),
            instead_of: loot.instead_of(position).map(Into::into),
            base_price: prices.grant(grant, resolver),
            sold: false,
        });
        let shortfalls = loot.shortfalls().map(Into::into).collect();
        let shop = Some(Branch { name: self.name.clone(), place: self.place.clone() });
        Stock { version: Version, world_seed, restocks, slots: slots.collect(), shortfalls, shop }
    }
}

impl Stock {
    /// What is for sale, and what was.
    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    /// How many restocks came before this stock.
    pub fn restocks(&self) -> u64 {
        self.restocks
    }

    /// What the shop's entries could not supply.
    pub fn shortfalls(&self) -> &[OwnedShortfall] {
        &self.shortfalls
    }

    /// The cards and items on sale that `resolver` does not know. Ask after loading a save.
    pub fn gone(&self, resolver: &Resolver) -> Gone<'_> {
        Gone::among(self.slots.iter().filter(|slot| !slot.sold).map(|slot| &slot.goods), resolver)
    }
}

impl fmt::Debug for Shop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shop")
            .field("name", &self.name)
            .field("place", &self.place)
            .field("unlimited", &self.unlimited)
            .field("restock_price", &self.restock_price)
            .field("rewards", &self.rewards)
            .finish_non_exhaustive()
    }
}

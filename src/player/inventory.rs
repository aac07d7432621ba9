use std::collections::BTreeMap;

use serde::Serialize;

use super::belongings::Belongings;
use super::saved::Saved;
use super::{Asset, Gone, Player, Receipt, Refusal, Requirements, trade};
use crate::filter::CardRef;
use crate::resolve::{
    Holdings, Memory, OwnedCard, OwnedGrant, OwnedItem, OwnedLoot, OwnedPack, Resolver,
};

/// All that a player has won, and what rolls remember of them. It holds names, so it serializes, with a format version, and opens
/// again whatever has become of the cards. A change that fails changes nothing.
///
/// ```
/// use spoils::{Context, Inventory, MemoryDatabase, Resolver, RewardRng, RewardSpec};
///
/// let resolver = Resolver::new(&MemoryDatabase::new());
/// let table = resolver.compile(&[RewardSpec::gold(30), RewardSpec::life(2)])?;
/// let mut player = Inventory::new().with_gold(250).with_life(12);
/// player.apply(&table.roll(&Context::new(), &mut RewardRng::from_seed(1)), &resolver)?;
/// assert_eq!((player.gold(), player.life(), player.max_life()), (280, 14, 14));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(into = "Saved")]
pub struct Inventory {
    pub(super) belongings: Belongings,
    pub(super) memory: Memory,
    /// The item in each slot.
    pub(super) equipped: BTreeMap<String, String>,
    pub(super) packs: Vec<OwnedPack>,
    pub(super) decks: Vec<OwnedPack>,
}

impl Inventory {
    /// Nothing at all, and no life.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the gold.
    #[must_use]
    pub fn with_gold(mut self, gold: u64) -> Self {
        self.belongings.counts.gold = gold;
        self
    }

    /// Sets the shards.
    #[must_use]
    pub fn with_shards(mut self, shards: u64) -> Self {
        self.belongings.counts.shards = shards;
        self
    }

    /// Sets both current and maximum life.
    #[must_use]
    pub fn with_life(mut self, life: u64) -> Self {
        self.belongings.counts.life = life;
        self.belongings.counts.max_life = life;
        self
    }

    /// The gold.
    pub fn gold(&self) -> u64 {
        self.belongings.counts.gold
    }

    /// The mana shards.
    pub fn shards(&self) -> u64 {
        self.belongings.counts.shards
    }

    /// Current life.
    pub fn life(&self) -> u64 {
        self.belongings.counts.life
    }

    /// Maximum life.
    pub fn max_life(&self) -> u64 {
        self.belongings.counts.max_life
    }

    /// Each printing in each variant, and its copies, by name.
    pub fn cards(&self) -> impl Iterator<Item = (&OwnedCard, u64)> {
        self.belongings.cards()
    }

    /// Each item and its copies, equipped or not, by name.
    pub fn items(&self) -> impl Iterator<Item = (&str, u64)> {
        self.belongings.counts.items.iter()
    }

    /// The copies of an item, with the plain ones first. Those that differ in their variant, their numbers
    /// or their parts are listed apart.
    pub fn variants_of_item(&self, name: &str) -> Vec<(OwnedItem, u64)> {
        self.belongings.variants_of_item(name)
    }

    /// What rolls remember of the player.
    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    /// The same memory, for a test or a migration to change.
    pub fn memory_mut(&mut self) -> &mut Memory {
        &mut self.memory
    }

    /// Each custom reward and its amount, by name.
    pub fn custom_amounts(&self) -> impl Iterator<Item = (&str, u64)> {
        self.belongings.counts.custom.iter()
    }

    /// The unopened packs, oldest first.
    pub fn packs(&self) -> &[OwnedPack] {
        &self.packs
    }

    /// The lists of the decks that were won, oldest first. Their cards are among the
    /// [`cards`](Self::cards).
    pub fn decks(&self) -> &[OwnedPack] {
        &self.decks
    }

    /// Adds a `&Loot`, an `OwnedLoot` or one `Grant`. `resolver` says which items are `unique`: one
    /// that the player has already is declined.
    ///
    /// # Errors
    /// If an amount would overflow.
    pub fn apply(
        &mut self,
        loot: impl Into<OwnedLoot>,
        resolver: &Resolver,
    ) -> Result<Receipt, Refusal> {
        trade(self, &Requirements::new(), loot.into().iter().cloned().collect(), resolver)
    }

    /// Removes `copies` that are just like `item`, such as the one sword that the player sells.
    /// [`variants_of_item`](Self::variants_of_item) lists what the player has of a name.
    ///
    /// # Errors
    /// If the player has fewer of those.
    pub fn remove_item(&mut self, item: &OwnedItem, copies: u64) -> Result<(), Refusal> {
        Requirements::new().at_least(Asset::Item(item.name.clone()), copies).check(self)?;
        if self.belongings.copies_like(item) < copies {
            return Err(Refusal::NotAlike(item.name.clone()));
        }
        self.belongings.take_like(item, copies);
        self.unequip_what_is_gone();
        Ok(())
    }

    fn unequip_what_is_gone(&mut self) {
        self.equipped.retain(|_, item| self.belongings.counts.items.get(item) > 0);
    }

    /// Removes one of the [`packs`](Self::packs), adds its cards, and returns it to be shown.
    ///
    /// # Errors
    /// If there is no pack at `position`, or the number of cards would overflow.
    pub fn open_pack(&mut self, position: usize) -> Result<OwnedPack, Refusal> {
        let pack = self.packs.get(position).ok_or(Refusal::NothingAt(position))?;
        self.give(&pack.cards.iter().cloned().map(OwnedGrant::Card).collect::<Vec<_>>())?;
        Ok(self.packs.remove(position))
    }

    /// The cards and items that `resolver` does not know. Ask after loading a save.
    pub fn gone(&self, resolver: &Resolver) -> Gone<'_> {
        let packed = self.packs.iter().flat_map(|pack| &pack.cards);
        let cards = self.cards().map(|(card, _)| card).chain(packed).collect();
        let parts =
            self.belongings.detailed_items().flat_map(|(item, _)| item.with_descendants().skip(1));
        let names =
            self.items().map(|(name, _)| name).chain(parts.map(|(_, part, _)| part.name.as_str()));
        Gone::of(cards, names.collect(), resolver)
    }
}

impl Player for Inventory {
    fn amount(&self, asset: &Asset) -> u64 {
        match asset {
            Asset::Gold => self.gold(),
            Asset::Shards => self.shards(),
            Asset::Life => self.life(),
            Asset::Item(name) => self.belongings.counts.items.get(name),
            Asset::Custom(name) => self.belongings.counts.custom.get(name),
            Asset::Card(name) => self.belongings.copies_of_card(name),
        }
    }

    fn give(&mut self, grants: &[OwnedGrant]) -> Result<(), Refusal> {
        self.belongings.counts.add_all(grants).map_err(Refusal::Overflow)?;
        for grant in grants {
            match grant {
                OwnedGrant::Card(card) => self.belongings.store_card(card, 1),
                OwnedGrant::Item { item, count } => self.belongings.describe_item(item, *count),
                OwnedGrant::CardPack(pack) => self.packs.push(pack.clone()),
                OwnedGrant::Deck(deck) => {
                    for card in &deck.cards {
                        self.belongings.store_card(card, 1);
                    }
                    self.decks.push(deck.clone());
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Stops at 0. Plain copies go before other variants, and cards in the order of
    /// [`cards`](Self::cards). An item leaves its slot with its last copy.
    fn take(&mut self, asset: &Asset, amount: u64) {
        let counts = &mut self.belongings.counts;
        match asset {
            Asset::Gold => counts.gold = counts.gold.saturating_sub(amount),
            Asset::Shards => counts.shards = counts.shards.saturating_sub(amount),
            Asset::Life => counts.life = counts.life.saturating_sub(amount),
            Asset::Custom(name) => counts.custom.take(name, amount),
            Asset::Card(name) => self.belongings.take_cards(name, amount),
            Asset::Item(name) => {
                self.belongings.take_items(name, amount);
                self.unequip_what_is_gone();
            }
        }
    }

    fn heal(&mut self, amount: u64) {
        self.belongings.counts.life = self.life().saturating_add(amount).min(self.max_life());
    }

    /// The product of the equipped items' `goldModifier`s, and at least 0.25.
    fn gold_modifier(&self, resolver: &Resolver) -> f64 {
        let modifiers = self.worn(resolver).filter_map(|item| item.gold_modifier);
        modifiers.filter(|&modifier| modifier > 0.0).product::<f64>().max(0.25)
    }
}

impl Holdings for Inventory {
    fn card_copies(&self, card: CardRef<'_>) -> u32 {
        self.belongings.card_copies(card)
    }

    fn item_copies(&self, name: &str) -> u32 {
        self.belongings.item_copies(name)
    }

    fn memory(&self) -> &Memory {
        &self.memory
    }

    fn memory_mut(&mut self) -> &mut Memory {
        &mut self.memory
    }
}

/// Lets [`Inventory::apply`] borrow owned loot as it does a `Loot`.
impl From<&OwnedLoot> for OwnedLoot {
    fn from(loot: &OwnedLoot) -> Self {
        loot.clone()
    }
}

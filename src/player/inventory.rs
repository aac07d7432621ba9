use std::collections::BTreeMap;

use serde::Serialize;

use super::by_name::ByName;
use super::counts::Counts;
use super::saved::Saved;
use super::{Asset, Gone, Player, Receipt, Refusal, Requirements, trade};
use crate::filter::CardRef;
use crate::resolve::{Holdings, OwnedCard, OwnedGrant, OwnedLoot, OwnedPack, Resolver};

/// All that a player has won. It holds names, so it serializes, with a format version, and opens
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
    pub(super) counts: Counts,
    /// Each name's printings. Neither level holds anything empty.
    pub(super) cards: ByName<BTreeMap<OwnedCard, u64>>,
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
        self.counts.gold = gold;
        self
    }

    /// Sets the shards.
    #[must_use]
    pub fn with_shards(mut self, shards: u64) -> Self {
        self.counts.shards = shards;
        self
    }

    /// Sets both current and maximum life.
    #[must_use]
    pub fn with_life(mut self, life: u64) -> Self {
        self.counts.life = life;
        self.counts.max_life = life;
        self
    }

    /// The gold.
    pub fn gold(&self) -> u64 {
        self.counts.gold
    }

    /// The mana shards.
    pub fn shards(&self) -> u64 {
        self.counts.shards
    }

    /// Current life.
    pub fn life(&self) -> u64 {
        self.counts.life
    }

    /// Maximum life.
    pub fn max_life(&self) -> u64 {
        self.counts.max_life
    }

    /// Each printing and its copies, by name.
    pub fn cards(&self) -> impl Iterator<Item = (&OwnedCard, u64)> {
        self.cards.iter().flat_map(|(_, printings)| printings).map(|(card, &copies)| (card, copies))
    }

    /// Each item and its copies, equipped or not, by name.
    pub fn items(&self) -> impl Iterator<Item = (&str, u64)> {
        self.counts.items.iter()
    }

    /// Each custom reward and its amount, by name.
    pub fn custom_amounts(&self) -> impl Iterator<Item = (&str, u64)> {
        self.counts.custom.iter()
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

    /// Adds a `&Loot` or an `OwnedLoot`. `resolver` says which items are `unique`: one that the
    /// player has already is declined.
    ///
    /// # Errors
    /// If an amount would overflow.
    pub fn apply(
        &mut self,
        loot: impl Into<OwnedLoot>,
        resolver: &Resolver,
    ) -> Result<Receipt, Refusal> {
        trade(self, &Requirements::new(), loot.into().grants, resolver)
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
        Gone::of(cards, self.items().map(|(name, _)| name).collect(), resolver)
    }

    /// The caller has counted the copies in `counts`.
    pub(super) fn store_card(&mut self, card: &OwnedCard, copies: u64) {
        *self.cards.get_or_insert(&card.name).entry(card.clone()).or_default() += copies;
    }

    fn copies_of(&self, spelling: &str) -> u64 {
        self.cards.get(spelling).map_or(0, |printings| printings.values().sum())
    }

    fn take_cards(&mut self, name: &str, mut owed: u64) {
        let mut spellings: Vec<String> = self.cards.spellings(name).map(str::to_owned).collect();
        // The spelling that was asked for goes first.
        spellings.sort_by_key(|spelling| spelling != name);
        for spelling in spellings {
            let printings = self.cards.get_or_insert(&spelling);
            for copies in printings.values_mut() {
                let taken = owed.min(*copies);
                owed -= taken;
                *copies -= taken;
                self.counts.cards -= taken;
            }
            printings.retain(|_, copies| *copies > 0);
            if printings.is_empty() {
                self.cards.remove(&spelling);
            }
        }
    }
}

impl Player for Inventory {
    fn amount(&self, asset: &Asset) -> u64 {
        match asset {
            Asset::Gold => self.gold(),
            Asset::Shards => self.shards(),
            Asset::Life => self.life(),
            Asset::Item(name) => self.counts.items.get(name),
            Asset::Custom(name) => self.counts.custom.get(name),
            Asset::Card(name) => self.cards.spellings(name).map(|it| self.copies_of(it)).sum(),
        }
    }

    fn give(&mut self, grants: &[OwnedGrant]) -> Result<(), Refusal> {
        self.counts.add_all(grants).map_err(Refusal::Overflow)?;
        for grant in grants {
            match grant {
                OwnedGrant::Card(card) => self.store_card(card, 1),
                OwnedGrant::CardPack(pack) => self.packs.push(pack.clone()),
                OwnedGrant::Deck(deck) => {
                    for card in &deck.cards {
                        self.store_card(card, 1);
                    }
                    self.decks.push(deck.clone());
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Stops at 0. Cards go in the order of [`cards`](Self::cards), and an item leaves its slot
    /// with its last copy.
    fn take(&mut self, asset: &Asset, amount: u64) {
        let counts = &mut self.counts;
        match asset {
            Asset::Gold => counts.gold = counts.gold.saturating_sub(amount),
            Asset::Shards => counts.shards = counts.shards.saturating_sub(amount),
            Asset::Life => counts.life = counts.life.saturating_sub(amount),
            Asset::Custom(name) => counts.custom.take(name, amount),
            Asset::Card(name) => self.take_cards(name, amount),
            Asset::Item(name) => {
                counts.items.take(name, amount);
                self.equipped.retain(|_, item| counts.items.get(item) > 0);
            }
        }
    }

    fn heal(&mut self, amount: u64) {
        self.counts.life = self.life().saturating_add(amount).min(self.max_life());
    }

    /// The product of the equipped items' `goldModifier`s, and at least 0.25.
    fn gold_modifier(&self, resolver: &Resolver) -> f64 {
        let modifiers = self.worn(resolver).filter_map(|item| item.gold_modifier);
        modifiers.filter(|&modifier| modifier > 0.0).product::<f64>().max(0.25)
    }
}

impl Holdings for Inventory {
    fn card_copies(&self, card: CardRef<'_>) -> u32 {
        // A save may be from a time when the database spelled or called the card otherwise.
        let mut copies = 0;
        for name in card.names() {
            for spelling in self.cards.spellings(name).filter(|spelling| card.is_named(spelling)) {
                copies += self.copies_of(spelling);
            }
        }
        copies.try_into().unwrap_or(u32::MAX)
    }

    fn item_copies(&self, name: &str) -> u32 {
        self.counts.items.get(name).try_into().unwrap_or(u32::MAX)
    }
}

/// Lets [`Inventory::apply`] borrow owned loot as it does a `Loot`.
impl From<&OwnedLoot> for OwnedLoot {
    fn from(loot: &OwnedLoot) -> Self {
        loot.clone()
    }
}

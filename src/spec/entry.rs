use std::collections::BTreeMap;
use std::fmt;

use super::{BoosterFilter, CardFilter, Origin, Pity, When};
use crate::cards::{Deck, Rarity};

/// One reward entry: a [`RewardKind`], and the fields that all kinds share.
///
/// Read entries with [`parse`](crate::parse), let serde read them as part of your own structs, or
/// build them:
///
/// ```
/// use spoils::{CardFilter, Colors, RewardSpec};
///
/// let dragons = RewardSpec::card(CardFilter::new().sub_types(["Dragon"]).colors(Colors::RED))
///     .count(2)
///     .probability(0.5);
/// let json = r#"{"type":"card","probability":0.5,"count":2,"colors":["red"],"subTypes":["Dragon"]}"#;
/// assert_eq!(serde_json::to_string(&dragons)?, json);
/// assert_eq!(serde_json::from_str::<RewardSpec>(json)?, dragons);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RewardSpec {
    /// What the entry grants.
    pub kind: RewardKind,
    /// The chance, from 0 to 1, that the entry pays at all. Absent means always.
    pub probability: Option<f64>,
    /// The least amount. What absent means is up to [`Amounts`](crate::Amounts).
    pub count: Option<u32>,
    /// The most that is added to `count`, before the difficulty scales it.
    pub add_max_count: u32,
    /// The entry's share of the picks of the `oneOf` that holds it. Absent means 1.
    pub weight: Option<u32>,
    /// Whether a card, item or entry is picked at most once.
    pub unique: bool,
    /// If not empty, a rarity is drawn by these weights before each card.
    pub rarity_weights: BTreeMap<Rarity, u32>,
    /// Leaves out what the player already has this many of.
    pub max_owned: Option<u32>,
    /// Makes the entry pay after a run of misses.
    pub pity: Option<Pity>,
    /// The circumstances outside which the entry is passed over.
    pub when: When,
    /// Read and kept, with no effect, as in Forge.
    pub rotation: Vec<RewardSpec>,
    pub(crate) origin: Origin,
}

/// What an entry grants: its `type`, with the fields of that type.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum RewardKind {
    /// An amount of gold.
    Gold,
    /// An amount of current and maximum life.
    Life,
    /// An amount of mana shards.
    Shards,
    /// Items, each picked uniformly from these names.
    Item(Vec<String>),
    /// Cards, each picked uniformly from the names that pass the filter.
    Card(Box<CardFilter>),
    /// Cards from the joined pools of `card` and `union` members. Each field of the filter goes to
    /// the members that do not set it.
    Union(Box<CardFilter>, Vec<RewardSpec>),
    /// Cards from the enemy's main deck, with one chance for each copy.
    DeckCard(Box<CardFilter>),
    /// One unopened pack of these cards.
    CardPack(Box<Deck>),
    /// One whole deck, and its shop price if that is not the sum of its cards'.
    Deck(DeckRef, Option<u32>),
    /// Unopened boosters, filled when rolled.
    CardPackShop(BoosterFilter),
    /// Items with `Landscape Sketchbook` in their name.
    LandSketchbookShop,
    /// Picks among these entries by their weights.
    OneOf(Vec<RewardSpec>),
    /// All these entries.
    Group(Vec<RewardSpec>),
    /// All the entries of the shared table of this name.
    Table(String),
    /// An amount of something that the host has registered under this name.
    Custom(String),
    /// A blank, for use in a `oneOf`.
    Nothing,
}

/// The name by which an entry asks for a deck. A string converts to a [`Path`](Self::Path).
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum DeckRef {
    /// `sourceDeck`: a path in the plane, or beside a lone reward file.
    Path(String),
    /// `precon`: one of Forge's preconstructed decks.
    Precon(String),
    /// `commanderPrecon`: one of Forge's preconstructed Commander decks.
    CommanderPrecon(String),
}

impl RewardSpec {
    /// An entry of any kind, with no other field set.
    pub fn new(kind: RewardKind) -> Self {
        Self {
            kind,
            probability: None,
            count: None,
            add_max_count: 0,
            weight: None,
            unique: false,
            rarity_weights: BTreeMap::new(),
            max_owned: None,
            pity: None,
            when: When::default(),
            rotation: Vec::new(),
            origin: Origin::default(),
        }
    }

    /// `count` gold.
    pub fn gold(count: u32) -> Self {
        Self::new(RewardKind::Gold).count(count)
    }

    /// `count` life.
    pub fn life(count: u32) -> Self {
        Self::new(RewardKind::Life).count(count)
    }

    /// `count` shards.
    pub fn shards(count: u32) -> Self {
        Self::new(RewardKind::Shards).count(count)
    }

    /// One item, picked from `names`.
    pub fn item(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::new(RewardKind::Item(names.into_iter().map(Into::into).collect())).count(1)
    }

    /// One card that passes `filter`.
    pub fn card(filter: CardFilter) -> Self {
        Self::new(RewardKind::Card(Box::new(filter))).count(1)
    }

    /// One card that passes any of `filters`.
    pub fn union(filters: impl IntoIterator<Item = CardFilter>) -> Self {
        let members = filters.into_iter().map(Self::card).collect();
        Self::new(RewardKind::Union(Box::default(), members)).count(1)
    }

    /// One card of the enemy's deck that passes `filter`.
    pub fn deck_card(filter: CardFilter) -> Self {
        Self::new(RewardKind::DeckCard(Box::new(filter))).count(1)
    }

    /// An unopened pack that holds the cards of `deck`.
    pub fn card_pack(deck: Deck) -> Self {
        Self::new(RewardKind::CardPack(Box::new(deck)))
    }

    /// One of `entries`, picked by weight.
    pub fn one_of(entries: impl IntoIterator<Item = Self>) -> Self {
        Self::new(RewardKind::OneOf(entries.into_iter().collect()))
    }

    /// All of `entries`.
    pub fn group(entries: impl IntoIterator<Item = Self>) -> Self {
        Self::new(RewardKind::Group(entries.into_iter().collect()))
    }

    /// All the entries of the shared table `name`.
    pub fn table(name: impl Into<String>) -> Self {
        Self::new(RewardKind::Table(name.into())).count(1)
    }

    /// `count` of the registered reward `name`.
    pub fn custom(name: impl Into<String>, count: u32) -> Self {
        Self::new(RewardKind::Custom(name.into())).count(count)
    }

    /// A blank, for [`one_of`](Self::one_of).
    pub fn nothing() -> Self {
        Self::new(RewardKind::Nothing)
    }

    /// Sets the chance that the entry pays.
    #[must_use]
    pub fn probability(self, probability: f64) -> Self {
        Self { probability: Some(probability), ..self }
    }

    /// Sets the least amount.
    #[must_use]
    pub fn count(self, count: u32) -> Self {
        Self { count: Some(count), ..self }
    }

    /// Sets the most that is added to the count.
    #[must_use]
    pub fn add_max_count(self, add_max_count: u32) -> Self {
        Self { add_max_count, ..self }
    }

    /// Sets the entry's weight within a `oneOf`.
    #[must_use]
    pub fn weight(self, weight: u32) -> Self {
        Self { weight: Some(weight), ..self }
    }

    /// Sets whether picks never repeat.
    #[must_use]
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Sets the weights by which a rarity is drawn before each card.
    #[must_use]
    pub fn rarity_weights(self, weights: impl IntoIterator<Item = (Rarity, u32)>) -> Self {
        Self { rarity_weights: weights.into_iter().collect(), ..self }
    }

    /// Leaves out what the player already has `max_owned` of.
    #[must_use]
    pub fn max_owned(self, max_owned: u32) -> Self {
        Self { max_owned: Some(max_owned), ..self }
    }

    /// Makes the entry pay by its `after`th roll in a row, counting misses under `key`.
    #[must_use]
    pub fn pity(self, key: impl Into<String>, after: u32) -> Self {
        Self { pity: Some(Pity { key: key.into(), after }), ..self }
    }

    /// Sets the circumstances in which the entry counts.
    #[must_use]
    pub fn when(self, when: When) -> Self {
        Self { when, ..self }
    }

    /// The decks that this entry and those within it ask for, which a resolver must be given.
    pub fn decks(&self) -> Vec<DeckRef> {
        let named = |spec: &Self| match &spec.kind {
            RewardKind::Card(filter) | RewardKind::Union(filter, _) => {
                filter.source_deck.clone().map(DeckRef::Path)
            }
            RewardKind::Deck(deck, _) => Some(deck.clone()),
            _ => None,
        };
        self.with_descendants().filter_map(named).collect()
    }

    /// This entry and all within it, in the order written.
    pub(crate) fn with_descendants(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let spec = pending.pop()?;
            pending.extend(spec.kind.entries().iter().rev());
            Some(spec)
        })
    }
}

impl DeckRef {
    /// The JSON key that holds the name, and the name.
    pub(crate) fn field(&self) -> (&'static str, &str) {
        match self {
            Self::Path(name) => ("sourceDeck", name),
            Self::Precon(name) => ("precon", name),
            Self::CommanderPrecon(name) => ("commanderPrecon", name),
        }
    }
}

impl From<&str> for DeckRef {
    fn from(path: &str) -> Self {
        Self::Path(path.to_owned())
    }
}

impl From<String> for DeckRef {
    fn from(path: String) -> Self {
        Self::Path(path)
    }
}

impl fmt::Display for DeckRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::text::Escaped(self.field().1).fmt(f)
    }
}

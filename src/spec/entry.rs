use std::collections::BTreeMap;

use super::{BoosterFilter, CardFilter, DeckRef, IfOwned, Origin, Pity, When};
use crate::cards::setters::{all, setters};
use crate::cards::{Deck, Rarity};
use crate::formula::Formula;

/// One reward entry: a [`RewardKind`], and the fields that all kinds share.
///
/// Wherever it takes a [`Formula`], a plain number will do, and is drawn as a number.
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
    pub probability: Option<Formula>,
    /// The least amount. What absent means is up to [`Amounts`](crate::Amounts).
    pub count: Option<Formula>,
    /// The most that is added to `count`, before the difficulty scales it.
    pub add_max_count: Option<Formula>,
    /// The entry's share of the picks of the `oneOf` that holds it. Absent means 1.
    pub weight: Option<Formula>,
    /// Whether a card, item or entry is picked at most once.
    pub unique: bool,
    /// If not empty, a rarity is drawn by these weights before each card.
    pub rarity_weights: BTreeMap<Rarity, Formula>,
    /// Leaves out what the player already has this many of.
    pub max_owned: Option<u32>,
    /// Makes the entry pay after a run of misses.
    pub pity: Option<Pity>,
    /// The circumstances outside which the entry is passed over.
    pub when: When,
    /// Read and kept, with no effect, as in Forge.
    pub rotation: Vec<RewardSpec>,
    /// The stat that is each card's or item's weight. What lacks it never comes.
    pub weight_by: Option<String>,
    /// If not empty, a finish is drawn by these weights for each copy. `none` is the plain one.
    pub variants: BTreeMap<String, Formula>,
    /// Whether no card or item name comes twice from the entries within, while this one pays.
    pub distinct: bool,
    /// Rolled once for each card or item that the pool cannot pay.
    pub otherwise: Vec<RewardSpec>,
    /// What is paid in place of a pick that the player has enough of.
    pub if_owned: Option<IfOwned>,
    /// The variables that are stored once the entry has paid.
    pub set: BTreeMap<String, Formula>,
    /// The copies that each pick comes as. Gold and other amounts are multiplied by it.
    pub stack: Option<Formula>,
    /// The whole numbers that are rolled for each item's grant, by name (`with`).
    pub numbers: BTreeMap<String, Formula>,
    /// Rolled once for each item's grant. The items that they give belong to that item.
    pub parts: Vec<RewardSpec>,
    /// The values that variables have while the entry pays (`let`).
    pub bindings: BTreeMap<String, Formula>,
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
    /// Items of the catalogue that pass the filter: an `item` entry that names none.
    AnyItem(Box<CardFilter>),
    /// The first of these entries whose `when` holds and whose probability passes.
    FirstOf(Vec<RewardSpec>),
}

impl RewardSpec {
    /// An entry of any kind, with no other field set.
    pub fn new(kind: RewardKind) -> Self {
        Self {
            kind,
            probability: None,
            count: None,
            add_max_count: None,
            weight: None,
            unique: false,
            rarity_weights: BTreeMap::new(),
            max_owned: None,
            pity: None,
            when: When::default(),
            rotation: Vec::new(),
            weight_by: None,
            variants: BTreeMap::new(),
            distinct: false,
            otherwise: Vec::new(),
            if_owned: None,
            set: BTreeMap::new(),
            stack: None,
            numbers: BTreeMap::new(),
            parts: Vec::new(),
            bindings: BTreeMap::new(),
            origin: Origin::default(),
        }
    }

    /// `count` gold.
    pub fn gold(count: impl Into<Formula>) -> Self {
        Self::new(RewardKind::Gold).count(count)
    }

    /// `count` life.
    pub fn life(count: impl Into<Formula>) -> Self {
        Self::new(RewardKind::Life).count(count)
    }

    /// `count` shards.
    pub fn shards(count: impl Into<Formula>) -> Self {
        Self::new(RewardKind::Shards).count(count)
    }

    /// One item, picked from `names`.
    pub fn item(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::new(RewardKind::Item(all(names))).count(1)
    }

    /// One item of the catalogue that passes `filter`, and is no quest item.
    pub fn any_item(filter: CardFilter) -> Self {
        Self::new(RewardKind::AnyItem(Box::new(filter))).count(1)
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

    /// The first of `entries` whose `when` holds and whose probability passes.
    pub fn first_of(entries: impl IntoIterator<Item = Self>) -> Self {
        Self::new(RewardKind::FirstOf(entries.into_iter().collect()))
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
    pub fn custom(name: impl Into<String>, count: impl Into<Formula>) -> Self {
        Self::new(RewardKind::Custom(name.into())).count(count)
    }

    /// A blank, for [`one_of`](Self::one_of).
    pub fn nothing() -> Self {
        Self::new(RewardKind::Nothing)
    }

    /// Sets the chance that the entry pays: `0.25`, or `"1% + 2% * luck"`.
    #[must_use]
    pub fn probability(self, probability: impl Into<Formula>) -> Self {
        let formula: Formula = probability.into();
        Self { probability: Some(formula.as_number().map_or(formula, Formula::from)), ..self }
    }

    /// Sets the least amount: `3`, `3..=8`, or `"1d6 + luck"`, which is rounded down.
    #[must_use]
    pub fn count(self, count: impl Into<Formula>) -> Self {
        Self { count: Some(in_digits(count.into())), ..self }
    }

    /// Sets the most that is added to the count, which is rounded down. 0 is the same as none.
    #[must_use]
    pub fn add_max_count(self, most: impl Into<Formula>) -> Self {
        Self { add_max_count: unless_zero(in_digits(most.into())), ..self }
    }

    /// Sets the entry's weight within a `oneOf`, which may have a fraction.
    #[must_use]
    pub fn weight(self, weight: impl Into<Formula>) -> Self {
        Self { weight: Some(in_digits(weight.into())), ..self }
    }

    setters! {
        unique(unique: bool) = unique;
        max_owned(max_owned: u32) = Some(max_owned);
        when(when: When) = when;
        weight_by(name: impl Into<String>) = Some(name.into());
        distinct(distinct: bool) = distinct;
        otherwise(entries: impl IntoIterator<Item = Self>) = all(entries);
        parts(entries: impl IntoIterator<Item = Self>) = all(entries);
    }

    /// Sets the weights by which a rarity is drawn before each card or item. They may have
    /// fractions or be formulas: `[("common", 90.0), ("epic", 2.5)]`.
    #[must_use]
    pub fn rarity_weights(
        self,
        weights: impl IntoIterator<Item = (impl Into<Rarity>, impl Into<Formula>)>,
    ) -> Self {
        let weights =
            weights.into_iter().map(|(rarity, weight)| (rarity.into(), in_digits(weight.into())));
        Self { rarity_weights: weights.collect(), ..self }
    }

    /// Makes the entry pay by its `after`th roll in a row, counting misses under `key`.
    #[must_use]
    pub fn pity(self, key: impl Into<String>, after: u32) -> Self {
        Self { pity: Some(Pity { key: key.into(), after }), ..self }
    }

    /// Sets the weights by which each copy's finish is drawn: `[("none", 96), ("foil", 4)]`.
    #[must_use]
    pub fn variants(
        self,
        weights: impl IntoIterator<Item = (impl Into<String>, impl Into<Formula>)>,
    ) -> Self {
        let variants = weights.into_iter().map(|(name, weight)| (name.into(), weight.into()));
        Self { variants: variants.collect(), ..self }
    }

    /// Replaces each pick that the player has `copies` of with a roll of `entries`.
    #[must_use]
    pub fn if_owned(self, copies: u32, entries: impl IntoIterator<Item = Self>) -> Self {
        Self { if_owned: Some(IfOwned { copies, entries: entries.into_iter().collect() }), ..self }
    }

    /// Adds a variable that is stored once the entry has paid: `.set("misses", "misses + 1")`.
    #[must_use]
    pub fn set(mut self, variable: impl Into<String>, value: impl Into<Formula>) -> Self {
        self.set.insert(variable.into(), value.into());
        self
    }

    /// Sets the copies that each pick comes as: `20`, `3..=8` or `"2d6"`.
    #[must_use]
    pub fn stack(self, copies: impl Into<Formula>) -> Self {
        Self { stack: Some(in_digits(copies.into())), ..self }
    }

    /// Adds a number that is rolled for each item's grant: `.with("damage", "item.base + 1d6")`.
    #[must_use]
    pub fn with(mut self, name: impl Into<String>, value: impl Into<Formula>) -> Self {
        self.numbers.insert(name.into(), value.into());
        self
    }

    /// Adds a variable of the entry's `let`, which has this value while the entry pays:
    /// `.bind("luck", "luck + 100")`.
    #[must_use]
    pub fn bind(mut self, variable: impl Into<String>, value: impl Into<Formula>) -> Self {
        self.bindings.insert(variable.into(), value.into());
        self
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

    /// The probability, if it is a plain number. Code can give NaN, which compiling refuses.
    pub(crate) fn plain_probability(&self) -> Option<f64> {
        self.probability.as_ref()?.as_str().trim().parse().ok()
    }

    /// The count, if it is a plain whole number.
    pub(crate) fn plain_count(&self) -> Option<u32> {
        self.count.as_ref()?.as_whole()
    }

    /// The `addMaxCount`, if it is a plain whole number.
    pub(crate) fn plain_add_max_count(&self) -> Option<u32> {
        self.add_max_count.as_ref()?.as_whole()
    }

    /// The entries of its `ifOwned`.
    pub(crate) fn replacements(&self) -> &[Self] {
        self.if_owned.as_ref().map_or(&[], |if_owned| &if_owned.entries)
    }

    /// This entry and all within it, in the order written.
    pub(crate) fn with_descendants(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let spec = pending.pop()?;
            pending.extend(spec.parts.iter().rev());
            pending.extend(spec.replacements().iter().rev());
            pending.extend(spec.otherwise.iter().rev());
            pending.extend(spec.kind.entries().iter().rev());
            Some(spec)
        })
    }
}

/// Spells a whole number such as `2.0` as the reader does, so that equal entries are written alike.
fn in_digits(formula: Formula) -> Formula {
    formula.as_whole().map_or(formula, Formula::from)
}

pub(super) fn unless_zero(formula: Formula) -> Option<Formula> {
    Some(formula).filter(|formula| formula.as_whole() != Some(0))
}

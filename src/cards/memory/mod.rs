mod file;
mod merge;
mod rarities;
mod repeats;

use std::borrow::Cow;
use std::fmt;
use std::mem::take;

use rustc_hash::{FxHashMap, FxHashSet};

use self::rarities::Rarities;
#[cfg(feature = "csv")]
pub(super) use self::repeats::check_repeats;
use super::set::add_missing;
use super::{Card, CardDatabase, CardId, CardSet, Positions, Printing, Rarity};
use crate::diagnostic::{Diagnostic, Location, Source};

/// A [`CardDatabase`] held in memory, with a JSON format of its own.
///
/// ```
/// let cards = spoils::MemoryDatabase::from_json(r#"{
///     "format": "spoils-cards", "version": 1,
///     "cards": [{"name": "Ember Drake", "colors": "R", "printings": [{"set": "OLD", "rarity": "rare"}]}]
/// }"#)?;
/// assert_eq!(cards.cards().len(), 1);
/// # Ok::<(), spoils::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct MemoryDatabase {
    cards: Vec<Card<'static>>,
    sets: Vec<CardSet>,
    card_by_name: Positions,
    card_by_id: FxHashMap<CardId, usize>,
    set_by_code: FxHashMap<String, usize>,
    /// By position, the printings and other names of each card that was inserted more than once.
    /// Without it, adding a card's printings one by one would take quadratic time.
    seen: FxHashMap<usize, FxHashSet<Detail>>,
    rarities: Rarities,
    /// The file that it was read from, if any.
    file: Location,
    warnings: Vec<Diagnostic>,
}

/// What makes two printings, or two other names, of a card the same.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Detail {
    Numbered { set: String, number: Cow<'static, str> },
    Unnumbered { set: String, rarity: Rarity },
    OtherName(Cow<'static, str>),
}

impl Detail {
    fn of(printing: &Printing<'static>) -> Self {
        let set = printing.set.to_uppercase();
        if printing.number.is_empty() {
            return Self::Unnumbered { set, rarity: printing.rarity.clone() };
        }
        Self::Numbered { set, number: printing.number.clone() }
    }
}

impl MemoryDatabase {
    /// An empty database.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty database for the cards of `source`, with the `warnings` about it so far.
    pub(super) fn of_file(source: &Source, warnings: Vec<Diagnostic>) -> Self {
        Self { file: source.whole_file(), warnings, ..Self::new() }
    }

    /// For a caller that shows them itself.
    #[cfg(any(feature = "forge", feature = "scryfall", feature = "mtgjson"))]
    pub(crate) fn take_warnings(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.warnings)
    }

    /// Adds a card. If one of that name is there already, it keeps its facts and gains the
    /// printings and other names that it lacks. Two ids for one name, or one id for two names, are
    /// among its [`warnings`](CardDatabase::warnings).
    pub fn insert(&mut self, card: Card<'static>) {
        self.check_id(&card);
        let next = self.cards.len();
        let name_at = |position: usize| &*self.cards[position].name;
        let position = self.card_by_name.get_or_insert(&&*card.name, next, name_at);
        if position == next {
            if let Some(id) = card.id {
                self.card_by_id.insert(id, position);
            }
            self.cards.push(card);
            return;
        }
        if let Some(id) = card.id {
            self.card_by_id.entry(id).or_insert(position);
        }
        let known = &mut self.cards[position];
        let seen = self.seen.entry(position).or_insert_with(|| {
            let names = known.other_names.iter().cloned().map(Detail::OtherName);
            known.printings.iter().map(Detail::of).chain(names).collect()
        });
        let printings = card.printings.into_iter();
        known.printings.extend(printings.filter(|new| seen.insert(Detail::of(new))));
        let names = card.other_names.into_iter();
        known.other_names.extend(names.filter(|new| seen.insert(Detail::OtherName(new.clone()))));
    }

    /// Adds a set. If one of that code is there already, it gains the facts that it lacks,
    /// and keeps the earlier date.
    pub fn insert_set(&mut self, mut set: CardSet) {
        let position = *self.set_by_code.entry(set.code.to_uppercase()).or_insert(self.sets.len());
        let Some(known) = self.sets.get_mut(position) else {
            self.sets.push(set);
            return;
        };
        known.date = known.date.into_iter().chain(set.date).min();
        if known.name.is_empty() {
            known.name = take(&mut set.name);
        }
        add_missing(&mut known.aliases, take(&mut set.aliases));
        known.add_boosters_of(set);
        known.aliases.retain(|alias| !alias.eq_ignore_ascii_case(&known.code));
    }

    /// Inserts the cards. If they are the first and their names and ids differ, their list is kept
    /// as it is, which spares a copy of it at the peak of a load.
    pub(crate) fn add_all(&mut self, mut cards: Vec<Card<'static>>) {
        if self.cards.is_empty()
            && let Some((by_name, by_id)) = index_if_distinct(&cards)
        {
            self.card_by_id = by_id;
            self.card_by_name = by_name;
            cards.shrink_to_fit();
            self.cards = cards;
            return;
        }
        self.extend(cards);
        self.seen = FxHashMap::default();
    }

    /// The cards, in the order in which they were added.
    pub fn cards(&self) -> &[Card<'static>] {
        &self.cards
    }

    /// The sets, in the order in which they were added.
    pub fn sets(&self) -> &[CardSet] {
        &self.sets
    }

    /// The card that a grant's id stands for.
    pub fn get(&self, id: CardId) -> Option<&Card<'static>> {
        if let Some(&position) = self.card_by_id.get(&id) {
            return Some(&self.cards[position]);
        }
        // A card with no id of its own goes by its position.
        let position = usize::try_from(id.get()).ok()?;
        self.cards.get(position).filter(|card| card.id.is_none())
    }

    fn position_of(&self, name: &str) -> Option<usize> {
        self.card_by_name.get(&name, |at| &*self.cards[at].name)
    }
}

/// The position of each card by its name, and by its id. `None` if two cards share either.
fn index_if_distinct(cards: &[Card<'static>]) -> Option<(Positions, FxHashMap<CardId, usize>)> {
    let name_at = |position: usize| &*cards[position].name;
    let mut by_name = Positions::with_capacity(cards.len());
    let mut by_id = FxHashMap::default();
    for (position, card) in cards.iter().enumerate() {
        if by_name.get_or_insert(&name_at(position), position, name_at) != position
            || card.id.is_some_and(|id| by_id.insert(id, position).is_some())
        {
            return None;
        }
    }
    Some((by_name, by_id))
}

impl CardDatabase for MemoryDatabase {
    fn for_each_card(&self, visit: &mut dyn FnMut(&Card<'_>)) {
        self.cards.iter().for_each(visit);
    }

    fn for_each_set(&self, visit: &mut dyn FnMut(&CardSet)) {
        self.sets.iter().for_each(visit);
    }

    fn rarities(&self) -> Vec<String> {
        self.rarities.declared.clone()
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        self.warnings.clone()
    }

    fn locate_rarity(&self, name: &str) -> Option<Location> {
        self.rarities.undeclared.get(&name.into()).cloned()
    }
}

impl Extend<Card<'static>> for MemoryDatabase {
    fn extend<I: IntoIterator<Item = Card<'static>>>(&mut self, cards: I) {
        let cards = cards.into_iter();
        self.cards.reserve(cards.size_hint().0);
        for card in cards {
            self.insert(card);
        }
    }
}

impl FromIterator<Card<'static>> for MemoryDatabase {
    fn from_iter<I: IntoIterator<Item = Card<'static>>>(cards: I) -> Self {
        let mut database = Self::new();
        database.add_all(cards.into_iter().collect());
        database
    }
}

impl fmt::Debug for MemoryDatabase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "MemoryDatabase({} cards, {} sets)", self.cards.len(), self.sets.len())
    }
}

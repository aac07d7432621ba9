use std::borrow::Cow;
use std::collections::hash_map::Entry;
use std::fmt;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Card, CardDatabase, CardId, CardSet};
use crate::diagnostic::{Code, Diagnostic, Error, Location, Source};
use crate::json;
use crate::version::Version;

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
    card_by_name: FxHashMap<Box<str>, usize>,
    card_by_id: FxHashMap<CardId, usize>,
    set_by_code: FxHashMap<String, usize>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a card file with `format`, `version` and `cards`")]
struct CardFile<'a> {
    format: Format,
    version: Version<1>,
    #[serde(default)]
    sets: Cow<'a, [CardSet]>,
    cards: Cow<'a, [Card<'static>]>,
}

#[derive(Serialize, Deserialize)]
enum Format {
    #[serde(rename = "spoils-cards")]
    Cards,
}

impl MemoryDatabase {
    /// An empty database.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the crate's own card format.
    ///
    /// # Errors
    /// If the text is not in that format, or holds no cards.
    pub fn from_json(source: impl Into<Source>) -> Result<Self, Error> {
        let source = source.into();
        let file: CardFile<'_> = json::deserialize(&source)?;
        if file.cards.is_empty() {
            let fault = Diagnostic::error(Code::CardData, "the file holds no cards");
            return Err(fault.at(Location::new(&source, 0..0)).into());
        }
        let mut database: Self = file.cards.into_owned().into_iter().collect();
        file.sets.into_owned().into_iter().for_each(|set| database.insert_set(set));
        Ok(database)
    }

    /// Writes the compact form of what [`from_json`](Self::from_json) reads.
    pub fn to_json(&self) -> String {
        let (sets, cards) = (Cow::Borrowed(&*self.sets), Cow::Borrowed(&*self.cards));
        let file = CardFile { format: Format::Cards, version: Version, sets, cards };
        serde_json::to_string(&file).expect("cards hold only text, numbers and lists")
    }

    /// Adds a card. If one of that name is there already, it keeps its facts and gains the
    /// printings and other names that it lacks.
    pub fn insert(&mut self, card: Card<'static>) {
        match self.card_by_name.entry(card.name.as_ref().into()) {
            Entry::Vacant(vacancy) => {
                self.card_by_id.extend(card.id.map(|id| (id, self.cards.len())));
                vacancy.insert(self.cards.len());
                self.cards.push(card);
            }
            Entry::Occupied(position) => {
                let known = &mut self.cards[*position.get()];
                add_missing(&mut known.printings, card.printings, |a, b| {
                    a.set.eq_ignore_ascii_case(&b.set)
                        && (&a.number, a.rarity) == (&b.number, b.rarity)
                });
                add_missing(&mut known.other_names, card.other_names, PartialEq::eq);
            }
        }
    }

    /// Adds a set. If one of that code is there already, it gains only the facts that it lacks.
    pub fn insert_set(&mut self, set: CardSet) {
        let position = *self.set_by_code.entry(set.code.to_uppercase()).or_insert(self.sets.len());
        let Some(known) = self.sets.get_mut(position) else { return self.sets.push(set) };
        known.date = known.date.or(set.date);
        if known.name.is_empty() {
            known.name = set.name;
        }
        if known.booster.is_empty() {
            known.booster = set.booster;
            add_missing(&mut known.unread_booster_slots, set.unread_booster_slots, PartialEq::eq);
        }
        add_missing(&mut known.aliases, set.aliases, PartialEq::eq);
    }

    /// Adds every card and set of `other`, as [`insert`](Self::insert) and
    /// [`insert_set`](Self::insert_set) do.
    pub fn merge(&mut self, other: Self) {
        if self.cards.is_empty() && self.sets.is_empty() {
            *self = other;
            return;
        }
        self.extend(other.cards);
        other.sets.into_iter().for_each(|set| self.insert_set(set));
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
        let by_position = || self.cards.get(usize::try_from(id.get()).ok()?);
        let by_id = self.card_by_id.get(&id).map(|&position| &self.cards[position]);
        by_id.or_else(|| by_position().filter(|card| card.id.is_none()))
    }
}

fn add_missing<T>(known: &mut Vec<T>, new: Vec<T>, same: impl Fn(&T, &T) -> bool) {
    for item in new {
        if !known.iter().any(|other| same(other, &item)) {
            known.push(item);
        }
    }
}

impl CardDatabase for MemoryDatabase {
    fn for_each_card(&self, visit: &mut dyn FnMut(&Card<'_>)) {
        self.cards.iter().for_each(visit);
    }

    fn for_each_set(&self, visit: &mut dyn FnMut(&CardSet)) {
        self.sets.iter().for_each(visit);
    }
}

impl Extend<Card<'static>> for MemoryDatabase {
    fn extend<I: IntoIterator<Item = Card<'static>>>(&mut self, cards: I) {
        let cards = cards.into_iter();
        self.cards.reserve(cards.size_hint().0);
        self.card_by_name.reserve(cards.size_hint().0);
        cards.for_each(|card| self.insert(card));
    }
}

impl FromIterator<Card<'static>> for MemoryDatabase {
    fn from_iter<I: IntoIterator<Item = Card<'static>>>(cards: I) -> Self {
        let mut database = Self::new();
        database.extend(cards);
        database
    }
}

impl fmt::Debug for MemoryDatabase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "MemoryDatabase({} cards, {} sets)", self.cards.len(), self.sets.len())
    }
}

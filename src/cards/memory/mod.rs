mod merge;

use std::borrow::Cow;
use std::fmt;
use std::mem::take;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::{Card, CardDatabase, CardId, CardSet, Positions, Printing, Rarity};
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
    card_by_name: Positions,
    card_by_id: FxHashMap<CardId, usize>,
    set_by_code: FxHashMap<String, usize>,
    /// By position, the printings and other names of each card that was inserted more than once.
    /// Without it, adding a card's printings one by one would take quadratic time.
    seen: FxHashMap<usize, FxHashSet<Detail>>,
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
            return Self::Unnumbered { set, rarity: printing.rarity };
        }
        Self::Numbered { set, number: printing.number.clone() }
    }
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
    /// If the text is not in that format, is truncated, holds no cards, or gives one name to
    /// cards with different facts or one id to different cards.
    pub fn from_json(source: impl Into<Source>) -> Result<Self, Error> {
        let source = source.into();
        let file: CardFile<'_> = json::deserialize(&source).map_err(|fault| {
            let is_cut_short =
                serde_json::from_str::<IgnoredAny>(source.text()).is_err_and(|why| why.is_eof());
            if is_cut_short && !source.text().trim().is_empty() {
                fault.with_help("the file is truncated")
            } else {
                fault
            }
        })?;
        if file.cards.is_empty() {
            let fault = Diagnostic::error(Code::CardData, "the file holds no cards");
            return Err(fault.at(Location::new(&source, 0..0)).into());
        }
        check_repeats(&file.cards, &source)?;
        let mut database = Self::new();
        database.add_all(file.cards.into_owned());
        for set in file.sets.into_owned() {
            database.insert_set(set);
        }
        Ok(database)
    }

    /// Writes the compact form of what [`from_json`](Self::from_json) reads.
    pub fn to_json(&self) -> String {
        let sets = Cow::Borrowed(&*self.sets);
        let cards = Cow::Borrowed(&*self.cards);
        let file = CardFile { format: Format::Cards, version: Version, sets, cards };
        serde_json::to_string(&file).expect("cards hold only text, numbers and lists")
    }

    /// Adds a card. If one of that name is there already, it keeps its facts and gains the
    /// printings and other names that it lacks.
    pub fn insert(&mut self, card: Card<'static>) {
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

    /// Inserts the cards. If they are the first and their names differ, their list is kept as it
    /// is, which spares a copy of it at the peak of a load.
    pub(crate) fn add_all(&mut self, mut cards: Vec<Card<'static>>) {
        if self.cards.is_empty()
            && let Some(by_name) = index_distinct_names(&cards)
        {
            let numbered = cards.iter().enumerate();
            self.card_by_id = numbered.filter_map(|(at, card)| Some((card.id?, at))).collect();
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

/// The position of each card by its name. `None` if two cards share one.
fn index_distinct_names(cards: &[Card<'static>]) -> Option<Positions> {
    let name_at = |position: usize| &*cards[position].name;
    let mut by_name = Positions::with_capacity(cards.len());
    for position in 0..cards.len() {
        if by_name.get_or_insert(&name_at(position), position, name_at) != position {
            return None;
        }
    }
    Some(by_name)
}

fn add_missing(known: &mut Vec<String>, new: Vec<String>) {
    if !new.is_empty() {
        let mut seen: FxHashSet<_> = known.iter().cloned().collect();
        known.extend(new.into_iter().filter(|word| seen.insert(word.clone())));
    }
}

/// Refuses the records of which one would silently hide another.
fn check_repeats(cards: &[Card<'static>], source: &Source) -> Result<(), Diagnostic> {
    let facts = |card: &Card<'static>| Card {
        printings: Vec::new(),
        other_names: Vec::new(),
        ..card.clone()
    };
    let mut by_name = FxHashMap::default();
    let mut by_id = FxHashMap::default();
    for (position, card) in cards.iter().enumerate() {
        let namesake = by_name.insert(&card.name, position);
        let same_id = card.id.and_then(|id| by_id.insert(id, position));
        let message = if let Some(other) = namesake.filter(|&at| facts(&cards[at]) != facts(card)) {
            format!("`{}` is also `cards[{other}]`, with other facts", card.name)
        } else if let Some(other) = same_id.filter(|&at| cards[at].name != card.name) {
            format!("`{}` has the same id as `{}`", card.name, cards[other].name)
        } else {
            continue;
        };
        let file = source.name().map(Location::of_file).unwrap_or_default();
        let fault = Diagnostic::error(Code::DuplicateName, message);
        return Err(fault.at(file.with_path(format!("cards[{position}]"))));
    }
    Ok(())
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

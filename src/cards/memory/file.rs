//! The crate's own card file.
//!
//! Later versions only add keys, so one reader serves them all.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::MemoryDatabase;
use super::repeats::check_repeats;
use crate::cards::{Card, CardSet};
use crate::diagnostic::{Code, Diagnostic, Error, Location, Log, Source};
use crate::json::{self, Document, Json};
use crate::loose;
use crate::version::Version;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a card file with `format`, `version` and `cards`")]
struct CardFile<'a> {
    format: Format,
    version: Version<3>,
    #[serde(
        default,
        deserialize_with = "loose::or_default",
        skip_serializing_if = "Vec::is_empty"
    )]
    rarities: Vec<String>,
    #[serde(default)]
    sets: Cow<'a, [CardSet]>,
    #[serde(deserialize_with = "cards")]
    cards: Cow<'a, [Card<'static>]>,
}

/// Reads each card while its object is still open. A fault of a whole card is then placed at that
/// card, and not at the list.
fn cards<'de, 'a, D: Deserializer<'de>>(from: D) -> Result<Cow<'a, [Card<'static>]>, D::Error> {
    struct Placed(Card<'static>);
    struct Object;

    impl<'de> Deserialize<'de> for Placed {
        fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
            from.deserialize_map(Object)
        }
    }

    impl<'de> Visitor<'de> for Object {
        type Value = Placed;

        fn expecting(&self, to: &mut fmt::Formatter<'_>) -> fmt::Result {
            to.write_str("a card")
        }

        fn visit_map<A: MapAccess<'de>>(self, keys: A) -> Result<Placed, A::Error> {
            Card::deserialize(MapAccessDeserializer::new(keys)).map(Placed)
        }
    }

    Ok(Vec::deserialize(from)?.into_iter().map(|Placed(card)| card).collect())
}

#[derive(Serialize, Deserialize)]
enum Format {
    #[serde(rename = "spoils-cards")]
    Cards,
}

impl MemoryDatabase {
    /// Reads the crate's own card format.
    ///
    /// # Errors
    /// If the text is not in that format, is truncated, holds no cards, has a rarity that is
    /// neither built in nor among its `rarities`, or gives one name to cards with different facts
    /// or one id to different cards.
    pub fn from_json(source: impl Into<Source>) -> Result<Self, Error> {
        let database = Self::read_card_file(&source.into())?;
        let mut log = Log::default();
        log.extend(database.rarities.unknown());
        log.finish().map(|_| database)
    }

    /// As [`from_json`](Self::from_json), but another file or the config may declare a rarity, so
    /// the resolver judges those.
    // Inline, so that serde's code for it, a tenth of the core's, is generated only where it is used.
    #[inline]
    pub(crate) fn read_card_file(source: &Source) -> Result<Self, Error> {
        let file: CardFile<'_> =
            json::deserialize(source).map_err(|fault| explain(fault, source))?;
        if file.cards.is_empty() {
            let fault = Diagnostic::error(Code::CardData, "the file holds no cards");
            return Err(fault.at(Location::new(source, 0..0)).into());
        }
        // Places take many times the memory of the cards, so they are read only if one is wanted.
        let document = LazyCell::new(|| Document::parse(source, &mut Log::default()).ok());
        let locate = |steps: &[Step]| {
            let found = document.as_ref().and_then(|document| follow(document.root(), steps));
            found.map_or_else(|| without_line(source, steps), Json::location)
        };
        check_repeats(&file.cards, |card| locate(&[("cards", card)]))?;

        let mut database = Self::of_file(source, Vec::new());
        database.declare_rarities(file.rarities);
        if let Some(position) = file.cards.iter().position(|card| card.name.trim().is_empty()) {
            // No error, since 0.1.0 wrote such files.
            let warning = Diagnostic::warning(Code::CardData, "this card's `name` is empty");
            database.warnings.push(warning.at(locate(&[("cards", position)])));
        }
        for (position, card) in file.cards.iter().enumerate() {
            for (printing, rarity) in card.rarities().enumerate() {
                let steps = [("cards", position), ("printings", printing), ("rarity", 0)];
                database.note_rarity(rarity, || locate(&steps));
            }
        }
        database.add_all(file.cards.into_owned());
        for set in file.sets.into_owned() {
            database.insert_set(set);
        }
        Ok(database)
    }

    /// Writes the compact form of what [`from_json`](Self::from_json) reads. A rarity that only a
    /// config declares is listed after the others, unless it is
    /// [declared here](Self::declare_rarities) first.
    #[inline] // As `read_card_file`.
    pub fn to_json(&self) -> String {
        let file = CardFile {
            format: Format::Cards,
            version: Version,
            rarities: self.rarities_in_use(),
            sets: Cow::Borrowed(&self.sets),
            cards: Cow::Borrowed(&self.cards),
        };
        serde_json::to_string(&file).expect("cards hold only text, numbers and lists")
    }
}

#[inline] // As `read_card_file`.
fn explain(fault: Diagnostic, source: &Source) -> Diagnostic {
    if !json::is_json_file(source) {
        return first_broken_card(source).unwrap_or(fault);
    }
    let is_cut_short =
        serde_json::from_str::<IgnoredAny>(source.text()).is_err_and(|why| why.is_eof());
    if is_cut_short && !source.text().trim().is_empty() {
        return fault.with_help("the file is truncated");
    }
    fault
}

/// Returns the fault of the first card that has one. A fault in RON or TOML is otherwise placed at the whole file.
#[inline] // As `read_card_file`.
fn first_broken_card(source: &Source) -> Option<Diagnostic> {
    let document = Document::parse(source, &mut Log::default()).ok()?;
    document
        .root()
        .member("cards")?
        .items()
        .find_map(|card| card.deserialize::<Card<'static>>().err())
}

/// A key, and a position in its list. A lone value counts as a list of one.
type Step = (&'static str, usize);

/// Passes over a step that is not there, as `printings` is not in a card with its own `rarity`.
fn follow<'a>(mut json: Json<'a>, steps: &[Step]) -> Option<Json<'a>> {
    for &(key, position) in steps {
        let object = json.object(&mut Log::default()).ok()?;
        json = object.items(key).nth(position).unwrap_or(json);
    }
    Some(json)
}

/// For a file that is too large to keep the places of.
fn without_line(source: &Source, steps: &[Step]) -> Location {
    let (key, position) = steps[0];
    source.whole_file().with_path(format!("{key}[{position}]"))
}

//! Scryfall's card files.
//!
//! Arrays, pages of search results, single cards and JSON Lines all load, also one after another in
//! a file. A file whose last page says `has_more` gets a warning. A record needs `name`,
//! `type_line`, `cmc` and `colors`, on itself or on its front face, and is otherwise skipped with a
//! warning. An English `printed_name` finds its card too.

use std::io::Read;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::collector::{Collector, Print, Standing};
use super::json_stream::JsonStream;
use super::oracle::{self, needed, text};
use super::{LoadedCards, magic};
use crate::cards::Card;
use crate::diagnostic::{Diagnostic, Error, Location};

/// Streams an array of cards, a page of search results, one card, or JSON Lines of any of these,
/// gzipped or not. `name` is for diagnostics.
///
/// Tokens, art cards, planes and the like are left out. A record that cannot be used is a warning.
///
/// ```
/// let line = r#"{"name": "Ember Drake", "type_line": "Creature — Dragon", "cmc": 4,
///     "colors": ["R"], "set": "old", "rarity": "rare"}"#;
/// let loaded = spoils::formats::scryfall::read_cards("cards.jsonl", line.as_bytes())?;
/// assert_eq!(loaded.cards.cards()[0].printings[0].set, "OLD");
/// # Ok::<(), spoils::Error>(())
/// ```
///
/// # Errors
/// If the file cannot be read, is truncated or not JSON, passes a limit, or holds no cards.
pub fn read_cards(name: impl Into<String>, reader: impl Read) -> Result<LoadedCards, Error> {
    read(JsonStream::open(name.into(), reader)?)
}

pub(super) fn read(mut stream: JsonStream<'_>) -> Result<LoadedCards, Error> {
    let mut reader = Reader::default();
    while let Some(first) = stream.peek()? {
        match first {
            b'[' => stream.elements(|stream| reader.card_or_page(stream))?,
            b'{' => reader.card_or_page(&mut stream)?,
            _ => return Err(stream.expected("`[` or `{`").into()),
        }
        // Lines that were picked out of an array keep their commas.
        stream.take(b',')?;
    }
    if reader.has_more {
        let message = "this is one page of a longer list, whose other cards are not in the file";
        reader.cards.warn(message, stream.file());
    }
    reader.cards.finish(stream.close(), "Scryfall's card objects")
}

#[derive(Default)]
struct Reader {
    cards: Collector,
    /// What the last page said.
    has_more: bool,
}

impl Reader {
    /// Nearly every object is a card, so that is tried first. A page is walked key by key, since
    /// it may be larger than a record.
    fn card_or_page(&mut self, stream: &mut JsonStream<'_>) -> Result<(), Diagnostic> {
        let place = stream.here();
        if let Some(record) = stream.value_if(|record: &Record| record.data.is_none()) {
            return self.keep(Ok(record), place);
        }
        let is_object = stream.ahead().starts_with(b"{");
        // An object that does not end within the length of a record can only be a page.
        let may_be_page =
            stream.look::<Page>().map_or_else(|why| why.is_eof(), |page| page.data.is_some());
        if !is_object || !may_be_page {
            return self.keep(stream.value()?, place);
        }
        let mut is_page = false;
        stream.members(|stream, key| match key {
            "data" if stream.ahead().starts_with(b"[") => stream.elements(|stream| {
                is_page = true;
                let place = stream.here();
                self.keep(stream.value()?, place)
            }),
            "has_more" => {
                self.has_more = stream.value()? == Ok(true);
                Ok(())
            }
            _ => stream.skip(),
        })?;
        if !is_page {
            self.cards.skip("it is neither a card nor a page with cards", place);
        }
        Ok(())
    }

    fn keep(&mut self, record: Result<Record, String>, place: Location) -> Result<(), Diagnostic> {
        if let Err(why) = record.and_then(|record| record.collect(&mut self.cards)) {
            self.cards.skip(&why, place.clone());
        }
        self.cards.check_limits(0, place)
    }
}

#[derive(Deserialize)]
struct Page {
    data: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(expecting = "a card object")]
struct Record {
    object: Option<String>,
    /// Only a page has this.
    data: Option<IgnoredAny>,
    name: Option<String>,
    flavor_name: Option<String>,
    printed_name: Option<String>,
    lang: Option<String>,
    layout: Option<String>,
    type_line: Option<String>,
    oracle_text: Option<String>,
    cmc: Option<f64>,
    colors: Option<Vec<String>>,
    keywords: Option<Vec<String>>,
    card_faces: Option<Vec<Face>>,
    all_parts: Option<Vec<Part>>,
    set: Option<String>,
    set_name: Option<String>,
    set_type: Option<String>,
    released_at: Option<String>,
    collector_number: Option<String>,
    rarity: Option<String>,
    oversized: Option<bool>,
    promo_types: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a card face")]
struct Face {
    name: String,
    flavor_name: Option<String>,
    printed_name: Option<String>,
    type_line: Option<String>,
    oracle_text: Option<String>,
    cmc: Option<f64>,
    colors: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a related card")]
struct Part {
    component: Option<String>,
    name: Option<String>,
}

impl Record {
    fn collect(self, cards: &mut Collector) -> Result<(), String> {
        if let Some(kind) = self.object.as_ref().filter(|&kind| kind != "card") {
            return Err(format!("it is a `{kind:.40}` object, not a card"));
        }
        if !oracle::is_card_layout(self.layout())
            || !self.set_type.as_deref().is_none_or(oracle::is_card_set)
            || self.oversized == Some(true)
            || self.meld_result().is_some_and(|result| self.name.as_deref() == Some(result))
        {
            cards.leave_out();
            return Ok(());
        }
        let card = self.card()?;
        if !magic::goes_in_a_deck(&card) {
            cards.leave_out();
            return Ok(());
        }
        let rarity = oracle::rarity(self.rarity.as_deref(), &card)?;
        let date = oracle::date(self.released_at.as_deref())?;
        let known = cards.card(card, self.standing());
        let print = Print::new(known, text(&self.collector_number), rarity);
        cards.set(text(&self.set), text(&self.set_name), date, [print]);
        Ok(())
    }

    fn card(&self) -> Result<Card<'static>, String> {
        let faces = self.card_faces.as_deref().unwrap_or_default();
        let is_split = self.layout() == "split" && !faces.is_empty();
        let mut card = match faces.first() {
            None => {
                let name = needed(self.name.as_ref(), "name")?;
                let type_line = needed(self.type_line.as_ref(), "type_line")?;
                oracle::face(name, type_line, text(&self.oracle_text))?
            }
            Some(_) if is_split => {
                magic::join_halves(faces.iter().map(Face::card).collect::<Result<_, _>>()?)
            }
            Some(front) => front.card()?.other_names(faces.iter().map(|face| face.name.clone())),
        };
        let front = faces.first();
        let colors = self.colors.as_ref().or_else(|| front?.colors.as_ref());
        card.colors = oracle::colors(needed(colors, "colors")?)?;
        card.mana_value = oracle::mana_value(needed(self.cmc.or_else(|| front?.cmc), "cmc")?)?;

        card.keywords = oracle::keywords(self.keywords.as_deref())?;
        if front.is_some() && !is_split {
            // The list has the keywords of every face.
            let text = card.text.to_lowercase();
            card.keywords.retain(|word| text.contains(&word.to_lowercase()));
        }

        let flavor_names = faces.iter().map(|face| &face.flavor_name).chain([&self.flavor_name]);
        // Some cards have another name in Arena. Names in other languages would only take room.
        let printed_names = faces.iter().map(|face| &face.printed_name).chain([&self.printed_name]);
        let printed_names =
            printed_names.filter(|_| self.lang.as_deref().is_none_or(|it| it == "en"));
        let names = flavor_names
            .chain(printed_names)
            .flatten()
            .map(String::as_str)
            .chain(self.meld_result());
        card.other_names.extend(names.map(|name| name.to_owned().into()));
        Ok(card)
    }

    fn layout(&self) -> &str {
        text(&self.layout)
    }

    fn meld_result(&self) -> Option<&str> {
        let mut parts = self.all_parts.iter().flatten().filter(|_| self.layout() == "meld");
        parts.find(|part| text(&part.component) == "meld_result")?.name.as_deref()
    }

    fn standing(&self) -> Standing {
        Standing::of(self.layout(), self.promo_types.as_deref().unwrap_or_default())
    }
}

impl Face {
    fn card(&self) -> Result<Card<'static>, String> {
        let type_line = needed(self.type_line.as_ref(), "type_line")?;
        oracle::face(oracle::front(&self.name), type_line, text(&self.oracle_text))
    }
}

//! MTGJSON's card files.
//!
//! Set files, `AllPrintings` and `AtomicCards` load, with or without the `data` wrapper, and so do
//! set files of version 4. A record needs `name`, `type`, `colors`, and `manaValue` or
//! `convertedManaCost`. `AtomicCards` has no rarities or dates, and a warning says so: its
//! printings are `unrated`.
//!
//! Each key of a set's `booster` is a kind, with its layouts and its sheets' `foil`,
//! `allowDuplicates`, `fixed` and `balanceColors`, which goes by each card's `colorIdentity`. A
//! pack's cards are in the order of their sheets' names. A broken kind is a `card-data` warning at
//! its place, and the cards and the other kinds still load.
//!
//! A sheet may hold cards of other sets. Load those too, in any order. Without them, a
//! `booster-slot` warning says how many are missing and what share of the sheet they are. Tokens on
//! a sheet get such a warning too, since they are never rewards. The sheet's other cards take their
//! share, and a sheet with none left makes the pack smaller.

// The files differ only in how deep the lists of cards lie, so one walk serves them all: it
// descends into `data` and into keys that are not fields of the format, and reads each list that
// it meets. A list's cards wait in a batch until the set around them has ended, since the set's
// code may come after them.

mod boosters;
mod face;

use std::collections::BTreeMap;
use std::io::Read;
use std::mem::take;

use boosters::SetBoosters;
use face::Face;
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::collector::{Collector, Known, Print, Standing, rank, size_of_card};
use super::json_stream::JsonStream;
use super::oracle::{self, text};
use super::{LoadedCards, magic};
use crate::cards::{Card, Colors, Rarity};
use crate::diagnostic::{Diagnostic, Error, Location};

/// Streams a set file, `AllPrintings` or `AtomicCards`, with or without the `data` wrapper,
/// gzipped or not. Set files of version 4 load too. `name` is for diagnostics.
///
/// Tokens, planes and the like are left out. A record that cannot be used is a warning, and so are
/// a booster that cannot, and that `AtomicCards` has no rarities.
///
/// ```
/// let set = r#"{"data": {"code": "OLD", "cards": [{"name": "Ember Drake", "manaValue": 4,
///     "type": "Creature — Dragon", "colors": ["R"], "rarity": "rare"}]}}"#;
/// let loaded = spoils::formats::mtgjson::read_cards("OLD.json", set.as_bytes())?;
/// assert_eq!(loaded.cards.cards()[0].sub_types, ["Dragon"]);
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
            b'[' => stream.elements(|stream| reader.object(stream, "", 1))?,
            _ => reader.object(&mut stream, "", 0)?,
        }
    }
    if reader.is_atomic {
        let message = "AtomicCards has no rarities or dates, so its cards match no `rarity` but \
            `basicland`; use AllPrintings or set files for those";
        reader.cards.warn(message, stream.file());
    }
    let expected = "one of MTGJSON's set files, AllPrintings or AtomicCards (not v4's AllCards)";
    reader.cards.finish(stream.close(), expected)
}

#[derive(Default)]
struct Reader {
    cards: Collector,
    is_atomic: bool,
}

impl Reader {
    /// Walks the wrapper, a set, or a map from codes to sets or from names to faces.
    fn object(
        &mut self,
        stream: &mut JsonStream<'_>,
        own_key: &str,
        depth: usize,
    ) -> Result<(), Diagnostic> {
        let place = stream.here();
        let mut batch = Batch::default();
        let mut boosters = SetBoosters::default();
        let mut facts = BTreeMap::new();
        stream.members(|stream, key| match (key, stream.ahead().first()) {
            ("cards", Some(b'[')) => batch.read(stream, &mut self.cards),
            ("booster", _) => boosters.read(stream, &mut self.cards),
            ("tokens", Some(b'[')) => {
                self.cards.leave_out();
                batch.read_tokens(stream, &self.cards)
            }
            ("data", Some(b'{')) if depth < 2 => self.object(stream, "", depth + 1),
            ("code" | "name" | "releaseDate" | "type", Some(b'"')) => {
                facts.insert(key.to_owned(), stream.value::<String>()?.unwrap_or_default());
                Ok(())
            }
            (_, Some(b'{')) if !is_field(key) && depth < 2 => self.object(stream, key, depth + 1),
            (_, Some(b'[')) if !is_field(key) => self.atomic_card(stream),
            _ => stream.skip(),
        })?;

        let fact = |key: &str| facts.get(key).map(String::as_str);
        let back_faces = take(&mut batch.back_faces);
        take(&mut batch.no_cards).into_iter().for_each(|id| boosters.add_no_card(id));
        let entries = batch.finish(&mut self.cards);
        if entries.is_empty() {
            return Ok(());
        }
        if !fact("type").is_none_or(oracle::is_card_set) {
            self.cards.leave_out();
            return Ok(());
        }
        let date = oracle::date(fact("releaseDate")).unwrap_or_else(|why| {
            self.cards.warn(&format!("the set gets no date: {why}"), place.clone());
            None
        });
        let name = fact("name").unwrap_or_default();
        let mut set_code = own_key;
        for (card, copy) in &entries {
            set_code = fact("code").or(copy.sets.first().map(String::as_str)).unwrap_or(own_key);
            self.cards.set(set_code, name, date, [Print::new(*card, &copy.number, copy.rarity)]);
            if let Some(id) = &copy.id {
                boosters.add_printing(id, self.cards.name(*card), &copy.number, copy.identity);
            }
            self.cards.check_limits(0, place.clone())?;
        }
        self.cards.boosters(boosters.into_set(set_code, &back_faces));
        self.cards.check_limits(0, place)
    }

    fn atomic_card(&mut self, stream: &mut JsonStream<'_>) -> Result<(), Diagnostic> {
        let mut batch = Batch { is_atomic: true, ..Batch::default() };
        batch.read(stream, &mut self.cards)?;
        for (card, copy) in batch.finish(&mut self.cards) {
            self.is_atomic = true;
            let no_set = copy.sets.is_empty().then_some("");
            for code in copy.sets.iter().map(String::as_str).chain(no_set) {
                self.cards.set(code, "", None, [Print::new(card, "", copy.rarity)]);
                self.cards.check_limits(0, stream.file())?;
            }
        }
        Ok(())
    }
}

/// Whether a key is a field of the format, and not a set's code or a card's name.
fn is_field(key: &str) -> bool {
    key.starts_with(|c: char| c.is_ascii_lowercase()) && key.chars().all(char::is_alphanumeric)
}

/// One list of faces. A set's code follows its cards, and a split card's halves come in any order.
#[derive(Default)]
struct Batch {
    is_atomic: bool,
    printed: Vec<(Known, Printed)>,
    /// By the full name.
    splits: BTreeMap<String, Split>,
    /// The collector number of each face that is not a front, by its id.
    back_faces: FxHashMap<String, String>,
    /// The ids of tokens, and of all else that is never a reward.
    no_cards: Vec<String>,
    bytes: usize,
}

/// Where and how a front face was printed.
struct Printed {
    id: Option<String>,
    sets: Vec<String>,
    number: String,
    rarity: &'static Rarity,
    /// The colour identity, where the card's colours do not tell it.
    identity: Option<Colors>,
}

struct Split {
    place: Location,
    /// By side.
    halves: BTreeMap<String, Card<'static>>,
    printed: Vec<(Standing, Printed)>,
}

impl Batch {
    fn read(
        &mut self,
        stream: &mut JsonStream<'_>,
        cards: &mut Collector,
    ) -> Result<(), Diagnostic> {
        stream.elements(|stream| {
            let place = stream.here();
            if let Err(why) = stream.value()?.and_then(|face| self.add(face, &place, cards)) {
                cards.skip(&why, place.clone());
            }
            cards.check_limits(self.bytes, place)
        })
    }

    /// Notes the ids of a set's tokens, which its boosters may name.
    fn read_tokens(
        &mut self,
        stream: &mut JsonStream<'_>,
        cards: &Collector,
    ) -> Result<(), Diagnostic> {
        #[derive(Deserialize)]
        struct Token {
            uuid: Option<String>,
        }
        stream.elements(|stream| {
            let place = stream.here();
            self.add_no_card(
                stream.value().map(|token| token.ok().and_then(|token: Token| token.uuid))?,
            );
            cards.check_limits(self.bytes, place)
        })
    }

    fn add_no_card(&mut self, id: Option<String>) {
        self.bytes += id.as_ref().map_or(0, |id| size_of::<Printed>() + id.len());
        self.no_cards.extend(id);
    }

    fn add(&mut self, face: Face, place: &Location, cards: &mut Collector) -> Result<(), String> {
        let is_split = face.is_split();
        let is_wanted =
            oracle::is_card_layout(text(&face.layout)) && face.is_oversized != Some(true);
        if let (false, Some(id), Some(number)) = (face.is_front(), &face.uuid, &face.number) {
            self.bytes += 2 * size_of::<Printed>() + id.len() + number.len();
            self.back_faces.insert(id.clone(), number.clone());
        }
        if !is_wanted || !(is_split || face.is_front()) {
            self.add_no_card(face.uuid.filter(|_| !is_wanted));
            cards.leave_out();
            return Ok(());
        }
        let card = face.card()?;
        if !magic::goes_in_a_deck(&card) {
            self.add_no_card(face.uuid);
            cards.leave_out();
            return Ok(());
        }
        let standing = match face.is_funny {
            Some(true) if self.is_atomic => Standing::Playtest,
            _ => Standing::of(text(&face.layout), face.promo_types.as_deref().unwrap_or_default()),
        };
        let full_name = face.full_name();
        let is_front = face.is_front();
        self.bytes += face.uuid.as_ref().map_or(0, String::len);
        let printed = Printed {
            identity: face.unusual_identity(&card),
            id: face.uuid,
            rarity: oracle::rarity(face.rarity.as_deref(), &card)?,
            sets: if self.is_atomic {
                face.printings.unwrap_or_default()
            } else {
                face.set_code.into_iter().collect()
            },
            number: face.number.unwrap_or_default(),
        };
        let codes: usize = printed.sets.iter().map(|code| 56 + code.len()).sum();
        self.bytes += 2 * size_of::<Printed>() + printed.number.len() + codes;
        if !is_split {
            self.printed.push((cards.card(card, standing), printed));
            return Ok(());
        }
        self.bytes += size_of_card(&card) + full_name.len();
        let split = self.splits.entry(full_name).or_insert_with(|| Split {
            place: place.clone(),
            halves: BTreeMap::new(),
            printed: Vec::new(),
        });
        if is_front {
            split.printed.push((standing, printed));
        }
        let half =
            split.halves.entry(face.side.unwrap_or_default()).or_insert_with(|| card.clone());
        if rank(&card) > rank(half) {
            *half = card;
        }
        Ok(())
    }

    fn finish(mut self, cards: &mut Collector) -> Vec<(Known, Printed)> {
        for (name, Split { place, halves, printed }) in self.splits {
            // Each half has the mana value of the whole.
            let mana_value = halves.values().map(|half| half.mana_value).max().unwrap_or_default();
            let card = magic::join_halves(halves.into_values().collect()).mana_value(mana_value);
            if card.name != name {
                cards.skip(&format!("the halves of `{name:.80}` are not all in the file"), place);
            } else if let Some(standing) = printed.iter().map(|(standing, _)| *standing).max() {
                let known = cards.card(card, standing);
                self.printed.extend(printed.into_iter().map(|(_, printed)| (known, printed)));
            }
        }
        self.printed
    }
}

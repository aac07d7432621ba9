//! Gathers a file's records, one for each printing and language, into one card for each name.
//!
//! Nothing in the result depends on the order of the records: where two disagree on a card's facts,
//! the more trusted one wins, and then the greater by a fixed order. Memory is estimated as it is
//! taken, so that an endless file is refused.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

use super::shared_words::shared_word;
use super::{LoadedCards, fail_with_causes, magic};
use crate::cards::{Card, CardSet, Date, MemoryDatabase, Positions, Printing, Rarity};
use crate::diagnostic::{Code, Diagnostic, Error, Location, Subcode};

/// Bytes kept of one file, roughly. All of Magic takes about a tenth of this.
const KEPT_BYTES: usize = 384 << 20;
/// Records that may be skipped before the file is given up.
const MOST_SKIPPED: usize = 100_000;
/// Warnings about single records. The rest are only counted.
const MOST_WARNINGS: usize = 20;

/// How far a record is trusted for the facts of its name, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    /// Some playtest cards have the name of a real card, and are not printings of it.
    Playtest,
    /// One card on both sides, whose record mixes up what belongs to a face.
    Reversible,
    Ordinary,
}

impl Standing {
    pub(super) fn of(layout: &str, promo_types: &[String]) -> Self {
        if promo_types.iter().any(|kind| kind == "playtest") {
            Self::Playtest
        } else if layout == "reversible_card" {
            Self::Reversible
        } else {
            Self::Ordinary
        }
    }
}

/// A printing, but for its set.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Print {
    card: u32,
    number: Cow<'static, str>,
    rarity: &'static Rarity,
    standing: Standing,
}

impl Print {
    pub(super) fn new(card: Known, number: &str, rarity: &'static Rarity) -> Self {
        let number = magic::collector_number(number.trim());
        Self { card: card.position as u32, number, rarity, standing: card.standing }
    }
}

/// A card that has been collected, as one record gave it.
#[derive(Clone, Copy)]
pub(super) struct Known {
    position: usize,
    standing: Standing,
}

#[derive(Default)]
pub(super) struct Collector {
    cards: Vec<Card<'static>>,
    standings: Vec<Standing>,
    card_by_name: Positions,
    other_names: BTreeSet<(usize, Cow<'static, str>)>,
    /// By code. The empty code holds the printings that are in no set.
    sets: BTreeMap<String, (CardSet, BTreeSet<Print>)>,
    kept_bytes: usize,
    skipped: usize,
    /// Whether the file has tokens, planes or the like.
    has_left_out: bool,
    warnings: Vec<Diagnostic>,
}

impl Collector {
    /// Takes a card's facts and other names. It is kept only if it also gets a printing.
    pub(super) fn card(&mut self, mut card: Card<'static>, standing: Standing) -> Known {
        let other_names = take(&mut card.other_names);
        for word in card.sub_types.iter_mut().chain(&mut card.keywords) {
            *word = shared_word(take(word));
        }
        card.rebalanced = magic::is_rebalanced(&card.name);
        let name_at = |position: usize| &*self.cards[position].name;
        let position = self.card_by_name.get_or_insert(&&*card.name, self.cards.len(), name_at);
        for name in other_names.into_iter().filter(|name| *name != card.name) {
            let bytes = 64 + name.len();
            if self.other_names.insert((position, name)) {
                self.kept_bytes += bytes;
            }
        }
        if position == self.cards.len() {
            self.kept_bytes += size_of_card(&card);
            self.cards.push(card);
            self.standings.push(standing);
        } else if (standing, rank(&card)) > (self.standings[position], rank(&self.cards[position]))
        {
            self.kept_bytes += size_of_card(&card);
            self.kept_bytes -= size_of_card(&self.cards[position]);
            self.cards[position] = card;
            self.standings[position] = standing;
        }
        Known { position, standing }
    }

    /// Takes printings of one set. Its date is the earliest that is given.
    pub(super) fn set(
        &mut self,
        code: &str,
        name: &str,
        date: Option<Date>,
        prints: impl IntoIterator<Item = Print>,
    ) {
        let (set, known) = self.sets.entry(code.trim().to_uppercase()).or_insert_with_key(|code| {
            self.kept_bytes += 1024 + 2 * code.len();
            (CardSet::new(code), BTreeSet::new())
        });
        set.date = set.date.into_iter().chain(date).min();
        if name > set.name.as_str() {
            self.kept_bytes += name.len().saturating_sub(set.name.len());
            set.name = name.to_owned();
        }
        for print in prints {
            let bytes = 128 + code.len() + print.number.len();
            if known.insert(print) {
                self.kept_bytes += bytes;
            }
        }
    }

    #[cfg(feature = "mtgjson")]
    pub(super) fn name(&self, card: Known) -> &str {
        &self.cards[card.position].name
    }

    /// Takes the boosters and the printings' ids of a set that it has.
    #[cfg(feature = "mtgjson")]
    pub(super) fn boosters(&mut self, from: CardSet) {
        if let Some((set, prints)) = self.sets.get_mut(&from.code.trim().to_uppercase()) {
            if set.printing_ids.is_empty() && !from.printing_ids.is_empty() {
                // A tree that is built at once takes half the room of one that has grown.
                *prints = take(prints).into_iter().collect();
            }
            // Those of a set that comes twice are inflated to be joined.
            let growth = if set.printing_ids.is_empty() { 1 } else { 16 };
            let bytes = from.boosters.deflated_size() + from.printing_ids.deflated_size();
            self.kept_bytes += growth * bytes;
            set.add_boosters_of(from);
        }
    }

    /// Notes something sound that is not for rewards.
    pub(super) fn leave_out(&mut self) {
        self.has_left_out = true;
    }

    /// Notes a record that cannot be used.
    pub(super) fn skip(&mut self, why: &str, place: Location) {
        self.skipped += 1;
        if self.skipped <= MOST_WARNINGS {
            self.warn(&format!("a record is skipped: {why}"), place);
        }
    }

    pub(super) fn warn(&mut self, message: &str, place: Location) {
        self.kept_bytes += size_of::<Diagnostic>() + 256 + message.len();
        self.warnings.push(Diagnostic::warning(Code::CardData, message).at(place));
    }

    /// Fails once too much is skipped, or kept with the bytes that the reader holds back.
    pub(super) fn check_limits(&self, held_back: usize, place: Location) -> Result<(), Diagnostic> {
        if self.skipped > MOST_SKIPPED {
            let fault = Diagnostic::over_limit("the file", MOST_SKIPPED, "unusable records");
            let first = self.warnings.first().map_or("", Diagnostic::message);
            return Err(fault.with_help(first).at(place));
        }
        if self.kept_bytes + held_back <= KEPT_BYTES {
            return Ok(());
        }
        let message = format!("the cards are over the limit of {} MiB in memory", KEPT_BYTES >> 20);
        Err(Diagnostic::error(Code::Limit, message).at(place))
    }

    /// `expected` says what a file with no cards should have been.
    pub(super) fn finish(mut self, file: Location, expected: &str) -> Result<LoadedCards, Error> {
        if self.skipped > MOST_WARNINGS {
            let more = self.skipped - MOST_WARNINGS;
            self.warn(&format!("{more} more records are skipped"), file.clone());
        }
        let mut cards = self.cards;
        drop(self.card_by_name);
        let mut database = MemoryDatabase::new();
        // A list that grew by itself would take several times the room, at the peak of the load.
        let mut counts = vec![0_u32; cards.len()];
        for print in self.sets.values().flat_map(|(_, prints)| prints) {
            counts[print.card as usize] += 1;
        }
        for (code, (set, prints)) in self.sets {
            let code = shared_word(code.into());
            for Print { card, number, rarity, standing } in prints {
                let card = card as usize;
                cards[card].printings.reserve_exact(take(&mut counts[card]) as usize);
                if standing > Standing::Playtest || self.standings[card] == Standing::Playtest {
                    cards[card]
                        .printings
                        .push(Printing::new(code.clone(), rarity.clone()).number(number));
                }
            }
            if !code.is_empty() {
                database.insert_set(set);
            }
        }
        drop(counts);
        for (card, name) in self.other_names {
            // A first push would make room for four names, and nearly no card has over two.
            if cards[card].other_names.is_empty() {
                cards[card].other_names.reserve_exact(2);
            }
            cards[card].other_names.push(name);
        }
        cards.retain(|card| !card.printings.is_empty());
        if cards.is_empty() {
            let fault = if self.has_left_out && self.skipped == 0 {
                let message = "the file holds no cards, apart from tokens and the like";
                Diagnostic::error(Code::CardData, message).with_subcode(Subcode::OnlyTokens)
            } else {
                Diagnostic::error(Code::CardData, "the file holds no cards")
                    .with_help(format!("expected {expected}"))
            };
            return Err(fail_with_causes(fault.at(file), self.warnings));
        }
        for card in &mut cards {
            tidy(card);
        }
        cards.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        database.add_all(cards);
        Ok(LoadedCards { cards: database, warnings: self.warnings })
    }
}

/// Sorts a card's printings, drops those that repeat or say nothing, and gives back spare room.
fn tidy(card: &mut Card<'static>) {
    card.printings.sort_by(|a, b| (&a.set, a.number_order()).cmp(&(&b.set, b.number_order())));
    card.printings.dedup();
    card.printings.retain(|printing| *printing != Printing::default());
    card.printings.shrink_to_fit();
    card.other_names.shrink_to_fit();
}

/// Picks among records that disagree. Any order will do that is not the file's.
pub(super) fn rank<'a>(card: &'a Card<'static>) -> impl Ord + 'a {
    let words = [&card.super_types, &card.card_types, &card.sub_types, &card.keywords];
    (&card.text, card.colors, card.mana_value, words)
}

/// Roughly the bytes that keeping the card takes, the allocator's overhead included.
pub(super) fn size_of_card(card: &Card<'_>) -> usize {
    let lists = [&card.super_types, &card.card_types, &card.sub_types, &card.keywords];
    let words: usize = lists.into_iter().flatten().map(|word| 56 + word.len()).sum();
    2 * (size_of::<Card<'_>>() + card.name.len()) + card.text.len() + words
}

//! The names, sets and printings that grants refer to by number.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::labels::Labels;
use super::{CardRef, ItemRef, Label, Tier, Tiers};
use crate::cards::{CardId, CardSet, Colors, ItemId, Positions};
use crate::diagnostic::{Code, Diagnostic};
use crate::text::fold;

/// A printing's position. Printings are sorted by their card's name, then in preferred order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PrintingIx(pub(super) u32);

impl PrintingIx {
    #[inline]
    pub(crate) fn at(position: usize) -> Self {
        Self(position as u32)
    }

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    /// One of 64 bits, for a quick test of whether it may be among some printings.
    #[inline]
    pub(crate) fn bit(self) -> u64 {
        1 << (self.0 % u64::BITS)
    }
}

/// What a catalogue's cards are to the user, for messages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Noun {
    #[default]
    Card,
    Item,
}

impl fmt::Display for Noun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Card => "card",
            Self::Item => "item",
        })
    }
}

pub(crate) struct CardRecord {
    pub(crate) name: Arc<str>,
    pub(super) printings: Range<u32>,
    pub(crate) colors: Colors,
    pub(crate) is_basic: bool,
    pub(crate) is_land: bool,
}

pub(crate) struct PrintingRecord {
    pub(crate) card: u32,
    pub(crate) set: u32,
    pub(crate) tier: Tier,
    pub(crate) conjured: bool,
    /// Whether the game gave its id, which is otherwise only a position.
    pub(super) has_id: bool,
}

pub(crate) struct ItemRecord {
    pub(super) id: Option<ItemId>,
    pub(super) tier: Tier,
}

/// What a host reads of a granted printing, within one cache line: a large pool's cards are seldom
/// in the cache, and each record on the way to them would be another wait.
#[repr(align(32))]
pub(super) struct Caption {
    pub(super) name: Arc<str>,
    pub(super) id: CardId,
    pub(super) set: u32,
    /// Where its collector number ends in `numbers`, and the next printing's starts.
    pub(super) number_end: u32,
}

#[derive(Default)]
pub(crate) struct Catalogue {
    pub(crate) noun: Noun,
    pub(crate) tiers: Tiers,
    /// Sorted by the bytes of their names.
    pub(crate) cards: Vec<CardRecord>,
    pub(crate) sets: Vec<CardSet>,
    /// Their codes again, close enough together to stay in the cache.
    pub(super) set_codes: Vec<Box<str>>,
    pub(super) printings: Vec<PrintingRecord>,
    /// One for each printing.
    pub(super) captions: Vec<Caption>,
    pub(super) numbers: String,
    pub(super) card_by_folded_name: Positions,
    /// By the folded names of back faces and the like.
    pub(super) card_by_other_name: FxHashMap<Box<str>, u32>,
    /// The same pairs sorted by card, without the names that are some card's own.
    pub(super) other_names: Vec<(u32, Box<str>)>,
    pub(super) set_by_folded_code: FxHashMap<String, u32>,
    /// By the labels of their names.
    pub(super) items: Vec<ItemRecord>,
    labels: Labels,
}

impl Catalogue {
    /// One with no cards yet, for [`Index::build`](super::Index::build).
    pub(crate) fn new(tiers: Tiers, noun: Noun) -> Self {
        Self { noun, tiers, ..Self::default() }
    }

    #[inline]
    pub(crate) fn printing(&self, printing: PrintingIx) -> &PrintingRecord {
        &self.printings[printing.0 as usize]
    }

    #[inline]
    pub(crate) fn card_of(&self, printing: PrintingIx) -> usize {
        self.printing(printing).card as usize
    }

    #[inline]
    pub(crate) fn card_ref(&self, printing: PrintingIx) -> CardRef<'_> {
        CardRef { catalogue: self, printing, variant: None }
    }

    #[inline]
    pub(crate) fn item_ref(&self, name: Label) -> ItemRef<'_> {
        ItemRef { catalogue: self, name, variant: None, rolled: None }
    }

    /// `None` for a name that the game's items lack.
    #[inline]
    pub(super) fn item(&self, name: Label) -> Option<&ItemRecord> {
        self.items.get(name.index())
    }

    /// A card's printings in preferred order. There is at least one.
    pub(crate) fn printings_of(
        &self,
        card: usize,
    ) -> impl Iterator<Item = PrintingIx> + Clone + use<> {
        self.cards[card].printings.clone().map(PrintingIx)
    }

    /// How many cards there are among printings in which those of one card stand together.
    pub(crate) fn count_names(&self, printings: &[PrintingIx]) -> usize {
        printings.chunk_by(|&a, &b| self.card_of(a) == self.card_of(b)).count()
    }

    pub(crate) fn find_card(&self, name: &str) -> Option<usize> {
        // Forge marks a foil with a final `+`.
        let unmarked = name.strip_suffix('+').unwrap_or(name);
        let card = self
            .find_folded(name)
            .or_else(|| self.find_folded(unmarked))
            .or_else(|| self.find_by_faces(unmarked))?;
        if *self.cards[card].name == *name {
            return Some(card);
        }
        // Two cards may differ by case or accent alone.
        Some(self.cards.binary_search_by(|card| (*card.name).cmp(name)).unwrap_or(card))
    }

    fn find_folded(&self, name: &str) -> Option<usize> {
        let name = fold(name);
        let own = self.card_by_folded_name.get(&name, |card| fold(&self.cards[card].name));
        own.or_else(|| Some(*self.card_by_other_name.get(&*name)? as usize))
    }

    /// Exports join a card's faces by one, two or three slashes: `Fire/Ice`, `Front // Back`.
    fn find_by_faces(&self, name: &str) -> Option<usize> {
        let faces: Vec<&str> = name.split('/').map(str::trim).filter(|it| !it.is_empty()).collect();
        let [front, others @ ..] = &faces[..] else { return None };
        if others.is_empty() {
            return None;
        }
        if let Some(split_card) = self.find_folded(&faces.join(" // ")) {
            return Some(split_card);
        }
        let card = self.find_folded(front)?;
        for face in others {
            if self.find_folded(face) != Some(card) {
                return None;
            }
        }
        Some(card)
    }

    pub(crate) fn find_set(&self, code: &str) -> Option<u32> {
        self.set_by_folded_code.get(&fold(code)).copied()
    }

    pub(crate) fn unknown_card(&self, name: &str) -> Diagnostic {
        Diagnostic::warning(Code::UnknownCard, format!("no {} is named `{name}`", self.noun))
            .suggest(name, self.cards.iter().map(|card| &*card.name))
    }

    pub(crate) fn unknown_set(&self, code: &str) -> Diagnostic {
        self.unknown_set_among(code, 0..self.sets.len())
    }

    /// Suggests only a `plausible` set, since nearly any three letters are one slip from some code.
    pub(crate) fn unknown_set_among(
        &self,
        code: &str,
        plausible: impl Iterator<Item = usize>,
    ) -> Diagnostic {
        let warning =
            Diagnostic::warning(Code::UnknownSet, format!("no set has the code `{code}`"));
        match self.sets.iter().find(|set| set.name.eq_ignore_ascii_case(code)) {
            Some(set) => warning.with_help(format!("write its code, `{}`", set.code)),
            None => warning.suggest(code, plausible.map(|set| self.sets[set].code.as_str())),
        }
    }

    /// The set `code`, if it exists and printed `card`.
    pub(crate) fn set_of_card(&self, card: usize, code: &str) -> Result<u32, Diagnostic> {
        let sets = || self.printings_of(card).map(|printing| self.printing(printing).set as usize);
        let set = self.find_set(code).ok_or_else(|| self.unknown_set_among(code, sets()))?;
        if sets().any(|own| own == set as usize) {
            return Ok(set);
        }
        let message = format!("`{}` was not printed in `{code}`", self.cards[card].name);
        let mut codes: Vec<_> = self.printings_of(card).map(|p| self.card_ref(p).set()).collect();
        codes.dedup();
        codes.truncate(6);
        let help = format!("its sets include {}", codes.join(", "));
        Err(Diagnostic::warning(Code::NotInSet, message).with_help(help))
    }

    pub(crate) fn intern(&self, text: &str) -> Label {
        self.labels.intern(text)
    }

    #[inline]
    pub(crate) fn label(&self, label: Label) -> &str {
        self.labels.text(label)
    }
}

//! Boosters as compiled: what rolls and odds both read.
//!
//! A pack has one of some layouts, and a layout is a list of slots. A slot is filled in one of some
//! ways, each of which takes so many cards from each of some sheets. Only a slot that balances
//! colours has more than one way. Then come the swaps.

use std::sync::Arc;

use crate::cards::Rarity;
use crate::filter::{Catalogue, Label, PrintingIx, Tier};
use crate::rng::sample::below;
use crate::rng::{RandomSource, Weighted};

/// Draws that a part spends on avoiding a card that it has already given.
pub(crate) const TRIES_FOR_A_NEW_CARD: i32 = 32;

pub(crate) struct Booster {
    pub(crate) name: Label,
    /// The position of the booster's set. A booster of a colour has none.
    pub(crate) set: Option<u32>,
    /// Each layout lists positions in `slots`, since layouts share most of their slots.
    pub(crate) layouts: Lottery<Vec<usize>>,
    pub(crate) slots: Vec<Slot>,
    /// The sheets of all the slots and swaps, each once.
    pub(crate) sheets: Vec<Arc<Sheet>>,
    pub(crate) swaps: Vec<Swap>,
    /// Every printing that the booster can hold, sorted.
    pub(crate) printings: Vec<PrintingIx>,
}

pub(crate) type Slot = Lottery<Vec<Part>>;

/// Some cards from one sheet.
#[derive(Clone)]
pub(crate) struct Part {
    pub(crate) count: u32,
    pub(crate) sheet: Arc<Sheet>,
    pub(crate) repeats: Repeats,
    pub(crate) variant: Option<Label>,
}

/// The printings that a part draws from, sorted and each listed once.
pub(crate) type Sheet = Lottery<PrintingIx>;

/// Whether a part can give a printing twice.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Repeats {
    Allowed,
    /// The count is at most the size of the sheet.
    Never,
    /// As `Never`, for a sheet with several printings of one name. No name comes twice.
    NeverByName,
    /// No name comes that the pack already holds, while the sheet has another.
    NewToPack,
    /// A repeat is drawn again some times, and then stands. A set's plain list of slots does so.
    Avoided,
    /// Nothing is drawn: each printing comes as often as its weight.
    AsWeighted,
}

pub(crate) struct Swap {
    pub(crate) sheet: Arc<Sheet>,
    /// The only cards that give way, if not all do.
    pub(crate) among: Option<Names>,
    /// A pack that holds one of these is left alone.
    pub(crate) unless: Option<Names>,
}

/// Cards in any printing, by their sorted positions in the catalogue.
pub(crate) struct Names(pub(super) Vec<usize>);

/// Things of which one is picked by weight. There is at least one, and no weight is 0.
pub(crate) struct Lottery<T> {
    pub(crate) prizes: Box<[T]>,
    pub(crate) weights: Box<[u64]>,
    /// An alias table of the weights, unless one uniform draw does.
    picker: Option<Weighted>,
}

impl<T> Lottery<T> {
    /// Leaves out the prizes of no weight. There is no lottery if none is left.
    pub(super) fn new(weighted: impl IntoIterator<Item = (T, u64)>) -> Option<Self> {
        let mut lottery = Self::by_alias(weighted)?;
        if lottery.is_even() {
            lottery.picker = None;
        }
        Some(lottery)
    }

    /// As [`new`](Self::new), and takes the draws of an alias table even if the weights are equal.
    pub(super) fn by_alias(weighted: impl IntoIterator<Item = (T, u64)>) -> Option<Self> {
        let (prizes, weights): (Vec<T>, Vec<u64>) =
            weighted.into_iter().filter(|&(_, weight)| weight > 0).unzip();
        let as_fractions = || Vec::from_iter(weights.iter().map(|&weight| weight as f64));
        let picker = Weighted::new(&weights).or_else(|| Weighted::of_fractions(&as_fractions()))?;
        Some(Self { prizes: prizes.into(), weights: weights.into(), picker: Some(picker) })
    }

    pub(super) fn certain(prize: T) -> Self {
        Self { prizes: [prize].into(), weights: [1].into(), picker: None }
    }

    #[inline(always)]
    pub(super) fn pick<R: RandomSource + ?Sized>(&self, rng: &mut R) -> &T {
        match &self.picker {
            Some(picker) => &self.prizes[picker.pick(rng)],
            None => &self.prizes[below(rng, self.prizes.len() as u32) as usize],
        }
    }

    pub(crate) fn is_even(&self) -> bool {
        self.weights.iter().all(|&weight| weight == self.weights[0])
    }

    pub(crate) fn weighted(&self) -> impl Iterator<Item = (&T, u64)> + Clone {
        self.prizes.iter().zip(self.weights.iter().copied())
    }

    /// Each prize, with its chance to be picked.
    pub(crate) fn chances(&self) -> impl Iterator<Item = (&T, f64)> {
        let total: f64 = self.weights.iter().map(|&weight| weight as f64).sum();
        self.weighted().map(move |(prize, weight)| (prize, weight as f64 / total))
    }
}

impl Part {
    /// Returns the sheet's printings with their weights, in the lots of which the part gives at most one.
    pub(crate) fn lots(&self, catalogue: &Catalogue) -> Vec<Vec<(PrintingIx, u64)>> {
        let goes_by_name = matches!(self.repeats, Repeats::NeverByName | Repeats::NewToPack);
        let all =
            Vec::from_iter(self.sheet.weighted().map(|(&printing, weight)| (printing, weight)));
        all.chunk_by(|a, b| goes_by_name && catalogue.card_of(a.0) == catalogue.card_of(b.0))
            .map(<[_]>::to_vec)
            .collect()
    }
}

impl Booster {
    /// Whether what one slot gives bears on what another can.
    pub(crate) fn has_slot_of_new_names(&self) -> bool {
        let mut parts = self.slots.iter().flat_map(|slot| slot.prizes.iter().flatten());
        parts.any(|part| part.repeats == Repeats::NewToPack)
    }

    /// The variants that its cards can have. One may be listed twice.
    pub(crate) fn variants(&self) -> impl Iterator<Item = Label> {
        self.slots
            .iter()
            .flat_map(|slot| slot.prizes.iter().flatten())
            .filter_map(|part| part.variant)
    }

    /// The number of cards in the booster's largest layout.
    pub(crate) fn most_cards(&self) -> u64 {
        self.layouts.prizes.iter().map(|layout| self.size(layout)).max().unwrap_or(0)
    }

    /// The number of cards in a layout.
    pub(crate) fn size(&self, layout: &[usize]) -> u64 {
        layout
            .iter()
            .flat_map(|&slot| &self.slots[slot].prizes[0])
            .map(|part| u64::from(part.count))
            .sum()
    }
}

impl Swap {
    /// Whether `held` would give way to `incoming`.
    pub(crate) fn fits(
        &self,
        held: PrintingIx,
        incoming: PrintingIx,
        catalogue: &Catalogue,
    ) -> bool {
        Self::grade(held, catalogue) == Self::grade(incoming, catalogue)
            && self.among.as_ref().is_none_or(|among| among.has(held, catalogue))
    }

    /// Whether a pack that holds this is left alone.
    pub(crate) fn is_needless(&self, held: PrintingIx, catalogue: &Catalogue) -> bool {
        self.unless.as_ref().is_some_and(|unless| unless.has(held, catalogue))
    }

    /// The rarity, with rare and mythic rare as one.
    pub(crate) fn grade(printing: PrintingIx, catalogue: &Catalogue) -> Tier {
        let tier = catalogue.printing(printing).tier;
        match catalogue.tiers.rarity(tier) {
            Rarity::MythicRare => catalogue.tiers.of(Rarity::Rare),
            _ => tier,
        }
    }
}

impl Names {
    pub(crate) fn has(&self, printing: PrintingIx, catalogue: &Catalogue) -> bool {
        self.0.binary_search(&catalogue.card_of(printing)).is_ok()
    }
}

//! Entries as compiled: what rolls and odds both read.

use std::sync::Arc;

use super::ShortfallCause;
pub(crate) use super::amount::{Amount, Chance, Quantity};
pub(crate) use super::enemy_deck::DeckFilter;
use crate::cards::{Colors, Rarity};
use crate::diagnostic::{Diagnostic, Location};
use crate::filter::{Catalogue, Label, PrintingIx, Union};
use crate::rng::Weighted;
use crate::spec::Type;
use crate::spec::{Origin, Pity, RewardSpec, When, read_entry};

#[derive(Clone)]
pub(crate) struct Entry {
    pub(crate) chance: Chance,
    pub(crate) quantity: Quantity,
    /// Absent from the plain entries that most tables consist of.
    pub(crate) gate: Option<Box<Gate>>,
    pub(crate) payout: Payout,
    pub(crate) site: Box<Site>,
}

/// What besides its probability decides whether an entry pays.
#[derive(Clone)]
pub(crate) struct Gate {
    pub(crate) when: When,
    pub(crate) pity: Option<Pity>,
}

#[derive(Clone)]
pub(crate) enum Payout {
    Gold,
    Life,
    Shards,
    Custom(Label),
    Items(Box<[ItemSlot]>, Limits),
    Cards {
        /// The pool, if it is fixed, not empty, and drawn from with no limits or weights.
        plain: Option<Arc<[PrintingIx]>>,
        source: Arc<CardSource>,
        limits: Limits,
    },
    DeckCards(Arc<DeckFilter>, Limits, Option<Box<RarityWeights>>),
    Pack(Box<FixedPack>),
    /// Sorted by set code.
    Boosters(Box<[Arc<Booster>]>),
    OneOf(Box<Choice>),
    Group(Arc<[Entry]>),
    Nothing,
    /// An entry that cannot pay, and why.
    Barren(ShortfallCause, Label),
}

/// What keeps a pick from being granted.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Limits {
    pub(crate) unique: bool,
    pub(crate) max_owned: Option<u32>,
}

#[derive(Clone, Copy)]
pub(crate) struct ItemSlot {
    pub(crate) name: Label,
    /// The shortfall's reason, if the catalogue lacks the name.
    pub(crate) fault: Option<Label>,
}

/// By `Rarity as usize`.
pub(crate) type RarityWeights = [u32; Rarity::COUNT];

/// What `card` and `union` entries with the same filters share.
pub(crate) struct CardSource {
    pub(crate) union: Union,
    pub(crate) weights: Option<RarityWeights>,
    /// One pool, or with `colorID` one for each combination of the player's colours.
    pub(super) pools: Vec<Arc<Pool>>,
    /// Present if any of the pools is empty.
    pub(crate) why_empty: Option<Label>,
}

impl CardSource {
    /// Whether the pool is empty whatever the player's colours.
    pub(crate) fn is_always_empty(&self) -> bool {
        self.pools.iter().all(|pool| pool.slots.is_empty())
    }

    pub(crate) fn pool(&self, player: Colors) -> &Pool {
        self.pools.get(player.index()).unwrap_or(&self.pools[0])
    }
}

pub(crate) struct Pool {
    /// By name; with rarity weights, by rarity first.
    pub(crate) slots: Arc<[PrintingIx]>,
    pub(crate) tiers: Tiers,
    /// Whether some card has more than one slot.
    pub(crate) has_copies: bool,
}

/// A pool's slots in runs, of which one is chosen by weight before a slot is.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tiers {
    tiers: [Tier; Rarity::COUNT],
    count: usize,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Tier {
    pub(crate) start: u32,
    pub(crate) len: u32,
    pub(crate) weight: u32,
}

impl Tiers {
    /// All of `len` slots in one run.
    #[inline]
    pub(crate) fn single(len: usize) -> Self {
        let mut tiers = Self::default();
        tiers.push(Tier { start: 0, len: len as u32, weight: 1 });
        tiers
    }

    /// A run for each rarity that has cards and weight. With weights, `slots` are sorted by rarity.
    pub(crate) fn new(
        slots: &[PrintingIx],
        weights: Option<&RarityWeights>,
        catalogue: &Catalogue,
    ) -> Self {
        let Some(weights) = weights else { return Self::single(slots.len()) };
        let (mut tiers, mut start) = (Self::default(), 0);
        for (&rarity, &weight) in Rarity::ALL.iter().zip(weights) {
            let end =
                slots.partition_point(|&slot| catalogue.printing(slot).rarity <= rarity) as u32;
            tiers.push(Tier { start, len: end - start, weight });
            start = end;
        }
        tiers
    }

    #[inline]
    fn push(&mut self, tier: Tier) {
        if tier.len > 0 && tier.weight > 0 {
            self.tiers[self.count] = tier;
            self.count += 1;
        }
    }

    #[inline]
    pub(crate) fn as_slice(&self) -> &[Tier] {
        &self.tiers[..self.count]
    }

    #[inline]
    pub(super) fn as_mut_slice(&mut self) -> &mut [Tier] {
        &mut self.tiers[..self.count]
    }
}

/// A `cardPack` or a `deck`.
#[derive(Clone)]
pub(crate) struct FixedPack {
    pub(crate) name: Label,
    pub(crate) cards: Vec<PrintingIx>,
    pub(crate) is_deck: bool,
    pub(crate) cost: Option<u32>,
}

pub(crate) struct Booster {
    pub(crate) name: Label,
    /// Absent from a booster of a colour.
    pub(crate) set: Option<u32>,
    pub(crate) slots: Vec<BoosterPool>,
}

pub(crate) struct BoosterPool {
    pub(crate) count: u8,
    /// Sorted, each once.
    pub(crate) cards: Vec<PrintingIx>,
    pub(crate) weights: Vec<u32>,
    pub(crate) picker: Weighted,
}

/// A `oneOf`.
#[derive(Clone)]
pub(crate) struct Choice {
    pub(crate) entries: Vec<Entry>,
    pub(crate) weights: Vec<u32>,
    pub(crate) picker: Weighted,
    pub(crate) unique: bool,
    /// Whether some entry has a `when`, and so may be out of the running.
    pub(crate) has_conditions: bool,
}

impl Entry {
    /// The entries directly within this one.
    pub(crate) fn children(&self) -> &[Entry] {
        match &self.payout {
            Payout::OneOf(choice) => &choice.entries,
            Payout::Group(entries) => entries,
            _ => &[],
        }
    }
}

/// Calls `visit` with each of `entries` and all within them; once only for a shared table's.
pub(crate) fn visit_all<'a>(entries: &'a [Entry], mut visit: impl FnMut(&'a Entry)) {
    let mut seen = rustc_hash::FxHashSet::default();
    let mut pending: Vec<&Entry> = entries.iter().rev().collect();
    while let Some(entry) = pending.pop() {
        visit(entry);
        if seen.insert(entry.children().as_ptr()) {
            pending.extend(entry.children().iter().rev());
        }
    }
}

/// Where an entry was written, for findings about it.
#[derive(Clone)]
pub(crate) struct Site {
    pub(crate) kind: Type,
    pub(super) origin: Origin,
    /// Stands in for the place of an entry that was built in code.
    pub(super) path: String,
    /// Whether compiling found that the entry never pays, and has said why.
    pub(crate) is_dead: bool,
}

impl Site {
    pub(crate) fn location(&self) -> Location {
        self.origin.location().unwrap_or_else(|| Location::default().with_path(self.path.clone()))
    }

    /// The entry as its file has it. `None` if it was built in code, or could not be read.
    pub(crate) fn written(&self) -> Option<RewardSpec> {
        if self.origin.findings().iter().any(Diagnostic::is_error) {
            return None;
        }
        Some(read_entry(self.origin.json()?))
    }

    /// The place of a field, or of `word` within it; failing that, of the entry.
    pub(crate) fn field(&self, key: &str, word: Option<&str>) -> Location {
        self.origin.field(key, word).unwrap_or_else(|| self.location())
    }
}

//! Entries as compiled: what rolls and odds both read.

use std::ops::Range;
use std::sync::Arc;

use super::ShortfallCause;
pub(crate) use super::amount::{Amount, Chance, Quantity};
use super::booster::Booster;
use super::compile::Cost;
use super::extras::Extras;
use super::makeup::Makeup;
use super::pool::{Picks, Prize, Rules, Supply};
use super::weights::Weights;
use crate::diagnostic::{Diagnostic, Location};
use crate::filter::{Label, PrintingIx, Query};
use crate::spec::{Origin, RewardSpec, Type, read_entry};

/// Tells an entry from every other that its resolver has compiled. The entries of a shared table
/// have the same ids wherever the table is used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct EntryId(u64);

impl EntryId {
    /// Returns this id, and becomes the next.
    pub(super) fn take_next(&mut self) -> Self {
        self.0 += 1;
        Self(self.0 - 1)
    }
}

#[derive(Clone)]
pub(crate) struct Entry {
    pub(crate) chance: Chance,
    pub(crate) quantity: Quantity,
    /// The greatest amount for which compiling has counted the cost. A factor larger than the game's
    /// own can draw more, and the roll then counts the rest.
    pub(super) counted_amount: u32,
    /// Most entries are plain, and have no extras.
    pub(crate) extras: Option<Box<Extras>>,
    pub(crate) payout: Payout,
    pub(crate) site: Box<Site>,
}

#[derive(Clone)]
pub(crate) enum Payout {
    Gold,
    Life,
    Shards,
    Custom(Label),
    Picks(Picks),
    Pack(Box<FixedPack>),
    /// The boosters to choose among, sorted by the codes of their sets.
    Boosters(Box<[Arc<Booster>]>),
    OneOf(Box<Choice>),
    FirstOf(Box<[Entry]>),
    Group(Arc<[Entry]>),
    Nothing,
    /// An entry that cannot pay, and why.
    Barren(ShortfallCause, Label),
}

impl Payout {
    /// The rules of an entry that picks loose cards or items.
    pub(crate) fn rules(&self) -> Option<&Rules> {
        if let Self::Picks(picks) = self { Some(&picks.rules) } else { None }
    }

    /// The supply of an entry that picks loose cards or items.
    pub(crate) fn supply(&self) -> Option<&Supply> {
        if let Self::Picks(picks) = self { Some(&picks.supply) } else { None }
    }

    /// The entry's filters.
    pub(crate) fn queries(&self) -> &[Arc<Query>] {
        self.supply().map_or(&[], |supply| supply.union().queries())
    }

    /// The printings that the entry's packs can hold. A fixed pack lists each copy.
    pub(crate) fn packed_cards(&self) -> impl Iterator<Item = PrintingIx> {
        let (fixed, boosters): (&[_], &[_]) = match self {
            Self::Pack(pack) => (&pack.cards, &[]),
            Self::Boosters(boosters) => (&[], boosters),
            _ => (&[], &[]),
        };
        fixed.iter().chain(boosters.iter().flat_map(|booster| &booster.printings)).copied()
    }

    /// The items that the entry can pick in some moment, and the unknown ones that it names.
    pub(crate) fn item_names(&self) -> impl Iterator<Item = Label> {
        let slots = match self.supply() {
            Some(Supply::Items(source)) => &*source.pools[0].slots,
            _ => &[],
        };
        slots.iter().filter_map(|slot| match slot.prize() {
            Prize::Item(name) | Prize::UnknownItem { name } => Some(name),
            Prize::Card(_) => None,
        })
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

/// A `oneOf`.
#[derive(Clone)]
pub(crate) struct Choice {
    pub(crate) entries: Vec<Entry>,
    pub(crate) weights: Weights,
    pub(crate) unique: bool,
    /// Whether some entry has a `when`, and so may be out of the running.
    pub(crate) has_conditions: bool,
    /// Whether the `when` or the weight of some entry can divide by zero.
    pub(super) may_divide_by_zero: bool,
}

impl Entry {
    pub(crate) fn id(&self) -> EntryId {
        self.site.id
    }

    /// Whether it is a `deckCard`.
    pub(crate) fn draws_from_deck(&self) -> bool {
        matches!(self.payout.supply(), Some(Supply::EnemyDeck(_)))
    }

    /// Whether it is a `card` or a `union`.
    pub(crate) fn draws_from_database(&self) -> bool {
        matches!(self.payout.supply(), Some(Supply::Cards(_)))
    }

    /// Whether it gives items, by name or by filter.
    pub(crate) fn draws_items(&self) -> bool {
        matches!(self.payout.supply(), Some(Supply::Items(_)))
    }

    /// The makeup that the entry gives to its own picks, or else to those of the entries within it.
    pub(crate) fn makeup(&self) -> Option<&Arc<Makeup>> {
        match self.payout.rules() {
            Some(rules) => rules.makeup.as_ref(),
            None => self.extras.as_ref()?.makeup.as_ref(),
        }
    }

    /// The entries of its `parts`.
    pub(crate) fn parts(&self) -> &[Entry] {
        self.makeup().map_or(&[], |makeup| &makeup.parts)
    }

    /// The entries directly within this one, apart from its parts.
    pub(crate) fn children(&self) -> &[Entry] {
        match &self.payout {
            Payout::OneOf(choice) => &choice.entries,
            Payout::FirstOf(entries) => entries,
            Payout::Group(entries) => entries,
            payout => payout.rules().map_or(&[], |rules| &rules.fallbacks),
        }
    }
}

/// Calls `visit` with each of `entries` and all within them, parts too; once only for a shared table's.
pub(crate) fn visit_all<'a>(entries: &'a [Entry], mut visit: impl FnMut(&'a Entry)) {
    visit_within(entries, &mut |entry| {
        visit(entry);
        [entry.children(), entry.parts()]
    });
}

/// As [`visit_all`], without the entries of parts. What these entries give is given loose.
pub(crate) fn visit_loose<'a>(entries: &'a [Entry], mut visit: impl FnMut(&'a Entry)) {
    visit_within(entries, &mut |entry| {
        visit(entry);
        [entry.children(), &[]]
    });
}

/// Calls `visit` with each entry within `entries` that gives parts, at any depth. It may do so more than
/// once.
pub(crate) fn visit_parts<'a>(entries: &'a [Entry], mut visit: impl FnMut(&'a Entry)) {
    visit_all(entries, |holder| visit_loose(holder.parts(), &mut visit));
}

/// Calls `visit` with each of `entries`, and with those of each list that it returns.
pub(crate) fn visit_within<'a>(
    entries: &'a [Entry],
    visit: &mut dyn FnMut(&'a Entry) -> [&'a [Entry]; 2],
) {
    let mut seen = rustc_hash::FxHashSet::default();
    let mut pending: Vec<&Entry> = entries.iter().rev().collect();
    while let Some(entry) = pending.pop() {
        for list in visit(entry).into_iter().rev() {
            if list.first().is_some_and(|first| seen.insert(first.id())) {
                pending.extend(list.iter().rev());
            }
        }
    }
}

/// Where an entry was written, for findings about it.
#[derive(Clone)]
pub(crate) struct Site {
    /// The id is given once the entry has been compiled.
    pub(super) id: EntryId,
    pub(crate) kind: Type,
    pub(crate) origin: Origin,
    /// The path stands in for the place of an entry that was built in code.
    pub(super) path: String,
    /// Whether compiling found that the entry never pays, and has said why.
    pub(crate) is_dead: bool,
    /// What one unit of the entry's amount can cost.
    pub(super) unit_cost: Cost,
    /// What the whole entry can cost, as compiling has counted it.
    pub(super) cost: Cost,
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

    /// The place of `name` in the object under `key`; failing that, of the entry.
    pub(crate) fn key_within(&self, key: &str, name: &str) -> Location {
        self.origin.key_within(key, name).unwrap_or_else(|| self.field(key, None))
    }

    /// The place of some `bytes` of a formula under `key`; failing that, of the entry.
    pub(crate) fn formula(&self, key: &str, formula: &str, bytes: Range<usize>) -> Location {
        self.origin.formula(key, formula, bytes).unwrap_or_else(|| self.location())
    }
}

//! What a picked card or item is like: its variant, its numbers, its stack and its parts.
//!
//! An entry that picks may have a makeup, and so may each entry around it. They are *layers*, from
//! the innermost outward. Stacks multiply and parts add up; of the variants, and of each number, the
//! innermost counts.

use super::Resolver;
use super::compile::Cost;
use super::entry::{Entry, EntryId};
use super::pool::{Name, Prize};
use super::weights::Weights;
use crate::filter::{Catalogue, Label, RolledNumber, StatAndTag, Tier};
use crate::formula::{Compiled, DivisionByZero, Expression, FactUse};
use crate::limits;
use crate::text::{fold, same_word};

/// The variant that grants do not mention.
pub(crate) const PLAIN: &str = "none";

pub(crate) struct Makeup {
    pub(crate) id: EntryId,
    pub(crate) variants: Option<Variants>,
    /// The formulas of `with` are sorted by name.
    pub(crate) numbers: Box<[NumberFormula]>,
    pub(crate) stack: Option<Compiled<i64>>,
    pub(crate) parts: Box<[Entry]>,
    pub(crate) reads: Reads,
    /// What the makeup can cost for one pick.
    pub(super) cost: Cost,
}

/// The facts about the picked item that each step of a makeup reads.
pub(crate) struct Reads {
    pub(crate) variants: Box<[FactSlot]>,
    pub(crate) numbers: Box<[FactSlot]>,
    pub(crate) stack: Box<[FactSlot]>,
    /// The parts read these as `owner.NAME`.
    pub(crate) parts: Box<[FactSlot]>,
}

pub(crate) struct Variants {
    /// The variant that goes with each weight. The plain one has no name.
    pub(crate) names: Box<[Option<Spelling>]>,
    pub(crate) weights: Weights,
    pub(crate) may_divide_by_zero: bool,
}

pub(crate) struct NumberFormula {
    pub(crate) name: Spelling,
    pub(crate) value: Compiled<i64>,
}

/// The name of a variant or a number.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Spelling {
    pub(crate) written: Label,
    /// The key is the folded name, by which facts find it.
    pub(crate) key: Label,
}

/// All that one name can mean of a card or an item.
#[derive(Clone)]
pub(crate) struct Fact {
    pub(crate) key: Label,
    of_items: StatAndTag,
    of_cards: StatAndTag,
    tier: Option<Tier>,
    /// Whether the name is that of the plain variant.
    is_plain: bool,
}

/// A fact, with the slot in which formulas look for it.
pub(crate) struct FactSlot {
    pub(crate) fact: Fact,
    pub(crate) slot: usize,
}

/// A pick, with as much as has been drawn of it.
#[derive(Clone, Copy)]
pub(crate) struct Picked<'a> {
    pub(crate) prize: Prize,
    pub(crate) variant: Option<Spelling>,
    pub(crate) numbers: &'a [RolledNumber],
}

impl Makeup {
    /// The steps that the makeup can take for one pick, as far as compiling can tell.
    pub(crate) fn steps(&self) -> u64 {
        self.cost.step_count()
    }
}

impl Spelling {
    pub(crate) fn new(name: &str, catalogue: &Catalogue) -> Self {
        Self { written: catalogue.intern(name.trim()), key: catalogue.intern(&fold(name)) }
    }
}

impl Fact {
    pub(crate) fn new(name: &str, resolver: &Resolver) -> Self {
        let catalogue = resolver.catalogue();
        Self {
            key: catalogue.intern(&fold(name)),
            of_items: resolver
                .item_scope()
                .map(|it| it.index.stat_and_tag(name))
                .unwrap_or_default(),
            of_cards: resolver.scope().index.stat_and_tag(name),
            tier: catalogue.tiers.get(name),
            is_plain: same_word(name, PLAIN),
        }
    }

    /// Whether the name is that of a stat of any card or item.
    pub(crate) fn is_stat(&self) -> bool {
        self.of_items.stat.is_some() || self.of_cards.stat.is_some()
    }

    /// Whether the name is that of a tag of any card or item.
    pub(crate) fn is_tag(&self) -> bool {
        self.of_items.tag.is_some() || self.of_cards.tag.is_some()
    }

    pub(super) fn is_rarity(&self) -> bool {
        self.tier.is_some()
    }

    /// Returns the rolled number; or else the stat; or else 1 for a tag, a rarity or a variant that the
    /// pick has, and 0 for any other.
    #[inline]
    pub(crate) fn of(&self, picked: Picked<'_>, catalogue: &Catalogue) -> f64 {
        self.quantity(picked, catalogue).unwrap_or_else(|| {
            let has_it = picked.variant.map_or(self.is_plain, |variant| variant.key == self.key)
                || self.is_tag_of(picked.prize, catalogue)
                || self.tier.is_some_and(|tier| tier == picked.prize.tier(catalogue));
            f64::from(u8::from(has_it))
        })
    }

    /// Returns the pick's rolled number of this name, or else its stat.
    #[inline]
    pub(crate) fn quantity(&self, picked: Picked<'_>, catalogue: &Catalogue) -> Option<f64> {
        if let Some(number) = picked.numbers.iter().find(|number| number.key == self.key) {
            return Some(number.value as f64);
        }
        let (meanings, position) = self.among(picked.prize, catalogue);
        meanings.stat.as_ref()?.of(position)
    }

    #[inline]
    pub(crate) fn is_tag_of(&self, prize: Prize, catalogue: &Catalogue) -> bool {
        let (meanings, position) = self.among(prize, catalogue);
        meanings.tag.as_ref().is_some_and(|tag| tag.contains(position))
    }

    /// Returns what the name means in the prize's index, and the prize's position there.
    #[inline]
    fn among(&self, prize: Prize, catalogue: &Catalogue) -> (&StatAndTag, usize) {
        match prize.name(catalogue) {
            Name::Card(card) => (&self.of_cards, card as usize),
            Name::Item(item) => (&self.of_items, item.index()),
        }
    }
}

impl<'a> Picked<'a> {
    /// Returns a pick of which nothing has been drawn yet.
    #[inline]
    pub(crate) fn plain(prize: Prize) -> Self {
        Self { prize, variant: None, numbers: &[] }
    }

    /// Returns each slot of `reads`, with what it is to hold for this pick.
    #[inline]
    pub(crate) fn facts(
        self,
        reads: &'a [FactSlot],
        catalogue: &'a Catalogue,
    ) -> impl Iterator<Item = (usize, i64)> {
        reads.iter().map(move |read| (read.slot, FactUse::encode(read.fact.of(self, catalogue))))
    }

    /// Writes the facts of `reads` into their slots.
    #[inline(always)]
    pub(crate) fn write(self, reads: &[FactSlot], values: &mut [i64], catalogue: &Catalogue) {
        for (slot, held) in self.facts(reads, catalogue) {
            values[slot] = held;
        }
    }
}

impl Variants {
    /// Whether the draw among them can change what `fact` comes to.
    pub(crate) fn bear_on(&self, fact: &Fact) -> bool {
        fact.is_plain || self.names.iter().flatten().any(|name| name.key == fact.key)
    }

    /// The weights that are formulas.
    pub(crate) fn formulas(&self) -> impl Iterator<Item = &Expression> {
        self.weights.each.iter().filter_map(|weight| Some(&weight.formula()?.expression))
    }

    /// Fails if some weight has no value.
    #[inline]
    pub(crate) fn check(&self, values: &[i64]) -> Result<(), DivisionByZero> {
        if !self.may_divide_by_zero {
            return Ok(());
        }
        self.weights.each.iter().try_for_each(|weight| weight.value(values).map(drop))
    }
}

impl NumberFormula {
    /// Returns the number that an item carries when the formula comes to `result`.
    #[inline]
    pub(crate) fn carried(&self, result: i64) -> RolledNumber {
        let value = result.clamp(-limits::VARIABLE, limits::VARIABLE);
        RolledNumber { name: self.name.written, key: self.name.key, value }
    }
}

/// Returns the most copies that one pick of `prize` can come as.
pub(crate) fn most_in_a_stack(prize: Prize) -> u64 {
    if matches!(prize, Prize::Card(_)) { limits::GRANTS } else { limits::AMOUNT.into() }
}

//! What a card or an item must be like to count for a question.

use std::ops::RangeInclusive;

use crate::filter::{Catalogue, Label, RolledNumber, Tier};
use crate::resolve::makeup::{Fact, Picked};
use crate::resolve::pool::{Name, Prize};
use crate::text::same_name;

/// A set of conditions, as a bit for each by its position.
pub(crate) type Bits = u64;

#[derive(Clone)]
pub(crate) enum Condition {
    /// With no catalogue of items, one name may have several spellings.
    Named(Vec<Name>),
    Tier(Tier),
    Tag(Fact),
    /// The plain variant has no name.
    Variant(Option<String>),
    /// The rolled number, or else the stat, is within the range.
    Within(Fact, RangeInclusive<f64>),
    /// One of these is a part, at any depth.
    Part(Vec<Name>),
}

/// Conditions that must all hold. There are no more than [`Bits`] has room for.
#[derive(Clone, Default)]
pub(crate) struct Conditions(pub(crate) Vec<Condition>);

/// A copy, as far as conditions can tell.
#[derive(Clone, Copy)]
pub(crate) struct Sample<'a> {
    pub(crate) prize: Prize,
    pub(crate) variant: Option<Label>,
    pub(crate) numbers: &'a [RolledNumber],
    /// The conditions that its parts meet.
    pub(crate) found: Bits,
}

/// What a question reads of the makeup of a pick, besides its number of copies.
#[derive(Clone, Copy, Default)]
pub(crate) struct Interest<'a> {
    pub(crate) conditions: &'a [Condition],
    pub(crate) has_variants: bool,
    /// Whether it matters if a pick has any numbers, stack or parts at all.
    pub(crate) has_details: bool,
}

impl Condition {
    fn holds(&self, sample: Sample<'_>, bit: Bits, catalogue: &Catalogue) -> bool {
        let Sample { prize, variant, numbers, found } = sample;
        match self {
            Self::Named(names) => names.contains(&prize.name(catalogue)),
            Self::Tier(tier) => prize.tier(catalogue) == *tier,
            Self::Tag(fact) => fact.is_tag_of(prize, catalogue),
            Self::Variant(wanted) => match (wanted, variant) {
                (Some(wanted), Some(variant)) => same_name(wanted, catalogue.label(variant)),
                (wanted, variant) => wanted.is_none() && variant.is_none(),
            },
            Self::Within(fact, range) => fact
                .quantity(Picked { numbers, ..Picked::plain(prize) }, catalogue)
                .is_some_and(|quantity| range.contains(&quantity)),
            Self::Part(_) => found & bit != 0,
        }
    }

    /// Whether it goes by the prize alone, and not by what is drawn of it.
    fn is_fixed(&self) -> bool {
        matches!(self, Self::Named(_) | Self::Tier(_) | Self::Tag(_))
    }
}

impl Conditions {
    pub(crate) fn hold(&self, sample: Sample<'_>, catalogue: &Catalogue) -> bool {
        with_bits(&self.0).all(|(bit, condition)| condition.holds(sample, bit, catalogue))
    }

    /// Whether they may hold for some copy of `prize`.
    pub(crate) fn admit(&self, prize: Prize, catalogue: &Catalogue) -> bool {
        let mut fixed = self.0.iter().filter(|condition| condition.is_fixed());
        fixed.all(|condition| condition.holds(Sample::plain(prize), 0, catalogue))
    }

    /// Whether they hold for every copy of a prize that they admit.
    pub(crate) fn are_fixed(&self) -> bool {
        self.0.iter().all(Condition::is_fixed)
    }

    /// Returns bits that are the same for prizes which the conditions treat alike, loose or as parts.
    pub(crate) fn signature(&self, prize: Prize, catalogue: &Catalogue) -> Bits {
        let found = self.interest().found_in(prize, catalogue);
        if !self.admit(prize, catalogue) {
            return found;
        }
        let held =
            with_bits(&self.0).filter(|(bit, it)| it.holds(Sample::plain(prize), *bit, catalogue));
        held.fold(found | 1 << self.0.len(), |all, (bit, _)| all | bit)
    }

    pub(crate) fn interest(&self) -> Interest<'_> {
        let has_variants = self.0.iter().any(|it| matches!(it, Condition::Variant(_)));
        Interest { conditions: &self.0, has_variants, has_details: false }
    }
}

impl Sample<'_> {
    pub(crate) fn plain(prize: Prize) -> Self {
        Self { prize, variant: None, numbers: &[], found: 0 }
    }
}

impl<'a> Interest<'a> {
    pub(crate) fn has_parts(self) -> bool {
        self.conditions.iter().any(|it| matches!(it, Condition::Part(_)))
    }

    /// Returns the conditions that are met by having `part`.
    pub(crate) fn found_in(self, part: Prize, catalogue: &Catalogue) -> Bits {
        let is_met = |condition: &Condition| matches!(condition, Condition::Part(names) if names.contains(&part.name(catalogue)));
        with_bits(self.conditions).filter(|it| is_met(it.1)).fold(0, |all, (bit, _)| all | bit)
    }

    /// Returns the key of each number that must be within a range, with that range.
    pub(crate) fn ranges(self) -> impl Iterator<Item = (Label, &'a RangeInclusive<f64>)> {
        self.conditions.iter().filter_map(|condition| match condition {
            Condition::Within(fact, range) => Some((fact.key, range)),
            _ => None,
        })
    }
}

fn with_bits(conditions: &[Condition]) -> impl Iterator<Item = (Bits, &Condition)> {
    conditions.iter().enumerate().map(|(position, condition)| (1 << position, condition))
}

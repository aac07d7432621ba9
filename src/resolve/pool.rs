//! What entries draw cards and items from, and the rules by which they do, as compiled.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::entry::Entry;
use super::weights::{Weight, Weights};
use super::{Grant, Holdings};
use crate::cards::Colors;
use crate::filter::{Catalogue, Label, PrintingIx, Query, Stat, Tier, TierSet, Union};
use crate::rng::Weighted;

/// What one pick lands on.
#[derive(Clone, Copy)]
pub(crate) enum Prize {
    Card(PrintingIx),
    Item(Label),
    /// The catalogue lacks the name, so the pick is lost.
    UnknownItem {
        name: Label,
        reason: Label,
    },
}

/// What the limits count: a card in any printing, by its position in the catalogue, or an item.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Name {
    Card(u32),
    Item(Label),
}

impl From<PrintingIx> for Prize {
    #[inline]
    fn from(printing: PrintingIx) -> Self {
        Self::Card(printing)
    }
}

impl Prize {
    #[inline]
    pub(crate) fn name(self, catalogue: &Catalogue) -> Name {
        match self {
            Self::Card(printing) => Name::Card(catalogue.printing(printing).card),
            Self::Item(name) | Self::UnknownItem { name, .. } => Name::Item(name),
        }
    }

    /// The grant of one copy. An item that the catalogue lacks has none.
    pub(crate) fn grant(self, variant: Option<Label>, catalogue: &Catalogue) -> Option<Grant<'_>> {
        match self {
            Self::Card(card) => Some(Grant::Card(catalogue.card_ref(card).with_variant(variant))),
            Self::Item(name) => Some(Grant::Item(catalogue.label(name))),
            Self::UnknownItem { .. } => None,
        }
    }

    pub(crate) fn tier(self, catalogue: &Catalogue) -> Tier {
        match self {
            Self::Card(printing) => catalogue.printing(printing).tier,
            Self::Item(name) | Self::UnknownItem { name, .. } => catalogue.item_ref(name).tier(),
        }
    }

    /// `stat` is one of the cards' for a card, and one of the items' for an item.
    pub(crate) fn stat(self, stat: &Stat, catalogue: &Catalogue) -> Option<f64> {
        match self.name(catalogue) {
            Name::Card(card) => stat.of(card as usize),
            Name::Item(name) => stat.of(name.index()),
        }
    }

    /// What it weighs under `weightBy`.
    pub(crate) fn weight(self, stat: &Stat, catalogue: &Catalogue) -> f64 {
        self.stat(stat, catalogue).map_or(0.0, Weight::bounded)
    }

    pub(crate) fn copies_in(self, holdings: Option<&dyn Holdings>, catalogue: &Catalogue) -> u32 {
        let Some(holdings) = holdings else { return 0 };
        match self {
            Self::Card(printing) => holdings.card_copies(catalogue.card_ref(printing)),
            Self::Item(name) | Self::UnknownItem { name, .. } => {
                holdings.item_copies(catalogue.label(name))
            }
        }
    }
}

impl Name {
    pub(crate) fn as_str(self, catalogue: &Catalogue) -> &str {
        match self {
            Self::Card(card) => &catalogue.cards[card as usize].name,
            Self::Item(name) => catalogue.label(name),
        }
    }
}

/// An entry's keys that bear on its picks.
#[derive(Clone)]
pub(crate) struct Rules {
    /// Whether each pick is simply any slot of the pool, and is granted as it is.
    pub(crate) is_plain: bool,
    /// Whether that holds but for `weightBy` and moving bounds.
    pub(super) grants_every_pick: bool,
    pub(crate) limits: Limits,
    /// By tier.
    pub(crate) rarity_weights: Option<Box<[Weight]>>,
    pub(crate) weight_by: Option<Arc<Stat>>,
    pub(crate) variants: Option<Variants>,
    /// The copies from which a pick is replaced.
    pub(crate) if_owned: Option<u32>,
    /// The entries of `otherwise`, and then those of `ifOwned`.
    pub(super) fallbacks: Box<[Entry]>,
    pub(super) otherwise_len: usize,
    /// How many bounds of `stats` read variables.
    pub(crate) moving_bounds: usize,
    /// Present if variables or weights can leave nothing of a pool that is not empty.
    pub(super) why_none_now: Option<Label>,
}

impl Rules {
    pub(crate) fn otherwise(&self) -> &[Entry] {
        &self.fallbacks[..self.otherwise_len]
    }

    /// Whether the variables bear on what a pick gives.
    pub(crate) fn reads_variables(&self) -> bool {
        let of_variants = self.variants.iter().flat_map(|variants| &variants.weights.each);
        let mut weights = self.rarity_weights.iter().flatten().chain(of_variants);
        self.moving_bounds > 0 || weights.any(|weight| weight.formula().is_some())
    }

    /// Whether the player's copies bear on it.
    pub(crate) fn reads_holdings(&self) -> bool {
        self.limits.max_owned.is_some() || self.if_owned.is_some()
    }

    /// Each variant but the plain one, with its chance.
    pub(crate) fn variant_chances(&self, values: &[i64]) -> Vec<(Label, f64)> {
        let Some(Variants { names, weights }) = &self.variants else { return Vec::new() };
        let total: f64 = weights.values(values).sum();
        let weighted = names.iter().zip(weights.values(values)).filter(|&(_, weight)| weight > 0.0);
        weighted.filter_map(|(&name, weight)| Some((name?, weight / total))).collect()
    }

    /// Under `rarityWeights`, those whose weight is not always 0.
    pub(super) fn tiers_with_weight(&self, catalogue: &Catalogue) -> Option<TierSet> {
        let weights = self.rarity_weights.as_ref()?;
        Some(catalogue.tiers.iter().filter(|tier| !weights[tier.index()].is_zero()).collect())
    }

    /// The entries of `ifOwned`.
    pub(crate) fn replacements(&self) -> &[Entry] {
        &self.fallbacks[self.otherwise_len..]
    }
}

/// What keeps a pick from being granted.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Limits {
    pub(crate) unique: bool,
    pub(crate) max_owned: Option<u32>,
}

#[derive(Clone)]
pub(crate) struct Variants {
    /// One for each weight; `None` for the plain finish.
    pub(crate) names: Box<[Option<Label>]>,
    pub(crate) weights: Weights,
}

/// What entries with the same filters share. `S` is a printing for cards, and a prize for items.
pub(crate) struct Source<S> {
    /// It has no member where an entry names its items.
    pub(crate) union: Union,
    /// One pool, or with `colorID` one for each combination of the player's colours.
    pub(super) pools: Vec<Arc<Pool<S>>>,
    /// Present if any of the pools is empty.
    pub(crate) why_empty: Option<Label>,
    /// What to say of those that were left out for lacking the stat of `weightBy`.
    pub(super) lacking_stat: Option<String>,
}

impl<S> Source<S> {
    /// Whether the pool is empty whatever the player's colours.
    pub(crate) fn is_always_empty(&self) -> bool {
        self.pools.iter().all(|pool| pool.slots.is_empty())
    }

    /// All that can be drawn for such a player, whatever the variables hold.
    #[inline]
    pub(crate) fn pool(&self, player: Colors) -> &Pool<S> {
        self.pools.get(player.index()).unwrap_or(&self.pools[0])
    }

    pub(super) fn most_slots(&self) -> usize {
        self.pools.iter().map(|pool| pool.slots.len()).max().unwrap_or(0)
    }
}

pub(crate) struct Pool<S> {
    pub(crate) slots: Arc<[S]>,
    pub(super) runs: Box<[Run]>,
    /// Whether some name has more than one slot.
    pub(crate) has_copies: bool,
}

/// Slots that stand together: those of one rarity under `rarityWeights`, and otherwise all.
pub(super) struct Run {
    pub(super) tier: Tier,
    pub(super) slots: Range<u32>,
    /// Present under `weightBy`.
    pub(super) picker: Option<Weighted>,
    /// If the slots are sorted by a stat, each of its values, and the first slot that has it.
    levels: Box<[(f64, u32)]>,
}

impl Run {
    /// The slots whose stat is within `range`, in a run that is sorted by that stat.
    #[inline(always)]
    pub(super) fn within(&self, range: &RangeInclusive<f64>) -> Range<u32> {
        let mut first = 0;
        // A bound often has only an upper end.
        if *range.start() > f64::MIN {
            first = self.levels.partition_point(|(value, _)| value < range.start());
        }
        let end = self.levels_up_to(*range.end()).max(first);
        let start_of = |level: usize| self.levels.get(level).map_or(self.slots.end, |it| it.1);
        start_of(first)..start_of(end)
    }

    /// How many of its values are at most `limit`.
    #[inline(always)]
    fn levels_up_to(&self, limit: f64) -> usize {
        // Values are mostly whole numbers in a row, such as levels, and then need no search.
        let guess = self.levels.first().map_or(0, |(least, _)| (limit - least) as u32 as usize);
        match self.levels.get(guess..) {
            Some([(at, _), (next, _), ..]) if (*at..*next).contains(&limit) => guess + 1,
            _ => self.levels.partition_point(|&(value, _)| value <= limit),
        }
    }
}

/// How a pool's slots are ordered, so that a pick under the entry's rules takes constant time.
pub(super) struct Layout<'a> {
    /// Under `rarityWeights`, the tiers that can have weight.
    pub(super) tiers: Option<TierSet>,
    pub(super) weight_by: Option<&'a Stat>,
    pub(super) sorted_by: Option<&'a Stat>,
}

impl<'a> Layout<'a> {
    pub(super) fn new(rules: &'a Rules, union: &'a Union, catalogue: &Catalogue) -> Self {
        Self {
            tiers: rules.tiers_with_weight(catalogue),
            weight_by: rules.weight_by.as_deref(),
            sorted_by: Self::sorting_query(rules, union)
                .and_then(|query| Some(&*query.moving_bounds().next()?.stat)),
        }
    }

    /// The query by whose first moving bound, if it has one, the slots are sorted. A roll then finds
    /// those within the bound by bisection.
    #[inline]
    pub(super) fn sorting_query(rules: &Rules, union: &'a Union) -> Option<&'a Query> {
        match union {
            Union::Lone(query) if rules.weight_by.is_none() => Some(query),
            _ => None,
        }
    }

    /// Drops the slots that have no weight, and sorts the rest into their runs.
    pub(super) fn arrange<S: Copy + Into<Prize>>(
        &self,
        slots: &mut Vec<S>,
        catalogue: &Catalogue,
    ) -> Box<[Run]> {
        if let Some(stat) = self.weight_by {
            slots.retain(|&slot| slot.into().weight(stat, catalogue) > 0.0);
        }
        if self.sorted_by.is_some() {
            slots.sort_by(|&a, &b| self.level(a, catalogue).total_cmp(&self.level(b, catalogue)));
        }
        let Some(tiers) = self.tiers else {
            return [self.run(Tier::default(), slots, 0, catalogue)].into();
        };
        let tier = |&slot: &S| slot.into().tier(catalogue);
        slots.retain(|slot| tiers.has(tier(slot)));
        slots.sort_by_key(tier);
        let mut runs = Vec::new();
        let mut start = 0;
        for run in slots.chunk_by(|a, b| tier(a) == tier(b)) {
            runs.push(self.run(tier(&run[0]), run, start, catalogue));
            start += run.len() as u32;
        }
        runs.into()
    }

    fn run<S: Copy + Into<Prize>>(
        &self,
        tier: Tier,
        slots: &[S],
        start: u32,
        catalogue: &Catalogue,
    ) -> Run {
        let picker = self.weight_by.and_then(|stat| {
            let weights = slots.iter().map(|&slot| slot.into().weight(stat, catalogue));
            Weighted::of_fractions(&Vec::from_iter(weights))
        });
        let mut levels = Vec::new();
        if self.sorted_by.is_some() {
            levels.extend(slots.iter().map(|&slot| self.level(slot, catalogue)).zip(start..));
            levels.dedup_by_key(|&mut (value, _)| value);
        }
        Run { tier, slots: start..start + slots.len() as u32, picker, levels: levels.into() }
    }

    fn level(&self, slot: impl Into<Prize>, catalogue: &Catalogue) -> f64 {
        self.sorted_by.and_then(|stat| slot.into().stat(stat, catalogue)).unwrap_or_default()
    }
}

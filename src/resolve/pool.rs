//! What entries draw cards and items from, and the rules by which they do, as compiled.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::enemy_deck::DeckFilter;
use super::entry::Entry;
use super::makeup::Makeup;
pub(crate) use super::prize::{Name, Prize, Slot};
use super::weights::Weight;
use crate::cards::Colors;
use crate::filter::{Catalogue, Label, Query, Stat, Tier, TierSet, Union};
use crate::rng::Weighted;

/// The payout of an entry that gives loose cards or items.
#[derive(Clone)]
pub(crate) struct Picks {
    pub(crate) supply: Supply,
    pub(crate) rules: Box<Rules>,
    /// The slots of the pool, if they are the same in every roll and each is as likely. Most entries
    /// have such a pool, and reaching it through the supply would cost three misses of the cache.
    pub(super) constant_pool: Option<Arc<[Slot]>>,
    /// Whether the rules have a makeup. A plain pick then need not reach them.
    pub(super) has_makeup: bool,
}

/// What an entry picks from.
#[derive(Clone)]
pub(crate) enum Supply {
    Cards(Arc<Source>),
    Items(Arc<Source>),
    EnemyDeck(Arc<DeckFilter>),
}

impl Picks {
    pub(super) fn new(supply: Supply, mut rules: Box<Rules>) -> Self {
        if supply.source().is_some_and(|source| !source.unknown_items.is_empty()) {
            rules.grants_every_pick = false;
            rules.is_plain = false;
        }
        let constant_pool = match supply.source().map(|source| &source.pools[..]) {
            Some([pool]) if rules.is_plain && !pool.slots.is_empty() => {
                Some(Arc::clone(&pool.slots))
            }
            _ => None,
        };
        Self { has_makeup: rules.makeup.is_some(), supply, rules, constant_pool }
    }
}

impl Supply {
    /// The pools that were worked out when the entry was compiled. An enemy's deck has none.
    #[inline]
    pub(crate) fn source(&self) -> Option<&Source> {
        match self {
            Self::Cards(source) | Self::Items(source) => Some(source),
            Self::EnemyDeck(_) => None,
        }
    }

    /// The entry's filters.
    #[inline]
    pub(crate) fn union(&self) -> &Union {
        match self {
            Self::Cards(source) | Self::Items(source) => &source.union,
            Self::EnemyDeck(filter) => &filter.union,
        }
    }
}

/// An entry's keys that bear on its picks.
#[derive(Clone)]
pub(crate) struct Rules {
    /// Whether each pick is simply any slot of the pool, and is granted.
    pub(crate) is_plain: bool,
    /// Whether every pick is granted, though `weightBy` and moving bounds may shape the pool.
    pub(super) grants_every_pick: bool,
    pub(crate) refusals: Refusals,
    /// The weight of each tier under `rarityWeights`.
    pub(crate) rarity_weights: Option<Box<[Weight]>>,
    pub(crate) weight_by: Option<Arc<Stat>>,
    pub(crate) makeup: Option<Arc<Makeup>>,
    /// The copies from which a pick is replaced.
    pub(crate) if_owned: Option<u32>,
    /// The entries of `otherwise`, and then those of `ifOwned`.
    pub(super) fallbacks: Box<[Entry]>,
    pub(super) otherwise_len: usize,
    /// How many bounds of `stats` read variables.
    pub(crate) moving_bounds: usize,
    /// What to say when variables or weights leave nothing of the pool, if they can.
    pub(super) why_none_now: Option<Label>,
}

impl Rules {
    pub(crate) fn otherwise(&self) -> &[Entry] {
        &self.fallbacks[..self.otherwise_len]
    }

    /// Whether the variables bear on what a pick lands on.
    pub(crate) fn reads_variables(&self) -> bool {
        let mut weights = self.rarity_weights.iter().flatten();
        self.moving_bounds > 0 || weights.any(|weight| weight.formula().is_some())
    }

    /// Returns each key that goes by the player's copies of a name, with the number of copies at which
    /// it changes what a pick gives.
    #[inline]
    pub(crate) fn thresholds(&self) -> impl Iterator<Item = (&'static str, u32)> + use<> {
        let Refusals { unique: _, max_owned } = self.refusals;
        let keys = [("maxOwned", max_owned), ("ifOwned", self.if_owned)];
        keys.into_iter().filter_map(|(key, copies)| Some((key, copies?)))
    }

    /// Whether the player's copies bear on what a pick gives.
    #[inline]
    pub(crate) fn reads_holdings(&self) -> bool {
        self.thresholds().next().is_some()
    }

    /// Returns the player's copies of a name from which the entry gives them no more, which is the
    /// lesser of `maxOwned` and the `copies` of `ifOwned`.
    pub(crate) fn stops_giving_at(&self) -> u32 {
        let Refusals { unique: _, max_owned } = self.refusals;
        max_owned.into_iter().chain(self.if_owned).min().unwrap_or(u32::MAX)
    }

    /// The tiers whose weight is not always 0, if the entry has `rarityWeights`.
    pub(super) fn tiers_with_weight(&self, catalogue: &Catalogue) -> Option<TierSet> {
        let weights = self.rarity_weights.as_ref()?;
        Some(catalogue.tiers.iter().filter(|tier| !weights[tier.index()].is_zero()).collect())
    }

    /// The entries of `ifOwned`.
    pub(crate) fn replacements(&self) -> &[Entry] {
        &self.fallbacks[self.otherwise_len..]
    }
}

/// The keys that keep a slot from being picked. The roll, the odds and `analysis/reach` each take this
/// apart field by field, so that a new key does not compile until all of them know it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Refusals {
    pub(crate) unique: bool,
    pub(crate) max_owned: Option<u32>,
}

/// The pools that entries with the same filters share.
pub(crate) struct Source {
    /// The union has no member where an entry names its items.
    pub(crate) union: Union,
    /// There is one pool, or with `colorID` one for each combination of the player's colours.
    pub(super) pools: Vec<Arc<Pool>>,
    /// Why a pool is empty, if any of them is.
    pub(crate) why_empty: Option<Label>,
    /// What to say of those that were left out for lacking the stat of `weightBy`.
    pub(super) lacking_stat: Option<String>,
    /// Each item that is named and that the catalogue lacks, with what to say of a pick of it.
    pub(super) unknown_items: FxHashMap<Label, Label>,
}

impl Source {
    /// Whether the pool is empty whatever the player's colours.
    pub(crate) fn is_always_empty(&self) -> bool {
        self.pools.iter().all(|pool| pool.slots.is_empty())
    }

    /// All that can be drawn for such a player, whatever the variables hold.
    #[inline]
    pub(crate) fn pool(&self, player: Colors) -> &Pool {
        self.pools.get(player.index()).unwrap_or(&self.pools[0])
    }

    pub(super) fn most_slots(&self) -> usize {
        self.pools.iter().map(|pool| pool.slots.len()).max().unwrap_or(0)
    }
}

pub(crate) struct Pool {
    pub(crate) slots: Arc<[Slot]>,
    pub(super) runs: Box<[Run]>,
    /// Whether some name has more than one slot.
    pub(crate) has_copies: bool,
}

/// Slots that stand together: those of one rarity under `rarityWeights`, and otherwise all.
pub(super) struct Run {
    pub(super) tier: Tier,
    pub(super) slots: Range<u32>,
    /// Picks among the slots by their weights, under `weightBy`.
    pub(super) picker: Option<Weighted>,
    /// Each value of the stat by which the slots are sorted, if they are, with the first slot that has it.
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

    /// How many of the run's values are at most `limit`.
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
    /// The tiers that can have weight, if the entry has `rarityWeights`.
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
    pub(super) fn arrange(&self, slots: &mut Vec<Slot>, catalogue: &Catalogue) -> Box<[Run]> {
        if let Some(stat) = self.weight_by {
            slots.retain(|&slot| slot.prize().weight(stat, catalogue) > 0.0);
        }
        if self.sorted_by.is_some() {
            slots.sort_by(|&a, &b| self.level(a, catalogue).total_cmp(&self.level(b, catalogue)));
        }
        let Some(tiers) = self.tiers else {
            return [self.run(Tier::default(), slots, 0, catalogue)].into();
        };
        let tier = |&slot: &Slot| slot.prize().tier(catalogue);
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

    fn run(&self, tier: Tier, slots: &[Slot], start: u32, catalogue: &Catalogue) -> Run {
        let picker = self.weight_by.and_then(|stat| {
            let weights = slots.iter().map(|&slot| slot.prize().weight(stat, catalogue));
            Weighted::of_fractions(&Vec::from_iter(weights))
        });
        let mut levels = Vec::new();
        if self.sorted_by.is_some() {
            levels.extend(slots.iter().map(|&slot| self.level(slot, catalogue)).zip(start..));
            levels.dedup_by_key(|&mut (value, _)| value);
        }
        Run { tier, slots: start..start + slots.len() as u32, picker, levels: levels.into() }
    }

    fn level(&self, slot: Slot, catalogue: &Catalogue) -> f64 {
        self.sorted_by.and_then(|stat| slot.prize().stat(stat, catalogue)).unwrap_or_default()
    }
}

//! Circumstances other than the player's own, under which something comes or differs.

use std::fmt;

use rustc_hash::FxHashMap;

use super::reach::{Axis, Premise, Witness};
use crate::filter::CardRef;
use crate::resolve::{Context, Flags, Holdings, Memory, Resolver};
use crate::sort;
use crate::text::{Escaped, fold, join_words};

/// The names of what is owned are spelt out up to this many.
const MOST_NAMED: usize = 3;

/// How some circumstances differ from those that were asked about. Each list is sorted by name, and
/// has only what differs.
///
/// It displays as a phrase, such as ``` `depth` is 3 and the flag `night` is set ```.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Situation {
    /// The values of variables, when the roll begins.
    pub variables: Vec<(String, i64)>,
    /// Flags, each with whether it is set.
    pub flags: Vec<(String, bool)>,
    /// The keys of pities, each with its run of misses.
    pub misses: Vec<(String, u32)>,
    /// Cards and items, each with the copies that the player has.
    pub owned: Vec<(String, u32)>,
}

impl Situation {
    /// Whether nothing differs.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn of(witness: &Witness<'_>, context: &Context<'_>, resolver: &Resolver) -> Self {
        let catalogue = resolver.catalogue();
        let mut situation = Self::default();
        for &(axis, value) in &witness.changes {
            match axis {
                Axis::Variable(slot) => {
                    situation.variables.push((resolver.0.variables.at(slot).0.to_owned(), value))
                }
                Axis::Flag(name) => situation.flags.push((name.to_owned(), value == 1)),
            }
        }
        for &premise in &witness.premises {
            match premise {
                Premise::Misses(key, misses) => situation.misses.push((key.to_owned(), misses)),
                Premise::Owns(entry, copies) => {
                    for prize in entry.payout.widest_pool(context, catalogue) {
                        let copies = copies.min(prize.most_held(resolver));
                        if prize.copies_in(context.player(), catalogue) != copies {
                            situation
                                .owned
                                .push((prize.name(catalogue).as_str(catalogue).to_owned(), copies));
                        }
                    }
                }
                Premise::Luck => {}
            }
        }
        situation.tidied()
    }

    /// Adds what `other` has, where this situation says nothing.
    pub(super) fn over(mut self, other: &Self) -> Self {
        self.variables.extend_from_slice(&other.variables);
        self.flags.extend_from_slice(&other.flags);
        self.misses.extend_from_slice(&other.misses);
        self.owned.extend_from_slice(&other.owned);
        self.tidied()
    }

    /// Sorts the lists. Of two values for one name, the earlier is kept.
    pub(super) fn tidied(mut self) -> Self {
        fn tidy<T>(list: &mut Vec<(String, T)>) {
            sort::by(list, |a, b| a.0.cmp(&b.0));
            list.dedup_by(|later, earlier| later.0 == earlier.0);
        }
        tidy(&mut self.variables);
        tidy(&mut self.flags);
        tidy(&mut self.misses);
        tidy(&mut self.owned);
        self
    }

    /// Calls `ask` with `context` and its player as they would be in this situation. A variable that
    /// the resolver lacks is passed over.
    pub(super) fn suppose<T>(
        &self,
        context: &Context<'_>,
        resolver: &Resolver,
        ask: impl FnOnce(Context<'_>) -> T,
    ) -> T {
        let mut supposed = Supposed {
            situation: self,
            context: *context,
            owned: self.owned.iter().map(|(name, copies)| (fold(name), *copies)).collect(),
            memory: context.player().memory().clone(),
        };
        let mut inputs = context.inputs.cloned();
        for (name, value) in &self.variables {
            _ = match inputs.as_mut().filter(|inputs| inputs.get(name).is_some()) {
                Some(inputs) => inputs.set(name, *value),
                None => supposed.memory.set_variable(name, *value, resolver),
            };
        }
        for (key, misses) in &self.misses {
            supposed.memory.set_misses(key, *misses);
        }
        let context = context.about(&supposed).flags(&supposed);
        ask(inputs.as_ref().map_or(context, |inputs| context.inputs(inputs)))
    }

    /// Says what differs, with each name as `quote` writes it.
    pub fn describe(&self, quote: &dyn Fn(&str) -> String) -> String {
        let mut parts = Vec::new();
        parts.extend(
            self.variables.iter().map(|(name, value)| format!("{} is {value}", quote(name))),
        );
        for (flag, is_set) in &self.flags {
            parts.push(format!(
                "the flag {} is {}",
                quote(flag),
                if *is_set { "set" } else { "not set" }
            ));
        }
        for (key, misses) in &self.misses {
            let noun = if *misses == 1 { "miss" } else { "misses" };
            parts.push(format!("the pity {} has {misses} {noun}", quote(key)));
        }
        let named = self.owned.iter().take(MOST_NAMED);
        let mut owned =
            Vec::from_iter(named.map(|(name, copies)| format!("{copies} of {}", quote(name))));
        if self.owned.len() > MOST_NAMED {
            owned.push(format!("so on for {} more", self.owned.len() - MOST_NAMED));
        }
        if !owned.is_empty() {
            parts.push(format!("the player has {}", join_words(owned, "and")));
        }
        join_words(parts, "and")
    }
}

impl fmt::Display for Situation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(&|name| format!("`{}`", Escaped(name))))
    }
}

/// The player and the flags of a context, with a situation laid over them.
struct Supposed<'a> {
    situation: &'a Situation,
    context: Context<'a>,
    /// The situation's copies, by folded name.
    owned: FxHashMap<String, u32>,
    memory: Memory,
}

impl Supposed<'_> {
    fn copies(&self, name: &str) -> Option<u32> {
        if self.owned.is_empty() { None } else { self.owned.get(&fold(name)).copied() }
    }
}

impl Holdings for Supposed<'_> {
    fn card_copies(&self, card: CardRef<'_>) -> u32 {
        self.copies(card.name()).unwrap_or_else(|| self.context.player().card_copies(card))
    }

    fn item_copies(&self, name: &str) -> u32 {
        self.copies(name).unwrap_or_else(|| self.context.player().item_copies(name))
    }

    fn memory(&self) -> &Memory {
        &self.memory
    }

    fn memory_mut(&mut self) -> &mut Memory {
        &mut self.memory
    }
}

impl Flags for Supposed<'_> {
    fn is_set(&self, flag: &str) -> bool {
        let supposed = self.situation.flags.iter().find(|(name, _)| name == flag);
        supposed.map_or_else(|| self.context.is_set(flag), |&(_, is_set)| is_set)
    }
}

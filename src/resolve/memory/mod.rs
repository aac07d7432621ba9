//! All that rolls remember of one player.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::Resolver;
use crate::diagnostic::Error;
use crate::formula::Declared;
use crate::spec::Pity;

mod stored;

/// All that rolls remember of one player: the variables that entries have `set`, and the runs of
/// misses under each `pity`. It serializes, with a format version.
///
/// An [`Inventory`](crate::Inventory) has one. A game with an inventory of its own keeps one beside
/// that, and hands it over through [`Holdings`](crate::Holdings).
///
/// ```
/// use spoils::{Context, Inventory, MemoryDatabase, Resolver, RewardRng, RewardSpec, Variable};
///
/// let resolver = Resolver::builder().variable("wins", Variable::new(0)).build(&MemoryDatabase::new())?;
/// let purse = RewardSpec::gold("10 + 5 * wins").set("wins", "wins + 1");
/// let purse = resolver.compile_for_player(&[purse])?;
///
/// let mut player = Inventory::new();
/// let mut rng = RewardRng::from_seed(1);
/// assert_eq!(purse.roll(&mut player, &Context::new(), &mut rng).gold(), 10);
/// assert_eq!(purse.roll(&mut player, &Context::new(), &mut rng).gold(), 15);
/// assert_eq!(player.memory().variable("wins"), Some(2));
/// # Ok::<(), spoils::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Memory {
    /// The variables of the resolver that last rolled for the player. The values of these are kept by
    /// slot, so that a roll looks no name up.
    declared: Option<Arc<Declared>>,
    /// The value of each of those variables that has been set.
    by_slot: Vec<Option<i64>>,
    /// The values of all other variables, which another resolver may declare.
    by_name: BTreeMap<String, i64>,
    /// The runs of misses, by the `key` of each `pity`.
    misses: BTreeMap<String, u32>,
}

impl Memory {
    /// The memory of a player for whom nothing has been rolled.
    pub const fn new() -> Self {
        Self {
            declared: None,
            by_slot: Vec::new(),
            by_name: BTreeMap::new(),
            misses: BTreeMap::new(),
        }
    }

    /// The value that the variable was last set to. One that was never set has none, and rolls go by
    /// its start.
    pub fn variable(&self, name: &str) -> Option<i64> {
        match self.slot_of(name) {
            Some(slot) => self.by_slot[slot],
            None => self.by_name.get(name).copied(),
        }
    }

    /// Each variable that has been set, with its value, in the order of their names.
    pub fn variables(&self) -> impl Iterator<Item = (&str, i64)> {
        let names = self.declared.iter().flat_map(|declared| declared.iter()).map(|(name, _)| name);
        let by_slot = names.zip(&self.by_slot).filter_map(|(name, &value)| Some((name, value?)));
        let by_name = self.by_name.iter().map(|(name, &value)| (name.as_str(), value));
        let mut all: Vec<_> = by_slot.chain(by_name).collect();
        all.sort_unstable();
        all.into_iter()
    }

    /// Sets a variable as an entry would, within its bounds. What the game supplies to every roll, such
    /// as the player's level, belongs in [`Inputs`](crate::Inputs) instead.
    ///
    /// # Errors
    /// If `resolver` declares no variable of this name, with a suggestion.
    pub fn set_variable(
        &mut self,
        name: &str,
        value: i64,
        resolver: &Resolver,
    ) -> Result<(), Error> {
        let declared = &resolver.0.variables;
        let slot = declared.slot(name)?;
        self.slots_mut(declared)[slot] = Some(declared.within_bounds(slot, value));
        Ok(())
    }

    /// How many rolls in a row have missed under the `pity` of this `key`.
    pub fn misses(&self, key: &str) -> u32 {
        self.misses.get(key).copied().unwrap_or(0)
    }

    /// The `key` of each `pity` that has been rolled, with its run of misses, in the order of the keys.
    pub fn runs_of_misses(&self) -> impl Iterator<Item = (&str, u32)> {
        self.misses.iter().map(|(key, &misses)| (key.as_str(), misses))
    }

    /// Sets the run of misses under the `pity` of this `key`.
    pub fn set_misses(&mut self, key: &str, misses: u32) {
        match self.misses.get_mut(key) {
            Some(counter) => *counter = misses,
            None => drop(self.misses.insert(key.to_owned(), misses)),
        }
    }

    /// Takes in all that `other` remembers, over what this memory has under the same names.
    pub fn merge(&mut self, other: Self) {
        for (name, value) in other.variables() {
            match self.slot_of(name) {
                Some(slot) => self.by_slot[slot] = Some(value),
                None => drop(self.by_name.insert(name.to_owned(), value)),
            }
        }
        self.misses.extend(other.misses);
    }

    /// All that this memory has and `earlier` has not, or has otherwise.
    pub(crate) fn changes_since(&self, earlier: &Self) -> Self {
        let mut changes =
            Self { by_name: self.owned_variables(), misses: self.misses.clone(), ..Self::new() };
        changes.by_name.retain(|name, &mut value| earlier.variable(name) != Some(value));
        changes.misses.retain(|key, &mut misses| earlier.misses(key) != misses);
        changes
    }

    /// Replaces the runs of misses with those of `other`.
    pub(crate) fn copy_misses_from(&mut self, other: &Self) {
        self.misses.clone_from(&other.misses);
    }

    /// Counts a roll whose probability `passed` or did not, and says whether the entry pays.
    pub(super) fn count_toward(&mut self, pity: &Pity, passed: bool) -> bool {
        let run = self.misses(&pity.key).saturating_add(1);
        let pays = passed || run >= pity.after;
        self.set_misses(&pity.key, if pays { 0 } else { run });
        pays
    }

    /// The values of the variables of `declared`, by slot. They may be outside today's bounds.
    #[inline]
    pub(crate) fn slots_mut(&mut self, declared: &Arc<Declared>) -> &mut [Option<i64>] {
        if !self.declared.as_ref().is_some_and(|own| Arc::ptr_eq(own, declared)) {
            self.lay_out(declared);
        }
        &mut self.by_slot
    }

    #[cold]
    fn lay_out(&mut self, declared: &Arc<Declared>) {
        self.by_name = self.owned_variables();
        self.by_slot = declared.iter().map(|(name, _)| self.by_name.remove(name)).collect();
        self.declared = Some(Arc::clone(declared));
    }

    fn slot_of(&self, name: &str) -> Option<usize> {
        self.declared.as_ref()?.find(name)
    }

    fn owned_variables(&self) -> BTreeMap<String, i64> {
        let mut all = BTreeMap::new();
        for (name, value) in self.variables() {
            all.insert(name.to_owned(), value);
        }
        all
    }
}

impl PartialEq for Memory {
    fn eq(&self, other: &Self) -> bool {
        self.variables().eq(other.variables()) && self.misses == other.misses
    }
}

impl Eq for Memory {}

impl fmt::Debug for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut memory = f.debug_struct("Memory");
        memory.field("variables", &self.owned_variables()).field("misses", &self.misses).finish()
    }
}

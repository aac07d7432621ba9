//! Compiled entries, which are rolled for a player.

use std::fmt;
use std::sync::Arc;

use super::compile::{Claim, Cost, owners_read};
use super::entry::{Entry, visit_all};
use super::roll::{List, Roll, Watch};
use super::{Context, Holdings, Loot, Memory, Resolver};
use crate::diagnostic::{Diagnostic, Error};
use crate::filter::Catalogue;
use crate::rng::{RandomSource, fnv1a};
use crate::spec::RewardSpec;

/// Entries that are rolled for a player, from [`Resolver::compile_for_player`]. They may remember
/// (`set`, `pity`) and go by what the player owns (`maxOwned`, `ifOwned`). It is cheap to clone and to
/// share among threads.
///
/// ```
/// use spoils::{Context, Inventory, MemoryDatabase, Resolver, RewardRng};
///
/// let resolver = Resolver::new(&MemoryDatabase::new());
/// let lich = r#"{"type": "item", "itemName": "Crown", "probability": 1e-6, "pity": {"key": "crown", "after": 3}}"#;
/// let lich = resolver.compile_for_player(&spoils::parse(lich)?)?;
///
/// let (mut player, mut rng) = (Inventory::new(), RewardRng::from_seed(1));
/// let crowns = [(); 3].map(|()| lich.roll(&mut player, &Context::new(), &mut rng).len());
/// assert_eq!(crowns, [0, 0, 1]);
/// # Ok::<(), spoils::Error>(())
/// ```
///
/// There is no way to roll it without the player, or with one who cannot be changed:
///
/// ```compile_fail,E0061
/// fn kill(lich: &spoils::PlayerTable, rng: &mut spoils::RewardRng) -> spoils::Loot {
///     lich.roll(&spoils::Context::new(), rng)
/// }
/// ```
///
/// ```compile_fail,E0308
/// fn kill(lich: &spoils::PlayerTable, player: &spoils::Inventory, rng: &mut spoils::RewardRng) -> spoils::Loot {
///     lich.roll(player, &spoils::Context::new(), rng)
/// }
/// ```
#[derive(Clone)]
pub struct PlayerTable {
    pub(crate) entries: Arc<[Entry]>,
    /// The same entries, if they are nothing but a list to pick from.
    list: Option<Arc<List>>,
    /// The resolver's catalogue is kept here too, to save each roll a step.
    pub(super) catalogue: Arc<Catalogue>,
    /// The slots of the variables that any entry reads or sets.
    pub(crate) variables: Arc<[usize]>,
    /// How many slots hold all the variables and facts that any entry reads or sets.
    slot_count: usize,
    /// The slots of each `owner.NAME` that is read where there is no owner.
    pub(crate) ownerless: Arc<[usize]>,
    /// The entries as they were written, if there are constants that may be tuned.
    pub(super) written: Option<Arc<[RewardSpec]>>,
    /// The table's claims on variables hold for as long as it is in use.
    pub(super) claims: Vec<Claim>,
    pub(crate) resolver: Resolver,
    /// What one roll can cost, as compiling has counted it.
    pub(super) cost: Cost,
    warnings: Arc<[Diagnostic]>,
    /// A saved offer of equipment knows its table by this [`fingerprint`].
    pub(crate) fingerprint: u32,
}

impl PlayerTable {
    pub(super) fn new(resolver: &Resolver, entries: Vec<Entry>, warnings: Vec<Diagnostic>) -> Self {
        let mut variables = Vec::new();
        let mut slot_count = 0;
        visit_all(&entries, |entry| {
            for formula in entry.formulas() {
                variables.extend(formula.expression.variables());
                slot_count =
                    formula.expression.facts().fold(slot_count, |n, it| n.max(it.slot + 1));
            }
            variables.extend(entry.assignments().iter().chain(entry.bindings()).map(|it| it.slot));
        });
        let ownerless = if slot_count > 0 { owners_read(&entries) } else { Vec::new() };
        variables.sort_unstable();
        variables.dedup();
        Self {
            slot_count: slot_count.max(variables.last().map_or(0, |last| last + 1)),
            ownerless: ownerless.iter().map(|(_, fact)| fact.slot).collect(),
            written: None,
            variables: variables.into(),
            claims: Vec::new(),
            cost: entries.iter().map(|entry| entry.site.cost).fold(Cost::default(), Cost::and),
            list: List::of(&entries).map(Arc::new),
            entries: entries.into(),
            catalogue: Arc::clone(resolver.catalogue()),
            resolver: resolver.clone(),
            warnings: warnings.into(),
            fingerprint: 0,
        }
    }

    /// Rolls every entry once, in order, and updates the player's memory. The grants are not the
    /// player's until you give them, as [`Inventory::apply`](crate::Inventory::apply) does.
    pub fn roll<R: RandomSource + ?Sized>(
        &self,
        player: &mut dyn Holdings,
        context: &Context<'_>,
        rng: &mut R,
    ) -> Loot {
        let mut loot = Loot::new();
        self.roll_into(player, context, rng, &mut loot);
        loot
    }

    /// As [`roll`](Self::roll), replacing what `loot` held. Once `loot` has grown to fit, this
    /// allocates nothing.
    #[inline]
    pub fn roll_into<R: RandomSource + ?Sized>(
        &self,
        player: &mut dyn Holdings,
        context: &Context<'_>,
        rng: &mut R,
        loot: &mut Loot,
    ) {
        self.roll_with(Some(player), context, rng, loot);
    }

    /// Only a table that compiling found to need no player is rolled without one.
    #[inline]
    pub(super) fn roll_with<R: RandomSource + ?Sized>(
        &self,
        player: Option<&mut dyn Holdings>,
        context: &Context<'_>,
        rng: &mut R,
        loot: &mut Loot,
    ) {
        loot.reset(&self.catalogue);
        match &self.list {
            Some(list) => list.roll(&context.modifiers, rng, &mut loot.contents.grants),
            None => self.roll_entries(player, context, rng, loot),
        }
    }

    // This is kept out of line, so that callers inline only what a list needs.
    #[inline(never)]
    fn roll_entries<R: RandomSource + ?Sized>(
        &self,
        mut player: Option<&mut dyn Holdings>,
        context: &Context<'_>,
        rng: &mut R,
        loot: &mut Loot,
    ) {
        let Loot { contents, scratch, values, .. } = loot;
        if self.slot_count > 0 {
            self.load_variables(player.as_mut().map(|player| player.memory_mut()), context, values);
        }
        Roll::new(self, player, context, values, rng, contents, scratch).run_table(&self.entries);
    }

    /// As [`roll_into`](Self::roll_into), and tells `watch` of each entry before it is rolled.
    pub(crate) fn roll_watched<R: RandomSource + ?Sized>(
        &self,
        player: &mut dyn Holdings,
        context: &Context<'_>,
        rng: &mut R,
        loot: &mut Loot,
        watch: Watch<'_>,
    ) {
        loot.reset(&self.catalogue);
        let Loot { contents, scratch, values, .. } = loot;
        self.load_variables(Some(player.memory_mut()), context, values);
        let roll = Roll::new(self, Some(player), context, values, rng, contents, scratch);
        roll.run_watched(&self.entries, watch);
    }

    /// Writes the values with which a roll begins, for the variables that the table uses.
    #[inline(always)]
    fn load_variables(
        &self,
        memory: Option<&mut Memory>,
        context: &Context<'_>,
        values: &mut Vec<i64>,
    ) {
        let declared = &self.resolver.0.variables;
        let remembered = memory.map(|memory| &*memory.slots_mut(declared));
        if values.len() < self.slot_count {
            values.resize(self.slot_count, 0);
        }
        self.ownerless.iter().for_each(|&slot| values[slot] = 0);
        for &slot in &*self.variables {
            values[slot] = context.first_value(slot, declared, remembered.and_then(|it| it[slot]));
        }
    }

    /// Returns a 0 for each slot that the table's formulas can read.
    pub(super) fn blank_values(&self) -> Vec<i64> {
        vec![0; self.slot_count]
    }

    /// Compiles the table again, with another value for one of its resolver's constants.
    pub(crate) fn with_constant(&self, name: &str, value: f64) -> Result<Self, Error> {
        let resolver = self.resolver.with_constant(name, value);
        resolver.compile_for_player(self.written.as_deref().unwrap_or_default())
    }

    /// One table with all the entries of `tables`, which `resolver` compiled.
    pub(crate) fn joined(resolver: &Resolver, tables: &[&Self]) -> Self {
        if let [only] = tables {
            return Self::clone(only);
        }
        let entries = tables.iter().flat_map(|table| table.entries.iter().cloned());
        let warnings = tables.iter().flat_map(|table| table.warnings().iter().cloned());
        let written = tables.iter().flat_map(|table| table.written.iter().flat_map(|it| it.iter()));
        let written = Some(written.cloned().collect());
        Self { written, ..Self::new(resolver, entries.collect(), warnings.collect()) }
    }

    /// A table of some of its entries.
    pub(crate) fn part(&self, entries: &[&Entry]) -> Self {
        Self::new(&self.resolver, entries.iter().copied().cloned().collect(), Vec::new())
    }

    /// What reading and compiling found doubtful: unknown names, empty pools, fields that do
    /// nothing. Show these to whoever wrote the entries.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// How many entries there are, not counting those within others.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The `key` of each `pity`, sorted and once.
    pub fn pity_keys(&self) -> Vec<&str> {
        let mut keys = Vec::new();
        visit_all(&self.entries, |entry| keys.extend(entry.pity().map(|pity| pity.key.as_str())));
        keys.sort_unstable();
        keys.dedup();
        keys
    }

    /// Whether any entry is a `deckCard`, which needs [`Context::enemy_deck`].
    pub fn needs_enemy_deck(&self) -> bool {
        let mut found = false;
        visit_all(&self.entries, |entry| found |= entry.draws_from_deck());
        found
    }

    /// Whether any entry has `parts`.
    pub(crate) fn has_parts(&self) -> bool {
        let mut found = false;
        visit_all(&self.entries, |entry| found |= !entry.parts().is_empty());
        found
    }

    /// Whether [`Context::difficulty`] can change what it pays, through an `addMaxCount` or a
    /// `when`. If not, its odds at one difficulty hold for all.
    pub fn depends_on_difficulty(&self) -> bool {
        self.entries.iter().any(Entry::depends_on_difficulty)
    }
}

/// A hash that is the same for the same entries, in every run and release. Only equipment needs it.
pub(super) fn fingerprint(written: &[RewardSpec]) -> u32 {
    if !cfg!(feature = "carddef") {
        return 0;
    }
    let json = serde_json::to_string(written).unwrap_or_default();
    // The hash's low bits are the least well mixed.
    (fnv1a(&json) >> 64) as u32
}

impl Entry {
    pub(crate) fn is_switched_off(&self) -> bool {
        let terms = self.widest_terms();
        (terms.chance.is_never() && terms.pity.is_none()) || terms.amount.most == 0
    }

    /// Whether its own terms, or those of an entry within it, go by the difficulty.
    pub(crate) fn depends_on_difficulty(&self) -> bool {
        let mut found = false;
        visit_all(std::slice::from_ref(self), |entry| {
            let when = entry.extras.as_ref().and_then(|extras| extras.when.as_ref());
            found |= entry.quantity.has_extra()
                || entry.amount_formulas().is_some_and(|it| it.add_max_count.is_some())
                || when.is_some_and(|when| !when.difficulties.is_empty());
        });
        found
    }
}

impl fmt::Debug for PlayerTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let types: Vec<_> = self.entries.iter().map(|entry| entry.site.kind.name()).collect();
        f.debug_struct("PlayerTable")
            .field("entries", &types)
            .field("warnings", &self.warnings)
            .finish()
    }
}

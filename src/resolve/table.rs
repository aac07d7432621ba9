use std::fmt;
use std::sync::Arc;

use super::context::{Borrowed, Lent};
use super::entry::{Entry, visit_all};
use super::roll::{List, Roll};
use super::{Context, Loot, Resolver};
use crate::diagnostic::Diagnostic;
use crate::filter::Catalogue;
use crate::rng::RandomSource;

/// Entries made ready to roll, by [`Resolver::compile`]. Cheap to clone and to share among
/// threads.
#[derive(Clone)]
pub struct RewardTable {
    pub(crate) entries: Arc<[Entry]>,
    /// The same entries, if they are nothing but a list to pick from.
    list: Option<Arc<List>>,
    /// The resolver's, kept here to save each roll a step.
    pub(super) catalogue: Arc<Catalogue>,
    /// Whether any entry reads or sets a variable.
    pub(crate) uses_variables: bool,
    pub(crate) resolver: Resolver,
    warnings: Arc<[Diagnostic]>,
    /// The same for tables of the same entries, in every run. A saved offer knows its table by it.
    #[cfg(feature = "carddef")]
    pub(crate) fingerprint: u32,
}

impl RewardTable {
    pub(super) fn new(resolver: &Resolver, entries: Vec<Entry>, warnings: Vec<Diagnostic>) -> Self {
        let mut uses_variables = false;
        visit_all(&entries, |entry| uses_variables |= !entry.formulas().is_empty());
        Self {
            uses_variables,
            list: List::of(&entries).map(Arc::new),
            entries: entries.into(),
            catalogue: Arc::clone(resolver.catalogue()),
            resolver: resolver.clone(),
            warnings: warnings.into(),
            #[cfg(feature = "carddef")]
            fingerprint: 0,
        }
    }

    /// Gives the table the fingerprint of the entries that it was compiled from.
    #[cfg(feature = "carddef")]
    pub(super) fn fingerprinted(self, written: &[crate::spec::RewardSpec]) -> Self {
        let json = serde_json::to_string(written).unwrap_or_default();
        // The hash's low bits are the least well mixed.
        Self { fingerprint: (crate::rng::fnv1a(&json) >> 64) as u32, ..self }
    }

    /// Rolls every entry once, in order.
    pub fn roll<R: RandomSource + ?Sized>(&self, context: &Context<'_>, rng: &mut R) -> Loot {
        let mut loot = Loot::new();
        self.roll_into(context, rng, &mut loot);
        loot
    }

    /// As [`roll`](Self::roll), replacing what `loot` held. Once `loot` has grown to fit, this
    /// allocates nothing.
    #[inline]
    pub fn roll_into<R: RandomSource + ?Sized>(
        &self,
        context: &Context<'_>,
        rng: &mut R,
        loot: &mut Loot,
    ) {
        loot.reset(&self.catalogue);
        match &self.list {
            Some(list) => list.roll(&context.modifiers, rng, &mut loot.contents.grants),
            None => self.roll_entries(context, rng, loot),
        }
    }

    // This is kept out of line, so that callers inline only what a list needs.
    #[inline(never)]
    fn roll_entries<R: RandomSource + ?Sized>(
        &self,
        context: &Context<'_>,
        rng: &mut R,
        loot: &mut Loot,
    ) {
        let Loot { contents, scratch, starts, .. } = loot;
        let declared = &self.resolver.0.variables;
        let mut lent;
        let values: &mut [i64] = match context.variables {
            _ if !self.uses_variables => &mut [],
            Lent::ToSet(home) => {
                lent = Borrowed::new(home);
                lent.variables.slots_mut(declared)
            }
            Lent::ToRead(variables) => {
                starts.clear();
                starts.extend(declared.values(variables));
                starts
            }
        };
        let roll = Roll::new(self, context, values, rng, contents, scratch);
        roll.run_table(&self.entries);
    }

    /// One table with all the entries of `tables`, which `resolver` compiled.
    pub(crate) fn joined(resolver: &Resolver, tables: &[&Self]) -> Self {
        if let [only] = tables {
            return Self::clone(only);
        }
        let entries = tables.iter().flat_map(|table| table.entries.iter().cloned());
        let warnings = tables.iter().flat_map(|table| table.warnings().iter().cloned());
        Self::new(resolver, entries.collect(), warnings.collect())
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

    /// Whether any entry is a `deckCard`, which needs [`Context::enemy_deck`].
    pub fn needs_enemy_deck(&self) -> bool {
        let mut found = false;
        visit_all(&self.entries, |entry| found |= entry.draws_from_deck());
        found
    }

    /// Whether [`Context::difficulty`] can change what it pays, through an `addMaxCount` or a
    /// `when`. If not, its [`odds`](Self::odds) at one difficulty hold for all.
    pub fn depends_on_difficulty(&self) -> bool {
        self.entries.iter().any(Entry::depends_on_difficulty)
    }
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

impl fmt::Debug for RewardTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let types: Vec<_> = self.entries.iter().map(|entry| entry.site.kind.name()).collect();
        f.debug_struct("RewardTable")
            .field("entries", &types)
            .field("warnings", &self.warnings)
            .finish()
    }
}

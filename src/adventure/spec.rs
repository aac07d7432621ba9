use std::fmt;
use std::sync::Arc;

use super::files::{Files, normalized};
use super::read::{self, KnownDecks, Reader};
use super::{Plane, forge};
use crate::cards::CardDatabase;
use crate::diagnostic::{Diagnostic, Error, Log, Source};
use crate::player::SharedPrices;
use crate::resolve::{DeckPlan, Prices, Resolver, ResolverBuilder};
use crate::spec::RewardSpec;

/// A plane's files, not yet compiled. Every one of them is optional.
///
/// | Path | Holds |
/// |---|---|
/// | `config.json` | legality and difficulties |
/// | `world/enemies.json`, `world/shops.json`, `world/items.json`, `world/quests.json` | a list each |
/// | `world/tables.json` | shared tables |
/// | `world/cardprices.txt` | the prices of single cards |
/// | `custom_cards/*.txt`, `editions/*.txt` | its own cards and sets, over those that it is compiled with, if the `forge` feature is on |
/// | `world/world.json`, and the biomes that it names | enemies' names, which are only checked |
/// | any `.tmx` | a map, if the `forge` feature is on |
/// | any other | a deck or a map's template, read if something names it |
#[derive(Clone, Default)]
#[must_use]
pub struct PlaneSpec {
    pub(super) files: Files,
    pub(super) prices: Option<SharedPrices>,
}

impl PlaneSpec {
    /// A plane with no files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, in place of any other at `path`, on disk or not. The path starts from the
    /// plane's folder, so those of `common` start with `../common/`.
    pub fn file(mut self, path: &str, source: impl Into<Source>) -> Self {
        self.files.insert(path, source.into());
        self
    }

    /// Has the deck, template or biome at `path` checked even if nothing names it. Its faults are
    /// then among the plane's.
    pub fn include(mut self, path: &str) -> Self {
        self.files.included.push(normalized(path));
        self
    }

    /// Sets the prices of all the plane's shops, in place of those that its files set.
    pub fn prices(self, prices: impl Prices + Send + Sync + 'static) -> Self {
        Self { prices: Some(Arc::new(prices)), ..self }
    }

    /// Reads the files and compiles all their rewards. What is broken is left out and reported in
    /// its [`warnings`](crate::Places::warnings), and the rest loads.
    ///
    /// # Errors
    /// If the config has an error, or the list of items or of prices cannot be read, since any table
    /// might then pay wrongly. A [`Recompiler`](super::Recompiler) goes on, for editors and checks.
    pub fn compile(&self, cards: &(impl CardDatabase + ?Sized)) -> Result<Plane, Error> {
        self.compile_with(cards, Resolver::builder())
    }

    /// As [`compile`](Self::compile), starting from your own amounts, custom rewards and so on.
    ///
    /// What `builder` sets wins over the plane's files: its legality and its difficulties, each
    /// unless it is the default, and its items and tables, name by name.
    ///
    /// # Errors
    /// As `compile`.
    pub fn compile_with(
        &self,
        cards: &(impl CardDatabase + ?Sized),
        builder: ResolverBuilder,
    ) -> Result<Plane, Error> {
        let decks = &mut KnownDecks::default();
        read::plane(self, builder, decks, |builder, log| {
            forge::build_resolver(builder, cards, &self.files, log)
        })
        .with_sound_rules()
    }

    /// The text of any other file of the plane or of `common`, such as `world/relics.json`, if
    /// there is one.
    ///
    /// # Errors
    /// If it cannot be read, or `path` leads outside the plane's folders.
    pub fn read(&self, path: &str) -> Result<Option<Source>, Error> {
        let path = normalized(path);
        let is_fixed = super::FileKind::at(&path).and_then(super::FileKind::path).is_some();
        Ok(if is_fixed { self.files.find_fixed(&path)? } else { self.files.find(&path)? })
    }

    /// The paths of the files under `folder`, which is in lower case and ends in a slash.
    pub(crate) fn paths_under(&self, folder: &str) -> Vec<String> {
        let listed = self.files.list(folder, "", &mut Log::default());
        listed.into_iter().map(|file| file.name).collect()
    }

    /// Reads a deck that no enemy need name, such as a starter deck: a `.dck`, or the `.json` of a
    /// generated one.
    ///
    /// # Errors
    /// If the deck is missing or has errors.
    pub fn deck(&self, path: &str, resolver: &Resolver) -> Result<DeckPlan, Error> {
        Reader::new(&self.files, resolver).lone_deck(path)
    }

    /// Gives `resolver` the decks that `entries` name, and returns the warnings about them. It is
    /// for entries from outside the plane: call it before compiling them.
    ///
    /// # Errors
    /// If a deck cannot be read or has errors. One that is missing is left for compiling to report.
    pub fn give_decks(
        &self,
        entries: &[RewardSpec],
        resolver: &Resolver,
    ) -> Result<Vec<Diagnostic>, Error> {
        let mut reader = Reader::new(&self.files, resolver);
        reader.supply_decks(entries);
        let findings = std::mem::take(&mut reader.log);
        // A check compiles the shared tables that nothing uses too. Their faults are no reason
        // to refuse these entries.
        for (_, entries) in resolver.0.tables.values() {
            reader.supply_decks(entries);
        }
        Ok(findings.finish()?.into_iter().filter(Diagnostic::concerns_hosts).collect())
    }
}

impl fmt::Debug for PlaneSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PlaneSpec").finish_non_exhaustive()
    }
}

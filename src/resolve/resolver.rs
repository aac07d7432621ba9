use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::compile::{Caches, Compiler};
use super::{Amounts, Difficulty, PreparedDeck, PriceList, ResolverBuilder, RewardTable};
use crate::cards::{CardDatabase, Deck, Item};
use crate::diagnostic::{Code, Diagnostic, Error, Log};
use crate::filter::{CardRef, Catalogue, Index, Legal, Scope};
use crate::spec::{DeckRef, RewardSpec};
use crate::text::fold;

/// Indexed cards, with the rules of one game. It compiles entries into [`RewardTable`]s.
///
/// Building one takes a pass over the database, so keep it. Clones share everything, and so do
/// the tables: equal filters and patterns are worked out once.
#[derive(Clone)]
pub struct Resolver(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    pub(super) index: Index,
    pub(super) legal: Legal,
    pub(crate) amounts: Amounts,
    pub(super) difficulties: Vec<Difficulty>,
    pub(super) default_difficulty: Difficulty,
    pub(super) items: Option<Vec<Item>>,
    pub(super) item_by_name: FxHashMap<String, usize>,
    /// Each table's name and entries, by its folded name.
    pub(crate) tables: BTreeMap<String, (String, Vec<RewardSpec>)>,
    pub(super) customs: Vec<String>,
    pub(super) prices: PriceList,
    pub(super) warnings: Vec<Diagnostic>,
    pub(super) caches: Mutex<Caches>,
}

impl Resolver {
    /// Indexes `cards`, with the default legality and amounts.
    pub fn new(cards: &(impl CardDatabase + ?Sized)) -> Self {
        // Only a `legalCards` filter can fail a build, and the default has none.
        Self::builder().build_leniently(cards, &mut Log::default())
    }

    /// Starts a resolver with a config, items, decks or shared tables.
    pub fn builder() -> ResolverBuilder {
        ResolverBuilder::default()
    }

    /// Works out what each entry can give, so that rolling is quick and cannot fail.
    ///
    /// What depends on the cards at hand, such as an unknown name or an empty pool, is no error:
    /// see [`RewardTable::warnings`].
    ///
    /// # Errors
    /// If a pattern does not compile, a table or custom reward is unknown, tables refer to
    /// themselves, a limit is passed, or an entry built in code is not valid.
    pub fn compile(&self, entries: &[RewardSpec]) -> Result<RewardTable, Error> {
        let mut log = Log::default();
        let table = self.compile_leniently(entries, &mut log);
        log.finish().map(|_| table)
    }

    /// Looks up an enemy's deck once, for [`Context::enemy_deck`](crate::Context::enemy_deck).
    pub fn prepare_deck(&self, deck: &Deck) -> PreparedDeck {
        PreparedDeck::new(deck, self.scope())
    }

    /// What was wrong with the database or the config, such as a restricted card that is misspelt.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }

    /// The card that `Name` or `Name|SET` asks for, legal or not, ignoring case and accents. With
    /// no set, or one that did not print it, it comes in its preferred printing.
    pub fn card(&self, request: &str) -> Option<CardRef<'_>> {
        Some(self.catalogue().card_ref(self.scope().find(request)?))
    }

    /// Every card, legal or not, in its preferred printing and sorted by the bytes of its name.
    pub fn cards(&self) -> impl Iterator<Item = CardRef<'_>> {
        let catalogue = self.catalogue();
        let preferred =
            (0..catalogue.cards.len()).filter_map(|at| catalogue.printings_of(at).next());
        preferred.map(|printing| catalogue.card_ref(printing))
    }

    /// The catalogue's item of this name, ignoring case.
    pub fn item(&self, name: &str) -> Option<&Item> {
        self.items().get(*self.0.item_by_name.get(&fold(name))?)
    }

    /// The item catalogue; empty if there is none.
    pub fn items(&self) -> &[Item] {
        self.0.items.as_deref().unwrap_or_default()
    }

    /// What things are worth in gold.
    pub fn prices(&self) -> &PriceList {
        &self.0.prices
    }

    /// The config's difficulties, or else the built-in four.
    pub fn difficulties(&self) -> &[Difficulty] {
        &self.0.difficulties
    }

    /// The difficulty at which the config starts new games.
    pub fn default_difficulty(&self) -> Difficulty {
        self.0.default_difficulty
    }

    /// The one of [`difficulties`](Self::difficulties) that has this name, ignoring case.
    ///
    /// # Errors
    /// If none has, with the names that there are.
    pub fn difficulty(&self, name: &str) -> Result<Difficulty, Error> {
        Ok(self.find_difficulty(name)?)
    }

    pub(crate) fn find_difficulty(&self, name: &str) -> Result<Difficulty, Diagnostic> {
        self.difficulties().iter().copied().find(|known| known.is_named(name)).ok_or_else(|| {
            let names: Vec<_> = self.difficulties().iter().map(Difficulty::name).collect();
            Diagnostic::error(Code::UnknownDifficulty, format!("no difficulty is named `{name}`"))
                .expecting(name, &names)
        })
    }

    /// The name under which an item is granted: the catalogue's, or as written if there is none.
    pub(crate) fn item_name<'a>(&'a self, name: &'a str) -> Result<&'a str, Diagnostic> {
        let Some(items) = &self.0.items else { return Ok(name) };
        self.item(name).map(|item| item.name.as_str()).ok_or_else(|| {
            let warning =
                Diagnostic::warning(Code::UnknownItem, format!("no item is named `{name}`"));
            match items.iter().find(|item| item.icon.eq_ignore_ascii_case(name)) {
                Some(item) => warning.with_help(format!("that is the icon of `{}`", item.name)),
                None if self.card(name).is_some() => {
                    warning.with_help("that is a card; use `cardName`")
                }
                None => warning.suggest(name, items.iter().map(|item| item.name.as_str())),
            }
        })
    }

    /// As [`compile`](Self::compile), with every finding of every kind in `log`. An entry with
    /// errors stays in the table, pays nothing, and reports a shortfall.
    pub(crate) fn compile_leniently(&self, entries: &[RewardSpec], log: &mut Log) -> RewardTable {
        let (compiled, findings) = Compiler::new(self, &mut self.caches()).compile(entries);
        let warnings =
            findings.iter().filter(|finding| finding.concerns_hosts()).cloned().collect();
        log.extend(findings);
        let table = RewardTable::new(self, compiled, warnings);
        #[cfg(feature = "carddef")]
        let table = table.fingerprinted(entries);
        table
    }

    /// Supplies a deck to the entries that are compiled from now on.
    pub(crate) fn add_deck(&self, name: &DeckRef, deck: Deck) {
        self.caches().add_deck(name, deck);
    }

    pub(crate) fn scope(&self) -> Scope<'_> {
        Scope { index: &self.0.index, legal: &self.0.legal }
    }

    pub(crate) fn catalogue(&self) -> &Arc<Catalogue> {
        &self.0.index.catalogue
    }

    fn caches(&self) -> MutexGuard<'_, Caches> {
        self.0.caches.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Resolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Resolver")
            .field("cards", &self.0.index.card_count())
            .field("amounts", &self.0.amounts)
            .finish_non_exhaustive()
    }
}

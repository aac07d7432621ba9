use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::compile::{Caches, Compiler, Standing, Vocabulary, refuse_keys_that_need_player};
use super::prices::Worth;
use super::table::fingerprint;
use super::{
    Amounts, Context, Difficulty, Inputs, PlayerTable, PreparedDeck, PriceList, ResolverBuilder,
    RewardTable,
};
use crate::cards::{CardDatabase, Deck, Item};
use crate::diagnostic::{Code, Diagnostic, Error, Location, Log, Severity};
use crate::filter::{
    CardRef, Catalogue, Index, ItemIndex, Label, Legal, Legality, PrintingIx, Scope,
};
use crate::formula::{Declared, Number, Variable};
use crate::spec::{DeckRef, RewardSpec};
use crate::text::same_name;

/// Indexed cards, with the rules of one game. It compiles entries into tables.
///
/// Building one takes a pass over the database, so keep it. Clones share everything, and so do
/// the tables: equal filters and patterns are worked out once.
#[derive(Clone)]
pub struct Resolver(pub(crate) Arc<Shared>);

#[derive(Clone)]
pub(crate) struct Shared {
    pub(super) index: Arc<Index>,
    pub(super) legal: Arc<Legal>,
    pub(crate) amounts: Amounts,
    pub(crate) name: Option<String>,
    pub(super) has_worth: bool,
    pub(super) has_difficulties: bool,
    pub(super) difficulties: Vec<Difficulty>,
    pub(super) default_difficulty: Difficulty,
    /// The item catalogue. Without one, any name will do for an item.
    pub(super) items: Option<Arc<ItemIndex>>,
    pub(crate) variables: Arc<Declared>,
    /// The legality as it was written. Its origin is that of the whole config.
    pub(crate) legality: Legality,
    /// The flags that the config declares. If it declares none, any flag will do.
    pub(crate) flags: Vec<String>,
    /// Each table's name and entries, by its folded name.
    pub(crate) tables: Arc<BTreeMap<String, (String, Vec<RewardSpec>)>>,
    pub(crate) vocabulary: Arc<Vocabulary>,
    pub(crate) customs: Vec<String>,
    pub(super) prices: PriceList,
    pub(super) warnings: Vec<Diagnostic>,
    pub(super) caches: Arc<Mutex<Caches>>,
}

impl Resolver {
    /// Indexes `cards`, with the default legality and amounts. A rarity that the database uses and
    /// does not declare is among the [`warnings`](Self::warnings), and counts as `unrated`.
    pub fn new(cards: &(impl CardDatabase + ?Sized)) -> Self {
        Self::builder().build_leniently(cards, &mut Log::default())
    }

    /// Starts a resolver with a config, items, decks or shared tables.
    pub fn builder() -> ResolverBuilder {
        ResolverBuilder::default()
    }

    /// Works out what each entry can give, so that rolling is quick and cannot fail. The table is
    /// rolled without a player: for one that needs them, see
    /// [`compile_for_player`](Self::compile_for_player).
    ///
    /// What depends on the cards at hand, such as an unknown name or an empty pool, is no error:
    /// see the table's [`warnings`](PlayerTable::warnings).
    ///
    /// # Errors
    /// If a pattern or a formula is broken; a table, custom reward, rarity or variable is unknown; tables
    /// refer to themselves; a limit is passed; or an entry built in code is not valid. Also if an entry
    /// needs a player: it has `set`, `pity`, `maxOwned` or `ifOwned`, or reads a variable that another
    /// table sets.
    pub fn compile(&self, entries: &[RewardSpec]) -> Result<RewardTable, Error> {
        let mut log = Log::default();
        let mut table = self.compile_unclaimed(entries, Standing::Outermost, &mut log);
        refuse_keys_that_need_player(&table.entries, &mut log);
        table.claims =
            self.caches().claims.claim_reads(&table.entries, &self.0.variables, &mut log);
        log.finish().map(|_| RewardTable(table))
    }

    /// As [`compile`](Self::compile), for entries that may remember or go by what the player owns. Use
    /// it for every file that a designer may edit.
    ///
    /// # Errors
    /// As `compile`, but for needing a player. Also if an entry sets a variable that a table from
    /// `compile` reads.
    pub fn compile_for_player(&self, entries: &[RewardSpec]) -> Result<PlayerTable, Error> {
        let mut log = Log::default();
        let table = self.compile_leniently(entries, &mut log);
        log.finish().map(|_| table)
    }

    /// Starts the values that the game supplies to rolls, with none supplied yet.
    pub fn inputs(&self) -> Inputs {
        Inputs::new(&self.0.variables)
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
        self.0.items.as_ref()?.find(name)
    }

    /// The item catalogue; empty if there is none.
    pub fn items(&self) -> &[Item] {
        self.0.items.as_ref().map_or(&[], |known| &known.items)
    }

    /// The names of all rarities, lowest first: the built-in ones that the game has not declared,
    /// and then those that it has.
    pub fn rarities(&self) -> impl Iterator<Item = &str> {
        let tiers = &self.catalogue().tiers;
        tiers.iter().map(|tier| tiers.name(tier))
    }

    /// The declared variables, by name.
    pub fn variables(&self) -> impl Iterator<Item = (&str, &Variable)> {
        self.0.variables.iter()
    }

    /// The declaration of the variable of this name.
    ///
    /// # Errors
    /// If there is none, with a suggestion.
    pub fn variable(&self, name: &str) -> Result<&Variable, Error> {
        let declared = &self.0.variables;
        Ok(declared.at(declared.slot(name)?).1)
    }

    /// Where the config declares the variable of this name.
    pub(crate) fn place_of_variable(&self, name: &str) -> Location {
        let in_code = || Location::default().with_path(format!("variables.{name}"));
        self.0.legality.origin.key_within("variables", name).unwrap_or_else(in_code)
    }

    /// A custom reward's name as it was registered.
    pub(crate) fn custom(&self, name: &str) -> Option<&str> {
        self.0.customs.iter().map(String::as_str).find(|known| same_name(known, name))
    }

    /// Checks a name that the game is about to give to [`Context::flags`](crate::Context::flags).
    ///
    /// # Errors
    /// If the config lists its flags and not this one, with a suggestion.
    pub fn check_flag(&self, flag: &str) -> Result<(), Error> {
        self.unknown_flag(flag).map_or(Ok(()), |it| Err(it.with_severity(Severity::Error).into()))
    }

    /// Returns a warning if the config lists its flags, and not this one.
    pub(crate) fn unknown_flag(&self, flag: &str) -> Option<Diagnostic> {
        let known = &self.0.flags;
        if known.is_empty() || known.iter().any(|name| name == flag) {
            return None;
        }
        let warning =
            Diagnostic::warning(Code::UnknownFlag, format!("the config has no flag `{flag}`"));
        Some(
            warning
                .with_help("list it under `flags` there")
                .suggest(flag, known.iter().map(String::as_str)),
        )
    }

    /// What things cost in gold.
    pub fn prices(&self) -> &PriceList {
        &self.0.prices
    }

    /// Whether anything but gold has a worth in the odds. In a [`Game`](crate::Game), only what has a
    /// price or a `cost` does. Elsewhere, Forge's prices stand in.
    pub fn has_worth(&self) -> bool {
        self.0.has_worth
    }

    /// What things are worth in gold, in the odds.
    pub(crate) fn worth(&self) -> Worth<'_> {
        Worth(&self.0.prices)
    }

    /// The circumstances in which the game's own amounts reach furthest. A roll's cost is counted
    /// in these.
    pub(super) fn richest_context(&self) -> Context<'static> {
        let difficulties = self.difficulties().iter().copied().chain([Difficulty::NORMAL]);
        let richest = difficulties.max_by(|a, b| a.factor().total_cmp(&b.factor()));
        Context::most_generous().difficulty(richest.unwrap_or_default())
    }

    /// The config's difficulties, or else the built-in four.
    pub fn difficulties(&self) -> &[Difficulty] {
        &self.0.difficulties
    }

    /// Whether players choose among its [`difficulties`](Self::difficulties). In a [`Game`](crate::Game),
    /// they do only if the config declares some.
    pub fn has_difficulties(&self) -> bool {
        self.0.has_difficulties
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
        let Some(ItemIndex { items, .. }) = self.0.items.as_deref() else { return Ok(name) };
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

    /// The error for a name that is neither. `others` are further names that may have been meant.
    pub(crate) fn unknown_card_or_item<'a>(
        &'a self,
        name: &str,
        others: impl IntoIterator<Item = &'a str>,
    ) -> Diagnostic {
        let cards = self.catalogue().cards.iter().map(|card| &*card.name);
        let items = self.items().iter().map(|item| item.name.as_str());
        Diagnostic::error(Code::UnknownCard, format!("no card or item is named `{name}`"))
            .suggest(name, cards.chain(items).chain(others))
    }

    /// As [`compile_for_player`](Self::compile_for_player), with every finding of every kind in `log`. An entry with
    /// errors stays in the table, pays nothing, and reports a shortfall.
    pub(crate) fn compile_leniently(&self, entries: &[RewardSpec], log: &mut Log) -> PlayerTable {
        self.compile_standing(entries, Standing::Outermost, log)
    }

    /// As [`compile_leniently`](Self::compile_leniently), for entries that may be the parts of others.
    pub(crate) fn compile_standing(
        &self,
        entries: &[RewardSpec],
        standing: Standing,
        log: &mut Log,
    ) -> PlayerTable {
        let mut table = self.compile_unclaimed(entries, standing, log);
        table.claims = self.caches().claims.claim_sets(&table.entries, &self.0.variables, log);
        table
    }

    fn compile_unclaimed(
        &self,
        entries: &[RewardSpec],
        standing: Standing,
        log: &mut Log,
    ) -> PlayerTable {
        let (compiled, findings) =
            Compiler::new(self, &mut self.caches()).compile(entries, standing);
        let warnings =
            findings.iter().filter(|finding| finding.concerns_hosts()).cloned().collect();
        log.extend(findings);
        let mut table = PlayerTable::new(self, compiled, warnings);
        table.fingerprint = fingerprint(entries);
        table.written = self.0.variables.has_constants().then(|| entries.into());
        table
    }

    /// Returns a resolver with the same cards and rules, and another value for one constant.
    pub(super) fn with_constant(&self, name: &str, value: f64) -> Self {
        Self(Arc::new(Shared {
            variables: Arc::new(self.0.variables.with_constant(name, Number::decimal(value))),
            caches: Arc::new(Mutex::new(self.caches().with_only_decks())),
            ..Shared::clone(&self.0)
        }))
    }

    /// Supplies a deck to the entries that are compiled from now on.
    pub(crate) fn add_deck(&self, name: &DeckRef, deck: Deck) {
        self.caches().add_deck(name, deck);
    }

    pub(crate) fn scope(&self) -> Scope<'_> {
        Scope { index: &self.0.index, legal: &self.0.legal, variables: &self.0.variables }
    }

    /// What filters of items run against, if there is an item catalogue.
    pub(crate) fn item_scope(&self) -> Option<Scope<'_>> {
        let ItemIndex { index, legal, .. } = self.0.items.as_deref()?;
        Some(Scope { index, legal, variables: &self.0.variables })
    }

    /// An item as its filters know it.
    pub(crate) fn item_in_scope(&self, name: Label) -> Option<(PrintingIx, Scope<'_>)> {
        Some((self.0.items.as_ref()?.printing(name)?, self.item_scope()?))
    }

    pub(crate) fn catalogue(&self) -> &Arc<Catalogue> {
        &self.0.index.catalogue
    }

    pub(crate) fn caches(&self) -> MutexGuard<'_, Caches> {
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

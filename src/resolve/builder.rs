use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use rustc_hash::{FxHashMap, FxHashSet};

use super::compile::{Caches, Vocabulary};
use super::entry::Site;
use super::price_list::{ListedPrice, PriceList};
use super::resolver::Shared;
use super::{Amounts, Config, Resolver};
use crate::cards::{CardDatabase, Colors, Deck, Item};
use crate::diagnostic::{Code, Diagnostic, Error, Log, Severity};
use crate::filter::{Catalogue, Conditions, Index, ItemIndex, Legal, Legality, Noun, Scope, Tiers};
use crate::formula::{Declared, Formula, Variable};
use crate::spec::{DeckRef, RewardSpec, Type};
use crate::text::{fold, same_name};

/// Sets up a [`Resolver`]: its rules, and the things that entries can name.
///
/// Each call is a layer: it replaces what has the same name, such as a table, an item or a config's
/// variable, and adds the rest.
///
/// ```
/// # let cards = spoils::MemoryDatabase::new();
/// use spoils::{Amounts, Config, Deck, Item, Resolver, RewardSpec};
///
/// let resolver = Resolver::builder()
///     .config(Config::from_json(r#"{"restrictedEditions": ["ODD"]}"#)?)
///     .amounts(Amounts::Forge)
///     .items([Item::new("Oak Shield").cost(400)])
///     .deck("decks/prizes.dck", Deck::new("Prizes").card(4, "Kiln Whelp"))
///     .table("pocket change", [RewardSpec::gold(5).add_max_count(10)])
///     .custom("xp")
///     .build(&cards)?;
/// # Ok::<(), spoils::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ResolverBuilder {
    pub(crate) config: Config,
    pub(crate) amounts: Amounts,
    /// The item catalogue. Without one, any name will do for an item.
    pub(crate) items: Option<Vec<Item>>,
    decks: Vec<(DeckRef, Deck)>,
    pub(crate) tables: BTreeMap<String, (String, Vec<RewardSpec>)>,
    customs: Vec<String>,
    variables: Vec<(String, Variable)>,
    prices: Vec<(String, u32)>,
    pub(crate) listed_prices: Vec<ListedPrice>,
    pub(crate) defaults: Defaults,
}

/// What stands in for the worth and the difficulties that a config does not give.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Defaults {
    #[default]
    Forge,
    None,
}

impl ResolverBuilder {
    /// Adds the legality, the difficulties and all else that a config holds.
    pub fn config(mut self, config: Config) -> Self {
        self.config.overlay(config);
        self
    }

    /// Sets the legality alone.
    pub fn legality(mut self, legality: Legality) -> Self {
        self.config.legality = legality;
        self
    }

    /// Sets how amounts are read.
    pub fn amounts(self, amounts: Amounts) -> Self {
        Self { amounts, ..self }
    }

    /// Adds to the item catalogue. Once there is one, entries can grant only what is in it; without
    /// one, any name will do. Of two `items` with one name, the first counts.
    pub fn items(mut self, items: impl IntoIterator<Item = Item>) -> Self {
        overlay_items(self.items.get_or_insert_default(), items.into_iter().collect());
        self
    }

    /// Supplies a deck that entries ask for by `name`. [`RewardSpec::decks`] lists those.
    pub fn deck(mut self, name: impl Into<DeckRef>, deck: Deck) -> Self {
        self.decks.push((name.into(), deck));
        self
    }

    /// Defines a shared table, for entries of type `table`. Its name ignores case. Within `entries`,
    /// that name means the table that this one replaces.
    pub fn table(
        mut self,
        name: impl Into<String>,
        entries: impl IntoIterator<Item = RewardSpec>,
    ) -> Self {
        let mut name = name.into();
        let mut entries = Vec::from_iter(entries);
        if let Some((first_spelling, replaced)) = self.tables.remove(&fold(&name)) {
            RewardSpec::inline_table(&mut entries, &name, &replaced);
            name = first_spelling;
        }
        self.tables.insert(fold(&name), (name, entries));
        self
    }

    /// Defines several shared tables, such as those of [`parse_tables`](crate::parse_tables).
    pub fn tables(self, tables: impl IntoIterator<Item = (String, Vec<RewardSpec>)>) -> Self {
        tables.into_iter().fold(self, |builder, (name, entries)| builder.table(name, entries))
    }

    /// Registers something that entries of type `custom` can grant an amount of.
    pub fn custom(mut self, name: impl Into<String>) -> Self {
        self.customs.push(name.into());
        self
    }

    /// Declares a variable that formulas can read, over the config's of that name.
    pub fn variable(mut self, name: impl Into<String>, variable: Variable) -> Self {
        self.variables.push((name.into(), variable));
        self
    }

    /// Names a number that formulas can read, such as `0.035` or `"1 / 3"`.
    pub fn constant(mut self, name: impl Into<String>, value: impl Into<Formula>) -> Self {
        self.config.constants.insert(name.into(), value.into());
        self
    }

    /// Sets the gold that `shards`, `life`, a `pack`, a card of some rarity or a custom reward is
    /// worth, over the config's. Any other name is one of the resolver's warnings.
    pub fn price(mut self, name: impl Into<String>, gold: u32) -> Self {
        self.prices.push((name.into(), gold));
        self
    }

    /// Lays the config, items, decks, tables and all else of `top` over this builder's.
    pub(crate) fn overlay(mut self, top: Self) -> Self {
        if let Some(items) = top.items {
            self = self.items(items);
        }
        self.decks.extend(top.decks);
        self.customs.extend(top.customs);
        self.variables.extend(top.variables);
        self.prices.extend(top.prices);
        self.config(top.config).amounts(top.amounts).tables(top.tables.into_values())
    }

    /// Reads and indexes the cards.
    ///
    /// # Errors
    /// If a card or an item has a rarity that is neither declared nor built in, a variable or a constant
    /// cannot be declared, or the legality's `legalCards` has an error.
    pub fn build(self, cards: &(impl CardDatabase + ?Sized)) -> Result<Resolver, Error> {
        let mut log = Log::default();
        let resolver = self.build_leniently(cards, &mut log);
        log.finish().map(|_| resolver)
    }

    /// As [`build`](Self::build), with every finding of every kind in `log`.
    pub(crate) fn build_leniently(
        mut self,
        cards: &(impl CardDatabase + ?Sized),
        log: &mut Log,
    ) -> Resolver {
        let mut found = Log::default();
        found.extend(self.config.legality.origin.findings().iter().cloned());
        found.extend(cards.warnings());
        let mut catalogue = Catalogue::new(self.tiers(cards, &mut found), Noun::Card);
        cards.for_each_item(&mut |item| self.items.get_or_insert_default().push(item.clone()));
        let items =
            self.items.take().map(|items| ItemIndex::new(items, &mut catalogue, &mut found));
        let index = Index::build(cards, catalogue, &mut found);
        let variables = Arc::new(self.declared_variables(&mut found));
        let mut caches = Caches::default();
        let legal =
            apply_legality(&self.config.legality, &index, &variables, &mut caches, &mut found);
        let prices = self.price_list(&index, &mut found);
        let has_costs = items.iter().flat_map(|known| &known.items).any(Item::has_own_cost);
        for (name, deck) in self.decks {
            caches.add_deck(&name, deck);
        }

        let found = found.into_vec();
        let shared = Shared {
            index: Arc::new(index),
            legal: Arc::new(legal),
            amounts: self.amounts,
            has_difficulties: self.defaults == Defaults::Forge
                || self.config.has_own_difficulties(),
            has_worth: has_costs || !prices.all().is_empty(),
            name: self.config.name,
            difficulties: self.config.difficulties,
            default_difficulty: self.config.default_difficulty,
            items: items.map(Arc::new),
            variables,
            legality: self.config.legality,
            flags: self.config.flags,
            vocabulary: Arc::new(Vocabulary::of_tables(&self.tables)),
            tables: Arc::new(self.tables),
            customs: [self.customs, self.config.custom_rewards].concat(),
            prices,
            warnings: found.iter().filter(|finding| finding.concerns_hosts()).cloned().collect(),
            caches: Arc::new(Mutex::new(caches)),
        };
        log.extend(found);
        Resolver(Arc::new(shared))
    }

    /// The config's rarities, and then any others of the database.
    fn tiers(&self, cards: &(impl CardDatabase + ?Sized), log: &mut Log) -> Tiers {
        let mut names = self.config.rarities.clone();
        let is_listed = |name: &String| self.config.rarities.iter().any(|it| same_name(it, name));
        names.extend(cards.rarities().into_iter().filter(|name| !is_listed(name)));
        Tiers::new(&names, &mut |name, finding| {
            let written = self.config.legality.origin.field("rarities", Some(name));
            log.push(finding.at(written.unwrap_or_default()));
        })
    }

    fn declared_variables(&self, log: &mut Log) -> Declared {
        let mut valid = BTreeMap::new();
        let own = self.variables.iter().map(|(name, variable)| (name, variable));
        for (name, variable) in self.config.variables.iter().chain(own) {
            match variable.check(name) {
                Ok(()) => drop(valid.insert(name.clone(), *variable)),
                Err(fault) => {
                    let written = self.config.legality.origin.key_within("variables", name);
                    log.push(fault.at(written.unwrap_or_default()));
                }
            }
        }
        let mut declared = Declared::new(valid);
        for (name, value) in &self.config.constants {
            let written =
                || self.config.legality.origin.key_within("constants", name).unwrap_or_default();
            log.keep(declared.add_constant(name, value).map_err(|fault| fault.at(written())));
        }
        declared
    }

    fn price_list(&self, index: &Index, log: &mut Log) -> PriceList {
        let customs = [&self.customs[..], &self.config.custom_rewards].concat();
        let mut list = PriceList::new(&index.catalogue.tiers, &customs, self.defaults);
        let own = self.prices.iter().map(|(name, gold)| (name, gold));
        for (name, &gold) in self.config.prices.iter().chain(own) {
            if let Err(fault) = list.set(name, gold.into()) {
                let location =
                    self.config.legality.origin.key_within("prices", name).unwrap_or_default();
                log.push(fault.with_severity(Severity::Warning).at(location));
            }
        }
        list.add_listed(&self.listed_prices, &index.catalogue, log);
        list
    }
}

/// Adds `new` to `items`, in place of those of the same names.
fn overlay_items(items: &mut Vec<Item>, mut new: Vec<Item>) {
    let names = FxHashSet::from_iter(new.iter().map(|item| fold(&item.name)));
    // The first item of a file carries the file's warnings.
    for replaced in items.extract_if(.., |item| names.contains(&fold(&item.name))) {
        new[0].origin.warnings.extend(replaced.origin.warnings);
        if let Some(faults) = replaced.origin.excused.filter(|faults| !faults.is_empty()) {
            new[0].origin.excused.get_or_insert_default().extend(faults);
        }
    }
    let name_by_id =
        FxHashMap::from_iter(items.iter().filter_map(|item| Some((item.id?, &item.name))));
    for item in &mut new {
        if let Some(other) = item.id.and_then(|id| name_by_id.get(&id)) {
            let warning = Diagnostic::warning(
                Code::DuplicateName,
                format!("`{}` has the same id as `{other}`", item.name),
            );
            item.origin.warnings.push(warning.at(item.origin.name_at.clone().unwrap_or_default()));
        }
    }
    items.append(&mut new);
}

fn apply_legality(
    legality: &Legality,
    index: &Index,
    variables: &Declared,
    caches: &mut Caches,
    log: &mut Log,
) -> Legal {
    let mut legal = Legal::new(legality, index, log);
    let Some(filter) = &legality.legal_cards else { return legal };
    let filter = filter.as_applied(Type::Card, None);
    let site = Site::of_legal_cards(legality);
    let scope = Scope { index, legal: &legal, variables };
    let query = caches.query(&filter, scope);
    for remark in query.remarks() {
        log.push(remark.finding.clone().at(site.remark(remark)));
    }
    if query.is_moving() {
        let error =
            Diagnostic::error(Code::InvalidValue, "what is legal cannot depend on a variable");
        log.push(error.at(site.location()));
    }
    let passing = query.pool(scope, Colors::ALL, Conditions::NONE);
    legal.keep_only(&passing, index);
    legal
}

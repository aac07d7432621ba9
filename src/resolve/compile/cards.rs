//! Entries that draw cards through a filter.

use std::slice;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::caches::{SourceKey, id};
use super::{Compiler, Cost, TooDeep, fields};
use crate::cards::{Colors, Rarity};
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::filter::{Conditions, PrintingIx, Query, Remark, Scope, Union};
use crate::resolve::enemy_deck::DeckFilter;
use crate::resolve::entry::{Payout, Site};
use crate::resolve::pool::{Layout, Picks, Pool, Prize, Rules, Slot, Source, Supply};
use crate::spec::{CardFilter, DeckRef, RewardKind, RewardSpec, Type};

impl Compiler<'_> {
    pub(super) fn cards(
        &mut self,
        spec: &RewardSpec,
        site: &Site,
        depth: usize,
    ) -> Result<(Payout, Cost), TooDeep> {
        let errors_before = self.log.error_count();
        let mut queries = Vec::new();
        self.collect_queries(spec, None, &mut vec![site.clone()], &mut queries, depth)?;
        let index = self.resolver.scope().index;
        let (rules, cost) = self.rules(spec, &queries, Some(index), site, depth)?;
        let source = self.source(site.kind, queries, &rules);
        self.check_source(&source, &rules, site, errors_before);
        Ok((Payout::Picks(Picks::new(Supply::Cards(source), rules)), cost))
    }

    pub(super) fn deck_cards(
        &mut self,
        spec: &RewardSpec,
        filter: &CardFilter,
        site: &Site,
        depth: usize,
    ) -> Result<(Payout, Cost), TooDeep> {
        let scope = self.resolver.scope();
        let filter = filter.as_applied(Type::DeckCard, None);
        let query = self.query(&filter, slice::from_ref(site));
        let (rules, cost) =
            self.rules(spec, slice::from_ref(&query), Some(scope.index), site, depth)?;
        let with_basics = filter.rarity.contains(&Rarity::BasicLand);
        let known = &mut self.caches.deck_filters;
        let filter =
            known.get_or_insert_with(id(&query), || DeckFilter::new(query, with_basics, scope));
        Ok((Payout::Picks(Picks::new(Supply::EnemyDeck(filter), rules)), cost))
    }

    /// Reports a pool that is empty, or that `weightBy` leaves some of out.
    pub(super) fn check_source(
        &mut self,
        source: &Source,
        rules: &Rules,
        site: &Site,
        errors_before: usize,
    ) {
        if let Some(message) = &source.lacking_stat {
            let warning = Diagnostic::warning(Code::MissingStat, message)
                .with_help("give them the stat, or leave them out with a filter such as `stats`");
            self.log.push(warning.at(site.field("weightBy", None)));
        }
        // After an error, such as a broken pattern, an empty pool is no news.
        let is_news = source.is_always_empty() && self.log.error_count() == errors_before;
        let Some(why) = source.why_empty.filter(|_| is_news) else { return };
        let why = self.catalogue.label(why);
        if rules.otherwise().is_empty() {
            return self.warn_empty(why, site);
        }
        let message = format!("only the `otherwise` of this entry can pay: {why}");
        self.log.push(Diagnostic::warning(Code::EmptyPool, message).at(site.location()));
    }

    /// What to say of the `slots` that lack the stat of `weightBy`, if anything has that.
    pub(super) fn lacking_stat(&self, slots: &[Slot], rules: &Rules) -> Option<String> {
        let stat = rules.weight_by.as_deref().filter(|stat| !stat.spelling.is_empty())?;
        let prizes = slots.iter().map(|slot| slot.prize());
        let mut lacking = prizes.filter(|prize| prize.stat(stat, self.catalogue).is_none());
        let first = lacking.next()?.name(self.catalogue).as_str(self.catalogue);
        let stat = &stat.spelling;
        Some(match lacking.count() {
            0 => format!("`{first}` lacks the stat `{stat}`, and so never comes"),
            more => format!("`{first}` and {more} more lack the stat `{stat}`, and so never come"),
        })
    }

    /// Flattens a union. `sites` run from the outermost entry to `spec`.
    fn collect_queries(
        &mut self,
        spec: &RewardSpec,
        outer: Option<&CardFilter>,
        sites: &mut Vec<Site>,
        queries: &mut Vec<Arc<Query>>,
        depth: usize,
    ) -> Result<(), TooDeep> {
        Cost::check_depth(depth)?;
        let site = sites[sites.len() - 1].clone();
        let (RewardKind::Card(own) | RewardKind::Union(own, _)) = &spec.kind else {
            self.log.push(RewardSpec::not_a_member(site.kind).at(site.location()));
            return Ok(());
        };
        let filter = Box::new(own.as_applied(site.kind, outer));
        if site.kind == Type::Card {
            queries.push(self.query(&filter, sites));
        }
        for (position, member) in spec.kind.entries().iter().enumerate() {
            let member_site = site.child(member, "cardUnion", position);
            fields::check_member(member, &member_site, &mut self.log);
            sites.push(member_site);
            self.collect_queries(member, Some(&filter), sites, queries, depth + 1)?;
            sites.pop();
        }
        Ok(())
    }

    pub(super) fn query(&mut self, filter: &CardFilter, sites: &[Site]) -> Arc<Query> {
        self.query_in(self.resolver.scope(), filter, sites)
    }

    /// Findings go to the innermost of `sites` that has the field in question.
    pub(super) fn query_in(
        &mut self,
        scope: Scope<'_>,
        filter: &CardFilter,
        sites: &[Site],
    ) -> Arc<Query> {
        let site_of = |key: &str| {
            let written = sites.iter().rev().find(|site| site.origin.field(key, None).is_some());
            written.or(sites.last())
        };
        if let Some(path) = &filter.source_deck
            && filter.card_name.is_none()
        {
            // The deck is looked up for its faults, which are reported wherever it is asked for.
            let asked_at = || site_of("sourceDeck").map(|site| site.field("sourceDeck", None));
            self.deck(&DeckRef::Path(path.clone()), || asked_at().unwrap_or_default());
        }
        let query = self.caches.query(filter, scope);
        for remark in query.remarks() {
            let location = site_of(remark.key).map(|site| site.remark(remark));
            self.log.push(remark.finding.clone().at(location.unwrap_or_default()));
        }
        query
    }

    fn source(&mut self, kind: Type, queries: Vec<Arc<Query>>, rules: &Rules) -> Arc<Source> {
        let key = SourceKey::new(kind, &queries, rules, self.catalogue);
        if let Some(known) = self.caches.sources.get(&key) {
            return known;
        }
        let union = match (kind, queries.as_slice()) {
            (Type::Card, [query]) => Union::Lone(Arc::clone(query)),
            _ => Union::Members(queries),
        };
        let pools = self.pools(&union, rules);
        let why_empty =
            self.why_empty(&union, &pools, rules).map(|why| self.catalogue.intern(&why));
        let mut lacking_stat = None;
        if rules.weight_by.is_some() {
            let passing = union.pool(self.resolver.scope(), Colors::ALL, Conditions::NONE);
            lacking_stat = self.lacking_stat(&card_slots(passing), rules);
        }
        self.caches.sources.insert(
            key,
            Source { union, pools, why_empty, lacking_stat, unknown_items: FxHashMap::default() },
        )
    }

    /// Builds one pool, or with `colorID` one for each combination of the player's colours.
    fn pools(&mut self, union: &Union, rules: &Rules) -> Vec<Arc<Pool>> {
        if !union.queries().iter().any(|query| query.depends_on_player()) {
            return vec![self.pool(union, Colors::ALL, rules)];
        }
        // Many combinations let the same colours pass, and so have the same pool.
        let mut by_tests = FxHashMap::default();
        let mut pools = Vec::new();
        for player in Colors::combinations() {
            let queries = union.queries().iter().flat_map(|query| query.with_negations());
            let tests = queries.map(|query| query.color_test(player, Conditions::NONE));
            let pool = by_tests.entry(Vec::from_iter(tests));
            pools.push(Arc::clone(pool.or_insert_with(|| self.pool(union, player, rules))));
        }
        pools
    }

    fn pool(&mut self, union: &Union, player: Colors, rules: &Rules) -> Arc<Pool> {
        let catalogue = self.catalogue;
        let cards = union.pool(self.resolver.scope(), player, Conditions::NONE);
        let has_copies = union.may_repeat() && catalogue.count_names(&cards) < cards.len();
        let mut slots = card_slots(cards);
        let runs = Layout::new(rules, union, catalogue).arrange(&mut slots, catalogue);
        self.caches.pool(slots, |slots| Pool { slots, runs, has_copies })
    }

    /// Says why one of `pools` is empty, if one is.
    fn why_empty(&self, union: &Union, pools: &[Arc<Pool>], rules: &Rules) -> Option<String> {
        let scope = self.resolver.scope();
        let empty = pools.iter().filter(|pool| pool.slots.is_empty()).count();
        if empty == 0 {
            return None;
        }
        Some(if empty < pools.len() {
            "no card of the player's colours passes".to_owned()
        } else if union.size(scope, Colors::ALL, Conditions::NONE) > 0 {
            why_weightless("card", rules)
        } else {
            union.why_empty(scope, Colors::ALL)
        })
    }
}

fn card_slots(cards: Vec<PrintingIx>) -> Vec<Slot> {
    cards.into_iter().map(|card| Slot::new(Prize::Card(card))).collect()
}

/// Why nothing is left of a pool that some `noun`s pass.
pub(super) fn why_weightless(noun: &str, rules: &Rules) -> String {
    let by_rarity =
        rules.rarity_weights.as_ref().map(|_| "a rarity with weight in `rarityWeights`");
    let by_stat = rules.weight_by.as_ref().map(|_| "the stat of `weightBy` above 0");
    let needs = Vec::from_iter(by_rarity.into_iter().chain(by_stat));
    format!("no {noun} that passes has {}", needs.join(" and "))
}

impl Site {
    /// The place of what a remark on the entry's filter is about.
    pub(in crate::resolve) fn remark(&self, remark: &Remark) -> Location {
        match (remark.word.as_deref(), &remark.span) {
            (Some(formula), Some(span)) => self.formula(remark.key, formula, span.clone()),
            (word, _) => self.field(remark.key, word),
        }
    }
}

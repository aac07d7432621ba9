//! Entries that draw cards through a filter.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::caches::id;
use super::{Compiler, Cost, TooDeep, fields};
use crate::cards::{Colors, Rarity};
use crate::diagnostic::Location;
use crate::filter::{Conditions, PrintingIx, Query, Union};
use crate::resolve::entry::{
    CardSource, DeckFilter, Limits, Payout, Pool, RarityWeights, Site, Tiers,
};
use crate::spec::{CardFilter, DeckRef, RewardKind, RewardSpec, Type};

impl Compiler<'_> {
    pub(super) fn cards(
        &mut self,
        spec: &RewardSpec,
        limits: Limits,
        site: &Site,
        depth: usize,
    ) -> Result<Payout, TooDeep> {
        let errors_before = self.log.error_count();
        let mut queries = Vec::new();
        self.collect_queries(spec, None, &mut vec![site.clone()], &mut queries, depth)?;
        let source = self.source(site.kind, queries, rarity_weights(spec));
        // After an error, such as a broken pattern, an empty pool is no news.
        if let Some(why) = source.why_empty
            && source.is_always_empty()
            && self.log.error_count() == errors_before
        {
            self.warn_empty(self.catalogue.label(why), site);
        }
        let is_plain =
            limits == Limits::default() && source.weights.is_none() && source.why_empty.is_none();
        let plain = match source.pools.as_slice() {
            [pool] if is_plain => Some(Arc::clone(&pool.slots)),
            _ => None,
        };
        Ok(Payout::Cards { plain, source, limits })
    }

    pub(super) fn deck_cards(
        &mut self,
        spec: &RewardSpec,
        filter: &CardFilter,
        limits: Limits,
        site: &Site,
    ) -> Payout {
        let filter = filter.as_applied(Type::DeckCard, None);
        let query = self.query(&filter, std::slice::from_ref(site));
        let with_basics = filter.rarity.contains(&Rarity::BasicLand);
        let known = &mut self.caches.deck_filters;
        let filter = known.get(&id(&query)).unwrap_or_else(|| {
            known.insert(id(&query), DeckFilter::new(query, with_basics, self.resolver.scope()))
        });
        Payout::DeckCards(filter, limits, rarity_weights(spec).map(Box::new))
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

    /// Findings go to the innermost of `sites` that has the field in question.
    pub(super) fn query(&mut self, filter: &CardFilter, sites: &[Site]) -> Arc<Query> {
        let locate = |key: &str, word: Option<&str>| -> Location {
            let written = sites.iter().rev().find_map(|site| site.origin.field(key, word));
            written.or_else(|| sites.last().map(Site::location)).unwrap_or_default()
        };
        if let Some(path) = &filter.source_deck
            && filter.card_name.is_none()
        {
            // For its faults, which are reported wherever it is asked for.
            self.deck(&DeckRef::Path(path.clone()), || locate("sourceDeck", None));
        }
        let query = self.caches.query(filter, self.resolver.scope());
        for remark in query.remarks() {
            self.log.push(remark.finding.clone().at(locate(remark.key, remark.word.as_deref())));
        }
        query
    }

    fn source(
        &mut self,
        kind: Type,
        queries: Vec<Arc<Query>>,
        weights: Option<RarityWeights>,
    ) -> Arc<CardSource> {
        let key = (kind, queries.iter().map(id).collect(), weights);
        if let Some(known) = self.caches.sources.get(&key) {
            return known;
        }
        let union = match (kind, queries.as_slice()) {
            (Type::Card, [query]) => Union::Lone(Arc::clone(query)),
            _ => Union::Members(queries),
        };
        let pools = self.pools(&union, weights.as_ref());
        let why_empty = self.why_empty(&union, &pools).map(|why| self.catalogue.intern(&why));
        self.caches.sources.insert(key, CardSource { union, weights, pools, why_empty })
    }

    /// One pool, or with `colorID` one for each combination of the player's colours.
    fn pools(&mut self, union: &Union, weights: Option<&RarityWeights>) -> Vec<Arc<Pool>> {
        if !union.queries().iter().any(|query| query.depends_on_player()) {
            return vec![self.pool(union, Colors::ALL, weights)];
        }
        // Many combinations let the same colours pass, and so have the same pool.
        let mut by_tests = FxHashMap::default();
        let mut pools = Vec::new();
        for player in Colors::combinations() {
            let tests = union.queries().iter().map(|it| it.color_test(player, Conditions::NONE));
            let pool = by_tests.entry(Vec::from_iter(tests));
            pools.push(Arc::clone(pool.or_insert_with(|| self.pool(union, player, weights))));
        }
        pools
    }

    fn pool(
        &mut self,
        union: &Union,
        player: Colors,
        weights: Option<&RarityWeights>,
    ) -> Arc<Pool> {
        let catalogue = self.catalogue;
        let mut slots = union.pool(self.resolver.scope(), player, Conditions::NONE);
        let has_copies = union.may_repeat() && catalogue.count_names(&slots) < slots.len();
        if let Some(weights) = weights {
            let rarity = |&slot: &PrintingIx| catalogue.printing(slot).rarity;
            slots.retain(|slot| weights[rarity(slot) as usize] > 0);
            slots.sort_by_key(rarity);
        }
        self.caches.pool(slots, |slots| Pool {
            tiers: Tiers::new(&slots, weights, catalogue),
            slots,
            has_copies,
        })
    }

    /// `None` unless one of `pools` is empty.
    fn why_empty(&self, union: &Union, pools: &[Arc<Pool>]) -> Option<String> {
        let scope = self.resolver.scope();
        let empty = pools.iter().filter(|pool| pool.slots.is_empty()).count();
        if empty == 0 {
            return None;
        }
        Some(if empty < pools.len() {
            "no card of the player's colours passes".to_owned()
        } else if union.size(scope, Colors::ALL, Conditions::NONE) > 0 {
            "no card that passes has a rarity with weight in `rarityWeights`".to_owned()
        } else {
            union.why_empty(scope, Colors::ALL)
        })
    }
}

fn rarity_weights(spec: &RewardSpec) -> Option<RarityWeights> {
    if spec.rarity_weights.is_empty() {
        return None;
    }
    Some(std::array::from_fn(|at| spec.rarity_weights.get(&Rarity::ALL[at]).copied().unwrap_or(0)))
}

//! Entries that draw cards through a filter.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Compiler, Cost, TooDeep, fields};
use crate::cards::{Colors, Rarity};
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::filter::{Conditions, Lowering, PrintingIx, Query, Remark, Union};
use crate::resolve::entry::{
    CardSource, DeckFilter, Limits, Payout, Pool, RarityWeights, Site, Tiers,
};
use crate::spec::keys::Type;
use crate::spec::{CardFilter, DeckRef, RewardKind, RewardSpec};

/// A query's address, which stands for its filter, since queries are shared and never dropped.
type QueryId = usize;

#[derive(Default)]
pub(super) struct Cache {
    queries: FxHashMap<Box<CardFilter>, (Arc<Query>, Vec<Remark>)>,
    sources: FxHashMap<(Type, Vec<QueryId>, Option<RarityWeights>), Arc<CardSource>>,
    deck_filters: FxHashMap<QueryId, Arc<DeckFilter>>,
    /// Filters that are written differently often come to the same cards.
    slots: FxHashSet<Arc<[PrintingIx]>>,
}

fn id(query: &Arc<Query>) -> QueryId {
    Arc::as_ptr(query).addr()
}

impl Compiler<'_> {
    pub(super) fn cards(
        &mut self,
        spec: &RewardSpec,
        limits: Limits,
        site: &Site,
        depth: usize,
    ) -> Result<Payout, TooDeep> {
        let (mut queries, errors_before) = (Vec::new(), self.log.error_count());
        self.collect_queries(spec, None, &mut vec![site.clone()], &mut queries, depth)?;
        let key = (site.kind, queries.iter().map(id).collect(), rarity_weights(spec));
        let source = match self.caches.cards.sources.get(&key) {
            Some(source) => Arc::clone(source),
            None => {
                let union = match (site.kind, queries.as_slice()) {
                    (Type::Card, [query]) => Union::Lone(Arc::clone(query)),
                    _ => Union::Members(queries),
                };
                let source = Arc::new(self.source(union, key.2));
                self.caches.cards.sources.insert(key, Arc::clone(&source));
                source
            }
        };
        // After an error, such as a broken pattern, an empty pool is no news.
        let is_sound = self.log.error_count() == errors_before;
        if let Some(why) = source.why_empty.filter(|_| is_sound && source.is_always_empty()) {
            self.warn_empty(self.catalogue.label(why), site);
            self.check_overruled_name(spec, site);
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
        let filter = filter.without_blanks();
        for (key, name) in [("cardName", &filter.card_name), ("sourceDeck", &filter.source_deck)] {
            let unused = |_| RewardSpec::unused(key, Type::DeckCard).at(site.field(key, None));
            self.log.extend(name.as_ref().map(unused));
        }
        let filter = CardFilter { card_name: None, source_deck: None, ..filter };
        let query = self.query(&filter, std::slice::from_ref(site));
        let with_basics = filter.rarity.contains(&Rarity::BasicLand);
        let filter = self.caches.cards.deck_filters.entry(id(&query));
        let filter = filter.or_insert_with(|| {
            Arc::new(DeckFilter::new(query, with_basics, self.resolver.scope()))
        });
        Payout::DeckCards(Arc::clone(filter), limits, rarity_weights(spec).map(Box::new))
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
        let (own, members) = match &spec.kind {
            RewardKind::Card(filter) => (filter, None),
            RewardKind::Union(filter, members) => (filter, Some(members)),
            _ => {
                self.log.push(RewardSpec::not_a_member(site.kind).at(site.location()));
                return Ok(());
            }
        };
        self.check_union_in_forge(spec, outer.is_some(), &site);
        let filter =
            outer.into_iter().fold(own.without_blanks(), |own, outer| own.inheriting(outer));
        let Some(members) = members else {
            queries.push(self.query(&filter, sites));
            return Ok(());
        };
        if members.is_empty() {
            self.log.push(RewardSpec::missing("cardUnion", Type::Union).at(site.location()));
        }
        for (position, member) in members.iter().enumerate() {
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
        let path = filter.source_deck.clone().filter(|_| filter.card_name.is_none());
        let deck =
            path.and_then(|path| self.deck(&DeckRef::Path(path), || locate("sourceDeck", None)));
        if !self.caches.cards.queries.contains_key(filter) {
            let lowering = Lowering::new(self.resolver.scope().index, &mut self.caches.patterns);
            let (query, remarks) =
                lowering.lower(filter, deck.map(|deck| Arc::clone(&deck.sorted_copies)));
            self.caches.cards.queries.insert(Box::new(filter.clone()), (Arc::new(query), remarks));
        }
        let (query, remarks) = &self.caches.cards.queries[filter];
        let place =
            |remark: &Remark| remark.finding.clone().at(locate(remark.key, remark.word.as_deref()));
        self.log.extend(remarks.iter().map(place));
        Arc::clone(query)
    }

    fn source(&mut self, union: Union, weights: Option<RarityWeights>) -> CardSource {
        let scope = self.resolver.scope();
        let mut pool = |player| self.pool(&union, player, weights.as_ref());
        let pools: Vec<Arc<Pool>> = if union.queries().iter().any(|query| query.depends_on_player())
        {
            let tests = |player| {
                union.queries().iter().map(move |query| query.color_test(player, Conditions::NONE))
            };
            let mut by_tests: FxHashMap<Vec<_>, _> = FxHashMap::default();
            let shared = |player| {
                Arc::clone(by_tests.entry(tests(player).collect()).or_insert_with(|| pool(player)))
            };
            Colors::combinations().map(shared).collect()
        } else {
            vec![pool(Colors::ALL)]
        };
        let why_empty = pools.iter().any(|pool| pool.slots.is_empty()).then(|| {
            if pools.iter().any(|pool| !pool.slots.is_empty()) {
                "no card of the player's colours passes".to_owned()
            } else if union.size(scope, Colors::ALL, Conditions::NONE) > 0 {
                "no card that passes has a rarity with weight in `rarityWeights`".to_owned()
            } else {
                union.why_empty(scope, Colors::ALL)
            }
        });
        CardSource {
            union,
            weights,
            pools,
            why_empty: why_empty.map(|why| self.catalogue.intern(&why)),
        }
    }

    fn pool(
        &mut self,
        union: &Union,
        player: Colors,
        weights: Option<&RarityWeights>,
    ) -> Arc<Pool> {
        let mut slots = union.pool(self.resolver.scope(), player, Conditions::NONE);
        let has_copies = union.may_repeat() && self.catalogue.count_names(&slots) < slots.len();
        if let Some(weights) = weights {
            let rarity = |&slot: &PrintingIx| self.catalogue.printing(slot).rarity;
            slots.retain(|slot| weights[rarity(slot) as usize] > 0);
            slots.sort_by_key(rarity);
        }
        let known = &mut self.caches.cards.slots;
        let slots = known.get(&*slots).cloned().unwrap_or_else(|| slots.into());
        known.insert(Arc::clone(&slots));
        Arc::new(Pool { tiers: Tiers::new(&slots, weights, self.catalogue), slots, has_copies })
    }

    /// For an entry whose pool is empty.
    fn check_overruled_name(&mut self, spec: &RewardSpec, site: &Site) {
        if let RewardKind::Card(filter) = &spec.kind
            && filter.card_name.as_ref().is_some_and(|name| self.resolver.card(name).is_some())
        {
            let message = "Forge pays this card, since it ignores the filters beside a `cardName`";
            self.log.push(
                Diagnostic::warning(Code::ForgeDiffers, message).at(site.field("cardName", None)),
            );
        }
    }

    fn check_union_in_forge(&mut self, spec: &RewardSpec, is_member: bool, site: &Site) {
        let message = match &spec.kind {
            RewardKind::Union(..) if is_member => {
                "Forge ignores the members of a union within a union"
            }
            RewardKind::Union(filter, _) if **filter != CardFilter::default() => {
                "Forge ignores filters on a union itself"
            }
            RewardKind::Card(filter)
                if is_member && filter.source_deck.is_some() && filter.has_conditions() =>
            {
                "Forge ignores the filters beside a `sourceDeck` in a union"
            }
            _ => return,
        };
        self.log.push(Diagnostic::warning(Code::ForgeDiffers, message).at(site.location()));
    }
}

fn rarity_weights(spec: &RewardSpec) -> Option<RarityWeights> {
    let weight =
        |rarity: usize| spec.rarity_weights.get(&Rarity::ALL[rarity]).copied().unwrap_or(0);
    (!spec.rarity_weights.is_empty()).then(|| std::array::from_fn(weight))
}

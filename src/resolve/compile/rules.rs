//! The keys that bear on an entry's picks of cards or items.

use std::sync::Arc;

use super::{Compiler, Cost, TooDeep};
use crate::diagnostic::{Code, Diagnostic};
use crate::filter::{Index, Query, Stat};
use crate::resolve::entry::Site;
use crate::resolve::pool::{Refusals, Rules};
use crate::resolve::weights::Weight;
use crate::spec::{RewardSpec, Type};

impl Compiler<'_> {
    /// The rules, and the cost of one pick. `index` has what `queries` draw from.
    pub(super) fn rules(
        &mut self,
        spec: &RewardSpec,
        queries: &[Arc<Query>],
        index: Option<&Index>,
        site: &Site,
        depth: usize,
    ) -> Result<(Box<Rules>, Cost), TooDeep> {
        let (mut fallbacks, unpaid) = self.sequence(&spec.otherwise, "otherwise", site, depth)?;
        let (replacements, replaced) =
            self.sequence(spec.replacements(), "ifOwned.entries", site, depth)?;
        let makeup = self.makeup(spec, site, depth)?;
        let paid = Cost::PICK.and(makeup.as_ref().map(|it| it.cost).unwrap_or_default());
        let otherwise_len = fallbacks.len();
        fallbacks.extend(replacements);

        let refusals = Refusals { unique: spec.unique, max_owned: spec.max_owned };
        let rarity_weights = self.rarity_weights(spec, site);
        let weight_by = spec.weight_by.as_deref().map(|name| self.stat(name, index, site));
        let if_owned = spec.if_owned.as_ref().map(|if_owned| if_owned.copies);
        let all_queries = queries.iter().flat_map(|query| query.with_negations());
        let moving_bounds = all_queries.flat_map(Query::moving_bounds).count();

        let has_moving_weight = rarity_weights.iter().flatten().any(|it| it.formula().is_some());
        let why_none_now = if moving_bounds > 0 || has_moving_weight {
            Some("nothing passes and has weight, with the variables as they are")
        } else {
            weight_by.is_some().then_some("nothing that passes has weight by `weightBy`")
        };
        let grants_every_pick =
            refusals == Refusals::default() && rarity_weights.is_none() && if_owned.is_none();
        let rules = Rules {
            is_plain: grants_every_pick && why_none_now.is_none(),
            grants_every_pick,
            refusals,
            rarity_weights,
            weight_by,
            makeup,
            if_owned,
            fallbacks: fallbacks.into(),
            otherwise_len,
            moving_bounds,
            why_none_now: why_none_now.map(|why| self.catalogue.intern(why)),
        };
        Ok((Box::new(rules), paid.or(unpaid).or(replaced)))
    }

    fn rarity_weights(&mut self, spec: &RewardSpec, site: &Site) -> Option<Box<[Weight]>> {
        let given = &spec.rarity_weights;
        // Named items have no filter, and compiling has said that the key does nothing there.
        if given.is_empty() || matches!(site.kind, Type::Item | Type::LandSketchbookShop) {
            return None;
        }
        let tiers = &self.catalogue.tiers;
        let mut by_tier = vec![Weight::ZERO; tiers.len()];
        for (rarity, formula) in given {
            let name = rarity.as_str();
            let weight = self.weight(formula, "rarityWeights", site);
            match tiers.find(name) {
                Ok(tier) => by_tier[tier.index()] = weight,
                Err(unknown) => self.log.push(unknown.at(site.key_within("rarityWeights", name))),
            }
        }
        Some(by_tier.into())
    }

    /// Looks up the stat of `weightBy`. A stat that nothing has is reported, and gives nothing weight.
    fn stat(&mut self, name: &str, index: Option<&Index>, site: &Site) -> Arc<Stat> {
        let no_items = || {
            let message = format!("no item has the stat `{name}`, as there is no item catalogue");
            Diagnostic::warning(Code::UnknownWord, message)
        };
        let found = index.ok_or_else(no_items).and_then(|index| index.stat(name));
        found.cloned().unwrap_or_else(|unknown| {
            self.log.push(unknown.at(site.field("weightBy", None)));
            Arc::default()
        })
    }
}

//! The wait for each card and item of a place.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::pool::own_printings;
use super::{Goal, Sighted, Wait};
use crate::resolve::entry::visit_all;
use crate::resolve::pool::Prize;
use crate::resolve::terms::PoolSpace;
use crate::resolve::{Context, RewardSource, RewardTable};

type Name<'a> = (Sighted, &'a str);

/// All that sets a name's wait apart from another's.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Standing {
    /// The position of each entry that draws it, with the bits of its chance in one pick.
    shares: Vec<(usize, u64)>,
    /// Whether something else bears on it, so that it shares its wait with no other name.
    is_unlike_any: bool,
}

impl RewardTable {
    /// Whether one roll can bear on the next: through pity, a variable that an entry sets, or the
    /// player's holdings. If not, what has the chance p comes within n rolls with 1 - (1 - p)^n.
    pub fn has_memory(&self) -> bool {
        let mut found = false;
        visit_all(&self.entries, |entry| {
            found |= entry.widest_terms().pity.is_some()
                || !entry.assignments().is_empty()
                || entry.payout.rules().is_some_and(|rules| rules.reads_holdings());
        });
        found
    }
}

impl RewardSource {
    /// What [`until`](Self::until) gives for each card and item of the place's
    /// [`odds`](Self::odds), items first and then from the rarest. Names that the entries treat
    /// alike come together, and each wait is worked out only when it is reached.
    pub fn waits<'a>(
        &'a self,
        context: &Context<'a>,
    ) -> impl Iterator<Item = (Vec<(Sighted, &'a str)>, Wait)> + use<'a> {
        let context = *context;
        let odds = self.odds(&context).total;
        let standings = standings(self.table(), &context);
        let mut names = Vec::new();
        for (item, chance) in odds.items() {
            let owned = context.holdings.map_or(0, |holdings| holdings.item_copies(item));
            names.push(((Sighted::Item, item), chance.value(), owned));
        }
        for (card, chance) in odds.cards() {
            let owned = context.holdings.map_or(0, |holdings| holdings.card_copies(card));
            names.push(((Sighted::Card, card.name()), chance.value(), owned));
        }
        names.sort_by(|a, b| b.0.0.cmp(&a.0.0).then(a.1.total_cmp(&b.1)));

        let mut groups: Vec<Vec<Name<'a>>> = Vec::new();
        let mut positions = BTreeMap::new();
        for (name, _, owned) in names {
            let standing = standings.get(&name).filter(|standing| !standing.is_unlike_any);
            let position = match standing {
                Some(standing) => *positions.entry((standing, owned)).or_insert(groups.len()),
                None => groups.len(),
            };
            if position == groups.len() {
                groups.push(Vec::new());
            }
            groups[position].push(name);
        }
        groups.into_iter().filter_map(move |names| {
            let (what, name) = names[0];
            let goal = Goal::get(format!("{}:{name}", what.as_str()));
            Some((names, self.until(&goal, &context).ok()?))
        })
    }
}

fn standings<'a>(table: &'a RewardTable, context: &Context<'_>) -> FxHashMap<Name<'a>, Standing> {
    let resolver = &table.resolver;
    let catalogue = resolver.catalogue();
    let name_of = |prize| match prize {
        Prize::Card(card) => Some((Sighted::Card, catalogue.card_ref(card).name())),
        Prize::Item(item) => Some((Sighted::Item, catalogue.label(item))),
        Prize::UnknownItem { .. } => None,
    };
    let mut standings = FxHashMap::<Name<'a>, Standing>::default();
    let mut position = 0;
    // The context has neither the enemy's decks nor the values that variables will come to.
    let mut are_pools_known = true;
    visit_all(&table.entries, |entry| {
        position += 1;
        are_pools_known &= !entry.draws_from_deck() && entry.formulas_of_picks().is_empty();
        let mut space = PoolSpace::default();
        match entry.payout.pool(context, &context.values(resolver), resolver, &mut space) {
            Some(Ok(pool)) => {
                for (prize, chance) in pool.chances(|_| true) {
                    let Some(name) = name_of(prize) else { continue };
                    standings.entry(name).or_default().shares.push((position, chance.to_bits()));
                }
            }
            _ => {
                let packed = own_printings(table, entry, context).into_iter().map(Prize::Card);
                for name in packed.filter_map(name_of) {
                    standings.entry(name).or_default().is_unlike_any = true;
                }
            }
        }
    });
    if !are_pools_known {
        standings.clear();
    }
    standings
}

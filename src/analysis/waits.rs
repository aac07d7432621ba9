//! The wait for each card and item of a place.

use rustc_hash::{FxHashMap, FxHashSet};

use super::budget::Budget;
use super::pool::own_printings;
use super::reach::{Freedom, Reachability, Role};
use super::{Goal, Sighted, Wait};
use crate::filter::Catalogue;
use crate::resolve::entry::{Entry, Payout, visit_all};
use crate::resolve::pool::Prize;
use crate::resolve::terms::PoolSpace;
use crate::resolve::{Context, Holdings, PlayerTable, RewardSource};
use crate::sort;

/// The waits of one place share a budget, but each has at least this part of it.
const PARTS_TO_A_BUDGET: usize = 32;

type Name<'a> = (Sighted, &'a str);

/// How the entries draw one name. Names with equal draws have equal waits.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Draws {
    /// The position of each entry that draws the name, with the bits of its chance in one pick.
    shares: Vec<(usize, u64)>,
    /// Whether a pack can hold the name, so that it shares its wait with no other.
    is_in_a_pack: bool,
}

impl PlayerTable {
    /// Whether one roll can bear on the next: through pity, a variable that an entry sets, or the
    /// player's holdings. If not, what has the chance p comes within n rolls with 1 - (1 - p)^n.
    pub fn has_memory(&self) -> bool {
        let mut found = false;
        visit_all(&self.entries, |entry| {
            found |= entry.pity().is_some()
                || !entry.assignments().is_empty()
                || entry.payout.rules().is_some_and(|rules| rules.reads_holdings());
        });
        found
    }

    /// As [`depends_on_difficulty`](Self::depends_on_difficulty), for only the cards and items that come
    /// and what the rolls remember.
    pub fn drops_depend_on_difficulty(&self) -> bool {
        let is_only_points = |entry: &Entry| {
            matches!(entry.payout, Payout::Gold | Payout::Life | Payout::Shards | Payout::Custom(_))
                && entry.pity().is_none()
                && entry.assignments().is_empty()
        };
        self.entries.iter().any(|entry| !is_only_points(entry) && entry.depends_on_difficulty())
    }
}

impl RewardSource {
    /// What [`until`](Self::until) gives for each card and item that rolls of the place can give, now
    /// or after other rolls: items first and then from the rarest. Names that the entries treat
    /// alike come together, and each wait is worked out only when it is reached. The waits share one budget,
    /// so some may be simulated that `until` would work out exactly.
    pub fn waits<'a>(
        &'a self,
        player: &'a dyn Holdings,
        context: &Context<'a>,
    ) -> impl Iterator<Item = (Vec<(Sighted, &'a str)>, Wait)> + use<'a> {
        let context = context.about(player);
        let catalogue = self.table().resolver.catalogue();
        let draws_by_name = draws_by_name(self.table(), &context);
        let mut chances = Vec::from_iter(
            self.subject(&context).chances(None).into_iter().map(|(prize, it)| (prize, it.value())),
        );
        if self.is_present(&context) {
            let reachability = Reachability::of_table(self.table(), context, Freedom::Rolls);
            for prospect in reachability.prospects(self.table(), Role::Loose, &|_| true) {
                let prizes = reachability.prizes(&prospect, &self.table().resolver);
                chances.extend(prizes.into_iter().map(|prize| (prize, 0.0)));
            }
        }
        let mut seen = FxHashSet::default();
        let mut names = Vec::new();
        for (prize, chance) in chances.into_iter().filter(|it| seen.insert(it.0.name(catalogue))) {
            names.extend(
                name_of(prize, catalogue)
                    .map(|name| (name, chance, prize.copies_in(player, catalogue))),
            );
        }
        sort::by(&mut names, |a, b| b.0.0.cmp(&a.0.0).then(a.1.total_cmp(&b.1)));

        let mut groups: Vec<Vec<Name<'a>>> = Vec::new();
        let mut positions = FxHashMap::default();
        for (name, _, owned) in names {
            let draws = draws_by_name.get(&name).filter(|draws| !draws.is_in_a_pack);
            let position = match draws {
                Some(draws) => *positions.entry((draws, owned)).or_insert(groups.len()),
                None => groups.len(),
            };
            if position == groups.len() {
                groups.push(Vec::new());
            }
            groups[position].push(name);
        }
        let parts = groups.len().min(PARTS_TO_A_BUDGET);
        groups.into_iter().filter_map(move |names| {
            let (what, name) = names[0];
            let goal = if what == Sighted::Card { Goal::card(name) } else { Goal::item(name) };
            Some((names, self.subject(&context).until(&goal, Budget::whole().part(parts)).ok()?))
        })
    }
}

pub(super) fn name_of(prize: Prize, catalogue: &Catalogue) -> Option<Name<'_>> {
    match prize {
        Prize::Card(card) => Some((Sighted::Card, catalogue.card_ref(card).name())),
        Prize::Item(item) => Some((Sighted::Item, catalogue.label(item))),
        Prize::UnknownItem { .. } => None,
    }
}

fn draws_by_name<'a>(table: &'a PlayerTable, context: &Context<'_>) -> FxHashMap<Name<'a>, Draws> {
    let resolver = &table.resolver;
    let catalogue = resolver.catalogue();
    let name_of = |prize| name_of(prize, catalogue);
    let mut draws_by_name = FxHashMap::<Name<'a>, Draws>::default();
    let values = context.values(table);
    let mut position = 0;
    // The context has neither the enemy's decks nor the values that variables will come to.
    let mut are_pools_known = true;
    visit_all(&table.entries, |entry| {
        position += 1;
        let reads_picks =
            entry.formulas_of_makeup().iter().any(|it| it.expression.facts().next().is_some());
        are_pools_known &= !entry.draws_from_deck()
            && entry.formulas_of_picks().is_empty()
            && !reads_picks
            && entry.parts().is_empty();
        let mut space = PoolSpace::default();
        match entry.payout.pool(context, &values, resolver, &mut space) {
            Some(Ok(pool)) => {
                for (prize, chance) in pool.chances(|_| true) {
                    let Some(name) = name_of(prize) else { continue };
                    draws_by_name
                        .entry(name)
                        .or_default()
                        .shares
                        .push((position, chance.to_bits()));
                }
            }
            _ => {
                let packed = own_printings(table, entry, context).into_iter().map(Prize::Card);
                for name in packed.filter_map(name_of) {
                    draws_by_name.entry(name).or_default().is_in_a_pack = true;
                }
            }
        }
    });
    if !are_pools_known {
        draws_by_name.clear();
    }
    draws_by_name
}

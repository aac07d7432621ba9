//! What keeps one card out of a pool.
//!
//! The entry's own filter is put to the card again, with conditions waived until it passes. Where
//! several entries, members of a union or copies could give the card, the nearest miss is told.

use std::fmt;

use super::bindings::visit_bound;
use super::pool::{own_printings, own_prizes};
use crate::cards::Colors;
use crate::filter::{Catalogue, Condition, Conditions, PrintingIx, Query, Scope, Union};
use crate::resolve::entry::{Entry, Payout, visit_parts};
use crate::resolve::pool::{Picks, Prize, Rules, Supply};
use crate::resolve::{Context, PlayerTable};
use crate::text::{join_words, same_name};

/// Whether an entry can give a certain card or item. It displays as a reason.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Admission {
    /// The card is in the pool.
    Admitted,
    /// The card or item would be in the pool but for these conditions.
    KeptOut(Vec<Condition>),
    /// The card or item passes, but its rarity has no weight in `rarityWeights`.
    NoRarityWeight,
    /// The card is not among the cards that the enemy's deck can drop.
    NotInEnemyDeck,
    /// The entry gives no cards, or packs that never hold this one.
    NotOffered,
    /// The card or item passes, but has no weight by the stat of `weightBy`.
    NoWeight,
    /// The card or item passes all that is fixed. A bound that reads a variable keeps it out for
    /// now, under this condition: `stats` or `not`.
    NotNow(Condition),
    /// The item is among those that the entry's parts draw from, and does not come loose.
    AsPart,
}

impl Admission {
    /// Whether only the legality stands between the card and the pool.
    pub(super) fn is_only_restricted(&self) -> bool {
        matches!(self, Self::KeptOut(causes) if causes.iter().all(|cause| cause.is_restriction()))
    }

    pub(super) fn is_restricted_by_at_most(&self, most: usize) -> bool {
        self.is_only_restricted() && matches!(self, Self::KeptOut(causes) if causes.len() <= most)
    }

    /// Lower is nearer to being admitted.
    pub(super) fn distance(&self) -> (u8, usize, usize, usize) {
        match self {
            Self::Admitted => (0, 0, 0, 0),
            Self::AsPart => (0, 1, 0, 0),
            Self::NotNow(_) => (1, 0, 0, 0),
            Self::NoRarityWeight | Self::NoWeight => (2, 0, 0, 0),
            Self::KeptOut(causes) => {
                let of_entry = causes.iter().filter(|cause| !cause.is_restriction());
                // These two only trim a pool. A card that fails any other is not of the entry's sort.
                let of_sort =
                    of_entry.clone().filter(|it| !matches!(it, Condition::Stats | Condition::Not));
                (3, of_sort.count(), of_entry.count(), causes.len())
            }
            Self::NotInEnemyDeck => (4, 0, 0, 0),
            Self::NotOffered => (5, 0, 0, 0),
        }
    }

    /// The admission of a card that passes once `obstacles` are waived. There are none if waiving does
    /// not help.
    fn given(obstacles: Option<Conditions>) -> Self {
        match obstacles {
            None => Self::NotOffered,
            // The card passes every condition, and yet was not found in the pool.
            Some(Conditions::NONE) => Self::NoRarityWeight,
            Some(causes) => Self::KeptOut(causes.iter().collect()),
        }
    }
}

impl fmt::Display for Admission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Admitted => f.write_str("it is in the pool"),
            Self::KeptOut(causes) => {
                let passes = if self.is_only_restricted() { "passes the filter, but " } else { "" };
                write!(
                    f,
                    "it {passes}is kept out by {}",
                    join_words(causes.iter().map(phrase), "and")
                )
            }
            Self::NotNow(cause) => {
                write!(f, "with the variables as they are, it is kept out by {}", phrase(cause))
            }
            Self::AsPart => f.write_str("it comes only as a part of another item"),
            Self::NoRarityWeight => f.write_str("its rarity has no weight in `rarityWeights`"),
            Self::NoWeight => f.write_str("it has no weight by the stat of `weightBy`"),
            Self::NotInEnemyDeck => {
                f.write_str("it is not among the cards that the enemy's deck can drop")
            }
            Self::NotOffered => f.write_str("the entry has no such card or item to give"),
        }
    }
}

/// Words what keeps one card or item out.
fn phrase(cause: &Condition) -> String {
    match cause {
        Condition::Stats => "a bound of `stats`".to_owned(),
        Condition::Not => "the filter under `not`, which it matches".to_owned(),
        _ => cause.phrase(),
    }
}

/// The nearest that `card` comes to being given by any of `entries` or those within them.
pub(super) fn admission(
    table: &PlayerTable,
    entries: &[Entry],
    card: usize,
    context: &Context<'_>,
) -> Admission {
    let mut nearest = Admission::NotOffered;
    visit_bound(table, entries, context, &mut |entry, context| {
        let found = own_admission(table, entry, card, context);
        if found.distance() < nearest.distance() {
            nearest = found;
        }
    });
    nearest
}

/// As [`admission`], for an item.
pub(super) fn item_admission(
    table: &PlayerTable,
    entries: &[Entry],
    name: &str,
    context: &Context<'_>,
) -> Admission {
    let resolver = &table.resolver;
    let catalogue = resolver.catalogue();
    let label = resolver.item(name).map(|item| catalogue.intern(&item.name));
    let mut found = vec![Admission::NotOffered];
    let is_it =
        |prize: &Prize| matches!(prize, Prize::Item(it) if same_name(catalogue.label(*it), name));
    let mut judge = |entry: &Entry, context: &Context<'_>, pool: Vec<Prize>, if_in_pool| {
        let Payout::Picks(Picks { supply: Supply::Items(source), rules, .. }) = &entry.payout
        else {
            return;
        };
        if pool.iter().any(is_it) {
            found.push(if_in_pool);
        } else if let Some(label) = label
            && let Some((printing, scope)) = resolver.item_in_scope(label)
        {
            let card = scope.catalogue().card_of(printing);
            let candidate = Candidate { card, prize: Prize::Item(label), scope, table, context };
            found.push(candidate.outside_pool(&source.union, rules));
        }
    };
    visit_bound(table, entries, context, &mut |entry, context| {
        judge(entry, context, own_prizes(table, entry, context), Admission::Admitted);
    });
    visit_parts(entries, |entry| {
        judge(entry, context, entry.payout.widest_pool(context, catalogue), Admission::AsPart);
    });
    found.into_iter().min_by_key(Admission::distance).unwrap_or(Admission::NotOffered)
}

/// A card or an item that is not in a pool.
struct Candidate<'a> {
    /// The position of the card or item in the `scope`.
    card: usize,
    prize: Prize,
    scope: Scope<'a>,
    table: &'a PlayerTable,
    context: &'a Context<'a>,
}

impl Candidate<'_> {
    /// What keeps it out of the nearest of the filters.
    fn outside_pool(&self, union: &Union, rules: &Rules) -> Admission {
        let Self { card, scope, .. } = *self;
        let resolver = &self.table.resolver;
        let player = self.context.colors;
        let values = self.context.values(self.table);
        let weight = |stat| self.prize.weight(stat, resolver.catalogue());
        let members = union.queries().iter().map(|query| {
            let Some(printing) = query.printing_of(card, scope, player, Conditions::NONE) else {
                let passes = |waive| query.printing_of(card, scope, player, waive).is_some();
                return Admission::given(union.conditions(scope).obstacles(passes));
            };
            if let Some(not_now) = why_not_now(query, printing, scope.catalogue(), player, &values)
            {
                not_now
            } else if rules.weight_by.as_deref().is_some_and(|stat| weight(stat) == 0.0) {
                Admission::NoWeight
            } else {
                Admission::NoRarityWeight
            }
        });
        members.min_by_key(Admission::distance).unwrap_or(Admission::NotOffered)
    }
}

/// Returns the moving bound that keeps out a printing which passes all else, if one does.
fn why_not_now(
    query: &Query,
    printing: PrintingIx,
    catalogue: &Catalogue,
    player: Colors,
    values: &[i64],
) -> Option<Admission> {
    if !query.moving_bounds().all(|bound| bound.passes(catalogue.card_of(printing), values)) {
        return Some(Admission::NotNow(Condition::Stats));
    }
    (!query.passes_now(printing, catalogue, player, values))
        .then_some(Admission::NotNow(Condition::Not))
}

fn own_admission(
    table: &PlayerTable,
    entry: &Entry,
    card: usize,
    context: &Context<'_>,
) -> Admission {
    let catalogue = table.resolver.catalogue();
    if own_printings(table, entry, context).iter().any(|&slot| catalogue.card_of(slot) == card) {
        return Admission::Admitted;
    }
    outside_pool(table, entry, card, context)
}

/// What keeps `card` from `entry`, given that it is not in the entry's own pool.
pub(super) fn outside_pool(
    table: &PlayerTable,
    entry: &Entry,
    card: usize,
    context: &Context<'_>,
) -> Admission {
    let scope = table.resolver.scope();
    let player = context.colors;
    let catalogue = scope.catalogue();
    match &entry.payout {
        Payout::Picks(Picks { supply: Supply::Cards(source), rules, .. }) => {
            let prize = Prize::Card(scope.legal.preferred(card));
            let candidate = Candidate { card, prize, scope, table, context };
            candidate.outside_pool(&source.union, rules)
        }
        Payout::Picks(Picks { supply: Supply::EnemyDeck(filter), .. }) => {
            let copies = filter.candidates(context.enemy_deck, catalogue).unwrap_or_default();
            let own_copies =
                copies.iter().filter(|&&copy| catalogue.card_of(copy) == card).map(|&copy| {
                    let passes = |waive| filter.query.passes_copy(copy, catalogue, player, waive);
                    let not_now =
                        why_not_now(&filter.query, copy, catalogue, player, &context.values(table));
                    let not_now = not_now.filter(|_| passes(Conditions::NONE));
                    not_now.unwrap_or_else(|| {
                        Admission::given(filter.query.conditions().obstacles(passes))
                    })
                });
            own_copies.min_by_key(Admission::distance).unwrap_or(Admission::NotInEnemyDeck)
        }
        Payout::Boosters(boosters) => {
            let sets: Vec<_> =
                catalogue.printings_of(card).map(|p| Some(catalogue.printing(p).set)).collect();
            let is_of_its_set = boosters.iter().any(|booster| sets.contains(&booster.set));
            let restrictions = scope.legal.restrictions_of(card);
            if is_of_its_set && restrictions != Conditions::NONE {
                Admission::given(Some(restrictions))
            } else {
                Admission::NotOffered
            }
        }
        _ => Admission::NotOffered,
    }
}

//! What keeps one card out of a pool.
//!
//! The entry's own filter is put to the card again, with conditions waived until it passes. Where
//! several entries, members of a union or copies could give the card, the nearest miss is told.

use std::fmt;

use super::pool::own_printings;
use crate::filter::{Condition, Conditions};
use crate::resolve::entry::{Entry, Payout, visit_all};
use crate::resolve::{Context, RewardTable};
use crate::text::join_words;

/// Whether an entry can give a certain card. It displays as a reason.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Admission {
    /// The card is in the pool.
    Admitted,
    /// It would be in the pool but for these conditions.
    KeptOut(Vec<Condition>),
    /// It passes, but its rarity has no weight in `rarityWeights`.
    NoRarityWeight,
    /// It is not among the cards that the enemy's deck can drop.
    NotInEnemyDeck,
    /// The entry gives no cards, or packs that never hold this one.
    NotOffered,
}

impl Admission {
    /// Whether only the legality stands between the card and the pool.
    fn is_only_restricted(&self) -> bool {
        matches!(self, Self::KeptOut(causes) if causes.iter().all(|cause| cause.is_restriction()))
    }

    /// Lower is nearer to being admitted.
    pub(super) fn distance(&self) -> (u8, usize, usize) {
        match self {
            Self::Admitted => (0, 0, 0),
            Self::NoRarityWeight => (1, 0, 0),
            Self::KeptOut(causes) => {
                (2, causes.iter().filter(|cause| !cause.is_restriction()).count(), causes.len())
            }
            Self::NotInEnemyDeck => (3, 0, 0),
            Self::NotOffered => (4, 0, 0),
        }
    }

    /// From the conditions that must be waived for it to pass; `None` if waiving does not help.
    fn given(obstacles: Option<Conditions>) -> Self {
        match obstacles {
            None => Self::NotOffered,
            // It passes every condition, and yet was not found in the pool.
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
                    join_words(causes.iter().map(|cause| cause.phrase()), "and")
                )
            }
            Self::NoRarityWeight => f.write_str("its rarity has no weight in `rarityWeights`"),
            Self::NotInEnemyDeck => {
                f.write_str("it is not among the cards that the enemy's deck can drop")
            }
            Self::NotOffered => f.write_str("the entry has no such card to give"),
        }
    }
}

/// The nearest that `card` comes to being given by any of `entries` or those within them.
pub(super) fn admission(
    table: &RewardTable,
    entries: &[Entry],
    card: usize,
    context: &Context<'_>,
) -> Admission {
    let mut nearest = Admission::NotOffered;
    visit_all(entries, |entry| {
        let found = own_admission(table, entry, card, context);
        if found.distance() < nearest.distance() {
            nearest = found;
        }
    });
    nearest
}

fn own_admission(
    table: &RewardTable,
    entry: &Entry,
    card: usize,
    context: &Context<'_>,
) -> Admission {
    let scope = table.resolver.scope();
    let player = context.colors;
    let catalogue = scope.catalogue();
    if own_printings(table, entry, context).iter().any(|&slot| catalogue.card_of(slot) == card) {
        return Admission::Admitted;
    }
    match &entry.payout {
        Payout::Cards { source, .. } => {
            let conditions = source.union.conditions(scope);
            let members = source.union.queries().iter().map(|query| {
                Admission::given(
                    conditions
                        .obstacles(|waive| query.printing_of(card, scope, player, waive).is_some()),
                )
            });
            members.min_by_key(Admission::distance).unwrap_or(Admission::NotOffered)
        }
        Payout::DeckCards(filter, ..) => {
            let copies = filter.candidates(context.enemy_deck, catalogue).unwrap_or_default();
            let own_copies =
                copies.iter().filter(|&&copy| catalogue.card_of(copy) == card).map(|&copy| {
                    let passes = |waive| filter.query.passes_copy(copy, catalogue, player, waive);
                    Admission::given(filter.query.conditions().obstacles(passes))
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

//! The cards that an entry can give, and why there are no more.

use std::fmt;

use super::why::{self, Admission};
use crate::diagnostic::{Error, Location, Severity};
use crate::filter::{CardRef, Condition, Conditions, PrintingIx};
use crate::resolve::entry::{Entry, Payout, visit_all};
use crate::resolve::{Context, RewardTable, ShortfallCause};

/// The cards that one entry can give, from [`RewardTable::pools`].
pub struct Pool<'a> {
    table: &'a RewardTable,
    entry: &'a Entry,
    context: Context<'a>,
    cards: Vec<PoolCard<'a>>,
}

/// One card of a [`Pool`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PoolCard<'a> {
    /// The printing that is granted.
    pub card: CardRef<'a>,
    /// Its copies, where the entry draws from a deck; otherwise 1.
    pub weight: u32,
}

/// How an entry's conditions narrow its pool, counted in names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Funnel {
    /// The cards before any condition.
    pub start: usize,
    /// Each condition, with the cards left once it and those before it apply.
    pub steps: Vec<(Condition, usize)>,
    /// Each condition whose removal alone would enlarge the pool, with the size that it would have.
    pub remedies: Vec<(Condition, usize)>,
}

impl RewardTable {
    /// The pool of each entry, in order. Of the context, the enemy's deck and the player's colours
    /// count. For an entry that holds packs or other entries, it is every card that they can give.
    pub fn pools<'a>(&'a self, context: &Context<'a>) -> impl Iterator<Item = Pool<'a>> + use<'a> {
        let context = *context;
        self.entries.iter().map(move |entry| Pool::new(self, entry, context))
    }
}

impl<'a> Pool<'a> {
    pub(super) fn new(table: &'a RewardTable, entry: &'a Entry, context: Context<'a>) -> Self {
        let mut slots = Vec::new();
        visit_all(std::slice::from_ref(entry), |leaf| add_slots(table, leaf, &context, &mut slots));
        slots.sort_unstable();
        if !matches!(entry.payout, Payout::Cards { .. } | Payout::DeckCards(..) | Payout::Pack(_)) {
            slots.dedup();
        }
        let catalogue = table.resolver.catalogue();
        let card = |copies: &[_]| PoolCard {
            card: catalogue.card_ref(copies[0]),
            weight: copies.len() as u32,
        };
        Self { table, entry, context, cards: slots.chunk_by(PartialEq::eq).map(card).collect() }
    }

    /// The cards, sorted by name. Empty for an entry that gives no cards.
    pub fn cards(&self) -> &[PoolCard<'a>] {
        &self.cards
    }

    /// The entry's `type`.
    pub fn entry_type(&self) -> &'static str {
        self.entry.site.kind.name()
    }

    /// Where the entry was written.
    pub fn location(&self) -> Location {
        self.entry.site.location()
    }

    /// Why the entry has no cards, if it should have some.
    pub fn why_empty(&self) -> Option<&'a str> {
        let catalogue = self.table.resolver.catalogue();
        match &self.entry.payout {
            _ if !self.cards.is_empty() => None,
            Payout::Cards { source, .. } => Some(catalogue.label(source.why_empty?)),
            Payout::Barren(_, why) => Some(catalogue.label(*why)),
            Payout::DeckCards(filter, ..) => {
                let cause = filter.candidates(self.context.enemy_deck, catalogue).err();
                Some(cause.unwrap_or(ShortfallCause::EmptyPool).reason())
            }
            _ => None,
        }
    }

    /// What each filter and restriction leaves. `None` unless the entry is a `card`, a `union`, or
    /// a `deckCard` with a deck.
    pub fn funnel(&self) -> Option<Funnel> {
        let (scope, player) = (self.table.resolver.scope(), self.context.colors);
        match &self.entry.payout {
            Payout::Cards { source, .. } => {
                Some(Funnel::new(source.union.conditions(scope), |waive| {
                    source.union.size(scope, player, waive)
                }))
            }
            Payout::DeckCards(filter, ..) => {
                let catalogue = scope.catalogue();
                let mut copies =
                    filter.candidates(self.context.enemy_deck, catalogue).ok()?.to_vec();
                copies.sort_unstable();
                Some(Funnel::new(filter.query.conditions(), |waive| {
                    let passes =
                        |&copy: &_| filter.query.passes_copy(copy, catalogue, player, waive);
                    catalogue
                        .count_names(&copies.iter().copied().filter(passes).collect::<Vec<_>>())
                }))
            }
            _ => None,
        }
    }

    /// Whether the entry can give the card of this name, and if not, what keeps it out.
    ///
    /// # Errors
    /// If no card has the name.
    pub fn why(&self, name: &str) -> Result<Admission, Error> {
        let catalogue = self.table.resolver.catalogue();
        let card = catalogue
            .find_card(name)
            .ok_or_else(|| catalogue.unknown_card(name).with_severity(Severity::Error))?;
        Ok(why::admission(self.table, std::slice::from_ref(self.entry), card, &self.context))
    }
}

impl fmt::Debug for Pool<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Pool").field(&self.cards).finish()
    }
}

impl Funnel {
    fn new(conditions: Conditions, size: impl Fn(Conditions) -> usize) -> Self {
        let (start, steps) = conditions.funnel(&size);
        Self { start, steps, remedies: conditions.remedies(&size) }
    }
}

/// Adds the printings that `entry` itself, as opposed to those within it, draws from.
pub(super) fn add_slots(
    table: &RewardTable,
    entry: &Entry,
    context: &Context<'_>,
    slots: &mut Vec<PrintingIx>,
) {
    let catalogue = table.resolver.catalogue();
    match &entry.payout {
        Payout::Cards { source, .. } => slots.extend(&*source.pool(context.colors).slots),
        Payout::DeckCards(filter, _, weights) => {
            let mut buffer = Vec::new();
            let copies = filter
                .pool(context.enemy_deck, context.colors, catalogue, &mut buffer)
                .unwrap_or_default();
            let has_weight = |&&copy: &_| {
                weights.as_ref().is_none_or(|all| all[catalogue.printing(copy).rarity as usize] > 0)
            };
            slots.extend(copies.iter().filter(has_weight));
        }
        Payout::Pack(pack) => slots.extend(&pack.cards),
        Payout::Boosters(boosters) => {
            slots.extend(
                boosters.iter().flat_map(|booster| &booster.slots).flat_map(|slot| &slot.cards),
            );
        }
        _ => {}
    }
}

//! The cards and items that an entry can give, and why there are no more.

use std::{fmt, slice};

use super::bindings::visit_bound;
use super::why::{self, Admission};
use crate::diagnostic::{Error, Location};
use crate::filter::{CardRef, Condition, Conditions, ItemRef, PrintingIx};
use crate::resolve::entry::{Entry, Payout, visit_all, visit_parts};
use crate::resolve::pool::{Prize, Supply};
use crate::resolve::terms::PoolSpace;
use crate::resolve::{Context, Holdings, PlayerTable, PreparedDeck};
use crate::spec::RewardSpec;
use crate::text::same_name;

/// The cards and items that one entry can give, from [`PlayerTable::pools`] or
/// [`RewardSource::pools`](crate::RewardSource::pools).
pub struct Pool<'a> {
    table: &'a PlayerTable,
    entry: &'a Entry,
    context: Context<'a>,
    /// Stands in for the context's.
    deck: Option<PreparedDeck>,
    cards: Vec<PoolCard<'a>>,
}

/// One card of a [`Pool`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PoolCard<'a> {
    /// The printing that is granted.
    pub card: CardRef<'a>,
    /// The card's copies, where the entry draws from a listed deck, or the most in any one of several;
    /// otherwise 1.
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

impl PlayerTable {
    /// The pool of each entry, in order. Of the context, the enemy's deck and the player's colours
    /// count. For an entry that holds packs or other entries, it is every card that they can give.
    pub fn pools<'a>(
        &'a self,
        player: &'a dyn Holdings,
        context: &Context<'a>,
    ) -> impl Iterator<Item = Pool<'a>> + use<'a> {
        let context = context.about(player);
        self.entries.iter().map(move |entry| Pool::new(self, entry, context, None))
    }
}

impl<'a> Pool<'a> {
    pub(super) fn new(
        table: &'a PlayerTable,
        entry: &'a Entry,
        context: Context<'a>,
        deck: Option<PreparedDeck>,
    ) -> Self {
        let mut pool = Self { table, entry, context, deck, cards: Vec::new() };
        let mut slots = Vec::new();
        visit_bound(table, slice::from_ref(entry), &pool.context(), &mut |inner, context| {
            slots.extend(own_printings(table, inner, context));
        });
        slots.sort_unstable();
        let has_copies = entry.draws_from_database()
            || entry.draws_from_deck()
            || matches!(entry.payout, Payout::Pack(_));
        if !has_copies || entry.bindings().iter().any(|it| it.value.is_drawn()) {
            slots.dedup();
        }
        for copies in slots.chunk_by(PartialEq::eq) {
            let card = table.resolver.catalogue().card_ref(copies[0]);
            pool.cards.push(PoolCard { card, weight: copies.len() as u32 });
        }
        pool
    }

    fn context(&self) -> Context<'_> {
        self.deck.as_ref().map_or(self.context, |deck| self.context.enemy_deck(deck))
    }

    /// The cards, sorted by name. Empty for an entry that gives no cards.
    pub fn cards(&self) -> &[PoolCard<'a>] {
        &self.cards
    }

    /// The items, sorted by name, without those that the catalogue lacks.
    pub fn items(&self) -> Vec<ItemRef<'a>> {
        let mut prizes = Vec::new();
        visit_bound(
            self.table,
            slice::from_ref(self.entry),
            &self.context(),
            &mut |inner, context| {
                prizes.extend(own_prizes(self.table, inner, context));
            },
        );
        self.sorted_items(prizes)
    }

    /// The items that its parts draw from, at any depth and for any owner, sorted by name.
    pub fn parts(&self) -> Vec<ItemRef<'a>> {
        let mut prizes = Vec::new();
        visit_parts(slice::from_ref(self.entry), |inner| {
            prizes.extend(inner.payout.widest_pool(&self.context, self.table.resolver.catalogue()));
        });
        self.sorted_items(prizes)
    }

    fn sorted_items(&self, prizes: Vec<Prize>) -> Vec<ItemRef<'a>> {
        let item = |prize| match prize {
            Prize::Item(name) => Some(self.table.resolver.catalogue().item_ref(name)),
            Prize::Card(_) | Prize::UnknownItem { .. } => None,
        };
        let mut items = Vec::from_iter(prizes.into_iter().filter_map(item));
        items.sort_by_key(|item| item.name());
        items.dedup();
        items
    }

    /// The entry's `type`.
    pub fn entry_type(&self) -> &'static str {
        self.entry.site.kind.name()
    }

    /// As [`PlayerTable::depends_on_difficulty`], for what this entry pays.
    pub fn depends_on_difficulty(&self) -> bool {
        self.entry.depends_on_difficulty()
            || (self.table.drops_depend_on_difficulty() && self.table.has_memory())
    }

    /// Where the entry was written.
    pub fn location(&self) -> Location {
        self.entry.site.location()
    }

    /// The entry as its file has it. `None` if it was built in code, or could not be read.
    pub fn written(&self) -> Option<RewardSpec> {
        self.entry.site.written()
    }

    /// Whether a probability or a count of 0 keeps the entry from ever paying.
    pub fn is_switched_off(&self) -> bool {
        self.entry.is_switched_off()
    }

    /// Why the entry has no cards, if it should have some.
    pub fn why_empty(&self) -> Option<&'a str> {
        let catalogue = self.table.resolver.catalogue();
        if let Payout::Barren(_, why) = &self.entry.payout {
            return Some(catalogue.label(*why));
        }
        let resolver = &self.table.resolver;
        let mut reasons = Vec::new();
        visit_bound(
            self.table,
            slice::from_ref(self.entry),
            &self.context(),
            &mut |inner, context| {
                if inner.id() == self.entry.id() {
                    let mut space = PoolSpace::default();
                    let pool = inner.payout.pool(
                        context,
                        &context.values(self.table),
                        resolver,
                        &mut space,
                    );
                    reasons.push(pool.and_then(Result::err));
                }
            },
        );
        let empty = reasons.into_iter().collect::<Option<Vec<_>>>()?.pop()?;
        Some(empty.reason.map_or(empty.cause.reason(), |reason| catalogue.label(reason)))
    }

    /// What each filter and restriction leaves. `None` unless the entry is a `card`, a `union`, a
    /// `deckCard` with a deck, or an `item` with no name. Bounds that read variables are left out.
    pub fn funnel(&self) -> Option<Funnel> {
        let scope = self.table.resolver.scope();
        let player = self.context.colors;
        match self.entry.payout.supply()? {
            Supply::Cards(source) => Some(Funnel::new(source.union.conditions(scope), |waive| {
                source.union.size(scope, player, waive)
            })),
            Supply::Items(source) if !source.union.queries().is_empty() => {
                let scope = self.table.resolver.item_scope()?;
                let size = |waive| source.union.size(scope, player, waive);
                Some(Funnel::new(source.union.conditions(scope), size))
            }
            Supply::EnemyDeck(filter) => {
                let catalogue = scope.catalogue();
                let mut copies =
                    filter.candidates(self.context().enemy_deck, catalogue).ok()?.to_vec();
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

    /// Whether the entry can give the card or item of this name, and if not, what keeps it out.
    ///
    /// # Errors
    /// If no card or item has the name.
    pub fn why(&self, name: &str) -> Result<Admission, Error> {
        let resolver = &self.table.resolver;
        let entries = slice::from_ref(self.entry);
        let context = self.context();
        let card = resolver.catalogue().find_card(name);
        let of_card = card.map(|card| why::admission(self.table, entries, card, &context));
        let is_item =
            resolver.item(name).is_some() || item_names(self.table).any(|it| same_name(it, name));
        let of_item = is_item.then(|| why::item_admission(self.table, entries, name, &context));
        let nearest = of_card.into_iter().chain(of_item).min_by_key(Admission::distance);
        Ok(nearest.ok_or_else(|| resolver.unknown_card_or_item(name, item_names(self.table)))?)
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

/// The printings that `entry` itself, as opposed to those within it, draws from.
pub(super) fn own_printings(
    table: &PlayerTable,
    entry: &Entry,
    context: &Context<'_>,
) -> Vec<PrintingIx> {
    match &entry.payout {
        Payout::Picks(_) if !entry.draws_items() => {
            let card = |prize| if let Prize::Card(card) = prize { Some(card) } else { None };
            own_prizes(table, entry, context).into_iter().filter_map(card).collect()
        }
        payout => payout.packed_cards().collect(),
    }
}

/// The loose cards or items that `entry` itself draws from, with the variables as they are.
pub(super) fn own_prizes(table: &PlayerTable, entry: &Entry, context: &Context<'_>) -> Vec<Prize> {
    let resolver = &table.resolver;
    let mut space = PoolSpace::default();
    match entry.payout.pool(context, &context.values(table), resolver, &mut space) {
        Some(Ok(pool)) => pool.chances(|_| true).into_iter().map(|(prize, _)| prize).collect(),
        _ => Vec::new(),
    }
}

/// Whether any entry of `table` draws from a printing of `card`, for some values of the variables.
pub(super) fn draws_from(table: &PlayerTable, card: usize, context: &Context<'_>) -> bool {
    let catalogue = table.resolver.catalogue();
    let printings: Vec<_> = catalogue.printings_of(card).collect();
    let is_it = |prize: Prize| matches!(prize, Prize::Card(it) if printings.contains(&it));
    let mut found = false;
    visit_all(&table.entries, |entry| {
        found = found
            || match entry.payout.rules() {
                Some(_) => entry.payout.widest_pool(context, catalogue).into_iter().any(is_it),
                None => {
                    own_printings(table, entry, context).iter().any(|it| printings.contains(it))
                }
            };
    });
    found
}

/// The items that the entries can pick in some moment, and the unknown ones that they name.
pub(super) fn item_names(table: &PlayerTable) -> impl Iterator<Item = &str> {
    let mut names = Vec::new();
    visit_all(&table.entries, |entry| {
        names.extend(entry.payout.item_names().map(|name| table.resolver.catalogue().label(name)));
    });
    names.into_iter()
}

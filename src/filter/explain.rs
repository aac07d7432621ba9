//! The queries behind one entry: their joined pool, and why it is no larger.

use std::sync::Arc;

use super::{Condition, Conditions, PrintingIx, Query, Scope};
use crate::cards::Colors;
use crate::text::join_words;

/// What an entry with filters draws from.
pub(crate) enum Union {
    /// A `card` or `item` entry, in which a deck's copies weigh.
    Lone(Arc<Query>),
    /// A `union`, in which a name counts once.
    Members(Vec<Arc<Query>>),
}

impl Union {
    pub(crate) fn queries(&self) -> &[Arc<Query>] {
        match self {
            Self::Lone(query) => std::slice::from_ref(query),
            Self::Members(queries) => queries,
        }
    }

    /// Whether a card can stand in the pool more than once.
    pub(crate) fn may_repeat(&self) -> bool {
        matches!(self, Self::Lone(query) if query.conditions().has(Condition::SourceDeck))
    }

    pub(crate) fn pool(
        &self,
        scope: Scope<'_>,
        player: Colors,
        waive: Conditions,
    ) -> Vec<PrintingIx> {
        let members = match self {
            Self::Lone(query) => return query.pool(scope, player, waive),
            Self::Members(members) => members,
        };
        let mut seen = scope.index.no_cards();
        let mut pool = Vec::new();
        for member in members {
            for printing in member.pool(scope, player, waive) {
                let is_repeat = seen.put(scope.catalogue().card_of(printing));
                if !is_repeat {
                    pool.push(printing);
                }
            }
        }
        // A stable sort merges the members' sorted runs.
        pool.sort();
        pool
    }

    /// Whether a printing of the pool also passes the bounds that read variables.
    pub(crate) fn passes_now(
        &self,
        printing: PrintingIx,
        scope: Scope<'_>,
        player: Colors,
        values: &[i64],
    ) -> bool {
        let catalogue = scope.catalogue();
        let card = catalogue.card_of(printing);
        let passes = |query: &Query| query.passes_now(printing, catalogue, player, values);
        match self {
            Self::Lone(query) => passes(query),
            Self::Members(members) => members.iter().any(|member| {
                member.printing_of(card, scope, player, Conditions::NONE).is_some()
                    && passes(member)
            }),
        }
    }

    /// Everything that may be keeping cards out.
    pub(crate) fn conditions(&self, scope: Scope<'_>) -> Conditions {
        let fields = self.queries().iter().flat_map(|query| query.conditions().iter());
        fields.chain(scope.legal.in_force.iter()).collect()
    }

    /// How many names the pool has when `waive` is waived.
    pub(crate) fn size(&self, scope: Scope<'_>, player: Colors, waive: Conditions) -> usize {
        scope.catalogue().count_names(&self.pool(scope, player, waive))
    }

    /// Says why the pool is empty, and what would fill it.
    pub(crate) fn why_empty(&self, scope: Scope<'_>, player: Colors) -> String {
        let conditions = self.conditions(scope);
        let size = |waive| self.size(scope, player, waive);
        let noun = scope.catalogue().noun;
        let cards = |size: usize| format!("{size} {noun}{}", if size == 1 { "" } else { "s" });
        let (restrictions, fields): (Vec<_>, Vec<_>) =
            conditions.remedies(size).into_iter().partition(|(cause, _)| cause.is_restriction());
        if !restrictions.is_empty() {
            let causes = restrictions.iter().map(|&(cause, size)| {
                format!("{} keeps out the {} that would pass", cause.phrase(), cards(size))
            });
            return join_words(causes, "and");
        }
        if let [(Condition::CardName, _)] = fields[..] {
            return "`cardName` matches no card".to_owned();
        }
        if !fields.is_empty() {
            let remedies =
                fields.iter().map(|&(cause, size)| format!("{} without `{cause}`", cards(size)));
            return format!("no {noun} passes; there would be {}", join_words(remedies, "or"));
        }
        match conditions.obstacles(|waive| size(waive) > 0) {
            Some(causes) => {
                let causes = join_words(causes.iter().map(Condition::phrase), "and");
                format!("no {noun} passes, on account of {causes}")
            }
            None => format!("there are no {noun}s"),
        }
    }
}

impl Conditions {
    /// The size with all of these waived, then the size as each comes into force in turn.
    pub(crate) fn funnel(self, size: impl Fn(Self) -> usize) -> (usize, Vec<(Condition, usize)>) {
        let mut waived = self;
        let step = |condition| {
            waived = waived.without(condition);
            (condition, size(waived))
        };
        (size(self), self.iter().map(step).collect())
    }

    /// Each of these that would alone, if waived, make the pool larger, and the size it would have.
    pub(crate) fn remedies(self, size: impl Fn(Self) -> usize) -> Vec<(Condition, usize)> {
        let actual = size(Self::NONE);
        let waived = self.iter().map(|condition| (condition, size(Self::NONE.with(condition))));
        waived.filter(|&(_, size)| size > actual).collect()
    }

    /// Those of these that must be waived for `succeeds` to hold. `None` if all are not enough.
    pub(crate) fn obstacles(self, succeeds: impl Fn(Self) -> bool) -> Option<Self> {
        if succeeds(Self::NONE) {
            return Some(Self::NONE);
        }
        if !succeeds(self) {
            return None;
        }
        // Start with all waived, and put each back into force unless that fails. It takes two
        // rounds, since a restriction changes the printing that `rarity` is tested on.
        let mut waived = self;
        for condition in self.iter().chain(self.iter()) {
            if succeeds(waived.without(condition)) {
                waived = waived.without(condition);
            }
        }
        Some(waived)
    }
}

//! What an offer's rolls took to be true of the player.

use crate::resolve::entry::visit_all;
use crate::resolve::{Holdings, Loot, PlayerTable, Resolver};

/// An offer is accepted some time after it is rolled. If the player has changed in between, two
/// offers could both pay a bonus for the first time, or both pass one `maxOwned`.
#[derive(Clone, Debug, Default)]
pub(super) struct Premises {
    /// What the player's memory had for each variable that the tables read or set.
    variables: Vec<(String, Option<i64>)>,
    /// The player's run of misses under each `pity` of the tables.
    misses: Vec<(String, u32)>,
    /// The player's copies of each card that was granted by a table which goes by what is owned.
    cards: Vec<(String, u32)>,
    /// The player's copies of each such item.
    items: Vec<(String, u32)>,
}

impl Premises {
    /// Notes all that bore on `loot`, which `table` paid.
    pub(super) fn note(&mut self, table: &PlayerTable, loot: &Loot, player: &dyn Holdings) {
        let declared = &table.resolver.0.variables;
        let memory = player.memory();
        for name in table.variables.iter().map(|&slot| declared.at(slot).0) {
            self.variables.push((name.to_owned(), memory.variable(name)));
        }
        let mut reads_holdings = false;
        visit_all(&table.entries, |entry| {
            if let Some(pity) = entry.pity() {
                self.misses.push((pity.key.clone(), memory.misses(&pity.key)));
            }
            reads_holdings |= entry.payout.rules().is_some_and(|rules| rules.reads_holdings());
        });
        if reads_holdings {
            for card in loot.cards() {
                self.cards.push((card.name().to_owned(), player.card_copies(card)));
            }
            for (item, _) in loot.items() {
                self.items.push((item.name().to_owned(), player.item_copies(item.name())));
            }
        }
    }

    /// Whether `player` remembers the same, and has gained no copy of what is offered.
    pub(super) fn hold_for(&self, player: &(impl Holdings + ?Sized), resolver: &Resolver) -> bool {
        let memory = player.memory();
        let card_copies = |name| resolver.card(name).map_or(0, |card| player.card_copies(card));
        self.variables.iter().all(|(name, value)| memory.variable(name) == *value)
            && self.misses.iter().all(|(key, misses)| memory.misses(key) == *misses)
            && self.cards.iter().all(|(name, copies)| card_copies(name) <= *copies)
            && self.items.iter().all(|(name, copies)| player.item_copies(name) <= *copies)
    }
}

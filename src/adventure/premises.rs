//! What an offer's rolls took to be true of the player.

use crate::resolve::entry::visit_all;
use crate::resolve::{Holdings, Loot, Memory, PlayerTable, Resolver};

/// An offer is accepted some time after it is rolled. If the player has changed in between, two
/// offers could both pay a bonus for the first time, or both pass one `maxOwned`.
#[derive(Clone, Debug)]
pub(super) struct Premises {
    memory: Memory,
    /// The names of the variables that the tables read or set.
    variables: Vec<String>,
    /// The keys of the tables' pity counters.
    pity_keys: Vec<String>,
    /// The player's copies of each card that was granted by a table which goes by what is owned.
    cards: Vec<(String, u32)>,
    /// The player's copies of each such item.
    items: Vec<(String, u32)>,
}

impl Premises {
    pub(super) fn new(player: &dyn Holdings) -> Self {
        Self {
            memory: player.memory().clone(),
            variables: Vec::new(),
            pity_keys: Vec::new(),
            cards: Vec::new(),
            items: Vec::new(),
        }
    }

    /// Notes all that bore on `loot`, which `table` paid.
    pub(super) fn note(&mut self, table: &PlayerTable, loot: &Loot, player: &dyn Holdings) {
        let declared = &table.resolver.0.variables;
        self.variables.extend(table.variables.iter().map(|&slot| declared.at(slot).0.to_owned()));
        let mut reads_holdings = false;
        visit_all(&table.entries, |entry| {
            self.pity_keys.extend(entry.widest_terms().pity.map(|pity| pity.key.clone()));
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
        let (then, now) = (&self.memory, player.memory());
        let card_copies = |name| resolver.card(name).map_or(0, |card| player.card_copies(card));
        self.variables.iter().all(|name| now.variable(name) == then.variable(name))
            && self.pity_keys.iter().all(|key| now.misses(key) == then.misses(key))
            && self.cards.iter().all(|(name, copies)| card_copies(name) <= *copies)
            && self.items.iter().all(|(name, copies)| player.item_copies(name) <= *copies)
    }
}

//! A simulated player, who rolls as the game does.

use rustc_hash::FxHashMap;

use crate::analysis::odds::decks::EnemyDeck;
use crate::analysis::odds::study::Study;
use crate::analysis::odds::summarizers;
use crate::filter::{CardRef, Catalogue};
use crate::resolve::pool::Name;
use crate::resolve::{Holdings, Loot, Memory};
use crate::rng::RewardRng;
use crate::rng::sample::below;

pub(super) struct Player<'a> {
    study: &'a Study<'a>,
    rng: RewardRng,
    collection: Collection<'a>,
    /// The loot of the last roll.
    pub(super) loot: Loot,
    work_of_a_roll: f64,
    rolls: u64,
    grants: u64,
}

/// The player's holdings at first, the copies that they have kept since, and a memory of their own.
struct Collection<'a> {
    at_first: &'a dyn Holdings,
    catalogue: &'a Catalogue,
    kept: FxHashMap<Name, u32>,
    memory: Memory,
}

/// Returns the mean work of a roll, against the deck for which it is greatest.
pub(super) fn work_of_a_roll(study: &Study<'_>) -> f64 {
    let against = |deck: &EnemyDeck<'_>| {
        summarizers::work_of_a_roll(&deck.widest_model(study.model())) + deck.work_to_build()
    };
    study.decks.iter().map(against).fold(1.0, f64::max)
}

impl<'a> Player<'a> {
    pub(super) fn new(study: &'a Study<'a>, rng: RewardRng) -> Self {
        let at_first = study.context.player();
        let catalogue = study.table.resolver.catalogue();
        let mut player = Self {
            study,
            rng,

            collection: Collection {
                at_first,
                catalogue,
                kept: FxHashMap::default(),
                memory: at_first.memory().clone(),
            },
            loot: Loot::new(),
            work_of_a_roll: work_of_a_roll(study),
            rolls: 0,
            grants: 0,
        };
        player.start_over();
        player
    }

    /// Puts the variables, the pity counters and the collection back as they were at first.
    pub(super) fn start_over(&mut self) {
        self.reset_variables();
        self.collection.memory.copy_misses_from(self.collection.at_first.memory());
        self.collection.kept.clear();
    }

    pub(super) fn reset_variables(&mut self) {
        let declared = &self.study.table.resolver.0.variables;
        let remembered = self.collection.memory.slots_mut(declared);
        for &slot in &*self.study.table.variables {
            remembered[slot] = Some(self.study.first_values[slot]);
        }
    }

    /// Rolls the table against one of the enemy's decks.
    pub(super) fn roll(&mut self) {
        let Study { table, context, decks, .. } = self.study;

        let generated;
        let context = match &decks[below(&mut self.rng, decks.len() as u32) as usize] {
            EnemyDeck::OfContext => *context,
            EnemyDeck::Listed(deck) => context.enemy_deck(deck),
            EnemyDeck::Generated(deck) => {
                generated = deck.build(&mut self.rng);
                context.enemy_deck(&generated)
            }
        };
        table.roll_into(&mut self.collection, &context, &mut self.rng, &mut self.loot);
        self.rolls += 1;
        self.grants += (self.loot.len() + self.loot.contents.pack_cards.len()) as u64;
    }

    /// Rolls, and adds the cards and items to the collection, with those in packs.
    pub(super) fn roll_and_keep(&mut self) {
        self.roll();
        if !self.study.dependencies.has_limits {
            return;
        }
        let Collection { catalogue, kept, .. } = &mut self.collection;
        let contents = &self.loot.contents;
        for (prize, _) in contents.grants.iter().flat_map(|&paid| contents.prizes(paid)) {
            let copies = kept.entry(prize.name(catalogue)).or_default();
            *copies = copies.saturating_add(1);
        }
    }

    /// Returns the work of all the rolls so far. The grants tell it better than the expected work
    /// does where variables have made the amounts grow.
    pub(super) fn work(&self) -> u64 {
        self.grants.max((self.rolls as f64 * self.work_of_a_roll) as u64)
    }
}

impl Collection<'_> {
    fn with_kept(&self, name: Name, at_first: u32) -> u32 {
        at_first.saturating_add(self.kept.get(&name).copied().unwrap_or(0))
    }
}

impl Holdings for Collection<'_> {
    fn card_copies(&self, card: CardRef<'_>) -> u32 {
        let name = Name::Card(self.catalogue.card_of(card.printing) as u32);
        self.with_kept(name, self.at_first.card_copies(card))
    }

    fn item_copies(&self, name: &str) -> u32 {
        let label = self.catalogue.intern(name);
        self.with_kept(Name::Item(label), self.at_first.item_copies(name))
    }

    fn memory(&self) -> &Memory {
        &self.memory
    }

    fn memory_mut(&mut self) -> &mut Memory {
        &mut self.memory
    }
}

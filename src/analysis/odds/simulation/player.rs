//! A simulated player, who rolls as the game does.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use crate::analysis::budget::Work;
use crate::analysis::odds::decks::EnemyDeck;
use crate::analysis::odds::steps::Settled;
use crate::analysis::odds::study::Study;
use crate::analysis::odds::summarizers;
use crate::filter::{CardRef, Catalogue};
use crate::resolve::entry::visit_all;
use crate::resolve::loot::{Contents, Copies};
use crate::resolve::pool::Name;
use crate::resolve::{Holdings, Loot, Memory, Watch};
use crate::rng::sample::below;
use crate::rng::{RandomSource, RewardRng};

pub(super) struct Player<'a> {
    study: &'a Study<'a>,
    rng: RewardRng,
    collection: Collection<'a>,
    /// The loot of the last roll.
    pub(super) loot: Loot,
    work_of_a_roll: f64,
    rolls: u64,
    /// The probability of the settled states up to and with each, in a study of the long run.
    shares_so_far: Vec<f64>,
    grants: u64,
}

/// The player's holdings at first, the copies that they have kept since, and a memory of their own.
struct Collection<'a> {
    at_first: &'a dyn Holdings,
    catalogue: &'a Catalogue,
    kept: FxHashMap<Name, u32>,
    /// How many copies of each name can be kept beside those at first.
    room: FxHashMap<Name, u32>,
    memory: Memory,
    /// How often the rolls have looked up the copies of a name, or something in the memory.
    look_ups: Cell<usize>,
}

/// Returns the mean work of a roll, against the deck for which it is greatest.
fn work_of_a_roll(study: &Study<'_>) -> f64 {
    let against = |deck: &EnemyDeck<'_>| {
        summarizers::work_of_a_roll(&deck.widest_model(study.model())) + deck.work_to_build()
    };
    study.decks.iter().map(against).fold(1.0, f64::max)
}

impl<'a> Player<'a> {
    pub(super) fn new(study: &'a Study<'a>, rng: RewardRng) -> Self {
        let at_first = study.context.player();
        let catalogue = study.table.resolver.catalogue();
        let shares = study.settled.iter().flat_map(|settled| settled.shares.iter());
        let add_up = |sum: &mut f64, &(_, share): &(_, f64)| {
            *sum += share;
            Some(*sum)
        };
        Self {
            study,
            rng,
            collection: Collection {
                at_first,
                catalogue,
                kept: FxHashMap::default(),
                room: FxHashMap::default(),
                memory: at_first.memory().clone(),
                look_ups: Cell::new(0),
            },
            loot: Loot::new(),
            work_of_a_roll: work_of_a_roll(study),
            rolls: 0,
            shares_so_far: shares.scan(0.0, add_up).collect(),
            grants: 0,
        }
    }

    /// Makes this a new player: one as they were at first, or in the long run as they are after very
    /// many rolls.
    pub(super) fn start_over(&mut self) {
        let Study { table, first_values, settled, .. } = self.study;
        let Collection { at_first, kept, memory, .. } = &mut self.collection;
        kept.clear();
        memory.copy_misses_from(at_first.memory());
        let remembered = memory.slots_mut(&table.resolver.0.variables);
        for &slot in &*table.variables {
            remembered[slot] = Some(first_values[slot]);
        }
        if let Some(settled) = settled {
            self.settle(settled);
        }
    }

    fn settle(&mut self, settled: &Settled) {
        let table = self.study.table;
        let drawn = fraction(&mut self.rng);
        let position = self.shares_so_far.partition_point(|&sum| sum <= drawn);
        let (state, _) = &settled.shares[position.min(settled.shares.len() - 1)];
        let memory = &mut self.collection.memory;
        let remembered = memory.slots_mut(&table.resolver.0.variables);
        state.values.iter().for_each(|(slot, value)| remembered[slot] = Some(value));
        state
            .misses
            .iter()
            .for_each(|(at, misses)| memory.set_misses(&settled.pity_keys[at], misses));

        let model = self.study.model();
        visit_all(&table.entries, |entry| {
            let Some(pity) =
                entry.pity().filter(|it| settled.pity_keys.binary_search(&it.key).is_err())
            else {
                return;
            };
            if let Some(terms) = model.terms(entry) {
                memory.set_misses(&pity.key, terms.misses_in_the_long_run(fraction(&mut self.rng)));
            }
        });
    }

    /// Rolls the table against one of the enemy's decks.
    pub(super) fn roll(&mut self, watch: Option<Watch<'_>>) {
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
        let Self { collection, rng, loot, .. } = self;
        match watch {
            Some(watch) => table.roll_watched(collection, &context, rng, loot, watch),
            None => table.roll_into(collection, &context, rng, loot),
        }
        self.rolls += 1;
        let Contents { grants, pack_cards, rolled, .. } = &self.loot.contents;
        self.grants +=
            (grants.len() + pack_cards.len() + rolled.items.len() + rolled.numbers.len()) as u64;
    }

    /// Rolls, and adds the cards and items to the collection, with those in packs.
    pub(super) fn roll_and_keep(&mut self) {
        self.roll(None);
        if !self.study.dependencies.depends_on_earlier_picks {
            return;
        }
        let Collection { at_first, catalogue, kept, room, look_ups, .. } = &mut self.collection;
        let resolver = &self.study.table.resolver;
        let contents = &self.loot.contents;
        for Copies { prize, count, .. } in
            contents.grants.iter().flat_map(|&paid| contents.prizes(paid))
        {
            let name = prize.name(catalogue);
            let room_for =
                || prize.most_held(resolver).saturating_sub(prize.copies_in(*at_first, catalogue));
            let copies = kept.entry(name).or_default();
            *copies = copies
                .saturating_add(count.try_into().unwrap_or(u32::MAX))
                .min(*room.entry(name).or_insert_with(room_for));
            *look_ups.get_mut() += 1;
        }
    }

    /// Returns the work of all the rolls so far, as a number of entries and grants. The grants tell
    /// it better than the expected work does where variables have made the amounts grow.
    pub(super) fn work(&self) -> usize {
        let rolled = self
            .grants
            .max(self.loot.steps_in_parts())
            .max((self.rolls as f64 * self.work_of_a_roll) as u64);
        let slots = Work::Figure.times(self.loot.slots_passed_over() as usize);
        (rolled + slots / Work::Roll.times(1)) as usize + self.collection.look_ups.get()
    }
}

/// Draws a number from 0 up to 1.
fn fraction(rng: &mut RewardRng) -> f64 {
    f64::from(rng.next_word()) / (f64::from(u32::MAX) + 1.0)
}

impl Collection<'_> {
    fn with_kept(&self, name: Name, at_first: u32) -> u32 {
        self.look_ups.set(self.look_ups.get() + 1);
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
        // A pity's counter is found by its key, and then again to be changed.
        *self.look_ups.get_mut() += 2;
        &mut self.memory
    }
}

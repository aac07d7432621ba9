//! Rolls, beside the floor, the scan and lootr.

use std::hint::black_box;
use std::thread;

use lootr::Lootr;
use lootr::drops::Drop;
use lootr::item::Item;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use spoils::adventure::Enemy;
use spoils::{Context, DeckPlan, Difficulty, Inventory, Loot, RewardRng, RewardTable};

use crate::data::Data;
use crate::floor::floor;
use crate::report::{self, Target, count};
use crate::scan::{self, Scanner};
use crate::timing::{CALLS, LONG_ROUNDS, elapsed, per_call, per_call_of, race, seconds, sprint};
use crate::{heap, picking};

/// A roll into a reused buffer, whose grants are not read.
pub fn roll(table: &RewardTable) -> impl FnMut() {
    roll_and(table, |loot| {
        black_box(loot);
    })
}

fn roll_and(table: &RewardTable, read: impl Fn(&Loot)) -> impl FnMut() {
    let (context, mut rng, mut loot) =
        black_box((Context::new(), RewardRng::from_seed(1), Loot::new()));
    move || {
        table.roll_into(&context, &mut rng, &mut loot);
        read(&loot);
    }
}

pub fn one_card(data: &Data) {
    for (entry, size) in data.small_and_large_pools() {
        let (names, table) = (data.pool(&entry), data.table(entry));
        let read = |loot: &Loot| {
            for card in loot.cards() {
                black_box((card.name(), card.set(), card.id()));
            }
        };
        let bag = Lootr::from(names.iter().map(|name| Item::named(name)).collect());
        let (drops, mut old_rng) = ([Drop::default()], picking::old_rng());
        let [floor, unread, read, lootr] = sprint([
            &mut floor(size),
            &mut per_call(roll(&table)),
            &mut per_call(roll_and(&table, read)),
            &mut per_call_of(CALLS / 10, || bag.loot_seeded(&drops, &mut old_rng)),
        ]);
        let (work, floor) = (format!("One card of {}", count(size)), ("floor", floor));
        report::times(&work, unread, floor, Target::AtMost(3.0));
        report::times(&work, unread, ("lootr", lootr), Target::FasterBy(8.0));
        report::times(
            &format!("{work}, with name, set and id read"),
            read,
            floor,
            Target::AtMost(6.0),
        );
    }
}

pub fn eight_cards(data: &Data) {
    for (entry, size) in data.small_and_large_pools() {
        let table = data.table(entry.count(8));
        let [floor, eight] = sprint([&mut floor(size), &mut per_call_of(CALLS / 4, roll(&table))]);
        let work = format!("Per card, in a roll of 8 of {}", count(size));
        report::times(&work, eight / 8.0, ("floor", floor), Target::AtMost(2.0));
    }
}

/// Each enemy is rolled once before any is rolled again, so the processor cannot learn one table.
pub fn enemies(data: &Data) {
    scan::check_agreement(data, data.enemies.iter().flat_map(|enemy| &enemy.rewards));
    let mut scanner = Scanner::new(data);
    let (mut compiled, mut scanned) = (Vec::new(), Vec::new());
    assert_eq!(data.enemies.len(), data.plane.enemies().len());
    for (written, enemy) in data.enemies.iter().zip(data.plane.enemies()) {
        let fight = enemy.encounter(0, Difficulty::NORMAL, &mut RewardRng::stream(1, &enemy.name));
        let deck = fight.deck().cloned().unwrap_or_default();
        let entries: Vec<_> = written.rewards.iter().map(scan::Entry::new).collect();
        scanned.push((entries, scanner.deck(&deck)));
        compiled.push((enemy.rewards(), data.resolver.prepare_deck(&deck)));
    }

    let (context, mut rng, mut loot) =
        black_box((Context::new(), RewardRng::from_seed(1), Loot::new()));
    let mut player = Inventory::new();
    let mut roll_all = || {
        for (table, deck) in &compiled {
            table.roll_into(&mut player, &context.enemy_deck(deck), &mut rng, &mut loot);
            black_box(&loot);
        }
    };
    let mut scan_rng = ChaCha8Rng::seed_from_u64(1);
    let mut scan_all = || -> usize {
        scanned.iter().map(|(entries, deck)| scanner.roll(entries, deck, &mut scan_rng)).sum()
    };
    let [floor, ours] = sprint([&mut floor(100), &mut per_call_of(10, &mut roll_all)]);
    let [scan] = race(LONG_ROUNDS, [&mut || seconds(&mut scan_all)]);
    let enemies = compiled.len();
    let mean = ours / enemies as f64;
    report::times("An enemy's whole loot, mean", mean, ("floor", floor), Target::AtMost(40.0));
    let work = format!("The loot of all {enemies} enemies");
    report::times(&work, ours, ("scan", scan), Target::FasterBy(250.0));
    let allocations = heap::allocations(roll_all);
    report::amount("Allocations in those rolls", &count(allocations), "0", allocations == 0);
}

/// What else a plane does while a game runs. No target is set for these.
pub fn decks_and_shops(data: &Data) {
    let (context, mut rng, mut loot) =
        black_box((Context::new(), RewardRng::from_seed(1), Loot::new()));
    let (mut player, mut deck_rng) = (Inventory::new(), rng.clone());
    let is_generated = |enemy: &&Enemy| enemy.decks().next().is_some_and(DeckPlan::is_generated);
    let enemies: Vec<_> = data.plane.enemies().iter().filter(is_generated).collect();
    let shops = data.plane.shops();
    let meet_all = || {
        for enemy in &enemies {
            black_box(enemy.encounter(0, Difficulty::NORMAL, &mut deck_rng));
        }
    };
    let roll_all = || {
        for shop in shops {
            shop.rewards().roll_into(&mut player, &context, &mut rng, &mut loot);
            black_box(&loot);
        }
    };
    let [floor, decks, stock] =
        sprint([&mut floor(100), &mut per_call_of(1, meet_all), &mut per_call_of(3, roll_all)]);
    let work = "Rolling a shop's table, boosters included, mean";
    report::times(work, stock / shops.len() as f64, ("floor", floor), Target::None);
    let work = "Generating an enemy's deck, mean";
    report::times(work, decks / enemies.len() as f64, ("floor", floor), Target::None);
}

pub fn two_threads(data: &Data) {
    let [_, (entry, size)] = data.small_and_large_pools();
    let table = data.table(entry);
    let draws = || race(60, [&mut floor(size)]);
    let rolls = || race(30, [&mut per_call(roll(&table))]);
    let [one_floor, two_floors, one, two] = race(
        200,
        [
            &mut || on_threads(1, draws),
            &mut || on_threads(2, draws),
            &mut || on_threads(1, rolls),
            &mut || on_threads(2, rolls),
        ],
    );
    let (ours, floor) = (2.0 * one / two, ("floor", 2.0 * one_floor / two_floors));
    let work = "Speed-up of two threads on one table";
    if floor.1 < 1.5 {
        // With one core to share, even a roll that took a lock would keep up.
        return report::unmeasured(work, "two cores were not idle");
    }
    report::compare(work, ours, floor, Target::AtLeast(0.9), report::factor);
}

/// The seconds until every thread has done all of `work`.
fn on_threads(threads: usize, work: impl Fn() -> [f64; 1] + Sync) -> f64 {
    elapsed(|| thread::scope(|scope| (0..threads).for_each(|_| drop(scope.spawn(&work)))))
}

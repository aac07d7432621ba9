//! Rolls, beside the floor, the scan and lootr.

use std::hint::black_box;
use std::thread;

use lootr::Lootr;
use lootr::drops::Drop;
use lootr::item::Item;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use spoils::{Context, Loot, RewardRng, RewardTable};

use crate::data::Data;
use crate::report::{self, Target, count};
use crate::scan::{self, Scanner};
use crate::timing::{LONG_ROUNDS, SHORT_ROUNDS, per_call, per_call_of, race, seconds};
use crate::{heap, picking};

/// The least that a uniform draw from `size` things can cost.
pub fn floor(size: usize) -> impl FnMut() -> u32 {
    let pool: Vec<u32> = black_box((0..size as u32).collect());
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    move || pool[rng.random_range(0..pool.len())]
}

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
        let [floor, unread, read, lootr] = race(
            SHORT_ROUNDS,
            [
                &mut per_call(floor(size)),
                &mut per_call(roll(&table)),
                &mut per_call(roll_and(&table, read)),
                &mut per_call_of(10_000, || bag.loot_seeded(&drops, &mut old_rng)),
            ],
        );
        let (work, floor) = (format!("One card of {}", count(size)), ("floor", floor));
        report::times(&work, unread, floor, Target::AtMost(4.0));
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
        let [floor, eight] = race(
            SHORT_ROUNDS,
            [&mut per_call(floor(size)), &mut per_call_of(10_000, roll(&table))],
        );
        let work = format!("Per card, in a roll of 8 of {}", count(size));
        report::times(&work, eight / 8.0, ("floor", floor), Target::AtMost(2.0));
    }
}

/// Each enemy is rolled once before any is rolled again, so the processor cannot learn one table.
pub fn enemies(data: &Data) {
    scan::check_agreement(data, data.enemies.iter().flat_map(|enemy| &enemy.rewards));
    let mut scanner = Scanner::new(data);
    let (mut compiled, mut scanned) = (Vec::new(), Vec::new());
    for enemy in &data.enemies {
        let deck = data.deck(enemy).unwrap_or_default();
        let entries: Vec<_> = enemy.rewards.iter().map(scan::Entry::new).collect();
        scanned.push((entries, scanner.deck(&deck)));
        let table = data.resolver.compile(&enemy.rewards).unwrap();
        compiled.push((table, data.resolver.prepare_deck(&deck)));
    }

    let (context, mut rng, mut loot) =
        black_box((Context::new(), RewardRng::from_seed(1), Loot::new()));
    let mut roll_all = || {
        for (table, deck) in &compiled {
            table.roll_into(&context.enemy_deck(deck), &mut rng, &mut loot);
            black_box(&loot);
        }
    };
    let mut scan_rng = ChaCha8Rng::seed_from_u64(1);
    let scan_all = || -> usize {
        scanned.iter().map(|(entries, deck)| scanner.roll(entries, deck, &mut scan_rng)).sum()
    };
    let [floor, ours] =
        race(2 * SHORT_ROUNDS, [&mut per_call(floor(100)), &mut per_call_of(10, &mut roll_all)]);
    let [scan] = race(LONG_ROUNDS, [&mut per_call_of(1, scan_all)]);
    let enemies = compiled.len();
    let mean = ours / enemies as f64;
    report::times("An enemy's whole loot, mean", mean, ("floor", floor), Target::AtMost(60.0));
    let work = format!("The loot of all {enemies} enemies");
    report::times(&work, ours, ("scan", scan), Target::FasterBy(250.0));
    let allocations = heap::allocations(roll_all);
    report::amount("Allocations in those rolls", &count(allocations), "0", allocations == 0);
}

pub fn two_threads(data: &Data) {
    const CALLS: u32 = 500_000;
    let [_, (entry, size)] = data.small_and_large_pools();
    let table = data.table(entry);
    let draws = || per_call_of(2 * CALLS, floor(size))();
    let rolls = || per_call_of(CALLS, roll(&table))();
    let [one_floor, two_floors, one, two] = race(
        SHORT_ROUNDS / 4,
        [
            &mut || on_threads(1, draws),
            &mut || on_threads(2, draws),
            &mut || on_threads(1, rolls),
            &mut || on_threads(2, rolls),
        ],
    );
    let (ours, floor) = (2.0 * one / two, ("floor", 2.0 * one_floor / two_floors));
    let work = "Speed-up of two threads on one table";
    report::compare(work, ours, floor, Target::AtLeast(0.9), report::factor);
}

/// The seconds until every thread has done all of `work`.
fn on_threads(threads: usize, work: impl Fn() -> f64 + Sync) -> f64 {
    seconds(|| thread::scope(|scope| (0..threads).for_each(|_| drop(scope.spawn(&work)))))
}

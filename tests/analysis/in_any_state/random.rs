//! On random tables with variables, flags, holdings and a shared table, `find`, `check`, `diff` and
//! the wait for a collection all agree with real rolls.

use std::collections::{BTreeMap, BTreeSet};

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;
use serde_json::{Value, json};
use spoils::analysis::{CheckOptions, Goal, Situation, check_plane, find};
use spoils::{Code, Context, Deck, Inventory, Places, RewardRng, RewardSource};

use super::diff::compare;
use super::{game, item, with};
use crate::support::newcomer;

const NAMES: [&str; 8] = ["A", "B", "C", "D", "E", "F", "Token", "Crown"];
const CONDITIONS: [&str; 7] =
    ["n >= 2", "n == 3", "not n", "m > 4", "n + m == 11", "n > m", "misses > 1"];
const ROLLS_IN_A_RUN: usize = 12;

/// Draws tables. The game supplies `m`, and entries set `n` and `misses`.
struct Designer(ChaCha8Rng);

impl Designer {
    fn one_of(&mut self, options: &[&'static str]) -> &'static str {
        options.choose(&mut self.0).unwrap()
    }

    fn tables(&mut self) -> Value {
        json!({"boss": self.entries(2, true), "shared": self.entries(1, false)})
    }

    fn entries(&mut self, depth: u32, may_share: bool) -> Vec<Value> {
        (0..self.0.random_range(1..4)).map(|_| self.entry(depth, may_share)).collect()
    }

    fn entry(&mut self, depth: u32, may_share: bool) -> Value {
        let mut entry = match self.0.random_range(0..if depth > 0 { 10 } else { 6 }) {
            0 => json!({"type": "gold"}),
            1 => {
                json!({"type": "item", "tags": ["gear"], "stats": {"level": {"max": self.one_of(&["n", "m - 5"])}}})
            }
            2 => json!({"type": "item", "itemNames": [self.one_of(&NAMES), self.one_of(&NAMES)]}),
            3..6 => item(self.one_of(&NAMES), json!({})),
            6 if may_share => json!({"type": "table", "table": "shared"}),
            _ => {
                json!({"type": self.one_of(&["oneOf", "firstOf", "group"]), "entries": self.entries(depth - 1, may_share)})
            }
        };
        for _ in 0..self.0.random_range(0..3) {
            let key = self.key(entry["type"] == "item" && depth > 0);
            entry = with(entry, key);
        }
        entry
    }

    fn key(&mut self, can_fall_back: bool) -> Value {
        match self.0.random_range(0..if can_fall_back { 12 } else { 8 }) {
            0 | 1 => json!({"when": {"if": self.one_of(&CONDITIONS)}}),
            2 => json!({"when": {self.one_of(&["flags", "withoutFlags"]): ["night"]}}),
            3 => json!({"probability": self.one_of(&["0.5", "0.3", "25% * misses", "n / 9"])}),
            4 => json!({"count": self.one_of(&["2", "3", "min(n, 2)"])}),
            5 | 6 => {
                json!({"set": {self.one_of(&["n", "misses"]): self.one_of(&["n + 1", "misses + 1", "0", "m"])}})
            }
            7 => {
                json!({"probability": self.one_of(&["0", "0.2"]), "pity": {"key": self.one_of(&["j", "k"]), "after": self.0.random_range(2..5)}})
            }
            8 | 9 => {
                json!({"maxOwned": self.0.random_range(1..3), "otherwise": self.entries(0, false)})
            }
            10 => json!({"unique": true, "count": 2, "otherwise": self.entries(0, false)}),
            _ => {
                json!({"ifOwned": {"copies": self.0.random_range(1..3), "entries": self.entries(0, false)}})
            }
        }
    }

    /// Changes one entry, or the order of two, somewhere within `entries`.
    fn edit(&mut self, entries: &mut [Value]) {
        let position = self.0.random_range(0..entries.len());
        let entry = &mut entries[position];
        let list = ["/entries", "/otherwise", "/ifOwned/entries"]
            .into_iter()
            .find(|it| entry.pointer(it).is_some());
        match (self.0.random_range(0..6), list) {
            (0..3, Some(list)) => {
                self.edit(entry.pointer_mut(list).unwrap().as_array_mut().unwrap())
            }
            (0, None) if entry.get("itemName").is_some() => {
                entry["itemName"] = self.one_of(&NAMES).into()
            }
            (1 | 3, _) => entries.swap(position, 0),
            (2, None) => drop(entry.as_object_mut().unwrap().remove(self.one_of(&[
                "when",
                "set",
                "count",
                "probability",
            ]))),
            _ => *entry = with(entry.clone(), self.key(false)),
        }
    }
}

fn designer(seed: u64) -> Designer {
    Designer(ChaCha8Rng::seed_from_u64(seed))
}

fn boss(places: &Places) -> &RewardSource {
    places.source("boss").unwrap()
}

/// The copies of each item, and the gold, that each of so many `runs` of real rolls pays. If the game
/// `varies`, it gives each roll any `m` and any flags.
fn play(places: &Places, runs: usize, varies: bool) -> Vec<BTreeMap<String, f64>> {
    let resolver = places.resolver();
    let (mut game, mut rng) = (ChaCha8Rng::seed_from_u64(1), RewardRng::from_seed(2));
    let run = |_| {
        let mut player = Inventory::new();
        let mut paid = BTreeMap::<String, f64>::new();
        for _ in 0..ROLLS_IN_A_RUN {
            let mut inputs = resolver.inputs();
            inputs.set("m", if varies { game.random_range(0..10) } else { 0 }).unwrap();
            let flags = Vec::from_iter((varies && game.random()).then_some("night"));
            let loot = boss(places).table().roll(
                &mut player,
                &Context::new().inputs(&inputs).flags(&flags),
                &mut rng,
            );
            for grant in &loot {
                if let spoils::Grant::Item { item, count } = grant {
                    *paid.entry(item.name().to_owned()).or_default() += count as f64;
                }
            }
            *paid.entry("gold".to_owned()).or_default() += loot.gold() as f64;
            player.apply(&loot, resolver).unwrap();
        }
        paid
    };
    (0..runs).map(run).collect()
}

fn items_paid(runs: &[BTreeMap<String, f64>]) -> BTreeSet<&str> {
    runs.iter()
        .flat_map(BTreeMap::keys)
        .map(String::as_str)
        .filter(|&name| name != "gold")
        .collect()
}

/// The share of real rolls in `situation` that give the item.
fn share_in(situation: &Situation, places: &Places, name: &str) -> f64 {
    const ROLLS: u32 = 300;
    let owned = situation
        .owned
        .iter()
        .filter(|it| it.1 > 0)
        .fold(Deck::new(""), |deck, (name, copies)| deck.card(*copies, name.as_str()));
    let mut player = Inventory::from_list(&owned, places.resolver()).unwrap();
    for (variable, value) in &situation.variables {
        player.memory_mut().set_variable(variable, *value, places.resolver()).unwrap();
    }
    situation.misses.iter().for_each(|(key, misses)| player.memory_mut().set_misses(key, *misses));
    let flags = Vec::from_iter(situation.flags.iter().filter(|it| it.1).map(|it| &it.0));
    let mut rng = RewardRng::from_seed(3);
    let gives = |_: &u32| {
        let loot =
            boss(places).table().roll(&mut player.clone(), &Context::new().flags(&flags), &mut rng);
        loot.iter()
            .any(|grant| matches!(grant, spoils::Grant::Item { item, .. } if item.name() == name))
    };
    (0..ROLLS).filter(gives).count() as f64 / f64::from(ROLLS)
}

#[test]
fn whatever_real_rolls_pay_find_has_a_place_for_with_its_true_chance() {
    let (mut later, mut unknown) = (0, 0);
    for seed in 0..150 {
        let tables = designer(seed).tables();
        let places = game(&tables);
        for name in items_paid(&play(&places, 30, true)) {
            let found = find(&places, name, newcomer(), &Context::new()).unwrap().sightings;
            let sighting = found.iter().find(|it| it.source.name() == "boss");
            let sighting = sighting.unwrap_or_else(|| panic!("{name} is paid by {tables}"));
            let Some(chance) = sighting.chance else {
                unknown += 1;
                continue;
            };
            later += u32::from(sighting.later.is_some());
            let share = share_in(&sighting.later.clone().unwrap_or_default(), &places, name);
            assert!(
                (share - chance.value()).abs() < 0.14,
                "{name} comes at {share} from {tables}: {sighting:?}"
            );
        }
    }
    assert!(
        later > 100 && unknown * 50 < later,
        "{later} come later, and {unknown} have no chance"
    );
}

#[test]
fn an_entry_that_check_calls_dead_never_pays() {
    let mut dead = 0;
    for seed in 200..500 {
        let tables = designer(seed).tables();
        let places = game(&tables);
        for finding in check_plane(&places, &CheckOptions::new()) {
            if finding.code() != Code::DeadEntry || !finding.location().path().ends_with(']') {
                continue;
            }
            let pointer =
                format!("/{}", finding.location().path()).replace(['[', '.'], "/").replace(']', "");
            let mut marked = tables.clone();
            let entry = marked.pointer_mut(&pointer).unwrap().as_object_mut().unwrap();
            entry.retain(|key, _| {
                ["when", "probability", "pity", "count", "set"].contains(&key.as_str())
            });
            entry.extend([
                ("type".to_owned(), "item".into()),
                ("itemName".to_owned(), "Tier 12".into()),
            ]);
            assert!(
                !items_paid(&play(&game(&marked), 20, true)).contains("Tier 12"),
                "{pointer} of {tables}"
            );
            dead += 1;
        }
    }
    assert!(dead > 50, "{dead}");
}

#[test]
fn a_collection_takes_at_least_as_long_as_any_name_that_real_rolls_pay() {
    let mut compared = 0;
    for seed in 500..540 {
        let tables = designer(seed).tables();
        let places = game(&tables);
        let within = |goal: Goal<'_>| {
            let wait = boss(&places).until(&goal.within(3), newcomer(), &Context::new()).unwrap();
            wait.within.filter(|chance| chance.interval().is_none()).map(|chance| chance.value())
        };
        let runs = play(&places, 30, false);
        let names = items_paid(&runs);
        let Some(all) =
            (!names.is_empty() && names.len() < 5).then(|| within(Goal::collect())).flatten()
        else {
            continue;
        };
        for one in names.into_iter().filter_map(|name| within(Goal::get(name))) {
            assert!(all <= one + 1e-9, "{tables}");
            compared += 1;
        }
    }
    assert!(compared > 20, "{compared}");
}

/// Whether the mean of something differs between two sets of runs by over six standard errors.
fn pay_otherwise(old: &[BTreeMap<String, f64>], new: &[BTreeMap<String, f64>]) -> bool {
    let names = BTreeSet::from_iter(old.iter().chain(new).flat_map(BTreeMap::keys));
    names.into_iter().any(|name| {
        let [(old_mean, old_error), (new_mean, new_error)] = [old, new].map(|runs| {
            let amounts = || runs.iter().map(|run| run.get(name).copied().unwrap_or(0.0));
            let count = runs.len() as f64;
            let mean = amounts().sum::<f64>() / count;
            (mean, amounts().map(|amount| (amount - mean).powi(2)).sum::<f64>() / count / count)
        });
        (old_mean - new_mean).abs() > 6.0 * (old_error + new_error).sqrt()
    })
}

#[test]
fn any_edit_that_changes_what_real_rolls_pay_is_seen_by_diff() {
    let (mut changes, mut silences) = (0, 0);
    for seed in 1000..1300 {
        let mut designer = designer(seed);
        let before = designer.tables();
        let mut after = before.clone();
        let table = designer.one_of(&["boss", "boss", "shared"]);
        designer.edit(after[table].as_array_mut().unwrap());
        let (old, new) = (game(&before), game(&after));
        let is_seen = compare(&old, &new).places.iter().any(|it| it.source.name() == "boss");
        let is_changed = pay_otherwise(&play(&old, 60, true), &play(&new, 60, true));
        assert!(is_seen || !is_changed, "{before}\n{after}");
        changes += u32::from(is_changed);
        silences += u32::from(!is_seen && before["boss"] != after["boss"]);
    }
    assert!(changes > 50 && silences > 10, "{changes} changes, and {silences} silences");
}

//! On random tables with a memory, the computed odds agree with many real rolls.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use spoils::analysis::{Figure, Goal, Measure, Odds};
use spoils::{Grant, Inventory, Loot, PlayerTable, RandomSource, Resolver, RewardRng};

use super::resolver;
use crate::support::{compile_for_player, newcomer};

const VARIABLES: &str =
    r#""a": {"start": 1, "min": 0, "max": 3}, "b": {"start": 0, "min": -1, "max": 2}"#;
const TABLES: u64 = 40;
const PLAYERS: u32 = 1000;
const ROLLS: u64 = 3;
/// Standard errors. Among some thousands of figures, chance does not reach so far.
const TOLERANCE: f64 = 5.0;

struct Dice(RewardRng);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next_word() as usize % bound
    }

    fn pick(&mut self, options: Value) -> Value {
        options[self.below(options.as_array().unwrap().len())].clone()
    }

    /// Gives `entry` the key one time in `rarity`.
    fn perhaps(&mut self, rarity: usize, entry: &mut Value, key: &str, options: Value) {
        if self.below(rarity) == 0 {
            entry[key] = self.pick(options);
        }
    }

    fn entries(&mut self, depth: usize) -> Value {
        (0..1 + self.below(3)).map(|_| self.entry(depth)).collect()
    }

    fn entry(&mut self, depth: usize) -> Value {
        let mut entry =
            if depth > 0 && self.below(2) == 0 { self.nested(depth) } else { self.leaf(depth) };
        self.perhaps(2, &mut entry, "probability", json!([0.3, "a / 4", "20% + 25% * b", "1 / a"]));
        self.perhaps(3, &mut entry, "count", json!([2, "a", "b + 1"]));
        self.perhaps(8, &mut entry, "addMaxCount", json!([1]));
        self.perhaps(5, &mut entry, "when", json!([{"if": "a < 2"}, {"if": "b != 0 or a == 1"}]));
        self.perhaps(
            2,
            &mut entry,
            "set",
            json!([{"a": "a + 1"}, {"a": 0}, {"b": "b - 1"}, {"a": "b", "b": "a"}]),
        );
        if entry.get("probability").is_some() {
            self.perhaps(
                4,
                &mut entry,
                "pity",
                json!([{"key": "k", "after": 2}, {"key": "l", "after": 3}]),
            );
        }
        entry
    }

    fn nested(&mut self, depth: usize) -> Value {
        let mut entry = json!({"type": self.pick(json!(["group", "oneOf", "firstOf"])), "entries": self.entries(depth - 1)});
        self.perhaps(3, &mut entry, "distinct", json!([true]));
        if entry["type"] == "oneOf" {
            self.perhaps(3, &mut entry, "unique", json!([true]));
            for inner in entry["entries"].as_array_mut().unwrap() {
                self.perhaps(2, inner, "weight", json!([2.5, "a", "2 - b"]));
            }
        }
        entry
    }

    fn leaf(&mut self, depth: usize) -> Value {
        let mut entry = self.pick(json!([
            {"type": "gold"}, {"type": "nothing"}, {"rarity": "rare"}, {"type": "item", "itemNames": ["X", "X", "Y"]},
            {"rarityWeights": {"rare": "a", "uncommon": 1}, "variants": {"none": 1, "foil": "b + 1"}}]));
        if !["gold", "nothing"].contains(&entry["type"].as_str().unwrap_or_default()) {
            self.perhaps(3, &mut entry, "unique", json!([true]));
            self.perhaps(12, &mut entry, "maxOwned", json!([1, 2]));
            if depth > 0 {
                let fallback = self.entries(0);
                self.perhaps(4, &mut entry, "otherwise", json!([fallback]));
                self.perhaps(8, &mut entry, "ifOwned", json!([{"copies": 1, "entries": fallback}]));
            }
        }
        entry
    }
}

type Figures = BTreeMap<String, f64>;

/// What some rolls gave: totals, and 1 for each name.
fn add_loot(figures: &mut Figures, loot: &Loot) {
    let mut add =
        |key: &str, amount: u64| *figures.entry(key.to_owned()).or_default() += amount as f64;
    add("gold", loot.gold());
    add("items", loot.items().map(|(_, count)| count).sum());
    for card in loot.cards() {
        add(card.rarity_name(), 1);
        add("foil", card.variant().is_some().into());
    }
    for grant in loot {
        figures.insert("pays".to_owned(), 1.0);
        match grant {
            Grant::Card(card) => figures.insert(card.name().to_owned(), 1.0),
            Grant::Item { item, .. } => figures.insert(item.name().to_owned(), 1.0),
            _ => None,
        };
    }
}

fn advertised(odds: &Odds<'_>) -> BTreeMap<String, Figure> {
    let mut all = vec![
        ("gold", odds.mean(Measure::Gold)),
        ("items", odds.mean(Measure::Items)),
        ("pays", odds.pays()),
    ];
    all.extend(odds.rarity_names().into_iter().chain(odds.variants()).chain(odds.items()));
    all.extend(odds.cards().into_iter().map(|(card, chance)| (card.name(), chance)));
    all.into_iter().map(|(key, figure)| (key.to_owned(), figure)).collect()
}

/// Holds each computed figure to the sample, and returns how many there were.
#[track_caller]
fn compare(advertised: &BTreeMap<String, Figure>, sample: &[Figures], what: &str) -> usize {
    let seen = sample.iter().flat_map(Figures::keys);
    let keys: std::collections::BTreeSet<_> = advertised.keys().chain(seen).collect();
    let mut computed = 0;
    for key in keys {
        let figure = advertised.get(key).copied().unwrap_or_default();
        if figure.interval().is_some() {
            continue;
        }
        let count = sample.len() as f64;
        let values = || sample.iter().map(|figures| figures.get(key).copied().unwrap_or(0.0));
        let mean = values().sum::<f64>() / count;
        let variance = values().map(|value| (value - mean).powi(2)).sum::<f64>() / count;
        let unseen = if figure.value() == 0.0 { 0.0 } else { 2.0 / count };
        let allowed = TOLERANCE * ((variance / count).sqrt() + unseen);
        assert!(
            (mean - figure.value()).abs() <= allowed,
            "{key} is {figure}, and {mean} was paid by {what}"
        );
        computed += 1;
    }
    computed
}

/// A new player's figures after each of their rolls.
fn play(table: &PlayerTable, resolver: &Resolver, rng: &mut RewardRng) -> Vec<Figures> {
    let mut player = Inventory::new();
    let context = player.context(resolver);
    let mut so_far = Figures::new();
    let mut roll = |_| {
        let loot = table.roll(&mut player, &context, rng);
        player.apply(&loot, resolver).unwrap();
        add_loot(&mut so_far, &loot);
        so_far.clone()
    };
    (0..ROLLS).map(&mut roll).collect()
}

#[test]
fn the_odds_of_random_tables_are_what_they_pay() {
    let resolver = resolver(VARIABLES);
    let context = spoils::Context::new();
    let mut computed = 0;
    for seed in 0..TABLES {
        let entries = Dice(RewardRng::stream(seed, "table")).entries(2).to_string();
        let table = compile_for_player(&resolver, &entries);
        let mut rng = RewardRng::from_seed(seed);
        let players: Vec<_> = (0..PLAYERS).map(|_| play(&table, &resolver, &mut rng)).collect();
        let after =
            |rolls: u64| Vec::from_iter(players.iter().map(|it| it[rolls as usize - 1].clone()));

        let mut figures = advertised(&table.odds_over(ROLLS, newcomer(), &context).unwrap());
        let mut sample = after(ROLLS);
        if !entries.contains("maxOwned") && !entries.contains("ifOwned") && entries.contains("gold")
        {
            let wait = table
                .until(&Goal::get("gold").amount(2).within(ROLLS), newcomer(), &context)
                .unwrap();
            figures.insert("within".to_owned(), wait.within.unwrap());
            for paid in &mut sample {
                paid.insert("within".to_owned(), f64::from(paid["gold"] >= 2.0));
            }
        }
        computed += compare(&figures, &sample, &entries);
        // The next roll has its pity as in the long run, and these players had none yet.
        if !entries.contains("pity") {
            computed +=
                compare(&advertised(&table.odds(newcomer(), &context).total), &after(1), &entries);
        }
    }
    assert!(computed > 500, "only {computed} figures were computed");
}

#[test]
fn the_long_run_of_random_tables_is_the_mean_of_very_many_rolls() {
    const MANY: u64 = 1_000_000_000;
    let resolver = resolver(VARIABLES);
    let context = spoils::Context::new();
    let mut compared = 0;
    for seed in 0..TABLES / 2 {
        let entries = Dice(RewardRng::stream(seed, "table")).entries(2).to_string();
        // In the long run the collection stays as it is.
        if entries.contains("Owned") {
            continue;
        }
        let table = compile_for_player(&resolver, &entries);
        let long_run = table.long_run_odds(newcomer(), &context).unwrap();
        let many = table.odds_over(MANY, newcomer(), &context).unwrap();
        for measure in [Measure::Gold, Measure::Cards, Measure::Items] {
            let each = many.mean(measure).value() / MANY as f64;
            assert!((long_run.mean(measure).value() - each).abs() < 1e-6, "{measure} of {entries}");
            compared += usize::from(each > 1e-3);
        }
    }
    assert!(compared > 10, "only {compared} means were above 0");
}

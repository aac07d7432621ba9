//! The exact odds of random tables, against real rolls.

use serde_json::{Value, json};
use spoils::analysis::{Figure, Goal, Having, Measure};
use spoils::{
    Context, Grant, Inventory, ItemRef, Loot, PlayerTable, Prices, RandomSource, Resolver,
    RewardRng,
};

use super::builder;
use crate::support::newcomer;

/// `SPOILS_TABLES` in the environment asks for more.
const TABLES: u64 = 40;
const PLAYERS: usize = 1500;
const ROLLS: u64 = 2;

/// Where an entry stands.
#[derive(Clone, Copy)]
struct Place {
    depth: u32,
    is_part: bool,
}

struct Author(RewardRng);

impl Author {
    fn below(&mut self, count: usize) -> usize {
        self.0.next_word() as usize % count
    }

    fn one_of(&mut self, options: Value) -> Value {
        options[self.below(options.as_array().unwrap().len())].clone()
    }

    fn sometimes(&mut self, one_in: usize, key: &str, options: Value, entry: &mut Value) {
        if self.below(one_in) == 0 {
            entry[key] = self.one_of(options);
        }
    }

    fn entries(&mut self, most: usize, place: Place) -> Value {
        (0..=self.below(most)).map(|_| self.entry(place)).collect()
    }

    fn entry(&mut self, place: Place) -> Value {
        let within = Place { depth: place.depth + 1, ..place };
        let mut entry = match self.below(if place.depth < 2 { 9 } else { 5 }) {
            0 if !place.is_part => self.gold(),
            0..=4 => self.item(place),
            5 => {
                json!({"type": "table", "table": if place.is_part { "affixes" } else { "weapons" }})
            }
            6 => {
                json!({"type": "group", "entries": self.entries(2, within), "distinct": self.below(4) == 0})
            }
            7 => json!({"type": "firstOf", "entries": self.entries(3, within)}),
            _ => {
                json!({"type": "oneOf", "entries": self.entries(3, within), "unique": self.below(3) == 0})
            }
        };
        if entry["type"] != "gold" {
            self.makeup(&mut entry, place);
        }
        self.terms(&mut entry, place);
        entry
    }

    fn gold(&mut self) -> Value {
        let mut entry = json!({"type": "gold"});
        self.sometimes(3, "stack", json!([3, [0, 2], "luck + 1"]), &mut entry);
        self.sometimes(3, "addMaxCount", json!([2, "luck"]), &mut entry);
        entry
    }

    fn item(&mut self, place: Place) -> Value {
        let mut entry = match (place.is_part, self.below(4)) {
            (true, 0) => json!({"type": "item", "itemName": "Gem"}),
            (true, 1) => {
                json!({"type": "item", "tags": ["affix"], "stats": {"level": {"max": "owner.level"}}})
            }
            (true, _) => json!({"type": "item", "tags": ["affix"], "weightBy": "frequency"}),
            (false, 0) => json!({"type": "item", "itemNames": ["Ore", "Gem"]}),
            (false, 1) => {
                json!({"type": "item", "tags": ["weapon"], "stats": {"level": {"max": "area"}}})
            }
            (false, _) => json!({"type": "item", "tags": ["weapon"]}),
        };
        self.sometimes(3, "unique", json!([true]), &mut entry);
        self.sometimes(7, "maxOwned", json!([1, 2, 3]), &mut entry);
        self.sometimes(9, "otherwise", json!([[{"type": "item", "itemName": "Gem"}]]), &mut entry);
        entry
    }

    fn makeup(&mut self, entry: &mut Value, place: Place) {
        let variants =
            json!([{"none": 2, "magic": 1}, {"magic": "1 + luck", "fine": "item.level"}]);
        self.sometimes(3, "variants", variants, entry);
        let numbers = json!([{"damage": "item.base + 1d3"}, {"damage": [2, "4 + area"], "wear": "1d20"},
            {"damage": "6 / uniform(0, 3) + item.magic"}]);
        self.sometimes(3, "with", numbers, entry);
        let stacks = json!([
            2,
            [0, 2],
            "binomial(2, 0.6)",
            "item.level",
            "1 + item.magic",
            "item.damage > 4",
            "1 + tries"
        ]);
        self.sometimes(4, "stack", stacks, entry);
        if place.depth < 3 && self.below(if place.is_part { 6 } else { 2 }) == 0 {
            entry["parts"] = self.entries(2, Place { depth: place.depth + 2, is_part: true });
        }
    }

    fn terms(&mut self, entry: &mut Value, place: Place) {
        self.sometimes(3, "probability", json!([0.5, "0.3 + luck / 5", "(tries + 1) / 6"]), entry);
        let counts = match place.is_part {
            true => json!([2, [0, 2], "owner.magic + 1", "if(owner.damage > 4, uniform(1, 2), 0)"]),
            false => {
                json!([2, [0, 2], "1d2 + (luck > 1)", "binomial(2, 0.7)", "2 / uniform(0, 2)"])
            }
        };
        self.sometimes(3, "count", counts, entry);
        let values = json!([{"luck": "luck + 1"}, {"area": [0, 2]}, {"luck": "2 / uniform(0, 2)", "tries": 1}]);
        self.sometimes(6, "let", values, entry);
        let values =
            json!([{"tries": "tries + 1"}, {"luck": "1d3 - 1"}, {"area": "mod(area + 1, 3)"}]);
        self.sometimes(7, "set", values, entry);
        if entry.get("probability").is_some() {
            self.sometimes(4, "pity", json!([{"key": "bad run", "after": 2}]), entry);
        }
    }
}

fn resolver() -> Resolver {
    let weapons = r#"{"type": "item", "tags": ["weapon"], "variants": {"none": 3, "magic": "1 + luck", "fine": 1},
        "with": {"damage": "item.base + 1d2"}, "parts": [{"type": "table", "table": "affixes"}]}"#;
    let affixes = r#"{"type": "item", "tags": ["affix"], "weightBy": "frequency", "unique": true, "count": "2 * owner.magic"}"#;
    let builder = builder().table("weapons", spoils::parse(weapons).unwrap());
    builder
        .table("affixes", spoils::parse(affixes).unwrap())
        .build(&spoils::MemoryDatabase::new())
        .unwrap()
}

fn has_part(item: ItemRef<'_>, name: &str) -> bool {
    item.parts().any(|(part, _)| part.name() == name || has_part(part, name))
}

type Test = fn(ItemRef<'_>) -> bool;

/// Each goal, with the same as a test of a granted item.
fn goals() -> [(Goal<'static>, Test); 6] {
    let any = |having| Goal::any().having(having);
    [
        (Goal::get("Sword"), |it| it.name() == "Sword"),
        (any(Having::variant("magic")), |it| it.variant() == Some("magic")),
        (any(Having::at_least("damage", 5)).having(Having::at_most("damage", 6)), |it| {
            matches!(it.number("damage"), Some(5..=6))
        }),
        (any(Having::part("Gem")), |it| has_part(it, "Gem")),
        (any(Having::part("Flaming")).having(Having::part("Keen")), |it| {
            has_part(it, "Flaming") && has_part(it, "Keen")
        }),
        (Goal::get("Axe").having(Having::variant("none")).having(Having::part("Heavy")), |it| {
            it.name() == "Axe" && it.variant().is_none() && has_part(it, "Heavy")
        }),
    ]
}

/// The loot of each roll of each of many players, who keep what they get.
struct Sample {
    runs: Vec<Vec<Loot>>,
    table: Value,
    exact: std::cell::Cell<usize>,
}

impl Sample {
    fn new(table: &PlayerTable, written: Value, resolver: &Resolver) -> Self {
        let mut rng = RewardRng::from_seed(1);
        let mut run = || {
            let mut player = Inventory::new();
            let roll = |_| {
                let loot = table.roll(&mut player, &Context::new(), &mut rng);
                player.apply(&loot, resolver).unwrap();
                loot
            };
            Vec::from_iter((0..ROLLS).map(roll))
        };
        Self { runs: (0..PLAYERS).map(|_| run()).collect(), table: written, exact: 0.into() }
    }

    /// Holds a computed `figure` to the mean of what `measure` makes of the sum of so many rolls' grants.
    #[track_caller]
    fn check(
        &self,
        what: &str,
        figure: Figure,
        rolls: u64,
        of_grant: &dyn Fn(Grant<'_>) -> u64,
        measure: fn(u64) -> f64,
    ) {
        if figure.interval().is_some() {
            return;
        }
        self.exact.set(self.exact.get() + 1);
        let of_run =
            |run: &Vec<Loot>| measure(run[..rolls as usize].iter().flatten().map(of_grant).sum());
        let values = Vec::from_iter(self.runs.iter().map(of_run));
        let count = PLAYERS as f64;
        let mean = values.iter().sum::<f64>() / count;
        let variance = values.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / count;
        let largest = values.iter().copied().fold(1.0, f64::max);
        // The second term covers what is too rare to have shown its spread.
        let allowed = 5.0 * (variance / count).sqrt() + 15.0 * largest / count;
        let is_possible = mean == 0.0 || figure.value() > 0.0;
        assert!(
            (figure.value() - mean).abs() <= allowed && is_possible,
            "{what} in {rolls} is {figure}, but {mean} in rolls of\n{}",
            self.table
        );
    }

    #[track_caller]
    fn check_both(
        &self,
        what: &str,
        [chance, mean]: [Figure; 2],
        rolls: u64,
        test: &dyn Fn(ItemRef<'_>) -> bool,
    ) {
        let copies = |grant: Grant<'_>| match grant {
            Grant::Item { item, count } if test(item) => count,
            _ => 0,
        };
        self.check(&format!("the chance of {what}"), chance, rolls, &copies, |sum| {
            f64::from(sum > 0)
        });
        self.check(&format!("the mean of {what}"), mean, rolls, &copies, |sum| sum as f64);
    }
}

#[test]
fn the_odds_of_random_tables_are_those_of_their_rolls() {
    let tables = std::env::var("SPOILS_TABLES").map_or(TABLES, |count| count.parse().unwrap());
    let (resolver, context) = (resolver(), Context::new());
    let mut exact = 0;
    for seed in 0..tables {
        let written =
            Author(RewardRng::from_seed(seed)).entries(2, Place { depth: 0, is_part: false });
        let table =
            resolver.compile_for_player(&spoils::parse(written.to_string()).unwrap()).unwrap();
        let sample = Sample::new(&table, written, &resolver);
        let rolls = 1 + seed % ROLLS;

        for (goal, test) in goals() {
            let haul = table.haul(&goal, rolls, newcomer(), &context).unwrap();
            sample.check_both(&format!("{goal:?}"), [haul.chance, haul.mean], rolls, &test);
        }
        let odds = match rolls {
            1 => table.odds(newcomer(), &context).total,
            _ => table.odds_over(rolls, newcomer(), &context).unwrap(),
        };
        let drops = odds.drops();
        for name in ["Dagger", "Sword", "Axe", "Gem", "Ore", "Keen"] {
            let figures =
                drops.iter().find(|it| it.name == name).map(|it| [it.chance, it.mean.unwrap()]);
            sample.check_both(name, figures.unwrap_or_default(), rolls, &|it| it.name() == name);
        }
        let mean = |sum| sum as f64;
        let of_variant = |grant: Grant<'_>, variant: Option<&str>| match grant {
            Grant::Item { item, count } if variant.is_none() || item.variant() == variant => count,
            _ => 0,
        };
        let magic = odds
            .variants()
            .into_iter()
            .find(|it| it.0 == "magic")
            .map(|it| it.1)
            .unwrap_or_default();
        let gold = |grant: Grant<'_>| if let Grant::Gold(gold) = grant { gold } else { 0 };
        sample.check("any grant", odds.pays(), rolls, &|_| 1, |sum| f64::from(sum > 0));
        sample.check("items", odds.mean(Measure::Items), rolls, &|it| of_variant(it, None), mean);
        sample.check("magic items", magic, rolls, &|it| of_variant(it, Some("magic")), mean);
        sample.check("gold", odds.mean(Measure::Gold), rolls, &gold, mean);
        sample.check(
            "worth",
            odds.worth(),
            rolls,
            &|it| resolver.prices().grant(it, &resolver),
            mean,
        );
        let two_items = odds.distribution(Measure::Items).into_iter().find(|it| it.0 == 2);
        if let Some((_, chance)) = two_items {
            sample.check("two items", chance, rolls, &|it| of_variant(it, None), |sum| {
                f64::from(sum == 2)
            });
        }
        exact += sample.exact.get() as u64;
    }
    assert!(exact > 27 * tables, "only {exact} figures were exact");
}

//! Every kind of booster in the corpus's MTGJSON files, against fractions worked out from the file.

use std::collections::BTreeMap;

use serde_json::Value;
use spoils::formats::load_cards;
use spoils::{Colors, Context, MemoryDatabase, Resolver};

use crate::support::corpus_path;
use crate::{Tally, assert_exact, different_packs, figure, figures, for_packs, shop, warnings};

const FILES: [&str; 7] = ["AKH-bare", "ELD", "EMN-bare", "LCI", "M21", "UNH-bare", "ZNR"];
const PACKS: usize = 10_000;

/// A printing of a sheet that the file has.
struct Listed {
    name: String,
    rarity: String,
    weight: u64,
}

fn read(file: &str) -> (Value, MemoryDatabase) {
    let path = corpus_path(&format!("mtgjson/{file}.json"));
    let json: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    let loaded = load_cards(path).unwrap();
    assert_eq!(loaded.warnings, []);
    (json.get("data").unwrap_or(&json).clone(), loaded.cards)
}

fn listed(sheet: &Value, set: &Value) -> Vec<Listed> {
    let listed = |card: &Value| {
        let text = |key: &str| card[key].as_str();
        let is_split = ["split", "aftermath"].contains(&text("layout")?);
        let name = text("faceName").filter(|_| !is_split).or(text("name"))?;
        let rarity = match text("rarity")? {
            _ if text("type")?.starts_with("Basic") => "basicland",
            "mythic" => "mythicrare",
            other => other,
        };
        let weight = sheet["cards"][text("uuid")?].as_u64()?;
        Some(Listed { name: name.to_owned(), rarity: rarity.to_owned(), weight })
    };
    set["cards"].as_array().unwrap().iter().filter_map(listed).collect()
}

/// The sheet with the arts of each card as one, since a slot gives no name twice.
fn by_name(sheet: Vec<Listed>) -> Vec<Listed> {
    let mut names = Vec::<Listed>::new();
    for card in sheet {
        match names.iter_mut().find(|it| it.name == card.name && it.rarity == card.rarity) {
            Some(first) => first.weight += card.weight,
            None => names.push(card),
        }
    }
    names
}

/// The chance that `count` draws without repeats miss some printings. `others` has the number of
/// the other printings of each weight, and `total` is the weight of all.
fn misses(others: &mut [(u64, u64)], total: u64, count: u64) -> f64 {
    if count == 0 {
        return 1.0;
    }
    let mut chance = 0.0;
    for at in 0..others.len() {
        let (weight, printings) = others[at];
        if printings > 0 {
            others[at].1 -= 1;
            let share = (weight * printings) as f64 / total as f64;
            chance += share * misses(others, total - weight, count - 1);
            others[at].1 += 1;
        }
    }
    chance
}

/// The chance that a slot gives none of the printings that are `wanted`.
fn slot_misses(sheet: &[Listed], count: u64, wanted: impl Fn(usize) -> bool) -> f64 {
    let mut others = BTreeMap::<u64, u64>::new();
    for at in (0..sheet.len()).filter(|&at| !wanted(at)) {
        *others.entry(sheet[at].weight).or_default() += 1;
    }
    misses(&mut Vec::from_iter(others), sheet.iter().map(|it| it.weight).sum(), count)
}

/// The mean of each thing in a pack, under the names that a [`Tally`] has for them.
fn worked_out(kind: &Value, set: &Value) -> BTreeMap<String, f64> {
    let layouts = kind["boosters"].as_array().unwrap();
    let total: f64 = layouts.iter().map(|layout| layout["weight"].as_f64().unwrap()).sum();
    let mut means = BTreeMap::<String, f64>::new();
    for layout in layouts {
        let chance = layout["weight"].as_f64().unwrap() / total;
        let mut missed = BTreeMap::<String, f64>::new();
        for (name, count) in layout["contents"].as_object().unwrap() {
            let (written, count) = (&kind["sheets"][name], count.as_u64().unwrap());
            let sheet = by_name(listed(written, set));
            // On an even sheet, balance leaves each printing the chance that it has without.
            let is_even = sheet.iter().all(|card| card.weight == sheet[0].weight);
            assert!(is_even || written["balanceColors"] != true);
            assert!(written["fixed"] != true && written["allowDuplicates"] != true);
            for (at, card) in sheet.iter().enumerate() {
                let copies = 1.0 - slot_misses(&sheet, count, |other| other == at);
                let foil = (written["foil"] == true).then(|| "variant foil".to_owned());
                let always = [format!("copies {}", card.name), format!("rarity {}", card.rarity)];
                for what in always.into_iter().chain(foil) {
                    *means.entry(what).or_default() += chance * copies;
                }
                if sheet[..at].iter().all(|earlier| earlier.name != card.name) {
                    *missed.entry(card.name.clone()).or_insert(1.0) *=
                        slot_misses(&sheet, count, |other| sheet[other].name == card.name);
                }
            }
        }
        for (name, missed) in missed {
            *means.entry(format!("holds {name}")).or_default() += chance * (1.0 - missed);
        }
    }
    means
}

#[test]
#[ignore = "needs SPOILS_CORPUS"]
fn each_kind_pays_and_advertises_what_its_file_says() {
    let (mut kinds, mut unfilled) = (0, Vec::new());
    for file in FILES {
        let (set, cards) = read(file);
        let resolver = Resolver::new(&cards);
        let imported = Resolver::new(&MemoryDatabase::from_json(cards.to_json()).unwrap());
        for (name, kind) in set["booster"].as_object().unwrap() {
            println!("{file} {name}");
            kinds += 1;
            let keys = format!(r#""booster": "{name}""#);
            let table = shop(&resolver, &keys);
            for (name, sheet) in kind["sheets"].as_object().unwrap() {
                let missing = sheet["cards"].as_object().unwrap().len() - listed(sheet, &set).len();
                let says = |it: &&str| {
                    it.contains(&format!("`{name}`")) && it.contains(&format!("lacks {missing} "))
                };
                assert_eq!(warnings(&table).iter().any(says), missing > 0, "{name}");
            }
            let expected = worked_out(kind, &set);
            if expected.is_empty() {
                unfilled.push(format!("{file} {name}"));
                continue;
            }
            let odds = table.odds(&Context::new()).total;
            let (advertised, opened) = (figures(&odds), Tally::of(&table, PACKS));
            for (what, &mean) in &expected {
                opened.assert_mean(what, mean);
                if !what.starts_with("copies") {
                    assert_exact(advertised[what], mean);
                }
            }
            assert!(
                advertised.keys().chain(opened.sums.keys()).all(|it| expected.contains_key(it))
            );
            assert_eq!(different_packs(&table), different_packs(&shop(&imported, &keys)));
        }
    }
    // All their cards are of a set that the corpus lacks.
    assert_eq!(unfilled, ["LCI box-topper", "LCI box-topper-foil"]);
    assert_eq!(kinds, 16);
}

#[test]
#[ignore = "needs SPOILS_CORPUS"]
fn znr_and_emn_have_their_printed_rates() {
    for (file, mythics) in [("ZNR", 5.0 / 37.0), ("EMN-bare", 7.0 / 48.0)] {
        let (mut set, cards) = read(file);
        let table = shop(&Resolver::new(&cards), "");
        let letters = |card: &Value| {
            String::from_iter(
                card["colorIdentity"].as_array().unwrap().iter().filter_map(Value::as_str),
            )
        };
        let named = |card: &Value| {
            (
                card.get("faceName").unwrap_or(&card["name"]).as_str().unwrap().to_owned(),
                letters(card),
            )
        };
        let identities = BTreeMap::from_iter(set["cards"].as_array().unwrap().iter().map(named));
        let identity = |name: &str| identities[name].as_str();
        let mut plain = Tally::default();
        for_packs(&table, 40_000, |pack| {
            let cards: Vec<_> = pack.iter().copied().filter(|it| it.variant().is_none()).collect();
            plain.add(&cards);
            assert_eq!(pack.len(), 15);
            let commons = || cards.iter().filter(|card| card.rarity_name() == "common");
            for color in [Colors::WHITE, Colors::BLUE, Colors::BLACK, Colors::RED, Colors::GREEN] {
                assert!(commons().any(|card| identity(card.name()) == color.to_string()));
            }
        });
        plain.assert_mean("rarity mythicrare", mythics);
        if file == "ZNR" {
            assert_exact(figure(&table, "variant foil"), 1.0 / 3.0);
        }

        for layout in set["booster"]["default"]["boosters"].as_array_mut().unwrap() {
            layout["contents"].as_object_mut().unwrap().remove("foil");
        }
        let loaded = spoils::formats::read_cards(file, set.to_string().as_bytes()).unwrap();
        let without_foils = shop(&Resolver::new(&loaded.cards), "");
        assert_exact(figure(&without_foils, "rarity mythicrare"), mythics);
    }
}

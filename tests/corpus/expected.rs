use std::collections::{HashMap, HashSet};

use serde::Deserialize;
use spoils::{CardFilter, Config, Context, Rarity, Resolver, RewardSpec};

use crate::{CARDS, read, rows};

#[test]
#[ignore = "needs SPOILS_CORPUS"]
fn every_card_has_the_expected_facts_printing_and_legality() {
    let resolver = Resolver::new(&*CARDS);
    let any_card = resolver.compile(&[RewardSpec::card(CardFilter::new())]).unwrap();
    let pool = any_card.pools(&Context::new()).next().unwrap();
    let legal: HashSet<&str> = pool.cards().iter().map(|listed| listed.card.name()).collect();

    // With nothing conjured, the preferred printing is simply the first in preferred order.
    let mut unconjured = spoils::MemoryDatabase::new();
    CARDS.sets().iter().for_each(|set| unconjured.insert_set(set.clone()));
    unconjured.extend(CARDS.cards().iter().cloned().map(|mut card| {
        card.printings.iter_mut().for_each(|printing| printing.conjured = false);
        card
    }));
    let unrestricted = Resolver::new(&unconjured);

    let expected = rows("cards.tsv");
    assert_eq!((expected.len(), CARDS.cards().len()), (29_270, 29_270));
    for row in expected {
        let first = unrestricted.card(&row[0]).unwrap_or_else(|| panic!("{} is missing", row[0]));
        let card = unconjured.get(first.id()).unwrap();
        assert_eq!(first.rarity(), Rarity::from(&*row[5]), "{}", row[0]);
        let actual = [
            card.name.to_string(),
            card.colors.to_string().replace('C', "-"),
            card.mana_value.to_string(),
            card.printings.len().to_string(),
            first.set().to_owned(),
            u8::from(legal.contains(first.name())).to_string(),
        ];
        assert_eq!(actual[..], [&row[..5], &row[6..]].concat());
    }
}

#[derive(Deserialize)]
struct Owner {
    name: String,
    rewards: Vec<RewardSpec>,
}

fn owners(path: &str) -> Vec<Owner> {
    jsonc_parser::parse_to_serde_value(read(path).text(), &Default::default()).unwrap()
}

/// Compares each pool's size and checksum with the two columns from `column` on.
fn assert_pools_match(resolver: &Resolver, column: usize, empty_pools: usize) {
    let enemies = owners("forge-res/adventure/common/world/enemies.json");
    let shops = owners("forge-res/adventure/Shandalar/world/shops.json");
    // Some owners share a name; their rows come in the order of the file.
    let mut actual: HashMap<[String; 3], Vec<[String; 2]>> = HashMap::new();
    for (kind, owners) in [("enemy", enemies), ("shop", shops)] {
        for owner in owners.iter().rev() {
            let table = resolver.compile(&owner.rewards).unwrap();
            for (entry, pool) in table.pools(&Context::new()).enumerate() {
                if !["card", "Union"].contains(&pool.entry_type()) {
                    continue;
                }
                let cards = pool.cards().iter().map(|listed| listed.card);
                let mut lines: Vec<_> =
                    cards.map(|card| format!("{}|{}\n", card.name(), card.set())).collect();
                lines.sort();
                let checksum = format!("{:08x}", crc32fast::hash(lines.concat().as_bytes()));
                let key = [kind.to_owned(), owner.name.clone(), entry.to_string()];
                actual.entry(key).or_default().push([lines.len().to_string(), checksum]);
            }
        }
    }
    let expected = rows("pools.tsv");
    assert_eq!((expected.len(), actual.values().map(Vec::len).sum()), (916, 916));
    let mut wrong = Vec::new();
    for row in &expected {
        let pool = actual.get_mut(&row[..3]).and_then(Vec::pop).expect("the plane has the entry");
        if pool != row[column..column + 2] {
            wrong.push(format!("{row:?} is {pool:?}"));
        }
    }
    assert!(wrong.is_empty(), "{} pools differ:\n{}", wrong.len(), wrong.join("\n"));
    assert_eq!(expected.iter().filter(|row| row[column] == "0").count(), empty_pools);
}

#[test]
#[ignore = "needs SPOILS_CORPUS"]
fn every_pool_of_the_plane_is_as_expected_without_a_config() {
    assert_pools_match(&Resolver::new(&*CARDS), 3, 11);
}

#[test]
#[ignore = "needs SPOILS_CORPUS"]
fn every_pool_of_the_plane_is_as_expected_under_its_config() {
    let config = Config::from_json(read("forge-res/adventure/common/config.json")).unwrap();
    assert_pools_match(&Resolver::builder().config(config).build(&*CARDS).unwrap(), 5, 29);
}

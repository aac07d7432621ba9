//! The three sources against each other, on real cards.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use spoils::formats::load_cards;
use spoils::{Card, MemoryDatabase};

use crate::corpus_path;

/// Creature types that were renamed after some of the files were made.
const RENAMED: [(&str, &str); 3] =
    [("Cephalid", "Octopus"), ("Naga", "Snake"), ("Viashino", "Lizard")];
/// Every other card on which two sources differ, with the fact that differs and why.
const DIFFERENCES: [(&str, &str, &str); 3] = [
    ("Oakhame Ranger", "subtypes", "it became a Ranger after MTGJSON's file was made"),
    ("Old Fogey", "card types", "a joke card that says Summon, which Forge plays as a Creature"),
    ("Savior of the Sleeping", "subtypes", "Forge's script has Warrior for Knight"),
];

fn forge() -> MemoryDatabase {
    let loaded = load_cards(corpus_path("forge-res")).unwrap();
    assert_eq!(loaded.warnings, []);
    loaded.cards
}

/// The database of each card file in a folder, none of whose records may be skipped.
fn files_in(folder: &str) -> Vec<MemoryDatabase> {
    let paths = fs::read_dir(corpus_path(folder)).unwrap().map(|entry| entry.unwrap().path());
    let paths: BTreeSet<_> = paths.filter(|path| !path.ends_with("not-cards.json")).collect();
    let loaded = paths.iter().map(|path| load_cards(path).unwrap());
    loaded
        .inspect(|loaded| assert!(!format!("{:?}", loaded.warnings).contains("skipped")))
        .map(|loaded| loaded.cards)
        .collect()
}

fn facts(card: &Card<'_>) -> [(&'static str, BTreeSet<String>); 5] {
    let sorted = |words: &[Cow<'_, str>]| words.iter().map(Cow::to_string).collect();
    [
        ("colours", [card.colors.to_string()].into()),
        ("mana value", [card.mana_value.to_string()].into()),
        ("supertypes", sorted(&card.super_types)),
        ("card types", sorted(&card.card_types)),
        ("subtypes", sorted(&card.sub_types)),
    ]
}

fn renamed(mut words: BTreeSet<String>) -> BTreeSet<String> {
    for (old, new) in RENAMED {
        if words.remove(old) {
            words.insert(new.to_owned());
        }
    }
    words
}

#[test]
#[ignore = "needs SPOILS_CORPUS"]
fn the_sources_agree_but_for_known_differences() {
    let sources = [
        ("Forge", vec![forge()]),
        ("Scryfall", files_in("scryfall")),
        ("MTGJSON", files_in("mtgjson")),
    ];
    let mut by_name = BTreeMap::<&str, Vec<(&str, &Card<'_>)>>::new();
    for (source, files) in &sources {
        for card in files.iter().flat_map(MemoryDatabase::cards) {
            by_name.entry(&card.name).or_default().push((source, card));
        }
    }
    by_name.retain(|_, versions| versions.iter().any(|(source, _)| *source != versions[0].0));
    println!("{} cards are in more than one source", by_name.len());
    assert!(by_name.len() > 2000);

    let (mut found, mut renamed_only) = (BTreeSet::new(), BTreeSet::new());
    for (&name, versions) in &by_name {
        for &(source, card) in &versions[1..] {
            for ((fact, first), (_, other)) in facts(versions[0].1).into_iter().zip(facts(card)) {
                if first != other {
                    println!("{name}: {} has {first:?}, {source} has {other:?}", versions[0].0);
                    if renamed(first) == renamed(other) {
                        renamed_only.insert(name);
                    } else {
                        found.insert((name, fact));
                    }
                }
            }
        }
    }
    assert_eq!(renamed_only.len(), 14);
    assert_eq!(found, DIFFERENCES.iter().map(|&(name, fact, _)| (name, fact)).collect());
}

#[test]
#[ignore = "needs SPOILS_CORPUS"]
fn every_booster_slot_of_forge_is_read() {
    let forge = forge();
    assert_eq!(
        forge.sets().iter().filter(|set| set.booster_kinds().contains_key("template")).count(),
        176
    );
    assert_eq!(forge.sets().iter().find(|set| !set.unread_booster_slots.is_empty()), None);
}

#[test]
#[ignore = "needs SPOILS_CORPUS"]
fn all_sources_merged_survive_the_crates_own_format() {
    let mut all = forge();
    files_in("scryfall").into_iter().chain(files_in("mtgjson")).for_each(|file| all.merge(file));
    assert!(!all.sets().iter().any(|set| ["CON", "NEM", "CMD"].contains(&&*set.code)));
    let read = spoils::formats::read_cards("all.json", all.to_json().as_bytes()).unwrap().cards;
    assert!(read.cards() == all.cards() && read.sets() == all.sets());
}

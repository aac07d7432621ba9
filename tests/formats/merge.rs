use spoils::{Card, CardSet, Code, MemoryDatabase, Printing, Rarity};

use crate::printings;

fn set(code: &str, name: &str, date: &str) -> CardSet {
    CardSet::new(code).name(name).date(date.parse().unwrap())
}

/// Each card is `(name, set, number)`, and rare.
fn database(
    sets: &[CardSet],
    cards: &[(&'static str, &'static str, &'static str)],
) -> MemoryDatabase {
    let printed = |&(name, set, number)| {
        Card::new(name).printing(Printing::new(set, Rarity::Rare).number(number))
    };
    let mut database: MemoryDatabase = cards.iter().map(printed).collect();
    sets.iter().for_each(|set| database.insert_set(set.clone()));
    database
}

fn merged(first: &MemoryDatabase, second: &MemoryDatabase) -> MemoryDatabase {
    let mut all = first.clone();
    all.merge(second.clone());
    all
}

#[test]
fn the_first_source_gives_the_facts_and_both_give_printings() {
    let first = database(&[], &[("Éft", "OLD", "1")]);
    let again = Printing::new("old", Rarity::Common).number("1");
    let eft =
        Card::new("eft").mana_value(9).printing(again).printing(Printing::new("NEW", Rarity::Rare));
    let all = merged(&first, &[eft].into_iter().collect());
    let [eft] = all.cards() else { panic!("{all:?}") };
    assert_eq!((&*eft.name, eft.mana_value), ("Éft", 0));
    assert_eq!(printings(eft), ["OLD 1 rare", "NEW  rare"]);
}

#[test]
fn parts_of_one_set_merge_alike_in_either_order() {
    let a = database(&[set("OLD", "Old", "1995-09")], &[("Ant", "OLD", "10")]);
    let b = database(&[set("OLD", "Old", "1995-08")], &[("Ant", "OLD", "9")]);
    assert_eq!(merged(&a, &b).to_json(), merged(&b, &a).to_json());
}

#[test]
fn a_printing_that_only_names_its_set_yields_to_one_with_a_rarity() {
    let bare =
        [Card::new("Ant").printing(Printing::new("OLD", Rarity::Unrated))].into_iter().collect();
    let rated = database(&[], &[("Ant", "OLD", "1")]);
    for all in [merged(&bare, &rated), merged(&rated, &bare)] {
        assert_eq!(printings(&all.cards()[0]), ["OLD 1 rare"]);
    }
}

#[test]
fn a_set_under_another_code_is_found_by_alias_or_by_name_and_date() {
    let mut aliased = set("CFX", "Crossing", "2009-02-01");
    aliased.aliases.push("CON".to_owned());
    let first = database(&[aliased], &[("Ant", "CFX", "1")]);
    for twin in [set("CON", "The Crossing", "2009-02-06"), set("XYZ", "crossing!", "2009-02-01")] {
        let code = if twin.code == "CON" { "CON" } else { "XYZ" };
        let second = database(&[twin], &[("Ant", code, "1")]);
        for (all, kept, alias) in
            [(merged(&first, &second), "CFX", code), (merged(&second, &first), code, "CFX")]
        {
            assert_eq!(printings(&all.cards()[0]), [format!("{kept} 1 rare")]);
            assert!(matches!(all.sets(), [only] if only.aliases.contains(&alias.to_owned())));
        }
    }
}

#[test]
fn different_sets_with_one_code_stay_apart() {
    let first = database(&[set("MED", "Masters", "2007")], &[("Ant", "MED", "1")]);
    let sets = [set("ME1", "Masters", "2007"), set("MED", "Mythics", "2018")];
    let all = merged(&first, &database(&sets, &[("Ant", "ME1", "1"), ("Bee", "MED", "1")]));
    let found: Vec<_> = all.cards().iter().map(printings).collect();
    assert_eq!(found, [["MED 1 rare"], ["MED-2018 1 rare"]]);
    assert_eq!(all.sets().len(), 2);
}

#[test]
fn one_card_can_gain_very_many_printings() {
    let copy = |n: u32| {
        Card::new("Ant").printing(Printing::new("OLD", Rarity::Rare).number(n.to_string()))
    };
    let many: MemoryDatabase = (0..50_000).chain(0..10).map(copy).collect();
    assert_eq!(merged(&many, &many).cards()[0].printings.len(), 50_000);
}

#[test]
fn a_card_file_may_not_hide_one_record_behind_another() {
    let read = |cards: &str| {
        MemoryDatabase::from_json(format!(
            r#"{{"format": "spoils-cards", "version": 1, "cards": [{cards}]}}"#
        ))
    };
    let reprint = read(
        r#"{"name": "Ant", "printings": [{"set": "A"}]}, {"name": "Ant", "printings": [{"set": "B"}]}"#,
    );
    assert_eq!(reprint.unwrap().cards()[0].printings.len(), 2);
    for cards in [
        r#"{"name": "Ant"}, {"name": "Ant", "manaValue": 1}"#,
        r#"{"name": "Ant", "id": 4}, {"name": "Bee", "id": 4}"#,
    ] {
        let error = read(cards).unwrap_err();
        assert_eq!((error.code(), error.location().path()), (Code::DuplicateName, "cards[1]"));
    }
}

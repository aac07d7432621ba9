//! Generated decks.

use spoils::{
    Card, Code, Colors, Context, Deck, DeckPlan, Difficulty, Error, Inventory, Rarity, Resolver,
    RewardRng,
};

use crate::support::codes;
use crate::{faults, faulty_plane, rng, sample_cards, spec};

fn plan(json: &str) -> Result<DeckPlan, Error> {
    spec(&[("decks/made.json", json)]).deck("decks/made.json", &Resolver::new(&sample_cards()))
}

/// Each copy of the main deck, with only the printing that the deck plays.
fn copies(deck: &Deck) -> Vec<Card<'static>> {
    let cards = sample_cards();
    let resolver = Resolver::new(&cards);
    let copies = deck.main.iter().flat_map(|line| {
        let found = resolver.card(&line.card).unwrap();
        let mut card = cards.get(found.id()).unwrap().clone();
        card.printings.retain(|printing| printing.set == found.set());
        vec![card; line.count as usize]
    });
    copies.collect()
}

fn count(cards: &[Card<'_>], test: impl Fn(&Card<'_>) -> bool) -> usize {
    cards.iter().filter(|card| test(card)).count()
}

#[test]
fn a_main_deck_and_its_sideboard_are_rolled_as_rewards() {
    let json = r#"{"mainDeck": [{"cardName": "Plains", "count": 7}, {"subTypes": ["Cat"], "count": 5}],
        "sideBoard": [{"cardName": "Island", "count": 2}], "template": {"count": 60}}"#;
    let deck = plan(json).unwrap().build(&mut rng());
    let cards = copies(&deck);
    assert_eq!((&*deck.name, cards.len()), ("made", 12));
    assert_eq!(count(&cards, |card| card.sub_types.contains(&"Cat".into())), 5);
    assert!(
        matches!(&deck.sideboard[..], [line] if line.count == 2 && line.card.starts_with("Island|"))
    );
}

#[test]
fn a_template_is_three_fifths_spells_on_a_curve_and_the_rest_its_lands() {
    let plan =
        plan(r#"{"template": {"count": 50, "colors": ["Red", "Green"], "rares": 0}}"#).unwrap();
    let cards = copies(&plan.build(&mut rng()));
    let lands = ["Mountain", "Forest"].map(|land| count(&cards, |card| card.name == land));
    assert_eq!((cards.len(), lands), (50, [10, 10]));
    let curve =
        [1..=2, 3..=5, 6..=8].map(|costs| count(&cards, |card| costs.contains(&card.mana_value)));
    assert_eq!(curve, [15, 9, 6]);
    let colors = Colors::RED | Colors::GREEN;
    assert!(cards.iter().all(|card| colors.contains(card.colors)));
}

#[test]
fn a_template_takes_its_share_of_rares_and_keeps_to_its_tribe() {
    let json =
        r#"{"template": {"count": 100, "tribe": "Goblin", "rares": 0.5, "tribeSynergyCards": 0}}"#;
    let cards = copies(&plan(json).unwrap().build(&mut rng()));
    let rare = [Rarity::Rare, Rarity::MythicRare];
    assert_eq!(count(&cards, |card| rare.contains(&card.printings[0].rarity)), 30);
    assert_eq!(count(&cards, |card| card.sub_types.contains(&"Goblin".into())), 60);
}

#[test]
fn a_template_has_no_rares_and_three_fifths_synergy_unless_it_says_otherwise() {
    let deck = |shares: &str| {
        let json = format!(r#"{{"template": {{"tribe": "Goblin"{shares}}}}}"#);
        plan(&json).unwrap().build(&mut rng())
    };
    assert_eq!(deck(""), deck(r#", "rares": 0, "tribeSynergyCards": 0.6"#));
    assert_ne!(deck(""), deck(r#", "rares": 0.1"#));
    assert_ne!(deck(""), deck(r#", "tribeSynergyCards": 0.2"#));
}

#[test]
fn each_jumpstart_pack_is_twenty_cards_of_its_colour() {
    let plan = plan(r#"{"name": "Pair", "jumpstartPacks": ["white", "Blue"]}"#).unwrap();
    let cards = copies(&plan.build(&mut rng()));
    let spells = [Colors::WHITE, Colors::BLUE].map(|of| count(&cards, |card| card.colors == of));
    let lands = ["Plains", "Island"].map(|land| count(&cards, |card| card.name == land));
    assert_eq!((cards.len(), spells, lands), (40, [12, 12], [8, 8]));
}

#[test]
fn a_seed_builds_the_same_deck_in_every_release_and_another_seed_another() {
    let mut lists = String::new();
    for json in [
        r#"{"template": {"count": 20, "colors": ["Green"], "tribe": "Elf", "rares": 0.3,
            "tribeSynergyCards": 0.2}}"#,
        r#"{"jumpstartPacks": ["black"]}"#,
    ] {
        let plan = plan(json).unwrap();
        let deck = plan.build(&mut rng());
        assert_ne!(deck, plan.build(&mut RewardRng::from_seed(2)));
        lists.extend(deck.main.iter().map(|line| format!("{} {}\n", line.count, line.card)));
    }
    assert!(lists.lines().eq(include_str!("fixtures/seeded-decks.txt").lines()), "{lists}");
}

#[test]
fn loot_comes_from_the_very_deck_that_was_generated_for_the_fight() {
    let enemy =
        r#"[{"name": "Any", "deck": ["any.json"], "rewards": [{"type": "deckCard", "count": 9}]}]"#;
    let files =
        [("world/enemies.json", enemy), ("any.json", r#"{"mainDeck": [{"rarity": ["Rare"]}]}"#)];
    let (plane, mut rng) = (spec(&files).compile(&sample_cards()).unwrap(), rng());
    for _ in 0..10 {
        let fight = plane.enemy("Any").unwrap().encounter(0, Difficulty::NORMAL, &mut rng);
        let played = plane.resolver().card(&fight.deck().unwrap().main[0].card).unwrap();
        let loot = fight.loot(&mut Inventory::new(), &Context::new(), &mut rng);
        assert_eq!(Vec::from_iter(loot.cards()), [played; 9]);
    }
}

#[test]
fn what_leaves_a_deck_short_or_off_theme_is_a_warning() {
    let short = plan(r#"{"mainDeck": [{"cardName": "Plians"}, {"type": "gold"}]}"#).unwrap();
    assert!(codes(short.warnings()).starts_with(&[Code::UnusedField, Code::UnknownCard]));
    let off_theme = plan(r#"{"template": {"tribe": "Gobblin"}}"#).unwrap();
    assert_eq!(codes(off_theme.warnings()), [Code::UnknownWord]);
}

#[test]
fn a_deck_that_cannot_be_generated_is_a_located_error() {
    for (json, code) in [
        (r#"{"name": "Empty"}"#, Code::MissingField),
        (r#"{"template": {"rares": 40}}"#, Code::InvalidValue),
        (r#"{"template": {"colors": ["Purple"]}}"#, Code::InvalidValue),
        (r#"{"jumpstartPacks": ["white", "Purple"]}"#, Code::InvalidValue),
        (r#"{"mainDeck": [{"colours": ["Red"]}]}"#, Code::UnknownKey),
    ] {
        let error = plan(json).unwrap_err();
        assert_eq!(
            (error.code(), error.location().file()),
            (code, Some("decks/made.json")),
            "{json}"
        );
    }
}

#[test]
fn a_deck_that_leads_back_to_itself_is_an_error_and_its_enemy_still_pays() {
    let enemy =
        r#"[{"name": "Ouro", "deck": ["a.json"], "rewards": [{"type": "gold", "count": 5}]}]"#;
    let from_a = r#"{"mainDeck": [{"sourceDeck": "a.json"}]}"#;
    let from_b = r#"{"mainDeck": [{"sourceDeck": "./B.json"}]}"#;
    let from_table = r#"{"mainDeck": [{"type": "table", "table": "loop"}]}"#;
    let tables = r#"{"loop": [{"sourceDeck": "a.json"}]}"#;
    for files in [
        vec![("a.json", from_a)],
        vec![("a.json", from_b), ("b.json", from_a)],
        vec![("a.json", from_table), ("world/tables.json", tables)],
    ] {
        let plane = faulty_plane(&[&files[..], &[("world/enemies.json", enemy)]].concat());
        assert!(matches!(faults(&plane)[0], (Code::Cycle, _, 1)), "{:?}", plane.warnings());
        let fight = plane.enemy("Ouro").unwrap().encounter(0, Difficulty::NORMAL, &mut rng());
        assert_eq!(
            (fight.deck(), fight.loot(&mut Inventory::new(), &Context::new(), &mut rng()).gold()),
            (None, 5)
        );
    }
}

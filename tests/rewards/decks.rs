//! `sourceDeck`, `deckCard`, `deck` and `cardPack`.

use spoils::{Code, Colors, Context, Deck, DeckRef, Grant, Modifiers, Resolver, ShortfallCause};

use crate::library::{self, resolver, resolver_with};
use crate::support::{codes, compile, roll, rolls};
use crate::{NO_CARDS, printings, printings_in, shortfalls};

#[track_caller]
fn droppable(resolver: &Resolver, deck: &Deck, fields: &str) -> Vec<String> {
    let (deck, json) =
        (resolver.prepare_deck(deck), format!(r#"{{"type": "deckCard", {fields}}}"#));
    printings_in(resolver, &json, &Context::new().colors(Colors::BLUE).enemy_deck(&deck))
}

#[test]
fn a_source_deck_gives_every_copy_of_every_section_legal_or_not() {
    let strict =
        resolver_with(r#"{"restrictedEditions": ["AAA"], "restrictedCards": ["Tin Cup"]}"#);
    assert_eq!(
        printings(&strict, r#"{"sourceDeck": "decks/mixed.dck"}"#),
        [
            "Ash Elf|PRO",
            "Dawn Cat|AAA x3",
            "Island|AAA x5",
            "Snowy Peak|AAA x4",
            "Tide Elf|BBB x2",
            "Tin Cup|PRO x2",
            "Wager|AAA",
        ]
    );
}

#[test]
fn filters_test_the_decks_own_printing() {
    let json =
        r#"{"sourceDeck": ".\\Decks\\Mixed.dck", "rarity": "common", "cardTypes": "Creature"}"#;
    assert_eq!(printings(&resolver(), json), ["Dawn Cat|AAA x3", "Tide Elf|BBB x2"]);
    let pool = |fields| droppable(&resolver(), &library::deck(), fields);
    assert_eq!(pool(r#""rarity": ["rare"]"#), ["Wager|AAA"]);
    assert_eq!(pool(r#""editions": ["BBB"]"#), ["Tide Elf|BBB x2"]);
    assert_eq!(pool(r#""minDate": "2005""#), ["Tide Elf|BBB x2"]);
    assert_eq!(pool(r#""colors": ["colorID"]"#), ["Tide Elf|BBB x2"]);
}

#[test]
fn deck_card_takes_the_main_deck_without_basic_lands_unless_rarity_lists_them() {
    let pool = |fields| droppable(&resolver(), &library::deck(), fields);
    assert_eq!(pool(""), ["Dawn Cat|AAA x3", "Tide Elf|BBB x2", "Wager|AAA"]);
    assert_eq!(pool(r#""cardTypes": "Land", "rarity": ["common"]"#), NO_CARDS);
    assert_eq!(pool(r#""rarity": ["basicland", "rare"]"#), ["Island|AAA x5", "Wager|AAA"]);
}

#[test]
fn deck_card_heeds_restricted_sets_but_not_restricted_cards() {
    let strict =
        resolver_with(r#"{"restrictedEditions": ["AAA"], "restrictedCards": ["Tide Elf"]}"#);
    assert_eq!(droppable(&strict, &library::deck(), ""), ["Dawn Cat|AAA x3", "Tide Elf|BBB x2"]);
}

#[test]
fn a_line_that_names_no_real_printing_gets_the_preferred_legal_one() {
    let resolver = resolver_with(r#"{"restrictedEditions": ["BBB"]}"#);
    let deck = Deck::from_dck("[Main]\r\n1 Dawn Cat|PRO\r\n2 Dawn Kat\r\n1 tide elf").unwrap();
    assert_eq!(droppable(&resolver, &deck, ""), ["Dawn Cat|AAA", "Tide Elf|CCC"]);
    let prepared = resolver.prepare_deck(&deck);
    assert_eq!(codes(prepared.warnings()), [Code::NotInSet, Code::UnknownCard]);
    assert_eq!(prepared.warnings()[1].location().line(), Some(3));
}

#[test]
fn deck_card_falls_short_without_a_deck_or_a_card_that_passes() {
    let (own, other) = (resolver(), resolver());
    let table = compile(&own, r#"{"type": "deckCard", "count": 2, "colors": ["green"]}"#);
    assert!(table.needs_enemy_deck());
    assert_eq!(shortfalls(&roll(&table)), [(ShortfallCause::NoDeck, 2)]);
    for (preparer, cause) in
        [(own, ShortfallCause::EmptyPool), (other, ShortfallCause::ForeignDeck)]
    {
        let deck = preparer.prepare_deck(&library::deck());
        let loot = &rolls(&table, &Context::new().enemy_deck(&deck), 1)[0];
        assert_eq!((loot.len(), shortfalls(loot)), (0, vec![(cause, 2)]));
    }
}

#[test]
fn the_bonus_goes_to_each_deck_card_entry_that_passes_and_to_no_other() {
    let resolver = resolver();
    let json = r#"[{"type": "deckCard", "count": 0}, {"type": "deckCard", "probability": 0},
                   {"type": "deckCard", "count": 1}, {"sourceDeck": "decks/mixed.dck", "count": 1}]"#;
    let deck = resolver.prepare_deck(&library::deck());
    let context = Context::new().enemy_deck(&deck).modifiers(Modifiers::NONE.deck_cards(2));
    let loot = &rolls(&compile(&resolver, json), &context, 1)[0];
    assert_eq!(loot.with_entries().map(|(entry, _)| entry).collect::<Vec<_>>(), [0, 0, 2, 2, 2, 3]);
}

#[test]
fn a_deck_is_granted_whole_with_its_price_by_any_of_its_three_keys() {
    let resolver = library::builder()
        .deck(DeckRef::Precon("Start".into()), Deck::new("Plain").card(2, "Prism"))
        .deck(DeckRef::CommanderPrecon("Start".into()), Deck::new("Led").card(3, "Prism"))
        .build(&library::cards())
        .unwrap();
    for (fields, expected) in [
        (r#""sourceDeck": "decks/mixed.dck", "cost": 900"#, ("Mixed", 18, Some(900))),
        (r#""precon": "Start""#, ("Plain", 2, None)),
        (r#""commanderPrecon": "Start""#, ("Led", 3, None)),
    ] {
        let loot = roll(&compile(&resolver, &format!(r#"{{"type": "deck", {fields}}}"#)));
        let [Grant::Deck(deck)] = Vec::from_iter(&loot)[..] else { panic!("{loot}") };
        assert_eq!((deck.name(), deck.cards().len(), deck.cost()), expected);
    }
}

#[test]
fn a_card_pack_stays_unopened_and_holds_what_game_code_put_in() {
    let prize = spoils::RewardSpec::card_pack(Deck::new("Prize").card(2, "Wager").card(1, "Prism"));
    let loot = roll(&resolver().compile(&[prize]).unwrap());
    let [Grant::CardPack(pack)] = Vec::from_iter(&loot)[..] else { panic!("{loot}") };
    assert_eq!(pack.name(), "Prize");
    assert_eq!(
        pack.cards().map(|card| card.name()).collect::<Vec<_>>(),
        ["Wager", "Wager", "Prism"]
    );
    assert_eq!(loot.cards().count(), 0);
}

#[test]
fn an_entry_lists_the_decks_that_it_needs_at_any_depth() {
    let json = r#"{"type": "group", "entries": [{"type": "deck", "precon": "a"},
                   {"type": "union", "cardUnion": [{"sourceDeck": "b"}]}]}"#;
    assert_eq!(spoils::parse(json).unwrap()[0].decks(), [DeckRef::Precon("a".into()), "b".into()]);
}

#[test]
fn a_deck_with_no_rarity_that_has_weight_is_an_empty_pool() {
    let resolver = resolver();
    let table = compile(&resolver, r#"{"type": "deckCard", "rarityWeights": {"mythic": 1}}"#);
    let deck = resolver.prepare_deck(&library::deck());
    let loot = &rolls(&table, &Context::new().enemy_deck(&deck), 1)[0];
    assert_eq!(shortfalls(loot), [(ShortfallCause::EmptyPool, 1)]);
}

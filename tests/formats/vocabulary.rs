//! A game's own rarities, tags, stats and ids in card and item files.

use spoils::formats::{merge_cards, read_cards};
use spoils::{
    Card, CardDatabase, CardId, Code, Config, Item, ItemId, MemoryDatabase, Resolver, Source,
    parse_items,
};

const GAME: &str = r#"{"format": "spoils-cards", "version": 1,
"rarities": ["junk", "common", "epic"],
"cards": [
{"name": "Lash", "id": 7, "tags": ["fire"], "stats": {"level": "3", "drop": 2.5, "x": null}, "printings": [{"rarity": "epic"}]},
{"name": "Rag", "rarity": "junk"}]}"#;

fn file(rarities: &str, cards: &str) -> String {
    format!(
        r#"{{"format": "spoils-cards", "version": 1, "rarities": {rarities}, "cards": [{cards}]}}"#
    )
}

#[test]
fn a_card_file_has_its_own_rarities_tags_and_stats() {
    let lash = Card::new("Lash").id(CardId::new(7)).tags(["fire"]).rarity("epic");
    let expected = [lash.stat("level", 3).stat("drop", 2.5), Card::new("Rag").rarity("junk")];
    let cards = MemoryDatabase::from_json(GAME).unwrap();
    for cards in [MemoryDatabase::from_json(cards.to_json()).unwrap(), cards] {
        assert_eq!(cards.cards(), expected);
        assert_eq!(cards.rarities(), ["junk", "common", "epic"]);
    }
}

#[test]
fn a_rarity_that_only_a_config_declares_is_written_too() {
    let cards = MemoryDatabase::from_iter([Card::new("a").rarity("epic").stat("x", 0.1 + 0.2)]);
    let again = MemoryDatabase::from_json(cards.to_json()).unwrap();
    assert_eq!((again.cards(), again.rarities()), (cards.cards(), vec!["epic".to_owned()]));
}

/// The fixtures are what users have stored, so they never change.
#[test]
fn a_card_file_of_each_version_opens_whole_and_is_written_as_the_newest() {
    for stored in [
        include_str!("fixtures/cards-v1.json"),
        include_str!("fixtures/cards-v2.json"),
        include_str!("fixtures/cards-v3.json"),
    ] {
        let newest = |text: String, old| text.replace(old, r#""version":3"#);
        let expected = [r#""version":1"#, r#""version":2"#]
            .into_iter()
            .fold(stored.trim_end().to_owned(), newest);
        assert_eq!(MemoryDatabase::from_json(stored).unwrap().to_json(), expected);
    }
    let later = MemoryDatabase::from_json(GAME.replace(": 1,", ": 4,")).unwrap_err();
    assert!(later.to_string().contains("reads versions 1 to 3"), "{later}");
}

#[test]
fn a_fault_in_a_card_file_is_located() {
    for (from, to, line, said) in [
        (r#""rarity": "epic""#, r#""rarity": "epci""#, 4, "(cards[0].printings[0].rarity)"),
        (r#""rarity": "junk""#, r#""rarity": "jnuk""#, 5, "did you mean `junk`?"),
        (r#""rarity": "junk""#, r#""rarity": "rar""#, 5, "did you mean `rare`?"),
        (r#""rarity": "junk""#, r#""rarity": "junk", "printings": [{}]"#, 5, "not both"),
        ("2.5", r#""high""#, 4, "`high` is not a number"),
        (r#""Rag""#, r#""Lash", "id": 8"#, 5, "with another id"),
    ] {
        let error = MemoryDatabase::from_json(GAME.replace(from, to)).unwrap_err();
        assert_eq!(error.location().line(), Some(line), "{error}");
        assert!(error.to_string().contains(said), "{error}");
    }
}

#[test]
fn merging_keeps_rarities_in_order_and_each_rarity_of_a_card() {
    let load = |rarities, rarity| {
        let card = format!(r#"{{"name": "Lash", "rarity": "{rarity}"}}"#);
        read_cards("cards.json", file(rarities, &card).as_bytes())
    };
    let base = load(r#"["common", "Legendary"]"#, "legendary");
    let more = load(r#"["junk", "C", "epic", "legendary", "divine"]"#, "epic");
    let all = merge_cards([base.clone(), more]).unwrap();
    assert_eq!(all.cards.rarities(), ["junk", "common", "epic", "Legendary", "divine"]);
    assert_eq!(all.cards.cards()[0].printings.len(), 2);
    assert_eq!(all.warnings, []);

    let reversed = merge_cards([base, load(r#"["legendary", "common"]"#, "common")]).unwrap();
    assert_eq!(reversed.cards.rarities(), ["common", "Legendary"]);
    assert_eq!(reversed.warnings[0].code(), Code::CardData);
}

#[test]
fn two_ids_for_one_name_or_two_names_for_one_id_are_never_silent() {
    let card = |name: &'static str, id| Card::new(name).id(CardId::new(id));
    for other in [card("Lash", 2), card("Rag", 1)] {
        let collected = MemoryDatabase::from_iter([card("Lash", 1), other.clone()]);
        let mut merged = MemoryDatabase::from_iter([card("Lash", 1)]);
        merged.merge(MemoryDatabase::from_iter([other]));
        for cards in [collected, merged] {
            let resolver = Resolver::new(&cards);
            let codes: Vec<_> = resolver.warnings().iter().map(|it| it.code()).collect();
            assert_eq!(codes, [Code::DuplicateName]);
        }
    }
    assert_eq!(MemoryDatabase::from_iter([card("Lash", 1), card("Lash", 1)]).warnings(), []);

    let load = |name, card| read_cards(name, file("[]", card).as_bytes());
    let first = load("a.json", r#"{"name": "Lash", "id": 1}"#);
    let all = merge_cards([first, load("b.json", r#"{"name": "LASH", "id": 2}"#)]).unwrap();
    assert_eq!(all.warnings[0].location().file(), Some("b.json"));
    assert!(all.warnings[0].message().contains("the ids 1 and 2"));
}

#[test]
fn an_item_has_an_id_a_rarity_tags_and_stats_in_every_notation() {
    let cap = Item::new("Cap").id(ItemId::new(u64::MAX)).rarity("Epic").tags(["on_fire"]);
    let expected = [cap.stat("max_hp", 2).stat("maxhp", 0.5)];
    for (name, text) in [
        (
            "items.json",
            r#"[{"name": "Cap", "id": 18446744073709551615, "rarity": "Epic", "tags": "on_fire", "stats": {"max_hp": 2, "maxhp": 0.5}}]"#,
        ),
        #[cfg(feature = "ron")]
        (
            "items.ron",
            r#"[Relic(name: "Cap", id: 18446744073709551615, rarity: Epic, tags: [on_fire], stats: Stats(max_hp: 2, maxhp: 0.5))]"#,
        ),
        #[cfg(feature = "toml")]
        (
            "items.toml",
            "[[items]]\nname = 'Cap'\nid = 18446744073709551615\nrarity = 'Epic'\ntags = ['on_fire']\nstats = {max_hp = 2, maxhp = 0.5}",
        ),
    ] {
        assert_eq!(parse_items(Source::new(name, text)).unwrap(), expected, "{name}");
    }
}

#[test]
fn an_items_id_of_another_kind_is_only_a_warning() {
    let items = parse_items(r#"[{"name": "Cap", "id": "cap_01"}]"#).unwrap();
    assert_eq!(items, [Item::new("Cap")]);
    let resolver = Resolver::builder().items(items).build(&MemoryDatabase::new()).unwrap();
    assert_eq!(resolver.warnings()[0].location().path(), "[0].id");
}

/// The first release ignored these keys, so a game may have its own use for them.
#[test]
fn a_fault_in_an_items_vocabulary_in_json_stops_only_a_filter_on_items() {
    for (fields, path) in [
        (r#""stats": {"damage": "1d6"}"#, "[0].stats.damage"),
        (r#""tags": {"cursed": true}"#, "[0].tags"),
        (r#""rarity": "epic""#, "[0].rarity"),
        (r#""id": 1}, {"name": "Cap", "id": 2"#, "[1].name"),
    ] {
        let items = parse_items(format!(r#"[{{"name": "Cap", {fields}}}]"#)).unwrap();
        let resolver = Resolver::builder().items(items).build(&MemoryDatabase::new()).unwrap();
        assert_eq!(resolver.warnings()[0].location().path(), path);
        let compile = |entry| resolver.compile(&spoils::parse(entry).unwrap());
        assert!(compile(r#"{"type": "item", "itemName": "Cap"}"#).is_ok());
        assert_eq!(compile(r#"{"type": "item"}"#).unwrap_err().location().path(), path);
    }
}

#[test]
fn the_resolver_locates_a_rarity_that_nothing_declares() {
    let config = Config::from_json(r#"{"rarities": ["common", "epic"]}"#).unwrap();
    let builder = Resolver::builder().config(config);
    let of_cards =
        |name, text: &str| builder.clone().build(&read_cards(name, text.as_bytes()).unwrap().cards);
    let of_items = |name, text: &str| {
        let items = parse_items(Source::new(name, text)).unwrap();
        builder.clone().items(items).build(&MemoryDatabase::new())
    };
    let records =
        "{\"name\": \"a\", \"rarity\": \"epic\"},\n{\"name\": \"b\", \"rarity\": \"epci\"}";
    for (built, line) in [
        (of_cards("cards.json", &file("[]", records)), 2),
        (of_items("items.json", &format!("[{records}]")), 2),
        #[cfg(feature = "csv")]
        (of_cards("cards.csv", "name,rarity\na,epic\nb,epci"), 3),
        #[cfg(feature = "csv")]
        (of_items("items.csv", "name,rarity\na,epic\nb,epci"), 3),
    ] {
        let error = built.unwrap_err();
        assert_eq!(
            (error.diagnostics().len(), error.location().line()),
            (1, Some(line)),
            "{error}"
        );
        assert!(error.to_string().contains("did you mean `epic`?"), "{error}");
    }
}

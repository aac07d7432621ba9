use std::borrow::Cow;
use std::fmt::Debug;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use proptest::{collection, option, sample};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use spoils::carddef::{CardHandle, Counter, Once, Side, Zone};
use spoils::{
    Card, CardId, CardSet, Colors, Date, Inventory, Memory, OwnedGrant, OwnedLoot, Printing,
    Rarity, RewardRng,
};

use crate::formats::Format;
use crate::game;

/// TOML needs a table at the top. What comes `after` shows a value that is read too short or long.
#[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
struct Holder<T> {
    value: T,
    after: u32,
}

#[track_caller]
fn assert_round_trips<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
    let holder = Holder { value, after: 77 };
    for format in Format::ALL {
        let bytes = format.write(&holder).unwrap_or_else(|why| panic!("{format:?}: {why}"));
        let read: Holder<T> = format.read(&bytes).unwrap_or_else(|why| panic!("{format:?}: {why}"));
        assert_eq!(read, holder, "{format:?}");
        // Equality leaves out which shop or table something came from.
        assert!(format.write(&read).unwrap() == bytes, "{format:?}");
    }
}

fn from_json<T: DeserializeOwned>(value: serde_json::Value) -> T {
    serde_json::from_value(value).unwrap()
}

/// Small numbers, and those past what an `f64` or an `i64` holds.
fn number() -> impl Strategy<Value = u64> {
    prop_oneof![0..3_u64, any::<u64>(), Just((1 << 53) + 1), Just(1 << 63), Just(u64::MAX)]
}

/// With texts that a format might take for something else.
fn text() -> impl Strategy<Value = String> {
    let lookalikes = ["", "007", "5.0", "None", "true", "1995-08-01", "a\"b\\\n\0'''", "type"];
    prop_oneof![sample::select(lookalikes.to_vec()).prop_map(String::from), "\\PC{1,6}"]
}

fn texts() -> impl Strategy<Value = Vec<String>> {
    collection::vec(text(), 0..3)
}

fn rarity() -> impl Strategy<Value = Rarity> {
    sample::select(Rarity::ALL)
}

prop_compose! {
    fn printing()(set in text(), rarity in rarity(), number in text(), conjured: bool) -> Printing<'static> {
        let mut printing = Printing::new(set, rarity).number(number);
        printing.conjured = conjured;
        printing
    }
}

prop_compose! {
    fn card()(
        name in text(),
        id in option::of(number()),
        colors in "[WUBRG]{0,3}",
        mana_value in prop_oneof![Just(0), any::<u32>()],
        lists in [texts(), texts(), texts(), texts(), texts(), texts()],
        rules in text(),
        flags: [bool; 3],
        printings in collection::vec(printing(), 0..3),
    ) -> Card<'static> {
        let mut card = Card::new(name).colors(colors.parse().unwrap()).mana_value(mana_value).text(rules);
        card.id = id.map(CardId::new);
        [card.other_names, card.super_types, card.card_types, card.sub_types, card.keywords, card.deck_hints] =
            lists.map(|words| words.into_iter().map(Cow::Owned).collect());
        [card.ante, card.commander_only, card.rebalanced] = flags;
        card.printings = printings;
        card
    }
}

prop_compose! {
    fn slot()(
        count: u8,
        rarities in collection::btree_map(rarity(), any::<u32>(), 0..3),
        cards in collection::vec((text(), option::of(text()), prop_oneof![0..3_u32, any::<u32>()]), 0..3),
    ) -> serde_json::Value {
        let card = |(name, set, weight)| json!({"name": name, "set": set, "weight": weight});
        json!({"count": count, "rarities": rarities, "cards": Vec::from_iter(cards.into_iter().map(card))})
    }
}

prop_compose! {
    fn set()(
        code in text(),
        name in text(),
        date in option::of((0..10_000_u16, 1..13_u8, 1..32_u8)),
        aliases in texts(),
        slots in collection::vec(slot(), 0..3),
        unread in texts(),
    ) -> CardSet {
        let mut set: CardSet = serde_json::from_value(json!({"code": code, "name": name, "booster": slots})).unwrap();
        set.date = date.and_then(|(year, month, day)| Date::new(year, month, day));
        set.aliases = aliases;
        set.unread_booster_slots = unread;
        set
    }
}

prop_compose! {
    fn grant()(
        kind in 0..8,
        name in text(),
        amount in number(),
        set in option::of(text()),
        cost: Option<u32>,
        rarity in rarity(),
        copies in 0..3_usize,
    ) -> OwnedGrant {
        let card = json!({"name": name, "set": set.as_deref().unwrap_or(""), "rarity": rarity, "number": "12"});
        let pack = from_json(json!({"name": name, "set": set, "cost": cost, "cards": vec![&card; copies]}));
        match kind {
            0 => OwnedGrant::Gold { amount },
            1 => OwnedGrant::Life { amount },
            2 => OwnedGrant::Shards { amount },
            3 => OwnedGrant::Item { item: spoils::OwnedItem::new(name), count: copies as u64 },
            4 => OwnedGrant::Card(from_json(card)),
            5 => OwnedGrant::CardPack(pack),
            6 => OwnedGrant::Deck(pack),
            _ => OwnedGrant::Custom { name, amount },
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn cards_and_sets_round_trip(card in card(), set in set()) {
        assert_round_trips(card);
        assert_round_trips(set);
    }

    #[test]
    fn loot_and_the_inventory_that_it_fills_round_trip(grants in collection::vec(grant(), 0..8)) {
        let resolver = game::resolver();
        let mut inventory = Inventory::new();
        for grant in &grants {
            // One that would overflow is refused, and the inventory is as good a sample without it.
            let _ = inventory.apply(OwnedLoot::from_iter([grant.clone()]), &resolver);
        }
        assert_round_trips(inventory);
        assert_round_trips(OwnedLoot::from_iter(grants));
    }

    #[test]
    fn generators_and_memories_round_trip(
        key in "[0-9a-f]{64}",
        position in number(),
        misses in collection::vec((text(), any::<u32>()), 0..4),
        values in collection::btree_map(text(), any::<i64>(), 0..4),
    ) {
        assert_round_trips(from_json::<RewardRng>(json!({"version": 1, "key": key, "position": position})));
        let mut memory: Memory = from_json(json!({"version": 2, "values": values}));
        for (key, run) in misses {
            memory.set_misses(&key, run);
        }
        assert_round_trips(memory);
    }

    #[test]
    fn a_whole_game_round_trips_from_any_seed(seed in number()) {
        assert_round_trips(game::played(seed));
    }

    #[test]
    fn the_parts_of_cards_in_play_round_trip(name in text(), position: u32) {
        let host: CardHandle = from_json(json!(position));
        assert_round_trips([Zone::Rig, Zone::Server(name.clone()), Zone::Hosted(host), Zone::Scored(Side::Corp)]);
        assert_round_trips((Counter::from(name), Once::PerTurn, Colors::ALL));
    }
}

#[test]
fn a_game_round_trips_in_pretty_ron_with_its_extensions() {
    use ron::extensions::Extensions;

    let all = Extensions::IMPLICIT_SOME
        | Extensions::UNWRAP_NEWTYPES
        | Extensions::UNWRAP_VARIANT_NEWTYPES;
    let plain = ron::ser::PrettyConfig::new;
    let both = (game::played(1), game::cards());
    for config in [plain(), plain().extensions(all), plain().struct_names(true)] {
        let text = ron::ser::to_string_pretty(&both, config).unwrap();
        assert_eq!(ron::from_str::<(game::Save, game::Cards)>(&text).unwrap(), both);
    }
}

#[test]
fn a_set_in_toml_takes_a_bare_date() {
    let set: CardSet = toml::from_str("code = 'OLD'\ndate = 1995-08-01").unwrap();
    assert_eq!(set.date, Date::new(1995, 8, 1));
}

#[test]
fn a_bare_word_in_ron_is_never_taken_for_a_blank() {
    for text in [
        r#"(name: "Drake", colors: R)"#,
        r#"(name: "Drake", text: Flying)"#,
        r#"(name: "Drake", subTypes: Dragon)"#,
        r#"(name: "Drake", manaValue: Four)"#,
        r#"(name: "Drake", printings: [(rarity: Rare)])"#,
        r#"(name: "Drake", printings: [(number: Twelve)])"#,
    ] {
        if let Ok(card) = ron::from_str::<Card<'_>>(text) {
            let blank = Card::new("Drake");
            assert!(card != blank && card != blank.printing(Printing::default()), "{text}");
        }
    }
}

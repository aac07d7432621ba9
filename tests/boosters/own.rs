//! A game's own packs, and the choice among kinds.

#[allow(dead_code)]
#[path = "../../benches/targets/heap.rs"]
mod heap;

use serde_json::json;
use spoils::{
    BoosterKind, BoosterLayout, BoosterSheet, BoosterSwap, Card, CardSet, Code, Colors, Config,
    Context, Loot, MemoryDatabase, Printing, Rarity, Resolver, RewardRng,
};

use crate::support::{codes, roll, slot, with_slots};
use crate::{assert_exact, cards, different_packs, figure, one_slot, sheet, shop, table, warnings};

const FILE: &str = r#"{
    "format": "spoils-cards", "version": 2, "rarities": ["junk", "epic"],
    "sets": [{"code": "CORE", "boosters": {"default": {
        "name": "Crate",
        "sheets": {
            "filler": {"rarities": {"junk": 1}, "allowDuplicates": true},
            "prize": {"rarities": {"epic": 1}, "variant": "foil"}
        },
        "layouts": [
            {"weight": 3, "slots": [{"count": 2, "sheet": "filler"}]},
            {"slots": [{"sheet": "filler"}, {"sheet": "prize"}]}
        ]
    }}}],
    "cards": [
        {"name": "Rag", "printings": [{"set": "CORE", "rarity": "junk"}]},
        {"name": "Orb", "printings": [{"set": "CORE", "rarity": "epic"}]}
    ]
}"#;

fn from_code() -> MemoryDatabase {
    let kind = BoosterKind::new()
        .name("Crate")
        .sheet("filler", BoosterSheet::new().rarity("junk", 1).allow_duplicates())
        .sheet("prize", BoosterSheet::new().rarity("epic", 1).variant("foil"))
        .layout(BoosterLayout::new(3).slot(2, "filler"))
        .layout(BoosterLayout::new(1).slot(1, "filler").slot(1, "prize"));
    let mut cards = MemoryDatabase::new();
    cards.declare_rarities(["junk", "epic"]);
    for (name, rarity) in [("Rag", "junk"), ("Orb", "epic")] {
        let printing = Printing::new("CORE", rarity);
        cards.insert(Card::new(name).printing(printing));
    }
    cards.insert_set(CardSet::new("CORE").booster_kind("default", kind));
    cards
}

/// A kind with each thing that a kind can have.
fn elaborate() -> BoosterKind {
    BoosterKind::new()
        .sheet("common", BoosterSheet::new().rarity("common", 1).balance_colors())
        .sheet("rare", BoosterSheet::new().rarity("rare", 2).rarity("mythic", 1).variant("foil"))
        .sheet("gift", sheet(&[("U-1", 2), ("U-2", 1)]).fixed())
        .sheet("guest", sheet(&[("X1", 1), ("U-3", 1)]).allow_duplicates())
        .layout(BoosterLayout::new(2).slot(10, "common").slot(2, "rare").slot(1, "gift"))
        .layout(BoosterLayout::new(1).slot(15, "common"))
        .swap(BoosterSwap::new("guest").among("common").unless("guest"))
}

#[test]
fn a_card_file_and_code_define_the_same_packs() {
    let from_file = MemoryDatabase::from_json(FILE).unwrap();
    assert_eq!(from_file.sets(), from_code().sets());
    for cards in [from_file, from_code()] {
        let table = shop(&Resolver::new(&cards), "");
        assert_eq!(warnings(&table), [""; 0]);
        assert!(roll(&table).to_string().contains("Crate"));
        assert_eq!(different_packs(&table), ["Rag Orb*", "Rag Rag"]);
        assert_exact(figure(&table, "rarity junk"), 1.75);
        assert_exact(figure(&table, "variant foil"), 0.25);
    }
}

#[test]
fn a_card_file_keeps_all_of_a_kind() {
    let cards = cards(elaborate());
    let read = MemoryDatabase::from_json(cards.to_json()).unwrap();
    assert_eq!(read.sets(), cards.sets());
    let [before, after] = [cards, read].map(|it| different_packs(&shop(&Resolver::new(&it), "")));
    assert_eq!(before, after);
}

#[test]
fn a_card_file_of_the_first_release_opens_its_packs() {
    let cards = MemoryDatabase::from_json(include_str!("../golden/cards.json")).unwrap();
    let listed: Vec<_> =
        cards.sets().iter().filter(|set| set.booster_kinds().contains_key("template")).collect();
    assert!(!listed.is_empty());
    for set in listed {
        let packs = |kind: &str| {
            let keys = format!(r#""editions": ["{}"], {kind}"#, set.code);
            different_packs(&shop(&Resolver::new(&cards), &keys))
        };
        assert_eq!(packs(""), packs(r#""booster": "default""#));
    }
}

#[test]
fn a_fault_in_a_card_files_kind_has_its_place() {
    for (right, wrong, line) in [
        ("allowDuplicates", "allowDuplicate", 6),
        (r#""junk": 1"#, r#""junk": -1"#, 6),
        (r#""junk": 1"#, r#""junk": 1, "junk": 2"#, 6),
        (r#""weight": 3"#, r#""weight": "often""#, 10),
    ] {
        let error = MemoryDatabase::from_json(FILE.replace(right, wrong)).unwrap_err();
        assert_eq!(error.location().line(), Some(line), "{error}");
    }
}

#[test]
fn what_keeps_a_kind_from_being_filled_is_said_on_the_entry() {
    let plain = || one_slot(1, sheet(&[("X1", 1)]));
    let swap = BoosterSwap::new("only");
    for (kind, words) in [
        (BoosterKind::new(), "no layout"),
        (plain().layout(BoosterLayout::new(1).slot(1, "other")), "no sheet named `other`"),
        (plain().layout(BoosterLayout::new(u64::MAX)), "2^64"),
        (plain().layout(BoosterLayout::new(1).slot(256, "only")), "255 cards"),
        (std::iter::repeat_n(swap, 9).fold(plain(), BoosterKind::swap), "8 swaps"),
        (one_slot(1, sheet(&[("X1", 100_001)]).fixed()), "100000 cards"),
        (one_slot(1, sheet(&[("X1", 1), ("Nobody", 1)])), "`Nobody`, which is no card"),
        (one_slot(1, BoosterSheet::new().rarity("comon", 1)), "`comon`"),
    ] {
        let table = table(kind);
        let warning = &table.warnings()[0];
        assert!(warning.message().contains(words), "{warning}");
        assert_eq!((warning.code(), warning.location().line()), (Code::BoosterSlot, Some(1)));
    }
}

#[test]
fn a_restricted_card_leaves_its_sheets() {
    let config = Config::from_json(r#"{"restrictedCards": ["X1"]}"#).unwrap();
    let cards = cards(one_slot(1, sheet(&[("X1", 9), ("X2", 1)])));
    let table = shop(&Resolver::builder().config(config).build(&cards).unwrap(), "");
    assert_eq!(different_packs(&table), ["X2"]);
}

/// The sets ONE and TWO, with kinds that each give the card of their own name.
fn with_kinds(one: &[&'static str], two: &[&'static str]) -> Resolver {
    let mut cards = MemoryDatabase::new();
    for (code, kinds) in [("ONE", one), ("TWO", two)] {
        let mut set = CardSet::new(code);
        for &kind in kinds {
            cards.insert(Card::new(kind).printing(Printing::new(code, Rarity::Common)));
            set = set.booster_kind(kind, one_slot(1, sheet(&[(kind, 1)])));
        }
        cards.insert_set(set);
    }
    Resolver::new(&cards)
}

#[test]
fn the_usual_kind_is_play_or_else_draft_or_else_default() {
    let kinds = ["play", "draft", "default", "arena"];
    for first in 0..3 {
        assert_eq!(different_packs(&shop(&with_kinds(&kinds[first..], &[]), "")), [kinds[first]]);
    }
}

#[test]
fn the_key_booster_picks_a_kind_among_the_sets_that_have_it() {
    let table = shop(&with_kinds(&["play"], &["draft", "collector"]), r#""booster": "Collector""#);
    assert_eq!(warnings(&table), [""; 0]);
    assert_eq!(different_packs(&table), ["collector"]);
    assert!(roll(&table).to_string().contains("TWO Collector Booster"));
}

#[test]
fn a_kind_that_is_lacking_is_reported_with_those_that_there_are() {
    let resolver = with_kinds(&["arena", "set"], &[]);
    for keys in [r#""editions": ["ONE"], "booster": "sets""#, r#""booster": "sets""#, ""] {
        let table = shop(&resolver, keys);
        assert_eq!(codes(table.warnings()), [Code::BoosterSlot, Code::EmptyPool], "{keys}");
        assert!(table.warnings()[0].message().ends_with("the kinds are `arena`, `set`"));
        assert_eq!(roll(&table).shortfalls().count(), 1);
    }
}

#[test]
fn a_list_of_slots_stays_the_usual_kind_when_others_join_it() {
    let mut cards = cards(one_slot(1, sheet(&[("X1", 1)])));
    cards.insert_set(with_slots(CardSet::new("NEW"), [slot(1, json!({"mythicrare": 1}))]));
    let resolver = Resolver::new(&cards);
    assert_eq!(different_packs(&shop(&resolver, "")), ["M-1"]);
    assert_eq!(different_packs(&shop(&resolver, r#""booster": "default""#)), ["X1"]);
}

#[test]
fn a_colours_booster_has_multicoloured_cards_and_a_basic_land() {
    let cards: MemoryDatabase = [
        Card::new("Imp").colors(Colors::RED).rarity(Rarity::Common),
        Card::new("Elf").colors(Colors::GREEN).rarity(Rarity::Common),
        Card::new("Hybrid").colors(Colors::RED | Colors::GREEN).rarity(Rarity::Uncommon),
        Card::new("Drake").colors(Colors::RED).rarity(Rarity::Rare),
        Card::new("Tower").type_line("Land").rarity(Rarity::BasicLand),
        Card::new("Hill").type_line("Basic Land").rarity(Rarity::BasicLand),
    ]
    .into_iter()
    .collect();
    let table = shop(&Resolver::new(&cards), r#""colors": ["red"]"#);
    assert_eq!(different_packs(&table), ["Imp ".repeat(11) + &"Hybrid ".repeat(3) + "Drake Hill"]);
}

#[test]
fn opening_a_pack_allocates_nothing_when_warm() {
    let (table, context, mut loot) = (table(elaborate()), Context::new(), Loot::new());
    let mut open_many = |seed| {
        let mut rng = RewardRng::from_seed(seed);
        (0..200).for_each(|_| table.roll_into(&context, &mut rng, &mut loot));
    };
    assert_ne!(heap::allocations(|| open_many(1)), 0, "the allocator does not count");
    assert_eq!(heap::allocations(|| open_many(2)), 0);
}

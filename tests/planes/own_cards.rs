//! A plane's `custom_cards` and `editions`.

use std::collections::BTreeSet;

use spoils::adventure::Plane;
use spoils::formats::forge::CardLoader;
use spoils::{Code, Context, Difficulty, Inventory, MemoryDatabase, OwnedGrant};

use crate::folders::{adventure, load};
use crate::support::{card_names, compile, roll};
use crate::{faults, rng, spec, texts};

const CLUB: &str = "Name:Giant Club\nManaCost:2 R\nTypes:Artifact Equipment";

/// Ant and Bee are common in OLD, whose booster is one common, and Cat is rare there and in NEW.
fn base() -> MemoryDatabase {
    let old = "[metadata]\nCode=OLD\nName=Old Days\nDate=1995-08\nBooster=1 Common\n\
        [cards]\nC Ant\nC Bee\nR Cat";
    let loader = CardLoader::new().edition(old).edition("[metadata]\nCode=NEW\n[cards]\nR Cat");
    let scripts = ["Ant", "Bee", "Cat"].map(|name| format!("Name:{name}\nTypes:Creature"));
    scripts.iter().fold(loader, CardLoader::script).finish().unwrap().cards
}

fn over_base(files: &[(&str, &str)]) -> Plane {
    spec(files).compile(&base()).unwrap()
}

/// All that 200 draws of a filter give.
fn drawn(plane: &Plane, filter: &str) -> Vec<String> {
    let loot = roll(&compile(plane.resolver(), &format!(r#"{{"count": 200{filter}}}"#)));
    texts(BTreeSet::from_iter(card_names(&loot)))
}

/// The name and cards of a set's booster.
fn booster(plane: &Plane, code: &str) -> (String, Vec<String>) {
    let json = format!(r#"{{"type": "cardPackShop", "editions": ["{code}"]}}"#);
    let table = compile(plane.resolver(), &json);
    assert_eq!(table.warnings(), []);
    let OwnedGrant::CardPack(pack) = roll(&table).to_owned_loot()[0].clone() else {
        panic!("no pack");
    };
    (pack.name, texts(pack.cards.iter().map(|card| &card.name)))
}

#[test]
fn a_custom_card_is_known_by_name_and_never_drawn_at_random() {
    let enemies = r#"[{"name": "Giant", "deck": ["a.dck"],
        "rewards": [{"cardName": "giant club"}, {"type": "deckCard"}]}]"#;
    for script in ["custom_cards/club.txt", "../common/custom_cards/club.txt"] {
        let files = [(script, CLUB), ("world/enemies.json", enemies), ("a.dck", "1 Giant Club")];
        let plane = over_base(&files);
        assert_eq!(plane.warnings(), []);
        let loot = plane.enemies()[0].encounter(0, Difficulty::NORMAL, &mut rng()).loot(
            &mut Inventory::new(),
            &Context::new(),
            &mut rng(),
        );
        assert_eq!(card_names(&loot), ["Giant Club"; 2]);
        assert_eq!(drawn(&plane, ""), ["Ant", "Bee", "Cat"]);
        assert_eq!(drawn(&plane, r#", "cardTypes": ["Artifact"]"#), [""; 0]);
    }
}

#[test]
fn custom_cards_change_no_other_cards_draws_or_ids() {
    let plain = over_base(&[]);
    let with_club = over_base(&[("custom_cards/club.txt", CLUB)]);
    let draws = |plane: &Plane| {
        let loot = roll(&compile(plane.resolver(), r#"{"count": 50}"#));
        Vec::from_iter(loot.cards().map(|card| (card.id(), card.to_string())))
    };
    assert_eq!(draws(&with_club), draws(&plain));
    assert_eq!(booster(&with_club, "OLD"), booster(&plain, "OLD"));
    assert_eq!(with_club.resolver().card("Giant Club").unwrap().id().get(), u64::MAX);
}

#[test]
fn on_disk_a_planes_script_hides_commons_and_both_folders_count() {
    let plane = load(&adventure(&[
        ("Isle/Custom_Cards/gear/club.txt", CLUB),
        ("common/custom_cards/gear/club.txt", "Name:Twig"),
        ("common/custom_cards/wand.TXT", "Name:Wand"),
        ("common/custom_cards/wand.png", "Name:Picture"),
        ("Isle/editions/Isle.txt", "[metadata]\nCode=ISL\n[cards]\nR Alley Lynx"),
    ]));
    assert_eq!(plane.warnings(), []);
    let known =
        ["Giant Club", "Twig", "Wand", "Picture"].map(|it| plane.resolver().card(it).is_some());
    assert_eq!(known, [true, false, true, false]);
    assert_eq!(drawn(&plane, r#", "editions": ["ISL"]"#), ["Alley Lynx"]);
}

#[test]
fn an_edition_with_no_cards_changes_only_what_it_states() {
    let patch = "[metadata]\nCode=old\nBooster=1 Rare, 1 name(\"Bee\", \"Bee\"):fromSets(\"OLD\")";
    let plane = over_base(&[("editions/Old.txt", patch)]);
    assert_eq!(plane.warnings(), []);
    assert_eq!(booster(&plane, "OLD"), ("Old Days Booster".to_owned(), texts(["Cat", "Bee"])));
    assert_eq!(drawn(&plane, r#", "editions": ["OLD"], "minDate": "1995-01""#).len(), 3);
}

#[test]
fn an_edition_with_cards_replaces_those_of_its_set() {
    let plane = over_base(&[("editions/Old.txt", "[metadata]\nCode=OLD\n[cards]\nM Ant\nC Cat")]);
    assert_eq!(drawn(&plane, r#", "editions": ["OLD"], "rarity": ["Mythic Rare"]"#), ["Ant"]);
    assert_eq!(booster(&plane, "OLD").1, ["Cat"]);
    assert_eq!(drawn(&plane, ""), ["Ant", "Cat"]);
    assert!(plane.resolver().card("Bee").is_some());
}

#[test]
fn a_custom_card_that_a_new_edition_prints_is_still_never_drawn() {
    let edition =
        "[metadata]\nCode=ISL\nBooster=5 Rare, 1 Common NEW2\n[cards]\n1 R Giant Club\n2 R Ant";
    let other = "[metadata]\nCode=NEW2\n[cards]\nC Bee";
    let plane = over_base(&[
        ("editions/a.txt", edition),
        ("editions/b.txt", other),
        ("custom_cards/club.txt", CLUB),
    ]);
    assert_eq!(booster(&plane, "ISL").1, ["Ant", "Ant", "Ant", "Ant", "Ant", "Bee"]);
    assert_eq!(plane.resolver().card("Giant Club").unwrap().set(), "ISL");
    assert_eq!(drawn(&plane, r#", "editions": ["ISL"]"#), ["Ant"]);
}

#[test]
fn faults_in_scripts_and_editions_are_warnings_with_their_places() {
    let plane = over_base(&[
        ("editions/a.txt", "[metadata]\nCode=ISL\nBoster=1 Rare\n[cards]\nR Cta"),
        ("custom_cards/ant.txt", "Name:Ant\nManaCost:9"),
        ("custom_cards/blank.txt", "Types:Land"),
    ]);
    let expected = [
        (Code::CardData, "editions/a.txt", 3),
        (Code::CardData, "custom_cards/blank.txt", 1),
        (Code::DuplicateName, "custom_cards/ant.txt", 0),
        (Code::UnknownCard, "editions/a.txt", 5),
    ];
    assert_eq!(faults(&plane), expected);
    assert!(plane.deny_errors().is_ok());
}

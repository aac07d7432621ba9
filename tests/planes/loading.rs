//! A plane's files as strings, with no disk.

use spoils::adventure::Plane;
use spoils::{
    Amounts, Code, Context, Difficulty, Inventory, Item, Legality, Resolver, ShortfallCause,
    parse_items,
};

use crate::support::{card_names, cards, roll_for_newcomer};
use crate::{faults, faulty_plane, plane, rng, spec, texts};

fn enemy_names(plane: &Plane) -> Vec<String> {
    texts(plane.enemies().iter().map(|enemy| &enemy.name))
}

#[test]
fn a_planes_file_hides_commons_whole_and_common_supplies_the_rest() {
    let plane = plane(&[
        (
            "world/enemies.json",
            r#"[{"name": "Own", "deck": ["a.dck", "b.dck", "../common/a.dck"]}]"#,
        ),
        ("../common/world/enemies.json", r#"[{"name": "Common"}]"#),
        ("../common/world/shops.json", r#"[{"name": "Stall"}]"#),
        ("a.dck", "1 Mountain"),
        ("../common/a.dck", "2 Mountain"),
        ("../common/b.dck", "3 Mountain"),
    ]);
    assert_eq!((enemy_names(&plane), plane.shops().len()), (texts(["Own"]), 1));
    let sizes = plane.enemies()[0].decks().map(|plan| plan.build(&mut rng()).main[0].count);
    assert_eq!(Vec::from_iter(sizes), [1, 3, 2]);
}

const CONFIGURED: &[(&str, &str)] = &[
    (
        "../common/config.json",
        r#"{"screenWidth": 480, "restrictedEditions": ["NEW"], "difficulties": [
        {"name": "Stingy", "rewardMaxFactor": 0, "startingDifficulty": true, "staringMoney": 9},
        {"name": "Lavish", "rewardMaxFactor": 50}]}"#,
    ),
    (
        "world/enemies.json",
        r#"[{"name": "Drake", "rewards": [{"subTypes": ["Dragon"], "count": 1, "addMaxCount": 9}]}]"#,
    ),
];

#[test]
fn the_config_sets_legality_and_difficulties() {
    let (plane, mut player) = (plane(CONFIGURED), Inventory::new());
    let (resolver, table) = (plane.resolver(), plane.enemies()[0].rewards());
    assert_eq!(texts(resolver.difficulties()), ["Stingy", "Lavish"]);
    let context = player.context(resolver);
    assert_eq!(card_names(&table.roll(&mut player, &context, &mut rng())), ["Ember Drake"]);
    let lavish = Context::new().difficulty(resolver.difficulty("lavish").unwrap());
    assert!(table.roll(&mut player, &lavish, &mut rng()).len() > 10);
}

#[test]
fn a_restricted_set_that_is_merely_absent_is_no_fault_but_one_that_is_no_code_is() {
    let config = |code| format!(r#"{{"restrictedEditions": ["{code}"]}}"#);
    plane(&[("config.json", &config("MPS_AKH"))]);
    for slip in ["FUN.", "ＦＵＮ", "FUN, GEM", "Old Days"] {
        let plane = faulty_plane(&[("config.json", &config(slip))]);
        assert_eq!(faults(&plane), [(Code::UnknownSet, "config.json", 1)], "{slip}");
    }
}

#[test]
fn what_the_host_sets_wins_over_the_config_and_the_rest_stays() {
    let mut legality = Legality::default();
    legality.restricted_cards = texts(["Ember Drake", "A-Storm Drake"]);
    let builder = Resolver::builder().legality(legality).amounts(Amounts::Forge);
    let plane = spec(CONFIGURED).compile_with(&cards(), builder).unwrap();
    assert_eq!(plane.resolver().default_difficulty().name(), "Stingy");
    let insane = Context::new().difficulty(Difficulty::INSANE);
    assert_eq!(
        card_names(&plane.enemies()[0].rewards().roll(&mut Inventory::new(), &insane, &mut rng())),
        ["Storm Drake"]
    );
}

#[test]
fn a_broken_entry_is_reported_with_its_place_and_the_rest_loads() {
    let enemies = r#"[
      {"name": "Half", "rewards": [{"type": "gold", "count": 5},
                                   {"type": "glod", "count": 5}]},
      {"life": 3},
      "Goblin",
      {"name": "Frail", "life": "lots", "reward": []},
      {"name": "half"}
    ]"#;
    let plane = faulty_plane(&[("world/enemies.json", enemies)]);
    let expected = [
        (Code::UnknownType, 3),
        (Code::MissingField, 4),
        (Code::InvalidValue, 5),
        (Code::UnknownKey, 6),
        (Code::InvalidValue, 6),
        (Code::DuplicateName, 7),
    ];
    assert_eq!(faults(&plane), expected.map(|(code, line)| (code, "world/enemies.json", line)));
    assert_eq!(plane.warnings()[0].location().path(), "[0].rewards[1].type");
    assert_eq!(enemy_names(&plane), ["Half", "Frail", "half"]);

    let loot = roll_for_newcomer(plane.enemy("half").unwrap().rewards());
    let shortfall = loot.shortfalls().next().unwrap();
    assert_eq!(
        (loot.gold(), shortfall.entry, shortfall.cause),
        (5, 1, ShortfallCause::BrokenEntry)
    );
    assert_eq!(plane.deny_errors().unwrap_err().diagnostics().len(), 4);
}

#[test]
fn a_broken_file_is_reported_and_neither_common_nor_silence_stands_in_for_it() {
    for broken in [
        "config.json",
        "world/enemies.json",
        "world/items.json",
        "world/quests.json",
        "world/tables.json",
    ] {
        for text in ["", "[{\"name\": ", "7"] {
            let plane = faulty_plane(&[
                ("../common/world/enemies.json", r#"[{"name": "Common"}]"#),
                ("world/shops.json", r#"[{"name": "Stall"}]"#),
                (broken, text),
            ]);
            assert!(
                matches!(faults(&plane)[..], [(_, file, 1)] if file == broken),
                "{broken}: {text}"
            );
            assert_eq!(plane.enemies().is_empty(), broken == "world/enemies.json");
            assert_eq!(plane.shops().len(), 1);
        }
    }
}

#[test]
fn an_unknown_item_is_a_warning_only_where_there_is_a_catalogue() {
    let shops = (
        "world/shops.json",
        r#"[{"name": "Stall", "rewards": [{"type": "item", "itemName": "Rope"}]}]"#,
    );
    assert_eq!(roll_for_newcomer(plane(&[shops]).shops()[0].rewards()).to_string(), "Rope");
    let plane = faulty_plane(&[shops, ("world/items.json", r#"[{"name": "Robe"}]"#)]);
    assert_eq!(faults(&plane)[0], (Code::UnknownItem, "world/shops.json", 1));
    assert!(roll_for_newcomer(plane.deny_errors().unwrap().shops()[0].rewards()).is_empty());
}

#[test]
fn items_keep_what_bears_on_rewards() {
    let items = parse_items(
        r#"[{"name": "Crown ", "equipmentSlot": "Head", "cost": "30", "unique": true, "usableInPoi": true,
        "effect": {"cardRewardBonus": 2, "goldModifier": 0.8, "moveSpeed": 2}},
        {"name": "Rope", "effect": {"goldModifier": -1}}]"#,
    );
    let crown = Item::new("Crown").slot("Head").cost(30).unique(true);
    assert_eq!(items.unwrap(), [crown.card_reward_bonus(2).gold_modifier(0.8), Item::new("Rope")]);
    let error = parse_items("[\n{\"name\": \"Rope\", \"cost\": -1}]").unwrap_err();
    assert_eq!((error.code(), error.location().line()), (Code::InvalidValue, Some(2)));
}

#[test]
fn shared_tables_serve_the_whole_plane_with_the_decks_that_they_name() {
    let plane = plane(&[
        ("world/tables.json", r#"{"hoard": [{"sourceDeck": "hoard.dck"}]}"#),
        ("hoard.dck", "1 Sun Jewel"),
        (
            "world/shops.json",
            r#"[{"name": "Stall", "rewards": [{"type": "table", "table": "Hoard"}]}]"#,
        ),
    ]);
    assert_eq!(card_names(&roll_for_newcomer(plane.shops()[0].rewards())), ["Sun Jewel"]);
}

use std::collections::BTreeMap;

use spoils::adventure::{MapObject, Plane};
use spoils::{Code, Context, Difficulty, Inventory, RewardRng};

use crate::support::{card_names, newcomer, roll_for_newcomer};
use crate::{faults, faulty_plane, rng, shards, texts};

pub(crate) const MAP: &str = "maps/cave.tmx";
pub(crate) const GOLD: &str = r#"[{"type": "gold", "count": 5}]"#;

pub(crate) fn object(attributes: &str, properties: &[(&str, &str)]) -> String {
    let property = |(name, text): &(&str, &str)| {
        format!(r#"<property name="{name}">{}</property>"#, text.replace('"', "&quot;"))
    };
    let properties: String = properties.iter().map(property).collect();
    format!("<object {attributes}><properties>{properties}</properties></object>")
}

pub(crate) fn template(attributes: &str, properties: &[(&str, &str)]) -> String {
    format!("<template>{}</template>", object(attributes, properties))
}

/// A plane with a map whose objects start on line 2, one to a line.
pub(crate) fn cave(objects: &[String], files: &[(&str, &str)]) -> Plane {
    let map = format!("<map><objectgroup>\n{}\n</objectgroup></map>", objects.join("\n"));
    faulty_plane(&[files, &[(MAP, &map)]].concat())
}

pub(crate) fn at(plane: &Plane, id: u32) -> &MapObject {
    plane.map(MAP).unwrap().object(id).unwrap()
}

pub(crate) fn opened(plane: &Plane, id: u32) -> String {
    roll_for_newcomer(at(plane, id).chest().unwrap()).to_string()
}

#[test]
fn a_chest_is_read_in_each_way_that_tiled_writes_one() {
    let raw = |id, property| {
        format!(r#"<object id="{id}" class="Reward"><properties>{property}</properties></object>"#)
    };
    let plane = cave(
        &[
            object(r#"id="1" type="reward""#, &[("reward", GOLD)]),
            raw(2, r#"<property name="reward" value="[{&quot;type&quot;:&#10;&#x22;gold&#34;,&quot;count&quot;:5}]"/>"#.to_owned()),
            raw(3, format!(r#"<property name="reward"><![CDATA[{GOLD}]]></property>"#)),
            raw(4, format!("<property name='reward' value='{GOLD}'/>")),
            object(r#"id="5" type="collision""#, &[]),
        ],
        &[],
    );
    assert_eq!(plane.warnings(), []);
    assert_eq!([1, 2, 3, 4].map(|id| opened(&plane, id)), ["5 gold"; 4]);
    assert_eq!(plane.map("MAPS\\Cave.tmx").unwrap().objects().len(), 4);
}

#[test]
fn an_object_inherits_from_its_templates_and_overrides_them() {
    let base =
        template(r#"name="Pot" type="reward""#, &[("reward", GOLD), ("spawn.Hard", "false")]);
    let derived = template(r#"template="base.tx""#, &[("spawn.Easy", "false")]);
    let plane = cave(
        &[
            object(r#"id="1" template="../../common/obj/derived.tx""#, &[]),
            object(
                r#"id="2" template="../../common/obj/base.tx""#,
                &[("reward", r#"[{"type": "life"}]"#), ("spawn.Hard", "true")],
            ),
        ],
        &[("../common/obj/base.tx", &base), ("../common/obj/derived.tx", &derived)],
    );
    assert_eq!(plane.warnings(), []);
    assert_eq!(
        (at(&plane, 1).name(), [1, 2].map(|id| opened(&plane, id))),
        ("Pot", ["5 gold", "1 life"].map(String::from))
    );
    let spawns = |id| {
        Difficulty::BUILT_IN.iter().map(|&it| at(&plane, id).spawns_at(it)).collect::<Vec<_>>()
    };
    assert_eq!([spawns(1), spawns(2)], [[false, true, false, false], [true; 4]]);
}

#[test]
fn each_object_has_a_stream_of_its_own() {
    let plane = cave(&[object(r#"id="4""#, &[("reward", GOLD)])], &[]);
    assert_eq!(at(&plane, 4).place(), "maps/cave.tmx#4");
    assert_eq!(at(&plane, 4).rng(7), RewardRng::stream(7, "map/maps/cave.tmx#4"));
}

#[test]
fn a_fault_in_a_property_is_located_in_the_map_and_costs_only_that_object() {
    let objects = [
        object(r#"id="1" type="reward""#, &[("reward", r#"[{"type": "gold", "count":"#)]),
        object(r#"id="2" type="reward""#, &[("reward", r#"[{"count": 1, "type": "glod"}]"#)]),
        object(r#"id="3" template="lost.tx""#, &[("reward", GOLD)]),
        object(r#"id="4" type="enemy""#, &[("enemy", "Nobody")]),
    ];
    let plane = cave(&objects, &[]);
    let expected =
        [(Code::Io, 4), (Code::Syntax, 2), (Code::UnknownType, 3), (Code::UnknownEnemy, 5)];
    assert_eq!(faults(&plane), expected.map(|(code, line)| (code, MAP, line)));
    let typo = plane.warnings()[2].location();
    assert_eq!(typo.column(), objects[1].find("&quot;glod").map(|offset| offset + 1));
    assert_eq!(typo.path(), "object[id=2].reward[0].type");
    assert!(at(&plane, 1).chest().is_none() && at(&plane, 4).enemy().is_none());
    assert_eq!(opened(&plane, 3), "5 gold");
}

#[test]
fn a_map_that_is_not_xml_is_reported_and_the_others_load() {
    let plane =
        cave(&[], &[("maps/cut.tmx", "<map>\n<objectgroup>"), ("maps/html.tmx", "<html/>")]);
    assert_eq!(
        faults(&plane),
        [(Code::Syntax, "maps/cut.tmx", 2), (Code::Syntax, "maps/html.tmx", 1)]
    );
    assert_eq!(plane.maps().len(), 1);
}

#[test]
fn a_template_that_leads_back_to_itself_is_an_error() {
    let to = |path| template(&format!(r#"template="{path}""#), &[("reward", GOLD)]);
    let (to_a, to_b) = (to("./A.tx"), to("b.tx"));
    for files in [&[("maps/a.tx", &*to_a)][..], &[("maps/a.tx", &to_b), ("maps/b.tx", &to_a)]] {
        let plane = cave(&[object(r#"id="1" template="a.tx""#, &[])], files);
        assert_eq!(faults(&plane), [(Code::Cycle, files.last().unwrap().0, 1)]);
        assert_eq!(opened(&plane, 1), "5 gold");
    }
}

pub(crate) const DRAKE: &[(&str, &str)] = &[
    (
        "world/enemies.json",
        r#"[{"name": "Drake", "deck": ["own.dck"], "rewards": [{"type": "deckCard"}]}]"#,
    ),
    ("own.dck", "1 Ember Drake"),
    ("other.dck", "1 Gear Smith"),
];

#[test]
fn a_map_adds_rewards_a_deck_and_dialogs_to_its_own_copy_of_an_enemy() {
    let extras = [
        ("enemy", "Drake"),
        ("reward", r#"[{"type": "deckCard"}, {"cardName": "Mountain"}]"#),
        ("deckOverride", "other.dck"),
        ("dialog", r#"[{"text": "Halt"}]"#),
        ("defeatDialog", r#"[{"action": [{"addGold": 3}]}]"#),
    ];
    let plane = cave(&[object(r#"id="1""#, &extras), object(r#"id="2""#, &extras[..1])], DRAKE);
    assert_eq!(plane.warnings(), []);
    let beat = |id| {
        at(&plane, id).enemy().unwrap().encounter(0, Difficulty::NORMAL, &mut rng()).loot(
            &mut Inventory::new(),
            &Context::new(),
            &mut rng(),
        )
    };
    assert_eq!(card_names(&beat(1)), ["Gear Smith", "Gear Smith", "Mountain"]);
    assert_eq!(Vec::from_iter(beat(1).with_entries().map(|(entry, _)| entry)), [0, 1, 2]);
    assert_eq!(card_names(&beat(2)), ["Ember Drake"]);
    assert_eq!(at(&plane, 1).dialog()[0].text, "Halt");
    let parting = at(&plane, 1).defeat_dialog()[0].roll(newcomer(), &Context::new(), &mut rng());
    assert_eq!(parting.loot().to_string(), "3 gold");
}

#[test]
fn winning_k_rounds_of_an_arena_pays_its_first_k_lists() {
    let arena = r#"{"enemyPool": ["Drake", "Drak"], "rounds": 2, "entryFee": 40,
        "rewards": [[{"type": "gold", "count": 1}], [{"type": "gold", "count": 10}, {"type": "gold", "count": 100}]]}"#;
    let plane = cave(&[object(r#"id="1" type="arena""#, &[("arena", arena)])], DRAKE);
    assert_eq!(faults(&plane), [(Code::UnknownEnemy, MAP, 2)]);
    let arena = at(&plane, 1).arena().unwrap();
    assert_eq!((arena.enemies.len(), arena.rounds, arena.entry_fee), (1, 2, 40));
    let paid = [0, 1, 2].map(|wins| {
        arena.event.prizes(wins, &mut Inventory::new(), &Context::new(), &mut rng()).gold()
    });
    assert_eq!(paid, [0, 1, 111]);
}

pub(crate) const SHOPS: &[(&str, &str)] = &[(
    "world/shops.json",
    r#"[{"name": "A", "restockPrice": 9}, {"name": "B"}, {"name": "C"}, {"name": "D"}]"#,
)];

#[test]
fn a_shop_object_picks_its_list_by_rarity_and_takes_the_lists_restock_price() {
    let lists = [
        ("commonShopList", "A"),
        ("uncommonShopList", "B"),
        ("rareShopList", "C"),
        ("mythicShopList", "D"),
    ];
    let plane = cave(&[object(r#"id="1" type="shop""#, &lists)], SHOPS);
    let mut seen = BTreeMap::<_, u32>::new();
    for seed in 0..2000 {
        let (_, shop) = plane.maps()[0].shops(seed).remove(0);
        let price = BTreeMap::from([("A", 2), ("B", 3), ("C", 4), ("D", 5)])[shop.name.as_str()];
        assert_eq!(shop.restock_price, Some(shards(price)));
        *seen.entry(shop.name).or_default() += 1;
    }
    assert_eq!(Vec::from_iter(seen.keys()), ["A", "B", "C", "D"]);
    for (times, percent) in seen.values().zip([56.0_f64, 30.0, 10.0, 4.0]) {
        let deviation = (0.2 * percent * (100.0 - percent)).sqrt();
        assert!((f64::from(*times) - 20.0 * percent).abs() < 4.0 * deviation, "{seen:?}");
    }
}

#[test]
fn a_town_repeats_a_shop_only_when_its_list_has_no_other() {
    let list = [("commonShopList", "A, B"), ("noRestock", "true")];
    let plane =
        cave(&[1, 2, 3].map(|id| object(&format!(r#"id="{id}" type="shop""#), &list)), SHOPS);
    for seed in 0..20 {
        let shops = plane.maps()[0].shops(seed);
        assert_ne!(shops[0].1.name, shops[1].1.name);
        assert_eq!(
            Vec::from_iter(shops.iter().map(|(_, shop)| shop.restock_price.as_ref())),
            [None; 3]
        );
    }
}

#[test]
fn a_rotating_shop_is_one_of_its_rotation_and_restocks_for_seven() {
    let plane = cave(&[object(r#"id="1" type="Rotating""#, &[("rotation", "C")])], SHOPS);
    let (_, shop) = plane.maps()[0].shops(7).remove(0);
    assert_eq!((&*shop.name, shop.restock_price), ("C", Some(shards(7))));
}

#[test]
fn a_list_of_unknown_shops_is_an_error_and_no_other_shop_stands_in() {
    let plane = cave(&[object(r#"id="1" type="shop""#, &[("commonShopList", "Nowhere")])], SHOPS);
    assert_eq!(faults(&plane), [(Code::UnknownShop, MAP, 2)]);
    assert!(plane.maps()[0].shops(7).is_empty());
}

#[test]
fn a_planes_map_hides_the_one_of_the_same_name_in_common() {
    let common = format!("<map>{}</map>", object(r#"id="1""#, &[("reward", GOLD)]));
    let plane =
        cave(&[], &[("../common/maps/cave.tmx", &common), ("../common/maps/pit.tmx", &common)]);
    let maps = plane.maps().iter().map(|map| format!("{} {}", map.name(), map.objects().len()));
    assert_eq!(texts(maps), ["maps/cave.tmx 0", "maps/pit.tmx 1"]);
}

#[test]
fn a_map_and_its_arena_may_name_an_enemy_by_its_name_override() {
    let enemies = ("world/enemies.json", r#"[{"name": "Drake2", "nameOverride": "Old Drake"}]"#);
    let objects = [
        object(r#"id="1""#, &[("enemy", "Old Drake")]),
        object(r#"id="2""#, &[("arena", r#"{"enemyPool": ["Old Drake"]}"#)]),
    ];
    let plane = cave(&objects, &[enemies]);
    assert_eq!(plane.warnings(), []);
    assert_eq!(at(&plane, 1).enemy().unwrap().name, "Drake2");
    assert_eq!(at(&plane, 2).arena().unwrap().enemies[0].name, "Drake2");
}

#[test]
fn a_property_named_type_overrides_the_attribute_even_from_a_template() {
    let objects = [
        object(r#"id="1" type="shop""#, &[("type", "reward"), ("reward", GOLD)]),
        object(r#"id="2" type="reward""#, &[("type", "dummy"), ("reward", GOLD)]),
        object(r#"id="3" type="shop" template="pot.tx""#, &[("reward", GOLD)]),
    ];
    let plane = cave(&objects, &[("maps/pot.tx", &template("", &[("type", "reward")]))]);
    assert_eq!([1, 3].map(|id| opened(&plane, id)), ["5 gold"; 2]);
    assert!(plane.maps()[0].object(2).is_none() && plane.maps()[0].shops(7).is_empty());
}

#[test]
fn a_shop_that_a_list_names_twice_is_as_likely_as_the_others() {
    let picks = |list| {
        let plane = cave(&[object(r#"id="1" type="shop""#, &[("commonShopList", list)])], SHOPS);
        Vec::from_iter((0..50).map(|seed| plane.maps()[0].shops(seed).remove(0).1.name))
    };
    assert_eq!(picks("A,A,B,a"), picks("A,B"));
}

//! The sample plane with one file replaced: a Tiled map, a template, a deck or one of its lists.

#![no_main]

use spoils::adventure::PlaneSpec;
use spoils::{Context, Difficulty, Inventory, RewardRng};
use spoils_fuzz::{CARDS, check_findings, source};

macro_rules! common {
    ($($path:literal),*) => {
        [$((concat!("../common/", $path), include_str!(concat!("../../../data/adventure/common/", $path)))),*]
    };
}

/// These are read only if the input names them.
const COMMON: [(&str, &str); 8] = common![
    "maps/obj/arena.tx",
    "maps/obj/dialog.tx",
    "maps/obj/enemy.tx",
    "maps/obj/gold.tx",
    "maps/obj/shop.tx",
    "maps/obj/treasure.tx",
    "decks/cats.json",
    "decks/goblin.dck"
];
const ENEMIES: &str =
    r#"[{"name": "Goblin", "deck": "decks/input.json", "rewards": {"type": "deckCard"}}]"#;
const SHOPS: &str = r#"[{"name": "Stall", "rewards": {"count": 2}}]"#;
const MAP: &str = r#"<map><objectgroup><object id="1" template="input.tx"/></objectgroup></map>"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(input) = source(bytes) else { return };
    let has = |mark| input.text().contains(mark);
    let spec =
        COMMON.into_iter().fold(PlaneSpec::new(), |spec, (path, text)| spec.file(path, text));
    let spec = spec.file("world/shops.json", SHOPS);
    let spec = match input.text().trim_start().bytes().next() {
        Some(b'<') if has("<template") => {
            spec.file("maps/a.tmx", MAP).file("maps/input.tx", &input)
        }
        Some(b'<') => spec.file("maps/input.tmx", &input),
        Some(b'{') => spec.file("world/enemies.json", ENEMIES).file("decks/input.json", &input),
        _ if has("stages") => spec.file("world/quests.json", &input),
        _ if has("deck\"") => spec.file("world/enemies.json", &input),
        _ if has("rewards") => spec.file("world/shops.json", &input),
        _ => spec.file("world/items.json", &input),
    };
    let Ok(plane) = spec.compile(&*CARDS) else { return };
    check_findings(plane.warnings());

    let (context, rng) = (Context::new(), &mut RewardRng::from_seed(1));
    let mut player = Inventory::new();
    for source in plane.sources() {
        let _ = source.table().roll(&mut player, &context, rng);
    }
    for enemy in plane.enemies() {
        let _ = enemy.encounter(1, Difficulty::NORMAL, rng).loot(&mut player, &context, rng);
    }
    for map in plane.maps() {
        for (_, shop) in map.shops(1) {
            let mut player = Inventory::new().with_gold(5_000);
            let _ = shop.buy(&mut shop.stock(1, &mut player, &context), 0, &mut player);
        }
        for dialog in map.objects().iter().flat_map(|object| object.dialog()) {
            drop(dialog.roll(&player, &context, rng));
        }
    }
});

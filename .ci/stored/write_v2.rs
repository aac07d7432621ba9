//! Built against the commit that stored version 2. It adds what only that version could hold.

mod formats;
mod game;
mod store;

use spoils::adventure::Shop;
use spoils::analysis::{CheckOptions, check_file};
use spoils::authoring::Baseline;
use spoils::{
    BoosterKind, BoosterLayout, BoosterSheet, Card, CardId, CardSet, Config, Context, Inventory,
    Item, MemoryDatabase, Resolver, RewardRng,
};
use store::store;

const CONFIG: &str = r#"{"rarities": ["junk", "Rare", "epic"], "customRewards": ["dust"],
    "variables": {"opened": 0, "debt": {"start": -1, "min": -90, "max": 0}}}"#;

const CHEST: &str = r#"[
    {"rarity": ["epic", "rare"], "variants": {"foil": 1}, "rarityWeights": {"epic": 2, "rare": 0.5, "common": 1}},
    {"type": "item", "rarity": "junk", "variants": {"golden": 1}, "count": "2 + opened"},
    {"type": "item", "itemName": "Crown"},
    {"rarity": "epic", "ifOwned": {"copies": 1, "entries": [{"type": "custom", "name": "dust", "count": 5}]},
     "set": {"opened": "opened + 1", "debt": "debt - 7"}}]"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    store::store_first_types()?;

    let lash = Card::new("Lash")
        .id(CardId::new(1 << 60))
        .rarity_name("epic")
        .tags(["fire"])
        .stat("level", 2.5);
    let mut cards = MemoryDatabase::from_iter([lash]);
    let foils = BoosterSheet::new().rarity("epic", 1).variant("foil");
    let kind =
        BoosterKind::new().sheet("foils", foils).layout(BoosterLayout::new(1).slot(2, "foils"));
    cards.insert_set(CardSet::new("OWN").booster_kind("play", kind));
    let items = [
        Item::new("Idol").id(CardId::new(40)).rarity_name("junk"),
        Item::new("Crown").rarity_name("Rare"),
    ];
    let resolver =
        Resolver::builder().config(Config::from_json(CONFIG)?).items(items).build(&cards)?;
    let entries = spoils::parse(CHEST)?;
    let chest = resolver.compile(&entries)?;

    let mut player = Inventory::new();
    let stock = Shop::new("Stall", chest.clone()).stock(1, &player.context_mut(&resolver));
    let loot = chest.roll(&player.context_mut(&resolver), &mut RewardRng::from_seed(1));
    player.apply(&loot, &resolver)?;
    let findings =
        check_file(r#"[{"cuont": 1}]"#, &resolver, &Context::new(), &CheckOptions::new());

    std::fs::write("card-file-own", cards.to_json())?;
    std::fs::write("baseline-file", Baseline::new(&findings, str::to_owned).to_json())?;
    store("cards-own", cards.cards().to_vec())?;
    store("sets-own", cards.sets().to_vec())?;
    store("config", Config::from_json(CONFIG)?)?;
    store("entries-own", entries)?;
    store("stock-own", stock)?;
    store("loot-own", loot.to_owned_loot())?;
    store("variables", player.variables().clone())?;
    store("inventory-own", player)
}

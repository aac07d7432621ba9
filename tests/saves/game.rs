//! One game, played with nothing but what the first release had. That release played it to
//! write the fixtures of version 1, so what it plays must not change.

use spoils::carddef::State;
use spoils::carddef::equipment::{Equipment, EquipmentState, Offer, Outcome, Relics};
use spoils::{
    Card, CardId, CardSet, Colors, Context, Date, Deck, Inventory, Item, Memory, MemoryDatabase,
    OwnedLoot, Printing, Rarity, Resolver, RewardRng, RewardTable, Shop, Stock,
};

/// Every stored type. Each is followed by another, so one that reads too far spoils the rest.
#[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Save {
    pub stock: Stock,
    pub offer: Offer,
    pub inventory: Inventory,
    pub loot: OwnedLoot,
    pub outcome: Outcome,
    pub equipment: EquipmentState,
    pub cards_in_play: State,
    #[serde(deserialize_with = "Memory::or_pity_counters")]
    pub pity: Memory,
    pub rng: RewardRng,
}

#[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Cards {
    pub cards: Vec<Card<'static>>,
    pub sets: Vec<CardSet>,
}

pub fn cards() -> Cards {
    let drake = Card::new("Émber Drake")
        .id(CardId::new(7))
        .colors(Colors::RED)
        .mana_value(4)
        .type_line("Legendary Creature — Dragon")
        .text("Flying\n\"Hot.\"")
        .printing(Printing::new("OLD", Rarity::Rare).number("12"));
    let smith = Card::new("Gear Smith").printing(Printing::new("OLD", Rarity::Common));
    let old = r#"{"code": "OLD", "booster": [
        {"count": 2, "rarities": {"common": 300}, "cards": [{"name": "Émber Drake"}]}
    ]}"#;
    let old: CardSet = serde_json::from_str(old).unwrap();
    let old = old.name("Old Days").date(Date::new(1995, 8, 1).unwrap());
    Cards { cards: vec![drake, smith], sets: vec![old, CardSet::new("GEM")] }
}

pub fn resolver() -> Resolver {
    let Cards { cards, sets } = cards();
    let mut database = MemoryDatabase::from_iter(cards);
    for set in sets {
        database.insert_set(set);
    }
    let builder = Resolver::builder().items([Item::new("Crown").slot("Head")]).custom("xp");
    builder.deck("smiths", Deck::new("Smiths").card(2, "Gear Smith")).build(&database).unwrap()
}

/// A grant of every kind, and a shortfall.
pub fn chest(resolver: &Resolver) -> RewardTable {
    let entries = r#"[{"type": "gold", "count": 30, "addMaxCount": 1000}, {"type": "life", "count": 2},
        {"type": "shards", "count": 3}, {"type": "item", "itemName": "Crown"}, {"count": 2},
        {"type": "cardPackShop", "editions": ["OLD"]}, {"type": "deck", "sourceDeck": "smiths", "cost": 70},
        {"type": "custom", "name": "xp", "count": 9}, {"type": "deckCard"}]"#;
    resolver.compile(&spoils::parse(entries).unwrap()).unwrap()
}

pub fn relics(resolver: &Resolver) -> Relics {
    let die = r#"{"name": "Die", "charges": 3, "abilities": [{"use": "reroll", "cost": 1}]}"#;
    Relics::load(die, resolver).unwrap()
}

pub fn played(seed: u64) -> Save {
    let resolver = resolver();
    let chest = chest(&resolver);
    let context = Context::new();
    let mut rng = RewardRng::from_seed(seed);
    let loot = chest.roll(&context, &mut rng).to_owned_loot();

    let mut inventory = Inventory::new().with_gold(5_000_000_000).with_life(10);
    inventory.apply(&loot, &resolver).unwrap();
    inventory.equip("Crown", &resolver).unwrap();
    let shop = Shop::new("Armory", chest.clone()).at("town");
    let mut stock = shop.stock(seed, &mut inventory, &context);
    shop.buy(&mut stock, 4, &mut inventory).unwrap();

    let mut gear = Equipment::new(&relics(&resolver), seed);
    gear.equip("Die").unwrap();
    let outcome = gear.roll(&chest, &mut inventory, &context, "chest", &mut rng);
    let mut offer = gear.offer(&chest, &mut inventory, &context, "chest", &mut rng);
    gear.reroll(&mut offer, &chest, &mut inventory, &context).unwrap();
    let mut pity = Memory::new();
    pity.set_misses("mythic", 2);
    let cards_in_play =
        serde_json::from_str(include_str!("../carddef/fixtures/game-v1.json")).unwrap();
    let equipment = gear.state().clone();
    Save { stock, offer, inventory, loot, outcome, equipment, cards_in_play, pity, rng }
}

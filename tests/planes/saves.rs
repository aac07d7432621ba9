//! The files in `fixtures` are what players have stored. They must open in every release, so never
//! change one: a new format version gets new files.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use spoils::{
    Asset, Card, Context, Deck, Gone, Inventory, Memory, MemoryDatabase, OwnedLoot, Player,
    Printing, RandomSource, Rarity, Resolver, RewardRng, RewardSpec, RewardTable, Shop, Stock,
};

use crate::support::{self, compile, compile_for_player};
use crate::{outfitter, rng, shards, texts};

const INVENTORY: &str = include_str!("fixtures/inventory-v1.json");
const STOCK: &str = include_str!("fixtures/stock-v1.json");
const LOOT: &str = include_str!("fixtures/loot-v1.json");
const RNG: &str = include_str!("fixtures/rng-v1.json");
const PITY: &str = include_str!("fixtures/pity-v1.json");
/// All five, in postcard, which stores no names of fields or variants.
const BINARY: &[u8] = include_bytes!("fixtures/all-v1.postcard");

/// A grant of every kind, and a shortfall.
fn everything() -> RewardTable {
    let items = outfitter().items().to_vec();
    let builder = Resolver::builder().items(items).custom("xp");
    let resolver = builder.deck("drakes.dck", Deck::new("Drakes").card(2, "Storm Drake"));
    compile(
        &resolver.build(&support::cards()).unwrap(),
        r#"[{"type": "gold", "count": 30}, {"type": "life", "count": 2}, {"type": "shards", "count": 3},
        {"type": "item", "itemName": "Crown"}, {"cardName": "Joke Goblin"}, {"cardName": "Sun Jewel|GEM"},
        {"type": "cardPackShop", "editions": ["OLD"]}, {"type": "deck", "sourceDeck": "drakes.dck", "cost": 70},
        {"type": "custom", "name": "xp", "count": 9}, {"type": "deckCard"}]"#,
    )
}

type All = (Inventory, Stock, OwnedLoot, RewardRng, Pity);

/// A memory where the first release had its pity counters.
#[derive(Debug, PartialEq, serde::Deserialize)]
struct Pity(#[serde(deserialize_with = "Memory::or_pity_counters")] Memory);

/// The game that the fixtures were saved from.
fn played() -> All {
    let (resolver, context, mut rng) = (outfitter(), Context::new(), rng());
    let loot = everything().roll(&context, &mut rng).to_owned_loot();
    let mut player = Inventory::new().with_gold(5_000_000_000).with_life(10);
    player.apply(&loot, &resolver).unwrap();
    player.equip("Crown", &resolver).unwrap();
    player.take(&Asset::Life, 5);

    let mut shop = Shop::new("Shop", everything());
    shop.restock_price = Some(shards(1));
    let mut stock = shop.stock(u64::MAX, &mut player, &context);
    shop.restock(&mut stock, &mut player, &context).unwrap();
    shop.buy(&mut stock, 5, &mut player).unwrap();
    let mut pity = Memory::new();
    pity.set_misses("mythic", 2);
    rng.next_word();
    (player, stock, loot, rng, Pity(pity))
}

fn open<T: DeserializeOwned>(json: &str) -> T {
    serde_json::from_str(json).unwrap()
}

#[track_caller]
fn assert_stored_as<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, json: &str) {
    assert_eq!(open::<T>(json), value);
    assert_eq!(serde_json::to_value(value).unwrap(), open::<Value>(json));
}

#[test]
fn version_1_opens_from_json_and_is_written_by_the_types_that_still_have_it() {
    let (player, stock, loot, rng, Pity(pity)) = played();
    assert_eq!(open::<Inventory>(INVENTORY), player);
    assert_eq!(open::<Stock>(STOCK), stock);
    assert_eq!(open::<OwnedLoot>(LOOT), loot);
    assert_stored_as(rng, RNG);
    assert_eq!(open::<Memory>(PITY), pity);
}

#[test]
fn version_1_opens_from_a_format_that_does_not_describe_itself() {
    assert_eq!(postcard::from_bytes::<All>(BINARY).unwrap(), played());
}

#[test]
fn a_later_version_is_refused_by_number() {
    fn refusal<T: DeserializeOwned + Debug>(json: &str) -> String {
        let later = json.replacen("\"version\": 1", "\"version\": 9, \"added\": 0", 1);
        serde_json::from_str::<T>(&later).unwrap_err().to_string()
    }
    for refusal in [
        refusal::<Inventory>(INVENTORY),
        refusal::<Stock>(STOCK),
        refusal::<OwnedLoot>(LOOT),
        refusal::<RewardRng>(RNG),
        refusal::<Memory>(PITY),
    ] {
        assert!(refusal.starts_with("this data has format version 9"), "{refusal}");
    }
}

#[test]
fn an_inventory_that_cannot_be_is_refused_with_the_reason() {
    let card = &open::<Value>(INVENTORY)["cards"][0]["card"];
    let stack = json!({"card": card, "copies": u64::MAX});
    for (key, value, reason) in [
        ("life", json!(13), "over its maximum of 12"),
        ("items", json!({}), "`Crown` is equipped, but is not among the items"),
        ("cards", json!([stack, stack]), "cannot hold that much"),
        ("gould", json!(1), "unknown field `gould`"),
    ] {
        let mut saved = open::<Value>(INVENTORY);
        saved[key] = value;
        let refusal = serde_json::from_value::<Inventory>(saved).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

fn resolver_of(cards: &MemoryDatabase) -> Resolver {
    Resolver::builder().items(outfitter().items().to_vec()).build(cards).unwrap()
}

#[test]
fn saves_name_the_same_cards_after_the_database_has_grown() {
    let new = |name| Card::new(name).printing(Printing::new("NEW", Rarity::MythicRare));
    let mut cards = MemoryDatabase::from_iter([new("Aardvark"), new("Joke Goblin")]);
    support::cards().sets().iter().for_each(|set| cards.insert_set(set.clone()));
    cards.extend(support::cards().cards().iter().cloned());
    let resolver = resolver_of(&cards);

    let (player, stock, loot) =
        (open::<Inventory>(INVENTORY), open::<Stock>(STOCK), open::<OwnedLoot>(LOOT));
    assert!(player.gone(&resolver).is_empty() && stock.gone(&resolver).is_empty());
    assert!(Gone::among(&loot, &resolver).is_empty());
    let found = player.cards().map(|(card, _)| resolver.card(&card.request()).unwrap());
    assert_eq!(texts(found), texts(player.cards().map(|(card, _)| card)));
}

#[test]
fn a_card_that_has_gone_is_kept_reported_and_still_for_sale() {
    let resolver = resolver_of(&support::cards_without_set("FUN"));
    let (mut player, mut stock) = (open::<Inventory>(INVENTORY), open::<Stock>(STOCK));
    let loot = open::<OwnedLoot>(LOOT);
    for gone in [player.gone(&resolver), stock.gone(&resolver), Gone::among(&loot, &resolver)] {
        assert_eq!((texts(gone.cards), gone.items), (texts(["Joke Goblin (FUN, common)"]), vec![]));
    }
    let shop = Shop::new("Shop", resolver.compile(&[RewardSpec::gold(1)]).unwrap());
    shop.buy(&mut stock, 4, &mut player).unwrap();
    let saved_again = open::<Inventory>(&serde_json::to_string(&player).unwrap());
    assert_eq!(saved_again.amount(&Asset::Card("Joke Goblin".into())), 2);
    assert!(stock.gone(&resolver).is_empty());
}

#[test]
fn lost_printings_in_unopened_packs_and_lost_items_are_reported_too() {
    let resolver = support::builder().build(&support::cards_without_set("OLD")).unwrap();
    let player = open::<Inventory>(INVENTORY);
    let gone = player.gone(&resolver);
    let mut packed = Vec::from_iter(&player.packs()[0].cards);
    packed.sort();
    assert_eq!((gone.cards, gone.items), (packed, vec!["Crown"]));
    assert_eq!(player.modifiers(&resolver), spoils::Modifiers::NONE);
}

#[test]
fn a_printing_is_known_by_its_collector_number_too() {
    let forests = |numbers: &[&'static str]| {
        let art = |card: Card<'static>, &number| {
            card.printing(Printing::new("NEW", Rarity::BasicLand).number(number))
        };
        Resolver::new(&MemoryDatabase::from_iter([numbers.iter().fold(Card::new("Forest"), art)]))
    };
    let won = crate::loot(&forests(&["12b"]), r#"{"cardName": "Forest"}"#);
    assert!(Gone::among(&won, &forests(&["12a", "12b"])).is_empty());
    assert_eq!(Gone::among(&won, &forests(&["12a"])).cards[0].number, "12b");
}

#[test]
fn saved_pity_counters_go_on_counting() {
    let table = compile_for_player(
        &outfitter(),
        r#"{"type": "life", "probability": 0, "pity": {"key": "mythic", "after": 4}}"#,
    );
    let mut player = Inventory::new();
    player.memory_mut().merge(open(PITY));
    let paid = [(); 2].map(|()| table.roll(&mut player, &Context::new(), &mut rng()).len());
    assert_eq!(paid, [0, 1]);
}

#[test]
#[cfg(feature = "carddef")]
fn cards_in_play_and_equipment_survive_a_binary_format_too() {
    use spoils::carddef::State;
    use spoils::carddef::equipment::{EquipmentState, Offer};

    let game: State = open(include_str!("../carddef/fixtures/game-v1.json"));
    let gear: (EquipmentState, Offer) = open(include_str!("../carddef/fixtures/equipment-v1.json"));
    let both = (game, gear);
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&both).unwrap()), Ok(both));
}

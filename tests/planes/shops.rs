use spoils::{
    Asset, CardRef, Context, Difficulty, Inventory, Player, Prices, Refusal, Resolver, Shop, Stock,
};

use crate::support::{self, compile};
use crate::{items, outfitter, plane, sample_cards, shards, spec, texts};

const CAKE: &str = r#"{"type": "item", "itemName": "Cake"}"#;

fn shop(json: &str) -> (Shop, Stock) {
    let shop = Shop::new("Shop", compile(&outfitter(), json));
    let stock = shop.stock(7, &mut Inventory::new(), &Context::new());
    (shop, stock)
}

fn card_shop(name: &str) -> Shop {
    let mut shop = Shop::new(name, compile(&Resolver::new(&sample_cards()), r#"{"count": 4}"#));
    shop.restock_price = Some(shards(2));
    shop
}

fn base_prices(stock: &Stock) -> Vec<u64> {
    stock.slots().iter().map(|slot| slot.base_price).collect()
}

/// Reported at github.com/Card-Forge/forge as 248, 1561 and 4711.
#[test]
fn stock_is_the_same_in_any_order_of_visits_and_a_restock_changes_one_shop_repeatably() {
    let (a, b, context) = (card_shop("A"), card_shop("B"), Context::new());
    let a_first =
        [a.stock(7, &mut Inventory::new(), &context), b.stock(7, &mut Inventory::new(), &context)];
    let [b_first, a_second] =
        [b.stock(7, &mut Inventory::new(), &context), a.stock(7, &mut Inventory::new(), &context)];
    let save = serde_json::to_string(&a_first).unwrap();
    let reload = || serde_json::from_str::<[Stock; 2]>(&save).unwrap();
    assert_eq!([&[a_second, b_first], &reload()], [&a_first; 2]);
    assert_ne!(a_first[0].slots(), a_first[1].slots());

    let restock_a = || {
        let mut stocks = reload();
        a.restock(&mut stocks[0], &mut Inventory::new().with_shards(2), &context).unwrap();
        stocks
    };
    let restocked = restock_a();
    assert_ne!(restocked[0].slots(), a_first[0].slots());
    assert_eq!(
        (&restocked[1], &b.stock(7, &mut Inventory::new(), &context)),
        (&a_first[1], &a_first[1])
    );
    assert_eq!(restock_a(), restocked);
}

#[test]
fn each_world_branch_and_restock_draws_from_the_documented_stream() {
    let (shop, context) = (card_shop("A").at("north"), Context::new());
    let (mut stock, mut player) =
        (shop.stock(8, &mut Inventory::new(), &context), Inventory::new().with_shards(6));
    for restocks in 0..3 {
        let mut rng = spoils::RewardRng::stream(8, &format!("shop/A/north/{restocks}"));
        let expected = texts(&shop.rewards().roll(&mut Inventory::new(), &context, &mut rng));
        assert_eq!(texts(stock.slots().iter().map(|slot| &slot.goods)), expected);
        assert_eq!(stock.restocks(), restocks);
        shop.restock(&mut stock, &mut player, &context).unwrap();
    }
}

#[test]
fn prices_go_by_rarity_item_cost_and_amount() {
    let (_, stock) = shop(
        r#"[{"cardName": "Mountain"}, {"cardName": "Alley Lynx|OLD"}, {"cardName": "Royal Herald"},
        {"cardName": "Alley Lynx|NEW"}, {"cardName": "Sun Jewel|GEM"}, {"type": "item", "itemName": "Cake"},
        {"type": "item", "itemName": "Hat"}, {"type": "life", "count": 2}, {"type": "shards", "count": 3},
        {"type": "gold", "count": 17}, {"type": "cardPackShop"}]"#,
    );
    assert_eq!(base_prices(&stock), [5, 50, 150, 300, 600, 100, 1000, 1000, 1500, 17, 1000]);
}

#[test]
fn the_host_can_replace_prices_for_a_shop_or_a_plane() {
    struct ByLength;
    impl Prices for ByLength {
        fn card(&self, card: CardRef<'_>) -> u64 {
            card.name().len() as u64
        }
    }
    let wares = r#"[{"cardName": "Mountain"}, {"type": "life"}]"#;
    let shops = format!(r#"[{{"name": "Shop", "rewards": {wares}}}]"#);
    let plane =
        spec(&[("world/shops.json", &shops)]).prices(ByLength).compile(&support::cards()).unwrap();
    for shop in [&shop(wares).0.prices(ByLength), plane.shop("Shop").unwrap()] {
        assert_eq!(base_prices(&shop.stock(7, &mut Inventory::new(), &Context::new())), [8, 500]);
    }
}

#[test]
fn buying_pays_the_modified_price_and_sells_the_slot_out() {
    let ((shop, mut stock), resolver) = (shop(CAKE), outfitter());
    let mut player = Inventory::new().with_gold(200);
    player.apply(items(&["Scarf"]), &resolver).unwrap();
    assert_eq!(shop.price(&stock.slots()[0], &player), 100);
    player.equip("Scarf", &resolver).unwrap();

    assert_eq!(shop.buy(&mut stock, 0, &mut player).unwrap().to_string(), "Cake");
    assert_eq!(shop.buy(&mut stock, 0, &mut player), Err(Refusal::SoldOut));
    assert_eq!((player.gold(), player.amount(&Asset::Item("Cake".into()))), (200 - 57, 1));
}

#[test]
fn a_refused_purchase_changes_neither_the_player_nor_the_stock() {
    let (shop, mut stock) = shop(
        r#"[{"type": "item", "itemName": "Crown"}, {"type": "shards"},
        {"type": "life", "count": 9}]"#,
    );
    let mut player = Inventory::new().with_gold(4000).with_shards(u64::MAX);
    player.apply(items(&["Crown"]), &outfitter()).unwrap();
    let before = (player.clone(), stock.clone());
    let refusals = (0..4).map(|slot| shop.buy(&mut stock, slot, &mut player).unwrap_err());
    let expected = [
        "the player already has `Crown`, which is unique",
        "the player cannot hold that much: shards",
        "this needs 4500 gold (has 4000)",
        "there is nothing at position 3",
    ];
    assert_eq!(texts(refusals), expected);
    assert_eq!((player, stock), before);
}

#[test]
fn an_unlimited_shop_never_sells_out_and_one_with_no_price_never_restocks() {
    let shops = r#"[{"name": "Lands", "unlimited": true, "restockPrice": 0, "spriteAtlas": "a",
        "rewards": [{"cardName": "Mountain"}]}]"#;
    let plane = plane(&[("world/shops.json", shops)]);
    let (shop, context) = (plane.shop("lands").unwrap(), Context::new());
    let (mut stock, mut player) =
        (shop.stock(7, &mut Inventory::new(), &context), Inventory::new().with_gold(17));
    while shop.buy(&mut stock, 0, &mut player).is_ok() {}
    assert_eq!((player.gold(), player.amount(&Asset::Card("Mountain".into()))), (2, 3));
    assert_eq!(shop.restock(&mut stock, &mut player, &context), Err(Refusal::NoRestock));
}

#[test]
fn a_restock_costs_shards_and_refills_what_was_sold() {
    let ((mut shop, mut stock), context) = (shop(CAKE), Context::new());
    shop.restock_price = Some(shards(2));
    let mut player = Inventory::new().with_gold(200).with_shards(3);
    shop.buy(&mut stock, 0, &mut player).unwrap();
    shop.restock(&mut stock, &mut player, &context).unwrap();
    shop.buy(&mut stock, 0, &mut player).unwrap();

    let before = stock.clone();
    let refusal = shop.restock(&mut stock, &mut player, &context).unwrap_err();
    assert_eq!((refusal.to_string(), stock), ("this needs 2 shards (has 1)".to_owned(), before));
}

#[test]
fn a_new_difficulty_applies_from_the_next_restock() {
    let (mut shop, _) = shop(r#"{"count": 1, "addMaxCount": 1000}"#);
    shop.restock_price = Some(shards(0));
    let mut stock = shop.stock(7, &mut Inventory::new(), &Context::new());
    assert!(stock.slots().len() > 1);
    let insane = Context::new().difficulty(Difficulty::INSANE);
    shop.restock(&mut stock, &mut Inventory::new(), &insane).unwrap();
    assert_eq!(stock.slots().len(), 1);
}

#[test]
fn an_entry_with_no_cards_leaves_its_shelf_empty_and_says_why() {
    let (_, stock) = shop(r#"[{"type": "life"}, {"subTypes": ["Hag"], "count": 4}]"#);
    assert_eq!(stock.slots().len(), 1);
    assert!(matches!(stock.shortfalls(), [shortfall] if shortfall.entry == 1));
}

#[test]
fn a_stack_of_a_unique_item_is_sold_and_priced_as_one() {
    let wares = support::compile(
        &crate::outfitter(),
        r#"{"type": "item", "itemName": "Crown", "stack": 3}"#,
    );
    let stock = spoils::Shop::new("Stall", wares).stock(
        1,
        &mut spoils::Inventory::new(),
        &spoils::Context::new(),
    );
    assert_eq!(
        (&stock.slots()[0].goods, stock.slots()[0].base_price),
        (&spoils::OwnedGrant::item("Crown"), 3000)
    );
}

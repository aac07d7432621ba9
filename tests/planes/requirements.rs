use spoils::{Asset, Code, Error, Inventory, Need, Player, Refusal, Requirements};

use crate::{loot, outfitter, texts};

fn required(json: &str) -> Result<Requirements, Error> {
    Requirements::from_specs(&spoils::parse(json).unwrap(), &outfitter())
}

const PRICE: &str = r#"[{"type": "gold", "count": 30}, {"type": "gold", "count": 20},
    {"type": "shards"}, {"type": "item", "itemName": "cake"}, {"cardName": "alley lynx", "count": 2}]"#;

#[test]
fn a_fixed_reward_serves_as_a_requirement_and_says_what_is_missing() {
    let missing = required(PRICE).unwrap().missing(&Inventory::new().with_gold(49));
    let expected =
        ["50 gold (has 49)", "1 shard (has 0)", "1 Cake (has 0)", "2 Alley Lynx (has 0)"];
    assert_eq!(texts(&missing), expected);
    assert_eq!((&missing[0].asset, missing[0].need), (&Asset::Gold, Need::AtLeast(50)));
}

#[test]
fn paying_takes_exactly_what_the_same_entries_grant() {
    let (resolver, mut player) = (outfitter(), Inventory::new());
    player.apply(loot(&resolver, PRICE), &resolver).unwrap();
    required(PRICE).unwrap().pay(&mut player).unwrap();
    assert_eq!(player, Inventory::new());
}

#[test]
fn a_price_that_is_partly_met_takes_nothing() {
    let (resolver, mut player) = (outfitter(), Inventory::new());
    player.apply(loot(&resolver, PRICE), &resolver).unwrap();
    player.take(&Asset::Card("Alley Lynx".into()), 1);
    let before = player.clone();
    let refusal = required(PRICE).unwrap().pay(&mut player).unwrap_err();
    assert!(matches!(&refusal, Refusal::Missing(missing) if missing.len() == 1), "{refusal}");
    assert_eq!(player, before);
}

#[test]
fn an_upper_bound_is_tested_and_never_paid() {
    let pauper = Requirements::new().less_than(Asset::Gold, 10);
    assert_eq!(texts(pauper.missing(&Inventory::new().with_gold(10))), ["under 10 gold (has 10)"]);
    let mut player = Inventory::new().with_gold(9);
    pauper.pay(&mut player).unwrap();
    assert_eq!(player.gold(), 9);
}

#[test]
fn a_reward_that_leaves_anything_to_chance_is_no_requirement() {
    for (json, code) in [
        (r#"{"type": "gold", "addMaxCount": 5}"#, Code::InvalidValue),
        (r#"{"type": "gold", "probability": 0.5}"#, Code::InvalidValue),
        (r#"{"type": "item", "itemNames": ["Cake", "Hat"]}"#, Code::InvalidValue),
        (r#"{"subTypes": ["Cat"]}"#, Code::InvalidValue),
        (r#"{"type": "cardPackShop"}"#, Code::InvalidValue),
        (r#"{"type": "item", "itemName": "Coke"}"#, Code::UnknownItem),
        (r#"{"cardName": "Alley Minx"}"#, Code::UnknownCard),
    ] {
        let error = required(&format!("[{{\"type\": \"life\"}},\n{json}]")).unwrap_err();
        assert_eq!((error.code(), error.location().line()), (code, Some(2)), "{json}");
    }
}

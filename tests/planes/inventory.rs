use spoils::{Asset, Context, Deck, Inventory, OwnedGrant, OwnedLoot, Player, Refusal, RewardSpec};

use crate::support::{compile, compile_for_player, roll};
use crate::{items, loot, outfitter, rng, texts};

fn wearing(names: &[&str]) -> Inventory {
    let (resolver, mut player) = (outfitter(), Inventory::new());
    player.apply(items(names), &resolver).unwrap();
    names.iter().for_each(|name| drop(player.equip(name, &resolver).unwrap()));
    player
}

#[test]
fn loot_adds_gold_shards_items_cards_and_custom_amounts() {
    let (resolver, mut player) = (outfitter(), Inventory::new().with_gold(5).with_shards(1));
    let json = r#"[{"type": "gold", "count": 30}, {"type": "mana", "count": 2},
        {"type": "item", "count": 2, "itemName": "cake"}, {"type": "custom", "name": "xp", "count": 7},
        {"count": 2, "cardName": "Alley Lynx|OLD"}, {"cardName": "Alley Lynx|NEW"}]"#;
    let receipt = player.apply(&roll(&compile(&resolver, json)), &resolver).unwrap();

    assert_eq!((receipt.received.len(), receipt.declined.len()), (8, 0));
    assert_eq!((player.gold(), player.shards()), (35, 3));
    assert_eq!(Vec::from_iter(player.items()), [("Cake", 2)]);
    assert_eq!(Vec::from_iter(player.custom_amounts()), [("xp", 7)]);
    let printings: Vec<_> = player.cards().map(|(card, copies)| (&*card.set, copies)).collect();
    assert_eq!(printings, [("NEW", 1), ("OLD", 2)]);
    assert_eq!(player.amount(&Asset::Card("alley lynx".into())), 3);
}

#[test]
fn life_raises_current_and_maximum_life_and_healing_stops_at_the_maximum() {
    let (resolver, mut player) = (outfitter(), Inventory::new().with_life(10));
    player.take(&Asset::Life, 4);
    player.apply(loot(&resolver, r#"{"type": "life", "count": 2}"#), &resolver).unwrap();
    assert_eq!((player.life(), player.max_life()), (8, 12));
    player.heal(u64::MAX);
    assert_eq!((player.life(), player.max_life()), (12, 12));
}

#[test]
fn loot_that_overflows_anything_changes_nothing() {
    let (resolver, most) = (outfitter(), u64::MAX);
    let xp = |amount| OwnedGrant::Custom { name: "xp".into(), amount };
    let mut player = Inventory::new().with_gold(most).with_shards(most).with_life(most);
    player.give(&[xp(most)]).unwrap();
    player.take(&Asset::Life, 5);
    let before = player.clone();
    for (too_much, asset) in [
        (OwnedGrant::Gold { amount: 1 }, Asset::Gold),
        (OwnedGrant::Shards { amount: 1 }, Asset::Shards),
        (OwnedGrant::Life { amount: 1 }, Asset::Life),
        (xp(1), Asset::Custom("xp".into())),
    ] {
        let json = r#"[{}, {"type": "item", "itemName": "Cake"}, {"type": "cardPackShop"}]"#;
        let mut won = loot(&resolver, json);
        won.push(too_much);
        assert_eq!(player.apply(won, &resolver), Err(Refusal::Overflow(asset)));
        assert_eq!(player, before);
    }
}

#[test]
fn grants_that_fit_alone_but_not_together_are_refused() {
    let mut player = Inventory::new();
    let halves = OwnedLoot::from_iter([1 << 63; 2].map(|amount| OwnedGrant::Gold { amount }));
    assert_eq!(player.apply(halves, &outfitter()), Err(Refusal::Overflow(Asset::Gold)));
    assert_eq!(player, Inventory::new());
}

#[test]
fn a_pack_arrives_unopened_and_gives_its_cards_once() {
    let (resolver, mut player) = (outfitter(), Inventory::new());
    let deck = Deck::new("Drakes").card(2, "Ember Drake").card(1, "Mountain");
    let table = resolver.compile(&[RewardSpec::card_pack(deck)]).unwrap();
    player.apply(&roll(&table), &resolver).unwrap();
    assert_eq!((player.packs().len(), player.cards().count()), (1, 0));

    assert_eq!(player.open_pack(0).unwrap().name, "Drakes");
    let opened = player.clone();
    assert_eq!(player.open_pack(0), Err(Refusal::NothingAt(0)));
    assert_eq!(player, opened);
    let cards: Vec<_> = player.cards().map(|(card, copies)| (&*card.name, copies)).collect();
    assert_eq!(cards, [("Ember Drake", 2), ("Mountain", 1)]);
}

#[test]
fn a_pack_whose_cards_do_not_fit_stays_unopened() {
    let (resolver, mut player) = (outfitter(), Inventory::new());
    player.apply(loot(&resolver, r#"[{}, {"type": "cardPackShop"}]"#), &resolver).unwrap();
    let mut saved = serde_json::to_value(player).unwrap();
    saved["cards"][0]["copies"] = (u64::MAX - 1).into();
    let mut player: Inventory = serde_json::from_value(saved).unwrap();

    let before = player.clone();
    assert!(matches!(player.open_pack(0), Err(Refusal::Overflow(Asset::Card(_)))));
    assert_eq!(player, before);
}

#[test]
fn a_second_copy_of_a_unique_item_is_declined_and_the_rest_is_paid() {
    let (resolver, mut player) = (outfitter(), Inventory::new());
    let first = player.apply(items(&["Crown", "crown", "Cake"]), &resolver).unwrap();
    assert_eq!(
        (texts(first.received), texts(first.declined)),
        (texts(["Crown", "Cake"]), texts(["crown"]))
    );
    let second = player.apply(items(&["Crown", "Cake"]), &resolver).unwrap();
    assert_eq!(texts(second.declined), ["Crown"]);
    assert_eq!(Vec::from_iter(player.items()), [("Cake", 2), ("Crown", 1)]);
}

#[test]
fn only_equipment_that_the_player_has_can_be_equipped_one_to_a_slot() {
    let (resolver, mut player) = (outfitter(), wearing(&["Crown"]));
    assert_eq!(player.equip("Hat", &resolver).unwrap_err().to_string(), "this needs 1 Hat (has 0)");
    player.apply(items(&["Hat", "Cake"]), &resolver).unwrap();
    assert_eq!(player.equip("Cake", &resolver), Err(Refusal::NotEquipment("Cake".into())));
    assert_eq!(player.equip("hat", &resolver), Ok(Some("Crown".into())));
    assert_eq!(Vec::from_iter(player.equipped()), [("Head", "Hat")]);
    assert_eq!((player.unequip("HEAD"), player.unequip("Head")), (Some("Hat".into()), None));
}

#[test]
fn an_item_leaves_its_slot_with_its_last_copy() {
    let (mut player, hat) = (wearing(&["Hat", "Hat"]), Asset::Item("hat".into()));
    player.take(&hat, 1);
    assert_eq!(player.equipped().count(), 1);
    player.take(&hat, 1);
    assert_eq!(player, Inventory::new());
}

#[test]
fn card_reward_bonuses_count_while_equipped_and_stop_at_three() {
    let resolver = outfitter();
    let deck = resolver.prepare_deck(&Deck::new("").card(1, "Ember Drake"));
    let table = compile(&resolver, r#"[{"type": "deckCard"}, {"type": "card"}]"#);
    let won = |player: &Inventory| {
        table.roll(&player.context(&resolver).enemy_deck(&deck), &mut rng()).len()
    };

    let mut player = wearing(&["Crown", "Satchel"]);
    assert_eq!(won(&player), 2 + 3);
    player.unequip("Body");
    assert_eq!(won(&player), 2 + 2);
    player.unequip("Head");
    assert_eq!(won(&player), 2);
}

#[test]
fn gold_modifiers_multiply_down_to_a_quarter_and_leave_gold_rewards_alone() {
    let resolver = outfitter();
    assert_eq!(wearing(&["Crown"]).gold_modifier(&resolver), 1.0);
    assert_eq!(wearing(&["Hat", "Scarf"]).gold_modifier(&resolver), 0.5 * 0.57);
    let player = wearing(&["Hat", "Satchel"]);
    assert_eq!(player.gold_modifier(&resolver), 0.25);
    let gold = compile(&resolver, r#"{"type": "gold", "count": 100}"#);
    assert_eq!(gold.roll(&player.context(&resolver), &mut rng()).gold(), 100);
}

#[test]
fn max_owned_counts_what_the_inventory_holds() {
    let (resolver, mut player) = (outfitter(), Inventory::new());
    let table =
        compile_for_player(&resolver, r#"{"cardName": "Alley Lynx", "count": 3, "maxOwned": 4}"#);
    for expected in [3, 1, 0] {
        let won = table.roll(&mut player, &Context::new(), &mut rng());
        assert_eq!(won.len(), expected);
        player.apply(&won, &resolver).unwrap();
    }
}

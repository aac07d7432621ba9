//! Dialogs, and the quests and items that hold them.

use serde_json::json;
use spoils::adventure::{Dialog, Plane};
use spoils::{Asset, Code, Context, Inventory, Player, Receipt, Refusal};

use crate::support::{newcomer, roll_for_newcomer};
use crate::{faults, faulty_plane, items, plane, rng, texts};

/// A plane whose item Lamp has this dialog.
fn lamp(dialog: &str) -> Plane {
    let items = format!(
        r#"[{{"name": "Key"}}, {{"name": "Crown", "unique": true}},
        {{"name": "Lamp", "dialogOnUse": {dialog}}}]"#
    );
    faulty_plane(&[("world/items.json", &items)])
}

fn node(plane: &Plane) -> &Dialog {
    plane.item_dialog("lamp").unwrap()
}

fn enter(plane: &Plane, player: &mut Inventory, picks: &[usize]) -> Result<Receipt, Refusal> {
    node(plane).roll(player, &Context::new(), &mut rng()).accept(player, picks, plane.resolver())
}

#[test]
fn actions_add_and_remove_gold_shards_and_items_and_grant_rewards() {
    let plane = lamp(
        r#"{"action": [{"addGold": -30, "addShards": 2, "removeItem": "key", "addItem": "crown"},
        {"addGold": 5, "addShards": -1, "grantRewards": [{"cardName": "Mountain"}, {"type": "life"}]}]}"#,
    );
    let mut player = Inventory::new().with_gold(30).with_shards(1);
    player.apply(items(&["Key"]), plane.resolver()).unwrap();
    assert_eq!(enter(&plane, &mut player, &[]).unwrap().received.len(), 5);
    assert_eq!((player.gold(), player.shards(), player.max_life()), (5, 2, 1));
    assert_eq!((Vec::from_iter(player.items()), player.cards().count()), (vec![("Crown", 1)], 1));
}

#[test]
fn add_life_changes_current_life_alone_within_its_bounds() {
    for (changes, life) in [([-4, 1], 7), ([5, -4], 6), ([-4, 50], 10), ([-50, 3], 3)] {
        let actions = changes.map(|by| json!({"addLife": by}));
        let mut player = Inventory::new().with_life(10);
        enter(&lamp(&json!({"action": actions}).to_string()), &mut player, &[]).unwrap();
        assert_eq!((player.life(), player.max_life()), (life, 10), "{changes:?}");
    }
}

#[test]
fn a_choice_offers_each_grant_with_currencies_merged_and_gives_one() {
    let plane = lamp(
        r#"{"action": [{"addGold": -10, "grantRewardsChoice": [{"type": "gold", "count": 5},
        {"type": "item", "itemName": "Key", "count": 2}, {"type": "gold", "count": 7}, {"type": "shards"}]}]}"#,
    );
    let offer = node(&plane).roll(newcomer(), &Context::new(), &mut rng());
    assert_eq!(texts(&offer.choices()[0]), ["12 gold", "Key", "Key", "1 shard"]);

    let mut player = Inventory::new().with_gold(10);
    assert_eq!(enter(&plane, &mut player, &[]), Err(Refusal::Picks(1)));
    assert_eq!(enter(&plane, &mut player, &[0, 1]), Err(Refusal::Picks(1)));
    assert_eq!(enter(&plane, &mut player, &[4]), Err(Refusal::NothingAt(4)));
    enter(&plane, &mut player, &[3]).unwrap();
    assert_eq!(player, Inventory::new().with_shards(1));
}

#[test]
fn conditions_say_what_is_missing_and_consume_nothing() {
    let plane = lamp(
        r#"{"condition": [{"hasGold": 50, "hasShards": 2}, {"hasLife": 3}, {"item": "KEY"}]}"#,
    );
    let poor = Inventory::new().with_gold(49).with_shards(1).with_life(3);
    let expected = ["50 gold (has 49)", "2 shards (has 1)", "4 life (has 3)", "1 Key (has 0)"];
    assert_eq!(texts(node(&plane).missing(&poor)), expected);

    let mut player = Inventory::new().with_gold(50).with_shards(2).with_life(4);
    player.apply(items(&["Key"]), plane.resolver()).unwrap();
    let before = player.clone();
    enter(&plane, &mut player, &[]).unwrap();
    assert_eq!(player, before);
}

#[test]
fn not_inverts_each_test_of_its_condition() {
    let plane =
        lamp(r#"{"condition": [{"item": "Key", "hasGold": 50, "hasShards": 0, "not": true}]}"#);
    assert_eq!(node(&plane).missing(&Inventory::new().with_gold(49)), []);
    let mut player = Inventory::new().with_gold(50);
    player.apply(items(&["Key"]), plane.resolver()).unwrap();
    assert_eq!(texts(node(&plane).missing(&player)), ["under 50 gold (has 50)", "no Key (has 1)"]);
}

#[test]
fn a_price_is_needed_even_where_no_condition_asks_for_it() {
    let plane = lamp(r#"{"action": [{"addGold": -30, "addItem": "Key"}, {"addGold": -30}]}"#);
    let mut player = Inventory::new().with_gold(59);
    let refusal = enter(&plane, &mut player, &[]).unwrap_err();
    assert_eq!(refusal.to_string(), "this needs 60 gold (has 59)");
    assert_eq!(player, Inventory::new().with_gold(59));
}

#[test]
fn a_unique_item_can_be_taken_and_given_back() {
    let plane = lamp(r#"{"action": [{"removeItem": "Crown", "addItem": "Crown"}]}"#);
    let mut player = Inventory::new();
    for _ in 0..2 {
        assert_eq!(enter(&plane, &mut player, &[]).unwrap().declined, []);
        assert_eq!(player.amount(&Asset::Item("Crown".into())), 1);
    }
}

#[test]
fn a_dialog_whose_price_cannot_be_read_gives_nothing_away() {
    let plane = lamp(r#"{"action": [{"addGold": "-1,000", "addItem": "Crown"}]}"#);
    assert_eq!(faults(&plane), [(Code::InvalidValue, "world/items.json", 2)]);
    assert!(node(&plane).is_broken());
    assert_eq!(enter(&plane, &mut Inventory::new(), &[]), Err(Refusal::BrokenDialog));
}

#[test]
fn unknown_items_and_misspelt_actions_are_warnings() {
    let plane = lamp(
        r#"{"condition": [{"item": "Kye"}], "action": [{"addItem": "Crwn", "grantReward": []}]}"#,
    );
    let mut helps = texts(plane.warnings().iter().filter_map(|warning| warning.help()));
    helps.sort();
    assert_eq!(helps, ["Crown", "Key", "grantRewards"].map(|it| format!("did you mean `{it}`?")));
    assert!(!node(&plane).is_broken() && plane.deny_errors().is_ok());
}

#[test]
fn what_is_not_about_rewards_is_handed_to_the_game() {
    let plane = lamp(
        r#"{"isDisabled": true, "condition": [{"hasGold": 1, "not": true}, {"checkQuestFlag": "met", "not": true}],
        "action": [{"addGold": 1}, {"addGold": 1, "setQuestFlag": {"key": "met", "val": 2}, "issueQuest": ""}]}"#,
    );
    assert!(node(&plane).disabled);
    assert_eq!(node(&plane).game_conditions, [json!({"checkQuestFlag": "met", "not": true})]);
    assert_eq!(node(&plane).game_actions, [json!({"setQuestFlag": {"key": "met", "val": 2}})]);
}

#[test]
fn a_quest_pays_through_each_of_its_own_and_its_stages_dialogs() {
    let pays = |gold: u32| {
        let action = json!({"grantRewards": [{"type": "gold", "count": gold}]});
        json!({"text": "Well?", "options": [{"options": [{"name": "Take it", "action": [action]}]}]})
    };
    let stage =
        json!({"id": 4, "prologue": pays(6), "epilogue": pays(7), "failureDialog": pays(8)});
    let quests = json!([
        {"name": "Errand", "offerDialog": pays(1), "declinedDialog": pays(2), "prologue": pays(3),
         "epilogue": pays(4), "failureDialog": pays(5), "stages": [stage], "reward": {"type": "life"}},
        {"name": "Blank", "prologue": {}, "reward": {}},
    ]);
    let plane = plane(&[("world/quests.json", &quests.to_string())]);
    let quest = plane.quest("errand").unwrap();
    let stage = &quest.stages[0];
    let own = [&quest.offer, &quest.declined, &quest.prologue, &quest.epilogue, &quest.failure];
    let all = own.into_iter().chain([&stage.prologue, &stage.epilogue, &stage.failure]);
    for (gold, dialog) in (1..).zip(all) {
        let last = &dialog.as_ref().unwrap().options[0].options[0];
        assert_eq!(
            last.roll(newcomer(), &Context::new(), &mut rng()).loot().to_string(),
            format!("{gold} gold")
        );
    }
    assert_eq!(roll_for_newcomer(quest.reward.as_ref().unwrap()).to_string(), "1 life");
    assert_eq!((stage.id, plane.sources().len()), (Some(4), 9));
    let blank = plane.quest("Blank").unwrap();
    assert!(blank.prologue.is_none() && blank.reward.is_none());
}

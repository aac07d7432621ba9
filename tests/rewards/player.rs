//! A roll cannot forget its player, and never changes what the game supplies.

use spoils::{
    Asset, Code, Context, Holdings, Inventory, Memory, MemoryDatabase, Player, PlayerTable,
    Requirements, Resolver, RewardRng, Shop, ShortfallCause, Source, Variable,
};

use crate::{game, shortfalls};

const COUNTER: &str = r#"{"type": "gold", "count": "a + luck", "set": {"a": "a + 1"}}"#;

fn for_player(resolver: &Resolver, json: &str) -> PlayerTable {
    resolver.compile_for_player(&spoils::parse(json).unwrap()).unwrap()
}

fn gold(table: &PlayerTable, player: &mut dyn Holdings, context: &Context<'_>) -> u64 {
    table.roll(player, context, &mut RewardRng::from_seed(1)).gold()
}

#[test]
fn every_key_that_needs_a_player_is_refused_without_one_at_its_place_however_deep() {
    for (key, entry) in [
        ("set", r#"{"type": "gold", "set": {"a": 1}}"#),
        ("pity", r#"{"type": "gold", "probability": 0.5, "pity": {"key": "k", "after": 3}}"#),
        ("maxOwned", r#"{"maxOwned": 1}"#),
        ("ifOwned", r#"{"ifOwned": {"copies": 1, "entries": [{"type": "gold"}]}}"#),
    ] {
        let shared = spoils::parse(Source::new("shared.json", entry)).unwrap();
        let resolver = game::builder().table("shared", shared).build(&game::cards()).unwrap();
        for (file, json) in [
            ("lich.json", entry.to_owned()),
            ("lich.json", format!(r#"{{"type": "oneOf", "entries": [{entry}]}}"#)),
            ("lich.json", format!(r#"{{"otherwise": [{entry}]}}"#)),
            ("shared.json", r#"{"type": "table", "table": "shared"}"#.to_owned()),
        ] {
            let entries = spoils::parse(Source::new("lich.json", json.as_str())).unwrap();
            let refusal = resolver.compile(&entries).unwrap_err();
            let [error] = refusal.diagnostics() else { panic!("{refusal}") };
            assert_eq!((error.code(), error.location().file()), (Code::NeedsPlayer, Some(file)));
            assert!(error.location().to_string().ends_with(&format!("{key})")), "{error}");
            assert!(error.help().unwrap().contains("compile_for_player"), "{error}");
            assert!(resolver.compile_for_player(&entries).is_ok());
        }
    }
}

#[test]
fn a_variable_that_one_table_sets_is_not_read_without_the_player_in_either_order() {
    let reader = spoils::parse(r#"{"type": "gold", "count": "a"}"#).unwrap();
    let setter = spoils::parse(COUNTER).unwrap();
    let resolver = game::resolver();

    let in_use = resolver.compile_for_player(&setter).unwrap();
    assert_eq!(resolver.compile(&reader).unwrap_err().diagnostics()[0].code(), Code::NeedsPlayer);
    assert!(resolver.compile_for_player(&reader).is_ok());
    drop(in_use);

    let in_use = resolver.compile(&reader).unwrap();
    let refusal = resolver.compile_for_player(&setter).unwrap_err();
    assert_eq!(refusal.diagnostics()[0].code(), Code::NeedsPlayer);
    drop(in_use);
    assert!(resolver.compile_for_player(&setter).is_ok());
}

#[test]
fn an_inventory_alone_keeps_both_kinds_of_pity_through_a_save_after_every_roll() {
    let resolver = game::resolver();
    let by_key = r#"{"type": "gold", "probability": 1e-9, "pity": {"key": "crown", "after": 30}}"#;
    let by_variable = r#"{"type": "firstOf", "entries": [
        {"type": "gold", "probability": "a == 29", "set": {"a": 0}},
        {"type": "nothing", "set": {"a": "a + 1"}}]}"#;
    for boss in [by_key, by_variable].map(|json| for_player(&resolver, json)) {
        let mut player = Inventory::new();
        let mut paid_at = Vec::new();
        for kill in 1..=90 {
            paid_at.extend((gold(&boss, &mut player, &Context::new()) > 0).then_some(kill));
            player = serde_json::from_str(&serde_json::to_string(&player).unwrap()).unwrap();
        }
        assert_eq!(paid_at, [30, 60, 90]);
    }
}

#[test]
fn a_misspelt_variable_is_an_error_with_a_suggestion() {
    let resolver = game::resolver();
    let as_input = resolver.inputs().set("lcuk", 1).unwrap_err();
    let in_memory = Memory::new().set_variable("lcuk", 1, &resolver).unwrap_err();
    for refusal in [as_input, in_memory] {
        let error = &refusal.diagnostics()[0];
        assert_eq!((error.code(), crate::suggested(error)), (Code::UnknownVariable, Some("luck")));
    }
}

#[test]
fn only_what_an_entry_sets_reaches_the_memory() {
    let resolver = game::resolver();
    let mut inputs = resolver.inputs();
    inputs.set("luck", 100).unwrap();
    let mut player = Inventory::new();
    let table = for_player(&resolver, COUNTER);
    assert_eq!(
        [(); 2].map(|()| gold(&table, &mut player, &Context::new().inputs(&inputs))),
        [100, 101]
    );
    assert!(player.memory().variables().eq([("a", 2)]));
}

#[test]
fn a_start_that_is_edited_after_a_save_takes_effect() {
    let with_luck = |start| {
        let builder = Resolver::builder()
            .variable("a", Variable::new(0))
            .variable("luck", Variable::new(start));
        for_player(&builder.build(&MemoryDatabase::new()).unwrap(), COUNTER)
    };
    let mut player = Inventory::new();
    assert_eq!(gold(&with_luck(10), &mut player, &Context::new()), 10);
    let mut player: Inventory =
        serde_json::from_str(&serde_json::to_string(&player).unwrap()).unwrap();
    assert_eq!(gold(&with_luck(50), &mut player, &Context::new()), 51);
}

#[test]
fn a_set_leaves_an_input_as_it_is_and_says_so() {
    let resolver = game::resolver();
    let table = for_player(&resolver, &format!("[{COUNTER}, {COUNTER}]"));
    let mut inputs = resolver.inputs();
    inputs.set("a", 5).unwrap();
    let (mut player, context) = (Inventory::new(), Context::new().inputs(&inputs));
    let loot = table.roll(&mut player, &context, &mut RewardRng::from_seed(1));
    assert_eq!((loot.gold(), shortfalls(&loot)), (10, vec![(ShortfallCause::SetsInput, 0); 2]));
    assert_eq!(*player.memory(), Memory::new());

    let advertised = table.odds_over(3, &player, &context).unwrap();
    assert_eq!(advertised.mean(spoils::analysis::Measure::Gold).value(), 30.0);
}

#[test]
fn inputs_are_kept_within_bounds_and_serve_a_resolver_that_is_built_later() {
    let mut inputs = game::resolver().inputs();
    inputs.set("level", 500).unwrap();
    let reloaded =
        game::builder().variable("added", Variable::new(0)).build(&game::cards()).unwrap();
    let table = for_player(&reloaded, r#"{"type": "gold", "count": "level"}"#);
    assert_eq!(gold(&table, &mut Inventory::new(), &Context::new().inputs(&inputs)), 9);
}

#[test]
fn a_shop_restocks_for_any_asset_and_its_stock_remembers() {
    let resolver = game::resolver();
    let mut shop = Shop::new(
        "Bank",
        for_player(&resolver, r#"{"type": "life", "count": "a + 1", "set": {"a": "a + 1"}}"#),
    );
    shop.restock_price = Some(Requirements::new().at_least(Asset::Gold, 30));
    let mut player = Inventory::new().with_gold(50);
    let context = player.context(&resolver);

    let mut stock = shop.stock(7, &mut player, &context);
    shop.restock(&mut stock, &mut player, &context).unwrap();
    assert_eq!(
        (stock.slots()[0].goods.to_string(), player.amount(&Asset::Gold)),
        ("2 life".into(), 20)
    );
    assert!(shop.restock(&mut stock, &mut player, &context).is_err());
    assert_eq!(player.memory().variable("a"), Some(2));
}

//! Saved data of every kind. What loads is saved again, and then played on.

#![no_main]

use std::fmt::Debug;
use std::sync::LazyLock;

use serde::Serialize;
use serde::de::DeserializeOwned;
use spoils::carddef::equipment::{self, Equipment, EquipmentState, Outcome, Relics};
use spoils::carddef::{
    Ability, CardDef, Cause, Counter, Definitions, Event, Game, Harm, Kind, Once, Side, Stat,
    State, Terms, Zone,
};
use spoils::{
    Asset, Context, Inventory, Memory, OwnedLoot, Player, PlayerTable, Requirements, Resolver,
    RewardRng, Shop, Stock,
};
use spoils_fuzz::{check_plain, check_round_trip, exercise_equipment, resolver};

static RESOLVER: LazyLock<Resolver> = LazyLock::new(resolver);
static RELICS: LazyLock<Relics> = LazyLock::new(|| {
    Relics::load(include_str!("../../carddef/fixtures/relics.json"), &RESOLVER).unwrap()
});
static TABLE: LazyLock<PlayerTable> = LazyLock::new(|| {
    let entries = r#"[
        {"type": "gold", "count": 9}, {"type": "life"}, {"count": 3, "maxOwned": 2},
        {"type": "cardPackShop"}, {"probability": 0.1, "pity": {"key": "rare", "after": 5}}
    ]"#;
    RESOLVER.compile_for_player(&spoils::parse(entries).unwrap()).unwrap()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let context = Context::new();
    load(bytes, play_inventory);
    load(bytes, play_game);
    load(bytes, play_stock);
    load(bytes, |mut rng: RewardRng| drop(TABLE.roll(&mut Inventory::new(), &context, &mut rng)));
    load(bytes, |memory: Memory| {
        with_player(|player| {
            player.memory_mut().merge(memory);
            let _ = TABLE.roll(player, &context, &mut RewardRng::from_seed(1));
        });
    });
    load(bytes, |loot: OwnedLoot| {
        loot.iter().for_each(check_plain);
        with_player(|player| drop(player.apply(&loot, &RESOLVER)));
    });
    load(bytes, |state: EquipmentState| {
        exercise_equipment(Equipment::restore(&RELICS, state), &RESOLVER);
    });
    load(bytes, |mut offer: equipment::Offer| {
        let mut worn = Equipment::new(&RELICS, 1);
        RELICS.names().for_each(|name| worn.equip(name).unwrap());
        with_player(|player| {
            worn.reroll(&mut offer, &TABLE, player, &context).unwrap();
            drop(worn.accept(offer, player, &context));
        });
    });
    load(bytes, |mut outcome: Outcome| with_player(|player| drop(outcome.pay(player, &RESOLVER))));
});

fn load<T: Serialize + DeserializeOwned + PartialEq + Debug>(bytes: &[u8], play: impl FnOnce(T)) {
    if let Ok(saved) = serde_json::from_slice(bytes) {
        check_round_trip(&saved);
        play(saved);
    }
}

/// Whatever `act` does to a player, they can be saved afterwards.
fn with_player(act: impl FnOnce(&mut Inventory)) {
    let mut player = Inventory::new().with_gold(5_000).with_shards(10).with_life(20);
    act(&mut player);
    check_round_trip(&player);
}

fn play_inventory(mut player: Inventory) {
    player.gone(&RESOLVER);
    let context = player.context(&RESOLVER);
    let loot = TABLE.roll(&mut player, &context, &mut RewardRng::from_seed(1));
    let before = player.clone();
    if player.apply(&loot, &RESOLVER).is_err() {
        assert_eq!(player, before);
    }
    let _ = player.open_pack(0);
    player.heal(5);
    for (name, _) in before.items() {
        let _ = player.equip(name, &RESOLVER);
        player.take(&Asset::Item(name.to_owned()), 1);
    }
    before.cards().for_each(|(card, _)| player.take(&Asset::Card(card.name.clone()), 2));
    check_round_trip(&player);
}

fn play_stock(mut stock: Stock) {
    let mut shop = Shop::new("Stall", TABLE.clone());
    shop.restock_price = Some(Requirements::new().at_least(Asset::Shards, 2));
    with_player(|player| {
        (0..=stock.slots().len()).for_each(|slot| drop(shop.buy(&mut stock, slot, player)));
        let _ = shop.restock(&mut stock, player, &Context::new());
    });
}

fn play_game(state: State) {
    let earn = || Ability::new(|game, call| game.gain(call.side, Stat::CREDITS, 1));
    let rig = CardDef::new("Rig", Kind::Hardware).data(Counter::new("power"), 2).recurring(1);
    let definitions = Definitions::new([
        rig.in_play(Stat::MEMORY, 1).ability(earn().once(Once::PerTurn)),
        CardDef::new("Plan", Kind::Agenda).advancement_cost(0).points(1),
        CardDef::new("ear", Kind::Resource).event(Event::new("ping"), earn()),
    ]);
    let Ok(game) = Game::restore(&definitions.unwrap(), state) else { return };

    // Each operation starts from the save, and one that fails leaves it as it was.
    let attempt = |operation: &dyn Fn(&mut Game) -> bool| {
        let mut next = game.clone();
        assert!(operation(&mut next) || next.state() == game.state());
    };
    for side in [Side::Corp, Side::Runner] {
        for stat in [Stat::CREDITS, Stat::MEMORY, Stat::AGENDA_POINTS] {
            game.stat(side, stat);
        }
        attempt(&|game| game.begin_turn(side).is_ok());
        attempt(&|game| game.draw(side, 2).is_ok());
        attempt(&|game| game.mulligan(side).is_ok());
        attempt(&|game| game.emit(side, Event::new("ping"), &[]).is_ok());
    }
    attempt(&|game| game.end_turn().is_ok());
    attempt(&|game| game.damage(Harm::BrainDamage, 1).is_ok());
    let cards = game.select(|_| true);
    for &card in cards.iter().take(6) {
        attempt(&|game| game.install(card, Terms::Action).is_ok());
        attempt(&|game| game.advance(card, Terms::Action).is_ok());
        attempt(&|game| game.score(card).is_ok());
        attempt(&|game| game.access(card).is_ok());
        attempt(&|game| game.use_ability(card, 0, &[]).is_ok());
        attempt(&|game| game.take_recurring(card).is_ok());
        attempt(&|game| game.host(card, cards[0]).is_ok());
        attempt(&|game| game.move_to(card, Zone::Hand).is_ok());
        attempt(&|game| game.trash(card, Cause::Effect).is_ok());
    }
}

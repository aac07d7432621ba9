//! Three goblins die in a Bevy app with no window, and the player picks up what they drop.
//!
//! ```text
//! cargo run --manifest-path examples/bevy/Cargo.toml
//! ```

mod loot;

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_app::{ScheduleRunnerPlugin, TaskPoolPlugin};
use bevy_asset::{AssetLoadFailedEvent, AssetPlugin, AssetServer};
use bevy_ecs::prelude::*;
use spoils::{Deck, Inventory, MemoryDatabase, Resolver};

use loot::{Dead, Drops, LootPlugin, LootTable, Pile};

const CARDS: &str = include_str!("../../../data/cards.json");
const GOBLIN_DECK: &str = include_str!("../../../data/decks/goblins.dck");

#[derive(Resource)]
struct Cards(Resolver);

#[derive(Resource, Default)]
struct Purse(Inventory);

#[derive(Component)]
struct Health(u32);

fn main() -> Result<AppExit> {
    let resolver = Resolver::new(&MemoryDatabase::from_json(CARDS)?);
    Ok(App::new()
        .add_plugins((
            TaskPoolPlugin::default(),
            ScheduleRunnerPlugin::run_loop(Duration::from_secs(1) / 60),
            AssetPlugin::default(),
            LootPlugin { resolver: resolver.clone(), world_seed: 42 },
        ))
        .insert_resource(Cards(resolver))
        .init_resource::<Purse>()
        .add_systems(Startup, spawn_goblins)
        .add_systems(Update, (strike, pick_up).chain())
        .add_systems(Last, (stop_on_bad_file, stop_when_cleared))
        .run())
}

fn spawn_goblins(mut commands: Commands, assets: Res<AssetServer>, cards: Res<Cards>) -> Result {
    let drops = Drops {
        table: assets.load("goblin.loot.json"),
        deck: cards.0.prepare_deck(&Deck::from_dck(GOBLIN_DECK)?),
    };
    for (name, health) in [("Grub", 2), ("Nettle", 5), ("Old Snag", 9)] {
        commands.spawn((Name::new(name), Health(health), drops.clone()));
    }
    Ok(())
}

fn strike(mut commands: Commands, mut living: Query<(Entity, &mut Health), Without<Dead>>) {
    for (entity, mut health) in &mut living {
        health.0 = health.0.saturating_sub(1);
        if health.0 == 0 {
            commands.entity(entity).insert(Dead);
        }
    }
}

fn pick_up(
    mut commands: Commands,
    piles: Query<(Entity, &Name, &Pile)>,
    cards: Res<Cards>,
    mut purse: ResMut<Purse>,
) -> Result {
    for (entity, name, Pile(loot)) in piles.iter().sort::<&Name>() {
        purse.0.apply(loot, &cards.0)?;
        println!("{name} drops:");
        loot.iter().for_each(|grant| println!("  {grant}"));
        commands.entity(entity).despawn();
    }
    Ok(())
}

fn stop_on_bad_file(
    mut failures: MessageReader<AssetLoadFailedEvent<LootTable>>,
    mut exit: MessageWriter<AppExit>,
) {
    for failure in failures.read() {
        eprintln!("{}", failure.error);
        exit.write(AppExit::error());
    }
}

fn stop_when_cleared(
    enemies: Query<&Drops>,
    piles: Query<&Pile>,
    purse: Res<Purse>,
    mut exit: MessageWriter<AppExit>,
) {
    if enemies.is_empty() && piles.is_empty() {
        let cards: u64 = purse.0.cards().map(|(_, copies)| copies).sum();
        println!("The player has {} gold and {cards} cards.", purse.0.gold());
        exit.write(AppExit::Success);
    }
}

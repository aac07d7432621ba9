//! A wave of goblins dies in a Bevy app with no window. The player picks up what they drop, and the
//! game is saved to `goblins-save.ron` in the current folder, from which the next run goes on.
//!
//! ```text
//! cargo run --manifest-path examples/bevy/Cargo.toml -- [--watch]
//! ```
//!
//! With `--watch` it keeps running, and each change to `assets/goblin.loot.ron` brings a new wave.

mod loot;
mod save;

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_app::{ScheduleRunnerPlugin, TaskPoolPlugin};
use bevy_asset::{AssetEvent, AssetLoadFailedEvent, AssetPlugin, AssetServer};
use bevy_ecs::prelude::*;
use spoils::{Deck, MemoryDatabase, Resolver, Variable};

use loot::{Dead, Drops, LootPlugin, LootTable, Pile, Player, Rules};
use save::Save;

const CARDS: &str = include_str!("../../../data/cards.json");
const GOBLIN_DECK: &str = include_str!("../../../data/decks/goblins.dck");

#[derive(Resource)]
struct GoblinDrops(Drops);

/// How many have come, in this run and before it.
#[derive(Resource)]
struct Waves(u32);

/// Whether the app stays to watch the reward file.
#[derive(Resource)]
struct Watch(bool);

#[derive(Component)]
struct Health(u32);

fn main() -> Result<AppExit> {
    let watch = std::env::args().any(|argument| argument == "--watch");
    let resolver = Resolver::builder()
        .variable("misses", Variable::new(0).within(0..=7))
        .build(&MemoryDatabase::from_json(CARDS)?)?;
    let save = Save::read()?;
    Ok(App::new()
        .add_plugins((
            TaskPoolPlugin::default(),
            ScheduleRunnerPlugin::run_loop(Duration::from_secs(1) / 60),
            AssetPlugin { watch_for_changes_override: Some(watch), ..AssetPlugin::default() },
            LootPlugin { resolver, world_seed: 42 },
        ))
        .insert_resource(Watch(watch))
        .insert_resource(Waves(save.waves))
        .insert_resource(Player(save.inventory))
        .add_systems(Startup, load_drops)
        .add_systems(Update, (spawn_wave, strike, pick_up).chain())
        .add_systems(Last, (report_bad_file, end_wave.run_if(any_component_removed::<Pile>)))
        .run())
}

fn load_drops(mut commands: Commands, assets: Res<AssetServer>, rules: Res<Rules>) -> Result {
    commands.insert_resource(GoblinDrops(Drops {
        table: assets.load("goblin.loot.ron"),
        deck: rules.0.prepare_deck(&Deck::from_dck(GOBLIN_DECK)?),
    }));
    Ok(())
}

/// A wave comes when the table has loaded, for the first time or anew.
fn spawn_wave(
    mut commands: Commands,
    mut events: MessageReader<AssetEvent<LootTable>>,
    drops: Res<GoblinDrops>,
    mut waves: ResMut<Waves>,
) {
    let loads = events.read().filter(|event| event.is_loaded_with_dependencies(&drops.0.table));
    if loads.count() == 0 {
        return;
    }
    waves.0 += 1;
    for (name, health) in [("Grub", 2), ("Nettle", 5), ("Old Snag", 9)] {
        let name = Name::new(format!("{name} of wave {}", waves.0));
        commands.spawn((name, Health(health), drops.0.clone()));
    }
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
    rules: Res<Rules>,
    mut player: ResMut<Player>,
) -> Result {
    for (entity, name, Pile(loot)) in piles.iter().sort::<&Name>() {
        player.0.apply(loot, &rules.0)?;
        println!("{name} drops:");
        for grant in loot {
            println!("  {grant}");
        }
        commands.entity(entity).despawn();
    }
    Ok(())
}

/// Bevy keeps the last table that loaded, so a watching game plays on until the file is mended.
fn report_bad_file(
    mut failures: MessageReader<AssetLoadFailedEvent<LootTable>>,
    watch: Res<Watch>,
    mut exit: MessageWriter<AppExit>,
) {
    for failure in failures.read() {
        eprintln!("{}", failure.error);
        if !watch.0 {
            exit.write(AppExit::error());
        }
    }
}

fn end_wave(
    remains: Query<&Name>,
    waves: Res<Waves>,
    player: Res<Player>,
    watch: Res<Watch>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    if !remains.is_empty() {
        return Ok(());
    }
    Save { waves: waves.0, inventory: player.0.clone() }.write()?;
    let cards: u64 = player.0.cards().map(|(_, copies)| copies).sum();
    let misses = player.0.memory().variable("misses").unwrap_or_default();
    println!("Saved, with {} gold, {cards} cards and misses = {misses}.", player.0.gold());
    if !watch.0 {
        exit.write(AppExit::Success);
    }
    Ok(())
}

//! A wave of goblins dies in a Bevy app with no window. The player picks up what they drop, and the
//! game is saved to `goblins-save.ron` in the current folder, from which the next run goes on.
//!
//! ```text
//! cargo run --manifest-path examples/bevy/Cargo.toml -- [--watch]
//! ```
//!
//! With `--watch` it keeps running, and each change in `assets/loot` brings a new wave.

mod loot;
mod save;

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_app::{ScheduleRunnerPlugin, TaskPoolPlugin};
use bevy_asset::{AssetPlugin, AssetServer};
use bevy_ecs::prelude::*;

use loot::{Dead, Drops, LootPlugin, Pile, Player, Rules};
use save::Save;

/// How many have come, in this run and before it.
#[derive(Resource)]
struct Waves(u32);

#[derive(Component)]
struct Health(u32);

fn main() -> Result<AppExit> {
    let watch = std::env::args().any(|argument| argument == "--watch");
    let save = Save::read()?;
    Ok(App::new()
        .add_plugins((
            TaskPoolPlugin::default(),
            ScheduleRunnerPlugin::run_loop(Duration::from_secs(1) / 60),
            AssetPlugin { watch_for_changes_override: Some(watch), ..AssetPlugin::default() },
            LootPlugin,
        ))
        .insert_resource(Waves(save.waves))
        .insert_resource(Player(save.inventory))
        .add_systems(
            Update,
            (spawn_wave.run_if(resource_exists_and_changed::<Rules>), strike, pick_up)
                .chain()
                .run_if(resource_exists::<Rules>),
        )
        .add_systems(Last, end_wave.run_if(any_component_removed::<Pile>))
        .run())
}

/// A wave comes when the loot has loaded, for the first time or anew.
fn spawn_wave(mut commands: Commands, mut waves: ResMut<Waves>) {
    waves.0 += 1;
    for (name, health) in [("Grub", 2), ("Nettle", 5), ("Old Snag", 9)] {
        let name = Name::new(format!("{name} of wave {}", waves.0));
        commands.spawn((name, Health(health), Drops("goblin")));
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
        player.0.apply(loot, rules.0.resolver())?;
        println!("{name} drops:");
        for grant in loot {
            println!("  {grant}");
        }
        commands.entity(entity).despawn();
    }
    Ok(())
}

fn end_wave(
    remains: Query<&Name>,
    waves: Res<Waves>,
    player: Res<Player>,
    server: Res<AssetServer>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    if !remains.is_empty() {
        return Ok(());
    }
    Save { waves: waves.0, inventory: player.0.clone() }.write()?;
    let misses = player.0.memory().variable("misses").unwrap_or_default();
    println!("Saved, with {} gold and misses = {misses}.", player.0.gold());
    if !server.watching_for_changes() {
        exit.write(AppExit::Success);
    }
    Ok(())
}

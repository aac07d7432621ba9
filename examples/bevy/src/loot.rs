//! The part to copy into a game: a folder of loot as assets, and a drop where an entity dies.

use bevy_app::{App, AppExit, Plugin, Update};
use bevy_asset::io::Reader;
use bevy_asset::prelude::*;
use bevy_asset::{AssetLoader, LoadContext, LoadedFolder};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use spoils::{Context, Game, GameBuilder, Inventory, Loot, RewardRng, Severity, Source};

const FOLDER: &str = "loot";
const WORLD_SEED: u64 = 42;

/// Loads `assets/loot`, and turns each [`Dead`] entity with [`Drops`] into a [`Pile`].
/// With Bevy's feature `file_watcher`, a file that changes takes effect at the next drop.
pub struct LootPlugin;

impl Plugin for LootPlugin {
    fn build(&self, app: &mut App) {
        app.init_asset::<LootFile>().register_asset_loader(LootFileLoader);
        let folder = app.world().resource::<AssetServer>().load_folder(FOLDER);
        app.insert_resource(Folder(folder))
            .add_systems(Update, (build_game, drop_loot.run_if(resource_exists::<Rules>)));
    }
}

/// The game's loot, once its folder has loaded.
#[derive(Resource)]
pub struct Rules(pub Game);

/// What the player holds, and what the tables remember of them. It belongs in the save, and
/// outlasts a reload.
#[derive(Resource)]
pub struct Player(pub Inventory);

/// The name of the table that an entity pays when it dies. The entity needs a [`Name`] that no other has.
#[derive(Component)]
pub struct Drops(pub &'static str);

#[derive(Component)]
pub struct Dead;

/// Loot that lies on the ground, under the name of whoever dropped it.
#[derive(Component)]
pub struct Pile(pub Loot);

#[derive(Resource)]
struct Folder(Handle<LoadedFolder>);

/// A file's path within the folder, and its text.
#[derive(Asset, TypePath, Clone, PartialEq)]
struct LootFile(String, Source);

#[derive(TypePath)]
struct LootFileLoader;

impl AssetLoader for LootFileLoader {
    type Asset = LootFile;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<LootFile> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let path = context.path().path().strip_prefix(FOLDER)?.to_string_lossy().into_owned();
        Ok(LootFile(path, Source::new(context.path().to_string(), String::from_utf8(bytes)?)))
    }

    fn extensions(&self) -> &[&str] {
        &["ron"]
    }
}

/// Reloading is building again. Errors leave the game as it was, or end it if nothing is watching for a fix.
fn build_game(
    mut commands: Commands,
    files: Res<Assets<LootFile>>,
    (server, folder): (Res<AssetServer>, Res<Folder>),
    mut last_built: Local<Vec<LootFile>>,
) {
    let files = || files.iter().map(|(_, file)| file);
    if !server.is_loaded_with_dependencies(&folder.0) || files().eq(&*last_built) {
        return;
    }
    *last_built = files().cloned().collect();
    let add = |builder: GameBuilder, LootFile(path, source): &LootFile| builder.file(path, source);
    let game = last_built.iter().fold(Game::builder(), add).build();
    let faults = game.as_ref().map_or_else(|error| error.diagnostics(), |game| game.warnings());
    faults.iter().for_each(|fault| eprintln!("{fault}"));
    let is_sound = faults.iter().all(|fault| fault.severity() != Severity::Error);
    match game {
        Ok(game) if is_sound => commands.insert_resource(Rules(game)),
        _ if !server.watching_for_changes() => _ = commands.write_message(AppExit::error()),
        _ => {}
    }
}

fn drop_loot(
    mut commands: Commands,
    dead: Query<(Entity, &Name, &Drops), With<Dead>>,
    rules: Res<Rules>,
    mut player: ResMut<Player>,
) -> Result {
    // Each roll sees the memory that the last one left, and a query has no order of its own.
    for (entity, name, Drops(table)) in dead.iter().sort::<&Name>() {
        // With a stream each, one more enemy does not shift the draws of the others.
        let mut rng = RewardRng::stream(WORLD_SEED, name);
        let loot = rules.0.table(table)?.roll(&mut player.0, &Context::new(), &mut rng);
        commands.entity(entity).despawn();
        commands.spawn((name.clone(), Pile(loot)));
    }
    Ok(())
}

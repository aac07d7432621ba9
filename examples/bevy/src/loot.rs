//! The part to copy into a game: reward files as assets, and loot where an entity dies.

use bevy_app::{App, Plugin, Update};
use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetApp, AssetLoader, Assets, Handle, LoadContext};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use spoils::{Inventory, Loot, PlayerTable, PreparedDeck, Resolver, RewardRng, Source};

/// Loads `*.loot.ron` files, and turns each [`Dead`] entity with [`Drops`] into a [`Pile`].
/// With Bevy's feature `file_watcher`, a file that changes takes effect at the next drop.
pub struct LootPlugin {
    pub resolver: Resolver,
    pub world_seed: u64,
}

impl Plugin for LootPlugin {
    fn build(&self, app: &mut App) {
        app.init_asset::<LootTable>()
            .register_asset_loader(LootTableLoader(self.resolver.clone()))
            .insert_resource(WorldSeed(self.world_seed))
            .insert_resource(Rules(self.resolver.clone()))
            .init_resource::<Player>()
            .add_systems(Update, drop_loot);
    }
}

/// A reward file, ready to roll.
#[derive(Asset, TypePath)]
pub struct LootTable(PlayerTable);

/// What an entity leaves when it dies. The entity needs a [`Name`] that no other has.
#[derive(Component, Clone)]
pub struct Drops {
    pub table: Handle<LootTable>,
    /// What `deckCard` entries draw from.
    pub deck: PreparedDeck,
}

#[derive(Component)]
pub struct Dead;

/// Loot that lies on the ground, under the name of whoever dropped it.
#[derive(Component)]
pub struct Pile(pub Loot);

/// What the player holds, and what the tables remember of them. It belongs in the save, and
/// outlasts a reload.
#[derive(Resource, Default)]
pub struct Player(pub Inventory);

#[derive(Resource)]
pub struct Rules(pub Resolver);

#[derive(Resource)]
struct WorldSeed(u64);

#[derive(TypePath)]
struct LootTableLoader(Resolver);

impl AssetLoader for LootTableLoader {
    type Asset = LootTable;
    type Settings = ();
    type Error = BevyError;

    // All that can fail or be slow happens here, so that no frame pays for it.
    async fn load(
        &self,
        reader: &mut dyn Reader,
        _settings: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<LootTable> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let source = Source::new(context.path().to_string(), String::from_utf8(bytes)?);
        let table = self.0.compile_for_player(&spoils::parse(source)?)?;
        for warning in table.warnings() {
            eprintln!("{warning}");
        }
        Ok(LootTable(table))
    }

    fn extensions(&self) -> &[&str] {
        &["loot.ron"]
    }
}

fn drop_loot(
    mut commands: Commands,
    dead: Query<(Entity, &Name, &Drops), With<Dead>>,
    tables: Res<Assets<LootTable>>,
    seed: Res<WorldSeed>,
    rules: Res<Rules>,
    mut player: ResMut<Player>,
) {
    // Each roll sees the memory that the last one left, and a query has no order of its own.
    for (entity, name, drops) in dead.iter().sort::<&Name>() {
        // A body stays until its table has loaded, so no loot is lost.
        let Some(LootTable(table)) = tables.get(&drops.table) else { continue };
        // With a stream each, one more enemy does not shift the draws of the others.
        let mut rng = RewardRng::stream(seed.0, name);
        let context = player.0.context(&rules.0).enemy_deck(&drops.deck);
        let loot = table.roll(&mut player.0, &context, &mut rng);
        commands.entity(entity).despawn();
        commands.spawn((name.clone(), Pile(loot)));
    }
}

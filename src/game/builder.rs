//! From layers of files to a game.

use super::Game;
use super::cards::{self, LayeredCards};
use super::layer::{Faults, File, Layer};
use super::role::{Role, name_at};
use crate::cards::{CardDatabase, MemoryDatabase};
use crate::diagnostic::{Error, Location, Log, Source};
use crate::resolve::{Defaults, Places, ResolverBuilder};
use crate::text::same_name;

/// Gathers a game's files, in layers: the game's own, and then each mod's. A later layer replaces what
/// has the same name, and adds the rest. Within a table, its own name means the table that it replaces.
///
/// | Path | Holds |
/// |---|---|
/// | `config.*` | rarities, variables, constants, flags, custom rewards, prices, difficulties and a `name` |
/// | `items.*`, `cards.*`, `relics.*` | the catalogues, and item definitions |
/// | `tables.*` | many tables, by name |
/// | any other `.json`, `.ron` or `.toml` | one table, named by its path without the extension |
/// | any `.dck` | a deck list, which entries name by its path |
///
/// ```
/// use spoils::{Context, Game, Inventory, RewardRng};
///
/// let game = Game::builder()
///     .file("skeleton.json", r#"{"type": "gold", "count": 5}"#)
///     .layer()
///     .file("skeleton.json", r#"[{"type": "table", "table": "skeleton"}, {"type": "item", "itemName": "Bone Flute"}]"#)
///     .build()?;
/// let loot = game.table("skeleton")?.roll(&mut Inventory::new(), &Context::new(), &mut RewardRng::from_seed(1));
/// assert_eq!(loot.len(), 2);
/// # Ok::<(), spoils::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct GameBuilder {
    pub(crate) layers: Vec<Layer>,
    rules: ResolverBuilder,
    /// The game's own folder, if it was read from one.
    pub(super) home: Option<Location>,
}

impl GameBuilder {
    /// Adds a file to the current layer, in place of any at the same `path`. One that a folder's
    /// reader would pass over, such as a hidden file or a picture, is passed over here too.
    pub fn file(mut self, path: &str, source: impl Into<Source>) -> Self {
        let path = path.replace('\\', "/");
        let path = path.trim_start_matches("./");
        let Some(role) = Role::at(path) else { return self };
        let mut source: Source = source.into();
        if source.name().is_none() {
            source = Source::new(path, source.text());
        }
        self.current_layer().add(File { path: path.to_owned(), role, content: Ok(source) });
        self
    }

    /// Takes the files of this `name`, which has no extension, out of the current layer.
    pub fn without(mut self, name: &str) -> Self {
        self.current_layer().retain(|file| !same_name(name_at(&file.path), name));
        self
    }

    /// Starts a new layer over those so far, for a mod's files.
    pub fn layer(mut self) -> Self {
        self.layers.push(Layer::default());
        self
    }

    /// Sets what the game's code adds, such as custom rewards or tables. It is the topmost layer.
    pub fn rules(self, rules: ResolverBuilder) -> Self {
        Self { rules, ..self }
    }

    fn current_layer(&mut self) -> &mut Layer {
        let last = self.layers.len().max(1) - 1;
        self.layers.resize_with(last + 1, Layer::default);
        &mut self.layers[last]
    }

    /// Compiles every table. A broken one costs only itself and those that use it: its errors are
    /// among the game's [`warnings`](Places::warnings), and [`Game::table`] refuses it.
    ///
    /// # Errors
    /// If a config, the items or the cards have errors, or a mod's `tables` file cannot be read, since any
    /// table might then pay wrongly.
    #[inline] // As `MemoryDatabase::read_card_file`.
    pub fn build(self) -> Result<Game, Error> {
        self.build_with(&MemoryDatabase::new())
    }

    /// As [`build`](Self::build), over cards and items from your own structs. They are the lowest
    /// layer, so a mod's catalogues can replace them.
    ///
    /// # Errors
    /// As `build`.
    pub fn build_with(self, own: &impl CardDatabase) -> Result<Game, Error> {
        let mut faults = Faults::default();
        let mut card_files = Vec::new();
        for layer in &self.layers {
            let source = layer.only(Role::Cards, &mut faults.of_game);
            card_files.extend(source.and_then(|source| faults.keep(cards::read(&source))));
        }
        let mut cards = LayeredCards(vec![own]);
        cards.0.extend(card_files.iter().map(|file| file as &dyn CardDatabase));
        self.compile(&cards, faults)
    }

    fn compile(self, cards: &dyn CardDatabase, mut faults: Faults) -> Result<Game, Error> {
        let mut builder = ResolverBuilder::default();
        builder.defaults = Defaults::None;
        let mut has_own_items = false;
        cards.for_each_item(&mut |_| has_own_items = true);
        let mut relic_files = Vec::new();
        for layer in &self.layers {
            builder = layer.add_to(builder, has_own_items, &mut faults);
            relic_files.extend(layer.only(Role::Relics, &mut faults.of_game));
        }
        // Where the config could not be read, every rarity would be unknown as well.
        let mut log = faults.of_tables;
        log.extend(faults.of_game.finish()?);
        let mut of_resolver = Log::default();
        let resolver = builder.overlay(self.rules).build_leniently(cards, &mut of_resolver);
        log.extend(of_resolver.finish()?);
        let mut places = Places::of_shared_tables_after(&resolver, log);
        if let Some(home) = self.home {
            places.home = home;
        }
        Ok(Game::new(places, relic_files))
    }
}

//! A game: a folder of tables by name, with its config and catalogues, and mods laid over it.

mod builder;
mod cards;
#[cfg(feature = "disk")]
mod disk;
mod layer;
mod role;
mod table_file;

use std::fmt;
use std::ops::Deref;

pub use builder::GameBuilder;
pub(crate) use layer::Layer;
pub(crate) use role::Role;
use rustc_hash::FxHashMap;

use crate::diagnostic::{Error, Log, Source};
use crate::resolve::{Places, PlayerTable};
use crate::text::fold;

/// All of a game's loot, compiled: its tables by name, and the resolver that they share. The command
/// line loads a game's folder through this type too.
///
/// ```
/// use spoils::{Context, Game, Inventory, RewardRng};
///
/// let game = Game::builder()
///     .file("items.json", r#"[{"name": "Crown", "cost": 500}]"#)
///     .file("bosses/lich.json", r#"{"type": "item", "itemName": "Crown"}"#)
///     .build()?;
/// let lich = game.table("bosses/lich")?;
/// let loot = lich.roll(&mut Inventory::new(), &Context::new(), &mut RewardRng::from_seed(1));
/// assert_eq!(loot.len(), 1);
///
/// let slip = game.table("lich").unwrap_err();
/// assert_eq!(slip.diagnostics()[0].help(), Some("did you mean `bosses/lich`?"));
/// # Ok::<(), spoils::Error>(())
/// ```
///
/// It dereferences to its [`Places`], which have its resolver and its warnings, and which `find`,
/// `diff` and `check` take.
#[derive(Clone)]
pub struct Game {
    places: Places,
    /// The position of each table among the places, by its folded name.
    positions: FxHashMap<String, usize>,
    relic_files: Vec<Source>,
}

impl Game {
    /// Starts a game from texts, from several folders, or with cards of your own.
    pub fn builder() -> GameBuilder {
        GameBuilder::default()
    }

    fn new(places: Places, relic_files: Vec<Source>) -> Self {
        let names = places.sources().iter().map(|source| fold(source.name()));
        Self { positions: names.zip(0..).collect(), places, relic_files }
    }

    /// The table of this name, ignoring case.
    ///
    /// # Errors
    /// If there is none, with the nearest name; or with the table's errors, if it or a table that it
    /// uses has any.
    pub fn table(&self, name: &str) -> Result<&PlayerTable, Error> {
        let source = match self.positions.get(&fold(name)) {
            Some(&position) => &self.sources()[position],
            None => self.source(name)?,
        };
        let mut errors = Log::default();
        errors.extend(source.table().warnings().iter().filter(|it| it.is_error()).cloned());
        errors.finish().map(|_| source.table())
    }

    /// The `relics` file of each layer that has one, for `carddef::equipment::Relics::load_layers`.
    pub fn relic_files(&self) -> &[Source] {
        &self.relic_files
    }
}

impl Deref for Game {
    type Target = Places;

    fn deref(&self) -> &Places {
        &self.places
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Game").field(&self.places).finish()
    }
}

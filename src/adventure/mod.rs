//! Whole planes: enemies, chests, shops, dialogs, quests and events.
//!
//! A [`PlaneSpec`] is a plane's files, from strings or from `formats::forge::load_plane`. Compiled
//! against cards it becomes a [`Plane`]. Each part can also be built in code, with no plane.
//!
//! ```
//! use spoils::adventure::PlaneSpec;
//! use spoils::{Difficulty, Inventory, MemoryDatabase, RewardRng};
//!
//! let enemies = r#"[{"name": "Goblin", "rewards": [{"type": "gold", "count": 12}]}]"#;
//! let plane = PlaneSpec::new().file("world/enemies.json", enemies).compile(&MemoryDatabase::new())?;
//! let mut player = Inventory::new();
//! let mut rng = RewardRng::from_seed(42);
//!
//! let fight = plane.enemy("Goblin")?.encounter(0, Difficulty::NORMAL, &mut rng);
//! let context = player.context(plane.resolver());
//! let loot = fight.loot(&mut player, &context, &mut rng);
//! player.apply(&loot, plane.resolver())?;
//! assert_eq!(player.gold(), 12);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dialog;
mod enemy;
mod event;
mod files;
#[cfg_attr(not(feature = "forge"), path = "forge/absent.rs")]
pub(crate) mod forge;
mod map;
mod map_flags;
mod needs;
mod pending;
mod plane;
mod premises;
mod quest;
mod read;
mod recompile;
mod roster;
mod source;
mod spec;

pub use dialog::{Action, Dialog, Offer};
pub use enemy::{Encounter, Enemy};
pub use event::{Arena, Event};
pub use map::{Map, MapObject};
pub use plane::Plane;
pub use quest::{Quest, Stage};
pub use read::FileKind;
pub(crate) use read::levels;
pub use recompile::Recompiler;
pub use spec::PlaneSpec;

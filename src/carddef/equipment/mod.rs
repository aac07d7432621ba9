//! Items and cards that shape later rewards while they are equipped.
//!
//! [`Relics`] are their definitions, read from JSON. [`Equipment`] is what one player wears, with
//! each item's charges. `docs/relics.md` lists the vocabulary.
//!
//! ```
//! use spoils::carddef::equipment::{Equipment, Relics};
//! use spoils::{Context, Inventory, MemoryDatabase, Resolver, RewardRng, RewardSpec};
//!
//! let resolver = Resolver::new(&MemoryDatabase::new());
//! let relics = Relics::load(r#"{"name": "Idol", "bonus": {"goldPercent": 20}}"#, &resolver)?;
//! let chest = resolver.compile(&[RewardSpec::gold(50)])?;
//!
//! let mut gear = Equipment::new(&relics, 7);
//! let mut player = Inventory::new();
//! gear.equip("Idol")?;
//! let mut outcome = gear.roll(&chest, &mut player, &Context::new(), "chest", &mut RewardRng::from_seed(7));
//! outcome.pay(&mut player, &resolver)?;
//! assert_eq!(player.gold(), 60);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod outcome;
mod read;
mod relics;
mod rolls;
mod rule;
mod worn;

pub use outcome::{EquipmentError, Offer, Outcome};
pub use relics::Relics;
pub use worn::{Equipment, EquipmentState};

type Result<T = (), E = EquipmentError> = std::result::Result<T, E>;

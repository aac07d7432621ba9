//! Reward entries as their authors write them: the model, its reader and its writer.

mod card_filter;
mod conditions;
mod entry;
pub(crate) mod form;
pub(crate) mod key;
pub(crate) mod keys;
mod origin;
mod read;
#[cfg(feature = "schema")]
mod schema;
mod types;
pub(crate) mod write;

pub use card_filter::{BoosterFilter, CardFilter, ColorFilter, ColorType};
pub use conditions::{Pity, When};
pub use entry::{DeckRef, RewardKind, RewardSpec};
pub(crate) use origin::Origin;
pub use read::{parse, parse_tables};
pub(crate) use read::{read_entries, read_entry, read_file, read_tables};
#[cfg(feature = "schema")]
pub use schema::schema;
pub(crate) use types::Type;

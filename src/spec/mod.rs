//! Reward entries as their authors write them: the model, its reader and its writer.

mod card_filter;
mod conditions;
mod deck_ref;
mod entry;
pub(crate) mod fields;
pub(crate) mod form;
mod ignored;
pub(crate) mod items;
pub(crate) mod key;
pub(crate) mod keys;
pub(crate) mod level;
mod named;
mod nested;
mod origin;
mod read;
#[cfg(feature = "schema")]
mod schema;
mod types;
pub(crate) mod write;

pub use card_filter::{BoosterFilter, CardFilter, ColorFilter, ColorType, StatRange};
pub use conditions::{IfOwned, Pity, When};
pub use deck_ref::DeckRef;
pub use entry::{RewardKind, RewardSpec};
pub use items::parse_items;
pub(crate) use named::Named;
pub(crate) use origin::Origin;
pub(crate) use read::{list_of_entries, read_entries, read_entry, read_file, read_tables};
pub use read::{parse, parse_tables};
#[cfg(feature = "schema")]
pub use schema::schema;
#[cfg(feature = "schema")]
pub(crate) use schema::schema_of_shape;
pub(crate) use types::Type;

//! What boosters hold, as a database describes it.
//!
//! A set has kinds of booster. A kind has weighted layouts, a layout takes a count from each of
//! some sheets, and a sheet is weighted printings. A set's plain list of slots is the short way to
//! write a kind with one layout.

mod by_name;
mod kind;
mod layout_slot;
mod packed;
mod sheet;
mod slot;

use by_name::by_name;
pub(crate) use by_name::weights;
pub use kind::{BoosterKind, BoosterLayout, BoosterSwap};
pub use layout_slot::LayoutSlot;
pub(crate) use packed::Packed;
pub use sheet::BoosterSheet;
#[cfg(feature = "forge")]
pub(crate) use slot::ListedCard;
pub(crate) use slot::{ListedSlot, kind_of_slots};

/// The kind that a set's list of slots is, unless the set has a kind of this name.
pub(crate) const TEMPLATE: &str = "template";

//! What a player has, what is asked of them, and what things cost.

mod asset;
mod belongings;
mod by_name;
mod counts;
mod equipment;
mod gone;
mod inventory;
mod item_details;
mod listed;
mod refusal;
mod requirements;
mod saved;
mod shop;
mod trade;

pub use asset::Asset;
pub use gone::Gone;
pub use inventory::Inventory;
pub use refusal::Refusal;
pub use requirements::{Need, Requirements, Unmet};
pub(crate) use shop::SharedPrices;
pub use shop::{Shop, Slot, Stock};
pub(crate) use trade::trade;
pub use trade::{Player, Receipt};

//! What a player has, what is asked of them, and what things cost.

mod asset;
mod counts;
mod equipment;
mod inventory;
mod prices;
mod refusal;
mod requirements;
mod saved;
mod trade;

pub use asset::Asset;
pub use inventory::{Gone, Inventory};
pub use prices::{ForgePrices, Prices};
pub use refusal::Refusal;
pub use requirements::{Need, Requirements, Unmet};
pub(crate) use trade::trade;
pub use trade::{Player, Receipt};

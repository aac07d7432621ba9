//! Compiling entries into tables, and rolling tables into loot.

mod amount;
pub(crate) mod booster;
mod builder;
pub(crate) mod compile;
mod config;
pub(crate) mod context;
pub(crate) mod deck_plan;
mod difficulty;
mod enemy_deck;
pub(crate) mod entry;
pub(crate) mod extras;
mod holdings;
mod inputs;
pub(crate) mod loot;
pub(crate) mod makeup;
mod memory;
mod modifiers;
pub(crate) mod places;
mod plain_table;
pub(crate) mod pool;
pub(crate) mod price_list;
mod prices;
mod prize;
mod resolver;
mod roll;
mod table;
pub(crate) mod terms;
pub(crate) mod weights;

pub use amount::Amounts;
pub(crate) use builder::Defaults;
pub use builder::ResolverBuilder;
pub use config::Config;
pub use context::{Context, Flags};
pub use deck_plan::DeckPlan;
pub use difficulty::Difficulty;
pub use enemy_deck::PreparedDeck;
pub use holdings::Holdings;
pub(crate) use holdings::Newcomer;
pub use inputs::Inputs;
pub use loot::{
    Grant, Grants, Loot, OwnedCard, OwnedGrant, OwnedItem, OwnedLoot, OwnedPack, OwnedShortfall,
    PackRef, Shortfall, ShortfallCause,
};
pub use memory::Memory;
pub use modifiers::Modifiers;
pub use places::{Places, RewardSource, SourceKind};
pub use plain_table::RewardTable;
pub use price_list::PriceList;
pub use prices::{ForgePrices, Prices};
pub use resolver::Resolver;
pub(crate) use roll::Watch;
pub use table::PlayerTable;

//! Seeded loot for card games.

#![forbid(unsafe_code)]

pub mod adventure;
pub mod analysis;
#[cfg(feature = "carddef")]
pub mod carddef;
#[cfg(any(feature = "forge", feature = "scryfall", feature = "mtgjson"))]
pub mod formats;

mod cards;
mod diagnostic;
mod filter;
mod json;
mod limits;
mod player;
mod resolve;
mod rng;
mod spec;
mod text;
mod version;

pub use cards::{
    BoosterSlot, Card, CardDatabase, CardId, CardSet, Colors, Date, Deck, DeckLine, Item,
    MemoryDatabase, Printing, Rarity, SheetCard,
};
pub use diagnostic::{Code, Diagnostic, Error, Location, Severity, Source};
pub use filter::{CardRef, Condition, Legality};
pub use player::{
    Asset, ForgePrices, Gone, Inventory, Need, Player, Prices, Receipt, Refusal, Requirements,
    Unmet,
};
pub use resolve::{
    Amounts, Config, Context, Difficulty, Flags, Grant, Grants, Holdings, Loot, Modifiers,
    OwnedCard, OwnedGrant, OwnedLoot, OwnedPack, OwnedShortfall, PackRef, PityCounters,
    PreparedDeck, Resolver, ResolverBuilder, RewardTable, Shortfall, ShortfallCause,
};
pub use rng::{Rand, RandomSource, RewardRng};
#[cfg(feature = "schema")]
pub use spec::schema;
pub use spec::{
    BoosterFilter, CardFilter, ColorFilter, ColorType, DeckRef, Pity, RewardKind, RewardSpec, When,
    parse, parse_tables,
};
pub use text::Escaped;

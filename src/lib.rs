//! Seeded loot for games, with exact odds. Start with the [tutorial](guide::tutorial), or look things
//! up in the [`guide`].
//!
//! `spoils` turns reward entries, written as data or in code, into gold, items and cards from a
//! database of your own. Its goals, in order:
//!
//! 1. right answers;
//! 2. never failing silently;
//! 3. the same loot from the same seed, on every platform and in every release;
//! 4. a small API;
//! 5. speed.
//!
//! ```
//! # #[cfg(feature = "analysis")] {
//! use spoils::analysis::Goal;
//! use spoils::{Context, Inventory, Item, MemoryDatabase, Resolver, RewardRng};
//!
//! let chest = r#"[
//!     {"type": "gold", "count": 20, "addMaxCount": 10},
//!     {"type": "item", "tags": ["relic"], "probability": 0.05, "pity": {"key": "relic", "after": 40}}
//! ]"#;
//!
//! // While the game loads. All that can fail or be slow happens here.
//! let items = [Item::new("Crown").tags(["relic"]), Item::new("Rope")];
//! let resolver = Resolver::builder().items(items).build(&MemoryDatabase::new())?;
//! let chest = resolver.compile_for_player(&spoils::parse(chest)?)?;
//!
//! // In play. A roll cannot fail.
//! let mut player = Inventory::new();
//! let loot = chest.roll(&mut player, &Context::new(), &mut RewardRng::from_seed(42));
//! println!("{loot}");
//!
//! // What to tell new players.
//! let wait = chest.until(&Goal::get("Crown"), &Inventory::new(), &Context::new())?;
//! assert_eq!((wait.median, wait.worst), (Some(14), Some(40)));
//! # }
//! # Ok::<(), spoils::Error>(())
//! ```
//!
//! # Where to look
//!
//! | To | Use |
//! |---|---|
//! | load a game's folder of tables, with its mods | [`Game`] |
//! | read or build entries | [`parse`], [`RewardSpec`], [`CardFilter`] |
//! | supply cards | [`CardDatabase`] over your own structs, or [`MemoryDatabase`] |
//! | set the rules | [`Resolver::builder`], [`Config`], [`Legality`], [`Amounts`] |
//! | roll | [`RewardTable::roll`], [`Context`], [`RewardRng`], [`Loot`] |
//! | roll for a player, with pity and the like | [`PlayerTable::roll`], [`Holdings`], [`Memory`] |
//! | supply a level, luck and the like | [`Variable`], [`Inputs`] |
//! | pay a player | [`Inventory`], or the [`Player`] trait |
//! | run shops | [`Shop`], [`Stock`] |
//! | run enemies, chests, dialogs, quests and events | `adventure` |
//! | learn what entries really pay | `odds`, `until` and `pools` of [`RewardTable`]; `analysis`, over a game's [`Places`] |
//! | build an editor or a gate for authors | [`Fix`], `authoring`, `adventure::Recompiler` |
//! | report faults | [`Error`], [`Diagnostic`], [`PlayerTable::warnings`] |
//!
//! # Features
//!
//! The core reads, compiles and rolls tables, and pays players. It takes text, and uses no files,
//! clock or system randomness. A file that needs a feature which is off gets an error that names it.
//!
//! `analysis` and `patterns` are on by default, and `disk` adds `Game::load`. The manual has
//! [the whole list](guide::embedding#features).

#![forbid(unsafe_code)]
// The core has helpers that only optional modules call. The build with every feature finds those
// that nothing does.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "adventure")]
pub mod adventure;
#[cfg(feature = "analysis")]
pub mod analysis;
#[cfg(feature = "authoring")]
pub mod authoring;
#[cfg(feature = "carddef")]
pub mod carddef;
#[cfg(any(feature = "forge", feature = "scryfall", feature = "mtgjson"))]
pub mod formats;
#[cfg(doc)]
pub mod guide;

mod cards;
mod diagnostic;
mod filter;
mod formula;
mod game;
mod json;
mod limits;
mod loose;
mod player;
mod resolve;
mod rng;
mod sort;
mod spec;
mod text;
mod version;
#[cfg(feature = "disk")]
mod walk;
#[cfg(feature = "forge")]
mod xml;

pub use cards::{
    BoosterKind, BoosterLayout, BoosterSheet, BoosterSwap, Card, CardDatabase, CardId, CardSet,
    Colors, Date, Deck, DeckLine, Item, ItemId, LayoutSlot, MemoryDatabase, OwnRarity, Printing,
    Rarity,
};
pub use diagnostic::{Code, Diagnostic, Error, Fix, Location, Severity, Source};
pub use filter::{CardRef, Condition, ItemRef, Legality};
pub use formula::{Formula, Variable};
pub use game::{Game, GameBuilder};
pub use player::{
    Asset, Gone, Inventory, Need, Player, Receipt, Refusal, Requirements, Shop, Slot, Stock, Unmet,
};
pub use resolve::{
    Amounts, Config, Context, DeckPlan, Difficulty, Flags, ForgePrices, Grant, Grants, Holdings,
    Inputs, Loot, Memory, Modifiers, OwnedCard, OwnedGrant, OwnedItem, OwnedLoot, OwnedPack,
    OwnedShortfall, PackRef, Places, PlayerTable, PreparedDeck, PriceList, Prices, Resolver,
    ResolverBuilder, RewardSource, RewardTable, Shortfall, ShortfallCause, SourceKind,
};
pub use rng::{Rand, RandomSource, RewardRng};
#[cfg(feature = "schema")]
pub use spec::schema;
pub use spec::{
    BoosterFilter, CardFilter, ColorFilter, ColorType, DeckRef, IfOwned, Pity, RewardKind,
    RewardSpec, StatRange, When, parse, parse_items, parse_tables,
};
pub use text::Escaped;

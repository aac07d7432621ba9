//! Seeded loot for card games.
//!
//! `spoils` turns reward entries, in the JSON of Forge's Adventure Mode, into gold, items and cards
//! from a database of your own. Its goals, in order:
//!
//! 1. right answers;
//! 2. never failing silently;
//! 3. the same loot from the same seed, on every platform and in every release;
//! 4. a small API;
//! 5. speed.
//!
//! ```
//! use spoils::{Context, Deck, Difficulty, Grant, MemoryDatabase, Resolver, RewardRng};
//! # let (cards_json, rewards_json, deck_text) = (
//! #     include_str!("../data/cards.json"),
//! #     include_str!("../data/rewards/goblin.json"),
//! #     include_str!("../data/decks/goblins.dck"),
//! # );
//!
//! // While the game loads. All that can fail or be slow happens here.
//! let resolver = Resolver::new(&MemoryDatabase::from_json(cards_json)?);
//! let goblin = resolver.compile(&spoils::parse(rewards_json)?)?;
//! let deck = resolver.prepare_deck(&Deck::from_dck(deck_text)?);
//!
//! // After each fight. A roll cannot fail.
//! let context = Context::new().difficulty(Difficulty::HARD).enemy_deck(&deck);
//! for grant in &goblin.roll(&context, &mut RewardRng::from_seed(42)) {
//!     match grant {
//!         Grant::Gold(amount) => println!("{amount} gold"),
//!         Grant::Card(card) => println!("card number {}", card.id()),
//!         other => println!("also won: {other}"),
//!     }
//! }
//! # Ok::<(), spoils::Error>(())
//! ```
//!
//! # Where to look
//!
//! | To | Use |
//! |---|---|
//! | read or build entries | [`parse`], [`RewardSpec`], [`CardFilter`] |
//! | supply cards | [`CardDatabase`] over your own structs, or [`MemoryDatabase`] |
//! | set the rules | [`Resolver::builder`], [`Config`], [`Legality`], [`Amounts`] |
//! | roll | [`RewardTable::roll`], [`Context`], [`RewardRng`], [`Loot`] |
//! | pay a player | [`Inventory`], or the [`Player`] trait |
//! | run enemies, chests, shops, dialogs, quests and events | [`adventure`] |
//! | learn what entries really pay | [`RewardTable::odds`], [`RewardTable::pools`], [`analysis`] |
//! | build an editor or a gate for authors | [`Fix`], [`authoring`], [`adventure::Recompiler`] |
//! | report faults | [`Error`], [`Diagnostic`], [`RewardTable::warnings`] |
//!
//! # Features
//!
//! None is on by default, and the default build uses no files, clock or system randomness.
//!
//! | Feature | Adds |
//! |---|---|
//! | `forge` | `formats::forge`: cards, planes and maps from Forge's `res` folder. Turns on `lookaround`. |
//! | `scryfall`, `mtgjson` | `formats::scryfall`, `formats::mtgjson`: their card files, streamed |
//! | `ron`, `toml` | reward, table, config and item files in those formats, with lines and columns in findings |
//! | `csv` | cards and items from a spreadsheet's export |
//! | `lookaround` | look-around and back-references in `cardText` patterns |
//! | `carddef` | `carddef`: what granted items and cards do once in play |
//! | `schema` | `schema()`: a JSON Schema of reward files |
//! | `cli` | the `spoils` command, and all of the above |

#![forbid(unsafe_code)]

pub mod adventure;
pub mod analysis;
pub mod authoring;
#[cfg(feature = "carddef")]
pub mod carddef;
#[cfg(any(feature = "forge", feature = "scryfall", feature = "mtgjson"))]
pub mod formats;

mod cards;
mod diagnostic;
mod filter;
mod formula;
mod json;
mod limits;
mod loose;
mod player;
mod resolve;
mod rng;
mod spec;
mod text;
mod version;

pub use cards::{
    BoosterKind, BoosterLayout, BoosterSheet, BoosterSlot, BoosterSwap, Card, CardDatabase, CardId,
    CardSet, Colors, Date, Deck, DeckLine, Item, LayoutSlot, MemoryDatabase, Printing, Rarity,
    SheetCard,
};
pub use diagnostic::{Code, Diagnostic, Error, Fix, Location, Severity, Source};
pub use filter::{CardRef, Condition, ItemRef, Legality};
pub use formula::{Formula, Variable, Variables};
pub use player::{
    Asset, ForgePrices, Gone, Inventory, Need, Player, Prices, Receipt, Refusal, Requirements,
    Unmet,
};
pub use resolve::{
    Amounts, Award, Config, Context, Difficulty, Flags, Grant, Grants, Holdings, Loot, Modifiers,
    OwnedAward, OwnedCard, OwnedGrant, OwnedItem, OwnedLoot, OwnedPack, OwnedShortfall, PackRef,
    PityCounters, PreparedDeck, PriceList, Resolver, ResolverBuilder, RewardTable, Shortfall,
    ShortfallCause,
};
pub use rng::{Rand, RandomSource, RewardRng};
#[cfg(feature = "schema")]
pub use spec::schema;
pub use spec::{
    BoosterFilter, CardFilter, ColorFilter, ColorType, DeckRef, Formulas, IfOwned, Pity,
    RewardKind, RewardSpec, StatRange, When, parse, parse_tables,
};
pub use text::Escaped;

/// The Rust in the README and the manual is compiled and run with the other doctests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../README.md")]
    struct Readme;
    #[doc = include_str!("../docs/reward-format.md")]
    struct RewardFormat;
    #[doc = include_str!("../docs/game-rules.md")]
    struct GameRules;
    #[cfg(all(feature = "ron", feature = "toml"))]
    #[doc = include_str!("../docs/file-formats.md")]
    struct FileFormats;
    #[doc = include_str!("../docs/embedding.md")]
    struct Embedding;
    #[doc = include_str!("../docs/planes.md")]
    struct Planes;
    #[doc = include_str!("../docs/boosters.md")]
    struct Boosters;
    #[doc = include_str!("../docs/randomness.md")]
    struct Randomness;
    #[cfg(all(feature = "forge", feature = "scryfall", feature = "mtgjson", feature = "csv"))]
    #[doc = include_str!("../docs/card-sources.md")]
    struct CardSources;
    #[cfg(feature = "carddef")]
    #[doc = include_str!("../docs/card-definitions.md")]
    struct CardDefinitions;
}

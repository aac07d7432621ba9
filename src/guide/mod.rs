//! The manual.
//!
//! | To | Read |
//! |---|---|
//! | put the crate in a game | [`games`], [`embedding`], [`card_sources`] |
//! | write tables | [`reward_format`], [`game_rules`], [`items`], [`boosters`], [`file_formats`], [`cookbook`] |
//! | learn what they pay | [`many_rolls`], [`command_line`] |
//! | run or write a Forge plane | [`planes`], [`authoring`], [`economy`] |
//! | give loot behaviour | [`card_definitions`] |
//! | know what is promised | [`randomness`], [`compatibility`], [`limits`], [`performance`] |
//! | change the crate | [`architecture`] |

/// Makes a page of `docs` a module. Its Rust is run as doctests, if it has the features it `needs`.
///
/// A page defines its links at its end, as files. `links.md` defines the same ones as modules, and
/// Markdown takes the first definition.
macro_rules! page {
    ($name:ident, $file:literal, $summary:literal $(, needs $($feature:literal)+)?) => {
        #[cfg(any(not(doctest), all($($(feature = $feature),+)?)))]
        #[doc = concat!($summary, "\n")]
        #[doc = include_str!("links.md")]
        #[doc = include_str!(concat!("../../docs/", $file))]
        pub mod $name {}
    };
}

page!(architecture, "architecture.md", "The modules, the decisions, and how to add things.");
page!(authoring, "authoring.md", "Fixing a plane, gating it in CI, and findings in an editor.");
page!(boosters, "boosters.md", "What packs hold, and how a game defines its own.", needs "analysis");
page!(card_definitions, "card-definitions.md", "What granted things do in play.", needs "carddef");
page!(card_sources, "card-sources.md", "Cards and items from files.", needs "forge" "scryfall" "mtgjson" "csv");
page!(command_line, "command-line.md", "The commands, their JSON, and the codes of findings.");
page!(compatibility, "compatibility.md", "What stays the same in later releases.");
page!(cookbook, "cookbook.md", "Whole rules, with their odds.");
page!(economy, "economy.md", "What each place of a plane pays, and what an edit changes.");
page!(embedding, "embedding.md", "A game's own cards, the context, generators and saves.", needs "analysis");
page!(file_formats, "file-formats.md", "Tables in RON and TOML.", needs "ron" "toml");
page!(game_rules, "game-rules.md", "A game's own rarities, tags, stats, variables and formulas.");
page!(games, "games.md", "A folder of tables by name, and mods.", needs "disk" "csv" "ron" "toml");
page!(items, "items.md", "Stacks, dice, rolled numbers and parts.", needs "analysis");
page!(limits, "limits.md", "How large input may be.");
page!(many_rolls, "many-rolls.md", "Odds over many rolls, and how long a thing takes to get.", needs "analysis");
page!(performance, "performance.md", "Measured speed, memory and build size.");
page!(planes, "planes.md", "Enemies, chests, shops, dialogs, quests and events.", needs "adventure");
page!(randomness, "randomness.md", "What a seed promises, and the order of draws.");
page!(reward_format, "reward-format.md", "Every type, key and filter of an entry.");

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

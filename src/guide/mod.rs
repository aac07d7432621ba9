//! The manual. Start with the [`tutorial`].
//!
//! | Part | Pages |
//! |---|---|
//! | Any game | [`games`], [`entries`], [`catalogues`], [`items`], [`formulas`], [`player`], [`questions`], [`cookbook`] |
//! | Commands | [`command_line`], [`checking`], [`comparing`] |
//! | Further in | [`embedding`], [`file_formats`], [`boosters`], [`relics`], [`card_definitions`] |
//! | Forge and Magic | [`forge_entries`], [`magic_cards`], [`planes`] |
//! | Promises | [`randomness`], [`compatibility`], [`limits`], [`performance`] |
//! | Changing the crate | [`architecture`] |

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
page!(boosters, "boosters.md", "What packs hold, and how a game defines its own.", needs "analysis");
page!(card_definitions, "card-definitions.md", "Cards in the manner of jinteki.net.", needs "carddef");
page!(catalogues, "catalogues.md", "Items and cards, their files, and filters.", needs "csv");
page!(checking, "checking.md", "Finding and mending faults, in CI and in an editor.");
page!(command_line, "command-line.md", "The commands, their options and their JSON.");
page!(comparing, "comparing.md", "What each table pays, what an edit changes, and the report.");
page!(compatibility, "compatibility.md", "What stays the same in later releases.");
page!(cookbook, "cookbook.md", "Whole rules, with their odds.");
page!(embedding, "embedding.md", "Tables without a folder, the context, generators and features.");
page!(entries, "entries.md", "What a table is made of.");
page!(file_formats, "file-formats.md", "JSON, RON and TOML.", needs "ron");
page!(forge_entries, "forge-entries.md", "Forge's types and filters, and how its engine differs.");
page!(formulas, "formulas.md", "Amounts, dice, formulas, variables and difficulty.");
page!(games, "games.md", "A folder of tables, its config, and mods.");
page!(items, "items.md", "Stacks, rolled numbers and parts.");
page!(limits, "limits.md", "How large input may be.");
page!(magic_cards, "magic-cards.md", "Cards from Forge, Scryfall and MTGJSON.", needs "forge");
page!(performance, "performance.md", "Measured speed, memory and build costs.");
page!(planes, "planes.md", "Enemies, maps, dialogs, quests and events.", needs "adventure");
page!(player, "player.md", "Pity, the inventory, shops, prices and saves.");
page!(questions, "questions.md", "Odds, waits and tuning.", needs "analysis" "disk");
page!(randomness, "randomness.md", "What a seed promises, and the order of draws.");
page!(relics, "relics.md", "Worn items that shape later rewards.", needs "carddef");
page!(tutorial, "tutorial.md", "From an empty folder to a published report.", needs "analysis" "disk");

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

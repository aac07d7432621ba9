//! What the keys of a plane's objects hold. Which object has which key is in `levels.rs`.

use super::{LaidOutKey, Layout, levels};
use crate::limits;
use crate::spec::Named;
use crate::spec::form::Shape;

const FLAG: Layout = plain(&Shape::Flag);
const TEXT: Layout = plain(&Shape::Text);
const AMOUNT: Layout = plain(&Shape::Whole { least: 0, most: limits::AMOUNT as i64 });
const CHANGE: Layout = plain(&Shape::Whole { least: i32::MIN as i64, most: i32::MAX as i64 });
const ID: Layout = plain(&Shape::Whole { least: i32::MIN as i64, most: i64::MAX });
const SHARE: Layout = plain(&Shape::Number { least: 0.0, most: 1.0 });
const ANY_NUMBER: &Shape = &Shape::Number { least: f64::MIN, most: f64::MAX };
const STATS: Layout = Layout::Value(&Shape::Map(&Shape::Text, ANY_NUMBER), Some(Named::Stats));
const COLORS: &Shape = &Shape::List(&Shape::Color);
const DECKS: Layout = Layout::Map(&name_of(Named::Decks));
pub(super) const ENTRIES: Layout = plain(&Shape::List(&Shape::Entry));

const fn plain(shape: &'static Shape) -> Layout {
    Layout::Value(shape, None)
}

const fn name_of(named: Named) -> Layout {
    Layout::Value(&Shape::Text, Some(named))
}

const fn names_of(named: Named) -> Layout {
    Layout::Value(&Shape::List(&Shape::Text), Some(named))
}

pub(super) static ENEMY: Layout = Layout::Object("Enemy", &levels::ENEMY);
static NODE: Layout = Layout::Object("Dialog", &levels::NODE);
static STAGE: Layout = Layout::Object("Stage", &levels::STAGE);
static CONDITION: Layout = Layout::Object("Condition", &levels::CONDITION);
static ACTION: Layout = Layout::Object("Action", &levels::ACTION);
static DIFFICULTY: Layout = Layout::Object("Difficulty", &levels::DIFFICULTY);

static VALUES: &[(&str, Layout, &str)] = &[
    ("name", TEXT, "Its name."),
    ("description", TEXT, "What players are told of it."),
    ("rewards", ENTRIES, "The reward entries that it pays or sells."),
    ("colors", plain(&Shape::Either(COLORS, &Shape::Text)), "Its colours."),
    // Enemies and shops.
    ("nameOverride", TEXT, "The name that players see."),
    ("deck", names_of(Named::Decks), "The paths of its decks, from the plane's folder."),
    ("randomizeDeck", FLAG, "Whether it picks a deck at random, and not by the player's wins."),
    ("copyPlayerDeck", FLAG, "Whether it plays the player's own deck."),
    ("nextEnemy", ENEMY, "An enemy that joins its duel, and pays nothing."),
    ("life", AMOUNT, "Its life in a duel."),
    ("boss", FLAG, "Whether it is a boss."),
    ("equipment", names_of(Named::Items), "The items that it wears."),
    ("unlimited", FLAG, "Whether what it sells never runs out."),
    ("restockPrice", AMOUNT, "The shards that a new stock costs. With 0 it never restocks."),
    // Items.
    ("cost", AMOUNT, "Its price in a shop."),
    ("equipmentSlot", TEXT, "Where it is worn."),
    ("rarity", plain(&Shape::Rarity), "Its rarity, the game's own or built in."),
    ("tags", names_of(Named::Tags), "The game's own words for it."),
    ("stats", STATS, "The game's own numbers for it, by name."),
    ("iconName", TEXT, "The name of its picture."),
    ("questItem", FLAG, "Whether it belongs to a quest."),
    ("unique", FLAG, "Whether a player can own only one."),
    ("effect", Layout::Object("Effect", &levels::EFFECT), "What it does while it is worn."),
    ("dialogOnUse", NODE, "The dialog that using it opens."),
    ("cardRewardBonus", CHANGE, "The cards that it adds to each `deckCard` entry."),
    ("goldModifier", plain(ANY_NUMBER), "What it multiplies shops' prices by, if that is over 0."),
    // Quests.
    ("id", ID, "Its number."),
    ("stages", Layout::List(&STAGE), "The quest's stages."),
    ("reward", plain(&Shape::Entry), "One entry that the quest pays."),
    ("rewardDescription", TEXT, "What players are told of the reward."),
    ("offerDialog", NODE, "The dialog that offers the quest."),
    ("declinedDialog", NODE, "The dialog after the offer is declined."),
    ("prologue", NODE, "The dialog at its start."),
    ("epilogue", NODE, "The dialog at its end."),
    ("failureDialog", NODE, "The dialog if it fails."),
    // Dialogs.
    ("text", TEXT, "What is said."),
    ("isDisabled", FLAG, "Whether it is shown but cannot be chosen."),
    ("options", Layout::List(&NODE), "The answers that follow."),
    ("condition", Layout::List(&CONDITION), "What must all hold for it to be chosen."),
    ("action", Layout::List(&ACTION), "What choosing it does."),
    ("item", name_of(Named::Items), "An item that the player must have."),
    ("hasGold", AMOUNT, "The gold that the player must have."),
    ("hasShards", AMOUNT, "The shards that the player must have."),
    ("hasLife", AMOUNT, "The player must have more life than this."),
    ("not", FLAG, "Whether the opposite must hold."),
    ("addItem", name_of(Named::Items), "An item to give."),
    ("removeItem", name_of(Named::Items), "An item to take."),
    ("addLife", CHANGE, "Life to heal, or if negative to take."),
    ("addGold", CHANGE, "Gold to give, or if negative to take."),
    ("addShards", CHANGE, "Shards to give, or if negative to take."),
    ("grantRewards", ENTRIES, "Reward entries to pay."),
    ("grantRewardsChoice", ENTRIES, "Reward entries, of whose grants the player takes one."),
    // Generated decks.
    ("mainDeck", ENTRIES, "The entries whose cards make the main deck."),
    ("sideBoard", ENTRIES, "The entries whose cards make the sideboard."),
    ("jumpstartPacks", plain(COLORS), "The colour of each pack of twenty cards."),
    ("template", Layout::Object("Template", &levels::TEMPLATE), "A deck to be built by rule."),
    ("count", AMOUNT, "The cards in the deck."),
    ("tribe", name_of(Named::SubTypes), "The subtype that the deck is built around."),
    ("tribeSynergyCards", SHARE, "The share of spells that mention the tribe."),
    ("rares", SHARE, "The share of spells that are rare or mythic."),
    // The config, and the world.
    ("difficulties", Layout::List(&DIFFICULTY), "The difficulties, in place of the built-in four."),
    ("starterEditions", names_of(Named::Sets), "The sets that a new game may keep to."),
    ("starterDecksByEdition", Layout::Map(&DECKS), "For each set, the deck of each colour."),
    ("startItems", names_of(Named::Items), "The items that a new game gives."),
    ("starterDecks", DECKS, "The path of each colour's starter deck."),
    ("constructedStarterDecks", DECKS, "The path of each colour's constructed deck."),
    ("pileDecks", DECKS, "The path of each colour's pile of cards."),
    ("commanderDecks", DECKS, "The path of each colour's Commander deck."),
    ("biomesNames", names_of(Named::Biomes), "The paths of the biomes' files."),
    ("enemies", names_of(Named::Enemies), "The enemies that roam the biome."),
];

pub(super) fn find(key: &str) -> Option<LaidOutKey> {
    let &(name, layout, doc) = VALUES.iter().find(|(name, ..)| *name == key)?;
    Some(LaidOutKey { name, doc, layout })
}

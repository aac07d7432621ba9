//! The keys of each kind of object in a plane's files. Readers, lints, schemas and editors go by
//! this one list.

use crate::spec::form::Shape;
use crate::spec::level::Layout::{self, Any, AnyList, Map, Object, Objects};
use crate::spec::level::{
    AMOUNT, CHANGE, DESCRIPTION, ENTRIES, FLAG, ID, Level, NAME, PLAIN, TEXT, key, name_of,
    names_of, plain, undescribed,
};
use crate::spec::{Named, items};

const SHARE: Layout = plain(&Shape::Number { least: 0.0, most: 1.0 });
const COLORS: &Shape = &Shape::List(&Shape::Color);
const DECKS: Layout = Map(&name_of(Named::Decks));

const IN_REWARDS: Option<&str> = Some("in the list `rewards`");
const IN_AN_ACTION: Option<&str> = Some("in `grantRewards`, within a dialog's `action`");

pub(crate) static ENEMY: Level = Level {
    name: "Enemy",
    home: "on an enemy in `enemies.json`",
    wanted: &[
        key("rewards", ENTRIES, "The reward entries that it pays or sells."),
        key("deck", names_of(Named::Decks), "The paths of its decks, from the plane's folder."),
        key("nextEnemy", Object(&ENEMY), "An enemy that joins its duel, and pays nothing."),
        key(
            "randomizeDeck",
            FLAG,
            "Whether it picks a deck at random, and not by the player's wins.",
        ),
        key("copyPlayerDeck", FLAG, "Whether it plays the player's own deck."),
    ],
    other: &[
        NAME,
        key("nameOverride", TEXT, "The name that players see."),
        key("life", AMOUNT, "Its life in a duel."),
        key("boss", FLAG, "Whether it is a boss."),
        key("equipment", names_of(Named::Items), "The items that it wears."),
        key("colors", plain(&Shape::Either(COLORS, &Shape::Text)), "Its colours."),
    ],
    ignored: &[
        "sprite",
        "ai",
        "flying",
        "spawnRate",
        "difficulty",
        "speed",
        "scale",
        "teamNumber",
        "questTags",
        "lifetime",
        "gamesPerMatch",
        "bossInsult",
        "bossIntro",
    ],
    neighbours: &[&MAP_OBJECT, &ACTION, &DECK],
    home_of_entries: IN_REWARDS,
    ..PLAIN
};

pub(crate) static SHOP: Level = Level {
    name: "Shop",
    home: "on a shop in `shops.json`",
    wanted: &[
        key("rewards", ENTRIES, "The reward entries that it pays or sells."),
        key("unlimited", FLAG, "Whether what it sells never runs out."),
        key("restockPrice", AMOUNT, "The shards that a new stock costs. With 0 it never restocks."),
    ],
    other: &[NAME, DESCRIPTION],
    ignored: &["spriteAtlas", "sprite", "overlaySprite", "locName", "locDescription"],
    neighbours: &[&MAP_OBJECT, &ACTION],
    home_of_entries: IN_REWARDS,
    ..PLAIN
};

/// In a plane, an item can have a dialog.
pub(crate) static ITEM: Level = Level {
    wanted: &[key("dialogOnUse", Object(&NODE), "The dialog that using it opens.")],
    other: &[],
    ignored: &[],
    base: Some(&items::ITEM),
    neighbours: &[&items::EFFECT, &ACTION, &NODE],
    ..items::ITEM
};

pub(crate) static QUEST: Level = Level {
    name: "Quest",
    home: "on the quest, outside its `stages`",
    wanted: &[
        key("prologue", Object(&NODE), "The dialog at its start."),
        key("epilogue", Object(&NODE), "The dialog at its end."),
        key("failureDialog", Object(&NODE), "The dialog if it fails."),
        key("offerDialog", Object(&NODE), "The dialog that offers the quest."),
        key("declinedDialog", Object(&NODE), "The dialog after the offer is declined."),
        key("stages", Objects(&STAGE), "The quest's stages."),
        key("reward", plain(&Shape::Entry), "One entry that the quest pays."),
    ],
    other: &[
        key("id", ID, "Its number."),
        NAME,
        DESCRIPTION,
        key("rewardDescription", TEXT, "What players are told of the reward."),
    ],
    neighbours: &[&ACTION, &NODE, &CONDITION],
    home_of_entries: IN_AN_ACTION,
    ..PLAIN
};

pub(crate) static STAGE: Level = Level {
    name: "Stage",
    home: "on one of the quest's `stages`",
    wanted: &[
        key("prologue", Object(&NODE), "The dialog at its start."),
        key("epilogue", Object(&NODE), "The dialog at its end."),
        key("failureDialog", Object(&NODE), "The dialog if it fails."),
    ],
    other: &[key("id", ID, "Its number."), NAME, DESCRIPTION],
    ignored: &["itemNames", "POIReference"],
    neighbours: &[&QUEST, &ACTION, &NODE, &CONDITION],
    home_of_entries: IN_AN_ACTION,
    ..PLAIN
};

pub(crate) static NODE: Level = Level {
    name: "Dialog",
    home: "on a dialog's node, beside its `text`",
    wanted: &[
        key("condition", Objects(&CONDITION), "What must all hold for it to be chosen."),
        key("action", Objects(&ACTION), "What choosing it does."),
        key("options", Objects(&NODE), "The answers that follow."),
    ],
    other: &[
        NAME,
        key("text", TEXT, "What is said."),
        key("isDisabled", FLAG, "Whether it is shown but cannot be chosen."),
    ],
    ignored: &["locname", "loctext", "voiceFile"],
    neighbours: &[&ACTION, &CONDITION, &QUEST],
    home_of_entries: IN_AN_ACTION,
    ..PLAIN
};

pub(crate) static CONDITION: Level = Level {
    name: "Condition",
    home: "in an object of a dialog's `condition` list",
    wanted: &[
        key("item", name_of(Named::Items), "An item that the player must have."),
        key("hasGold", AMOUNT, "The gold that the player must have."),
        key("hasShards", AMOUNT, "The shards that the player must have."),
        key("hasLife", AMOUNT, "The player must have more life than this."),
        key("not", FLAG, "Whether the opposite must hold."),
    ],
    ignored: &[
        "actorID",
        "hasBlessing",
        "hasMapReputation",
        "colorIdentity",
        "checkCharacterFlag",
        "checkQuestFlag",
        "checkMapFlag",
        "getCharacterFlag",
        "getQuestFlag",
        "getMapFlag",
    ],
    neighbours: &[&ACTION, &NODE],
    ..PLAIN
};

pub(crate) static ACTION: Level = Level {
    name: "Action",
    home: "in an object of a dialog's `action` list",
    wanted: &[
        key("removeItem", name_of(Named::Items), "An item to take."),
        key("addItem", name_of(Named::Items), "An item to give."),
        key("addLife", CHANGE, "Life to heal, or if negative to take."),
        key("addGold", CHANGE, "Gold to give, or if negative to take."),
        key("addShards", CHANGE, "Shards to give, or if negative to take."),
        key("grantRewards", ENTRIES, "Reward entries to pay."),
        key("grantRewardsChoice", ENTRIES, "Reward entries, of whose grants the player takes one."),
    ],
    ignored: &[
        "deleteMapObject",
        "activateMapObject",
        "battleWithActorID",
        "giveBlessing",
        "setColorIdentity",
        "advanceCharacterFlag",
        "advanceQuestFlag",
        "advanceMapFlag",
        "setEffect",
        "setCharacterFlag",
        "setQuestFlag",
        "setMapFlag",
        "issueQuest",
        "addMapReputation",
        "POIReference",
    ],
    neighbours: &[&NODE, &CONDITION],
    home_of_entries: Some("in the list `grantRewards`"),
    ..PLAIN
};

pub(crate) static DECK: Level = Level {
    name: "Deck",
    home: "at the top of a generated deck's file",
    wanted: &[
        key("mainDeck", ENTRIES, "The entries whose cards make the main deck."),
        key("sideBoard", ENTRIES, "The entries whose cards make the sideboard."),
        key("jumpstartPacks", plain(COLORS), "The colour of each pack of twenty cards."),
        key("template", Object(&TEMPLATE), "A deck to be built by rule."),
    ],
    other: &[NAME],
    neighbours: &[&TEMPLATE],
    home_of_entries: Some("in the list `mainDeck`"),
    ..PLAIN
};

pub(crate) static TEMPLATE: Level = Level {
    name: "Template",
    home: "in the deck's `template`",
    wanted: &[
        key("count", AMOUNT, "The cards in the deck."),
        key("colors", plain(COLORS), "Its colours."),
        key("tribe", name_of(Named::SubTypes), "The subtype that the deck is built around."),
        key("tribeSynergyCards", SHARE, "The share of spells that mention the tribe."),
        key("rares", SHARE, "The share of spells that are rare or mythic."),
    ],
    ignored: &["tribeCards"],
    neighbours: &[&DECK],
    home_of_entries: Some("in the list `mainDeck`"),
    ..PLAIN
};

/// Its keys are the properties of an object in Tiled.
pub(crate) static MAP_OBJECT: Level = Level {
    name: "MapObject",
    home: "among the properties of a map's object",
    wanted: &[
        undescribed("reward", Any),
        undescribed("enemy", Any),
        undescribed("deckOverride", Any),
        undescribed("dialog", Any),
        undescribed("defeatDialog", Any),
        undescribed("arena", Any),
        undescribed("noRestock", Any),
        undescribed("mythicShopList", Any),
        undescribed("rareShopList", Any),
        undescribed("uncommonShopList", Any),
        undescribed("commonShopList", Any),
        undescribed("shopList", Any),
        undescribed("rotation", Any),
        undescribed("spawn.Easy", Any),
        undescribed("spawn.Normal", Any),
        undescribed("spawn.Hard", Any),
        undescribed("spawn.Insane", Any),
    ],
    neighbours: &[&ACTION, &ARENA],
    ..PLAIN
};

pub(crate) static ARENA: Level = Level {
    name: "Arena",
    home: "in the JSON of the property `arena`",
    wanted: &[
        undescribed("enemyPool", AnyList),
        undescribed("rounds", Any),
        undescribed("entryFee", Any),
        undescribed("rewards", AnyList),
    ],
    neighbours: &[&ACTION],
    home_of_entries: Some("in a round's list, within `rewards`"),
    ..PLAIN
};

/// [`Config`](crate::Config) reads the keys of legality, and warns of slips for those.
pub(crate) static CONFIG: Level = Level {
    name: "Config",
    home: "at the top of `config.json`",
    wanted: &[
        key("starterEditions", names_of(Named::Sets), "The sets that a new game may keep to."),
        key("starterDecksByEdition", Map(&DECKS), "For each set, the deck of each colour."),
    ],
    other: &[
        undescribed("allowedEditions", AnyList),
        undescribed("restrictedEditions", AnyList),
        undescribed("restrictedCards", AnyList),
        key(
            "difficulties",
            Objects(&DIFFICULTY),
            "The difficulties, in place of the built-in four.",
        ),
    ],
    ignored: &[
        "legalCards",
        "customRewards",
        "starterEditionNames",
        "minDeckSize",
        "colorIds",
        "colorIdNames",
        "restrictedEvents",
    ],
    neighbours: &[&DIFFICULTY],
    ..PLAIN
};

pub(crate) static DIFFICULTY: Level = Level {
    name: "Difficulty",
    home: "on one of the config's `difficulties`",
    wanted: &[
        key("startItems", names_of(Named::Items), "The items that a new game gives."),
        key("starterDecks", DECKS, "The path of each colour's starter deck."),
        key("constructedStarterDecks", DECKS, "The path of each colour's constructed deck."),
        key("pileDecks", DECKS, "The path of each colour's pile of cards."),
        key("commanderDecks", DECKS, "The path of each colour's Commander deck."),
    ],
    ignored: &[
        "name",
        "rewardMaxFactor",
        "startingDifficulty",
        "spawnRank",
        "enemyLifeFactor",
        "startingLife",
        "startingShards",
        "startingMoney",
        "sellFactor",
        "shardSellRatio",
        "goldLoss",
        "lifeLoss",
    ],
    neighbours: &[&CONFIG],
    ..PLAIN
};

pub(crate) static WORLD: Level = Level {
    name: "World",
    home: "in `world.json`",
    wanted: &[key("biomesNames", names_of(Named::Biomes), "The paths of the biomes' files.")],
    neighbours: &[&BIOME],
    ..PLAIN
};

pub(crate) static BIOME: Level = Level {
    name: "Biome",
    home: "in a biome's file",
    wanted: &[key("enemies", names_of(Named::Enemies), "The enemies that roam the biome.")],
    ..PLAIN
};

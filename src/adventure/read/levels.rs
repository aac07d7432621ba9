//! The keys of each kind of object in a plane's files.
//!
//! These objects also hold keys that have nothing to do with rewards, and a game may add its own,
//! so an unknown key is no fault. It gets a warning only if it looks like a slip for a key that is
//! wanted, or if it is a key of a neighbouring level, such as an action's key on a dialog's node.

use super::forge_lints;
use crate::diagnostic::{Code, Diagnostic, Log};
use crate::json::{Json, Object};
use crate::spec::{Type, keys};
use crate::text::same_word;

pub(crate) struct Level {
    /// Where its keys go. It completes "it belongs ...".
    home: &'static str,
    /// The keys that bear on rewards.
    pub(super) wanted: &'static [&'static str],
    /// The other keys that Forge has here.
    other: &'static [&'static str],
    /// The keys whose value Forge takes only as a list.
    pub(super) lists: &'static [&'static str],
    /// The levels whose keys people put here by mistake, likeliest first.
    neighbours: &'static [&'static Level],
    /// Where the reward entries of such an object go, if it has any.
    home_of_entries: Option<&'static str>,
}

const PLAIN: Level =
    Level { home: "", wanted: &[], other: &[], lists: &[], neighbours: &[], home_of_entries: None };
const IN_REWARDS: Option<&str> = Some("in the list `rewards`");
const IN_AN_ACTION: Option<&str> = Some("in `grantRewards`, within a dialog's `action`");

pub(super) static ENEMY: Level = Level {
    home: "on an enemy in `enemies.json`",
    wanted: &["rewards", "deck", "nextEnemy", "randomizeDeck", "copyPlayerDeck"],
    other: &[
        "name",
        "nameOverride",
        "life",
        "boss",
        "equipment",
        "colors",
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
    lists: &["rewards", "deck", "equipment"],
    neighbours: &[&MAP_OBJECT, &ACTION, &DECK],
    home_of_entries: IN_REWARDS,
};

pub(super) static SHOP: Level = Level {
    home: "on a shop in `shops.json`",
    wanted: &["rewards", "unlimited", "restockPrice"],
    other: &[
        "name",
        "description",
        "spriteAtlas",
        "sprite",
        "overlaySprite",
        "locName",
        "locDescription",
    ],
    lists: &["rewards"],
    neighbours: &[&MAP_OBJECT, &ACTION],
    home_of_entries: IN_REWARDS,
};

pub(super) static ITEM: Level = Level {
    home: "on the item, outside its `effect`",
    wanted: &[
        "cost",
        "equipmentSlot",
        "questItem",
        "unique",
        "effect",
        "dialogOnUse",
        "rarity",
        "tags",
        "stats",
    ],
    other: &[
        "id",
        "name",
        "description",
        "iconName",
        "usableOnWorldMap",
        "usableInPoi",
        "commandOnUse",
        "shardsNeeded",
    ],
    neighbours: &[&EFFECT, &ACTION, &NODE],
    ..PLAIN
};

pub(super) static EFFECT: Level = Level {
    home: "in the item's `effect`",
    wanted: &["cardRewardBonus", "goldModifier"],
    other: &[
        "name",
        "lifeModifier",
        "changeStartCards",
        "startBattleWithCard",
        "startBattleWithCardInCommandZone",
        "extraManaShards",
        "moveSpeed",
        "colorView",
        "opponent",
    ],
    neighbours: &[&ITEM],
    ..PLAIN
};

pub(super) static QUEST: Level = Level {
    home: "on the quest, outside its `stages`",
    wanted: &[
        "prologue",
        "epilogue",
        "failureDialog",
        "offerDialog",
        "declinedDialog",
        "stages",
        "reward",
    ],
    other: &["id", "name", "description", "rewardDescription"],
    lists: &["stages"],
    neighbours: &[&ACTION, &NODE, &CONDITION],
    home_of_entries: IN_AN_ACTION,
};

pub(super) static STAGE: Level = Level {
    home: "on one of the quest's `stages`",
    wanted: &["prologue", "epilogue", "failureDialog"],
    other: &["id", "name", "description", "itemNames", "POIReference"],
    neighbours: &[&QUEST, &ACTION, &NODE, &CONDITION],
    home_of_entries: IN_AN_ACTION,
    ..PLAIN
};

pub(super) static NODE: Level = Level {
    home: "on a dialog's node, beside its `text`",
    wanted: &["condition", "action", "options"],
    other: &["name", "text", "isDisabled", "locname", "loctext", "voiceFile"],
    lists: &["condition", "action", "options"],
    neighbours: &[&ACTION, &CONDITION, &QUEST],
    home_of_entries: IN_AN_ACTION,
};

pub(super) static CONDITION: Level = Level {
    home: "in an object of a dialog's `condition` list",
    wanted: &["item", "hasGold", "hasShards", "hasLife", "not"],
    other: &[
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

pub(super) static ACTION: Level = Level {
    home: "in an object of a dialog's `action` list",
    wanted: &[
        "removeItem",
        "addItem",
        "addLife",
        "addGold",
        "addShards",
        "grantRewards",
        "grantRewardsChoice",
    ],
    other: &[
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
    lists: &["grantRewards", "grantRewardsChoice"],
    neighbours: &[&NODE, &CONDITION],
    home_of_entries: Some("in the list `grantRewards`"),
};

pub(super) static DECK: Level = Level {
    home: "at the top of a generated deck's file",
    wanted: &["mainDeck", "sideBoard", "jumpstartPacks", "template"],
    other: &["name"],
    lists: &["mainDeck", "sideBoard", "jumpstartPacks"],
    neighbours: &[&TEMPLATE],
    home_of_entries: Some("in the list `mainDeck`"),
};

pub(super) static TEMPLATE: Level = Level {
    home: "in the deck's `template`",
    wanted: &["count", "colors", "tribe", "tribeSynergyCards", "rares"],
    other: &["tribeCards"],
    lists: &["colors"],
    neighbours: &[&DECK],
    home_of_entries: Some("in the list `mainDeck`"),
};

/// Its keys are the properties of an object in Tiled.
pub(super) static MAP_OBJECT: Level = Level {
    home: "among the properties of a map's object",
    wanted: &[
        "reward",
        "enemy",
        "deckOverride",
        "dialog",
        "defeatDialog",
        "arena",
        "noRestock",
        "mythicShopList",
        "rareShopList",
        "uncommonShopList",
        "commonShopList",
        "shopList",
        "rotation",
        "spawn.Easy",
        "spawn.Normal",
        "spawn.Hard",
        "spawn.Insane",
    ],
    neighbours: &[&ACTION, &ARENA],
    ..PLAIN
};

pub(super) static ARENA: Level = Level {
    home: "in the JSON of the property `arena`",
    wanted: &["enemyPool", "rounds", "entryFee", "rewards"],
    lists: &["enemyPool", "rewards"],
    neighbours: &[&ACTION],
    home_of_entries: Some("in a round's list, within `rewards`"),
    ..PLAIN
};

/// [`Config`](crate::Config) reads the keys of legality, and warns of slips for those.
pub(super) static CONFIG: Level = Level {
    home: "at the top of `config.json`",
    wanted: &["starterEditions", "starterDecksByEdition"],
    other: &[
        "allowedEditions",
        "restrictedEditions",
        "restrictedCards",
        "legalCards",
        "difficulties",
        "customRewards",
        "starterEditionNames",
        "minDeckSize",
        "colorIds",
        "colorIdNames",
        "restrictedEvents",
    ],
    lists: &[
        "allowedEditions",
        "restrictedEditions",
        "restrictedCards",
        "difficulties",
        "starterEditions",
    ],
    neighbours: &[&DIFFICULTY],
    ..PLAIN
};

pub(super) static DIFFICULTY: Level = Level {
    home: "on one of the config's `difficulties`",
    wanted: &[
        "startItems",
        "starterDecks",
        "constructedStarterDecks",
        "pileDecks",
        "commanderDecks",
    ],
    other: &[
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
    lists: &["startItems"],
    neighbours: &[&CONFIG],
    ..PLAIN
};

pub(super) static WORLD: Level = Level {
    home: "in `world.json`",
    wanted: &["biomesNames"],
    lists: &["biomesNames"],
    neighbours: &[&BIOME],
    ..PLAIN
};

pub(super) static BIOME: Level =
    Level { home: "in a biome's file", wanted: &["enemies"], lists: &["enemies"], ..PLAIN };

impl Level {
    /// `json` as an object of this level, with all that is doubtful in its keys logged.
    pub(super) fn read<'a>(&self, json: Json<'a>, log: &mut Log) -> Option<Object<'a>> {
        let object = json.object(log);
        let object = log.keep(object)?;
        object.warn_of_slips(self.wanted, log);
        for field in object.fields().filter(|field| !field.value.is_absent()) {
            if let Some(warning) = self.misplaced(&field.word()) {
                log.push(warning.at(field.key_location()));
            }
        }
        forge_lints::keys(&object, self, log);
        Some(object)
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = &'static str> {
        self.wanted.iter().chain(self.other).copied()
    }

    /// The proper spelling of `key`, if it is one of this level's.
    pub(super) fn find(&self, key: &str) -> Option<&'static str> {
        self.keys().find(|known| same_word(known, key))
    }

    /// The wanted key that `key` is one typing slip away from.
    pub(super) fn slip_for(&self, key: &str) -> Option<&'static str> {
        let key = key.to_lowercase();
        let is_near = |wanted: &&str| strsim::osa_distance(&key, &wanted.to_lowercase()) == 1;
        self.wanted.iter().copied().find(is_near)
    }

    /// The warning for a key that belongs at another level.
    pub(super) fn misplaced(&self, key: &str) -> Option<Diagnostic> {
        // A game may well give these to anything.
        let is_generic = ["id", "name", "description"].iter().any(|word| same_word(word, key));
        if is_generic || self.find(key).is_some() || self.slip_for(key).is_some() {
            return None;
        }
        let names_entries = same_word(key, "reward") || same_word(key, "rewards");
        let neighbour = self.neighbours.iter().find(|level| level.find(key).is_some());
        let help = match (neighbour, self.home_of_entries) {
            (_, Some(home)) if names_entries => format!("reward entries belong {home}"),
            (Some(level), _) => format!("it belongs {}", level.home),
            (_, Some(home)) if keys::find(key, Type::Card).is_some() => {
                format!("it belongs in a reward entry, {home}")
            }
            _ => return None,
        };
        let message = format!("`{key}` does nothing here");
        Some(Diagnostic::warning(Code::UnknownKey, message).with_help(help))
    }
}

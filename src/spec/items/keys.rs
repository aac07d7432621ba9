//! The keys of an item.

use crate::spec::Named;
use crate::spec::form::Shape;
use crate::spec::level::Layout::{self, Object};
use crate::spec::level::{
    AMOUNT, CHANGE, DESCRIPTION, FLAG, ID, Level, NAME, PLAIN, TEXT, key, names_of, own_key, plain,
};

const ANY_NUMBER: &Shape = &Shape::Number { least: f64::MIN, most: f64::MAX };
const STATS: Layout = Layout::Value(&Shape::Map(&Shape::Text, ANY_NUMBER), Some(Named::Stats));

pub(crate) static ITEM: Level = Level {
    name: "Item",
    home: "on the item, outside its `effect`",
    wanted: &[
        key("cost", AMOUNT, "Its price in a shop."),
        key("equipmentSlot", TEXT, "Where it is worn."),
        key("questItem", FLAG, "Whether it belongs to a quest."),
        key("unique", FLAG, "Whether a player can own only one."),
        key("effect", Object(&EFFECT), "What it does while it is worn."),
        own_key("rarity", plain(&Shape::Rarity), "Its rarity, the game's own or built in."),
        own_key("tags", names_of(Named::Tags), "The game's own words for it."),
        own_key("stats", STATS, "The game's own numbers for it, by name."),
    ],
    other: &[
        own_key("id", ID, "Its number."),
        NAME,
        DESCRIPTION,
        key("iconName", TEXT, "The name of its picture."),
    ],
    ignored: &["usableOnWorldMap", "usableInPoi", "commandOnUse", "shardsNeeded", "dialogOnUse"],
    neighbours: &[&EFFECT],
    ..PLAIN
};

pub(crate) static EFFECT: Level = Level {
    name: "Effect",
    home: "in the item's `effect`",
    wanted: &[
        key("cardRewardBonus", CHANGE, "The cards that it adds to each `deckCard` entry."),
        key(
            "goldModifier",
            plain(ANY_NUMBER),
            "What it multiplies shops' prices by, if that is over 0.",
        ),
    ],
    other: &[NAME],
    ignored: &[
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

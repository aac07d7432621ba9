use rustc_hash::FxHashSet;

use super::{amount, flag, object, parse_list, required_name, text};
use crate::cards::Item;
use crate::diagnostic::{Code, Error, Log, Source};
use crate::json::Json;
use crate::text::fold;

const KEYS: &[&str] = &["cost", "equipmentSlot", "questItem", "unique", "effect", "dialogOnUse"];

/// Reads an `items.json` on its own, for [`ResolverBuilder::items`](crate::ResolverBuilder::items).
/// Keys that have nothing to do with rewards are ignored.
///
/// # Errors
/// If the syntax is broken, an item has no name, or a value that bears on rewards is not valid.
pub fn parse_items(source: impl Into<Source>) -> Result<Vec<Item>, Error> {
    let mut log = Log::default();
    let list = parse_list(&source.into(), &mut log);
    let items = list.iter().flat_map(|list| read(list.root(), &mut log)).map(|(item, _)| item);
    let items = items.collect();
    log.finish().map(|_| items)
}

/// Each item, with its `dialogOnUse`.
pub(super) fn read<'a>(list: Json<'a>, log: &mut Log) -> Vec<(Item, Option<Json<'a>>)> {
    let mut names = FxHashSet::default();
    list.items().filter_map(|json| item(json, &mut names, log)).collect()
}

fn item<'a>(
    json: Json<'a>,
    names: &mut FxHashSet<String>,
    log: &mut Log,
) -> Option<(Item, Option<Json<'a>>)> {
    let fields = object(json, KEYS, log)?;
    let (name, name_json) = required_name(&fields, "an item", log)?;
    if !names.insert(fold(name)) {
        let message = format!("an earlier item is named `{name}` too, and hides this");
        log.push(name_json.warning(Code::DuplicateName, message));
    }
    let mut item = Item::new(name.trim());
    item.description = text(&fields, "description", log);
    item.icon = text(&fields, "iconName", log);
    item.cost = amount(&fields, "cost", log).unwrap_or(item.cost);
    item.slot = fields.name("equipmentSlot", log);
    item.quest_item = flag(&fields, "questItem", log);
    item.unique = flag(&fields, "unique", log);
    let wanted = ["cardRewardBonus", "goldModifier"];
    if let Some(effect) = fields.get("effect").and_then(|json| object(json, &wanted, log)) {
        // In both, Forge writes "none" as a number that is not positive.
        let bonus = effect.read("cardRewardBonus", log, |json| json.whole(i32::MIN..=i32::MAX));
        item.card_reward_bonus = bonus.unwrap_or(0).try_into().unwrap_or(0);
        item.gold_modifier = effect.read("goldModifier", log, Json::number).filter(|&by| by > 0.0);
    }
    Some((item, fields.get("dialogOnUse")))
}

//! The item catalogue, `items.json`.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::levels::{EFFECT, ITEM};
use super::{Reader, amount, flag, parse_list, required_name, text};
use crate::adventure::presence::Presence;
use crate::adventure::{Dialog, SourceKind};
use crate::cards::Item;
use crate::diagnostic::{Code, Error, Log, Source};
use crate::json::Json;
use crate::text::fold;

/// An item, with its `dialogOnUse` still to be read, since that needs the resolver.
pub(super) struct ReadItem<'a> {
    pub(super) item: Item,
    json: Json<'a>,
    dialog: Option<Json<'a>>,
}

/// Reads an `items.json` on its own, for [`ResolverBuilder::items`](crate::ResolverBuilder::items).
/// Keys that have nothing to do with rewards are ignored.
///
/// # Errors
/// If the syntax is broken, an item has no name, or a value that bears on rewards is not valid.
pub fn parse_items(source: impl Into<Source>) -> Result<Vec<Item>, Error> {
    let mut log = Log::default();
    let mut items = Vec::new();
    if let Some(list) = parse_list(&source.into(), &mut log) {
        items.extend(read(list.root(), &mut log).into_iter().map(|read| read.item));
    }
    log.finish()?;
    Ok(items)
}

pub(super) fn read<'a>(list: Json<'a>, log: &mut Log) -> Vec<ReadItem<'a>> {
    let mut names = FxHashSet::default();
    let list = list.top_list(&["items", "item", "entries"]);
    list.items().filter_map(|json| item(json, &mut names, log)).collect()
}

fn item<'a>(json: Json<'a>, names: &mut FxHashSet<String>, log: &mut Log) -> Option<ReadItem<'a>> {
    let fields = ITEM.read(json, log)?;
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
    if let Some(effect) = fields.get("effect").and_then(|json| EFFECT.read(json, log)) {
        // In both, Forge writes "none" as a number that is not positive.
        let bonus = effect.read("cardRewardBonus", log, |json| json.whole(i32::MIN..=i32::MAX));
        item.card_reward_bonus = bonus.unwrap_or(0).try_into().unwrap_or(0);
        item.gold_modifier = effect.read("goldModifier", log, Json::number).filter(|&by| by > 0.0);
    }
    Some(ReadItem { item, json, dialog: fields.get("dialogOnUse") })
}

impl Reader<'_> {
    /// By the item's folded name. Of two items with one name, the first with a dialog counts.
    pub(super) fn item_dialogs(&mut self, items: &[ReadItem<'_>]) -> FxHashMap<String, Dialog> {
        let mut dialogs = FxHashMap::default();
        for ReadItem { item, json, dialog } in items {
            self.owners.add(&item.name, json.location());
            let first_source = self.sources.len();
            let Some(dialog) = self.lone_dialog(*dialog, (SourceKind::Item, &item.name)) else {
                continue;
            };
            match dialogs.entry(fold(&item.name)) {
                Entry::Vacant(vacancy) => {
                    vacancy.insert(dialog);
                }
                Entry::Occupied(_) => self.restrict(first_source, &Presence::Never),
            }
        }
        dialogs
    }
}

//! The item catalogue: `items.json`, or the same in another format.

mod keys;
#[cfg_attr(not(feature = "csv"), path = "no_rows.rs")]
mod rows;

use std::sync::Arc;

pub(crate) use keys::{EFFECT, ITEM};
use rustc_hash::FxHashMap;

use super::fields::{amount, flag, parse_list, required_name, text};
use super::level::Level;
use crate::cards::{Item, ItemId, is_spreadsheet};
use crate::diagnostic::{Code, Diagnostic, Error, Location, Log, Severity, Source};
use crate::json::{Document, Json, Object};
use crate::loose;
use crate::text::{fold, same_word};

/// An item, with its `dialogOnUse` still to be read, since that needs the resolver.
pub(crate) struct ReadItem<'a> {
    pub(crate) item: Item,
    pub(crate) location: Location,
    name_at: Location,
    pub(crate) dialog: Option<Json<'a>>,
}

/// Reads a file of items on its own, for [`ResolverBuilder::items`](crate::ResolverBuilder::items):
/// an `items.json`, or with their features the same in RON, TOML or CSV. Keys that have nothing to
/// do with rewards are ignored. Its warnings come out in
/// [`Resolver::warnings`](crate::Resolver::warnings), and the resolver judges its rarities.
///
/// # Errors
/// If the syntax is broken, an item has no name, a value that bears on rewards is not valid, or
/// one name has two ids. In JSON, two ids and a fault in `rarity`, `tags` or `stats` are warnings
/// until an entry draws items by a filter.
pub fn parse_items(source: impl Into<Source>) -> Result<Vec<Item>, Error> {
    let mut log = Log::default();
    let mut items = Vec::new();
    if let Some(file) = ItemFile::parse(source.into(), &mut log) {
        for ReadItem { mut item, name_at, .. } in file.read(&ITEM, &mut log) {
            item.origin.name_at = Some(name_at);
            items.push(item);
        }
    }
    let warnings = log.finish()?;
    if let Some(first) = items.first_mut() {
        first.origin.warnings = warnings;
    }
    Ok(items)
}

pub(crate) enum ItemFile {
    List(Arc<Document>),
    Spreadsheet(Source),
}

impl ItemFile {
    pub(crate) fn parse(source: Source, log: &mut Log) -> Option<Self> {
        if is_spreadsheet(source.name().unwrap_or_default(), source.text()) {
            return Some(Self::Spreadsheet(source));
        }
        parse_list(&source, log).map(Self::List)
    }

    /// `level` has the keys of an item, which in a plane are more than [`ITEM`]'s.
    pub(crate) fn read(&self, level: &Level, log: &mut Log) -> Vec<ReadItem<'_>> {
        let document = match self {
            Self::List(document) => document,
            Self::Spreadsheet(source) => {
                let items = rows::read(source, log);
                check_repeats(&items, log);
                return items;
            }
        };
        let list = document.root().top_list(&["items", "item", "entries"]);
        let mut of_vocabulary = Log::default();
        let mut items: Vec<_> =
            list.items().filter_map(|json| item(json, level, log, &mut of_vocabulary)).collect();
        check_repeats(&items, &mut of_vocabulary);
        let is_json = document.root().is_json();
        let (mut excused, others) =
            of_vocabulary.into_vec().into_iter().partition(|found| is_json && found.is_error());
        log.extend::<Vec<_>>(others);
        for read in &mut items {
            read.item.origin.excused = is_json.then(|| std::mem::take(&mut excused));
        }
        items
    }
}

fn item<'a>(
    json: Json<'a>,
    level: &Level,
    log: &mut Log,
    of_vocabulary: &mut Log,
) -> Option<ReadItem<'a>> {
    let fields = level.read(json, log)?;
    let (name, name_json) = required_name(&fields, "an item", log)?;
    let mut item = Item::new(name.trim());
    item.description = text(&fields, "description", log);
    item.icon = text(&fields, "iconName", log);
    if let Some(cost) = amount(&fields, "cost", log) {
        item = item.cost(cost);
    }
    warn_of_everyday_words(&fields, log);
    item.slot = fields.name("equipmentSlot", log);
    item.quest_item = flag(&fields, "questItem", log);
    item.unique = flag(&fields, "unique", log);
    if let Some(effect) = fields.get("effect").and_then(|json| EFFECT.read(json, log)) {
        // In both, Forge writes "none" as a number that is not positive.
        let bonus = effect.read("cardRewardBonus", log, |json| json.whole(i32::MIN..=i32::MAX));
        item.card_reward_bonus = bonus.unwrap_or(0).try_into().unwrap_or(0);
        item.gold_modifier = effect.read("goldModifier", log, Json::number).filter(|&by| by > 0.0);
    }
    Some(ReadItem {
        item: with_vocabulary(item, &fields, of_vocabulary),
        location: json.location(),
        name_at: name_json.location(),
        dialog: fields.get("dialogOnUse"),
    })
}

/// Warns of a key that says in everyday words what an absent key is for.
fn warn_of_everyday_words(fields: &Object<'_>, log: &mut Log) {
    for (everyday, key) in [("price", "cost"), ("slot", "equipmentSlot")] {
        let written = fields.fields().find(|field| same_word(field.key, everyday));
        if let Some(field) = written.filter(|_| fields.get(key).is_none()) {
            let warning =
                Diagnostic::warning(Code::UnknownKey, format!("`{everyday}` does nothing here"));
            log.push(
                warning.with_help(format!("the key for that is `{key}`")).at(field.key_location()),
            );
        }
    }
}

/// Adds what Forge's items lack.
fn with_vocabulary(mut item: Item, fields: &Object<'_>, log: &mut Log) -> Item {
    item.id = fields.read("id", log, id);
    item.tags = fields.list("tags", log, Json::name);
    item.tags.retain(|tag| !tag.is_empty());
    if let Some(json) = fields.get("stats") {
        let stats = json.names(log);
        for stat in log.keep(stats).iter().flat_map(Object::fields) {
            if !stat.value.is_absent()
                && let Some(value) = log.keep(stat.value.number())
            {
                item.stats.insert(stat.key.trim().to_owned(), value);
            }
        }
    }
    let Some(rarity) = fields.name("rarity", log) else { return item };
    item.origin.rarity_at = fields.get("rarity").map(Json::location);
    item.rarity(rarity)
}

/// A fault is only a warning: a game may keep ids of another kind here, and nothing draws by them.
fn id(json: Json<'_>) -> Result<ItemId, Diagnostic> {
    json.text().ok().and_then(loose::parse_whole).map(ItemId::new).ok_or_else(|| {
        let warning = json.expected("a whole number").with_severity(Severity::Warning);
        warning.with_help("grants of this item will carry no id")
    })
}

fn check_repeats(items: &[ReadItem<'_>], log: &mut Log) {
    let mut id_by_name = FxHashMap::default();
    let mut name_by_id = FxHashMap::default();
    for ReadItem { item: Item { name, id, .. }, name_at, .. } in items {
        let namesake = id_by_name.insert(fold(name), *id);
        let same_id = id.and_then(|id| name_by_id.insert(id, name));
        let finding = match (namesake, same_id) {
            (Some(Some(other)), _) if id.is_some_and(|id| id != other) => {
                let message = format!("an earlier item is named `{name}` too, with the id {other}");
                Diagnostic::error(Code::DuplicateName, message).with_help("rename one of them")
            }
            (Some(_), _) => {
                let message = format!("an earlier item is named `{name}` too, and hides this");
                Diagnostic::warning(Code::DuplicateName, message)
            }
            (None, Some(other)) => {
                let message = format!("`{name}` has the same id as `{other}`");
                Diagnostic::warning(Code::DuplicateName, message)
            }
            (None, None) => continue,
        };
        log.push(finding.at(name_at.clone()));
    }
}

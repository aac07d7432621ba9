use super::{Reader, amount, flag, object, text};
use crate::adventure::presence::Presence;
use crate::adventure::{Action, Dialog, RewardSource, SourceKind};
use crate::diagnostic::{Code, Log};
use crate::json::{Json, Object};
use crate::player::{Asset, Requirements};
use crate::resolve::{OwnedGrant, RewardTable};
use crate::spec::{Origin, RewardSpec};

const NODE_KEYS: &[&str] = &["condition", "action", "options"];
const CONDITION_KEYS: &[&str] = &["item", "hasGold", "hasShards", "hasLife", "not"];
const ACTION_KEYS: &[&str] = &[
    "removeItem",
    "addItem",
    "addLife",
    "addGold",
    "addShards",
    "grantRewards",
    "grantRewardsChoice",
];

/// Whose dialog it is, for its [`RewardSource`]s.
pub(super) type Owner<'a> = (SourceKind, &'a str);

/// Whether it is an object that sets nothing.
pub(super) fn is_blank(json: Json<'_>) -> bool {
    let object = json.object(&mut Log::default());
    object.is_ok_and(|object| object.fields().all(|field| field.value.is_absent()))
}

impl Reader<'_> {
    pub(super) fn item_dialog(&mut self, item: &str, json: Json<'_>) -> Option<Dialog> {
        self.lone_dialog(Some(json), (SourceKind::Item, item))
    }

    /// The one node that a quest or an item has under a key.
    pub(super) fn lone_dialog(
        &mut self,
        json: Option<Json<'_>>,
        owner: Owner<'_>,
    ) -> Option<Dialog> {
        let json = json.filter(|&json| !is_blank(json))?;
        if json.is_list() {
            if json.items().nth(1).is_some() {
                self.log.push(json.expected("one dialog"));
                return None;
            }
            self.log.push(json.warning(Code::ForgeRefuses, "Forge needs an object here"));
        }
        self.dialogs(json, owner).pop()
    }

    // The bulk of the work is in another function, to keep the recursion's frames small.
    pub(super) fn dialogs(&mut self, list: Json<'_>, owner: Owner<'_>) -> Vec<Dialog> {
        let mut nodes = Vec::new();
        for json in list.items() {
            let first_source = self.sources.len();
            let Some((mut node, options)) = self.node(json, owner) else { continue };
            if let Some(options) = options {
                node.options = self.dialogs(options, owner);
            }
            if node.disabled || node.is_broken {
                self.restrict(first_source, &Presence::Never);
            }
            nodes.push(node);
        }
        nodes
    }

    /// A node, and its options still to be read.
    fn node<'a>(&mut self, json: Json<'a>, owner: Owner<'_>) -> Option<(Dialog, Option<Json<'a>>)> {
        let fields = object(json, NODE_KEYS, &mut self.log)?;
        for list in NODE_KEYS.iter().filter_map(|key| fields.get(key)) {
            super::check_is_list(list, &mut self.log);
        }
        let mut node = Dialog::new(text(&fields, "name", &mut self.log));
        node.text = text(&fields, "text", &mut self.log);
        node.disabled = flag(&fields, "isDisabled", &mut self.log);
        // Faults within a table stay out of this log: they are shortfalls when it is rolled.
        let mut terms = Log::default();
        for json in fields.items("condition") {
            if let Some(condition) = object(json, CONDITION_KEYS, &mut terms) {
                node.requirements = self.condition(&condition, node.requirements, &mut terms);
                let mut rest = condition.others(CONDITION_KEYS);
                if !rest.is_empty() && flag(&condition, "not", &mut terms) {
                    rest.insert("not".to_owned(), true.into());
                }
                node.game_conditions.extend((!rest.is_empty()).then_some(rest.into()));
            }
        }
        for json in fields.items("action") {
            if let Some(action) = object(json, ACTION_KEYS, &mut terms) {
                self.action(&action, owner, &mut node.actions, &mut terms);
                let rest = action.others(ACTION_KEYS);
                node.game_actions.extend((!rest.is_empty()).then_some(rest.into()));
            }
        }
        node.is_broken = terms.error_count() > 0;
        self.log.extend(terms.into_vec());
        Some((node, fields.get("options")))
    }

    fn condition(&mut self, fields: &Object<'_>, all: Requirements, log: &mut Log) -> Requirements {
        let mut tested = |key| amount(fields, key, log).filter(|&n| n > 0).map(u64::from);
        let bounds = [
            tested("hasGold").map(|gold| (Asset::Gold, gold)),
            tested("hasShards").map(|shards| (Asset::Shards, shards)),
            // Forge asks for more life than is written, so that paying it leaves some.
            tested("hasLife").map(|life| (Asset::Life, life + 1)),
            self.item(fields, "item", log).map(|item| (item, 1)),
        ];
        let bound =
            if flag(fields, "not", log) { Requirements::less_than } else { Requirements::at_least };
        bounds.into_iter().flatten().fold(all, |all, (asset, amount)| bound(all, asset, amount))
    }

    /// In the order in which Forge does them.
    fn action(
        &mut self,
        fields: &Object<'_>,
        owner: Owner<'_>,
        all: &mut Vec<Action>,
        log: &mut Log,
    ) {
        all.extend(self.item(fields, "removeItem", log).map(|item| Action::Lose(item, 1)));
        if let Some((name, json)) = fields.name("addItem", log).zip(fields.get("addItem")) {
            let origin = Origin::new(json, Vec::new());
            let table = self.compile(&[RewardSpec { origin, ..RewardSpec::item([name]) }]);
            self.add_source(owner, json, &table, false);
            all.push(Action::Grant(table));
        }
        let mut change = |key, gain: fn(u64) -> Action, loss: fn(u64) -> Action| match fields.read(
            key,
            log,
            |json| json.whole(i32::MIN..=i32::MAX),
        ) {
            None | Some(0) => {}
            Some(by @ 1..) => all.push(gain(by.unsigned_abs().into())),
            Some(by) => all.push(loss(by.unsigned_abs().into())),
        };
        change("addLife", Action::Heal, |amount| Action::Lose(Asset::Life, amount));
        let gold = |amount| Action::Give(OwnedGrant::Gold { amount });
        change("addGold", gold, |amount| Action::Pay(Asset::Gold, amount));
        let shards = |amount| Action::Give(OwnedGrant::Shards { amount });
        change("addShards", shards, |amount| Action::Pay(Asset::Shards, amount));
        for (key, is_choice) in [("grantRewards", false), ("grantRewardsChoice", true)] {
            if let Some(list) = fields.get(key).filter(|list| list.items().next().is_some()) {
                let table = self.table(Some(list));
                self.add_source(owner, list, &table, is_choice);
                all.push(if is_choice { Action::Choice(table) } else { Action::Grant(table) });
            }
        }
    }

    fn add_source(&mut self, owner: Owner<'_>, at: Json<'_>, table: &RewardTable, is_choice: bool) {
        let source = RewardSource::new(owner.0, owner.1, at.location(), table);
        self.sources.push(RewardSource { is_choice, ..source });
    }

    /// The item named under `key`. One that the catalogue lacks is reported, and kept as written.
    fn item(&mut self, fields: &Object<'_>, key: &str, log: &mut Log) -> Option<Asset> {
        let (name, json) = fields.name(key, log).zip(fields.get(key))?;
        let proper = self.resolver.item_name(&name).map_err(|unknown| unknown.at(json.location()));
        Some(Asset::Item(log.keep(proper).unwrap_or(&name).to_owned()))
    }
}

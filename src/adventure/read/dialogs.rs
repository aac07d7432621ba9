//! Dialogs: trees of nodes, each with conditions and actions.
//!
//! What bears on rewards becomes requirements and [`Action`]s, and all else is handed to the game
//! as it was written. A node's faults are gathered apart, since one error marks the node as broken.

use super::levels::{ACTION, CONDITION, NODE};
use super::{Reader, amount, flag, forge_lints, text};
use crate::adventure::map_flags::Locks;
use crate::adventure::needs::Need;
use crate::adventure::{Action, Dialog};
use crate::diagnostic::Log;
use crate::json::{Json, Object};
use crate::player::Asset;
use crate::resolve::places::Presence;
use crate::resolve::{OwnedGrant, PlayerTable, RewardSource, SourceKind};
use crate::spec::{Origin, RewardSpec};

/// Whose dialog it is, for its [`RewardSource`]s.
pub(super) type Owner<'a> = (SourceKind, &'a str);

/// Whether it is an object that sets nothing.
pub(super) fn is_blank(json: Json<'_>) -> bool {
    let object = json.object(&mut Log::default());
    object.is_ok_and(|object| object.fields().all(|field| field.value.is_absent()))
}

impl Reader<'_> {
    /// The one node that a quest or an item has under a key.
    pub(super) fn lone_dialog(
        &mut self,
        json: Option<Json<'_>>,
        owner: Owner<'_>,
    ) -> Option<Dialog> {
        let json = json.filter(|&json| !is_blank(json))?;
        if json.items().nth(1).is_some() {
            self.log.push(json.expected("one dialog"));
            return None;
        }
        forge_lints::lone_object(json, &mut self.log);
        self.dialogs(json, owner).pop()
    }

    pub(super) fn dialogs(&mut self, list: Json<'_>, owner: Owner<'_>) -> Vec<Dialog> {
        list.items().filter_map(|json| self.node(json, owner)).collect()
    }

    /// A node, with all that is behind its options.
    fn node(&mut self, json: Json<'_>, owner: Owner<'_>) -> Option<Dialog> {
        let fields = NODE.read(json, &mut self.log)?;
        let first_source = self.sources.len();
        let first_need = self.item_needs.needs.len();
        let (earlier_flags, earlier_gifts) = (self.map_flags.end(), self.map_flags.gifts);
        let mut node = Dialog::new(text(&fields, "name", &mut self.log));
        node.text = text(&fields, "text", &mut self.log);
        node.disabled = flag(&fields, "isDisabled", &mut self.log);
        // Faults within a table stay out of this log: they are shortfalls when it is rolled.
        let mut faults = Log::default();
        for json in fields.items("condition") {
            if let Some(condition) = CONDITION.read(json, &mut faults) {
                self.add_condition(&condition, &mut node, &mut faults);
            }
        }
        for json in fields.items("action") {
            if let Some(action) = ACTION.read(json, &mut faults) {
                self.add_action(&action, owner, &mut node, &mut faults);
            }
        }
        node.is_broken = faults.error_count() > 0;
        self.log.extend(faults.into_vec());

        let own_needs = first_need..self.item_needs.needs.len();
        let own_gates = self.map_flags.since(&earlier_flags).gates;
        let is_gift = |action: &&Action| {
            matches!(action, Action::Grant(_) | Action::Choice(_) | Action::Give(_))
        };
        self.map_flags.gifts += node.actions.iter().filter(is_gift).count();
        if let Some(options) = fields.get("options") {
            node.options = self.dialogs(options, owner);
        }
        for need in &mut self.item_needs.needs[own_needs] {
            need.locks = first_source..self.sources.len();
        }
        let locks = Locks {
            sources: first_source..self.sources.len(),
            setters: self.map_flags.since(&earlier_flags).setters,
            has_gift: self.map_flags.gifts > earlier_gifts,
        };
        self.map_flags.gates[own_gates].iter_mut().for_each(|gate| gate.locks = locks.clone());
        if node.disabled || node.is_broken {
            self.restrict(first_source, &Presence::Never);
        }
        Some(node)
    }

    fn add_condition(&mut self, fields: &Object<'_>, node: &mut Dialog, log: &mut Log) {
        let mut bounds = Vec::new();
        // Forge asks for more life than is written, so that paying it leaves some.
        for (key, asset, more) in [
            ("hasGold", Asset::Gold, 0),
            ("hasShards", Asset::Shards, 0),
            ("hasLife", Asset::Life, 1),
        ] {
            if let Some(least @ 1..) = amount(fields, key, log) {
                bounds.push((asset, u64::from(least) + more));
            }
        }
        let item = self.item(fields, "item", log);
        let is_inverted = flag(fields, "not", log);
        self.note_gates(fields, is_inverted);
        if let Some((name, json)) = item {
            // An unknown item has a warning already.
            if !is_inverted && self.resolver.item_name(&name).is_ok() {
                let need = Need { item: name.clone(), location: json.location(), locks: 0..0 };
                self.item_needs.needs.push(need);
            }
            bounds.push((Asset::Item(name), 1));
        }
        for (asset, amount) in bounds {
            let earlier = std::mem::take(&mut node.requirements);
            node.requirements = if is_inverted {
                earlier.less_than(asset, amount)
            } else {
                earlier.at_least(asset, amount)
            };
        }

        let mut for_the_game = fields.others(&CONDITION.wanted_names());
        if !for_the_game.is_empty() {
            if is_inverted {
                for_the_game.insert("not".to_owned(), true.into());
            }
            node.game_conditions.push(for_the_game.into());
        }
    }

    /// In the order in which Forge does them.
    fn add_action(
        &mut self,
        fields: &Object<'_>,
        owner: Owner<'_>,
        node: &mut Dialog,
        log: &mut Log,
    ) {
        if let Some((name, _)) = self.item(fields, "removeItem", log) {
            node.actions.push(Action::Lose(Asset::Item(name), 1));
        }
        if let Some((name, json)) = fields.name("addItem", log).zip(fields.get("addItem")) {
            let origin = Origin::new(json, Vec::new());
            let table = self.compile(&[RewardSpec { origin, ..RewardSpec::item([name]) }]);
            self.add_source(owner, json, &table, false);
            node.actions.push(Action::Grant(table));
        }
        node.actions.extend(changes_of_amounts(fields, log));
        self.note_setters(fields);
        for (key, is_choice) in [("grantRewards", false), ("grantRewardsChoice", true)] {
            if let Some(list) = fields.get(key).filter(|list| list.items().next().is_some()) {
                let table = self.table(Some(list));
                self.add_source(owner, list, &table, is_choice);
                let action = if is_choice { Action::Choice(table) } else { Action::Grant(table) };
                node.actions.push(action);
            }
        }

        let for_the_game = fields.others(&ACTION.wanted_names());
        if !for_the_game.is_empty() {
            node.game_actions.push(for_the_game.into());
        }
    }

    fn add_source(&mut self, owner: Owner<'_>, at: Json<'_>, table: &PlayerTable, is_choice: bool) {
        let (kind, name) = owner;
        let source = RewardSource::new(kind, name, at.location(), table);
        self.sources.push(RewardSource { is_choice, ..source });
    }

    /// The item named under `key`, and where. One that the catalogue lacks is reported, and kept as
    /// written.
    fn item<'a>(
        &self,
        fields: &Object<'a>,
        key: &str,
        log: &mut Log,
    ) -> Option<(String, Json<'a>)> {
        let name = fields.name(key, log)?;
        let json = fields.get(key)?;
        let proper = self.resolver.item_name(&name).map_err(|unknown| unknown.at(json.location()));
        Some((log.keep(proper).unwrap_or(&name).to_owned(), json))
    }
}

/// `addLife`, `addGold` and `addShards`, each of which takes if it is negative.
fn changes_of_amounts(fields: &Object<'_>, log: &mut Log) -> Vec<Action> {
    let mut actions = Vec::new();
    for (key, asset) in
        [("addLife", Asset::Life), ("addGold", Asset::Gold), ("addShards", Asset::Shards)]
    {
        let change = fields.read(key, log, |json| json.whole(i32::MIN..=i32::MAX)).unwrap_or(0);
        let amount = u64::from(change.unsigned_abs());
        actions.push(match (asset, change) {
            (_, 0) => continue,
            (Asset::Life, 1..) => Action::Heal(amount),
            (Asset::Life, _) => Action::Lose(Asset::Life, amount),
            (Asset::Gold, 1..) => Action::Give(OwnedGrant::Gold { amount }),
            (_, 1..) => Action::Give(OwnedGrant::Shards { amount }),
            (currency, _) => Action::Pay(currency, amount),
        });
    }
    actions
}

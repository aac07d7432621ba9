//! Enemies, shops and quests.

use std::sync::Arc;

use super::dialogs::is_blank;
use super::levels::{ENEMY, QUEST, SHOP, STAGE};
use super::{Reader, amount, flag, forge_lints, list_file, required_name, text};
use crate::adventure::map::price_in_shards;
use crate::adventure::roster::Roster;
use crate::adventure::{Enemy, Quest, Stage};
use crate::diagnostic::Code;
use crate::json::{Document, Json, Object};
use crate::player::{SharedPrices, Shop};
use crate::resolve::{PlayerTable, RewardSource, SourceKind};

impl Reader<'_> {
    pub(super) fn enemies(&mut self) -> Roster<Enemy> {
        let mut roster = Roster::new("enemy", Code::UnknownEnemy);
        let Some(list) = self.list_for(&mut roster, "world/enemies.json") else { return roster };
        for json in list.root().items() {
            let Some(fields) = ENEMY.read(json, &mut self.log) else { continue };
            let Some((name, at)) = required_name(&fields, "an enemy", &mut self.log) else {
                continue;
            };
            self.owners.add(name, json.location());
            let rewards = self.table(fields.get("rewards"));
            let mut enemy = self.enemy(name.trim(), &fields, rewards);
            let source =
                RewardSource::new(SourceKind::Enemy, name.trim(), json.location(), enemy.rewards());
            self.sources.push(source.against(Some(&enemy)));
            enemy.next = self.followers(name.trim(), &fields);
            roster.push(name, at.location(), enemy, &mut self.log);
            if let Some(json) = fields.get("nameOverride")
                && let Ok(shown_name) = json.text()
            {
                roster.add_other_name(shown_name, json.location());
            }
        }
        roster
    }

    pub(super) fn shops(&mut self, prices: Option<&SharedPrices>) -> Roster<Shop> {
        let mut roster = Roster::new("shop", Code::UnknownShop);
        let Some(list) = self.list_for(&mut roster, "world/shops.json") else { return roster };
        for json in list.root().items() {
            let Some(fields) = SHOP.read(json, &mut self.log) else { continue };
            let Some((name, at)) = required_name(&fields, "a shop", &mut self.log) else {
                continue;
            };
            self.owners.add(name, json.location());
            let mut shop = Shop::new(name.trim(), self.table(fields.get("rewards")));
            let log = &mut self.log;
            shop.description = text(&fields, "description", log);
            shop.unlimited = flag(&fields, "unlimited", log);
            shop.restock_price = amount(&fields, "restockPrice", log)
                .filter(|&price| price > 0)
                .map(price_in_shards);
            shop.prices = prices.cloned();
            let source =
                RewardSource::new(SourceKind::Shop, &shop.name, json.location(), shop.rewards());
            self.sources.push(source);
            roster.push(name, at.location(), shop, log);
        }
        roster
    }

    pub(super) fn quests(&mut self) -> Vec<Quest> {
        let Ok(Some(list)) = list_file(self.files, "world/quests.json", &mut self.log) else {
            return Vec::new();
        };
        list.root().items().filter_map(|json| self.quest(json)).collect()
    }

    /// The file that fills `roster`, which is marked if the file is broken.
    fn list_for<T>(&mut self, roster: &mut Roster<T>, path: &str) -> Option<Arc<Document>> {
        let list = list_file(self.files, path, &mut self.log);
        // A lone map cannot know who else there is.
        roster.is_broken = list.is_err() || self.files.is_lone();
        list.unwrap_or_default()
    }

    /// The chain of `nextEnemy` under `leader`. They fight in its duel, and so drop nothing.
    fn followers(&mut self, leader_name: &str, leader: &Object<'_>) -> Option<Arc<Enemy>> {
        let mut followers = Vec::new();
        let mut next = leader.get("nextEnemy");
        while let Some(fields) = next.and_then(|json| ENEMY.read(json, &mut self.log)) {
            if let Some(list) = fields.get("rewards").filter(|list| list.items().next().is_some()) {
                let message =
                    "these are never paid: a `nextEnemy` fights in the first enemy's duel";
                let unused = list.warning(Code::UnusedField, message);
                self.log.push(
                    unused.with_help(format!("add them to the `rewards` of `{leader_name}`")),
                );
                // For its faults, which would still keep Forge from loading the file.
                self.table(Some(list));
            }
            let own_name = fields.name("name", &mut self.log);
            let no_rewards = self.table(None);
            let name = own_name.as_deref().unwrap_or(leader_name);
            followers.push(self.enemy(name, &fields, no_rewards));
            next = fields.get("nextEnemy");
        }
        let mut chain = None;
        for mut follower in followers.into_iter().rev() {
            follower.next = chain;
            chain = Some(Arc::new(follower));
        }
        chain
    }

    fn enemy(&mut self, name: &str, fields: &Object<'_>, rewards: PlayerTable) -> Enemy {
        let mut enemy = Enemy::new(name, rewards);
        enemy.decks = fields.items("deck").map(|json| self.deck_named(json)).collect();
        self.only_warning(|reader| {
            for json in fields.items("equipment") {
                reader.check_item(json);
            }
        });
        let log = &mut self.log;
        enemy.display_name = fields.name("nameOverride", log).unwrap_or_else(|| name.to_owned());
        enemy.life = amount(fields, "life", log).unwrap_or(0);
        enemy.boss = flag(fields, "boss", log);
        enemy.randomize_deck = flag(fields, "randomizeDeck", log);
        enemy.copy_player_deck = flag(fields, "copyPlayerDeck", log);
        enemy
    }

    fn quest(&mut self, json: Json<'_>) -> Option<Quest> {
        let fields = QUEST.read(json, &mut self.log)?;
        let (name, _) = required_name(&fields, "a quest", &mut self.log)?;
        let name = name.trim();
        self.owners.add(name, json.location());
        let owner = (SourceKind::Quest, name);
        let offer = self.lone_dialog(fields.get("offerDialog"), owner);
        let declined = self.lone_dialog(fields.get("declinedDialog"), owner);
        let Stage { id, description, prologue, epilogue, failure, .. } = self.stage(&fields, name);
        let mut stages = Vec::new();
        for json in fields.items("stages") {
            if let Some(stage) = STAGE.read(json, &mut self.log) {
                stages.push(self.stage(&stage, name));
            }
        }
        // Forge's editor writes `{}` for no reward, which as an entry would be a random card.
        let reward = fields.get("reward").filter(|&json| !is_blank(json)).map(|json| {
            forge_lints::lone_object(json, &mut self.log);
            let table = self.table(Some(json));
            self.sources.push(RewardSource::new(SourceKind::Quest, name, json.location(), &table));
            table
        });
        Some(Quest {
            id,
            name: name.to_owned(),
            description,
            reward_description: text(&fields, "rewardDescription", &mut self.log),
            offer,
            declined,
            prologue,
            epilogue,
            failure,
            stages,
            reward,
        })
    }

    /// The fields of a stage, which a quest has too.
    fn stage(&mut self, fields: &Object<'_>, quest: &str) -> Stage {
        let owner = (SourceKind::Quest, quest);
        Stage {
            id: fields.read("id", &mut self.log, |json| json.whole(i32::MIN..=i32::MAX)),
            name: fields.name("name", &mut self.log).unwrap_or_default(),
            description: text(fields, "description", &mut self.log),
            prologue: self.lone_dialog(fields.get("prologue"), owner),
            epilogue: self.lone_dialog(fields.get("epilogue"), owner),
            failure: self.lone_dialog(fields.get("failureDialog"), owner),
        }
    }
}

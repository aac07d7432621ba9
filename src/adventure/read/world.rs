//! Enemies, shops and quests.

use std::sync::Arc;

use super::{Reader, amount, check_is_list, flag, list_file, object, required_name, text};
use crate::adventure::roster::Roster;
use crate::adventure::shop::SharedPrices;
use crate::adventure::{Enemy, Quest, RewardSource, Shop, SourceKind, Stage};
use crate::diagnostic::Code;
use crate::json::{Json, Object};
use crate::spec::read_entries;

const ENEMY_KEYS: &[&str] = &["rewards", "deck", "nextEnemy", "randomizeDeck", "copyPlayerDeck"];
const SHOP_KEYS: &[&str] = &["rewards", "unlimited", "restockPrice"];
const STAGE_KEYS: &[&str] = &["prologue", "epilogue", "failureDialog"];
const QUEST_KEYS: &[&str] =
    &["prologue", "epilogue", "failureDialog", "offerDialog", "declinedDialog", "stages", "reward"];

impl Reader<'_> {
    pub(super) fn enemies(&mut self) -> Roster<Enemy> {
        let roster = Roster::new("enemy", Code::UnknownEnemy);
        self.fill(roster, "world/enemies.json", "an enemy", ENEMY_KEYS, Self::enemy_and_followers)
    }

    pub(super) fn shops(&mut self, prices: &SharedPrices) -> Roster<Shop> {
        let roster = Roster::new("shop", Code::UnknownShop);
        self.fill(roster, "world/shops.json", "a shop", SHOP_KEYS, |reader, name, fields| {
            let mut shop = Shop::new(name, reader.table(fields.get("rewards")));
            let log = &mut reader.log;
            shop.description = text(fields, "description", log);
            shop.unlimited = flag(fields, "unlimited", log);
            shop.restock_price = amount(fields, "restockPrice", log).filter(|&price| price > 0);
            shop.prices = Arc::clone(prices);
            let location = fields.json().location();
            reader.sources.push(RewardSource::new(
                SourceKind::Shop,
                name,
                location,
                shop.rewards(),
            ));
            shop
        })
    }

    pub(super) fn quests(&mut self) -> Vec<Quest> {
        let Ok(Some(list)) = list_file(self.files, "world/quests.json", &mut self.log) else {
            return Vec::new();
        };
        list.root().items().filter_map(|json| self.quest(json)).collect()
    }

    fn fill<T>(
        &mut self,
        mut roster: Roster<T>,
        path: &str,
        owner: &str,
        keys: &[&str],
        read: impl Fn(&mut Self, &str, &Object<'_>) -> T,
    ) -> Roster<T> {
        let list = list_file(self.files, path, &mut self.log);
        roster.is_broken = list.is_err();
        for json in list.iter().flatten().flat_map(|list| list.root().items()) {
            let Some(fields) = object(json, keys, &mut self.log) else { continue };
            let Some((name, at)) = required_name(&fields, owner, &mut self.log) else { continue };
            let value = read(self, name.trim(), &fields);
            roster.push(name, at.location(), value, &mut self.log);
        }
        roster
    }

    fn enemy_and_followers(&mut self, name: &str, fields: &Object<'_>) -> Enemy {
        let mut first = self.enemy(name, fields);
        let (mut followers, mut next) = (Vec::new(), fields.get("nextEnemy"));
        while let Some(fields) = next.and_then(|json| object(json, ENEMY_KEYS, &mut self.log)) {
            let own_name = fields.name("name", &mut self.log);
            followers.push(self.enemy(own_name.as_deref().unwrap_or(name), &fields));
            next = fields.get("nextEnemy");
        }
        first.next = followers.into_iter().rev().fold(None, |next, mut follower| {
            follower.next = next;
            Some(Arc::new(follower))
        });
        first
    }

    fn enemy(&mut self, name: &str, fields: &Object<'_>) -> Enemy {
        let mut enemy = Enemy::new(name, self.table(fields.get("rewards")));
        fields.get("deck").inspect(|&list| check_is_list(list, &mut self.log));
        let deck = |json: Json<'_>| {
            let path = self.log.keep(json.text())?;
            self.deck_at(path, || json.location())
        };
        enemy.decks = fields.items("deck").map(deck).collect();
        let log = &mut self.log;
        enemy.display_name = fields.name("nameOverride", log).unwrap_or_else(|| name.to_owned());
        enemy.life = amount(fields, "life", log).unwrap_or(0);
        enemy.boss = flag(fields, "boss", log);
        enemy.randomize_deck = flag(fields, "randomizeDeck", log);
        enemy.copy_player_deck = flag(fields, "copyPlayerDeck", log);
        let location = fields.json().location();
        let source = RewardSource::new(SourceKind::Enemy, name, location, enemy.rewards());
        self.sources.push(source.against(Some(&enemy)));
        enemy
    }

    fn quest(&mut self, json: Json<'_>) -> Option<Quest> {
        let fields = object(json, QUEST_KEYS, &mut self.log)?;
        let name = required_name(&fields, "a quest", &mut self.log)?.0.trim();
        let owner = (SourceKind::Quest, name);
        let offer = self.lone_dialog(fields.get("offerDialog"), owner);
        let declined = self.lone_dialog(fields.get("declinedDialog"), owner);
        let Stage { id, description, prologue, epilogue, failure, .. } = self.stage(&fields, name);
        let stage = |json| object(json, STAGE_KEYS, &mut self.log).map(|at| self.stage(&at, name));
        let stages = fields.items("stages").filter_map(stage).collect();
        // Forge's editor writes `{}` for no reward, which as an entry would be a random card.
        let reward = fields.get("reward").filter(|json| !super::dialogs::is_blank(*json));
        let reward = reward.map(|json| {
            let table = self.compile(&read_entries(json));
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

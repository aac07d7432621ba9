//! The six places that pay: chests, enemies, events, shops, dialogs and quests.

use std::collections::BTreeSet;

use spoils::adventure::{Dialog, Enemy, Event, MapObject, Quest};
use spoils::{
    Asset, Context, Escaped, Player, RandomSource, Refusal, Requirements, RewardSpec, Shop,
};

use super::{Game, Result, World, purse};

impl Game<'_> {
    pub fn explore(&mut self, name: &str) -> Result {
        let map = self.plane.map(name).ok_or("the plane has no such map")?;
        let shops = map.shops(self.world.seed);
        let shop_at = |object: &MapObject| shops.iter().find(|(at, _)| at.id() == object.id());
        loop {
            let mut here: Vec<_> = map.objects().iter().collect();
            here.retain(|object| !self.world.done.contains(object.place()));
            here.retain(|object| object.spawns_at(self.plane.resolver().default_difficulty()));
            if let Some(door) = here.iter().position(|object| object.name().ends_with("Door")) {
                here.truncate(door + 1);
            }
            let labels = here.iter().map(|&object| match (shop_at(object), object.enemy()) {
                (Some((_, shop)), _) => shop.name.as_str(),
                (_, Some(enemy)) => enemy.display_name.as_str(),
                _ => object.name(),
            });
            let Some(&object) = here.get(self.menu("Where to?", labels.chain(["Leave"]))?) else {
                return Ok(());
            };
            let mut is_cleared = false;
            if let Some((_, shop)) = shop_at(object) {
                self.shop(shop, object.place())?;
            } else if let Some(arena) = object.arena() {
                let rivals = &arena.enemies[..arena.enemies.len().min(arena.rounds as usize)];
                self.tournament(&arena.event, arena.entry_fee, rivals)?;
            } else if let Some(chest) = object.chest() {
                // From its own stream, so that reloading does not change what it holds.
                let mut rng = object.rng(self.world.seed);
                let (player, resolver) = (&mut self.world.player, self.plane.resolver());
                let context = player.context(resolver);
                let mut outcome = self.gear.roll(chest, player, &context, "chest", &mut rng);
                self.console.show(&outcome.pay(player, resolver)?, &outcome.loot)?;
                is_cleared = true;
            } else if let Some(enemy) = object.enemy() {
                is_cleared = self.fight(enemy)?;
                self.talk(object.defeat_dialog().first().filter(|_| is_cleared))?;
            } else {
                is_cleared = self.talk(object.dialog().first())?.contains("deleteMapObject");
            }
            self.world.done.extend(is_cleared.then(|| object.place().to_owned()));
        }
    }

    /// Stands in for a game of cards. Returns whether the player won.
    fn duel(&mut self, enemy: &Enemy) -> Result<bool> {
        let World { player, rng, .. } = &mut self.world;
        let wound = u64::from(rng.next_word() % (enemy.life * 2 / 3 + 1));
        let (won, name) = (wound < player.life(), Escaped(&enemy.display_name));
        player.take(&Asset::Life, wound.min(player.life().saturating_sub(1)));
        self.console.say(if won {
            format!("You beat {name}.")
        } else {
            format!("{name} wins.")
        })?;
        Ok(won)
    }

    fn fight(&mut self, enemy: &Enemy) -> Result<bool> {
        let fight =
            enemy.encounter(0, self.plane.resolver().default_difficulty(), &mut self.world.rng);
        // All of a team must be beaten, and only its first enemy drops loot.
        for member in std::iter::successors(Some(enemy), |member| member.next.as_deref()) {
            if !self.duel(member)? {
                return Ok(false);
            }
        }
        let (World { player, rng, .. }, resolver) = (&mut self.world, self.plane.resolver());
        let context = fight.context(&player.context(resolver));
        let mut offer = self.gear.offer(fight.rewards(), player, &context, "enemy", rng);
        while let Some(item) = self.gear.reroll_item(&offer) {
            let options = ["Keep it".to_owned(), format!("Rub the {item} and look again")];
            if self.console.choose(format_args!("You find:\n{}", offer.loot()), options)? == 0 {
                break;
            }
            self.gear.reroll(&mut offer, fight.rewards(), player, &context)?;
        }
        let mut outcome = self.gear.accept(offer, player, &context);
        self.console.show(&outcome.pay(player, resolver)?, &outcome.loot)?;
        Ok(true)
    }

    /// No file holds events, so a game builds its own.
    pub fn draft(&mut self) -> Result {
        let drafted = self.draft_deck.build(&mut self.world.rng);
        let event = Event::new("Draft night", self.plane.resolver())
            .tier(0.., &spoils::parse(r#"{"type": "cardPackShop"}"#)?)?
            .tier(2.., &[RewardSpec::item(["Arena Coin"])])?
            .tier(3.., &[RewardSpec::card_pack(drafted)])?;
        self.tournament(&event, 50, &self.plane.enemies()[2..5])
    }

    fn tournament(&mut self, event: &Event, fee: u32, rivals: &[Enemy]) -> Result {
        let price = Requirements::new().at_least(Asset::Gold, fee.into());
        if let Err(refusal) = price.pay(&mut self.world.player) {
            return self.console.refuse(refusal);
        }
        self.console.say(format_args!("You pay {fee} gold to enter."))?;
        let mut wins = 0;
        while wins < rivals.len() && self.duel(&rivals[wins])? {
            wins += 1;
        }
        let (World { player, rng, .. }, resolver) = (&mut self.world, self.plane.resolver());
        let (prizes, context) = (event.table(wins as u32), player.context(resolver));
        let mut outcome = self.gear.roll(&prizes, player, &context, "event", rng);
        self.console.show(&outcome.pay(player, resolver)?, &outcome.loot)
    }

    fn shop(&mut self, shop: &Shop, place: &str) -> Result {
        let (World { seed, player, stocks, .. }, context) = (&mut self.world, Context::new());
        let stock =
            stocks.entry(place.to_owned()).or_insert_with(|| shop.stock(*seed, player, &context));
        loop {
            let wares = stock.slots().iter().map(|slot| match slot.sold {
                true => "Sold out".to_owned(),
                false => format!("{}, {} gold", slot.goods, shop.price(slot, player)),
            });
            let restock = shop.restock_price.as_ref().map(|price| format!("Restock, {price}"));
            let options: Vec<_> = wares.chain(restock).chain(["Leave".to_owned()]).collect();
            let title = format!("{} ({})", Escaped(&shop.description), purse(player));
            let deal = match self.console.choose(title, &options)? {
                pick if pick == options.len() - 1 => return Ok(()),
                pick if pick == stock.slots().len() => {
                    shop.restock(stock, player, &context).map(|()| "new wares".to_owned())
                }
                pick => shop.buy(stock, pick, player).map(|goods| goods.to_string()),
            };
            match deal {
                Ok(goods) => self.console.say(format_args!("You pay for {goods}."))?,
                Err(refusal) => self.console.refuse(refusal)?,
            }
        }
    }

    /// Runs a conversation, and returns the keys of the actions that it leaves to the game.
    fn talk(&mut self, mut next: Option<&Dialog>) -> Result<BTreeSet<String>> {
        let (World { player, rng, .. }, resolver) = (&mut self.world, self.plane.resolver());
        let mut deeds = BTreeSet::new();
        while let Some(node) = next {
            let bonuses = player.modifiers(resolver) + self.gear.modifiers();
            let mut offer = node.roll(player, &player.context(resolver).modifiers(bonuses), rng);
            if !node.text.is_empty() {
                self.console.say(Escaped(&node.text))?;
            }
            let picks = offer.choices().iter().map(|goods| self.console.choose("Which?", goods));
            let picks = picks.collect::<Result<Vec<_>>>()?;
            self.console.show(&offer.accept(player, &picks, resolver)?, offer.loot())?;
            let actions = node.game_actions.iter().filter_map(|action| action.as_object());
            deeds.extend(actions.flat_map(|action| action.keys().cloned()));

            next = None;
            while next.is_none() && !node.options.is_empty() {
                let names = node.options.iter().map(|option| &option.name);
                let option = &node.options[self.console.choose(purse(player), names)?];
                match option.missing(player) {
                    missing if missing.is_empty() => next = Some(option),
                    missing => self.console.refuse(Refusal::Missing(missing))?,
                }
            }
        }
        Ok(deeds)
    }

    pub fn notice_board(&mut self) -> Result {
        let mut open: Vec<_> = self.plane.quests().iter().collect();
        open.retain(|quest| !self.world.done.contains(&quest.name));
        let notices = open.iter().map(|it| format!("{}: {}", it.name, it.reward_description));
        let pick = self.menu("The notice board", notices.chain(["Leave".to_owned()]))?;
        open.get(pick).map_or(Ok(()), |quest| self.quest(quest))
    }

    fn quest(&mut self, quest: &Quest) -> Result {
        self.console.say(Escaped(&quest.description))?;
        if quest.offer.is_some() && !self.talk(quest.offer.as_ref())?.contains("issueQuest") {
            return Ok(());
        }
        self.talk(quest.prologue.as_ref())?;
        for stage in &quest.stages {
            self.console.say(Escaped(&stage.description))?;
            self.talk(stage.prologue.as_ref())?;
            // Each stage is one fight: with whoever it names, or else with a goblin on the road.
            let is_named = |enemy: &&Enemy| {
                stage.name.contains(&enemy.name) || stage.description.contains(&enemy.name)
            };
            let named = self.plane.enemies().iter().find(is_named);
            if !self.fight(named.unwrap_or(self.plane.enemy("Turnip Goblin")?))? {
                return self.talk(quest.failure.as_ref()).map(drop);
            }
            self.talk(stage.epilogue.as_ref())?;
        }
        self.world.done.insert(quest.name.clone());
        self.talk(quest.epilogue.as_ref()).map(drop)
    }
}

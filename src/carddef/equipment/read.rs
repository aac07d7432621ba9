//! Reading definitions. Every fault in a file is found in one pass.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::relics::{Payout, Relic};
use super::rule::{CHARGES, GRANT_TYPES, MOMENTS, Moment, Rule, Test, Use};
use crate::carddef::bonuses::to_stats;
use crate::carddef::{CardDef, Definitions, Harm, Kind, Stat};
use crate::diagnostic::{Code, Diagnostic, Log, Source};
use crate::json::{Document, Json, Object};
use crate::player::Asset;
use crate::resolve::{Modifiers, Resolver};
use crate::spec::read_entries;
use crate::text::{fold, same_word};

/// The size of any number in a definition, so that sums of them stay far from overflow.
const MOST: i32 = 1_000_000;
const ITEM_KEYS: &[&str] =
    &["name", "bonus", "charges", "recurring", "fragile", "triggers", "abilities", "suppress"];
const RULE_KEYS: &[&str] = &["if", "cost", "once", "break"];
const EFFECT_KEYS: &[&str] = &["bonus", "grant", "addCharges", "cashOut"];
const ASSETS: [(&str, Asset); 3] =
    [("gold", Asset::Gold), ("life", Asset::Life), ("shards", Asset::Shards)];

/// Reads some files, each of which replaces the definitions of the same names in those before it.
pub(super) fn files(
    sources: &[Source],
    resolver: &Resolver,
    log: &mut Log,
) -> (BTreeMap<String, Relic>, Definitions) {
    let mut documents = Vec::new();
    for source in sources {
        let document = Document::parse(source, log);
        documents.extend(log.keep(document));
    }
    let name_of = |item: &Object<'_>| item.get("name")?.name().ok();
    let mut items = Vec::new();
    for root in documents.iter().map(|document| document.root()) {
        if root.is_absent() {
            log.push(root.expected("a definition or a list of definitions"));
        }
        let layer = objects(root.top_list(&["relics", "relic", "entries"]).items(), log);
        let replaced =
            FxHashSet::from_iter(layer.iter().filter_map(name_of).map(|name| fold(&name)));
        items.retain(|item| name_of(item).is_none_or(|name| !replaced.contains(&fold(&name))));
        items.extend(layer);
    }

    let mut relics = BTreeMap::new();
    let mut definitions = Definitions::default();
    let names = Vec::from_iter(items.iter().filter_map(name_of));
    for item in &items {
        let mut reader =
            Reader { resolver, log, relic: Relic::default(), fragile: false, has_charges: false };
        let def = reader.item(item, &names);
        let relic = reader.relic;
        if definitions.insert(def).is_err() && !relic.name.is_empty() {
            let message = format!("`{}` is defined twice", relic.name);
            log.push(item.get("name").unwrap_or(item.json()).error(Code::DuplicateName, message));
        }
        relics.insert(fold(&relic.name), relic);
    }
    (relics, definitions)
}

/// Reads one item.
struct Reader<'a> {
    resolver: &'a Resolver,
    log: &'a mut Log,
    relic: Relic,
    fragile: bool,
    /// Whether it starts with charges or can gain some.
    has_charges: bool,
}

impl Reader<'_> {
    fn item(&mut self, item: &Object<'_>, defined: &[String]) -> CardDef {
        item.deny_unknown(ITEM_KEYS, self.log);
        self.relic.name = item.require("a definition", "name", self.log, name).unwrap_or_default();
        self.check_name(item);
        let mut def = CardDef::new(&self.relic.name, Kind::Hardware);

        self.relic.bonus = self.bonus(item);
        for (stat, amount) in Stat::BONUSES.into_iter().zip(to_stats(self.relic.bonus)) {
            def = def.in_play(stat, amount);
        }
        let charges = item.read("charges", self.log, count).unwrap_or(0);
        let [recurring, fragile] = ["recurring", "fragile"].map(|key| {
            let is_set = item.read(key, self.log, Json::flag).unwrap_or(false);
            if is_set && item.get("charges").is_none_or(|charges| count(charges) == Ok(0)) {
                let message = format!("a `{key}` item needs `charges` above 0");
                self.log.push(item.json().error(Code::MissingField, message));
            }
            is_set
        });
        def = def.data(CHARGES, charges);
        if recurring {
            def = def.recurring(charges);
        }

        let triggers = objects(item.items("triggers"), self.log);
        self.fragile = fragile;
        self.has_charges = item.get("charges").is_some_and(|charges| count(charges) != Ok(0))
            || triggers.iter().any(|trigger| trigger.get("addCharges").is_some());
        let mut partings = Vec::new();
        for (position, trigger) in triggers.iter().enumerate() {
            let (moment, rule) = self.trigger(trigger, position);
            match moment.and_then(Moment::event) {
                Some(event) => def = def.event(event, rule.compile()),
                None => partings.push(rule.compile()),
            }
        }
        def = def.leave_play(move |game, call| {
            partings.iter().try_for_each(|rule| game.trigger(Some(rule), call.clone()))
        });
        for (position, ability) in objects(item.items("abilities"), self.log).iter().enumerate() {
            def = self.ability(ability, position, def);
        }
        for curse in objects(item.items("suppress"), self.log) {
            def = self.suppress(&curse, defined, def);
        }
        def
    }

    fn check_name(&mut self, item: &Object<'_>) {
        let name = &self.relic.name;
        if let (Err(unknown), Some(json)) = (self.resolver.item_name(name), item.get("name"))
            && !name.is_empty()
            && self.resolver.card(name).is_none()
        {
            self.log.push(unknown.at(json.location()));
        }
    }

    fn trigger(&mut self, trigger: &Object<'_>, position: usize) -> (Option<Moment>, Rule) {
        trigger.deny_unknown(&[&["on"], RULE_KEYS, EFFECT_KEYS].concat(), self.log);
        let moment = trigger.require("a trigger", "on", self.log, |on| word(on, &MOMENTS));
        let mut rule = self.rule(trigger, format!("triggers/{position}"), moment);
        if !rule.breaks && EFFECT_KEYS.iter().all(|key| trigger.get(key).is_none()) {
            let fault = trigger.json().error(Code::MissingField, "this trigger does nothing");
            self.log.push(
                fault.with_help("give it `bonus`, `grant`, `addCharges`, `cashOut` or `break`"),
            );
        }
        // A trigger whose `on` is at fault is read as one that allows everything.
        let on = moment.unwrap_or(Moment::Roll);
        self.only_if(on == Moment::Roll, trigger, "bonus", "on `roll`");
        rule.bonus = self.bonus(trigger);
        let add_charges = trigger.read("addCharges", self.log, |json| json.whole(-MOST..=MOST));
        rule.add_charges = add_charges.unwrap_or(0);
        if let Some(json) = trigger.get("grant") {
            let table = self.resolver.compile_leniently(&read_entries(json), self.log);
            if table.needs_enemy_deck() && matches!(on, Moment::Period | Moment::Unequip) {
                self.log
                    .push(json.warning(Code::NoDeck, "there is no enemy's deck at this moment"));
            }
            rule.grant = Some(self.owe(format!("{}/grant", rule.key), Payout::Table(table)));
        }
        if let Some(asset) = trigger.read("cashOut", self.log, |json| word(json, &ASSETS)) {
            rule.cash_out = Some(self.owe(format!("{}/cash", rule.key), Payout::Charges(asset)));
        }
        (moment, rule)
    }

    fn owe(&mut self, name: String, payout: Payout) -> Stat {
        let stat = Stat::from(name);
        self.relic.payouts.push((stat.clone(), payout));
        stat
    }

    fn ability(&mut self, ability: &Object<'_>, position: usize, mut def: CardDef) -> CardDef {
        ability.deny_unknown(&[&["use", "type", "amount"], RULE_KEYS].concat(), self.log);
        let uses = [
            ("reroll", Use::Reroll),
            ("restock", Use::Restock),
            ("prevent", Use::Prevent(Asset::Gold)),
        ];
        let mut purpose = ability.require("an ability", "use", self.log, |json| word(json, &uses));
        // A reroll knows what a `roll` trigger does, and the others as little as a `period` one.
        let like = purpose
            .as_ref()
            .map(|it| if *it == Use::Reroll { Moment::Roll } else { Moment::Period });
        let mut rule = self.rule(ability, format!("abilities/{position}"), like);
        if let Some(Use::Prevent(asset)) = &mut purpose {
            let named = ability.require("`prevent`", "type", self.log, |json| word(json, &ASSETS));
            *asset = named.unwrap_or(Asset::Gold);
            rule.prevent = ability.require("`prevent`", "amount", self.log, count);
            def = def.prevent(Harm::Other(asset.to_string()));
        } else {
            for key in ["type", "amount"] {
                self.only_if(purpose.is_none(), ability, key, "with `prevent`");
            }
        }
        self.relic.uses.extend(purpose);
        def.ability(rule.compile())
    }

    fn suppress(&mut self, curse: &Object<'_>, defined: &[String], def: CardDef) -> CardDef {
        curse.deny_unknown(&["on", "items", "if"], self.log);
        let moment = curse.require("`suppress`", "on", self.log, |on| word(on, &MOMENTS[..3]));
        let test = self.test(curse, moment);
        let victims = curse.list("items", self.log, |json| {
            let victim = name(json)?;
            if defined.iter().any(|known| fold(known) == fold(&victim)) {
                return Ok(fold(&victim));
            }
            let fault = json.error(Code::UnknownItem, format!("`{victim}` has no definition here"));
            Err(fault.suggest(&victim, defined.iter().map(String::as_str)))
        });
        let Some(event) = moment.and_then(Moment::event) else { return def };
        def.suppress(event, move |game, call| {
            let other = call.target().filter(|&other| other != call.card);
            other
                .and_then(|other| game.card(other))
                .is_some_and(|other| victims.is_empty() || victims.contains(&fold(other.name())))
                && test.holds(game, call.card, &call.targets)
        })
    }

    /// The keys that triggers and abilities share.
    fn rule(&mut self, object: &Object<'_>, place: String, moment: Option<Moment>) -> Rule {
        let cost = object.read("cost", self.log, count).unwrap_or(0);
        if let Some(json) = object.get("cost").filter(|_| cost > 0 && !self.has_charges) {
            self.log.push(
                json.warning(Code::NeverPays, "this costs charges, and the item never has any"),
            );
        }
        Rule {
            key: format!("{}/{place}", fold(&self.relic.name)),
            test: self.test(object, moment),
            cost,
            once: object.read("once", self.log, Json::flag).unwrap_or(false),
            breaks: object.read("break", self.log, Json::flag).unwrap_or(false),
            fragile: self.fragile,
            ..Rule::default()
        }
    }

    fn test(&mut self, owner: &Object<'_>, moment: Option<Moment>) -> Test {
        let Some(test) = self.inner(owner, "if", &["source", "type", "charges"]) else {
            return Test::default();
        };
        let on = moment.unwrap_or(Moment::Granted);
        let has_source = matches!(on, Moment::Roll | Moment::Granted);
        self.only_if(has_source, &test, "source", "on `roll` or `granted`, or with `reroll`");
        self.only_if(on == Moment::Granted, &test, "type", "on `granted`");
        let source = |json| Ok(fold(name(json)?.trim_end_matches('/')));
        Test {
            sources: test.list("source", self.log, source),
            types: test.list("type", self.log, |json| word(json, &GRANT_TYPES.map(|it| (it, it)))),
            charges: test.read("charges", self.log, count).unwrap_or(0),
        }
    }

    fn bonus(&mut self, owner: &Object<'_>) -> Modifiers {
        let Some(bonus) = self.inner(owner, "bonus", &["deckCards", "goldFlat", "goldPercent"])
        else {
            return Modifiers::NONE;
        };
        let [flat, percent] = ["goldFlat", "goldPercent"]
            .map(|key| bonus.read(key, self.log, |json| json.whole(-MOST..=MOST)).unwrap_or(0));
        let deck_cards = bonus.read("deckCards", self.log, count).unwrap_or(0);
        Modifiers::NONE.deck_cards(deck_cards).gold_flat(flat).gold_percent(percent)
    }

    fn inner<'j>(&mut self, owner: &Object<'j>, key: &str, keys: &[&str]) -> Option<Object<'j>> {
        let object = objects(owner.get(key), self.log).pop()?;
        object.deny_unknown(keys, self.log);
        Some(object)
    }

    /// An error, not a warning: ignoring a condition would widen a rule without a word.
    fn only_if(&mut self, allowed: bool, object: &Object<'_>, key: &str, place: &str) {
        if let Some(json) = object.get(key).filter(|_| !allowed) {
            self.log.push(json.error(Code::UnusedField, format!("`{key}` works only {place}")));
        }
    }
}

fn objects<'j>(values: impl IntoIterator<Item = Json<'j>>, log: &mut Log) -> Vec<Object<'j>> {
    let read = |json: Json<'j>| {
        let object = json.object(log);
        log.keep(object)
    };
    values.into_iter().filter_map(read).collect()
}

fn name(json: Json<'_>) -> Result<String, Diagnostic> {
    Some(json.name()?).filter(|name| !name.is_empty()).ok_or_else(|| json.expected("a name"))
}

fn count(json: Json<'_>) -> Result<u32, Diagnostic> {
    json.whole(0..=MOST.unsigned_abs())
}

/// One of a closed list of words.
fn word<T: Clone>(json: Json<'_>, words: &[(&str, T)]) -> Result<T, Diagnostic> {
    let written = json.text()?;
    let found = words.iter().find(|(word, _)| same_word(word, written));
    found.map(|(_, meaning)| meaning.clone()).ok_or_else(|| {
        let valid: Vec<_> = words.iter().map(|&(word, _)| word).collect();
        json.error(Code::InvalidValue, format!("`{written}` is not valid here"))
            .expecting(written, &valid)
    })
}

//! One config laid over another: it replaces what has the same name, and adds the rest.

use super::Config;
use crate::diagnostic::{Log, Source};
use crate::filter::Legality;
use crate::json::Document;
use crate::resolve::Difficulty;
use crate::spec::form::Keyed;
use crate::text::{same_name, same_word};

impl Config {
    /// Whether `source` is a game's config, and not some other program's: it has a key of this
    /// crate's. A `name` counts only by itself.
    pub(crate) fn is_in(source: &Source) -> bool {
        let log = &mut Log::default();
        let Ok(document) = Document::parse(source, log) else {
            // A config that is half typed still holds its game together.
            let text = source.text().to_lowercase().replace('_', "");
            return telling_keys().any(|key| text.contains(&key.to_lowercase()));
        };
        let Ok(object) = document.root().object(log) else { return false };
        let words = Vec::from_iter(object.fields().map(|field| field.word()));
        words.iter().any(|word| Self::is_telling_key(word))
            || matches!(&words[..], [only] if same_word(only, "name"))
    }

    /// Whether `word` is a key that marks a config. Any program's file may have a `name`.
    pub(crate) fn is_telling_key(word: &str) -> bool {
        telling_keys().any(|key| same_word(key, word))
    }

    /// Whether the difficulties are the config's own, and not the built-in ones by default.
    pub(crate) fn has_own_difficulties(&self) -> bool {
        self.stated.difficulties
            || self.difficulties != Difficulty::BUILT_IN
            || self.default_difficulty != Difficulty::NORMAL
    }

    pub(crate) fn overlay(&mut self, top: Self) {
        self.overlay_difficulties(&top);
        self.name = top.name.or(self.name.take());
        overlay_legality(&mut self.legality, top.legality);
        add_names(&mut self.custom_rewards, top.custom_rewards);
        // A list that has all the earlier rarities says where its new ones rank among them.
        if self.rarities.iter().all(|name| has_name(&top.rarities, name)) {
            self.rarities = top.rarities;
        } else {
            add_names(&mut self.rarities, top.rarities);
        }
        self.flags.extend(top.flags);
        self.variables.extend(top.variables);
        self.constants.extend(top.constants);
        self.prices.retain(|name, _| !top.prices.keys().any(|new| same_name(new, name)));
        self.prices.extend(top.prices);
        self.use_price_list &= top.use_price_list;
    }

    fn overlay_difficulties(&mut self, top: &Self) {
        if !top.has_own_difficulties() {
            return;
        }
        if !self.has_own_difficulties() {
            self.difficulties.clone_from(&top.difficulties);
            (self.default_difficulty, self.stated) = (top.default_difficulty, top.stated);
            return;
        }
        for &new in &top.difficulties {
            match self.difficulties.iter_mut().find(|old| old.is_named(new.name())) {
                Some(old) => *old = new,
                None => self.difficulties.push(new),
            }
            if self.default_difficulty.is_named(new.name()) {
                self.default_difficulty = new;
            }
        }
        // A file that marks no start has only a default for it, which must not undo an earlier mark.
        if top.stated.starting_difficulty || !top.stated.difficulties {
            self.default_difficulty = top.default_difficulty;
        }
    }
}

fn telling_keys() -> impl Iterator<Item = &'static str> {
    Config::KEYS.iter().map(|key| key.about.name).filter(|&key| key != "name")
}

fn overlay_legality(legality: &mut Legality, top: Legality) {
    legality.allowed_editions.extend(top.allowed_editions);
    legality.restricted_editions.extend(top.restricted_editions);
    legality.restricted_cards.extend(top.restricted_cards);
    legality.legal_cards = top.legal_cards.or(legality.legal_cards.take());
    let overlay_switch = |switch: &mut bool, key, value| {
        if value || top.origin.within(key).is_known() {
            *switch = value;
        }
    };
    overlay_switch(&mut legality.allow_ante, "allowAnte", top.allow_ante);
    overlay_switch(
        &mut legality.allow_commander_only,
        "allowCommanderOnly",
        top.allow_commander_only,
    );
    overlay_switch(&mut legality.exclude_rebalanced, "excludeRebalanced", top.exclude_rebalanced);
    legality.origin = top.origin.over(std::mem::take(&mut legality.origin));
}

fn has_name(names: &[String], name: &str) -> bool {
    names.iter().any(|known| same_name(known, name))
}

fn add_names(names: &mut Vec<String>, mut more: Vec<String>) {
    more.retain(|name| !has_name(names, name));
    names.append(&mut more);
}

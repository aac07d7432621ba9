//! `cardPackShop`: which boosters an entry can give.

mod balance;
mod build;
mod sheets;

use std::collections::BTreeSet;
use std::sync::Arc;

use build::{Builder, Built};
use rustc_hash::FxHashMap;
use sheets::PrintingIds;

use super::{Compiler, Cost};
use crate::cards::{CardSet, Colors, TEMPLATE};
use crate::diagnostic::{Code, Diagnostic};
use crate::filter::Conditions;
use crate::resolve::booster::Booster;
use crate::resolve::entry::{Payout, Site};
use crate::sort;
use crate::spec::{BoosterFilter, CardFilter};
use crate::text::same_name;

/// The kinds that an entry with no `booster` takes, the first before the others.
const USUAL_KINDS: [&str; 4] = [TEMPLATE, "play", "draft", "default"];

#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Set { set: u32, kind: String },
    Color(Colors),
}

#[derive(Default)]
pub(super) struct Cache {
    built: FxHashMap<Key, Built>,
    /// The names of each set's kinds, which it may keep compressed.
    kinds: FxHashMap<u32, BTreeSet<String>>,
    ids: PrintingIds,
}

impl Compiler<'_> {
    pub(super) fn boosters(&mut self, filter: &BoosterFilter, site: &Site) -> (Payout, Cost) {
        self.check_overridden(filter, site);
        let keys = match filter.color {
            Some(color) => vec![Key::Color(color)],
            None => match self.boosters_of_sets(filter, site) {
                Ok(keys) => keys,
                Err(why) => return (self.barren(&why, site), Cost::default()),
            },
        };
        let boosters: Box<[_]> =
            keys.into_iter().filter_map(|key| self.booster(key, site)).collect();
        match boosters.iter().map(|booster| booster.most_cards()).max() {
            Some(cards) => (Payout::Boosters(boosters), Cost::grants(1 + cards as usize)),
            None => (self.barren("no legal card can fill the booster", site), Cost::default()),
        }
    }

    fn check_overridden(&mut self, filter: &BoosterFilter, site: &Site) {
        let has_color = filter.color.is_some();
        let has_editions = !filter.editions.is_empty();
        let overridden = [
            ("editions", has_editions && has_color),
            ("booster", filter.kind.is_some() && has_color),
            ("startDate", filter.start_year.is_some() && (has_color || has_editions)),
            ("endDate", filter.end_year.is_some() && (has_color || has_editions)),
        ];
        let winner = if has_color { "colors" } else { "editions" };
        for (key, _) in overridden.into_iter().filter(|&(_, is_overridden)| is_overridden) {
            let message = format!("`{key}` does nothing beside `{winner}`");
            let warning = Diagnostic::warning(Code::UnusedField, message);
            self.log.push(warning.at(site.field(key, None)));
        }
    }

    /// The boosters to choose among, in the order of their sets' codes, or why there are none.
    fn boosters_of_sets(
        &mut self,
        filter: &BoosterFilter,
        site: &Site,
    ) -> Result<Vec<Key>, String> {
        let all = &self.catalogue.sets;
        let wanted = filter.kind.as_deref();
        let mut found = Vec::new();
        if filter.editions.is_empty() {
            let years = filter.start_year.unwrap_or(0)..=filter.end_year.unwrap_or(u16::MAX);
            let in_years = |set: &CardSet| years.contains(&set.date.map_or(0, |date| date.year()));
            let mut offered = BTreeSet::new();
            for (set, _) in (0..).zip(all).filter(|(_, set)| in_years(set)) {
                offered.extend(self.kinds_of(set).iter().cloned());
                found.extend(self.kind_of(set, wanted).map(|kind| (set, kind)));
            }
            if found.is_empty() && !offered.is_empty() {
                let finding = no_such_kind("no set that fits has a", wanted, &offered);
                self.log.push(finding.at(site.field("booster", None)));
            }
        }
        for code in &filter.editions {
            let place = site.field("editions", Some(code));
            let Some(set) = self.catalogue.find_set(code) else {
                self.log.push(self.catalogue.unknown_set(code).at(place));
                continue;
            };
            if let Some(kind) = self.kind_of(set, wanted) {
                found.push((set, kind));
                continue;
            }
            let lack = format!("the set `{code}` has no");
            let finding = no_such_kind(&lack, wanted, self.kinds_of(set));
            self.log.push(finding.at(site.origin.field("booster", None).unwrap_or(place)));
        }
        if found.is_empty() {
            return Err("no set that fits has a booster".to_owned());
        }
        let legal = self.resolver.scope().legal;
        found.retain(|&(set, _)| legal.permits_set(set));
        sort::by_key(&mut found, |&(set, _)| &all[set as usize].code);
        found.dedup();
        if found.is_empty() {
            return Err(format!("{} keeps out every set that fits", legal.set_rule().phrase()));
        }
        Ok(found.into_iter().map(|(set, kind)| Key::Set { set, kind }).collect())
    }

    fn kinds_of(&mut self, position: u32) -> &BTreeSet<String> {
        self.caches.boosters.kinds.entry(position).or_insert_with(|| {
            let set = &self.catalogue.sets[position as usize];
            let mut kinds: BTreeSet<_> = set.booster_kinds().keys().cloned().collect();
            if !set.unread_booster_slots.is_empty() {
                kinds.insert(TEMPLATE.to_owned());
            }
            kinds
        })
    }

    /// The set's own name for the kind that is `wanted`, or else for its usual one.
    fn kind_of(&mut self, set: u32, wanted: Option<&str>) -> Option<String> {
        let kinds = self.kinds_of(set);
        let named = |name: &str| kinds.get(name).or(kinds.iter().find(|it| same_name(it, name)));
        match wanted {
            // A set's one booster is its default, whichever way it was written.
            Some(name) if same_name(name, "default") => named(name).or(named(TEMPLATE)).cloned(),
            Some(name) => named(name).cloned(),
            None => USUAL_KINDS.into_iter().find_map(named).cloned(),
        }
    }

    fn booster(&mut self, key: Key, site: &Site) -> Option<Arc<Booster>> {
        if !self.caches.boosters.built.contains_key(&key) {
            let scope = self.resolver.scope();
            let built = match &key {
                Key::Set { set, kind } => {
                    Builder::of_set(*set, kind, scope, &mut self.caches.boosters.ids)
                }
                Key::Color(color) => {
                    let query = self.query(&CardFilter::new(), &[]);
                    let legal = query.pool(scope, Colors::ALL, Conditions::NONE);
                    Builder::of_color(*color, &legal, scope)
                }
            };
            self.caches.boosters.built.insert(key.clone(), built);
        }
        let Built { booster, faults } = &self.caches.boosters.built[&key];
        self.log.extend(faults.iter().map(|fault| fault.clone().at(site.location())));
        booster.clone()
    }
}

/// `lack` is the start of a sentence that ends in what is lacking.
fn no_such_kind(lack: &str, wanted: Option<&str>, kinds: &BTreeSet<String>) -> Diagnostic {
    let what = match wanted {
        Some(kind) => format!("`{kind}` booster"),
        None if kinds.is_empty() => "booster".to_owned(),
        None => "`play`, `draft` or `default` booster".to_owned(),
    };
    if kinds.is_empty() {
        return Diagnostic::warning(Code::BoosterSlot, format!("{lack} {what}"));
    }
    let listed: Vec<_> = kinds.iter().map(|kind| format!("`{kind}`")).collect();
    let message = format!("{lack} {what}; the kinds are {}", listed.join(", "));
    Diagnostic::warning(Code::BoosterSlot, message)
        .with_help("name one with the key `booster`")
        .suggest(wanted.unwrap_or_default(), kinds.iter().map(String::as_str))
}

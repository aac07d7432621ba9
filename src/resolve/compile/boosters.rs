//! `cardPackShop`: which boosters an entry can give, and the pool of each slot.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Compiler, Cost};
use crate::cards::{CardSet, Colors, Rarity};
use crate::diagnostic::{Code, Diagnostic};
use crate::filter::{CardRef, Conditions, PrintingIx, SlotRecord};
use crate::resolve::entry::{Booster, BoosterPool, Payout, Site};
use crate::rng::Weighted;
use crate::spec::{BoosterFilter, CardFilter};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Set(u32),
    Color(Colors),
}

/// A booster, unless none of its slots can be filled, and what is wrong with its slots.
type Built = (Option<Arc<Booster>>, Vec<String>);

#[derive(Default)]
pub(super) struct Cache(FxHashMap<Key, Built>);

/// A slot's count, and the weight of each of its cards.
type Sheet = (u8, BTreeMap<PrintingIx, u32>);

/// The slots of a booster of one colour, besides its basic land.
const COLOR_SLOTS: [(u8, &[(Rarity, u32)]); 3] = [
    (11, &[(Rarity::Common, 1)]),
    (3, &[(Rarity::Uncommon, 1)]),
    (1, &[(Rarity::Rare, 2), (Rarity::MythicRare, 1)]),
];

impl Compiler<'_> {
    pub(super) fn boosters(&mut self, filter: &BoosterFilter, site: &Site) -> (Payout, Cost) {
        self.check_overridden(filter, site);
        let keys = match filter.color {
            Some(color) => vec![Key::Color(color)],
            None => match self.booster_sets(filter, site) {
                Ok(sets) => sets.into_iter().map(Key::Set).collect(),
                Err(why) => return (self.barren(&why, site), Cost::default()),
            },
        };
        let boosters: Box<[_]> =
            keys.into_iter().filter_map(|key| self.booster(key, site)).collect();
        let size =
            |booster: &Arc<Booster>| booster.slots.iter().map(|slot| usize::from(slot.count)).sum();
        match boosters.iter().map(size).max() {
            Some::<usize>(cards) => (Payout::Boosters(boosters), Cost::grants(1 + cards)),
            None => (self.barren("no legal card can fill the booster", site), Cost::default()),
        }
    }

    fn check_overridden(&mut self, filter: &BoosterFilter, site: &Site) {
        let (has_color, has_editions) = (filter.color.is_some(), !filter.editions.is_empty());
        let overridden = [
            ("editions", has_editions && has_color),
            ("startDate", filter.start_year.is_some() && (has_color || has_editions)),
            ("endDate", filter.end_year.is_some() && (has_color || has_editions)),
        ];
        for (key, _) in overridden.into_iter().filter(|&(_, is_overridden)| is_overridden) {
            let message = format!(
                "`{key}` does nothing beside `{}`",
                if has_color { "colors" } else { "editions" }
            );
            self.log
                .push(Diagnostic::warning(Code::UnusedField, message).at(site.field(key, None)));
        }
    }

    /// The sets to choose among, by code, or why there are none.
    fn booster_sets(&mut self, filter: &BoosterFilter, site: &Site) -> Result<Vec<u32>, String> {
        let (all, legal) = (&self.catalogue.sets, self.resolver.scope().legal);
        let has_booster = |set: u32| {
            !self.catalogue.boosters[set as usize].is_empty()
                || !all[set as usize].unread_booster_slots.is_empty()
        };
        let years = filter.start_year.unwrap_or(0)..=filter.end_year.unwrap_or(u16::MAX);
        let in_years = |set: &CardSet| years.contains(&set.date.map_or(0, |date| date.year()));
        let mut sets = Vec::new();
        if filter.editions.is_empty() {
            sets.extend(
                (0..)
                    .zip(all)
                    .filter(|&(at, set)| has_booster(at) && in_years(set))
                    .map(|(at, _)| at),
            );
        }
        for code in &filter.editions {
            let finding = match self.catalogue.find_set(code) {
                Some(set) if has_booster(set) => {
                    sets.push(set);
                    continue;
                }
                Some(_) => Diagnostic::warning(
                    Code::BoosterSlot,
                    format!("the set `{code}` has no booster"),
                ),
                None => self.catalogue.unknown_set(code),
            };
            self.log.push(finding.at(site.field("editions", Some(code))));
        }
        if sets.is_empty() {
            return Err("no set that fits has a booster".to_owned());
        }
        sets.retain(|&set| legal.permits_set(set));
        sets.sort_by_key(|&set| &all[set as usize].code);
        sets.dedup();
        match sets.is_empty() {
            true => Err(format!("{} keeps out every set that fits", legal.set_rule().phrase())),
            false => Ok(sets),
        }
    }

    fn booster(&mut self, key: Key, site: &Site) -> Option<Arc<Booster>> {
        if !self.caches.boosters.0.contains_key(&key) {
            let built = match key {
                Key::Set(set) => self.set_booster(set),
                Key::Color(color) => self.color_booster(color),
            };
            self.caches.boosters.0.insert(key, built);
        }
        let (booster, faults) = &self.caches.boosters.0[&key];
        self.log.extend(
            faults
                .iter()
                .map(|fault| Diagnostic::warning(Code::BoosterSlot, fault).at(site.location())),
        );
        booster.clone()
    }

    fn set_booster(&self, position: u32) -> Built {
        let set = &self.catalogue.sets[position as usize];
        let name = format!("{} Booster", if set.name.is_empty() { &set.code } else { &set.name });
        let unread =
            |slot| format!("the slot `{slot}` of the {name} cannot be read, and is left out");
        let mut faults: Vec<String> = set.unread_booster_slots.iter().map(unread).collect();
        let slots = self.catalogue.boosters[position as usize].iter();
        let sheets = slots.map(|slot| self.sheet(slot, position, &mut faults)).collect();
        self.assemble_booster(&name, Some(position), sheets, faults)
    }

    fn sheet(&self, slot: &SlotRecord, set: u32, faults: &mut Vec<String>) -> Sheet {
        let (scope, catalogue) = (self.resolver.scope(), self.catalogue);
        let mut weights = BTreeMap::new();
        let mut add = |printing, weight: u32| {
            let is_legal = scope.legal.allows_card(catalogue.card_of(printing), Conditions::NONE)
                && scope.legal.allows_printing(catalogue, printing, Conditions::NONE);
            if is_legal && weight > 0 {
                let total: &mut u32 = weights.entry(printing).or_default();
                *total = total.saturating_add(weight);
            }
        };
        let in_set = |card, set| {
            catalogue.printings_of(card).filter(move |&p| catalogue.printing(p).set == set)
        };
        let weighed =
            |printing| Some((printing, *slot.rarities.get(&catalogue.printing(printing).rarity)?));
        if !slot.rarities.is_empty() {
            let cards = scope.index.cards_of_set(set).into_ones();
            cards
                .filter_map(|card| in_set(card, set).find_map(weighed))
                .for_each(|(p, weight)| add(p, weight));
        }
        let code = &catalogue.sets[set as usize].code;
        let unknown = |name| format!("the booster of `{code}` lists `{name}`, which is no card");
        faults.extend(slot.unknown.iter().map(unknown));
        for listed in &slot.listed {
            let card = listed.card as usize;
            let printing = listed.set.and_then(|set| in_set(card, set).next());
            add(printing.unwrap_or_else(|| scope.legal.preferred(card)), listed.weight);
        }
        (slot.count, weights)
    }

    fn color_booster(&mut self, color: Colors) -> Built {
        let (scope, catalogue) = (self.resolver.scope(), self.catalogue);
        let mut pool = |filter| self.query(&filter, &[]).pool(scope, Colors::ALL, Conditions::NONE);
        let spells = pool(CardFilter::new().colors(color));
        let lands = pool(CardFilter::new().rarity([Rarity::BasicLand]));
        let sheet = |(count, rarities): (u8, &[(Rarity, u32)])| {
            let weighed = |card: CardRef<'_>| {
                let (_, weight) = rarities.iter().find(|(rarity, _)| *rarity == card.rarity())?;
                (!card.card().is_land).then_some((card.printing, *weight))
            };
            (count, spells.iter().filter_map(|&spell| weighed(catalogue.card_ref(spell))).collect())
        };
        let mut sheets: Vec<Sheet> = COLOR_SLOTS.into_iter().map(sheet).collect();
        sheets.push((1, lands.into_iter().map(|land| (land, 1)).collect()));
        let word = color.names().next().unwrap_or("colorless");
        let name = format!("{}{} Booster", word[..1].to_uppercase(), &word[1..]);
        self.assemble_booster(&name, None, sheets, Vec::new())
    }

    fn assemble_booster(
        &self,
        name: &str,
        set: Option<u32>,
        sheets: Vec<Sheet>,
        mut faults: Vec<String>,
    ) -> Built {
        let mut slots = Vec::new();
        for ((count, sheet), number) in sheets.into_iter().zip(1..) {
            let (cards, weights): (Vec<_>, Vec<_>) = sheet.into_iter().unzip();
            match Weighted::new(&weights) {
                Some(picker) => slots.push(BoosterPool { count, cards, weights, picker }),
                None => faults.push(format!(
                    "slot {number} of the {name} has no legal card, and is left out"
                )),
            }
        }
        let name = self.catalogue.intern(name);
        ((!slots.is_empty()).then(|| Arc::new(Booster { name, set, slots })), faults)
    }
}

//! Joining two databases, whose sources may give one set different codes.
//!
//! The incoming cards first take the spelling that their names have here. Each incoming set is
//! then matched with one that is here: by its code, by an alias, or by its name and date. Its
//! code is rewritten wherever it occurs, and after that ordinary inserts do the joining.

use std::mem::take;

use rustc_hash::{FxHashMap, FxHashSet};

use super::MemoryDatabase;
use crate::cards::{Card, CardSet, Date, Printing, Rarity};
use crate::sort;
use crate::text::fold;

impl MemoryDatabase {
    /// Adds the cards and sets of `other`, as [`insert`](Self::insert) and
    /// [`insert_set`](Self::insert_set) do, so facts that are here already stay.
    ///
    /// Card names match whatever their case and accents. A set that is here under another code, as
    /// an alias or the same name and date show, keeps this code and gains the other as an alias.
    /// A different set whose code is taken gets its year added to it, as in `MED-2018`.
    /// Two printings with one set and collector number are the same, and a set keeps the earlier of
    /// two dates. Two ids for one name, or one id for two names, are a `duplicate-name` warning.
    /// Rarities are joined as by [`declare_rarities`](Self::declare_rarities).
    pub fn merge(&mut self, mut other: Self) {
        self.warnings.append(&mut other.warnings);
        let first_new_warning = self.warnings.len();
        let file = other.file.clone();
        self.merge_rarities(take(&mut other.rarities));
        if self.cards.is_empty() && self.sets.is_empty() {
            let rarities = take(&mut self.rarities);
            *self = Self { rarities, warnings: take(&mut self.warnings), ..other };
        } else {
            self.merge_cards_and_sets(other);
        }
        for warning in &mut self.warnings[first_new_warning..] {
            *warning = warning.clone().at(file.clone());
        }
    }

    fn merge_cards_and_sets(&mut self, mut other: Self) {
        self.respell(&mut other.cards);
        let new_codes = self.codes_for(&other);
        let recode = |code: &str| new_codes.get(&code.to_uppercase()).cloned();
        for mut set in other.sets {
            if !new_codes.is_empty() {
                set.recode_boosters(&recode);
            }
            if let Some(code) = recode(&set.code) {
                set.aliases.push(std::mem::replace(&mut set.code, code));
            }
            self.insert_set(set);
        }
        for mut card in other.cards {
            for printing in &mut card.printings {
                if let Some(code) = recode(&printing.set) {
                    printing.set = code.into();
                }
            }
            let Some(position) = self.position_of(&card.name) else {
                self.insert(card);
                continue;
            };
            let known = self.cards[position].printings.len();
            self.insert(card);
            sort_shared_sets(&mut self.cards[position].printings, known);
            self.seen.remove(&position);
        }
    }

    /// Gives each card the name of the one here that differs from it only by case or accents.
    fn respell(&self, cards: &mut [Card<'static>]) {
        // In reverse, so that the first of several such cards wins.
        let by_folded_name: FxHashMap<_, _> =
            self.cards.iter().rev().map(|card| (fold(&card.name), &card.name)).collect();
        for card in cards {
            if self.position_of(&card.name).is_none()
                && let Some(name) = by_folded_name.get(&fold(&card.name))
            {
                card.name.clone_from(name);
            }
        }
    }

    /// The codes that sets of `other` have here, by their own in capitals, where those differ.
    fn codes_for(&self, other: &Self) -> FxHashMap<String, String> {
        let mut by_alias = FxHashMap::default();
        let mut by_name_and_date = FxHashMap::default();
        for set in self.sets.iter().rev() {
            by_alias.extend(set.aliases.iter().map(|alias| (alias.to_uppercase(), set)));
            by_name_and_date.extend(name_and_date(set).map(|key| (key, set)));
        }
        let by_code =
            |code: &String| Some(&self.sets[*self.set_by_code.get(&code.to_uppercase())?]);
        let sharing_a_card = self.codes_sharing_a_card(other);

        let mut codes = FxHashMap::default();
        for set in &other.sets {
            let code = set.code.to_uppercase();
            let same_code = by_code(&code);
            if let Some(known) = same_code
                && (!names_differ(known, set)
                    || years_agree(known, set)
                    || sharing_a_card.contains(&code))
            {
                continue;
            }
            let mut aliased = Vec::from_iter(by_alias.get(&code).copied());
            aliased.extend(set.aliases.iter().filter_map(by_code));
            let same_set = aliased
                .into_iter()
                .find(|known| years_agree(known, set))
                .or_else(|| by_name_and_date.get(&name_and_date(set)?).copied());
            if let Some(known) = same_set {
                codes.insert(code, known.code.clone());
            } else if same_code.is_some()
                && let Some(date) = set.date
            {
                let with_year = format!("{code}-{}", date.year());
                codes.insert(code, with_year);
            }
        }
        codes
    }

    /// The codes under which both databases print some one card.
    fn codes_sharing_a_card(&self, other: &Self) -> FxHashSet<String> {
        let mut shared = FxHashSet::default();
        for card in &other.cards {
            if let Some(position) = self.position_of(&card.name) {
                shared.extend(&codes(&card.printings) & &codes(&self.cards[position].printings));
            }
        }
        shared
    }
}

fn codes(printings: &[Printing<'_>]) -> FxHashSet<String> {
    printings.iter().map(|printing| printing.set.to_uppercase()).collect()
}

fn name_and_date(set: &CardSet) -> Option<(String, Date)> {
    let name: String = fold(&set.name).chars().filter(|c| c.is_alphanumeric()).collect();
    if name.is_empty() {
        return None;
    }
    Some((name, set.date?))
}

/// Whether both sets have a name and a date, and the names are not alike.
fn names_differ(a: &CardSet, b: &CardSet) -> bool {
    name_and_date(a).zip(name_and_date(b)).is_some_and(|((a, _), (b, _))| a != b)
}

fn years_agree(a: &CardSet, b: &CardSet) -> bool {
    a.date.zip(b.date).is_none_or(|(a, b)| a.year() == b.year())
}

/// Tidies the sets in which a card has printings from both databases, of which the first `known`
/// were here. Their order decides which is granted, so it must not show which file came first.
fn sort_shared_sets(printings: &mut Vec<Printing<'static>>, known: usize) {
    let mixed = &codes(&printings[..known]) & &codes(&printings[known..]);
    if mixed.is_empty() {
        return;
    }
    let (mut joined, rest): (Vec<_>, _) =
        printings.drain(..).partition(|printing| mixed.contains(&printing.set.to_uppercase()));
    // One that only names its set says nothing beside one that says more.
    joined.retain(|printing| !printing.number.is_empty() || printing.rarity != Rarity::Unrated);
    sort::by(&mut joined, |a, b| (a.number_order(), &a.rarity).cmp(&(b.number_order(), &b.rarity)));
    *printings = rest;
    printings.extend(joined);
}

impl Printing<'_> {
    /// Sorts collector numbers by their leading digits, and those with none last.
    pub(crate) fn number_order(&self) -> (u64, &str) {
        let digits = self.number.bytes().take_while(u8::is_ascii_digit).count();
        (self.number[..digits].parse().unwrap_or(u64::MAX), &self.number)
    }
}

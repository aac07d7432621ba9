//! The foil that Forge puts into some packs by chance.
//!
//! It has a rarity, which picks the slot whose sheet it comes from. It then takes the place of a common and
//! comes last, or in some sets takes the place of a card of its own slot.

use std::collections::BTreeSet;

use super::booster::{Slot, mix};
use super::edition::Edition;
use super::sheet::Sheet;
use super::terms::{Terms, is_whole_sheet};
use crate::cards::{BoosterKind, LayoutSlot, TEMPLATE};

pub(super) const KEYS: [&str; 4] =
    ["Foil", "FoilChanceInBooster", "FoilAlwaysInCommonSlot", "AdditionalSheetForFoils"];

/// The percentage of packs with a foil, where an edition does not say.
const USUAL_PERCENTAGE: f64 = 21.43;

/// The names of the sheets of such foils end in this.
const SUFFIX: &str = " by chance";

/// How an edition's packs come by foils.
pub(super) struct Foils {
    chance: f64,
    replaces_common: bool,
    /// Further cards that come only as foils.
    extra: Option<Sheet>,
}

/// One way in which a pack can have a foil, or lack one.
pub(super) struct Case {
    pub(super) chance: f64,
    /// What becomes of each slot of the template.
    pub(super) slots: Vec<Change>,
    pub(super) at_end: Vec<LayoutSlot>,
}

#[derive(Clone, Default)]
pub(super) struct Change {
    pub(super) fewer: u32,
    pub(super) followed_by: Option<LayoutSlot>,
}

impl Foils {
    /// Packs that never have such a foil.
    const NONE: Self = Self { chance: 0.0, replaces_common: true, extra: None };

    /// Reads the edition's keys. The lines that cannot be read go to `unread`.
    pub(super) fn read(terms: &mut Terms<'_>, unread: &mut Vec<String>) -> Self {
        let edition = &terms.sheets.editions[terms.own_set];
        let [style, percentage, in_common_slot, extra] = KEYS.map(|key| edition.metadata(key));
        let mut foils = Self::inherited(edition)
            .unwrap_or(Self { chance: USUAL_PERCENTAGE / 100.0, ..Self::NONE });
        if let Some(written) = percentage {
            match written.parse::<f64>() {
                Ok(percentage) if percentage >= 0.0 => foils.chance = percentage.min(100.0) / 100.0,
                _ => unread.push(format!("FoilChanceInBooster={written}")),
            }
        } else if style.is_some() && foils.chance == 0.0 {
            foils.chance = USUAL_PERCENTAGE / 100.0;
        }
        let has_foils = |style: &str| {
            ["oldstyle", "classic", "newstyle", "modern"]
                .iter()
                .any(|it| it.eq_ignore_ascii_case(style))
        };
        // Named slots say for themselves which cards are foil.
        if !style.is_none_or(has_foils) || edition.metadata("BoosterSlots").is_some() {
            return Self::NONE;
        }
        foils.replaces_common =
            in_common_slot.map_or(foils.replaces_common, |it| it.eq_ignore_ascii_case("true"));
        if let Some(written) = extra {
            foils.extra = terms.select(written);
            unread.extend(
                foils.extra.is_none().then(|| format!("AdditionalSheetForFoils={written}")),
            );
        }
        foils
    }

    /// Returns the foils of the booster that a plane's edition replaces, as far as its layouts show them.
    fn inherited(edition: &Edition<'_>) -> Option<Self> {
        let kinds = edition.set.booster_kinds();
        let layouts = &kinds.get(TEMPLATE)?.layouts;
        let is_foil = |slot: &LayoutSlot| slot.sheet.ends_with(SUFFIX);
        let with_foil = layouts.iter().filter(|layout| layout.slots.iter().any(is_foil));
        let total: f64 = layouts.iter().map(|layout| layout.weight as f64).sum();
        Some(Self {
            chance: with_foil
                .clone()
                .map(|layout| layout.weight as f64 / total)
                .sum::<f64>()
                .clamp(0.0, 1.0),
            replaces_common: with_foil
                .into_iter()
                .all(|layout| layout.slots.last().is_some_and(is_foil)),
            extra: None,
        })
    }

    pub(super) fn can_come(&self) -> bool {
        self.chance > 0.0
    }

    /// Returns the cases of a pack with these `slots`. The sheets of their foils join `kind`.
    pub(super) fn cases(
        &self,
        slots: &[Slot<'_>],
        kind: &mut BoosterKind,
        terms: &Terms<'_>,
    ) -> Vec<Case> {
        let unchanged = |chance| Case {
            chance,
            slots: vec![Change::default(); slots.len()],
            at_end: Vec::new(),
        };
        if !self.can_come() || slots.is_empty() {
            return vec![unchanged(1.0)];
        }
        let set_name = &*terms.sheets.editions[terms.own_set].set.name;
        let mut cases = vec![unchanged(1.0 - self.chance)];
        for (source, share) in sources(slots, set_name) {
            // Vintage Masters puts its special cards where the foil would be, and only 1 in 30 is one.
            let is_often_plain = set_name == "Vintage Masters"
                && source == "Special"
                && self.replaces_common
                && self.extra.is_none();
            let foil_share = if is_often_plain { 1.0 / 30.0 } else { 1.0 };
            for (is_foil, part) in
                [(true, foil_share), (false, 1.0 - foil_share)].into_iter().filter(|it| it.1 > 0.0)
            {
                let mut card = |position: usize| {
                    self.add_sheet(&slots[position], position, is_foil, kind, terms)
                };
                let mut case = unchanged(self.chance * share * part);
                self.place(source, slots, &mut case, &mut card);
                // The special foils of Planeshift take the place of its rare.
                for (slot, change) in slots.iter().zip(&mut case.slots) {
                    change.fewer += u32::from(
                        set_name == "Planeshift"
                            && source == "Special"
                            && main_word(slot).starts_with("Rare"),
                    );
                }
                cases.push(case);
            }
        }
        cases
    }

    /// Puts a foil from the slots that start with the word `source` into `case`. `card` gives the foil of
    /// the slot at a position.
    fn place(
        &self,
        source: &str,
        slots: &[Slot<'_>],
        case: &mut Case,
        card: &mut dyn FnMut(usize) -> LayoutSlot,
    ) {
        for (position, slot) in
            slots.iter().enumerate().filter(|(_, slot)| !is_whole_sheet(slot.text))
        {
            let word = main_word(slot).trim_end_matches('+');
            if self.replaces_common {
                case.slots[position].fewer = word.starts_with("Common").into();
                case.at_end.extend((word == source).then(|| card(position)));
            } else if word == source {
                case.slots[position] = Change { fewer: 1, followed_by: Some(card(position)) };
                return;
            }
        }
    }

    /// Adds the sheet of the foils of `slot` to `kind`, and returns a slot that takes one.
    fn add_sheet(
        &self,
        slot: &Slot<'_>,
        position: usize,
        is_foil: bool,
        kind: &mut BoosterKind,
        terms: &Terms<'_>,
    ) -> LayoutSlot {
        let mut cards = mix(&slot.parts);
        if let Some(extra) = &self.extra {
            // Every card is then as likely, and only those of the slot's rarities join it.
            let rarities = BTreeSet::from_iter(cards.iter().map(|(pick, _)| pick.rarity));
            let joining = extra.iter().filter(|(pick, _)| rarities.contains(pick.rarity));
            cards = BTreeSet::from_iter(cards.iter().chain(joining).map(|&(pick, _)| (pick, 1)))
                .into_iter()
                .collect();
        }
        let mut sheet = terms.sheets.to_slot(terms.own_set, 1, &cards).sheet();
        sheet.variant = is_foil.then(|| "foil".to_owned());
        let name = format!("slot {}{}{SUFFIX}", position + 1, if is_foil { " foil" } else { "" });
        kind.sheets.insert(name.clone(), sheet);
        LayoutSlot::new(1, name)
    }
}

/// Returns the first word of each slot that a foil can come from, with its share of the foils.
fn sources<'a>(slots: &[Slot<'a>], set_name: &str) -> Vec<(&'a str, f64)> {
    let has = |word: &&str| slots.iter().any(|slot| main_word(slot) == *word);
    let special = f64::from(u8::from(has(&"dfc")))
        + match set_name {
            "Time Spiral" => 1.0,
            "Vintage Masters" => 8.0 / 53.0,
            "Planeshift" => 4.0 / 53.0,
            _ => 0.0,
        };
    let lands = if has(&"BasicLand") { 21.0 / 130.0 } else { 0.0 };
    let mut weights = vec![("Common", 3.0 * (1.0 - lands)), ("BasicLand", 3.0 * lands)];
    for (words, weight) in [
        (&["RareMythic", "Rare", "UncommonRare"][..], 1.0),
        (&["Uncommon", "UncommonRare"], 2.0),
        (&["TimeShifted", "dfc", "Special"], special),
    ] {
        match words.iter().copied().find(has) {
            Some(word) => weights.push((word, weight)),
            None => weights
                .extend(slots.iter().map(|slot| (main_word(slot), weight / slots.len() as f64))),
        }
    }
    let mut shares = Vec::<(&str, f64)>::new();
    for (word, weight) in weights.into_iter().filter(|it| it.1 > 0.0) {
        let share = weight / (6.0 + special);
        match shares.iter_mut().find(|it| it.0 == word) {
            Some((_, sum)) => *sum += share,
            None => shares.push((word, share)),
        }
    }
    shares
}

/// Returns the word by which Forge tells what kind of slot it is, such as the `Common` of `Common:!dfc`.
fn main_word<'a>(slot: &Slot<'a>) -> &'a str {
    slot.text.split([' ', ':', '!']).next().unwrap_or_default()
}

//! The keys of an edition that alter a pack, in the order in which Forge acts on them.

use std::collections::BTreeSet;

use super::booster::{Slot, chance_and_text};
use super::edition::Edition;
use super::scripted::Pick;
use super::sheet::Sheet;
use super::terms::{MOST_PARTS, Terms};
use crate::cards::{BoosterKind, BoosterSwap, Card};

#[derive(Clone, Copy)]
enum Alteration {
    /// `.125F dfc:RareMythic`: by chance, a common comes from this slot instead.
    ReplaceCommon,
    /// `Legendary Creature`: a pack with no card of these types gets one.
    MustContain,
    /// `ZNR ModalDoubleFaceCards`: each pack gets a card of this sheet.
    FromSheet,
    /// `DBL mid_DBL midDFC`: one of the pack's cards of the first sheet gives way to one of the second.
    AmongSheet,
}

const KEYS: [(&str, Alteration); 5] = [
    ("ChanceReplaceCommonWith", Alteration::ReplaceCommon),
    ("BoosterMustContain", Alteration::MustContain),
    ("BoosterReplaceSlotFromPrintSheet", Alteration::FromSheet),
    ("SheetReplaceCardFromSheet", Alteration::AmongSheet),
    ("SheetReplaceCardFromSheet2", Alteration::AmongSheet),
];

/// The edition's lines with these keys.
pub(super) fn written(edition: &Edition<'_>) -> impl Iterator<Item = String> {
    KEYS.into_iter().filter_map(|(key, _)| Some(format!("{key}={}", edition.metadata(key)?)))
}

/// Gives `slots` their stand-in, and `kind` its swaps with their sheets.
pub(super) fn apply<'a>(
    slots: &mut [Slot<'a>],
    kind: &mut BoosterKind,
    terms: &mut Terms<'a>,
    unread: &mut Vec<String>,
) {
    let edition = &terms.sheets.editions[terms.own_set];
    for (key, alteration) in KEYS {
        let Some(value) = edition.metadata(key) else { continue };
        let mut swaps = Swaps { key, kind, terms };
        let applied = match alteration {
            Alteration::ReplaceCommon => replace_common(value, slots, terms, unread),
            Alteration::MustContain => swaps.must_contain(value, slots),
            Alteration::FromSheet => swaps.always(value, None),
            Alteration::AmongSheet => swaps.among(value),
        };
        if applied.is_none() {
            unread.push(format!("{key}={value}"));
        }
    }
}

fn replace_common<'a>(
    value: &'a str,
    slots: &mut [Slot<'a>],
    terms: &mut Terms<'a>,
    unread: &mut Vec<String>,
) -> Option<()> {
    let (chance, text) = chance_and_text(value)?;
    let is_common = |text: &str| text.get(..6).is_some_and(|it| it.eq_ignore_ascii_case("Common"));
    let commons = slots.iter_mut().find(|slot| is_common(slot.text))?;
    commons.stand_in = Some((chance, Box::new(Slot::read(1, text, terms, unread)?)));
    Some(())
}

/// Adds the swap of one key. Each way to do so gives `None` if the key's value finds no cards.
struct Swaps<'k, 'a> {
    key: &'static str,
    kind: &'k mut BoosterKind,
    terms: &'k mut Terms<'a>,
}

impl<'a> Swaps<'_, 'a> {
    fn must_contain(&mut self, types: &str, slots: &[Slot<'_>]) -> Option<()> {
        let stand_ins = slots.iter().filter_map(|slot| Some(&*slot.stand_in.as_ref()?.1));
        let offered = self.cards_of_types(types, slots.iter());
        let sufficient = self.cards_of_types(types, slots.iter().chain(stand_ins));
        if offered.is_empty() {
            return None;
        }
        let sheet = self.add_sheet("", &offered);
        let unless = if sufficient == offered {
            sheet.clone()
        } else {
            self.add_sheet(" unless", &sufficient)
        };
        self.kind.swaps.push(BoosterSwap::new(sheet).unless(unless));
        Some(())
    }

    /// A set's code and a section's name may hold a `_` of their own, so each is tried.
    fn among(&mut self, names: &'a str) -> Option<()> {
        let mut splits = names.match_indices('_').take(MOST_PARTS);
        splits.find_map(|(at, _)| self.always(&names[at + 1..], Some(&names[..at])))
    }

    fn always(&mut self, name: &'a str, among: Option<&'a str>) -> Option<()> {
        let among = match among {
            Some(name) => Some(self.named(name)?),
            None => None,
        };
        let sheet = self.named(name)?;
        let mut swap = BoosterSwap::new(self.add_sheet("", &sheet));
        swap.among = among.map(|among| self.add_sheet(" among", &among));
        self.kind.swaps.push(swap);
        Some(())
    }

    fn named(&mut self, name: &'a str) -> Option<Sheet> {
        self.terms.sheet(name).filter(|sheet| !sheet.is_empty()).cloned()
    }

    /// Each card of the slots that has all the types, once.
    fn cards_of_types<'s>(&self, types: &str, slots: impl Iterator<Item = &'s Slot<'s>>) -> Sheet {
        let picks = slots.flat_map(|slot| &slot.parts).flat_map(|part| &part.sheet);
        let picks: BTreeSet<Pick> = picks.map(|&(pick, _)| pick).collect();
        let fits = |&pick: &Pick| has_types(self.terms.sheets.card(pick), types);
        picks.into_iter().filter(fits).map(|pick| (pick, 1)).collect()
    }

    /// Gives the name that the sheet gets.
    fn add_sheet(&mut self, suffix: &str, sheet: &Sheet) -> String {
        let name = format!("{}{suffix}", self.key);
        let model = self.terms.sheets.to_slot(self.terms.own_set, 1, sheet).sheet();
        self.kind.sheets.insert(name.clone(), model);
        name
    }
}

fn has_types(card: &Card<'_>, types: &str) -> bool {
    let own = || card.super_types.iter().chain(&card.card_types).chain(&card.sub_types);
    types.split_whitespace().all(|word| own().any(|own| own.eq_ignore_ascii_case(word)))
}

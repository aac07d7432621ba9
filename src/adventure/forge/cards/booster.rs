//! An edition's booster templates, such as `10 Common:!dfc, 1 RareMythic, 1 BasicLand M21`.
//!
//! A template becomes the set's plain list of slots. If that cannot say all of it, for its foils or
//! for a key that alters the pack, it also becomes a kind of booster, which is opened in its place.

use std::collections::BTreeMap;

use super::alterations;
use super::edition::first_word;
use super::foils::{self, Change, Foils};
use super::scripted::Pick;
use super::sheet::{Sheet, Sheets};
use super::terms::{MOST_PARTS, Terms, is_whole_sheet, split_terms};
use crate::cards::{BoosterKind, BoosterLayout, CardSet, LayoutSlot, TEMPLATE};

/// What the weights of a slot with `Replace=` chances add up to, but for rounding.
const MIXED_WEIGHT: f64 = 1e8;
/// What the weights of the layouts add up to before they are reduced, but for rounding.
const LAYOUT_WEIGHT: f64 = 1e15;
/// Each slot that is foil by chance doubles the layouts.
const MOST_LAYOUTS: usize = 256;
/// The keys of an edition's other templates, each with its kind.
const OTHER_TEMPLATES: [(&str, &str); 2] =
    [("CollectorBooster", "collector"), ("SetBooster", "set")];

/// A slot of a template.
pub(super) struct Slot<'a> {
    count: u8,
    /// As written after the count.
    pub(super) text: &'a str,
    /// Their chances add up to 1.
    pub(super) parts: Vec<Part>,
    /// The chance that one of its cards comes from this other slot instead.
    pub(super) stand_in: Option<(f64, Box<Slot<'a>>)>,
    /// Whether it avoids every name that the pack already holds.
    new_names: bool,
}

/// A slot's own text, or one of its section's `Base=` and `Replace=` lines.
pub(super) struct Part {
    chance: f64,
    pub(super) sheet: Sheet,
    is_foil: bool,
}

/// The ways to fill some of a pack, each with its chance.
type Ways = Vec<(f64, Vec<LayoutSlot>)>;

/// The set of the edition at this position, with the boosters that its file gives.
pub(super) fn set_with_boosters(sheets: &Sheets<'_>, position: usize) -> CardSet {
    let edition = &sheets.editions[position];
    let mut set = edition.set.clone();
    let mut terms = Terms::new(sheets, position);
    if let Some(template) = edition.template() {
        let mut unread = Vec::new();
        let slots = read_slots(template, &mut terms, &mut unread);
        let foils = Foils::read(&mut terms, &mut unread);
        let drawn = slots.iter().filter(|slot| slot.count > 0 && !is_whole_sheet(slot.text));
        set.booster =
            drawn.map(|slot| sheets.to_slot(position, slot.count, &mix(&slot.parts))).collect();
        if set.boosters.get().contains_key(TEMPLATE) {
            set.boosters.edit(|kinds| drop(kinds.remove(TEMPLATE)));
        }
        let is_altered = foils.can_come() || alterations::written(edition).next().is_some();
        if is_altered || !slots.iter().all(Slot::is_plain) {
            set = set.booster_kind(TEMPLATE, to_kind(slots, &foils, &mut terms, &mut unread));
        }
        set.unread_booster_slots = unread;
    } else if set.has_template() {
        // A plane's edition has only the list of the booster that it would alter.
        let of_foils = foils::KEYS
            .into_iter()
            .filter_map(|key| Some(format!("{key}={}", edition.metadata(key)?)));
        set.unread_booster_slots.extend(alterations::written(edition).chain(of_foils));
    }
    for (key, name) in OTHER_TEMPLATES {
        if let Some(template) = edition.metadata(key) {
            let mut unread = Vec::new();
            let slots = read_slots(template, &mut terms, &mut unread);
            let foils = Foils::read(&mut terms, &mut unread);
            let kind = to_kind(slots, &foils, &mut terms, &mut unread);
            set = set.booster_kind(name, BoosterKind { unread, ..kind });
        }
    }
    set
}

fn read_slots<'a>(
    template: &'a str,
    terms: &mut Terms<'a>,
    unread: &mut Vec<String>,
) -> Vec<Slot<'a>> {
    let mut slots = Vec::new();
    for (index, written) in split_terms(template, ',').into_iter().enumerate() {
        let (count, text) = first_word(written);
        let slot = match count.parse::<u8>() {
            // A slot of no cards can still give a foil.
            Ok(0) => {
                slots.extend(
                    (index < MOST_PARTS).then(|| Slot::read(0, text, terms, unread)).flatten(),
                );
                continue;
            }
            Ok(count) if index < MOST_PARTS => Slot::read(count, text, terms, unread),
            _ => None,
        };
        match slot {
            Some(slot) => slots.push(slot),
            None => unread.push(written.to_owned()),
        }
    }
    slots
}

fn to_kind<'a>(
    mut slots: Vec<Slot<'a>>,
    foils: &Foils,
    terms: &mut Terms<'a>,
    unread: &mut Vec<String>,
) -> BoosterKind {
    let mut kind = BoosterKind::new();
    alterations::apply(&mut slots, &mut kind, terms, unread);
    let cases = foils.cases(&slots, &mut kind, terms);
    let mut by_case = Vec::from_iter(cases.iter().map(|case| vec![(case.chance, Vec::new())]));
    for (position, slot) in slots.iter().enumerate() {
        let ways = slot.ways(&format!("slot {}", position + 1), &mut kind, terms);
        if by_case.iter().map(Vec::len).sum::<usize>() * ways.len() > MOST_LAYOUTS {
            unread.push(format!("{} {}", slot.count, slot.text));
            continue;
        }
        for (layouts, case) in by_case.iter_mut().zip(&cases) {
            *layouts = one_after_another(layouts, &changed(&ways, &case.slots[position]));
        }
    }
    let mut layouts = Ways::new();
    for (ways, case) in by_case.iter().zip(cases) {
        layouts.extend(one_after_another(ways, &vec![(1.0, case.at_end)]));
    }
    let weight = |chance: f64| ((chance * LAYOUT_WEIGHT).round() as u64).max(1);
    let divisor = layouts.iter().map(|&(chance, _)| weight(chance)).fold(0, common_divisor);
    for (chance, slots) in layouts {
        kind.layouts.push(BoosterLayout { weight: weight(chance) / divisor, slots });
    }
    kind
}

/// Returns the `ways` of one slot as a foil leaves them. The slot's own cards are the last of each.
fn changed(ways: &Ways, change: &Change) -> Ways {
    let mut ways = ways.clone();
    for (_, slots) in &mut ways {
        if let Some(own) = slots.last_mut() {
            own.count = own.count.saturating_sub(change.fewer);
        }
        slots.extend(change.followed_by.clone());
    }
    ways
}

impl<'a> Slot<'a> {
    /// `text` may name a section with `Base=` and `Replace=` lines.
    pub(super) fn read(
        count: u8,
        text: &'a str,
        terms: &mut Terms<'a>,
        unread: &mut Vec<String>,
    ) -> Option<Self> {
        let edition = &terms.sheets.editions[terms.own_set];
        let mut part = |chance, what: &'a str| {
            let is_foil = ends_in_plus(text) || ends_in_plus(what);
            Some(Part { chance, sheet: terms.select(what)?, is_foil })
        };
        let mut sections = edition.sections_named(text.trim_end_matches('+'));
        let defined = sections.find_map(|section| Some((section, section.values("Base").last()?)));
        let mut base = part(1.0, defined.map_or(text, |(_, base)| base))?;
        let mut parts = Vec::new();
        for line in defined.into_iter().flat_map(|(section, _)| section.values("Replace")) {
            if let Some((chance, what)) = chance_and_text(line)
                && parts.len() < MOST_PARTS
                && let Some(replacement) = part(chance.min(base.chance), what)
            {
                base.chance -= replacement.chance;
                parts.push(replacement);
            } else {
                unread.push(format!("Replace={line}"));
            }
        }
        parts.push(base);
        let exclusion = defined.and_then(|(section, _)| section.values("ExcludeDrawnNames").last());
        let new_names = exclusion.is_some_and(|it| it.eq_ignore_ascii_case("true"));
        Some(Self { count, text, parts, stand_in: None, new_names })
    }

    fn is_plain(&self) -> bool {
        !self.new_names && !is_whole_sheet(self.text) && !self.parts.iter().any(|part| part.is_foil)
    }

    /// The ways to fill it. Its sheets join `kind`, under names that start with `name`.
    fn ways(&self, name: &str, kind: &mut BoosterKind, terms: &Terms<'_>) -> Ways {
        let own = self.ways_of_own_cards(name, kind, terms);
        let Some((chance, stand_in)) = &self.stand_in else { return own };
        let mut fewer = own.clone();
        for (_, slots) in &mut fewer {
            slots[0].count = slots[0].count.saturating_sub(1);
        }
        let stand_in = stand_in.ways(&format!("{name} stand-in"), kind, terms);
        let mut ways = one_after_another(&[(1.0 - chance, Vec::new())], &own);
        let replaced = one_after_another(&stand_in, &fewer);
        ways.extend(one_after_another(&[(*chance, Vec::new())], &replaced));
        ways
    }

    /// One way for its plain cards, and one for its foils.
    fn ways_of_own_cards(&self, name: &str, kind: &mut BoosterKind, terms: &Terms<'_>) -> Ways {
        let mut ways = Ways::new();
        for is_foil in [false, true] {
            let parts = self.parts.iter().filter(|part| part.is_foil == is_foil);
            let chance: f64 = parts.clone().map(|part| part.chance).sum();
            if chance == 0.0 {
                continue;
            }
            let mut sheet = terms.sheets.to_slot(terms.own_set, 1, &mix(parts)).sheet();
            sheet.fixed = is_whole_sheet(self.text);
            sheet.variant = is_foil.then(|| "foil".to_owned());
            let name = if is_foil { format!("{name} foil") } else { name.to_owned() };
            kind.sheets.insert(name.clone(), sheet);
            ways.push((
                chance,
                vec![LayoutSlot {
                    count: self.count.into(),
                    sheet: name,
                    new_names: self.new_names,
                }],
            ));
        }
        ways
    }
}

/// Reads `.125F Rare`.
pub(super) fn chance_and_text(line: &str) -> Option<(f64, &str)> {
    let (chance, text) = first_word(line);
    let chance = chance.trim_end_matches(['F', 'f']).parse().ok()?;
    (0.0..=1.0).contains(&chance).then_some((chance, text))
}

/// The `+` may come before a set's code.
fn ends_in_plus(text: &str) -> bool {
    split_terms(text, ' ').iter().any(|word| word.ends_with('+'))
}

/// One sheet on which each part has its chance. That of a slot with one part keeps its weights.
pub(super) fn mix<'p>(parts: impl IntoIterator<Item = &'p Part>) -> Sheet {
    let parts: Vec<&Part> = parts.into_iter().collect();
    if let [only] = parts[..] {
        return only.sheet.clone();
    }
    let mut mixed = BTreeMap::<Pick, u32>::new();
    for Part { chance, sheet, .. } in parts.into_iter().filter(|part| part.chance > 0.0) {
        let total: f64 = sheet.iter().map(|&(_, weight)| f64::from(weight)).sum();
        for &(pick, weight) in sheet {
            let share = (MIXED_WEIGHT * chance * f64::from(weight) / total).round();
            *mixed.entry(pick).or_default() += (share as u32).max(1);
        }
    }
    mixed.into_iter().collect()
}

/// Each of `first` followed by each of `second`, but for those that never come.
fn one_after_another(first: &[(f64, Vec<LayoutSlot>)], second: &Ways) -> Ways {
    let mut ways = Ways::new();
    for (first_chance, first_slots) in first {
        for (second_chance, second_slots) in second {
            let chance = first_chance * second_chance;
            if chance > 0.0 {
                ways.push((chance, [&first_slots[..], second_slots].concat()));
            }
        }
    }
    ways
}

fn common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

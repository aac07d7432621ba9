//! An edition's booster template, such as `10 Common:!dfc, 1 RareMythic, 1 BasicLand M21`.
//!
//! Each slot becomes a sheet: the cards that it can give, with weights. The sheet starts as all the
//! set's cards, or as those that a `fromSheet` or `fromSets` term names, and each other term then
//! removes cards or scales their weights. Last, it is stored in short, by rarities where it can be.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::edition::first_word;
use super::script::Layout;
use super::scripted::Pick;
use super::sheet::{Sheet, Sheets};
use crate::cards::{BoosterSlot, CardSet, Rarity, SheetCard, magic};

/// What the weights of a slot with `Replace=` chances add up to, but for rounding.
const MIXED_WEIGHT: f64 = 1e8;
/// Slots of a booster, terms of a slot and `Replace=` lines: each costs a pass over a set.
const MOST_PARTS: usize = 32;
/// The terms that say where a slot's cards come from.
const SOURCES: [&str; 2] = ["fromSheet", "fromSets"];

/// Reads the boosters of all editions.
pub(super) struct Boosters<'a> {
    sheets: Sheets<'a>,
    /// Most slots of a booster name the same sheet.
    read_sheets: FxHashMap<&'a str, Option<Sheet>>,
}

impl<'a> Boosters<'a> {
    pub(super) fn new(sheets: Sheets<'a>) -> Self {
        Self { sheets, read_sheets: FxHashMap::default() }
    }

    /// The set of the edition at this position, with its booster.
    pub(super) fn set(&mut self, position: usize) -> CardSet {
        let edition = &self.sheets.editions[position];
        let mut set = edition.set.clone();
        self.read_sheets.clear();
        let slots = split_terms(edition.template().unwrap_or_default(), ',');
        for (index, written) in slots.into_iter().enumerate() {
            let (count, what) = first_word(written);
            let slot = match count.parse::<u8>() {
                Ok(0) => continue,
                Ok(count) if index < MOST_PARTS => self
                    .slot_sheet(position, what, &mut set.unread_booster_slots)
                    .map(|sheet| self.slot(position, count, &sheet)),
                _ => None,
            };
            match slot {
                Some(slot) => set.booster.push(slot),
                None => set.unread_booster_slots.push(written.to_owned()),
            }
        }
        set
    }

    /// The cards of a slot, which may be defined by a section with `Base=` and `Replace=` lines.
    fn slot_sheet(&mut self, set: usize, what: &'a str, unread: &mut Vec<String>) -> Option<Sheet> {
        let what = what.trim_end_matches('+');
        let mut sections = self.sheets.editions[set].sections_named(what);
        let defined = sections.find_map(|section| Some((section, section.values("Base").last()?)));
        let Some((section, base)) = defined else { return self.select(set, what) };

        let base = self.select(set, base)?;
        let mut parts = Vec::new();
        let mut left = 1.0_f64;
        for line in section.values("Replace") {
            let (chance, what) = first_word(line);
            let chance = chance.trim_end_matches(['F', 'f']).parse::<f64>();
            if let Ok(chance @ 0.0..=1.0) = chance
                && parts.len() < MOST_PARTS
                && let Some(sheet) = self.select(set, what)
            {
                let chance = chance.min(left);
                left -= chance;
                parts.push((chance, sheet));
            } else {
                unread.push(format!("Replace={line}"));
            }
        }
        if parts.is_empty() {
            return Some(base);
        }
        parts.push((left, base));
        Some(mix(&parts))
    }

    /// The cards that `term:term:... [SET]` selects; `None` if it is not understood or finds none.
    fn select(&mut self, own_set: usize, what: &'a str) -> Option<Sheet> {
        let (terms, set) = match split_terms(what.trim_end_matches('+'), ' ')[..] {
            [terms] => (terms, own_set),
            [terms, code] => (terms, self.sheets.set_coded(code)?),
            _ => return None,
        };
        let terms = split_terms(terms, ':');
        if terms.len() > MOST_PARTS {
            return None;
        }
        let sheet = self.filter(set, &terms)?;
        if sheet.is_empty() && terms.first()?.eq_ignore_ascii_case("BasicLand") {
            return self.filter(self.sheets.land_set_for(set)?, &["BasicLand"]);
        }
        if sheet.is_empty() { None } else { Some(sheet) }
    }

    /// The sheet of a slot's `terms`; `None` if one is not understood.
    fn filter(&mut self, set: usize, terms: &[&'a str]) -> Option<Sheet> {
        let is_source = |term: &&str| SOURCES.iter().any(|name| arguments(term, name).is_some());
        let source = terms.iter().position(is_source);
        let mut sheet = match source {
            Some(at) => self.source(terms[at])?,
            None => self.whole_sets(&[set]),
        };
        for (_, term) in terms.iter().enumerate().filter(|&(at, _)| Some(at) != source) {
            let is_negated = term.starts_with('!');
            let test = self.test(term.trim_start_matches('!').trim_end_matches('+'))?;
            sheet.retain_mut(|(pick, weight)| {
                let mut factor = test.weight(*pick, &self.sheets);
                if is_negated {
                    factor = u32::from(factor == 0);
                }
                *weight = weight.saturating_mul(factor);
                *weight > 0
            });
        }
        Some(sheet)
    }

    /// The cards of `fromSheet("M21 Lands")` or `fromSets("ICE ALL")`.
    fn source(&mut self, term: &'a str) -> Option<Sheet> {
        if let Some(name) = arguments(term, "fromSheet") {
            return self.sheet(name.trim_matches('"')).cloned();
        }
        let codes = arguments(term, "fromSets")?.split(['"', ',', ' ']).filter(|it| !it.is_empty());
        let mut sets: Vec<_> =
            codes.map(|code| self.sheets.set_coded(code)).collect::<Option<_>>()?;
        sets.sort_unstable();
        sets.dedup();
        Some(self.whole_sets(&sets))
    }

    fn whole_sets(&self, sets: &[usize]) -> Sheet {
        sets.iter().flat_map(|&set| self.sheets.printed_in(set)).map(|&pick| (pick, 1)).collect()
    }

    fn test(&mut self, term: &'a str) -> Option<Test> {
        if let Some(names) = arguments(term, "name") {
            let find = |name: &str| self.sheets.cards.find(name.trim_matches('"'));
            return split_terms(names, ',')
                .into_iter()
                .map(find)
                .collect::<Option<_>>()
                .map(Test::On);
        }
        match Test::named(term) {
            Some(test) => Some(test),
            None => Some(Test::On(self.source(term)?.iter().map(|(pick, _)| pick.card).collect())),
        }
    }

    fn sheet(&mut self, name: &'a str) -> Option<&Sheet> {
        self.read_sheets.entry(name).or_insert_with(|| self.sheets.named(name)).as_ref()
    }

    /// Names a rarity where the sheet has all the set's cards of it at one weight, and lists the rest.
    fn slot(&self, set: usize, count: u8, sheet: &Sheet) -> BoosterSlot {
        let mut slot = BoosterSlot::new(count);
        // A rarity would take in the set's conjured cards.
        let conjures = self.sheets.editions[set].has_conjured();
        for run in sheet.chunk_by(|(a, _), (b, _)| (a.set, a.rarity) == (b.set, b.rarity)) {
            let (first, weight) = run[0];
            let printed = self.sheets.printed_in(set).iter().filter(|p| p.rarity == first.rarity);
            if !conjures && printed.map(|&pick| (pick, weight)).eq(run.iter().copied()) {
                slot.rarities.insert(first.rarity, weight);
                continue;
            }
            let code = &self.sheets.editions[first.set].set.code;
            slot.cards.extend(run.iter().map(|&(pick, weight)| SheetCard {
                name: self.sheets.card(pick).name.as_ref().to_owned(),
                set: if pick.set == set { None } else { Some(code.clone()) },
                weight,
            }));
        }
        slot.cards.shrink_to_fit();
        slot
    }
}

/// One term of a slot.
enum Test {
    Any,
    Rarities(&'static [(Rarity, u32)]),
    BasicLand,
    Land,
    DoubleFaced,
    /// On a sheet with these cards.
    On(FxHashSet<usize>),
}

impl Test {
    fn named(term: &str) -> Option<Self> {
        use Rarity::{Common, MythicRare, Rare, Special, Uncommon};
        Some(match term.to_ascii_lowercase().as_str() {
            "any" => Self::Any,
            "common" => Self::Rarities(&[(Common, 1)]),
            "uncommon" => Self::Rarities(&[(Uncommon, 1)]),
            "rare" => Self::Rarities(&[(Rare, 1)]),
            "mythic" => Self::Rarities(&[(MythicRare, 1)]),
            "special" | "timeshifted" => Self::Rarities(&[(Special, 1)]),
            "raremythic" => Self::Rarities(&[(Rare, 2), (MythicRare, 1)]),
            "uncommonrare" => Self::Rarities(&[(Uncommon, 3), (Rare, 1)]),
            "uncommonraremythic" => Self::Rarities(&[(Uncommon, 4), (Rare, 2), (MythicRare, 1)]),
            "basicland" => Self::BasicLand,
            "land" => Self::Land,
            "dfc" => Self::DoubleFaced,
            _ => return None,
        })
    }

    /// What the pick's weight is multiplied by: 0 if it fails the test.
    fn weight(&self, pick: Pick, sheets: &Sheets<'_>) -> u32 {
        match self {
            Self::Any => 1,
            Self::Rarities(weights) => {
                weights.iter().find(|(rarity, _)| *rarity == pick.rarity).map_or(0, |found| found.1)
            }
            Self::BasicLand => magic::is_basic(sheets.card(pick)).into(),
            Self::Land => sheets.card(pick).card_types.iter().any(|word| word == "Land").into(),
            Self::DoubleFaced => (sheets.cards.layout(pick.card) == Layout::DoubleFaced).into(),
            Self::On(cards) => cards.contains(&pick.card).into(),
        }
    }
}

/// One sheet on which each part has its chance.
fn mix(parts: &[(f64, Sheet)]) -> Sheet {
    let mut mixed = BTreeMap::<Pick, u32>::new();
    for (chance, sheet) in parts.iter().filter(|(chance, _)| *chance > 0.0) {
        let total: f64 = sheet.iter().map(|&(_, weight)| f64::from(weight)).sum();
        for &(pick, weight) in sheet {
            let share = (MIXED_WEIGHT * chance * f64::from(weight) / total).round();
            *mixed.entry(pick).or_default() += (share as u32).max(1);
        }
    }
    mixed.into_iter().collect()
}

/// What stands in the brackets of `term`, if it has the form `function(...)`.
fn arguments<'a>(term: &'a str, function: &str) -> Option<&'a str> {
    let (name, arguments) = term.trim_end_matches('+').strip_suffix(')')?.split_once('(')?;
    name.eq_ignore_ascii_case(function).then_some(arguments)
}

/// Splits at each `separator` that is outside quotes and brackets.
fn split_terms(text: &str, separator: char) -> Vec<&str> {
    let mut is_quoted = false;
    let mut is_bracketed = false;
    let parts = text.split(|c| {
        match c {
            '"' => is_quoted = !is_quoted,
            '(' | ')' if !is_quoted => is_bracketed = c == '(',
            _ => {}
        }
        c == separator && !is_quoted && !is_bracketed
    });
    parts.map(str::trim).filter(|part| !part.is_empty()).collect()
}

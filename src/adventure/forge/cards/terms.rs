//! The text of a booster's slot, such as `Common:!dfc` or `BasicLand M21`.
//!
//! It stands for a sheet: the cards that it can give, with weights. The sheet starts as all the
//! set's cards, or as those that a term such as `fromSheet` names, and each other term then removes
//! cards or scales their weights.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::script::Layout;
use super::scripted::Pick;
use super::sheet::{Art, Sheet, Sheets};
use crate::cards::{Colors, Rarity};

/// Slots of a booster, terms of a slot and `Replace=` lines: each costs a pass over a set.
pub(super) const MOST_PARTS: usize = 32;
/// The terms that say where a slot's cards come from.
const SOURCES: [&str; 3] = ["fromSheet", "wholeSheet", "fromSets"];

/// Reads the slots of one edition.
pub(super) struct Terms<'a> {
    pub(super) sheets: &'a Sheets<'a>,
    /// The edition's position.
    pub(super) own_set: usize,
    /// Most slots of a booster name the same sheet.
    read_sheets: FxHashMap<&'a str, Option<Sheet>>,
}

impl<'a> Terms<'a> {
    pub(super) fn new(sheets: &'a Sheets<'a>, own_set: usize) -> Self {
        Self { sheets, own_set, read_sheets: FxHashMap::default() }
    }

    /// The cards that `term:term:... [SET]` selects; `None` if it is not understood or finds none.
    pub(super) fn select(&mut self, what: &'a str) -> Option<Sheet> {
        let (terms, set) = match split_terms(what.trim_end_matches('+'), ' ')[..] {
            [terms] => (terms, self.own_set),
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
            None => self.set_and_named_cards(set, terms),
        };
        let mut excluded = BTreeSet::new();
        for (_, term) in terms.iter().enumerate().filter(|&(at, _)| Some(at) != source) {
            if let Some(name) = term.strip_prefix('!').and_then(sheet_name) {
                excluded.extend(self.sheets.arts_on(name)?);
                continue;
            }
            let is_negated = term.starts_with('!');
            let test = self.test(term.trim_start_matches('!').trim_end_matches('+'))?;
            sheet.retain_mut(|(pick, weight)| {
                let mut factor = test.weight(*pick, self.sheets);
                if is_negated {
                    factor = u32::from(factor == 0);
                }
                *weight = weight.saturating_mul(factor);
                *weight > 0
            });
        }
        if !excluded.is_empty() {
            self.leave_out(&excluded, &mut sheet, source.and_then(|at| sheet_name(terms[at])));
        }
        Some(sheet)
    }

    /// Takes a card off `sheet` if all its printings there are `excluded`. They are those of the section
    /// `source`, if the sheet is of one, and else all that the set has.
    fn leave_out(&self, excluded: &BTreeSet<Art<'a>>, sheet: &mut Sheet, source: Option<&str>) {
        let on_source = source.and_then(|name| self.sheets.arts_on(name));
        let is_offered = |art: &Art<'a>| on_source.as_ref().is_none_or(|arts| arts.contains(art));
        sheet.retain(|&(pick, _)| {
            let mut arts = self.sheets.arts_of_card(pick);
            arts.retain(|art| art.0 == pick && is_offered(art));
            arts.is_empty() || !arts.iter().all(|art| excluded.contains(art))
        });
    }

    /// The cards of `fromSheet("M21 Lands")` or `fromSets("ICE ALL")`.
    fn source(&mut self, term: &'a str) -> Option<Sheet> {
        if let Some(name) = sheet_name(term) {
            return self.sheet(name).cloned();
        }
        let codes = arguments(term, "fromSets")?.split(['"', ',', ' ']).filter(|it| !it.is_empty());
        let mut sets: Vec<_> =
            codes.map(|code| self.sheets.set_coded(code)).collect::<Option<_>>()?;
        sets.sort_unstable();
        sets.dedup();
        Some(self.whole_sets(&sets))
    }

    /// The set's cards, and those from elsewhere that a `name` among `terms` asks for.
    fn set_and_named_cards(&self, set: usize, terms: &[&str]) -> Sheet {
        let mut sheet = self.whole_sets(&[set]);
        for name in terms.iter().filter_map(|term| names(term)).flatten() {
            let pick =
                self.sheets.scripted.find(name).and_then(|card| self.sheets.pick_of(card, set));
            if let Some(pick) = pick
                && let Err(at) = sheet.binary_search(&(pick, 1))
            {
                sheet.insert(at, (pick, 1));
            }
        }
        sheet
    }

    fn whole_sets(&self, sets: &[usize]) -> Sheet {
        sets.iter().flat_map(|&set| self.sheets.printed_in(set)).map(|&pick| (pick, 1)).collect()
    }

    fn test(&mut self, term: &'a str) -> Option<Test> {
        if let Some(names) = names(term) {
            let cards = names.into_iter().map(|name| self.sheets.scripted.find(name));
            return Some(Test::On(cards.collect::<Option<_>>()?));
        }
        if let Some(color) = arguments(term, "color") {
            return color.trim_matches(['"', ' ']).parse().ok().map(Test::Color);
        }
        match Test::named(term) {
            Some(test) => Some(test),
            None => Some(Test::On(self.source(term)?.iter().map(|(pick, _)| pick.card).collect())),
        }
    }

    pub(super) fn sheet(&mut self, name: &'a str) -> Option<&Sheet> {
        self.read_sheets.entry(name).or_insert_with(|| self.sheets.named(name)).as_ref()
    }
}

/// One term of a slot.
enum Test {
    Any,
    Rarities(&'static [(Rarity, u32)]),
    Color(Colors),
    Land,
    DoubleFaced,
    /// On a sheet with these cards.
    On(FxHashSet<usize>),
}

impl Test {
    fn named(term: &str) -> Option<Self> {
        use Rarity::{BasicLand, Common, MythicRare, Rare, Special, Uncommon};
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
            "basicland" => Self::Rarities(&[(BasicLand, 1)]),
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
                weights.iter().find(|(rarity, _)| rarity == pick.rarity).map_or(0, |found| found.1)
            }
            Self::Color(color) => sheets.card(pick).colors.has(*color).into(),
            Self::Land => sheets.card(pick).card_types.iter().any(|word| word == "Land").into(),
            Self::DoubleFaced => (sheets.scripted.layouts[pick.card] == Layout::DoubleFaced).into(),
            Self::On(cards) => cards.contains(&pick.card).into(),
        }
    }
}

/// Whether a slot's text asks for a whole sheet.
pub(super) fn is_whole_sheet(what: &str) -> bool {
    let terms = split_terms(what, ' ').first().map(|terms| split_terms(terms, ':'));
    terms.into_iter().flatten().any(|term| arguments(term, "wholeSheet").is_some())
}

/// The name in `fromSheet("M21 Lands")` or `wholeSheet("M21 Lands")`.
fn sheet_name(term: &str) -> Option<&str> {
    Some(arguments(term, "fromSheet").or_else(|| arguments(term, "wholeSheet"))?.trim_matches('"'))
}

/// The names in `name("Ant", "Bee")`.
fn names(term: &str) -> Option<Vec<&str>> {
    let list = arguments(term, "name").or_else(|| arguments(term, "promo"))?;
    Some(split_terms(list, ',').into_iter().map(|name| name.trim_matches('"')).collect())
}

/// What stands in the brackets of `term`, if it has the form `function(...)`.
fn arguments<'a>(term: &'a str, function: &str) -> Option<&'a str> {
    let (name, arguments) = term.trim_end_matches('+').strip_suffix(')')?.split_once('(')?;
    name.eq_ignore_ascii_case(function).then_some(arguments)
}

/// Splits at each `separator` that is outside quotes and brackets.
pub(super) fn split_terms(text: &str, separator: char) -> Vec<&str> {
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

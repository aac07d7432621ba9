use std::collections::BTreeMap;
use std::ops::{RangeFrom, RangeInclusive, RangeToInclusive};

use super::keys;
use super::types::Type;
use crate::cards::setters::{all, setters};
use crate::cards::{Colors, Date, Rarity};
use crate::formula::Formula;

/// Which cards or items an entry can give. Fields combine with AND and the values of a list with OR; an
/// empty list sets no condition.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct CardFilter {
    /// One card, legal or not, as `Name` or `Name|SET`. Beside other filters, a name that no card
    /// has is looked for within names.
    pub card_name: Option<String>,
    /// The deck to draw from, in place of all legal cards.
    pub source_deck: Option<String>,
    /// The colours that a card may have.
    pub colors: ColorFilter,
    /// Whether the card's colours must be exactly `colors`.
    pub match_all_colors: Option<bool>,
    /// How many colours it may have.
    pub color_type: Option<ColorType>,
    /// The rarities that its printing may have. The built-in ones are written first.
    pub rarity: Vec<Rarity>,
    /// The sets that its printing may be from.
    pub editions: Vec<String>,
    /// The earliest date of its printing's set.
    pub min_date: Option<Date>,
    /// Card types, of which it has one.
    pub card_types: Vec<String>,
    /// Supertypes, of which it has one.
    pub super_types: Vec<String>,
    /// Subtypes, of which it has one.
    pub sub_types: Vec<String>,
    /// Whether its subtypes must be exactly `sub_types`.
    pub match_all_sub_types: Option<bool>,
    /// The mana values that it may have.
    pub mana_costs: Vec<u32>,
    /// Keyword lines, of which it has one, whole or up to the first colon.
    pub key_words: Vec<String>,
    /// `Kind$text` values, of which one is found in its deck hints.
    pub deck_needs: Vec<String>,
    /// A Java pattern that is found in its rules text. `\w`, `\d`, `\s` and `\b` know only ASCII.
    ///
    /// | Construct | Here |
    /// |---|---|
    /// | Classes with ranges and `&&`, groups, greedy and lazy repetition, anchors, `\Q...\E`, character escapes, `\h`, `\v`, `\R`, POSIX classes and general categories in `\p{...}`, the flags `i`, `s` and `m` | As in Java, in linear time |
    /// | Look-around, back-references, atomic groups, possessive repetition | With the feature `lookaround`, which `forge` turns on; otherwise an error that names the construct. A pattern that backtracks too much is an error, never a miss |
    /// | `\G`, `\X`, `\N{...}`, `\b{g}`, scripts and blocks in `\p{...}`, other flags, a repeated look-around, a repeated repetition such as `a{2}{3}`, a reference to a later group | An error |
    ///
    /// Matches differ from Java 17's in these corners:
    ///
    /// - `é` is no word character for `\b`. Java 17 takes it for one there, though not for `\w`.
    /// - A `{2}` with nothing before it to repeat is text, with a warning. Java skips it.
    /// - Under `(?m)`, only `\n` ends a line, and `^` is found in an empty text.
    /// - A back-reference ignores the case of letters beyond ASCII too, and never sees what a
    ///   failed branch captured.
    pub card_text: Option<String>,
    /// Tags, of which it has one.
    pub tags: Vec<String>,
    /// Tags, of which it has all.
    pub all_tags: Vec<String>,
    /// Stats that it has, each within its range.
    pub stats: BTreeMap<String, StatRange>,
    /// A filter that it does not pass (`not`).
    pub except: Option<Box<CardFilter>>,
}

/// The values that a stat may have, ends included. It converts from `2..=5`, `2..` and `..=5`,
/// whose ends may be formulas too: `..="level + 2"`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct StatRange {
    /// The least.
    pub min: Option<Formula>,
    /// The most.
    pub max: Option<Formula>,
}

impl<T: Into<Formula>> From<RangeInclusive<T>> for StatRange {
    fn from(range: RangeInclusive<T>) -> Self {
        let (min, max) = range.into_inner();
        Self { min: Some(min.into()), max: Some(max.into()) }
    }
}

impl<T: Into<Formula>> From<RangeFrom<T>> for StatRange {
    fn from(range: RangeFrom<T>) -> Self {
        Self { min: Some(range.start.into()), max: None }
    }
}

impl<T: Into<Formula>> From<RangeToInclusive<T>> for StatRange {
    fn from(range: RangeToInclusive<T>) -> Self {
        Self { min: None, max: Some(range.end.into()) }
    }
}

/// The `colors` of a [`CardFilter`]. The default sets no condition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ColorFilter {
    /// A coloured card passes if all its colours are among these.
    pub listed: Colors,
    /// Whether colourless cards pass.
    pub colorless: bool,
    /// Whether the player's colours are added to those listed (`colorID`).
    pub player: bool,
}

/// How many colours a card has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ColorType {
    /// Any number.
    Any,
    /// None.
    Colorless,
    /// One.
    MonoColor,
    /// Two or more.
    MultiColor,
}

/// Which boosters a `cardPackShop` entry can give. The default is those of any permitted set.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BoosterFilter {
    /// If set, a booster of this colour in place of a set's.
    pub color: Option<Colors>,
    /// If not empty, the sets to choose among.
    pub editions: Vec<String>,
    /// Otherwise, the first year of release (`startDate`).
    pub start_year: Option<u16>,
    /// And the last (`endDate`).
    pub end_year: Option<u16>,
    /// The [kind](crate::CardSet::booster_kinds) of booster (`booster`), if not the set's usual one.
    pub kind: Option<String>,
}

impl CardFilter {
    /// A filter that every legal card passes.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        card_name(name: impl Into<String>) = Some(name.into());
        source_deck(path: impl Into<String>) = Some(path.into());
        colors(colors: impl Into<ColorFilter>) = colors.into();
        match_all_colors(exact: bool) = Some(exact);
        color_type(color_type: ColorType) = Some(color_type);
        rarity(rarities: impl IntoIterator<Item = impl Into<Rarity>>) = built_in_first(all(rarities));
        editions(codes: impl IntoIterator<Item = impl Into<String>>) = all(codes);
        min_date(date: Date) = Some(date);
        card_types(words: impl IntoIterator<Item = impl Into<String>>) = all(words);
        super_types(words: impl IntoIterator<Item = impl Into<String>>) = all(words);
        sub_types(words: impl IntoIterator<Item = impl Into<String>>) = all(words);
        match_all_sub_types(exact: bool) = Some(exact);
        mana_costs(values: impl IntoIterator<Item = u32>) = values.into_iter().collect();
        key_words(words: impl IntoIterator<Item = impl Into<String>>) = all(words);
        deck_needs(needs: impl IntoIterator<Item = impl Into<String>>) = all(needs);
        card_text(pattern: impl Into<String>) = Some(pattern.into());
        tags(words: impl IntoIterator<Item = impl Into<String>>) = all(words);
        all_tags(words: impl IntoIterator<Item = impl Into<String>>) = all(words);
        except(filter: CardFilter) = Some(Box::new(filter));
    }

    /// Adds a stat that it has, within `range`: `.stat("level", 2..=5)`.
    #[must_use]
    pub fn stat(mut self, name: impl Into<String>, range: impl Into<StatRange>) -> Self {
        self.stats.insert(name.into(), range.into());
        self
    }

    /// The filter as an entry of type `kind` applies it: without the keys that do nothing there,
    /// without the blank texts that code can give it, and with each key that it leaves out taken
    /// from the `outer` filter of a union.
    pub(crate) fn as_applied(&self, kind: Type, outer: Option<&Self>) -> Self {
        let mut applied = Self::default();
        for key in keys::FILTER.iter().filter(|key| key.applies_to(kind)) {
            if let Some(outer) = outer {
                key.copy(outer, &mut applied);
            }
            key.copy(self, &mut applied);
        }
        applied
    }
}

/// The order in which a list of rarities is kept and written. Saved offers know their table by a
/// hash of its written text, so the order must never change.
pub(super) fn built_in_first(mut rarities: Vec<Rarity>) -> Vec<Rarity> {
    crate::sort::by_key(&mut rarities, Rarity::is_own);
    rarities
}

impl ColorFilter {
    /// The player's colours and no others: `"colors": ["colorID"]`.
    pub const PLAYER: Self = Self { listed: Colors::COLORLESS, colorless: false, player: true };

    pub(crate) fn is_set(self) -> bool {
        self != Self::default()
    }
}

impl From<Colors> for ColorFilter {
    fn from(listed: Colors) -> Self {
        Self { listed, colorless: listed.is_empty(), player: false }
    }
}

impl ColorType {
    pub(crate) const ALL: [Self; 4] =
        [Self::Any, Self::Colorless, Self::MonoColor, Self::MultiColor];

    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Any => "Any",
            Self::Colorless => "Colorless",
            Self::MonoColor => "MonoColor",
            Self::MultiColor => "MultiColor",
        }
    }
}

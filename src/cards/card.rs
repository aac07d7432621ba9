use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;

use super::setters::{all, setters};
use super::{CardId, Colors, Rarity};
use crate::loose;
use crate::text::Escaped;

/// The facts of a card that rewards can ask about. Only the name is needed.
///
/// ```
/// use spoils::{Card, Colors, Printing, Rarity};
///
/// let drake = Card::new("Ember Drake")
///     .colors(Colors::RED)
///     .type_line("Legendary Creature — Dragon")
///     .printing(Printing::new("OLD", Rarity::Rare).number("12"));
/// assert_eq!(drake.sub_types, ["Dragon"]);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Card<'a> {
    /// The name; `A // B` for a split card.
    pub name: Cow<'a, str>,
    /// What grants hand back. Without it, they give the card's position in its database.
    pub id: Option<CardId>,
    /// Names that also find the card, such as those of its faces.
    pub other_names: Vec<Cow<'a, str>>,
    /// Its colours, not its colour identity.
    pub colors: Colors,
    /// What `manaCosts` tests.
    pub mana_value: u32,
    /// Words such as `Legendary`. `Basic` marks the lands that `deckCard` leaves out.
    pub super_types: Vec<Cow<'a, str>>,
    /// Words such as `Creature`.
    pub card_types: Vec<Cow<'a, str>>,
    /// Words such as `Dragon`.
    pub sub_types: Vec<Cow<'a, str>>,
    /// Keyword lines, such as `Flying` or `Cycling:2`.
    pub keywords: Vec<Cow<'a, str>>,
    /// The rules text, which `cardText` searches.
    pub text: Cow<'a, str>,
    /// What `deckNeeds` tests, each as `Kind$value`, such as `Ability$Graveyard`.
    pub deck_hints: Vec<Cow<'a, str>>,
    /// Whether it is played for ante, which keeps it out of random pools by default.
    pub ante: bool,
    /// Whether it works only in Commander, which keeps it out of random pools by default.
    pub commander_only: bool,
    /// Whether it is a digital rebalance of another card.
    pub rebalanced: bool,
    /// Where it was printed. With none, it has one [`Rarity::Unrated`] printing in no set.
    pub printings: Vec<Printing<'a>>,
    /// The game's own words for it, such as `fire`, which `tags` and `allTags` test.
    pub tags: Vec<Cow<'a, str>>,
    /// The game's own numbers for it, such as `level`, for `stats` and `weightBy`. Each is finite.
    pub stats: BTreeMap<Cow<'a, str>, f64>,
    /// The colours of its cost, if it has none for being devoid. Forge's filters go by these.
    pub devoid_of: Colors,
}

// Its stats are finite, and so each is equal to itself.
impl Eq for Card<'_> {}

impl<'a> Card<'a> {
    /// A card with a name and nothing else.
    pub fn new(name: impl Into<Cow<'a, str>>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    setters! {
        id(id: CardId) = Some(id);
        colors(colors: Colors) = colors;
        mana_value(mana_value: u32) = mana_value;
        text(text: impl Into<Cow<'a, str>>) = text.into();
        other_names(names: impl IntoIterator<Item = impl Into<Cow<'a, str>>>) = all(names);
        super_types(words: impl IntoIterator<Item = impl Into<Cow<'a, str>>>) = all(words);
        card_types(words: impl IntoIterator<Item = impl Into<Cow<'a, str>>>) = all(words);
        sub_types(words: impl IntoIterator<Item = impl Into<Cow<'a, str>>>) = all(words);
        keywords(lines: impl IntoIterator<Item = impl Into<Cow<'a, str>>>) = all(lines);
        deck_hints(hints: impl IntoIterator<Item = impl Into<Cow<'a, str>>>) = all(hints);
        tags(words: impl IntoIterator<Item = impl Into<Cow<'a, str>>>) = all(words);
    }

    /// Adds a stat, such as `.stat("level", 3)`.
    #[must_use]
    pub fn stat(mut self, name: impl Into<Cow<'a, str>>, value: impl Into<f64>) -> Self {
        self.stats.insert(name.into(), value.into());
        self
    }

    /// Adds a printing.
    #[must_use]
    pub fn printing(mut self, printing: Printing<'a>) -> Self {
        self.printings.push(printing);
        self
    }

    /// Adds a printing in no set, for a game that has rarities but no sets.
    #[must_use]
    pub fn rarity(self, rarity: impl Into<Rarity>) -> Self {
        self.printing(Printing::new("", rarity))
    }

    /// The rarity of each printing, in order.
    pub(crate) fn rarities(&self) -> impl Iterator<Item = &Rarity> {
        self.printings.iter().map(|printing| &printing.rarity)
    }
}

/// One appearance of a card in a set.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a printing")]
#[non_exhaustive]
pub struct Printing<'a> {
    /// The set's code.
    #[serde(deserialize_with = "loose::or_default")]
    pub set: Cow<'a, str>,
    /// Its rarity there.
    #[serde(deserialize_with = "super::card_serde::rarity")]
    pub rarity: Rarity,
    /// Its collector number, which may hold letters.
    #[serde(deserialize_with = "loose::text")]
    pub number: Cow<'a, str>,
    /// Whether it only arises during play, which makes this printing not legal.
    #[serde(deserialize_with = "loose::or_default")]
    pub conjured: bool,
}

impl<'a> Printing<'a> {
    /// A printing with no collector number.
    pub fn new(set: impl Into<Cow<'a, str>>, rarity: impl Into<Rarity>) -> Self {
        Self { set: set.into(), rarity: rarity.into(), ..Self::default() }
    }

    /// Sets the collector number.
    #[must_use]
    pub fn number(self, number: impl Into<Cow<'a, str>>) -> Self {
        Self { number: number.into(), ..self }
    }
}

/// Writes `Name (SET, rarity, variant)`, leaving out what the card or item lacks.
pub(crate) fn write_card(
    f: &mut fmt::Formatter<'_>,
    name: &str,
    [set, rarity]: [&str; 2],
    variant: Option<&str>,
) -> fmt::Result {
    let rarity = if rarity == Rarity::Unrated.as_str() { "" } else { rarity };
    let mut details = vec![set, rarity, variant.unwrap_or_default()];
    details.retain(|detail| !detail.is_empty());
    if details.is_empty() {
        return write!(f, "{}", Escaped(name));
    }
    write!(f, "{} ({})", Escaped(name), Escaped(&details.join(", ")))
}

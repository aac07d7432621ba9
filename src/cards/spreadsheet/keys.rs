//! The columns that cards and items have, and what a cell in each does.

use super::numbers::DecimalMark;
use crate::cards::card_keys::card_keys;
use crate::cards::{Card, CardId, Colors, Item, ItemId, Printing};
use crate::diagnostic::{Code, Diagnostic};
use crate::limits;
use crate::loose;

/// A header, and how a filled cell under it goes into a record.
pub(super) type Key<T> = (&'static str, fn(&mut T, Value<'_>) -> Result<(), Diagnostic>);

/// Other headers that people give these columns.
const ALIASES: &[(&str, &str)] =
    &[("color", "colors"), ("colour", "colors"), ("colours", "colors"), ("tag", "tags")];

/// The keys whose cells are numbers, and so show the sheet's decimal mark as stats do.
pub(super) const NUMBER_KEYS: [&str; 4] = ["cost", "goldModifier", "cardRewardBonus", "manaValue"];

/// What a row becomes.
pub(super) trait Record: Sized + 'static {
    const KEYS: &'static [Key<Self>];

    fn blank() -> Self;

    fn add_stat(&mut self, name: &str, value: f64);

    fn key(header: &str) -> Option<&'static Key<Self>> {
        let header = letters(header);
        let alias = ALIASES.iter().find(|(alias, _)| *alias == header);
        let wanted = alias.map_or(&*header, |(_, key)| key);
        Self::KEYS.iter().find(|(key, _)| key.eq_ignore_ascii_case(wanted))
    }
}

/// Whether `header` is one slip of the hand from `key`. Short words are that near by chance.
pub(super) fn is_slip_for(header: &str, key: &str) -> bool {
    key.len() > 3 && header.len() < 30 && strsim::osa_distance(&letters(header), &letters(key)) == 1
}

/// What `Mana value`, `mana_value` and `manaValue` have in common.
fn letters(header: &str) -> String {
    header.replace(|c: char| c.is_whitespace() || c == '_' || c == '-', "").to_ascii_lowercase()
}

/// A card's own columns, and then those of the row's printing.
macro_rules! card_columns {
    ($($field:ident: $type:ty = $key:literal ($read:literal, $schema:expr $(, $cell:ident)?) $doc:literal;)*) => {
        &[
            $($(($key, |card, value| set(&mut card.$field, value.$cell()?)),)?)*
            ("set", |card, value| set(&mut printing(card).set, value.string()?)),
            ("number", |card, value| set(&mut printing(card).number, value.string()?)),
            ("conjured", |card, value| set(&mut printing(card).conjured, value.flag()?)),
            ("rarity", |card, value| set(&mut printing(card).rarity, value.string()?)),
        ]
    };
}

impl Record for Card<'static> {
    const KEYS: &'static [Key<Self>] = card_keys!(card_columns);

    fn blank() -> Self {
        Self::default()
    }

    fn add_stat(&mut self, name: &str, value: f64) {
        self.stats.insert(name.to_owned().into(), value);
    }
}

/// A row is one printing.
fn printing<'a>(card: &'a mut Card<'static>) -> &'a mut Printing<'static> {
    if card.printings.is_empty() {
        card.printings = vec![Printing::default()];
    }
    &mut card.printings[0]
}

impl Record for Item {
    const KEYS: &'static [Key<Self>] = &[
        ("name", |item, value| set(&mut item.name, value.string()?)),
        ("id", |item, value| set(&mut item.id, Some(ItemId::new(value.id()?)))),
        ("tags", |item, value| set(&mut item.tags, value.words()?)),
        ("description", |item, value| set(&mut item.description, value.string()?)),
        ("iconName", |item, value| set(&mut item.icon, value.string()?)),
        ("cost", |item, value| {
            item.origin.states_cost = true;
            set(&mut item.cost, value.whole(limits::AMOUNT)?)
        }),
        ("equipmentSlot", |item, value| set(&mut item.slot, Some(value.string()?))),
        ("questItem", |item, value| set(&mut item.quest_item, value.flag()?)),
        ("unique", |item, value| set(&mut item.unique, value.flag()?)),
        ("cardRewardBonus", |item, value| set(&mut item.card_reward_bonus, value.count()?)),
        ("goldModifier", |item, value| {
            set(&mut item.gold_modifier, Some(value.number()?).filter(|&by| by > 0.0))
        }),
        ("rarity", |item, value| set(&mut item.rarity, value.text.into())),
    ];

    fn blank() -> Self {
        Self::new("")
    }

    fn add_stat(&mut self, name: &str, value: f64) {
        self.stats.insert(name.to_owned(), value);
    }
}

fn set<T>(field: &mut T, value: T) -> Result<(), Diagnostic> {
    *field = value;
    Ok(())
}

/// A filled cell.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    pub(super) text: &'a str,
    pub(super) mark: DecimalMark,
}

impl Value<'_> {
    fn string<T: From<String>>(self) -> Result<T, Diagnostic> {
        Ok(self.text.to_owned().into())
    }

    fn words<T: From<String>>(self) -> Result<Vec<T>, Diagnostic> {
        Ok(self.list(&['|', ',', '\n']))
    }

    /// A name may hold a comma, so in a cell that has a `|`, only that parts them.
    fn names<T: From<String>>(self) -> Result<Vec<T>, Diagnostic> {
        if self.text.contains('|') { Ok(self.list(&['|'])) } else { self.words() }
    }

    fn list<T: From<String>>(self, separators: &[char]) -> Vec<T> {
        let parts = self.text.split(separators).map(str::trim).filter(|part| !part.is_empty());
        parts.map(|part| part.to_owned().into()).collect()
    }

    fn colors(self) -> Result<Colors, Diagnostic> {
        self.text.replace('|', ",").parse()
    }

    fn flag(self) -> Result<bool, Diagnostic> {
        match self.text.to_lowercase().as_str() {
            "true" | "yes" | "y" | "x" | "1" => Ok(true),
            "false" | "no" | "n" | "0" => Ok(false),
            _ => Err(self.expected("`true` or `false`")),
        }
    }

    fn number(self) -> Result<f64, Diagnostic> {
        self.mark.read(self.text)
    }

    fn whole(self, most: u32) -> Result<u32, Diagnostic> {
        let number = self.mark.read_whole(self.text)?;
        if number.fract() != 0.0 || !(0.0..=most.into()).contains(&number) {
            return Err(self.expected(&format!("a whole number from 0 to {most}")));
        }
        Ok(number as u32)
    }

    fn count(self) -> Result<u32, Diagnostic> {
        self.whole(u32::MAX)
    }

    fn card_id(self) -> Result<Option<CardId>, Diagnostic> {
        Ok(Some(CardId::new(self.id()?)))
    }

    fn id(self) -> Result<u64, Diagnostic> {
        if self.text.contains("E+") {
            let help = "the spreadsheet has rounded it; format the column as text";
            return Err(self.expected("a whole number in full").with_help(help));
        }
        // A float holds too few digits for the largest ids, so it is the second resort.
        let exact = self.text.parse().ok();
        let id = exact.or_else(|| {
            loose::parse_whole(&self.mark.read_whole(self.text).ok()?.to_string())
                .filter(|&id: &u64| id < 1 << 53)
        });
        id.ok_or_else(|| self.expected("a whole number"))
    }

    fn expected(self, what: &str) -> Diagnostic {
        let found: String = self.text.chars().take(60).collect();
        Diagnostic::error(Code::InvalidValue, format!("expected {what}, found `{found}`"))
    }
}

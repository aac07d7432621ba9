//! The forms that a key's value can have: how each is read, written and described.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use super::key::{About, Key, read_keys, write_keys};
use super::write::Written;
use super::{ColorFilter, ColorType};
use crate::cards::{Colors, Date, DeckLine, Rarity};
use crate::diagnostic::{Code, Diagnostic, Log};
use crate::json::Json;
use crate::limits;
use crate::text::same_word;

/// A way of writing a value.
pub(crate) trait Form: 'static {
    type Value;

    const SHAPE: &'static Shape;

    /// `None` if the value says nothing, as a blank name does, or is wrong, which is logged.
    fn read(json: Json<'_>, log: &mut Log) -> Option<Self::Value>;

    fn write(value: &Self::Value) -> Written;

    /// The value without the blank texts that code can give and [`read`](Self::read) leaves out.
    fn without_blanks(value: Self::Value) -> Option<Self::Value> {
        Some(value)
    }
}

/// A form as the schema and the lints see it.
#[cfg_attr(not(feature = "schema"), allow(dead_code))]
pub(crate) enum Shape {
    Flag,
    Whole {
        least: u32,
        most: u32,
    },
    Number {
        least: f64,
        most: f64,
    },
    Text,
    Date,
    Type,
    Rarity,
    ColorType,
    /// Colours as a filter lists them.
    FilterColor,
    /// One colour, or none.
    Color,
    Entry,
    UnionMember,
    List(&'static Shape),
    /// An object with keys of the first shape, and values of the second.
    Map(&'static Shape, &'static Shape),
    Object {
        keys: fn() -> Vec<About>,
        other_keys: OtherKeys,
    },
}

/// `true` or `false`.
pub(crate) struct Flag;

impl Form for Flag {
    type Value = bool;
    const SHAPE: &'static Shape = &Shape::Flag;

    fn read(json: Json<'_>, log: &mut Log) -> Option<bool> {
        log.keep(json.flag())
    }

    fn write(value: &bool) -> Written {
        Written::Flag(*value)
    }
}

/// A whole number, with both bounds included.
pub(crate) struct Whole<const LEAST: u32, const MOST: u32>;

pub(crate) type Amount = Whole<0, { limits::AMOUNT }>;

impl<const LEAST: u32, const MOST: u32> Form for Whole<LEAST, MOST> {
    type Value = u32;
    const SHAPE: &'static Shape = &Shape::Whole { least: LEAST, most: MOST };

    fn read(json: Json<'_>, log: &mut Log) -> Option<u32> {
        log.keep(json.whole(LEAST..=MOST))
    }

    fn write(value: &u32) -> Written {
        Written::Whole((*value).into())
    }
}

/// A year, where 0 stands for none.
pub(super) struct Year;

impl Form for Year {
    type Value = u16;
    const SHAPE: &'static Shape = Whole::<0, 9999>::SHAPE;

    fn read(json: Json<'_>, log: &mut Log) -> Option<u16> {
        log.keep(json.whole(0..=9999)).filter(|&year| year > 0)
    }

    fn write(value: &u16) -> Written {
        Written::Whole((*value).into())
    }
}

/// A chance. One over 1 is let through, since compiling warns of it.
pub(super) struct Probability;

impl Form for Probability {
    type Value = f64;
    const SHAPE: &'static Shape = &Shape::Number { least: 0.0, most: 1.0 };

    fn read(json: Json<'_>, log: &mut Log) -> Option<f64> {
        let probability = log.keep(json.number())?;
        if probability < 0.0 {
            log.push(json.expected("a probability from 0 to 1"));
            return None;
        }
        Some(probability)
    }

    fn write(value: &f64) -> Written {
        Written::Number(*value)
    }
}

/// Text without its outer spaces.
pub(crate) struct Name;

pub(crate) type Names = List<Name>;

impl Form for Name {
    type Value = String;
    const SHAPE: &'static Shape = &Shape::Text;

    fn read(json: Json<'_>, log: &mut Log) -> Option<String> {
        log.keep(json.name()).and_then(Self::without_blanks)
    }

    fn write(value: &String) -> Written {
        Written::text(value)
    }

    fn without_blanks(name: String) -> Option<String> {
        Some(name).filter(|name| !name.trim().is_empty())
    }
}

/// Text in which every space counts.
pub(super) struct Pattern;

impl Form for Pattern {
    type Value = String;
    const SHAPE: &'static Shape = &Shape::Text;

    fn read(json: Json<'_>, log: &mut Log) -> Option<String> {
        log.keep(json.text()).map(str::to_owned)
    }

    fn write(value: &String) -> Written {
        Written::text(value)
    }

    fn without_blanks(pattern: String) -> Option<String> {
        Some(pattern).filter(|pattern| !pattern.is_empty())
    }
}

impl Form for Date {
    type Value = Self;
    const SHAPE: &'static Shape = &Shape::Date;

    fn read(json: Json<'_>, log: &mut Log) -> Option<Self> {
        log.keep(json.parse())
    }

    fn write(value: &Self) -> Written {
        Written::text(value)
    }
}

impl Form for Rarity {
    type Value = Self;
    const SHAPE: &'static Shape = &Shape::Rarity;

    fn read(json: Json<'_>, log: &mut Log) -> Option<Self> {
        log.keep(json.parse())
    }

    fn write(value: &Self) -> Written {
        Written::text(value)
    }
}

impl Form for ColorType {
    type Value = Self;
    const SHAPE: &'static Shape = &Shape::ColorType;

    fn read(json: Json<'_>, log: &mut Log) -> Option<Self> {
        let word = log.keep(json.text())?;
        let found = Self::ALL.into_iter().find(|known| same_word(known.as_str(), word));
        if found.is_none() {
            let fault = json.error(Code::InvalidValue, format!("unknown `colorType` `{word}`"));
            log.push(fault.expecting(word, &Self::ALL.map(Self::as_str)));
        }
        found
    }

    fn write(value: &Self) -> Written {
        Written::text(value.as_str())
    }
}

impl Form for ColorFilter {
    type Value = Self;
    const SHAPE: &'static Shape = &Shape::List(&Shape::FilterColor);

    fn read(json: Json<'_>, log: &mut Log) -> Option<Self> {
        // Forge reads `"wu"` as two colours. Longer runs would pass words such as "grub".
        const MOST_LETTERS: usize = 2;
        let mut filter = Self::default();
        for (json, word) in color_words(json, log) {
            match Colors::from_word(word, MOST_LETTERS) {
                Ok(Colors::COLORLESS) => filter.colorless = true,
                Ok(colors) => filter.listed |= colors,
                Err(_) if same_word(word, "colorID") => filter.player = true,
                Err(fault) => log.push(fault.suggest(word, ["colorID"]).at(json.location())),
            }
        }
        Some(filter)
    }

    fn write(filter: &Self) -> Written {
        let mut words: Vec<&str> = filter.listed.names().collect();
        if filter.colorless {
            words.push("colorless");
        }
        if filter.player {
            words.push("colorID");
        }
        Written::List(words.into_iter().map(Written::text).collect())
    }
}

/// A list of colours, of which only the first counts.
pub(super) struct FirstColor;

impl Form for FirstColor {
    type Value = Colors;
    const SHAPE: &'static Shape = &Shape::List(&Shape::Color);

    fn read(json: Json<'_>, log: &mut Log) -> Option<Colors> {
        let words = color_words(json, log);
        if let Some(&(second, _)) = words.get(1) {
            log.push(
                second.warning(Code::UnusedField, "a booster takes only the first of `colors`"),
            );
        }
        let &(first, word) = words.first()?;
        log.keep(Colors::from_word(word, 1).map_err(|fault| fault.at(first.location())))
    }

    fn write(color: &Colors) -> Written {
        ColorFilter::write(&(*color).into())
    }
}

/// Each word of a list of colours, with the element that holds it, since commas may part several.
fn color_words<'a>(list: Json<'a>, log: &mut Log) -> Vec<(Json<'a>, &'a str)> {
    let mut words = Vec::new();
    for json in list.elements() {
        let Some(text) = log.keep(json.text()) else { continue };
        for word in text.split(',').filter(|word| !word.trim().is_empty()) {
            words.push((json, word));
        }
    }
    words
}

impl Form for DeckLine {
    type Value = Self;
    const SHAPE: &'static Shape = &Shape::Text;

    fn read(json: Json<'_>, log: &mut Log) -> Option<Self> {
        let line = log.keep(json.text())?;
        log.keep(DeckLine::read(line.trim(), |_| json.location()))
    }

    fn write(line: &Self) -> Written {
        Written::Text(format!("{} {}", line.count, line.card))
    }
}

/// A weight for each of some rarities.
pub(super) struct RarityWeights;

impl Form for RarityWeights {
    type Value = BTreeMap<Rarity, u32>;
    const SHAPE: &'static Shape = &Shape::Map(&Shape::Rarity, Amount::SHAPE);

    fn read(json: Json<'_>, log: &mut Log) -> Option<Self::Value> {
        let object = json.object(log);
        let mut weights = BTreeMap::new();
        for field in log.keep(object)?.fields() {
            let rarity = field.key.parse().map_err(|it: Diagnostic| it.at(field.key_location()));
            let rarity = log.keep(rarity);
            let weight = Amount::read(field.value, log);
            let Some((rarity, weight)) = rarity.zip(weight) else { continue };
            if weights.insert(rarity, weight).is_some() {
                let message = format!("`{rarity}` is given twice; this one wins");
                log.push(Diagnostic::warning(Code::DuplicateKey, message).at(field.key_location()));
            }
        }
        Some(weights)
    }

    fn write(weights: &Self::Value) -> Written {
        let field = |(rarity, weight): (&Rarity, _)| (rarity.to_string(), Amount::write(weight));
        Written::Object(weights.iter().map(field).collect())
    }
}

/// A list, or one value that stands for a list of one.
pub(crate) struct List<F>(PhantomData<F>);

impl<F: Form> Form for List<F> {
    type Value = Vec<F::Value>;
    const SHAPE: &'static Shape = &Shape::List(F::SHAPE);

    fn read(json: Json<'_>, log: &mut Log) -> Option<Self::Value> {
        let mut values = Vec::new();
        for element in json.elements() {
            if let Some(value) = F::read(element, log) {
                values.push(value);
            }
        }
        Some(values).filter(|values| !values.is_empty())
    }

    fn write(values: &Self::Value) -> Written {
        Written::List(values.iter().map(F::write).collect())
    }

    fn without_blanks(values: Self::Value) -> Option<Self::Value> {
        let kept: Vec<_> = values.into_iter().filter_map(F::without_blanks).collect();
        Some(kept).filter(|kept| !kept.is_empty())
    }
}

/// A struct that is written as an object with keys of its own.
pub(crate) trait Keyed: Sized + 'static {
    const KEYS: &'static [Key<Self>];

    const OTHER_KEYS: OtherKeys = OtherKeys::Refused;

    /// Its value before any key is read.
    fn blank() -> Self;
}

/// What becomes of the keys that an object does not declare.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum OtherKeys {
    Refused,
    /// They are the game's, but for those that look like a slip.
    Ignored,
}

/// The object of a [`Keyed`] struct.
pub(crate) struct Part<T>(PhantomData<T>);

impl<T: Keyed> Form for Part<T> {
    type Value = T;
    const SHAPE: &'static Shape = &Shape::Object {
        keys: || T::KEYS.iter().map(|key| key.about).collect(),
        other_keys: T::OTHER_KEYS,
    };

    fn read(json: Json<'_>, log: &mut Log) -> Option<T> {
        let object = json.object(log);
        let object = log.keep(object)?;
        let names: Vec<&str> = T::KEYS.iter().map(|key| key.about.name).collect();
        match T::OTHER_KEYS {
            OtherKeys::Refused => object.deny_unknown(&names, log),
            OtherKeys::Ignored => object.warn_of_slips(&names, log),
        }
        let mut part = T::blank();
        read_keys(T::KEYS, &object, &mut part, log);
        Some(part)
    }

    fn write(part: &T) -> Written {
        Written::Object(write_keys(T::KEYS, part))
    }
}

//! The forms that a key's value can have: how each is read, written and described.

mod colors;
mod numbers;
mod objects;

use std::marker::PhantomData;

pub(super) use colors::FirstColor;
pub(crate) use numbers::{Amount, Integer, Whole};
pub(super) use numbers::{OrFormula, OrRange, Probability, Weight, Year};
pub(crate) use objects::{Keyed, Map, OtherKeys, Part};

use super::key::About;
use super::write::Written;
use crate::cards::{Date, DeckLine, Rarity};
use crate::diagnostic::Log;
use crate::json::Json;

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
pub(crate) enum Shape {
    Flag,
    Whole {
        least: i64,
        most: i64,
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
    /// The keys of a filter, alone.
    Filter,
    Formula,
    /// A formula in quotes, where a plain number has a shape of its own.
    FormulaText,
    /// A list of two formulas.
    Range,
    /// A value of the first shape, or of the second.
    Either(&'static Shape, &'static Shape),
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

/// A rarity of the game's own is left for compiling to look up.
impl Form for Rarity {
    type Value = Self;
    const SHAPE: &'static Shape = &Shape::Rarity;

    fn read(json: Json<'_>, log: &mut Log) -> Option<Self> {
        let name = log.keep(json.name())?;
        if name.is_empty() {
            log.push(json.expected("a rarity"));
            return None;
        }
        // RON and TOML may write a built-in one as `mythic_rare`.
        Some(Self::named(&json.word(&name)).cloned().unwrap_or_else(|| name.into()))
    }

    fn write(rarity: &Self) -> Written {
        Written::text(rarity.as_str())
    }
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

//! The forms of colours.

use super::{Form, Shape};
use crate::cards::Colors;
use crate::diagnostic::{Code, Log};
use crate::json::Json;
use crate::spec::write::Written;
use crate::spec::{ColorFilter, ColorType};
use crate::text::same_word;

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
pub(in crate::spec) struct FirstColor;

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

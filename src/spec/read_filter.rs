//! Reading the fields that choose cards and boosters.

use super::{BoosterFilter, CardFilter, ColorFilter, ColorType, forge_dialect};
use crate::cards::{Colors, Rarity};
use crate::diagnostic::{Code, Diagnostic, Log};
use crate::json::{Json, Object};
use crate::text::same_word;

/// Forge reads `"wu"` as two colours. Longer runs would pass words such as "grub" as colours.
const MOST_COLOR_LETTERS: usize = 2;

pub(super) fn card_filter(entry: &Object<'_>, log: &mut Log) -> Box<CardFilter> {
    Box::new(CardFilter {
        card_name: entry.name("cardName", log),
        source_deck: entry.name("sourceDeck", log),
        colors: color_filter(entry, log),
        match_all_colors: entry.read("matchAllColors", log, Json::flag),
        color_type: entry.get("colorType").and_then(|json| color_type(json, log)),
        rarity: entry.items("rarity").filter_map(|json| rarity(json, log)).collect(),
        editions: entry.names("editions", log),
        min_date: entry.get("minDate").and_then(|json| {
            if json.text().is_ok_and(|text| text.trim().parse::<u16>().is_ok()) {
                let warning = json.warning(Code::ForgeDiffers, "Forge reads a bare year as today");
                log.push(warning.with_help("add the month, as in `2021-01`"));
            }
            log.keep(json.parse())
        }),
        card_types: entry.names("cardTypes", log),
        super_types: entry.names("superTypes", log),
        sub_types: entry.names("subTypes", log),
        match_all_sub_types: entry.read("matchAllSubTypes", log, Json::flag),
        mana_costs: entry.list("manaCosts", log, |json| json.whole(0..=u32::MAX)),
        key_words: entry.names("keyWords", log),
        deck_needs: entry.names("deckNeeds", log),
        card_text: entry.read("cardText", log, Json::text).map(str::to_owned),
    })
}

pub(super) fn booster_filter(entry: &Object<'_>, log: &mut Log) -> BoosterFilter {
    let mut year = |key| entry.read(key, log, |json| json.whole(0..=9999)).filter(|&year| year > 0);
    let (start_year, end_year) = (year("startDate"), year("endDate"));
    let words = color_words(entry, log);
    if let Some(&(json, _)) = words.get(1) {
        log.push(json.warning(Code::UnusedField, "a booster takes only the first of `colors`"));
    }
    let color = words.first().and_then(|&(json, word)| {
        let read = Colors::from_word(word, 1).map_err(|fault| fault.at(json.location()));
        log.keep(read)
    });
    BoosterFilter { color, editions: entry.names("editions", log), start_year, end_year }
}

fn color_words<'a>(entry: &Object<'a>, log: &mut Log) -> Vec<(Json<'a>, &'a str)> {
    let mut words = Vec::new();
    for json in entry.items("colors") {
        let Some(text) = log.keep(json.text()) else { continue };
        log.extend(forge_dialect::check_color(json));
        words.extend(
            text.split(',').filter(|word| !word.trim().is_empty()).map(|word| (json, word)),
        );
    }
    words
}

fn color_filter(entry: &Object<'_>, log: &mut Log) -> ColorFilter {
    let mut filter = ColorFilter::default();
    for (json, word) in color_words(entry, log) {
        match Colors::from_word(word, MOST_COLOR_LETTERS) {
            Ok(Colors::COLORLESS) => filter.colorless = true,
            Ok(colors) => filter.listed |= colors,
            Err(_) if same_word(word, "colorID") => filter.player = true,
            Err(fault) => log.push(fault.suggest(word, ["colorID"]).at(json.location())),
        }
    }
    filter
}

fn color_type(json: Json<'_>, log: &mut Log) -> Option<ColorType> {
    let word = log.keep(json.text())?;
    let Some(read) = ColorType::ALL.into_iter().find(|known| same_word(known.as_str(), word))
    else {
        let fault = json.error(Code::InvalidValue, format!("unknown `colorType` `{word}`"));
        log.push(fault.expecting(word, &ColorType::ALL.map(ColorType::as_str)));
        return None;
    };
    if read.as_str() != word {
        let message = format!("Forge fails on the `colorType` `{word}`");
        let warning = Diagnostic::warning(Code::ForgeRefuses, message).at(json.location());
        log.push(warning.with_help(format!("write `{}`", read.as_str())));
    }
    Some(read)
}

fn rarity(json: Json<'_>, log: &mut Log) -> Option<Rarity> {
    let read = log.keep(json.parse())?;
    log.extend(forge_dialect::check_rarity(json, read));
    Some(read)
}

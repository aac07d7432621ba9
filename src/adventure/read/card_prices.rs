//! `world/cardprices.txt`: a `Name=price` on each line, and comments after `//`.

use super::find_file;
use crate::adventure::files::Files;
use crate::diagnostic::{Code, Diagnostic, Log};
use crate::resolve::price_list::ListedPrice;

/// A line that cannot be read is a warning, since its card still has the price of its rarity.
pub(super) fn read(files: &Files, log: &mut Log) -> Vec<ListedPrice> {
    let Ok(Some(source)) = find_file(files, "world/cardprices.txt", log) else { return Vec::new() };
    let mut prices = Vec::new();
    for line in source.text().split(['\n', '\r']).map(str::trim) {
        if let Some(comment) = line.strip_prefix("//") {
            if comment.replace(' ', "").eq_ignore_ascii_case("fluctuation:true") {
                let message = "Forge varies these prices at random; here they are as listed";
                log.push(Diagnostic::note(Code::ForgeDiffers, message).at(source.locate(line)));
            }
        } else if let Some((name, gold)) = name_and_price(line) {
            prices.push(ListedPrice { name: name.to_owned(), gold, location: source.locate(name) });
        } else if !line.is_empty() {
            let message = "expected a card's name, `=` and a whole number of gold";
            log.push(Diagnostic::warning(Code::InvalidValue, message).at(source.locate(line)));
        }
    }
    prices
}

fn name_and_price(line: &str) -> Option<(&str, u64)> {
    let (name, price) = line.rsplit_once('=')?;
    let gold: u32 = price.trim().parse().ok()?;
    Some((name.trim(), gold.into()))
}

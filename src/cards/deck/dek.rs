//! MTGO's `.dek` files: one flat list of `<Cards Quantity="4" Sideboard="false" Name=".." />`.

use super::heading::Section;
use super::list::Builder;
use super::{Deck, DeckLine, read_count};
use crate::diagnostic::{Code, Diagnostic, Error, Source};

pub(super) fn read(source: &Source) -> Result<Deck, Error> {
    let text = source.text().trim_end();
    if !text.ends_with("</Deck>") {
        let fault = Diagnostic::error(Code::Syntax, "this XML is not a whole `.dek` file of MTGO")
            .with_help("export the deck again, or as text");
        return Err(fault.at(source.locate(&text[text.len()..])).into());
    }
    let mut deck = Builder::default();
    for tag in text.split('<').filter(|tag| tag.split_whitespace().next() == Some("Cards")) {
        let (Some(name), Some(count)) = (attribute(tag, "Name"), attribute(tag, "Quantity")) else {
            let fault =
                Diagnostic::error(Code::MissingField, "`Cards` needs `Name` and `Quantity`");
            return Err(fault.at(source.locate(tag)).into());
        };
        let count = read_count(count).map_err(|fault| fault.at(source.locate(count)))?;
        let line =
            DeckLine { location: source.locate(name), ..DeckLine::new(count, unescape(name)) };
        let is_side = attribute(tag, "Sideboard").is_some_and(|it| it.eq_ignore_ascii_case("true"));
        deck.add(if is_side { Section::Sideboard } else { Section::Main }, line)?;
    }
    deck.finish(source)
}

fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    // Between the quotes, what leads up to a value and the value take turns.
    let mut pieces = tag.split('"');
    while let (Some(before), Some(value)) = (pieces.next(), pieces.next()) {
        if before.trim_end().trim_end_matches('=').split_whitespace().last() == Some(name) {
            return Some(value);
        }
    }
    None
}

fn unescape(text: &str) -> String {
    let text = text.replace("&quot;", "\"").replace("&apos;", "'").replace("&#39;", "'");
    text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
}

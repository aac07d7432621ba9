//! MTGO's `.dek` files: one flat list of `<Cards Quantity="4" Sideboard="false" Name=".." />`.

use super::heading::Section;
use super::list::Builder;
use super::{Deck, DeckLine, read_count};
use crate::diagnostic::{Code, Diagnostic, Error, Location, Source};
use crate::xml;

pub(super) fn read(source: &Source) -> Result<Deck, Error> {
    let document = xml::parse(source)?;
    let root = document.root_element();
    if !root.has_tag_name("Deck") {
        let fault = Diagnostic::error(Code::Syntax, "this XML is not a `.dek` file of MTGO")
            .with_help("export the deck again, or as text");
        return Err(fault.at(Location::new(source, root.range())).into());
    }
    let mut deck = Builder::default();
    for cards in root.descendants().filter(|node| node.has_tag_name("Cards")) {
        let (Some(name), Some(count)) =
            (cards.attribute_node("Name"), cards.attribute_node("Quantity"))
        else {
            let fault =
                Diagnostic::error(Code::MissingField, "`Cards` needs `Name` and `Quantity`");
            return Err(fault.at(Location::new(source, cards.range())).into());
        };
        let count = read_count(count.value())
            .map_err(|fault| fault.at(Location::new(source, count.range_value())))?;
        let location = Location::new(source, name.range_value());
        let line = DeckLine { location, ..DeckLine::new(count, name.value()) };
        let is_side =
            cards.attribute("Sideboard").is_some_and(|it| it.eq_ignore_ascii_case("true"));
        deck.add(if is_side { Section::Sideboard } else { Section::Main }, line)?;
    }
    deck.finish(source)
}

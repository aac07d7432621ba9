//! From cards as authors ask for them to printings.

use super::{Catalogue, PrintingIx, Scope};
use crate::cards::{Deck, DeckLine};
use crate::diagnostic::Log;
use crate::limits;

/// The sets for which Arena has a code of its own, each with the usual one.
const ARENA_CODES: [(&str, &str); 2] = [("DAR", "DOM"), ("CONF", "CON")];

/// A card as authors ask for it: `Name`, then any of `|SET`, `|art` and `|[number]`.
pub(crate) struct Request<'a> {
    pub(crate) name: &'a str,
    pub(crate) set: Option<&'a str>,
    pub(crate) art: Option<usize>,
    pub(crate) number: Option<&'a str>,
}

impl<'a> Request<'a> {
    pub(crate) fn parse(text: &'a str, catalogue: &Catalogue) -> Self {
        let mut parts = text.split('|').map(str::trim).peekable();
        let name = parts.next().unwrap_or_default();
        // The set may be left out, as in `Mountain|2`, but a game may also number its sets.
        let is_set = |part: &&str| {
            let is_art_or_number = part.parse::<usize>().is_ok() || part.starts_with('[');
            !(is_art_or_number || part.starts_with('{')) || catalogue.find_set(part).is_some()
        };
        let set = parts.next_if(is_set).filter(|set| !set.is_empty()).map(|code| {
            let usual =
                ARENA_CODES.iter().find(|(in_arena, _)| in_arena.eq_ignore_ascii_case(code));
            let is_known = |code: &str| catalogue.find_set(code).is_some();
            usual.filter(|(_, usual)| !is_known(code) && is_known(usual)).map_or(code, |it| it.1)
        });
        let art = parts.clone().find_map(|part| part.parse().ok());
        let number = parts.find_map(|part| part.strip_prefix('[')?.strip_suffix(']'));
        Self { name, set, art, number }
    }
}

impl Scope<'_> {
    /// The printing that `text` asks for, or the card's preferred one if there is no such.
    pub(crate) fn find(self, text: &str) -> Option<PrintingIx> {
        let catalogue = self.catalogue();
        let request = Request::parse(text, catalogue);
        let card = catalogue.find_card(request.name)?;
        let preferred = self.legal.preferred(card);
        let set = match request.set {
            Some(code) => catalogue.find_set(code),
            // An art or a number alone is one of the preferred set.
            None if request.art.is_some() || request.number.is_some() => {
                Some(catalogue.printing(preferred).set)
            }
            None => None,
        };
        let in_set =
            || catalogue.printings_of(card).filter(|&p| Some(catalogue.printing(p).set) == set);
        let by_number = in_set().find(|&p| Some(catalogue.card_ref(p).number()) == request.number);
        let by_art = || in_set().nth(request.art?.checked_sub(1)?);
        Some(by_number.or_else(by_art).or_else(|| in_set().next()).unwrap_or(preferred))
    }

    /// One printing for each copy, in the order of the lines. Unknown cards are reported and left
    /// out, and so is all of a deck that is past the limit.
    pub(crate) fn copies<'a>(
        self,
        lines: impl IntoIterator<Item = &'a DeckLine>,
        log: &mut Log,
    ) -> Vec<PrintingIx> {
        let catalogue = self.catalogue();
        let mut copies = Vec::new();
        for line in lines {
            if copies.len() as u64 + u64::from(line.count) > limits::DECK_CARDS {
                log.push(Deck::too_large().at(line.location.clone()));
                return Vec::new();
            }
            // `Sword (II)` may be a card's whole name, and not a sword of the set II.
            let whole_name =
                line.as_written.as_deref().filter(|it| catalogue.find_card(it).is_some());
            let text = whole_name.unwrap_or(&line.card);
            let request = Request::parse(text, catalogue);
            let fault = match self.find(text) {
                Some(printing) => {
                    copies.extend(std::iter::repeat_n(printing, line.count as usize));
                    request.set.and_then(|code| {
                        catalogue.set_of_card(catalogue.card_of(printing), code).err()
                    })
                }
                None => Some(catalogue.unknown_card(request.name)),
            };
            log.extend(fault.map(|fault| fault.at(line.location.clone())));
        }
        copies
    }
}

//! What Arena and deck sites write after a card's name.
//!
//! ```text
//! Gear Smith (NEW) 2                          Arena
//! Gear Smith (NEW) 2 *F* #Ramp                Moxfield
//! Gear Smith (new) 2 *F* [Ramp] ^Have,#0f0^   Archidekt
//! Gear Smith <showcase> [NEW] (F)             MTGGoldfish
//! Gear Smith (NEW:2) *CMDR*                   TappedOut
//! ```
//!
//! These parts are taken off from the right, for as long as one is found. A name may itself end in
//! brackets, as `Hazmat Suit (Used)` does, so brackets hold a set only if they hold a likely code.

use super::heading::Section;

/// A card's name, and what was written after it.
#[derive(Default)]
pub(super) struct Exported<'a> {
    name: &'a str,
    set: Option<&'a str>,
    number: Option<&'a str>,
    /// Where a mark or a category puts the card.
    pub(super) section: Option<Section>,
}

impl<'a> Exported<'a> {
    pub(super) fn read(text: &'a str) -> Self {
        /// No site writes this many, and each one costs a pass over the line.
        const MOST_PARTS: usize = 32;

        let mut card = Self { name: text, ..Self::default() };
        // Forge's own form, `Name|SET`, has none of these parts.
        if text.contains('|') {
            return card;
        }
        for _ in 0..MOST_PARTS {
            let Some(rest) = card.take_last_part() else { break };
            card.name = rest.trim_end();
        }
        card
    }

    /// The card in Forge's form, as [`DeckLine::card`](super::DeckLine::card) holds it.
    pub(super) fn request(&self) -> String {
        let name = self.name;
        match (self.set, self.number) {
            (Some(set), Some(number)) => format!("{name}|{set}|[{number}]"),
            (Some(set), None) => format!("{name}|{set}"),
            (None, _) => name.to_owned(),
        }
    }

    /// Notes what the last part says, and returns the text before it.
    fn take_last_part(&mut self) -> Option<&'a str> {
        if let Some((rest, mark)) = enclosed(self.name, " *", '*') {
            self.section = Section::named(mark).or(self.section);
            return Some(rest);
        }
        if let Some((rest, _)) = enclosed(self.name, " ^", '^').or(enclosed(self.name, " <", '>')) {
            return Some(rest);
        }
        if let Some((rest, inside)) = enclosed(self.name, " [", ']') {
            self.read_square_brackets(inside);
            return Some(rest);
        }
        if let Some(rest) = self.take_printing() {
            return Some(rest);
        }
        // `Agent #7` is a name. A tag that starts with a digit has a word too, or follows another part.
        let (rest, tag) = self.name.rsplit_once(" #")?;
        let may_start_with_digit = self.set.is_none()
            && (tag.contains(char::is_alphabetic) || rest.contains(" (") || rest.contains(" #"));
        (may_start_with_digit || tag.starts_with(|c: char| c == '!' || c.is_alphabetic()))
            .then_some(rest)
    }

    /// MTGGoldfish's set, or Archidekt's categories, of which the first decides.
    fn read_square_brackets(&mut self, inside: &'a str) {
        let first = inside.split(',').next().unwrap_or(inside);
        let category = first.split('{').next().unwrap_or(first);
        if let Some(section) = Section::named(category).filter(|&it| it != Section::Metadata) {
            // Archidekt also has categories such as `Tokens` for cards that make them.
            if section != Section::Ignored || category.eq_ignore_ascii_case("maybeboard") {
                self.section = Some(section);
            }
        } else if is_set_code(inside) {
            self.set = Some(inside);
        }
        if first.contains("{noDeck}") && self.section != Some(Section::Sideboard) {
            self.section = Some(Section::Ignored);
        }
    }

    /// `(SET) 2`, `(SET:2)`, `(SET)`, or MTGGoldfish's `(F)` for a foil.
    fn take_printing(&mut self) -> Option<&'a str> {
        if let Some((rest, inside)) = enclosed(self.name, " (", ')') {
            if matches!(inside, "F" | "FE" | "") {
                return Some(rest);
            }
            let (set, number) = inside.split_once(':').unwrap_or((inside, ""));
            if !is_set_code(set) {
                return None;
            }
            self.set = Some(set);
            self.number = Some(number).filter(|number| !number.is_empty());
            return Some(rest);
        }
        let (before, number) = self.name.rsplit_once(' ')?;
        let (rest, set) = enclosed(before.trim_end(), " (", ')')?;
        if !number.contains(|c: char| c.is_ascii_digit()) || set.contains(' ') {
            return None;
        }
        self.set = Some(set).filter(|set| !set.is_empty());
        self.number = Some(number);
        Some(rest)
    }
}

/// If `text` ends in a part between `open` and `close`: what comes before it, and what it holds.
fn enclosed<'a>(text: &'a str, open: &str, close: char) -> Option<(&'a str, &'a str)> {
    text.strip_suffix(close)?.rsplit_once(open)
}

/// Two to eight letters and digits, all in one case.
fn is_set_code(text: &str) -> bool {
    let has_both_cases = text.contains(char::is_uppercase) && text.contains(char::is_lowercase);
    (2..=8).contains(&text.len())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && !has_both_cases
}

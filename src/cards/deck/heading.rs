//! The lines that divide a deck list: Forge's `[Main]`, and the `Sideboard:` of everyone else.

use crate::text::same_word;

/// Where the lines under a heading go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    /// Facts about the deck, of which only the name is read.
    Metadata,
    Main,
    Sideboard,
    Commander,
    /// Part of the sideboard, where Arena lists it a second time.
    Companion,
    /// Planes, tokens, cards under consideration and the like, which are never rewards.
    Ignored,
}

/// The sections of a `.dck` file.
pub(super) const FORGE_SECTIONS: [(&str, Section); 14] = [
    ("metadata", Section::Metadata),
    ("general", Section::Metadata),
    ("main", Section::Main),
    ("sideboard", Section::Sideboard),
    ("commander", Section::Commander),
    ("avatar", Section::Ignored),
    ("planes", Section::Ignored),
    ("schemes", Section::Ignored),
    ("conspiracy", Section::Ignored),
    ("dungeon", Section::Ignored),
    ("attractions", Section::Ignored),
    ("contraptions", Section::Ignored),
    ("shop", Section::Ignored),
    ("quest", Section::Ignored),
];

/// What Arena, MTGO and deck sites call the parts of a deck.
const PLAIN_SECTIONS: [(&[&str], Section); 6] = [
    (&["about"], Section::Metadata),
    (&["deck", "main", "maindeck", "mainboard", "mb"], Section::Main),
    (&["sideboard", "side-board", "sidedeck", "side", "sb"], Section::Sideboard),
    (&["commander", "commanders", "cmdr", "cm"], Section::Commander),
    (&["companion"], Section::Companion),
    (&["maybeboard", "considering", "tokens", "stickers", "attractions"], Section::Ignored),
];

/// Headings that only sort the cards within a section, without any plural `s`.
const GROUPS: [&str; 11] = [
    "artifact",
    "battle",
    "creature",
    "enchantment",
    "instant",
    "land",
    "other",
    "planeswalker",
    "sorcery",
    "sorcerie",
    "spell",
];

impl Section {
    /// The section that Forge's `[name]` opens, or another spelling of the sideboard.
    pub(super) fn in_brackets(name: &str) -> Option<Self> {
        match FORGE_SECTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some(&(_, section)) => Some(section),
            None => Self::named(name).filter(|&section| section == Self::Sideboard),
        }
    }

    /// The section that a word such as `Sideboard` or `SB` names.
    pub(super) fn named(word: &str) -> Option<Self> {
        let (_, section) = PLAIN_SECTIONS
            .iter()
            .find(|(names, _)| names.iter().any(|name| same_word(name, word)))?;
        Some(*section)
    }
}

pub(super) fn is_group(word: &str) -> bool {
    let singular = word.strip_suffix(['s', 'S']).unwrap_or(word);
    GROUPS.iter().any(|group| group.eq_ignore_ascii_case(singular))
}

/// What is left of a possible heading without its ornaments and its count of cards: `Sideboard`,
/// from `// 15 Sideboard`, `SIDEBOARD:`, `== Sideboard ==` or `Sideboard (15 cards)`.
pub(super) fn bare_word(line: &str) -> &str {
    let is_ornament = |c: char| c.is_whitespace() || "/#;:=*~-_()".contains(c);
    let is_count_or_ornament = |c: char| c.is_ascii_digit() || is_ornament(c);
    // With nothing before it, a number is a count of copies: `1 Commander` is a card.
    if line.starts_with(|c: char| c.is_ascii_digit()) {
        return line;
    }
    let word = line.trim_matches(is_count_or_ornament);
    let word = word.strip_suffix("cards").or(word.strip_suffix("Cards")).unwrap_or(word);
    word.trim_end_matches(is_count_or_ornament)
}

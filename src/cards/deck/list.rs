//! Deck lists in text, from Forge, Arena, MTGO and deck sites.
//!
//! One pass reads them all, since their marks do not clash: each line is a heading, a comment or
//! a card, and a card goes to the section of the last heading unless its own line names another.
//! The one doubt is a list with no heading for its sideboard, which is settled at the end.

use rustc_hash::FxHashSet;

use super::exported::Exported;
use super::heading::{FORGE_SECTIONS, Section, bare_word, is_group};
use super::{Deck, DeckLine};
use crate::diagnostic::{Code, Diagnostic, Error, Location, Log, Source};
use crate::limits;

pub(super) fn read(source: &Source) -> Result<Deck, Error> {
    let mut reader = Reader {
        source,
        deck: Builder::default(),
        section: Section::Main,
        unknown_heading: None,
        is_forge: false,
        follows_gap: false,
        blocks: Vec::new(),
    };
    for line in source.text().lines() {
        reader.line(line.trim())?;
    }
    if !reader.is_forge {
        reader.settle_last_block();
    }
    reader.deck.finish(source)
}

struct Reader<'a> {
    source: &'a Source,
    deck: Builder,
    section: Section,
    /// The `[heading]` that the lines are under, if it is unknown and has not been reported.
    unknown_heading: Option<&'a str>,
    /// Whether a heading in brackets has been seen.
    is_forge: bool,
    /// Whether the last line was empty.
    follows_gap: bool,
    /// The positions in the main deck of the cards that come straight after an empty line.
    blocks: Vec<usize>,
}

impl<'a> Reader<'a> {
    /// Fails only past the limit on cards. Other faults are logged.
    fn line(&mut self, line: &'a str) -> Result<(), Diagnostic> {
        let follows_gap = std::mem::replace(&mut self.follows_gap, line.is_empty());
        if line.is_empty() || self.heading(line) {
            return Ok(());
        }
        if line.starts_with(['#', ';']) || line.starts_with("//") {
            return Ok(());
        }
        if follows_gap && !self.is_forge {
            self.start_block();
        }
        match self.section {
            Section::Metadata => self.metadata(line),
            Section::Ignored => self.ignored(line),
            _ => return self.card(line),
        }
        Ok(())
    }

    /// Whether `line` is a heading, which is then followed.
    fn heading(&mut self, line: &'a str) -> bool {
        if let Some(name) = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
            let known = Section::in_brackets(name.trim());
            self.section = known.unwrap_or(Section::Ignored);
            self.unknown_heading = if known.is_none() { Some(line) } else { None };
            self.is_forge = true;
            return true;
        }
        let word = bare_word(line);
        let named = Section::named(word);
        // In Forge's own files `#` and `;` start comments, and a lone word is a card.
        if self.is_forge && (named != Some(Section::Sideboard) || line.starts_with(['#', ';'])) {
            return false;
        }
        if let Some(section) = named {
            self.section = section;
            return true;
        }
        if !is_group(word) {
            return false;
        }
        if matches!(self.section, Section::Metadata | Section::Commander | Section::Companion) {
            self.section = Section::Main;
        }
        true
    }

    /// Sites list the name and the commanders first, and may give the main deck no heading.
    fn start_block(&mut self) {
        let has_ended = match self.section {
            Section::Metadata => true,
            Section::Commander => !self.deck.deck.commander.is_empty(),
            Section::Companion => !self.deck.companions.is_empty(),
            _ => false,
        };
        if has_ended {
            self.section = Section::Main;
        }
        if self.section == Section::Main && !self.deck.deck.main.is_empty() {
            self.blocks.push(self.deck.deck.main.len());
        }
    }

    /// Forge writes `Name=Drakes`, and Arena `Name Drakes`.
    fn metadata(&mut self, line: &str) {
        let separator = if self.is_forge { '=' } else { ' ' };
        if let Some((key, name)) = line.split_once(separator)
            && key.trim().eq_ignore_ascii_case("name")
        {
            self.deck.deck.name = name.trim().to_owned();
        }
    }

    /// Forge's modes keep `Key=value` lines in sections of their own. Anything else under an
    /// unknown heading is likely a card that its author wants in the deck.
    fn ignored(&mut self, line: &str) {
        if line.contains('=') {
            return;
        }
        let Some(heading) = self.unknown_heading.take() else { return };
        let message = format!("the cards under the unknown section `{heading}` are left out");
        let name = heading.trim_matches(['[', ']']).trim();
        let warning = Diagnostic::warning(Code::DeckList, message)
            .with_help("put them under `[Main]`, `[Sideboard]` or `[Commander]`")
            .suggest(name, FORGE_SECTIONS.map(|(known, _)| known));
        self.deck.log.push(warning.at(self.source.locate(heading)));
    }

    fn card(&mut self, mut text: &str) -> Result<(), Diagnostic> {
        let mut section = self.section;
        if let Some((prefix, rest)) = text.split_once(':')
            && let Some(named) = Section::named(prefix).filter(|&it| it != Section::Metadata)
            && (rest.trim_start().starts_with(|c: char| c.is_ascii_digit()) || !self.is_forge)
        {
            section = named;
            text = rest.trim_start();
        }
        let read = DeckLine::read(text, |part| self.source.locate(part));
        let Some(mut line) = self.deck.log.keep(read) else { return Ok(()) };
        let exported = Exported::read(&line.card);
        section = exported.section.unwrap_or(section);
        let request = exported.request();
        if request != line.card {
            line.as_written = Some(std::mem::replace(&mut line.card, request).into());
        }
        self.deck.add(section, line)
    }

    /// MTGO and several sites set the sideboard off by an empty line alone, but people also use
    /// empty lines to group the main deck. The last block is the sideboard only if the list has
    /// just the shape of such an export. Either way, a note says what was done.
    fn settle_last_block(&mut self) {
        let Builder { deck, log, .. } = &mut self.deck;
        let Some(&start) = self.blocks.last() else { return };
        if !deck.sideboard.is_empty() || start >= deck.main.len() {
            return;
        }
        let copies = |lines: &[DeckLine]| lines.iter().map(|line| line.count).sum::<u32>();
        let before = copies(&deck.main[..start]);
        let last = copies(&deck.main[start..]);
        let is_whole_deck = before == 40 || before >= 60;
        let location = deck.main[start].location.clone();
        let note = if self.blocks.len() == 1 && is_whole_deck && last <= 15 {
            deck.sideboard = deck.main.split_off(start);
            Diagnostic::note(
                Code::DeckList,
                "the cards after the empty line are read as the sideboard",
            )
            .with_help("put a line `Sideboard` above them to say so, or `Deck` if they are not")
        } else {
            Diagnostic::note(
                Code::DeckList,
                "the cards after the last empty line are read as part of the main deck",
            )
            .with_help("put a line `Deck` above them to say so, or `Sideboard` if they are not")
        };
        log.push(note.at(location));
    }
}

/// A deck that is being read, with what has been found wrong so far.
#[derive(Default)]
pub(super) struct Builder {
    deck: Deck,
    companions: Vec<DeckLine>,
    cards: u64,
    log: Log,
}

impl Builder {
    pub(super) fn add(&mut self, section: Section, line: DeckLine) -> Result<(), Diagnostic> {
        let lines = match section {
            Section::Main => &mut self.deck.main,
            Section::Sideboard => &mut self.deck.sideboard,
            Section::Commander => &mut self.deck.commander,
            Section::Companion => &mut self.companions,
            Section::Metadata | Section::Ignored => return Ok(()),
        };
        // A line of no copies takes memory too.
        self.cards += u64::from(line.count.max(1));
        if self.cards > limits::DECK_CARDS {
            return Err(Deck::too_large().at(line.location));
        }
        lines.push(line);
        Ok(())
    }

    pub(super) fn finish(self, source: &Source) -> Result<Deck, Error> {
        let Self { mut deck, mut companions, cards, log } = self;
        deck.warnings = log.finish()?;
        // A warning of cards that were left out says more than this would.
        if cards == 0 && deck.warnings.is_empty() {
            let fault = Diagnostic::error(Code::MissingField, "the deck lists no cards")
                .with_help("put lines such as `4 Ember Drake` under `[Main]`");
            return Err(fault.at(Location::new(source, 0..0)).into());
        }
        let in_sideboard: FxHashSet<&str> = deck.sideboard.iter().map(|it| &*it.card).collect();
        companions.retain(|companion| !in_sideboard.contains(&*companion.card));
        deck.sideboard.append(&mut companions);
        // A plane keeps hundreds of decks.
        deck.main.shrink_to_fit();
        Ok(deck)
    }
}

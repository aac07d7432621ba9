//! Joining scripts and editions into a database.

use super::booster::Boosters;
use super::edition::Edition;
use super::script::Script;
use super::scripted::Scripted;
use super::sheet::Sheets;
use crate::cards::MemoryDatabase;
use crate::diagnostic::{Code, Diagnostic, Error, Location, Source};
use crate::formats::{LoadedCards, fail_with_causes};

/// Builds a database from the texts of card scripts and editions, with no disk.
/// [`load_cards`](super::load_cards) does the same for a folder.
///
/// ```
/// let loaded = spoils::formats::forge::CardLoader::new()
///     .script("Name:Ember Drake\nManaCost:3 R\nTypes:Creature Dragon")
///     .edition("[metadata]\nCode=OLD\n[cards]\n12 R Ember Drake")
///     .finish()?;
/// assert_eq!(loaded.cards.cards()[0].mana_value, 4);
/// # Ok::<(), spoils::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct CardLoader {
    scripts: Vec<Script>,
    editions: Vec<Source>,
    warnings: Vec<Diagnostic>,
}

impl CardLoader {
    /// A loader with no scripts or editions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a card script. Of two that give one name, the first counts.
    pub fn script(mut self, source: impl Into<Source>) -> Self {
        match Script::parse(&source.into()) {
            Ok(script) => self.scripts.push(script),
            Err(warning) => self.warnings.push(warning),
        }
        self
    }

    /// Adds an edition file.
    pub fn edition(mut self, source: impl Into<Source>) -> Self {
        self.editions.push(source.into());
        self
    }

    /// Gives the scripted cards that an edition prints, and every edition as a set. A script or
    /// edition that cannot be used becomes a warning.
    ///
    /// # Errors
    /// If that leaves no card. The reasons why files were skipped follow the first diagnostic.
    pub fn finish(self) -> Result<LoadedCards, Error> {
        self.finish_at(Location::default())
    }

    pub(super) fn warning(mut self, warning: Diagnostic) -> Self {
        self.warnings.push(warning);
        self
    }

    pub(super) fn finish_at(self, folder: Location) -> Result<LoadedCards, Error> {
        let Self { scripts, editions, mut warnings } = self;
        let counts = format!("{} usable scripts and {} editions", scripts.len(), editions.len());
        let mut scripted = Scripted::new(scripts, &mut warnings);
        let editions = parse_editions(&editions, &mut warnings);
        let printed = scripted.print(&editions);

        let mut cards = MemoryDatabase::new();
        let mut boosters = Boosters::new(Sheets::new(&scripted, &editions, &printed));
        (0..editions.len()).for_each(|position| cards.insert_set(boosters.set(position)));
        cards.add_all(scripted.into_printed());
        if cards.cards().is_empty() {
            let message = format!("there are no cards: {counts} have no card in common");
            let fault = Diagnostic::error(Code::CardData, message).at(folder);
            return Err(fail_with_causes(fault, warnings));
        }
        Ok(LoadedCards { cards, warnings })
    }
}

/// The editions in the order of their codes. Two with one code become one.
fn parse_editions<'a>(sources: &'a [Source], warnings: &mut Vec<Diagnostic>) -> Vec<Edition<'a>> {
    let mut editions: Vec<_> =
        sources.iter().filter_map(|source| Edition::parse(source, warnings)).collect();
    editions.sort_by_cached_key(|edition| edition.set.code.to_uppercase());
    editions.dedup_by(|later, first| {
        let is_repeat = later.set.code.to_uppercase() == first.set.code.to_uppercase();
        if is_repeat {
            let code = later.metadata("Code").unwrap_or_default();
            let message = format!("another edition has the code `{code}`, and gains these cards");
            let place = later.source.locate(code);
            warnings.push(Diagnostic::warning(Code::DuplicateName, message).at(place));
            first.sections.extend(later.sections.drain(..).filter(|part| !part.is("metadata")));
        }
        is_repeat
    });
    editions
}

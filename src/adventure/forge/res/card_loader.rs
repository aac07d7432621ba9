//! Joining scripts and editions into a database.

use crate::adventure::forge::cards::{Script, database};
use crate::cards::loaded::{LoadedCards, fail_with_causes};
use crate::diagnostic::{Code, Diagnostic, Error, Location, Severity, Source};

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
        self.scripts.extend(Script::parse(&source.into(), &mut self.warnings));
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

    /// Adds a file by `add`, or else a warning of why it could not be read.
    pub(super) fn file(
        mut self,
        file: Result<Source, Error>,
        add: fn(Self, Source) -> Self,
    ) -> Self {
        match file {
            Ok(source) => add(self, source),
            Err(error) => {
                self.warnings.push(error.diagnostics()[0].clone().with_severity(Severity::Warning));
                self
            }
        }
    }

    pub(super) fn finish_at(self, folder: Location) -> Result<LoadedCards, Error> {
        let Self { scripts, editions, mut warnings } = self;
        let counts = format!("{} usable scripts and {} editions", scripts.len(), editions.len());
        let cards = database(scripts, &editions, &mut warnings);
        if cards.cards().is_empty() {
            let message = format!("there are no cards: {counts} have no card in common");
            let fault = Diagnostic::error(Code::CardData, message).at(folder);
            return Err(fail_with_causes(fault, warnings));
        }
        Ok(LoadedCards { cards, warnings })
    }
}

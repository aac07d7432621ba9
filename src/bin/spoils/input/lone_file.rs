//! A reward file that is named by itself, with the rules that it is read by.

use std::path::Path;

use spoils::formats::forge::{self, Drafts};
use spoils::{Game, PlayerTable, Resolver, Source};

use super::game::{GameFiles, errors_outside_tables};
use super::{AreSamples, AuthoredFile, Cards, RuleFiles};
use crate::args::Inputs;
use crate::failure::Failure;
use crate::output::findings;

/// What a lone reward file is compiled against.
#[derive(Clone)]
pub struct Rules {
    pub resolver: Resolver,
    pub relics: Vec<Source>,
    pub are_samples: AreSamples,
    /// There is no game if the file comes with no data of its own.
    pub game: Option<Game>,
}

impl Rules {
    /// `cards` are those of `--cards`, if it is given.
    pub fn of(
        file: &AuthoredFile,
        inputs: &Inputs,
        cards: Option<Cards>,
        drafts: &Drafts,
    ) -> Result<Self, Failure> {
        if let Some(cards) = &cards {
            findings::warn(&cards.res_warnings);
        }
        if !file.has_game(inputs) {
            let cards = cards.map_or_else(|| Cards::load(&[], None), Ok)?;
            let resolver = super::builder(inputs).build(&*cards.database)?;
            super::check_prices(inputs, &resolver)?;
            let relics = RuleFiles::read(inputs, drafts)?.relics();
            return Ok(Self { resolver, relics, are_samples: cards.are_samples, game: None });
        }
        let game = GameFiles { folder: file.game_folder(), open: &[file], drafts }
            .load(inputs, cards.as_ref())?;
        Ok(Self {
            resolver: game.resolver().clone(),
            relics: game.relic_files().to_vec(),
            are_samples: AreSamples::default(),
            game: Some(game),
        })
    }

    /// Compiles the file, and shows its warnings and those of the rules.
    pub fn compile(&self, file: &AuthoredFile, inputs: &Inputs) -> Result<PlayerTable, Failure> {
        if let Some(game) = &self.game {
            show_errors_outside_tables(game, inputs)?;
        }
        let mut warnings = self.resolver.warnings().to_vec();
        let table = match self.game.as_ref().zip(file.game.as_ref()) {
            // A mod may have replaced it.
            Some((game, place)) if file.is_in_place() && !inputs.mods.is_empty() => {
                game.table(place.table_name())?.clone()
            }
            _ => {
                let entries = spoils::parse(&file.source)?;
                warnings.extend(forge::load_decks(&file.path, &entries, &self.resolver)?);
                self.resolver.compile_for_player(&entries)?
            }
        };
        warnings.extend_from_slice(table.warnings());
        findings::warn(&warnings);
        self.are_samples.explain(&warnings);
        Ok(table)
    }
}

/// Fails if the file of `--tables` cannot be read as a whole, since it was asked for by name.
fn show_errors_outside_tables(game: &Game, inputs: &Inputs) -> Result<(), Failure> {
    let errors = errors_outside_tables(game);
    findings::warn(&errors);
    let named = inputs.tables.as_deref().and_then(Path::to_str);
    let is_fatal = errors.iter().any(|error| error.location().file() == named);
    if is_fatal { Err(Failure::AlreadyShown) } else { Ok(()) }
}

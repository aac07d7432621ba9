//! Loading a game: a folder, or the files that options name, with any mods over it.

use std::path::Path;

use rustc_hash::FxHashSet;
use spoils::formats::forge::{self, Drafts, PlaneFolders};
use spoils::{Code, Diagnostic, Game, Places, Severity, Source};

use super::{AuthoredFile, Cards, RuleFiles};
use crate::args::Inputs;
use crate::failure::Failure;
use crate::output::{self, findings};

/// Whether a folder is a game's, and not a plane's.
pub fn is_game(folder: &Path, inputs: &Inputs) -> bool {
    inputs.common.is_none() && PlaneFolders::of_folder(folder).is_none()
}

pub fn refuse_mods(inputs: &Inputs) -> Result<(), Failure> {
    if inputs.mods.is_empty() {
        return Ok(());
    }
    Err(Failure::usage("--mod is for a game's folder, and this is a plane"))
}

/// The files of a game, as far as the command line names them.
#[derive(Clone, Copy)]
pub struct GameFiles<'a> {
    pub folder: Option<&'a Path>,
    /// Files that are taken in place of those in the folder.
    pub open: &'a [&'a AuthoredFile],
    pub drafts: &'a Drafts,
}

impl GameFiles<'_> {
    /// `cards` are those of `--cards`, if it is given.
    pub fn load(self, inputs: &Inputs, cards: Option<&Cards>) -> Result<Game, Failure> {
        let mut builder = Game::builder().rules(super::builder(inputs));
        if let Some(folder) = self.folder {
            builder = builder.folder(folder)?;
        }
        builder = RuleFiles::read(inputs, self.drafts)?.add_to_game(builder);
        if cards.is_some() {
            builder = builder.without("cards");
        }
        for file in self.open {
            builder = file.add_to_game(builder);
        }
        for folder in &inputs.mods {
            builder = builder.folder(folder)?;
        }
        builder = builder.drafts(self.drafts);
        let game = match cards {
            Some(cards) => builder.build_with(&*cards.database)?,
            None => builder.build()?,
        };
        super::check_prices(inputs, game.resolver())?;
        Ok(game)
    }
}

/// The cards of `--cards`, if it is given. A game never gets the samples.
pub fn given_cards(inputs: &Inputs) -> Result<Option<Cards>, Failure> {
    (!inputs.cards.is_empty()).then(|| Cards::load(&inputs.cards, None)).transpose()
}

/// The errors that are in no table, such as the broken syntax of a file of many.
pub fn errors_outside_tables(places: &Places) -> Vec<Diagnostic> {
    let of_tables = places.sources().iter().flat_map(|source| source.table().warnings());
    let of_tables = FxHashSet::from_iter(of_tables.map(Diagnostic::to_string));
    let errors = places.warnings().iter().filter(|it| it.severity() == Severity::Error);
    errors.filter(|error| !of_tables.contains(&error.to_string())).cloned().collect()
}

/// Compiles the tables again if the tables `file` names decks that lie beside it.
pub fn with_decks_beside(file: &Source, places: &Places) -> Result<Places, Failure> {
    let lacks_deck = |it: &Diagnostic| it.code() == Code::UnknownDeck;
    let Some(path) = file.name().filter(|_| places.warnings().iter().any(lacks_deck)) else {
        return Ok(places.clone());
    };
    forge::load_decks(path, &[], places.resolver())?;
    Ok(Places::of_shared_tables(places.resolver()))
}

/// Says so if the folder that is read as a game lies within another.
pub fn mention_outer_game(folder: &Path) {
    if let Some((outer, _)) =
        Game::folder_of(folder.join("config")).filter(|(_, path)| path.contains('/'))
    {
        output::note(&format!(
            "this is read as a game of its own, without the game {} around it",
            outer.display()
        ));
    }
}

/// Says why a folder was read as a plane, if that has found nothing in it.
pub fn mention_empty_plane(places: &Places) {
    if places.sources().is_empty() {
        output::note(
            "this plane has no places; a folder of tables is read as a game unless it or a `common` beside it has a `.tmx` map or one of Forge's lists in `world`",
        );
    }
}

/// For the commands on all of a game's tables: shows the warnings about its config and catalogues, and
/// counts the others.
pub fn mention_warnings(places: &Places) {
    let of_rules = places.resolver().warnings();
    findings::warn(of_rules);
    let others = places
        .warnings()
        .iter()
        .filter(|it| it.severity() == Severity::Warning && !of_rules.contains(it));
    if let count @ 1.. = others.count() {
        output::note(&format!(
            "the tables have {}, which `spoils check` lists",
            output::counted(count, "warning")
        ));
    }
}

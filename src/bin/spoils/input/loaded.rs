//! What `find`, `table`, `diff` and `report` work on: a game, a plane, or a file taken as one.

use std::path::Path;
use std::sync::Once;

use spoils::adventure::{FileKind, Plane};
use spoils::analysis::CheckOptions;
use spoils::formats::forge::{Drafts, PlaneFolders};
use spoils::{Diagnostic, Places, Severity, Source};

use super::checker::all_findings;
use super::game::{self, GameFiles};
use super::lone_file::Rules;
use super::{AreSamples, AuthoredFile, Cards, Checker, Circumstances, RuleFiles, Whole};
use crate::args::{AmountsArg, Inputs};
use crate::failure::Failure;
use crate::output::{self, findings};

/// Some places, with what their cards and relics add.
pub struct Loaded {
    pub places: Places,
    /// The files of item definitions.
    pub relics: Vec<Source>,
    pub are_samples: AreSamples,
    /// Whether Forge's prices, difficulties and wording apply, as they do to a plane and to a reward
    /// file with no data.
    pub is_of_forge: bool,
    res_warnings: Vec<Diagnostic>,
    named: Named,
}

/// What the command line has named.
enum Named {
    Plane,
    Game,
    File(Box<AuthoredFile>),
}

impl Loaded {
    /// The plane in `folder`. The second of the pair knows its enemies and shops.
    pub fn plane(folder: &Path, inputs: &Inputs) -> Result<(Self, Plane), Failure> {
        game::refuse_mods(inputs)?;
        let folders = super::with_common(PlaneFolders::new(folder), inputs);
        let saved = Drafts::new();
        let spec = folders.open(&saved)?;
        let spec = RuleFiles::read(inputs, &saved)?.add_to(spec);
        super::mention_missing_common(&folders);
        let cards = Cards::load(&inputs.cards, super::res_of(&folders))?;
        let plane = spec.compile_with(&*cards.database, super::builder(inputs))?;
        super::check_prices(inputs, plane.resolver())?;
        game::mention_empty_plane(&plane);
        let loaded = Self {
            places: Places::clone(&plane),
            relics: Vec::from_iter(spec.read(super::RELICS)?),
            are_samples: cards.are_samples,
            is_of_forge: true,
            res_warnings: cards.res_warnings,
            named: Named::Plane,
        };
        Ok((loaded, plane))
    }

    pub fn game(
        folder: Option<&Path>,
        open: &[&AuthoredFile],
        inputs: &Inputs,
    ) -> Result<Self, Failure> {
        if let (Some(folder), []) = (folder, open) {
            game::mention_outer_game(folder);
        }
        let cards = game::given_cards(inputs)?;
        let game =
            GameFiles { folder, open, drafts: &Drafts::new() }.load(inputs, cards.as_ref())?;
        Ok(Self {
            places: Places::clone(&game),
            relics: game.relic_files().to_vec(),
            are_samples: AreSamples::default(),
            is_of_forge: false,
            res_warnings: cards.map(|cards| cards.res_warnings).unwrap_or_default(),
            named: Named::Game,
        })
    }

    /// A place for each table of a tables file. An error costs only the entry that it is in.
    pub fn tables(file: AuthoredFile, inputs: &Inputs) -> Result<Self, Failure> {
        if inputs.tables.is_some() {
            return Err(Failure::usage("a tables file takes no other --tables"));
        }
        let mut loaded = Self::game(file.game_folder(), &[&file], inputs)?;
        let is_own = |it: &Diagnostic| it.location().file() == file.source.name();
        let fatal =
            Vec::from_iter(game::errors_outside_tables(&loaded.places).into_iter().filter(is_own));
        if !fatal.is_empty() {
            findings::warn(&fatal);
            return Err(Failure::AlreadyShown);
        }
        loaded.places = game::with_decks_beside(&file.source, &loaded.places)?;
        if file.game.is_some() && inputs.mods.is_empty() {
            let all = &loaded.places;
            let own = all
                .sources()
                .iter()
                .filter(|it| it.location().file().is_none_or(|it| Some(it) == file.source.name()));
            loaded.places =
                Places::new(all.resolver(), own.map(|it| (it.name(), it.table().clone())));
        }
        Ok(Self { named: Named::File(Box::new(file)), ..loaded })
    }

    /// A reward file as one place of this name.
    pub fn rewards(file: AuthoredFile, name: &str, inputs: &Inputs) -> Result<Self, Failure> {
        if let Some(game) = file.game.as_ref().filter(|_| file.kind != Some(FileKind::Rewards)) {
            let (file, folder) = (file.path.display(), game.folder.display());
            return Err(Failure::Usage(format!(
                "{file} is no table; name a table or its game, {folder}"
            )));
        }
        let rules = Rules::of(&file, inputs, game::given_cards(inputs)?, &Drafts::new())?;
        Ok(Self {
            places: Places::new(&rules.resolver, [(name, rules.compile(&file, inputs)?)]),
            relics: rules.relics,
            are_samples: rules.are_samples,
            is_of_forge: rules.game.is_none(),
            res_warnings: Vec::new(),
            named: Named::File(Box::new(file)),
        })
    }

    pub fn any(path: &Path, inputs: &Inputs) -> Result<Self, Failure> {
        Self::named(path, &file_name(path), inputs)
    }

    /// Two versions of one thing, with the mods over the second. Reward files get one owner, whatever
    /// they are called.
    pub fn pair(old: &Path, new: &Path, inputs: &Inputs) -> Result<[Self; 2], Failure> {
        let owner = file_name(new);
        let without_mods = Inputs { mods: Vec::new(), ..inputs.clone() };
        let pair = [Self::named(old, &owner, &without_mods)?, Self::named(new, &owner, inputs)?];
        if old.is_dir() != new.is_dir() {
            return Err(Failure::usage("give two folders or two files, not one of each"));
        }
        if pair[0].is_of_forge != pair[1].is_of_forge {
            return Err(Failure::usage(
                "only one of the two is part of a game; give both their data, as with --config",
            ));
        }
        if pair[0].are_samples != pair[1].are_samples {
            return Err(Failure::usage(
                "only one of the planes lies in a `res` folder; name it with --cards",
            ));
        }
        Ok(pair)
    }

    /// A reward file's place gets the name `owner`.
    fn named(path: &Path, owner: &str, inputs: &Inputs) -> Result<Self, Failure> {
        let loaded = if !path.is_dir() {
            let file = AuthoredFile::new(path, super::read_rewards(path)?, inputs);
            if file.kind == Some(FileKind::Tables) {
                Self::tables(file, inputs)?
            } else {
                Self::rewards(file, owner, inputs)?
            }
        } else if super::is_game(path, inputs) {
            let game = Self::game(Some(path), &[], inputs)?;
            game::mention_warnings(&game.places);
            game
        } else {
            return Ok(Self::plane(path, inputs)?.0);
        };
        let mut tables = loaded.places.sources().iter().map(|source| source.table());
        if inputs.deck.is_none() && tables.any(|table| table.needs_enemy_deck()) {
            output::note("`deckCard` entries pay nothing without --deck");
        }
        if matches!(&loaded.named, Named::File(file) if file.kind == Some(FileKind::Tables)) {
            let warnings =
                loaded.places.warnings().iter().filter(|it| it.severity() != Severity::Error);
            findings::warn(&Vec::from_iter(warnings.cloned()));
        }
        Ok(loaded)
    }

    /// All that `check` finds with no options.
    pub fn check(&self, inputs: &Inputs) -> Result<Vec<Diagnostic>, Failure> {
        let Named::File(file) = &self.named else {
            let options = CheckOptions::new().forge(self.is_of_forge);
            let found = all_findings(&self.places, &self.relics, &self.res_warnings, &options);
            return Ok(options.select(found));
        };
        let options = CheckOptions::new().forge(file.folders.is_plane());
        let mut checked = Checker::new(inputs).check(
            &Whole::around(file, inputs),
            &[file],
            &Drafts::new(),
            &options,
        )?;
        checked.findings.retain(|finding| file.is_concerned_by(finding, inputs));
        Ok(checked.findings)
    }

    /// How a command on all of its places ends: a game with a broken table works, but is not sound.
    pub fn verdict(&self) -> Result<(), Failure> {
        let is_broken =
            !matches!(self.named, Named::Plane) && errors(&self.places).next().is_some();
        if is_broken { Err(Failure::AlreadyShown) } else { Ok(()) }
    }

    pub fn circumstances(&self, inputs: &Inputs) -> Result<Circumstances, Failure> {
        Circumstances::new(inputs, self.places.resolver(), &self.relics)
    }

    /// Says all that bears on a command's figures, and returns the circumstances for them.
    pub fn prepare(&self, inputs: &Inputs) -> Result<Circumstances, Failure> {
        self.show_errors(inputs);
        super::circumstances::check_misses(
            inputs,
            self.places.sources().iter().map(|it| it.table()),
        )?;
        self.are_samples.mention();
        self.circumstances(inputs)
    }

    /// Shows the errors of what could not be read, for the commands that work on the rest.
    pub fn show_errors(&self, inputs: &Inputs) {
        findings::warn(&self.res_warnings);
        let others = Vec::from_iter(errors(&self.places).cloned());
        if !others.is_empty() {
            findings::warn(&others);
            let whole = match self.named {
                Named::Plane => "plane",
                Named::Game => "game",
                Named::File(_) => "file",
            };
            output::note(&format!("the broken parts of the {whole} are left out"));
        }
        if self.is_of_forge {
            mention_amounts(inputs);
        }
    }
}

fn errors(places: &Places) -> impl Iterator<Item = &Diagnostic> {
    places.warnings().iter().filter(|found| found.severity() == Severity::Error)
}

/// Says, once in a run, which of the two rules for amounts a plane's figures follow.
fn mention_amounts(inputs: &Inputs) {
    static SAID: Once = Once::new();
    SAID.call_once(|| {
        output::note(match inputs.amounts {
            AmountsArg::Documented => {
                "amounts are as Forge's wiki documents them; --amounts forge gives Forge's own"
            }
            AmountsArg::Forge => "amounts are Forge's own, as --amounts forge asks",
        });
    });
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

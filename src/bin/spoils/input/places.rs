//! What `find`, `table`, `diff` and `report` work on: a plane, or a file of rewards or tables taken as one.

use std::path::Path;
use std::sync::Once;

use rustc_hash::FxHashSet;
use spoils::adventure::{FileKind, Plane};
use spoils::analysis::{self, CheckOptions};
use spoils::carddef::equipment::Relics;
use spoils::formats::forge::{self, Drafts, PlaneFolders};
use spoils::{Diagnostic, MemoryDatabase, Places, Severity, Source};

use super::{AreSamples, AuthoredFile, Cards, Checker, Circumstances, RuleFiles};
use crate::args::{AmountsArg, Inputs};
use crate::failure::Failure;
use crate::output::{self, findings};

/// A plane, or a file taken as one, with what its cards and relics add.
pub struct LoadedPlane {
    pub places: Places,
    /// Its item definitions, or those of `--relics`.
    pub relics: Option<Source>,
    pub are_samples: AreSamples,
    res_warnings: Vec<Diagnostic>,
    /// The file that is taken as a plane, if it is one.
    file: Option<AuthoredFile>,
}

impl LoadedPlane {
    /// The plane in `folder`. The second of the pair knows its enemies and shops.
    pub fn load(folder: &Path, inputs: &Inputs) -> Result<(Self, Plane), Failure> {
        let folders = super::with_common(PlaneFolders::new(folder), inputs);
        let saved = Drafts::new();
        let spec = folders.open(&saved)?;
        let spec = RuleFiles::read(inputs, &saved)?.add_to(spec);
        super::mention_missing_common(&folders);
        let cards = Cards::load(&inputs.cards, super::res_of(&folders))?;
        let plane = spec.compile_with(&*cards.database, super::builder(inputs));
        super::check_prices(inputs, plane.resolver())?;
        let loaded = Self {
            places: Places::clone(&plane),
            relics: spec.read(super::RELICS)?,
            are_samples: cards.are_samples,
            res_warnings: cards.res_warnings,
            file: None,
        };
        Ok((loaded, plane))
    }

    /// A reward file becomes one place, and a tables file one for each table.
    pub fn load_any(path: &Path, inputs: &Inputs) -> Result<Self, Failure> {
        Self::load_as(path, &file_name(path), inputs)
    }

    /// Two versions of one thing. Reward files get one owner, whatever they are called.
    pub fn load_pair(old: &Path, new: &Path, inputs: &Inputs) -> Result<[Self; 2], Failure> {
        let owner = file_name(new);
        let pair = [Self::load_as(old, &owner, inputs)?, Self::load_as(new, &owner, inputs)?];
        if old.is_dir() != new.is_dir() {
            return Err(Failure::usage("give two planes or two files, not one of each"));
        }
        if pair[0].are_samples != pair[1].are_samples {
            return Err(Failure::usage(
                "only one of the planes lies in a `res` folder; name it with --cards",
            ));
        }
        Ok(pair)
    }

    fn load_as(path: &Path, owner: &str, inputs: &Inputs) -> Result<Self, Failure> {
        if path.is_dir() {
            return Ok(Self::load(path, inputs)?.0);
        }
        let file = AuthoredFile::new(path, super::read_rewards(path)?, inputs);
        let rules = RuleFiles::read(inputs, &Drafts::new())?;
        let relics = rules.relics.clone();
        let Cards { database, are_samples, mut res_warnings } = Cards::load(&inputs.cards, None)?;
        let places = if file.kind == Some(FileKind::Tables) {
            Self::tables_of(&file, rules, &database, inputs)?
        } else {
            let entries = spoils::parse(&file.source)?;
            let resolver = rules.resolver(inputs, &database)?;
            res_warnings.extend(forge::load_decks(path, &entries, &resolver)?);
            Places::new(&resolver, [(owner, resolver.compile_for_player(&entries)?)])
        };
        if inputs.deck.is_none() && places.sources().iter().any(|it| it.table().needs_enemy_deck())
        {
            output::note("`deckCard` entries pay nothing without --deck");
        }
        let warnings = places.warnings().iter().filter(|it| it.severity() != Severity::Error);
        findings::warn(&Vec::from_iter(warnings.cloned()));
        Ok(Self { places, relics, are_samples, res_warnings, file: Some(file) })
    }

    /// Reads a tables file as a plane's is read, so that an error costs only the entry that it is in.
    fn tables_of(
        file: &AuthoredFile,
        rules: RuleFiles,
        cards: &MemoryDatabase,
        inputs: &Inputs,
    ) -> Result<Places, Failure> {
        if rules.tables.is_some() {
            return Err(Failure::usage("a tables file takes no other --tables"));
        }
        let alone =
            AuthoredFile { folders: PlaneFolders::of_lone_file(&file.path), ..file.clone() };
        let spec = alone.add_to(rules.add_to(alone.folders.open(&Drafts::new())?));
        let plane = spec.compile_with(cards, super::builder(inputs));
        super::check_prices(inputs, plane.resolver())?;
        let places = Places::of_shared_tables(plane.resolver());
        let in_entries = FxHashSet::from_iter(errors(&places).map(Diagnostic::to_string));
        let fatal = Vec::from_iter(
            errors(&plane).filter(|it| !in_entries.contains(&it.to_string())).cloned(),
        );
        if !fatal.is_empty() {
            findings::warn(&fatal);
            return Err(Failure::AlreadyShown);
        }
        Ok(places)
    }

    /// All that `check` finds with no options.
    pub fn check(&self, inputs: &Inputs) -> Result<Vec<Diagnostic>, Failure> {
        let Self { places, relics, res_warnings, .. } = self;
        let Some(file) = &self.file else {
            let options = CheckOptions::new().forge(true);
            return Ok(options.select(Self::findings(
                places,
                relics.as_ref(),
                res_warnings,
                &options,
            )));
        };
        let options = CheckOptions::new().forge(file.folders.is_plane());
        let mut checked =
            Checker::new(inputs).check(&file.folders, &[file], &Drafts::new(), &options)?;
        checked
            .findings
            .retain(|it| !file.folders.is_plane() || it.location().file() == file.source.name());
        Ok(checked.findings)
    }

    /// How a command on all of its places ends: a file with a broken table works, but is not sound.
    pub fn verdict(&self) -> Result<(), Failure> {
        let is_broken = self.file.is_some() && errors(&self.places).next().is_some();
        if is_broken { Err(Failure::AlreadyShown) } else { Ok(()) }
    }

    /// All that is wrong with a plane, its relics and the `res` folder of its cards.
    pub(super) fn findings(
        places: &Places,
        relics: Option<&Source>,
        res_warnings: &[Diagnostic],
        options: &CheckOptions,
    ) -> Vec<Diagnostic> {
        let mut found = analysis::check_plane(places, options);
        found.extend(relics.into_iter().flat_map(|it| Relics::check(it, places.resolver())));
        found.extend_from_slice(res_warnings);
        found
    }

    pub fn circumstances(&self, inputs: &Inputs) -> Result<Circumstances, Failure> {
        Circumstances::new(inputs, self.places.resolver(), self.relics.as_ref())
    }

    /// Says all that bears on a command's figures, and returns the circumstances for them.
    pub fn prepare(&self, inputs: &Inputs) -> Result<Circumstances, Failure> {
        self.show_errors(inputs)?;
        super::circumstances::check_misses(
            inputs,
            self.places.sources().iter().map(|it| it.table()),
        )?;
        self.are_samples.mention();
        self.circumstances(inputs)
    }

    /// For the commands that work on what could be read: shows the errors of what could not. One
    /// in the config is the end, since every pool would be wrong.
    pub fn show_errors(&self, inputs: &Inputs) -> Result<(), Failure> {
        findings::warn(&self.res_warnings);
        let is_config =
            |file: &Path| file.ends_with("config.json") || inputs.config.as_deref() == Some(file);
        let (fatal, others): (Vec<_>, Vec<_>) = errors(&self.places)
            .cloned()
            .partition(|error| error.location().file().map(Path::new).is_some_and(is_config));
        if !fatal.is_empty() {
            findings::warn(&fatal);
            return Err(Failure::AlreadyShown);
        }
        if !others.is_empty() {
            findings::warn(&others);
            let whole = if self.file.is_some() { "file" } else { "plane" };
            output::note(&format!("the broken parts of the {whole} are left out"));
        }
        mention_amounts(inputs);
        Ok(())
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

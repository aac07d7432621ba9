//! Checking games, planes and files, once or many times. What an edit left alone is not worked out again.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use spoils::adventure::{FileKind, Plane, PlaneSpec, Recompiler};
use spoils::analysis::{self, CheckOptions};
use spoils::carddef::equipment::Relics;
use spoils::formats::forge::{Drafts, PlaneFolders};
use spoils::{Code, Diagnostic, MemoryDatabase, Places, Resolver, Severity, Source};

use super::game::{self, GameFiles};
use super::lone_file::Rules;
use super::{AreSamples, AuthoredFile, Cards, Circumstances, RuleFiles};
use crate::args::Inputs;
use crate::failure::Failure;

pub struct Checker<'a> {
    inputs: &'a Inputs,
    /// By the `res` that they come from, if `--cards` is not given.
    cards: HashMap<Option<PathBuf>, Cards>,
    planes: HashMap<PlaneFolders, Recompiler<Rc<MemoryDatabase>>>,
    /// The rules of reward files that lie in no game, and what they were made from.
    lone_rules: Option<(RuleFiles, Rules)>,
}

/// What some files are checked as part of.
#[derive(Clone, PartialEq)]
pub enum Whole {
    /// A plane, or the folder of a lone file that has no game.
    Plane(PlaneFolders),
    /// A game's folder, or else only the files that options name.
    Game(Option<PathBuf>),
}

impl Whole {
    pub fn around(file: &AuthoredFile, inputs: &Inputs) -> Self {
        if file.has_game(inputs) {
            Self::Game(file.game_folder().map(Path::to_owned))
        } else {
            Self::Plane(file.folders.clone())
        }
    }

    pub fn plane(&self) -> Option<&PlaneFolders> {
        match self {
            Self::Plane(folders) => Some(folders).filter(|folders| folders.is_plane()),
            Self::Game(_) => None,
        }
    }
}

/// What a check found, and what it compiled on the way.
#[derive(Default)]
pub struct Checked {
    pub findings: Vec<Diagnostic>,
    pub are_samples: AreSamples,
    /// Absent if a fault kept the check from getting so far.
    pub compiled: Option<Compiled>,
}

impl Checked {
    /// Whether an error, as in a config, ended the check before it came to the tables.
    pub fn is_cut_short(&self) -> bool {
        self.compiled.is_none() && self.findings.iter().any(|it| it.severity() == Severity::Error)
    }
}

pub struct Compiled {
    pub resolver: Resolver,
    pub files: PlaneSpec,
    pub plane: Option<Arc<Plane>>,
    pub relics: Vec<Source>,
    /// Whether it is a plane, or a reward file with no data.
    pub is_of_forge: bool,
}

impl<'a> Checker<'a> {
    pub fn new(inputs: &'a Inputs) -> Self {
        Self { inputs, cards: HashMap::new(), planes: HashMap::new(), lone_rules: None }
    }

    /// All findings of the game or the plane, with these `files` in it. Or, of a reward file or a card
    /// file that comes alone.
    pub fn check(
        &mut self,
        whole: &Whole,
        files: &[&AuthoredFile],
        drafts: &Drafts,
        options: &CheckOptions,
    ) -> Result<Checked, Failure> {
        let outcome = match (whole, files) {
            (Whole::Plane(_), [file]) if file.kind == Some(FileKind::Cards) => {
                check_cards(&file.source)
            }
            (_, [file]) if self.is_checked_alone(file) => self.check_rewards(file, drafts, options),
            (Whole::Game(folder), open) => {
                self.check_game(GameFiles { folder: folder.as_deref(), open, drafts }, options)
            }
            (Whole::Plane(folders), _) => self.check_plane(folders, files, drafts, options),
        };
        match outcome {
            // A fault in a config or a deck is a finding too.
            Err(Failure::Input(error)) if error.code() != Code::Io => {
                Ok(Checked { findings: error.diagnostics().to_vec(), ..Checked::default() })
            }
            Ok(checked) => Ok(Checked { findings: options.select(checked.findings), ..checked }),
            Err(failure) => Err(failure),
        }
    }

    /// Forgets what may have been made of `file`, which has changed on the disk and has no links in its path.
    pub fn forget(&mut self, file: &Path) {
        self.lone_rules = None;
        let has_cards_there = |source: &PathBuf| {
            let source = source.canonicalize().unwrap_or_else(|_| source.clone());
            file == source
                || ["cardsfolder", "editions"]
                    .iter()
                    .any(|part| file.starts_with(source.join(part)))
        };
        if self.inputs.cards.iter().chain(self.cards.keys().flatten()).any(has_cards_there) {
            *self = Self::new(self.inputs);
        }
    }

    /// A game's table is checked with the others, unless `--deck` says what it is rolled against.
    fn is_checked_alone(&self, file: &AuthoredFile) -> bool {
        let is_table_of_game =
            file.game.is_some() && file.is_in_place() && self.inputs.deck.is_none();
        matches!(file.kind, None | Some(FileKind::Rewards)) && !is_table_of_game
    }

    fn check_game(
        &mut self,
        files: GameFiles<'_>,
        options: &CheckOptions,
    ) -> Result<Checked, Failure> {
        let cards = self.given_cards()?;
        let game = files.load(self.inputs, cards.as_ref())?;
        let places = match files.open {
            [file] if files.folder.is_none() => game::with_decks_beside(&file.source, &game)?,
            _ => Places::clone(&game),
        };
        let res_warnings = cards.map(|cards| cards.res_warnings).unwrap_or_default();
        let relics = game.relic_files().to_vec();
        let findings = all_findings(&places, &relics, &res_warnings, options);
        let resolver = game.resolver().clone();
        let compiled =
            Compiled { resolver, files: PlaneSpec::new(), plane: None, relics, is_of_forge: false };
        Ok(Checked { findings, are_samples: AreSamples::default(), compiled: Some(compiled) })
    }

    fn check_plane(
        &mut self,
        folders: &PlaneFolders,
        files: &[&AuthoredFile],
        drafts: &Drafts,
        options: &CheckOptions,
    ) -> Result<Checked, Failure> {
        game::refuse_mods(self.inputs)?;
        let mut spec = RuleFiles::read(self.inputs, drafts)?.add_to(folders.open(drafts)?);
        for file in files {
            spec = file.add_to(spec);
        }
        let Cards { database, are_samples, res_warnings } = self.cards(folders)?;
        let new_compiler = || Recompiler::new(database, super::builder(self.inputs));
        let plane = self.planes.entry(folders.clone()).or_insert_with(new_compiler).compile(&spec);
        let resolver = plane.resolver().clone();
        super::check_prices(self.inputs, &resolver)?;
        let relics = Vec::from_iter(spec.read(super::RELICS)?);
        let findings = all_findings(&plane, &relics, &res_warnings, options);
        let compiled =
            Compiled { resolver, files: spec, plane: Some(plane), relics, is_of_forge: true };
        Ok(Checked { findings, are_samples, compiled: Some(compiled) })
    }

    fn check_rewards(
        &mut self,
        file: &AuthoredFile,
        drafts: &Drafts,
        options: &CheckOptions,
    ) -> Result<Checked, Failure> {
        let named = RuleFiles::read(self.inputs, drafts)?;
        let has_only_named_rules = file.game.is_none() && self.inputs.mods.is_empty();
        let rules = match &self.lone_rules {
            Some((earlier, rules)) if *earlier == named && has_only_named_rules => rules.clone(),
            _ => Rules::of(file, self.inputs, self.given_cards()?, drafts)?,
        };
        self.lone_rules = has_only_named_rules.then(|| (named.clone(), rules.clone()));
        let Rules { resolver, relics, are_samples, game } = rules;
        let circumstances = Circumstances::new(self.inputs, &resolver, &relics)?;
        let context = circumstances.context();
        let files = named.add_to(file.folders.open(drafts)?);
        let decks = files.give_decks(&analysis::readable_entries(&file.source), &resolver);
        let mut findings = decks.unwrap_or_else(|error| error.diagnostics().to_vec());
        findings.extend(analysis::check_file(&file.source, &resolver, &context, options));
        findings.extend(relics.iter().flat_map(|relics| Relics::check(relics, &resolver)));
        findings.extend(game.iter().flat_map(|game| game::errors_outside_tables(game)));
        let compiled =
            Compiled { resolver, files, plane: None, relics, is_of_forge: game.is_none() };
        Ok(Checked { findings, are_samples, compiled: Some(compiled) })
    }

    /// The cards of `--cards`, if it is given.
    fn given_cards(&mut self) -> Result<Option<Cards>, Failure> {
        if self.inputs.cards.is_empty() { Ok(None) } else { self.cards_of(None).map(Some) }
    }

    fn cards(&mut self, folders: &PlaneFolders) -> Result<Cards, Failure> {
        self.cards_of(super::res_of(folders).filter(|_| self.inputs.cards.is_empty()))
    }

    fn cards_of(&mut self, res: Option<PathBuf>) -> Result<Cards, Failure> {
        Ok(match self.cards.entry(res.as_ref().and_then(|res| res.canonicalize().ok())) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(vacancy) => vacancy.insert(Cards::load(&self.inputs.cards, res)?).clone(),
        })
    }
}

/// All that is wrong with some places, their relics and the `res` folder of their cards.
pub(super) fn all_findings(
    places: &Places,
    relics: &[Source],
    res_warnings: &[Diagnostic],
    options: &CheckOptions,
) -> Vec<Diagnostic> {
    let mut found = analysis::check_plane(places, options);
    found.extend(relics.iter().flat_map(|file| Relics::check(file, places.resolver())));
    found.extend_from_slice(res_warnings);
    found
}

fn check_cards(source: &Source) -> Result<Checked, Failure> {
    let cards = MemoryDatabase::from_json(source)?;
    Ok(Checked { findings: Resolver::new(&cards).warnings().to_vec(), ..Checked::default() })
}

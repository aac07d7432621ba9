//! Checking planes and files, once or many times. What an edit left alone is not worked out again.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use spoils::adventure::{FileKind, Plane, PlaneSpec, Recompiler};
use spoils::analysis::{self, CheckOptions};
use spoils::carddef::equipment::Relics;
use spoils::formats::forge::{Drafts, PlaneFolders};
use spoils::{Code, Diagnostic, MemoryDatabase, Resolver, Source};

use super::{AreSamples, AuthoredFile, Cards, Circumstances, LoadedPlane, RuleFiles};
use crate::args::Inputs;
use crate::failure::Failure;
use crate::output::findings;

pub struct Checker<'a> {
    inputs: &'a Inputs,
    /// By the `res` that they come from, if `--cards` is not given.
    cards: HashMap<Option<PathBuf>, Cards>,
    planes: HashMap<PlaneFolders, Recompiler<Rc<MemoryDatabase>>>,
    /// The resolver of lone reward files, and what it was made from.
    lone_resolver: Option<(RuleFiles, Resolver)>,
}

/// What a check found, and what it compiled on the way.
#[derive(Default)]
pub struct Checked {
    pub findings: Vec<Diagnostic>,
    pub are_samples: AreSamples,
    /// Absent if a fault kept the check from getting so far.
    pub compiled: Option<Compiled>,
}

pub struct Compiled {
    pub resolver: Resolver,
    pub files: PlaneSpec,
    pub plane: Option<Arc<Plane>>,
    pub relics: Option<Source>,
}

impl<'a> Checker<'a> {
    pub fn new(inputs: &'a Inputs) -> Self {
        Self { inputs, cards: HashMap::new(), planes: HashMap::new(), lone_resolver: None }
    }

    /// All findings of the plane in `folders`, with these `files` in it. Or, of a reward file or a
    /// card file, which comes alone.
    pub fn check(
        &mut self,
        folders: &PlaneFolders,
        files: &[&AuthoredFile],
        drafts: &Drafts,
        options: &CheckOptions,
    ) -> Result<Checked, Failure> {
        let outcome = match files {
            [file] if file.kind == Some(FileKind::Cards) => check_cards(&file.source),
            [file] if !file.is_part_of_planes() => self.check_rewards(file, drafts, options),
            _ => self.check_plane(folders, files, drafts, options),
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

    /// Makes the next check of a reward file start afresh, since a deck that it had may be gone.
    pub fn forget_decks(&mut self) {
        self.lone_resolver = None;
    }

    fn check_plane(
        &mut self,
        folders: &PlaneFolders,
        files: &[&AuthoredFile],
        drafts: &Drafts,
        options: &CheckOptions,
    ) -> Result<Checked, Failure> {
        let mut spec = RuleFiles::read(self.inputs, drafts)?.add_to(folders.open(drafts)?);
        for file in files {
            spec = file.add_to(spec);
        }
        let Cards { database, are_samples, res_warnings } = self.cards(folders)?;
        let new_compiler = || Recompiler::new(database, super::builder(self.inputs));
        let plane = self.planes.entry(folders.clone()).or_insert_with(new_compiler).compile(&spec);
        let resolver = plane.resolver().clone();
        super::check_prices(self.inputs, &resolver)?;
        let relics = spec.read(super::RELICS)?;
        let findings = LoadedPlane::findings(&plane, relics.as_ref(), &res_warnings, options);
        let compiled = Compiled { resolver, files: spec, plane: Some(plane), relics };
        Ok(Checked { findings, are_samples, compiled: Some(compiled) })
    }

    fn check_rewards(
        &mut self,
        file: &AuthoredFile,
        drafts: &Drafts,
        options: &CheckOptions,
    ) -> Result<Checked, Failure> {
        let rules = RuleFiles::read(self.inputs, drafts)?;
        let cards = self.cards(&file.folders)?;
        let resolver = match &self.lone_resolver {
            Some((earlier, resolver)) if *earlier == rules => resolver.clone(),
            _ => {
                findings::warn(&cards.res_warnings);
                rules.resolver(self.inputs, &cards.database)?
            }
        };
        self.lone_resolver = Some((rules.clone(), resolver.clone()));
        let relics = rules.relics.clone();
        let circumstances = Circumstances::new(self.inputs, &resolver, relics.as_ref())?;
        let context = circumstances.context();
        let files = rules.add_to(file.folders.open(drafts)?);
        let decks = files.give_decks(&analysis::readable_entries(&file.source), &resolver);
        let mut findings = decks.unwrap_or_else(|error| error.diagnostics().to_vec());
        findings.extend(analysis::check_file(&file.source, &resolver, &context, options));
        findings.extend(relics.iter().flat_map(|relics| Relics::check(relics, &resolver)));
        let compiled = Compiled { resolver, files, plane: None, relics };
        Ok(Checked { findings, are_samples: cards.are_samples, compiled: Some(compiled) })
    }

    fn cards(&mut self, folders: &PlaneFolders) -> Result<Cards, Failure> {
        let res = super::res_of(folders).filter(|_| self.inputs.cards.is_empty());
        Ok(match self.cards.entry(res.as_ref().and_then(|res| res.canonicalize().ok())) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(vacancy) => vacancy.insert(Cards::load(&self.inputs.cards, res)?).clone(),
        })
    }
}

fn check_cards(source: &Source) -> Result<Checked, Failure> {
    let cards = MemoryDatabase::from_json(source)?;
    Ok(Checked { findings: Resolver::new(&cards).warnings().to_vec(), ..Checked::default() })
}

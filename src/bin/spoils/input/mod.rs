//! From the command line's paths and options to a resolver, a plane or a table.

mod authored;
mod cards;
mod checker;
mod circumstances;
mod places;
mod rule_files;
mod subject;

use std::fs::File;
use std::path::Path;
use std::sync::Once;

pub use authored::AuthoredFile;
pub use cards::{AreSamples, load_cards};
pub use checker::{Checked, Checker, Compiled};
pub use circumstances::Circumstances;
use rule_files::RuleFiles;
use spoils::adventure::{Plane, PlaneSpec};
use spoils::analysis::{self, CheckOptions};
use spoils::carddef::equipment::Relics;
use spoils::formats::forge::{Drafts, PlaneFolders};
use spoils::{Diagnostic, Places, Resolver, ResolverBuilder, Severity, Source};
pub use subject::Subject;

use crate::args::{AmountsArg, Inputs};
use crate::failure::Failure;
use crate::output::{self, findings};

/// Reads a file, or standard input for `-`.
pub fn read(path: &Path) -> Result<Source, Failure> {
    if path.as_os_str() == "-" {
        return Ok(Source::from_reader("<stdin>", std::io::stdin().lock())?);
    }
    let file = File::open(path)
        .map_err(|error| Failure::Usage(format!("cannot read {}: {error}", path.display())))?;
    Ok(Source::from_reader(path.to_string_lossy(), file)?)
}

/// As [`read`], unless `drafts` has the file.
fn read_draft(path: &Path, drafts: &Drafts) -> Result<Source, Failure> {
    drafts.read(path)?.map_or_else(|| read(path), Ok)
}

/// As [`read`], for a reward file, in whose place people try one file of a plane.
pub fn read_rewards(path: &Path) -> Result<Source, Failure> {
    let is_of_plane = path.extension().is_some_and(|end| end == "tmx" || end == "tx")
        || ["enemies", "shops", "quests"]
            .iter()
            .any(|list| path.ends_with(format!("world/{list}.json")));
    if is_of_plane {
        return Err(Failure::Usage(format!(
            "{} is part of a plane; name the plane's folder",
            path.display()
        )));
    }
    read(path)
}

pub fn read_optional(path: Option<&Path>) -> Result<Option<Source>, Failure> {
    path.map(read).transpose()
}

fn builder(inputs: &Inputs) -> ResolverBuilder {
    let mut builder = Resolver::builder().amounts(inputs.amounts.into());
    for name in &inputs.custom {
        builder = builder.custom(name);
    }
    for (name, gold) in &inputs.price {
        builder = builder.price(name, *gold);
    }
    builder
}

/// Only the resolver knows the game's rarities and custom rewards.
fn check_prices(inputs: &Inputs, resolver: &Resolver) -> Result<(), Failure> {
    for (name, _) in &inputs.price {
        resolver.prices().check_name(name).map_err(Failure::Argument)?;
    }
    Ok(())
}

/// The resolver for a lone reward file.
pub fn load_resolver(inputs: &Inputs) -> Result<(Resolver, AreSamples), Failure> {
    let rules = RuleFiles::read(inputs, &Drafts::new())?;
    let cards = cards::load_or_default(&inputs.cards, None)?;
    findings::warn(&cards.res_warnings);
    Ok((rules.resolver(inputs, &cards.database)?, cards.are_samples))
}

/// The plane over the `common` of `--common`; or else its own; or else that of `--cards`.
pub fn with_common(plane: PlaneFolders, inputs: &Inputs) -> PlaneFolders {
    if let Some(common) = &inputs.common {
        return plane.over(common);
    }
    let mut in_cards = inputs.cards.iter().map(|res| res.join("adventure/common"));
    match in_cards.find(|common| common.is_dir()) {
        Some(common) if plane.common().is_none() => plane.over(common),
        _ => plane,
    }
}

/// What to say of a plane that has no `common`.
pub fn missing_common(folders: &PlaneFolders) -> Option<&'static str> {
    if !folders.is_plane() || folders.common().is_some() {
        return None;
    }
    Some("the plane has no `common` beside it; if it needs one, name it with --common")
}

pub fn mention_missing_common(folders: &PlaneFolders) {
    if let Some(remark) = missing_common(folders) {
        output::note(remark);
    }
}

/// The plane's folder or its `common`, whichever stands in a `res` with cards.
fn folder_in_res(folders: &PlaneFolders) -> Option<&Path> {
    let mut both = [folders.own()].into_iter().chain(folders.common());
    both.find(|folder| folders.is_plane() && folder.join("../../cardsfolder").is_dir())
}

fn relics_of(spec: &PlaneSpec) -> Result<Option<Source>, Failure> {
    Ok(spec.read("world/relics.json")?)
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

pub struct LoadedPlane {
    pub places: Places,
    /// Its item definitions, or those of `--relics`.
    pub relics: Option<Source>,
    pub are_samples: AreSamples,
    res_warnings: Vec<Diagnostic>,
}

impl LoadedPlane {
    pub fn load(folder: &Path, inputs: &Inputs) -> Result<Self, Failure> {
        Self::load_with_plane(folder, inputs).map(|(loaded, _)| loaded)
    }

    /// As [`load`](Self::load), with the plane itself, which knows its enemies and shops.
    pub fn load_with_plane(folder: &Path, inputs: &Inputs) -> Result<(Self, Plane), Failure> {
        let folders = with_common(PlaneFolders::new(folder), inputs);
        let saved = Drafts::new();
        let spec = folders.open(&saved)?;
        let spec = RuleFiles::read(inputs, &saved)?.add_to(spec);
        mention_missing_common(&folders);
        let cards = cards::load_or_default(&inputs.cards, folder_in_res(&folders))?;
        let plane = spec.compile_with(&cards.database, builder(inputs));
        check_prices(inputs, plane.resolver())?;
        let loaded = Self {
            places: Places::clone(&plane),
            relics: relics_of(&spec)?,
            are_samples: cards.are_samples,
            res_warnings: cards.res_warnings,
        };
        Ok((loaded, plane))
    }

    pub fn check(&self, options: &CheckOptions) -> Vec<Diagnostic> {
        options.select(Self::findings(
            &self.places,
            self.relics.as_ref(),
            &self.res_warnings,
            options,
        ))
    }

    /// All that is wrong with a plane, its relics and the `res` folder of its cards.
    fn findings(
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

    /// For the commands that work on what could be read: shows the errors of what could not. One
    /// in the config is the end, since every pool would be wrong.
    pub fn show_errors(&self, inputs: &Inputs) -> Result<(), Failure> {
        findings::warn(&self.res_warnings);
        let errors =
            self.places.warnings().iter().filter(|found| found.severity() == Severity::Error);
        let is_config =
            |file: &Path| file.ends_with("config.json") || inputs.config.as_deref() == Some(file);
        let (fatal, others): (Vec<_>, Vec<_>) = errors
            .cloned()
            .partition(|error| error.location().file().map(Path::new).is_some_and(is_config));
        if !fatal.is_empty() {
            findings::warn(&fatal);
            return Err(Failure::AlreadyShown);
        }
        if !others.is_empty() {
            findings::warn(&others);
            output::note("the broken parts of the plane are left out");
        }
        mention_amounts(inputs);
        Ok(())
    }
}

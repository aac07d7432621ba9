//! From the command line's paths and options to a resolver, a plane or a table.

mod cards;
mod circumstances;
mod subject;

use std::fs::File;
use std::path::Path;

pub use cards::{AreSamples, load_cards};
pub use circumstances::Circumstances;
use spoils::adventure::{Plane, parse_items};
use spoils::analysis::{self, CheckOptions};
use spoils::carddef::equipment::Relics;
use spoils::formats::forge;
use spoils::{Config, Diagnostic, Resolver, ResolverBuilder, Severity, Source};
pub use subject::Subject;

use crate::args::Inputs;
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
    let mut builder = builder(inputs);
    if let Some(config) = read_optional(inputs.config.as_deref())? {
        builder = builder.config(Config::from_json(config)?);
    }
    if let Some(items) = read_optional(inputs.items.as_deref())? {
        builder = builder.items(parse_items(items)?);
    }
    if let Some(tables) = read_optional(inputs.tables.as_deref())? {
        builder = builder.tables(spoils::parse_tables(tables)?);
    }
    let cards = cards::load_or_default(&inputs.cards, None)?;
    findings::warn(&cards.res_warnings);
    let resolver = builder.build(&cards.database)?;
    check_prices(inputs, &resolver)?;
    Ok((resolver, cards.are_samples))
}

pub struct LoadedPlane {
    pub plane: Plane,
    /// Its item definitions, or those of `--relics`.
    pub relics: Option<Source>,
    pub are_samples: AreSamples,
    res_warnings: Vec<Diagnostic>,
}

impl LoadedPlane {
    pub fn load(folder: &Path, inputs: &Inputs) -> Result<Self, Failure> {
        const RELICS: &str = "world/relics.json";
        let mut spec = forge::load_plane(folder)?;
        let replacements = [
            ("config.json", &inputs.config),
            ("world/items.json", &inputs.items),
            ("world/tables.json", &inputs.tables),
            (RELICS, &inputs.relics),
        ];
        for (path, replacement) in replacements {
            if let Some(source) = read_optional(replacement.as_deref())? {
                spec = spec.file(path, source);
            }
        }
        let cards = cards::load_or_default(&inputs.cards, Some(folder))?;
        let plane = spec.compile_with(&cards.database, builder(inputs));
        check_prices(inputs, plane.resolver())?;
        Ok(Self {
            plane,
            relics: spec.read(RELICS)?,
            are_samples: cards.are_samples,
            res_warnings: cards.res_warnings,
        })
    }

    /// All that is wrong with the plane, its relics and the `res` folder of its cards.
    pub fn check(&self, options: &CheckOptions) -> Vec<Diagnostic> {
        let mut found = analysis::check_plane(&self.plane, options);
        if let Some(relics) = &self.relics {
            found.extend(Relics::check(relics, self.plane.resolver()));
        }
        found.extend_from_slice(&self.res_warnings);
        options.select(found)
    }

    /// For the commands that work on what could be read: shows the errors of what could not. One
    /// in the config is the end, since every pool would be wrong.
    pub fn show_errors(&self, inputs: &Inputs) -> Result<(), Failure> {
        findings::warn(&self.res_warnings);
        let errors =
            self.plane.warnings().iter().filter(|found| found.severity() == Severity::Error);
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
        Ok(())
    }
}

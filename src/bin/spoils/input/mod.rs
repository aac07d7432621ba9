//! From the command line's paths and options to a resolver, a plane or a table.

mod authored;
mod cards;
mod checker;
mod circumstances;
mod game;
mod goal;
mod loaded;
mod lone_file;
mod rule_files;
mod subject;

use std::fs::File;
use std::path::{Path, PathBuf};

pub use authored::AuthoredFile;
pub use cards::load_cards;
use cards::{AreSamples, Cards};
pub use checker::{Checked, Checker, Compiled, Whole};
pub use circumstances::{Circumstances, variable_values};
pub use game::{is_game, mention_empty_plane, mention_outer_game};
pub use goal::Wanted;
pub use loaded::Loaded;
use rule_files::RuleFiles;
use spoils::formats::forge::PlaneFolders;
use spoils::{Resolver, ResolverBuilder, Source};
pub use subject::Subject;

use crate::args::Inputs;
use crate::failure::Failure;
use crate::output;

/// Where a plane keeps its item definitions.
const RELICS: &str = "world/relics.json";

/// Reads a file, or standard input for `-`.
pub fn read(path: &Path) -> Result<Source, Failure> {
    if path.as_os_str() == "-" {
        return Ok(Source::from_reader("<stdin>", std::io::stdin().lock())?);
    }
    let file = File::open(path).map_err(|why| Failure::unreadable(path, &why))?;
    Ok(Source::from_reader(path.to_string_lossy(), file)?)
}

/// As [`read`], for a reward file, in whose place people try one file of a plane.
pub fn read_rewards(path: &Path) -> Result<Source, Failure> {
    let is_of_plane = path.extension().is_some_and(|end| end == "tmx" || end == "tx")
        || ["enemies", "shops", "quests"]
            .iter()
            .any(|list| path.ends_with(format!("world/{list}.json")));
    if is_of_plane {
        let message = format!("{} is part of a plane; name the plane's folder", path.display());
        return Err(Failure::Usage(message));
    }
    read(path)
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

/// The `res` with cards that holds the plane's folder, or else its `common`.
fn res_of(folders: &PlaneFolders) -> Option<PathBuf> {
    let both = [folders.own()].into_iter().chain(folders.common());
    let mut above = both.map(|folder| folder.join("../.."));
    above.find(|res| folders.is_plane() && res.join("cardsfolder").is_dir())
}

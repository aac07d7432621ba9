//! A game or a plane as one web page. The library works out every figure, this side packs them, and the
//! page's script shows them.

mod dead;
mod drops;
mod estimate;
mod file_names;
mod findings;
mod gives;
mod html;
mod nowhere;
mod packed;
mod sources;
mod tree;
mod waits;

use std::hash::Hash;

use serde::Serialize;
use spoils::{Amounts, Colors, Difficulty, Escaped};

use crate::args::{Inputs, Report};
use crate::failure::Failure;
use crate::input::{Loaded, variable_values};
use crate::output::{self, Product};

/// A list that holds each value once, which keeps the page small.
type Distinct<T> = indexmap::IndexSet<T, rustc_hash::FxBuildHasher>;

/// What the page's script reads. A number where a card, an item, a set of cards or a
/// [`gives::Gives`] is meant is a position in its list.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Data<'a> {
    name: String,
    version: &'static str,
    assumptions: Vec<String>,
    /// Each variable, with the value that the figures assume.
    variables: Vec<(String, i64)>,
    /// A game with no difficulties has one with no name.
    difficulties: Vec<String>,
    first_difficulty: usize,
    /// From the lowest.
    rarities: Vec<String>,
    sources: Vec<sources::Source>,
    shared_tables: Vec<Vec<tree::Node>>,
    findings: Vec<findings::Finding>,
    nowhere: nowhere::Nowhere,
    #[serde(flatten)]
    lists: gives::Lists<'a>,
}

pub fn run(args: &Report) -> Result<(), Failure> {
    output::protect_inputs(&args.output, Product::Report, &args.inputs.paths_with(&args.plane))?;
    let loaded = Loaded::any(&args.plane, &args.inputs)?;
    let circumstances = loaded.prepare(&args.inputs)?;
    let player = &circumstances.player;
    let plane = &loaded.places;
    let resolver = plane.resolver();
    let found = loaded.check(&args.inputs)?;

    let files = file_names::FileNames::new(&args.plane, &args.inputs.mods);
    let difficulties = if resolver.has_difficulties() {
        resolver.difficulties()
    } else {
        &[circumstances.difficulty]
    };
    let folded = output::findings::fold(&found);
    let index = findings::Index::new(&folded);
    let mut lists = gives::Lists::new(plane);
    let mut trees = tree::Trees::new(plane);
    let contexts: Vec<_> =
        difficulties.iter().map(|&each| circumstances.context().difficulty(each)).collect();
    let mut sources = Vec::new();
    for source in plane.sources() {
        sources.push(sources::Source::new(
            source, player, &contexts, &index, &files, &mut lists, &mut trees,
        ));
    }
    let is_chosen = |each: &Difficulty| *each == circumstances.difficulty;
    let data = Data {
        name: shown(plane.name().unwrap_or(&files.name)),
        version: env!("CARGO_PKG_VERSION"),
        assumptions: assumptions(&args.inputs, &loaded),
        variables: variable_values(player, resolver)
            .into_iter()
            .map(|(name, value)| (shown(name), value))
            .collect(),
        difficulties: difficulties
            .iter()
            .map(|it| if circumstances.has_difficulties { it.to_string() } else { String::new() })
            .collect(),
        first_difficulty: difficulties.iter().position(is_chosen).unwrap_or_default(),
        rarities: lists.rarities(),
        shared_tables: trees.shared,
        nowhere: nowhere::Nowhere::new(plane, player, &contexts, &sources, &lists)?,
        sources,
        findings: folded.iter().filter_map(|same| findings::Finding::new(same, &files)).collect(),
        lists,
    };
    output::replace_file(&args.output, &html::page(&data)?)?;
    loaded.verdict()
}

/// The options that bear on the figures, since the page is read far from its command line.
fn assumptions(inputs: &Inputs, loaded: &Loaded) -> Vec<String> {
    let mut assumptions = Vec::new();
    if Amounts::from(inputs.amounts) == Amounts::Forge {
        assumptions.push("amounts as Forge's engine pays them".to_owned());
    } else if loaded.is_of_forge {
        assumptions.push("amounts as Forge's wiki gives them".to_owned());
    }
    let colors = inputs.colors.or(loaded.is_of_forge.then_some(Colors::ALL));
    assumptions.extend(colors.map(|colors| format!("a player with the colours {colors}")));
    let mods = inputs.mods.iter().map(|folder| file_names::name_of(folder));
    assumptions.extend(mods.map(|name| format!("the mod {name}")));
    assumptions.extend(inputs.flag.iter().map(|flag| format!("the flag {flag}")));
    assumptions.extend(inputs.equip.iter().map(|item| format!("{item} equipped")));
    assumptions.extend(
        inputs.misses.iter().map(|(key, run)| format!("a run of {run} for the pity {key}")),
    );
    if let Some(owned) = inputs.owned.as_deref().and_then(|path| path.file_name()) {
        assumptions.push(format!("a player who owns what {} lists", owned.display()));
    }
    if let Some(deck) = inputs.deck.as_deref().and_then(|path| path.file_name()) {
        assumptions.push(format!("{} where there is no enemy's deck", deck.display()));
    }
    assumptions.iter().map(|text| shown(text)).collect()
}

/// The position of `value` in `list`, to which it is added if it is new.
fn add<T: Hash + Eq>(list: &mut Distinct<T>, value: T) -> usize {
    list.insert_full(value).0
}

/// Other people's text with its control characters spelt out, as the other commands show it.
fn shown(text: &str) -> String {
    Escaped(text).to_string()
}

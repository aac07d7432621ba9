//! The places that pay, and their entries.

use std::path::Path;

use serde::Serialize;
use spoils::adventure::RewardSource;
use spoils::analysis::{EntryOdds, Pool};
use spoils::{Context, Diagnostic, Location, Resolver, RewardSpec};

use super::drops::Group;
use super::estimate::Estimate;
use super::generated::GeneratedDecks;
use super::gives::Ledger;
use super::places::Places;
use super::shown;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Source {
    kind: &'static str,
    name: String,
    place: String,
    is_choice: bool,
    /// The decks that the figures are averaged over.
    decks: Vec<String>,
    /// What it gives in all, at each difficulty or once for them all.
    gives: Vec<usize>,
    /// Likewise its cards over all generated decks, where `gives` has those of the example.
    /// Absent unless it pays from a generated deck.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cards_of_any_deck: Vec<Vec<Group>>,
    entries: Vec<Entry>,
    /// The positions of each finding about it, and of the occurrence.
    findings: Vec<(usize, usize)>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    #[serde(rename = "type")]
    kind: &'static str,
    place: String,
    /// Absent if the entry has errors.
    spec: Option<RewardSpec>,
    #[serde(skip_serializing_if = "Option::is_none")]
    why_empty: Option<String>,
    /// At each difficulty, or once for them all.
    odds: Vec<Outcome>,
}

#[derive(Serialize)]
struct Outcome {
    chance: Estimate,
    min: u64,
    max: u64,
    mean: Estimate,
    gives: usize,
}

impl Source {
    /// `difficulties` holds a context for each, and `findings` are folded.
    pub fn new(
        source: &RewardSource,
        resolver: &Resolver,
        difficulties: &[Context<'_>],
        findings: &[Vec<&Diagnostic>],
        places: &Places,
        ledger: &mut Ledger<'_>,
    ) -> Self {
        let table = source.table();
        // Difficulty has no bearing on pools.
        let contexts = source.contexts(&difficulties.first().copied().unwrap_or_default());
        let pools: Vec<Vec<_>> = contexts.iter().map(|it| table.pools(it).collect()).collect();
        let mut entries: Vec<_> =
            (0..table.len()).map(|at| Entry::new(&column(&pools, at), places)).collect();

        let generated = GeneratedDecks::of(source, resolver);
        let (mut gives, mut cards_of_any_deck) = (Vec::new(), Vec::new());
        let distinct = if table.depends_on_difficulty() { difficulties.len() } else { 1 };
        for difficulty in difficulties.iter().take(distinct) {
            let (totals, parts): (Vec<_>, Vec<_>) = (source.contexts(difficulty).iter())
                .map(|context| table.odds(context))
                .map(|odds| (odds.total, odds.entries))
                .unzip();
            let totals = Vec::from_iter(&totals);
            gives.push(ledger.add(&totals));
            if let Some(generated) = &generated {
                let varying = generated.varying_cards(difficulty);
                cards_of_any_deck.push(ledger.cards.groups(&totals, &varying));
            }
            for (at, entry) in entries.iter_mut().enumerate() {
                entry.odds.push(Outcome::new(&column(&parts, at), ledger));
            }
        }

        let mut written = vec![source.location().clone()];
        written.extend(pools[0].iter().map(Pool::location));
        let is_about_it = |finding: &Diagnostic| {
            table.warnings().contains(finding)
                || written.iter().any(|outer| outer.contains(finding.location()))
        };
        let decks = source.decks().iter().filter(|_| table.needs_enemy_deck());
        Self {
            kind: source.kind().as_str(),
            name: shown(source.owner()),
            place: places.describe(source.location()),
            is_choice: source.is_choice(),
            decks: decks.map(|deck| shown(deck.name())).collect(),
            gives,
            cards_of_any_deck,
            entries,
            findings: positions(findings, is_about_it),
        }
    }
}

impl Entry {
    /// From its pool against each deck.
    fn new(pools: &[&Pool<'_>], places: &Places) -> Self {
        let location = pools[0].location();
        let is_always_empty = pools.iter().all(|pool| pool.why_empty().is_some());
        Self {
            kind: pools[0].entry_type(),
            place: places.describe(&location),
            spec: written_at(&location),
            why_empty: pools[0].why_empty().filter(|_| is_always_empty).map(shown),
            odds: Vec::new(),
        }
    }
}

impl Outcome {
    /// From an entry's odds against each deck.
    fn new(odds: &[&EntryOdds<'_>], ledger: &mut Ledger<'_>) -> Self {
        Self {
            chance: Estimate::mean(odds.iter().map(|odds| odds.chance), odds.len()),
            min: odds[0].min,
            max: odds[0].max,
            mean: Estimate::mean(odds.iter().map(|odds| odds.mean), odds.len()),
            gives: ledger.add(&odds.iter().map(|odds| &odds.gives).collect::<Vec<_>>()),
        }
    }
}

/// One entry's part of each deck's list.
fn column<T>(by_deck: &[Vec<T>], entry: usize) -> Vec<&T> {
    by_deck.iter().map(|entries| &entries[entry]).collect()
}

fn positions(
    findings: &[Vec<&Diagnostic>],
    is_wanted: impl Fn(&Diagnostic) -> bool,
) -> Vec<(usize, usize)> {
    let all = findings.iter().enumerate().flat_map(|(group, same)| {
        same.iter().enumerate().map(move |(at, finding)| ((group, at), finding))
    });
    all.filter(|(_, finding)| is_wanted(finding)).map(|(position, _)| position).collect()
}

/// Reads an entry again, since a compiled table keeps only its place.
fn written_at(location: &Location) -> Option<RewardSpec> {
    let (file, span) = location.snippet()?;
    let read = |text: &str| spoils::parse(text).ok()?.pop();
    let in_xml = || {
        let element = format!("<entry>{}</entry>", &file[span.clone()]);
        read(roxmltree::Document::parse(&element).ok()?.root_element().text()?)
    };
    let extension = Path::new(location.file()?).extension().unwrap_or_default();
    let is_xml = ["tmx", "tx"].iter().any(|xml| extension.eq_ignore_ascii_case(xml));
    is_xml.then(in_xml).flatten().or_else(|| read(&file[span]))
}

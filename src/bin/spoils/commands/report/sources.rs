//! The places that pay, and their entries.

use serde::Serialize;
use spoils::analysis::{EntryOdds, Measure, Pool};
use spoils::{Context, DeckPlan, Diagnostic, Inventory, RewardSource, RewardSpec};

use super::dead::{self, Dead};
use super::drops::Group;
use super::estimate::Estimate;
use super::file_names::FileNames;
use super::gives::Lists;
use super::shown;
use super::waits::{self, Waiting};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Source {
    kind: &'static str,
    name: String,
    place: String,
    is_choice: bool,
    /// The enemy's decks, if what it pays depends on them.
    decks: Vec<String>,
    /// Whether the figures leave out decks that it plays only after the player has won.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    has_later_decks: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    has_generated_deck: bool,
    /// The difficulties at which it is not in the game.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    absent_on: Vec<usize>,
    /// What it gives in all, at each difficulty or once for them all.
    gives: Vec<usize>,
    /// Likewise the cards that only its later decks drop.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    later_cards: Vec<Vec<Group>>,
    /// Likewise the wait for each name, if one roll bears on the next.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    waits: Vec<Vec<Waiting>>,
    entries: Vec<Entry>,
    /// The positions of each finding about it, and of the occurrence.
    findings: Vec<(usize, usize)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    dead: Vec<Dead>,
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
        player: &Inventory,
        difficulties: &[Context<'_>],
        findings: &[Vec<&Diagnostic>],
        files: &FileNames,
        lists: &mut Lists<'_>,
    ) -> Self {
        let table = source.table();
        // Difficulty has no bearing on pools.
        let pools: Vec<_> =
            source.pools(player, &difficulties.first().copied().unwrap_or_default()).collect();
        let mut entries: Vec<_> = pools.iter().map(|pool| Entry::new(pool, files)).collect();
        let needs_deck = table.needs_enemy_deck();
        let has_later_decks =
            needs_deck && source.first_fight_decks().count() < source.decks().len();
        let absent_on: Vec<_> =
            (0..difficulties.len()).filter(|&at| !source.is_present(&difficulties[at])).collect();

        let mut gives = Vec::new();
        let mut later_cards = Vec::new();
        let mut waits = Vec::new();
        let varies = table.depends_on_difficulty() || !absent_on.is_empty();
        for context in difficulties.iter().take(if varies { usize::MAX } else { 1 }) {
            let odds = source.odds(player, context);
            gives.push(lists.add(&odds.total));
            for ((entry, pool), odds) in entries.iter_mut().zip(&pools).zip(&odds.entries) {
                if entry.odds.is_empty() || pool.depends_on_difficulty() || !absent_on.is_empty() {
                    entry.odds.push(Outcome::new(odds, pool, lists));
                }
            }
            if table.has_memory() {
                waits.push(waits::of(source, player, context, lists));
            }
            if has_later_decks {
                later_cards.push(lists.cards.groups(&source.later_cards(player, context)));
            }
        }

        let decks = if needs_deck { source.decks() } else { &[] };
        let about = findings_about(source, &pools, findings);
        let own: Vec<_> = about.iter().map(|&(at, occurrence)| findings[at][occurrence]).collect();
        let dead = dead::of(source, &pools, &own, has_later_decks, files);
        Self {
            kind: source.kind().as_str(),
            name: shown(source.owner()),
            place: files.describe(source.location()),
            is_choice: source.is_choice(),
            has_later_decks,
            has_generated_deck: needs_deck
                && source.first_fight_decks().any(DeckPlan::is_generated),
            absent_on,
            decks: decks.iter().map(|deck| shown(deck.name())).collect(),
            gives,
            later_cards,
            waits,
            entries,
            dead,
            findings: about,
        }
    }

    pub fn gives_at(&self, difficulty: usize) -> usize {
        *self.gives.get(difficulty).unwrap_or(&self.gives[0])
    }

    pub fn later_cards_at(&self, difficulty: usize) -> &[Group] {
        self.later_cards.get(difficulty).or(self.later_cards.first()).map_or(&[], Vec::as_slice)
    }
}

impl Entry {
    fn new(pool: &Pool<'_>, files: &FileNames) -> Self {
        Self {
            kind: pool.entry_type(),
            place: files.describe(&pool.location()),
            spec: pool.written(),
            why_empty: pool.why_empty().map(shown),
            odds: Vec::new(),
        }
    }
}

impl Outcome {
    fn new(odds: &EntryOdds<'_>, pool: &Pool<'_>, lists: &mut Lists<'_>) -> Self {
        if odds.gives.mean(Measure::Items).value() > 0.0 {
            pool.items().into_iter().for_each(|item| lists.note_rarity(item));
        }
        Self {
            chance: Estimate(odds.chance),
            min: odds.min,
            max: odds.max,
            mean: Estimate(odds.mean),
            gives: lists.add(&odds.gives),
        }
    }
}

/// The position of each finding about a source or its entries, and of the occurrence.
fn findings_about(
    source: &RewardSource,
    pools: &[Pool<'_>],
    findings: &[Vec<&Diagnostic>],
) -> Vec<(usize, usize)> {
    let mut written = vec![source.location().clone()];
    written.extend(pools.iter().map(Pool::location));
    let mut positions = Vec::new();
    for (position, occurrences) in findings.iter().enumerate() {
        for (occurrence, finding) in occurrences.iter().enumerate() {
            let is_within = written.iter().any(|outer| outer.contains(finding.location()));
            if is_within || source.table().warnings().contains(finding) {
                positions.push((position, occurrence));
            }
        }
    }
    positions
}

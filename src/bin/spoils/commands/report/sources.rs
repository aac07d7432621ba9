//! The places that pay, and their entries.

use serde::Serialize;
use spoils::analysis::{Branch, EntryOdds, Pool, TableOdds};
use spoils::{Context, DeckPlan, Inventory, RewardSource, SourceKind};

use super::dead::{self, Dead};
use super::estimate::Estimate;
use super::file_names::FileNames;
use super::findings::{Index, Position};
use super::gives::{Later, Lists};
use super::packed::Packed;
use super::shown;
use super::tree::{Node, Trees};
use super::waits::{self, Waiting};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Source {
    kind: &'static str,
    name: String,
    place: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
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
    /// Likewise what it gives only in other situations, and as parts.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    later: Vec<Vec<Later>>,
    /// Likewise the wait for each name, if one roll bears on the next.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    waits: Vec<Vec<Waiting>>,
    entries: Packed<Vec<Entry>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_empty: bool,
    /// The variables that it reads.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    reads: Vec<String>,
    /// The positions of the sources that it names as tables.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    uses: Vec<usize>,
    /// If it is a table, the set of the cards and the items that it draws from without those.
    #[serde(skip_serializing_if = "Option::is_none")]
    own: Option<Packed<(usize, Vec<usize>)>>,
    /// The positions of each finding about it, and of the occurrence.
    findings: Vec<Position>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    dead: Vec<Dead>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    place: String,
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
    tree: Node,
}

impl Source {
    /// `difficulties` holds a context for each.
    pub fn new(
        source: &RewardSource,
        player: &Inventory,
        difficulties: &[Context<'_>],
        findings: &Index<'_>,
        files: &FileNames,
        lists: &mut Lists<'_>,
        trees: &mut Trees,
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
        let mut later = Vec::new();
        let mut waits = Vec::new();
        let varies = table.depends_on_difficulty() || !absent_on.is_empty();
        let do_drops_vary = table.drops_depend_on_difficulty() || !absent_on.is_empty();
        for (difficulty, context) in
            difficulties.iter().enumerate().take(if varies { usize::MAX } else { 1 })
        {
            let TableOdds { total, entries: of_entries, .. } = source.odds(player, context);
            let total = lists.add(&total);
            gives.push(total);
            for (position, branch) in table.branches(player, context).iter().enumerate() {
                let (entry, odds) = (&mut entries[position], &of_entries[position]);
                if entry.odds.is_empty()
                    || pools[position].depends_on_difficulty()
                    || !absent_on.is_empty()
                {
                    // A lone entry gives what its table does.
                    let gives = if pools.len() == 1 { total } else { lists.add(&odds.gives) };
                    entry.odds.push(Outcome::new(odds, gives, trees.node(branch, difficulty)));
                }
            }
            if gives.len() > 1 && !do_drops_vary {
                continue;
            }
            if table.has_memory() {
                waits.push(waits::of(source, player, context, lists));
            }
            let mut others = Vec::from_iter(
                source.later_drops(player, context).iter().map(|it| lists.later(it)),
            );
            others.extend(lists.parts(&source.parts(player, context)));
            later.push(others);
        }
        if later.iter().all(Vec::is_empty) {
            later.clear();
        }

        let decks = if needs_deck { source.decks() } else { &[] };
        let mut about = findings_about(source, &pools, findings);
        let dead = dead::of(
            source,
            &pools,
            &Vec::from_iter(about.iter().map(|&it| findings.at(it))),
            files,
        );
        // The findings in an enemy's decks lie in other files.
        let is_elsewhere =
            |&it: &Position| findings.at(it).location().file() != source.location().file();
        about.extend(
            findings
                .of_owner(source.owner())
                .filter(|it| !source.decks().is_empty() && is_elsewhere(it)),
        );
        about.sort_unstable();
        about.dedup();
        let mut uses = std::mem::take(&mut trees.used);
        uses.sort_unstable();
        uses.dedup();
        let own_names = || {
            let branches = table.branches(player, &difficulties[0]);
            Packed(lists.names(&Vec::from_iter(branches.iter().flat_map(Branch::own_names))))
        };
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
            later,
            waits,
            is_empty: entries.is_empty(),
            entries: Packed(entries),
            reads: table.variables_read().into_iter().map(shown).collect(),
            uses,
            own: (source.kind() == SourceKind::Table).then(own_names),
            dead,
            findings: about,
        }
    }

    pub fn gives_at(&self, difficulty: usize) -> usize {
        *self.gives.get(difficulty).unwrap_or(&self.gives[0])
    }

    pub fn later_at(&self, difficulty: usize) -> &[Later] {
        self.later.get(difficulty).or(self.later.first()).map_or(&[], Vec::as_slice)
    }
}

impl Entry {
    fn new(pool: &Pool<'_>, files: &FileNames) -> Self {
        Self {
            place: files.describe(&pool.location()),
            why_empty: pool.why_empty().map(shown),
            odds: Vec::new(),
        }
    }
}

impl Outcome {
    fn new(odds: &EntryOdds<'_>, gives: usize, tree: Node) -> Self {
        Self {
            chance: Estimate(odds.chance),
            min: odds.min,
            max: odds.max,
            mean: Estimate(odds.mean),
            gives,
            tree,
        }
    }
}

/// The findings about a source or its entries, sorted.
fn findings_about(
    source: &RewardSource,
    pools: &[Pool<'_>],
    findings: &Index<'_>,
) -> Vec<Position> {
    let mut positions = Vec::new();
    for outer in pools.iter().map(Pool::location).chain([source.location().clone()]) {
        positions.extend(
            findings
                .starting_in(&outer)
                .into_iter()
                .filter(|&it| outer.contains(findings.at(it).location())),
        );
    }
    for warning in source.table().warnings() {
        positions.extend(
            findings
                .starting_in(warning.location())
                .into_iter()
                .filter(|&it| findings.at(it) == warning),
        );
    }
    positions.sort_unstable();
    positions.dedup();
    positions
}

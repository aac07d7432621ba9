//! A difference in words, for a terminal and for Markdown alike.

use spoils::analysis::{Aspect, Diff, Difference, DifficultyChange, Figure, Row};
use spoils::{Difficulty, Location, Resolver};

use crate::output::{self, brief_number, brief_percent, counted};

/// The places that are shown without `--all`.
const FIRST_PLACES: usize = 40;
/// The names of a list that are shown without `--all`.
const FIRST_NAMES: usize = 8;

/// Writes other people's text so that it stays text.
pub type Quote = dyn Fn(&str) -> String;

#[derive(Clone, Copy)]
pub struct Style<'r> {
    /// The old version's and the new one's.
    pub resolvers: [&'r Resolver; 2],
    /// Any other is named.
    pub usual_difficulty: Difficulty,
    /// Whether long lists are shown whole.
    pub is_complete: bool,
}

pub fn change(place: &Difference<'_>) -> &'static str {
    match (&place.old, &place.new) {
        (None, _) => "added",
        (_, None) => "removed",
        _ => "changed",
    }
}

/// Returns the difficulty, what became of it, and a sentence that says so.
pub fn difficulty(change: DifficultyChange, quote: &Quote) -> (Difficulty, &'static str, String) {
    let (difficulty, change, predicate) = match change {
        DifficultyChange::Added(it) => (it, "added", "is new"),
        DifficultyChange::Removed(it) => (it, "removed", "is gone"),
        DifficultyChange::Starting(it) => (it, "changed", "is now where new games start"),
    };
    (difficulty, change, format!("the difficulty {} {predicate}", quote(difficulty.name())))
}

/// Such as `worth 809 → 799 (-10)`.
pub fn worth(place: &Difference<'_>) -> String {
    match (&place.old, &place.new) {
        (Some(old), Some(new)) if shows_other_worth(place, old, new) => {
            let change = place.change_of_worth();
            let sign = if change < 0.0 { '-' } else { '+' };
            let size = output::three_digits(change.abs());
            format!("worth {} ({sign}{size})", from_to(old.worth, new.worth, brief_number))
        }
        (_, Some(row)) | (Some(row), _) => format!("worth {}", brief_number(row.worth)),
        (None, None) => String::new(),
    }
}

/// A generated deck can change the worth too, though only a sample shows by how much.
fn shows_other_worth(place: &Difference<'_>, old: &Row<'_>, new: &Row<'_>) -> bool {
    place.aspects.contains(&Aspect::Worth) || brief_number(old.worth) != brief_number(new.worth)
}

/// Such as `2 places changed, 1 added`.
pub fn tally(diff: &Diff<'_>) -> String {
    let count = |wanted| diff.places.iter().filter(|place| change(place) == wanted).count();
    let changed = counted(count("changed"), "place");
    format!("{changed} changed, {} added, {} removed", count("added"), count("removed"))
}

impl Style<'_> {
    pub fn has_worth(self) -> bool {
        self.resolvers.iter().any(|resolver| resolver.has_worth())
    }

    pub fn first_places<'d, 'a>(self, all: &'d [Difference<'a>]) -> &'d [Difference<'a>] {
        if self.is_complete { all } else { &all[..all.len().min(FIRST_PLACES)] }
    }

    /// One phrase for each thing that differs, worth aside.
    pub fn changes(self, place: &Difference<'_>, quote: &Quote) -> Vec<String> {
        let mut phrases = Vec::new();
        if place.difficulty != self.usual_difficulty {
            phrases.push(format!("on {}", quote(place.difficulty.name())));
        }
        if !place.situation.is_empty() {
            phrases.push(format!("when {}", place.situation.describe(quote)));
        }
        if let (Some(old), Some(new)) = (&place.old, &place.new) {
            phrases.extend(
                place.aspects.iter().filter_map(|&aspect| describe(aspect, old, new, quote)),
            );
        }
        // Other names, or more or fewer of them, say that already.
        if !place.chances.is_empty() && place.gained.is_empty() && place.lost.is_empty() {
            let change = |(name, old, new): &(String, _, _)| {
                format!("{} {}", quote(name), from_to(*old, *new, brief_percent))
            };
            phrases.push(format!(
                "other chances: {}",
                Vec::from_iter(place.chances.iter().map(change)).join("; ")
            ));
        }
        for (verb, names) in [("gains", &place.gained), ("loses", &place.lost)] {
            if !names.is_empty() {
                phrases.push(format!("{verb} {}", self.list(names, quote)));
            }
        }
        phrases.extend(lines(&place.entries, quote));
        phrases
    }

    /// Parted by semicolons, since many cards have a comma in their names.
    pub fn list(self, names: &[String], quote: &Quote) -> String {
        let is_whole = self.is_complete || names.len() <= FIRST_NAMES + 1;
        let shown = if is_whole { names } else { &names[..FIRST_NAMES] };
        let mut parts: Vec<_> = shown.iter().map(|name| quote(name)).collect();
        if !is_whole {
            parts.push(format!("and {} more", names.len() - shown.len()));
        }
        parts.join("; ")
    }
}

/// Says where the entries that differ are, as in `at line 3, line 7 of lich.json`.
fn lines(entries: &[Location], quote: &Quote) -> Option<String> {
    let of_file = |entries: &[Location]| {
        let mut lines =
            Vec::from_iter(entries.iter().filter_map(|it| Some(format!("line {}", it.line()?))));
        lines.dedup();
        Some(format!("{} of {}", lines.join(", "), quote(entries[0].file()?)))
    };
    let files = Vec::from_iter(entries.chunk_by(|a, b| a.file() == b.file()).filter_map(of_file));
    (!files.is_empty()).then(|| format!("at {}", files.join("; ")))
}

fn describe(aspect: Aspect, old: &Row<'_>, new: &Row<'_>, quote: &Quote) -> Option<String> {
    Some(match aspect {
        Aspect::Mean(measure) => {
            format!("{measure} {}", from_to(old.mean(measure), new.mean(measure), brief_number))
        }
        Aspect::Spread(measure) => format!("the same mean of {measure}, in other amounts"),
        Aspect::Pays => format!("pays {}", from_to(old.pays, new.pays, brief_percent)),
        Aspect::Variants => return named_changes(&old.variants, &new.variants, quote),
        Aspect::Rarities => return named_changes(&old.rarities, &new.rarities, quote),
        Aspect::Customs => return named_changes(&old.customs, &new.customs, quote),
        Aspect::Rules => "other loot, in a way that the figures of one roll do not show".to_owned(),
        Aspect::LaterDecks => "other cards once the player leads in wins".to_owned(),
        Aspect::Choice if new.source.is_choice() => "the player now takes only one".to_owned(),
        Aspect::Choice => "the player now takes all".to_owned(),
        _ => return None,
    })
}

/// Those that show in three digits, such as `rare 0.1 → 0.2, common 2 → 1.9`.
fn named_changes(
    old: &[(String, Figure)],
    new: &[(String, Figure)],
    quote: &Quote,
) -> Option<String> {
    let mean = |means: &[(String, Figure)], name: &str| {
        means.iter().find(|(known, _)| known == name).map(|it| it.1).unwrap_or_default()
    };
    let added = new.iter().filter(|(name, _)| old.iter().all(|(known, _)| known != name));
    let mut changes = Vec::new();
    for (name, _) in old.iter().chain(added) {
        let before = brief_number(mean(old, name));
        let after = brief_number(mean(new, name));
        if before != after {
            changes.push(format!("{} {before} → {after}", quote(name)));
        }
    }
    if changes.is_empty() { None } else { Some(changes.join(", ")) }
}

fn from_to(old: Figure, new: Figure, show: fn(Figure) -> String) -> String {
    format!("{} → {}", show(old), show(new))
}

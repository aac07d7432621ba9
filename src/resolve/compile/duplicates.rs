//! An entry or a name that stands twice in one list, which is most often left over from pasting.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::misleading::percent;
use crate::diagnostic::{Code, Diagnostic, Log};
use crate::resolve::entry::{Entry, Site};
use crate::resolve::weights::Weight;
use crate::spec::{RewardKind, RewardSpec, Type};
use crate::text::fold;

/// An entry is compared with at most so many earlier ones that look like it.
const MOST_COMPARED: usize = 8;

/// Notes each name that is twice in the `itemNames` of the entry at `site`.
pub(super) fn check_names(names: &[String], site: &Site, log: &mut Log) {
    let names =
        Vec::from_iter(names.iter().filter(|name| names.len() > 1 && !name.trim().is_empty()));
    let mut counts = FxHashMap::<String, usize>::default();
    names.iter().for_each(|name| *counts.entry(fold(name)).or_default() += 1);
    for name in &names {
        let Some(count @ 2..) = counts.remove(&fold(name)) else { continue };
        let share = percent(count as f64 / names.len() as f64);
        let message = format!("`{name}` is listed {count} times, and so has {share} of the list");
        log.push(Diagnostic::note(Code::DuplicateEntry, message).at(site.field("itemNames", None)));
    }
}

/// Notes the entries that are twice in a list of which each is rolled, or tried in turn.
pub(super) fn check_sequence(specs: &[RewardSpec], entries: &[Entry], log: &mut Log) {
    for twins in twins(specs, entries) {
        let entry = &entries[twins[0]];
        let chance = entry.chance.as_f64();
        let outcome = if entry
            .extras
            .as_ref()
            .is_some_and(|it| it.chance.is_some() || it.pity.is_some() || !it.set.is_empty())
        {
            "each has its own chance".to_owned()
        } else if entry.chance.is_certain() {
            "each pays".to_owned()
        } else {
            let together = 1.0 - (1.0 - chance).powf(twins.len() as f64);
            format!("one passes with {}, and not {}", percent(together), percent(chance))
        };
        log.push(note(&twins, &outcome, entries));
    }
}

/// Notes the entries that are twice in a `oneOf`, whatever their weights.
pub(super) fn check_choice(
    specs: &[RewardSpec],
    entries: &[Entry],
    weights: &[Weight],
    log: &mut Log,
) {
    let fixed = |(weight, spec): (&Weight, &RewardSpec)| match weight {
        Weight::Fixed(weight) if spec.when.is_always() => Some(*weight),
        _ => None,
    };
    let weights: Option<Vec<f64>> = weights.iter().zip(specs).map(fixed).collect();
    let total: f64 = weights.iter().flatten().sum();
    for twins in twins(specs, entries) {
        let outcome = weights.as_ref().map_or("their weights add up".to_owned(), |weights| {
            format!(
                "it has {} of the weight",
                percent(twins.iter().map(|&it| weights[it]).sum::<f64>() / total)
            )
        });
        log.push(note(&twins, &outcome, entries));
    }
}

fn note(twins: &[usize], outcome: &str, entries: &[Entry]) -> Diagnostic {
    let message = format!("this entry is in its list {} times, so {outcome}", twins.len());
    Diagnostic::note(Code::DuplicateEntry, message).at(entries[twins[1]].site.location())
}

/// Returns the positions of each entry that stands more than once, and can pay.
fn twins(specs: &[RewardSpec], entries: &[Entry]) -> Vec<Vec<usize>> {
    let mut groups = Vec::<Vec<usize>>::new();
    let mut by_looks = FxHashMap::<u64, Vec<usize>>::default();
    for (position, (spec, entry)) in specs.iter().zip(entries).enumerate() {
        if specs.len() == 1 || entry.site.kind == Type::Nothing || entry.site.is_dead {
            continue;
        }
        let alike = by_looks.entry(looks(spec)).or_default();
        match alike
            .iter()
            .rev()
            .take(MOST_COMPARED)
            .find(|&&group| are_twins(&specs[groups[group][0]], spec))
        {
            Some(&group) => groups[group].push(position),
            None => {
                alike.push(groups.len());
                groups.push(vec![position]);
            }
        }
    }
    groups.retain(|group| group.len() > 1);
    groups
}

fn are_twins(first: &RewardSpec, second: &RewardSpec) -> bool {
    let unweighted = |spec: &RewardSpec| RewardSpec { weight: None, ..spec.clone() };
    first == second
        || (first.weight != second.weight
            && first.kind == second.kind
            && unweighted(first) == unweighted(second))
}

/// Returns a hash of the keys in which entries mostly differ.
fn looks(spec: &RewardSpec) -> u64 {
    let mut hasher = FxBuildHasher.build_hasher();
    for spec in [spec].into_iter().chain(spec.kind.entries().first()) {
        (
            Type::of(&spec.kind),
            &spec.probability,
            &spec.count,
            spec.kind.filter(),
            &spec.when.formula,
        )
            .hash(&mut hasher);
        match &spec.kind {
            RewardKind::Item(names) => names.hash(&mut hasher),
            RewardKind::Table(name) | RewardKind::Custom(name) => name.hash(&mut hasher),
            _ => {}
        }
    }
    hasher.finish()
}

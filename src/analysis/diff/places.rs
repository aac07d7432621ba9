//! Whether two versions of a place pay the same.
//!
//! Their sketches are compared, which are exact. Most places were not edited, and then one look at
//! their pools settles it for every difficulty. One that was edited is compared in full in each
//! setting that can bear on it, and last by its true odds, for what only the order of entries changes.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::{Aspect, Reach, owned_names, without};
use crate::analysis::sketch::{Depth, Sketch, differences_in_means, is_close};
use crate::analysis::{Figure, Odds, Row};
use crate::formula::Variable;
use crate::resolve::entry::visit_all;
use crate::resolve::terms::Moment;
use crate::resolve::{Context, Difficulty, RewardSource};
use crate::sort;
use crate::spec::RewardSpec;

/// Up to this many flags, a place is tried with every combination of them.
const MOST_COMBINED_FLAGS: usize = 4;

/// One version of a place, ready to be compared.
pub(super) struct PlaceVersion<'a> {
    pub(super) source: &'a RewardSource,
    pub(super) context: Context<'a>,
    /// What the place pays in that context.
    pub(super) sketch: Sketch<'a>,
    /// Every entry, those of shared tables too. `None` for one that was built in code or is broken.
    written: Vec<Option<RewardSpec>>,
}

/// A departure from the given contexts.
#[derive(Default)]
pub(super) struct Setting {
    /// The difficulty in the old version and in the new, unless the contexts keep theirs.
    difficulties: Option<[Difficulty; 2]>,
    pub(super) flags: Vec<String>,
}

/// How two places differ, and where.
pub(super) struct Verdict {
    pub(super) aspects: Vec<Aspect>,
    pub(super) gained: Vec<String>,
    pub(super) lost: Vec<String>,
    pub(super) setting: Setting,
}

impl Setting {
    pub(super) fn contexts<'a>(
        &'a self,
        old: &PlaceVersion<'a>,
        new: &PlaceVersion<'a>,
    ) -> [Context<'a>; 2] {
        let mut contexts = [old.context, new.context];
        for (side, context) in contexts.iter_mut().enumerate() {
            if let Some(difficulties) = self.difficulties {
                *context = context.difficulty(difficulties[side]);
            }
            if !self.flags.is_empty() {
                *context = context.flags(&self.flags);
            }
        }
        contexts
    }
}

impl<'a> PlaceVersion<'a> {
    pub(super) fn new(source: &'a RewardSource, context: Context<'a>) -> Self {
        let mut written = Vec::new();
        visit_all(&source.table().entries, |entry| written.push(entry.site.written()));
        Self { source, context, sketch: Sketch::new(source, context), written }
    }

    pub(super) fn row(&self) -> Row<'a> {
        self.source.row(self.context.player(), &self.context)
    }

    /// How `new` differs from this place; `None` if it pays the same.
    pub(super) fn compare(&self, new: &Self, reach: Reach) -> Option<Verdict> {
        let is_edited = self.written != new.written
            || self.written.contains(&None)
            || self.variables() != new.variables();
        let mut settings = vec![Setting::default()];
        if reach == Reach::Anywhere {
            settings.extend(self.other_settings(new));
        }
        for (position, setting) in settings.into_iter().enumerate() {
            let [old_context, new_context] = setting.contexts(self, new);
            let is_alike = !is_edited
                && old_context.difficulty == new_context.difficulty
                && self.source.is_present(&old_context) == new.source.is_present(&new_context);
            let sketches;
            let (before, after) = if position == 0 {
                (&self.sketch, &new.sketch)
            } else if is_alike && !self.has_dormant_entries() {
                continue;
            } else {
                sketches =
                    [Sketch::new(self.source, old_context), Sketch::new(new.source, new_context)];
                (&sketches[0], &sketches[1])
            };
            let depth = if is_alike { Depth::Pools } else { Depth::Everything };
            let mut aspects = before.differences(after, depth);
            if is_edited && position == 0 {
                aspects.extend(self.differences_beyond_sketches(new, aspects.is_empty()));
            }
            if !aspects.is_empty() {
                let gained = owned_names(without(&after.names(), &before.names()));
                let lost = owned_names(without(&before.names(), &after.names()));
                return Some(Verdict { aspects: Vec::from_iter(aspects), gained, lost, setting });
            }
        }
        None
    }

    /// Whether some entry pays nothing in the given context, so that its pool has not been seen.
    fn has_dormant_entries(&self) -> bool {
        let mut found = !self.source.is_present(&self.context);
        let table = self.source.table();
        let moment =
            Moment { context: &self.context, values: &self.context.values(&table.resolver) };
        visit_all(&table.entries, |entry| {
            found |= !entry.terms(moment).is_ok_and(|terms| terms.amount.most > 0);
        });
        found
    }

    fn other_settings(&self, new: &Self) -> Vec<Setting> {
        let old_resolver = &self.source.table().resolver;
        let mut difficulties = vec![None];
        for &difficulty in new.source.table().resolver.difficulties() {
            let mut known = old_resolver.difficulties().iter();
            if let Some(&old) = known.find(|old| old.is_named(difficulty.name()))
                && difficulty != new.context.difficulty
            {
                difficulties.push(Some([old, difficulty]));
            }
        }
        let mut settings = Vec::new();
        for flags in flag_sets(self.written.iter().chain(&new.written).flatten()) {
            let with = |&difficulties| Setting { difficulties, flags: flags.clone() };
            settings.extend(difficulties.iter().map(with));
        }
        // The first setting is that of the contexts, which the caller has.
        settings.split_off(1)
    }

    fn differences_beyond_sketches(
        &self,
        new: &Self,
        are_sketches_alike: bool,
    ) -> BTreeSet<Aspect> {
        let mut aspects = BTreeSet::new();
        let may_hide_a_change = are_sketches_alike && self.later_rules() != new.later_rules();
        if self.rules() != new.rules() || self.variables() != new.variables() || may_hide_a_change {
            aspects.insert(Aspect::Rules);
        } else if are_sketches_alike {
            let before = self.source.odds(self.context.player(), &self.context).total;
            let after = new.source.odds(new.context.player(), &new.context).total;
            aspects = differences_in_means(&before, &after, may_be_same);
            if !may_have_same_chances(&before, &after) {
                aspects.insert(Aspect::Chances);
            }
        }
        aspects
    }

    /// The declarations of the variables that its entries read or set.
    fn variables(&self) -> Vec<(&str, &Variable)> {
        let table = self.source.table();
        let mut slots = Vec::new();
        visit_all(&table.entries, |entry| {
            slots
                .extend(entry.formulas().iter().flat_map(|formula| formula.expression.variables()));
            slots.extend(entry.assignments().iter().map(|assignment| assignment.slot));
        });
        let declared = table.resolver.variables().enumerate();
        declared.filter(|(slot, _)| slots.contains(slot)).map(|(_, variable)| variable).collect()
    }

    /// The entries that may pay otherwise once the variables or the collection have changed, as text.
    fn later_rules(&self) -> FxHashSet<String> {
        let mut rules = FxHashSet::default();
        visit_all(&self.source.table().entries, |entry| {
            let has_fallbacks = entry.payout.rules().is_some() && !entry.children().is_empty();
            if has_fallbacks || !entry.formulas().is_empty() {
                rules.extend(
                    entry.site.written().and_then(|spec| serde_json::to_string(&spec).ok()),
                );
            }
        });
        rules
    }

    /// The keys that tell only once something has been won, in no entry's order.
    fn rules(&self) -> Vec<(&'static str, u32)> {
        let mut rules = Vec::new();
        for spec in self.written.iter().flatten() {
            rules.extend(spec.max_owned.map(|most| ("maxOwned", most)));
            rules.extend(spec.pity.as_ref().map(|pity| ("pity", pity.after)));
        }
        sort::ascending(&mut rules);
        rules
    }
}

/// The sets of flags that are worth trying on `entries`, from the empty one.
fn flag_sets<'a>(entries: impl Iterator<Item = &'a RewardSpec>) -> Vec<Vec<String>> {
    let mut sets = FxHashSet::default();
    let mut tested = Vec::new();
    sets.insert(Vec::new());
    for when in entries.map(|spec| &spec.when) {
        sets.insert(when.flags.clone());
        tested.extend(when.flags.iter().chain(&when.without_flags));
    }
    sort::ascending(&mut tested);
    tested.dedup();
    for &flag in &tested {
        let mut others = vec![Vec::new()];
        if tested.len() <= MOST_COMBINED_FLAGS {
            others = sets.iter().cloned().collect();
        }
        for mut set in others.into_iter().filter(|set| !set.contains(flag)) {
            set.push(flag.clone());
            sort::ascending(&mut set);
            sets.insert(set);
        }
    }
    let mut sets = Vec::from_iter(sets);
    sort::by(&mut sets, |a, b| (a.len(), a).cmp(&(b.len(), b)));
    sets
}

fn may_have_same_chances(before: &Odds<'_>, after: &Odds<'_>) -> bool {
    let chances = |odds: &Odds<'_>| -> Vec<Figure> {
        let cards = odds.cards().into_iter().map(|(_, chance)| chance);
        cards.chain(odds.items().into_iter().map(|(_, chance)| chance)).collect()
    };
    // The sketches have shown that the names are the same.
    chances(before).into_iter().zip(chances(after)).all(|(a, b)| may_be_same(a, b))
}

/// Sampled figures differ only if they are apart by the widths of both intervals. That is over five
/// standard errors, which chance does not bring about even among thousands of cards.
fn may_be_same(before: Figure, after: Figure) -> bool {
    let width = |figure: Figure| figure.interval().map_or(0.0, |it| it.end() - it.start());
    is_close(before.value(), after.value())
        || (before.value() - after.value()).abs() <= width(before) + width(after)
}

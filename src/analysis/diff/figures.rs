//! The figures that describe a change. They never decide whether there is one.

use rustc_hash::FxHashMap;

use super::Aspect;
use super::places::Place;
use crate::analysis::{Figure, Goal, Having, Measure, Odds, Row, Sighted, Situation};
use crate::resolve::Context;
use crate::sort;
use crate::text::fold;

/// The most names whose chances are listed.
const MOST_NAMES: usize = 3;

/// The chance of each part is a question of its own, so those of more parts than this are not compared.
const MOST_PARTS: usize = 16;

/// How the next rolls of two versions of a place differ in one situation.
pub(super) struct Comparison<'a> {
    pub(super) situation: Situation,
    pub(super) rows: [Row<'a>; 2],
    pub(super) aspects: Vec<Aspect>,
    pub(super) chances: Vec<(String, Figure, Figure)>,
}

impl<'a> Comparison<'a> {
    pub(super) fn new([old, new]: &[Place<'_, 'a>; 2], situation: Situation) -> Self {
        let (rows, aspects, chances) =
            situation.suppose(&old.context, &old.source.table().resolver, |before| {
                situation.suppose(&new.context, &new.source.table().resolver, |after| {
                    let parts = [part_chances(old, &before), part_chances(new, &after)];
                    let before = old.source.odds(before.player(), &before).total;
                    let after = new.source.odds(after.player(), &after).total;
                    let chances = changed_chances(&before, &after, parts);
                    let mut aspects = changed_aspects(&before, &after);
                    aspects.extend((!chances.is_empty()).then_some(Aspect::Chances));
                    (
                        [Row::new(old.source, &before), Row::new(new.source, &after)],
                        aspects,
                        chances,
                    )
                })
            });
        Self { situation, rows, aspects, chances }
    }
}

fn changed_aspects(before: &Odds<'_>, after: &Odds<'_>) -> Vec<Aspect> {
    let mut verdicts = vec![
        (Aspect::Pays, may_be_same(before.pays(), after.pays())),
        (Aspect::Worth, are_same(before.worth_by_kind(), after.worth_by_kind())),
        (Aspect::Rarities, are_same(before.rarity_names(), after.rarity_names())),
        (Aspect::Variants, are_same(before.variants(), after.variants())),
        (Aspect::Customs, are_same(before.customs(), after.customs())),
    ];
    for &measure in Measure::ALL {
        let is_same = may_be_same(before.mean(measure), after.mean(measure));
        verdicts.push((Aspect::Mean(measure), is_same));
        if is_same && before.mean(measure).value() > 0.0 {
            let [before, after] = [before, after].map(|odds| odds.distribution(measure));
            // A simulation lists only the totals that came.
            let is_sampled =
                before.iter().chain(&after).any(|(_, chance)| chance.interval().is_some());
            verdicts.push((Aspect::Spread(measure), is_sampled || are_same(before, after)));
        }
    }
    let mut aspects =
        Vec::from_iter(verdicts.into_iter().filter(|&(_, is_same)| !is_same).map(|it| it.0));
    sort::ascending(&mut aspects);
    aspects
}

/// Returns each part of the place with the chance of an item that has it, unless they are too many.
fn part_chances<'a>(
    place: &Place<'_, 'a>,
    context: &Context<'_>,
) -> Option<Vec<(&'a str, Figure)>> {
    let parts =
        Some(place.source.parts(context.player(), context)).filter(|it| it.len() <= MOST_PARTS)?;
    let chance = |part| {
        let haul = place.source.haul(
            &Goal::any().having(Having::part(part)),
            1,
            context.player(),
            context,
        );
        Some((part, haul.ok()?.chance))
    };
    parts.into_iter().map(chance).collect()
}

/// Returns the names whose chances have changed most, each with the old chance and the new.
fn changed_chances<'n>(
    before: &Odds<'n>,
    after: &Odds<'n>,
    parts: [Option<Vec<(&'n str, Figure)>>; 2],
) -> Vec<(String, Figure, Figure)> {
    let parts =
        if let [Some(before), Some(after)] = parts { [before, after] } else { Default::default() };
    let mut both = FxHashMap::<(Sighted, String), (&str, [Figure; 2])>::default();
    for (side, odds) in [before, after].into_iter().enumerate() {
        let cards =
            odds.cards().into_iter().map(|(card, chance)| ((Sighted::Card, card.name()), chance));
        let items = odds.items().into_iter().map(|(item, chance)| ((Sighted::Item, item), chance));
        let parts = parts[side].iter().map(|&(part, chance)| ((Sighted::Part, part), chance));
        for ((what, name), chance) in cards.chain(items).chain(parts) {
            both.entry((what, fold(name))).or_insert((name, Default::default())).1[side] = chance;
        }
    }
    let mut changed =
        Vec::from_iter(both.into_iter().filter(|&(_, (_, [old, new]))| !may_be_same(old, new)));
    let size = |(_, [old, new]): (&str, [Figure; 2])| (new.value() - old.value()).abs();
    sort::by(&mut changed, |a, b| size(b.1).total_cmp(&size(a.1)).then(a.0.cmp(&b.0)));
    changed
        .into_iter()
        .take(MOST_NAMES)
        .map(|(_, (name, [old, new]))| (name.to_owned(), old, new))
        .collect()
}

/// Whether two lists have the same keys in the same order, with figures that may be the same.
fn are_same<K: PartialEq>(before: Vec<(K, Figure)>, after: Vec<(K, Figure)>) -> bool {
    before.len() == after.len()
        && before.iter().zip(&after).all(|(a, b)| a.0 == b.0 && may_be_same(a.1, b.1))
}

/// Computed figures may differ by the rounding of sums in another order. Sampled ones differ only if
/// they are apart by the widths of both intervals. That is over five standard errors, which chance
/// does not bring about even among thousands of cards.
fn may_be_same(before: Figure, after: Figure) -> bool {
    let width = |figure: Figure| figure.interval().map_or(0.0, |it| it.end() - it.start());
    let rounding = 1e-14 + 1e-10 * before.value().max(after.value());
    (before.value() - after.value()).abs() <= rounding + width(before) + width(after)
}

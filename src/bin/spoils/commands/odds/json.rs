//! Odds for scripts. A simulated figure has its 95% interval beside it.

use std::collections::BTreeMap;

use spoils::Resolver;
use spoils::analysis::{EntryOdds, Figure, Measure, NameOdds, Odds};

use crate::output::json::interval;
use crate::output::{Object, measures};

pub fn entry(odds: &EntryOdds<'_>, resolver: &Resolver) -> Object {
    let line = Object::new()
        .with("chance", odds.chance.value())
        .with_some("chanceInterval", interval(odds.chance))
        .with("min", odds.min)
        .with("max", odds.max)
        .with("mean", odds.mean.value())
        .with_some("meanInterval", interval(odds.mean));
    with_odds(line, &odds.gives, resolver)
}

/// Adds all that an entry or a table gives.
pub fn with_odds(line: Object, odds: &Odds<'_>, resolver: &Resolver) -> Object {
    let named = |drop: NameOdds<'_>| {
        Object::new()
            .with("name", drop.name)
            .with_figure("chance", drop.chance)
            .with("mean", drop.mean.map(Figure::value))
            .with_some("meanInterval", drop.mean.and_then(interval))
    };
    let (cards, items): (Vec<_>, Vec<_>) =
        odds.drops().into_iter().partition(|it| it.card.is_some());
    let [cards, items] = [cards, items].map(|drops| drops.into_iter().map(named));
    let totals = measures(odds).map(|measure| (measure.as_str(), total(odds, measure)));
    line.with("cards", Vec::from_iter(cards))
        .with("items", Vec::from_iter(items))
        .with("pays", Object::new().with_figure("chance", odds.pays()))
        .with("worth", resolver.has_worth().then(|| mean(odds.worth())))
        .with(
            "worthByKind",
            means(if resolver.has_worth() { odds.worth_by_kind() } else { Vec::new() }),
        )
        .with("rarities", means(odds.rarity_names()))
        .with("variants", means(odds.variants()))
        .with("customs", means(odds.customs()))
        .with("totals", BTreeMap::from_iter(totals))
}

fn total(odds: &Odds<'_>, measure: Measure) -> Object {
    mean(odds.mean(measure)).with("distribution", distribution(&odds.distribution(measure)))
}

pub fn distribution(chances: &[(u64, Figure)]) -> Vec<Object> {
    let outcome =
        |&(amount, chance)| Object::new().with("amount", amount).with_figure("chance", chance);
    chances.iter().map(outcome).collect()
}

fn mean(figure: Figure) -> Object {
    Object::new().with_figure("mean", figure)
}

fn means(by_name: Vec<(&str, Figure)>) -> BTreeMap<&str, Object> {
    by_name.into_iter().map(|(name, figure)| (name, mean(figure))).collect()
}

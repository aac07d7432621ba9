//! Odds for scripts. A simulated figure has its 95% interval beside it.

use std::collections::BTreeMap;

use spoils::Resolver;
use spoils::analysis::{EntryOdds, Figure, Measure, Odds};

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
    let named = |name, chance| Object::new().with("name", name).with_figure("chance", chance);
    let cards = odds.cards().into_iter().map(|(card, chance)| named(card.name(), chance));
    let items = odds.items().into_iter().map(|(name, chance)| named(name, chance));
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
    let outcome =
        |(amount, chance)| Object::new().with("amount", amount).with_figure("chance", chance);
    let distribution: Vec<_> = odds.distribution(measure).into_iter().map(outcome).collect();
    mean(odds.mean(measure)).with("distribution", distribution)
}

fn mean(figure: Figure) -> Object {
    Object::new().with_figure("mean", figure)
}

fn means(by_name: Vec<(&str, Figure)>) -> BTreeMap<&str, Object> {
    by_name.into_iter().map(|(name, figure)| (name, mean(figure))).collect()
}

//! Each name's chance and mean, as a table that a game can publish.

use std::io::{self, Write};

use spoils::analysis::Odds;
use spoils::{Item, Rarity, Resolver};

use crate::output::csv;

/// The likeliest come first. Only a simulated figure has a low and a high end.
pub fn write(odds: &Odds<'_>, resolver: &Resolver, out: &mut dyn Write) -> io::Result<()> {
    let mut drops = odds.drops();
    drops.sort_by(|a, b| b.chance.value().total_cmp(&a.chance.value()));
    let rows = drops.into_iter().map(|drop| {
        let (what, rarity) = match drop.card {
            Some(card) => ("card", card.rarity_name()),
            None => ("item", resolver.item(drop.name).and_then(rarity).unwrap_or_default()),
        };
        let names = [what.to_owned(), csv::text(drop.name), csv::text(rarity)];
        [names, csv::figure(drop.chance), drop.mean.map(csv::figure).unwrap_or_default()].concat()
    });
    csv::write(
        out,
        &["type", "name", "rarity", "chance", "low", "high", "mean", "meanLow", "meanHigh"],
        rows,
    )
}

fn rarity(item: &Item) -> Option<&str> {
    (item.rarity != Rarity::Unrated).then(|| item.rarity.as_str())
}

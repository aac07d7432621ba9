//! Each name's chance, as a table that a game can publish.

use std::io::{self, Write};

use spoils::analysis::{Figure, Odds};
use spoils::{Item, Rarity, Resolver};

use crate::output::csv;
use crate::output::json::interval;

/// The likeliest first. Only a simulated chance has a `low` and a `high`.
pub fn write(odds: &Odds<'_>, resolver: &Resolver, out: &mut dyn Write) -> io::Result<()> {
    let mut drops: Vec<(&str, &str, &str, Figure)> = Vec::new();
    for (card, chance) in odds.cards() {
        drops.push(("card", card.name(), card.rarity_name(), chance));
    }
    for (name, chance) in odds.items() {
        let rarity = resolver.item(name).and_then(rarity);
        drops.push(("item", name, rarity.unwrap_or_default(), chance));
    }
    drops.sort_by(|a, b| b.3.value().total_cmp(&a.3.value()));
    let rows = drops.into_iter().map(|(what, name, rarity, chance)| {
        let [low, high] = interval(chance).map(|it| it.map(csv::number)).unwrap_or_default();
        let chance = csv::number(chance.value());
        vec![what.to_owned(), csv::text(name), csv::text(rarity), chance, low, high]
    });
    csv::write(out, &["type", "name", "rarity", "chance", "low", "high"], rows)
}

fn rarity(item: &Item) -> Option<&str> {
    (item.rarity != Rarity::Unrated).then(|| item.rarity.as_str())
}

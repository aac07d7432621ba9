//! Each name's chance, as a table that a game can publish.

use std::io::{self, Write};

use spoils::analysis::{Figure, Odds};

use crate::output::csv;
use crate::output::json::interval;

/// The likeliest first. Only a simulated chance has a `low` and a `high`.
pub fn write(odds: &Odds<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut drops: Vec<(&str, &str, &str, Figure)> = Vec::new();
    for (card, chance) in odds.cards() {
        drops.push(("card", card.name(), card.rarity().as_str(), chance));
    }
    for (name, chance) in odds.items() {
        drops.push(("item", name, "", chance));
    }
    drops.sort_by(|a, b| b.3.value().total_cmp(&a.3.value()));
    let rows = drops.into_iter().map(|(what, name, rarity, chance)| {
        let [low, high] = interval(chance).map(|it| it.map(csv::number)).unwrap_or_default();
        let chance = csv::number(chance.value());
        vec![what.to_owned(), csv::text(name), csv::text(rarity), chance, low, high]
    });
    csv::write(out, &["type", "name", "rarity", "chance", "low", "high"], rows)
}

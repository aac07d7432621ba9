//! Worth split by kind, and the prices behind it.

use std::io::{self, Write};

use spoils::analysis::Figure;
use spoils::{Escaped, PriceList, Resolver};

use super::{DIM, brief_number, counted, number};

/// Such as `, worth 20 gold`, or nothing in a game where nothing has a worth.
pub fn clause(worth: Figure, resolver: &Resolver) -> String {
    if resolver.has_worth() { format!(", worth {} gold", number(worth)) } else { String::new() }
}

/// Such as `gold 20 (4%), shards 500 (96%)`.
pub fn split(by_kind: &[(impl AsRef<str>, Figure)]) -> String {
    let total: f64 = by_kind.iter().map(|(_, worth)| worth.value()).sum();
    let mut parts = Vec::new();
    for (kind, worth) in by_kind {
        let share = 100.0 * worth.value() / total;
        parts.push(format!("{} {} ({share:.0}%)", Escaped(kind.as_ref()), brief_number(*worth)));
    }
    parts.join(", ")
}

/// The prices that bear on these kinds of worth and rarities, such as `shards 500`.
pub fn prices_used(prices: &PriceList, names: &[&str]) -> Vec<String> {
    let mut used = Vec::new();
    for (name, gold) in prices.all() {
        if names.contains(&name) || (name == "pack" && names.contains(&"packs")) {
            used.push(format!("{} {gold}", Escaped(name)));
        }
    }
    if names.contains(&"cards") && prices.listed_cards() > 0 {
        used.push(format!("{} as in cardprices.txt", counted(prices.listed_cards(), "card")));
    }
    if names.contains(&"items") {
        used.push("items at their cost".to_owned());
    }
    used
}

pub fn write_prices(out: &mut dyn Write, prices: &PriceList, names: &[&str]) -> io::Result<()> {
    let used = prices_used(prices, names);
    if !used.is_empty() {
        writeln!(out, "  {DIM}prices (--price sets them): {}{DIM:#}", used.join(", "))?;
    }
    Ok(())
}

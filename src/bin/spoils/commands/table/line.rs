//! A place's row for scripts and spreadsheets.

use std::collections::BTreeMap;
use std::io::{self, Write};

use spoils::Resolver;
use spoils::analysis::{Figure, Measure, Row};

use crate::output::json::interval;
use crate::output::{Object, csv};

pub fn json(row: &Row<'_>, resolver: &Resolver) -> Object {
    let source = row.source;
    let mut line = Object::new()
        .with("kind", source.kind().as_str())
        .with("owner", source.owner())
        .with("source", source.name())
        .with("file", source.location().file())
        .with("line", source.location().line());
    let mut intervals = BTreeMap::new();
    for (name, figure) in BTreeMap::from_iter(figures(row)) {
        let figure = Some(figure).filter(|_| is_known(name, resolver));
        line = line.with(name, figure.map(Figure::value));
        intervals.extend(figure.and_then(interval).map(|interval| (name, interval)));
    }
    line.with("rarities", values(&row.rarities))
        .with("customs", values(&row.customs))
        .with("worthByKind", values(if resolver.has_worth() { &row.worth_by_kind } else { &[] }))
        .with_some("intervals", Some(intervals).filter(|intervals| !intervals.is_empty()))
}

fn is_known(column: &str, resolver: &Resolver) -> bool {
    column != "worth" || resolver.has_worth()
}

fn values(named: &[(String, Figure)]) -> BTreeMap<&str, f64> {
    named.iter().map(|(name, figure)| (name.as_str(), figure.value())).collect()
}

/// The figures that every row has, by name.
pub fn figures(row: &Row<'_>) -> impl Iterator<Item = (&'static str, Figure)> {
    let means = Measure::ALL.iter().map(|&measure| (measure.as_str(), row.mean(measure)));
    means.chain([("worth", row.worth), ("pays", row.pays)])
}

/// With a column for each rarity and custom reward that any of `rows` has.
pub fn write_csv(out: &mut dyn Write, rows: &[Row<'_>], resolver: &Resolver) -> io::Result<()> {
    let has = |name: &&str| rows.iter().any(|row| mean_of(row, name).is_some());
    let named: Vec<&str> = resolver.prices().names().filter(has).collect();
    let mut header = vec!["kind", "owner", "file", "line"];
    header.extend(Measure::ALL.iter().map(|measure| measure.as_str()));
    header.extend(["worth", "pays"]);
    header.extend(&named);
    header.extend(["simulated", "source"]);

    let cells = |row: &Row<'_>| {
        let location = row.source.location();
        let mut cells = vec![
            row.source.kind().to_string(),
            csv::text(row.source.owner()),
            csv::text(location.file().unwrap_or_default()),
            location.line().map(|line| line.to_string()).unwrap_or_default(),
        ];
        cells.extend(figures(row).map(|(name, figure)| {
            if is_known(name, resolver) { csv::number(figure.value()) } else { String::new() }
        }));
        cells.extend(named.iter().map(|name| csv::number(mean_of(row, name).unwrap_or(0.0))));
        cells.push(figures(row).any(|(_, figure)| figure.interval().is_some()).to_string());
        cells.push(csv::text(row.source.name()));
        cells
    };
    let header: Vec<_> = header.into_iter().map(csv::text).collect();
    csv::write(out, &header, rows.iter().map(cells))
}

/// Of a rarity or a custom reward.
fn mean_of(row: &Row<'_>, name: &str) -> Option<f64> {
    let (_, mean) = row.rarities.iter().chain(&row.customs).find(|(known, _)| known == name)?;
    Some(mean.value())
}

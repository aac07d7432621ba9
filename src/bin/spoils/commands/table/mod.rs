//! `spoils table`: a row for each place of a plane, or what no place gives.

pub mod line;

use std::io::{self, Write};

use spoils::analysis::{self, Figure, Row, Sighted};
use spoils::{PriceList, Resolver, SourceKind};

use crate::args::Table;
use crate::failure::Failure;
use crate::input::Loaded;
use crate::output::{self, Align, BOLD, Columns, DIM, Object, PLAIN, csv, worth};

pub fn run(args: &Table, out: &mut dyn Write) -> Result<(), Failure> {
    let loaded = Loaded::any(&args.path, &args.inputs)?;
    let circumstances = loaded.prepare(&args.inputs)?;
    let plane = &loaded.places;
    let (player, context) = (&circumstances.player, circumstances.context());
    if args.unobtainable {
        unobtainable(&analysis::unobtainable(plane, player, &context), &loaded, args, out)?;
        return loaded.verdict();
    }

    let mut rows: Vec<_> =
        plane.sources().iter().map(|source| source.row(player, &context)).collect();
    let is_for_people = !args.json && !args.csv;
    if let Some(column) = args.sort.as_deref().or(is_for_people.then_some("worth")) {
        let key = |row: &Row<'_>| {
            line::figures(row).find(|(name, _)| *name == column).map_or(0.0, |it| it.1.value())
        };
        rows.sort_by(|a, b| key(b).total_cmp(&key(a)));
    }
    let resolver = plane.resolver();
    if args.json {
        for row in &rows {
            line::json(row, resolver).write(out)?;
        }
    } else if args.csv {
        line::write_csv(out, &rows, resolver)?;
    } else {
        let comma = if circumstances.has_difficulties { "," } else { "" };
        writeln!(
            out,
            "{BOLD}the means of one roll{BOLD:#}{comma}{}",
            circumstances.on_difficulty()
        )?;
        show(&rows, resolver, out)?;
        if resolver.has_worth() {
            show_worth(&rows, resolver.prices(), out)?;
        }
    }
    loaded.verdict()
}

/// A column with nothing in it is left out.
fn show(rows: &[Row<'_>], resolver: &Resolver, out: &mut dyn Write) -> io::Result<()> {
    let has_kinds = rows.iter().any(|row| row.source.kind() != SourceKind::Table);
    let names = if has_kinds { ["kind", "owner"] } else { ["", "table"] };
    let headings = [
        "gold", "life", "shards", "cards", "items", "packs", "worth", "pays", names[0], names[1],
        "also",
    ];
    let cells = Vec::from_iter(rows.iter().map(|row| {
        let mut cells: Vec<_> = line::figures(row).map(cell).collect();
        let customs = row
            .customs
            .iter()
            .map(|(name, mean)| format!("{} {name}", output::brief_number(*mean)));
        cells.extend([
            row.source.kind().to_string(),
            row.source.name().to_owned(),
            Vec::from_iter(customs).join(", "),
        ]);
        cells
    }));
    let is_shown: [bool; 11] = std::array::from_fn(|at| match headings[at] {
        "" => false,
        "worth" if !resolver.has_worth() => false,
        _ => cells.iter().any(|row| !matches!(row[at].as_str(), "" | "-")),
    });
    let mut alignment = [Align::Right; 11];
    alignment[8..].fill(Align::Left);
    let mut columns = Columns::new(alignment);
    columns.row(DIM, std::array::from_fn(|at| if is_shown[at] { headings[at] } else { "" }));
    for row in &cells {
        columns.row(PLAIN, std::array::from_fn(|at| if is_shown[at] { &row[at] } else { "" }));
    }
    columns.write(out)
}

/// A row has no room for intervals.
fn cell((column, figure): (&str, Figure)) -> String {
    match column {
        _ if figure.value() == 0.0 => "-".to_owned(),
        "pays" => output::brief_percent(figure),
        _ => output::brief_number(figure),
    }
}

/// The mean over each kind of place.
fn show_worth(rows: &[Row<'_>], prices: &PriceList, out: &mut dyn Write) -> io::Result<()> {
    let mut kinds: Vec<SourceKind> = rows.iter().map(|row| row.source.kind()).collect();
    kinds.sort_unstable();
    kinds.dedup();
    writeln!(out, "\n{BOLD}worth by kind{BOLD:#}, as the mean of a place")?;
    let mut columns = Columns::new([Align::Left; 2]);
    for kind in kinds {
        let of_kind: Vec<_> = rows.iter().filter(|row| row.source.kind() == kind).collect();
        let split = worth::split(&Row::mean_worth_by_kind(&of_kind));
        columns.row(PLAIN, [kind.as_str(), if split.is_empty() { "nothing" } else { &split }]);
    }
    columns.write(out)?;
    let named = rows.iter().flat_map(|row| row.worth_by_kind.iter().chain(&row.rarities));
    let names: Vec<_> = named.map(|(name, _)| name.as_str()).collect();
    worth::write_prices(out, prices, &names)
}

fn unobtainable(
    missing: &[(Sighted, &str)],
    loaded: &Loaded,
    args: &Table,
    out: &mut dyn Write,
) -> io::Result<()> {
    if args.json {
        for (what, name) in missing {
            Object::new().with("name", name).with("type", what.as_str()).write(out)?;
        }
        return Ok(());
    }
    if args.csv {
        let rows = missing.iter().map(|(what, name)| vec![what.as_str().into(), csv::text(name)]);
        return csv::write(out, &["type", "name"], rows);
    }
    let cards = missing.iter().filter(|(what, _)| *what == Sighted::Card).count();
    let items = output::counted(missing.len() - cards, "item");
    if missing.is_empty() {
        writeln!(out, "everything drops somewhere")?;
    } else if loaded.places.resolver().cards().next().is_some() {
        let cards = output::counted(cards, if loaded.is_of_forge { "legal card" } else { "card" });
        writeln!(out, "no place gives {cards} and {items}")?;
    } else {
        writeln!(out, "no place gives {items}")?;
    }
    let mut columns = Columns::new([Align::Left; 2]);
    for (what, name) in missing {
        columns.row(PLAIN, [what.as_str(), name]);
    }
    columns.write(out)
}

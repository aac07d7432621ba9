//! `spoils table`: a row for each place of a plane, or what no place gives.

pub mod line;

use std::io::{self, Write};

use spoils::analysis::{self, Figure, Row, Sighted};
use spoils::{PriceList, SourceKind};

use crate::args::Table;
use crate::failure::Failure;
use crate::input::LoadedPlane;
use crate::output::{self, Align, BOLD, Columns, DIM, Object, PLAIN, csv, worth};

pub fn run(args: &Table, out: &mut dyn Write) -> Result<(), Failure> {
    let loaded = LoadedPlane::load_any(&args.path, &args.inputs)?;
    let circumstances = loaded.prepare(&args.inputs)?;
    let plane = &loaded.places;
    let (player, context) = (&circumstances.player, circumstances.context());
    if args.unobtainable {
        unobtainable(&analysis::unobtainable(plane, player, &context), args, out)?;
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
    let prices = plane.resolver().prices();
    if args.json {
        for row in &rows {
            line::json(row).write(out)?;
        }
    } else if args.csv {
        let names: Vec<_> = prices.all().into_iter().map(|(name, _)| name).collect();
        line::write_csv(out, &rows, &names)?;
    } else {
        writeln!(out, "{BOLD}the means of one roll{BOLD:#}, on {}", circumstances.difficulty)?;
        show(&rows, out)?;
        show_worth(&rows, prices, out)?;
    }
    loaded.verdict()
}

fn show(rows: &[Row<'_>], out: &mut dyn Write) -> io::Result<()> {
    let mut alignment = [Align::Right; 10];
    alignment[8..].fill(Align::Left);
    let mut columns = Columns::new(alignment);
    columns.row(
        DIM,
        ["gold", "life", "shards", "cards", "items", "packs", "worth", "pays", "kind", "owner"],
    );
    for row in rows {
        let mut cells: Vec<_> = line::figures(row).map(cell).collect();
        cells.extend([row.source.kind().to_string(), row.source.name().to_owned()]);
        columns.row(PLAIN, std::array::from_fn(|at| cells[at].as_str()));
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

fn unobtainable(missing: &[(Sighted, &str)], args: &Table, out: &mut dyn Write) -> io::Result<()> {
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
    writeln!(out, "no place gives {} and {items}", output::counted(cards, "legal card"))?;
    let mut columns = Columns::new([Align::Left; 2]);
    for (what, name) in missing {
        columns.row(PLAIN, [what.as_str(), name]);
    }
    columns.write(out)
}

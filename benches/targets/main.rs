//! Measures every speed and memory target, and prints a table of them.
//!
//! `cargo bench --manifest-path benches/Cargo.toml [-- GROUP...]`

mod compiling;
mod copies;
mod data;
mod floor;
mod generated;
mod heap;
mod picking;
mod report;
mod rolling;
mod rules;
mod scan;
mod tenfold;
mod timing;
mod waits;

use std::process::ExitCode;

use data::Data;

/// Measures some targets, and prints their rows.
type Group = fn(&Data);

const GROUPS: [(&str, Group); 21] = [
    ("card", rolling::one_card),
    ("eight", rolling::eight_cards),
    ("enemies", rolling::enemies),
    ("shops", rolling::decks_and_shops),
    ("threads", rolling::two_threads),
    ("pick", picking::weighted),
    ("unique", picking::unique),
    ("vocabulary", rules::vocabulary),
    ("banner", rules::banner),
    ("item", rules::item),
    ("pack", rules::pack),
    ("until", waits::banner),
    ("ten-chains", waits::tenfold),
    ("filter", compiling::filters),
    ("plane", compiling::plane),
    ("load", compiling::load),
    ("check", compiling::check),
    ("heap", compiling::heap),
    ("ten-cards", tenfold::cards),
    ("ten-planes", tenfold::plane),
    ("ten-inventories", tenfold::inventory),
];

fn main() -> ExitCode {
    // Cargo adds `--bench`, except under `cargo test`, whose unoptimised timings would mean nothing.
    let (flags, wanted): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument.starts_with('-'));
    if !flags.iter().any(|flag| flag == "--bench") {
        return ExitCode::SUCCESS;
    }
    let names = GROUPS.map(|(name, _)| name);
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("no group is named `{unknown}`; there are {}", names.join(", "));
        return ExitCode::FAILURE;
    }
    let data = Data::load();
    report::heading(&data.describe());
    for (name, measure) in GROUPS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            measure(&data);
        }
    }
    ExitCode::SUCCESS
}

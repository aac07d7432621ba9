//! The work that is done once: loading, indexing and compiling. Each round has a new resolver.

use std::collections::BTreeSet;
use std::fs;
use std::hint::black_box;
use std::io::{Cursor, Read};
use std::path::Path;

use rustc_hash::FxHashSet;
use spoils::analysis::{CheckOptions, check_plane};
use spoils::{MemoryDatabase, Resolver, RewardKind, RewardSpec};
use zip::ZipArchive;

use crate::data::{Data, ZIP, cards_of, filters_of, plane_of, unrestricted_plane};
use crate::heap;
use crate::report::{self, Target, count};
use crate::scan::{self, Scanner};
use crate::timing::{LONG_ROUNDS, race, seconds};

/// The plane's distinct filters over all cards, but for those with a pattern or a card's name.
pub fn filters(data: &Data) {
    let mut seen = FxHashSet::default();
    let specs: Vec<RewardSpec> = (data.owners().flat_map(|owner| &owner.rewards))
        .filter(|entry| !matches!(entry.kind, RewardKind::DeckCard(_)))
        .flat_map(filters_of)
        .filter(|filter| filter.card_text.is_none() && filter.card_name.is_none())
        .filter(|&filter| seen.insert(filter))
        .map(|filter| RewardSpec::card(filter.clone()))
        .collect();
    scan::check_agreement(data, &specs);
    let entries: Vec<_> = specs.iter().map(scan::Entry::new).collect();
    let mut scanner = Scanner::new(data);

    let mut compile_all = || {
        let resolver = Resolver::new(&data.cards);
        seconds(|| specs.chunks(1).map(|spec| resolver.compile(spec).unwrap()).collect::<Vec<_>>())
    };
    let mut scan_all =
        || seconds(|| entries.iter().map(|entry| scanner.pool(entry, &[]).len()).sum::<usize>());
    let [ours, scan] = race(3 * LONG_ROUNDS, [&mut compile_all, &mut scan_all])
        .map(|total| total / specs.len() as f64);
    let work = format!("Compiling a filter without `cardText`, mean of {}", specs.len());
    report::times(&work, ours, ("one scan", scan), Target::FasterBy(10.0));
}

/// Reading the plane's files is counted too, and so are its decks, listed and generated.
pub fn plane(data: &Data) {
    let entries = || data.owners().flat_map(|owner| &owner.rewards);
    let patterns: BTreeSet<&str> =
        entries().flat_map(filters_of).filter_map(|filter| filter.card_text.as_deref()).collect();
    let patterns: Vec<_> = patterns.into_iter().map(scan::pattern).collect();
    let texts: Vec<Box<[u8]>> =
        data.cards.cards().iter().map(|card| card.text.as_bytes().into()).collect();
    let matches =
        |pattern: &regex::bytes::Regex| texts.iter().filter(|text| pattern.is_match(text)).count();
    let [whole, indexing, search] = race(
        LONG_ROUNDS,
        [
            &mut || seconds(|| unrestricted_plane(&data.res).compile(&data.cards).unwrap()),
            &mut || seconds(|| Resolver::new(&data.cards)),
            &mut || seconds(|| patterns.iter().map(matches).sum::<usize>()),
        ],
    );
    // A plane indexes its cards, which is held to a target of its own.
    let ours = whole - indexing;
    let work = format!("Compiling the plane's {} entries and its decks", count(entries().count()));
    let other = format!("running its {} patterns", patterns.len());
    report::times(&work, ours, (&other, search), Target::AtMost(2.0));
}

pub fn load(data: &Data) {
    let [ours, inflating] = race(
        LONG_ROUNDS,
        [&mut || seconds(|| load_and_index(&data.res)), &mut || seconds(|| inflate(&data.res))],
    );
    let other = ("inflating their zip", inflating);
    report::times("Loading and indexing the cards", ours, other, Target::AtMost(2.5));
}

pub fn check(data: &Data) {
    let check = || {
        let cards = cards_of(&data.res);
        let plane = plane_of(&data.res).compile(&cards).unwrap();
        (check_plane(&plane, &CheckOptions::default()), plane, cards)
    };
    let [ours, loading] =
        race(LONG_ROUNDS, [&mut || seconds(check), &mut || seconds(|| cards_of(&data.res))]);
    let work = "Checking the plane, from the files to the findings";
    report::times(work, ours, ("loading the cards", loading), Target::AtMost(3.0));
}

pub fn heap(data: &Data) {
    let (_, bytes) = heap::retained(|| {
        let cards = cards_of(&data.res);
        (unrestricted_plane(&data.res).compile(&cards).unwrap(), cards)
    });
    let work = "Heap for the cards, the index and the plane";
    report::amount(work, &report::megabytes(bytes), "under 48 MB", bytes < 48e6);
}

fn load_and_index(res: &Path) -> (MemoryDatabase, Resolver) {
    let cards = cards_of(res);
    let resolver = Resolver::new(&cards);
    (cards, resolver)
}

fn inflate(res: &Path) {
    let mut zip = ZipArchive::new(Cursor::new(fs::read(res.join(ZIP)).unwrap())).unwrap();
    let mut script = Vec::new();
    for position in 0..zip.len() {
        script.clear();
        zip.by_index(position).unwrap().read_to_end(&mut script).unwrap();
        black_box(&script);
    }
}

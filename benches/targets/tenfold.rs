//! How costs grow with ten times the data, which is the same data under new names.

use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::Path;

use spoils::{CardFilter, Resolver, RewardSpec};
use tempfile::TempDir;
use zip::ZipArchive;

use crate::compiling::load_and_index;
use crate::data::{Data, ZIP};
use crate::generated::{write, write_zip};
use crate::heap;
use crate::report::{self, Target, megabytes};
use crate::rolling::roll;
use crate::timing::{SHORT_ROUNDS, per_call, race, timed};

const ROUNDS: usize = 3;
/// Put after the names in each copy.
const MARKS: [&str; 10] = ["", " 1", " 2", " 3", " 4", " 5", " 6", " 7", " 8", " 9"];

/// The best figures of one `res` folder, and its last resolver.
struct Costs {
    load: f64,
    compile: f64,
    bytes: f64,
    resolver: Option<Resolver>,
}

pub fn cards(data: &Data) {
    let larger = ten_times_the_cards(&data.res);
    let [mut one, mut ten] =
        [(); 2].map(|()| Costs { load: f64::MAX, compile: f64::MAX, bytes: 0.0, resolver: None });
    for _ in 0..ROUNDS {
        one.measure(data, &data.res, 1);
        ten.measure(data, larger.path(), 10);
    }
    let tables = [&one, &ten].map(|costs| {
        costs.resolver.as_ref().unwrap().compile(&[RewardSpec::card(CardFilter::new())]).unwrap()
    });
    let [one_roll, ten_roll] =
        race(SHORT_ROUNDS, [&mut per_call(roll(&tables[0])), &mut per_call(roll(&tables[1]))]);

    let (work, linear) = (|what| format!("Ten times the cards: {what}"), Target::AtMost(12.0));
    report::times(&work("loading and indexing"), ten.load, ("once", one.load), linear);
    report::times(&work("compiling the plane"), ten.compile, ("once", one.compile), linear);
    report::compare(&work("heap"), ten.bytes, ("once", one.bytes), linear, megabytes);
    report::times(&work("one card of all"), ten_roll, ("once", one_roll), Target::AtMost(2.0));
}

impl Costs {
    fn measure(&mut self, data: &Data, res: &Path, copies: usize) {
        self.resolver = None;
        let ((cards, resolver, _), bytes) = heap::retained(|| {
            let ((cards, resolver), load) = timed(|| load_and_index(res));
            let (tables, compile) = timed(|| data.compile_plane(&resolver));
            (self.load, self.compile) = (self.load.min(load), self.compile.min(compile));
            (cards, resolver, tables)
        });
        assert_eq!(cards.cards().len(), copies * data.cards.cards().len());
        (self.bytes, self.resolver) = (bytes, Some(resolver));
    }
}

/// A `res` folder with ten copies of each script, and of each line of a set that prints one.
fn ten_times_the_cards(res: &Path) -> TempDir {
    let folder = TempDir::new().unwrap();
    let mut zip = ZipArchive::new(BufReader::new(File::open(res.join(ZIP)).unwrap())).unwrap();
    let scripts: Vec<String> =
        (0..zip.len()).map(|at| io::read_to_string(zip.by_index(at).unwrap()).unwrap()).collect();
    let copies = scripts.iter().filter(|script| !script.is_empty());
    let copies = copies.flat_map(|script| MARKS.map(|mark| marked_script(script, mark)));
    write_zip(&folder.path().join(ZIP), copies);
    for file in fs::read_dir(res.join("editions")).unwrap().map(Result::unwrap) {
        let edition = fs::read_to_string(file.path()).unwrap();
        let lines = edition.lines().map(|line| match is_printing(line) {
            true => MARKS.map(|mark| marked_printing(line, mark)).concat(),
            false => format!("{line}\n"),
        });
        write(&folder.path().join("editions").join(file.file_name()), &lines.collect::<String>());
    }
    folder
}

fn marked_script(script: &str, mark: &str) -> String {
    let is_name = |line: &str| ["Name:", "CopyFaceFrom:"].iter().any(|key| line.starts_with(key));
    let lines = script.lines().map(str::trim);
    lines.flat_map(|line| [line, if is_name(line) { mark } else { "" }, "\n"]).collect()
}

/// Whether one of the line's first two words is a rarity's letter.
fn is_printing(line: &str) -> bool {
    let is_letter = |word: &str| matches!(word.as_bytes(), [b'A'..=b'Z']);
    !line.contains('=') && line.split_whitespace().take(2).any(is_letter)
}

fn marked_printing(line: &str, mark: &str) -> String {
    let (head, tail) = line.split_at(line.find(['@', '$']).unwrap_or(line.len()));
    format!("{}{mark} {tail}\n", head.trim_end().replace(" // ", &format!("{mark} // ")))
}

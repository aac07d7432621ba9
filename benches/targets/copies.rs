//! Ten times the data: the same data under new names.

use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::Path;

use regex::Regex;
use serde_json::Value;
use tempfile::TempDir;
use zip::ZipArchive;

use crate::data::{ENEMIES, SHOPS, ZIP};
use crate::generated::{write, write_zip};

const CONFIG: &str = "adventure/common/config.json";
const DECKS: &str = "adventure/common/decks";
/// Put after the names in each copy.
const MARKS: [&str; 10] = ["", " 1", " 2", " 3", " 4", " 5", " 6", " 7", " 8", " 9"];

/// A `res` folder with ten copies of each script, and of each line of a set that prints one.
pub fn ten_times_the_cards(res: &Path) -> TempDir {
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

/// A `res` folder with no cards, and a plane with ten copies of each enemy, shop and deck.
pub fn ten_times_the_plane(res: &Path) -> TempDir {
    let folder = TempDir::new().unwrap();
    let read = |file| fs::read_to_string(res.join(file)).unwrap();
    write(&folder.path().join(CONFIG), &read(CONFIG));
    for file in [ENEMIES, SHOPS] {
        let mut all = Vec::new();
        for (copy, mark) in MARKS.iter().enumerate() {
            let text = Respelling::new(copy).apply(&read(file));
            for mut owner in serde_json::from_str::<Vec<Value>>(&text).unwrap() {
                owner["name"] = format!("{}{mark}", owner["name"].as_str().unwrap()).into();
                all.push(owner);
            }
        }
        write(&folder.path().join(file), &serde_json::to_string_pretty(&all).unwrap());
    }
    for copy in 0..MARKS.len() {
        let into = folder.path().join(DECKS).join(copy.to_string());
        copy_decks(&res.join(DECKS), &into, &Respelling::new(copy));
    }
    folder
}

fn copy_decks(from: &Path, into: &Path, respelling: &Respelling) {
    fs::create_dir_all(into).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, into) = (entry.path(), into.join(entry.file_name()));
        if from.is_dir() {
            copy_decks(&from, &into, respelling);
        } else if from.extension().is_some_and(|extension| extension == "json") {
            write(&into, &respelling.apply(&fs::read_to_string(from).unwrap()));
        } else {
            fs::copy(from, into).unwrap();
        }
    }
}

/// Gives a copy its own decks, and its own way to write the same patterns and lists of words.
/// Equal filters are compiled once, so exact copies would cost next to nothing.
struct Respelling([(Regex, String); 3]);

impl Respelling {
    fn new(copy: usize) -> Self {
        let rules = [
            (r#""decks/"#, format!("${{0}}{copy}/")),
            (r#""cardText"\s*:\s*"([^"\\]|\\.)+"#, format!("${{0}}{}", "(?:)".repeat(copy))),
            (
                r#""(?:rarity|cardTypes|subTypes|superTypes|editions)"\s*:\s*\[\s*("[^"]+")"#,
                format!("${{0}}{}", ",${1}".repeat(copy)),
            ),
        ];
        Self(rules.map(|(pattern, replacement)| (Regex::new(pattern).unwrap(), replacement)))
    }

    fn apply(&self, json: &str) -> String {
        let rules = self.0.iter();
        rules.fold(json.to_owned(), |json, (regex, with)| regex.replace_all(&json, with).into())
    }
}

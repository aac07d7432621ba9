//! Peak memory on files of 600 MB, made of the corpus's records under ever new names and sets.

#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::corpus_path;

const FILE_BYTES: usize = 600_000_000;
const MOST_BYTES: usize = 150_000_000;
/// Replaced in each copy of the records.
const ROUND: &str = "#round#";
/// Names the file to the process that is measured.
const FILE_VARIABLE: &str = "SPOILS_LARGE_FILE";

#[test]
#[ignore = "needs SPOILS_CORPUS"]
fn files_of_600_mb_load_in_under_150_mb() {
    if let Some(path) = std::env::var_os(FILE_VARIABLE) {
        return load_and_measure(Path::new(&path));
    }
    let mut cards = read("scryfall/mom.json");
    mark(&mut cards, &["name", "set"]);
    let lines: String = cards.as_array().unwrap().iter().map(|card| format!("{card}\n")).collect();
    generate_and_load("scryfall.jsonl", ["", &lines, ""]);

    let mut set = read("mtgjson/LCI.json")["data"].take();
    mark(&mut set, &["name", "faceName", "code"]);
    let member = format!(r#","S{ROUND}":{set}"#);
    generate_and_load("AllPrintings.json", [r#"{"data":{"NONE":{}"#, &member, "}}"]);
}

fn read(path: &str) -> Value {
    serde_json::from_slice(&fs::read(corpus_path(path)).unwrap()).unwrap()
}

fn mark(value: &mut Value, keys: &[&str]) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| mark(item, keys)),
        Value::Object(members) => members.iter_mut().for_each(|(key, member)| match member {
            Value::String(text) if keys.contains(&key.as_str()) => text.insert_str(0, ROUND),
            _ => mark(member, keys),
        }),
        _ => {}
    }
}

/// Loads in a process of its own, whose peak is not raised by other tests.
fn generate_and_load(name: &str, [start, repeated, end]: [&str; 3]) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let mut file = BufWriter::new(File::create(&path).unwrap());
    file.write_all(start.as_bytes()).unwrap();
    for round in 0..FILE_BYTES.div_ceil(repeated.len()) {
        file.write_all(repeated.replace(ROUND, &format!("{round:07}")).as_bytes()).unwrap();
    }
    file.write_all(end.as_bytes()).unwrap();
    file.flush().unwrap();

    let this_test = "peak_memory::files_of_600_mb_load_in_under_150_mb";
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--ignored", "--nocapture", "--exact", this_test]).env(FILE_VARIABLE, path);
    let output = command.output().unwrap();
    let report = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && report.contains("peak"), "{report}");
    print!("{name}: {report}");
}

fn load_and_measure(path: &Path) {
    let cards = spoils::formats::load_cards(path).unwrap().cards.cards().len();
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    let peak = 1024 * peak.trim().trim_end_matches(" kB").parse::<usize>().unwrap();
    let megabytes = fs::metadata(path).unwrap().len() / 1_000_000;
    eprintln!("{megabytes} MB, {cards} cards, peak {} MB", peak / 1_000_000);
    assert!(cards > 30_000 && peak < MOST_BYTES);
}

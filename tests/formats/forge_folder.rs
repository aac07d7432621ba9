use std::fs;
use std::io::{Cursor, Write};

use spoils::Code;
use spoils::formats::forge::load_cards;
use tempfile::TempDir;
use zip::write::SimpleFileOptions;

use crate::{card, names, utf16, warning_codes};

const EDITION: &str = "[metadata]\nCode=OLD\n[cards]\nC Ant\nC Bee\nC Cat\nC Éft";
const ZIP: &str = "cardsfolder/cardsfolder.zip";

pub fn res(files: &[(&str, &[u8])]) -> TempDir {
    let res = TempDir::new().unwrap();
    for (path, bytes) in [("editions/Old.txt", EDITION.as_bytes())].iter().chain(files) {
        let path = res.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    res
}

fn zip<'a>(entries: impl IntoIterator<Item = (impl AsRef<str>, &'a [u8])>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(name.as_ref(), SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn loose_and_zipped_scripts_load_together_and_the_loose_one_wins() {
    let zipped = zip([
        ("a/ant.txt", &b"Name:Ant\nManaCost:1"[..]),
        ("b/bee.txt", b"Name:Bee"),
        ("c/cat.txt", b"Name:Cat"),
        ("__MACOSX/b/._bee.txt", b"\0\x05"),
    ]);
    let res = res(&[
        (ZIP, &zipped),
        ("cardsfolder/z/deep/ant.TXT", b"Name:Ant\nManaCost:5"),
        ("cardsfolder/b/bee.txt", b"Name:Bee"),
        ("cardsfolder/.git/eft.txt", "Name:Éft".as_bytes()),
    ]);
    let loaded = load_cards(res.path()).unwrap();
    assert_eq!(names(&loaded), ["Ant", "Bee", "Cat"]);
    assert_eq!(card(&loaded, "Ant").mana_value, 5);
    assert_eq!(warning_codes(&loaded), [Code::DuplicateName]);
}

#[test]
fn the_order_of_a_zip_does_not_show() {
    let entries =
        [("b.txt", &b"Name:Ant\nManaCost:2"[..]), ("a.txt", b"Name:Ant"), ("c.txt", b"Name:Bee")];
    let json = |zip: Vec<u8>| load_cards(res(&[(ZIP, &zip)]).path()).unwrap().cards.to_json();
    assert_eq!(json(zip(entries)), json(zip(entries.into_iter().rev())));
}

#[test]
fn marked_encodings_load_and_others_are_named() {
    let res = res(&[
        ("cardsfolder/ant.txt", "\u{feff}Name:Ant\rManaCost:1".as_bytes()),
        ("cardsfolder/eft.txt", &utf16("Name:Éft\r\n", u16::to_le_bytes)),
        ("cardsfolder/bee.txt", b"Name:Bee\nOracle:\xe9"),
    ]);
    let loaded = load_cards(res.path()).unwrap();
    assert_eq!(names(&loaded), ["Ant", "Éft"]);
    assert_eq!(warning_codes(&loaded), [Code::Encoding]);
}

#[test]
fn a_missing_folder_is_an_io_error_that_names_it() {
    let error = load_cards(res(&[]).path()).unwrap_err();
    assert_eq!(error.code(), Code::Io);
    assert!(error.location().file().unwrap().ends_with("cardsfolder"));
}

#[test]
fn a_truncated_zip_is_an_error() {
    let zipped = zip([("ant.txt", &b"Name:Ant"[..])]);
    let error = load_cards(res(&[(ZIP, &zipped[..zipped.len() / 2])]).path()).unwrap_err();
    assert_eq!(error.code(), Code::CardData);
}

#[test]
fn zip_bombs_are_refused() {
    let filler = vec![b'#'; 1 << 20];
    let huge_entry = zip([("ant.txt", &filler[..])]);
    let huge_total = zip((0..100).map(|n| (format!("{n}.txt"), &filler[..200_000])));
    let mut understated = huge_entry.clone();
    for at in 0..understated.len() - 4 {
        if understated[at..at + 4] == (1_u32 << 20).to_le_bytes() {
            understated[at..at + 4].copy_from_slice(&100_u32.to_le_bytes());
        }
    }
    for bomb in [huge_entry, huge_total, understated] {
        let error = load_cards(res(&[(ZIP, &bomb)]).path()).unwrap_err();
        assert_eq!(error.code(), Code::Limit, "{error}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_back_up_the_tree_is_followed_once() {
    let res = res(&[("cardsfolder/a/ant.txt", b"Name:Ant")]);
    std::os::unix::fs::symlink("..", res.path().join("cardsfolder/a/up")).unwrap();
    assert_eq!(names(&load_cards(res.path()).unwrap()), ["Ant"]);
}

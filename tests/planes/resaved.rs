//! The sample plane, as other editors and systems save it.

use std::fs;
use std::path::Path;

use spoils::adventure::Plane;
use spoils::formats::forge::load_plane;
use spoils::{Code, Context, Inventory};
use tempfile::TempDir;

use crate::{rng, sample_cards};

fn copy(from: &Path, to: &Path, resave: &dyn Fn(&str) -> Vec<u8>) {
    if from.is_file() {
        let text = fs::read_to_string(from).unwrap().replace("\r\n", "\n");
        return fs::write(to, resave(&text)).unwrap();
    }
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        copy(&entry.path(), &to.join(entry.file_name()), resave);
    }
}

fn resaved(resave: &dyn Fn(&str) -> Vec<u8>) -> Plane {
    let root = TempDir::new().unwrap();
    let copied = root.path().join("Pläne (copy 2)");
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("data/adventure"), &copied, resave);
    load_plane(copied.join("Emberfall")).unwrap().compile(&sample_cards()).unwrap()
}

/// Each source with its line and a roll against each of its decks.
fn payouts(plane: &Plane) -> Vec<String> {
    let rolls = plane.sources().iter().flat_map(|source| {
        let (owner, line) = (source.owner(), source.location().line().unwrap());
        let roll = move |context| {
            format!(
                "{owner} {line}: {}",
                source.table().roll(&mut Inventory::new(), &context, &mut rng())
            )
        };
        source.contexts(&Context::new()).into_iter().map(roll)
    });
    rolls.collect()
}

#[test]
fn line_ends_marks_and_utf16_change_nothing() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        let text = format!("\u{feff}{}", text.replace("UTF-8", "UTF-16"));
        text.encode_utf16().flat_map(bytes).collect()
    };
    let clean = payouts(&resaved(&|text| text.into()));
    for resave in [
        &(|text: &str| text.replace('\n', "\r\n").into()) as &dyn Fn(&str) -> Vec<u8>,
        &|text| text.replace('\n', "\r").into(),
        &|text| text.replace('\n', " \t\n").trim_end().into(),
        &|text| format!("\u{feff}{text}\n\n").into(),
        &|text| utf16(text, u16::to_le_bytes),
        &|text| utf16(text, u16::to_be_bytes),
    ] {
        let plane = resaved(resave);
        assert_eq!(plane.warnings(), []);
        assert_eq!(payouts(&plane), clean);
    }
}

#[test]
fn a_file_in_windows_1252_is_reported_at_its_first_accent() {
    let plane =
        resaved(&|text| text.replace("Reliquary", "Réliquaire").chars().map(|c| c as u8).collect());
    let fault = plane
        .warnings()
        .iter()
        .find(|fault| fault.location().file().unwrap().ends_with("crypt.tmx"));
    assert_eq!(fault.map(|it| (it.code(), it.location().line())), Some((Code::Encoding, Some(24))));
}

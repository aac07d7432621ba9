use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;
use spoils::formats::{load_cards, merge_cards, read_cards};
use spoils::{Code, Error};

use crate::{forge_folder, mtgjson, names, scryfall, utf16};

const NAME: &str = "Éft 🦎";

/// One card in each format.
fn files() -> [String; 3] {
    [
        json!({"format": "spoils-cards", "version": 1, "cards": [{"name": NAME}]}),
        json!([scryfall::record(NAME, json!({}))]),
        json!({"data": mtgjson::set(&[mtgjson::face(NAME, json!({}))])}),
    ]
    .map(|file| format!("{file:#}"))
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn refusal(bytes: &[u8]) -> Error {
    read_cards("cards", bytes).unwrap_err()
}

struct ByteByByte<'a>(&'a [u8]);

impl Read for ByteByByte<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(1).read(buffer)
    }
}

#[test]
fn each_format_is_told_by_content_however_it_was_saved() {
    for text in files() {
        let (head, tail) = text.as_bytes().split_at(20);
        for bytes in [
            text.clone().into_bytes(),
            format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
            utf16(&text, u16::to_le_bytes),
            gzip(&utf16(&text, u16::to_be_bytes)),
            [gzip(head), gzip(tail)].concat(),
        ] {
            assert_eq!(names(&read_cards("cards", ByteByByte(&bytes)).unwrap()), [NAME], "{text}");
        }
    }
}

#[test]
fn a_path_may_be_a_file_or_a_res_folder() {
    let res =
        forge_folder::res(&[("cardsfolder/a.txt", b"Name:Ant"), ("x", files()[1].as_bytes())]);
    assert_eq!(names(&load_cards(res.path()).unwrap()), ["Ant"]);
    assert_eq!(names(&load_cards(res.path().join("x")).unwrap()), [NAME]);
    assert_eq!(load_cards(res.path().join("y")).unwrap_err().code(), Code::Io);
}

#[test]
fn a_file_cut_anywhere_is_said_to_be_truncated() {
    for text in files() {
        for bytes in [text.clone().into_bytes(), gzip(text.as_bytes())] {
            for length in 2..bytes.len() {
                let error = refusal(&bytes[..length]).to_string();
                assert!(error.contains("truncated"), "{length} bytes of {text}: {error}");
            }
        }
    }
}

#[test]
fn a_file_with_no_cards_says_so() {
    let empty_set = mtgjson::set(&[]).to_string();
    let own = r#"{"format": "spoils-cards", "version": 1, "cards": []}"#;
    for text in ["", "[]", "a,b", r#"{"type": "gold"}"#, r#"{"object": "error"}"#, own, &empty_set]
    {
        let error = refusal(text.as_bytes());
        assert_eq!(error.code(), Code::CardData, "{text}");
        assert!(error.to_string().contains("holds no cards"), "{error}");
    }
}

#[test]
fn other_archives_and_encodings_are_named() {
    let tar = [&[b'a'; 257][..], b"ustar\0"].concat();
    let latin = b"[{\"object\": \"card\", \"name\": \"\xc9ft\"}]";
    for (bytes, cause) in [
        (&b"PK\x03\x04"[..], "zip"),
        (b"\xfd7zXZ\0", "xz"),
        (b"BZh9", "bz2"),
        (&gzip(&tar), "tar"),
        (b"[\0]\0", "UTF-16 with no byte-order mark"),
        (b"\xff\xfe\0\0[\0\0\0", "UTF-32"),
        (latin, "not UTF-8"),
    ] {
        assert!(refusal(bytes).to_string().contains(cause), "{cause}: {}", refusal(bytes));
    }
}

#[test]
fn among_several_files_one_of_only_tokens_is_a_warning() {
    let load = |text: &str| read_cards("cards", text.as_bytes());
    for tokens in [
        r#"[{"object": "card", "name": "Cat", "layout": "token"}]"#,
        r#"[{"object": "card", "name": "Ur", "type_line": "Plane — Ur", "cmc": 0, "colors": []}]"#,
        r#"{"data": {"code": "TOLD", "cards": [], "tokens": [{"name": "Cat", "layout": "token"}]}}"#,
    ] {
        let merged = merge_cards([load(tokens), load(&files()[1])]).unwrap();
        assert_eq!(names(&merged), [NAME]);
        assert!(merged.warnings[0].to_string().contains("warning[card-data]: the file holds no"));
        assert_eq!(merge_cards([load(tokens), load(tokens)]).unwrap_err().code(), Code::CardData);
    }
    for unsound in ["a,b", r#"[{"object": "card"}]"#] {
        assert!(merge_cards([load(&files()[1]), load(unsound)]).is_err(), "{unsound}");
    }
}

#[test]
fn a_source_in_damaged_utf16_is_refused_where_it_breaks() {
    let half_a_character = b"\xff\xfe4\0 \0\0\xd8a\0";
    let error = spoils::Source::from_bytes("a.dck", &half_a_character[..]).unwrap_err();
    assert_eq!((error.code(), error.location().column()), (Code::Encoding, Some(3)));
}

#[test]
fn a_failing_reader_is_an_io_error_even_under_gzip() {
    struct Unplugged;
    impl Read for Unplugged {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::UnexpectedEof.into())
        }
    }
    let start = gzip(files()[1].as_bytes()).repeat(5);
    assert_eq!(read_cards("cards", start.chain(Unplugged)).unwrap_err().code(), Code::Io);
}

#[test]
fn a_gzip_bomb_is_refused_after_reading_little_of_it() {
    let start = br#"{"format": "spoils-cards", "cards": ["#;
    let bomb = [gzip(start), gzip(&[b' '; 1 << 20]).repeat(2000)].concat();
    let mut unread = &bomb[..];
    assert_eq!(read_cards("bomb", &mut unread).unwrap_err().code(), Code::Limit);
    assert!(unread.len() > bomb.len() / 100 * 98);
}

#[test]
fn an_endless_record_blank_or_list_of_junk_is_refused() {
    let junk = "[],".repeat(100_001);
    for (start, filler, cause) in
        [(r#"{"name": ""#, b'a', "a record"), ("", b' ', "white space"), (&junk, b' ', "unusable")]
    {
        let start = format!(r#"[{{"object": "card"}}, {start}"#);
        let error = read_cards("cards", start.as_bytes().chain(io::repeat(filler))).unwrap_err();
        assert!(error.code() == Code::Limit && error.to_string().contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), ..Config::default() })]

    #[test]
    fn a_damaged_file_gives_cards_or_an_error_that_names_it(
        format in 0..3_usize,
        damage in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..4),
    ) {
        let mut bytes = files()[format].clone().into_bytes();
        for (place, byte) in damage {
            *place.get_mut(&mut bytes) = byte;
        }
        match read_cards("cards", &bytes[..]) {
            Ok(loaded) => prop_assert_eq!(loaded.cards.cards().len(), 1),
            Err(error) => prop_assert_eq!(error.location().file(), Some("cards")),
        }
    }
}

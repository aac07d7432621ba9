//! The files in `fixtures` are what players have stored. They must open in every release, so never
//! change one: a new format version gets new files.

use std::fs;

use serde::de::DeserializeOwned;
use spoils::carddef::equipment::{Equipment, EquipmentError};
use spoils::{Context, Shop, Stock};

use crate::formats::Format;
use crate::game::{self, Cards, Save};

pub fn fixture(name: &str, format: Format) -> Vec<u8> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saves/fixtures");
    fs::read(format!("{folder}/{name}.{}", format.extension())).unwrap()
}

pub fn open<T: DeserializeOwned>(name: &str, format: Format) -> T {
    format.read(&fixture(name, format)).unwrap_or_else(|why| panic!("{name} in {format:?}: {why}"))
}

#[test]
fn a_save_of_every_version_opens_whole_in_every_format() {
    for format in Format::ALL {
        for name in ["save-v1", "save-v2", "save-v3"] {
            assert_eq!(open::<Save>(name, format), game::played(u64::MAX), "{name} in {format:?}");
        }
    }
}

#[test]
fn what_is_written_is_the_newest_fixture() {
    for format in Format::ALL {
        let written = format.write(&game::played(u64::MAX)).unwrap();
        assert!(written == fixture("save-v3", format), "{format:?}");
    }
}

#[test]
fn cards_of_the_first_release_open_in_the_formats_that_name_their_fields() {
    for format in [Format::Json, Format::Ron, Format::Toml, Format::NamedMessagePack] {
        assert_eq!(open::<Cards>("cards-v1", format), game::cards(), "{format:?}");
    }
    assert!(Format::Json.write(&game::cards()).unwrap() == fixture("cards-v1", Format::Json));
}

#[test]
fn a_stock_of_version_1_is_taken_by_any_shop_even_after_it_is_saved_again() {
    let other = Shop::new("Bakery", game::chest(&game::resolver()));
    for format in Format::ALL {
        let again = format.write(&open::<Save>("save-v1", format)).unwrap();
        let mut save: Save = format.read(&again).unwrap();
        assert!(other.buy(&mut save.stock, 0, &mut save.inventory).is_ok(), "{format:?}");
    }
}

#[test]
fn a_saved_offer_is_rerolled_by_its_entries_compiled_anew() {
    let resolver = game::resolver();
    let other = resolver.compile(&[spoils::RewardSpec::gold(1)]).unwrap();
    for (name, with_other) in [("save-v1", Ok(())), ("save-v2", Err(EquipmentError::ForeignTable))]
    {
        let mut save: Save = open(name, Format::Postcard);
        let mut gear = Equipment::restore(&game::relics(&resolver), save.equipment);
        assert_eq!(
            gear.reroll(&mut save.offer, &other, &mut save.inventory, &Context::new()),
            with_other
        );
        assert_eq!(
            gear.reroll(
                &mut save.offer,
                &game::chest(&resolver),
                &mut save.inventory,
                &Context::new()
            ),
            Ok(())
        );
    }
}

#[test]
fn an_unknown_version_is_refused_by_number_in_a_format_that_goes_by_position() {
    for version in [0, 9] {
        let mut bytes = Format::Bincode.write(&game::played(1).stock).unwrap();
        bytes[0] = version;
        let refusal = Format::Bincode.read::<Stock>(&bytes).unwrap_err().to_string();
        assert!(refusal.contains(&format!("has format version {version}")), "{refusal}");
    }
}

#[test]
fn a_binary_save_that_is_cut_anywhere_is_refused() {
    let bytes = Format::Postcard.write(&game::played(1).stock).unwrap();
    for length in 0..bytes.len() {
        assert!(Format::Postcard.read::<Stock>(&bytes[..length]).is_err(), "{length} bytes");
    }
}

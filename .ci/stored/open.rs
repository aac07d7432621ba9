//! Built against today's crate. Opens all that `write.rs` stored, and checks that it is whole: its
//! JSON today has all that the release's JSON had.

#[path = "../../tests/saves/formats.rs"]
#[expect(dead_code, reason = "it writes nothing")]
mod formats;

use std::error::Error;
use std::fs;

use formats::Format;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use spoils::carddef::equipment::{EquipmentState, Offer, Outcome};

fn main() -> Result<(), Box<dyn Error>> {
    std::env::set_current_dir(std::env::args().nth(1).ok_or("usage: stored FOLDER")?)?;
    let card_file = fs::read_to_string("card-file")?;
    let again = spoils::MemoryDatabase::from_json(&card_file)?.to_json();
    check_kept(&serde_json::from_str(&card_file)?, &serde_json::from_str(&again)?, "card-file");

    let opened = 1
        + open::<spoils::adventure::Stock>("stock")?
        + open::<Offer>("offer")?
        + open::<spoils::Inventory>("inventory")?
        + open::<spoils::OwnedLoot>("loot")?
        + open::<Outcome>("outcome")?
        + open::<EquipmentState>("equipment")?
        + open::<spoils::carddef::State>("cards-in-play")?
        + open::<spoils::PityCounters>("pity")?
        + open::<spoils::RewardRng>("rng")?
        + open::<Vec<spoils::Card>>("cards")?
        + open::<Vec<spoils::CardSet>>("sets")?
        + open::<Vec<spoils::RewardSpec>>("entries")?;
    assert_eq!(opened, fs::read_dir(".")?.count(), "a file was not opened");
    println!("All {opened} files that the release stored open whole.");
    Ok(())
}

#[derive(Serialize, serde::Deserialize)]
struct Stored<T> {
    value: T,
    end: String,
}

/// Returns the number of formats in which `name` was stored.
fn open<T: Serialize + DeserializeOwned>(name: &str) -> Result<usize, Box<dyn Error>> {
    let expected: Value = serde_json::from_slice(&fs::read(format!("{name}.json"))?)?;
    let mut opened = 0;
    for format in Format::ALL {
        let file = format!("{name}.{}", format.extension());
        if fs::exists(&file)? {
            let stored: Stored<T> =
                format.read(&fs::read(&file)?).map_err(|why| format!("{file}: {why}"))?;
            check_kept(&expected, &serde_json::to_value(stored)?, &file);
            opened += 1;
        }
    }
    Ok(opened)
}

/// `new` may have more keys than `old`, and another `version`.
fn check_kept(old: &Value, new: &Value, path: &str) {
    match (old, new) {
        (Value::Object(fields), _) => {
            for (key, old) in fields.iter().filter(|(key, _)| *key != "version") {
                check_kept(old, &new[key], &format!("{path}.{key}"));
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (position, (old, new)) in old.iter().zip(new).enumerate() {
                check_kept(old, new, &format!("{path}[{position}]"));
            }
        }
        _ => assert_eq!(old, new, "{path}"),
    }
}

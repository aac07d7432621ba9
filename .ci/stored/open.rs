//! Built against today's crate. Opens all that an earlier commit stored in a folder, and checks that
//! each file is whole: its JSON today has all that its JSON had then.

#[expect(dead_code, reason = "it writes nothing")]
mod formats;

use std::error::Error;
use std::fs;

use formats::Format;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use spoils::authoring::Baseline;
use spoils::carddef::equipment::{EquipmentState, Offer, Outcome};
use spoils::{Memory, MemoryDatabase};

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    value: T,
    end: String,
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct Variables(#[serde(deserialize_with = "Memory::or_variables")] Memory);

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct PityCounters(#[serde(deserialize_with = "Memory::or_pity_counters")] Memory);

fn main() -> Result<(), Box<dyn Error>> {
    std::env::set_current_dir(std::env::args().nth(1).ok_or("usage: stored FOLDER")?)?;
    let mut opened = 0;
    for file in fs::read_dir(".")? {
        let file = file?.file_name().to_string_lossy().into_owned();
        open_by_name(&file).map_err(|why| format!("{file}: {why}"))?;
        opened += 1;
    }
    assert!(opened > 0, "nothing was stored");
    println!("All {opened} files that an earlier commit stored open whole.");
    Ok(())
}

/// The start of a file's name tells its type.
fn open_by_name(file: &str) -> Result<(), Box<dyn Error>> {
    match file.split(['.', '-']).next().unwrap_or_default() {
        "card" => open_text(file, |text| Ok(MemoryDatabase::from_json(text)?.to_json())),
        "baseline" => open_text(file, |text| Ok(Baseline::from_json(text)?.to_json())),
        "cards" if file.starts_with("cards-in-play") => open::<spoils::carddef::State>(file),
        "cards" => open::<Vec<spoils::Card>>(file),
        "config" => open::<spoils::Config>(file),
        "entries" => open::<Vec<spoils::RewardSpec>>(file),
        "equipment" => open::<EquipmentState>(file),
        "inventory" => open::<spoils::Inventory>(file),
        "loot" => open::<spoils::OwnedLoot>(file),
        "offer" => open::<Offer>(file),
        "outcome" => open::<Outcome>(file),
        "pity" => open::<PityCounters>(file),
        "rng" => open::<spoils::RewardRng>(file),
        "sets" => open::<Vec<spoils::CardSet>>(file),
        "stock" => open::<spoils::Stock>(file),
        "variables" => open::<Variables>(file),
        _ => Err("no type is known for this file".into()),
    }
}

fn open_text(
    file: &str,
    read_and_write: fn(&str) -> Result<String, spoils::Error>,
) -> Result<(), Box<dyn Error>> {
    let text = fs::read_to_string(file)?;
    check_kept(
        &serde_json::from_str(&text)?,
        &serde_json::from_str(&read_and_write(&text)?)?,
        file,
    );
    Ok(())
}

fn open<T: Serialize + DeserializeOwned>(file: &str) -> Result<(), Box<dyn Error>> {
    let (name, extension) = file.split_once('.').ok_or("the name has no extension")?;
    let format =
        Format::ALL.into_iter().find(|it| it.extension() == extension).ok_or("unknown format")?;
    let expected: Value = serde_json::from_slice(&fs::read(format!("{name}.json"))?)?;
    let stored: Stored<T> = format.read(&fs::read(file)?)?;
    check_kept(&expected, &serde_json::to_value(stored)?, file);
    Ok(())
}

/// `new` may have more keys than `old`, and another `version`. An inventory's `variables` are its `memory`.
fn check_kept(old: &Value, new: &Value, path: &str) {
    match (old, new) {
        (Value::Object(fields), _) => {
            for (key, old) in fields.iter().filter(|(key, _)| *key != "version") {
                let key = if key == "variables" && path.starts_with("inventory") {
                    "memory"
                } else {
                    key
                };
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

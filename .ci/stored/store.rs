//! Stores each type in every format from which the crate reads it back. `.ci/release` puts this beside
//! the release's `formats.rs` and `game.rs`, and builds it against earlier commits.

use std::error::Error;
use std::fs;

use serde::Serialize;
use serde::de::DeserializeOwned;
use spoils::MemoryDatabase;

use crate::formats::Format;
use crate::game;

/// Moves to the folder that the command line names, and stores there all that the first release could.
pub fn store_first_types() -> Result<(), Box<dyn Error>> {
    let mut entries = Vec::new();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/data/rewards"))? {
        entries.extend(spoils::parse(fs::read_to_string(file?.path())?)?);
    }
    let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/data/cards.json");
    let samples = MemoryDatabase::from_json(fs::read_to_string(samples)?)?;

    std::env::set_current_dir(std::env::args().nth(1).ok_or("usage: stored FOLDER")?)?;
    fs::write("card-file", samples.to_json())?;
    let save = game::played(u64::MAX);
    store("stock", save.stock)?;
    store("offer", save.offer)?;
    store("inventory", save.inventory)?;
    store("loot", save.loot)?;
    store("outcome", save.outcome)?;
    store("equipment", save.equipment)?;
    store("cards-in-play", save.cards_in_play)?;
    store("pity", save.pity)?;
    store("rng", save.rng)?;
    store("cards", samples.cards().to_vec())?;
    store("sets", samples.sets().to_vec())?;
    store("entries", entries)
}

/// The second field shows up a reader that runs past the first, or stops short of its end.
#[derive(PartialEq, Serialize, serde::Deserialize)]
struct Stored<T> {
    value: T,
    end: String,
}

pub fn store<T>(name: &str, value: T) -> Result<(), Box<dyn Error>>
where
    T: Serialize + DeserializeOwned + PartialEq,
{
    let stored = Stored { value, end: "end".to_owned() };
    for format in Format::ALL {
        if let Ok(bytes) = format.write(&stored)
            && format.read::<Stored<T>>(&bytes).is_ok_and(|again| again == stored)
        {
            fs::write(format!("{name}.{}", format.extension()), bytes)?;
        }
    }
    Ok(())
}

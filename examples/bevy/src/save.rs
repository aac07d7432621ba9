//! What the game keeps from one run to the next.

use std::{fs, io};

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use spoils::Inventory;

const FILE: &str = "goblins-save.ron";

#[derive(Default, Serialize, Deserialize)]
pub struct Save {
    pub waves: u32,
    /// It carries the variables.
    pub inventory: Inventory,
}

impl Save {
    /// A new game, if there is no file.
    pub fn read() -> Result<Self> {
        match fs::read_to_string(FILE) {
            Ok(text) => Ok(ron::from_str(&text).map_err(|fault| format!("{FILE}:{fault}"))?),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Self::default()),
            Err(error) => Err(format!("{FILE}: {error}").into()),
        }
    }

    /// By way of another file, so that a failed write leaves the last save whole.
    pub fn write(&self) -> Result {
        let fresh = format!("{FILE}.new");
        fs::write(&fresh, ron::to_string(self)?)?;
        Ok(fs::rename(fresh, FILE)?)
    }
}

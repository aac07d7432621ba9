//! What stands in for this folder without the `forge` feature.

use super::Reader;
use crate::adventure::roster::Roster;
use crate::adventure::{Enemy, Map};
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::player::Shop;

impl Reader<'_> {
    /// No maps, and an error for each file that is one.
    pub(super) fn maps(&mut self, _: &Roster<Enemy>, _: &Roster<Shop>) -> Vec<Map> {
        for file in self.files.list("", ".tmx", &mut self.log) {
            let fault = Diagnostic::needs_feature("a map", "forge");
            self.log.push(fault.at(Location::of_file(file.path)));
        }
        Vec::new()
    }
}

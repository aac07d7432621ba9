//! What stands in for `dek.rs` without the `forge` feature, which has the XML parser.

use super::Deck;
use crate::diagnostic::{Diagnostic, Error, Location, Source};

pub(super) fn read(source: &Source) -> Result<Deck, Error> {
    let fault = Diagnostic::needs_feature("a `.dek` file", "forge");
    Err(fault.at(Location::new(source, 0..0)).into())
}

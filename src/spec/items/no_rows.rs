//! What stands in for `rows.rs` without the `csv` feature.

use super::ReadItem;
use crate::diagnostic::{Diagnostic, Location, Log, Source};

pub(super) fn read(source: &Source, log: &mut Log) -> Vec<ReadItem<'static>> {
    log.push(Diagnostic::needs_feature("a spreadsheet", "csv").at(Location::new(source, 0..0)));
    Vec::new()
}

//! Items from the rows of a spreadsheet.

use super::ReadItem;
use crate::diagnostic::{Code, Diagnostic, Location, Log, Source};

pub(super) fn read(source: &Source, log: &mut Log) -> Vec<ReadItem<'static>> {
    let lint = Diagnostic::warning(Code::ForgeRefuses, "Forge reads only JSON");
    log.push(lint.at(Location::new(source, 0..0)));
    let mut items = Vec::new();
    for row in crate::cards::spreadsheet::read_items(source, log) {
        let mut item = row.record;
        item.origin.rarity_at = row.rarity_at;
        let location = row.name_at.clone();
        items.push(ReadItem { item, location, name_at: row.name_at, dialog: None });
    }
    items
}

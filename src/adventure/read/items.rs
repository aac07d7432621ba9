//! The dialogs that using an item opens.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::Reader;
use crate::adventure::Dialog;
use crate::resolve::SourceKind;
use crate::resolve::places::Presence;
use crate::spec::items::ReadItem;
use crate::text::fold;

impl Reader<'_> {
    /// By the item's folded name. Of two items with one name, the first with a dialog counts.
    pub(super) fn item_dialogs(&mut self, items: &[ReadItem<'_>]) -> FxHashMap<String, Dialog> {
        let mut dialogs = FxHashMap::default();
        for ReadItem { item, location, dialog, .. } in items {
            self.owners.add(&item.name, location.clone());
            let first_source = self.sources.len();
            let Some(dialog) = self.lone_dialog(*dialog, (SourceKind::Item, &item.name)) else {
                continue;
            };
            match dialogs.entry(fold(&item.name)) {
                Entry::Vacant(vacancy) => {
                    vacancy.insert(dialog);
                }
                Entry::Occupied(_) => self.restrict(first_source, &Presence::Never),
            }
        }
        dialogs
    }
}

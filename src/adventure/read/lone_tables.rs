//! A plane of nothing but tables, so that what compares or searches planes serves other games too.

use super::{KnownDecks, Reader};
use crate::adventure::files::Files;
use crate::adventure::{DeckCertainty, Plane, RewardSource, SourceKind};
use crate::resolve::{Resolver, RewardTable};

impl Plane {
    /// A plane whose places are these tables, each with its owner's name. `resolver` is the one
    /// that compiled them. Their `deckCard` entries draw from the context's deck.
    pub fn of_tables(
        resolver: &Resolver,
        tables: impl IntoIterator<Item = (impl AsRef<str>, RewardTable)>,
    ) -> Self {
        let no_files = Files::default();
        let mut reader = Reader::new(&no_files, resolver);
        reader.log.extend(resolver.warnings().iter().cloned());
        for (owner, table) in tables {
            let location = table.entries.first().map(|it| it.site.location()).unwrap_or_default();
            let source = RewardSource::new(SourceKind::Table, owner.as_ref(), location, &table);
            reader.sources.push(RewardSource { deck_certainty: DeckCertainty::Unknown, ..source });
            reader.log.extend(table.warnings().iter().cloned());
        }
        reader.finish(None, &[], None, &mut KnownDecks::default())
    }
}

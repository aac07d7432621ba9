//! Whose each finding is.
//!
//! Findings are made far from anything that knows of enemies or shops. So the reader only notes the
//! stretch of a file that each owner takes up, and at the end findings are sorted into those.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::diagnostic::{Diagnostic, Location};
use crate::sort;

#[derive(Clone, Default)]
pub(crate) struct Owners {
    /// No two overlap. They are in the order of their places once [settled](Self::settle).
    extents: Vec<(Location, Arc<str>)>,
    /// Each place that names a deck, with the name of the deck's file.
    deck_uses: Vec<(Location, String)>,
    /// The owner of each deck's file, if all the places that name it have the same one.
    decks: FxHashMap<String, Option<Arc<str>>>,
}

impl Owners {
    pub(crate) fn add(&mut self, owner: &str, extent: Location) {
        self.extents.push((extent, owner.trim().into()));
    }

    pub(crate) fn add_deck_use(&mut self, named_at: Location, file: &str) {
        self.deck_uses.push((named_at, file.to_owned()));
    }

    /// Makes the owners ready to be asked.
    pub(super) fn settle(mut self) -> Self {
        sort::by(&mut self.extents, |(a, _), (b, _)| a.order().cmp(&b.order()));
        for (named_at, file) in std::mem::take(&mut self.deck_uses) {
            let user = self.around(&named_at).cloned();
            let only_user = self.decks.entry(file).or_insert_with(|| user.clone());
            if *only_user != user {
                *only_user = None;
            }
        }
        self
    }

    /// The finding with its owner, if it has one.
    pub(crate) fn label(&self, finding: Diagnostic) -> Diagnostic {
        let place = finding.location();
        let of_deck = || self.decks.get(place.file()?)?.as_ref();
        match self.around(place).or_else(of_deck) {
            Some(owner) => finding.with_owner(owner),
            None => finding,
        }
    }

    fn around(&self, place: &Location) -> Option<&Arc<str>> {
        let passed = self.extents.partition_point(|(extent, _)| extent.order() <= place.order());
        let (extent, owner) = self.extents[..passed].last()?;
        extent.contains(place).then_some(owner)
    }
}

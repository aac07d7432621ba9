//! A summarizer for walks that are only after the states, or after the names that can come.

use std::cell::RefCell;

use rustc_hash::FxHashSet;

use crate::analysis::odds::model::{Draw, Model};
use crate::analysis::odds::walk::Summarizer;
use crate::resolve::entry::Amount;
use crate::resolve::pool::Name;

/// Sums up nothing, but may note each name that the walk comes across.
pub(crate) struct NameList(Option<RefCell<FxHashSet<Name>>>);

impl NameList {
    pub(crate) fn unused() -> Self {
        Self(None)
    }

    pub(crate) fn new() -> Self {
        Self(Some(RefCell::default()))
    }

    pub(crate) fn into_names(self) -> FxHashSet<Name> {
        self.0.unwrap_or_default().into_inner()
    }
}

impl Summarizer for NameList {
    type Summary = ();

    fn nothing(&self) {}

    fn draw(&self, model: &Model<'_>, draw: &Draw, _: Amount) {
        if let Some(names) = &self.0 {
            names.borrow_mut().extend(draw.granted().map(|(prize, _)| prize.name(model.catalogue)));
        }
    }

    fn and(&self, (): (), (): ()) {}

    fn scale(&self, (): &mut (), _: f64) {}

    fn mix_in(&self, (): &mut (), (): (), _: f64) {}

    fn repeat(&self, (): (), _: Amount) {}

    fn lists_cards(&self) -> bool {
        self.0.is_some()
    }
}

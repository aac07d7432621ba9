//! The texts that tables grant or report, by number.

use std::num::NonZeroU32;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

/// Stands for a text such as an item's name. It is never 0, so that an absent one takes no room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Label(NonZeroU32);

impl Label {
    /// The label of the text that was added after `count` others.
    #[inline]
    pub(crate) fn after(count: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(count as u32))
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// Grows while tables are compiled, and is read without a lock.
#[derive(Default)]
pub(super) struct Labels {
    texts: boxcar::Vec<Box<str>>,
    by_text: Mutex<FxHashMap<Box<str>, Label>>,
}

impl Labels {
    pub(super) fn intern(&self, text: &str) -> Label {
        let mut known = self.by_text.lock().unwrap_or_else(PoisonError::into_inner);
        *known.entry(text.into()).or_insert_with(|| Label::after(self.texts.push(text.into())))
    }

    #[inline]
    pub(super) fn text(&self, label: Label) -> &str {
        &self.texts[label.index()]
    }
}

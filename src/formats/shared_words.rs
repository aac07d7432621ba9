//! One copy, for the life of the process, of each word that thousands of cards repeat.
//!
//! A card's words are either its own or static. A copy of a set's code and of a subtype for each
//! card would be a tenth of a database. What is kept here is never freed, so it is bounded.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

/// Magic has under half as many sets, subtypes and keywords.
const MOST_WORDS: usize = 8192;
const LONGEST_WORD: usize = 24;

static WORDS: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());

/// The same word, borrowed if there is room to keep it.
pub(super) fn shared_word(word: Cow<'static, str>) -> Cow<'static, str> {
    if matches!(word, Cow::Borrowed(_)) || word.len() > LONGEST_WORD {
        return word;
    }
    let mut words = WORDS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(&known) = words.get(&*word) {
        return Cow::Borrowed(known);
    }
    if words.len() == MOST_WORDS {
        return word;
    }
    let kept: &'static str = Box::leak(word.into());
    words.insert(kept);
    Cow::Borrowed(kept)
}

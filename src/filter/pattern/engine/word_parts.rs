//! Noticing a pattern such as `Cat`, which also finds "Fabricate" and "indicate".
//!
//! A card is a stray if every match in its text starts or ends in the middle of a word. A pattern
//! is reported if half its cards are strays. Each plain word of an alternation is judged on its own
//! too, and more strictly, so that the `Elf` of `Elf|Elves` is not hidden by the cards of the other.
//! Anything fancier was written by someone who has thought about where its matches end.
//!
//! The finding is a warning where a plain word is mostly found in others, or is found in an ordinary
//! word such as "itself". A longer word with a capital, such as "Werewolf", is a name or a type that may
//! well be wanted, and so gets a note.

use std::ops::Range;

use regex::Regex;
use rustc_hash::FxHashMap;

use crate::diagnostic::{Code, Diagnostic, Severity};

/// A pattern that matches more cards than this is judged on so many, spread evenly.
const MOST_CARDS: usize = 256;
/// A plain word is reported if this share of its own cards are strays,
const SHARE_OF_WORD: f64 = 0.1;
/// and they are this share of all the pattern's cards.
const SHARE_OF_PATTERN: f64 = 0.02;
/// Endings that leave a word the same word.
const INFLECTIONS: [&str; 7] = ["", "s", "es", "d", "ed", "ing", "ment"];

/// Some of the cards that a pattern matches.
#[derive(Default)]
struct Sample<'a> {
    cards: usize,
    /// The longer words that strays were found by, each with their number.
    longer_words: FxHashMap<&'a str, usize>,
}

impl<'a> Sample<'a> {
    fn add(&mut self, longer_word: Option<&'a str>) {
        self.cards += 1;
        if let Some(word) = longer_word {
            *self.longer_words.entry(word).or_default() += 1;
        }
    }

    fn strays(&self) -> usize {
        self.longer_words.values().sum()
    }
}

/// `regex` is the translation of `source`, and `matching` has the positions of the `texts` that it
/// matches.
pub(super) fn check(
    source: &str,
    regex: &Regex,
    texts: &[Box<str>],
    matching: &[u32],
) -> Option<Diagnostic> {
    let mut all = Sample::default();
    let mut by_word: FxHashMap<String, Sample<'_>> =
        plain_words(source).map(|word| (word.to_lowercase(), Sample::default())).collect();
    let step = matching.len().div_ceil(MOST_CARDS).max(1);
    for &card in matching.iter().step_by(step) {
        let text = &*texts[card as usize];
        let whole = regex.find_iter(text).find(|found| longer_word(text, found.range()).is_none());
        let Some(found) = whole.or_else(|| regex.find(text)) else { continue };
        let longer = longer_word(text, found.range());
        all.add(longer);
        let matched = found.as_str().to_lowercase();
        if let Some(sample) = by_word.get_mut(&matched) {
            sample.add(longer);
        }
    }

    let is_bad_word = |(_, word): &(&String, &Sample<'_>)| {
        let strays = word.strays() as f64;
        strays >= SHARE_OF_WORD * word.cards as f64 && strays >= SHARE_OF_PATTERN * all.cards as f64
    };
    let worst_word =
        by_word.iter().filter(is_bad_word).max_by_key(|&(text, word)| (word.strays(), text));
    let culprit = if all.strays() * 2 >= all.cards { &all } else { worst_word?.1 };
    let (example, _) = culprit.longer_words.iter().max_by_key(|&(word, cards)| (cards, word))?;
    let about = if step > 1 { "about " } else { "" };
    let message = format!(
        "in {about}{} of its {} cards the pattern is found only inside longer words, such as \
         \"{example}\"",
        all.strays() * matching.len() / all.cards,
        matching.len(),
    );
    let is_clear = worst_word.is_some_and(|(_, word)| {
        word.strays() * 2 >= word.cards || example.starts_with(char::is_lowercase)
    });
    let severity = if is_clear { Severity::Warning } else { Severity::Note };
    let finding = Diagnostic::warning(Code::Pattern, message).with_severity(severity);
    Some(finding.with_help(r"mark the ends of words, as in `\\bCats?\\b`"))
}

/// The alternatives that are nothing but letters, also where brackets enclose the whole pattern.
fn plain_words(source: &str) -> impl Iterator<Item = &str> {
    let within = source.strip_prefix("(?:").or_else(|| source.strip_prefix('('));
    let bare = within.and_then(|within| within.strip_suffix(')')).unwrap_or(source);
    let words = bare.split('|').map(|word| word.strip_suffix("s?").unwrap_or(word));
    words.filter(|word| word.chars().all(char::is_alphabetic))
}

/// The word that `found` starts or ends in the middle of.
fn longer_word(text: &str, found: Range<usize>) -> Option<&str> {
    let word_around = |at: usize| {
        let start = text[..at].trim_end_matches(char::is_alphabetic).len();
        start..text.len() - text[at..].trim_start_matches(char::is_alphabetic).len()
    };
    let matched = &text[found.clone()];
    let first = word_around(found.start);
    if matched.starts_with(char::is_alphabetic) && first.start < found.start {
        return Some(&text[first]);
    }
    let last = word_around(found.end);
    let ending = &text[found.end..last.end];
    // A last letter may be doubled before an ending, as in "untapped".
    let undoubled = matched.chars().next_back().and_then(|letter| ending.strip_prefix(letter));
    let is_inflected = INFLECTIONS.contains(&ending) || matches!(undoubled, Some("ed" | "ing"));
    if matched.ends_with(char::is_alphabetic) && !is_inflected {
        return Some(&text[last]);
    }
    None
}

//! Noticing a pattern such as `Cat`, which mostly finds "Fabricate" and "indicate".

use std::collections::BTreeMap;
use std::ops::Range;

use regex::Regex;

use crate::diagnostic::{Code, Diagnostic};
use crate::text::join_words;

/// Cards looked at, spread evenly over those that match.
const SAMPLE: usize = 128;
/// Endings that leave a word the same word.
const INFLECTIONS: [&str; 7] = ["", "s", "es", "d", "ed", "ing", "ment"];

/// Warns if, on half of the cards that it matches or more, `regex` is found only inside words.
pub(super) fn check(regex: &Regex, texts: &[Box<str>], matching: &[u32]) -> Option<Diagnostic> {
    let sample = matching.iter().step_by(matching.len().div_ceil(SAMPLE).max(1));
    let (looked_at, mut longer_words) = (sample.len(), BTreeMap::<&str, usize>::new());
    for text in sample.map(|&card| &*texts[card as usize]) {
        let words: Option<Vec<_>> =
            regex.find_iter(text).map(|found| longer_word(text, found.range())).collect();
        if let Some(word) = words.as_ref().and_then(|words| words.first()) {
            *longer_words.entry(word).or_default() += 1;
        }
    }
    let misled: usize = longer_words.values().sum();
    if misled == 0 || misled * 2 < looked_at {
        return None;
    }
    let mut commonest: Vec<_> = longer_words.into_iter().collect();
    commonest.sort_by_key(|&(_, cards)| std::cmp::Reverse(cards));
    let examples =
        join_words(commonest.iter().take(3).map(|(word, _)| format!("\"{word}\"")), "and");
    let message = format!("the pattern mostly matches inside longer words, such as {examples}");
    Some(
        Diagnostic::warning(Code::Pattern, message)
            .with_help(r"mark the ends of words, as in `\\bCats?\\b`"),
    )
}

/// The word that `found` starts or ends in the middle of.
fn longer_word(text: &str, found: Range<usize>) -> Option<&str> {
    let word_around = |at: usize| {
        let start = text[..at].trim_end_matches(char::is_alphabetic).len();
        start..text.len() - text[at..].trim_start_matches(char::is_alphabetic).len()
    };
    let (first, last) = (word_around(found.start), word_around(found.end));
    let matched = &text[found.clone()];
    if matched.starts_with(char::is_alphabetic) && first.start < found.start {
        return Some(&text[first]);
    }
    let ends_inside = matched.ends_with(char::is_alphabetic)
        && !INFLECTIONS.contains(&&text[found.end..last.end]);
    ends_inside.then(|| &text[last])
}

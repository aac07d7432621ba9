//! How names are compared, and how other people's text is shown.

use std::fmt::{self, Write};
use std::hash::Hasher;

use rustc_hash::FxHasher;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The form in which names are compared: no case, accents, curly quotes or outer spaces.
pub(crate) fn fold(name: &str) -> String {
    let name = name.trim();
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    let mut folded = String::with_capacity(name.len());
    for_each_folded(name, |letter| folded.push(letter));
    folded
}

/// A hash of the folded name. Rolls ask for it, so it allocates nothing.
pub(crate) fn folded_hash(name: &str) -> u64 {
    let mut hasher = FxHasher::default();
    for_each_folded(name.trim(), |letter| hasher.write_u32(letter.into()));
    hasher.finish()
}

fn for_each_folded(name: &str, mut visit: impl FnMut(char)) {
    if name.is_ascii() {
        for byte in name.bytes() {
            visit(byte.to_ascii_lowercase().into());
        }
        return;
    }
    // Decomposing turns each accent into a character of its own, which can then be dropped.
    for letter in name.nfd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase) {
        match letter {
            'æ' => {
                visit('a');
                visit('e');
            }
            '‘' | '’' => visit('\''),
            '“' | '”' => visit('"'),
            '\u{a0}' => visit(' '),
            other => visit(other),
        }
    }
}

/// Whether two names fold alike. Equal and plain names are compared without allocating.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        return a.trim().eq_ignore_ascii_case(b.trim());
    }
    a == b || fold(a) == fold(b)
}

/// Whether two keys or fixed words are the same, case and spaces aside.
pub(crate) fn same_word(a: &str, b: &str) -> bool {
    fn letters(word: &str) -> impl Iterator<Item = char> {
        word.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_lowercase())
    }
    // Keys are found by comparing with each in turn, and most differ from the start.
    if let (Some(first), Some(other)) = (a.bytes().next(), b.bytes().next())
        && first.is_ascii_graphic()
        && other.is_ascii_graphic()
        && !first.eq_ignore_ascii_case(&other)
    {
        return false;
    }
    a == b || letters(a).eq(letters(b))
}

/// The first of [`all_nearest`].
pub(crate) fn nearest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    all_nearest(word, candidates).first().copied()
}

/// The candidates that `word` is most likely a slip for, if any is close.
///
/// The distance is the number of letters that must be added, removed, changed or swapped with a
/// neighbour. One such edit is allowed for every three letters, up to four. Working it out is slow
/// beside 30,000 card names, so most are first ruled out by their length and by which letters they
/// use. Those returned are equally close, and in byte order.
pub(crate) fn all_nearest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Vec<&'a str> {
    nearest_among(word, &mut candidates.into_iter())
}

/// The work of [`all_nearest`], compiled once for every kind of iterator.
fn nearest_among<'a>(word: &str, candidates: &mut dyn Iterator<Item = &'a str>) -> Vec<&'a str> {
    const LONGEST_WORTH_COMPARING: usize = 200;
    let word = fold(word);
    let tolerance = (word.len() / 3).clamp(1, 4);
    if word.len() > LONGEST_WORTH_COMPARING {
        return Vec::new();
    }
    let letters = letter_set(&word);
    let mut least = tolerance;
    let mut nearest = Vec::new();
    for candidate in candidates {
        // One edit adds at most one letter and removes at most one, which rules most out cheaply.
        if candidate.len().abs_diff(word.len()) > tolerance
            || (letter_set(candidate) ^ letters).count_ones() as usize > 2 * tolerance
        {
            continue;
        }
        let distance = strsim::osa_distance(&word, &fold(candidate));
        if distance < least {
            least = distance;
            nearest.clear();
        }
        if distance == least {
            nearest.push(candidate);
        }
    }
    nearest.sort_unstable();
    nearest.dedup();
    nearest
}

/// One bit for each letter from `a` to `z` that the word uses, in either case.
fn letter_set(word: &str) -> u32 {
    word.bytes().filter(u8::is_ascii_alphabetic).fold(0, |set, letter| set | 1 << (letter & 31))
}

/// Joins words as in "a, b or c".
pub(crate) fn join_words<T: fmt::Display>(
    words: impl IntoIterator<Item = T>,
    conjunction: &str,
) -> String {
    let words: Vec<String> = words.into_iter().map(|word| word.to_string()).collect();
    match words.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

/// Displays text with its control characters escaped, so that it cannot steer a terminal.
///
/// Every `Display` in this crate already does this. Wrap the raw names that accessors return
/// before you print them yourself.
///
/// ```
/// assert_eq!(spoils::Escaped("Red\u{1b}[2J Cap").to_string(), r"Red\u{1b}[2J Cap");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for c in self.0.chars() {
            let reorders_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
            if c.is_control() || reorders_text {
                write!(f, "{}", c.escape_default())?;
            } else {
                f.write_char(c)?;
            }
        }
        Ok(())
    }
}

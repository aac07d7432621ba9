//! Where a cursor is, in JSON that is being typed and so seldom parses.
//!
//! The text is cut into tokens by a pattern that any text matches, and a stack follows its brackets.
//! At the cursor the stack is noted. The walk then goes on, since an entry's `type` and its other
//! keys may come after the cursor.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::adventure::FileKind;
use crate::limits;
use crate::spec::level::Layout;
use crate::text::same_word;

/// A comment, a string up to the end of its line at most, a mark, or a bare word.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let comment = r"//[^\r\n]*|/\*(?s:.)*?(?:\*/|\z)";
    let string = r#""(?:[^"\\\r\n]|\\[^\r\n])*"?"#;
    Regex::new(&format!(r#"(?-u){comment}|{string}|[\[\]{{}}:,]|[^\s\[\]{{}}:,"/]+"#))
        .expect("the pattern is valid")
});

pub(super) struct Cursor<'a> {
    /// The lists and objects around it, from the outermost.
    frames: Vec<Frame<'a>>,
    /// The string or bare word that it is in, with any quotes. Empty between tokens.
    pub(super) word: Range<usize>,
}

#[derive(Clone, Default)]
pub(super) struct Frame<'a> {
    is_list: bool,
    /// In an object, the key whose value holds the cursor. `None` if the cursor is at a key.
    key: Option<&'a str>,
    /// All the object's keys, but for one that the cursor is in.
    pub(super) keys: Vec<&'a str>,
    pub(super) entry_type: Option<&'a str>,
    /// The key whose value the walk is in, or expects next.
    current_key: Option<&'a str>,
    last_word: Option<&'a str>,
}

impl<'a> Cursor<'a> {
    /// `None` in a comment, or past the limit on nesting.
    pub(super) fn find(text: &'a str, offset: usize) -> Option<Self> {
        let mut tokens = TOKEN.find_iter(text.as_bytes()).map(|token| token.range()).peekable();
        let mut open = Vec::new();
        while let Some(token) = tokens.next_if(|token| is_before(text, token, offset)) {
            step(&mut open, &text[token]);
            if open.len() > limits::NESTING {
                return None;
            }
        }
        let is_word = |token: &Range<usize>| token.start < offset;
        let word = tokens.next_if(is_word).unwrap_or(offset..offset);
        if text[word.clone()].starts_with('/') {
            return None;
        }
        for frame in &mut open {
            frame.key = frame.current_key;
        }
        if !word.is_empty() {
            step(&mut open, "");
        }
        // Each frame is complete once it closes, or the text ends.
        let mut depth = open.len();
        let mut frames = Vec::new();
        for token in tokens {
            if let Some(closed) = step(&mut open, &text[token]).filter(|_| open.len() < depth) {
                frames.push(closed);
                depth -= 1;
            }
            if depth == 0 {
                break;
            }
        }
        frames.extend(open.into_iter().take(depth).rev());
        frames.reverse();
        Some(Self { frames, word })
    }

    /// The list or object that it is in, with its layout in a file of this kind.
    pub(super) fn innermost(&self, kind: FileKind) -> Option<(Layout, &Frame<'a>)> {
        let (innermost, outer) = self.frames.split_last()?;
        let layout = outer.iter().fold(Layout::of_file(kind), |layout, frame| frame.value(layout));
        Some((layout, innermost))
    }
}

impl Frame<'_> {
    pub(super) fn is_at_key(&self) -> bool {
        !self.is_list && self.key.is_none()
    }

    /// From the frame's own layout to that of the value which holds the cursor.
    pub(super) fn value(&self, layout: Layout) -> Layout {
        if self.is_list {
            return layout.element();
        }
        layout.under(self.key.unwrap_or_default(), self.entry_type)
    }
}

/// Whether the token is finished at `offset`. At the end of a bare word, of a line's comment or of a
/// string with no closing quote, more of it can still be typed.
fn is_before(text: &str, token: &Range<usize>, offset: usize) -> bool {
    let written = &text[token.clone()];
    let is_closed = written.starts_with(['[', ']', '{', '}', ':', ','])
        || (written.len() > 1 && written.starts_with('"') && written.ends_with('"'))
        || written.ends_with("*/");
    token.end < offset || (token.end == offset && is_closed)
}

/// Takes one token, and returns the frame that it closes.
fn step<'a>(open: &mut Vec<Frame<'a>>, token: &'a str) -> Option<Frame<'a>> {
    if matches!(token, "[" | "{") {
        open.push(Frame { is_list: token == "[", ..Frame::default() });
        return None;
    }
    let closed = open.pop_if(|_| matches!(token, "]" | "}"));
    let Some(frame) = open.last_mut().filter(|frame| !frame.is_list) else { return closed };
    let word = token.trim_matches(['"', '\'']);
    match token {
        _ if token.starts_with('/') => {}
        ":" => {
            frame.current_key = frame.last_word.take();
            frame.keys.extend(frame.current_key);
        }
        "," | "]" | "}" => frame.current_key = None,
        _ => {
            // A value ends here, whether or not a comma follows.
            if frame.current_key.take().is_some_and(|key| same_word(key, "type")) {
                frame.entry_type = Some(word);
            }
            frame.last_word = Some(word);
        }
    }
    closed
}

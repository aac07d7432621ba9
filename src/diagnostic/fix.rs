//! Changes to a file that mend a finding.

use std::ops::Range;

use super::{Location, Source};
use crate::sort;

/// New text for some bytes of a file, from [`Diagnostic::fix`](super::Diagnostic::fix).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub(super) source: Source,
    /// From the first edit to the last, or more.
    pub(super) span: Range<usize>,
    /// In order. What lies between them is never written, and so cannot be damaged.
    pub(super) edits: Vec<Edit>,
    pub(super) is_safe: bool,
}

/// Some bytes of a text, and what is to stand there.
pub(crate) type Edit = (Range<usize>, String);

impl Fix {
    /// The bytes that it replaces, of the file's [text](Source::text). Empty where it only inserts.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// The place of its [`span`](Self::span).
    pub fn location(&self) -> Location {
        Location::new(&self.source, self.span())
    }

    /// What is to stand in place of the span, escaped as the file needs it.
    pub fn text(&self) -> String {
        let old = self.source.text();
        let mut new = String::new();
        let mut kept_from = self.span.start;
        for (span, text) in &self.edits {
            new += &old[kept_from..span.start];
            new += text;
            kept_from = span.end;
        }
        new + &old[kept_from..self.span.end]
    }

    /// Whether it cannot change what was meant. If not, it is a guess at a misspelt name.
    pub fn is_safe(&self) -> bool {
        self.is_safe
    }

    /// Those of one file's `fixes` that can be made together, in order and each once. Of two that
    /// touch, the later is left out: checking the mended file finds it again.
    pub fn compatible(fixes: &[Self]) -> Vec<&Self> {
        let mut sorted = Vec::from_iter(fixes);
        sort::by_key(&mut sorted, |fix| (fix.span.start, !fix.is_safe));
        let mut chosen = Vec::<&Self>::new();
        for fix in sorted {
            if chosen.last().is_none_or(|last| last.span.end < fix.span.start) {
                chosen.push(fix);
            }
        }
        chosen
    }
}

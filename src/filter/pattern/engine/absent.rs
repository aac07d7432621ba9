//! What stands in for this folder without the `patterns` feature.

use crate::diagnostic::{Code, Diagnostic};

/// No index of the texts, since nothing will search them.
pub(crate) struct Trigrams;

impl Trigrams {
    pub(crate) fn new(_: &[Box<str>]) -> Self {
        Self
    }
}

pub(super) fn search(
    _: &str,
    _: &[Box<str>],
    _: &Trigrams,
) -> Result<(Vec<u32>, Vec<Diagnostic>), Diagnostic> {
    Err(Diagnostic::needs_feature("`cardText`", "patterns").with_code(Code::Pattern))
}

//! What stands in for `backtracking.rs` without the `lookaround` feature.

use super::broken;
use crate::diagnostic::Diagnostic;

pub(super) enum Bounded {}

impl Bounded {
    pub(super) fn new(_: &str, construct: &str) -> Result<Self, Diagnostic> {
        let refusal = broken(format!("this build cannot run {construct}"));
        Err(refusal.with_help("turn on the crate's `lookaround` feature"))
    }

    pub(super) fn matching(&self, _: &[Box<str>]) -> Result<Vec<u32>, Diagnostic> {
        match *self {}
    }
}

//! What stands in for `backtracking.rs` without the `lookaround` feature.

use super::broken;
use crate::diagnostic::Diagnostic;

pub(super) fn matching(_: &str, construct: &str, _: &[Box<str>]) -> Result<Vec<u32>, Diagnostic> {
    let refusal = broken(format!("this build cannot run {construct}"));
    Err(refusal.with_help("turn on the crate's `lookaround` feature"))
}

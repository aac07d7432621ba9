//! The one place that decides how a figure is found.

use super::model::Names;
use crate::analysis::budget::TooLarge;

/// Answers a question by the first method that succeeds.
///
/// 1. `walk` goes through the table with closed forms for the names.
/// 2. If some pick has no closed form, or the work outgrows its budget, `walk` follows the names.
/// 3. If that fails too, or if `solve` cannot turn the walk's result into an answer, `simulate`
///    gives one from samples, or says that it cannot.
pub(super) fn climb<Walked, Answer>(
    mut walk: impl FnMut(Names) -> Result<Walked, TooLarge>,
    solve: impl FnOnce(Walked) -> Result<Answer, TooLarge>,
    simulate: impl FnOnce() -> Answer,
) -> Answer {
    walk(Names::InClosedForm)
        .or_else(|TooLarge| walk(Names::Followed))
        .and_then(solve)
        .unwrap_or_else(|TooLarge| simulate())
}

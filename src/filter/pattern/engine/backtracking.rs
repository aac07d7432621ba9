//! Running look-around and back-references under a bound on the work for all cards together.

use fancy_regex::{CompileError, Error, ParseError, Regex, RegexBuilder};

use super::translate::{Dialect, translate};
use super::{ORDINARY_BYTES, broken, compiles_too_large};
use crate::diagnostic::{Code, Diagnostic};

/// The engine reports only that it ran out of steps, not how many it took. So each text is tried
/// with ever more, and is charged for the attempts that ran out.
const STEPS_PER_ATTEMPT: [usize; 4] = [1 << 11, 1 << 14, 1 << 17, 1 << 20];
const STEPS_IN_ALL: usize = 16_000_000;
/// How far the texts so far may run ahead of their share, so that a runaway is stopped early.
const STEPS_AHEAD: usize = 500_000;
/// Room to compile to, for each byte of the translation.
const BYTES_PER_BYTE: usize = 64;

/// The pattern `source` once for each of [`STEPS_PER_ATTEMPT`], with that number.
fn attempts(source: &str) -> Result<Vec<(Regex, usize)>, Diagnostic> {
    let regex = &translate(source, Dialect::Backtracking)?.regex;
    // No step is counted within a part that needs no backtracking, so such a part may be
    // large only by being long, and not by counted repetitions.
    let bytes = ORDINARY_BYTES + regex.len() * BYTES_PER_BYTE;
    let is_too_large = |error: &CompileError| match error {
        CompileError::InnerError(error) => error.size_limit().is_some(),
        _ => false,
    };
    let build =
        |steps| RegexBuilder::new(regex).delegate_size_limit(bytes).backtrack_limit(steps).build();
    let attempt = |steps| match build(steps) {
        Ok(regex) => Ok((regex, steps)),
        Err(Error::CompileError(error)) if is_too_large(&error) => Err(compiles_too_large(bytes)),
        Err(Error::ParseError(_, ParseError::TargetNotRepeatable)) => {
            Err(broken("repeating a look-around or an empty group is not supported"))
        }
        // The position is in the translation, which the author has never seen.
        Err(Error::ParseError(_, error)) => Err(broken(error.to_string().to_lowercase())),
        Err(error) => Err(broken(error.to_string())),
    };
    STEPS_PER_ATTEMPT.into_iter().map(attempt).collect()
}

/// The positions of the `texts` in which `source` is found, whose `_construct` needs backtracking.
pub(super) fn matching(
    source: &str,
    _construct: &str,
    texts: &[Box<str>],
) -> Result<Vec<u32>, Diagnostic> {
    let attempts = attempts(source)?;
    let mut matching = Vec::new();
    let mut spent = 0;
    let mut allowed = STEPS_AHEAD;
    for (position, text) in (0..).zip(texts) {
        allowed += STEPS_IN_ALL / texts.len();
        let outcome = attempts.iter().find_map(|(regex, steps)| {
            regex.is_match(&**text).inspect_err(|_| spent += steps).ok()
        });
        let Some(found) = outcome.filter(|_| spent <= allowed) else {
            let message = "the pattern runs past the limit on backtracking";
            let help = "anchor it with `^`, or avoid a repetition within a repetition";
            return Err(Diagnostic::error(Code::Limit, message).with_help(help));
        };
        if found {
            matching.push(position);
        }
    }
    Ok(matching)
}

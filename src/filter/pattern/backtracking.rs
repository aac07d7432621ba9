//! Running look-around and back-references under a bound on the work for all cards together.

use fancy_regex::{Error, ParseError, Regex, RegexBuilder};

use super::broken;
use crate::diagnostic::{Code, Diagnostic};

/// The engine reports only that it ran out of steps, not how many it took. So each text is tried
/// with ever more, and is charged for the attempts that ran out.
const STEPS_PER_ATTEMPT: [usize; 4] = [1 << 11, 1 << 14, 1 << 17, 1 << 20];
const STEPS_IN_ALL: usize = 16_000_000;

pub(super) struct Bounded(Vec<(Regex, usize)>);

impl Bounded {
    pub(super) fn new(regex: &str) -> Result<Self, Diagnostic> {
        let attempt = |steps| match RegexBuilder::new(regex).backtrack_limit(steps).build() {
            Ok(regex) => Ok((regex, steps)),
            Err(Error::ParseError(_, ParseError::TargetNotRepeatable)) => {
                Err(broken("repeating a look-around or an empty group is not supported"))
            }
            // The position is in the translation, which the author has never seen.
            Err(Error::ParseError(_, error)) => Err(broken(error.to_string().to_lowercase())),
            Err(error) => Err(broken(error.to_string())),
        };
        STEPS_PER_ATTEMPT.into_iter().map(attempt).collect::<Result<_, _>>().map(Self)
    }

    pub(super) fn matching(&self, texts: &[Box<str>]) -> Result<Vec<u32>, Diagnostic> {
        let (mut matching, mut spent) = (Vec::new(), 0);
        for (position, text) in (0..).zip(texts) {
            let outcome = self.0.iter().find_map(|(regex, steps)| {
                regex.is_match(&**text).inspect_err(|_| spent += steps).ok()
            });
            let Some(found) = outcome.filter(|_| spent <= STEPS_IN_ALL) else {
                let message = "the pattern runs past the limit on backtracking";
                let help = "anchor it with `^`, or avoid a repetition within a repetition";
                return Err(Diagnostic::error(Code::Limit, message).with_help(help));
            };
            matching.extend(found.then_some(position));
        }
        Ok(matching)
    }
}

//! Patterns in Java's syntax, run by Rust's engines.
//!
//! A pattern is translated token by token, and then given to the first of three engines that can
//! run it in bounded time: `regex` for nearly all, a lazy DFA for those that compile to very many
//! states, and `fancy-regex` for those that need backtracking.

#[cfg_attr(not(feature = "lookaround"), path = "no_backtracking.rs")]
mod backtracking;
mod class;
mod large;
mod scanner;
mod translate;
mod trigrams;
mod word_parts;

use large::Large;
use regex::{Regex, RegexBuilder};
use translate::{Dialect, translate};
use trigrams::Need;
pub(crate) use trigrams::Trigrams;

use crate::diagnostic::{Code, Diagnostic};
use crate::limits;

/// A pattern that compiles to more than this is run as a [`Large`] one.
const ORDINARY_BYTES: usize = 128 << 10;

/// The positions of the `texts` in which the pattern `source` is found, and what is doubtful about it.
pub(super) fn search(
    source: &str,
    texts: &[Box<str>],
    trigrams: &Trigrams,
) -> Result<(Vec<u32>, Vec<Diagnostic>), Diagnostic> {
    let pattern = Pattern::new(source)?;
    let matching = pattern.matching(texts, trigrams)?;
    let warnings = pattern.into_warnings(source, texts, &matching);
    Ok((matching, warnings))
}

struct Pattern {
    engine: Engine,
    warnings: Vec<Diagnostic>,
}

enum Engine {
    Linear(Regex, Need),
    Large(Large),
    Backtracking(backtracking::Bounded),
}

impl Engine {
    fn linear(regex: &str) -> Result<Self, Diagnostic> {
        match RegexBuilder::new(regex).size_limit(ORDINARY_BYTES).build() {
            Ok(compiled) => {
                let tree = regex_syntax::parse(regex).map_err(|why| broken(why.to_string()))?;
                Ok(Self::Linear(compiled, Need::of(&tree)))
            }
            Err(regex::Error::CompiledTooBig(_)) => Ok(Self::Large(Large::new(regex)?)),
            Err(error) => Err(refused_by_engine(&error)),
        }
    }
}

impl Pattern {
    fn new(source: &str) -> Result<Self, Diagnostic> {
        if source.len() > limits::PATTERN_BYTES {
            let message =
                format!("the pattern is over the limit of {} bytes", limits::PATTERN_BYTES);
            return Err(Diagnostic::error(Code::Limit, message));
        }
        let translation = translate(source, Dialect::Linear)?;
        let engine = match translation.needs_backtracking {
            None => Engine::linear(&translation.regex)?,
            Some(construct) => Engine::Backtracking(backtracking::Bounded::new(source, construct)?),
        };
        Ok(Self { engine, warnings: translation.warnings })
    }

    /// The positions of the texts in which the pattern is found.
    fn matching(&self, texts: &[Box<str>], trigrams: &Trigrams) -> Result<Vec<u32>, Diagnostic> {
        match &self.engine {
            Engine::Linear(regex, need) => {
                let found = trigrams.candidates(need).filter(|&at| regex.is_match(&texts[at]));
                Ok(found.map(|at| at as u32).collect())
            }
            Engine::Large(large) => large.matching(texts),
            Engine::Backtracking(bounded) => bounded.matching(texts),
        }
    }

    /// What is doubtful about the pattern `source`, given the positions of the `texts` that it matches.
    fn into_warnings(self, source: &str, texts: &[Box<str>], matching: &[u32]) -> Vec<Diagnostic> {
        let inside_words = match &self.engine {
            Engine::Linear(regex, _) => word_parts::check(source, regex, texts, matching),
            Engine::Large(_) => None,
            // Whoever writes look-around has thought about what stands beside a match.
            Engine::Backtracking(_) => None,
        };
        self.warnings.into_iter().chain(inside_words).collect()
    }
}

fn broken(why: impl AsRef<str>) -> Diagnostic {
    Diagnostic::error(Code::Pattern, format!("the pattern does not compile: {}", why.as_ref()))
}

fn unsupported(construct: &str) -> Diagnostic {
    broken(format!("Java's `{construct}` is not supported"))
}

fn compiles_too_large(limit: usize) -> Diagnostic {
    Diagnostic::error(
        Code::Limit,
        format!("the pattern compiles to over the limit of {limit} bytes"),
    )
}

fn refused_by_engine(error: &regex::Error) -> Diagnostic {
    // The lines before the last quote the translation, which the author has never seen.
    broken(error.to_string().lines().last().unwrap_or_default().trim_start_matches("error: "))
}

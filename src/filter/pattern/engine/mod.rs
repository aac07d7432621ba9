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

use regex::RegexBuilder;
use translate::{Dialect, Translation, translate};
use trigrams::Need;
pub(crate) use trigrams::Trigrams;

use crate::diagnostic::{Code, Diagnostic};
use crate::limits;

/// A pattern that compiles to more than this is run by [`large`].
const ORDINARY_BYTES: usize = 128 << 10;

/// The positions of the `texts` in which the pattern `source` is found, and what is doubtful about it.
pub(super) fn search(
    source: &str,
    texts: &[Box<str>],
    trigrams: &Trigrams,
) -> Result<(Vec<u32>, Vec<Diagnostic>), Diagnostic> {
    if source.len() > limits::PATTERN_BYTES {
        return Err(Diagnostic::over_limit("the pattern", limits::PATTERN_BYTES, "bytes"));
    }
    let Translation { regex, needs_backtracking, mut warnings } =
        translate(source, Dialect::Linear)?;
    if let Some(construct) = needs_backtracking {
        // Whoever writes look-around has thought about what stands beside a match.
        return Ok((backtracking::matching(source, construct, texts)?, warnings));
    }
    let compiled = match RegexBuilder::new(&regex).size_limit(ORDINARY_BYTES).build() {
        Ok(compiled) => compiled,
        Err(regex::Error::CompiledTooBig(_)) => {
            return Ok((large::matching(&regex, texts)?, warnings));
        }
        Err(error) => return Err(refused_by_engine(&error)),
    };
    let need = Need::of(&regex_syntax::parse(&regex).map_err(|why| broken(why.to_string()))?);
    let found = trigrams.candidates(&need).filter(|&at| compiled.is_match(&texts[at]));
    let matching: Vec<u32> = found.map(|at| at as u32).collect();
    warnings.extend(word_parts::check(source, &compiled, texts, &matching));
    Ok((matching, warnings))
}

fn broken(why: impl AsRef<str>) -> Diagnostic {
    Diagnostic::error(Code::Pattern, format!("the pattern does not compile: {}", why.as_ref()))
}

fn unsupported(construct: &str) -> Diagnostic {
    broken(format!("Java's `{construct}` is not supported"))
}

fn compiles_too_large(limit: usize) -> Diagnostic {
    let message = format!("the pattern compiles to over the limit of {limit} bytes");
    Diagnostic::error(Code::Limit, message)
}

fn refused_by_engine(error: &regex::Error) -> Diagnostic {
    // The lines before the last quote the translation, which the author has never seen.
    broken(error.to_string().lines().last().unwrap_or_default().trim_start_matches("error: "))
}

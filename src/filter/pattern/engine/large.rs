//! Running a pattern of many states under a bound on the work for all cards together.
//!
//! The usual engine takes time in proportion to the states times the text, which a few counted
//! repetitions can make hours. A lazy DFA does its work only as it fills its cache.

use regex_automata::Input;
use regex_automata::hybrid::dfa::DFA;
use regex_automata::nfa::thompson::{self, WhichCaptures};

use super::{broken, compiles_too_large};
use crate::diagnostic::{Code, Diagnostic};

const COMPILED_BYTES: usize = 10 << 20;
const CACHE_BYTES: usize = 8 << 20;
const CACHE_REFILLS: usize = 3;

/// The positions of the `texts` in which the translated pattern `regex` is found.
pub(super) fn matching(regex: &str, texts: &[Box<str>]) -> Result<Vec<u32>, Diagnostic> {
    let states = thompson::Config::new()
        .which_captures(WhichCaptures::None)
        .nfa_size_limit(Some(COMPILED_BYTES));
    let states = thompson::Compiler::new().configure(states).build(regex);
    // The usual engine has accepted the syntax, which leaves only the size.
    let states = states.map_err(|_| compiles_too_large(COMPILED_BYTES))?;
    let cache = DFA::config()
        .cache_capacity(CACHE_BYTES)
        .skip_cache_capacity_check(true)
        .minimum_cache_clear_count(Some(CACHE_REFILLS));
    let dfa = DFA::builder().configure(cache).build_from_nfa(states);
    let dfa = dfa.map_err(|error| broken(error.to_string()))?;

    let mut matching = Vec::new();
    let mut cache = dfa.create_cache();
    for (position, text) in (0..).zip(texts) {
        let found = dfa.try_search_fwd(&mut cache, &Input::new(&**text).earliest(true));
        let found = found.map_err(|_| {
            Diagnostic::error(Code::Limit, "the pattern runs past the limit on states")
                .with_help("write `*` or `+` in place of large counts in braces")
        })?;
        if found.is_some() {
            matching.push(position);
        }
    }
    Ok(matching)
}

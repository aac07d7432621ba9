//! Input that is built to do harm is refused, and input just below a limit works.
//!
//! `limits.py` beside this file measures the time and memory, and `../fuzz` looks for more.

#[cfg(feature = "forge")]
mod items;
mod maps;
mod planes;
mod rewards;
#[path = "../support/mod.rs"]
mod support;

use spoils::Code;
use spoils::adventure::{Plane, PlaneSpec};

/// Runs `work` on no more stack than the manual promises.
fn on_small_stack(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new()
        .stack_size(support::PROMISED_STACK)
        .spawn(work)
        .unwrap()
        .join()
        .unwrap();
}

/// `levels` objects, each within the last.
fn nested(opening: &str, levels: usize, innermost: &str) -> String {
    opening.repeat(levels - 1) + innermost + &"}".repeat(levels - 1)
}

fn plane<P: AsRef<str>>(files: impl IntoIterator<Item = (P, String)>) -> Plane {
    let add = |spec: PlaneSpec, (path, text): (P, String)| spec.file(path.as_ref(), text);
    files.into_iter().fold(PlaneSpec::new(), add).compile(&support::cards()).unwrap()
}

#[track_caller]
fn assert_reports(plane: &Plane, code: Code, words: &str) {
    let found = plane.warnings();
    assert!(
        found.iter().any(|fault| fault.code() == code
            && fault.message().contains(words)
            && fault.location().file().is_some()),
        "{found:#?}"
    );
}

//! Hands the text of the golden vectors to `compare.mjs`, through the module's memory.

use std::sync::LazyLock;

// The expected text is read from its file by the script, not from the module under test.
#[allow(dead_code)]
#[path = "../../../tests/golden/vectors.rs"]
mod vectors;

static TEXT: LazyLock<String> = LazyLock::new(vectors::vectors);

#[unsafe(no_mangle)]
extern "C" fn text_start() -> *const u8 {
    TEXT.as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn text_length() -> usize {
    TEXT.len()
}

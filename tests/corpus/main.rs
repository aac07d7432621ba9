//! Forge's real cards and a published plane, against results from a separate implementation.

mod expected;
mod games;
mod odds;
mod planes;

use std::path::PathBuf;
use std::sync::LazyLock;

use spoils::{MemoryDatabase, Source};

fn corpus(path: &str) -> PathBuf {
    let root = std::env::var_os("SPOILS_CORPUS").expect("SPOILS_CORPUS names the corpus folder");
    PathBuf::from(root).join(path)
}

fn read(path: &str) -> Source {
    Source::from_bytes(path, std::fs::read(corpus(path)).expect("the corpus has the file")).unwrap()
}

static CARDS: LazyLock<MemoryDatabase> =
    LazyLock::new(|| spoils::formats::forge::load_cards(corpus("forge-res")).unwrap().cards);

/// The rows of a table in `expected/`, without its header.
fn rows(name: &str) -> Vec<Vec<String>> {
    let table = read(&format!("expected/{name}"));
    table.text().lines().skip(1).map(|row| row.split('\t').map(str::to_owned).collect()).collect()
}

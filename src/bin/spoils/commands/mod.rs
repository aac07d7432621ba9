//! One module for each command.

pub mod check;
pub mod diff;
pub mod find;
pub mod import;
pub mod lsp;
pub mod odds;
pub mod pool;
pub mod report;
pub mod roll;
pub mod schema;
pub mod table;
pub mod tune;
pub mod until;

use std::io::{self, Write};

use spoils::analysis::Pool;

use crate::output::{BOLD, DIM};

/// Starts an entry's section: its number, type and line, and what the command has to say of it.
fn heading(out: &mut dyn Write, entry: usize, pool: &Pool<'_>, summary: &str) -> io::Result<()> {
    let gap = if entry == 0 { "" } else { "\n" };
    let line = pool.location().line().map(|line| format!(", line {line}")).unwrap_or_default();
    writeln!(
        out,
        "{gap}{BOLD}entry {entry}{BOLD:#} {DIM}({}{line}){DIM:#}: {summary}",
        pool.entry_type()
    )
}

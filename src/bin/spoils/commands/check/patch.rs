//! `--dry-run`: the change to a file, as a patch that `patch -p0` takes.

use std::io::{self, Write};

use similar::{ChangeTag, TextDiff};
use spoils::{Escaped, Source};

use crate::output::{BAD, BOLD, DIM, GOOD, PLAIN};

pub fn write(out: &mut dyn Write, name: &str, old: &[u8], new: &[u8]) -> io::Result<()> {
    let [old, new] = [old, new].map(|file| text(name, file));
    let name = Escaped(name);
    writeln!(out, "{BOLD}--- {name}{BOLD:#}\n{BOLD}+++ {name}{BOLD:#}")?;
    let difference = TextDiff::from_lines(&old, &new);
    for hunk in difference.unified_diff().iter_hunks() {
        writeln!(out, "{DIM}{}{DIM:#}", hunk.header())?;
        for change in hunk.iter_changes() {
            let style = match change.tag() {
                ChangeTag::Delete => BAD,
                ChangeTag::Insert => GOOD,
                ChangeTag::Equal => PLAIN,
            };
            let line = change.value().trim_end_matches(['\r', '\n']);
            let end = if change.value().ends_with("\r\n") { "\r" } else { "" };
            let cells: Vec<_> = line.split('\t').map(|cell| Escaped(cell).to_string()).collect();
            writeln!(out, "{style}{}{}{style:#}{end}", change.tag(), cells.join("\t"))?;
            if change.missing_newline() {
                writeln!(out, "\\ No newline at end of file")?;
            }
        }
    }
    Ok(())
}

/// UTF-8 keeps its byte-order mark, so that the patch applies. That of any other encoding is only to be read.
fn text(name: &str, file: &[u8]) -> String {
    String::from_utf8(file.to_vec()).unwrap_or_else(|_| {
        Source::from_bytes(name, file).map(|source| source.text().to_owned()).unwrap_or_default()
    })
}

//! Writing a file without ever leaving half of it.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use crate::failure::Failure;

/// Replaces a file atomically: whatever happens, it holds either its old content or all the new.
/// `-` is standard output.
pub fn replace_file(path: &Path, content: &[u8]) -> Result<(), Failure> {
    if path == Path::new("-") {
        io::stdout().write_all(content)?;
        return Ok(io::stdout().flush()?);
    }
    replace(path, content).map_err(|error| {
        // The kind alone, since the full error names the temporary file.
        Failure::Usage(format!("cannot write {}: {}", path.display(), error.kind()))
    })
}

fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe is written to, not replaced.
        return fs::write(path, content);
    }
    // Through a link, it is the file linked to that is meant.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let create = |name: &Path| fs::File::create_new(name);
    let mut new = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
    new.write_all(content)?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file().sync_all()?;
    new.persist(&path).map(drop).map_err(|failed| failed.error)
}

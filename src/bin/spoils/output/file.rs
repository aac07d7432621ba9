//! Writing a file without ever leaving half of it, or replacing one that the command reads.

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use same_file::Handle;

use crate::failure::Failure;

/// The extensions of the files that a game, a plane or a `res` folder is read from.
pub const INPUT_EXTENSIONS: [&str; 11] =
    ["json", "ron", "toml", "csv", "tsv", "dck", "dek", "tmx", "tx", "txt", "zip"];

/// What a command writes.
#[derive(Clone, Copy)]
pub enum Product {
    Report,
    Cards,
    Baseline,
}

/// Fails if writing `product` to `path` would destroy one of `inputs`, or a file that is read with them.
pub fn protect_inputs(path: &Path, product: Product, inputs: &[&Path]) -> Result<(), Failure> {
    let Some(real) =
        fs::canonicalize(path).ok().filter(|it| it.is_file() && path.as_os_str() != "-")
    else {
        return Ok(());
    };
    let extension = real.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let has_input_extension = INPUT_EXTENSIONS.contains(&&*extension);
    let holds_it = |input: &&Path| fs::canonicalize(input).is_ok_and(|it| real.starts_with(it));
    let why = match product {
        _ if inputs.iter().any(|input| is_same_file(input, &real)) => "this command reads it",
        _ if fs::metadata(&real).is_ok_and(|it| it.len() == 0) => return Ok(()),
        Product::Report if has_input_extension => "it holds data, and a report is a web page",
        // A `res` folder has no cards in JSON, so an earlier import may lie there.
        Product::Cards if extension != "json" && inputs.iter().any(holds_it) => {
            "it is part of a folder that this command reads"
        }
        Product::Baseline if !is_baseline(&real) => "it is not a baseline",
        _ => return Ok(()),
    };
    Err(Failure::Usage(format!(
        "{} is left as it is, since {why}; name another file",
        path.display()
    )))
}

fn is_same_file(input: &Path, file: &Path) -> bool {
    // Opening a pipe would block, or take what the command is to read.
    let input = match input {
        _ if input.as_os_str() == "-" => Handle::stdin(),
        _ if input.is_file() => Handle::from_path(input),
        _ => return false,
    };
    input.is_ok_and(|input| Handle::from_path(file).is_ok_and(|file| file == input))
}

/// A baseline that a merge has damaged still names its format near its start.
fn is_baseline(file: &Path) -> bool {
    let mut start = Vec::new();
    let read = fs::File::open(file).and_then(|it| it.take(200).read_to_end(&mut start));
    read.is_ok() && String::from_utf8_lossy(&start).contains("\"spoils-baseline\"")
}

/// Replacing a file asks only its folder for permission, so the file's own is looked at here.
pub fn is_read_only(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|it| it.permissions().readonly())
}

/// Replaces a file atomically: whatever happens, it holds either its old content or all the new.
/// `-` is standard output.
pub fn replace_file(path: &Path, content: &[u8]) -> Result<(), Failure> {
    if path == Path::new("-") {
        io::stdout().write_all(content)?;
        return Ok(io::stdout().flush()?);
    }
    if is_read_only(path) {
        return Err(Failure::Usage(format!("cannot write {}: it is read-only", path.display())));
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

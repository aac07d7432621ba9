//! Places in files, as the page names them.

use std::fs;
use std::path::{Path, PathBuf};

use spoils::Location;

use super::shown;

/// Names files from the folder that holds the game or the plane on, so that the page is the same
/// wherever that lies and tells its readers nothing of the author's disk.
pub struct FileNames {
    root: PathBuf,
    pub name: String,
    /// Each mod's folder, with its name.
    mods: Vec<(PathBuf, String)>,
}

pub fn name_of(path: &Path) -> String {
    // `.` has a name only once it is resolved.
    let real = fs::canonicalize(path).unwrap_or_default();
    path.file_name().or(real.file_name()).unwrap_or_default().to_string_lossy().into_owned()
}

impl FileNames {
    pub fn new(root: &Path, mods: &[PathBuf]) -> Self {
        let mods = mods.iter().map(|folder| (folder.clone(), name_of(folder))).collect();
        Self { root: root.to_owned(), name: name_of(root), mods }
    }

    /// Such as `common/world/enemies.json:12:5`.
    pub fn describe(&self, location: &Location) -> String {
        let file = location.file().map(|file| self.shorten(Path::new(file)));
        let numbers = [location.line(), location.column()].into_iter().flatten();
        let parts: Vec<_> = file.into_iter().chain(numbers.map(|it| it.to_string())).collect();
        shown(&parts.join(":"))
    }

    fn shorten(&self, file: &Path) -> String {
        let names: Vec<_> =
            self.relative(file).iter().map(|name| name.to_string_lossy().into_owned()).collect();
        names.join("/")
    }

    /// The way to `file` from the folder that holds the root.
    fn relative(&self, file: &Path) -> PathBuf {
        for (folder, name) in &self.mods {
            if let Ok(within) = file.strip_prefix(folder) {
                return Path::new(name).join(within);
            }
        }
        if let Ok(beside) = file.strip_prefix(self.root.join("..")) {
            return beside.to_owned();
        }
        if let Ok(own) = file.strip_prefix(&self.root) {
            return Path::new(&self.name).join(own);
        }
        match self.root.parent().map(|folder| file.strip_prefix(folder)) {
            Some(Ok(beside)) if beside.is_relative() => beside.to_owned(),
            // It is a file that an option named.
            _ => file.file_name().unwrap_or_default().into(),
        }
    }
}

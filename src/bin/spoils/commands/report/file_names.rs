//! Places in files, as the page names them.

use std::fs;
use std::path::{Path, PathBuf};

use spoils::Location;

use super::shown;

/// Names files from the folder of planes on, so that the page is the same wherever the plane lies
/// and tells its readers nothing of the author's disk.
pub struct FileNames {
    plane: PathBuf,
    pub plane_name: String,
}

impl FileNames {
    pub fn new(plane: &Path) -> Self {
        // `.` has a name only once it is resolved.
        let real = fs::canonicalize(plane).unwrap_or_default();
        let name = plane.file_name().or(real.file_name()).unwrap_or_default();
        Self { plane: plane.to_owned(), plane_name: name.to_string_lossy().into_owned() }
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

    /// The way to `file` from the folder that holds the plane.
    fn relative(&self, file: &Path) -> PathBuf {
        if let Ok(beside) = file.strip_prefix(self.plane.join("..")) {
            return beside.to_owned();
        }
        if let Ok(own) = file.strip_prefix(&self.plane) {
            return Path::new(&self.plane_name).join(own);
        }
        match self.plane.parent().map(|folder| file.strip_prefix(folder)) {
            Some(Ok(beside)) if beside.is_relative() => beside.to_owned(),
            // It is a file that an option named.
            _ => file.file_name().unwrap_or_default().into(),
        }
    }
}

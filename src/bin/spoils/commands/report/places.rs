use std::fs;
use std::path::{Path, PathBuf};

use spoils::Location;

use super::shown;

/// Names files from the folder of planes on, so that the page is the same wherever the plane lies
/// and tells its readers nothing of the author's disk.
pub struct Places {
    plane: PathBuf,
    name: String,
}

impl Places {
    pub fn new(plane: &Path) -> Self {
        // `.` has a name only once it is resolved.
        let real = fs::canonicalize(plane).unwrap_or_default();
        let name = plane.file_name().or(real.file_name()).unwrap_or_default();
        Self { plane: plane.to_owned(), name: name.to_string_lossy().into_owned() }
    }

    pub fn plane_name(&self) -> &str {
        &self.name
    }

    /// Such as `common/world/enemies.json:12:5`.
    pub fn describe(&self, location: &Location) -> String {
        let file = location.file().map(|file| self.shorten(Path::new(file)));
        let numbers = [location.line(), location.column()].into_iter().flatten();
        let parts: Vec<_> = file.into_iter().chain(numbers.map(|it| it.to_string())).collect();
        shown(&parts.join(":"))
    }

    fn shorten(&self, file: &Path) -> String {
        let within = |folder: &Path| file.strip_prefix(folder).ok();
        let short = match (within(&self.plane.join("..")), within(&self.plane)) {
            (Some(beside), _) => beside.to_owned(),
            (None, Some(own)) => Path::new(&self.name).join(own),
            // Failing that, it is a file that an option named.
            (None, None) => (self.plane.parent().and_then(within))
                .filter(|beside| beside.is_relative())
                .map_or_else(|| file.file_name().unwrap_or_default().into(), Path::to_owned),
        };
        let names: Vec<_> = short.iter().map(|name| name.to_string_lossy()).collect();
        names.join("/")
    }
}

//! Files for the command to read.

use std::fs;

use tempfile::TempDir;

use crate::{Run, spoils};

/// A folder of files, whose path stands for `@` in arguments.
pub struct Folder(pub TempDir);

impl Folder {
    pub fn of(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (path, text) in files {
            let path = folder.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Self(folder)
    }

    pub fn run(&self, args: &[&str]) -> Run {
        let root = self.0.path().to_str().unwrap();
        let args: Vec<_> = args.iter().map(|it| it.replace('@', root)).collect();
        spoils(&args.iter().map(String::as_str).collect::<Vec<_>>())
    }
}

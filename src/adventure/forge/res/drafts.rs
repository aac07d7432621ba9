//! Files as they are in an editor, before they are saved.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::{Error, Source};
use crate::game::{GameBuilder, Layer};

/// What some files are to be read as, in place of what is on the disk. Cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Drafts(HashMap<PathBuf, Arc<[u8]>>);

impl Drafts {
    /// No drafts, so that all is read from the disk.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the content of `file`, by whichever path or link it is reached.
    pub fn insert(&mut self, file: impl AsRef<Path>, content: &[u8]) {
        self.0.insert(real(file.as_ref()), content.into());
    }

    /// The draft of `file`, under that name, if there is one.
    ///
    /// # Errors
    /// If [`Source::from_bytes`] refuses it.
    pub fn read(&self, file: impl AsRef<Path>) -> Result<Option<Source>, Error> {
        let file = file.as_ref();
        self.read_as(&real(file), file)
    }

    /// `real` has no links in it.
    pub(super) fn read_as(&self, real: &Path, name: &Path) -> Result<Option<Source>, Error> {
        let content = self.0.get(real);
        content.map(|bytes| Source::from_bytes(name.to_string_lossy(), &**bytes)).transpose()
    }
}

/// A file that has never been saved goes by its path as it is.
fn real(file: &Path) -> PathBuf {
    fs::canonicalize(file).unwrap_or_else(|_| file.to_owned())
}

/// This comes with the feature `forge`.
impl GameBuilder {
    /// Takes those of the files so far that have `drafts` from there.
    pub fn drafts(mut self, drafts: &Drafts) -> Self {
        for file in
            self.layers.iter_mut().flat_map(Layer::files_mut).filter(|_| !drafts.0.is_empty())
        {
            if let Some(draft) =
                file.location().file().and_then(|name| drafts.read(name).transpose())
            {
                file.content = draft.map_err(|error| error.diagnostics()[0].clone());
            }
        }
        self
    }
}

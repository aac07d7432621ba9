//! Reading a game's folder.

use std::fs;
use std::path::{Path, PathBuf};

use super::layer::{File, Layer};
use super::role::Role;
use super::{Game, GameBuilder};
use crate::diagnostic::bytes::unreadable_at;
use crate::diagnostic::{Code, Diagnostic, Error, Location, Log, Source};
use crate::limits;
use crate::resolve::Config;
use crate::walk::{confined, files_under, real_path, within};

/// This comes with the feature `disk`.
impl Game {
    /// Loads the game in `folder`. For mods, or cards of your own, see [`GameBuilder::folder`].
    ///
    /// # Errors
    /// As [`GameBuilder::folder`] and [`GameBuilder::build`].
    pub fn load(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Self::builder().folder(folder)?.build()
    }

    /// The game that `file` is part of: the nearest folder at or above it whose `config` has one of
    /// this crate's keys. The second of the pair is the file's path within that folder.
    pub fn folder_of(file: impl AsRef<Path>) -> Option<(PathBuf, String)> {
        let file = file.as_ref();
        let mut path = file.file_name()?.to_string_lossy().into_owned();
        let mut folder = file.parent()?.to_owned();
        if folder.as_os_str().is_empty() {
            folder.push(".");
        }
        while !has_config(&folder) {
            // A folder is named as the caller named it for as long as that will do, since findings show it.
            let real = fs::canonicalize(&folder).ok()?;
            path = format!("{}/{path}", folder.file_name().or(real.file_name())?.to_string_lossy());
            folder = match folder.parent().filter(|_| folder.file_name().is_some()) {
                Some(parent) if parent.as_os_str().is_empty() => ".".into(),
                Some(parent) => parent.to_owned(),
                None => folder.join(".."),
            };
        }
        Some((folder, path))
    }
}

/// This comes with the feature `disk`.
impl GameBuilder {
    /// Reads `folder` as a new layer: first the game's, and then each mod's. A mod's folder may lie
    /// within the game's, and is then no part of the game's own layer.
    ///
    /// # Errors
    /// If the folder cannot be listed, has none of a game's files, or passes a limit. A file that cannot
    /// be read, or that a link leads to outside the folder, counts as a broken one.
    pub fn folder(mut self, folder: impl AsRef<Path>) -> Result<Self, Error> {
        let folder = folder.as_ref();
        let whole_folder = Location::of_file(folder.to_string_lossy());
        fs::read_dir(folder).map_err(|error| unreadable_at(folder, &error))?;
        let real = real_path(folder)?;
        let layer =
            read_layer(folder, &real).map_err(|error| error.or_at(|| whole_folder.clone()))?;
        for earlier in &mut self.layers {
            earlier.retain(|file| !is_within_subfolder(file, &real));
        }
        self.layers.push(layer);
        self.home.get_or_insert(whole_folder);
        Ok(self)
    }
}

fn has_config(folder: &Path) -> bool {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    let configs =
        files.filter(|file| Role::at(&file.file_name().to_string_lossy()) == Some(Role::Config));
    configs
        .map(|file| file.path())
        .any(|file| file.is_file() && read(&file).is_ok_and(|it| Config::is_in(&it)))
}

/// `real` is `folder` with no links in its path.
fn read_layer(folder: &Path, real: &Path) -> Result<Layer, Diagnostic> {
    let mut refusals = Log::default();
    let mut listed = Vec::new();
    for file in files_under(folder, |path| confined(path, real), &mut refusals) {
        let Some(path) = within(folder, &file) else { continue };
        listed.extend(Role::at(&path).map(|role| (file, path, role)));
    }
    if let Some(refusal) = refusals.into_vec().into_iter().next() {
        return Err(refusal);
    }
    if listed.is_empty() {
        let fault = Diagnostic::error(Code::Io, "this folder holds no tables");
        return Err(fault.with_help("a game's files end in `.json`, `.ron` or `.toml`"));
    }
    if listed.len() > limits::GAME_FILES {
        return Err(Diagnostic::over_limit("the folder", limits::GAME_FILES, "files"));
    }
    let mut layer = Layer::default();
    let mut bytes = 0;
    for (file, path, role) in listed {
        let content = confined(&file, real).and_then(|_| read(&file));
        bytes += content.as_ref().map_or(0, |source| source.text().len());
        if bytes > limits::GAME_BYTES {
            return Err(Diagnostic::over_limit("the folder", limits::GAME_BYTES >> 20, "MiB"));
        }
        layer.add(File { path, role, content });
    }
    Ok(layer)
}

fn read(file: &Path) -> Result<Source, Diagnostic> {
    let opened = fs::File::open(file).map_err(|error| unreadable_at(file, &error))?;
    let name = file.strip_prefix(".").unwrap_or(file).to_string_lossy();
    Source::from_reader(name, opened).map_err(|error| error.diagnostics()[0].clone())
}

/// Whether `folder` lies within the file's own layer, and holds the file.
fn is_within_subfolder(file: &File, folder: &Path) -> bool {
    let location = file.location();
    let folders_down = file.path.matches('/').count();
    let on_disk =
        location.file().filter(|_| folders_down > 0).and_then(|it| fs::canonicalize(it).ok());
    on_disk.is_some_and(|it| it.ancestors().skip(1).take(folders_down).any(|above| above == folder))
}

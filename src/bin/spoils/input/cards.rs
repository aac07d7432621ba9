//! Loading cards, with progress on a terminal.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use spoils::formats::{self, LoadedCards};
use spoils::{Escaped, MemoryDatabase};

use crate::failure::Failure;
use crate::output::{self, findings};

const SAMPLE_CARDS: &str = include_str!("../../../../data/cards.json");

/// The cards of all `paths` together. A file of nothing but tokens and the like is only a warning,
/// as long as another has cards.
pub fn load_cards(paths: &[PathBuf]) -> Result<MemoryDatabase, Failure> {
    let loaded = formats::merge_cards(paths.iter().map(|path| load_one(path)))?;
    findings::warn(&loaded.warnings);
    Ok(loaded.cards)
}

/// The cards of `--cards`; or else those of the `res` that holds the plane; or else the samples.
pub fn load_or_default(
    paths: &[PathBuf],
    plane: Option<&Path>,
) -> Result<(MemoryDatabase, AreSamples), Failure> {
    if !paths.is_empty() {
        return Ok((load_cards(paths)?, AreSamples(false)));
    }
    match plane.map(|plane| plane.join("../..")).filter(|res| res.join("cardsfolder").is_dir()) {
        Some(res) => Ok((load_cards(&[res])?, AreSamples(false))),
        None => Ok((MemoryDatabase::from_json(SAMPLE_CARDS)?, AreSamples(true))),
    }
}

/// Whether the cards are the built-in ones, which is worth saying when names lead nowhere.
#[derive(Clone, Copy)]
pub struct AreSamples(bool);

impl AreSamples {
    pub fn explain(self, findings: &[spoils::Diagnostic]) {
        use spoils::Code::{EmptyPool, UnknownCard, UnknownSet, UnknownWord};
        if findings
            .iter()
            .any(|it| matches!(it.code(), EmptyPool | UnknownCard | UnknownSet | UnknownWord))
        {
            self.mention();
        }
    }

    /// For a plane's results, which look plausible with any cards.
    pub fn mention(self) {
        if self.0 {
            output::note("the cards are the built-in samples; name yours with --cards");
        }
    }
}

fn load_one(path: &Path) -> Result<LoadedCards, spoils::Error> {
    let name = path.to_string_lossy();
    let file = File::open(path)
        .ok()
        .and_then(|file| Some((file.metadata().ok().filter(|facts| facts.is_file())?.len(), file)));
    // The bar draws nothing unless standard error is a terminal.
    let progress = |bar: ProgressBar, template: &str| {
        let style =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        bar.with_style(style.progress_chars("=> "))
            .with_message(Escaped(&name).to_string())
            .with_finish(ProgressFinish::AndClear)
    };
    match file {
        Some((bytes, file)) => {
            let bar = progress(
                ProgressBar::new(bytes),
                "loading {msg} [{bar:30}] {bytes} of {total_bytes}",
            );
            formats::read_cards(&*name, bar.wrap_read(file))
        }
        None => {
            let spinner = progress(ProgressBar::new_spinner(), "loading {msg} {spinner}");
            spinner.enable_steady_tick(Duration::from_millis(100));
            formats::load_cards(path)
        }
    }
}

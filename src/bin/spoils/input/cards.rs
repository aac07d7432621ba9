//! Loading cards, with progress on a terminal.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use spoils::formats::{self, LoadedCards};
use spoils::{Diagnostic, Escaped, MemoryDatabase};

use crate::failure::Failure;
use crate::output::{self, findings};

const SAMPLE_CARDS: &str = include_str!("../../../../data/cards.json");

/// The cards of all `paths` together. A file of nothing but tokens and the like is only a warning,
/// as long as another has cards.
pub fn load_cards(paths: &[PathBuf]) -> Result<LoadedCards, spoils::Error> {
    formats::merge_cards(paths.iter().map(|path| load_one(path)))
}

/// The cards that a command works with. Cheap to clone.
#[derive(Clone)]
pub struct Cards {
    pub database: Rc<MemoryDatabase>,
    pub are_samples: AreSamples,
    /// About the scripts and editions of a `res` folder, and not yet shown. A plane's author edits
    /// those too, so a check of a plane counts them among its findings.
    pub res_warnings: Vec<Diagnostic>,
}

impl Cards {
    /// The cards of `--cards`; or else those of a plane's `res`; or else the samples.
    pub fn load(paths: &[PathBuf], res: Option<PathBuf>) -> Result<Self, Failure> {
        let mut paths = if paths.is_empty() { Vec::from_iter(res) } else { paths.to_vec() };
        if paths.is_empty() {
            let database = MemoryDatabase::from_json(SAMPLE_CARDS)?.into();
            return Ok(Self { database, are_samples: AreSamples(true), res_warnings: Vec::new() });
        }
        let loaded = load_cards(&paths)?;
        paths.retain(|path| path.is_dir());
        let (res_warnings, others): (_, Vec<_>) =
            loaded.warnings.into_iter().partition(|warning| {
                let file = Path::new(warning.location().file().unwrap_or_default());
                paths.iter().any(|res| file.starts_with(res))
            });
        findings::warn(&others);
        Ok(Self { database: loaded.cards.into(), are_samples: AreSamples(false), res_warnings })
    }
}

/// Whether the cards are the built-in ones, which is worth saying when names lead nowhere.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct AreSamples(bool);

impl AreSamples {
    const REMARK: &str = "the cards are the built-in samples; name yours with --cards";

    /// What to say of the cards, if they may be the cause of these findings.
    pub fn explanation(self, findings: &[Diagnostic]) -> Option<&'static str> {
        use spoils::Code::{EmptyPool, UnknownCard, UnknownSet, UnknownWord};
        let dead_ends = [EmptyPool, UnknownCard, UnknownSet, UnknownWord];
        let has_dead_end = findings.iter().any(|finding| dead_ends.contains(&finding.code()));
        (self.0 && has_dead_end).then_some(Self::REMARK)
    }

    pub fn explain(self, findings: &[Diagnostic]) {
        if let Some(remark) = self.explanation(findings) {
            output::note(remark);
        }
    }

    /// For a plane's results, which look plausible with any cards.
    pub fn mention(self) {
        if self.0 {
            output::note(Self::REMARK);
        }
    }
}

fn load_one(path: &Path) -> Result<LoadedCards, spoils::Error> {
    let name = path.to_string_lossy();
    if let Ok(file) = File::open(path)
        && let Ok(facts) = file.metadata()
        && facts.is_file()
    {
        let template = "loading {msg} [{bar:30}] {bytes} of {total_bytes}";
        let bar = styled(ProgressBar::new(facts.len()), template, &name);
        return formats::read_cards(&*name, bar.wrap_read(file));
    }
    // A folder or a pipe has no length. If the path cannot be opened, the loader says why.
    let spinner = styled(ProgressBar::new_spinner(), "loading {msg} {spinner}", &name);
    spinner.enable_steady_tick(Duration::from_millis(100));
    formats::load_cards(path)
}

/// The bar draws nothing unless standard error is a terminal.
fn styled(bar: ProgressBar, template: &str, file_name: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    bar.with_style(style.progress_chars("=> "))
        .with_message(Escaped(file_name).to_string())
        .with_finish(ProgressFinish::AndClear)
}

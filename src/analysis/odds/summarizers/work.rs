//! How long a roll takes, so that a simulation can keep to its budget.

use crate::analysis::odds::model::{Draw, Model};
use crate::analysis::odds::units::Units;
use crate::analysis::odds::walk::{Summarizer, roughly};

/// Returns about how many entries a roll visits and cards or items it draws, on average.
pub(crate) fn work_of_a_roll(model: &Model<'_>) -> f64 {
    roughly(&Work, model, &model.all_positions())
}

struct Work;

impl Summarizer for Work {
    type Summary = f64;

    fn nothing(&self) -> f64 {
        1.0
    }

    fn draw(&self, _: &Model<'_>, draw: &Draw, amount: &Units) -> f64 {
        1.0 + amount.mean() * draw.steps.max(1) as f64
    }

    fn note_search(&self, work: &mut f64, entries: usize) {
        *work += entries as f64 / 2.0;
    }

    fn and(&self, first: f64, second: f64) -> f64 {
        first + second
    }

    fn scale(&self, work: &mut f64, share: f64) {
        *work *= share;
    }

    fn mix_in(&self, mixed: &mut f64, work: f64, share: f64) {
        *mixed += work * share;
    }

    fn repeat(&self, one: f64, amount: &Units) -> f64 {
        1.0 + one * amount.mean()
    }

    fn lists_cards(&self) -> bool {
        false
    }
}

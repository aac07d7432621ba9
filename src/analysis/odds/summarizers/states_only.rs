//! A summarizer for walks that are only after the states.

use crate::analysis::odds::model::{Draw, Model};
use crate::analysis::odds::units::Units;
use crate::analysis::odds::walk::Summarizer;

pub(crate) struct StatesOnly;

impl Summarizer for StatesOnly {
    type Summary = ();

    fn nothing(&self) {}

    fn draw(&self, _: &Model<'_>, _: &Draw, _: &Units) {}

    fn and(&self, (): (), (): ()) {}

    fn scale(&self, (): &mut (), _: f64) {}

    fn mix_in(&self, (): &mut (), (): (), _: f64) {}

    fn repeat(&self, (): (), _: &Units) {}

    fn lists_cards(&self) -> bool {
        false
    }
}

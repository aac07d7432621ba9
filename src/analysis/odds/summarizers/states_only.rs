//! A summarizer for walks that are only after the states.

use crate::analysis::odds::model::{Draw, Model};
use crate::analysis::odds::walk::Summarizer;
use crate::resolve::entry::Amount;

pub(crate) struct StatesOnly;

impl Summarizer for StatesOnly {
    type Summary = ();

    fn nothing(&self) {}

    fn draw(&self, _: &Model<'_>, _: &Draw, _: Amount) {}

    fn and(&self, (): (), (): ()) {}

    fn scale(&self, (): &mut (), _: f64) {}

    fn mix_in(&self, (): &mut (), (): (), _: f64) {}

    fn repeat(&self, (): (), _: Amount) {}

    fn lists_cards(&self) -> bool {
        false
    }
}

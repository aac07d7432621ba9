//! Lists of events with their chances or means, which may have come from several decks or entries.

use crate::analysis::odds::figure::Figure;
use crate::analysis::odds::summarizers::{Event, OfEvent};
use crate::filter::PrintingIx;

#[derive(Clone, Copy)]
pub(crate) struct EventOdds {
    pub(crate) event: Event,
    pub(crate) figure: Figure,
    /// The most preferred of the printings in which a card comes.
    pub(crate) printing: PrintingIx,
    /// Whether the figure is only a stand-in, since its parts are not independent.
    pub(crate) is_dependent: bool,
}

impl EventOdds {
    pub(crate) fn new(event: Event, figure: Figure) -> Self {
        Self { event, figure, printing: PrintingIx::default(), is_dependent: false }
    }

    pub(crate) fn of_summary(
        (event, OfEvent { value, printing, is_dependent }): (Event, OfEvent),
    ) -> Self {
        Self { event, figure: Figure::exact(value), printing, is_dependent }
    }

    /// Finds an event in a list that is sorted by event.
    pub(super) fn find(list: &[Self], event: Event) -> Option<&Self> {
        list.get(list.binary_search_by_key(&event, |odds| odds.event).ok()?)
    }

    /// Sorts `list` by event, and combines the figures of those that are of the same event.
    pub(crate) fn merge(list: &mut Vec<Self>, combine: &dyn Fn(f64, f64) -> f64) {
        // The sort is stable so that the sums, and their rounding, do not depend on other events.
        list.sort_by_key(|odds| odds.event);
        list.dedup_by(|next, kept| {
            if next.event != kept.event {
                return false;
            }
            kept.figure = kept.figure.combine(next.figure, combine);
            kept.printing = kept.printing.min(next.printing);
            kept.is_dependent |= next.is_dependent;
            true
        });
    }
}

//! The ways in which the walk sums up a roll.

mod by_event;
mod by_total;
mod caps;
mod counted;
mod distribution;
mod estimate;
mod mean_count;
mod means;
mod states_only;
mod work;
mod worth;

pub(super) use by_event::{ByEvent, Event, Events, OfEvent, Statistic, Wanted, printing_of};
pub(super) use by_total::ByTotal;
pub(super) use caps::caps;
pub(super) use counted::{Counted, Target};
pub(super) use distribution::Distribution;
pub(super) use estimate::Estimate;
pub(super) use mean_count::MeanCount;
pub(super) use means::{Means, Total, Totals, rated_tier};
pub(super) use states_only::StatesOnly;
pub(super) use work::work_of_a_roll;
pub(super) use worth::Appraiser;

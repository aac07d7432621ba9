//! The ways in which the walk sums up a roll.

mod caps;
mod chances;
mod counted;
mod distribution;
mod estimate;
mod means;
mod name_list;
mod work;
mod worth;

pub(super) use caps::caps;
pub(super) use chances::{Chance, Chances, Event, Events, either, printing_of};
pub(super) use counted::{Counted, Target};
pub(super) use distribution::{ByTotal, Distribution};
pub(super) use estimate::Estimate;
pub(super) use means::{Means, Total, Totals, rated_tier};
pub(super) use name_list::NameList;
pub(super) use work::work_of_a_roll;
pub(super) use worth::Appraiser;

//! The worst case for `maxOwned`: a bound on the copies of each name that come before each draw.

use rustc_hash::FxHashMap;

use crate::analysis::odds::model::{Caps, Draw, Model};
use crate::analysis::odds::units::Units;
use crate::analysis::odds::walk::{Summarizer, roughly};
use crate::resolve::pool::Name;

/// Finds how near one roll can come to the limits in any of `models`. The answer holds only for the
/// variables as they are.
pub(crate) fn caps(models: &[Model<'_>]) -> Caps {
    let mut caps = Caps::default();
    for model in models {
        let bounds = roughly(&MostCopies, model, &model.all_positions());
        caps.most_grants = caps.most_grants.max(bounds.grants);
        let reachable = bounds.names.into_iter().filter(|(_, bound)| bound.room < 0.0);
        caps.reachable.extend(reachable.map(|(name, _)| name));
    }
    caps
}

/// Bounds the loose copies of each name. Cards within packs do not count toward a cap.
struct MostCopies;

#[derive(Clone, Default)]
struct Bounds {
    names: FxHashMap<Name, Bound>,
    grants: f64,
}

#[derive(Clone, Copy)]
struct Bound {
    /// The most copies that are granted.
    copies: f64,
    /// How many more copies could come beforehand with no draw refused. Below 0, one can be.
    room: f64,
}

impl Bound {
    const NONE: Self = Self { copies: 0.0, room: f64::INFINITY };
}

impl Summarizer for MostCopies {
    type Summary = Bounds;

    fn nothing(&self) -> Bounds {
        Bounds::default()
    }

    fn draw(&self, model: &Model<'_>, draw: &Draw, amount: &Units) -> Bounds {
        if draw.is_packed {
            return Bounds::default();
        }
        let picks = if draw.refusals.unique { 1.0 } else { amount.most() as f64 };
        let stack = draw.most_copies();
        let cap = draw.refusals.max_owned.map_or(f64::INFINITY, f64::from);
        let mut names = FxHashMap::default();
        for &(prize, _) in &draw.prizes {
            // The last pick needs room for only one copy, since a cap cuts no stack short.
            let room = cap - f64::from(model.copies_owned(prize)) - (picks - 1.0) * stack - 1.0;
            names.insert(prize.name(model.catalogue), Bound { copies: picks * stack, room });
        }
        Bounds { names, grants: amount.most() as f64 }
    }

    fn and(&self, mut first: Bounds, second: Bounds) -> Bounds {
        for (name, later) in second.names {
            let bound = first.names.entry(name).or_insert(Bound::NONE);
            bound.room = bound.room.min(later.room - bound.copies);
            bound.copies += later.copies;
        }
        first.grants += second.grants;
        first
    }

    fn scale(&self, _: &mut Bounds, _: f64) {}

    fn mix_in(&self, worst: &mut Bounds, option: Bounds, _: f64) {
        for (name, other) in option.names {
            let bound = worst.names.entry(name).or_insert(Bound::NONE);
            bound.room = bound.room.min(other.room);
            bound.copies = bound.copies.max(other.copies);
        }
        worst.grants = worst.grants.max(option.grants);
    }

    fn repeat(&self, mut one: Bounds, amount: &Units) -> Bounds {
        let times = amount.most() as f64;
        for bound in one.names.values_mut() {
            bound.room -= (times - 1.0) * bound.copies;
            bound.copies *= times;
        }
        one.grants *= times;
        one
    }
}

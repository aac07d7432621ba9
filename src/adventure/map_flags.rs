//! The map flags that dialogs test, and whether anything ever sets them so.
//!
//! Forge keeps flags for each map. A dialog's condition on one is a *gate*, which locks the rewards and the
//! setters in and behind its node. On each map, the setters with no lock go first, and each gate that their
//! values open may free more. The dialogs of quests and items can be shown on any map, so their setters
//! count on all.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::{Code, Diagnostic, Location};
use crate::resolve::RewardSource;
use crate::resolve::places::Presence;

#[derive(Default)]
pub(super) struct MapFlags {
    pub(super) gates: Vec<Gate>,
    pub(super) setters: Vec<Setter>,
    /// How many actions that give something have been read.
    pub(super) gifts: usize,
    /// The dialogs of each map on which all could be read.
    pub(super) maps: Vec<Vec<Stretch>>,
}

/// The positions of the gates and the setters that some dialogs have.
#[derive(Clone)]
pub(super) struct Stretch {
    pub(super) gates: Range<usize>,
    pub(super) setters: Range<usize>,
}

/// A condition that asks for a flag to be set, and perhaps to some values.
pub(super) struct Gate {
    pub(super) flag: String,
    /// With no test, any value will do.
    pub(super) test: Option<Test>,
    pub(super) location: Location,
    pub(super) locks: Locks,
}

/// A comparison with `value`, by which of a lower, an equal and a higher value pass.
#[derive(Clone, Copy)]
pub(super) struct Test {
    pub(super) value: i32,
    pub(super) passes: [bool; 3],
}

/// What lies in and behind a gate's node.
#[derive(Clone, Default)]
pub(super) struct Locks {
    pub(super) sources: Range<usize>,
    pub(super) setters: Range<usize>,
    pub(super) has_gift: bool,
}

pub(super) struct Setter {
    pub(super) flag: String,
    /// With no value, it adds 1, as often as the player comes there.
    pub(super) value: Option<i32>,
}

/// All that one flag can come to.
#[derive(Clone, Default)]
struct Values {
    set: FxHashSet<i32>,
    advances: bool,
}

impl Values {
    /// Says whether the setter adds anything.
    fn add(&mut self, setter: &Setter) -> bool {
        match setter.value {
            Some(value) => self.set.insert(value),
            None => !std::mem::replace(&mut self.advances, true),
        }
    }

    fn open(&self, gate: &Gate) -> bool {
        let Some(Test { value, passes }) = gate.test else {
            return self.advances || !self.set.is_empty();
        };
        let [lower, equal, higher] = passes;
        let is_passing = |&held: &i32| {
            (lower && held < value) || (equal && held == value) || (higher && held > value)
        };
        if !self.advances {
            return self.set.iter().any(is_passing);
        }
        let least = self.set.iter().copied().fold(1, i32::min);
        higher || (equal && value >= least) || (lower && least < value)
    }
}

impl MapFlags {
    /// Returns what has been read since `start`, which is an earlier result of [`end`](Self::end).
    pub(super) fn since(&self, start: &Stretch) -> Stretch {
        Stretch {
            gates: start.gates.end..self.gates.len(),
            setters: start.setters.end..self.setters.len(),
        }
    }

    /// Returns all that has been read so far.
    pub(super) fn end(&self) -> Stretch {
        Stretch { gates: 0..self.gates.len(), setters: 0..self.setters.len() }
    }

    /// Takes the sources behind the gates that never open out of play, and returns a warning for each such
    /// gate that locks a reward. `everywhere` has the setters that are on no map.
    pub(super) fn shut(
        &self,
        everywhere: &Stretch,
        sources: &mut [RewardSource],
    ) -> Vec<Diagnostic> {
        let mut at_start = FxHashMap::<&str, Values>::default();
        for setter in &self.setters[everywhere.setters.clone()] {
            at_start.entry(&setter.flag).or_default().add(setter);
        }
        // A template's dialog may stand on several maps, and it is enough that it opens on one.
        let mut opens = vec![None; self.gates.len()];
        for dialogs in &self.maps {
            let shut = self.shut_on(dialogs, &at_start);
            for gate in dialogs.iter().flat_map(|it| it.gates.clone()) {
                *opens[gate].get_or_insert(false) |= !shut.contains(&gate);
            }
        }
        let mut findings = Vec::new();
        for (Gate { flag, test, location, locks }, _) in
            self.gates.iter().zip(opens).filter(|it| it.1 == Some(false))
        {
            sources[locks.sources.clone()]
                .iter_mut()
                .for_each(|source| source.presence = Presence::Never);
            let how = if test.is_some() { " to a value that passes" } else { "" };
            let message = format!(
                "this needs the map flag `{flag}`, which nothing within reach on the map sets{how}"
            );
            findings.extend(
                locks
                    .has_gift
                    .then(|| Diagnostic::warning(Code::Unobtainable, message).at(location.clone())),
            );
        }
        findings
    }

    /// Returns the gates that never open on a map with these `dialogs`.
    fn shut_on(&self, dialogs: &[Stretch], at_start: &FxHashMap<&str, Values>) -> FxHashSet<usize> {
        let mut lock_counts: FxHashMap<usize, usize> =
            dialogs.iter().flat_map(|it| it.setters.clone()).map(|it| (it, 0)).collect();
        let mut waiting = FxHashMap::<&str, Vec<usize>>::default();
        for position in FxHashSet::from_iter(dialogs.iter().flat_map(|it| it.gates.clone())) {
            let gate = &self.gates[position];
            if !at_start.get(&*gate.flag).is_some_and(|values| values.open(gate)) {
                waiting.entry(&gate.flag).or_default().push(position);
                gate.locks
                    .setters
                    .clone()
                    .for_each(|setter| *lock_counts.entry(setter).or_default() += 1);
            }
        }
        let mut values = FxHashMap::<&str, Values>::default();
        let mut free = Vec::from_iter(lock_counts.iter().filter(|it| *it.1 == 0).map(|it| *it.0));
        while let Some(setter) = free.pop().map(|position| &self.setters[position]) {
            let flag = &*setter.flag;
            let values = values
                .entry(flag)
                .or_insert_with(|| at_start.get(flag).cloned().unwrap_or_default());
            let Some(waiting) = waiting.get_mut(flag).filter(|_| values.add(setter)) else {
                continue;
            };
            for gate in waiting.extract_if(.., |gate| values.open(&self.gates[*gate])) {
                for freed in self.gates[gate].locks.setters.clone() {
                    let count = lock_counts.entry(freed).or_insert(1);
                    *count -= 1;
                    free.extend((*count == 0).then_some(freed));
                }
            }
        }
        waiting.into_values().flatten().collect()
    }
}

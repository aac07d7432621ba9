//! The probability of each pair of a state and a total, and one stride onward from it.
//!
//! Only a window of the states and of the totals is held, outside which next to nothing lies. A
//! transition shifts a state's whole row of totals at once, which compiles to vector instructions.

use std::ops::Range;

use super::Transition;
use crate::analysis::budget::{Budget, TooLarge, Work};

/// A probability below this is dropped. That keeps the window narrow, and subnormal numbers out.
const VANISHING: f64 = 1e-30;
/// Rows are padded with zeros to a multiple of this.
const LANES: usize = 4;
/// What a transition or a row costs apart from its cells, counted in cells.
const OVERHEAD: usize = 8;
/// The bytes of a cell, in all the distributions that are held at once.
const BYTES_OF_A_CELL: usize = 4 * size_of::<f64>();
/// The bytes of a transition, as it is listed and then as a stride has it.
const BYTES_OF_A_TRANSITION: usize = 64;

/// Any number of steps of a chain, as the transitions of one.
pub(super) struct Stride {
    /// The transitions that do not gain the whole goal, in the order of the states that they are
    /// from.
    transitions: Vec<(usize, Transition)>,
    /// The position of each state's first transition, and then the number of them all.
    first_transitions: Vec<usize>,
    /// Each state from which the whole goal can be gained, with the probability of that.
    reaching: Vec<(usize, f64)>,
    /// The states that each state's transitions lead to lie within these.
    targets: Vec<Range<usize>>,
    all_targets: Range<usize>,
    gains: Range<u64>,
    /// The total at which a probability counts as `reached`, and is followed no further.
    goal: u64,
}

#[derive(Clone, Default)]
pub(super) struct Distribution {
    states: Range<usize>,
    totals: Range<u64>,
    /// A row for each of the states, with its totals and then zeros.
    cells: Vec<f64>,
    row_length: usize,
    /// The probability that the goal has been reached.
    pub(super) reached: f64,
}

impl Stride {
    pub(super) fn new(by_state: Vec<Vec<Transition>>, goal: u64) -> Self {
        let mut transitions = Vec::new();
        let mut first_transitions = vec![0];
        let mut reaching = Vec::new();
        let mut targets = Vec::with_capacity(by_state.len());
        for (state, mut own) in by_state.into_iter().enumerate() {
            let whole: f64 =
                own.extract_if(.., |step| step.gain >= goal).map(|it| it.probability).sum();
            if whole > 0.0 {
                reaching.push((state, whole));
            }
            targets.push(span(own.iter().map(|step| step.to..step.to + 1)));
            transitions.extend(own.into_iter().map(|step| (state, step)));
            first_transitions.push(transitions.len());
        }
        let all_targets = span(targets.iter().cloned());
        let gains = span(transitions.iter().map(|(_, step)| step.gain..step.gain + 1));
        Self { transitions, first_transitions, reaching, targets, all_targets, gains, goal }
    }

    /// Returns the stride of twice as many steps, and the cells that it took, unless those would be
    /// over `most_work`.
    pub(super) fn doubled(
        &self,
        most_work: usize,
        budget: &Budget,
    ) -> Result<(Self, usize), TooLarge> {
        let mut all = Vec::with_capacity(self.targets.len());
        let mut work = 0;
        let mut count = 0;
        let mut twice = Distribution::default();
        let mut once = Distribution::default();
        for state in 0..self.targets.len() {
            work += self.apply(&Distribution::at(state), &mut once, budget)?;
            once.trim();
            if work + self.work_from(&once) > most_work {
                return Err(TooLarge);
            }
            work += self.apply(&once, &mut twice, budget)?;
            twice.trim();
            let transitions = twice.as_transitions(self.goal);
            count += transitions.len();
            // The distributions that the stride is for need room too.
            budget.check_room(2 * count, BYTES_OF_A_TRANSITION)?;
            all.push(transitions);
        }
        budget.hold(count, BYTES_OF_A_TRANSITION / 2)?;
        Ok((Self::new(all, self.goal), work))
    }

    fn transitions_from(&self, from: &Distribution) -> &[(usize, Transition)] {
        let Range { start, end } = from.states;
        &self.transitions[self.first_transitions[start]..self.first_transitions[end]]
    }

    /// Returns the cells that a stride from this distribution goes through.
    fn work_from(&self, from: &Distribution) -> usize {
        let rows = self.transitions_from(from).len() + from.states.len();
        rows.saturating_mul(from.width().next_multiple_of(LANES) + OVERHEAD)
    }

    /// Puts what follows `from` in `next`, and gives the work that it took.
    pub(super) fn apply(
        &self,
        from: &Distribution,
        next: &mut Distribution,
        budget: &Budget,
    ) -> Result<usize, TooLarge> {
        let padded = from.width().next_multiple_of(LANES);
        let transitions = self.transitions_from(from);
        let work = self.work_from(from).saturating_add(self.clear_for(from, next, budget)?);
        budget.spend(Work::Cell, work)?;
        let first = self.reaching.partition_point(|&(state, _)| state < from.states.start);
        for &(state, probability) in
            self.reaching[first..].iter().take_while(|it| it.0 < from.states.end)
        {
            next.reached += probability * from.row(state, padded).iter().sum::<f64>();
        }
        // Each closure gets its own copy of `add_rows`, in which a short row takes no loop.
        match padded {
            4 => self.add_rows(transitions, from, next, || 4),
            8 => self.add_rows(transitions, from, next, || 8),
            _ => self.add_rows(transitions, from, next, || padded),
        }
        next.collect_from(self.goal);
        Ok(work)
    }

    fn add_rows(
        &self,
        transitions: &[(usize, Transition)],
        from: &Distribution,
        next: &mut Distribution,
        length: impl Fn() -> usize,
    ) {
        let length = length();
        let Distribution { ref states, row_length, ref mut cells, .. } = *next;
        let cells = cells.as_mut_slice();
        for &(state, Transition { to, gain, probability }) in transitions {
            let first = (to - states.start) * row_length + (gain - self.gains.start) as usize;
            add_scaled(&mut cells[first..][..length], from.row(state, length), probability);
        }
    }

    /// Makes `next` an empty window that holds all that can follow `from`, and gives its size.
    fn clear_for(
        &self,
        from: &Distribution,
        next: &mut Distribution,
        budget: &Budget,
    ) -> Result<usize, TooLarge> {
        let widening = (self.gains.end - self.gains.start).saturating_sub(1);
        next.states = self.all_targets.clone();
        if 2 * from.states.len() <= self.all_targets.len() {
            next.states = span(self.targets[from.states.clone()].iter().cloned());
        }
        let length = widening.saturating_add(from.width().next_multiple_of(LANES) as u64);
        let bytes_of_a_column = next.states.len().max(1) * BYTES_OF_A_CELL;
        budget.check_room(length.try_into().or(Err(TooLarge))?, bytes_of_a_column)?;
        let end = from.totals.end.checked_add(self.gains.start + widening).ok_or(TooLarge)?;
        next.totals = from.totals.start + self.gains.start..end;
        next.row_length = (length as usize).next_multiple_of(LANES);
        next.reached = from.reached;
        next.cells.clear();
        next.cells.resize(next.states.len() * next.row_length, 0.0);
        Ok(next.cells.len())
    }
}

impl Distribution {
    /// Returns the distribution that is sure to be in `state`, with nothing gained.
    pub(super) fn at(state: usize) -> Self {
        Self::over(state, &[1.0])
    }

    /// Gives these weights to the states from `first` on, with nothing gained.
    pub(super) fn over(first: usize, weights: &[f64]) -> Self {
        let mut cells = vec![0.0; weights.len() * LANES];
        for (row, &weight) in cells.chunks_mut(LANES).zip(weights) {
            row[0] = weight;
        }
        let states = first..first + weights.len();
        Self { states, totals: 0..1, cells, row_length: LANES, reached: 0.0 }
    }

    /// Returns each state and total that is possible, with its probability.
    pub(super) fn probabilities(&self) -> impl Iterator<Item = (usize, u64, f64)> {
        let cells = self.rows().flat_map(|(state, row)| {
            self.totals
                .clone()
                .zip(row)
                .map(move |(total, &probability)| (state, total, probability))
        });
        cells.filter(|&(_, _, probability)| probability > 0.0)
    }

    /// Narrows the window to the probabilities that do not vanish.
    pub(super) fn trim(&mut self) {
        let mut states = 0..0;
        let mut columns = 0..0;
        for (state, row) in self.states.clone().zip(self.cells.chunks_mut(self.row_length.max(1))) {
            row.iter_mut().for_each(|cell| *cell = if *cell < VANISHING { 0.0 } else { *cell });
            let Some(first) = row.iter().position(|&cell| cell > 0.0) else { continue };
            let last = row.iter().rposition(|&cell| cell > 0.0).unwrap_or(first);
            states = span([states, state..state + 1].into_iter());
            columns = span([columns, first..last + 1].into_iter());
        }
        let row_length = columns.len().next_multiple_of(LANES);
        for (row, state) in states.clone().enumerate() {
            let old = (state - self.states.start) * self.row_length;
            let new = row * row_length;
            self.cells.copy_within(old + columns.start..old + columns.end, new);
            self.cells[new + columns.len()..new + row_length].fill(0.0);
        }
        self.cells.truncate(states.len() * row_length);
        let least = self.totals.start + columns.start as u64;
        self.totals = least..least + columns.len() as u64;
        self.states = states;
        self.row_length = row_length;
    }

    fn width(&self) -> usize {
        (self.totals.end - self.totals.start) as usize
    }

    fn row(&self, state: usize, length: usize) -> &[f64] {
        &self.cells[(state - self.states.start) * self.row_length..][..length]
    }

    fn rows(&self) -> impl Iterator<Item = (usize, &[f64])> {
        self.states.clone().zip(self.cells.chunks(self.row_length.max(1)))
    }

    /// Counts the totals from `goal` on as reached.
    fn collect_from(&mut self, goal: u64) {
        if self.totals.end <= goal {
            return;
        }
        let width = self.width();
        self.totals = self.totals.start.min(goal)..goal;
        let kept = self.width();
        let mut reached = 0.0;
        for row in self.cells.chunks_exact_mut(self.row_length.max(1)) {
            reached += row[kept..width].iter_mut().map(std::mem::take).sum::<f64>();
        }
        self.reached += reached;
    }

    /// Returns the transitions of the one state that this came from. Rounding errors would double
    /// with each doubling of a stride, so the probabilities are made to add up to 1 again.
    fn as_transitions(&self, goal: u64) -> Vec<Transition> {
        let sum = self.reached + self.cells.iter().sum::<f64>();
        // What is lost in states that were not followed is no rounding error.
        let scale = if (sum - 1.0).abs() < 1e-14 { 1.0 / sum } else { 1.0 };
        let whole = (0, goal, self.reached);
        let all =
            self.probabilities().chain([whole]).filter(|&(_, _, probability)| probability > 0.0);
        all.map(|(to, gain, probability)| Transition { to, gain, probability: probability * scale })
            .collect()
    }
}

/// Adds `factor` times `row` to `sums`. Both have one length, a multiple of [`LANES`].
fn add_scaled(sums: &mut [f64], row: &[f64], factor: f64) {
    let (sums, _) = sums.as_chunks_mut::<LANES>();
    let (row, _) = row.as_chunks::<LANES>();
    for (sums, &row) in sums.iter_mut().zip(row) {
        *sums = std::array::from_fn(|lane| sums[lane] + factor * row[lane]);
    }
}

/// Returns the least range that holds all of `ranges`.
fn span<T: Copy + Ord + Default>(ranges: impl Iterator<Item = Range<T>>) -> Range<T> {
    let ranges = ranges.filter(|range| !range.is_empty());
    ranges.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default()
}

//! The odds of many rolls in a row.
//!
//! Entries that remember nothing, and that nothing remembers, give the same in each roll, so their
//! figures follow from those of one. For the others the chain is stepped through. A mean is the sum,
//! over the states, of how often each is visited times what a roll from there gives. A name's chance
//! is that of having gained one by the end.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::chances::{Chances, Event, either};
use super::counted::Counted;
use super::distribution::Distribution;
use super::draw::{Name, Prize};
use super::means::{Means, Total, Totals};
use super::memory::{EntrySet, Memory, Question, Span};
use super::settle::Settler;
use super::simulate::Trials;
use super::steps::{Extent, no_gain};
use super::study::{Scope, Study};
use super::walk::{Kinds, Summarizer, roughly};
use super::worth::Appraiser;
use super::{Figure, Measure};
use crate::analysis::chain::{Budget, Chain, TooLarge};
use crate::filter::PrintingIx;
use crate::resolve::Prices;
use crate::resolve::entry::{Entry, visit_all};

/// For the means together, for the chances together, and for one distribution.
const BUDGET: u64 = 8_000_000;

#[derive(Default)]
pub(super) struct ManyRolls {
    pub(super) rolls: u64,
    pub(super) means: BTreeMap<Total, Figure>,
    /// Of all that can happen.
    pub(super) chances: BTreeMap<Event, Figure>,
    /// By card, the most preferred of the printings in which it comes.
    pub(super) printings: FxHashMap<u32, PrintingIx>,
}

impl ManyRolls {
    fn add_mean(&mut self, total: Total, mean: Figure) {
        let sum = self.means.entry(total).or_default();
        *sum = *sum + mean;
    }

    /// Adds a way for `event` to happen that is independent of those so far.
    fn add_chance(&mut self, event: Event, chance: Figure, printing: PrintingIx) {
        if chance.value() == 0.0 {
            return;
        }
        let so_far = self.chances.entry(event).or_default();
        *so_far = so_far.combine(chance, either);
        if let Event::Name(Name::Card(card)) = event {
            self.printings.entry(card).and_modify(|it| *it = printing.min(*it)).or_insert(printing);
        }
    }
}

impl Study<'_> {
    /// Fails if something has to be simulated, and the rolls are too many for that.
    pub(super) fn many_rolls(
        &self,
        rolls: u64,
        prices: &dyn Prices,
    ) -> Result<ManyRolls, TooLarge> {
        let mut all = ManyRolls { rolls, ..ManyRolls::default() };
        if rolls == 0 {
            return Ok(all);
        }
        let remembering = self.remembering_entries();
        let (chained, free): (Vec<&Entry>, Vec<&Entry>) = self
            .table
            .entries
            .iter()
            .partition(|&entry| remembering.contains(&std::ptr::from_ref(entry)));
        let [chained, free] = [chained, free].map(|entries| self.table.part(&entries));
        let study = |table| Study::new(table, self.context, self.plans, self.is_present);
        study(&free).add_repeated(&mut all, prices);
        let chained = study(&chained);
        let trials = chained.trials_of_runs(rolls);
        chained.add_chained_means(&mut all, prices, trials)?;
        chained.add_chained_chances(&mut all, trials)?;
        Ok(all)
    }

    /// Empty if it can neither be worked out nor simulated.
    pub(super) fn distribution_over(&self, rolls: u64, measure: Measure) -> Vec<(u64, Figure)> {
        let counted = Counted::Measure(measure);
        let extent = Extent { rolls, ..Extent::ENDLESS };
        match self.solve_gains(&counted, extent, Budget(BUDGET), |chain| chain.totals_after(rolls))
        {
            Ok(totals) => {
                totals.into_iter().map(|(total, it)| (total, Figure::exact(it))).collect()
            }
            Err(TooLarge) => match self.trials_of_runs(rolls) {
                Some(trials) => trials.distribution(Scope::Table, &counted),
                None => Vec::new(),
            },
        }
    }

    /// What `solve` makes of the chain whose moves gain what is `counted`.
    pub(super) fn solve_gains<T>(
        &self,
        counted: &Counted,
        extent: Extent,
        budget: Budget,
        solve: impl FnOnce(Chain) -> Result<T, TooLarge>,
    ) -> Result<T, TooLarge> {
        let entries = self.entries(Scope::Table);
        let givers = counted.givers(&self.models());
        let question = Question { entries: &entries, givers: Some(&givers), span: Span::ManyRolls };
        let summarizer = Distribution::up_to(extent.goal, counted);
        let (chain, _) = self.over_rolls(&summarizer, question, &|_| 0, budget, |walk| {
            walk.chain(extent, |_, _, outcome| {
                Ok(outcome.summary.ok_or(TooLarge)?.into_iter().collect())
            })
        })?;
        solve(chain)
    }

    /// The table's entries that read what a roll can change, and those that change it.
    fn remembering_entries(&self) -> EntrySet {
        let all = self.entries(Scope::Table);
        let addresses = |entries: &[&Entry]| {
            entries.iter().map(|&it| std::ptr::from_ref(it)).collect::<EntrySet>()
        };
        let mut budget = Budget(BUDGET);
        let mut remembering = EntrySet::default();
        for entry in all.chunks(1) {
            let question = Question { entries: entry, givers: None, span: Span::ManyRolls };
            match Memory::new(&self.model(), question, &mut budget) {
                Ok(memory) if memory.carried.is_empty() => {}
                Ok(memory) => {
                    remembering.extend(memory.entries.iter().map(|it| std::ptr::from_ref(it.0)))
                }
                Err(TooLarge) => return addresses(&all),
            }
        }
        // Those that draw from the enemy's deck all have the same one in a roll.
        let from_deck: Vec<&Entry> =
            all.into_iter().filter(|entry| draws_from_deck(entry)).collect();
        if !remembering.is_disjoint(&addresses(&from_deck)) {
            remembering.extend(addresses(&from_deck));
        }
        remembering
    }

    /// For a table whose rolls are all alike.
    fn add_repeated(&self, all: &mut ManyRolls, prices: &dyn Prices) {
        let rolls = all.rolls as f64;
        for (total, mean) in self.means(prices).into_iter().flatten() {
            all.add_mean(total, mean.map(|mean| mean * rolls));
        }
        let in_any_roll =
            |chance: Figure| chance.map(|it| -((-it.min(1.0)).ln_1p() * rolls).exp_m1());
        let settler = Settler::new(self, Scope::Table);
        for (event, estimate) in self.events(Scope::Table) {
            let chance = settler.settle(event, estimate.figure, estimate.is_dependent);
            all.add_chance(event, in_any_roll(chance), PrintingIx::default());
        }
        for odds in self.cards(Scope::Table, Chances::EveryCard) {
            all.add_chance(
                Event::Name(Name::Card(odds.card)),
                in_any_roll(odds.chance),
                odds.printing,
            );
        }
    }

    fn add_chained_means(
        &self,
        all: &mut ManyRolls,
        prices: &dyn Prices,
        trials: Option<Trials<'_>>,
    ) -> Result<(), TooLarge> {
        let means = Means(Appraiser { prices, resolver: &self.table.resolver });
        let mut simulated = None;
        for (position, entry) in self.table.entries.iter().enumerate() {
            if let Ok(totals) = self.chained_means(entry, all.rolls, &means) {
                totals.into_iter().for_each(|(total, it)| all.add_mean(total, it.figure));
                continue;
            }
            let trials = trials.ok_or(TooLarge)?;
            let sums = simulated.get_or_insert_with(|| trials.sums(means.0));
            let mut guessed = Totals::new();
            for model in self.models() {
                means.mix_in(
                    &mut guessed,
                    roughly(&means, &model.with_any_holdings(), [entry]),
                    1.0,
                );
            }
            for (total, guess) in guessed {
                let mean = sums.mean(position, total, guess.most * all.rolls as f64);
                all.add_mean(total, mean.or_if_unseen(0.0));
            }
        }
        Ok(())
    }

    fn chained_means(
        &self,
        entry: &Entry,
        rolls: u64,
        means: &Means<'_>,
    ) -> Result<Totals, TooLarge> {
        let question = Question { entries: &[entry], givers: None, span: Span::ManyRolls };
        let budget = Budget(BUDGET / self.table.entries.len() as u64);
        self.over_rolls(means, question, &|_| 0, budget, |walk| {
            let mut by_state = BTreeMap::<usize, Totals>::new();
            let (chain, _) =
                walk.chain(Extent { rolls, ..Extent::ENDLESS }, |_, from, outcome| {
                    if outcome.summary.values().any(|estimate| estimate.is_dependent) {
                        return Err(TooLarge);
                    }
                    means.mix_in(
                        by_state.entry(from).or_default(),
                        outcome.summary,
                        outcome.chance,
                    );
                    no_gain()
                })?;
            let visits = chain.visits_within(rolls)?;
            let mut sums = Totals::new();
            for (state, totals) in by_state.into_iter().filter(|&(state, _)| visits[state] > 0.0) {
                means.mix_in(&mut sums, totals, visits[state]);
            }
            Ok(sums)
        })
    }

    fn add_chained_chances(
        &self,
        all: &mut ManyRolls,
        trials: Option<Trials<'_>>,
    ) -> Result<(), TooLarge> {
        let rolls = all.rolls;
        let models = self.models();
        let memory = Memory::none(self.table.entries.iter());
        let kinds = Kinds::new(&models, &memory, &|_| 0, &|_| 0, &mut Budget(u64::MAX))?;
        let share = BUDGET / (kinds.len() as u64 + 1);
        let exactly = |counted: Counted| {
            let mut budget = Budget(share);
            budget.spend(kinds.prizes.len()).ok()?;
            let extent = Extent { goal: 1, rolls, ..Extent::ENDLESS };
            self.solve_gains(&counted, extent, budget, |chain| chain.chance_within(1, rolls)).ok()
        };
        let hits = OnceCell::new();
        let settle = |event, exact: Option<f64>| match (exact, trials) {
            (Some(exact), _) => Ok(Figure::exact(exact)),
            (None, Some(trials)) => {
                Ok(hits.get_or_init(|| trials.hits()).chance(Scope::Table, event).or_if_unseen(0.0))
            }
            (None, None) => Err(TooLarge),
        };

        let pays = settle(Event::AnyGrant, exactly(Counted::Anything))?;
        all.add_chance(Event::AnyGrant, pays, PrintingIx::default());
        let mut known = FxHashMap::default();
        for &prize in &kinds.prizes {
            let name = prize.name(models[0].catalogue);
            let Some(kind) = kinds.of(name).filter(|_| !matches!(prize, Prize::UnknownItem { .. }))
            else {
                continue;
            };
            let exact = *known.entry(kind).or_insert_with(|| exactly(Counted::Names(vec![name])));
            let printing =
                if let Prize::Card(printing) = prize { printing } else { PrintingIx::default() };
            all.add_chance(Event::Name(name), settle(Event::Name(name), exact)?, printing);
        }
        Ok(())
    }
}

fn draws_from_deck(entry: &Entry) -> bool {
    let mut found = false;
    visit_all(std::slice::from_ref(entry), |it| found |= it.draws_from_deck());
    found
}

//! The states in which one roll may start.
//!
//! The next roll starts from the player as they are. A roll in the long run starts from each state
//! with the share of the time that very many rolls spend there.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::explore::{Extent, Step, explore};
use crate::analysis::budget::{Budget, TooLarge};
use crate::analysis::chain::Chain;
use crate::analysis::odds::model::{Carried, DeckRole, Horizon, Model, Names, Question, Span};
use crate::analysis::odds::summarizers::StatesOnly;
use crate::analysis::odds::walk::{Plan, State, Walk};
use crate::resolve::entry::{Entry, visit_all};

/// Each state with its probability.
type Shares = Result<Rc<[(State, f64)]>, TooLarge>;

/// Finds the starting states of one table's plans, and keeps them for plans that follow the same.
pub(crate) struct Starts {
    known: RefCell<FxHashMap<Followed, Shares>>,
    budget: Budget,
}

/// What a plan's states hold.
#[derive(PartialEq, Eq, Hash)]
struct Followed {
    variables: Vec<usize>,
    pity_keys: Vec<String>,
    has_names: bool,
}

/// The states of a whole table in the long run, from which a simulated roll can start.
pub(crate) struct Settled {
    pub(crate) shares: Rc<[(State, f64)]>,
    /// The keys of the counters that the states have. Any other counter is independent of the rest.
    pub(crate) pity_keys: Vec<String>,
}

impl Starts {
    pub(super) fn new(budget: Budget) -> Self {
        Self { known: RefCell::default(), budget }
    }

    pub(super) fn of(&self, plan: &Plan<'_>) -> Shares {
        let Plan { models, relevance, kinds, .. } = plan;
        if models[0].horizon != Horizon::LongRun {
            return Ok(Rc::new([(State::default(), 1.0)]));
        }
        let slot = |&it: &_| if let Carried::Variable(slot) = it { Some(slot) } else { None };
        let mut variables: Vec<_> = relevance.carried.iter().filter_map(slot).collect();
        if relevance.pity_keys.is_empty() && variables.is_empty() {
            return Ok(Rc::new([(State::default(), 1.0)]));
        }
        // The deck may decide whether a pick falls back on entries that change the state.
        if let [Model { deck: DeckRole::OneOfSeveral, .. }] = models {
            let mut entries = relevance.all_entries().into_iter();
            if entries.any(|it| it.draws_from_deck() && !it.children().is_empty()) {
                return Err(TooLarge);
            }
        }
        variables.sort_unstable();
        let pity_keys = relevance.pity_keys.iter().map(|&key| key.to_owned()).collect();
        let followed = Followed { variables, pity_keys, has_names: kinds.is_some() };
        self.known.borrow_mut().entry(followed).or_insert_with(|| self.solve(plan)).clone()
    }

    /// Finds where the whole table settles. Without that, nothing is known of its long run: a
    /// simulation cannot tell whether it has gone on for long enough.
    pub(crate) fn settled(&self, models: &[Model<'_>]) -> Result<Settled, TooLarge> {
        with_whole_plan(models, &self.budget, &|plan| {
            let pity_keys = plan.relevance.pity_keys.iter().map(|&key| key.to_owned()).collect();
            Ok(Settled { shares: self.of(plan)?, pity_keys })
        })
    }

    fn solve(&self, plan: &Plan<'_>) -> Shares {
        let (chain, states) = chain_of_states(plan, &self.budget)?;
        let shares = states.iter().zip(chain.long_run(&self.budget)?);
        Ok(shares
            .filter(|it| it.1 > 0.0)
            .map(|(state, share)| (State::clone(state), share))
            .collect())
    }
}

/// Whether the table may end up going round in a cycle of two or more rolls.
pub(crate) fn is_periodic(models: &[Model<'_>], budget: &Budget) -> bool {
    // A pity with no chance of its own pays at fixed times, though its counter may not be followed.
    let mut keeps_time = false;
    visit_all(models[0].entries, |entry: &Entry| {
        let terms = models[0].terms(entry).filter(|terms| terms.pity.is_some());
        keeps_time |= terms.is_some_and(|terms| terms.rate_after(0) == 0.0);
    });
    let has_cycle = |plan: &Plan<'_>| Ok(chain_of_states(plan, budget)?.0.has_a_period());
    keeps_time || with_whole_plan(models, budget, &has_cycle).unwrap_or(true)
}

/// Calls `answer` with a plan that follows all that the table reads, and then if need be with one
/// that follows the names too.
fn with_whole_plan<T>(
    models: &[Model<'_>],
    budget: &Budget,
    answer: &dyn Fn(&Plan<'_>) -> Result<T, TooLarge>,
) -> Result<T, TooLarge> {
    let positions = models[0].all_positions();
    let attempt = |names| {
        let question = Question::new(&positions, Span::OneRoll, names);
        answer(&Plan::for_summarizer(&StatesOnly, models, question, budget)?)
    };
    attempt(Names::InClosedForm).or_else(|TooLarge| attempt(Names::Followed))
}

/// Returns the chain of a player who keeps none of the grants, and its states.
fn chain_of_states(plan: &Plan<'_>, budget: &Budget) -> Result<(Chain, Vec<Rc<State>>), TooLarge> {
    let mut walk = Walk::new(&StatesOnly, plan, budget);
    let (chain, states) = explore(walk.start, Extent::ENDLESS, budget, &mut |state| {
        let mut outcomes = walk.roll(state)?;
        if plan.kinds.is_some() {
            for outcome in &mut outcomes {
                outcome.state =
                    walk.states.next(outcome.state, &|it| it.names = Default::default());
            }
        }
        Ok(outcomes.iter().map(Step::to).collect())
    })?;
    Ok((chain, states.into_iter().map(|state| walk.states.get(state)).collect()))
}

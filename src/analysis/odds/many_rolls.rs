//! The odds of many rolls in a row, and of one roll after very many.
//!
//! The table is split into parts that share nothing, and each is worked out alone. Its means add
//! up, and something is missed only if every part misses it. Entries that remember nothing give the
//! same in each roll, so their figures follow from those of one. For any other part the chain is
//! stepped through: see `run`.

use super::decks::EventOdds;
use super::figure::Figure;
use super::measure::Measure;
use super::model::{Horizon, independent_parts};
use super::simulation::TooLong;
use super::steps::is_periodic;
use super::study::{Scope, Study};
use super::subject::Subject;
use super::summarizers::{ByTotal, Chances, Counted, Distribution, Total, either};
use super::walk::Summarizer;
use super::{one_roll, run};
use crate::analysis::budget::{Budget, TooLarge, Work};
use crate::diagnostic::{Code, Diagnostic};
use crate::resolve::PlayerTable;

/// However many parts share the budget, each may do so many visits.
const LEAST_VISITS: usize = 20_000;

/// The rolls that are asked about.
#[derive(Clone, Copy)]
pub(super) enum Many {
    InARow(u64),
    LongRun,
}

/// What all the rolls give together.
#[derive(Default)]
pub(super) struct Figures {
    /// The means, in which a total may be listed in several parts.
    pub(super) means: Vec<(Total, Figure)>,
    /// The chance of all that can happen, sorted by event.
    pub(super) chances: Vec<EventOdds>,
}

/// A table's independent parts.
struct Parts {
    forgetful: PlayerTable,
    remembering: Vec<PlayerTable>,
}

pub(super) fn figures(subject: Subject<'_>, many: Many) -> Result<Figures, Diagnostic> {
    let rolls = match many {
        Many::InARow(0) => return Ok(Figures::default()),
        Many::InARow(rolls) => rolls,
        Many::LongRun => 1,
    };
    let parts = Parts::of(subject, many);
    let forgetful = Subject { table: &parts.forgetful, ..subject }.study(Horizon::NextRoll);
    let mut all = Figures::of_one_roll(&forgetful).repeated(rolls);
    for table in &parts.remembering {
        let subject = Subject { table, ..subject };
        match many {
            Many::InARow(rolls) => {
                let study = subject.study_within(Horizon::Rolls(rolls), parts.budget());
                let (means, chances) =
                    run::figures(&study, rolls).map_err(|it| too_long(rolls, it))?;
                all.add(Figures { means, chances });
            }
            Many::LongRun => {
                let study =
                    subject.settled_study(parts.budget()).map_err(|TooLarge| unsettled(table))?;
                all.add(Figures::of_one_roll(&study));
            }
        }
    }
    all.chances.retain(|odds| odds.chance.value() > 0.0);
    EventOdds::merge(&mut all.chances, either);
    Ok(all)
}

fn too_long(rolls: u64, TooLong(most): TooLong) -> Diagnostic {
    let message = format!(
        "{rolls} rolls of this table have too many cases to compute, and are too many to simulate"
    );
    Diagnostic::error(Code::Limit, message)
        .with_help(format!("ask for {most} at most, or for the long run"))
}

fn unsettled(part: &PlayerTable) -> Diagnostic {
    let message = "the long run has too many states to compute, and a simulation cannot tell whether it has got there";
    Diagnostic::error(Code::Limit, message)
        .with_help("narrow the bounds of the variables that this entry goes by, or ask for a number of rolls")
        .at(part.entries[0].site.location())
}

/// Returns each total with its chance, or none if they can neither be computed nor simulated.
pub(super) fn distribution(
    subject: Subject<'_>,
    many: Many,
    measure: Measure,
) -> Vec<(u64, Figure)> {
    let of_table = |table, budget| {
        let subject = Subject { table, ..subject };
        match many {
            Many::InARow(rolls) => run::distribution(
                &subject.study_within(Horizon::Rolls(rolls), budget),
                rolls,
                measure,
            ),
            Many::LongRun => match subject.settled_study(budget) {
                Ok(study) => one_roll::distribution(&study, Scope::Table, measure),
                Err(TooLarge) => Vec::new(),
            },
        }
    };
    let parts = Parts::of(subject, many);
    let tables = Vec::from_iter(
        parts.remembering.iter().chain([&parts.forgetful]).filter(|it| !it.is_empty()),
    );
    if tables.len() > 1 {
        let counted = Counted::Measure(measure);
        let summarizer = Distribution::of(&counted, &Budget::whole().part(4));
        let add = |sum, table| {
            summarizer.and(Some(sum), computed(of_table(table, parts.budget().part(2))))
        };
        if let Some(sum) =
            summarizer.nothing().and_then(|none| tables.into_iter().try_fold(none, add))
        {
            return sum.figures();
        }
    }
    of_table(subject.table, Budget::whole())
}

/// Returns the chances, if there are any and none is simulated.
fn computed(totals: Vec<(u64, Figure)>) -> Option<ByTotal> {
    let mut computed = ByTotal::default();
    for (total, chance) in totals {
        computed.push(total, chance.interval().is_none().then_some(chance.value())?);
    }
    (!computed.totals().is_empty()).then_some(computed)
}

impl Parts {
    fn of(subject: Subject<'_>, many: Many) -> Self {
        let table = subject.table;
        let found = independent_parts(&table.entries, &subject.study(Horizon::Wait).models());
        let remembering = found.remembering.iter().map(|entries| table.part(entries)).collect();
        let mut parts = Self { forgetful: table.part(&found.forgetful), remembering };
        if matches!(many, Many::LongRun) && parts.remembering.len() > 1 {
            parts.join_periodic(subject);
        }
        parts
    }

    /// Parts that go round in cycles keep step for ever, and so are not independent in the long run.
    fn join_periodic(&mut self, subject: Subject<'_>) {
        let budget = self.budget();
        let has_cycle = |table: &mut PlayerTable| {
            is_periodic(
                &Subject { table, ..subject }.study(Horizon::LongRun).models(),
                &budget.part(2),
            )
        };
        let periodic = Vec::from_iter(self.remembering.extract_if(.., has_cycle));
        if !periodic.is_empty() {
            self.remembering
                .push(PlayerTable::joined(&subject.table.resolver, &Vec::from_iter(&periodic)));
        }
    }

    fn budget(&self) -> Budget {
        Budget::whole().part(self.remembering.len()).at_least(Work::Visit, LEAST_VISITS)
    }
}

impl Figures {
    fn of_one_roll(study: &Study<'_>) -> Self {
        let means = one_roll::means(study, &study.table.resolver.worth()).concat();
        let mut chances = one_roll::chances(study, Scope::Table, Chances::AllButCards);
        chances.extend(one_roll::chances(study, Scope::Table, Chances::EveryCard));
        Self { means, chances }
    }

    /// Returns the figures of so many rolls that are all alike and independent.
    fn repeated(mut self, rolls: u64) -> Self {
        if rolls == 1 {
            return self;
        }
        let rolls = rolls as f64;
        for (_, mean) in &mut self.means {
            *mean = mean.map(|mean| mean * rolls);
        }
        for odds in &mut self.chances {
            odds.chance = odds.chance.map(|chance| -((-chance.min(1.0)).ln_1p() * rolls).exp_m1());
        }
        self
    }

    fn add(&mut self, other: Self) {
        self.means.extend(other.means);
        self.chances.extend(other.chances);
    }
}

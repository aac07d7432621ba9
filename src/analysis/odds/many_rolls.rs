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
use super::one_roll;
use super::run::{self, Run};
use super::simulation::TooLong;
use super::steps::is_periodic;
use super::study::{Scope, Study};
use super::subject::Subject;
use super::summarizers::{ByEvent, ByTotal, Counted, Distribution, Statistic, Total, Wanted};
use super::walk::Summarizer;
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
    /// The figure of all that can happen, sorted by event.
    pub(super) events: Vec<EventOdds>,
}

/// A table's independent parts.
struct Parts {
    forgetful: PlayerTable,
    remembering: Vec<PlayerTable>,
}

/// Returns the figure of each event. The means of the totals come with the chances.
pub(super) fn figures(
    subject: Subject<'_>,
    many: Many,
    statistic: Statistic,
) -> Result<Figures, Diagnostic> {
    let rolls = match many {
        Many::InARow(0) => return Ok(Figures::default()),
        Many::InARow(rolls) => rolls,
        Many::LongRun => 1,
    };
    let parts = Parts::of(subject, many);
    let forgetful = Subject { table: &parts.forgetful, ..subject }.study(Horizon::NextRoll);
    let mut all = Figures::of_one_roll(&forgetful, statistic).repeated(rolls, statistic);
    for table in &parts.remembering {
        let subject = Subject { table, ..subject };
        match many {
            Many::InARow(rolls) => {
                let study = subject.study_within(Horizon::Rolls(rolls), parts.budget());
                all.add(
                    Figures::of_run(&Run::new(&study, rolls), statistic)
                        .map_err(|it| too_long(rolls, it))?,
                );
            }
            Many::LongRun => {
                let study =
                    subject.settled_study(parts.budget()).map_err(|TooLarge| unsettled(table))?;
                all.add(Figures::of_one_roll(&study, statistic));
            }
        }
    }
    all.events.retain(|odds| odds.figure.value() > 0.0);
    EventOdds::merge(&mut all.events, &|first, second| statistic.of_both(first, second));
    Ok(all)
}

pub(super) fn too_long(rolls: u64, TooLong(most): TooLong) -> Diagnostic {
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
    let counted = Counted::Measure(measure);
    let of_table = |subject: Subject<'_>, budget| match many {
        Many::InARow(rolls) => run::distribution(
            &Run::new(&subject.study_within(Horizon::Rolls(rolls), budget), rolls),
            &counted,
        ),
        Many::LongRun => match subject.settled_study(budget) {
            Ok(study) => one_roll::distribution(&study, Scope::Table, measure),
            Err(TooLarge) => Vec::new(),
        },
    };
    part_by_part(subject, many, &counted, &of_table)
        .unwrap_or_else(|| of_table(subject, Budget::whole()))
}

/// Gives the distribution of a table within a budget.
type OfTable<'f> = &'f dyn Fn(Subject<'_>, Budget) -> Vec<(u64, Figure)>;

/// Adds up the distributions of the table's parts, if there are several and all can be computed.
pub(super) fn part_by_part(
    subject: Subject<'_>,
    many: Many,
    counted: &Counted,
    of_table: OfTable<'_>,
) -> Option<Vec<(u64, Figure)>> {
    let parts = Parts::of(subject, many);
    let tables = Vec::from_iter(
        parts.remembering.iter().chain([&parts.forgetful]).filter(|it| !it.is_empty()),
    );
    if tables.len() <= 1 {
        return None;
    }
    let summarizer = Distribution::of(counted, &Budget::whole().part(4));
    let add = |sum, table| {
        let totals = of_table(Subject { table, ..subject }, parts.budget().part(2));
        summarizer.and(Some(sum), computed(totals))
    };
    Some(tables.into_iter().try_fold(summarizer.nothing()?, add)?.figures())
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
    fn of_one_roll(study: &Study<'_>, statistic: Statistic) -> Self {
        let of = |wanted| one_roll::by_event(study, Scope::Table, ByEvent { wanted, statistic });
        let means = (statistic == Statistic::Chance).then(|| one_roll::means(study, None).concat());
        Self {
            means: means.unwrap_or_default(),
            events: [of(Wanted::AllButCards), of(Wanted::EveryCard)].concat(),
        }
    }

    fn of_run(run: &Run<'_>, statistic: Statistic) -> Result<Self, TooLong> {
        let means = (statistic == Statistic::Chance).then(|| run::means(run)).transpose()?;
        Ok(Self { means: means.unwrap_or_default(), events: run::by_event(run, statistic)? })
    }

    /// Returns the figures of so many rolls that are all alike and independent.
    fn repeated(mut self, rolls: u64, statistic: Statistic) -> Self {
        if rolls == 1 {
            return self;
        }
        let rolls = rolls as f64;
        for (_, mean) in &mut self.means {
            *mean = mean.map(|mean| mean * rolls);
        }
        for odds in &mut self.events {
            odds.figure = odds.figure.map(|one| match statistic {
                Statistic::Chance => -((-one.min(1.0)).ln_1p() * rolls).exp_m1(),
                Statistic::Mean => one * rolls,
            });
        }
        self
    }

    fn add(&mut self, other: Self) {
        self.means.extend(other.means);
        self.events.extend(other.events);
    }
}

//! `spoils until`: how many rolls it takes to get something.

mod text;

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};
use spoils::analysis::{Figure, Goal, Wait};

use crate::args::Until;
use crate::failure::Failure;
use crate::input::{Subject, Wanted};
use crate::output::json::interval;
use crate::output::{self, Object, counted};

pub fn run(args: &Until, out: &mut dyn Write) -> Result<(), Failure> {
    let subject = Subject::load(&args.target, &args.inputs)?;
    subject.mention_decks();
    let wait = work_out(args, &subject)?;
    mention_simulation(&wait);
    if let Some(wanted) = wanted(args).filter(|_| wait.ever.is_some_and(|ever| ever.value() == 0.0))
    {
        wanted.mention_part(&subject);
    }
    if args.json {
        subject.write_json(line(&wait, args.within), out)?;
    } else if args.csv {
        csv(&wait, out)?;
    } else {
        text::show(&wait, args, out)?;
    }
    subject.verdict()
}

fn work_out(args: &Until, subject: &Subject) -> Result<Wait, Failure> {
    const TICKS: u64 = 1000;
    let style = ProgressStyle::with_template("simulating {bar:30} {percent}%");
    let bar = ProgressBar::new(TICKS).with_style(style.expect("the template is valid"));
    let show_progress = |share: f64| bar.set_position((share * TICKS as f64) as u64);

    let wanted = wanted(args);
    let mut goal = wanted.map_or(Ok(Goal::collect()), |it| it.goal(&subject.resolver))?;
    goal = goal.amount(args.amount).progress(&show_progress);
    if let Some(rolls) = args.within {
        goal = goal.within(rolls);
    }
    let Subject { place, circumstances, .. } = subject;
    let wait = place.until(&goal, &circumstances.player, &circumstances.context());
    bar.finish_and_clear();
    wait.map_err(|error| match wanted {
        Some(wanted) => wanted.failure(error, &subject.resolver),
        None => Failure::Argument(error),
    })
}

fn wanted(args: &Until) -> Option<Wanted<'_>> {
    Some(Wanted { get: args.get.as_ref()?, having: &args.having })
}

fn mention_simulation(wait: &Wait) {
    let Some(simulation) = wait.simulation else { return };
    let players = counted(simulation.players as usize, "player");
    let is_mean_exact = wait.mean.is_some_and(|mean| mean.interval().is_none());
    let what = if is_mean_exact { "the curve and its percentiles are" } else { "this is" };
    output::note(&format!("{what} simulated with {players}, for want of a practical exact form"));
    if let Some(rolls) = simulation.stopped_after {
        output::note(&format!(
            "some were stopped after {rolls} rolls; simulated figures tell nothing of later rolls"
        ));
    }
}

fn csv(wait: &Wait, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "rolls,chance{}", if wait.simulation.is_some() { ",low,high" } else { "" })?;
    for &(rolls, chance) in &wait.curve {
        write!(out, "{rolls},{}", chance.value())?;
        if let Some([low, high]) = interval(chance) {
            write!(out, ",{low},{high}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn line(wait: &Wait, within: Option<u64>) -> Object {
    Object::new()
        .with("ever", wait.ever.map(Figure::value))
        .with("mean", wait.mean.map(Figure::value))
        .with("median", wait.median)
        .with("p90", wait.p90)
        .with("p99", wait.p99)
        .with("worst", wait.worst)
        .with_some("within", within.map(|_| wait.within.map(Figure::value)))
        .with_some("never", Some(&wait.never).filter(|never| !never.is_empty()))
        .with_some("everInterval", wait.ever.and_then(interval))
        .with_some("meanInterval", wait.mean.and_then(interval))
        .with_some("withinInterval", wait.within.and_then(interval))
        .with_some("simulatedPlayers", wait.simulation.map(|it| it.players))
        .with_some("stoppedAfter", wait.simulation.and_then(|it| it.stopped_after))
}

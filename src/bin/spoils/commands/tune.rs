//! `spoils tune`: what a constant should be.

use std::io::Write;

use spoils::Escaped;
use spoils::analysis::{Pace, Tuned};

use crate::args::Tune;
use crate::failure::Failure;
use crate::input::{Subject, Wanted};
use crate::output::{self, BOLD, DOUBTFUL, Object, counted, three_digits};

pub fn run(args: &Tune, out: &mut dyn Write) -> Result<(), Failure> {
    let subject = Subject::load(&args.target, &args.inputs)?;
    subject.mention_decks();
    let Subject { place, circumstances, resolver, .. } = &subject;
    let wanted = Wanted { get: &args.get, having: &args.having };
    let goal = wanted.goal(resolver)?.amount(args.amount);
    let pace = match (args.mean, args.within.zip(args.chance)) {
        (_, Some((rolls, chance))) => Pace::Within { rolls, chance },
        (mean, None) => Pace::Mean(mean.unwrap_or_default()),
    };
    let tune =
        || place.tune(&args.vary, &goal, pace, &circumstances.player, &circumstances.context());
    let tuned = output::while_busy(tune).map_err(|error| wanted.failure(error, resolver))?;

    let Tuned { value, was, figure, is_met, .. } = tuned;
    let name = Escaped(&args.vary);
    if args.json {
        let line = Object::new().with("name", &args.vary).with("value", value).with("was", was);
        let figure_key = if args.mean.is_some() { "mean" } else { "chance" };
        subject.write_json(line.with("met", is_met).with(figure_key, figure), out)?;
    } else if is_met {
        writeln!(out, "{BOLD}{name} = {value}{BOLD:#} (now {was})")?;
        writeln!(out, "  {}", outcome(args, wanted, figure))?;
    } else {
        writeln!(
            out,
            "{DOUBTFUL}no value of {name} does that{DOUBTFUL:#}; the nearest is {value} (now {was})"
        )?;
        writeln!(out, "  {}", outcome(args, wanted, figure))?;
    }
    if is_met { subject.verdict() } else { Err(Failure::AlreadyShown) }
}

/// Says how soon the goal is reached with the value that was found.
fn outcome(args: &Tune, wanted: Wanted<'_>, figure: Option<f64>) -> String {
    let what =
        if args.amount == 1 { wanted.to_string() } else { format!("{} of {wanted}", args.amount) };
    match (figure, args.within) {
        (None, _) => format!("{what} may never come"),
        (Some(mean), None) => format!("{what} then takes {} on average", rolls(mean)),
        (Some(chance), Some(rolls)) => {
            let (rolls, chance) = (counted(rolls as usize, "roll"), output::percent_of(chance));
            format!("{what} then comes within {rolls} {chance} of the time")
        }
    }
}

fn rolls(mean: f64) -> String {
    let mean = three_digits(mean);
    format!("{mean} {}", if mean == "1" { "roll" } else { "rolls" })
}

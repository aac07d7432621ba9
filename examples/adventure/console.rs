//! Menus on a terminal, or on a script in a test.

use std::fmt::Display;
use std::io::{BufRead, Write};

use spoils::{Escaped, OwnedLoot, Receipt};

use super::Result;

pub struct Console<'a> {
    pub input: &'a mut dyn BufRead,
    pub out: &'a mut dyn Write,
}

#[derive(Debug, thiserror::Error)]
#[error("the input has ended")]
pub struct InputEnded;

impl Console<'_> {
    pub fn say(&mut self, line: impl Display) -> Result {
        Ok(writeln!(self.out, "{line}")?)
    }

    pub fn refuse(&mut self, reason: impl Display) -> Result {
        self.say(format_args!("Sorry, {}.", Escaped(&reason.to_string())))
    }

    pub fn show(&mut self, receipt: &Receipt, loot: &OwnedLoot) -> Result {
        let received = receipt.received.iter().map(|grant| format!("  + {grant}"));
        let declined = receipt.declined.iter().map(|grant| format!("  {grant}: you have it"));
        let shortfalls = loot.shortfalls.iter().map(|shortfall| format!("  {shortfall}"));
        received.chain(declined).chain(shortfalls).try_for_each(|line| self.say(line))
    }

    pub fn choose(
        &mut self,
        title: impl Display,
        options: impl IntoIterator<Item: Display>,
    ) -> Result<usize> {
        let options: Vec<_> = options.into_iter().map(|option| option.to_string()).collect();
        self.say(format_args!("\n{title}"))?;
        for (number, option) in (1..).zip(&options) {
            self.say(format_args!("{number:>3}  {}", Escaped(option)))?;
        }
        loop {
            write!(self.out, "> ").and_then(|()| self.out.flush())?;
            let mut line = String::new();
            if self.input.read_line(&mut line)? == 0 {
                return Err(InputEnded.into());
            }
            let answer = line.trim().to_lowercase();
            let by_number = answer.parse().ok().filter(|n| (1..=options.len()).contains(n));
            let starts =
                |it: &String| it.trim_start_matches('"').to_lowercase().starts_with(&answer);
            match by_number.map(|number| number - 1).or_else(|| options.iter().position(starts)) {
                Some(pick) if !answer.is_empty() => return Ok(pick),
                _ => self.say("Type a number, or the start of a line.")?,
            }
        }
    }
}

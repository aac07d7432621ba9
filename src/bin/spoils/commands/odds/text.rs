//! Odds for people.

use std::io::{self, Write};

use spoils::analysis::{EntryOdds, Figure, Odds};
use spoils::{Escaped, Resolver, SourceKind};

use crate::commands::heading;
use crate::input::Subject;
use crate::output::{
    self, Align, BOLD, Columns, DIM, DOUBTFUL, PLAIN, measures, number, percent, span,
};

/// The most bars in the chart of a distribution.
const BARS: u64 = 10;
const LONGEST_BAR: f64 = 30.0;

/// The mean of a name is shown if it is more than so many times its chance.
const NOTABLY_MORE: f64 = 1.25;

pub fn entries(
    entries: &[EntryOdds<'_>],
    subject: &Subject,
    all: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    for (entry, (odds, pool)) in entries.iter().zip(&subject.pools()).enumerate() {
        let chance = percent(odds.chance);
        let mean = number(odds.mean);
        let worth = output::worth::clause(odds.gives.worth(), &subject.resolver);
        let summary = format!("{chance} for {}; mean {mean}{worth}", span(odds.min, odds.max));
        heading(out, entry, pool, &summary)?;
        if let Some(why) = pool.why_empty() {
            writeln!(out, "  {DOUBTFUL}pays nothing{DOUBTFUL:#}: {}", Escaped(why))?;
        }
        drops(&odds.gives, all, out)?;
    }
    writeln!(out)
}

pub fn total(
    odds: &Odds<'_>,
    title: &str,
    resolver: &Resolver,
    all: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let pays = percent(odds.pays());
    let worth = output::worth::clause(odds.worth(), resolver);
    writeln!(out, "{BOLD}{title}{BOLD:#}: pays {pays} of the time{worth}")?;
    for measure in measures(odds) {
        writeln!(out, "  {measure}: mean {}", number(odds.mean(measure)))?;
        let distribution = odds.distribution(measure);
        if distribution.is_empty() {
            writeln!(out, "    {DIM}its spread over so many rolls is not worked out{DIM:#}")?;
        }
        chart(&distribution, out)?;
    }
    for (name, mean) in odds.customs() {
        writeln!(out, "  {}: mean {}", Escaped(name), number(mean))?;
    }
    drops(odds, all, out)
}

pub fn worth(odds: &Odds<'_>, resolver: &Resolver, out: &mut dyn Write) -> io::Result<()> {
    let by_kind = odds.worth_by_kind();
    if by_kind.is_empty() || !resolver.has_worth() {
        return Ok(());
    }
    writeln!(out, "\n{BOLD}worth by kind{BOLD:#}\n  {}", output::worth::split(&by_kind))?;
    let mut names: Vec<&str> = by_kind.iter().map(|&(kind, _)| kind).collect();
    names.extend(odds.rarity_names().into_iter().map(|(rarity, _)| rarity));
    output::worth::write_prices(out, resolver.prices(), &names)
}

pub fn difficulties(subject: &Subject, out: &mut dyn Write) -> io::Result<()> {
    let Subject { place, circumstances, .. } = subject;
    // A plane's place may also be absent at some difficulty.
    let is_same_at_all =
        place.kind() == SourceKind::Table && !place.table().depends_on_difficulty();
    if is_same_at_all || !circumstances.has_difficulties {
        return Ok(());
    }
    writeln!(out, "\n{BOLD}by difficulty{BOLD:#}")?;
    let mut columns = Columns::new([Align::Left, Align::Right, Align::Right, Align::Left]);
    let if_priced = |text: String| if subject.resolver.has_worth() { text } else { String::new() };
    columns.row(DIM, ["", "pays", &if_priced("worth".to_owned()), "on average"]);
    for &difficulty in subject.resolver.difficulties() {
        let context = circumstances.context().difficulty(difficulty);
        let odds = place.odds(&circumstances.player, &context).total;
        let means: Vec<_> = measures(&odds)
            .map(|measure| format!("{} {measure}", number(odds.mean(measure))))
            .collect();
        let style = if difficulty == circumstances.difficulty { BOLD } else { PLAIN };
        columns.row(
            style,
            [
                difficulty.name(),
                &percent(odds.pays()),
                &if_priced(number(odds.worth())),
                &means.join(", "),
            ],
        );
    }
    columns.write(out)
}

/// Bars of equal ranges, after one for getting none.
pub fn chart(distribution: &[(u64, Figure)], out: &mut dyn Write) -> io::Result<()> {
    let least =
        distribution.iter().map(|&(amount, _)| amount).find(|&amount| amount > 0).unwrap_or(0);
    let width = distribution.last().map_or(0, |&(most, _)| (most - least) / BARS) + 1;
    let bar_of = |amount: u64| amount.checked_sub(least).map(|above| above / width);
    let mut columns = Columns::new([Align::Right, Align::Right, Align::Left]);
    for bar in distribution.chunk_by(|a, b| bar_of(a.0) == bar_of(b.0)) {
        let chance: Figure = bar.iter().map(|&(_, chance)| chance).sum();
        let label = format!("  {}", span(bar[0].0, bar[bar.len() - 1].0));
        // The intervals of many small shares add up to one too wide to be of use.
        let shown = if bar.len() > 1 && chance.interval().is_some() {
            format!("~{:.1}%", chance.value() * 100.0)
        } else {
            percent(chance)
        };
        columns.row(
            PLAIN,
            [&label, &shown, &"#".repeat((chance.value() * LONGEST_BAR).round() as usize)],
        );
    }
    columns.write(out)
}

/// The splits by rarity and variant, then the likeliest items and cards.
fn drops(odds: &Odds<'_>, all: bool, out: &mut dyn Write) -> io::Result<()> {
    for (what, means) in [("rarity", odds.rarity_names()), ("variant", odds.variants())] {
        let show = |(name, mean)| format!("{} {}", number(mean), Escaped(name));
        let means: Vec<_> = means.into_iter().map(show).collect();
        if !means.is_empty() {
            writeln!(out, "  {DIM}by {what}: {}{DIM:#}", means.join(", "))?;
        }
    }
    let mut drops = odds.drops();
    drops.sort_by(|a, b| {
        a.card.is_some().cmp(&b.card.is_some()).then(b.chance.value().total_cmp(&a.chance.value()))
    });

    let shown = output::first_few(&drops, all);
    let mut columns = Columns::new([Align::Right, Align::Left, Align::Left, Align::Left]);
    for drop in shown {
        let style = drop.card.map_or(PLAIN, |card| output::rarity_style(card.rarity()));
        let kind = drop.card.map_or("item", |card| card.rarity_name());
        let mean = drop.mean.filter(|mean| mean.value() > NOTABLY_MORE * drop.chance.value());
        let mean =
            mean.map(|mean| format!("mean {}", output::brief_number(mean))).unwrap_or_default();
        columns.row(style, [&percent(drop.chance), drop.name, kind, &mean]);
    }
    columns.write(out)?;
    output::mention_rest(out, drops.len() - shown.len())
}

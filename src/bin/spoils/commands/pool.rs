//! `spoils pool`: the cards and items that each entry can give.

use std::io::{self, Write};

use serde::Serialize;
use spoils::analysis::{Admission, Funnel, Pool};
use spoils::{Escaped, ItemRef};

use super::heading;
use crate::args;
use crate::failure::Failure;
use crate::input::Subject;
use crate::output::{self, Align, Columns, DIM, DOUBTFUL, GOOD, Object, PLAIN, counted};

/// One condition of a funnel.
#[derive(Serialize)]
struct Step {
    condition: &'static str,
    /// The cards left once this condition and those before it apply.
    left: usize,
    /// The size without this condition alone, if that is larger.
    #[serde(skip_serializing_if = "Option::is_none")]
    without: Option<usize>,
}

pub fn run(args: &args::Pool, out: &mut dyn Write) -> Result<(), Failure> {
    let subject = Subject::load(&args.target, &args.inputs)?;
    subject.mention_decks();
    for (entry, pool) in subject.pools().iter().enumerate() {
        let why = args.why.as_ref().map(|name| pool.why(name));
        let why = why.transpose().map_err(Failure::Argument)?;
        if args.json {
            subject.write_json(line(pool, why), out)?;
        } else if let Some(admission) = why {
            let style = if admission == Admission::Admitted { GOOD } else { PLAIN };
            heading(out, entry, pool, &format!("{style}{admission}{style:#}"))?;
        } else {
            show(entry, pool, args.all, out)?;
        }
    }
    subject.verdict()
}

fn line(pool: &Pool<'_>, why: Option<Admission>) -> Object {
    let cards = pool.cards().iter().map(|listed| {
        Object::new()
            .with("name", listed.card.name())
            .with("set", listed.card.set())
            .with("rarity", listed.card.rarity_name())
            .with("weight", listed.weight)
    });
    let item =
        |it: ItemRef<'_>| Object::new().with("name", it.name()).with("rarity", it.rarity_name());
    let items: Vec<_> = pool.items().into_iter().map(item).collect();
    let parts: Vec<_> = pool.parts().into_iter().map(item).collect();
    let steps = pool.funnel().as_ref().map(steps);
    // An entry that names its items has always had the size 0.
    let size = if cards.len() == 0 && steps.is_some() { items.len() } else { cards.len() };
    Object::new()
        .with("size", size)
        .with("cards", Vec::from_iter(cards))
        .with_some("items", Some(items).filter(|items| !items.is_empty()))
        .with_some("parts", Some(parts).filter(|parts| !parts.is_empty()))
        .with_some("reason", pool.why_empty())
        .with_some("steps", steps.filter(|steps| !steps.is_empty()))
        .with_some("why", why.map(describe))
}

fn describe(admission: Admission) -> Object {
    let conditions = match &admission {
        Admission::KeptOut(conditions) => conditions.iter().map(|it| it.as_str()).collect(),
        _ => Vec::new(),
    };
    Object::new()
        .with("admitted", admission == Admission::Admitted)
        .with("conditions", conditions)
        .with("reason", admission.to_string())
}

/// The entry's own conditions, and the restrictions that make a difference.
fn steps(funnel: &Funnel) -> Vec<Step> {
    let mut steps = Vec::new();
    let mut before = funnel.start;
    for &(condition, left) in &funnel.steps {
        let remedy = funnel.remedies.iter().find(|(dropped, _)| *dropped == condition);
        let without = remedy.map(|&(_, size)| size);
        if !condition.is_restriction() || left != before || without.is_some() {
            steps.push(Step { condition: condition.as_str(), left, without });
        }
        before = left;
    }
    steps
}

fn show(entry: usize, pool: &Pool<'_>, all: bool, out: &mut dyn Write) -> io::Result<()> {
    let items = pool.items();
    let summary = match (pool.why_empty(), pool.cards().len(), items.len()) {
        (Some(why), ..) => format!("{DOUBTFUL}empty{DOUBTFUL:#}: {}", Escaped(why)),
        (None, 0, 0) => "gives no cards or items".to_owned(),
        (None, cards, 0) => counted(cards, "card"),
        (None, 0, items) => counted(items, "item"),
        (None, cards, items) => {
            format!("{} and {}", counted(cards, "card"), counted(items, "item"))
        }
    };
    heading(out, entry, pool, &summary)?;
    if let Some(funnel) = pool.funnel() {
        let title =
            if pool.cards().is_empty() && !items.is_empty() { "items left" } else { "cards left" };
        show_funnel(&funnel, title, out)?;
        if !pool.cards().is_empty() || !items.is_empty() {
            writeln!(out)?;
        }
    }
    let shown = output::first_few(pool.cards(), all);
    let mut columns = Columns::new([Align::Left; 4]);
    for listed in shown {
        let card = listed.card;
        let copies = if listed.weight > 1 { format!("x{}", listed.weight) } else { String::new() };
        columns.row(
            output::rarity_style(card.rarity()),
            [card.name(), card.set(), card.rarity_name(), &copies],
        );
    }
    let shown_items = output::first_few(&items, all);
    for item in shown_items {
        let rarity = output::item_rarity(*item).unwrap_or_default();
        columns.row(output::rarity_style(item.rarity()), [item.name(), "", rarity, ""]);
    }
    let parts = pool.parts();
    let shown_parts = output::first_few(&parts, all);
    for part in shown_parts {
        let rarity = output::item_rarity(*part).unwrap_or_default();
        columns.row(DIM, [part.name(), "", rarity, "as a part"]);
    }
    columns.write(out)?;
    let left_out = pool.cards().len() - shown.len() + items.len() - shown_items.len();
    output::mention_rest(out, left_out + parts.len() - shown_parts.len())
}

fn show_funnel(funnel: &Funnel, title: &str, out: &mut dyn Write) -> io::Result<()> {
    let mut columns = Columns::new([Align::Left, Align::Right, Align::Right]);
    columns.row(DIM, ["condition", title, "pool without it"]);
    columns.row(PLAIN, ["(none)", &funnel.start.to_string(), ""]);
    for Step { condition, left, without } in steps(funnel) {
        let without = without.map(|size| size.to_string()).unwrap_or_default();
        columns.row(PLAIN, [condition, &left.to_string(), &without]);
    }
    columns.write(out)
}

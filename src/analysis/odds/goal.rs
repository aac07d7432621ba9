//! What a player is waiting for.

use std::fmt;

use super::measure::Measure;
use super::model::Model;
use super::summarizers::{Counted, Target};
use crate::diagnostic::Diagnostic;
use crate::resolve::entry::visit_all;
use crate::resolve::pool::{Name, Prize};
use crate::text::same_name;

/// What [`PlayerTable::until`](crate::PlayerTable::until) waits for.
#[derive(Clone)]
#[must_use]
pub struct Goal<'a> {
    /// The name of what is wanted. `None` stands for every card and item.
    pub(super) what: Option<String>,
    pub(super) amount: u64,
    pub(super) within: Option<u64>,
    pub(super) progress: Option<&'a dyn Fn(f64)>,
}

impl<'a> Goal<'a> {
    /// To have one of `what`: `gold`, `shards`, `life`, `rarity:NAME`, or the name of a card, an item
    /// or a custom reward. `card:`, `item:` or `custom:` before a name says which.
    pub fn get(what: impl Into<String>) -> Self {
        Self { what: Some(what.into()), ..Self::collect() }
    }

    /// To have one of every card and item that rolls of the table can give, now or after other rolls.
    pub fn collect() -> Self {
        Self { what: None, amount: 1, within: None, progress: None }
    }

    /// Sets how many are wanted. Copies of a card or an item that the player has already count; all
    /// else is counted from the first roll.
    pub fn amount(self, amount: u64) -> Self {
        Self { amount, ..self }
    }

    /// Asks for the chance within so many rolls too.
    pub fn within(self, rolls: u64) -> Self {
        Self { within: Some(rolls), ..self }
    }

    /// Has a simulation call `report` now and then, with the share of it that is done.
    pub fn progress(self, report: &'a dyn Fn(f64)) -> Self {
        Self { progress: Some(report), ..self }
    }
}

impl fmt::Debug for Goal<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Goal")
            .field("what", &self.what)
            .field("amount", &self.amount)
            .field("within", &self.within)
            .finish_non_exhaustive()
    }
}

/// Looks up `what` is wanted, and takes off what the player has of the `amount`.
pub(super) fn target(what: &str, amount: u64, model: &Model<'_>) -> Result<Target, Diagnostic> {
    let counted = look_up(what.trim(), model)?;
    let owned = match &counted {
        Counted::Names(names) => copies_owned(names[0], model),
        _ => 0,
    };
    Ok(Target::Amount { counted, missing: amount.saturating_sub(owned.into()) })
}

fn look_up(what: &str, model: &Model<'_>) -> Result<Counted, Diagnostic> {
    let Model { resolver, catalogue, .. } = *model;
    let mut items = Vec::new();
    visit_all(model.entries, |entry| items.extend(entry.payout.item_names()));
    items.sort_unstable();
    items.dedup();
    // With no catalogue of items, the table may give one item in several spellings.
    let given_item = |name: &str| {
        let spellings = items.iter().filter(|&&item| same_name(catalogue.label(item), name));
        let names: Vec<_> = spellings.map(|&item| Name::Item(item)).collect();
        (!names.is_empty()).then_some(Counted::Names(names))
    };
    let card = |name| Some(Counted::Names(vec![Name::Card(catalogue.find_card(name)? as u32)]));
    let custom = |name| Some(Counted::Custom(catalogue.intern(resolver.custom(name)?)));
    let listed_item = |name| Some(vec![Name::Item(catalogue.intern(&resolver.item(name)?.name))]);
    let item = |name| given_item(name).or_else(|| listed_item(name).map(Counted::Names));
    let points = [Measure::Gold, Measure::Shards, Measure::Life];
    let measure = points.into_iter().find(|it| same_name(it.as_str(), what)).map(Counted::Measure);

    let (kind, name) = what.split_once(':').map_or(("", what), |(kind, name)| (kind, name.trim()));
    let kind = kind.trim().to_lowercase();
    let unknown_name =
        if ["card", "item", "custom"].contains(&kind.as_str()) { name } else { what };
    let found = match kind.as_str() {
        "rarity" => return Ok(Counted::Tier(catalogue.tiers.find(name)?)),
        "card" => card(name),
        "item" => item(name),
        "custom" => custom(name),
        _ => None,
    };
    let found = found.or(measure).or_else(|| given_item(what)).or_else(|| custom(what));
    found.or_else(|| card(what)).or_else(|| item(what)).ok_or_else(|| {
        let items = items.iter().map(|&item| catalogue.label(item));
        let customs = resolver.0.customs.iter().map(String::as_str);
        let unknown = resolver.unknown_card_or_item(
            unknown_name,
            items.chain(customs).chain(["gold", "shards", "life"]),
        );
        match catalogue.tiers.get(what) {
            Some(_) => unknown.with_help(format!("for the rarity, write `rarity:{what}`")),
            None => unknown,
        }
    })
}

fn copies_owned(name: Name, model: &Model<'_>) -> u32 {
    match name {
        Name::Card(card) => {
            let printing = model.catalogue.printings_of(card as usize).next();
            printing.map_or(0, |printing| model.copies_owned(printing.into()))
        }
        Name::Item(item) => model.copies_owned(Prize::Item(item)),
    }
}

//! Why each card and item that no place gives drops nowhere.

use std::collections::BTreeMap;

use serde::Serialize;
use spoils::analysis::{self, Sighted};
use spoils::{Context, Error, Inventory, Places};

use super::drops::CardSet;
use super::gives::Lists;
use super::sources::Source;

/// One of `find`'s reasons, with all that it is given for.
#[derive(Serialize)]
struct Reason {
    why: String,
    cards: CardSet,
    items: Vec<usize>,
}

#[derive(Serialize)]
pub struct Nowhere {
    /// For each difficulty, a position in `reasons`.
    at: Vec<usize>,
    reasons: Vec<Vec<Reason>>,
}

/// All that the reasons at one difficulty follow from.
#[derive(PartialEq)]
struct Case {
    missing: Vec<(Sighted, usize)>,
    present: Vec<bool>,
}

impl Nowhere {
    /// `difficulties` holds a context for each.
    pub fn new(
        plane: &Places,
        player: &Inventory,
        difficulties: &[Context<'_>],
        sources: &[Source],
        lists: &Lists<'_>,
    ) -> Result<Self, Error> {
        let mut nowhere = Self { at: Vec::new(), reasons: Vec::new() };
        let mut cases = Vec::new();
        for (difficulty, context) in difficulties.iter().enumerate() {
            let case = Case {
                missing: lists.missing(sources, difficulty),
                present: plane.sources().iter().map(|it| it.is_present(context)).collect(),
            };
            let known = cases.iter().position(|known| *known == case);
            nowhere.at.push(known.unwrap_or(cases.len()));
            if known.is_none() {
                nowhere.reasons.push(reasons(plane, player, context, &case.missing, lists)?);
                cases.push(case);
            }
        }
        Ok(nowhere)
    }
}

fn reasons(
    plane: &Places,
    player: &Inventory,
    context: &Context<'_>,
    missing: &[(Sighted, usize)],
    lists: &Lists<'_>,
) -> Result<Vec<Reason>, Error> {
    let cards: Vec<_> = plane.resolver().cards().map(|card| card.name()).collect();
    let name = |&(what, at): &(Sighted, usize)| match what {
        Sighted::Card => (what, cards[at]),
        _ => (what, lists.items[at].as_str()),
    };
    let whys = analysis::why_nowhere(plane, missing.iter().map(name), player, context)?;
    let mut by_why = BTreeMap::<String, (Vec<u32>, Vec<usize>)>::new();
    for (why, &(what, at)) in whys.into_iter().zip(missing) {
        let (cards, items) = by_why.entry(why).or_default();
        match what {
            Sighted::Card => cards.push(at as u32),
            _ => items.push(at),
        }
    }
    let reason = |(why, (cards, items))| Reason { why, cards: CardSet(cards), items };
    Ok(by_why.into_iter().map(reason).collect())
}

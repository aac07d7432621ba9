//! Where in a plane a card or an item can drop.

use std::ops::Add;

use super::generated::mean_over_decks;
use super::pool::add_slots;
use super::why::admission;
use super::{Admission, Figure};
use crate::adventure::{Plane, RewardSource};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::resolve::entry::{Payout, visit_all};
use crate::resolve::{Context, PreparedDeck, RewardTable};
use crate::text::{Escaped, fold};

/// What [`find`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Search<'a> {
    /// The places where it can drop, best first.
    pub sightings: Vec<Sighting<'a>>,
    /// If there are none, why, with control characters escaped.
    pub why_nowhere: Option<String>,
}

/// One place where something can drop.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sighting<'a> {
    /// The place.
    pub source: &'a RewardSource,
    /// The chance of at least one copy in a roll, averaged over an enemy's decks, and simulated
    /// where those are generated. For a shop or a choice, it is the chance to be on offer.
    pub chance: Figure,
    /// What drops there, since a card and an item may share a name.
    pub what: Sighted,
}

/// What a [`Sighting`] is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Sighted {
    /// The card of the name.
    Card,
    /// The item of the name.
    Item,
}

/// Every place in `plane` where the card or item `name` can drop in `context`.
///
/// # Errors
/// If no card has the name, and neither the catalogue nor any entry has such an item.
pub fn find<'a>(plane: &'a Plane, name: &str, context: &Context<'_>) -> Result<Search<'a>, Error> {
    let (resolver, folded) = (plane.resolver(), fold(name));
    let card = resolver.catalogue().find_card(name);
    let (mut sightings, mut is_named_by_an_entry) = (Vec::new(), false);
    for source in plane.sources() {
        let mut sight = |what, chance: Option<Figure>| {
            sightings.extend(chance.map(|chance| Sighting { source, chance, what }));
        };
        sight(Sighted::Card, card.and_then(|card| card_chance_from(source, card, context)));
        if item_names(source.table()).any(|item| fold(item) == folded) {
            is_named_by_an_entry = true;
            // An enemy's deck has no bearing on items.
            let items = source.table().odds(context).total.items();
            let it = items.into_iter().find(|(item, _)| fold(item) == folded);
            sight(Sighted::Item, it.map(|(_, chance)| chance));
        }
    }
    sightings.sort_by(|a, b| b.chance.value().total_cmp(&a.chance.value()));
    let why_nowhere = match (card, resolver.item(name)) {
        _ if !sightings.is_empty() => None,
        _ if is_named_by_an_entry && resolver.item_name(name).is_err() => {
            Some("entries name it, but the item catalogue lacks it".to_owned())
        }
        _ if is_named_by_an_entry => Some(format!("some entries name it, but {NOT_NOW}")),
        (Some(card), _) => Some(why_no_card(plane, card, context)),
        (None, Some(_)) => Some("no entry names it".to_owned()),
        (None, None) => return Err(unknown(plane, name).into()),
    };
    Ok(Search { sightings, why_nowhere })
}

const NOT_NOW: &str = "their `when`, `probability`, `weight` or `count` keeps them from paying in these circumstances";

fn card_chance_from(source: &RewardSource, card: usize, context: &Context<'_>) -> Option<Figure> {
    let table = source.table();
    if source.decks().is_empty() || !table.needs_enemy_deck() {
        return card_chance(table, card, context);
    }
    let against = |deck: &PreparedDeck| card_chance(table, card, &context.enemy_deck(deck));
    let chances = source.deck_plans().iter().zip(source.decks()).filter_map(|(plan, example)| {
        let sampled =
            mean_over_decks(plan, table, card, |deck| against(deck).map_or(0.0, Figure::value));
        let can_drop = |chance: &Figure| chance.interval().is_some_and(|range| *range.end() > 0.0);
        sampled.map_or_else(|| against(example), |chance| Some(chance).filter(can_drop))
    });
    Some(chances.reduce(Figure::add)?.map(|sum| sum / source.decks().len() as f64))
}

/// `None` if the table cannot give the card.
pub(super) fn card_chance(
    table: &RewardTable,
    card: usize,
    context: &Context<'_>,
) -> Option<Figure> {
    // Most tables cannot, which is far quicker to see than their odds.
    let mut slots = Vec::new();
    visit_all(&table.entries, |entry| add_slots(table, entry, context, &mut slots));
    let mut printings = table.resolver.catalogue().printings_of(card);
    printings
        .any(|printing| slots.contains(&printing))
        .then(|| table.odds(context).total.card_chance(card))?
}

fn item_names(table: &RewardTable) -> impl Iterator<Item = &str> {
    let mut names = Vec::new();
    visit_all(&table.entries, |entry| {
        if let Payout::Items(slots, _) = &entry.payout {
            names.extend(slots.iter().map(|slot| table.resolver.catalogue().label(slot.name)));
        }
    });
    names.into_iter()
}

fn why_no_card(plane: &Plane, card: usize, context: &Context<'_>) -> String {
    let admissions = plane.sources().iter().flat_map(|source| {
        let (table, contexts) = (source.table(), source.contexts(context));
        contexts
            .into_iter()
            .map(move |context| (source, admission(table, &table.entries, card, &context)))
    });
    match admissions.min_by_key(|(_, admission)| admission.distance()) {
        Some((_, Admission::Admitted)) => format!("some entries could give it, but {NOT_NOW}"),
        Some((source, nearest @ (Admission::KeptOut(_) | Admission::NoRarityWeight))) => {
            format!(
                "the nearest is the {} `{}`, where {nearest}",
                source.kind(),
                Escaped(source.owner())
            )
        }
        _ => "no entry takes it from a deck or pack, and none draws from all cards".to_owned(),
    }
}

fn unknown(plane: &Plane, name: &str) -> Diagnostic {
    let cards = plane.resolver().catalogue().cards.iter().map(|card| &*card.name);
    let listed = plane.resolver().items().iter().map(|item| item.name.as_str());
    let named = plane.sources().iter().flat_map(|source| item_names(source.table()));
    Diagnostic::error(Code::UnknownCard, format!("no card or item is named `{name}`"))
        .suggest(name, cards.chain(listed).chain(named))
}

//! Where in a game a card or an item can drop.

use std::cell::LazyCell;

use super::nearest::Offers;
use super::pool::{draws_from, item_names};
use super::why::item_admission;
use super::{Admission, Figure};
use crate::diagnostic::{Diagnostic, Error};
use crate::resolve::{Context, DeckPlan, Holdings, Places, RewardSource};
use crate::sort;
use crate::text::{Escaped, fold};

/// What [`find`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Search<'a> {
    /// The places where it can drop, best first.
    pub sightings: Vec<Sighting<'a>>,
    /// Why it drops nowhere, if there are no sightings, with control characters escaped.
    pub why_nowhere: Option<String>,
}

/// One place where something can drop.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sighting<'a> {
    /// The place.
    pub source: &'a RewardSource,
    /// The chance of at least one copy in a roll, as in the place's [`odds`](RewardSource::odds).
    /// For a shop or a choice, this is the chance to be on offer.
    pub chance: Figure,
    /// What drops there, since a card and an item may share a name.
    pub what: Sighted,
    /// Whether the card is one of the enemy's [`later_cards`](RewardSource::later_cards), and has the
    /// chance that it has there.
    pub is_after_wins: bool,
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

impl Sighted {
    /// `card` or `item`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Card => "card",
            Self::Item => "item",
        }
    }
}

/// Every one of `places` where the card or item `name` can drop for `player` in `context`.
///
/// # Errors
/// If no card has the name, and neither the catalogue nor any entry has such an item.
pub fn find<'a>(
    places: &'a Places,
    name: &str,
    player: &dyn Holdings,
    context: &Context<'_>,
) -> Result<Search<'a>, Error> {
    let context = &context.about(player);
    let card = places.resolver().catalogue().find_card(name);
    let mut sightings = Vec::new();
    for source in places.sources() {
        sightings.extend(card.and_then(|card| card_sighting(source, card, context)));
        sightings.extend(item_sighting(source, name, context));
    }
    sort::by(&mut sightings, |a, b| b.chance.value().total_cmp(&a.chance.value()));
    if sightings.is_empty() {
        let is_item = places.sources().iter().any(|source| names_item(source, name));
        let what = if card.is_some() && !is_item { Sighted::Card } else { Sighted::Item };
        let why_nowhere = why_nowhere(places, [(what, name)], player, context)?.pop();
        return Ok(Search { sightings, why_nowhere });
    }
    Ok(Search { sightings, why_nowhere: None })
}

fn card_sighting<'a>(
    source: &'a RewardSource,
    card: usize,
    context: &Context<'_>,
) -> Option<Sighting<'a>> {
    if !may_give(source, card, context) {
        return None;
    }
    if let Some(chance) = source.subject(context).card_chance(card) {
        return Some(Sighting { source, chance, what: Sighted::Card, is_after_wins: false });
    }
    let name = &*source.table().resolver.catalogue().cards[card].name;
    let (_, chance) =
        source.later_cards(context.player(), context).into_iter().find(|it| it.0.name() == name)?;
    Some(Sighting { source, chance, what: Sighted::Card, is_after_wins: true })
}

/// Whether the place may give the card. Most cannot, which is far quicker to see than their odds.
fn may_give(source: &RewardSource, card: usize, context: &Context<'_>) -> bool {
    let table = source.table();
    if draws_from(table, card, context) {
        return true;
    }
    let holds_it = |plan: &DeckPlan| match plan.main_table() {
        Some(main) => draws_from(main, card, &Context::new()),
        None => {
            let catalogue = table.resolver.catalogue();
            plan.example().printings().iter().any(|&copy| catalogue.card_of(copy) == card)
        }
    };
    table.needs_enemy_deck() && source.deck_plans().iter().any(holds_it)
}

fn item_sighting<'a>(
    source: &'a RewardSource,
    name: &str,
    context: &Context<'_>,
) -> Option<Sighting<'a>> {
    if !names_item(source, name) {
        return None;
    }
    let items = source.odds(context.player(), context).total.items();
    let (_, chance) = items.into_iter().find(|(item, _)| fold(item) == fold(name))?;
    Some(Sighting { source, chance, what: Sighted::Item, is_after_wins: false })
}

const CIRCUMSTANCES_FORBID: &str = "their `when`, `probability`, `weight`, `count` or `maxOwned` keeps them from paying in these circumstances";

/// The reason that [`find`] gives for each of `names`, which are taken to drop nowhere, as those of
/// [`unobtainable`](super::unobtainable) do. For many names it is far quicker than `find`.
///
/// # Errors
/// As [`find`].
pub fn why_nowhere<'n>(
    places: &Places,
    names: impl IntoIterator<Item = (Sighted, &'n str)>,
    player: &dyn Holdings,
    context: &Context<'_>,
) -> Result<Vec<String>, Error> {
    let context = &context.about(player);
    let offers = LazyCell::new(|| Offers::new(places, *context));
    let mut reasons = Vec::new();
    for (what, name) in names {
        reasons.push(match what {
            Sighted::Item => why_no_item(places, name, context)?,
            Sighted::Card => {
                let card = places.resolver().catalogue().find_card(name);
                why_no_card(&offers, card.ok_or_else(|| unknown(places, name))?, context)
            }
        });
    }
    Ok(reasons)
}

fn why_no_item(places: &Places, name: &str, context: &Context<'_>) -> Result<String, Diagnostic> {
    let resolver = places.resolver();
    let naming: Vec<_> = places.sources().iter().filter(|it| names_item(it, name)).collect();
    if let Some(first) = naming.first() {
        if resolver.item_name(name).is_err() {
            return Ok("entries name it, but the item catalogue lacks it".to_owned());
        }
        if !naming.iter().any(|source| source.is_present(context)) {
            return Ok(not_present(first));
        }
        return Ok(format!("some entries name it, but {CIRCUMSTANCES_FORBID}"));
    }
    match resolver.item(name) {
        Some(_) => Ok(why_in_no_pool(places, name, context)),
        None => Err(unknown(places, name)),
    }
}

fn not_present(source: &RewardSource) -> String {
    format!(
        "the {} `{}` has it, but is broken, disabled or not spawned at this difficulty",
        source.kind(),
        Escaped(source.owner())
    )
}

fn names_item(source: &RewardSource, name: &str) -> bool {
    item_names(source.table()).any(|item| fold(item) == fold(name))
}

/// Why no entry draws this item of the catalogue.
fn why_in_no_pool(places: &Places, name: &str, context: &Context<'_>) -> String {
    let admissions = places.sources().iter().map(|source| {
        let table = source.table();
        (source, item_admission(table, &table.entries, name, context))
    });
    match admissions.min_by_key(|(_, admission)| admission.distance()) {
        None | Some((_, Admission::NotOffered)) => "no entry names it".to_owned(),
        Some((source, nearest)) => nearest_place(source, &nearest),
    }
}

fn nearest_place(source: &RewardSource, admission: &Admission) -> String {
    format!("the nearest is the {} `{}`, where {admission}", source.kind(), Escaped(source.owner()))
}

fn why_no_card(offers: &Offers<'_, '_>, card: usize, context: &Context<'_>) -> String {
    match offers.nearest(card) {
        Some((source, Admission::Admitted)) if !source.is_present(context) => not_present(source),
        Some((_, Admission::Admitted)) => {
            format!("some entries could give it, but {CIRCUMSTANCES_FORBID}")
        }
        Some((
            source,
            nearest @ (Admission::KeptOut(_) | Admission::NoRarityWeight | Admission::NoWeight),
        )) => nearest_place(source, &nearest),
        _ => "no entry takes it from a deck or pack, and none draws from all cards".to_owned(),
    }
}

fn unknown(places: &Places, name: &str) -> Diagnostic {
    let named = places.sources().iter().flat_map(|source| item_names(source.table()));
    places.resolver().unknown_card_or_item(name, named)
}

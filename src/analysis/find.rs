//! Where in a game a card or an item can drop.

use std::cell::LazyCell;
use std::cmp::Ordering;

use super::later::MOST_SITUATIONS;
use super::nearest::Offers;
use super::pool::{draws_from, item_names};
use super::reach::Role;
use super::why::item_admission;
use super::{Admission, Figure, Goal, Having, Situation};
use crate::diagnostic::{Diagnostic, Error};
use crate::resolve::entry::visit_all;
use crate::resolve::pool::Name;
use crate::resolve::{Context, DeckPlan, Holdings, Places, RewardSource};
use crate::sort;
use crate::text::{Escaped, same_name};

/// What [`find`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Search<'a> {
    /// The places where it can drop, best first, and those where it only does later last.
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
    /// The chance of at least one copy in the next roll, as in the place's [`odds`](RewardSource::odds),
    /// or else in the `later` situation. For a shop or a choice, this is the chance to be on offer.
    /// It is `None` only for a later sighting that could be neither worked out nor ruled out.
    pub chance: Option<Figure>,
    /// What drops there, since a card and an item may share a name.
    pub what: Sighted,
    /// If the next roll cannot give it, the nearest circumstances in which one can: see
    /// [`RewardSource::later_drops`].
    pub later: Option<Situation>,
    /// Whether it comes from a deck that the enemy plays only once the player leads in wins.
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
    /// Any item that has the item of the name among its parts.
    Part,
}

impl Sighted {
    /// `card`, `item` or `part`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Card => "card",
            Self::Item => "item",
            Self::Part => "part",
        }
    }
}

/// Every one of `places` where the card or item `name` can drop, loose or as a part, at the context's difficulty: in the
/// next roll for `player`, or else under some other values, flags or holdings.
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
        let card = card.filter(|&card| may_give(source, card, context));
        sightings.extend(card.and_then(|card| sighting(source, Name::Card(card as u32), context)));
        // With no catalogue of items, a table may give one item in several spellings.
        let mut of_item =
            Vec::from_iter(spellings(source, name).filter_map(|it| sighting(source, it, context)));
        sort::by(&mut of_item, best_first);
        sightings.extend(of_item.into_iter().next());
        sightings.extend(sighting_as_part(source, name, context));
    }
    sort::by(&mut sightings, best_first);
    if sightings.is_empty() {
        let is_item = places.sources().iter().any(|source| names_item(source, name));
        let what = if card.is_some() && !is_item { Sighted::Card } else { Sighted::Item };
        let why_nowhere = why_nowhere(places, [(what, name)], player, context)?.pop();
        return Ok(Search { sightings, why_nowhere });
    }
    Ok(Search { sightings, why_nowhere: None })
}

fn best_first(first: &Sighting<'_>, second: &Sighting<'_>) -> Ordering {
    let chance = |it: &Sighting<'_>| it.chance.map_or(0.0, Figure::value);
    first
        .later
        .is_some()
        .cmp(&second.later.is_some())
        .then(chance(second).total_cmp(&chance(first)))
}

fn sighting<'a>(
    source: &'a RewardSource,
    name: Name,
    context: &Context<'_>,
) -> Option<Sighting<'a>> {
    let what = if matches!(name, Name::Card(_)) { Sighted::Card } else { Sighted::Item };
    if let Some(&(_, chance)) = source.subject(context).chances(Some(name)).first() {
        return Some(Sighting {
            source,
            chance: Some(chance),
            what,
            later: None,
            is_after_wins: false,
        });
    }
    let drops = source.drops_beyond(&[], Some(name), context).pop()?;
    let chance =
        drops.cards.iter().map(|it| it.1).chain(drops.items.iter().map(|it| it.1)).next()?;
    Some(Sighting {
        source,
        chance,
        what,
        later: Some(drops.situation),
        is_after_wins: drops.is_after_wins,
    })
}

fn sighting_as_part<'a>(
    source: &'a RewardSource,
    name: &str,
    context: &Context<'_>,
) -> Option<Sighting<'a>> {
    let leads = spellings(source, name).flat_map(|it| source.leads(Some(it), Role::Part, context));
    let situations = Vec::from_iter(leads.map(|lead| lead.situation).take(MOST_SITUATIONS));
    if situations.is_empty() {
        return None;
    }
    let goal = Goal::any().having(Having::part(name));
    let chance_in = |context: Context<'_>| {
        let haul = source.subject(&context).haul(&goal, 1).ok()?;
        (haul.chance.value() > 0.0).then_some(haul.chance)
    };
    let sighting = |chance, later| Sighting {
        source,
        chance,
        what: Sighted::Part,
        later,
        is_after_wins: false,
    };
    if let Some(chance) = chance_in(*context) {
        return Some(sighting(Some(chance), None));
    }
    let later = situations.into_iter().filter(|it| !it.is_empty()).find_map(|situation| {
        let chance = situation.suppose(context, &source.table().resolver, chance_in)?;
        Some(sighting(Some(chance), Some(situation)))
    });
    later.or_else(|| Some(sighting(None, Some(Situation::default()))))
}

/// Returns the items of the place that have this name.
fn spellings(source: &RewardSource, name: &str) -> impl Iterator<Item = Name> + use<> {
    let catalogue = source.table().resolver.catalogue();
    let mut items = Vec::new();
    visit_all(&source.table().entries, |entry| {
        items.extend(entry.payout.item_names().filter(|&it| same_name(catalogue.label(it), name)));
    });
    items.sort_unstable();
    items.dedup();
    items.into_iter().map(Name::Item)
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

const CIRCUMSTANCES_FORBID: &str = "no values, flags or holdings let them pay at this difficulty; see their `when`, `probability`, `weight`, `count` and `stack`";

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
            Sighted::Item | Sighted::Part => why_no_item(places, name, context)?,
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
    spellings(source, name).next().is_some()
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
    let admission = match admission {
        // The values as they are make no difference to what drops nowhere.
        Admission::NotNow(cause) => &Admission::KeptOut(vec![*cause]),
        other => other,
    };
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
            nearest @ (Admission::KeptOut(_)
            | Admission::NotNow(_)
            | Admission::NoRarityWeight
            | Admission::NoWeight),
        )) => nearest_place(source, &nearest),
        _ => "no entry takes it from a deck or pack, and none draws from all cards".to_owned(),
    }
}

fn unknown(places: &Places, name: &str) -> Diagnostic {
    let named = places.sources().iter().flat_map(|source| item_names(source.table()));
    places.resolver().unknown_card_or_item(name, named)
}

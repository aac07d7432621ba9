//! The figures of what rolls give.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::decks::EventOdds;
use super::figure::Figure;
use super::many_rolls::{self, Many};
use super::measure::Measure;
use super::model::Horizon;
use super::one_roll;
use super::study::{Scope, Study};
use super::subject::Subject;
use super::summarizers::{ByEvent, Event, Statistic, Total, Wanted};
use crate::analysis::budget::Budget;
use crate::diagnostic::Error;
use crate::filter::{CardRef, Catalogue};
use crate::resolve::pool::Name;
use crate::sort;

/// What an entry or a table gives: in one roll, or in all those of
/// [`PlayerTable::odds_over`](crate::PlayerTable::odds_over).
pub struct Odds<'a> {
    catalogue: &'a Catalogue,
    /// The means are worked out at once, since the prices are only lent.
    means: BTreeMap<Total, Figure>,
    rolls: Rolls<'a>,
}

/// A card or an item that can come, from [`Odds::drops`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NameOdds<'a> {
    /// Its name.
    pub name: &'a str,
    /// The card, unless it is an item.
    pub card: Option<CardRef<'a>>,
    /// The chance of at least one copy.
    pub chance: Figure,
    /// The mean number of copies, unless the rolls are too many to work that out or simulate it.
    pub mean: Option<Figure>,
}

enum Rolls<'a> {
    /// The chances of one roll are worked out when asked for. The closed forms of those that are not
    /// of cards are kept.
    One {
        subject: Subject<'a>,
        study: Rc<Study<'a>>,
        scope: Scope,
        closed_forms: OnceCell<Vec<EventOdds>>,
    },
    Many {
        subject: Subject<'a>,
        many: Many,
        chances: Vec<EventOdds>,
    },
}

impl<'a> Odds<'a> {
    pub(super) fn of_one_roll(
        subject: Subject<'a>,
        study: &Rc<Study<'a>>,
        scope: Scope,
        means: Vec<(Total, Figure)>,
    ) -> Self {
        let rolls =
            Rolls::One { subject, study: Rc::clone(study), scope, closed_forms: OnceCell::new() };
        Self { catalogue: study.table.resolver.catalogue(), means: summed(means), rolls }
    }

    pub(super) fn of_many_rolls(subject: Subject<'a>, many: Many) -> Result<Self, Error> {
        let many_rolls::Figures { means, events } =
            many_rolls::figures(subject, many, Statistic::Chance)?;
        let rolls = Rolls::Many { subject, many, chances: events };
        Ok(Self { catalogue: subject.table.resolver.catalogue(), means: summed(means), rolls })
    }

    /// The chance of any grant at all.
    pub fn pays(&self) -> Figure {
        let found = self.chances(Wanted::AllButCards, |it| it == Event::AnyGrant).pop();
        found.map(|odds| odds.figure).unwrap_or_default()
    }

    /// The mean total of gold, cards or the like. A stack counts as its copies.
    pub fn mean(&self, measure: Measure) -> Figure {
        self.means.get(&Total::Of(measure)).copied().unwrap_or_default()
    }

    /// Each total of gold, cards or the like that can come, from the least, with its chance.
    ///
    /// It is simulated, and then lists only the totals that came, also where there are too many to
    /// work out: over about 250,000 for one entry. It is empty if it can be neither worked out nor
    /// simulated.
    pub fn distribution(&self, measure: Measure) -> Vec<(u64, Figure)> {
        match self.rolls {
            Rolls::One { ref study, scope, .. } => one_roll::distribution(study, scope, measure),
            Rolls::Many { subject, many, .. } => many_rolls::distribution(subject, many, measure),
        }
    }

    /// As [`distribution`](Self::distribution), with the effort that is fair if `questions` such are
    /// asked together, as for a whole game. More of it may then be simulated.
    pub fn distribution_among(&self, questions: usize, measure: Measure) -> Vec<(u64, Figure)> {
        /// So many questions get the whole budget each.
        const FEW: usize = 8;
        match self.rolls {
            // An enemy's decks are not studied a second time.
            Rolls::One { subject, scope, .. }
                if questions > FEW && !subject.table.needs_enemy_deck() =>
            {
                let study =
                    subject.study_within(Horizon::NextRoll, Budget::whole().part(questions / FEW));
                one_roll::distribution(&study, scope, measure)
            }
            _ => self.distribution(measure),
        }
    }

    /// The mean worth in gold. A pack counts at its own price, not that of its cards.
    pub fn worth(&self) -> Figure {
        let is_worth = |total: &Total| matches!(total, Total::WorthOf(_) | Total::WorthOfCustom(_));
        self.means.iter().filter(|(total, _)| is_worth(total)).map(|(_, &mean)| mean).sum()
    }

    /// The parts of its [`worth`](Self::worth) that are above 0: `gold`, `life`, `shards`, loose
    /// `cards`, `items` and `packs`, and then each custom reward by name.
    pub fn worth_by_kind(&self) -> Vec<(&'a str, Figure)> {
        let catalogue = self.catalogue;
        let mut kinds = Vec::new();
        let mut customs = Vec::new();
        for (&total, &worth) in self.means.iter().filter(|(_, worth)| worth.value() > 0.0) {
            match total {
                Total::WorthOf(measure) => kinds.push((measure.as_str(), worth)),
                Total::WorthOfCustom(name) => customs.push((catalogue.label(name), worth)),
                _ => {}
            }
        }
        kinds.extend(by_name(customs));
        kinds
    }

    /// Each rarity that can come, as the game spells it and from the lowest, with its mean number of
    /// cards and items. An item with no rarity is left out.
    pub fn rarity_names(&self) -> Vec<(&'a str, Figure)> {
        let tiers = &self.catalogue.tiers;
        self.means_of(
            |total| if let Total::OfTier(tier) = total { Some(tiers.name(tier)) } else { None },
        )
    }

    /// Each variant that can come, by name, with its mean number of cards and items.
    pub fn variants(&self) -> Vec<(&'a str, Figure)> {
        let label = |label| self.catalogue.label(label);
        by_name(self.means_of(|total| {
            if let Total::OfVariant(it) = total { Some(label(it)) } else { None }
        }))
    }

    /// Each custom reward that can come, by name, with its mean amount.
    pub fn customs(&self) -> Vec<(&'a str, Figure)> {
        let label = |label| self.catalogue.label(label);
        by_name(
            self.means_of(
                |total| if let Total::Custom(it) = total { Some(label(it)) } else { None },
            ),
        )
    }

    /// Each card that can come, by name, with its chance of at least one copy in any printing,
    /// loose or in a pack.
    pub fn cards(&self) -> Vec<(CardRef<'a>, Figure)> {
        let cards = self.chances(Wanted::EveryCard, is_card);
        cards.iter().map(|odds| (self.catalogue.card_ref(odds.printing), odds.figure)).collect()
    }

    /// Each item that can come, by name, with its chance of at least one copy. Parts are not listed.
    pub fn items(&self) -> Vec<(&'a str, Figure)> {
        let item = |odds: &EventOdds| match odds.event {
            Event::Name(name) => Some((name.as_str(self.catalogue), odds.figure)),
            Event::AnyGrant => None,
        };
        by_name(self.chances(Wanted::AllButCards, is_item).iter().filter_map(item).collect())
    }

    /// Each card and then each item that can come, by name, with its chance and its mean number of copies.
    /// It takes about twice as long as [`cards`](Self::cards) and [`items`](Self::items) do.
    pub fn drops(&self) -> Vec<NameOdds<'a>> {
        let means = match self.rolls {
            Rolls::One { ref study, scope, .. } => {
                let of = |wanted| {
                    one_roll::by_event(study, scope, ByEvent { wanted, statistic: Statistic::Mean })
                };
                [of(Wanted::EveryCard), of(Wanted::AllButCards)].concat()
            }
            Rolls::Many { subject, many, .. } => {
                many_rolls::figures(subject, many, Statistic::Mean).unwrap_or_default().events
            }
        };
        let means = FxHashMap::from_iter(means.into_iter().map(|odds| (odds.event, odds.figure)));
        let with_mean = |odds: EventOdds| {
            let Event::Name(name) = odds.event else { return None };
            let card =
                matches!(name, Name::Card(_)).then(|| self.catalogue.card_ref(odds.printing));
            let mean = means.get(&odds.event).copied();
            Some(NameOdds { name: name.as_str(self.catalogue), card, chance: odds.figure, mean })
        };
        let all =
            [self.chances(Wanted::EveryCard, is_card), self.chances(Wanted::AllButCards, is_item)];
        let mut drops = Vec::from_iter(all.into_iter().flatten().filter_map(with_mean));
        let first_item = drops.partition_point(|it| it.card.is_some());
        sort::by_key(&mut drops[first_item..], |it| it.name);
        drops
    }

    /// Returns the chances of those `wanted` events that can happen and are `selected`.
    fn chances(&self, wanted: Wanted, selected: fn(Event) -> bool) -> Vec<EventOdds> {
        let select =
            |all: &[EventOdds]| all.iter().copied().filter(|it| selected(it.event)).collect();
        match self.rolls {
            Rolls::One { ref study, scope, ref closed_forms, .. } => {
                let compute = || one_roll::closed_forms(study, scope, wanted.chances());
                let chances = match wanted {
                    Wanted::AllButCards => select(closed_forms.get_or_init(compute)),
                    _ => compute(),
                };
                one_roll::refine(study, scope, Statistic::Chance, chances)
            }
            Rolls::Many { ref chances, .. } => select(chances),
        }
    }

    fn means_of<K>(&self, key: impl Fn(Total) -> Option<K>) -> Vec<(K, Figure)> {
        self.means.iter().filter_map(|(&total, &mean)| Some((key(total)?, mean))).collect()
    }
}

fn is_card(event: Event) -> bool {
    matches!(event, Event::Name(Name::Card(_)))
}

fn is_item(event: Event) -> bool {
    matches!(event, Event::Name(Name::Item(_)))
}

fn summed(parts: Vec<(Total, Figure)>) -> BTreeMap<Total, Figure> {
    let mut sums = BTreeMap::<Total, Figure>::new();
    for (total, mean) in parts {
        let sum = sums.entry(total).or_default();
        *sum = *sum + mean;
    }
    sums
}

fn by_name(mut figures: Vec<(&str, Figure)>) -> Vec<(&str, Figure)> {
    figures.sort_by_key(|&(name, _)| name);
    figures
}

impl fmt::Debug for Odds<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Odds")
            .field("pays", &self.pays())
            .field("worth", &self.worth())
            .finish_non_exhaustive()
    }
}

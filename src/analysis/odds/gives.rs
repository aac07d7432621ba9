//! The figures of what rolls give.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use super::chances::{Chances, Event};
use super::draw::Name;
use super::estimate::Estimate;
use super::many_rolls::ManyRolls;
use super::means::{self, Total};
use super::settle::Settler;
use super::study::{Scope, Study};
use super::{Figure, Measure};
use crate::cards::Rarity;
use crate::filter::{CardRef, Catalogue};

/// What an entry or a table gives: in one roll, or in all those of
/// [`RewardTable::odds_over`](crate::RewardTable::odds_over).
pub struct Odds<'a> {
    pub(super) study: Rc<Study<'a>>,
    scope: Scope,
    /// Worked out at once, since the prices are only lent. All else is worked out when asked for.
    pub(super) means: BTreeMap<Total, Figure>,
    events: OnceCell<BTreeMap<Event, Estimate>>,
    /// Absent for one roll.
    many: Option<Box<ManyRolls>>,
}

impl<'a> Odds<'a> {
    pub(super) fn of_one_roll(
        study: &Rc<Study<'a>>,
        scope: Scope,
        means: BTreeMap<Total, Figure>,
    ) -> Self {
        Self { study: Rc::clone(study), scope, means, events: OnceCell::new(), many: None }
    }

    pub(super) fn of_many_rolls(study: Rc<Study<'a>>, mut many: ManyRolls) -> Self {
        let means = std::mem::take(&mut many.means);
        Self { many: Some(Box::new(many)), ..Self::of_one_roll(&study, Scope::Table, means) }
    }

    /// The chance of any grant at all.
    pub fn pays(&self) -> Figure {
        let found = self.chances(|event| event == Event::AnyGrant).pop();
        found.map(|(_, chance)| chance).unwrap_or_default()
    }

    /// The mean total of gold, cards or the like.
    pub fn mean(&self, measure: Measure) -> Figure {
        self.means.get(&Total::Of(measure)).copied().unwrap_or_default()
    }

    /// Each total of gold, cards or the like that can come, from the least, with its chance.
    ///
    /// It is simulated, and then lists only the totals that came, also where there are too many to
    /// work out: over about 250,000 for one entry. It is empty for more rolls than can be simulated.
    pub fn distribution(&self, measure: Measure) -> Vec<(u64, Figure)> {
        match &self.many {
            Some(many) => self.study.distribution_over(many.rolls, measure),
            None => self.study.distribution(self.scope, measure),
        }
    }

    /// The mean worth in gold. A pack counts at its own price, not that of its cards.
    pub fn worth(&self) -> Figure {
        means::worth(&self.means)
    }

    /// Each rarity that can come, by name and from the lowest, with its mean number of cards and
    /// items. An item with no rarity is left out.
    pub fn rarity_names(&self) -> Vec<(&'a str, Figure)> {
        let tiers = &self.catalogue().tiers;
        self.means_of(
            |total| if let Total::OfTier(tier) = total { Some(tiers.name(tier)) } else { None },
        )
    }

    /// As [`rarity_names`](Self::rarity_names), with all of a game's own rarities as `Unrated`.
    pub fn rarities(&self) -> Vec<(Rarity, Figure)> {
        let tiers = &self.catalogue().tiers;
        let rarity =
            |total| if let Total::OfTier(tier) = total { Some(tiers.rarity(tier)) } else { None };
        let mut sums = BTreeMap::<Rarity, Figure>::new();
        for (rarity, mean) in self.means_of(rarity) {
            sums.entry(rarity).and_modify(|sum| *sum = *sum + mean).or_insert(mean);
        }
        sums.into_iter().collect()
    }

    /// Each variant that can come, by name, with its mean number of cards and items.
    pub fn variants(&self) -> Vec<(&'a str, Figure)> {
        let label = |label| self.catalogue().label(label);
        by_name(self.means_of(|total| {
            if let Total::OfVariant(it) = total { Some(label(it)) } else { None }
        }))
    }

    /// Each custom reward that can come, by name, with its mean amount.
    pub fn customs(&self) -> Vec<(&'a str, Figure)> {
        let label = |label| self.catalogue().label(label);
        by_name(
            self.means_of(
                |total| if let Total::Custom(it) = total { Some(label(it)) } else { None },
            ),
        )
    }

    /// Each card that can come, by name, with its chance of at least one copy in any printing,
    /// loose or in a pack.
    pub fn cards(&self) -> Vec<(CardRef<'a>, Figure)> {
        let catalogue = self.catalogue();
        let Some(many) = &self.many else {
            let cards = self.study.cards(self.scope, Chances::EveryCard).into_iter();
            return cards.map(|odds| (catalogue.card_ref(odds.printing), odds.chance)).collect();
        };
        let card = |(event, &chance): (&Event, _)| match event {
            Event::Name(Name::Card(card)) => {
                Some((catalogue.card_ref(many.printings[card]), chance))
            }
            _ => None,
        };
        many.chances.iter().filter_map(card).collect()
    }

    /// Each item that can come, by name, with its chance of at least one copy.
    pub fn items(&self) -> Vec<(&'a str, Figure)> {
        let item = |(event, chance)| match event {
            Event::Name(name) => Some((name.as_str(self.catalogue()), chance)),
            Event::AnyGrant => None,
        };
        let chances = self.chances(|event| matches!(event, Event::Name(Name::Item(_))));
        by_name(chances.into_iter().filter_map(item).collect())
    }

    pub(super) fn events(&self) -> &BTreeMap<Event, Estimate> {
        self.events.get_or_init(|| self.study.events(self.scope))
    }

    /// Of the events that can happen and are `wanted`, cards aside.
    fn chances(&self, wanted: impl Fn(Event) -> bool) -> Vec<(Event, Figure)> {
        if let Some(many) = &self.many {
            let all = many.chances.iter().map(|(&event, &chance)| (event, chance));
            return all.filter(|&(event, _)| wanted(event)).collect();
        }
        let settler = Settler::new(&self.study, self.scope);
        let mut chances = Vec::new();
        for (&event, estimate) in self.events().iter().filter(|&(&event, _)| wanted(event)) {
            chances.push((event, settler.settle(event, estimate.figure, estimate.is_dependent)));
        }
        chances.retain(|(_, chance)| chance.value() > 0.0);
        chances
    }

    fn means_of<K>(&self, key: impl Fn(Total) -> Option<K>) -> Vec<(K, Figure)> {
        self.means.iter().filter_map(|(&total, &mean)| Some((key(total)?, mean))).collect()
    }

    fn catalogue(&self) -> &'a Catalogue {
        self.study.table.resolver.catalogue()
    }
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

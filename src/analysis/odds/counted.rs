//! What a distribution or a goal counts among a roll's grants.

use super::Measure;
use super::draw::{Name, Prize};
use super::memory::EntrySet;
use super::model::Model;
use crate::filter::{Catalogue, Label, Tier};
use crate::resolve::entry::{Entry, Payout, visit_all};
use crate::resolve::loot::{Contents, Paid, Won};

#[derive(Clone, PartialEq)]
pub(super) enum Counted {
    Measure(Measure),
    Custom(Label),
    /// Copies of any of these, in packs too.
    Names(Vec<Name>),
    /// Cards and items of a rarity, in packs too.
    Tier(Tier),
    /// At least 1 if there is any grant.
    Anything,
}

impl Counted {
    pub(super) fn has_points(&self, payout: &Payout) -> bool {
        match (self, payout) {
            (Self::Custom(wanted), Payout::Custom(name)) => wanted == name,
            (Self::Measure(Measure::Gold), Payout::Gold)
            | (Self::Measure(Measure::Life), Payout::Life)
            | (Self::Measure(Measure::Shards), Payout::Shards)
            | (Self::Anything, Payout::Gold | Payout::Life | Payout::Shards | Payout::Custom(_)) => {
                true
            }
            _ => false,
        }
    }

    pub(super) fn has_packs(&self) -> bool {
        matches!(self, Self::Anything | Self::Measure(Measure::Packs))
    }

    /// Whether it has every card, or every item, as `measure` says.
    pub(super) fn has_all(&self, measure: Measure) -> bool {
        *self == Self::Anything || *self == Self::Measure(measure)
    }

    pub(super) fn has_prize(&self, prize: Prize, catalogue: &Catalogue) -> bool {
        match (self, prize) {
            (_, Prize::UnknownItem { .. }) => false,
            (Self::Names(names), _) => names.contains(&prize.name(catalogue)),
            (Self::Tier(tier), _) => prize.tier(catalogue) == *tier,
            (_, Prize::Card(_)) => self.has_all(Measure::Cards),
            (_, Prize::Item(_)) => self.has_all(Measure::Items),
        }
    }

    /// How much of it a grant is.
    pub(super) fn amount_in(&self, paid: Paid, contents: &Contents, catalogue: &Catalogue) -> u64 {
        match (self, paid.won) {
            (Self::Anything, _) | (Self::Measure(Measure::Packs), Won::Pack(_) | Won::Deck(_)) => 1,
            (Self::Measure(Measure::Gold), Won::Gold(amount))
            | (Self::Measure(Measure::Life), Won::Life(amount))
            | (Self::Measure(Measure::Shards), Won::Shards(amount)) => amount,
            (Self::Custom(wanted), Won::Custom(name, amount)) if *wanted == name => amount,
            _ => {
                contents.prizes(paid).filter(|&(prize, _)| self.has_prize(prize, catalogue)).count()
                    as u64
            }
        }
    }

    /// The table's entries, at any level, that can give some of it themselves.
    pub(super) fn givers(&self, models: &[Model<'_>]) -> EntrySet {
        let mut givers = EntrySet::default();
        visit_all(models[0].entries, |entry| {
            let decks = if entry.draws_from_deck() { models.len() } else { 1 };
            if models[..decks].iter().any(|model| self.comes_from(entry, model)) {
                givers.insert(entry);
            }
        });
        givers
    }

    fn comes_from(&self, entry: &Entry, model: &Model<'_>) -> bool {
        let has = |prize: Prize| self.has_prize(prize, model.catalogue);
        match &entry.payout {
            Payout::Pack(pack) => {
                self.has_packs() || pack.cards.iter().any(|&card| has(card.into()))
            }
            Payout::Boosters(boosters) => {
                let mut cards = boosters.iter().flat_map(|booster| &booster.printings);
                self.has_packs() || cards.any(|&card| has(card.into()))
            }
            payout => {
                self.has_points(payout)
                    || payout.widest_pool(&model.context, model.catalogue).into_iter().any(has)
            }
        }
    }
}

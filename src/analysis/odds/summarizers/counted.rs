//! What a distribution or a goal counts among a roll's grants.

use crate::analysis::odds::measure::Measure;
use crate::analysis::odds::model::{Collection, EntrySet, Model, models_for};
use crate::filter::{Catalogue, Label, Tier};
use crate::resolve::entry::{Entry, Payout, visit_all};
use crate::resolve::loot::{Contents, Paid, Won};
use crate::resolve::pool::{Name, Prize};

#[derive(Clone, PartialEq)]
pub(crate) enum Counted {
    Measure(Measure),
    Custom(Label),
    /// The copies of any of these names count, in packs too.
    Names(Vec<Name>),
    /// The cards and items of a rarity count, in packs too.
    Tier(Tier),
    /// Every grant counts as at least 1.
    Anything,
}

impl Counted {
    pub(crate) fn has_points(&self, payout: &Payout) -> bool {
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

    pub(crate) fn has_packs(&self) -> bool {
        matches!(self, Self::Anything | Self::Measure(Measure::Packs))
    }

    /// Whether every card counts, or every item, as `measure` says.
    pub(crate) fn has_all(&self, measure: Measure) -> bool {
        *self == Self::Anything || *self == Self::Measure(measure)
    }

    pub(crate) fn has_prize(&self, prize: Prize, catalogue: &Catalogue) -> bool {
        match (self, prize) {
            (_, Prize::UnknownItem { .. }) => false,
            (Self::Names(names), _) => names.contains(&prize.name(catalogue)),
            (Self::Tier(tier), _) => prize.tier(catalogue) == *tier,
            (_, Prize::Card(_)) => self.has_all(Measure::Cards),
            (_, Prize::Item(_)) => self.has_all(Measure::Items),
        }
    }

    /// Returns how much a grant adds to the count.
    pub(crate) fn amount_in(&self, paid: Paid, contents: &Contents, catalogue: &Catalogue) -> u64 {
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

    /// Returns the table's entries, at any level, whose own grants can count.
    pub(crate) fn givers(&self, models: &[Model<'_>]) -> EntrySet {
        let mut givers = EntrySet::default();
        visit_all(models[0].entries, |entry| {
            if models_for(entry, models).iter().any(|model| self.comes_from(entry, model)) {
                givers.insert(entry.id());
            }
        });
        givers
    }

    fn comes_from(&self, entry: &Entry, model: &Model<'_>) -> bool {
        let has = |prize: Prize| self.has_prize(prize, model.catalogue);
        let payout = &entry.payout;
        let is_pack = matches!(payout, Payout::Pack(_) | Payout::Boosters(_));
        self.has_points(payout)
            || (is_pack && self.has_packs())
            || payout.packed_cards().map(Prize::Card).any(has)
            || model.widest_pool(entry).into_iter().any(has)
    }
}

/// What a player still lacks of a goal.
#[derive(Clone)]
pub(crate) enum Target {
    Amount { counted: Counted, missing: u64 },
    Collection(Collection),
}

impl Target {
    /// Returns what the transitions of a chain must gain. A whole collection counts as 1.
    pub(crate) fn gain_needed(&self) -> u64 {
        match self {
            Self::Amount { missing, .. } => *missing,
            Self::Collection(collection) => (!collection.missing.is_empty()).into(),
        }
    }

    /// Takes one roll's grants off what is missing.
    pub(crate) fn take_off(&mut self, contents: &Contents, catalogue: &Catalogue) {
        for &paid in &contents.grants {
            match self {
                Self::Amount { counted, missing } => {
                    *missing = missing.saturating_sub(counted.amount_in(paid, contents, catalogue));
                }
                Self::Collection(Collection { missing }) => {
                    for name in contents.prizes(paid).map(|(prize, _)| prize.name(catalogue)) {
                        if let Some(copies @ 2..) = missing.remove(&name) {
                            missing.insert(name, copies - 1);
                        }
                    }
                }
            }
        }
    }
}

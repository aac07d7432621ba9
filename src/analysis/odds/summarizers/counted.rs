//! What a distribution or a goal counts among a roll's grants.

use rustc_hash::FxHashMap;

use crate::analysis::odds::measure::Measure;
use crate::analysis::odds::model::{
    Collection, Condition, Conditions, Draw, EntrySet, Interest, Made, Model, Sample, models_for,
};
use crate::filter::{Catalogue, Label};
use crate::resolve::entry::{Entry, Payout, visit_loose, visit_parts};
use crate::resolve::loot::{Contents, Copies, Paid, Won};
use crate::resolve::pool::{Name, Prize};

#[derive(Clone)]
pub(crate) enum Counted {
    Measure(Measure),
    Custom(Label),
    /// The copies of the cards and items that meet the conditions count, in packs too.
    Matching(Conditions),
    /// Every grant counts as at least 1.
    Anything,
}

/// The slots of a draw whose picks add to a count alike.
pub(super) struct Alike<'d> {
    pub(super) slots: u64,
    /// The probability that the first pick lands on one of them.
    pub(super) chance: f64,
    /// What such a pick may become that counts.
    pub(super) counting: Vec<&'d Made>,
    /// The probability that it becomes anything else.
    pub(super) rest: f64,
}

impl Counted {
    pub(crate) fn name(name: Name) -> Self {
        Self::Matching(Conditions(vec![Condition::Named(vec![name])]))
    }

    pub(crate) fn interest(&self) -> Interest<'_> {
        if let Self::Matching(conditions) = self {
            conditions.interest()
        } else {
            Interest::default()
        }
    }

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
    fn has_all(&self, measure: Measure) -> bool {
        matches!(self, Self::Anything) || matches!(self, Self::Measure(own) if *own == measure)
    }

    /// Whether some copy of `prize` may count.
    pub(crate) fn admits(&self, prize: Prize, catalogue: &Catalogue) -> bool {
        match (self, prize) {
            (_, Prize::UnknownItem { .. }) => false,
            (Self::Matching(conditions), _) => conditions.admit(prize, catalogue),
            (_, Prize::Card(_)) => self.has_all(Measure::Cards),
            (_, Prize::Item(_)) => self.has_all(Measure::Items),
        }
    }

    /// Whether every copy counts of a prize that it admits.
    pub(crate) fn goes_by_prize(&self) -> bool {
        !matches!(self, Self::Matching(conditions) if !conditions.are_fixed())
    }

    fn has(&self, sample: Sample<'_>, catalogue: &Catalogue) -> bool {
        match self {
            Self::Matching(conditions) => conditions.hold(sample, catalogue),
            _ => self.admits(sample.prize, catalogue),
        }
    }

    /// Returns a number that differs between prizes which count differently, loose or as parts.
    pub(super) fn distinction(&self, prize: Prize, catalogue: &Catalogue) -> u64 {
        match self {
            Self::Matching(conditions) if !matches!(prize, Prize::UnknownItem { .. }) => {
                conditions.signature(prize, catalogue)
            }
            _ => self.admits(prize, catalogue).into(),
        }
    }

    /// Sorts the slots of a draw that can add to the count. Also returns the probability of the others.
    pub(super) fn sort<'d>(&self, draw: &'d Draw, catalogue: &Catalogue) -> (Vec<Alike<'d>>, f64) {
        let alike = |prize: Option<Prize>, class: usize| {
            let of_pick = &draw.yields[class];
            let counts = |made: &&Made| prize.is_none_or(|it| self.has(made.sample(it), catalogue));
            let (counting, others): (Vec<_>, Vec<_>) = of_pick.made.iter().partition(counts);
            let rest = others.iter().fold(of_pick.lost, |sum, made| sum + made.probability);
            Alike { slots: 0, chance: 0.0, counting, rest }
        };
        if draw.prizes.is_empty() && self.has_all(draw.measure) {
            return (vec![Alike { chance: 1.0, ..alike(None, 0) }], 0.0);
        }

        let mut sorts = Vec::new();
        let mut positions = FxHashMap::default();
        let mut others = 0.0;
        for (position, &(prize, chance)) in draw.prizes.iter().enumerate() {
            if !self.admits(prize, catalogue) {
                others += chance;
                continue;
            }
            let class = draw.class_at(position);
            let key = (class, self.distinction(prize, catalogue));
            let position = *positions.entry(key).or_insert(sorts.len());
            if position == sorts.len() {
                sorts.push(alike(Some(prize), class));
            }
            sorts[position].slots += 1;
            sorts[position].chance += chance;
        }
        others +=
            sorts.extract_if(.., |it| it.counting.is_empty()).map(|it| it.chance).sum::<f64>();
        (sorts, others)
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
                let (mut numbers, mut found) = (&[][..], 0);
                if let Won::RolledItem(position) = paid.won {
                    let rolled = &contents.rolled;
                    numbers = rolled.numbers_of(&rolled.items[position as usize]);
                    for part in rolled.descendants(position) {
                        found |= self.interest().found_in(Prize::Item(part.name), catalogue);
                    }
                }
                let counts = |&Copies { prize, variant, .. }: &Copies| {
                    self.has(Sample { prize, variant, numbers, found }, catalogue)
                };
                contents.prizes(paid).filter(counts).map(|copies| copies.count).sum()
            }
        }
    }

    /// Returns the table's entries, at any level, whose own grants can count, or that give a part
    /// which is sought.
    pub(crate) fn givers(&self, models: &[Model<'_>]) -> EntrySet {
        let mut givers = EntrySet::default();
        visit_loose(models[0].entries, |entry| {
            if models_for(entry, models).iter().any(|model| self.comes_from(entry, model)) {
                givers.insert(entry.id());
            }
        });
        if self.interest().has_parts() {
            let model = &models[0];
            let is_sought = |part| self.interest().found_in(part, model.catalogue) != 0;
            visit_parts(model.entries, |entry| {
                givers.extend(
                    model.widest_pool(entry).into_iter().any(is_sought).then(|| entry.id()),
                );
            });
        }
        givers
    }

    fn comes_from(&self, entry: &Entry, model: &Model<'_>) -> bool {
        let has = |prize: Prize| self.admits(prize, model.catalogue);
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
                    for Copies { prize, count, .. } in contents.prizes(paid) {
                        let name = prize.name(catalogue);
                        let lacking = u64::from(missing.remove(&name).unwrap_or(0));
                        if lacking > count {
                            missing.insert(name, (lacking - count) as u32);
                        }
                    }
                }
            }
        }
    }
}

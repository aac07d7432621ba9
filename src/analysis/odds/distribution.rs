//! The chance of each total of gold, cards and so on.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::amount::Amount;
use super::model::Model;
use super::outlook::Total;
use super::simulate::{for_each_total, simulate};
use super::{Figure, Measure};
use crate::resolve::entry::{Entry, Limits, Payout};

/// Pairs of totals that may be multiplied out before simulating is the better way.
const BUDGET: u64 = 4_000_000;

/// Each possible total with its chance, in no order.
type Chances = FxHashMap<u64, f64>;

/// Each total that a roll can give, with its chance, from the least.
pub(super) fn distribution(
    model: &Model<'_>,
    entry: Option<usize>,
    measure: Measure,
    effort: f64,
) -> Vec<(u64, Figure)> {
    let entries = &model.table.entries;
    let entries = entry.map_or(&entries[..], |entry| &entries[entry..=entry]);
    if let Some(chances) = (Convolver { model, measure, budget: BUDGET }).sequence(entries, false) {
        let sorted: BTreeMap<_, _> =
            chances.into_iter().filter(|&(_, chance)| chance > 0.0).collect();
        return sorted.into_iter().map(|(total, chance)| (total, Figure::exact(chance))).collect();
    }
    let mut seen: BTreeMap<u64, u32> = BTreeMap::new();
    let rolls = simulate(model.table, model.context, effort, |loot| {
        let mut sum = 0_u64;
        for paid in loot
            .contents
            .grants
            .iter()
            .filter(|paid| entry.is_none_or(|at| at == paid.entry as usize))
        {
            for_each_total(paid.won, &loot.contents, |total, amount| {
                sum = sum.saturating_add(if total == Total::Of(measure) { amount } else { 0 });
            });
        }
        *seen.entry(sum).or_default() += 1;
    });
    seen.into_iter().map(|(total, hits)| (total, Figure::share(hits, rolls))).collect()
}

/// Its methods return `None` where there is no closed form, or the budget has run out.
struct Convolver<'a> {
    model: &'a Model<'a>,
    measure: Measure,
    budget: u64,
}

impl Convolver<'_> {
    fn sequence(&mut self, entries: &[Entry], repeats: bool) -> Option<Chances> {
        entries.iter().try_fold(certain(0), |so_far, entry| {
            let next = self.entry(entry, repeats)?;
            self.sum(&so_far, &next)
        })
    }

    fn entry(&mut self, entry: &Entry, repeats: bool) -> Option<Chances> {
        let rate = self.model.pass_rate(entry);
        let passed = if rate > 0.0 { self.once_passed(entry, repeats)? } else { certain(0) };
        if passed == certain(0) {
            return Some(passed);
        }
        let mut chances = Chances::from_iter([(0, 1.0 - rate)]);
        mix_in(&mut chances, &passed, rate);
        (!self.model.is_entangled(entry, repeats)).then_some(chances)
    }

    fn once_passed(&mut self, entry: &Entry, repeats: bool) -> Option<Chances> {
        let amount = Amount::of(entry, self.model.context);
        let repeats = repeats || amount.most > 1;
        let one = match &entry.payout {
            Payout::Group(entries) => self.sequence(entries, repeats)?,
            Payout::OneOf(choice) => {
                let mut one = Chances::default();
                for (entry, share) in self.model.options(choice) {
                    mix_in(&mut one, &self.entry(entry, repeats)?, share);
                }
                if one.keys().all(|&total| total == 0) {
                    return Some(certain(0));
                }
                Some(one).filter(|_| !choice.unique || amount.most <= 1)?
            }
            payout => return self.leaf(payout, amount),
        };
        self.repeated(&one, amount)
    }

    fn leaf(&mut self, payout: &Payout, amount: Amount) -> Option<Chances> {
        let modifiers = self.model.context.modifiers;
        match (payout, self.measure) {
            (Payout::Gold, Measure::Gold) => self.mapped(amount, |drawn| modifiers.gold(drawn)),
            (Payout::Life, Measure::Life) | (Payout::Shards, Measure::Shards) => {
                self.mapped(amount, |drawn| drawn)
            }
            (Payout::Boosters(_) | Payout::Pack(_), Measure::Packs) => {
                self.mapped(amount, |drawn| drawn)
            }
            (Payout::Pack(pack), Measure::Cards) => Some(certain(pack.cards.len() as u64)),
            (Payout::Boosters(boosters), Measure::Cards) => {
                let mut one = Chances::default();
                for booster in boosters {
                    let size = booster.slots.iter().map(|slot| u64::from(slot.count)).sum();
                    mix_in(&mut one, &certain(size), 1.0 / boosters.len() as f64);
                }
                self.repeated(&one, amount)
            }
            (Payout::Cards { .. } | Payout::DeckCards(..), Measure::Cards) => {
                let draw = self.model.draw(payout)?;
                self.spend(draw.slots.len() as u64)?;
                let names = draw.slots.iter().map(|&(slot, _)| self.model.catalogue.card_of(slot));
                self.picks(distinct(names), draw.limits, amount)
            }
            (Payout::Items(slots, limits), Measure::Items) => {
                let known = slots.iter().filter(|slot| slot.fault.is_none()).count() as f64
                    / slots.len() as f64;
                if known == 1.0 {
                    return self.picks(
                        distinct(slots.iter().map(|slot| slot.name)),
                        *limits,
                        amount,
                    );
                }
                let one = Chances::from_iter([(0, 1.0 - known), (1, known)]);
                self.repeated(&one, amount).filter(|_| *limits == Limits::default())
            }
            _ => Some(certain(0)),
        }
    }

    fn picks(&mut self, names: u64, limits: Limits, amount: Amount) -> Option<Chances> {
        let most = if limits.unique || names == 0 { names } else { u64::MAX };
        self.mapped(amount, |drawn| drawn.min(most)).filter(|_| limits.max_owned.is_none())
    }

    fn mapped(&mut self, amount: Amount, total: impl Fn(u64) -> u64) -> Option<Chances> {
        self.spend((amount.most - amount.least + 1).saturating_mul(16))?;
        let mut chances = Chances::default();
        for drawn in amount.least..=amount.most {
            *chances.entry(total(drawn)).or_default() += 1.0 / amount.values();
        }
        Some(if chances.len() == 1 { certain(total(amount.least)) } else { chances })
    }

    /// The sum of as many independent `one`s as the amount.
    fn repeated(&mut self, one: &Chances, amount: Amount) -> Option<Chances> {
        if let (1, Some(&each)) = (one.len(), one.keys().next()) {
            return self.mapped(amount, |times| times.saturating_mul(each));
        }
        let (mut chances, mut so_far) = (Chances::default(), certain(0));
        for times in 0..=amount.most {
            if times > 0 {
                so_far = self.sum(&so_far, one)?;
            }
            if times >= amount.least {
                mix_in(&mut chances, &so_far, 1.0 / amount.values());
            }
        }
        Some(chances)
    }

    fn sum(&mut self, a: &Chances, b: &Chances) -> Option<Chances> {
        self.spend(a.len() as u64 * b.len() as u64)?;
        let mut sums = Chances::default();
        for (&first, &chance) in a {
            for (&second, &other_chance) in b {
                *sums.entry(first.saturating_add(second)).or_default() += chance * other_chance;
            }
        }
        Some(sums)
    }

    fn spend(&mut self, work: u64) -> Option<()> {
        self.budget = self.budget.checked_sub(work)?;
        Some(())
    }
}

fn certain(total: u64) -> Chances {
    Chances::from_iter([(total, 1.0)])
}

fn mix_in(chances: &mut Chances, part: &Chances, share: f64) {
    part.iter().for_each(|(&total, &chance)| *chances.entry(total).or_default() += chance * share);
}

fn distinct<T: Ord>(names: impl Iterator<Item = T>) -> u64 {
    names.collect::<std::collections::BTreeSet<_>>().len() as u64
}

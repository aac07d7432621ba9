//! Drawing cards and items under `unique`, `maxOwned` and `rarityWeights`.

use super::urn::{Urn, Verdict};
use super::{Roll, Scratch};
use crate::filter::{Catalogue, Label, PrintingIx};
use crate::resolve::entry::{ItemSlot, Limits, Tiers};
use crate::resolve::loot::{Contents, Paid, ShortfallRecord, Won};
use crate::resolve::{Holdings, ShortfallCause};
use crate::rng::RandomSource;

/// What the limits count: a card in any printing, or an item.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Thing {
    Card(usize),
    Item(Label),
}

pub(super) trait Slot: Copy {
    fn thing(self, catalogue: &Catalogue) -> Thing;

    fn owned(self, holdings: &dyn Holdings, catalogue: &Catalogue) -> u32;

    /// The grant, or why there is none.
    fn won(self) -> Result<Won, Label>;
}

impl Slot for PrintingIx {
    fn thing(self, catalogue: &Catalogue) -> Thing {
        Thing::Card(catalogue.card_of(self))
    }

    fn owned(self, holdings: &dyn Holdings, catalogue: &Catalogue) -> u32 {
        holdings.card_copies(catalogue.card_ref(self))
    }

    #[inline]
    fn won(self) -> Result<Won, Label> {
        Ok(Won::Card(self))
    }
}

impl Slot for ItemSlot {
    fn thing(self, _: &Catalogue) -> Thing {
        Thing::Item(self.name)
    }

    fn owned(self, holdings: &dyn Holdings, catalogue: &Catalogue) -> u32 {
        holdings.item_copies(catalogue.label(self.name))
    }

    #[inline]
    fn won(self) -> Result<Won, Label> {
        self.fault.map_or(Ok(Won::Item(self.name)), Err)
    }
}

impl<R: RandomSource + ?Sized> Roll<'_, '_, R> {
    /// `may_repeat` says whether two slots can hold the same thing.
    #[inline(never)]
    pub(super) fn draw_limited<S: Slot>(
        &mut self,
        slots: &[S],
        tiers: Tiers,
        may_repeat: bool,
        limits: Limits,
        amount: u64,
    ) {
        if limits.max_owned.is_some() {
            self.update_tally();
        }
        let (catalogue, holdings) = (self.catalogue, self.context.holdings);
        let Scratch { moved, taken, tally, .. } = &mut *self.scratch;
        let (urn, draws) = (Urn::new(tiers, moved), Draws { slots, amount, entry: self.entry });
        // Where nothing can be refused, a loop that knows the verdict is much quicker.
        let granted = match (limits.max_owned, limits.unique) {
            (None, false) => return draws.make(urn, |_| Verdict::Grant, self.rng, self.contents),
            (None, true) if !may_repeat => {
                return draws.make(urn, |_| Verdict::GrantOnce, self.rng, self.contents);
            }
            (_, true) => Verdict::GrantOnce,
            (_, false) => Verdict::Grant,
        };
        taken.clear();
        let judge = |slot: S| {
            if let Some(most) = limits.max_owned {
                let owned = holdings.map_or(0, |holdings| slot.owned(holdings, catalogue));
                let granted = tally.get(&slot.thing(catalogue)).copied().unwrap_or(0);
                if owned.saturating_add(granted) >= most {
                    return Verdict::Refuse;
                }
            }
            if limits.unique && may_repeat && !taken.insert(slot.thing(catalogue)) {
                return Verdict::Refuse;
            }
            if limits.max_owned.is_some() {
                *tally.entry(slot.thing(catalogue)).or_default() += 1;
            }
            granted
        };
        draws.make(urn, judge, self.rng, self.contents);
        if limits.max_owned.is_some() {
            self.tallied = self.contents.grants.len();
        }
    }

    /// Counts the grants made since the tally was last needed, as they too will be owned.
    fn update_tally(&mut self) {
        if self.tallied == 0 {
            self.scratch.tally.clear();
        }
        for paid in &self.contents.grants[self.tallied..] {
            let thing = match paid.won {
                Won::Card(printing) => printing.thing(self.catalogue),
                Won::Item(name) => Thing::Item(name),
                _ => continue,
            };
            *self.scratch.tally.entry(thing).or_default() += 1;
        }
    }
}

/// The draws that one entry owes.
struct Draws<'a, S> {
    slots: &'a [S],
    amount: u64,
    entry: u32,
}

impl<S: Slot> Draws<'_, S> {
    #[inline]
    fn make<R: RandomSource + ?Sized>(
        self,
        mut urn: Urn<'_>,
        mut judge: impl FnMut(S) -> Verdict,
        rng: &mut R,
        contents: &mut Contents,
    ) {
        let Self { slots, amount, entry } = self;
        let mut fall_short = |cause, missing, reason| {
            contents.shortfalls.push(ShortfallRecord { entry, cause, missing, reason });
        };
        for made in 0..amount {
            match urn.draw(rng, |at| judge(slots[at])).map(|at| slots[at].won()) {
                Some(Ok(won)) => contents.grants.push(Paid { entry, won }),
                Some(Err(reason)) => fall_short(ShortfallCause::UnknownItem, 1, Some(reason)),
                None => return fall_short(ShortfallCause::Exhausted, amount - made, None),
            }
        }
    }
}

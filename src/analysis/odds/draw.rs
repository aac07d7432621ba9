//! Drawing cards or items from a pool, as far as that has a closed form.
//!
//! A name of which the player already has the most is refused whenever it comes, which is the same
//! as not being in the pool. What is left is drawn in one of a few ways: see [`Method`].

use rustc_hash::FxHashSet;

use super::Measure;
use super::model::{DeckRole, Model, SOMETIMES};
use crate::filter::Label;
use crate::resolve::entry::{Amount, Entry};
use crate::resolve::pool::Rules;
pub(super) use crate::resolve::pool::{Limits, Name, Prize};
use crate::resolve::terms::PoolSpace;

/// The picks that one entry, or one part of a pack, makes from a pool that is not empty.
pub(super) struct Draw {
    /// Cards or items.
    pub(super) measure: Measure,
    /// Each with its chance in the first pick. It is empty for cards that no one asked to have listed.
    pub(super) prizes: Vec<(Prize, f64)>,
    /// Each but the plain one, with its chance.
    pub(super) variants: Vec<(Label, f64)>,
    pub(super) is_packed: bool,
    pub(super) limits: Limits,
    pub(super) method: Method,
    pub(super) count: Count,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Method {
    /// Every pick is like the first.
    Independent,
    /// No slot comes twice, and all are as likely, so each pick is as likely to be any one.
    EvenWithoutRepeats,
    /// Each pick is as likely to be any one, and a repeat is drawn again some times.
    EvenWithFewRepeats,
    /// A pick changes the chances of the next.
    Dependent,
}

/// How many grants a [`Draw`] makes, which is often known even where their names are not.
#[derive(Clone, Copy)]
pub(super) struct Count {
    /// The chance that a pick is not lost.
    pub(super) success: f64,
    /// The picks after which the pool has run out.
    pub(super) most_picks: u64,
    /// Whether the other two fields tell only part of it.
    pub(super) is_dependent: bool,
}

/// What a draw is asked under, besides its entry's own rules.
#[derive(Clone, Copy)]
pub(super) struct Asking {
    pub(super) amount: Amount,
    pub(super) is_distinct: bool,
    pub(super) lists_cards: bool,
}

impl Draw {
    /// Of loose `prizes`, each pick like the first, and none lost.
    pub(super) fn independent(prizes: Vec<(Prize, f64)>) -> Self {
        let is_of_cards = matches!(prizes.first(), None | Some((Prize::Card(_), _)));
        Self {
            measure: if is_of_cards { Measure::Cards } else { Measure::Items },
            prizes,
            variants: Vec::new(),
            is_packed: false,
            limits: Limits::default(),
            method: Method::Independent,
            count: Count { success: 1.0, most_picks: u64::MAX, is_dependent: false },
        }
    }

    /// The prizes but for items that the catalogue lacks.
    pub(super) fn granted(&self) -> impl Iterator<Item = (Prize, f64)> {
        self.prizes.iter().copied().filter(|(prize, _)| !matches!(prize, Prize::UnknownItem { .. }))
    }

    /// Whether a pick can find nothing to grant.
    pub(super) fn may_fall_short(&self, amount: Amount) -> bool {
        self.count.is_dependent || self.count.success < 1.0 || amount.most > self.count.most_picks
    }
}

impl Model<'_> {
    /// `None` unless the entry gives loose cards or items, and has some to give.
    pub(super) fn draw(&self, entry: &Entry, asking: Asking) -> Option<Draw> {
        let rules = entry.payout.rules()?;
        let is_deck_unknown = self.deck == DeckRole::StandIn && entry.draws_from_deck();
        if is_deck_unknown || (self.is_rough && self.picks_move(entry)) {
            return self.guessed_draw(entry, rules);
        }
        let mut space = PoolSpace::default();
        let pool =
            entry.payout.pool(&self.context, self.values, self.resolver, &mut space)?.ok()?;
        let is_of_items = entry.draws_items();
        if rules.is_plain && !is_of_items && !asking.is_distinct && !asking.lists_cards {
            return Some(Draw::independent(Vec::new()));
        }
        let limits = rules.limits;
        let prizes =
            pool.chances(|it| limits.max_owned.is_none_or(|cap| self.copies_owned(it) < cap));
        let variants = rules.variant_chances(self.values);
        let mut draw = Draw { variants, limits, ..Draw::independent(prizes) };
        let granted = draw.granted().count();
        if granted == 0 {
            return None;
        }
        // Only items can be unknown, and those are all as likely.
        draw.count.success = granted as f64 / draw.prizes.len() as f64;
        self.apply_limits(&mut draw, rules, asking, pool.is_even());
        Some(draw)
    }

    fn apply_limits(&self, draw: &mut Draw, rules: &Rules, asking: Asking, is_even: bool) {
        let avoids_repeats = rules.limits.unique && asking.amount.most > 1;
        if !avoids_repeats && !rules.reads_holdings() && !asking.is_distinct {
            return;
        }
        let names: FxHashSet<Name> =
            draw.prizes.iter().map(|it| it.0.name(self.catalogue)).collect();
        let reaches_cap = rules.limits.max_owned.is_some()
            && names.iter().any(|&name| self.dependencies.can_reach_a_cap(name));
        let may_close_names = reaches_cap || asking.is_distinct;
        let count = &mut draw.count;
        let has_even_names = is_even && names.len() == draw.prizes.len() && count.success == 1.0;
        if may_close_names || rules.if_owned.is_some() || (avoids_repeats && !has_even_names) {
            draw.method = Method::Dependent;
        } else if avoids_repeats {
            draw.method = Method::EvenWithoutRepeats;
        }
        if avoids_repeats {
            count.most_picks = names.len() as u64;
        }
        count.is_dependent = rules.if_owned.is_some()
            || (self.may_own_more && rules.reads_holdings())
            || (draw.method == Method::Dependent && count.success < 1.0)
            || (may_close_names && self.dependencies.can_exhaust(names.len()));
    }

    /// Has all that the entry may give, at chances that are only stand-ins.
    fn guessed_draw(&self, entry: &Entry, rules: &Rules) -> Option<Draw> {
        let slots = entry.payout.widest_pool(&self.context, self.catalogue);
        if slots.is_empty() {
            return None;
        }
        let each = 1.0 / slots.len() as f64;
        let mut draw = Draw::independent(slots.into_iter().map(|prize| (prize, each)).collect());
        let variants = rules.variants.iter().flat_map(|variants| variants.names.iter().flatten());
        draw.variants = variants.map(|&name| (name, SOMETIMES)).collect();
        draw.method = Method::Dependent;
        draw.count.is_dependent = true;
        Some(draw)
    }

    /// Whether a variable that some entry sets bears on what the entry's picks give.
    pub(super) fn picks_move(&self, entry: &Entry) -> bool {
        entry
            .formulas_of_picks()
            .iter()
            .any(|formula| self.dependencies.changes(formula.expression))
    }

    pub(super) fn copies_owned(&self, prize: Prize) -> u32 {
        prize.copies_in(self.context.holdings, self.catalogue)
    }
}

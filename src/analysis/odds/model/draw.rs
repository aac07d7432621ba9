//! Drawing cards or items from a pool, as far as that has a closed form.
//!
//! A name of which the player already has the most is refused whenever it comes, which is the same
//! as not being in the pool. What is left is drawn in one of a few ways: see [`Method`].

use rustc_hash::FxHashSet;

use super::{DeckRole, Model, SOMETIMES};
use crate::analysis::odds::measure::Measure;
use crate::filter::Label;
use crate::resolve::entry::{Amount, Entry};
use crate::resolve::pool::{Limits, Name, Prize, Rules};
use crate::resolve::terms::PoolSpace;

/// The picks that one entry, or one part of a pack, makes from a pool that is not empty.
pub(crate) struct Draw {
    /// Whether the prizes are cards or items.
    pub(crate) measure: Measure,
    /// The prizes, each with its probability in the first pick. Cards are listed only on request.
    pub(crate) prizes: Vec<(Prize, f64)>,
    /// The variants other than the plain one, each with its probability.
    pub(crate) variants: Vec<(Label, f64)>,
    pub(crate) is_packed: bool,
    pub(crate) limits: Limits,
    pub(crate) method: Method,
    pub(crate) count: Count,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Method {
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
pub(crate) struct Count {
    /// The probability that a pick is not lost.
    pub(crate) success: f64,
    /// The number of picks after which the pool has run out.
    pub(crate) most_picks: u64,
    /// Whether the count depends on the names, so that the other fields are only stand-ins.
    pub(crate) is_dependent: bool,
}

/// What a draw depends on, besides its entry's own rules.
#[derive(Clone, Copy)]
pub(crate) struct DrawRequest {
    pub(crate) amount: Amount,
    pub(crate) is_distinct: bool,
    pub(crate) lists_cards: bool,
}

impl Draw {
    /// Returns a draw of loose `prizes` in which each pick is like the first, and none is lost.
    pub(crate) fn independent(prizes: Vec<(Prize, f64)>) -> Self {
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

    /// Returns the prizes, without the items that the catalogue lacks.
    pub(crate) fn granted(&self) -> impl Iterator<Item = (Prize, f64)> {
        self.prizes.iter().copied().filter(|(prize, _)| !matches!(prize, Prize::UnknownItem { .. }))
    }

    /// Whether a pick can find nothing to grant.
    pub(crate) fn may_fall_short(&self, amount: Amount) -> bool {
        self.count.is_dependent || self.count.success < 1.0 || amount.most > self.count.most_picks
    }
}

impl Model<'_> {
    /// Returns the entry's draw, if it gives loose cards or items and has some to give.
    pub(crate) fn draw(&self, entry: &Entry, request: DrawRequest) -> Option<Draw> {
        let rules = entry.payout.rules()?;
        let is_deck_unknown = self.deck == DeckRole::StandIn && entry.draws_from_deck();
        if is_deck_unknown || (self.is_rough && self.dependencies.picks_vary(entry)) {
            return self.guessed_draw(entry, rules);
        }
        let mut space = PoolSpace::default();
        let pool = self.pool(entry, &mut space)?;
        if rules.is_plain && !entry.draws_items() && !request.is_distinct && !request.lists_cards {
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
        self.apply_limits(&mut draw, rules, request, pool.is_even());
        Some(draw)
    }

    fn apply_limits(&self, draw: &mut Draw, rules: &Rules, request: DrawRequest, is_even: bool) {
        let avoids_repeats = rules.limits.unique && request.amount.most > 1;
        if !avoids_repeats && !rules.reads_holdings() && !request.is_distinct {
            return;
        }
        let names: FxHashSet<Name> =
            draw.prizes.iter().map(|it| it.0.name(self.catalogue)).collect();
        let reaches_cap = rules.limits.max_owned.is_some()
            && names.iter().any(|&name| self.dependencies.can_reach_a_cap(name));
        let may_close_names = reaches_cap || request.is_distinct;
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

    /// Returns a draw of all that the entry may give, at probabilities that are only stand-ins.
    fn guessed_draw(&self, entry: &Entry, rules: &Rules) -> Option<Draw> {
        let slots = self.widest_pool(entry);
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
}

//! Drawing cards or items from a pool, as far as that has a closed form.
//!
//! A name of which the player already has the most is refused whenever it comes, which is the same
//! as not being in the pool. What is left is drawn in one of a few ways: see [`Method`].

use rustc_hash::FxHashSet;

use super::{DeckRole, Model, Yield};
use crate::analysis::odds::measure::Measure;
use crate::analysis::odds::units::Units;
use crate::resolve::entry::Entry;
use crate::resolve::pool::{Name, Prize, Refusals, Rules};
use crate::resolve::terms::PoolSpace;

/// The picks that one entry, or one part of a pack, makes from a pool that is not empty.
pub(crate) struct Draw {
    /// Whether the prizes are cards or items.
    pub(crate) measure: Measure,
    /// The prizes, each with its probability in the first pick. Cards are listed only on request.
    pub(crate) prizes: Vec<(Prize, f64)>,
    /// What becomes of a pick, for each class of prizes.
    pub(crate) yields: Vec<Yield>,
    /// The class of each prize. It is empty if there is only one.
    pub(crate) classes: Vec<usize>,
    /// Whether an item gets numbers, a stack or parts. Only a question that asks for this is told.
    pub(crate) has_details: bool,
    /// The steps that the makeup of a pick can take.
    pub(crate) steps: u64,
    pub(crate) is_packed: bool,
    pub(crate) refusals: Refusals,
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
    /// A pick changes the chances of the next. The chances here are then stand-ins, and `walk/urn.rs`
    /// works out the real ones.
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
    pub(crate) most_picks: u64,
    pub(crate) is_distinct: bool,
    pub(crate) lists_cards: bool,
}

impl Draw {
    /// Returns a draw of loose `prizes` in which each pick is like the first, and none is lost.
    pub(crate) fn independent(prizes: Vec<(Prize, f64)>) -> Self {
        Self::yielding(prizes, Yield::plain(None))
    }

    /// As [`independent`](Self::independent), where every pick has this yield.
    pub(crate) fn yielding(prizes: Vec<(Prize, f64)>, of_pick: Yield) -> Self {
        let is_of_cards = matches!(prizes.first(), None | Some((Prize::Card(_), _)));
        Self {
            measure: if is_of_cards { Measure::Cards } else { Measure::Items },
            prizes,
            yields: vec![of_pick],
            classes: Vec::new(),
            has_details: false,
            steps: 0,
            is_packed: false,
            refusals: Refusals::default(),
            method: Method::Independent,
            count: Count { success: 1.0, most_picks: u64::MAX, is_dependent: false },
        }
    }

    /// Returns the prizes, each with its probability and its class, without the items that the catalogue
    /// lacks.
    pub(crate) fn granted(&self) -> impl Iterator<Item = (Prize, f64, usize)> {
        let all = self
            .prizes
            .iter()
            .enumerate()
            .map(|(at, &(prize, chance))| (prize, chance, self.class_at(at)));
        all.filter(|(prize, ..)| !matches!(prize, Prize::UnknownItem { .. }))
    }

    pub(crate) fn class_at(&self, position: usize) -> usize {
        self.classes.get(position).copied().unwrap_or(0)
    }

    /// Returns the prizes of each class.
    pub(crate) fn by_class(&self) -> Vec<Vec<(Prize, f64)>> {
        let mut all = vec![Vec::new(); self.classes.iter().max().map_or(0, |last| last + 1)];
        self.classes.iter().zip(&self.prizes).for_each(|(&class, &prize)| all[class].push(prize));
        all
    }

    /// Returns the mean over one pick of a `figure` of its yield, and whether that differs between prizes.
    pub(crate) fn mean_of(&self, figure: impl Fn(&Yield) -> f64) -> (f64, bool) {
        let figures = Vec::from_iter(self.yields.iter().map(figure));
        if figures.iter().all(|&it| it == figures[0]) {
            return (self.count.success * figures[0], false);
        }
        (self.granted().map(|(_, chance, class)| chance * figures[class]).sum(), true)
    }

    /// Returns the most copies that one pick can give.
    pub(crate) fn most_copies(&self) -> f64 {
        self.yields.iter().map(Yield::most_copies).max().unwrap_or(0) as f64
    }

    /// Whether picks that depend on one another shift a total, if the prizes `do_differ` in it or not.
    pub(crate) fn shifts(&self, do_differ: bool) -> bool {
        self.count.is_dependent || (do_differ && self.method == Method::Dependent)
    }

    /// Whether a pick can find nothing to grant.
    pub(crate) fn may_fall_short(&self, amount: &Units) -> bool {
        self.count.is_dependent || self.count.success < 1.0 || amount.most() > self.count.most_picks
    }
}

impl Model<'_> {
    /// Returns the entry's draw, if it gives loose cards or items and has some to give.
    pub(crate) fn draw(&self, entry: &Entry, request: DrawRequest) -> Option<Draw> {
        let rules = entry.payout.rules()?;
        let is_deck_unknown = self.deck == DeckRole::StandIn && entry.draws_from_deck();
        if is_deck_unknown || (self.is_rough && self.dependencies.picks_vary(entry)) {
            return self.guessed_draw(entry);
        }
        let mut space = PoolSpace::default();
        let pool = self.pool(entry, &mut space)?;
        if rules.is_plain
            && rules.makeup.is_none()
            && !entry.draws_items()
            && !request.is_distinct
            && !request.lists_cards
        {
            return Some(Draw::independent(Vec::new()));
        }
        // A grant can only close a name, so what is refused now stays refused for the whole roll.
        let refusals @ Refusals { unique: _, max_owned } = rules.refusals;
        let prizes = pool.chances(|it| max_owned.is_none_or(|cap| self.copies_owned(it) < cap));
        let mut draw = Draw { refusals, ..Draw::independent(prizes) };
        let granted = draw.granted().count();
        if granted == 0 {
            return None;
        }
        // Only items can be unknown, and those are all as likely.
        draw.count.success = granted as f64 / draw.prizes.len() as f64;
        self.apply_refusals(&mut draw, rules, request, pool.is_even());
        Some(draw)
    }

    fn apply_refusals(&self, draw: &mut Draw, rules: &Rules, request: DrawRequest, is_even: bool) {
        let avoids_repeats = rules.refusals.unique && request.most_picks > 1;
        if !avoids_repeats && !rules.reads_holdings() && !request.is_distinct {
            return;
        }
        let names: FxHashSet<Name> =
            draw.prizes.iter().map(|it| it.0.name(self.catalogue)).collect();
        let reaches_cap = rules.refusals.max_owned.is_some()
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
    fn guessed_draw(&self, entry: &Entry) -> Option<Draw> {
        let slots = self.widest_pool(entry);
        if slots.is_empty() {
            return None;
        }
        let each = 1.0 / slots.len() as f64;
        let mut draw = Draw::independent(slots.into_iter().map(|prize| (prize, each)).collect());
        draw.method = Method::Dependent;
        draw.count.is_dependent = true;
        Some(draw)
    }
}

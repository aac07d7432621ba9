//! The means of what a roll gives.
//!
//! Means add up however their parts depend on one another. So each total is kept apart, down to the
//! worth of each kind of grant, and only a total to which a dependent part adds is simulated. A rare
//! heap of gold is then counted exactly, though the cards beside it are sampled.

use rustc_hash::{FxHashMap, FxHashSet};

use super::estimate::Estimate;
use super::worth::{Appraiser, PickPrices};
use crate::analysis::odds::measure::Measure;
use crate::analysis::odds::model::{Draw, Interest, Made, Model, Yield};
use crate::analysis::odds::units::Units;
use crate::analysis::odds::walk::{Pack, Summarizer};
use crate::cards::Rarity;
use crate::filter::{Catalogue, Label, Tier};
use crate::resolve::Grant;
use crate::resolve::entry::Payout;
use crate::resolve::pool::Prize;

/// Something that adds up over a roll's grants.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Total {
    Of(Measure),
    /// The number of cards and items of one rarity.
    OfTier(Tier),
    OfVariant(Label),
    Custom(Label),
    /// The worth of cards counts only the loose ones, since a pack has its own price.
    WorthOf(Measure),
    WorthOfCustom(Label),
}

/// The mean of every total that can come.
pub(crate) type Totals = FxHashMap<Total, Estimate>;

pub(crate) struct Means<'a>(pub(crate) Appraiser<'a>);

impl Summarizer for Means<'_> {
    type Summary = Totals;

    fn nothing(&self) -> Totals {
        Totals::default()
    }

    fn points(&self, model: &Model<'_>, payout: &Payout, amount: &Units) -> Totals {
        let drawn = Estimate::exact(amount.mean(), amount.most() as f64);
        match payout {
            Payout::Gold => {
                let modifiers = model.context.modifiers;
                let most = modifiers.gold(amount.most()) as f64;
                let gold = Estimate::exact(amount.mean_paid(payout, modifiers), most);
                self.with_worth(Measure::Gold, gold, Grant::Gold(1))
            }
            Payout::Life => self.with_worth(Measure::Life, drawn, Grant::Life(1)),
            Payout::Shards => self.with_worth(Measure::Shards, drawn, Grant::Shards(1)),
            Payout::Custom(name) => {
                let one = Grant::Custom { name: model.catalogue.label(*name), amount: 1 };
                let worth = drawn.times(self.0.grant(one));
                totals([(Total::Custom(*name), drawn), (Total::WorthOfCustom(*name), worth)])
            }
            _ => Totals::default(),
        }
    }

    fn draw(&self, model: &Model<'_>, draw: &Draw, amount: &Units) -> Totals {
        let mut one = Totals::default();
        let mut add = |total, mean: f64, most, is_dependent| {
            let mut estimate = Estimate::exact(mean, most);
            if is_dependent {
                estimate.mark_dependent();
            }
            one.extend(totals([(total, estimate)]));
        };
        let most = draw.most_copies();
        let (copies, do_copies_differ) = draw.mean_of(Yield::mean_copies);
        add(Total::Of(draw.measure), copies, most, draw.shifts(do_copies_differ));

        let made = draw.yields.iter().flat_map(|of_pick| &of_pick.made);
        for variant in FxHashSet::from_iter(made.filter_map(|made| made.variant)) {
            let is_it = |made: &Made| f64::from(made.variant == Some(variant));
            let (copies, do_differ) = draw.mean_of(|of_pick| of_pick.mean_at(is_it));
            add(Total::OfVariant(variant.written), copies, most, draw.shifts(do_differ));
        }

        let of_class = Vec::from_iter(draw.yields.iter().map(Yield::mean_copies));
        let mut tiers = FxHashMap::<Option<Tier>, f64>::default();
        for (prize, chance, class) in draw.granted() {
            *tiers.entry(rated_tier(prize, model.catalogue)).or_default() +=
                chance * of_class[class];
        }
        for (&tier, &copies) in &tiers {
            if let Some(tier) = tier {
                add(
                    Total::OfTier(tier),
                    copies,
                    most,
                    draw.shifts(do_copies_differ || tiers.len() > 1),
                );
            }
        }

        if !draw.is_packed {
            let PickPrices { mean, highest, do_differ } = self.0.of_draw(draw);
            if draw.has_details && draw.measure == Measure::Items {
                // The game's own prices may go by anything in a grant, and must be shown real ones.
                add(Total::WorthOf(draw.measure), mean.max(1.0), highest, true);
            } else {
                add(Total::WorthOf(draw.measure), mean, highest, draw.shifts(do_differ));
            }
        }

        let mean_picks = amount.capped_mean(draw.count.most_picks);
        let most_picks = amount.most().min(draw.count.most_picks) as f64;
        for estimate in one.values_mut() {
            *estimate = estimate.repeated(mean_picks, most_picks);
        }
        one
    }

    fn pack(&self, pack: Pack<'_>) -> Totals {
        totals([
            (Total::Of(Measure::Packs), Estimate::certain(1.0)),
            (Total::WorthOf(Measure::Packs), Estimate::certain(self.0.pack(pack))),
        ])
    }

    fn and(&self, mut first: Totals, second: Totals) -> Totals {
        for (total, estimate) in second {
            first.entry(total).or_default().add(estimate);
        }
        first
    }

    fn scale(&self, summary: &mut Totals, share: f64) {
        summary.values_mut().for_each(|estimate| *estimate = estimate.repeated(share, 1.0));
    }

    fn mix_in(&self, mixed: &mut Totals, option: Totals, share: f64) {
        for (total, estimate) in option {
            mixed.entry(total).or_default().mix_in(estimate, share);
        }
    }

    fn repeat(&self, mut one: Totals, amount: &Units) -> Totals {
        for estimate in one.values_mut() {
            *estimate = estimate.repeated(amount.mean(), amount.most() as f64);
        }
        one
    }

    fn mark_dependent(&self, summary: &mut Totals) {
        summary.values_mut().for_each(Estimate::mark_dependent);
    }

    fn size(summary: &Totals) -> usize {
        summary.len()
    }

    fn interest(&self) -> Interest<'_> {
        Interest { conditions: &[], has_variants: true, has_details: self.0.own_prices.is_some() }
    }

    fn distinction(&self, _: &Model<'_>, prize: Prize) -> u64 {
        self.0.prize(prize, None).to_bits()
    }
}

impl Means<'_> {
    fn with_worth(&self, measure: Measure, amount: Estimate, one: Grant<'_>) -> Totals {
        let worth = amount.times(self.0.grant(one));
        totals([(Total::Of(measure), amount), (Total::WorthOf(measure), worth)])
    }
}

/// Collects the totals that can be above 0.
fn totals(parts: impl IntoIterator<Item = (Total, Estimate)>) -> Totals {
    parts.into_iter().filter(|(_, estimate)| estimate.figure.value() > 0.0).collect()
}

/// Returns the prize's tier, unless it is an item that has no rarity.
pub(crate) fn rated_tier(prize: Prize, catalogue: &Catalogue) -> Option<Tier> {
    let tier = prize.tier(catalogue);
    (matches!(prize, Prize::Card(_)) || tier != catalogue.tiers.of(Rarity::Unrated)).then_some(tier)
}

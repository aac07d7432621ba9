//! Boosters from every source: what opened packs hold, and what their odds say.

mod analysis;
mod corpus_forge;
mod corpus_mtgjson;
mod forge;
mod mtgjson;
mod own;
mod producer;
mod sheets;
#[path = "../support/mod.rs"]
mod support;

use std::collections::{BTreeMap, BTreeSet};

use spoils::analysis::{Figure, Odds};
use spoils::{
    BoosterKind, BoosterLayout, BoosterSheet, Card, CardRef, CardSet, Context, Grant, Loot,
    MemoryDatabase, Printing, Rarity, Resolver, RewardRng, RewardTable,
};

/// In standard errors. The tests make some ten thousand comparisons.
const TOLERANCE: f64 = 5.0;

/// The set NEW. `W1` to `G3` are three commons of each colour, `X1` and `X2` colourless commons,
/// `U-1` to `U-4` uncommons, `R-1` to `R-3` rares and `M-1` a mythic rare.
fn cards(kind: BoosterKind) -> MemoryDatabase {
    let card = |name: String, rarity| Card::new(name).printing(Printing::new("NEW", rarity));
    let mut cards = MemoryDatabase::new();
    for color in ["W", "U", "B", "R", "G"] {
        for number in 1..=3 {
            let common = card(format!("{color}{number}"), Rarity::Common);
            cards.insert(common.colors(color.parse().unwrap()));
        }
    }
    for (start, rarity, count) in [
        ("X", Rarity::Common, 2),
        ("U-", Rarity::Uncommon, 4),
        ("R-", Rarity::Rare, 3),
        ("M-", Rarity::MythicRare, 1),
    ] {
        (1..=count)
            .for_each(|number| cards.insert(card(format!("{start}{number}"), rarity.clone())));
    }
    cards.insert_set(CardSet::new("NEW").name("New Days").booster_kind("default", kind));
    cards
}

fn sheet(cards: &[(&str, u64)]) -> BoosterSheet {
    cards.iter().fold(BoosterSheet::new(), |sheet, &(name, weight)| sheet.card(name, weight))
}

fn one_slot(count: u32, sheet: BoosterSheet) -> BoosterKind {
    BoosterKind::new().sheet("only", sheet).layout(BoosterLayout::new(1).slot(count, "only"))
}

/// One pack of this kind, of [`cards`].
fn table(kind: BoosterKind) -> RewardTable {
    shop(&Resolver::new(&cards(kind)), "")
}

/// A `cardPackShop` with these further keys.
#[track_caller]
fn shop(resolver: &Resolver, keys: &str) -> RewardTable {
    support::compile(resolver, &format!(r#"{{"type": "cardPackShop", {keys}}}"#))
}

fn warnings(table: &RewardTable) -> Vec<&str> {
    table.warnings().iter().map(|warning| warning.message()).collect()
}

/// Shows `see` the cards of each of `times` packs.
fn for_packs(table: &RewardTable, times: usize, mut see: impl FnMut(&[CardRef<'_>])) {
    let (mut rng, mut loot) = (RewardRng::from_seed(1), Loot::new());
    for _ in 0..times {
        table.roll_into(&Context::new(), &mut rng, &mut loot);
        let Some(Grant::CardPack(pack)) = loot.iter().next() else { panic!("no pack in {loot}") };
        see(&pack.cards().collect::<Vec<_>>());
    }
}

/// The different packs among 500, each as its cards' names in order, with a `*` after a foil.
fn different_packs(table: &RewardTable) -> Vec<String> {
    let mut packs = BTreeSet::new();
    for_packs(table, 500, |pack| {
        let mark = |card: &CardRef<'_>| if card.variant() == Some("foil") { "*" } else { "" };
        let names: Vec<_> = pack.iter().map(|it| format!("{}{}", it.name(), mark(it))).collect();
        packs.insert(names.join(" "));
    });
    packs.into_iter().collect()
}

/// How much of each thing many packs held.
#[derive(Default)]
struct Tally {
    packs: f64,
    /// The sum of the amounts, and that of their squares.
    sums: BTreeMap<String, (f64, f64)>,
}

impl Tally {
    /// Counts `holds NAME` once for a pack, and `copies NAME`, `rarity NAME` and `variant NAME`
    /// for each card.
    fn of(table: &RewardTable, times: usize) -> Self {
        let mut tally = Self::default();
        for_packs(table, times, |pack| tally.add(pack));
        tally
    }

    fn add(&mut self, pack: &[CardRef<'_>]) {
        let mut amounts = BTreeMap::<String, f64>::new();
        for card in pack {
            amounts.insert(format!("holds {}", card.name()), 1.0);
            let variant = card.variant().map(|variant| format!("variant {variant}"));
            let always =
                [format!("copies {}", card.name()), format!("rarity {}", card.rarity_name())];
            for what in always.into_iter().chain(variant) {
                *amounts.entry(what).or_default() += 1.0;
            }
        }
        self.packs += 1.0;
        for (what, amount) in amounts {
            let (sum, squares) = self.sums.entry(what).or_default();
            *sum += amount;
            *squares += amount * amount;
        }
    }

    #[track_caller]
    fn assert_mean(&self, what: &str, expected: f64) {
        let (sum, squares) = self.sums.get(what).copied().unwrap_or_default();
        let mean = sum / self.packs;
        // No whole number with this mean varies less, however few came up.
        let least = expected.fract() * (1.0 - expected.fract());
        let error = ((squares / self.packs - mean * mean).max(least) / self.packs).sqrt();
        let allowed = TOLERANCE * error + 2.0 / self.packs;
        assert!((mean - expected).abs() <= allowed, "{what}: {mean}, and not {expected}");
    }

    /// Each figure is borne out, and nothing came that has none.
    #[track_caller]
    fn assert_bears_out(&self, odds: &Odds<'_>) {
        let figures = figures(odds);
        for (what, figure) in &figures {
            let mean = self.sums.get(what).map_or(0.0, |(sum, _)| sum / self.packs);
            let nearest = figure.interval().map(|it| mean.clamp(*it.start(), *it.end()));
            self.assert_mean(what, nearest.unwrap_or(figure.value()));
        }
        for what in self.sums.keys().filter(|what| !what.starts_with("copies")) {
            assert!(figures.contains_key(what), "`{what}` came unannounced");
        }
    }
}

/// Under the names that a [`Tally`] has for them.
fn figures(odds: &Odds<'_>) -> BTreeMap<String, Figure> {
    let cards = odds.cards().into_iter().map(|(card, it)| (format!("holds {}", card.name()), it));
    let rarities = odds.rarity_names().into_iter().map(|(name, it)| (format!("rarity {name}"), it));
    let variants = odds.variants().into_iter().map(|(name, it)| (format!("variant {name}"), it));
    cards.chain(rarities).chain(variants).collect()
}

fn figure(table: &RewardTable, what: &str) -> Figure {
    figures(&table.odds(&Context::new()).total)[what]
}

#[track_caller]
fn assert_exact(figure: Figure, expected: f64) {
    assert_eq!(figure.interval(), None, "{figure:?} should be exactly {expected}");
    assert!((figure.value() - expected).abs() < 1e-7, "{figure:?} is not {expected}");
}

/// All the odds are exact, and opened packs bear them out.
#[track_caller]
fn assert_exact_odds_hold(table: &RewardTable) {
    let odds = table.odds(&Context::new()).total;
    for (what, figure) in figures(&odds) {
        assert_eq!(figure.interval(), None, "{what}");
    }
    Tally::of(table, 5000).assert_bears_out(&odds);
}

//! What a sheet's switches and a kind's swaps do to opened packs, and to their odds.

use std::collections::BTreeSet;

use spoils::{BoosterKind, BoosterLayout, BoosterSheet, BoosterSwap, Colors, Context};

use crate::{
    Tally, assert_exact, assert_exact_odds_hold, different_packs, figure, for_packs, one_slot,
    sheet, table,
};

fn commons() -> BoosterSheet {
    BoosterSheet::new().rarity("common", 1)
}

#[test]
fn layouts_come_by_weight_and_only_a_foil_sheets_cards_are_foil() {
    let kind = BoosterKind::new()
        .sheet("plain", sheet(&[("X1", 1)]))
        .sheet("shiny", sheet(&[("X1", 3 << 40), ("M-1", 1 << 40)]).variant("foil"))
        .layout(BoosterLayout::new(2 << 40).slot(1, "plain").slot(0, "shiny"))
        .layout(BoosterLayout::new(1 << 40).slot(1, "shiny").slot(1, "plain"))
        .layout(BoosterLayout::new(0).slot(2, "shiny"));
    let table = table(kind);
    assert_eq!(different_packs(&table), ["M-1* X1", "X1", "X1* X1"]);
    assert_exact(figure(&table, "variant foil"), 1.0 / 3.0);
    assert_exact(figure(&table, "holds M-1"), 1.0 / 12.0);
    assert_exact_odds_hold(&table);
}

#[test]
fn a_printing_comes_twice_only_if_that_is_allowed_or_the_sheet_runs_out() {
    let pair = || sheet(&[("X1", 1), ("X2", 1)]);
    assert_eq!(different_packs(&table(one_slot(2, pair()))), ["X1 X2", "X2 X1"]);
    let lopsided = table(one_slot(2, sheet(&[("X1", 1 << 50), ("X2", 1)])));
    assert_eq!(different_packs(&lopsided), ["X1 X2"]);

    let allowed = table(one_slot(2, pair().allow_duplicates()));
    assert_eq!(different_packs(&allowed).len(), 4);
    assert_exact(figure(&allowed, "holds X1"), 0.75);

    let short = table(one_slot(3, pair()));
    assert_eq!(different_packs(&short), ["X1 X2 X1", "X1 X2 X2", "X2 X1 X1", "X2 X1 X2"]);
    assert_exact(figure(&short, "holds X1"), 1.0);
}

#[test]
fn a_few_different_weights_without_repeats_have_exact_odds() {
    let table = table(one_slot(2, sheet(&[("X1", 2), ("X2", 1), ("M-1", 1)])));
    // It is missed if the other light card comes first and the heavy one next, or the other way.
    assert_exact(figure(&table, "holds M-1"), 1.0 - (1.0 / 4.0 * 2.0 / 3.0 + 2.0 / 4.0 / 2.0));
    assert_exact_odds_hold(&table);
}

#[test]
fn many_different_weights_without_repeats_have_intervals_and_the_rest_stays_exact() {
    let names = ["W", "U", "B", "R", "G"].map(|it| [1, 2, 3].map(|number| format!("{it}{number}")));
    let uneven = names.iter().flatten().zip(1..).fold(sheet(&[]), |all, (it, n)| all.card(it, n));
    let kind = BoosterKind::new()
        .sheet("uneven", uneven)
        .sheet("rare", BoosterSheet::new().rarity("rare", 1).variant("foil"))
        .layout(BoosterLayout::new(1).slot(8, "uneven").slot(1, "rare"));
    let table = table(kind);
    assert!(figure(&table, "holds W1").interval().is_some());
    assert_exact(figure(&table, "holds R-1"), 1.0 / 3.0);
    assert_exact(figure(&table, "rarity common"), 8.0);
    assert_exact(figure(&table, "variant foil"), 1.0);
    Tally::of(&table, 5000).assert_bears_out(&table.odds(&Context::new()).total);
}

#[test]
fn a_fixed_sheet_comes_whole() {
    let table = table(one_slot(4, sheet(&[("X1", 3), ("M-1", 1)]).fixed().variant("foil")));
    assert_eq!(different_packs(&table), ["M-1* X1* X1* X1*"]);
    assert_exact(figure(&table, "rarity common"), 3.0);
    assert_exact_odds_hold(&table);
}

#[test]
fn balance_gives_each_colour_and_keeps_each_cards_mean() {
    // Drawing five by colour and the rest from all would give `X1` 2/12 of a copy, and not 7/21.
    let table = table(one_slot(7, commons().card("W1", 2).card("G1", 2).balance_colors()));
    for_packs(&table, 500, |pack| {
        for color in [Colors::WHITE, Colors::BLUE, Colors::BLACK, Colors::RED, Colors::GREEN] {
            assert!(pack.iter().any(|card| card.colors() == color), "{pack:?}");
        }
        assert_eq!(pack.iter().map(|card| card.name()).collect::<BTreeSet<_>>().len(), 7);
    });
    for (name, weight) in [("W1", 3.0), ("W2", 1.0), ("B1", 1.0), ("X1", 1.0)] {
        assert_exact(figure(&table, &format!("holds {name}")), 7.0 * weight / 21.0);
    }
    assert_exact_odds_hold(&table);
}

#[test]
fn balance_keeps_the_means_where_the_count_cannot_hold_each_colour() {
    for count in [1, 3, 5] {
        let table = table(one_slot(count, commons().balance_colors()));
        for name in ["holds W1", "holds X1"] {
            assert_exact(figure(&table, name), f64::from(count) / 17.0);
        }
        assert_exact_odds_hold(&table);
    }
}

#[test]
fn balance_gives_a_very_heavy_card_once_unless_duplicates_are_allowed() {
    let heavy = || commons().card("X1", 15).balance_colors();
    let once = Tally::of(&table(one_slot(8, heavy())), 2000);
    once.assert_mean("copies X1", 1.0);
    once.assert_mean("copies W1", 7.0 / 16.0);

    let often = table(one_slot(8, heavy().allow_duplicates()));
    Tally::of(&often, 2000).assert_mean("copies X1", 4.0);
    assert_exact_odds_hold(&often);
}

/// `W1`, a foil `W2` and `R-1`, with the sheets `in` and `other` for swaps.
fn swapped(incoming: &[(&str, u64)], other: &str, swap: BoosterSwap) -> Vec<String> {
    let kind = BoosterKind::new()
        .sheet("a", sheet(&[("W1", 1)]))
        .sheet("b", sheet(&[("W2", 1)]).variant("foil"))
        .sheet("c", sheet(&[("R-1", 1)]))
        .sheet("in", sheet(incoming))
        .sheet("other", sheet(&[(other, 1)]))
        .layout(BoosterLayout::new(1).slot(1, "a").slot(1, "b").slot(1, "c"));
    let table = table(kind.swap(swap));
    assert_exact_odds_hold(&table);
    different_packs(&table)
}

#[test]
fn a_swap_replaces_the_first_card_of_its_rarity_if_there_is_one() {
    let swap = || BoosterSwap::new("in");
    let all = swapped(&[("X1", 1), ("U-1", 1), ("M-1", 2)], "W2", swap());
    assert_eq!(all, ["W1 W2* M-1", "W1 W2* R-1", "X1 W2* R-1"]);
    assert_eq!(swapped(&[("X1", 1)], "W2", swap().among("other")), ["W1 X1* R-1"]);
    assert_eq!(swapped(&[("X1", 1)], "R-1", swap().unless("other")), ["W1 W2* R-1"]);
    assert_eq!(swapped(&[("X1", 1)], "R-2", swap().unless("other")), ["X1 W2* R-1"]);
}

#[test]
fn swaps_upon_swaps_and_balance_have_exact_odds() {
    let kind = BoosterKind::new()
        .sheet("common", commons().balance_colors())
        .sheet("uncommon", BoosterSheet::new().rarity("uncommon", 1))
        .sheet("rare", BoosterSheet::new().rarity("rare", 2).rarity("mythic", 1))
        .sheet("hero", sheet(&[("U-1", 1), ("M-1", 1), ("W1", 1)]))
        .sheet("guest", sheet(&[("X1", 3), ("U-2", 1)]))
        .layout(BoosterLayout::new(3).slot(4, "common").slot(2, "uncommon").slot(1, "rare"))
        .layout(BoosterLayout::new(1).slot(6, "common"))
        .swap(BoosterSwap::new("hero").unless("hero"))
        .swap(BoosterSwap::new("guest"));
    assert_exact_odds_hold(&table(kind));
}

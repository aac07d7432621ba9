//! `pool`, `find` and `until` look inside packs.

use spoils::analysis::{Admission, Goal, Having, Measure, find};
use spoils::{BoosterKind, BoosterLayout, BoosterSheet, BoosterSwap, Context, Places, Resolver};

use crate::support::newcomer;
use crate::{assert_exact, cards, figure, one_slot, sheet, shop, table};

/// Two of the four uncommons, and a rare or, once in seven, the mythic rare.
fn kind() -> BoosterKind {
    BoosterKind::new()
        .sheet("uncommon", BoosterSheet::new().rarity("uncommon", 1))
        .sheet("rare", BoosterSheet::new().rarity("rare", 2).rarity("mythic", 1))
        .layout(BoosterLayout::new(1).slot(2, "uncommon").slot(1, "rare"))
}

#[test]
fn the_odds_of_several_packs_add_up() {
    let table = shop(&Resolver::new(&cards(kind())), r#""count": 3"#);
    assert_exact(table.odds(&Context::new()).total.mean(Measure::Packs), 3.0);
    assert_exact(figure(&table, "rarity mythicrare"), 3.0 / 7.0);
    assert_exact(figure(&table, "holds U-1"), 7.0 / 8.0);
}

#[test]
fn a_pool_lists_what_a_pack_can_hold() {
    let table = table(kind().sheet("guest", sheet(&[("U-1", 1)])).swap(BoosterSwap::new("guest")));
    let pool = table.pools(&Context::new()).next().unwrap();
    let names: Vec<_> = pool.cards().iter().map(|it| it.card.name()).collect();
    assert_eq!(names, ["M-1", "R-1", "R-2", "R-3", "U-1", "U-2", "U-3", "U-4"]);
    assert_eq!(pool.why("M-1").unwrap(), Admission::Admitted);
    assert_eq!(pool.why("X1").unwrap(), Admission::NotOffered);
}

#[test]
fn find_gives_a_cards_chance_in_a_pack() {
    let resolver = Resolver::new(&cards(kind()));
    let plane = Places::new(&resolver, [("kiosk", shop(&resolver, ""))]);
    let search = find(&plane, "M-1", newcomer(), &Context::new()).unwrap();
    assert_eq!(search.sightings.len(), 1);
    assert_exact(search.sightings[0].chance.unwrap(), 1.0 / 7.0);
    assert!(find(&plane, "X1", newcomer(), &Context::new()).unwrap().why_nowhere.is_some());
}

#[test]
fn until_counts_the_packs_to_a_card_or_a_rarity() {
    let table = table(kind());
    let mean = |goal| table.until(&goal, &Context::new()).unwrap().mean.unwrap();
    assert_exact(mean(Goal::get("M-1")), 7.0);
    assert_exact(mean(Goal::any().having(Having::rarity("mythic")).amount(2)), 14.0);
    assert_exact(mean(Goal::get("U-1")), 2.0);
    assert_exact(mean(Goal::any().having(Having::rarity("uncommon")).amount(5)), 3.0);
}

#[test]
fn until_counts_the_packs_to_the_whole_set() {
    let mean = |count| {
        let table = table(one_slot(count, BoosterSheet::new().rarity("uncommon", 1)));
        table.until(&Goal::collect(), &Context::new()).unwrap().mean.unwrap()
    };
    // With two missing, a pack of two has both once in 6 and one 4 times in 6; the last takes 2.
    let by_pairs = 1.0 + (1.0 + 4.0 / 6.0 * 2.0) / (5.0 / 6.0);
    for (count, expected) in [(1, 25.0 / 3.0), (2, by_pairs), (4, 1.0)] {
        let mean = mean(count);
        match mean.interval() {
            Some(interval) => assert!(interval.contains(&expected), "{mean:?} for {expected}"),
            None => assert_exact(mean, expected),
        }
    }
}

//! Rules of real games, and small tables whose figures were worked out by hand.

use spoils::analysis::{Goal, Having, Measure};
use spoils::{Context, Grant, Inventory, Prices, Resolver};

use super::{assert_distribution, assert_exact, haul, resolver, table};
use crate::support::{compile_for_player, newcomer};

#[test]
fn minecrafts_diamond_ore_and_melon_have_their_distributions() {
    let resolver = resolver();
    let mut inputs = resolver.inputs();
    inputs.set("luck", 3).unwrap();
    let distribution = |stack: &str| {
        let block = format!(r#"{{"type": "item", "itemName": "Gem", "stack": "{stack}"}}"#);
        let context = Context::new().inputs(&inputs);
        compile_for_player(&resolver, &block)
            .haul(&Goal::get("Gem"), 1, newcomer(), &context)
            .unwrap()
            .distribution
    };
    assert_distribution(&distribution("max(1, uniform(0, luck + 1))"), 1, &[2.0, 1.0, 1.0, 1.0]);
    let melon = distribution("min(9, uniform(3, 7) + uniform(0, luck))");
    assert_distribution(&melon, 3, &[1.0, 2.0, 3.0, 4.0, 4.0, 3.0, 3.0]);
}

#[test]
fn each_slice_of_a_melon_that_is_blown_up_survives_by_itself() {
    let melon =
        table(r#"{"type": "item", "itemName": "Gem", "stack": "binomial(uniform(3, 7), 1 / 4)"}"#);
    let slices = melon.odds(newcomer(), &Context::new()).total.drops()[0];
    assert_exact(slices.chance, 60833.0 / 81920.0);
    assert_exact(slices.mean, 1.25);
}

#[test]
fn dice_have_the_distribution_of_their_sum_and_two_terms_are_drawn_apart() {
    let gold = |count: &str| {
        let purse = table(&format!(r#"{{"type": "gold", "count": "{count}"}}"#));
        purse.odds(newcomer(), &Context::new()).total.distribution(Measure::Gold)
    };
    let triangle = [1.0, 2.0, 3.0, 4.0, 3.0, 2.0, 1.0];
    assert_distribution(&gold("2d4"), 2, &triangle);
    assert_distribution(&gold("1d4 - 1d4 + 3"), 0, &triangle);
    assert_distribution(&gold("2 * 1d2"), 2, &[1.0, 0.0, 1.0]);
    assert_distribution(&gold("3d3"), 3, &[1.0, 3.0, 6.0, 7.0, 6.0, 3.0, 1.0]);
    assert_distribution(&gold("6 / uniform(0, 3)"), 0, &[1.0, 0.0, 1.0, 1.0, 0.0, 0.0, 1.0]);
    assert_exact(gold("40d6")[0].1, 6_f64.powi(-40));
}

#[test]
fn wide_ranges_and_large_binomials_have_exact_means() {
    for (count, mean) in [
        ("uniform(1, 3000000001) + 5", 1_500_000_006.0),
        ("binomial(1000000, 0.3)", 3e5),
        ("300d100", 15_150.0),
    ] {
        let purse = table(&format!(r#"{{"type": "gold", "count": "{count}"}}"#));
        let odds = purse.odds(newcomer(), &Context::new());
        assert_exact(odds.total.mean(Measure::Gold), mean);
        assert_exact(odds.entries[0].mean, mean);
    }
}

#[test]
fn a_formula_with_too_many_values_is_simulated_and_leaves_the_rest_exact() {
    let chest = table(
        r#"[{"type": "gold", "count": "uniform(1, 60000) * uniform(1, 60000)"},
        {"type": "item", "itemName": "Ore", "stack": "uniform(0, 99999) * 1d99999 > 0"},
        {"type": "item", "itemName": "Gem", "stack": [1, 3]}]"#,
    );
    let odds = chest.odds(newcomer(), &Context::new());
    for gold in [odds.total.mean(Measure::Gold), odds.entries[0].mean] {
        assert!(gold.interval().unwrap().contains(&30_000.5_f64.powi(2)), "{gold:?}");
    }
    let [gem, ore] = odds.total.drops()[..] else { panic!() };
    assert_exact(gem.mean, 2.0);
    assert!(ore.chance.interval().unwrap().contains(&0.99999));
}

#[test]
fn a_let_holds_for_the_count_and_all_within_and_ends_with_its_entry() {
    let chest = table(
        r#"[{"type": "group", "let": {"luck": [1, 2]}, "count": "luck", "entries": [
            {"type": "gold", "count": "10 * luck", "set": {"luck": "luck + 1"}}]},
        {"type": "life", "count": "luck + 1"}]"#,
    );
    let odds = chest.odds(newcomer(), &Context::new());
    assert_eq!(
        Vec::from_iter(odds.total.distribution(Measure::Gold).iter().map(|it| it.0)),
        [10, 50]
    );
    assert_exact(odds.total.mean(Measure::Life), 1.0);
    assert_exact(odds.entries[0].mean, 1.5);
    assert_eq!((odds.entries[0].min, odds.entries[0].max), (1, 2));
}

#[test]
fn a_set_of_an_input_holds_only_within_a_let_of_it() {
    let resolver = resolver();
    let chest = compile_for_player(
        &resolver,
        r#"[{"type": "nothing", "set": {"luck": 3}},
        {"type": "group", "let": {"luck": "luck"}, "entries": [
            {"type": "nothing", "set": {"luck": "luck + 1"}}, {"type": "gold", "count": "luck"}]},
        {"type": "life", "count": "luck"}]"#,
    );
    let mut inputs = resolver.inputs();
    inputs.set("luck", 1).unwrap();
    let odds = chest.odds(newcomer(), &Context::new().inputs(&inputs)).total;
    assert_exact(odds.mean(Measure::Gold), 2.0);
    assert_exact(odds.mean(Measure::Life), 1.0);
}

#[test]
fn stacks_multiply_and_the_innermost_variants_and_numbers_win() {
    let chest = table(
        r#"{"type": "group", "stack": [1, 2], "variants": {"fine": 1}, "with": {"damage": 9}, "entries": [
        {"type": "item", "itemName": "Sword", "stack": [2, 3], "variants": {"magic": 1}, "with": {"damage": 1}},
        {"type": "item", "itemName": "Axe"}]}"#,
    );
    assert_distribution(
        &haul(&chest, Goal::get("Sword"), 1).distribution,
        2,
        &[1.0, 1.0, 1.0, 0.0, 1.0],
    );
    assert_exact(haul(&chest, Goal::any().having(Having::variant("fine")), 1).mean, 1.5);
    assert_exact(haul(&chest, Goal::any().having(Having::at_least("damage", 5)), 1).mean, 1.5);
    assert_exact(chest.odds(newcomer(), &Context::new()).total.worth(), 40.0 * (3.75 + 1.5));
}

#[test]
fn affixes_without_repeats_have_the_odds_of_a_weighted_urn() {
    let sword = table(
        r#"{"type": "item", "itemName": "Sword", "variants": {"none": 3, "rare": 1},
        "parts": [{"type": "item", "tags": ["affix"], "weightBy": "frequency", "unique": true, "count": "2 * owner.rare"}]}"#,
    );
    let flaming = 1.0 / 9.0 + 4.0 / 9.0 / 5.0 + 4.0 / 9.0 / 7.0;
    let goal = Goal::get("Sword").having(Having::part("Flaming"));
    assert_exact(sword.until(&goal, newcomer(), &Context::new()).unwrap().mean, 4.0 / flaming);
    let both = 1.0 / 9.0 * 4.0 / 8.0 + 4.0 / 9.0 / 5.0;
    assert_exact(haul(&sword, goal.having(Having::part("Keen")), 1).chance, both / 4.0);
    assert_eq!(haul(&sword, Goal::get("Flaming"), 1).chance.value(), 0.0);
}

#[test]
fn a_cap_counts_the_copies_of_a_stack_and_cuts_none_short() {
    let vein =
        table(r#"{"type": "item", "itemName": "Ore", "stack": [1, 3], "count": 2, "maxOwned": 3}"#);
    assert_distribution(&haul(&vein, Goal::get("Ore"), 1).distribution, 2, &[1.0, 5.0, 2.0, 1.0]);
    let wait = vein.until(&Goal::get("Ore").amount(5), newcomer(), &Context::new()).unwrap();
    assert_exact(wait.ever, 1.0 / 9.0 + 1.0 / 27.0);
}

#[test]
fn pity_within_parts_is_followed_from_roll_to_roll() {
    let sword = table(
        r#"{"type": "item", "itemName": "Sword", "parts": [
        {"type": "item", "itemName": "Gem", "probability": 0.5, "pity": {"key": "gem", "after": 3}}]}"#,
    );
    let wait =
        sword.until(&Goal::any().having(Having::part("Gem")), newcomer(), &Context::new()).unwrap();
    assert_exact(wait.mean, 1.75);
    assert_eq!(wait.worst, Some(3));
}

#[test]
fn a_name_whose_stack_is_always_empty_is_no_part_of_a_collection() {
    let rack = table(r#"{"type": "item", "tags": ["weapon"], "stack": "item.level"}"#);
    assert_exact(
        rack.until(&Goal::collect(), &Inventory::new(), &Context::new()).unwrap().mean,
        4.5,
    );
}

#[test]
fn a_fallback_that_only_a_changed_amount_comes_to_is_counted() {
    for count in ["uniform(1, 2) + luck", "1 + luck"] {
        let chest = table(&format!(
            r#"[{{"type": "nothing", "probability": 0.5, "set": {{"luck": 1}}}},
            {{"type": "item", "itemName": "Ore", "count": "{count}", "unique": true,
              "otherwise": [{{"type": "item", "itemName": "Gem", "set": {{"luck": 0}}}}]}}]"#
        ));
        let gem = chest.odds(newcomer(), &Context::new()).total.drops()[0];
        assert_exact(gem.mean, if count.starts_with('1') { 0.5 } else { 1.0 });
    }
}

#[test]
fn the_plain_variant_is_read_as_none() {
    let sword = table(
        r#"{"type": "item", "itemName": "Sword", "variants": {"none": 3, "rare": 1},
        "parts": [{"type": "item", "itemName": "Gem", "count": "owner.none"}]}"#,
    );
    assert_exact(haul(&sword, Goal::any().having(Having::part("Gem")), 1).chance, 0.75);
}

#[test]
fn own_prices_see_whole_grants() {
    struct ByDamage;
    impl Prices for ByDamage {
        fn grant(&self, grant: Grant<'_>, _: &Resolver) -> u64 {
            let Grant::Item { item, .. } = grant else { return 0 };
            item.number("damage").unwrap_or(0) as u64 + 100 * u64::from(item.variant().is_some())
        }
    }
    let worth = |entry: &str| {
        table(entry).odds_at_prices(newcomer(), &Context::new(), &ByDamage).total.worth()
    };
    assert_exact(
        worth(r#"{"type": "item", "itemName": "Sword", "variants": {"none": 3, "rare": 1}}"#),
        25.0,
    );
    let rolled = worth(
        r#"{"type": "group", "with": {"damage": "2d6"}, "entries": [{"type": "item", "itemName": "Sword"}]}"#,
    );
    assert!(rolled.interval().unwrap().contains(&7.0), "{rolled:?}");
}

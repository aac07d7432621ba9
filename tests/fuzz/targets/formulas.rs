//! A formula, in every key that takes one, rolled with variables at their extremes.

#![no_main]

use spoils::{
    Card, CardFilter, Context, Inventory, Item, MemoryDatabase, Resolver, RewardRng, RewardSpec,
    Variable, When,
};
use spoils_fuzz::{accepted, check_findings, check_round_trip};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let cards = MemoryDatabase::from_iter([Card::new("Dart").stat("level", 1)]);
    // The results of a formula over `b` alone are worked out beforehand, and those over `a` are not.
    let resolver = Resolver::builder()
        .items([Item::new("Rope").tags(["gear"]).stat("level", 0.5)])
        .variable("a", Variable::new(0))
        .variable("b", Variable::new(0).within(-3..=3))
        .build(&cards)
        .unwrap();
    let entries = [
        RewardSpec::gold(text).add_max_count(text),
        RewardSpec::life(1).probability(text).when(When::new().formula(text)),
        RewardSpec::one_of([RewardSpec::shards(1).weight(text), RewardSpec::nothing()]),
        RewardSpec::card(CardFilter::new().stat("level", text..)).variants([("foil", text)]),
        RewardSpec::nothing().set("a", text).set("b", text),
        RewardSpec::gold(text).stack(text).bind("b", text),
        RewardSpec::item(["Rope"]).stack(text).with("wear", text),
        RewardSpec::item(["Rope"])
            .with("wear", 3)
            .parts([RewardSpec::item(["Rope"]).count(1).stack(text)]),
    ];
    for entry in entries {
        let Some(table) = accepted(resolver.compile_for_player(&[entry])) else { continue };
        check_findings(table.warnings());
        let player = Inventory::new();
        for branch in table.branches(&player, &Context::new()) {
            // These work out the spread of each chance term.
            for (least, most) in [branch.amount(), branch.stack()].into_iter().flatten() {
                assert!(least <= most);
            }
        }
        for value in [0, 1, -2, i64::MAX, i64::MIN] {
            let (mut player, mut inputs) = (Inventory::new(), resolver.inputs());
            for name in ["a", "b"] {
                player.memory_mut().set_variable(name, value, &resolver).unwrap();
                inputs.set(name, value).unwrap();
            }
            for context in [Context::new(), Context::new().inputs(&inputs)] {
                let _ = table.roll(&mut player, &context, &mut RewardRng::from_seed(1));
                check_round_trip(player.memory());
            }
        }
    }
});

use spoils::carddef::equipment::Equipment;
use spoils::{Asset, Context, Inventory, Resolver, RewardRng};

use crate::check_round_trip;

/// Puts whatever is worn through every operation. Some may be refused.
pub fn exercise_equipment(mut worn: Equipment, resolver: &Resolver) {
    const ENTRIES: &str = r#"[{"type": "gold", "count": 100}, {"type": "card"}]"#;
    let table = resolver.compile(&spoils::parse(ENTRIES).unwrap()).unwrap();
    let (context, mut rng, mut outcomes) = (Context::new(), RewardRng::from_seed(1), Vec::new());
    let mut player = Inventory::new();
    let mut offer = worn.offer(&table, &mut player, &context, "boss/Lich", &mut rng);
    let _ = worn.reroll(&mut offer, &table, &mut player, &context);
    outcomes.push(worn.accept(offer, &mut player, &context));
    outcomes.push(worn.begin_period(&mut player, &context));
    outcomes.extend(worn.spend_restock(&mut player, &context));
    let (left, outcome) = worn.soften(&Asset::Gold, 30, &mut player, &context, |_, _| true);
    assert!(left <= 30);
    outcomes.push(outcome);
    outcomes.push(worn.roll(&table, &mut player, &context, "chest", &mut rng));
    check_round_trip(worn.state());
    outcomes.push(worn.wear([""; 0], &mut player, &context));

    for mut outcome in outcomes {
        let _ = outcome.pay(&mut player, resolver);
    }
}

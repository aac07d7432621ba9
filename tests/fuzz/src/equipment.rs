use spoils::carddef::equipment::Equipment;
use spoils::{Asset, Context, Inventory, Resolver, RewardRng};

use crate::check_round_trip;

/// Puts whatever is worn through every operation. Some may be refused.
pub fn exercise_equipment(mut worn: Equipment, resolver: &Resolver) {
    const ENTRIES: &str = r#"[{"type": "gold", "count": 100}, {"type": "card"}]"#;
    let table = resolver.compile(&spoils::parse(ENTRIES).unwrap()).unwrap();
    let (context, mut rng, mut outcomes) = (Context::new(), RewardRng::from_seed(1), Vec::new());
    let mut offer = worn.offer(&table, &context, "boss/Lich", &mut rng);
    let _ = worn.reroll(&mut offer, &table, &context);
    outcomes.push(worn.accept(offer, &context));
    outcomes.push(worn.begin_period(&context));
    outcomes.extend(worn.spend_restock(&context));
    let (left, outcome) = worn.soften(&Asset::Gold, 30, &context, |_, _| true);
    assert!(left <= 30);
    outcomes.push(outcome);
    outcomes.push(worn.roll(&table, &context, "chest", &mut rng));
    check_round_trip(worn.state());
    outcomes.push(worn.wear([""; 0], &context));

    let mut player = Inventory::new();
    for outcome in outcomes {
        let _ = outcome.pay(&mut player, resolver);
    }
}

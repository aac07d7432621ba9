//! Seeded packs of a kind with layouts, colour balance and swaps, as text.

use spoils::{CardRef, Context, Grant, MemoryDatabase, RandomSource, Resolver, RewardRng};

pub fn open_packs(seed: u64, lines: &mut Vec<String>) {
    let cards = MemoryDatabase::from_json(include_str!("boosters.json")).unwrap();
    let entry = spoils::parse(r#"{"type": "cardPackShop", "count": 16}"#).unwrap();
    let table = Resolver::new(&cards).compile(&entry).unwrap();
    let mut rng = RewardRng::from_seed(seed);
    lines.push("\na kind of booster".to_owned());
    for grant in table.roll(&Context::new(), &mut rng).iter() {
        let Grant::CardPack(pack) = grant else { panic!("no case grants {grant}") };
        lines.push(format!("  [{}]", pack.cards().map(describe).collect::<Vec<_>>().join(", ")));
    }
    lines.push(format!("  next word {:08x}", rng.next_word()));
}

fn describe(card: CardRef<'_>) -> String {
    match card.variant() {
        Some(variant) => format!("{} {variant}", card.name()),
        None => card.name().to_owned(),
    }
}

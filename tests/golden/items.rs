//! Seeded rolls with chance terms, stacks, numbers, parts and `let`, as text.

use spoils::{
    Card, Config, Context, Grant, Inventory, Item, ItemRef, Loot, MemoryDatabase, RandomSource,
    Resolver, RewardRng,
};

const ROLLS: usize = 5;
const CONFIG: &str = r#"{"variables": {"luck": 3, "level": {"start": 2, "min": 1, "max": 5}}}"#;

pub fn roll_cases(seed: u64, lines: &mut Vec<String>) {
    let item = |tag: &str, number: u32| {
        Item::new(format!("{}{number}", &tag[..1])).tags([tag]).stat("level", number + 1)
    };
    let items = (0..3).map(|it| item("weapon", it)).chain((0..4).map(|it| item("affix", it)));
    let cards =
        MemoryDatabase::from_iter((0..4).map(|it| Card::new(format!("c{it}")).stat("level", it)));
    let resolver = Resolver::builder()
        .config(Config::from_json(CONFIG).unwrap())
        .items(items)
        .build(&cards)
        .unwrap();
    for (name, entries) in spoils::parse_tables(include_str!("items.json")).unwrap() {
        let table = resolver.compile_for_player(&entries).unwrap();
        let (mut rng, mut player) = (RewardRng::stream(seed, &name), Inventory::new());
        lines.push(format!("\n{name} (items)"));
        for _ in 0..ROLLS {
            lines.push(describe(&table.roll(&mut player, &Context::new(), &mut rng)));
        }
        lines.push(format!("  next word {:08x}", rng.next_word()));
    }
}

fn describe(loot: &Loot) -> String {
    let grants = loot.iter().map(|grant| match grant {
        Grant::Gold(amount) => format!("{amount} gold"),
        Grant::Card(card) => {
            [Some(card.name()), card.variant()].into_iter().flatten().collect::<Vec<_>>().join(" ")
        }
        Grant::Item { item, count } => describe_item((item, count)),
        other => panic!("no case grants {other}"),
    });
    let shortfalls = loot.shortfalls().map(|short| format!("{} {:?}", short.missing, short.cause));
    format!("  [{}]", grants.chain(shortfalls).collect::<Vec<_>>().join(", "))
}

fn describe_item((item, count): (ItemRef<'_>, u64)) -> String {
    let mut words = vec![count.to_string(), item.name().to_owned()];
    words.extend(item.variant().map(str::to_owned));
    words.extend(item.numbers().map(|(name, value)| format!("{name}={value}")));
    words.extend(item.parts().map(|part| format!("({})", describe_item(part))));
    words.join(" ")
}

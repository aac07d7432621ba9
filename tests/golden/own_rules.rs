//! Seeded rolls of a game with its own vocabulary and variables, as text.

use spoils::{
    Card, Config, Context, Grant, Inventory, Item, Loot, Memory, MemoryDatabase, RandomSource,
    Resolver, RewardRng,
};

const ROLLS: usize = 6;
const RARITIES: [&str; 3] = ["junk", "common", "epic"];
const CONFIG: &str = r#"{
    "rarities": ["junk", "common", "epic"],
    "variables": {"luck": 3, "level": {"start": 2, "min": 1, "max": 5}, "misses": {"min": 0, "max": 9}}
}"#;
const CONFIG_WITHOUT_VARIABLES: &str = r#"{"rarities": ["junk", "common", "epic"]}"#;
/// The variables of [`CONFIG`], in the order of their names.
const STARTS: [(&str, i64); 3] = [("level", 2), ("luck", 3), ("misses", 0)];

fn resolver(config: &str) -> Resolver {
    Resolver::builder()
        .config(Config::from_json(config).unwrap())
        .items((0..7).map(item))
        .build(&(0..24).map(card).collect::<MemoryDatabase>())
        .unwrap()
}

pub fn roll_cases(seed: u64, lines: &mut Vec<String>) {
    let [resolver, without_variables] = [CONFIG, CONFIG_WITHOUT_VARIABLES].map(resolver);
    for (name, entries) in spoils::parse_tables(include_str!("own_rules.json")).unwrap() {
        let table = resolver.compile_for_player(&entries).unwrap();
        let mut rng = RewardRng::stream(seed, &name);
        let mut player = Inventory::new();
        lines.push(format!("\n{name} (own rules)"));
        for _ in 0..ROLLS {
            lines.push(describe(&table.roll(&mut player, &Context::new(), &mut rng)));
        }
        // A case that uses any variable ends with the values of all.
        let uses_variables = without_variables.compile_for_player(&entries).is_err();
        let values =
            if uses_variables { describe_variables(player.memory()) } else { String::new() };
        lines.push(format!("  next word {:08x}{values}", rng.next_word()));
    }
}

fn describe_variables(memory: &Memory) -> String {
    STARTS
        .map(|(name, start)| format!(", {name} {}", memory.variable(name).unwrap_or(start)))
        .concat()
}

/// Names, rarities and stats each go round at their own pace, so that no two orders agree.
fn card(number: u32) -> Card<'static> {
    Card::new(format!("c{:02}", number * 7 % 24))
        .rarity(RARITIES[number as usize % 3])
        .tags([if number.is_multiple_of(4) { "ice" } else { "fire" }])
        .stat("level", number % 5 + 1)
        .stat("drop", f64::from(number % 7) / 4.0)
        .stat("share", 1.0 / f64::from(number + 3))
}

fn item(number: u32) -> Item {
    Item::new(format!("i{}", number * 3 % 7))
        .rarity(RARITIES[number as usize % 3])
        .stat("level", number % 4 + 1)
}

fn describe(loot: &Loot) -> String {
    let grants = loot.iter().enumerate().map(|(position, grant)| {
        let (name, variant) = match grant {
            Grant::Gold(amount) => (format!("{amount} gold"), None),
            Grant::Card(card) => (card.name().to_owned(), card.variant()),
            Grant::Item { item, count: 1 } => (item.name().to_owned(), item.variant()),
            other => panic!("no case grants {other}"),
        };
        let variant = variant.map_or(String::new(), |variant| format!(" {variant}"));
        let replaced =
            loot.instead_of(position).map_or(String::new(), |name| format!(" for {name}"));
        format!("{name}{variant}{replaced}")
    });
    let shortfalls = loot.shortfalls().map(|short| format!("{} {:?}", short.missing, short.cause));
    format!("  [{}]", grants.chain(shortfalls).collect::<Vec<_>>().join(", "))
}

//! Seeded rolls of every type and extension, as text.
//!
//! This needs only the default features and no disk, so it runs on any target. The files beside it
//! are frozen: add cases, and change nothing that is there.

#[path = "boosters.rs"]
mod boosters;
#[path = "items.rs"]
mod items;
#[path = "own_rules.rs"]
mod own_rules;

use spoils::{
    Amounts, CardRef, Colors, Context, Deck, Difficulty, Grant, Holdings, Inventory, Item, Loot,
    Memory, MemoryDatabase, Modifiers, PackRef, RandomSource, Resolver, RewardRng,
};

/// What [`vectors`] must return.
pub const EXPECTED: &str =
    concat!(include_str!("expected.txt"), include_str!("expected_items.txt"));

const SEED: u64 = 0x0123_4567_89ab_cdef;
const ROLLS: usize = 4;

/// The generator's words, then every case in two settings that differ in all that a roll reads,
/// and then the cases of a game's own rules, packs and items.
pub fn vectors() -> String {
    let mut lines = vec![
        words("seed 0", RewardRng::from_seed(0)),
        words("seed", RewardRng::from_seed(SEED)),
        words("empty stream", RewardRng::stream(SEED, "")),
        words("stream", RewardRng::stream(SEED, "shop/Café")),
    ];
    let rich = Context::new()
        .difficulty(Difficulty::EASY)
        .colors(Colors::BLUE | Colors::RED)
        .modifiers(Modifiers::NONE.deck_cards(1).gold_flat(2).gold_percent(10))
        .flags(&["night"]);
    roll_cases("plain", Amounts::Documented, Inventory::new, Context::new(), &mut lines);
    roll_cases("rich", Amounts::Forge, OneOfEachEarlyCard::default, rich, &mut lines);
    own_rules::roll_cases(SEED, &mut lines);
    boosters::open_packs(SEED, &mut lines);
    items::roll_cases(SEED, &mut lines);
    lines.join("\n") + "\n"
}

/// Words from the first block and from later ones, and then the saved form.
fn words(label: &str, mut rng: RewardRng) -> String {
    let all: Vec<u32> = (0..70).map(|_| rng.next_word()).collect();
    let some = [0, 1, 15, 16, 69].map(|position| format!("{:08x}", all[position]));
    format!("{label}: {} {}", some.join(" "), serde_json::to_string(&rng).unwrap())
}

fn roll_cases<P: Holdings>(
    setting: &str,
    amounts: Amounts,
    new_player: fn() -> P,
    context: Context<'_>,
    lines: &mut Vec<String>,
) {
    let cases = spoils::parse_tables(include_str!("cases.json")).unwrap();
    let items = ["Rope", "Lamp", "Axe", "Wet Landscape Sketchbook", "Dry Landscape Sketchbook"];
    let resolver = Resolver::builder()
        .config(spoils::Config::from_json(r#"{"restrictedCards": ["Banned Ox"]}"#).unwrap())
        .amounts(amounts)
        .items(items.map(Item::new))
        .deck("raiders", raiders())
        .deck("pair", Deck::new("Pair").card(2, "Tin Idol").card(1, "Banned Ox"))
        .tables(cases.clone())
        .custom("xp")
        .build(&MemoryDatabase::from_json(include_str!("cards.json")).unwrap())
        .unwrap();
    let deck = resolver.prepare_deck(&raiders());
    for (name, entries) in &cases {
        let table = resolver.compile_for_player(entries).unwrap();
        let (mut rng, mut player) = (RewardRng::stream(SEED, name), new_player());
        lines.push(format!("\n{name} ({setting})"));
        for _ in 0..ROLLS {
            lines.push(describe(&table.roll(&mut player, &context.enemy_deck(&deck), &mut rng)));
        }
        // This pins how many words the rolls used.
        lines.push(format!("  next word {:08x}", rng.next_word()));
    }
}

fn raiders() -> Deck {
    Deck::new("Raiders")
        .card(90, "Hill Imp")
        .card(60, "Ash Cat")
        .card(20, "Mountain|ONE")
        .card(20, "Mountain|TWO|2")
        .card(50, "Tin Idol")
        .card(30, "Tin Idol|ALT")
        .card(40, "Banned Ox")
        .card(25, "Gale Cat")
        .card(2, "Bog Elf")
        .card(1, "Éclair Imp")
}

#[derive(Default)]
struct OneOfEachEarlyCard {
    memory: Memory,
}

impl Holdings for OneOfEachEarlyCard {
    fn card_copies(&self, card: CardRef<'_>) -> u32 {
        u32::from(card.name() < "E")
    }

    fn item_copies(&self, name: &str) -> u32 {
        u32::from(name == "Rope")
    }

    fn memory(&self) -> &Memory {
        &self.memory
    }

    fn memory_mut(&mut self) -> &mut Memory {
        &mut self.memory
    }
}

/// Spelt out here, since the wording of the crate's `Display` is free to change.
fn describe(loot: &Loot) -> String {
    let card = |card: CardRef<'_>| format!("{}|{}|{}", card.name(), card.set(), card.number());
    let pack = |pack: PackRef<'_>| pack.cards().map(card).collect::<Vec<_>>().join(", ");
    let grants = loot.iter().map(|grant| match grant {
        Grant::Gold(amount) => format!("{amount} gold"),
        Grant::Life(amount) => format!("{amount} life"),
        Grant::Shards(amount) => format!("{amount} shards"),
        Grant::Custom { name, amount } => format!("{amount} {name}"),
        Grant::Item { item, count: 1 } => item.name().to_owned(),
        Grant::Card(won) => card(won),
        Grant::CardPack(won) => format!("pack ({})", pack(won)),
        Grant::Deck(won) => format!("deck ({})", pack(won)),
        other => panic!("no case grants {other}"),
    });
    let shortfalls = loot.shortfalls().map(|short| format!("{} {:?}", short.missing, short.cause));
    format!("  [{}]", grants.chain(shortfalls).collect::<Vec<_>>().join(", "))
}

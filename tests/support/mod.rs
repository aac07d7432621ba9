//! Ten invented cards, on which the faults that Forge's players have reported are replayed, and
//! helpers for any test that compiles and rolls.

// Each test binary uses a part of this.
#![allow(dead_code)]

use std::path::PathBuf;
use std::sync::LazyLock;

use serde_json::{Value, json};
use spoils::{
    Card, CardRef, CardSet, Code, Colors, Config, Context, Date, Diagnostic, Holdings, Inventory,
    Item, Loot, Memory, MemoryDatabase, PlayerTable, Printing, Rarity, Resolver, ResolverBuilder,
    RewardRng, RewardTable,
};

/// The stack in which the deepest input must fit. A release build has the 1 MiB that Windows gives
/// a program's main thread, and a debug build the 8 MiB that Linux does.
pub const PROMISED_STACK: usize = if cfg!(debug_assertions) { 8 << 20 } else { 1 << 20 };

/// OLD (1995) and NEW (2020) have boosters; FUN and GEM have none.
pub fn cards() -> MemoryDatabase {
    cards_without_set("")
}

/// The same cards, as a game has them that does not load the set `code`.
pub fn cards_without_set(code: &str) -> MemoryDatabase {
    let mut cards = all_cards();
    cards.iter_mut().for_each(|card| card.printings.retain(|printing| printing.set != code));
    let mut database: MemoryDatabase =
        cards.into_iter().filter(|card| !card.printings.is_empty()).collect();
    sets().into_iter().filter(|set| set.code != code).for_each(|set| database.insert_set(set));
    database
}

fn all_cards() -> Vec<Card<'static>> {
    use Rarity::{BasicLand, Common, Rare, Special, Uncommon};
    let card = |name, colors, types, text, printings: &[(&'static str, Rarity)]| {
        let mut card = Card::new(name).colors(colors).type_line(types).text(text);
        card.printings
            .extend(printings.iter().map(|(set, rarity)| Printing::new(*set, rarity.clone())));
        card
    };
    let drake = |name, set| card(name, Colors::RED, "Creature — Dragon", "Flying", &[(set, Rare)]);
    let (white, none) = (Colors::WHITE, Colors::COLORLESS);

    let mut rebalanced = drake("A-Storm Drake", "NEW");
    rebalanced.rebalanced = true;
    let mut hag = card("Phantom Hag", Colors::BLACK, "Creature — Hag", "", &[("NEW", Common)]);
    hag.printings[0].conjured = true;
    let mut herald = card("Royal Herald", white, "Creature — Noble", "", &[("NEW", Uncommon)]);
    herald.commander_only = true;
    let lynx_printings = [("OLD", Common), ("NEW", Rare)];
    vec![
        card("Alley Lynx", white, "Creature — Cat", "Other Cats get +1/+0.", &lynx_printings),
        card("Gear Smith", white, "Creature — Dwarf", "Fabricate 1", &[("NEW", Common)]),
        drake("Ember Drake", "OLD"),
        drake("Storm Drake", "NEW"),
        rebalanced,
        card("Joke Goblin", Colors::RED, "Creature — Goblin", "", &[("FUN", Common)]),
        hag,
        card("Sun Jewel", none, "Artifact", "", &[("OLD", Rare), ("GEM", Special)]),
        herald,
        card("Mountain", none, "Basic Land", "", &[("OLD", BasicLand), ("NEW", BasicLand)]),
    ]
}

/// The set with a plain list of slots, which only a card file can give it.
pub fn with_slots(set: CardSet, slots: impl Into<Value>) -> CardSet {
    let mut written = serde_json::to_value(set).unwrap();
    written["booster"] = slots.into();
    serde_json::from_value(written).unwrap()
}

/// A slot for [`with_slots`].
pub fn slot(count: u8, rarities: Value) -> Value {
    json!({"count": count, "rarities": rarities})
}

fn sets() -> [CardSet; 4] {
    let with_booster = |code, name, year| {
        let slots = ["common", "rare", "basicland"].map(|it| slot(1, json!({it: 1})));
        let set = CardSet::new(code).name(name).date(Date::new(year, 1, 1).unwrap());
        with_slots(set, slots)
    };
    let (old, new) = (with_booster("OLD", "Old Days", 1995), with_booster("NEW", "New Days", 2020));
    [old, new, CardSet::new("FUN"), CardSet::new("GEM")]
}

/// Red Cap, whose icon is GiftBox; Iron Boots; Oak Shield.
pub fn items() -> [Item; 3] {
    let mut cap = Item::new("Red Cap");
    cap.icon = "GiftBox".to_owned();
    [cap, Item::new("Iron Boots"), Item::new("Oak Shield")]
}

/// A builder that knows the items.
pub fn builder() -> ResolverBuilder {
    Resolver::builder().items(items())
}

/// The cards and items under the default rules.
pub fn resolver() -> Resolver {
    builder().build(&cards()).unwrap()
}

/// The cards and items under a `config.json`.
pub fn resolver_with(config: &str) -> Resolver {
    builder().config(Config::from_json(config).unwrap()).build(&cards()).unwrap()
}

#[track_caller]
pub fn compile(resolver: &Resolver, json: &str) -> RewardTable {
    resolver.compile(&spoils::parse(json).unwrap()).unwrap()
}

/// `times` rolls in a row, from a fixed seed.
pub fn rolls(table: &RewardTable, context: &Context<'_>, times: usize) -> Vec<Loot> {
    let mut rng = RewardRng::from_seed(1);
    (0..times).map(|_| table.roll(context, &mut rng)).collect()
}

/// One roll in the default context.
pub fn roll(table: &RewardTable) -> Loot {
    table.roll(&Context::new(), &mut RewardRng::from_seed(1))
}

#[track_caller]
pub fn compile_for_player(resolver: &Resolver, json: &str) -> PlayerTable {
    resolver.compile_for_player(&spoils::parse(json).unwrap()).unwrap()
}

/// As [`rolls`], for a player who is given none of the loot.
pub fn rolls_for(
    table: &PlayerTable,
    player: &mut dyn Holdings,
    context: &Context<'_>,
    times: usize,
) -> Vec<Loot> {
    let mut rng = RewardRng::from_seed(1);
    (0..times).map(|_| table.roll(player, context, &mut rng)).collect()
}

/// As [`roll`], for a player who has nothing.
pub fn roll_for_newcomer(table: &PlayerTable) -> Loot {
    table.roll(&mut Inventory::new(), &Context::new(), &mut RewardRng::from_seed(1))
}

/// A player who has nothing, for questions about their next rolls.
pub fn newcomer() -> &'static Inventory {
    static NEWCOMER: LazyLock<Inventory> = LazyLock::new(Inventory::new);
    &NEWCOMER
}

/// A player with so many copies of each of some cards or items, and nothing else.
pub struct Owner {
    copies: u32,
    names: &'static [&'static str],
    memory: Memory,
}

impl Owner {
    pub fn of(copies: u32, names: &'static [&'static str]) -> Self {
        Self { copies, names, memory: Memory::new() }
    }
}

impl Holdings for Owner {
    fn card_copies(&self, card: CardRef<'_>) -> u32 {
        self.item_copies(card.name())
    }

    fn item_copies(&self, name: &str) -> u32 {
        if self.names.contains(&name) { self.copies } else { 0 }
    }

    fn memory(&self) -> &Memory {
        &self.memory
    }

    fn memory_mut(&mut self) -> &mut Memory {
        &mut self.memory
    }
}

pub fn card_names(loot: &Loot) -> Vec<&str> {
    loot.cards().map(|card| card.name()).collect()
}

pub fn codes(findings: &[Diagnostic]) -> Vec<Code> {
    findings.iter().map(Diagnostic::code).collect()
}

pub fn corpus_path(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("SPOILS_CORPUS").expect("SPOILS_CORPUS is not set")).join(path)
}

//! What the fuzz targets share: the sample data, and what must hold of whatever a parser accepts.

mod equipment;

use std::fmt::{Debug, Display};
use std::sync::LazyLock;

pub use equipment::exercise_equipment;
use serde::Serialize;
use serde::de::DeserializeOwned;
use spoils::analysis::Measure;
use spoils::{
    Card, CardDatabase, Context, Deck, Diagnostic, Error, Inventory, Item, MemoryDatabase,
    PlayerTable, Resolver, ResolverBuilder, RewardRng, Source,
};

/// Above this many grants in a roll, simulating and serializing would only slow the search.
const FEW_GRANTS: usize = 200;

/// Every fifth sample card. A resolver keeps all that it compiles, so each input needs its own,
/// and indexing would otherwise take most of the time.
pub static CARDS: LazyLock<MemoryDatabase> = LazyLock::new(|| {
    let all = MemoryDatabase::from_json(include_str!("../../../data/cards.json")).unwrap();
    let mut few: MemoryDatabase = all.cards().iter().step_by(5).map(Card::clone).collect();
    all.sets().iter().for_each(|set| few.insert_set(set.clone()));
    few
});

pub static DECK: LazyLock<Deck> = LazyLock::new(|| {
    CARDS
        .cards()
        .iter()
        .step_by(4)
        .fold(Deck::new("Goblins"), |deck, card| deck.card(3, &*card.name))
});

/// The sample items, tables and custom reward, and [`DECK`].
pub fn builder() -> ResolverBuilder {
    static BUILDER: LazyLock<ResolverBuilder> = LazyLock::new(|| {
        let items: Vec<serde_json::Value> =
            serde_json::from_str(include_str!("../../../data/items.json")).unwrap();
        Resolver::builder()
            .items(items.iter().map(|item| Item::new(item["name"].as_str().unwrap()).slot("Hand")))
            .tables(spoils::parse_tables(include_str!("../../../data/tables.json")).unwrap())
            .deck("../decks/goblins.dck", DECK.clone())
            .custom("xp")
            .variable("luck", spoils::Variable::new(0).within(0..=3))
    });
    BUILDER.clone()
}

pub fn resolver() -> Resolver {
    builder().build(&*CARDS).unwrap()
}

pub fn source(bytes: &[u8]) -> Option<Source> {
    accepted(Source::from_bytes("input", bytes))
}

/// The value, or nothing once the reasons have been checked.
pub fn accepted<T>(result: Result<T, Error>) -> Option<T> {
    result.map_err(|error| check_findings(error.diagnostics())).ok()
}

/// Each finding prints as plain text, and points at whole characters of its file.
pub fn check_findings(findings: &[Diagnostic]) {
    for finding in findings {
        check_plain(finding);
        if let Some((text, span)) = finding.location().snippet() {
            assert!(text.get(span).is_some(), "{finding}");
        }
    }
}

pub fn check_plain(shown: &impl Display) {
    let text = shown.to_string();
    assert!(!text.contains(char::is_control), "{text:?}");
}

/// `value` comes back from JSON as it was.
pub fn check_round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    let json = serde_json::to_string(value).unwrap();
    assert_eq!(&serde_json::from_str::<T>(&json).unwrap(), value, "{json}");
}

/// Rolls `table` for a player who keeps the loot, and asks for its pools and odds.
pub fn exercise(table: &PlayerTable, resolver: &Resolver, context: &Context<'_>) {
    check_findings(table.warnings());
    let roll = || table.roll(&mut Inventory::new(), context, &mut RewardRng::from_seed(1));
    let loot = roll();
    if loot.len() + loot.shortfalls().count() > FEW_GRANTS {
        return;
    }
    loot.iter().for_each(|grant| check_plain(&grant));
    loot.shortfalls().for_each(|shortfall| check_plain(&shortfall));
    assert_eq!(loot.to_owned_loot(), roll().to_owned_loot());
    check_round_trip(&loot.to_owned_loot());

    let mut player = Inventory::new();
    if player.apply(&loot, resolver).is_ok() {
        check_round_trip(&player);
    }
    let _ = table.roll(&mut player, context, &mut RewardRng::from_seed(2));
    check_round_trip(player.memory());

    let newcomer = Inventory::new();
    for pool in table.pools(&newcomer, context) {
        let _ = (pool.funnel(), pool.why(&CARDS.cards()[0].name));
    }
    let odds = table.odds(&newcomer, context);
    let chances = odds.entries.iter().flat_map(|entry| [entry.chance, entry.gives.pays()]);
    for chance in chances.chain(odds.total.cards().into_iter().map(|(_, chance)| chance)) {
        assert!((0.0..=1.0).contains(&chance.value()), "{chance:?}");
    }
    for &measure in Measure::ALL {
        let mean = odds.total.mean(measure).value();
        assert!(mean.is_finite() && mean >= 0.0, "{measure}: {mean}");
    }
    let total: f64 =
        odds.total.distribution(Measure::Cards).iter().map(|(_, chance)| chance.value()).sum();
    assert!((total - 1.0).abs() < 1e-6, "the chances add up to {total}");
}

/// Cards that a loader gave survive the crate's own format, and can be drawn and opened in boosters.
pub fn exercise_cards(cards: &MemoryDatabase) {
    let json = cards.to_json();
    assert_eq!(MemoryDatabase::from_json(&json).unwrap().to_json(), json);
    draw_from(cards);
}

fn draw_from(cards: &impl CardDatabase) {
    const ENTRIES: &str =
        r#"[{"count": 2}, {"type": "cardPackShop"}, {"type": "cardPackShop", "colors": "red"}]"#;
    let resolver = Resolver::new(cards);
    check_findings(resolver.warnings());
    if let Some(table) = accepted(resolver.compile(&spoils::parse(ENTRIES).unwrap())) {
        check_findings(table.warnings());
        let loot = table.roll(&Context::new(), &mut RewardRng::from_seed(1));
        loot.iter().for_each(|grant| check_plain(&grant));
    }
}

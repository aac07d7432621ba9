//! The boosters of all Forge's editions.

use std::sync::LazyLock;

use spoils::formats::forge::load_cards;
use spoils::{Config, Context, MemoryDatabase, Resolver, RewardTable};

use crate::support::corpus_path;
use crate::{Tally, assert_exact, figure, figures, for_packs, shop, warnings};

static CARDS: LazyLock<MemoryDatabase> =
    LazyLock::new(|| load_cards(corpus_path("forge-res")).unwrap().cards);

/// With every card legal that can be.
static RESOLVER: LazyLock<Resolver> = LazyLock::new(|| {
    let config = r#"{"allowAnte": true, "allowCommanderOnly": true, "excludeRebalanced": false}"#;
    Resolver::builder().config(Config::from_json(config).unwrap()).build(&*CARDS).unwrap()
});

fn pack(code: &str, kind: &str) -> RewardTable {
    shop(&RESOLVER, &format!(r#""editions": ["{code}"], "booster": "{kind}""#))
}

/// The code and the kind of each booster that the editions' own text has.
fn written_boosters() -> Vec<(String, &'static str)> {
    let kinds =
        [("Booster", "template"), ("DraftBooster", "template"), ("CollectorBooster", "collector")];
    let mut boosters = Vec::new();
    for file in std::fs::read_dir(corpus_path("forge-res/editions")).unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        let value = |key| text.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix('='));
        for (_, kind) in kinds.into_iter().filter(|&(key, _)| value(key).is_some()) {
            boosters.push((value("Code").unwrap().trim().to_owned(), kind));
        }
    }
    boosters.sort();
    boosters.dedup();
    boosters
}

#[test]
#[ignore = "needs SPOILS_CORPUS"]
fn each_editions_boosters_are_modelled_in_full() {
    let boosters = written_boosters();
    let mut in_part = Vec::new();
    for (code, kind) in &boosters {
        let reasons = warnings(&pack(code, kind)).join("; ");
        if !reasons.is_empty() {
            in_part.push(format!("{code} {kind}: {reasons}"));
        }
    }
    println!("{} of {} are modelled in full", boosters.len() - in_part.len(), boosters.len());
    assert_eq!((boosters.len(), in_part), (177, vec![]));
}

#[test]
#[ignore = "needs SPOILS_CORPUS"]
fn each_editions_packs_bear_out_their_odds() {
    let mut sampled = Vec::new();
    for (code, kind) in written_boosters() {
        println!("{code} {kind}");
        let table = pack(&code, kind);
        let odds = table.odds(&Context::new()).total;
        if figures(&odds).values().any(|figure| figure.interval().is_some()) {
            sampled.push(code);
        }
        Tally::of(&table, 1000).assert_bears_out(&odds);
    }
    assert_eq!(sampled, [""; 0]);
}

#[test]
#[ignore = "needs SPOILS_CORPUS"]
fn the_keys_that_alter_packs_act_on_real_sets() {
    for (code, cards) in [("ZNR", 265), ("EMN", 205)] {
        let table = pack(code, "template");
        let odds = table.odds(&Context::new()).total.cards();
        let own = odds.iter().filter(|(card, _)| card.rarity_name() != "basicland");
        assert_eq!(own.count(), cards, "{code}");
    }
    // A seventh of EMN's foils come from the sheet of its rare slot.
    let mythics = 12.0 / 96.0 * (1.0 + 0.2143 / 7.0) + 2.0 / 96.0;
    assert_exact(figure(&pack("EMN", "template"), "rarity mythicrare"), mythics);
    for_packs(&pack("WAR", "template"), 500, |pack| {
        let types = |card: &spoils::CardRef<'_>| &CARDS.get(card.id()).unwrap().card_types;
        assert!(pack.iter().any(|card| types(card).iter().any(|word| word == "Planeswalker")));
    });
    let me4 = pack("ME4", "template");
    // Half of ME4's foils are commons, and 21 in 130 of those are lands.
    let foil_land = 0.2143 / 2.0 * 21.0 / 130.0;
    assert_exact(figure(&me4, "holds Urza's Tower"), 1.0 - 2.0 / 3.0 * (1.0 - foil_land / 3.0));
}

use std::collections::BTreeSet;

use spoils::adventure::Enemy;
use spoils::analysis::Measure;
use spoils::{Code, Context, Deck, DeckPlan, Difficulty, Inventory, RewardRng, ShortfallCause};

use crate::support::{card_names, compile, newcomer, resolver};
use crate::{faults, faulty_plane, plane, rng};

const ENEMIES: &str = r#"[
  {"name": "Tamer", "nameOverride": "The Tamer", "life": 12, "boss": true, "sprite": "x.atlas",
   "deck": ["decks/cats.dck", "decks/drakes.dck"],
   "rewards": [{"type": "gold", "count": 10}, {"type": "deckCard", "count": 2}],
   "nextEnemy": {"deck": ["decks/drakes.dck"], "rewards": [],
                 "nextEnemy": {"name": "Ghost"}}},
  {"name": "Gambler", "randomizeDeck": true, "deck": ["decks/cats.dck", "decks/drakes.dck"]},
  {"name": "Mirror", "copyPlayerDeck": true, "rewards": [{"type": "deckCard"}]}
]"#;
const FILES: &[(&str, &str)] = &[
    ("world/enemies.json", ENEMIES),
    (
        "decks/cats.dck",
        "[metadata]\nName=Cats\n[Main]\n4 Alley Lynx\n9 Mountain\n[Sideboard]\n9 Sun Jewel",
    ),
    ("decks/drakes.dck", "[metadata]\nName=Drakes\n[Main]\n4 Ember Drake"),
];

fn beat(enemy: &Enemy, win_lead: u32) -> spoils::Loot {
    enemy.encounter(win_lead, Difficulty::NORMAL, &mut rng()).loot(
        &mut Inventory::new(),
        &Context::new(),
        &mut rng(),
    )
}

#[test]
fn an_enemy_pays_its_rewards_from_the_deck_that_the_win_lead_picks() {
    let plane = plane(FILES);
    let tamer = plane.enemy("tamer").unwrap();
    assert_eq!((&*tamer.display_name, tamer.life, tamer.boss), ("The Tamer", 12, true));
    for (win_lead, card) in
        [(0, "Alley Lynx"), (2, "Alley Lynx"), (3, "Ember Drake"), (u32::MAX, "Ember Drake")]
    {
        let loot = beat(tamer, win_lead);
        assert_eq!((loot.gold(), card_names(&loot)), (10, vec![card; 2]));
    }
}

#[test]
fn a_randomized_deck_goes_by_the_seed_and_not_by_the_wins() {
    let plane = plane(FILES);
    let deck = |wins, seed| {
        let fight = plane.enemy("Gambler").unwrap().encounter(
            wins,
            Difficulty::NORMAL,
            &mut RewardRng::from_seed(seed),
        );
        fight.deck().unwrap().name.clone()
    };
    assert!((0..20).all(|seed| deck(0, seed) == deck(1, seed)));
    assert_eq!((0..20).map(|seed| deck(0, seed)).collect::<BTreeSet<_>>().len(), 2);
}

#[test]
fn each_next_enemy_has_its_own_deck() {
    let plane = plane(FILES);
    let first = plane.enemy("Tamer").unwrap();
    let chain: Vec<_> = std::iter::successors(Some(first), |enemy| enemy.next.as_deref()).collect();
    assert_eq!(Vec::from_iter(chain.iter().map(|enemy| &enemy.name)), ["Tamer", "Tamer", "Ghost"]);
    assert_eq!(
        chain[1].encounter(0, Difficulty::NORMAL, &mut rng()).deck().unwrap().name,
        "Drakes"
    );
}

#[test]
fn a_next_enemy_is_no_place_and_its_rewards_are_reported_and_not_paid() {
    let enemies = r#"[{"name": "Tamer", "rewards": [{"type": "gold"}], "nextEnemy": {"name": "Cat",
        "rewards": [{"type": "life"}]}}]"#;
    let plane = faulty_plane(&[("world/enemies.json", enemies)]);
    assert_eq!(faults(&plane), [(Code::UnusedField, "world/enemies.json", 2)]);
    assert_eq!(Vec::from_iter(plane.sources().iter().map(|source| source.owner())), ["Tamer"]);
    let tamer = plane.enemy("Tamer").unwrap();
    assert_eq!(beat(tamer, 0).to_string(), "1 gold");
    assert!(beat(tamer.next.as_ref().unwrap(), 0).is_empty());
}

#[test]
fn a_name_override_finds_an_enemy_only_where_no_real_name_does() {
    let enemies = r#"[{"name": "A", "nameOverride": "B"}, {"name": "B", "nameOverride": "Boss"},
        {"name": "C", "nameOverride": "Boss"}]"#;
    let plane = plane(&[("world/enemies.json", enemies)]);
    assert_eq!(["B", "Boss"].map(|name| &plane.enemy(name).unwrap().name), ["B", "B"]);
}

#[test]
fn an_enemy_that_copies_the_player_falls_short_until_it_is_given_the_deck() {
    let plane = plane(FILES);
    let mirror = plane.enemy("Mirror").unwrap();
    assert!(mirror.copy_player_deck);
    assert_eq!(beat(mirror, 0).shortfalls().next().unwrap().cause, ShortfallCause::NoDeck);
    let fight = mirror
        .encounter(0, Difficulty::NORMAL, &mut rng())
        .with_deck(Deck::new("Mine").card(1, "Gear Smith"));
    assert_eq!(
        card_names(&fight.loot(&mut Inventory::new(), &Context::new(), &mut rng())),
        ["Gear Smith"]
    );
}

#[test]
fn a_missing_deck_is_reported_and_no_other_stands_in_for_it() {
    let plane = faulty_plane(&[FILES[0], FILES[2]]);
    let missing = |line| (Code::UnknownDeck, "world/enemies.json", line);
    assert_eq!(faults(&plane), [missing(3), missing(7)]);
    let tamer = plane.enemy("Tamer").unwrap();
    let loot = beat(tamer, 0);
    assert_eq!((loot.gold(), loot.cards().count(), loot.shortfalls().count()), (10, 0, 1));
    assert_eq!(card_names(&beat(tamer, 3)), ["Ember Drake"; 2]);
}

#[test]
fn the_odds_of_a_fight_are_against_its_deck() {
    let fight = plane(FILES).enemy("Tamer").unwrap().encounter(3, Difficulty::NORMAL, &mut rng());
    let odds = fight.rewards().odds(newcomer(), &fight.context(&Context::new()));
    assert_eq!(odds.total.mean(Measure::Cards).value(), 2.0);
}

#[test]
fn an_unknown_enemy_is_an_error_with_the_nearest_name() {
    let error = plane(FILES).enemy("Gamblr").unwrap_err();
    assert_eq!(error.code(), Code::UnknownEnemy);
    assert_eq!(error.diagnostics()[0].help(), Some("did you mean `Gambler`?"));
}

#[test]
fn an_enemy_can_be_built_in_code() {
    let resolver = resolver();
    let deck = DeckPlan::fixed(Deck::new("Drakes").card(1, "Storm Drake"), &resolver);
    let enemy =
        Enemy::new("Drake", compile(&resolver, r#"{"type": "deckCard"}"#)).with_decks([deck]);
    assert_eq!(card_names(&beat(&enemy, 0)), ["Storm Drake"]);
}

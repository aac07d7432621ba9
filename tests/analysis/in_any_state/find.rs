//! What the next roll cannot give has its place all the same, with the values under which it comes.

use serde_json::{Value, json};
use spoils::analysis::{Admission, CheckOptions, Sighted, check_plane, find, unobtainable};
use spoils::{Code, Condition, Context, Deck, Inventory, Places, Severity};

use super::{boss, game, item, set, when, with};
use crate::support::newcomer;

/// The situation in which `name` comes later, in words, and its chance there.
#[track_caller]
fn later_for(player: &Inventory, places: &Places, name: &str) -> (String, f64) {
    let search = find(places, name, player, &Context::new()).unwrap();
    let [sighting] = &search.sightings[..] else { panic!("{search:?}") };
    assert!(!unobtainable(places, player, &Context::new()).contains(&(Sighted::Item, name)));
    (sighting.later.as_ref().expect("it comes later").to_string(), sighting.chance.unwrap().value())
}

#[track_caller]
fn assert_later(entries: Value, name: &str, situation: &str, chance: f64) {
    let found = later_for(newcomer(), &boss(entries), name);
    assert!(found.0 == situation && (found.1 - chance).abs() < 1e-12, "{found:?}");
}

#[track_caller]
fn assert_nowhere(entries: Value, name: &str) {
    let places = boss(entries);
    let search = find(&places, name, newcomer(), &Context::new()).unwrap();
    assert!(search.sightings.is_empty() && search.why_nowhere.is_some(), "{search:?}");
    assert!(unobtainable(&places, newcomer(), &Context::new()).contains(&(Sighted::Item, name)));
}

#[test]
fn an_item_behind_a_condition_comes_at_the_nearest_values_that_meet_it() {
    let behind = |formula| json!([item("A", with(when(formula), json!({"probability": 0.25})))]);
    assert_later(behind("n >= 2"), "A", "`n` is 2", 0.25);
    assert_later(behind("kills == 123456789"), "A", "`kills` is 123456789", 0.25);
    assert_later(
        behind("kills * kills == 1369 and n + m > 17"),
        "A",
        "`kills` is 37, `m` is 9 and `n` is 9",
        0.25,
    );
    assert_nowhere(behind("n >= 10"), "A");
    assert_nowhere(behind("n > 5 and n < 3"), "A");
}

#[test]
fn the_values_are_those_with_which_the_roll_begins() {
    assert_later(json!([set("n", "n + 1"), item("A", when("n == 2"))]), "A", "`n` is 1", 1.0);
    assert_nowhere(json!([set("n", "5"), item("A", when("n == 2"))]), "A");
}

#[test]
fn a_bound_that_reads_a_variable_lets_each_item_in_at_its_level() {
    let gear = json!([{"type": "item", "tags": ["gear"], "weightBy": "level", "stats": {"level": {"max": "n"}}}]);
    assert_later(gear.clone(), "Tier 4", "`n` is 4", 0.4);
    assert_nowhere(gear, "Tier 10");
}

#[test]
fn a_flag_a_rising_chance_a_weight_and_a_pity_each_bring_an_item_later() {
    let at_night = item("A", json!({"when": {"flags": ["night"]}}));
    assert_later(json!([at_night]), "A", "the flag `night` is set", 1.0);
    assert_later(
        json!([item("A", json!({"probability": "10% * misses"}))]),
        "A",
        "`misses` is 1",
        0.1,
    );
    let weighted = json!({"type": "oneOf", "entries": [item("A", json!({"weight": "n - 3"})), item("B", json!({}))]});
    assert_later(json!([weighted]), "A", "`n` is 4", 0.5);
    let pitied = item("A", json!({"probability": 0, "pity": {"key": "k", "after": 5}}));
    assert_later(json!([pitied]), "A", "the pity `k` has 4 misses", 1.0);
    assert_nowhere(
        json!([{"type": "group", "when": {"withoutFlags": ["night"]}, "entries": [at_night]}]),
        "A",
    );
}

#[test]
fn a_fallback_comes_once_the_player_has_enough() {
    let token = [item("Token", json!({}))];
    assert_later(
        json!([item("A", json!({"maxOwned": 2, "otherwise": token}))]),
        "Token",
        "the player has 2 of `A`",
        1.0,
    );
    let replaced = |name, copies| {
        json!([item(name, json!({"ifOwned": {"copies": copies, "entries": token}}))])
    };
    assert_later(replaced("A", 1), "Token", "the player has 1 of `A`", 1.0);
    assert_nowhere(replaced("Crown", 2), "Token");
    assert_nowhere(json!([item("A", json!({"otherwise": token}))]), "Token");
}

#[test]
fn what_the_player_has_enough_of_comes_without_it() {
    let places = boss(json!([item("A", json!({"maxOwned": 1}))]));
    let owner = Inventory::from_list(&Deck::new("").card(1, "A"), places.resolver()).unwrap();
    assert_eq!(later_for(&owner, &places, "A"), ("the player has 0 of `A`".to_owned(), 1.0));
}

#[test]
fn a_shared_table_is_reached_through_each_condition_on_the_way() {
    let hoard = json!({"type": "table", "table": "hoard"});
    let places =
        game(&json!({"boss": [with(hoard, when("m == 3"))], "hoard": [item("A", when("n > 6"))]}));
    let found = find(&places, "A", newcomer(), &Context::new()).unwrap().sightings;
    let situations = Vec::from_iter(found.iter().map(|it| it.later.as_ref().unwrap().to_string()));
    assert_eq!(situations, ["`m` is 3 and `n` is 7", "`n` is 7"]);
}

#[test]
fn what_can_be_neither_found_nor_ruled_out_has_a_place_and_no_chance() {
    // A remainder is never 3, which ranges of values cannot show.
    let places = boss(json!([
        set("m", "0"),
        item("A", when("kills != 0 and kills - floor(kills / 2) * 2 == 3"))
    ]));
    let found = find(&places, "A", newcomer(), &Context::new()).unwrap().sightings;
    assert!(found[0].chance.is_none() && found[0].later.as_ref().unwrap().is_empty());
}

#[test]
fn check_says_that_a_fallback_cannot_come() {
    let findings = |keys| {
        let all = check_plane(
            &boss(json!([item("A", keys)])),
            &CheckOptions::new().allow([Code::UnusedField]),
        );
        Vec::from_iter(
            all.iter().map(|it| (it.code(), it.severity(), it.location().path().to_owned())),
        )
    };
    let token = [item("Token", json!({}))];
    let if_owned = json!({"copies": 1, "entries": [{"type": "gold"}]});
    let dead = |severity| [(Code::DeadEntry, severity, "boss[0].otherwise[0]".to_owned())];
    assert_eq!(findings(json!({"ifOwned": if_owned, "otherwise": token})), dead(Severity::Warning));
    assert_eq!(findings(json!({"otherwise": token})), dead(Severity::Note));
    assert_eq!(findings(json!({"maxOwned": 1, "otherwise": token})), []);
    assert_eq!(findings(json!({"count": 2, "unique": true, "otherwise": token})), []);
}

#[test]
fn the_reason_for_a_miss_is_that_of_the_nearest_entry() {
    let why = |keys: Value, name| {
        let gear = with(json!({"type": "item", "tags": ["gear"]}), keys);
        let places = boss(
            json!([{"type": "oneOf", "entries": [{"type": "item", "rarity": ["rare"]}, gear]}]),
        );
        let pool = places.sources()[0].pools(newcomer(), &Context::new()).next().unwrap();
        pool.why(name).unwrap()
    };
    let bound = |most: Value| json!({"stats": {"level": {"max": most}}});
    assert_eq!(why(bound(json!(3)), "Tier 5"), Admission::KeptOut(vec![Condition::Stats]));
    let not_now = why(bound(json!("n")), "Tier 5");
    assert_eq!(
        not_now.to_string(),
        "with the variables as they are, it is kept out by a bound of `stats`"
    );
    let excluded = why(json!({"not": bound(json!(6))}), "Tier 5");
    assert_eq!(excluded.to_string(), "it is kept out by the filter under `not`, which it matches");
    assert_eq!(
        why(json!({"not": bound(json!("6 - n"))}), "Tier 5"),
        Admission::NotNow(Condition::Not)
    );
}

#[test]
fn what_a_function_lets_in_is_found_exactly_where_a_roll_gives_it() {
    let operands = ["n", "n - 4", "4 - m", "n / 2 - m", "2", "-3"];
    let calls = operands.iter().flat_map(|a| {
        let of_two =
            operands.iter().flat_map(move |b| [format!("mod({a}, {b})"), format!("pow({a}, {b})")]);
        of_two.chain([format!("sqrt({a} + 3)")])
    });
    for (call, test) in
        calls.flat_map(|call| ["== 3", "< 0", "> 80"].map(|test| (call.clone(), test)))
    {
        let places = boss(json!([item("A", when(&format!("{call} + 0 * n {test}")))]));
        let drops_at = |values: i64| {
            let mut inputs = places.resolver().inputs();
            inputs.set("n", values / 10).and_then(|()| inputs.set("m", values % 10)).unwrap();
            let (mut player, mut rng) = (spoils::Inventory::new(), spoils::RewardRng::from_seed(1));
            !places.sources()[0]
                .table()
                .roll(&mut player, &Context::new().inputs(&inputs), &mut rng)
                .is_empty()
        };
        let found = find(&places, "A", newcomer(), &Context::new()).unwrap().sightings;
        let chance = found.first().map(|it| it.chance.map(|it| it.value()));
        assert_eq!(chance, (0..100).any(drops_at).then_some(Some(1.0)), "{call} {test}");
    }
}

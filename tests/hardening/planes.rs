use serde_json::{Value, json};
use spoils::Code;
use spoils::adventure::Plane;
use spoils::analysis::{CheckOptions, check_plane};

use crate::{assert_reports, nested, on_small_stack, plane};

/// An enemy whose deck is the first of `count` generated ones.
fn decks(count: usize, deck: impl Fn(usize) -> Value) -> Plane {
    let enemies = json!([{"name": "Rat", "deck": ["0.json"]}]).to_string();
    let decks = (0..count).map(|n| (format!("{n}.json"), deck(n).to_string()));
    plane(decks.chain([("world/enemies.json".into(), enemies)]))
}

fn drawn_from(decks: impl IntoIterator<Item = usize>) -> Value {
    let entry = |n| json!({"sourceDeck": format!("{n}.json")});
    json!({"mainDeck": decks.into_iter().map(entry).collect::<Value>()})
}

#[test]
fn generated_decks_that_lead_back_to_themselves_are_a_cycle() {
    assert_reports(&decks(1, |n| drawn_from([n])), Code::Cycle, "0.json -> 0.json");
    assert_reports(&decks(30, |_| drawn_from(0..30)), Code::Cycle, "0.json -> 1.json -> 0.json");
}

#[test]
fn a_deck_that_leads_back_to_itself_through_a_table_is_a_cycle() {
    let plane = plane([
        ("world/tables.json", json!({"loop": {"sourceDeck": "a.json"}}).to_string()),
        ("a.json", json!({"mainDeck": [{"type": "table", "table": "loop"}]}).to_string()),
    ]);
    assert_reports(&plane, Code::Cycle, "a.json -> loop -> a.json");
}

#[test]
fn decks_draw_on_decks_through_256_files() {
    on_small_stack(|| {
        let last = || json!({"mainDeck": [{}]});
        let chain =
            |count| decks(count, |n| if n + 1 < count { drawn_from([n + 1; 2]) } else { last() });
        assert_eq!(chain(256).warnings(), []);
        assert_reports(&chain(257), Code::Limit, "256");
    });
}

#[test]
fn a_generated_deck_may_have_100_000_cards() {
    let sizes: [fn(u32) -> Value; 3] = [
        |count| json!({"mainDeck": [{"count": count}]}),
        |count| json!({"template": {"count": count}}),
        |count| json!({"jumpstartPacks": vec!["red"; count.div_ceil(20) as usize]}),
    ];
    let largest = decks(1, |_| sizes[0](100_000));
    assert_eq!(largest.warnings(), []);
    for deck in sizes {
        assert_reports(&decks(1, |_| deck(100_001)), Code::Limit, "100000");
    }
}

#[test]
fn followers_and_dialogs_nest_as_deep_as_json_does() {
    on_small_stack(|| {
        let enemies = |levels| nested(r#"{"name": "Rat", "nextEnemy":"#, levels, "{}");
        let deepest = plane([("world/enemies.json", enemies(256))]);
        let first = deepest.enemies().first();
        assert_eq!(std::iter::successors(first, |enemy| enemy.next.as_deref()).count(), 256);
        assert_reports(&plane([("world/enemies.json", enemies(257))]), Code::Limit, "256");

        let quests = |levels: usize| {
            let dialog =
                nested(r#"{"options":"#, levels - 3, r#"{"action": {"grantRewards": {}}}"#);
            plane([("world/quests.json", format!(r#"{{"name": "Errand", "prologue": {dialog}}}"#))])
        };
        assert_eq!(quests(256).sources().len(), 1);
        assert_eq!(check_plane(&quests(256), &CheckOptions::new()), []);
        assert_reports(&quests(257), Code::Limit, "256");
    });
}

//! `examples/adventure`, played from scripts.

#[path = "../../examples/adventure/main.rs"]
#[expect(dead_code, reason = "its `main`")]
mod adventure;

use tempfile::TempDir;

/// A world in which the Reliquary holds the Gilded Idol.
const SEED: u64 = 7;

/// What the game prints in answer to `script`, whose answers are separated by commas.
fn play(folder: &TempDir, seed: u64, script: &str) -> String {
    let (input, mut out) = (script.replace(',', "\n"), Vec::new());
    let save = folder.path().join("save.json");
    adventure::play(seed, &save, &mut input.as_bytes(), &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

/// What the player was given, in order.
fn gains(transcript: &str) -> Vec<&str> {
    transcript.lines().filter_map(|line| Some(line.split_once("  + ")?.1)).collect()
}

/// Buys the key, opens the crypt and takes the idol.
const FIND_THE_IDOL: &str = "town,peddler,offer,leave,crypt,crypt door,use,reliquary,leave";

#[test]
fn one_game_is_paid_from_all_six_places() {
    let script = [
        "quests,quiet,pocket,thank,catch,choose,2",
        "town,card stall,1,1,restock,leave,peddler,offer,pay,saucepan,bear pit,leave",
        "crypt,crypt door,use,family vault,goblin herald,leave,draft,bag,leave,quit",
    ];
    let transcript = play(&TempDir::new().unwrap(), SEED, &script.join(","));
    let mut rest = transcript.as_str();
    for expected in [
        "+ Crypt Key",
        "+ 1 life",
        "+ Ring In the Morning",
        "You pay for Belfry Dove",
        "Sorry, that is sold out.",
        "You pay for new wares.",
        "Sorry, this needs no Crypt Key (has 1).",
        "+ Saucepan Helm",
        "You pay 100 gold to enter.",
        "+ 250 gold",
        "It turns with a groan",
        "+ Compost Queen",
        "You beat King Nib.",
        "+ Nib, King for a Day",
        "+ Odds from the Road (pack of 40)",
        "You open the Odds from the Road.",
    ] {
        rest = rest.split_once(expected).unwrap_or_else(|| panic!("no `{expected}` in {rest}")).1;
    }
    assert!(!transcript.contains("Type a number") && !transcript.contains("fell short"));
}

#[test]
fn the_dropped_idol_adds_a_fifth_to_later_gold_once_it_is_worn_and_changes_no_card() {
    let treasure = |bag: &str| {
        let script = format!("{FIND_THE_IDOL},bag,{bag},crypt,treasure");
        let transcript = play(&TempDir::new().unwrap(), SEED, &script);
        let mut gains = crate::texts(gains(&transcript));
        assert!(gains.contains(&"Gilded Idol".to_owned()));
        let gold: f64 = gains.pop().unwrap().strip_suffix(" gold").unwrap().parse().unwrap();
        (gains, gold)
    };
    let (cards, gold) = treasure("leave");
    assert_eq!(treasure("gilded"), (cards, (gold * 1.2).round()));
}

#[test]
fn the_idol_rerolls_three_times() {
    let script = format!("{FIND_THE_IDOL},bag,gilded,crypt,restless,rub,rub,rub");
    let transcript = play(&TempDir::new().unwrap(), SEED, &script);
    assert_eq!(transcript.matches("Rub the Gilded Idol").count(), 3);
    assert!(transcript.ends_with("Leave\n> "), "{transcript}");
}

#[test]
fn a_loaded_game_goes_on_exactly_as_the_saved_one_did() {
    let folder = TempDir::new().unwrap();
    let before = "bag,gilded,crypt,restless,rub,keep,leave,town,card stall,2,leave,leave";
    let after = "town,card stall,leave,leave,crypt,goblin,rub,rub,leave,draft,bag,leave,quit";
    let first = play(&folder, SEED, &format!("{FIND_THE_IDOL},{before},save,{after}"));
    let second = play(&folder, SEED + 1, &format!("load,{after}"));

    let sequel = first.split_once("Saved.").unwrap().1;
    assert_eq!(second.split_once("Loaded.").unwrap().1, sequel);
    assert!(sequel.contains("Sold out") && gains(sequel).len() > 3, "{sequel}");
}

#[test]
fn a_missing_or_damaged_save_and_a_wrong_answer_do_not_end_the_game() {
    let folder = TempDir::new().unwrap();
    let missing = play(&folder, SEED, "load,,9,dance,town");
    std::fs::write(folder.path().join("save.json"), "[{").unwrap();
    let damaged = play(&folder, SEED, "load,town");
    for transcript in [&missing, &damaged] {
        assert!(
            transcript.contains("save.json: ") && transcript.contains("Peddler"),
            "{transcript}"
        );
    }
    assert_eq!(missing.matches("Type a number").count(), 3);
}

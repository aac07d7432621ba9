//! What the format has beyond Forge's. `statistics` tests their odds.

use spoils::{
    Code, Context, Difficulty, Grant, Inventory, Loot, Memory, RandomSource, RewardRng,
    ShortfallCause,
};

use crate::library::{self, resolver, resolver_with_tables};
use crate::support::{
    Owner, card_names, compile, compile_for_player, roll, roll_for_newcomer, rolls, rolls_for,
};
use crate::{distinct, refusal, shortfalls};

fn sorted_names(loot: &Loot) -> Vec<&str> {
    let mut names = card_names(loot);
    names.sort_unstable();
    names
}

#[test]
fn a_group_pays_all_its_entries_or_none_and_repeats_by_its_count() {
    let json = r#"{"type": "group", "probability": 0.5, "count": 2,
                   "entries": [{"type": "gold", "count": 3}, {"type": "life", "count": 1}]}"#;
    let loots = rolls(&compile(&resolver(), json), &Context::new(), 50);
    let seen = distinct(loots.iter().map(Loot::to_string));
    assert_eq!(seen, ["3 gold\n1 life\n3 gold\n1 life", "nothing"]);
}

#[test]
fn nested_grants_and_shortfalls_belong_to_the_outermost_entry() {
    let json = r#"[{"type": "nothing"}, {"type": "oneOf", "entries": [{"type": "group",
                    "entries": [{"type": "gold", "count": 3}, {"subTypes": "Yeti"}]}]}]"#;
    let loot = roll(&compile(&resolver(), json));
    assert_eq!(loot.with_entries().collect::<Vec<_>>(), [(1, Grant::Gold(3))]);
    assert_eq!(loot.shortfalls().map(|shortfall| shortfall.entry).collect::<Vec<_>>(), [1]);
}

#[test]
fn a_table_pays_what_its_entries_would_in_its_place() {
    let entries = r#"[{"type": "gold", "addMaxCount": 50}, {"probability": 0.5, "count": 2}]"#;
    let resolver = resolver_with_tables(&format!(r#"{{"Hoard": {entries}}}"#));
    let shown = |json: &str| -> Vec<_> {
        rolls(&compile(&resolver, json), &Context::new(), 20).iter().map(Loot::to_string).collect()
    };
    assert_eq!(shown(r#"{"type": "table", "table": "hoard"}"#), shown(entries));
}

#[test]
fn unknown_tables_and_cycles_are_errors_each_time_that_they_are_compiled() {
    let resolver = resolver_with_tables(
        r#"{"ring": {"type": "table", "table": "loop"},
            "loop": {"type": "oneOf", "entries": {"type": "table", "table": "ring"}},
            "fine": {"type": "gold"}}"#,
    );
    let table = |name| format!(r#"{{"type": "table", "table": "{name}"}}"#);
    assert!(refusal(&resolver, &table("ring")).to_string().contains("ring -> loop -> ring"));
    for name in ["loop", "ring"] {
        assert_eq!(refusal(&resolver, &table(name)).code(), Code::Cycle);
    }
    let unknown = refusal(&resolver, &table("fien"));
    assert_eq!(unknown.diagnostics()[0].help(), Some("did you mean `fine`?"));
    assert_eq!(roll(&compile(&resolver, &format!("[{0}, {0}]", table("fine")))).gold(), 2);
}

#[test]
fn two_tables_of_one_name_are_an_error() {
    assert_eq!(
        spoils::parse_tables(r#"{"a": [], "A": []}"#).unwrap_err().code(),
        Code::DuplicateKey
    );
}

#[test]
fn a_custom_reward_comes_under_its_registered_name() {
    let resolver = library::resolver_with(r#"{"customRewards": ["Fame"]}"#);
    let json =
        r#"[{"type": "custom", "name": "XP", "count": 7}, {"type": "custom", "name": "fame"}]"#;
    assert_eq!(
        Vec::from_iter(&roll(&compile(&resolver, json))),
        [Grant::Custom { name: "xp", amount: 7 }, Grant::Custom { name: "Fame", amount: 1 }]
    );
}

#[test]
fn unique_never_repeats_and_falls_short_when_the_pool_runs_out() {
    let table = compile(&resolver(), r#"{"count": 5, "subTypes": "Elf", "unique": true}"#);
    for loot in rolls(&table, &Context::new(), 30) {
        assert_eq!(sorted_names(&loot), ["Ash Elf", "Elf Call", "Tide Elf"]);
        assert_eq!(shortfalls(&loot), [(ShortfallCause::Exhausted, 2)]);
    }
}

#[test]
fn unique_counts_names_and_not_copies_or_printings() {
    let deck =
        spoils::Deck::new("Cats").card(40, "Dawn Cat|AAA").card(40, "Dawn Cat").card(1, "Prism");
    let resolver = library::builder().deck("cats", deck.clone()).build(&library::cards()).unwrap();
    let deck = resolver.prepare_deck(&deck);
    for source in [r#""type": "deckCard""#, r#""sourceDeck": "cats""#] {
        let table = compile(&resolver, &format!(r#"{{{source}, "count": 2, "unique": true}}"#));
        let loots = rolls(&table, &Context::new().enemy_deck(&deck), 30);
        assert_eq!(distinct(loots.iter().map(sorted_names)), [["Dawn Cat", "Prism"]]);
    }
}

#[test]
fn unique_items_ignore_case_even_without_a_catalogue() {
    let json = r#"{"type": "item", "count": 2, "itemNames": ["Rope", "rope"], "unique": true}"#;
    let loot = roll(&compile(&resolver(), json));
    assert_eq!(Vec::from_iter(loot.iter().map(|it| it.to_string())), ["Rope"]);
}

#[test]
fn unique_holds_within_an_entry_and_not_between_entries() {
    let entry = r#"{"cardName": "Prism", "unique": true}"#;
    let loot = roll(&compile(&resolver(), &format!("[{entry}, {entry}]")));
    assert_eq!(card_names(&loot), ["Prism", "Prism"]);
}

#[test]
fn a_unique_one_of_picks_each_entry_once_and_never_one_of_weight_0() {
    let json = r#"{"type": "oneOf", "count": 3, "unique": true, "entries": [
        {"type": "gold", "count": 1, "weight": 1000000}, {"type": "gold", "count": 10},
        {"type": "gold", "count": 100, "weight": 0}]}"#;
    for loot in rolls(&compile(&resolver(), json), &Context::new(), 30) {
        assert_eq!((loot.gold(), shortfalls(&loot)), (11, vec![(ShortfallCause::Exhausted, 1)]));
    }
}

#[test]
fn a_unique_one_of_inside_another_keeps_its_own_picks() {
    let inner = r#"{"type": "oneOf", "count": 2, "unique": true,
        "entries": [{"type": "gold", "count": 1}, {"type": "gold", "count": 10}]}"#;
    let json = format!(
        r#"{{"type": "oneOf", "count": 2, "unique": true, "entries": [{inner}, {{"type": "gold", "count": 100}}]}}"#
    );
    for loot in rolls(&compile(&resolver(), &json), &Context::new(), 30) {
        assert_eq!((loot.gold(), shortfalls(&loot)), (111, vec![]));
    }
}

#[test]
fn max_owned_counts_what_is_owned_and_what_the_roll_has_already_given() {
    let json = r#"[{"cardName": "Ash Elf|PRO"},
                   {"count": 9, "subTypes": "Elf", "cardTypes": "Creature", "maxOwned": 3}]"#;
    for loot in rolls_for(
        &compile_for_player(&resolver(), json),
        &mut Owner::of(2, &["Tide Elf"]),
        &Context::new(),
        30,
    ) {
        assert_eq!(sorted_names(&loot), ["Ash Elf", "Ash Elf", "Ash Elf", "Tide Elf"]);
        assert_eq!(shortfalls(&loot), [(ShortfallCause::Exhausted, 6)]);
    }
}

#[test]
fn max_owned_leaves_out_items_too() {
    let json = r#"{"type": "item", "itemNames": ["Rope", "Lamp"], "maxOwned": 1}"#;
    let loots = rolls_for(
        &compile_for_player(&resolver(), json),
        &mut Owner::of(1, &["Rope"]),
        &Context::new(),
        30,
    );
    assert_eq!(distinct(loots.iter().map(Loot::to_string)), ["Lamp"]);
}

#[test]
fn max_owned_counts_the_items_of_earlier_entries() {
    let json = r#"[{"type": "item", "itemName": "Rope"},
                   {"type": "item", "itemName": "Rope", "count": 3, "maxOwned": 2}]"#;
    let loot = roll_for_newcomer(&compile_for_player(&resolver(), json));
    assert_eq!((loot.len(), shortfalls(&loot)), (2, vec![(ShortfallCause::Exhausted, 2)]));
}

const RARELY: &str =
    r#"{"type": "gold", "probability": 1e-9, "pity": {"key": "boss", "after": 20}}"#;

#[test]
fn pity_pays_the_roll_after_19_misses_and_starts_again() {
    let (table, mut player) = (compile_for_player(&resolver(), RARELY), Inventory::new());
    let loots = rolls_for(&table, &mut player, &Context::new(), 45);
    let paid: Vec<_> =
        (1..).zip(&loots).filter(|(_, loot)| loot.gold() > 0).map(|(n, _)| n).collect();
    assert_eq!((paid, player.memory().misses("boss")), (vec![20, 40], 5));
}

#[test]
fn runs_of_misses_survive_saving_and_are_shared_by_key() {
    let mut player = Inventory::new();
    rolls_for(&compile_for_player(&resolver(), RARELY), &mut player, &Context::new(), 19);
    let saved = serde_json::to_string(player.memory()).unwrap();
    assert_eq!(saved, r#"{"version":2,"values":{},"misses":{"boss":19}}"#);
    let mut restored = Inventory::new();
    *restored.memory_mut() = serde_json::from_str(&saved).unwrap();
    let other = compile_for_player(&resolver(), &RARELY.replace("gold", "life"));
    assert_eq!(rolls_for(&other, &mut restored, &Context::new(), 1)[0].to_string(), "1 life");
}

#[test]
fn pity_with_no_player_to_count_its_misses_is_refused() {
    let error = resolver().compile(&spoils::parse(RARELY).unwrap()).unwrap_err();
    assert_eq!(error.code(), Code::NeedsPlayer);
}

#[test]
fn a_hit_pays_at_once_and_ends_the_run_of_misses() {
    let (table, mut player) = (compile_for_player(&resolver(), RARELY), Inventory::new());
    player.memory_mut().set_misses("boss", 3);
    let loot = table.roll(&mut player, &Context::new(), &mut || 0);
    assert_eq!((loot.gold(), shortfalls(&loot), player.memory().misses("boss")), (1, vec![], 0));
}

#[test]
fn when_needs_one_of_its_difficulties_all_its_flags_and_none_of_the_others() {
    let json = r#"{"type": "gold", "when": {"difficulties": ["hard", "Insane"],
                   "flags": ["night", "rain"], "withoutFlags": ["cursed", "lost"]}}"#;
    let table = compile(&resolver(), json);
    for (difficulty, flags, gold) in [
        (Difficulty::HARD, vec!["night", "rain"], 1),
        (Difficulty::INSANE, vec!["rain", "fog", "night"], 1),
        (Difficulty::NORMAL, vec!["night", "rain"], 0),
        (Difficulty::HARD, vec!["night"], 0),
        (Difficulty::HARD, vec!["night", "rain", "lost"], 0),
    ] {
        let loot = &rolls(&table, &Context::new().difficulty(difficulty).flags(&flags), 1)[0];
        assert_eq!((loot.gold(), shortfalls(loot)), (gold, vec![]), "{difficulty} {flags:?}");
    }
}

#[test]
fn an_entry_that_is_passed_over_uses_no_word_and_counts_no_miss() {
    let json = RARELY.replacen('{', r#"{"when": {"flags": "night"}, "#, 1);
    let (mut rng, mut player) = (RewardRng::from_seed(1), Inventory::new());
    let loot = compile_for_player(&resolver(), &json).roll(&mut player, &Context::new(), &mut rng);
    assert_eq!((loot.len(), player.memory()), (0, &Memory::new()));
    assert_eq!(rng.next_word(), RewardRng::from_seed(1).next_word());
}

#[test]
fn extensions_built_in_code_are_those_that_are_read() {
    use spoils::RewardSpec;
    let read = r#"[{"type": "table", "table": "hoard", "count": 1}, {"type": "custom", "name": "xp", "count": 5}, {"type": "nothing"}]"#;
    let built = [RewardSpec::table("hoard"), RewardSpec::custom("xp", 5), RewardSpec::nothing()];
    assert_eq!(spoils::parse(read).unwrap(), built);
}

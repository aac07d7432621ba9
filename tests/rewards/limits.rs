//! Each limit holds exactly, and passing it is an error that names it.

use serde_json::json;
use spoils::{
    Card, CardFilter, Code, Config, Context, Deck, Difficulty, Error, MemoryDatabase, Resolver,
    RewardKind, RewardSpec, RewardTable, ShortfallCause, parse,
};

use crate::library::{self, resolver};
use crate::refusal;
use crate::support::{compile, compile_for_player, roll, rolls};

#[track_caller]
fn assert_names_limit(error: Error, limit: &str) {
    assert!(error.code() == Code::Limit && error.to_string().contains(limit), "{error}");
}

/// Checks that 256 levels pay one grant and that 257 are refused, on a test thread's small stack.
#[track_caller]
fn assert_nests_to_256(nested: impl Fn(usize) -> Result<RewardTable, Error>) {
    assert_eq!(roll(&nested(256).unwrap()).len(), 1);
    assert_names_limit(nested(257).unwrap_err(), "256");
}

fn table(name: impl ToString) -> RewardSpec {
    RewardSpec::table(name.to_string())
}

/// A resolver whose table `n` holds `entries(n)`, for each n below `count`.
fn with_tables(count: usize, entries: impl Fn(usize) -> Vec<RewardSpec>) -> Resolver {
    let tables = (0..count).map(|n| (n.to_string(), entries(n)));
    library::builder().tables(tables).build(&library::cards()).unwrap()
}

#[test]
fn text_nests_to_256_levels() {
    for (kind, key) in [("group", "entries"), ("oneOf", "entries"), ("union", "cardUnion")] {
        assert_nests_to_256(|levels| {
            let opening = format!(r#"{{"type": "{kind}", "{key}": "#).repeat(levels - 1);
            resolver().compile(&parse(opening + "{}" + &"}".repeat(levels - 1))?)
        });
    }
}

#[test]
fn endless_brackets_are_refused_without_overflowing_the_stack() {
    for opening in ["[", r#"{"entries":"#, r#"{"rotation":["#] {
        assert_names_limit(parse(opening.repeat(100_000)).unwrap_err(), "256");
    }
}

#[test]
fn entries_built_in_code_nest_to_256_levels() {
    let wrappers: [fn(RewardSpec) -> RewardSpec; 3] = [
        |inner| RewardSpec::group([inner]),
        |inner| RewardSpec::one_of([inner]).unique(true),
        |inner| RewardSpec::new(RewardKind::Union(Box::default(), vec![inner])),
    ];
    for wrap in wrappers {
        assert_nests_to_256(|levels| {
            let spec = (1..levels).fold(RewardSpec::card(CardFilter::new()), |spec, _| wrap(spec));
            assert_eq!(spec.clone(), spec);
            resolver().compile(&[spec])
        });
    }
}

#[test]
fn values_from_serde_nest_to_256_levels() {
    let read = |levels| {
        let wrap = |inner, _| {
            let mut group = json!({"type": "group"});
            group["entries"] = inner;
            group
        };
        serde_json::from_value::<RewardSpec>((1..levels).fold(json!({}), wrap))
    };
    assert_eq!(roll(&resolver().compile(&[read(256).unwrap()]).unwrap()).len(), 1);
    assert!(read(257).unwrap_err().to_string().contains("limit of 256"));
}

#[test]
fn tables_nest_to_256_levels_whichever_was_compiled_first() {
    let chain =
        || with_tables(300, |n| vec![if n == 0 { RewardSpec::gold(1) } else { table(n - 1) }]);
    assert_nests_to_256(|levels| chain().compile(&[table(levels - 2)]));
    let warm = chain();
    warm.compile(&[table(200)]).unwrap();
    assert_nests_to_256(|levels| warm.compile(&[table(levels - 2)]));
}

#[test]
#[cfg(feature = "forge")]
fn a_file_may_have_64_mib() {
    let read = |bytes| {
        spoils::Source::from_reader("a.json", std::io::Read::take(std::io::repeat(b'\n'), bytes))
    };
    assert_eq!(read(64 << 20).unwrap().text().len(), 64 << 20);
    assert_names_limit(read(u64::MAX).unwrap_err(), "64 MiB");
    assert_names_limit(parse("\n".repeat((64 << 20) + 1)).unwrap_err(), "64 MiB");
}

#[test]
fn a_pattern_may_have_10_000_bytes() {
    let json = |bytes: usize| format!(r#"{{"cardText": "Scry|{}"}}"#, "7".repeat(bytes - 5));
    assert_eq!(crate::names(&resolver(), &json(10_000)), ["Steam Bolt"]);
    assert_names_limit(refusal(&resolver(), &json(10_001)), "10000");
}

#[test]
fn an_amount_may_be_4_000_000_000_and_does_not_wrap_when_scaled() {
    let gold = |count: u64, extra: u64| {
        json!({"type": "gold", "count": count, "addMaxCount": extra}).to_string()
    };
    assert_eq!(roll(&compile(&resolver(), &gold(4_000_000_000, 0))).gold(), 4_000_000_000);
    for json in [gold(4_000_000_001, 0), gold(4_000_000_000, 1), gold(u64::MAX, 0)] {
        assert_names_limit(refusal(&resolver(), &json), "4000000000");
    }
    let richest = Context::new().difficulty(Difficulty::new("Rich", 100.0).unwrap());
    let loots = rolls(&compile(&resolver(), &gold(0, 4_000_000_000)), &richest, 100);
    let most = loots.iter().map(|loot| loot.gold()).max().unwrap();
    assert!((300_000_000_000..=400_000_000_000).contains(&most), "{most}");
}

#[test]
fn a_roll_may_give_1_000_000_cards_and_items_at_the_games_largest_factor() {
    assert_eq!(roll(&compile(&resolver(), r#"{"count": 1000000}"#)).len(), 1_000_000);
    let pair = |items| {
        format!(r#"[{{"count": 500000}}, {{"type": "item", "itemName": "a", "count": {items}}}]"#)
    };
    let nested = |kind, count| {
        format!(
            r#"{{"type": "{kind}", "count": {count}, "entries": [{{"count": 500}}, {{"count": 500}}]}}"#
        )
    };
    for (most, too_many) in [
        (pair(500_000), pair(500_001)),
        (
            r#"{"count": 100000, "addMaxCount": 600000}"#.into(),
            r#"{"count": 100001, "addMaxCount": 600000}"#.into(),
        ),
        (
            r#"{"type": "deckCard", "count": 999997}"#.into(),
            r#"{"type": "deckCard", "count": 999998}"#.into(),
        ),
        (nested("group", 1000), nested("group", 1001)),
        (nested("oneOf", 2000), nested("oneOf", 2001)),
    ] {
        compile(&resolver(), &most);
        assert_names_limit(refusal(&resolver(), &too_many), "1000000 ");
    }
}

const FIELD: &str = r#"{"type": "oneOf", "count": 3, "addMaxCount": 7, "entries": [
    {"type": "item", "itemName": "Wheat", "count": 8, "addMaxCount": 15}]}"#;

#[test]
fn nested_counts_are_refused_only_where_the_game_has_a_factor_that_passes_the_limit() {
    let loots = rolls(&compile(&resolver(), FIELD), &Context::new(), 200);
    assert!(
        loots.iter().all(|loot| (24..=230).contains(&loot.len()) && loot.shortfalls().count() == 0)
    );

    let config =
        Config::from_json(r#"{"difficulties": [{"name": "Wild", "rewardMaxFactor": 100}]}"#);
    let wild = Resolver::builder().config(config.unwrap()).build(&MemoryDatabase::new()).unwrap();
    assert_names_limit(refusal(&wild, FIELD), "1000000 ");
}

#[test]
fn a_roll_at_a_larger_factor_than_the_games_is_cut_with_a_shortfall() {
    let wild = Context::new().difficulty(Difficulty::new("Wild", 100.0).unwrap());
    let barn = format!(r#"{{"type": "group", "count": 40, "entries": [{FIELD}]}}"#);
    let loot = rolls(&compile(&resolver(), &barn), &wild, 1).remove(0);
    assert!((900_000..=1_000_000).contains(&loot.len()), "{}", loot.len());
    assert_eq!(loot.shortfalls().next().unwrap().cause, ShortfallCause::OverLimit);

    let within = rolls(&compile(&resolver(), r#"{"count": 0, "addMaxCount": 50}"#), &wild, 20);
    assert!(within.iter().any(|loot| loot.len() > 4000));
    assert!(within.iter().all(|loot| loot.shortfalls().count() == 0));
}

#[test]
fn the_cards_inside_boosters_count() {
    let json = r#"{"type": "cardPackShop", "count": 400000}"#;
    assert_names_limit(refusal(&crate::support::resolver(), json), "1000000 ");
}

#[test]
fn tables_that_multiply_each_other_are_refused_without_being_expanded() {
    let leaves = [RewardSpec::item(["a"]), RewardSpec::gold(1), RewardSpec::nothing()];
    for leaf in leaves {
        let doubling = |n| if n == 0 { vec![leaf.clone()] } else { vec![table(n - 1); 2] };
        let resolver = with_tables(200, doubling);
        assert_names_limit(resolver.compile(&[table(199)]).unwrap_err(), "limit of 1000000");
        assert!(resolver.compile(&[table(10)]).is_ok());
    }
}

#[test]
fn work_that_grants_nothing_is_limited_too() {
    for json in [
        r#"{"type": "group", "count": 4000000000, "entries": []}"#,
        r#"{"type": "oneOf", "count": 4000000000, "entries": {"type": "nothing"}}"#,
    ] {
        assert_names_limit(refusal(&resolver(), json), "10000000");
    }
}

#[test]
fn an_entry_that_may_look_at_its_whole_pool_cannot_be_repeated_without_end() {
    let cards: MemoryDatabase = (0..1000).map(|n| Card::new(n.to_string())).collect();
    let resolver =
        Resolver::builder().deck("d", Deck::new("").card(1000, "1")).build(&cards).unwrap();
    for entry in [r#"{"maxOwned": 1}"#, r#"{"sourceDeck": "d", "count": 2, "unique": true}"#] {
        let repeated =
            |count| format!(r#"{{"type": "group", "count": {count}, "entries": {entry}}}"#);
        compile_for_player(&resolver, &repeated(1000));
        assert_names_limit(refusal(&resolver, &repeated(400_000)), "10000000");
    }
}

#[test]
fn a_deck_may_have_100_000_cards() {
    assert_eq!(Deck::from_dck("100000 Prism").unwrap().main[0].count, 100_000);
    assert_names_limit(Deck::from_dck("100000 Prism\n1 Wager").unwrap_err(), "100000");
    let pack = RewardSpec::card_pack(Deck::new("Huge").card(u32::MAX, "Prism"));
    assert_names_limit(resolver().compile(&[pack]).unwrap_err(), "100000");
}

//! A game's own rarities, tags, stats, items and variants.

use spoils::{
    CardFilter, CardId, Code, Config, Context, ItemId, Loot, RewardRng, RewardSpec, ShortfallCause,
};

use crate::game::{self, assert_draws, assert_shares, shares};
use crate::{distinct, refusal, shortfalls, suggested, support};

/// Every name that an entry with these keys can give.
#[track_caller]
fn pool(keys: &str) -> Vec<String> {
    let table = game::table(&format!(r#"{{"count": 20, "unique": true, {keys}}}"#));
    distinct(game::names(&support::roll(&table)).into_iter().map(str::to_owned))
}

#[test]
fn filters_take_a_games_own_words_in_any_case() {
    assert_eq!(pool(r#""rarity": ["Epic", "legendary"]"#), ["Cinder Lash", "Hex Flame"]);
    assert_eq!(pool(r#""rarity": ["common"]"#), ["Ash Dart", "Ember Ward"]);
    assert_eq!(pool(r#""tags": ["ICE", "cursed"]"#), ["Frost Jab", "Hex Flame"]);
    assert_eq!(pool(r#""allTags": ["fire", "attack"]"#), ["Ash Dart", "Cinder Lash"]);
}

#[test]
fn a_stats_range_includes_its_ends_and_what_lacks_the_stat_fails() {
    assert_eq!(pool(r#""stats": {"level": {"min": 2, "max": 3}}"#), ["Cinder Lash", "Ember Ward"]);
    assert_eq!(pool(r#""stats": {"level": {"max": 1}}"#), ["Ash Dart", "Frost Jab"]);
    assert_eq!(pool(r#""stats": {"drop": 2.5}"#), ["Cinder Lash"]);
    assert_eq!(pool(r#""stats": {"level": 1, "drop": {"min": 0}}"#), ["Ash Dart"]);
}

#[test]
fn not_keeps_out_what_passes_all_of_its_filter() {
    let fire = r#""tags": ["fire"], "stats": {"level": {"min": 2}}"#;
    let not_cursed = format!(r#"{fire}, "not": {{"tags": ["cursed"]}}"#);
    assert_eq!(pool(&not_cursed), ["Cinder Lash", "Ember Ward"]);
    let no_epic_attack = format!(r#"{fire}, "not": {{"tags": ["attack"], "rarity": ["epic"]}}"#);
    assert_eq!(pool(&no_epic_attack), ["Ember Ward", "Hex Flame"]);
    assert_eq!(pool(r#""not": {"not": {"tags": ["ice"]}}"#), ["Frost Jab"]);
    assert_eq!(pool(r#""not": {"stats": {"level": {"min": 0}}}"#), ["Blank Slate"]);
}

#[test]
fn a_unions_own_filter_goes_to_its_members() {
    let keys = r#""type": "union", "not": {"rarity": ["common"]},
        "cardUnion": [{"tags": ["attack"]}, {"tags": ["cursed"]}]"#;
    assert_eq!(pool(keys), ["Cinder Lash", "Frost Jab", "Hex Flame"]);
}

#[test]
fn an_item_entry_without_a_name_draws_by_filter_and_leaves_out_quest_items() {
    assert_eq!(pool(r#""type": "item""#), ["Brass Lamp", "Red Tonic", "Sun Idol"]);
    assert_eq!(pool(r#""type": "item", "rarity": ["epic"]"#), ["Sun Idol"]);
    let low_relic = r#""type": "item", "tags": ["relic"], "not": {"stats": {"level": {"min": 2}}}"#;
    assert_eq!(pool(low_relic), ["Brass Lamp"]);
    assert_eq!(pool(r#""type": "item", "itemName": "Gate Key""#), ["Gate Key"]);
}

#[test]
fn grants_carry_the_games_ids_and_rarities() {
    let table = game::table(r#"[{"rarity": "epic"}, {"type": "item", "rarity": "epic"}]"#);
    let loot = support::roll(&table);
    let card = loot.cards().next().unwrap();
    assert_eq!((card.id(), card.rarity_name()), (CardId::new(2), "epic"));
    let (item, _) = loot.items().next().unwrap();
    assert_eq!((item.id(), item.rarity_name()), (Some(ItemId::new(12)), "epic"));
}

#[test]
fn weights_may_have_fractions() {
    let by_rarity = r#"{"rarityWeights": {"epic": 0.5, "legendary": 0.25, "common": 1}}"#;
    let weights =
        [("Ash Dart", 2.0), ("Cinder Lash", 2.0), ("Ember Ward", 2.0), ("Hex Flame", 1.0)];
    assert_draws(by_rarity, &[], &weights);
    let one_of = r#"{"type": "oneOf", "entries": [
        {"cardName": "Ash Dart", "weight": 0.1}, {"cardName": "Frost Jab", "weight": "1 / 3"}]}"#;
    assert_draws(one_of, &[], &[("Ash Dart", 3.0), ("Frost Jab", 10.0)]);
    let items = r#"{"type": "item", "rarityWeights": {"common": 1.5, "epic": 1}}"#;
    assert_draws(items, &[], &[("Brass Lamp", 3.0), ("Red Tonic", 3.0), ("Sun Idol", 4.0)]);
}

#[test]
fn weight_by_weighs_each_card_within_its_rarity() {
    let weights = [("Ash Dart", 6.0), ("Cinder Lash", 2.5), ("Ember Ward", 1.5)];
    assert_draws(r#"{"weightBy": "drop"}"#, &[], &weights);
    // The legendary card has no weight, so the other rarities share its part.
    let tiered =
        r#"{"weightBy": "drop", "rarityWeights": {"common": 1, "epic": 1, "legendary": 5}}"#;
    assert_draws(tiered, &[], &[("Ash Dart", 4.0), ("Cinder Lash", 5.0), ("Ember Ward", 1.0)]);
    let named = r#"{"type": "item", "itemNames": ["Sun Idol", "Red Tonic"], "weightBy": "level"}"#;
    assert_draws(named, &[], &[("Sun Idol", 2.0), ("Red Tonic", 1.0)]);
}

#[test]
fn unique_weighted_picks_share_out_the_weight_of_what_was_taken() {
    let json = r#"{"weightBy": "drop", "count": 2, "unique": true}"#;
    let seconds = shares(json, &[], |loot| game::names(loot)[1].to_owned());
    let ash = 0.25 * 6.0 / 7.5 + 0.15 * 6.0 / 8.5;
    let cinder = 0.6 * 2.5 / 4.0 + 0.15 * 2.5 / 8.5;
    let ember = 1.0 - ash - cinder;
    assert_shares(&seconds, &[("Ash Dart", ash), ("Cinder Lash", cinder), ("Ember Ward", ember)]);

    let loot = support::roll(&game::table(r#"{"weightBy": "drop", "count": 5, "unique": true}"#));
    assert_eq!(shortfalls(&loot), [(ShortfallCause::Exhausted, 2)]);
}

#[test]
fn each_copy_draws_its_own_variant() {
    let finishes = |loot: &Loot| {
        let cards = loot.cards().map(|card| card.variant());
        let all = cards.chain(loot.items().map(|(item, _)| item.variant()));
        all.map(|variant| variant.unwrap_or("-")).collect::<Vec<_>>().join(" ")
    };
    for kind in ["card", "item"] {
        let json =
            format!(r#"{{"type": "{kind}", "count": 2, "variants": {{"none": 3, "foil": 1}}}}"#);
        let weights = [("- -", 9.0), ("- foil", 3.0), ("foil -", 3.0), ("foil foil", 1.0)];
        assert_shares(&shares(&json, &[], finishes), &weights);
    }
}

#[test]
fn entries_built_in_code_are_those_of_the_file() {
    let filter = CardFilter::new()
        .rarity(["epic", "common"])
        .all_tags(["fire"])
        .stat("level", 2..=5)
        .except(CardFilter::new().tags(["cursed"]));
    let built = RewardSpec::card(filter).count(9).weight_by("drop").variants([("foil", 1)]);
    let written = r#"{"rarity": ["epic", "common"], "allTags": ["fire"], "count": 9,
        "stats": {"level": {"min": 2, "max": 5}}, "not": {"tags": ["cursed"]},
        "weightBy": "drop", "variants": {"foil": 1}}"#;
    assert_eq!(spoils::parse(written).unwrap(), std::slice::from_ref(&built));
    assert_eq!(spoils::parse(serde_json::to_string(&built).unwrap()).unwrap(), [built]);
}

#[test]
fn an_undeclared_rarity_is_an_error_with_a_suggestion() {
    for json in [
        r#"{"rarity": ["epik"]}"#,
        r#"{"rarityWeights": {"epik": 1}}"#,
        r#"{"type": "item", "not": {"rarity": "epik"}}"#,
    ] {
        let error = refusal(&game::resolver(), json);
        let [finding] = error.diagnostics() else { panic!("{error}") };
        assert_eq!(suggested(finding), Some("epic"), "{json}");
        assert_eq!(finding.location().column(), json.find("\"epik").map(|at| at + 1), "{json}");
    }
}

#[test]
fn unknown_tags_stats_and_flags_are_reported_with_a_suggestion() {
    for (json, code, suggestion) in [
        (r#"{"tags": ["fire", "fyre"]}"#, Code::UnknownWord, "fire"),
        (r#"{"not": {"allTags": ["curssed"]}}"#, Code::UnknownWord, "cursed"),
        (r#"{"stats": {"levl": 1}}"#, Code::UnknownWord, "level"),
        (r#"{"weightBy": "dropp"}"#, Code::UnknownWord, "drop"),
        (r#"{"type": "item", "tags": ["rellic"]}"#, Code::UnknownWord, "relic"),
        (r#"{"when": {"flags": ["nigt"]}}"#, Code::UnknownFlag, "night"),
        (r#"{"when": {"withoutFlags": ["nigt"]}}"#, Code::UnknownFlag, "night"),
    ] {
        let table = game::table(json);
        let finding = table.warnings().iter().find(|finding| finding.code() == code).expect(json);
        assert_eq!(suggested(finding), Some(suggestion), "{json}");
    }
    let undeclared = support::compile(&support::resolver(), r#"{"when": {"flags": ["any"]}}"#);
    assert_eq!(undeclared.warnings(), []);
}

#[test]
fn cards_that_lack_the_stat_of_weight_by_are_named() {
    let table = game::table(r#"{"weightBy": "drop", "tags": ["attack"]}"#);
    assert_eq!(support::codes(table.warnings()), [Code::MissingStat]);
    assert!(table.warnings()[0].message().contains("Frost Jab"), "{:?}", table.warnings());
    assert_eq!(game::table(r#"{"weightBy": "drop", "allTags": ["fire"]}"#).warnings(), []);
}

#[test]
fn keys_within_a_one_of_that_seem_to_span_its_picks_say_what_to_write() {
    let one_of = |outer: &str, inner: &str| {
        game::player_table(&format!(
            r#"{{"type": "oneOf", {outer} "entries": [{{{inner}}}, {{}}]}}"#
        ))
    };
    let pity = r#""probability": 0.1, "pity": {"key": "k", "after": 5}"#;
    for (outer, inner, advice) in
        [(r#""count": 3,"#, r#""unique": true"#, "distinct"), ("", pity, "firstOf")]
    {
        let table = one_of(outer, inner);
        assert_eq!(support::codes(table.warnings()), [Code::Misleading]);
        assert!(table.warnings()[0].to_string().contains(advice));
    }
    assert_eq!(one_of("", r#""count": 2, "unique": true"#).warnings(), []);
    assert_eq!(one_of(r#""count": 3, "distinct": true,"#, r#""unique": true"#).warnings(), []);
}

#[test]
fn a_card_of_an_undeclared_rarity_fails_the_resolver() {
    let config = Config::from_json(r#"{"rarities": ["junk", "epic", "legendry"]}"#).unwrap();
    let error = spoils::Resolver::builder().config(config).build(&game::cards()).unwrap_err();
    let text = error.to_string();
    assert!(text.contains("Hex Flame") && text.contains("legendry"), "{text}");
}

#[test]
fn the_order_of_loading_and_of_keys_changes_no_draw() {
    let reversed: spoils::MemoryDatabase = game::cards().cards().iter().rev().cloned().collect();
    let roll = |cards, json| {
        let table = support::compile(&game::builder().build(cards).unwrap(), json);
        table.roll(&Context::new(), &mut RewardRng::from_seed(3)).to_owned_loot()
    };
    let one_way = r#"{"count": 30, "weightBy": "level", "variants": {"none": 2, "foil": 1},
        "rarityWeights": {"junk": 1, "epic": 2.5}}"#;
    let other_way = r#"{"count": 30, "weightBy": "level", "variants": {"foil": 1, "none": 2},
        "rarityWeights": {"epic": 2.5, "junk": 1}}"#;
    assert_eq!(roll(&game::cards(), one_way), roll(&reversed, other_way));
}

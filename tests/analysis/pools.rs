use spoils::analysis::Admission;
use spoils::{Code, Condition, Context, Deck, Resolver};

use crate::support::{builder, cards, compile, resolver, resolver_with};

fn why(resolver: &Resolver, entry: &str, card: &str) -> Admission {
    compile(resolver, entry).pools(&Context::new()).next().unwrap().why(card).unwrap()
}

#[test]
fn the_funnel_counts_what_each_condition_leaves_and_what_dropping_one_would_give() {
    let table = compile(
        &resolver_with(r#"{"restrictedCards": ["Ember Drake"]}"#),
        r#"{"colors": ["red"], "subTypes": ["Dragon"], "editions": ["OLD"]}"#,
    );
    let pool = table.pools(&Context::new()).next().unwrap();
    let funnel = pool.funnel().unwrap();
    assert_eq!(funnel.start, 10);
    let narrowing = [
        (Condition::Colors, 4),
        (Condition::SubTypes, 3),
        (Condition::Editions, 1),
        (Condition::RestrictedCards, 0),
    ];
    assert_eq!(funnel.steps[..4], narrowing);
    assert_eq!(funnel.remedies, [(Condition::Editions, 2), (Condition::RestrictedCards, 1)]);
    assert_eq!(
        pool.why_empty(),
        Some("the config's `restrictedCards` keeps out the 1 card that would pass")
    );
}

#[test]
fn a_pool_that_no_single_change_fills_names_the_conditions_together() {
    let table = compile(&resolver(), r#"{"colors": ["green"], "manaCosts": [9]}"#);
    let pool = table.pools(&Context::new()).next().unwrap();
    assert_eq!(pool.funnel().unwrap().remedies, []);
    assert_eq!(pool.why_empty(), Some("no card passes, on account of `colors` and `manaCosts`"));
}

#[test]
fn why_names_every_condition_that_keeps_a_card_out() {
    let resolver = resolver_with(r#"{"restrictedEditions": ["FUN"]}"#);
    let kept_out = |causes: &[Condition]| Admission::KeptOut(causes.to_vec());
    let dragons = r#"{"subTypes": ["Dragon"], "rarity": ["rare"]}"#;
    assert_eq!(why(&resolver, dragons, "ember drake"), Admission::Admitted);
    assert_eq!(why(&resolver, dragons, "Sun Jewel"), kept_out(&[Condition::SubTypes]));
    assert_eq!(
        why(&resolver, dragons, "Joke Goblin"),
        kept_out(&[Condition::SubTypes, Condition::Rarity, Condition::RestrictedEditions])
    );
    assert_eq!(why(&resolver, "{}", "Royal Herald"), kept_out(&[Condition::CommanderOnly]));
    assert_eq!(why(&resolver, "{}", "Phantom Hag"), kept_out(&[Condition::Conjured]));
    assert_eq!(
        why(&resolver, r#"{"cardName": "Sun Jewel"}"#, "Mountain"),
        kept_out(&[Condition::CardName])
    );
    assert_eq!(
        why(&resolver, r#"{"rarityWeights": {"rare": 1}}"#, "Gear Smith"),
        Admission::NoRarityWeight
    );
    assert_eq!(why(&resolver, r#"{"type": "gold"}"#, "Gear Smith"), Admission::NotOffered);
}

#[test]
fn why_reports_the_member_of_a_union_that_comes_nearest() {
    let union = r#"{"type": "union", "cardUnion": [
        {"colors": ["red"], "subTypes": ["Dragon"]}, {"colors": ["white"], "subTypes": ["Cat"]}]}"#;
    assert_eq!(
        why(&resolver(), union, "Gear Smith"),
        Admission::KeptOut(vec![Condition::SubTypes])
    );
}

#[test]
fn why_of_a_misspelt_card_suggests_its_name() {
    let table = compile(&resolver(), "{}");
    let error = table.pools(&Context::new()).next().unwrap().why("Embre Drake").unwrap_err();
    assert_eq!(
        (error.code(), error.diagnostics()[0].help()),
        (Code::UnknownCard, Some("did you mean `Ember Drake`?"))
    );
}

#[test]
fn a_deck_cards_pool_weighs_copies_and_explains_itself() {
    let resolver = resolver();
    let deck = resolver.prepare_deck(
        &Deck::new("").card(3, "Ember Drake").card(1, "Gear Smith").card(9, "Mountain"),
    );
    let table = compile(&resolver, r#"{"type": "deckCard", "rarity": ["rare"]}"#);
    let pool = table.pools(&Context::new().enemy_deck(&deck)).next().unwrap();
    let listed: Vec<_> =
        pool.cards().iter().map(|listed| (listed.card.name(), listed.weight)).collect();
    assert_eq!(listed, [("Ember Drake", 3)]);
    let funnel = pool.funnel().unwrap();
    assert_eq!((funnel.start, funnel.steps), (2, vec![(Condition::Rarity, 1)]));
    assert_eq!(pool.why("Gear Smith").unwrap(), Admission::KeptOut(vec![Condition::Rarity]));
    assert_eq!(pool.why("Mountain").unwrap(), Admission::NotInEnemyDeck);
    let without_deck = table.pools(&Context::new()).next().unwrap();
    assert_eq!(without_deck.why_empty(), Some("there is no enemy's deck to draw from"));
}

#[test]
fn a_pattern_that_mostly_matches_inside_words_is_warned_of_with_an_example() {
    let warnings = |pattern: &str| {
        compile(&resolver(), &format!(r#"{{"cardText": "{pattern}"}}"#)).warnings().to_vec()
    };
    let [warning] = &warnings("Cat")[..] else { panic!("expected one warning") };
    assert_eq!(warning.code(), Code::Pattern);
    assert!(warning.message().contains("\"Fabricate\""), "{warning}");
    assert_eq!(warnings(r"\\bCats?\\b"), []);
    assert_eq!(warnings("other cat"), []);
    assert_eq!(warnings("Fly"), []);
}

#[test]
fn why_names_the_restriction_that_keeps_a_card_out_of_its_sets_boosters() {
    let resolver = resolver_with(r#"{"restrictedCards": ["Ember Drake"]}"#);
    assert_eq!(
        why(&resolver, r#"{"type": "cardPackShop"}"#, "Ember Drake"),
        Admission::KeptOut(vec![Condition::RestrictedCards])
    );
}

#[test]
fn why_tells_a_card_that_a_source_deck_lacks_from_one_whose_copy_fails() {
    let deck = Deck::new("").card(1, "Alley Lynx|OLD").card(1, "Ember Drake");
    let resolver = builder().deck("pair", deck).build(&cards()).unwrap();
    let rares = r#"{"sourceDeck": "pair", "rarity": ["rare"]}"#;
    assert_eq!(
        why(&resolver, rares, "Storm Drake"),
        Admission::KeptOut(vec![Condition::SourceDeck])
    );
    assert_eq!(why(&resolver, rares, "Alley Lynx"), Admission::KeptOut(vec![Condition::Rarity]));
}

#[test]
fn why_names_a_color_type() {
    assert_eq!(
        why(&resolver(), r#"{"colorType": "Colorless"}"#, "Gear Smith"),
        Admission::KeptOut(vec![Condition::ColorType])
    );
}

//! Faults that Forge's players and authors have reported. Each comment gives the number of the
//! thread at github.com/Card-Forge/forge.

use spoils::{
    Amounts, Card, Code, Context, Deck, Difficulty, Legality, Loot, MemoryDatabase, Modifiers,
    Resolver, RewardRng, ShortfallCause,
};

use crate::boosters::packs;
use crate::support::{self, card_names, codes, compile, resolver, resolver_with, roll, rolls};
use crate::{distinct, names, shortfalls};

fn resolver_under(change: impl FnOnce(&mut Legality)) -> Resolver {
    let mut legality = Legality::default();
    change(&mut legality);
    support::builder().legality(legality).build(&support::cards()).unwrap()
}

/// Checks that `json` pays nothing, and that both a warning and the shortfall name `cause`.
#[track_caller]
fn assert_empty_because(resolver: &Resolver, json: &str, cause: &str) {
    let table = compile(resolver, json);
    let warnings: Vec<_> =
        table.warnings().iter().filter(|w| w.code() == Code::EmptyPool).collect();
    assert!(matches!(warnings[..], [only] if only.message().contains(cause)), "{warnings:?}");
    let loot = roll(&table);
    let reasons: Vec<_> = loot.shortfalls().map(|shortfall| shortfall.reason).collect();
    assert!(loot.is_empty() && matches!(reasons[..], [only] if only.contains(cause)), "{loot}");
}

/// 9477
#[test]
fn an_icon_written_for_an_item_pays_nothing_and_names_the_item() {
    let table = compile(&resolver(), r#"{"type":"item","count":1,"itemName":"GiftBox"}"#);
    assert_eq!(codes(table.warnings()), [Code::UnknownItem]);
    assert_eq!(table.warnings()[0].help(), Some("that is the icon of `Red Cap`"));
    let loot = roll(&table);
    assert_eq!((loot.len(), shortfalls(&loot)), (0, vec![(ShortfallCause::UnknownItem, 1)]));
    assert!(loot.to_string().contains("GiftBox"));
}

/// 11069
#[test]
fn a_deck_of_cards_that_are_not_loaded_is_an_empty_pool() {
    let builder = support::builder().deck("jokes.dck", Deck::new("Jokes").card(4, "Joke Goblin"));
    let resolver = builder.build(&support::cards_without_set("FUN")).unwrap();
    let json = r#"{"type":"card","count":4,"sourceDeck":"jokes.dck"}"#;
    assert_empty_because(&resolver, json, "sourceDeck");
    assert_eq!(codes(compile(&resolver, json).warnings()), [Code::UnknownCard, Code::EmptyPool]);
}

/// 11912
#[test]
fn a_shop_of_a_restricted_set_has_no_stand_ins() {
    let resolver = resolver_with(r#"{"restrictedEditions":["FUN"]}"#);
    let json = r#"{"type":"card","count":4,"editions":["FUN"]}"#;
    assert_empty_because(&resolver, json, "restrictedEditions");
}

/// 9892
#[test]
fn a_card_of_a_restricted_set_is_given_when_asked_for_by_name() {
    let resolver = resolver_with(r#"{"restrictedEditions":["FUN"]}"#);
    let loot = roll(&compile(&resolver, r#"{"type":"card","count":1,"cardName":"Joke Goblin"}"#));
    assert_eq!(card_names(&loot), ["Joke Goblin"]);
}

/// 4572
#[test]
fn a_forbidden_set_does_not_leak_through_a_card_that_is_legal_elsewhere() {
    let resolver = resolver_with(r#"{"restrictedEditions":["NEW"]}"#);
    let json = r#"{"type":"card","count":1,"editions":["NEW"],"colors":["white"]}"#;
    assert_empty_because(&resolver, json, "restrictedEditions");
}

/// 9089
#[test]
fn rebalanced_cards_are_left_out_by_their_flag_and_not_their_name() {
    let strict = resolver_under(|legality| legality.exclude_rebalanced = true);
    let json = r#"{"type":"card","count":30,"subTypes":["Dragon"],"editions":["NEW"]}"#;
    assert_eq!(card_names(&roll(&compile(&strict, json))), ["Storm Drake"; 30]);

    let mut legality = Legality::default();
    legality.exclude_rebalanced = true;
    let cards = MemoryDatabase::from_iter([Card::new("A-Frame Hut")]);
    assert_eq!(
        names(&support::builder().legality(legality).build(&cards).unwrap(), "{}"),
        ["A-Frame Hut"]
    );
}

/// 10401
#[test]
fn two_configurations_live_side_by_side() {
    let json = r#"{"type":"card","count":1,"subTypes":["Noble"]}"#;
    for order in [[true, false], [false, true]] {
        let resolvers =
            order.map(|allow| resolver_under(|rules| rules.allow_commander_only = allow));
        for (resolver, allowed) in resolvers.iter().zip(order) {
            let expected = Vec::from_iter(allowed.then_some("Royal Herald"));
            assert_eq!(card_names(&roll(&compile(resolver, json))), expected);
        }
    }
}

/// 8882
#[test]
fn a_pattern_matches_within_words_unless_it_has_real_boundaries() {
    assert_eq!(names(&resolver(), r#"{"cardText":"Cat"}"#), ["Alley Lynx", "Gear Smith"]);
    let loose = compile(&resolver(), r#"{"cardText":"Cat"}"#);
    assert!(matches!(loose.warnings(), [only] if only.message().contains("\"Fabricate\"")));
    assert_eq!(compile(&resolver(), r#"{"cardText":"\\bCats?\\b"}"#).warnings(), []);
    assert_eq!(names(&resolver(), r#"{"cardText":"\\bCats?\\b"}"#), ["Alley Lynx"]);
    let table = compile(&resolver(), r#"{"cardText":"\bCat\b"}"#);
    assert_eq!(codes(table.warnings()), [Code::Pattern, Code::EmptyPool]);
    assert!(table.warnings()[0].message().contains("backspace"));
}

/// 2342
#[test]
fn bare_braces_match_as_text_with_a_warning() {
    let cards = [Card::new("Rock").text("{T}: Add {C}."), Card::new("Stick").text("T: Add")];
    let resolver = Resolver::new(&MemoryDatabase::from_iter(cards));
    for (pattern, warnings) in [("{T}: Add", 1), (r"\\{T}: Add", 1), (r"\\{T\\}: Add", 0)] {
        let json = format!(r#"{{"cardText":"{pattern}"}}"#);
        assert_eq!(names(&resolver, &json), ["Rock"]);
        assert_eq!(codes(compile(&resolver, &json).warnings()), vec![Code::Pattern; warnings]);
    }
}

fn drake_fights(json: &str, bonus: u32) -> Vec<Loot> {
    let resolver = resolver();
    let deck =
        resolver.prepare_deck(&Deck::new("Drake").card(3, "Mountain").card(1, "Ember Drake"));
    let context = Context::new().enemy_deck(&deck).modifiers(Modifiers::NONE.deck_cards(bonus));
    rolls(&compile(&resolver, json), &context, 100)
}

/// 1878
#[test]
fn deck_card_never_pays_a_basic_land() {
    let rated = r#"{"type":"deckCard","count":1,"rarity":["common","uncommon","rare"]}"#;
    for json in [r#"{"type":"deckCard","count":1}"#, rated] {
        assert_eq!(distinct(drake_fights(json, 0).iter().map(card_names)), [["Ember Drake"]]);
    }
}

/// 1417
#[test]
fn the_deck_card_bonus_stops_at_3() {
    let cards = |bonus| drake_fights(r#"{"type":"deckCard","count":2}"#, bonus)[0].len();
    assert_eq!([0, 1, 5].map(cards), [2, 3, 5]);
}

/// 9894
#[test]
fn the_first_item_from_each_new_seed_is_fair_and_repeats() {
    let json = r#"{"type":"item","count":1,"itemNames":["Red Cap","Iron Boots","Oak Shield"]}"#;
    let table = compile(&resolver(), json);
    let run = || -> Vec<Loot> {
        (0..3000).map(|seed| table.roll(&Context::new(), &mut RewardRng::from_seed(seed))).collect()
    };
    let loots = run();
    for item in support::items() {
        let times = loots.iter().map(|loot| loot.item_copies(&item.name) as usize).sum::<usize>();
        assert!((890..=1110).contains(&times), "{}: {times}", item.name);
    }
    assert_eq!(loots, run());
}

/// 1511
#[test]
fn drops_follow_the_difficulty() {
    for (amounts, tops) in [(Amounts::Documented, [10, 12, 16]), (Amounts::Forge, [10, 11, 15])] {
        let resolver = support::builder().amounts(amounts).build(&support::cards()).unwrap();
        let table = compile(&resolver, r#"{"type":"gold","count":10,"addMaxCount":4}"#);
        for (factor, top) in [0.0, 0.5, 1.5].into_iter().zip(tops) {
            let context = Context::new().difficulty(Difficulty::new("Some", factor).unwrap());
            let seen = distinct(rolls(&table, &context, 300).iter().map(Loot::gold));
            assert_eq!(seen, Vec::from_iter(10..=top));
        }
    }
}

/// 7161
#[test]
fn a_restricted_card_leaves_its_sets_booster_and_the_booster_stays() {
    let json = r#"{"type":"cardPackShop","count":1,"startDate":1990,"endDate":1999}"#;
    let contents = |resolver: Resolver| {
        let loots = rolls(&compile(&resolver, json), &Context::new(), 100);
        let packs: Vec<_> = loots.iter().flat_map(packs).collect();
        assert_eq!(packs.iter().map(|pack| pack.set()).collect::<Vec<_>>(), [Some("OLD"); 100]);
        distinct(packs.iter().flat_map(|pack| pack.cards()).map(|card| card.name().to_owned()))
    };
    assert_eq!(contents(resolver()), ["Alley Lynx", "Ember Drake", "Mountain", "Sun Jewel"]);
    let strict = resolver_with(r#"{"restrictedCards":["Sun Jewel"]}"#);
    assert_eq!(contents(strict), ["Alley Lynx", "Ember Drake", "Mountain"]);
}

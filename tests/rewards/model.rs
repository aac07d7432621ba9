//! Generated cards and entries, and a plain card-by-card reading of the rules to hold pools to.

use std::cmp::Reverse;

use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use serde_json::json;
use spoils::{
    Card, CardFilter, CardSet, ColorFilter, ColorType, Colors, Date, Legality, MemoryDatabase,
    Printing, Rarity,
};

use crate::support::{slot, with_slots};

const SETS: [(&str, u16); 4] = [("S1", 2001), ("S3", 2005), ("S2", 2005), ("S4", 2010)];
const CODES: &[&str] = &["S1", "S2", "S3", "S4"];
const NAMES: &[&str] = &["Ox", "Red Ox", "ant", "Bee", "Owl", "Old Owl", "Élan", "Yak", "Zebu"];
const TYPES: &[&str] = &["Creature", "Land", "Kindred"];
const SUPERTYPES: &[&str] = &["Basic", "Snow"];
const SUBTYPES: &[&str] = &["Elf", "Cat", "Time Lord"];

fn some_of(words: &'static [&'static str]) -> impl Strategy<Value = Vec<String>> {
    subsequence(words, 0..=2).prop_map(|words| words.into_iter().map(Into::into).collect())
}

/// Mostly unset, so that a filter of many fields still finds cards.
fn seldom<T: Default + Clone + std::fmt::Debug>(
    value: impl Strategy<Value = T>,
) -> impl Strategy<Value = T> {
    weighted(0.15, value).prop_map(Option::unwrap_or_default)
}

pub fn colors() -> impl Strategy<Value = Colors> {
    let few = subsequence(vec![Colors::WHITE, Colors::RED, Colors::GREEN], 0..=2);
    prop_oneof![9 => few.prop_map(Colors::from_iter), 1 => Just(Colors::ALL)]
}

pub fn rarity() -> impl Strategy<Value = Rarity> {
    select(&[Rarity::BasicLand, Rarity::Common, Rarity::Rare, Rarity::Special][..])
}

pub fn cards() -> impl Strategy<Value = Vec<Card<'static>>> {
    let printing = (select(CODES), rarity(), prop::bool::weighted(0.1));
    let types = (some_of(TYPES), some_of(SUPERTYPES), some_of(SUBTYPES));
    let words = (some_of(&["Flying", "Ward:1", "Ward:2"]), some_of(&["Type$Elf", "Ability$Self"]));
    let facts = (colors(), 0..3_u32, types, words, "[abAB\n]{0,3}c", vec(printing, 1..4), 0..15);
    vec(facts, NAMES.len()).prop_map(|all| {
        let cards = NAMES.iter().zip(all).map(|(&name, facts)| {
            let (colors, mana_value, types, words, text, printings, flag) = facts;
            let mut card = Card::new(name).colors(colors).mana_value(mana_value).text(text);
            card = card.card_types(types.0).super_types(types.1).sub_types(types.2);
            card = card.keywords(words.0).deck_hints(words.1);
            (card.ante, card.commander_only, card.rebalanced) = (flag == 0, flag == 1, flag == 2);
            for (number, (set, rarity, conjured)) in printings.into_iter().enumerate() {
                card = card.printing(Printing::new(set, rarity).number(number.to_string()));
                card.printings[number].conjured = conjured;
            }
            card
        });
        cards.collect()
    })
}

pub fn sets() -> Vec<CardSet> {
    let booster = [slot(2, json!({"common": 3, "rare": 1}))];
    SETS.map(|(code, _)| with_slots(CardSet::new(code).date(date_of(code)), booster.clone())).into()
}

pub fn database(cards: &[Card<'static>], sets: Vec<CardSet>) -> MemoryDatabase {
    let mut database: MemoryDatabase = cards.iter().cloned().collect();
    sets.into_iter().for_each(|set| database.insert_set(set));
    database
}

pub fn legality() -> impl Strategy<Value = Legality> {
    let lists = (seldom(some_of(CODES)), some_of(CODES), some_of(NAMES));
    (lists, any::<[bool; 3]>()).prop_map(|(lists, flags)| {
        let mut rules = Legality::default();
        (rules.allowed_editions, rules.restricted_editions, rules.restricted_cards) = lists;
        [rules.allow_ante, rules.allow_commander_only, rules.exclude_rebalanced] = flags;
        rules
    })
}

pub fn filter() -> impl Strategy<Value = CardFilter> {
    use ColorType::{Any, Colorless, MonoColor, MultiColor};
    let color_filter = (colors(), any::<[bool; 2]>()).prop_map(|(listed, flags)| {
        let mut filter = ColorFilter::from(listed);
        [filter.colorless, filter.player] = flags;
        filter
    });
    let color_type = weighted(0.15, select(&[Any, Colorless, MonoColor, MultiColor][..]));
    let of_color = (weighted(0.4, color_filter), weighted(0.3, any::<bool>()), color_type);
    let dates = select(&["2005", "2005-01-02", "2001"][..]).prop_map(|date| date.parse().unwrap());
    let name = select(&["Ox", "Owl|S2", "Bee|S1", "w"][..]).prop_map(String::from);
    let of_printing = (
        weighted(0.2, name),
        weighted(0.3, vec(rarity(), 1..3)),
        weighted(0.4, some_of(CODES)),
        weighted(0.2, dates),
    );
    let of_type = (
        seldom(some_of(TYPES)),
        seldom(some_of(SUPERTYPES)),
        seldom(some_of(SUBTYPES)),
        weighted(0.5, any::<bool>()),
    );
    let keywords = seldom(some_of(&["flying", "Ward", "Ward:2", "War"]));
    let needs = seldom(some_of(&["Type$elf", "Ability$Elf", "Name$Elf"]));
    let others = (seldom(vec(0..4_u32, 0..3)), keywords, needs, weighted(0.1, "[ab]{1,2}"));
    (of_color, of_printing, of_type, others).prop_map(|(of_color, of_printing, of_type, others)| {
        let mut f = CardFilter::new();
        (f.colors, f.match_all_colors, f.color_type) =
            (of_color.0.unwrap_or_default(), of_color.1, of_color.2);
        (f.card_name, f.min_date) = (of_printing.0, of_printing.3);
        (f.rarity, f.editions) =
            (of_printing.1.unwrap_or_default(), of_printing.2.unwrap_or_default());
        (f.card_types, f.super_types, f.sub_types, f.match_all_sub_types) = of_type;
        (f.mana_costs, f.key_words, f.deck_needs, f.card_text) = others;
        f
    })
}

fn date_of(code: &str) -> Date {
    Date::new(SETS.iter().find(|set| set.0 == code).unwrap().1, 1, 1).unwrap()
}

fn lists(words: &[String], word: &str) -> bool {
    words.iter().any(|listed| listed == word)
}

/// Whether a list sets no condition, or one of its values passes.
fn any_of<T>(values: &[T], passes: impl Fn(&T) -> bool) -> bool {
    values.is_empty() || values.iter().any(passes)
}

pub fn permits(rules: &Legality, set: &str) -> bool {
    match rules.allowed_editions.is_empty() {
        true => !lists(&rules.restricted_editions, set),
        false => lists(&rules.allowed_editions, set),
    }
}

/// The printing in which a `card` entry's pool has `card`.
pub fn granted<'a>(
    card: &'a Card<'_>,
    filter: &CardFilter,
    rules: &Legality,
    player: Colors,
) -> Option<&'a Printing<'a>> {
    let is_legal = |printing: &Printing<'_>| !printing.conjured && permits(rules, &printing.set);
    let mut printings: Vec<_> = card.printings.iter().collect();
    printings.sort_by_key(|p| {
        (!is_legal(p), p.rarity == Rarity::Special, Reverse(date_of(&p.set)), &p.set)
    });

    let request = filter.card_name.as_deref().unwrap_or_default();
    let (name, set) = request.split_once('|').unwrap_or((request, ""));
    if NAMES.contains(&name) {
        let was_printed_there = printings.iter().any(|p| p.set == set);
        printings.retain(|p| card.name == name && (p.set == set || !was_printed_there));
    } else {
        let is_barred = lists(&rules.restricted_cards, &card.name)
            || (card.ante && !rules.allow_ante)
            || (card.commander_only && !rules.allow_commander_only)
            || (card.rebalanced && rules.exclude_rebalanced);
        let fits_name =
            name.is_empty() || (tests_anything(filter) && card.name.to_lowercase().contains(name));
        printings.retain(|p| is_legal(p) && !is_barred && fits_name);
    }
    choose(printings, filter).filter(|_| passes(card, filter, player))
}

fn tests_anything(filter: &CardFilter) -> bool {
    let mut rest = filter.clone();
    (rest.card_name, rest.match_all_colors, rest.match_all_sub_types) = (None, None, None);
    rest.color_type.take_if(|color_type| *color_type == ColorType::Any);
    rest != CardFilter::new()
}

pub fn choose<'a>(
    mut printings: Vec<&'a Printing<'a>>,
    filter: &CardFilter,
) -> Option<&'a Printing<'a>> {
    printings.retain(|p| any_of(&filter.editions, |code| *code == p.set));
    printings.retain(|p| filter.min_date.is_none_or(|least| date_of(&p.set) >= least));
    if filter.editions.is_empty() {
        printings.truncate(1);
    }
    printings.into_iter().find(|p| any_of(&filter.rarity, |rarity| *rarity == p.rarity))
}

pub fn passes(card: &Card<'_>, filter: &CardFilter, player: Colors) -> bool {
    let has = |own: &[std::borrow::Cow<'_, str>], word: &String| own.iter().any(|own| own == word);
    let sub_types = match filter.match_all_sub_types {
        Some(true) if !filter.sub_types.is_empty() => card.sub_types == filter.sub_types,
        _ => any_of(&filter.sub_types, |word| has(&card.sub_types, word)),
    };
    let has_keyword = |word: &String| {
        let mut forms =
            card.keywords.iter().flat_map(|line| [line, line.split(':').next().unwrap()]);
        forms.any(|form| form.eq_ignore_ascii_case(word))
    };
    let has_hint = |need: &String| {
        let (kind, text) = need.split_once('$').unwrap();
        let mut values = card.deck_hints.iter().filter_map(|hint| hint.strip_prefix(kind));
        values.any(|value| value.to_lowercase().contains(&text.to_lowercase()))
    };
    passes_colors(card.colors, filter, player)
        && sub_types
        && any_of(&filter.card_types, |word| has(&card.card_types, word))
        && any_of(&filter.super_types, |word| has(&card.super_types, word))
        && any_of(&filter.mana_costs, |&value| value == card.mana_value)
        && any_of(&filter.key_words, has_keyword)
        && any_of(&filter.deck_needs, has_hint)
        && filter.card_text.as_ref().is_none_or(|text| card.text.to_lowercase().contains(text))
}

fn passes_colors(own: Colors, filter: &CardFilter, player: Colors) -> bool {
    let listed =
        filter.colors.listed | if filter.colors.player { player } else { Colors::COLORLESS };
    let by_list = if filter.colors == ColorFilter::default() {
        true
    } else if filter.match_all_colors == Some(true) {
        own == listed
    } else if own.is_empty() {
        filter.colors.colorless || listed == Colors::ALL || listed.is_empty()
    } else {
        own.iter().all(|color| listed.contains(color))
    };
    by_list
        && match filter.color_type {
            Some(ColorType::Colorless) => own.is_empty(),
            Some(ColorType::MonoColor) => own.len() == 1,
            Some(ColorType::MultiColor) => own.len() > 1,
            _ => true,
        }
}

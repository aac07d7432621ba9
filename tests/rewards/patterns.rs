//! `cardText` means what it means to Java.

use std::collections::BTreeSet;

use regex::bytes::Regex;
use spoils::{
    Card, CardFilter, Code, Context, Error, MemoryDatabase, RandomSource, Resolver, RewardRng,
    RewardSpec,
};

/// A pattern, a text that it finds, and one that it does not. Java 17 agrees under
/// `CASE_INSENSITIVE | DOTALL`.
type Case = (&'static str, &'static str, &'static str);

const PLAIN: &[Case] = &[
    (r"draw.*card", "DRAW\na Card", "card, draw"),
    (r"(?-s)a.b", "a b", "a\nb"),
    (r"^b$", "b", "a\nb"),
    (r"(?m)^b$", "a\nb\nc", "ab"),
    (r"é", "é", "É"),
    (r"k", "K", "\u{212a}"),
    (r"[r-t]", "S", "\u{17f}"),
    (r"[^a]", "b", "aA"),
    (r"[Z-a]", "z", "b"),
    (r"a(?-i)b", "Ab", "AB"),
    (r"((?-i)a)b", "aB", "AB"),
    (r"\w", "_", "é"),
    (r"\d", "3", "٣"),
    (r"\s", "\t", "\u{a0}"),
    (r"\h", "\u{a0}", "\n"),
    (r"a\Rb", "a\nb", "a b"),
    (r"\p{Lower}", "A", "é"),
    (r"\p{Lu}", "é", "1"),
    (r"\Q+1/+1\E", "a +1/+1 counter", "11/1"),
    (r"\Q{T}: (", "{T}: (", "T: "),
    (r"^\Qab\E{2}$", "abb", "abab"),
    (r"\x41\u0062\0103", "abc", "x41"),
    (r"\<a\>", "<a>", "a"),
    (r"[[:alpha:]]", ":", "b"),
    (r"[a-c&&[^b]]", "c", "b"),
    (r"[+--]", ",", "."),
    (r"[a~~b]", "~", "c"),
    (r"[]a]", "]", "b"),
    (r"a #b", "a #b", "a"),
];

const BACKTRACKING: &[(Case, &str)] = &[
    ((r"cat(?!s)", "cats, a cat", "cats"), "look-ahead"),
    ((r"(?<!non)land", "a land", "nonland"), "look-behind"),
    ((r"(?<=a |the )cat", "the cat", "my cat"), "look-behind"),
    ((r"\b(\w+) \1\b", "the THE", "the then"), "back-reference"),
    ((r"(?<n>a|b)\k<n>", "bb", "ab"), "back-reference"),
    ((r"^(a)\11$", "aa1", "aa"), "back-reference"),
    ((r"^(?>a|ab)c", "ac", "abc"), "atomic group"),
    ((r"^a?+a", "aa", "a"), "possessive"),
];

fn found_in(pattern: &str, texts: &[&str]) -> Result<Vec<String>, Error> {
    let card = |text: &&str| Card::new(format!("<{text}>")).text(text.to_string());
    let cards: MemoryDatabase = texts.iter().map(card).collect();
    let table =
        Resolver::new(&cards).compile(&[RewardSpec::card(CardFilter::new().card_text(pattern))])?;
    let pool = table.pools(&Context::new()).next().unwrap();
    Ok(pool.cards().iter().map(|at| cards.get(at.card.id()).unwrap().text.to_string()).collect())
}

#[track_caller]
fn assert_case(&(pattern, hit, miss): &Case) {
    assert_eq!(found_in(pattern, &[hit, miss]), Ok(vec![hit.to_owned()]), "{pattern}");
}

#[test]
fn patterns_match_as_in_java_even_where_rust_reads_them_otherwise() {
    PLAIN.iter().for_each(assert_case);
}

/// The index spares a pattern most texts, and must never spare it one that it would find.
#[test]
fn the_index_loses_no_match_of_any_shape_of_pattern() {
    const PARTS: [&str; 20] = [
        "a",
        "b",
        "Ab",
        "ba",
        "aab",
        " ",
        "é",
        ".",
        "[ab]",
        "[bB]",
        r"\b",
        "a?",
        "(ab)*",
        "(ab)+",
        "b{2}",
        "(?:ba){0,2}",
        "(a|bb)",
        "(abb|)",
        "(?-i:A)",
        "|",
    ];
    let mut rng = RewardRng::from_seed(1);
    let mut string_of = |parts: &[&str], len| -> String {
        (0..len).map(|_| parts[rng.next_word() as usize % parts.len()]).collect()
    };
    let letters = ["a", "b", "a", "b", "A", "B", " ", "é"];
    let texts: BTreeSet<_> = (0..300).map(|text| string_of(&letters, text % 10)).collect();
    let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
    for round in 0..200 {
        let pattern = string_of(&PARTS, 1 + round % 5);
        let regex = Regex::new(&format!("(?i-u){}", pattern.replace('.', "(?u-i:.)"))).unwrap();
        let mut expected = texts.clone();
        expected.retain(|text| regex.is_match(text.as_bytes()));
        let mut found = found_in(&pattern, &texts).unwrap();
        found.sort();
        assert_eq!(found, expected, "{pattern}");
    }
}

#[test]
fn a_word_boundary_is_ascii_and_stands_at_the_start_of_a_line() {
    assert_case(&(r"\bcat\b", "écat", "_cat"));
    assert_case(&(r"\bcat", "Flying\nCats", "Flyingcats"));
}

#[test]
fn mana_symbols_in_bare_braces_are_text_and_counts_still_repeat() {
    assert_case(&("{2}{R}{1}", "{2}{R}{1}", "{R}"));
    assert_case(&("{W/U}|^a{2}$", "aa", "a{2}"));
}

#[test]
fn look_around_and_back_references_work_or_are_refused_by_name() {
    for (case, construct) in BACKTRACKING {
        if cfg!(feature = "lookaround") {
            assert_case(case);
        } else {
            let error = found_in(case.0, &["a"]).unwrap_err().to_string();
            assert!(error.contains(construct) && error.contains("`lookaround`"), "{error}");
        }
    }
}

#[test]
fn what_java_refuses_or_we_cannot_run_is_an_error_in_the_authors_terms() {
    let invalid = ["(", ")", "[a", "+1/+1", "a**", r"a\", r"\y", "[b-a]", "(?P<n>a)", "a{3,1}"];
    let unsupported =
        [r"\G", r"\X", "(?x)a b", "(?U)a", r"\p{InGreek}", "[a&&]", r"\1(a)", "a(?!b)*"];
    for pattern in invalid.into_iter().chain(unsupported) {
        let error = found_in(pattern, &["a"]).expect_err(pattern);
        assert_eq!(error.code(), Code::Pattern, "{error}");
        assert!(!error.to_string().contains("position"), "{error}");
    }
}

#[test]
fn a_pattern_that_would_compile_to_a_huge_program_is_refused() {
    assert_eq!(found_in("((a{999}){999}){999}", &["a"]).unwrap_err().code(), Code::Limit);
}

#[test]
fn nested_repetition_is_harmless_without_backtracking() {
    assert_eq!(found_in("^(a+)+$", &[&("a".repeat(200) + "!")]), Ok(vec![]));
}

#[test]
#[cfg(feature = "lookaround")]
fn a_repeated_look_around_is_refused_by_name() {
    let error = found_in("a(?!b)*", &["a"]).unwrap_err();
    assert!(error.to_string().contains("repeating a look-around"), "{error}");
}

#[test]
#[cfg(feature = "lookaround")]
fn runaway_backtracking_is_an_error_and_not_a_miss() {
    let error = found_in(r"^(a|a?)+(?=b)\1", &[&"a".repeat(60)]).unwrap_err();
    assert_eq!(error.code(), Code::Limit, "{error}");
}

#[test]
fn one_word_of_an_alternation_that_is_found_inside_others_is_a_warning() {
    let mut texts = vec!["It deals damage to itself."; 2];
    texts.extend(["Target Elf gets +1/+1."; 4]);
    texts.extend(["Elves you control have reach."; 20]);
    let cards =
        texts.iter().enumerate().map(|(at, &text)| spoils::Card::new(at.to_string()).text(text));
    let resolver = spoils::Resolver::new(&spoils::MemoryDatabase::from_iter(cards));
    let table = crate::support::compile(&resolver, r#"{"cardText": "Elf|Elves"}"#);
    let message =
        "in 2 of its 26 cards the pattern is found only inside longer words, such as \"itself\"";
    assert!(matches!(table.warnings(), [only] if only.message() == message));
    let table = crate::support::compile(&resolver, r#"{"cardText": "\\bElf|Elves"}"#);
    assert_eq!(table.warnings(), []);
}

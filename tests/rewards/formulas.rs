//! What formulas come to, and what is said of broken ones.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use spoils::{
    Code, Context, Inventory, MemoryDatabase, Resolver, RewardRng, RewardSpec, ShortfallCause,
};

use crate::game::{self, assert_draws, roll_with};
use crate::{refusal, shortfalls, suggested};

/// What a `set` stores, with `a` at 7 and `b` at -2.
#[track_caller]
fn value(formula: &str) -> i64 {
    let json = format!(r#"{{"type": "nothing", "set": {{"luck": "{formula}"}}}}"#);
    let (loot, memory) = roll_with(&json, &[("a", 7), ("b", -2)]);
    assert_eq!(shortfalls(&loot), [], "{formula}");
    memory.variable("luck").unwrap()
}

#[test]
fn results_are_as_on_paper() {
    for (formula, expected) in [
        ("floor(0.29 * 100)", 29),
        ("0.1 + 0.2 == 0.3", 1),
        ("a / 3 * 3", 7),
        ("1 / a + 6 / a", 1),
        ("57% * 100", 57),
        ("1.1 * 1.1 * 100", 121),
        ("1e3 + 2.5e-1 * 4", 1001),
        ("a / b", -4),
        ("floor(-0.5)", -1),
    ] {
        assert_eq!(value(formula), expected, "{formula}");
    }
}

#[test]
fn operators_bind_in_the_usual_order() {
    for (formula, expected) in [
        ("1 + 2 * 3", 7),
        ("(1 + 2) * 3", 9),
        ("10 - 3 - 2", 5),
        ("24 / 4 / 2", 3),
        ("-a * -b", -14),
        ("a - -b", 5),
        ("a > 2 + 4", 1),
        ("not a == 3", 1),
        ("1 or 0 and 0", 1),
        ("not 0 and 0", 0),
        ("a and b", 1),
        ("0 or b", 1),
        ("(a < 7) + (a <= 7) * 2 + (a > 7) * 4 + (a >= 7) * 8 + (a != 7) * 16", 10),
    ] {
        assert_eq!(value(formula), expected, "{formula}");
    }
}

#[test]
fn functions_give_what_their_names_say() {
    for (formula, expected) in [
        ("min(a, 3, 5)", 3),
        ("max(b, -9)", -2),
        ("abs(b)", 2),
        ("clamp(a, 0, 5)", 5),
        ("clamp(b, 0, 5)", 0),
        ("if(b, 10, 20)", 10),
        ("if(a - 7, 10, 20)", 20),
        ("ceil(a / 2)", 4),
        ("ceil(a / b)", -3),
        ("round(a / 2)", 4),
        ("round(a / b)", -3),
        ("round(2.49)", 2),
        ("mod(a, 3)", 1),
        ("mod(a, b)", -1),
        ("mod(b, a)", 5),
        ("mod(a, 2.5) * 10", 20),
        ("pow(b, 3)", -8),
        ("pow(0, 0)", 1),
        ("pow(1.1, 2) * 100", 121),
        ("pow(a, b) * 49", 1),
        ("pow(2, a / 2)", 8),
        ("pow(0.5, 9e18) + pow(-1, 9e18) + (pow(a, 9e18) > 1e300)", 2),
        ("sqrt(a * a / 9) * 3", 7),
        ("sqrt(2) * 1e15", 1_414_213_562_373_095),
    ] {
        assert_eq!(value(formula), expected, "{formula}");
    }
}

#[test]
fn a_branch_that_is_not_taken_cannot_divide_by_zero() {
    assert_eq!(value("if(luck, 1 / luck, 5)"), 5);
    assert_eq!(value("luck and 1 / luck"), 0);
    assert_eq!(value("a or 1 / luck"), 1);
}

#[test]
fn a_broken_formula_is_an_error_at_its_character() {
    for (marked, code, suggestion) in [
        ("1 + §* 2", Code::Formula, None),
        ("luck §luck", Code::Formula, None),
        ("luck §&& a", Code::Formula, None),
        ("1 < a §< 5", Code::Formula, None),
        ("2 * §flor(a)", Code::Formula, Some("floor")),
        ("§clamp(a, 1)", Code::Formula, None),
        ("1 §/ (2 - 2)", Code::Formula, None),
        ("a §^ 2", Code::Formula, None),
        ("§pow(a, 0.5)", Code::Formula, None),
        ("1 / 1 + §sqrt(-1)", Code::Formula, None),
        ("§mod(1, 0)", Code::Formula, None),
        ("0§,5 * luck", Code::Formula, None),
        ("1 + §luk", Code::UnknownVariable, Some("luck")),
    ] {
        for around in [
            r#"{"probability": "F"}"#,
            r#"{"count": "F"}"#,
            r#"{"addMaxCount": "F"}"#,
            r#"{"type": "oneOf", "entries": [{"weight": "F"}]}"#,
            r#"{"rarityWeights": {"epic": "F"}}"#,
            r#"{"variants": {"foil": "F"}}"#,
            r#"{"stats": {"level": {"max": "F"}}}"#,
            r#"{"not": {"stats": {"level": "F"}}}"#,
            r#"{"when": {"if": "F"}}"#,
            r#"{"set": {"a": "F"}}"#,
        ] {
            let json = around.replace('F', marked);
            let error = refusal(&game::resolver(), &json.replace('§', ""));
            let [finding] = error.diagnostics() else { panic!("{json}: {error}") };
            assert_eq!((finding.code(), suggested(finding)), (code, suggestion), "{json}");
            assert_eq!(finding.location().column(), json.find('§').map(|at| at + 1), "{json}");
        }
    }
}

#[test]
fn a_function_with_no_value_passes_its_entry_over() {
    for formula in ["mod(5, luck)", "pow(luck, b)", "sqrt(b)"] {
        let (loot, _) =
            roll_with(&format!(r#"{{"type": "gold", "count": "{formula}"}}"#), &[("b", -2)]);
        let causes = Vec::from_iter(loot.shortfalls().map(|it| it.cause));
        assert_eq!((loot.len(), causes), (0, vec![ShortfallCause::DivisionByZero]), "{formula}");
    }
}

#[test]
fn a_constant_is_an_exact_number_that_nothing_can_set() {
    let build = |config: &str| {
        let builder = Resolver::builder().config(spoils::Config::from_json(config)?);
        builder.build(&MemoryDatabase::new())
    };
    let config = r#"{"constants": {"rate": 0.29, "third": "1 / 3"}, "variables": {"floor": 2}}"#;
    let resolver = build(config).unwrap();
    let table =
        resolver.compile(&[RewardSpec::gold("floor(rate * 100) + third * 3 * floor")]).unwrap();
    assert_eq!(table.roll(&Context::new(), &mut RewardRng::from_seed(1)).gold(), 31);
    assert_eq!(
        suggested(&refusal(&resolver, r#"{"type": "gold", "count": "thirdd"}"#).diagnostics()[0]),
        Some("third")
    );
    assert!(
        refusal(&resolver, r#"{"type": "gold", "set": {"rate": 1}}"#)
            .to_string()
            .contains("is a constant")
    );
    for (config, code) in [
        (r#"{"constants": {"luck": 1}, "variables": {"luck": 1}}"#, Code::DuplicateName),
        (r#"{"constants": {"luck": "2 * other", "other": 1}}"#, Code::Formula),
        (r#"{"constants": {"my luck": 1}}"#, Code::InvalidValue),
    ] {
        let error = build(config).unwrap_err();
        assert_eq!((error.code(), error.location().column()), (code, Some(16)), "{config}");
    }
}

#[test]
fn setting_an_undeclared_variable_is_an_error() {
    let error = refusal(&game::resolver(), r#"{"set": {"owd": 1}}"#);
    let finding = &error.diagnostics()[0];
    assert_eq!((finding.code(), suggested(finding)), (Code::UnknownVariable, Some("owed")));
}

#[test]
fn length_and_depth_are_limited() {
    let compile = |text: String| game::resolver().compile(&[RewardSpec::gold(text)]);
    let nested = |depth| format!("{}a{}", "(".repeat(depth), ")".repeat(depth));
    assert!(compile(nested(32)).is_ok());
    assert!(compile(format!("a{}", "+a".repeat(499))).is_ok());
    for text in [nested(33), format!("{}a", "-".repeat(900)), format!("a{}", "+a".repeat(500))] {
        assert_eq!(compile(text).unwrap_err().diagnostics()[0].code(), Code::Limit);
    }
}

#[test]
fn an_amount_is_rounded_down_and_is_at_least_nothing() {
    let gold =
        |luck| roll_with(r#"{"type": "gold", "count": "luck * 1.5"}"#, &[("luck", luck)]).0.gold();
    assert_eq!([3, 4, 0, -5].map(gold), [4, 6, 0, 0]);
    let extra = r#"{"type": "gold", "count": 1, "addMaxCount": "luck"}"#;
    let golds = game::shares(extra, &[("luck", 2)], |loot| loot.gold().to_string());
    game::assert_shares(&golds, &[("1", 1.0), ("2", 1.0), ("3", 1.0)]);
}

#[test]
fn a_probability_is_kept_within_nothing_and_one() {
    let json = r#"{"cardName": "Ash Dart", "probability": "25% * luck"}"#;
    assert_draws(json, &[("luck", -3)], &[("", 1.0)]);
    assert_draws(json, &[("luck", 1)], &[("", 3.0), ("Ash Dart", 1.0)]);
    assert_draws(json, &[("luck", 9)], &[("Ash Dart", 1.0)]);
}

#[test]
fn a_weight_is_kept_at_nothing_or_more() {
    let json = r#"{"type": "oneOf", "entries": [
        {"cardName": "Ash Dart", "weight": "3 - luck"}, {"cardName": "Frost Jab", "weight": "a"}]}"#;
    assert_draws(json, &[("a", 1)], &[("Ash Dart", 3.0), ("Frost Jab", 1.0)]);
    assert_draws(json, &[("a", 1), ("luck", 9)], &[("Frost Jab", 1.0)]);
    let (loot, _) = roll_with(json, &[("luck", 3)]);
    assert!(loot.is_empty() && shortfalls(&loot).is_empty());

    let rarities = r#"{"rarityWeights": {"epic": "luck / 2", "legendary": 1}}"#;
    assert_draws(rarities, &[("luck", -1)], &[("Hex Flame", 1.0)]);
    assert_draws(rarities, &[("luck", 1)], &[("Cinder Lash", 1.0), ("Hex Flame", 2.0)]);
}

#[test]
fn a_stats_bound_follows_the_variables() {
    for keys in [
        r#""stats": {"level": {"min": "level - 1", "max": "level"}}"#,
        r#""stats": {"level": {"min": "level - 1"}}, "not": {"stats": {"level": {"min": "level + 1"}}}"#,
        r#""type": "union", "cardUnion": [{"stats": {"level": "level"}}, {"stats": {"level": "level - 1"}}]"#,
    ] {
        let json = format!("{{{keys}}}");
        assert_draws(&json, &[("level", 3)], &[("Cinder Lash", 1.0), ("Ember Ward", 1.0)]);
        assert_draws(&json, &[("level", 6)], &[("Hex Flame", 1.0)]);
        let (loot, _) = roll_with(&json, &[("level", 9)]);
        assert_eq!(shortfalls(&loot), [(ShortfallCause::EmptyPool, 1)], "{json}");
    }
    let items = r#"{"type": "item", "stats": {"level": {"max": "level"}}, "weightBy": "level"}"#;
    assert_draws(items, &[("level", 2)], &[("Brass Lamp", 1.0), ("Red Tonic", 2.0)]);
}

#[test]
fn division_by_zero_passes_the_entry_over_with_a_shortfall() {
    for keys in [
        r#""probability": "1 / luck""#,
        r#""count": "1 / luck""#,
        r#""addMaxCount": "1 / luck""#,
        r#""when": {"if": "1 / luck"}"#,
        r#""rarityWeights": {"epic": "1 / luck", "common": 1}"#,
        r#""variants": {"foil": "1 / luck"}"#,
        r#""stats": {"level": {"min": "1 / luck"}}"#,
        r#""type": "oneOf", "entries": [{"weight": "1 / luck"}]"#,
        r#""set": {"a": 5, "b": "1 / luck"}"#,
    ] {
        let json = format!(r#"[{{{keys}}}, {{"type": "gold"}}]"#);
        let (loot, memory) = roll_with(&json, &[]);
        assert_eq!(shortfalls(&loot), [(ShortfallCause::DivisionByZero, 0)], "{keys}");
        assert_eq!((loot.len(), loot.gold(), memory.variable("a")), (1, 1, None), "{keys}");
    }
}

#[test]
fn a_roll_stays_bounded_whatever_the_variables_hold() {
    let json = r#"{"type": "group", "count": "luck", "entries": [
        {"type": "item", "itemName": "Red Tonic", "count": "luck * luck"}]}"#;
    let (loot, _) = roll_with(json, &[("luck", i64::MAX)]);
    assert!(loot.len() <= 1_000_000);
    assert!(loot.shortfalls().all(|shortfall| shortfall.cause == ShortfallCause::OverLimit));
    assert_ne!(loot.shortfalls().count(), 0);
}

/// A formula with its value as a fraction, when `a` is 7 and `b` is -2.
fn formulas_with_values() -> impl Strategy<Value = (String, i128, i128)> {
    let leaf = prop_oneof![
        (0..200_i128).prop_map(|it| (format!("{}.{}", it / 10, it % 10), it, 10)),
        (0..50_i128).prop_map(|it| (format!("{it}%"), it, 100)),
        Just(("a".to_owned(), 7, 1)),
        Just(("b".to_owned(), -2, 1)),
    ];
    leaf.prop_recursive(3, 8, 2, |operand| {
        (operand.clone(), 0..5, operand).prop_map(|((x, a, b), operator, (y, c, d))| match operator
        {
            0 => (format!("({x} + {y})"), a * d + c * b, b * d),
            1 => (format!("({x} - {y})"), a * d - c * b, b * d),
            2 if c != 0 => (format!("({x} / {y})"), a * d * c.signum(), b * c.abs()),
            3 => (format!("({x} < {y})"), (a * d < c * b).into(), 1),
            _ => (format!("({x} * {y})"), a * c, b * d),
        })
    })
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_formula_comes_to_its_exact_fraction((text, above, below) in formulas_with_values()) {
        let expected = (above * 100).div_euclid(below);
        prop_assume!(expected.abs() < 1 << 53);
        prop_assert_eq!(i128::from(value(&format!("{text} * 100"))), expected);
    }

    #[test]
    fn any_text_is_refused_or_rolls(text in "[ab0-9 ().,%*/+<=e-]{0,24}|(if\\(|min\\(|not |[ab9,)/])*", a: i64) {
        let entry = RewardSpec::gold(&*text).set("b", &*text);
        let resolver = game::resolver();
        if let Ok(table) = resolver.compile_for_player(&[entry]) {
            let mut player = Inventory::new();
            player.memory_mut().set_variable("a", a, &resolver).unwrap();
            let loot = table.roll(&mut player, &Context::new(), &mut RewardRng::from_seed(1));
            prop_assert!(loot.gold() <= 4_000_000_000);
        }
    }
}

//! Reading and checking item definitions.

use spoils::carddef::equipment::Relics;
use spoils::{Code, Context, Modifiers, RewardRng, Severity, Source};

use crate::equipment::resolver;

const FAULTY: &str = r#"[
{"name": "Idol", "bonsu": {}},
{"name": "idol"},
{"bonus": {"deckCards": -1}},
{"name": "Die", "fragile": true, "abilities": [{"use": "rerol"},
  {"use": "prevent", "type": "gold"},
  {"use": "restock", "amount": 3},
  {"use": "restock", "if": {"source": "shop"}},
  {"use": "reroll", "cost": 1}]},
{"name": "Piggy Bnak", "triggers": [
  {"on": "granted", "bonus": {"goldFlat": 1}},
  {"on": "roll"},
  {"on": "roll", "if": {"type": "gold"}, "break": true},
  {"on": "period", "grant": {"type": "deckCard"}},
  {"on": "roll", "grant": {"type": "gld"}},
  {"on": "unequip", "cashOut": "cards"}],
  "suppress": [{"on": "unequip"},
  {"on": "roll", "items": ["Dei"]}]},
7]"#;

#[test]
fn one_run_finds_every_fault_with_its_line() {
    let findings = Relics::check(Source::new("relics.json", FAULTY), &resolver());
    let found: Vec<_> = findings
        .iter()
        .map(|it| format!("{} {} {}", it.location().line().unwrap(), it.severity(), it.code()))
        .collect();
    let expected = [
        "2 error unknown-key",
        "3 error duplicate-name",
        "4 error missing-field",
        "4 error invalid-value",
        "5 error missing-field",
        "5 error invalid-value",
        "6 error missing-field",
        "7 error unused-field",
        "8 error unused-field",
        "9 warning never-pays",
        "10 warning unknown-item",
        "11 error unused-field",
        "12 error missing-field",
        "13 error unused-field",
        "14 warning no-deck",
        "15 error unknown-type",
        "16 error invalid-value",
        "17 error invalid-value",
        "18 error unknown-item",
        "19 error invalid-value",
    ];
    assert_eq!(found, expected);
    assert_eq!(
        findings[0].to_string(),
        "relics.json:2:18 ([0].bonsu): error[unknown-key]: unknown key `bonsu`; did you mean `bonus`?"
    );
    let errors = findings.iter().filter(|it| it.severity() == Severity::Error).count();
    assert_eq!(Relics::load(FAULTY, &resolver()).unwrap_err().diagnostics().len(), errors);
}

#[test]
fn an_empty_or_broken_file_is_an_error_and_an_empty_list_is_not() {
    for text in ["", "null", "[{"] {
        assert!(Relics::load(text, &resolver()).is_err(), "{text}");
    }
    assert_eq!(Relics::load("[]", &resolver()).unwrap().names().count(), 0);
}

#[test]
fn a_file_reads_as_people_save_it() {
    let text = "\u{feff}// lucky\r\n[{Name: \" IDOL \", \"BONUS\": {\"gold percent\": \"20\",},}]";
    let relics = Relics::load(Source::new("relics.json", text), &resolver()).unwrap();
    assert_eq!(relics.modifiers(["Idol"]), Modifiers::NONE.gold_percent(20));
    assert_eq!(relics.warnings(), []);
}

#[test]
fn a_name_may_be_an_items_or_a_cards_and_any_other_is_a_warning() {
    let resolver = resolver();
    let table = resolver.compile(&spoils::parse("{}").unwrap()).unwrap();
    let loot = table.roll(&Context::new(), &mut RewardRng::from_seed(1));
    let card = loot.cards().next().unwrap().name();
    let text = format!(r#"[{{"name": "{card}"}}, {{"name": "Idol"}}, {{"name": "Idle"}}]"#);
    let relics = Relics::load(text, &resolver).unwrap();
    let warnings: Vec<_> =
        relics.warnings().iter().map(|it| (it.code(), it.location().path())).collect();
    assert_eq!(warnings, [(Code::UnknownItem, "[2].name")]);
}

#[test]
fn standing_bonuses_can_be_read_without_rolling() {
    let relics = Relics::load(include_str!("fixtures/relics.json"), &resolver()).unwrap();
    let names = ["Idol", "IDOL", "Lead Coin", "Satchel", "Tip Jar", "Plain Hat"];
    assert_eq!(relics.modifiers(names), Modifiers::NONE.gold_percent(-30).deck_cards(2));
}

#[test]
fn the_manuals_sample_file_loads() {
    let manual = include_str!("../../docs/relics.md");
    let sample = manual.split("```json").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    assert_eq!(Relics::load(sample, &resolver()).unwrap().names().count(), 5);
}

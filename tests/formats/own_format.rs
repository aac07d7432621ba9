use spoils::{CardDatabase, MemoryDatabase};

fn read(version: &str, facts: &str) -> Result<MemoryDatabase, spoils::Error> {
    MemoryDatabase::from_json(format!(
        r#"{{"format": "spoils-cards", "version": {version}, "cards": [{{"name": "Drake", {facts}}}]}}"#
    ))
}

#[test]
fn numbers_and_blanks_read_as_spreadsheets_export_them() {
    let clean = read("1", r#""manaValue": 4, "printings": [{"number": "12"}]"#).unwrap();
    for (version, facts) in [
        ("1.0", r#""manaValue": 4.0, "printings": [{"number": 12.0}]"#),
        (
            r#""1""#,
            r#""manaValue": "4", "printings": [{"number": 12, "set": null, "rarity": null}]"#,
        ),
        ("1", r#""manaValue": 4, "text": null, "subTypes": null, "printings": [{"number": "12"}]"#),
    ] {
        assert_eq!(read(version, facts).unwrap().cards(), clean.cards(), "{facts}");
    }
}

#[test]
fn a_mana_value_that_is_not_whole_is_refused_where_it_stands() {
    for value in ["0.5", "-1", "4294967296", r#""N/A""#, r#""NaN""#] {
        let error = read("1", &format!(r#""manaValue": {value}"#)).unwrap_err().to_string();
        assert!(
            error.contains("not a whole number") && error.contains("line 1, column"),
            "{error}"
        );
    }
}

fn with_slot(slot: &str) -> Result<MemoryDatabase, spoils::Error> {
    MemoryDatabase::from_json(format!(
        r#"{{"format": "spoils-cards", "version": 1, "cards": [{{"name": "Drake"}}],
            "sets": [{{"code": "OLD", "date": 1995, "booster": [{slot}]}}]}}"#
    ))
}

#[test]
fn every_number_of_a_booster_and_an_id_may_be_a_float_or_text() {
    let slot = |n: &str| {
        format!(
            r#"{{"count": {n}, "rarities": {{"rare": {n}}}, "cards": [{{"name": "Drake", "weight": {n}}}]}}"#
        )
    };
    let clean = with_slot(&slot("5")).unwrap();
    for number in ["5.0", "5e0", r#""5""#, r#"" 5.0 ""#] {
        assert_eq!(with_slot(&slot(number)).unwrap().sets(), clean.sets(), "{number}");
        let id = read("1", &format!(r#""id": {number}"#)).unwrap().cards()[0].id;
        assert_eq!(id, Some(spoils::CardId::new(5)));
    }
    let blanks = with_slot(
        r#"{"count": 1, "rarities": null, "cards": [{"name": "Drake", "weight": null}]}"#,
    );
    let sheet = spoils::BoosterSheet::new().card("Drake", 1);
    assert_eq!(blanks.unwrap().sets()[0].booster_kinds()["template"].sheets["slot 1"], sheet);
}

#[test]
fn a_number_that_would_be_rounded_or_guessed_is_refused() {
    for count in ["5.5", "256", "-1", "null", r#""""#] {
        let error = with_slot(&format!(r#"{{"count": {count}}}"#)).unwrap_err().to_string();
        assert!(error.contains("whole number"), "{error}");
    }
    assert!(read("1", r#""id": 9007199254740993.0"#).is_err());
}

#[test]
fn a_card_with_an_empty_name_opens_with_a_warning() {
    let file =
        r#"{"format": "spoils-cards", "version": 1, "cards": [{"name": "Ant"}, {"name": " "}]}"#;
    let database = MemoryDatabase::from_json(file).unwrap();
    let [warning] = &database.warnings()[..] else { panic!("{:?}", database.warnings()) };
    assert_eq!(warning.location().column(), Some(69));
}

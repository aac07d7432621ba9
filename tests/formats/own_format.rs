use spoils::MemoryDatabase;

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

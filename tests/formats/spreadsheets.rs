//! Cards and items from CSV, as spreadsheets export it.

use spoils::formats::read_cards;
use spoils::{
    Card, CardDatabase, CardId, Code, Colors, Error, MemoryDatabase, Resolver, Source, parse_items,
};

const CLEAN: &str = "\
name,id,rarity,tags,manaValue,ante,level,drop
Cinder Lash,7,epic,fire|attack,2,false,3,2.5
\"Oak, \"\"the\"\" Wall\",8,common,,,true,,1200
";

fn cards() -> [Card<'static>; 2] {
    let lash = Card::new("Cinder Lash").id(CardId::new(7)).rarity("epic").mana_value(2);
    let mut wall = Card::new("Oak, \"the\" Wall").id(CardId::new(8)).rarity("common");
    wall.ante = true;
    [lash.tags(["fire", "attack"]).stat("level", 3).stat("drop", 2.5), wall.stat("drop", 1200)]
}

fn refusal(text: &str) -> Error {
    MemoryDatabase::from_csv(text).expect_err(text)
}

#[test]
fn however_a_sheet_was_exported_it_gives_the_same_cards() {
    let semicolons = "NAME;Id;Rarity;Tags;Mana value;Ante;level;drop\r\n\
        Cinder Lash;7;epic;fire, attack;2,00;FALSE;3;2,5\r\n\
        \"Oak, \"\"the\"\" Wall\";8;Common;;;TRUE;;1.200";
    let tabs = semicolons.replace(';', "\t");
    let utf16: Vec<u8> =
        format!("\u{feff}{tabs}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        CLEAN.into(),
        format!("\u{feff}{CLEAN}").into_bytes(),
        format!("My cards; by name,,\nName,Spring set\n\n,,,\n{CLEAN},,,\n\n").into_bytes(),
        CLEAN.replace('\n', ",,\r\n\r\n").into_bytes(),
        CLEAN.replace('\n', "\r").into_bytes(),
        CLEAN.replace("1200", "\"1,200\"").replace("2.5", "250.0%").into_bytes(),
        format!("{CLEAN}{CLEAN}").into_bytes(),
        semicolons.into(),
        format!("sep=;\r\n{semicolons}").into_bytes(),
        format!("sep=|\n{}", semicolons.replace(';', "|")).into_bytes(),
        utf16,
    ] {
        let shown = String::from_utf8_lossy(&bytes);
        for name in ["cards.csv", "export"] {
            let loaded =
                read_cards(name, &bytes[..]).unwrap_or_else(|why| panic!("{shown}: {why}"));
            assert_eq!(loaded.cards.cards(), cards(), "{shown}");
            assert_eq!(loaded.warnings, [], "{shown}");
        }
    }
}

#[test]
fn rows_with_one_name_are_its_printings() {
    let sheet = "name,set,number,rarity,colours,sub_types,other names,text\n\
        Drake,OLD,012,rare,red|blue,\"Dragon, Wizard\",\"Ash, the Old|Wyrm\",\"Flying\r\nHaste\"\n\
        Drake,NEW,3,M,UR,Dragon|Wizard,,\"Flying\nHaste\"\n";
    let database = MemoryDatabase::from_csv(sheet).unwrap();
    let [drake] = database.cards() else { panic!("{database:?}") };
    let printings: Vec<_> =
        drake.printings.iter().map(|it| (&*it.set, &*it.number, it.rarity.as_str())).collect();
    assert_eq!(printings, [("OLD", "012", "rare"), ("NEW", "3", "mythicrare")]);
    assert_eq!(drake.colors, Colors::RED | Colors::BLUE);
    assert_eq!(drake.other_names, ["Ash, the Old", "Wyrm"]);
    assert_eq!(drake.text, "Flying\nHaste");
}

#[test]
fn a_number_is_read_by_its_own_marks_then_by_the_sheets() {
    for (sheet, expected) in [
        ("name;x\na;1,250", 1.25),
        ("name,x\na,1.250", 1.25),
        ("name;x\na;0.125", 0.125),
        ("name;x\na;1.250\nb;0.5", 1.25),
        ("name;x\na;1.250\nb;0,5", 1250.0),
        ("name,x\na,\"2,5\"", 2.5),
        ("name,x\na,\"−1,234.5\"", -1234.5),
        ("name;x\na;1\u{a0}234,5", 1234.5),
        ("name,x\na,0.7%", 0.007),
        ("name;x\na;1,5E-03", 0.0015),
    ] {
        let database = MemoryDatabase::from_csv(sheet).unwrap();
        assert_eq!(database.cards()[0].stats["x"], expected, "{sheet}");
    }
    let largest = MemoryDatabase::from_csv("name,id\na,18446744073709551615").unwrap();
    assert_eq!(largest.cards()[0].id, Some(CardId::new(u64::MAX)));
}

#[test]
fn a_fault_has_its_line_its_column_and_a_way_out() {
    for (sheet, code, place, said) in [
        ("name,level\na,1\nb,2\nc,thre", Code::InvalidValue, (4, 3), "leave the cell empty"),
        ("name,level\na,1\nb,NaN", Code::InvalidValue, (3, 3), "found `NaN`"),
        ("name,x\n\"é\né\",\"1,250\"", Code::InvalidValue, (3, 4), "may be 1250 or 1.25"),
        ("name;x\na;1.250", Code::InvalidValue, (2, 3), "may be 1.25 or 1250"),
        ("name,rartiy\na,rare", Code::UnknownKey, (1, 6), "did you mean `rarity`?"),
        ("Cards\nid,Card Name\n1,a", Code::MissingField, (2, 4), "did you mean `name`"),
        ("name,colors\na,gren", Code::InvalidValue, (2, 3), "did you mean `green`?"),
        ("name,ante\r\n\r\na,maybe", Code::InvalidValue, (3, 3), "`true` or `false`"),
        ("name,id\na,1.23457E+11", Code::InvalidValue, (2, 3), "format the column as text"),
        ("name,id\na,1.5", Code::InvalidValue, (2, 3), "a whole number"),
        ("name,tags\na,fire,ice", Code::Syntax, (2, 8), "in double quotes"),
        ("name,tags\n\"a,fire\nb,\"ice\"", Code::Syntax, (2, 1), "never closed"),
        ("name,tags,x\na, \"fire, ice\"", Code::Syntax, (2, 3), "a space before it"),
        ("name,tags\n,fire", Code::MissingField, (2, 2), "no `name`"),
        ("name,Level,level\na,1,2", Code::DuplicateKey, (1, 12), "rename or delete"),
        ("name,id\na,1\na,2", Code::DuplicateName, (3, 1), "another id"),
        ("name,id\na,1\nb,1", Code::DuplicateName, (3, 1), "the same id as `a`"),
        ("name,id\n", Code::CardData, (1, 1), "no cards"),
    ] {
        let error = refusal(sheet);
        let at = (error.location().line().unwrap(), error.location().column().unwrap());
        assert_eq!((error.code(), at), (code, place), "{error}");
        assert!(error.to_string().contains(said), "{error}");
    }
}

#[test]
fn a_column_that_is_left_out_is_a_warning_of_the_resolver() {
    let sheet = ",name,artist,empty,level\n0,a,Ann,,1\n1,b";
    let from_cards = Resolver::new(&MemoryDatabase::from_csv(sheet).unwrap());
    let items = parse_items(Source::new("items.csv", sheet)).unwrap();
    let from_items = Resolver::builder().items(items).build(&MemoryDatabase::new()).unwrap();
    for resolver in [from_cards, from_items] {
        let messages: Vec<_> = resolver.warnings().iter().map(|it| it.message()).collect();
        assert_eq!(
            messages,
            [
                "the last row has too few cells; the file may be cut short",
                "this column has no header, and is left out",
                "the column `artist` is neither a key nor numbers, and is left out",
            ]
        );
    }
    assert_eq!(MemoryDatabase::from_csv(CLEAN).unwrap().warnings(), []);
}

#[test]
fn items_in_a_sheet_are_those_of_the_json() {
    let json = r#"[{"name": "Cap", "id": 3, "rarity": "epic", "tags": ["hat", "cursed"],
        "cost": 1500, "equipmentSlot": "Head", "questItem": true, "description": "Warm",
        "effect": {"goldModifier": 0.9}, "stats": {"Max_HP": 2.5}}, {"name": "Key"}]"#;
    let sheet = "Name;ID;Rarity;Tags;Cost;Equipment slot;Quest item;Description;Gold modifier;Max_HP\n\
        Cap;3;epic;hat|cursed;1.500;Head;TRUE;Warm;0,9;2,5\nKey;;;;;;;;;\n";
    assert_eq!(parse_items(sheet).unwrap(), parse_items(json).unwrap());
    let twice = parse_items("name,id\nCap,1\ncap,2").unwrap_err();
    assert_eq!((twice.code(), twice.location().line()), (Code::DuplicateName, Some(3)));
}

#[test]
fn a_sheet_past_a_limit_is_refused() {
    for sheet in [
        format!("name\na{}", ",".repeat(16_384)),
        format!("name\n{}", "a\n".repeat(500_001)),
        format!("name,{}\na,1", "x".repeat(101)),
    ] {
        assert_eq!(MemoryDatabase::from_csv(sheet).unwrap_err().code(), Code::Limit);
    }
}

#[test]
fn a_last_row_of_totals_is_left_out_with_a_warning() {
    let database = MemoryDatabase::from_csv(format!("{CLEAN}Total:,,,,2,,3,1202.5\n")).unwrap();
    assert_eq!(database.cards(), cards());
    let [warning] = &database.warnings()[..] else { panic!("{:?}", database.warnings()) };
    assert_eq!(warning.location().line(), Some(4));

    for card in ["name,drop\nTotal,5\nAnt,1\n", "name,rarity,drop\nAnt,rare,1\nTotal,rare,5\n"] {
        let database = MemoryDatabase::from_csv(card).unwrap();
        assert_eq!((database.cards().len(), database.warnings().len()), (2, 0), "{card}");
    }
}

#[test]
fn a_note_below_the_cards_gets_a_warning() {
    let database = MemoryDatabase::from_csv(format!("{CLEAN}Exported today\n")).unwrap();
    let [warning] = &database.warnings()[..] else { panic!("{:?}", database.warnings()) };
    assert_eq!(warning.message(), "this row has only one cell");
    assert!(MemoryDatabase::from_csv("name\nAnt\nBee\n").unwrap().warnings().is_empty());
}

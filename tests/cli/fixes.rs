//! `check --fix`, byte for byte.

use std::fs;

use serde_json::json;

use crate::planes::plane;
use crate::{spoils, spoils_reading};

/// The bytes of a plane's file at `path` after `--fix`, which must then find no more to do.
#[track_caller]
fn fixed(path: &str, content: &[u8], others: &[(&str, &str)], options: &[&str]) -> Vec<u8> {
    let (_folder, plane) = plane(&[&[(&*format!("Plane/{path}"), "")], others].concat());
    let file = format!("{plane}/{path}");
    fs::write(&file, content).unwrap();
    let fix = || spoils(&[&["check", &plane, "--fix"], options].concat());
    fix();
    let once = fs::read(&file).unwrap();
    let again = fix();
    assert!(again.stderr.contains("made no fixes"), "{}", again.stderr);
    assert_eq!(fs::read(&file).unwrap(), once);
    once
}

#[track_caller]
fn fixed_entry(entry: &str, options: &[&str]) -> String {
    let shops = format!(r#"[{{"name": "Stall", "rewards": [{entry}]}}]"#);
    let deck = ("Plane/decks/elf.dck", "1 Mountain");
    let new = fixed("world/shops.json", shops.as_bytes(), &[deck], options);
    let new = String::from_utf8(new).unwrap();
    new[r#"[{"name": "Stall", "rewards": ["#.len()..new.len() - "]}]".len()].to_owned()
}

#[test]
fn each_safe_fix_changes_just_its_own_bytes() {
    for (old, new) in [
        (r#"{"cardText": "{T}: Add {R}"}"#, r#"{"cardText": "\\{T\\}: Add \\{R\\}"}"#),
        (r#"{"cardText": "{R}{2}|a{2}"}"#, r#"{"cardText": "\\{R\\}\\{2\\}|a{2}"}"#),
        (r#"{"cardText": "[{]\\Q{\\E}"}"#, r#"{"cardText": "[{]\\Q{\\E\\}"}"#),
        (r#"{"cardText": "\bfly\u0008"}"#, r#"{"cardText": "\\bfly\\b"}"#),
        (
            r#"{"cardText": "\u00e9\ud83d\ude00\/é{T}"}"#,
            r#"{"cardText": "\u00e9\ud83d\ude00\/é\\{T\\}"}"#,
        ),
        (r#"{'cardText': '{T}'}"#, r#"{'cardText': '\\{T\\}'}"#),
        (r#"{"TYPE": "Gold", Count: 5}"#, r#"{"type": "gold", count: 5}"#),
        (r#"{"Colors": "Red,Green"}"#, r#"{"colors": ["Red", "Green"]}"#),
        (
            r#"{"rarity": ["mythic"], "editions": ["knd"]}"#,
            r#"{"rarity": ["Mythic Rare"], "editions": ["KND"]}"#,
        ),
        (r#"{"subTypes": ["goblin", "goblin"]}"#, r#"{"subTypes": ["Goblin", "Goblin"]}"#),
        (r#"{"sourceDeck": "Decks\\ELF.dck"}"#, r#"{"sourceDeck": "decks/elf.dck"}"#),
        (
            "{\"count\": 1 /* a */ \"unique\": true // b\n}{}\n{}",
            "{\"count\": 1, /* a */ \"unique\": true // b\n},{},\n{}",
        ),
    ] {
        assert_eq!(fixed_entry(old, &[]), new);
    }
}

#[test]
fn what_might_change_the_meaning_is_left_alone() {
    for entry in [r#"{"cardText": "[\b]"}"#, r#"{"cardText": "Add {2}"}"#, r#"{"cuont": 2}"#] {
        assert_eq!(fixed_entry(entry, &[]), entry);
    }
    let entry = r#"{"Count": 1, "cardText": "{T}"}"#;
    assert_eq!(fixed_entry(entry, &["--no-forge", "--allow", "pattern"]), entry);
}

#[test]
fn a_guess_is_taken_only_where_one_name_is_nearest() {
    let guessed = |entry| fixed_entry(entry, &["--guess"]);
    assert_eq!(
        guessed(r#"{"cuont": 2, "cardName": "Fuse Chewr|CRW"}"#),
        r#"{"count": 2, "cardName": "Fuse Chewer|CRW"}"#
    );
    let items = ("Plane/world/items.json", r#"[{"name": "Red Cap"}, {"name": "Red Cup"}]"#);
    let enemies = br#"[{"name": "Imp", "equipment": ["Red Cop", "Rad Cap"]}]"#;
    assert_eq!(
        fixed("world/enemies.json", enemies, &[items], &["--guess"]),
        br#"[{"name": "Imp", "equipment": ["Red Cop", "Red Cap"]}]"#
    );
    // A ban on a set that is not loaded must not become a ban on one that is.
    let config = br#"{"restrictedEditions": ["KNX"]}"#;
    assert_eq!(fixed("config.json", config, &[], &["--guess"]), config);
}

#[test]
fn encodings_marks_and_line_ends_stay() {
    let text = |key: &str, list: [&str; 2], end: &str| {
        let [open, close] = list;
        format!("// é😀{end}[{{\"name\": \"Æ😀\", \"{key}\": {open}{{{end}}}{close}}}]{end}")
    };
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        for end in ["\n", "\r\n", "\r"] {
            let old = encode(&text("Rewards", ["", ""], end));
            let new = encode(&text("rewards", ["[", "]"], end));
            assert_eq!(fixed("world/shops.json", &old, &[], &[]), new, "{end:?}");
        }
    }
}

#[test]
fn a_map_keeps_its_escapes_and_gets_those_that_it_needs() {
    let old = r#"<map>
<object id="1" class="reward"><properties><property name="Reward"
  value="[{&#34;Count&#x22;: 1 &quot;colors&quot;: [&quot;Red,Green&quot;], &quot;cardText&quot;: &quot;&lt;{T}&quot;}]"/></properties></object>
<object id="2" type="Enemy" template="../OBJ/Imp.tx"><properties><property name='enemy' value='Imps &amp; Co'/>
  <property name="reward"><![CDATA[[{"count": 1, "cardText": "<&{T}"}]]]></property></properties></object>
</map>"#;
    let new = r#"<map>
<object id="1" type="reward"><properties><property name="reward"
  value="[{&#34;count&#x22;: 1, &quot;colors&quot;: [&quot;Red&quot;, &quot;Green&quot;], &quot;cardText&quot;: &quot;&lt;\\{T\\}&quot;}]"/></properties></object>
<object id="2" type="enemy" template="../obj/imp.tx"><properties><property name='enemy' value='Imp&apos;s &amp; Co'/>
  <property name="reward"><![CDATA[[{"count": 1, "cardText": "<&\\{T\\}"}]]]></property></properties></object>
</map>"#;
    let others = [
        ("Plane/world/enemies.json", r#"[{"name": "Imp's & Co"}]"#),
        ("Plane/obj/imp.tx", "<template><object/></template>"),
    ];
    let mended = fixed("maps/cave.tmx", old.as_bytes(), &others, &["--guess"]);
    assert_eq!(String::from_utf8(mended).unwrap(), new);
}

#[test]
fn ron_and_toml_are_mended_in_their_own_quotes() {
    for (name, old, new) in [
        (
            "a.toml",
            "card_text = '{T}'\nrarty = ['rare']",
            "card_text = '\\{T\\}'\nrarity = ['rare']",
        ),
        ("b.toml", r#"card_text = "{T}""#, r#"card_text = "\\{T\\}""#),
        (
            "c.ron",
            r#"[(card_text: r"{T}"), (card_text: "{T}")]"#,
            r#"[(card_text: r"\{T\}"), (card_text: "\\{T\\}")]"#,
        ),
        ("d.ron", "(card_name: FuseChewer)", "(card_name: FuseChewer)"),
    ] {
        let (folder, _) = plane(&[(name, old)]);
        let file = folder.path().join(name);
        spoils(&["check", file.to_str().unwrap(), "--fix", "--guess"]);
        assert_eq!(fs::read_to_string(file).unwrap(), new);
    }
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_a_file_keeps_its_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (_folder, plane) = plane(&[("Plane/world/real.json", r#"[{"Name": "Stall"}]"#)]);
    let real = format!("{plane}/world/real.json");
    let link = format!("{plane}/world/shops.json");
    symlink("real.json", &link).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    assert_eq!(spoils(&["check", &plane, "--fix"]).stdout, "0 errors, 0 warnings, 0 notes\n");
    assert!(fs::symlink_metadata(link).unwrap().is_symlink());
    assert_eq!(fs::read_to_string(&real).unwrap(), r#"[{"name": "Stall"}]"#);
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_dir(format!("{plane}/world")).unwrap().count(), 2);
}

/// The limit on a file's size ends the command in the middle of its write.
#[cfg(unix)]
#[test]
fn an_interrupted_fix_leaves_the_file_whole() {
    let shops = format!("[{{\"Name\": \"Stall\"}}] // {}", "padding ".repeat(1000));
    let (_folder, plane) = plane(&[("Plane/world/shops.json", &shops)]);
    let script = r#"ulimit -c 0; ulimit -f 2; exec "$0" check "$1" --fix"#;
    let mut shell = std::process::Command::new("sh");
    let run = shell.args(["-c", script, env!("CARGO_BIN_EXE_spoils"), &plane]).output().unwrap();
    assert!(!run.status.success());
    assert_eq!(fs::read_to_string(format!("{plane}/world/shops.json")).unwrap(), shops);
}

#[test]
fn a_dry_run_prints_the_patch_and_writes_nothing() {
    let shops = "[\r\n\t{\"Name\": \"Stall\"}\r\n]";
    let (_folder, plane) = plane(&[("Plane/world/shops.json", shops)]);
    let file = format!("{plane}/world/shops.json");
    let lines = " [\r\n-\t{\"Name\": \"Stall\"}\r\n+\t{\"name\": \"Stall\"}\r\n ]\n";
    assert_eq!(
        spoils(&["check", &plane, "--fix", "--dry-run"]).stdout,
        format!("--- {file}\n+++ {file}\n@@ -1,3 +1,3 @@\n{lines}\\ No newline at end of file\n")
    );
    assert_eq!(fs::read_to_string(file).unwrap(), shops);
    assert_eq!(spoils_reading("{}", &["check", "-", "--fix"]).status, 2);
    let piped = spoils_reading("[{} {}]\n", &["check", "-", "--fix", "--dry-run"]);
    assert!(piped.stdout.ends_with("-[{} {}]\n+[{}, {}]\n"), "{}", piped.stdout);
}

#[test]
fn the_common_of_forge_itself_is_changed_only_if_it_is_named() {
    let enemies = r#"[{"Name": "Imp"}]"#;
    let (folder, plane) = plane(&[
        ("Plane/world/shops.json", "[]"),
        ("res/cardsfolder/ant.txt", "Name:Ant"),
        ("res/editions/Old.txt", "[metadata]\nCode=OLD\n[cards]\nC Ant"),
        ("res/adventure/common/world/enemies.json", enemies),
    ]);
    let res = format!("{}/res", folder.path().display());
    let common = format!("{res}/adventure/common");
    let text = || fs::read_to_string(format!("{common}/world/enemies.json")).unwrap();
    let run = spoils(&["check", &plane, "--cards", &res, "--fix"]);
    assert!(run.stderr.contains("left alone") && text() == enemies, "{}", run.stderr);
    spoils(&["check", &plane, "--common", &common, "--fix"]);
    assert_eq!(text(), r#"[{"name": "Imp"}]"#);
}

#[test]
fn json_has_the_span_the_text_and_whether_it_is_safe() {
    let file = "[{\"cardText\": \"é{T}|.\"},\n {\"cuont\": 1}, {\"count\": -1}]";
    let run = spoils_reading(file, &["check", "-", "--json"]);
    let lines = run.stdout.lines().map(serde_json::from_str::<serde_json::Value>);
    let fixes: Vec<_> = lines.map(|line| line.unwrap()["fix"].clone()).collect();
    let span =
        json!({"start": 15, "end": 22, "line": 1, "column": 16, "endLine": 1, "endColumn": 22});
    assert_eq!(fixes[0], json!({"span": span, "text": r"é\\{T\\}|.", "safe": true}));
    assert_eq!((&fixes[1]["text"], &fixes[1]["safe"]), (&json!("count"), &json!(false)));
    assert!(fixes[2].is_null());
}

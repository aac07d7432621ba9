//! No command loses a file, and no baseline or CI log hides a finding.

use std::fs;

use crate::folder::Folder;

const GOLD: &str = r#"{"type": "gold"}"#;
const CONFIG: &str = r#"{"rarities": ["junk"]}"#;

fn text(folder: &Folder, path: &str) -> String {
    fs::read_to_string(folder.0.path().join(path)).unwrap()
}

#[test]
fn no_output_replaces_an_input_by_any_of_its_names() {
    let files = [
        ("x.json", GOLD),
        ("x", GOLD),
        ("x.csv", "name\nAnt\n"),
        ("game/config.json", CONFIG),
        ("game/rat.json", GOLD),
    ];
    let folder = Folder::of(&files);
    fs::hard_link(folder.0.path().join("x"), folder.0.path().join("hard.html")).unwrap();
    let mut commands = vec![
        "report @/x.json -o @/x.json",
        "report @/x -o @/game/../x",
        "report @/x -o @/hard.html",
        "report @/game -o @/game/rat.json",
        "report @/game/rat.json -o @/game/config.json",
        "import --cards @/x.csv -o @/x.csv",
        "check @/x.json --write-baseline @/x.json",
        "check @/game --write-baseline @/game/config.json",
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("game/rat.json", folder.0.path().join("soft.html")).unwrap();
        commands.push("report @/game -o @/soft.html");
    }
    for command in commands {
        let run = folder.run(&Vec::from_iter(command.split(' ')));
        assert!(
            run.status == 2 && run.stderr.contains("is left as it is"),
            "{command}: {}",
            run.stderr
        );
        assert!(files.iter().all(|(path, content)| text(&folder, path) == *content));
    }
    for command in
        ["report @/game -o @/game/out.html", "check @/game --write-baseline @/game/known.json"]
            .repeat(2)
    {
        assert_eq!(folder.run(&Vec::from_iter(command.split(' '))).status, 0, "{command}");
    }
}

#[test]
fn a_fault_that_hides_others_is_never_recorded() {
    for (path, broken) in [
        ("game/rat.json", "[{"),
        ("game/rat.json", "[5]"),
        ("game/config.json", r#"{"rarities": ["junk"], "flags": {}}"#),
    ] {
        let folder =
            Folder::of(&[("game/config.json", CONFIG), ("game/rat.json", GOLD), (path, broken)]);
        assert_eq!(
            folder.run(&["check", "@/game", "--write-baseline", "@/known.json"]).status,
            1,
            "{broken}"
        );
        assert_eq!(
            folder.run(&["check", "@/game", "--baseline", "@/known.json"]).status,
            1,
            "{broken}"
        );
    }
}

#[test]
fn a_baseline_outlasts_a_run_on_a_broken_file() {
    let folder = Folder::of(&[("x.json", r#"{"cuont": 1}"#)]);
    let write = || folder.run(&["check", "@/x.json", "--write-baseline", "@/known.json"]).status;
    assert_eq!(write(), 0);
    let known = text(&folder, "known.json");
    fs::write(folder.0.path().join("x.json"), "{").unwrap();
    assert_eq!((write(), text(&folder, "known.json")), (1, known));
}

#[test]
fn a_read_only_file_is_not_mended() {
    let folder = Folder::of(&[("x.json", r#"{"cuont": 1}"#)]);
    let path = folder.0.path().join("x.json");
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let run = folder.run(&["check", "@/x.json", "--fix", "--guess"]);
    assert!(run.status == 1 && run.stderr.contains("is read-only"), "{}", run.stderr);
    assert_eq!(text(&folder, "x.json"), r#"{"cuont": 1}"#);
}

#[test]
fn a_mod_whose_tables_cannot_be_read_stops_the_game() {
    let folder = Folder::of(&[
        ("game/config.json", CONFIG),
        ("game/rat.json", GOLD),
        ("mod/tables.json", r#"{"rat": ["#),
    ]);
    let run = folder.run(&["roll", "@/game", "--mod", "@/mod"]);
    assert_eq!((run.status, &*run.stdout), (1, ""));
}

#[test]
fn github_gets_errors_first_a_count_of_what_it_hides_and_paths_from_the_checkout() {
    let warnings =
        (1..=12).map(|count| format!(r#"{{"type": "gold", "count": {count}, "weight": 1}},"#));
    let file = format!(r#"[{} {{"cuont": 1}}]"#, String::from_iter(warnings));
    let folder = Folder::of(&[(".git/HEAD", ""), ("loot/x.json", &file)]);
    let mut command = crate::command(&["check", "x.json", "--format", "github"]);
    let output = command.current_dir(folder.0.path().join("loot")).output().unwrap();
    let lines = String::from_utf8(output.stdout).unwrap();
    assert!(lines.starts_with("::error file=loot/x.json,"), "{lines}");
    assert!(lines.ends_with("the step's log has 2 more warnings\n"), "{lines}");
}

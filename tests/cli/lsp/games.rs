//! The files of a game, in each format.

use super::editor::{Editor, uri};
use crate::folder::Folder;

#[test]
fn a_file_is_checked_and_explained_with_its_game() {
    let folder = Folder::of(&[
        ("config.toml", "[variables]\nluck = 2"),
        ("items.csv", "name\nBone"),
        ("purse.ron", r#"Gold(count: "luck")"#),
        ("bosses/lich.toml", ""),
    ]);
    let path = |name: &str| folder.0.path().join(name).to_str().unwrap().to_owned();
    let (lich, mut editor) = (path("bosses/lich.toml"), Editor::start(&[]));
    editor.write(&lich, "type = 'table'\ntable = 'pur‸se'");
    assert_eq!(editor.ask("definition")["uri"], uri(&path("purse.ron")));
    assert_eq!(editor.hover(), "**table**: 100% for 1; mean 1");
    editor.write(&lich, "type = 'item'\nitem_name = 'Bo‸ne'");
    assert_eq!(editor.ask("definition")["uri"], uri(&path("items.csv")));

    editor.write(&path("purse.ron"), r#"Gold(count: "luck")"#);
    assert_eq!(editor.findings(&path("purse.ron")), [""; 0]);
    editor.write(&path("config.toml"), "[variables]\nfortune = 2");
    assert!(editor.findings(&path("purse.ron")).iter().any(|it| it.contains("unknown-variable")));
}

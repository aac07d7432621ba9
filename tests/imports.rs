//! Imports point one way, in the order of the table in `docs/architecture.md`.

use std::fs;
use std::path::{Path, PathBuf};

fn files_of(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(folder) => folder.flat_map(|entry| files_of(entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|it| it == "md") => Vec::new(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

#[test]
fn each_module_uses_only_those_above_it() {
    let table = include_str!("../docs/architecture.md")
        .lines()
        .skip_while(|line| !line.starts_with("| In `src/`"));
    let cells = table.skip(2).map_while(|row| row.split('|').nth(1));
    let order: Vec<_> = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    assert_eq!(
        order.len() + ["lib.rs"].len(),
        fs::read_dir(&src).unwrap().count(),
        "the table lists every module"
    );

    for (position, module) in
        order.iter().enumerate().filter(|(_, module)| !module.starts_with("bin"))
    {
        for file in files_of(src.join(module)) {
            let text = fs::read_to_string(&file).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            for path in code.flat_map(|line| line.split("crate::").skip(1)) {
                let used = path.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
                assert!(
                    order[..=position].contains(&used),
                    "{} uses crate::{path}",
                    file.display()
                );
            }
        }
    }
}

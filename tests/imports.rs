//! Imports point one way, in the order of the tables in `docs/architecture.md`.

use std::fs;
use std::path::{Path, PathBuf};

/// A path within the crate, such as `["analysis", "odds", "walk"]`.
type ModulePath = Vec<String>;

fn src() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// Returns the modules, from the bottom up, of the table whose heading names `folder`.
fn order_in(folder: &str) -> Vec<&'static str> {
    let heading = format!("| In `{folder}`");
    let lines = include_str!("../docs/architecture.md").lines();
    let rows = lines.skip_while(|line| !line.starts_with(&heading)).skip(2);
    let cells = rows.map_while(|row| row.split('|').nth(1));
    cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect()
}

fn files_of(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(folder) => folder.flat_map(|entry| files_of(entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|it| it == "md") => Vec::new(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

fn module_of(file: &Path) -> ModulePath {
    let path = file.strip_prefix(src()).unwrap().with_extension("");
    path.iter().map(|part| part.to_str().unwrap().to_owned()).filter(|part| part != "mod").collect()
}

/// Reads a path or a tree of them from the start of `text`, and adds each to `paths` after `base`.
fn read_tree(text: &mut &str, mut base: ModulePath, paths: &mut Vec<ModulePath>) {
    *text = text.trim_start();
    if text.starts_with('{') {
        while !text.starts_with('}') {
            *text = text[1..].trim_start();
            if !text.starts_with('}') {
                read_tree(text, base.clone(), paths);
                // This passes over an `as NAME`.
                *text = text.trim_start_matches(|c| c != ',' && c != '}');
            }
        }
        *text = &text[1..];
        return;
    }
    let (word, rest) = text.split_at(text.find(|c| !is_in_word(c)).unwrap_or(text.len()));
    match word {
        "crate" => base.clear(),
        "super" => drop(base.pop()),
        "self" | "" => {}
        _ => base.push(word.to_owned()),
    }
    *text = rest.strip_prefix("::").unwrap_or(rest);
    if rest.starts_with("::") { read_tree(text, base, paths) } else { paths.push(base) }
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Returns each path in the source of `module` that starts with `crate::` or `super::`, in full.
/// Comments and unit tests are left out.
fn paths_in(source: &str, module: &ModulePath) -> Vec<ModulePath> {
    let lines = source.lines().take_while(|&line| line != "mod tests {");
    let code = Vec::from_iter(lines.filter(|line| !line.trim_start().starts_with("//"))).join("\n");
    let mut paths = Vec::new();
    for (start, _) in code.match_indices("crate::").chain(code.match_indices("super::")) {
        let before = &code[..start];
        let is_within_a_path = before.ends_with("::") || before.ends_with(is_in_word);
        if !is_within_a_path && !before.ends_with("pub(in ") {
            read_tree(&mut &code[start..], module.clone(), &mut paths);
        }
    }
    paths
}

/// Checks that what each module of `order` uses within `folder` is in itself or in an earlier one.
fn assert_order(folder: &Path, order: &[&str]) {
    let root = module_of(folder);
    for (position, module) in order.iter().enumerate() {
        let allowed =
            Vec::from_iter(order[..=position].iter().map(|it| module_of(&folder.join(it))));
        for file in files_of(folder.join(module)) {
            for path in paths_in(&fs::read_to_string(&file).unwrap(), &module_of(&file)) {
                assert!(
                    !path.starts_with(&root) || allowed.iter().any(|it| path.starts_with(it)),
                    "{} uses crate::{}",
                    file.display(),
                    path.join("::")
                );
            }
        }
    }
}

#[test]
fn each_module_uses_only_those_above_it() {
    let mut order = order_in("src/");
    let files = fs::read_dir(src()).unwrap().count();
    assert_eq!(order.len() + ["lib.rs"].len(), files, "the table lists every module");
    order.retain(|module| !module.starts_with("bin"));
    assert_order(&src(), &order);
}

#[test]
fn the_odds_read_from_the_bottom_up() {
    let order = order_in("src/analysis/");
    let listed = order.iter().filter(|module| module.starts_with("odds/")).count();
    let files = fs::read_dir(src().join("analysis/odds")).unwrap().count();
    assert_eq!(listed + ["mod.rs"].len(), files, "the table lists every module of the odds");
    assert_order(&src().join("analysis"), &order);
}

#[test]
fn paths_are_found_in_groups_and_through_super() {
    let source = "
        use crate::{text, rng::{self, sample::below as under},};
        use super::super::Above;
        // use crate::commented;
        pub(in crate::a) fn f() { super::sibling::call::<u8>() }";
    let module = ["a", "b", "c"].map(String::from).to_vec();
    let paths = Vec::from_iter(paths_in(source, &module).iter().map(|path| path.join("::")));
    assert_eq!(paths, ["text", "rng", "rng::sample::below", "a::Above", "a::b::sibling::call"]);
}

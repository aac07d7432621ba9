//! The manual's links work as files, and as modules in the crate's docs.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

fn read(path: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    fs::read_to_string(&path).unwrap_or_else(|why| panic!("{}: {why}", path.display()))
}

/// Each page's name without `.md`, and its text outside code blocks.
fn pages() -> Vec<(String, String)> {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    let pages = names.filter_map(|name| Some(name.strip_suffix(".md")?.to_owned()));
    pages.map(|page| (page.clone(), prose(&format!("docs/{page}.md")))).collect()
}

fn prose(path: &str) -> String {
    read(path).split("```").step_by(2).collect()
}

/// What stands between each `start` and the next `end`.
fn between<'a>(text: &'a str, start: &'a str, end: char) -> impl Iterator<Item = &'a str> {
    text.split(start).skip(1).filter_map(move |rest| Some(rest.split_once(end)?.0))
}

#[track_caller]
fn assert_has_heading(path: &str, anchor: &str) {
    let slug = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")
    };
    let text = prose(path);
    let mut headings = text.lines().filter(|line| line.starts_with('#'));
    assert!(anchor.is_empty() || headings.any(|it| slug(it) == anchor), "{path} has no #{anchor}");
}

#[test]
fn every_link_between_pages_is_defined_for_both_places() {
    let guide = read("src/guide/mod.rs");
    let mut used = BTreeSet::new();
    for (page, text) in pages() {
        assert!(guide.contains(&format!("\"{page}.md\"")), "{page} is not in the guide");
        for target in between(&text, "](", ')').filter(|target| !target.starts_with("https://")) {
            let anchor = target.strip_prefix('#');
            let anchor =
                anchor.unwrap_or_else(|| panic!("in {page}, link to {target} by reference"));
            assert_has_heading(&format!("docs/{page}.md"), anchor);
        }
        let outside_code: String = text.split('`').step_by(2).collect();
        for label in between(&outside_code, "][", ']') {
            let (other, anchor) = label.split_at(label.find('#').unwrap_or(label.len()));
            assert!(
                text.contains(&format!("\n[{label}]: {other}.md{anchor}\n")),
                "{page} lacks {label}"
            );
            assert_has_heading(&format!("docs/{other}.md"), anchor.trim_start_matches('#'));
            used.insert(format!("[{label}]: crate::guide::{}{anchor}", other.replace('-', "_")));
        }
    }
    assert_eq!(
        read("src/guide/links.md").lines().map(str::to_owned).collect::<BTreeSet<_>>(),
        used
    );
}

#[test]
fn the_links_of_the_readme_and_the_changelog_lead_somewhere() {
    for text in [prose("README.md"), prose("CHANGELOG.md")] {
        for target in between(&text, "](", ')').filter(|target| !target.starts_with("https://")) {
            match target.split_once('#') {
                Some((path, anchor)) => assert_has_heading(path, anchor),
                None => {
                    assert!(Path::new(env!("CARGO_MANIFEST_DIR")).join(target).exists(), "{target}")
                }
            }
        }
    }
}

//! Planes on disk.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use spoils::adventure::Plane;
use spoils::formats::forge::load_plane;
use spoils::{Code, Context, Difficulty, Inventory, RewardRng};
use tempfile::TempDir;

use crate::support::{cards, codes};
use crate::{rng, sample_cards, texts};

/// A folder `adventure` with these files, and a deck beside it that no plane may reach.
pub(crate) fn adventure(files: &[(&str, &str)]) -> TempDir {
    let root = TempDir::new().unwrap();
    for (path, text) in files.iter().chain([&("../outside.dck", "1 Sun Jewel")]) {
        let path = root.path().join("adventure").join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    root
}

pub(crate) fn load(root: &TempDir) -> Plane {
    load_plane(root.path().join("adventure/Isle")).unwrap().compile(&cards()).unwrap()
}

fn enemy_with_decks(paths: &[&str]) -> String {
    serde_json::json!([{"name": "Thief", "deck": paths}]).to_string()
}

fn first_cards(plane: &Plane) -> Vec<String> {
    plane.enemies()[0].decks().map(|plan| plan.build(&mut rng()).main[0].card.clone()).collect()
}

#[test]
fn the_sample_plane_is_clean_and_all_of_it_pays_at_each_difficulty() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("data/adventure/Emberfall");
    let plane = load_plane(folder).unwrap().compile(&sample_cards()).unwrap();
    assert_eq!(plane.warnings(), []);
    let kinds = BTreeSet::from_iter(plane.sources().iter().map(|source| source.kind()));
    assert_eq!(texts(kinds), ["enemy", "shop", "chest", "arena", "dialog", "quest"]);
    for (source, seed) in plane.sources().iter().zip(0..) {
        for &difficulty in plane.resolver().difficulties() {
            for context in source.contexts(&Context::new().difficulty(difficulty)) {
                let loot = source.table().roll(
                    &mut Inventory::new(),
                    &context,
                    &mut RewardRng::from_seed(seed),
                );
                assert!(
                    !loot.is_empty() && loot.shortfalls().count() == 0,
                    "{}: {loot}",
                    source.owner()
                );
            }
        }
    }
}

#[test]
fn paths_fall_back_on_common_in_any_case_and_with_either_slash() {
    let enemies = enemy_with_decks(&[
        "Decks\\A.DCK",
        "./decks/b.dck",
        "../common/decks/a.dck",
        "../Isle/decks/a.dck",
    ]);
    let plane = load(&adventure(&[
        ("common/World/Enemies.json", &enemies),
        ("Isle/decks/a.dck", "1 Mountain"),
        ("common/decks/a.dck", "1 Alley Lynx"),
        ("common/decks/b.dck", "1 Gear Smith"),
    ]));
    assert_eq!(plane.warnings(), []);
    assert_eq!(first_cards(&plane), ["Mountain", "Gear Smith", "Alley Lynx", "Mountain"]);
}

#[test]
fn a_path_may_climb_above_the_folders_and_come_back_in() {
    let enemies = enemy_with_decks(&["../../adventure/common/a.dck", "../../adventure/Isle/a.dck"]);
    let files = [
        ("Isle/world/enemies.json", &*enemies),
        ("common/a.dck", "1 Alley Lynx"),
        ("Isle/a.dck", "1 Mountain"),
    ];
    assert_eq!(first_cards(&load(&adventure(&files))), ["Alley Lynx", "Mountain"]);
}

#[test]
fn a_path_that_leads_outside_is_refused_whether_or_not_the_file_exists() {
    let root = adventure(&[
        ("Other/a.dck", "1 Sun Jewel"),
        ("common/config.json", "{}"),
        ("Isle/world/shops.json", "[]"),
    ]);
    let absolute = root.path().join("outside.dck");
    for path in [
        "../../outside.dck",
        "..\\..\\outside.dck",
        "decks/../../../outside.dck",
        "../common/../../outside.dck",
        "../Other/a.dck",
        "../../adventure/Other/a.dck",
        "../../absent.dck",
        absolute.to_str().unwrap(),
    ] {
        let rewards = [serde_json::json!({"sourceDeck": path})];
        let enemies = serde_json::json!([{"name": "Thief", "deck": [path], "rewards": rewards}]);
        let map = format!(r#"<map><object id="1" template="{}"/></map>"#, path);
        let spec = load_plane(root.path().join("adventure/Isle")).unwrap();
        assert_eq!(spec.read(path).unwrap_err().code(), Code::UnsafePath, "{path}");
        let plane = spec
            .file("world/enemies.json", enemies.to_string())
            .file("a.tmx", map)
            .compile(&cards())
            .unwrap();

        let refused = plane.warnings().iter().filter(|fault| fault.code() == Code::UnsafePath);
        let places = texts(refused.map(|fault| fault.location().path()));
        assert_eq!(places, ["[0].rewards[0].sourceDeck", "[0].deck[0]", "object[id=1]"], "{path}");
        let fight = plane.enemies()[0].encounter(0, Difficulty::NORMAL, &mut rng());
        assert!(
            fight.deck().is_none()
                && fight.loot(&mut Inventory::new(), &Context::new(), &mut rng()).is_empty()
        );
    }
}

#[test]
#[cfg(unix)]
fn a_link_is_followed_only_within_the_folders_and_a_loop_of_links_ends() {
    let enemies = enemy_with_decks(&["file.dck", "folder/outside.dck", "inside.dck"]);
    let root = adventure(&[
        ("Isle/world/enemies.json", &enemies),
        ("Isle/maps/a.tmx", "<map/>"),
        ("common/a.dck", "1 Mountain"),
        ("../outside.tmx", "<map/>"),
    ]);
    for (link, target) in [
        ("file.dck", "../../outside.dck"),
        ("folder", "../.."),
        ("inside.dck", "../common/a.dck"),
        ("maps/b.tmx", "../../../outside.tmx"),
        ("maps/again", ".."),
    ] {
        std::os::unix::fs::symlink(target, root.path().join("adventure/Isle").join(link)).unwrap();
    }
    let plane = load(&root);
    assert_eq!(codes(plane.warnings()), [Code::UnsafePath; 4]);
    assert_eq!(first_cards(&plane), ["Mountain"]);
    assert_eq!(texts(plane.maps().iter().map(|map| map.name())), ["maps/a.tmx"]);
}

#[test]
fn precons_come_from_the_res_folder_that_the_plane_is_in() {
    let shops = r#"[{"name": "Decks", "rewards": [{"type": "deck", "commanderPrecon": "Cats"}]}]"#;
    let root = adventure(&[
        ("Isle/world/shops.json", shops),
        ("../quest/commanderprecons/Cats.dck", "4 Alley Lynx"),
    ]);
    let stock = load(&root).shops()[0].stock(7, &mut Inventory::new(), &Context::new());
    assert_eq!(stock.slots()[0].goods.to_string(), "Cats (deck of 4)");
}

#[test]
fn a_folder_that_is_missing_or_is_no_plane_is_an_error() {
    let root = adventure(&[("Isle/notes.txt", "")]);
    for folder in ["adventure/Isle", "adventure/Aisle", "outside.dck"] {
        let error = load_plane(root.path().join(folder)).unwrap_err();
        assert_eq!(error.code(), Code::Io);
        assert!(error.location().file().unwrap().ends_with(folder), "{error}");
    }
}

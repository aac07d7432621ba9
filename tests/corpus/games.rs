//! The tables of two other games, against chances that were worked out from the games' own files.

use std::collections::BTreeMap;

use spoils::analysis::Measure;
use spoils::{Context, Game, Inventory, Severity};

use crate::{corpus, rows};

fn assert_chances_are_as_expected(game: &str, tables: usize) {
    let places = Game::load(corpus(&format!("games/{game}"))).unwrap();
    assert_eq!(places.sources().len(), tables);
    assert!(places.warnings().iter().all(|it| it.severity() != Severity::Error));
    let sources =
        BTreeMap::from_iter(places.sources().iter().map(|source| (source.owner(), source)));

    let rows = rows(&format!("{game}.tsv"));
    let (player, context) = (Inventory::new(), Context::new());
    let is_close = |got: f64, expected: f64| (got - expected).abs() <= 1e-6 * expected + 2e-9;
    for rows in rows.chunk_by(|a, b| a[0] == b[0]) {
        let table = &rows[0][0];
        let odds = sources[table.as_str()].odds(&player, &context).total;
        let chances = BTreeMap::from_iter(odds.drops().into_iter().map(|it| (it.name, it)));
        assert_eq!(chances.len(), rows.len(), "{table}");
        let mut mean = 0.0;
        for row in rows {
            let found = chances[row[1].as_str()];
            for (figure, expected) in [(found.chance, &row[2]), (found.mean.unwrap(), &row[3])] {
                assert!(
                    figure.interval().is_none()
                        && is_close(figure.value(), expected.parse().unwrap()),
                    "{row:?}: {found:?}"
                );
            }
            mean += row[3].parse::<f64>().unwrap();
        }
        assert!(is_close(odds.mean(Measure::Items).value(), mean), "{table}");
    }
}

#[test]
#[ignore = "needs SPOILS_CORPUS"]
fn every_name_of_veloren_has_its_expected_chance_and_mean() {
    assert_chances_are_as_expected("veloren", 245);
}

#[test]
#[ignore = "needs SPOILS_CORPUS"]
fn every_name_of_cataclysm_has_its_expected_chance_and_mean() {
    assert_chances_are_as_expected("cataclysm", 5454);
}

//! Making a report, and reading its data back.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

pub fn report(arguments: &[&str], output: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_spoils"));
    command.arg("report").args(arguments).arg("-o").arg(output);
    command
}

pub struct Page {
    pub html: String,
    pub data: Value,
}

impl Page {
    pub fn of(arguments: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let output = folder.path().join("report.html");
        let outcome = report(arguments, &output).output().unwrap();
        assert!(outcome.status.success(), "{}", String::from_utf8_lossy(&outcome.stderr));
        let html = std::fs::read_to_string(output).unwrap();
        let (_, rest) = html.split_once(r#"id="data">"#).unwrap();
        let mut data = serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap();
        unpack(&mut data);
        Self { html, data }
    }

    pub fn source(&self, name: &str) -> &Value {
        list(&self.data["sources"]).iter().find(|source| source["name"] == name).unwrap()
    }

    /// What a source gives in all.
    pub fn total(&self, name: &str, difficulty: usize) -> &Value {
        self.gives(self.source(name), difficulty)
    }

    fn gives(&self, source: &Value, difficulty: usize) -> &Value {
        &self.data["gives"][position(on_difficulty(&source["gives"], difficulty).unwrap())]
    }

    /// The chance of `name` by the position of its source and whether it is an item.
    pub fn sightings(&self, name: &str, difficulty: usize) -> BTreeMap<(usize, bool), f64> {
        let find = |names: &str| list(&self.data[names]).iter().position(|known| known == name);
        let (card, item) = (find("cardNames"), find("items"));
        let mut sightings = BTreeMap::new();
        for (at, source) in list(&self.data["sources"]).iter().enumerate() {
            let later = on_difficulty(&source["later"], difficulty).map_or(&[][..], list);
            for gives in later.iter().chain([self.gives(source, difficulty)]) {
                for group in list(&gives["cards"]) {
                    if self.card_set(position(&group[3])).any(|member| Some(member) == card) {
                        assert_eq!(sightings.insert((at, false), value(&group[0])), None);
                    }
                }
                let items =
                    list(&gives["items"]).iter().filter(|it| Some(position(&it[0])) == item);
                sightings.extend(items.map(|it| ((at, true), value(&it[1]))));
            }
        }
        sightings
    }

    fn card_set(&self, set: usize) -> impl Iterator<Item = usize> {
        let bytes = BASE64_STANDARD.decode(self.data["cardSets"][set].as_str().unwrap()).unwrap();
        let step = |digits: &[u8]| {
            digits.iter().rev().fold(0, |step, digit| step * 128 + usize::from(digit % 128))
        };
        let steps: Vec<_> = bytes.split_inclusive(|&byte| byte < 128).map(step).collect();
        steps.into_iter().scan(0, |card, step| {
            *card += step;
            Some(*card)
        })
    }
}

/// Parses the parts that the page holds as strings.
fn unpack(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(unpack),
        Value::Object(fields) => {
            for (key, field) in fields {
                if let ("entries" | "items" | "bars" | "own", Some(text)) =
                    (key.as_str(), field.as_str())
                {
                    *field = serde_json::from_str(text).unwrap();
                }
                unpack(field);
            }
        }
        _ => {}
    }
}

/// What does not depend on the difficulty is listed once.
fn on_difficulty(each: &Value, difficulty: usize) -> Option<&Value> {
    each.get(difficulty).or(each.get(0))
}

/// An absent list is empty.
pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn position(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

/// Of a figure, simulated or not.
pub fn value(figure: &Value) -> f64 {
    figure.get(0).unwrap_or(figure).as_f64().unwrap()
}

//! What `--json` prints.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};
use spoils::analysis::{Figure, Situation};

/// A JSON object whose keys stay in the order in which they were added.
#[derive(Default)]
pub struct Object(Vec<(&'static str, Box<RawValue>)>);

impl Object {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn with(mut self, key: &'static str, value: impl Serialize) -> Self {
        self.0.push((key, to_raw_value(&value).expect("all keys of maps are text")));
        self
    }

    /// Leaves the key out if there is no value.
    pub fn with_some(self, key: &'static str, value: Option<impl Serialize>) -> Self {
        match value {
            Some(value) => self.with(key, value),
            None => self,
        }
    }

    /// Leaves the key out unless it is true.
    pub fn with_flag(self, key: &'static str, is_set: bool) -> Self {
        self.with_some(key, is_set.then_some(true))
    }

    /// Adds the figure's value, and its `interval` if it was simulated.
    pub fn with_figure(self, key: &'static str, figure: Figure) -> Self {
        self.with(key, figure.value()).with_some("interval", interval(figure))
    }

    /// Adds the parts of a situation that are not empty, apart from the flags that are set.
    pub fn with_situation(self, situation: &Situation) -> Self {
        fn named<T: Copy>(list: &[(String, T)]) -> Option<BTreeMap<&str, T>> {
            (!list.is_empty()).then(|| list.iter().map(|(name, it)| (name.as_str(), *it)).collect())
        }
        self.with_some("values", named(&situation.variables))
            .with_some("withoutFlags", Some(flags(situation, false)).filter(|it| !it.is_empty()))
            .with_some("misses", named(&situation.misses))
            .with_some("owned", named(&situation.owned))
    }

    /// Writes the object on a line.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let json = serde_json::to_string(self)?;
        // JSON itself escapes only the controls below the space.
        let is_control = |c: char| {
            c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        };
        let mut rest = json.as_str();
        while let Some((at, control)) = rest.char_indices().find(|&(_, c)| is_control(c)) {
            write!(out, "{}\\u{:04x}", &rest[..at], u32::from(control))?;
            rest = &rest[at + control.len_utf8()..];
        }
        writeln!(out, "{rest}")
    }
}

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

/// The 95% interval of a simulated figure.
pub fn interval(figure: Figure) -> Option<[f64; 2]> {
    figure.interval().map(|interval| [*interval.start(), *interval.end()])
}

/// The flags that a situation sets, or those that it clears.
pub fn flags(situation: &Situation, are_set: bool) -> Vec<&str> {
    situation
        .flags
        .iter()
        .filter(|(_, is_set)| *is_set == are_set)
        .map(|it| it.0.as_str())
        .collect()
}

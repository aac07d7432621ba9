//! The entries within an entry, for the page's tree.

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::{Map, Value};
use spoils::analysis::Branch;
use spoils::{Places, RewardKind, RewardSpec};

use super::estimate::rounded;
use super::shown;

/// The keys whose entries are branches of their own.
const NESTED_KEYS: [&str; 2] = ["entries", "otherwise"];

/// The keys that the page spells out only as formulas, since a branch's figures say the rest.
const FIGURE_KEYS: [&str; 4] = ["probability", "weight", "count", "addMaxCount"];

/// An entry with all that is within it. What is absent is as a plain entry has it.
#[derive(Serialize, Default)]
#[serde(rename_all = "camelCase")]
pub struct Node {
    /// Its keys as they were written. It has none if it has errors.
    #[serde(flatten)]
    keys: Map<String, Value>,
    /// `null` if it is not known.
    chance: Option<f64>,
    #[serde(skip_serializing_if = "is_one")]
    amount: Option<(u64, u64)>,
    /// What its formulas come to, by their text.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    values: Vec<(String, f64)>,
    /// The position of the source that is the table which it names.
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<usize>,
    /// For a table that is no source, the position of its branches in [`Trees::shared`].
    #[serde(skip_serializing_if = "Option::is_none")]
    shared: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    entries: Vec<Node>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    otherwise: Vec<Node>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    instead: Vec<Node>,
}

fn is_one(amount: &Option<(u64, u64)>) -> bool {
    *amount == Some((1, 1))
}

/// Makes the trees of one report.
pub struct Trees {
    /// The position of each source that is a table, by its name in lower case.
    sources: FxHashMap<String, usize>,
    /// The position in `shared` of each other table at each difficulty.
    positions: FxHashMap<(String, usize), usize>,
    pub shared: Vec<Vec<Node>>,
    /// The sources that the trees have named since this was last taken.
    pub used: Vec<usize>,
}

impl Trees {
    pub fn new(places: &Places) -> Self {
        let tables = places
            .sources()
            .iter()
            .enumerate()
            .filter(|(_, it)| it.kind() == spoils::SourceKind::Table);
        let sources = tables.map(|(position, it)| (key(it.name()), position)).collect();
        Self { sources, positions: FxHashMap::default(), shared: Vec::new(), used: Vec::new() }
    }

    pub fn node(&mut self, branch: &Branch<'_>, difficulty: usize) -> Node {
        let written = branch.written();
        let mut node = Node {
            chance: branch.chance().map(rounded),
            amount: branch.amount(),
            values: branch
                .values()
                .into_iter()
                .map(|(text, value)| (text.to_string(), value))
                .collect(),
            otherwise: self.nodes(&branch.otherwise(), difficulty),
            instead: self.nodes(&branch.if_owned(), difficulty),
            ..Node::default()
        };
        match written.as_ref().map(|spec| &spec.kind) {
            Some(RewardKind::Table(name)) if branch.entry_type() == "table" => {
                node.source = self.sources.get(&key(name)).copied();
                self.used.extend(node.source);
                if node.source.is_none() {
                    node.shared = Some(self.shared_table(name, branch, difficulty));
                }
            }
            _ => node.entries = self.nodes(&branch.branches(), difficulty),
        }
        node.keys = written.map(own_keys).unwrap_or_default();
        node
    }

    fn nodes(&mut self, branches: &[Branch<'_>], difficulty: usize) -> Vec<Node> {
        branches.iter().map(|branch| self.node(branch, difficulty)).collect()
    }

    fn shared_table(&mut self, name: &str, branch: &Branch<'_>, difficulty: usize) -> usize {
        if let Some(&position) = self.positions.get(&(key(name), difficulty)) {
            return position;
        }
        let nodes = self.nodes(&branch.branches(), difficulty);
        self.positions.insert((key(name), difficulty), self.shared.len());
        self.shared.push(nodes);
        self.shared.len() - 1
    }
}

fn key(name: &str) -> String {
    name.trim().to_lowercase()
}

/// Returns the entry's keys without the entries within it, and with its texts escaped.
fn own_keys(mut spec: RewardSpec) -> Map<String, Value> {
    if let RewardKind::OneOf(entries) | RewardKind::FirstOf(entries) | RewardKind::Group(entries) =
        &mut spec.kind
    {
        entries.clear();
    }
    let copies = spec.if_owned.take().map(|it| it.copies);
    let Ok(Value::Object(mut keys)) = serde_json::to_value(spec).map(escaped) else {
        return Map::new();
    };
    keys.retain(|key, value| {
        let is_in_figures = value.is_number() && FIGURE_KEYS.contains(&key.as_str());
        !is_in_figures && !NESTED_KEYS.contains(&key.as_str())
    });
    keys.extend(copies.map(|copies| ("ifOwned".to_owned(), copies.into())));
    keys
}

fn escaped(value: Value) -> Value {
    match value {
        Value::String(text) => shown(&text).into(),
        Value::Array(items) => items.into_iter().map(escaped).collect(),
        Value::Object(keys) => {
            keys.into_iter().map(|(key, it)| (shown(&key), escaped(it))).collect()
        }
        other => other,
    }
}

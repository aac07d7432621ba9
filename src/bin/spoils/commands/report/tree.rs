//! The entries within an entry, for the page's tree.

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::{Map, Value};
use spoils::analysis::Branch;
use spoils::{Places, RewardKind, RewardSpec};

use super::estimate::rounded;
use super::{Distinct, shown};

/// The keys whose entries are branches of their own.
const NESTED_KEYS: [&str; 3] = ["entries", "otherwise", "parts"];

/// Under a `let`, a table has a tree of its own. So many such are made.
const MOST_BOUND_TREES: usize = 1000;

/// So many of the items that a part draws from are named.
const MOST_NAMES: usize = 50;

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
    /// For a table that is no source or stands under a `let`, the position of its branches in [`Trees::shared`].
    #[serde(skip_serializing_if = "Option::is_none")]
    shared: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    entries: Vec<Node>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    otherwise: Vec<Node>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    instead: Vec<Node>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    parts: Vec<Node>,
    /// The ends of its `stack`, if they are known.
    #[serde(skip_serializing_if = "Option::is_none")]
    copies: Option<(u64, u64)>,
    /// The chance of each variant, where that is known.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    shares: Vec<(String, f64)>,
    /// For a part that is picked by a filter, the first few items that it draws from, and their number.
    #[serde(skip_serializing_if = "Option::is_none")]
    among: Option<(Vec<String>, usize)>,
}

fn is_one(amount: &Option<(u64, u64)>) -> bool {
    *amount == Some((1, 1))
}

/// Makes the trees of one report.
pub struct Trees {
    /// The position of each source that is a table, by its name in lower case.
    sources: FxHashMap<String, usize>,
    /// The position in `shared` of each other table, at each difficulty and under each `let`.
    positions: FxHashMap<(String, usize, Vec<String>), usize>,
    /// Where each `let` around the entry under way was written.
    bindings: Vec<String>,
    is_in_parts: bool,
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
        Self {
            sources,
            positions: FxHashMap::default(),
            bindings: Vec::new(),
            is_in_parts: false,
            shared: Vec::new(),
            used: Vec::new(),
        }
    }

    pub fn node(&mut self, branch: &Branch<'_>, difficulty: usize) -> Node {
        let written = branch.written();
        let outer = self.bindings.len();
        if written.as_ref().is_some_and(|spec| !spec.bindings.is_empty()) {
            self.bindings.push(branch.location().to_string());
        }
        let share = |(name, chance): (&str, Option<f64>)| Some((shown(name), rounded(chance?)));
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
            parts: self.parts(branch, difficulty),
            copies: branch.stack(),
            shares: branch.variants().into_iter().filter_map(share).collect(),
            ..Node::default()
        };
        match written.as_ref().map(|spec| &spec.kind) {
            Some(RewardKind::Table(name)) if branch.entry_type() == "table" => {
                node.source = self.sources.get(&key(name)).copied();
                self.used.extend(node.source);
                if node.source.is_none() || !self.bindings.is_empty() {
                    node.shared = self.shared_table(name, branch, difficulty);
                }
            }
            Some(RewardKind::Item(_)) => {}
            _ if self.is_in_parts && branch.entry_type() == "item" => {
                let names =
                    Distinct::from_iter(branch.own_names().into_iter().map(|(_, name)| name));
                node.among = Some((
                    names.iter().take(MOST_NAMES).map(|name| shown(name)).collect(),
                    names.len(),
                ));
            }
            _ => node.entries = self.nodes(&branch.branches(), difficulty),
        }
        node.keys = written.map(own_keys).unwrap_or_default();
        self.bindings.truncate(outer);
        node
    }

    fn parts(&mut self, branch: &Branch<'_>, difficulty: usize) -> Vec<Node> {
        let outside = std::mem::replace(&mut self.is_in_parts, true);
        let nodes = self.nodes(&branch.parts(), difficulty);
        self.is_in_parts = outside;
        nodes
    }

    fn nodes(&mut self, branches: &[Branch<'_>], difficulty: usize) -> Vec<Node> {
        branches.iter().map(|branch| self.node(branch, difficulty)).collect()
    }

    fn shared_table(
        &mut self,
        name: &str,
        branch: &Branch<'_>,
        difficulty: usize,
    ) -> Option<usize> {
        let key = (key(name), difficulty, self.bindings.clone());
        if let Some(&position) = self.positions.get(&key) {
            return Some(position);
        }
        if !self.bindings.is_empty() && self.shared.len() >= MOST_BOUND_TREES {
            return None;
        }
        let nodes = self.nodes(&branch.branches(), difficulty);
        self.positions.insert(key, self.shared.len());
        self.shared.push(nodes);
        Some(self.shared.len() - 1)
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
    spec.parts.clear();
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

//! What the name of a RON struct or variant becomes, in a file and through serde alike.
//!
//! `Name(a: 1)` is the object `{a: 1}`, which keeps its name apart from its fields. Only an entry's
//! reader asks for it, since there it may give the type.

use std::ops::Range;

use super::{Member, Node, Value};
use crate::text::same_word;

/// The key of the first member of an object that has a name. No identifier can be spelt so.
pub(super) const NAME_KEY: &str = "$name";

/// The key of what a name holds with no key, as `Weapon(3)` does, unless it has one in [`LONE_VALUES`].
pub(super) const UNNAMED_KEY: &str = "$0";

/// The variants that may hold one value with no key, as `Gold(10)` does, and that value's key.
const LONE_VALUES: &[(&str, &str)] = &[
    ("Gold", "count"),
    ("Life", "count"),
    ("Shards", "count"),
    ("Item", "itemNames"),
    ("OneOf", "entries"),
    ("FirstOf", "entries"),
    ("Group", "entries"),
    ("Union", "cardUnion"),
    ("Table", "table"),
    ("Custom", "name"),
];

/// The keys whose value is a map from names of the user's own.
const MAPS: &[&str] = &["prices", "rarityWeights", "set", "stats", "variables", "variants"];

/// The keys that hold an object and could be the only key of a config or a filter.
const OBJECTS: &[&str] = &["difficulties", "legalCards", "not"];

/// The object that `name(inner)` stands for. `at` is the span of the name.
pub(super) fn named(name: &str, at: Range<usize>, inner: Node) -> Value {
    let mut members = match inner {
        Node { value: Value::Object(members), .. } if !has_name(&members) => members,
        node => vec![Member {
            key: lone_key(name).unwrap_or(UNNAMED_KEY).into(),
            key_span: at.clone(),
            node,
        }],
    };
    let node = Node { span: at.clone(), value: Value::String(name.into()) };
    members.insert(0, Member { key: NAME_KEY.into(), key_span: at, node });
    Value::Object(members)
}

pub(super) fn has_name(members: &[Member]) -> bool {
    members.first().is_some_and(|first| &*first.key == NAME_KEY)
}

/// Whether `name(key: ..)` is an entry that holds others, in any spelling of its type.
pub(super) fn is_own_key(name: &str, key: &str) -> bool {
    LONE_VALUES.iter().any(|(variant, own)| is_among(&[variant], name) && is_among(&[own], key))
}

fn lone_key(name: &str) -> Option<&'static str> {
    LONE_VALUES.iter().find(|(variant, _)| *variant == name).map(|&(_, key)| key)
}

/// Finds the names in what came through serde, where RON gives `{Name: inner}` for `Name(inner)`.
/// A real map can have that shape too, as `stats: {"Level": (min: 2)}` has, so it goes by the key
/// above it.
pub(super) fn resolve(node: &mut Node, is_map: bool) {
    let members = match &mut node.value {
        Value::Array(items) => return items.iter_mut().for_each(|item| resolve(item, false)),
        Value::Object(members) => members,
        _ => return,
    };
    for member in members.iter_mut() {
        resolve(&mut member.node, !is_map && is_among(MAPS, &member.key));
    }
    if let [only] = members.as_slice()
        && !is_map
        && is_name(only)
    {
        let only = members.remove(0);
        node.value = named(&only.key, only.key_span, only.node);
    }
}

fn is_among(keys: &[&str], key: &str) -> bool {
    let key = key.replace('_', "");
    keys.iter().any(|known| same_word(known, &key))
}

/// Otherwise it is a field with a capital, as in `(Count: 3)`.
fn is_name(member: &Member) -> bool {
    let has_fields = matches!(member.node.value, Value::Object(_));
    member.key.starts_with(char::is_uppercase)
        && !is_among(MAPS, &member.key)
        && !is_among(OBJECTS, &member.key)
        && (has_fields || lone_key(&member.key).is_some())
}

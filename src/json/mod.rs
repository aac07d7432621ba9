//! JSON as people write it, and RON and TOML as the same values, kept with the place of each.

mod dialect;
mod format;
mod from_serde;
mod object;
mod ron_names;
#[cfg(feature = "ron")]
mod ron_text;
mod size;
mod syntax;
#[cfg(feature = "toml")]
mod toml_text;
mod value;

use std::fmt::Write;
use std::ops::Range;
use std::sync::Arc;

pub(crate) use format::is_json_file;
pub(crate) use from_serde::JSON_TEXT_KEY;
pub(crate) use object::{Field, Object};
pub(crate) use syntax::deserialize;
pub(crate) use value::Json;

use crate::diagnostic::{Location, Source};

/// A parsed text.
pub(crate) struct Document {
    /// Absent when the values came through serde; spans then only give their order.
    source: Option<Source>,
    format: format::Format,
    /// The byte that each end of a span stands for. Empty for JSON, whose spans are bytes.
    offsets: Vec<usize>,
    /// What paths start with, for JSON that sits inside another file.
    prefix: String,
    root: Node,
}

struct Node {
    span: Range<usize>,
    value: Value,
}

enum Value {
    Null,
    Bool(bool),
    Number(Box<str>),
    String(Box<str>),
    Array(Vec<Node>),
    Object(Vec<Member>),
}

struct Member {
    key: Box<str>,
    key_span: Range<usize>,
    node: Node,
}

impl Node {
    fn to_value(&self) -> serde_json::Value {
        match &self.value {
            Value::Null => serde_json::Value::Null,
            Value::Bool(flag) => (*flag).into(),
            // A number in a form that standard JSON lacks stays as it was written.
            Value::Number(text) => {
                text.parse().map_or_else(|_| (**text).into(), serde_json::Value::Number)
            }
            Value::String(text) => (**text).into(),
            Value::Array(items) => items.iter().map(Self::to_value).collect(),
            Value::Object(members) => {
                members.iter().map(|member| (&*member.key, member.node.to_value())).collect()
            }
        }
    }
}

impl Document {
    pub(crate) fn root(self: &Arc<Self>) -> Json<'_> {
        Json { document: self, node: &self.root }
    }

    /// Walks down to what `span` covers, and writes the way there into `path`.
    fn descend(&self, span: &Range<usize>, path: &mut String) -> &Node {
        let mut node = &self.root;
        while node.span != *span {
            let ends_before = |node: &Node| node.span.end <= span.start;
            node = match &node.value {
                Value::Array(items) => {
                    let index = items.partition_point(ends_before);
                    let Some(item) = items.get(index) else { break };
                    let _ = write!(path, "[{index}]");
                    item
                }
                Value::Object(members) => {
                    let index = members.partition_point(|member| ends_before(&member.node));
                    let Some(member) = members.get(index) else { break };
                    if &*member.key == ron_names::NAME_KEY {
                        return &member.node;
                    }
                    path.push_str(if path.is_empty() { "" } else { "." });
                    path.push_str(member.key.trim());
                    if member.key_span == *span {
                        break;
                    }
                    &member.node
                }
                _ => break,
            };
        }
        node
    }

    fn locate(&self, span: &Range<usize>) -> Location {
        let mut path = self.prefix.clone();
        self.descend(span, &mut path);
        let in_source = self.source.as_ref().map(|source| Location::new(source, self.bytes(span)));
        in_source.unwrap_or_default().with_path(path)
    }
}

/// A value's place, kept after reading so that later findings can point at it or into it.
#[derive(Clone)]
pub(crate) struct Place {
    document: Arc<Document>,
    span: Range<usize>,
}

impl Place {
    pub(crate) fn json(&self) -> Json<'_> {
        Json {
            document: &self.document,
            node: self.document.descend(&self.span, &mut String::new()),
        }
    }
}

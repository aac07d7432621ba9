//! Which notation a file is in, and the way from each to a [`Document`].

use std::ops::Range;
use std::sync::Arc;

use super::{Document, Json, Node, Value, ron_names};
use crate::diagnostic::{Code, Diagnostic, Location, Log, Source};

/// Whether a file is to be read as JSON, whether or not it parses.
pub(crate) fn is_json_file(source: &Source) -> bool {
    Format::of(source) == Format::Json
}

/// What a document was written in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    Json,
    Ron,
    Toml,
    /// Any format, through serde, which does not say which. The habits of all three are read.
    Serde,
}

impl Format {
    /// By the extension of the source's name. Without one of the others', it is JSON.
    pub(super) fn of(source: &Source) -> Self {
        let name = source.name().unwrap_or_default();
        match name.rsplit_once('.') {
            Some((_, extension)) if extension.eq_ignore_ascii_case("ron") => Self::Ron,
            Some((_, extension)) if extension.eq_ignore_ascii_case("toml") => Self::Toml,
            _ => Self::Json,
        }
    }

    /// The values of a RON or TOML file, each with its bytes as its span.
    fn parse(self, source: &Source) -> Result<Node, Diagnostic> {
        match self {
            #[cfg(feature = "ron")]
            Self::Ron => super::ron_text::parse(source),
            #[cfg(feature = "toml")]
            Self::Toml => super::toml_text::parse(source),
            _ => {
                let feature = if self == Self::Ron { "ron" } else { "toml" };
                let fault = Diagnostic::needs_feature(&format!("a `.{feature}` file"), feature);
                Err(fault.at(Location::new(source, 0..0)))
            }
        }
    }
}

impl Document {
    /// Parses a whole file that is not JSON.
    pub(super) fn parse_as(
        format: Format,
        source: &Source,
        log: &mut Log,
    ) -> Result<Arc<Self>, Diagnostic> {
        let mut root = format.parse(source)?;
        let mut offsets = Vec::new();
        root.renumber(&mut offsets);
        let remark = Diagnostic::warning(Code::ForgeRefuses, "Forge reads only JSON");
        log.push(remark.at(Location::new(source, 0..0)));
        let source = Some(source.clone());
        Ok(Arc::new(Self { source, format, offsets, prefix: String::new(), root }))
    }

    /// A document with no text to point into.
    pub(super) fn without_source(mut root: Node) -> Arc<Self> {
        root.renumber(&mut Vec::new());
        Arc::new(Self {
            source: None,
            format: Format::Serde,
            offsets: Vec::new(),
            prefix: String::new(),
            root,
        })
    }

    /// The bytes of the source that a node's or a key's span stands for.
    pub(super) fn bytes(&self, span: &Range<usize>) -> Range<usize> {
        if self.offsets.is_empty() {
            return span.clone();
        }
        self.offsets[span.start]..self.offsets[span.end]
    }
}

impl Node {
    /// Moves the ends of all spans into `offsets`, and leaves their positions there in their stead.
    ///
    /// A value is found again by its span, so spans must differ, nest and be in order. Bytes do not
    /// serve for that: a TOML table's parts may be anywhere in the file, and the name of a RON
    /// struct is both a key and its value.
    fn renumber(&mut self, offsets: &mut Vec<usize>) {
        move_offset(&mut self.span.start, offsets);
        match &mut self.value {
            Value::Array(items) => {
                for item in items {
                    item.renumber(offsets);
                }
            }
            Value::Object(members) => {
                for member in members {
                    move_offset(&mut member.key_span.start, offsets);
                    move_offset(&mut member.key_span.end, offsets);
                    member.node.renumber(offsets);
                }
            }
            _ => {}
        }
        move_offset(&mut self.span.end, offsets);
    }
}

fn move_offset(offset: &mut usize, offsets: &mut Vec<usize>) {
    offsets.push(*offset);
    *offset = offsets.len() - 1;
}

impl Json<'_> {
    /// Whether this was read from a JSON text, as all that Forge reads is.
    pub(crate) fn is_json(self) -> bool {
        self.document.format == Format::Json
    }

    fn may_be_ron(self) -> bool {
        matches!(self.document.format, Format::Ron | Format::Serde)
    }

    /// The `Name` of RON's `Name(...)`.
    pub(crate) fn struct_name(self) -> Option<Self> {
        let Value::Object(members) = &self.node.value else { return None };
        let is_named = self.may_be_ron() && ron_names::has_name(members);
        is_named.then(|| Self { node: &members[0].node, ..self })
    }

    /// Whether this is RON's bare `name`, which is how a variant without fields is written.
    pub(crate) fn is_variant(self, name: &str) -> bool {
        self.may_be_ron() && self.text().is_ok_and(|text| text == name)
    }

    /// Returns the error for a `Name(value)` that must have fields, if `key` is that of its value.
    pub(crate) fn lacks_field_names(self, key: &str) -> Option<Diagnostic> {
        let name = self.struct_name().filter(|_| key == ron_names::UNNAMED_KEY)?;
        let text = name.text().ok()?;
        let fault = name.error(Code::InvalidValue, format!("`{text}` needs named fields"));
        Some(fault.with_help(format!("write `{text}(key: value)`")))
    }

    /// The top of a file that holds a list. In TOML that cannot be a list itself, and in RON it
    /// need not, so there it is the value of the file's only key, if that is one of `keys`. RON may
    /// also put a name around it, as in `Rewards([..])`.
    pub(crate) fn top_list(self, keys: &[&str]) -> Self {
        let Value::Object(members) = &self.node.value else { return self };
        let name = self.struct_name().and_then(|name| name.text().ok());
        let [only] = &members[usize::from(name.is_some())..] else { return self };
        let inner = Self { node: &only.node, ..self };
        if &*only.key == ron_names::UNNAMED_KEY && (inner.is_list() || inner.is_object()) {
            return inner.top_list(keys);
        }
        let is_entry = name.is_some_and(|name| ron_names::is_own_key(name, &only.key));
        let is_list = keys.iter().any(|key| key.eq_ignore_ascii_case(&only.key));
        if is_list && !is_entry && !self.is_json() { inner } else { self }
    }
}

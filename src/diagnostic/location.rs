use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::Source;
use crate::text::Escaped;

/// A place in the input. What is unknown is absent: a spec built in code has only a path.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Location {
    source: Option<Source>,
    position: Position,
    path: String,
    siblings: Siblings,
}

/// Says whether another key of the same object passes a test.
type AnySibling = dyn Fn(&dyn Fn(&str) -> bool) -> bool + Send + Sync + RefUnwindSafe;

/// The other keys of its object, if a place is that of a key. They take no part in comparing places.
#[derive(Clone, Default)]
struct Siblings(Option<Arc<AnySibling>>);

impl PartialEq for Siblings {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Siblings {}

impl Hash for Siblings {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
enum Position {
    #[default]
    Unknown,
    Span(Range<usize>),
    /// In a file that was streamed, whose text is gone.
    Streamed {
        line: usize,
        column: usize,
    },
}

impl Location {
    /// The file's name, as it was given.
    pub fn file(&self) -> Option<&str> {
        self.source.as_ref()?.name()
    }

    /// The line, counted from 1.
    pub fn line(&self) -> Option<usize> {
        match &self.position {
            Position::Unknown => None,
            Position::Span(span) => Some(self.source.as_ref()?.line_at(span.start)),
            Position::Streamed { line, .. } => Some(*line),
        }
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> Option<usize> {
        match &self.position {
            Position::Unknown => None,
            Position::Span(span) => Some(self.source.as_ref()?.column_at(span.start)),
            Position::Streamed { column, .. } => Some(*column),
        }
    }

    /// The empty place just after this one, whose line and column are those of its end.
    #[must_use]
    pub fn end(&self) -> Self {
        let Position::Span(span) = &self.position else { return self.clone() };
        Self { position: Position::Span(span.end..span.end), ..self.clone() }
    }

    /// The way to the value from the top of its file, such as `[2].cardUnion[0].colors`.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The file's whole text and the bytes of it that are meant, for quoting the source.
    pub fn snippet(&self) -> Option<(&str, Range<usize>)> {
        match &self.position {
            Position::Span(span) => Some((self.source.as_ref()?.text(), span.clone())),
            _ => None,
        }
    }

    /// Whether `inner` lies within this place, as a field does within its entry.
    pub fn contains(&self, inner: &Self) -> bool {
        let (Position::Span(whole), Position::Span(part)) = (&self.position, &inner.position)
        else {
            return false;
        };
        whole.start <= part.start && part.end <= whole.end && self.source == inner.source
    }

    pub(crate) fn in_source(&self) -> Option<(&Source, Range<usize>)> {
        Some((self.source.as_ref()?, self.snippet()?.1))
    }

    /// Sorts places by file, and then as they stand in it.
    pub(crate) fn order(&self) -> (Option<&str>, (usize, usize)) {
        let position = match &self.position {
            Position::Unknown => (0, 0),
            Position::Span(span) => (span.start, 0),
            Position::Streamed { line, column } => (*line, *column),
        };
        (self.file(), position)
    }

    /// Some bytes of `source`, widened if need be to whole characters.
    pub(crate) fn new(source: &Source, span: Range<usize>) -> Self {
        let text = source.text();
        let mut start = span.start.min(text.len());
        let mut end = span.end.clamp(start, text.len());
        while !text.is_char_boundary(start) {
            start -= 1;
        }
        while !text.is_char_boundary(end) {
            end += 1;
        }
        let position = Position::Span(start..end);
        Self { source: Some(source.clone()), position, ..Self::default() }
    }

    /// A file as a whole.
    pub(crate) fn of_file(name: impl Into<String>) -> Self {
        Self { source: Some(Source::new(name, "")), ..Self::default() }
    }

    pub(crate) fn with_line_and_column(mut self, line: usize, column: usize) -> Self {
        self.position = Position::Streamed { line, column };
        self
    }

    /// Makes it the place of a key.
    pub(crate) fn among_keys(self, any_sibling: Arc<AnySibling>) -> Self {
        Self { siblings: Siblings(Some(any_sibling)), ..self }
    }

    /// Whether it is the place of a key, and another key of the same object passes `test`.
    pub(super) fn has_sibling(&self, test: &dyn Fn(&str) -> bool) -> bool {
        self.siblings.0.as_ref().is_some_and(|any_sibling| any_sibling(test))
    }

    pub(crate) fn with_path(mut self, path: String) -> Self {
        self.path = path;
        self
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = match (self.file().map(Escaped), self.line().zip(self.column())) {
            (Some(file), Some((line, column))) => format!("{file}:{line}:{column}"),
            (None, Some((line, column))) => format!("line {line}, column {column}"),
            (Some(file), None) => file.to_string(),
            (None, None) => return write!(f, "{}", Escaped(&self.path)),
        };
        match self.path.as_str() {
            "" => f.write_str(&place),
            path => write!(f, "{place} ({})", Escaped(path)),
        }
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Location({self})")
    }
}

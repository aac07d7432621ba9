//! A file in an editor, and the way from its top to the value under the cursor.

use std::fmt;

use super::cursor::Cursor;
use crate::adventure::{FileKind, Plane, PlaneSpec};
use crate::diagnostic::{Location, Log, Source};
use crate::json::{self, Json};
use crate::resolve::Resolver;
use crate::spec::level::Layout;

/// A file as an editor has it, to ask what stands at a cursor. Offsets count the bytes of the
/// source's [text](Source::text).
///
/// ```
/// use spoils::adventure::FileKind;
/// use spoils::authoring::OpenFile;
/// use spoils::{Context, Inventory, MemoryDatabase, Resolver, Source};
///
/// let resolver = Resolver::new(&MemoryDatabase::new());
/// let source = Source::from(r#"[{"type": "gold", "count": 10, "probability": 0.5}]"#);
/// let file = OpenFile::new(&source, FileKind::Rewards, &resolver);
/// assert_eq!(file.entry_at(20, &Inventory::new(), &Context::new()).unwrap().mean.value(), 5.0);
/// assert_eq!(file.meaning_at(20), Some(("count", "The least amount.")));
/// assert_eq!(file.completions_at(13).items[0].name, "gold");
/// ```
#[derive(Clone, Copy)]
pub struct OpenFile<'a> {
    pub(super) source: &'a Source,
    pub(super) kind: FileKind,
    pub(super) resolver: &'a Resolver,
    pub(super) plane: Option<&'a Plane>,
    pub(super) files: Option<&'a PlaneSpec>,
}

/// One of the values that hold the cursor.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub(super) json: Json<'a>,
    pub(super) layout: Layout,
}

impl<'a> OpenFile<'a> {
    /// A file whose names are looked up in `resolver`, which has the decks that it names.
    pub fn new(source: &'a Source, kind: FileKind, resolver: &'a Resolver) -> Self {
        Self { source, kind, resolver, plane: None, files: None }
    }

    /// Sets the plane that was compiled from it, so that an enemy's entries have its decks.
    #[must_use]
    pub fn plane(self, plane: &'a Plane) -> Self {
        Self { plane: Some(plane), ..self }
    }

    /// Sets the files in which decks and [definitions](Self::definition_at) are looked for.
    #[must_use]
    pub fn files(self, files: &'a PlaneSpec) -> Self {
        Self { files: Some(files), ..self }
    }

    /// The key at `offset` of a JSON file, in its proper spelling, and a sentence on what it means.
    pub fn meaning_at(&self, offset: usize) -> Option<(&'static str, &'static str)> {
        let cursor = self.cursor(offset)?;
        let (layout, frame) = cursor.innermost(self.kind)?;
        if !frame.is_at_key() {
            return None;
        }
        let written = self.source.text()[cursor.word.clone()].trim_matches('"');
        let key = layout.key(written, frame.entry_type).filter(|key| !key.doc.is_empty())?;
        Some((key.name, key.doc))
    }

    /// `None` unless the file is JSON.
    pub(super) fn cursor(&self, offset: usize) -> Option<Cursor<'a>> {
        let text = self.source.text();
        if !text.is_char_boundary(offset) || !json::is_json_file(self.source) {
            return None;
        }
        Cursor::find(text, offset)
    }

    /// The values that hold `offset`, from the outermost.
    pub(super) fn steps_to<'d>(&self, root: Json<'d>, offset: usize) -> Vec<Step<'d>> {
        let json = if self.kind == FileKind::Tables { root } else { top(root) };
        let first = Step { json, layout: Layout::of_file(self.kind) };
        std::iter::successors(Some(first), |step| step.inner(offset)).collect()
    }
}

impl Step<'_> {
    fn inner(&self, offset: usize) -> Option<Self> {
        if self.json.is_list() {
            let json = self.json.items().find(|&item| holds(item, offset))?;
            return Some(Self { json, layout: self.layout.element() });
        }
        let object = self.json.object(&mut Log::default()).ok()?;
        let field = object.fields().find(|field| holds(field.value, offset))?;
        let entry_type = object.get("type").and_then(|json| json.text().ok());
        Some(Self { json: field.value, layout: self.layout.under(&field.word(), entry_type) })
    }
}

/// Whether `offset` is in the value, or in one of its parts: those of a TOML table follow it.
pub(super) fn holds(json: Json<'_>, offset: usize) -> bool {
    let covers = |place: Location| place.snippet().is_some_and(|(_, span)| span.contains(&offset));
    if covers(json.location()) {
        return true;
    }
    if json.is_json() {
        return false;
    }
    if json.is_list() {
        return json.items().any(|item| holds(item, offset));
    }
    let Ok(object) = json.object(&mut Log::default()) else { return false };
    object.fields().any(|field| covers(field.key_location()) || holds(field.value, offset))
}

/// The list that a file holds, wherever its format puts that.
pub(super) fn top(root: Json<'_>) -> Json<'_> {
    root.top_list(&["entries", "rewards", "items", "item"])
}

impl fmt::Debug for OpenFile<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OpenFile").field("source", self.source).finish_non_exhaustive()
    }
}

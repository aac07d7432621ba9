//! The objects of Tiled's maps (`.tmx`), with what they inherit from its templates (`.tx`).

use std::rc::Rc;
use std::sync::Arc;

use roxmltree::Node;
use rustc_hash::FxHashMap;

use super::xml::{self, Unescaped};
use crate::adventure::files::{Files, normalized};
use crate::diagnostic::{Code, Diagnostic, Location, Log, Source};
use crate::json::Document;
use crate::limits;

pub(super) struct TiledObject {
    pub(super) id: Option<u32>,
    pub(super) location: Location,
    name: Option<String>,
    class: Option<String>,
    /// By name, in lower case.
    properties: FxHashMap<String, Property>,
    template: Option<Rc<TiledObject>>,
}

pub(super) struct Property {
    /// Sets it apart from every other, so that what many objects inherit is read once.
    pub(super) serial: usize,
    value: Unescaped,
    source: Source,
    path: String,
}

pub(super) struct Tiled<'a> {
    files: &'a Files,
    /// By path in lower case. An error with no place is reported at each object that asks.
    templates: FxHashMap<String, Result<Rc<TiledObject>, Diagnostic>>,
    /// The templates being read, outermost first.
    open: Vec<String>,
    properties: usize,
}

impl TiledObject {
    pub(super) fn name(&self) -> &str {
        self.lineage().find_map(|object| object.name.as_deref()).unwrap_or_default()
    }

    /// Its type, in lower case.
    pub(super) fn class(&self) -> &str {
        self.lineage().find_map(|object| object.class.as_deref()).unwrap_or_default()
    }

    /// The property, unless it is blank. A blank one still hides its template's.
    pub(super) fn get(&self, name: &str) -> Option<&Property> {
        let name = name.to_lowercase();
        let property = self.lineage().find_map(|object| object.properties.get(&name));
        property.filter(|property| !property.text().trim().is_empty())
    }

    fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |object| object.template.as_deref())
    }
}

impl Property {
    pub(super) fn text(&self) -> &str {
        &self.value.text
    }

    /// The place of `part`, which is a slice of its text.
    pub(super) fn locate(&self, part: &str) -> Location {
        let start = part.as_ptr().addr() - self.text().as_ptr().addr();
        let span = self.value.in_file(start)..self.value.in_file(start + part.len());
        Location::new(&self.source, span).with_path(self.path.clone())
    }

    pub(super) fn json(&self, log: &mut Log) -> Option<Arc<Document>> {
        let in_file = |offset| self.value.in_file(offset);
        let parsed =
            Document::parse_within(&self.source, self.text(), &in_file, self.path.clone(), log);
        log.keep(parsed)
    }

    pub(super) fn flag(&self, log: &mut Log) -> Option<bool> {
        let word = self.text().trim();
        log.keep(word.to_ascii_lowercase().parse().map_err(|_| {
            let message = format!("expected `true` or `false`, found `{word}`");
            Diagnostic::error(Code::InvalidValue, message).at(self.locate(word))
        }))
    }
}

impl<'a> Tiled<'a> {
    pub(super) fn new(files: &'a Files) -> Self {
        Self { files, templates: FxHashMap::default(), open: Vec::new(), properties: 0 }
    }

    pub(super) fn map(&mut self, path: &str, log: &mut Log) -> Option<Vec<TiledObject>> {
        let objects = self.objects(path, "map", log);
        log.keep(objects.map_err(|fault| fault.or_at(|| Location::of_file(path))))
    }

    /// The objects of the file at `path`, whose outermost element must be `root`.
    fn objects(
        &mut self,
        path: &str,
        root: &str,
        log: &mut Log,
    ) -> Result<Vec<TiledObject>, Diagnostic> {
        let missing = || Diagnostic::error(Code::Io, format!("the {root} `{path}` was not found"));
        let source = self.files.read(path)?.ok_or_else(missing)?;
        let document = xml::parse(&source)?;
        let outermost = document.root_element();
        if !outermost.has_tag_name(root) {
            let fault = Diagnostic::error(Code::Syntax, format!("expected Tiled's `<{root}>`"));
            return Err(fault.at(start_tag(outermost, &source)));
        }
        let mut objects = Vec::new();
        for node in outermost.descendants().filter(|node| node.has_tag_name("object")) {
            let template = attribute(node, "template").map(|name| self.template(path, name, log));
            objects.push(self.object(node, template, &source, log));
        }
        Ok(objects)
    }

    // Apart from `objects`, to keep the recursion's frames small.
    fn object(
        &mut self,
        node: Node<'_, '_>,
        template: Option<Result<Rc<TiledObject>, Diagnostic>>,
        source: &Source,
        log: &mut Log,
    ) -> TiledObject {
        let attribute = |name| attribute(node, name);
        let id = attribute("id").and_then(|id| id.parse().ok());
        let own_path = id.map_or("object".to_owned(), |id| format!("object[id={id}]"));
        let location = start_tag(node, source).with_path(own_path.clone());
        let template = template
            .and_then(|found| log.keep(found.map_err(|fault| fault.or_at(|| location.clone()))));
        let lists = node.children().filter(|child| child.has_tag_name("properties"));
        let mut properties = FxHashMap::default();
        for child in lists.flat_map(|list| list.children()) {
            let Some(name) = child.attribute("name").map(str::trim) else { continue };
            self.properties += 1;
            let property = Property {
                serial: self.properties,
                value: value(child, source.text()),
                source: source.clone(),
                path: format!("{own_path}.{name}"),
            };
            if properties.insert(name.to_lowercase(), property).is_some() {
                let message = format!("`{name}` is given twice; this one wins");
                let at = start_tag(child, source).with_path(own_path.clone());
                log.push(Diagnostic::warning(Code::DuplicateKey, message).at(at));
            }
        }
        let name = attribute("name").map(str::to_owned);
        // Tiled 1.9 writes `class` where the versions before and after it write `type`.
        let class = attribute("type").or(attribute("class")).map(str::to_lowercase);
        TiledObject { id, location, name, class, properties, template }
    }

    fn template(
        &mut self,
        asker: &str,
        relative: &str,
        log: &mut Log,
    ) -> Result<Rc<TiledObject>, Diagnostic> {
        let path = match normalized(relative) {
            absolute if absolute.starts_with('/') => absolute,
            relative => normalized(&format!("{asker}/../{relative}")),
        };
        let key = path.to_lowercase();
        if let Some(known) = self.templates.get(&key) {
            return known.clone();
        }
        if let Some(start) = self.open.iter().position(|open| *open == key) {
            let cycle = self.open[start..].join(" -> ");
            let message = format!("a template refers to itself: {cycle} -> {key}");
            return Err(Diagnostic::error(Code::Cycle, message));
        }
        if self.open.len() >= limits::NESTING {
            return Err(too_deep());
        }
        self.open.push(key.clone());
        let template = self.objects(&path, "template", log).and_then(|objects| {
            let message = format!("the template `{path}` holds no object");
            let object = objects.into_iter().next();
            let object = object.ok_or_else(|| Diagnostic::error(Code::MissingField, message))?;
            // A chain also grows from its far end, a file at a time.
            let is_too_deep = object.lineage().nth(limits::NESTING).is_some();
            if is_too_deep { Err(too_deep()) } else { Ok(Rc::new(object)) }
        });
        self.open.pop();
        self.templates.insert(key, template.clone());
        template
    }
}

fn too_deep() -> Diagnostic {
    let message = format!("templates refer to templates past the limit of {}", limits::NESTING);
    Diagnostic::error(Code::Limit, message)
}

fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attribute(name).map(str::trim).filter(|text| !text.is_empty())
}

fn start_tag(node: Node<'_, '_>, source: &Source) -> Location {
    let whole = &source.text()[node.range()];
    source.locate(&whole[..xml::markup_len(whole, &['>']).unwrap_or(whole.len())])
}

/// Tiled writes a value of one line as an attribute, and a longer one as the element's text.
fn value(property: Node<'_, '_>, file: &str) -> Unescaped {
    let (start, whole) = (property.range().start, &file[property.range()]);
    let written = property.attribute_node("value").filter(|value| !value.value().is_empty());
    let range = match (written, xml::markup_len(whole, &['>']).zip(whole.rfind("</"))) {
        (Some(attribute), _) => attribute.range_value(),
        (None, Some((open, close)))
            if open <= close && property.first_element_child().is_none() =>
        {
            start + open..start + close
        }
        _ => start..start,
    };
    Unescaped::new(file, range)
}

//! The objects of Tiled's maps (`.tmx`), with what they inherit from its templates (`.tx`).

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use roxmltree::Node;
use rustc_hash::FxHashMap;

use super::lints;
use crate::adventure::files::{Files, normalized};
use crate::diagnostic::{Code, Diagnostic, Location, Log, Source, Unescaped};
use crate::json::Document;
use crate::limits;
use crate::xml;

/// An object of a map or of a template.
pub(super) struct TiledObject {
    /// Sets it apart from every other.
    pub(super) serial: usize,
    pub(super) id: Option<u32>,
    /// The place of its start tag.
    pub(super) location: Location,
    /// The place of the whole element.
    pub(super) extent: Location,
    name: Option<String>,
    pub(super) type_attribute: Option<TypeAttribute>,
    /// What Tiled 1.9 writes, where the versions before and after it write `type`.
    pub(super) class_attribute: Option<TypeAttribute>,
    /// By name, in lower case.
    properties: FxHashMap<String, Property>,
    template: Option<Rc<TiledObject>>,
    /// Whether it names a template that could not be read.
    pub(super) has_lost_template: bool,
}

/// An object's `type` or `class`.
pub(super) struct TypeAttribute {
    pub(super) is_class: bool,
    pub(super) value: String,
    pub(super) name_place: Location,
    pub(super) value_place: Location,
}

pub(super) struct Property {
    /// Sets it apart from every other, so that what many objects inherit is read once.
    pub(super) serial: usize,
    /// As written.
    pub(super) name: String,
    name_span: Range<usize>,
    /// The place of its start tag.
    pub(super) tag: Location,
    value: Unescaped,
    source: Source,
}

pub(super) struct Tiled<'a> {
    files: &'a Files,
    /// By path in lower case. An error with no place is reported at each object that asks.
    templates: FxHashMap<String, Result<Rc<TiledObject>, Diagnostic>>,
    /// The templates being read, outermost first.
    open: Vec<String>,
    last_serial: usize,
}

impl TiledObject {
    pub(super) fn name(&self) -> &str {
        self.lineage().find_map(|object| object.name.as_deref()).unwrap_or_default()
    }

    /// The nearest of its `type` and `class` attributes, or the empty text.
    pub(super) fn type_or_class(&self) -> &str {
        self.nearest_type_attribute().map_or("", |attribute| &attribute.value)
    }

    pub(super) fn nearest_type_attribute(&self) -> Option<&TypeAttribute> {
        let mut attributes =
            self.lineage().flat_map(|it| [&it.type_attribute, &it.class_attribute]);
        attributes.find_map(Option::as_ref)
    }

    /// The property, unless it is blank. A blank one still hides its template's.
    pub(super) fn get(&self, name: &str) -> Option<&Property> {
        let name = name.to_lowercase();
        let property = self.lineage().find_map(|object| object.properties.get(&name));
        property.filter(|property| !property.text().trim().is_empty())
    }

    /// The property `type`, in that very case: Forge's own enemy template has a `Type` that does
    /// nothing.
    pub(super) fn type_property(&self) -> Option<&Property> {
        self.get("type").filter(|property| property.name == "type")
    }

    /// Those that it does not inherit, in the order written.
    pub(super) fn own_properties(&self) -> Vec<&Property> {
        let mut properties: Vec<_> = self.properties.values().collect();
        properties.sort_by_key(|property| property.serial);
        properties
    }

    /// Itself, its template, that one's template, and so on.
    pub(super) fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |object| object.template.as_deref())
    }
}

impl Property {
    pub(super) fn text(&self) -> &str {
        &self.value.text
    }

    pub(super) fn name_place(&self) -> Location {
        Location::new(&self.source, self.name_span.clone())
    }

    /// The place of `part`, which is a slice of its text.
    pub(super) fn locate(&self, part: &str) -> Location {
        let start = part.as_ptr().addr() - self.text().as_ptr().addr();
        let span = self.value.in_file(start)..self.value.in_file(start + part.len());
        Location::new(&self.source, span).with_path(self.tag.path().to_owned())
    }

    pub(super) fn json(&self, log: &mut Log) -> Option<Arc<Document>> {
        let in_file = |offset| self.value.in_file(offset);
        let path = self.tag.path().to_owned();
        let parsed = Document::parse_within(&self.source, self.text(), &in_file, path, log);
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
        Self { files, templates: FxHashMap::default(), open: Vec::new(), last_serial: 0 }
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
            objects.push(self.object(node, path, &source, log));
        }
        Ok(objects)
    }

    /// One object of the file at `path`, over its template.
    fn object(
        &mut self,
        node: Node<'_, '_>,
        path: &str,
        source: &Source,
        log: &mut Log,
    ) -> TiledObject {
        let template_path = attribute(node, "template").map(|name| beside(path, name));
        let template = template_path.as_ref().map(|path| self.template(path, log));
        let id = attribute(node, "id").and_then(|id| id.parse().ok());
        let own_path = id.map_or("object".to_owned(), |id| format!("object[id={id}]"));
        let location = start_tag(node, source).with_path(own_path.clone());
        let has_lost_template = matches!(template, Some(Err(_)));
        let template = template
            .and_then(|found| log.keep(found.map_err(|fault| fault.or_at(|| location.clone()))));
        if let Some(path) = template_path.filter(|_| !has_lost_template)
            && let Some(written) = node.attribute_node("template")
        {
            let place = Location::new(source, written.range_value());
            let lint = lints::template_path(written.value(), place, &path, self.files);
            log.extend(lint.map(|lint| lint.at(location.clone())));
        }
        let lists = node.children().filter(|child| child.has_tag_name("properties"));
        let mut properties = FxHashMap::default();
        for child in lists.flat_map(|list| list.children()) {
            let Some(written) = child.attribute_node("name") else { continue };
            let name = written.value().trim();
            let property = Property {
                serial: self.next_serial(),
                name: written.value().to_owned(),
                name_span: written.range_value(),
                tag: start_tag(child, source).with_path(format!("{own_path}.{name}")),
                value: value(child, source.text()),
                source: source.clone(),
            };
            if properties.insert(name.to_lowercase(), property).is_some() {
                let message = format!("`{name}` is given twice; this one wins");
                let at = start_tag(child, source).with_path(own_path.clone());
                log.push(Diagnostic::warning(Code::DuplicateKey, message).at(at));
            }
        }
        TiledObject {
            serial: self.next_serial(),
            id,
            location,
            extent: Location::new(source, node.range()),
            name: attribute(node, "name").map(str::to_owned),
            type_attribute: type_attribute(node, "type", source),
            class_attribute: type_attribute(node, "class", source),
            properties,
            template,
            has_lost_template,
        }
    }

    fn next_serial(&mut self) -> usize {
        self.last_serial += 1;
        self.last_serial
    }

    /// The object of the template at `path`, which is read once.
    pub(super) fn template(
        &mut self,
        path: &str,
        log: &mut Log,
    ) -> Result<Rc<TiledObject>, Diagnostic> {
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
        let template = self.objects(path, "template", log).and_then(|all| first_object(all, path));
        self.open.pop();
        self.templates.insert(key, template.clone());
        template
    }
}

fn first_object(objects: Vec<TiledObject>, path: &str) -> Result<Rc<TiledObject>, Diagnostic> {
    let Some(object) = objects.into_iter().next() else {
        let message = format!("the template `{path}` holds no object");
        return Err(Diagnostic::error(Code::MissingField, message));
    };
    // A chain also grows from its far end, a file at a time.
    if object.lineage().nth(limits::NESTING).is_some() {
        return Err(too_deep());
    }
    Ok(Rc::new(object))
}

/// The path of the file that the one at `asker` names as `relative`.
fn beside(asker: &str, relative: &str) -> String {
    let relative = normalized(relative);
    if relative.starts_with('/') { relative } else { normalized(&format!("{asker}/../{relative}")) }
}

fn too_deep() -> Diagnostic {
    let message = format!("templates refer to templates past the limit of {}", limits::NESTING);
    Diagnostic::error(Code::Limit, message)
}

fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attribute(name).map(str::trim).filter(|text| !text.is_empty())
}

fn type_attribute(node: Node<'_, '_>, name: &str, source: &Source) -> Option<TypeAttribute> {
    let written = node.attribute_node(name)?;
    Some(TypeAttribute {
        is_class: name == "class",
        value: attribute(node, name)?.to_owned(),
        name_place: Location::new(source, written.range_qname()),
        value_place: Location::new(source, written.range_value()),
    })
}

fn start_tag(node: Node<'_, '_>, source: &Source) -> Location {
    let whole = &source.text()[node.range()];
    source.locate(&whole[..xml::markup_len(whole, &['>']).unwrap_or(whole.len())])
}

/// Tiled writes a value of one line as an attribute, and a longer one as the element's text.
fn value(property: Node<'_, '_>, file: &str) -> Unescaped {
    if let Some(attribute) = property.attribute_node("value")
        && !attribute.value().is_empty()
    {
        return Unescaped::xml(file, attribute.range_value());
    }
    let start = property.range().start;
    let whole = &file[property.range()];
    let is_text = property.first_element_child().is_none();
    match (xml::markup_len(whole, &['>']), whole.rfind("</")) {
        (Some(open), Some(close)) if is_text && open <= close => {
            Unescaped::xml(file, start + open..start + close)
        }
        _ => Unescaped::xml(file, start..start),
    }
}

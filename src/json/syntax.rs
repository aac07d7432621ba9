//! From JSON text to a [`Document`].

use std::ops::Range;
use std::sync::Arc;

use jsonc_parser::ast::{self, ObjectPropName};
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::{CollectOptions, ParseOptions, ParseStringErrorKind};
use serde::de::DeserializeOwned;

use super::format::Format;
use super::{Document, Member, Node, Value};
use crate::diagnostic::{Code, Diagnostic, Location, Log, Source};
use crate::limits;

fn options() -> ParseOptions {
    ParseOptions {
        allow_hexadecimal_numbers: false,
        allow_non_finite_numbers: false,
        // With these on, a pattern's `\d` would silently become `d`.
        allow_extended_string_escapes: false,
        ..ParseOptions::default()
    }
}

/// Reads a file straight into a serde type, for files too large to keep every value's place.
pub(crate) fn deserialize<T: DeserializeOwned>(source: &Source) -> Result<T, Diagnostic> {
    if Format::of(source) != Format::Json {
        return Document::parse(source, &mut Log::default())?.root().deserialize();
    }
    let text = Text { source, json: source.text(), to_source: &|offset| offset };
    if text.json.trim().is_empty() {
        return Err(text.empty());
    }
    jsonc_parser::parse_to_serde_value(text.json, &options()).map_err(|error| text.explain(&error))
}

impl Document {
    /// Parses a whole file, in the format that its name gives. Remarks on its dialect go to `log`.
    pub(crate) fn parse(source: &Source, log: &mut Log) -> Result<Arc<Self>, Diagnostic> {
        source.check_size()?;
        let format = Format::of(source);
        if format != Format::Json {
            return Self::parse_as(format, source, log);
        }
        log.extend(super::dialect::remark_on_byte_order_mark(source));
        Self::parse_within(source, source.text(), &|offset| offset, String::new(), log)
    }

    /// Parses `json`, which stands in `source` in escaped form. `to_source` maps its offsets
    /// there, and must be strictly increasing. Paths in it start with `prefix`.
    pub(crate) fn parse_within(
        source: &Source,
        json: &str,
        to_source: &dyn Fn(usize) -> usize,
        prefix: String,
        log: &mut Log,
    ) -> Result<Arc<Self>, Diagnostic> {
        let text = Text { source, json, to_source };
        let with_prefix = |diagnostic: Diagnostic| {
            let location = diagnostic.location().clone().with_path(prefix.clone());
            diagnostic.at(location)
        };
        let root = text.parse().map_err(with_prefix)?;
        for remark in super::dialect::remarks(json, |span| text.locate(span)) {
            log.push(with_prefix(remark));
        }
        let source = Some(source.clone());
        Ok(Arc::new(Self { source, format: Format::Json, offsets: Vec::new(), prefix, root }))
    }
}

struct Text<'a> {
    source: &'a Source,
    json: &'a str,
    to_source: &'a dyn Fn(usize) -> usize,
}

impl Text<'_> {
    fn parse(&self) -> Result<Node, Diagnostic> {
        super::size::check(self.json).map_err(|(fault, span)| fault.at(self.locate(span)))?;
        let parsed = jsonc_parser::parse_to_ast(self.json, &CollectOptions::default(), &options());
        let root = parsed.map_err(|error| self.explain(&error))?.value;
        self.convert(root.ok_or_else(|| self.empty())?, 1)
    }

    fn convert(&self, value: ast::Value<'_>, depth: usize) -> Result<Node, Diagnostic> {
        let span = value.start()..value.end();
        let value = match value {
            ast::Value::NullKeyword(_) => Value::Null,
            ast::Value::BooleanLit(flag) => Value::Bool(flag.value),
            ast::Value::NumberLit(number) => Value::Number(number.value.into()),
            ast::Value::StringLit(text) => Value::String(text.value.into()),
            _ if depth > limits::NESTING => {
                return Err(Diagnostic::too_deep().at(self.locate(span.start..span.start + 1)));
            }
            ast::Value::Array(array) => Value::Array(self.convert_array(array, depth)?),
            ast::Value::Object(object) => Value::Object(self.convert_object(object, depth)?),
        };
        Ok(Node { span: self.in_source(span), value })
    }

    fn convert_array(&self, array: ast::Array<'_>, depth: usize) -> Result<Vec<Node>, Diagnostic> {
        // Forgiving a missing comma must not turn `05` or `1-3` into two numbers.
        for pair in array.elements.windows(2) {
            if pair[0].end() == pair[1].start() && pair[0].as_number_lit().is_some() {
                let fault = Diagnostic::error(Code::Syntax, "this is not a number");
                return Err(fault.at(self.locate(pair[0].start()..pair[1].end())));
            }
        }
        let mut items = Vec::with_capacity(array.elements.len());
        for element in array.elements {
            items.push(self.convert(element, depth + 1)?);
        }
        Ok(items)
    }

    fn convert_object(
        &self,
        object: ast::Object<'_>,
        depth: usize,
    ) -> Result<Vec<Member>, Diagnostic> {
        let mut members = Vec::with_capacity(object.properties.len());
        for property in object.properties {
            let key_span = self.in_source(property.name.start()..property.name.end());
            let key = match property.name {
                ObjectPropName::String(key) => key.value.into(),
                ObjectPropName::Word(key) => key.value.into(),
            };
            members.push(Member { key, key_span, node: self.convert(property.value, depth + 1)? });
        }
        Ok(members)
    }

    fn explain(&self, error: &ParseError) -> Diagnostic {
        let span = error.range().start..error.range().end;
        let rest = self.json.get(span.start..).unwrap_or_default();
        let syntax = |message: &str| Diagnostic::error(Code::Syntax, message);
        let unclosed = |what: &str| {
            let fault = syntax(&format!("this {what} is never closed; the text may be cut short"));
            fault.at(self.locate(span.start..span.start + 1))
        };
        let fault = match error.kind() {
            ParseErrorKind::UnterminatedArray => return unclosed("`[`"),
            ParseErrorKind::UnterminatedObject => return unclosed("`{`"),
            ParseErrorKind::UnterminatedCommentBlock => return unclosed("comment"),
            ParseErrorKind::String(ParseStringErrorKind::UnterminatedStringLiteral) => {
                return unclosed("quote");
            }
            ParseErrorKind::NestingDepthExceeded => {
                return Diagnostic::too_deep().at(self.locate(span.start..span.start + 1));
            }
            ParseErrorKind::Custom(message) => Diagnostic::error(Code::InvalidValue, message),
            ParseErrorKind::String(ParseStringErrorKind::InvalidEscape) => {
                let escape: String = rest.chars().take(2).collect();
                syntax(&format!("`{escape}` is not a JSON escape"))
                    .with_help(format!("double the backslash: `\\{escape}`"))
            }
            _ if rest.starts_with(['“', '”', '‘', '’']) => {
                syntax("curly quotes are not JSON quotes").with_help("use the straight `\"`")
            }
            ParseErrorKind::UnexpectedWord => return self.needs_quotes(span),
            // The scanner takes a word for a word only if a space or a colon ends it.
            ParseErrorKind::UnexpectedToken if self.starts_word(span.start) => {
                let length = rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len());
                return self.needs_quotes(span.start..span.start + length);
            }
            ParseErrorKind::MultipleRootJsonValues => syntax("more text follows the first value")
                .with_help("put several entries in one list: `[{...}, {...}]`"),
            ParseErrorKind::UnexpectedToken if !rest.is_empty() => {
                syntax(&format!("unexpected `{}`", rest.chars().take(1).collect::<String>()))
            }
            other => syntax(&other.to_string().to_lowercase()),
        };
        fault.at(self.locate(span))
    }

    fn starts_word(&self, at: usize) -> bool {
        self.json.split_at_checked(at).is_some_and(|(before, rest)| {
            rest.starts_with(char::is_alphabetic) && !before.ends_with(char::is_alphanumeric)
        })
    }

    fn needs_quotes(&self, span: Range<usize>) -> Diagnostic {
        let word = self.json.get(span.clone()).unwrap_or_default();
        let fault = Diagnostic::error(Code::Syntax, format!("`{word}` needs quotes"));
        fault.with_help(format!("write `\"{word}\"`")).at(self.locate(span))
    }

    fn empty(&self) -> Diagnostic {
        Diagnostic::error(Code::Syntax, "the text is empty").at(self.locate(0..0))
    }

    fn in_source(&self, span: Range<usize>) -> Range<usize> {
        let map = |offset: usize| (self.to_source)(offset.min(self.json.len()));
        map(span.start)..map(span.end)
    }

    fn locate(&self, span: Range<usize>) -> Location {
        Location::new(self.source, self.in_source(span))
    }
}

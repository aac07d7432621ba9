//! From TOML to the values of a [`Document`](super::Document).

use std::ops::Range;

use toml::de::{DeInteger, DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::size::Size;
use super::{Member, Node, Value};
use crate::diagnostic::{Code, Diagnostic, Location, Source};
use crate::limits;

/// The `toml` crate's own limit on brackets within brackets, and on the parts of a dotted key.
const PARSER_NESTING: usize = 80;

pub(super) fn parse(source: &Source) -> Result<Node, Diagnostic> {
    let place = |(fault, span): Fault| fault.at(Location::new(source, span));
    check_size(source.text()).map_err(place)?;
    let table = DeTable::parse(source.text()).map_err(|error| place(explain(&error, source)))?;
    if table.get_ref().is_empty() {
        return Err(place((Diagnostic::error(Code::Syntax, "the text is empty"), 0..0)));
    }
    let members = members(table.into_inner(), 1).map_err(place)?;
    // The top table has no header to point at, so its first key stands for it.
    Ok(Node { span: members[0].key_span.clone(), value: Value::Object(members) })
}

/// A fault, and the bytes that it is about.
type Fault = (Diagnostic, Range<usize>);

fn node(value: DeValue<'_>, span: Range<usize>, depth: usize) -> Result<Node, Fault> {
    let value = match value {
        DeValue::String(text) => Value::String(text.into()),
        DeValue::Integer(number) => Value::Number(decimal(&number).into()),
        DeValue::Float(number) => Value::Number(number.as_str().into()),
        DeValue::Boolean(flag) => Value::Bool(flag),
        DeValue::Datetime(date) => Value::String(date.to_string().into()),
        _ if depth > limits::NESTING => return Err((Diagnostic::too_deep(), span)),
        DeValue::Array(array) => {
            let mut items = Vec::with_capacity(array.len());
            for item in array {
                let span = item.span();
                items.push(node(item.into_inner(), span, depth + 1)?);
            }
            Value::Array(items)
        }
        DeValue::Table(table) => Value::Object(members(table, depth)?),
    };
    Ok(Node { span, value })
}

/// The members in the order of the file, where the crate has them in that of the alphabet.
fn members(table: DeTable<'_>, depth: usize) -> Result<Vec<Member>, Fault> {
    let mut members = Vec::with_capacity(table.len());
    for (key, value) in table {
        let span = value.span();
        let node = node(value.into_inner(), span, depth + 1)?;
        members.push(Member { key_span: key.span(), key: key.into_inner().into(), node });
    }
    members.sort_unstable_by_key(|member| member.key_span.start);
    Ok(members)
}

/// A number too large to convert stays as it is written, for its reader to refuse.
fn decimal(number: &DeInteger<'_>) -> String {
    let converted = i128::from_str_radix(number.as_str(), number.radix());
    converted.map_or_else(|_| number.to_string(), |whole| whole.to_string())
}

fn explain(error: &toml::de::Error, source: &Source) -> Fault {
    let span = error.span().unwrap_or_default();
    let fault = Diagnostic::error(Code::Syntax, error.message());
    if source.text().get(span.clone()).is_some_and(|text| text.contains(['“', '”', '‘', '’']))
    {
        return (fault.with_help("curly quotes are not TOML quotes; use the straight `\"`"), span);
    }
    let is_odd_space = |c: char| c.is_whitespace() && !c.is_ascii();
    let (before, rest) = source.text().split_at_checked(span.start).unwrap_or_default();
    let at_fault = rest.get(..span.len()).unwrap_or_default();
    if before.ends_with(is_odd_space)
        || rest.starts_with(is_odd_space)
        || at_fault.contains(is_odd_space)
    {
        return (
            fault.with_help("a space here, such as a no-break one, is not TOML's; type it again"),
            span,
        );
    }
    (fault, span)
}

/// Refuses a text that is past a limit, before the parser spends memory or stack on it.
///
/// The parser keeps every token, so each counts as a value, be it only a space. A table comes of a
/// header, a brace or a dot in a key, and a level of nesting of a bracket or such a dot.
fn check_size(text: &str) -> Result<(), Fault> {
    let mut size = Size::default();
    // For each open bracket, the depth within it.
    let mut depths: Vec<usize> = Vec::new();
    let mut dots = 0;
    let mut is_after_key = false;
    for token in toml_parser::Source::new(text).lex() {
        size.values += 1;
        let depth = depths.last().copied().unwrap_or(0);
        match token.kind() {
            TokenKind::Dot => dots += 1,
            TokenKind::Equals => {
                size.objects += dots;
                is_after_key = true;
            }
            TokenKind::LeftCurlyBracket | TokenKind::LeftSquareBracket => {
                let is_header = depths.is_empty() && !is_after_key;
                size.objects +=
                    usize::from(is_header || token.kind() == TokenKind::LeftCurlyBracket);
                depths.push(depth + dots + 1);
                dots = 0;
            }
            TokenKind::RightCurlyBracket | TokenKind::RightSquareBracket => {
                size.objects += if is_after_key { 0 } else { dots };
                depths.pop();
                dots = 0;
            }
            TokenKind::Comma => dots = 0,
            TokenKind::Newline => {
                is_after_key &= !depths.is_empty();
                dots = 0;
            }
            _ => {}
        }
        let span = token.span().start()..token.span().end();
        if depth > limits::NESTING {
            return Err((Diagnostic::too_deep(), span));
        }
        if depths.len() > PARSER_NESTING || dots >= PARSER_NESTING {
            let message = format!("nesting is deeper than TOML's limit of {PARSER_NESTING} levels");
            return Err((Diagnostic::error(Code::Limit, message), span));
        }
        size.check().map_err(|fault| (fault, span))?;
    }
    Ok(())
}

//! From RON to the values of a [`Document`](super::Document).
//!
//! The `ron` crate keeps no places, and forgets the names of structs. So the brackets, commas and
//! names are followed here, by recursive descent, and the crate is asked for all that has rules of
//! its own: strings, numbers, comments and attributes.

use std::ops::Range;

use super::size::Size;
use super::{Member, Node, Value, from_serde, ron_names};
use crate::diagnostic::{Code, Diagnostic, Location, Source};
use crate::limits;

pub(super) fn parse(source: &Source) -> Result<Node, Diagnostic> {
    let mut parser = Parser { source, at: 0, open: Vec::new(), size: Size::default() };
    // Reading a number takes microseconds, so a text of too many is told by its commas.
    if let Some((at, _)) = source.text().match_indices(',').nth(limits::JSON_VALUES) {
        let fault = Diagnostic::over_limit("the text", limits::JSON_VALUES, "commas");
        return Err(parser.place(fault, at..at + 1));
    }
    parser.skip_blanks()?;
    if parser.rest().is_empty() {
        return Err(parser.fault("the text is empty", 0..0));
    }
    let root = parser.value()?;
    parser.skip_blanks()?;
    if !parser.rest().is_empty() {
        let fault = parser.fault_here("more text follows the first value");
        return Err(fault.with_help("put several entries in one list: `[(...), (...)]`"));
    }
    Ok(root)
}

type Parsed<T> = Result<T, Diagnostic>;

struct Parser<'a> {
    source: &'a Source,
    at: usize,
    /// The offsets of the brackets that are not yet closed.
    open: Vec<usize>,
    size: Size,
}

impl<'a> Parser<'a> {
    fn value(&mut self) -> Parsed<Node> {
        self.skip_blanks()?;
        let start = self.at;
        self.size.values += 1;
        self.check_size()?;
        let value = match self.rest().chars().next() {
            Some('[') => Value::Array(self.items(']')?),
            Some('{') => Value::Object(self.members('}')?),
            Some('(') => self.parenthesised()?,
            _ => match self.word() {
                Some(word) => return self.after_word(word, start..self.at),
                None => self.literal()?,
            },
        };
        Ok(Node { span: start..self.at, value })
    }

    /// A bare word, or a name with what it holds.
    fn after_word(&mut self, word: &str, word_span: Range<usize>) -> Parsed<Node> {
        self.skip_blanks()?;
        if !self.rest().starts_with('(') {
            let value = match word {
                "true" => Value::Bool(true),
                "false" => Value::Bool(false),
                "None" => Value::Null,
                _ => Value::String(word.into()),
            };
            return Ok(Node { span: word_span, value });
        }
        let start = self.at;
        let value = self.parenthesised()?;
        self.named(word, word_span, Node { span: start..self.at, value })
    }

    fn named(&self, name: &str, name_span: Range<usize>, mut inner: Node) -> Parsed<Node> {
        let span = name_span.start..self.at;
        if let Value::Array(items) = &mut inner.value
            && items.len() == 1
        {
            inner = items.remove(0);
        } else if name == "Some" {
            return Err(self.fault("`Some` holds one value", span));
        }
        if name == "Some" {
            return Ok(inner);
        }
        Ok(Node { span, value: ron_names::named(name, name_span, inner) })
    }

    /// A struct or a tuple, which only what follows the first word tells apart.
    fn parenthesised(&mut self) -> Parsed<Value> {
        let start = self.at;
        self.at += 1;
        self.skip_blanks()?;
        let is_empty = self.rest().starts_with(')');
        let has_word = self.word().is_some();
        self.skip_blanks()?;
        let is_struct = is_empty || (has_word && self.rest().starts_with([':', '=']));
        self.at = start;
        if is_struct {
            return self.members(')').map(Value::Object);
        }
        self.items(')').map(Value::Array)
    }

    fn items(&mut self, closer: char) -> Parsed<Vec<Node>> {
        self.enter()?;
        let mut items = Vec::new();
        while self.has_next(closer, items.is_empty())? {
            items.push(self.value()?);
        }
        Ok(items)
    }

    fn members(&mut self, closer: char) -> Parsed<Vec<Member>> {
        self.size.objects += 1;
        self.check_size()?;
        self.enter()?;
        let mut members = Vec::new();
        while self.has_next(closer, members.is_empty())? {
            let (key, key_span) = self.key()?;
            members.push(Member { key, key_span, node: self.value()? });
        }
        Ok(members)
    }

    /// A key with its colon.
    fn key(&mut self) -> Parsed<(Box<str>, Range<usize>)> {
        let start = self.at;
        let Node { span, value } = self.value()?;
        let key = match value {
            Value::String(text) | Value::Number(text) => text,
            // A game's own map may have any value as a key.
            _ => self.source.text()[start..span.end].into(),
        };
        let span = start..span.end;
        self.skip_blanks()?;
        if !self.eat(':') {
            return Err(self.expected("`:`"));
        }
        Ok((key, span))
    }

    fn enter(&mut self) -> Parsed<()> {
        self.open.push(self.at);
        if self.open.len() > limits::NESTING {
            return Err(self.place(Diagnostic::too_deep(), self.at..self.at + 1));
        }
        self.at += 1;
        Ok(())
    }

    /// Passes the comma before another element, or else the closing bracket.
    fn has_next(&mut self, closer: char, is_first: bool) -> Parsed<bool> {
        self.skip_blanks()?;
        let may_follow = is_first || self.eat(',');
        self.skip_blanks()?;
        if self.eat(closer) {
            self.open.pop();
            return Ok(false);
        }
        if !may_follow {
            return Err(self.expected(&format!("`,` or `{closer}`")));
        }
        Ok(true)
    }

    /// An identifier, without the `r#` of a raw one.
    fn word(&mut self) -> Option<&'a str> {
        let rest = self.rest();
        let is_raw = rest.starts_with("r#");
        let unmarked = if is_raw { &rest[2..] } else { rest };
        let is_letter = |c: char| c.is_alphanumeric() || c == '_' || (is_raw && ".+-".contains(c));
        let (word, after) =
            unmarked.split_at(unmarked.find(|c| !is_letter(c)).unwrap_or(unmarked.len()));
        let is_number = !is_raw && word.starts_with(|c: char| c.is_ascii_digit());
        let is_string_prefix = ["r", "b", "br"].contains(&word) && after.starts_with(['"', '#']);
        if word.is_empty() || is_number || is_string_prefix {
            return None;
        }
        self.pass_to(after);
        Some(word)
    }

    /// A string, a character, a number or a range.
    fn literal(&mut self) -> Parsed<Value> {
        let start = self.at;
        if !self.rest().starts_with(|c: char| c.is_ascii_digit() || "\"'+-.rb".contains(c)) {
            return Err(self.expected("a value"));
        }
        let mut reader = self.reader()?;
        let value = from_serde::value(&mut reader).map_err(|error| self.explain(&error))?;
        self.pass_to(reader.remainder());
        // A range stays text, so that `2..=5` cannot pass for a list of two numbers.
        if !matches!(value, Value::String(_) | Value::Number(_)) {
            return Ok(Value::String(self.source.text()[start..self.at].trim_end().into()));
        }
        Ok(value)
    }

    /// Passes spaces, comments and attributes.
    fn skip_blanks(&mut self) -> Parsed<()> {
        self.pass_to(self.rest().trim_start());
        if self.rest().starts_with('/') || self.rest().starts_with("#!") {
            self.pass_to(self.reader()?.remainder());
        }
        Ok(())
    }

    /// The crate's reader, at the next thing that is neither a comment nor an attribute.
    fn reader(&self) -> Parsed<ron::Deserializer<'a>> {
        ron::Deserializer::from_str(self.rest()).map_err(|error| self.explain(&error.code))
    }

    fn eat(&mut self, mark: char) -> bool {
        let Some(after) = self.rest().strip_prefix(mark) else { return false };
        self.pass_to(after);
        true
    }

    fn rest(&self) -> &'a str {
        &self.source.text()[self.at..]
    }

    fn pass_to(&mut self, rest: &str) {
        self.at = self.source.text().len() - rest.len();
    }
}

/// The faults.
impl Parser<'_> {
    fn check_size(&self) -> Parsed<()> {
        self.size.check().map_err(|fault| self.place(fault, self.at..self.at + 1))
    }

    fn explain(&self, error: &ron::Error) -> Diagnostic {
        match error {
            ron::Error::ExpectedStringEnd => self.unclosed("quote", self.at),
            ron::Error::UnclosedBlockComment => self.unclosed("comment", self.at),
            ron::Error::InvalidEscape(_) => {
                let fault = self.fault_here("this string has an escape that RON lacks");
                fault.with_help("double the backslash, or write a raw string: `r\"\\d\"`")
            }
            _ if self.rest().starts_with('\'') => {
                let fault = self.fault_here("single quotes hold one character");
                fault.with_help("put text in `\"`")
            }
            _ => {
                let mut message = error.to_string();
                if let Some(first) = message.get_mut(..1) {
                    first.make_ascii_lowercase();
                }
                self.fault_here(&message)
            }
        }
    }

    fn expected(&self, what: &str) -> Diagnostic {
        let Some(found) = self.rest().chars().next() else {
            let start = self.open.last().copied().unwrap_or_default();
            let bracket = self.source.text().get(start..=start).unwrap_or_default();
            return self.unclosed(&format!("`{bracket}`"), start);
        };
        if ['“', '”', '‘', '’'].contains(&found) {
            let fault = self.fault_here("curly quotes are not RON quotes");
            return fault.with_help("use the straight `\"`");
        }
        self.fault_here(&format!("expected {what}, found `{found}`"))
    }

    fn unclosed(&self, what: &str, start: usize) -> Diagnostic {
        let message = format!("this {what} is never closed; the text may be cut short");
        self.fault(&message, start..start + 1)
    }

    fn fault_here(&self, message: &str) -> Diagnostic {
        self.fault(message, self.at..self.at + 1)
    }

    fn fault(&self, message: &str, span: Range<usize>) -> Diagnostic {
        self.place(Diagnostic::error(Code::Syntax, message), span)
    }

    fn place(&self, fault: Diagnostic, span: Range<usize>) -> Diagnostic {
        fault.at(Location::new(self.source, span))
    }
}

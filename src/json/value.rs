//! Reading one value as the type that a field needs.

use std::ops::{Range, RangeInclusive};
use std::str::FromStr;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::{Document, Node, Place, Value};
use crate::diagnostic::{Code, Diagnostic, Location, Subcode};
use crate::text::same_word;

/// A value within its document.
#[derive(Clone, Copy)]
pub(crate) struct Json<'a> {
    pub(super) document: &'a Arc<Document>,
    pub(super) node: &'a Node,
}

impl<'a> Json<'a> {
    pub(crate) fn location(self) -> Location {
        self.document.locate(&self.node.span)
    }

    /// The place of some bytes of this text. Where escapes have shifted them, it is the whole's.
    pub(crate) fn location_within(self, bytes: Range<usize>) -> Location {
        let whole = self.location();
        let (Some(source), Ok(text)) = (&self.document.source, self.text()) else { return whole };
        let start = self.node.span.start + 1;
        if source.text().get(start..start + text.len()) != Some(text) {
            return whole;
        }
        let span = start + bytes.start..start + bytes.end;
        Location::new(source, span).with_path(whole.path().to_owned())
    }

    /// The value of `key` in this object.
    pub(crate) fn member(self, key: &str) -> Option<Self> {
        let Value::Object(members) = &self.node.value else { return None };
        let member = members.iter().rfind(|member| same_word(&self.word(&member.key), key))?;
        Some(Json { node: &member.node, ..self })
    }

    /// This value, or the first within it, that is the text `wanted` or stands under that key.
    pub(crate) fn find(self, wanted: &str) -> Option<Self> {
        let within = |node| Json { node, ..self }.find(wanted);
        match &self.node.value {
            Value::Array(items) => items.iter().find_map(within),
            Value::Object(members) => {
                let as_value = members.iter().find_map(|member| within(&member.node));
                as_value.or_else(|| self.member(wanted))
            }
            _ => Some(self).filter(|_| self.text().is_ok_and(|text| text.trim() == wanted.trim())),
        }
    }

    pub(crate) fn deserialize<T: DeserializeOwned>(self) -> Result<T, Diagnostic> {
        serde_json::from_value(self.node.to_value())
            .map_err(|why| self.error(Code::InvalidValue, why.to_string()))
    }

    pub(crate) fn place(self) -> Place {
        Place { document: Arc::clone(self.document), span: self.node.span.clone() }
    }

    pub(crate) fn error(self, code: Code, message: impl AsRef<str>) -> Diagnostic {
        Diagnostic::error(code, message).at(self.location())
    }

    pub(crate) fn warning(self, code: Code, message: impl AsRef<str>) -> Diagnostic {
        Diagnostic::warning(code, message).at(self.location())
    }

    /// `null` or an empty string, which both stand for an absent value.
    pub(crate) fn is_absent(self) -> bool {
        match &self.node.value {
            Value::Null => true,
            Value::String(text) => text.is_empty(),
            _ => false,
        }
    }

    pub(crate) fn is_list(self) -> bool {
        matches!(self.node.value, Value::Array(_))
    }

    pub(crate) fn is_object(self) -> bool {
        matches!(self.node.value, Value::Object(_))
    }

    /// Text exactly as written. A number counts, since a set's code can be all digits.
    pub(crate) fn text(self) -> Result<&'a str, Diagnostic> {
        match &self.node.value {
            Value::String(text) | Value::Number(text) => Ok(text),
            _ => Err(self.expected("text")),
        }
    }

    /// Text without outer spaces.
    pub(crate) fn name(self) -> Result<String, Diagnostic> {
        Ok(self.text()?.trim().to_owned())
    }

    /// Text read by `T`'s own parser.
    pub(crate) fn parse<T: FromStr<Err = Diagnostic>>(self) -> Result<T, Diagnostic> {
        self.text()?.parse().map_err(|fault: Diagnostic| fault.at(self.location()))
    }

    pub(crate) fn flag(self) -> Result<bool, Diagnostic> {
        match &self.node.value {
            Value::Bool(flag) => Ok(*flag),
            Value::String(text) if text.trim().eq_ignore_ascii_case("true") => Ok(true),
            Value::String(text) if text.trim().eq_ignore_ascii_case("false") => Ok(false),
            _ => Err(self.expected("`true` or `false`")),
        }
    }

    pub(crate) fn number(self) -> Result<f64, Diagnostic> {
        let number = self.text().ok().and_then(|text| text.trim().parse::<f64>().ok());
        number.filter(|number| number.is_finite()).ok_or_else(|| self.expected("a number"))
    }

    /// A number from 0 to `most`, which the error calls `what`.
    pub(crate) fn number_up_to(self, most: f64, what: &str) -> Result<f64, Diagnostic> {
        let within = Some(self.number()?).filter(|number| (0.0..=most).contains(number));
        within.ok_or_else(|| self.expected(&format!("{what} from 0 to {most}")))
    }

    /// A whole number within `range`; `2.0` is one.
    pub(crate) fn whole<T>(self, range: RangeInclusive<T>) -> Result<T, Diagnostic>
    where
        T: Copy + Into<i64> + TryFrom<i64>,
    {
        let number = self.number()?;
        let least: i64 = (*range.start()).into();
        let most: i64 = (*range.end()).into();
        if number.fract() != 0.0 {
            return Err(self.expected("a whole number"));
        }
        if number < least as f64 {
            return Err(self.expected(&format!("a number of at least {least}")));
        }
        match T::try_from(number as i64) {
            Ok(whole) if number <= most as f64 => Ok(whole),
            _ => {
                let message = format!("`{}` is over the limit of {most}", self.summary());
                Err(self.error(Code::Limit, message))
            }
        }
    }

    /// The ends of a range that RON writes as `3..=8`.
    pub(crate) fn range(self) -> Option<[f64; 2]> {
        let (least, most) = self.text().ok().filter(|_| !self.is_json())?.split_once("..=")?;
        let [least, most] = [least, most].map(|end| end.trim().replace('_', "").parse().ok());
        Some([least?, most?])
    }

    /// A list's elements without empty texts, or a lone value as a list of one. A `null` among
    /// them stays, for its reader to refuse: leaving it out could empty the list, and so lift a
    /// condition.
    pub(crate) fn elements(self) -> impl Iterator<Item = Json<'a>> {
        let nodes = match &self.node.value {
            Value::Array(items) => items.as_slice(),
            Value::Null => &[],
            _ => std::slice::from_ref(self.node),
        };
        let elements = nodes.iter().map(move |node| Json { node, ..self });
        elements.filter(|element| !element.text().is_ok_and(str::is_empty))
    }

    /// The [`elements`](Self::elements) without any `null`, for a list in which a gap does no harm.
    pub(crate) fn items(self) -> impl Iterator<Item = Json<'a>> {
        self.elements().filter(|item| !item.is_absent())
    }

    /// As [`expected`](Self::expected), for a value that should have held others.
    pub(crate) fn expected_holder(self, what: &str) -> Diagnostic {
        self.expected(what).with_subcode(Subcode::LeftUnread)
    }

    pub(crate) fn expected(self, what: &str) -> Diagnostic {
        let found = match &self.node.value {
            Value::Array(_) => "a list".to_owned(),
            Value::Object(_) => "an object".to_owned(),
            _ => format!("`{}`", self.summary()),
        };
        self.error(Code::InvalidValue, format!("expected {what}, found {found}"))
    }

    fn summary(self) -> String {
        match &self.node.value {
            Value::Bool(flag) => flag.to_string(),
            Value::Number(text) | Value::String(text) => text.chars().take(60).collect(),
            _ => "null".to_owned(),
        }
    }
}

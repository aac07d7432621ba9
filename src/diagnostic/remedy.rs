//! From what is to change in a value, to what is to change in its file.
//!
//! Whoever finds a fault knows only the value as it was read, such as the pattern `{T}`, and often
//! not even its place. In the file that value may be a JSON string within an attribute of a map. So
//! a finding keeps a [`Remedy`] in terms of the value. When its fix is asked for, the text at its
//! place is unescaped a layer at a time, the value is looked for there, and each edit is carried
//! back out through the layers. Where the value is not there exactly once, there is no fix.

use std::ops::Range;

use super::fix::Edit;
use super::{Fix, Location, Source, Unescaped};

#[derive(Clone, Debug)]
pub(crate) struct Remedy {
    change: Change,
    pub(super) is_safe: bool,
    /// Where it applies, if not at the finding's own place.
    place: Option<Location>,
}

#[derive(Clone, Debug)]
enum Change {
    /// Edits, in order, of a text that stands within the place.
    Edit { written: String, edits: Vec<Edit> },
    /// Punctuation before the place, and after it.
    Surround(&'static str, &'static str),
    /// Several strings for the one at the place, which is within a list.
    Split(Vec<String>),
    /// A member of an object, with its separator, before the key at the place.
    Insert(String),
}

impl Remedy {
    pub(crate) fn edit(written: &str, edits: Vec<Edit>) -> Self {
        Self::safe(Change::Edit { written: written.to_owned(), edits })
    }

    /// Another spelling of the same word.
    pub(crate) fn respell(written: &str, proper: &str) -> Self {
        Self::edit(written, vec![(0..written.len(), proper.to_owned())])
    }

    /// The word that was probably meant.
    pub(crate) fn guess(written: &str, meant: &str) -> Self {
        Self { is_safe: false, ..Self::respell(written, meant) }
    }

    pub(crate) fn put_in_list() -> Self {
        Self::safe(Change::Surround("[", "]"))
    }

    pub(crate) fn comma_after(value: Location) -> Self {
        Self::safe(Change::Surround("", ",")).at(value)
    }

    pub(crate) fn split(words: Vec<String>) -> Self {
        Self::safe(Change::Split(words))
    }

    pub(crate) fn insert_member(member: String) -> Self {
        Self::safe(Change::Insert(member))
    }

    /// The word that is written and the one that is to stand there, if a whole word is replaced.
    pub(super) fn words(&self) -> Option<(&str, &str)> {
        let Change::Edit { written, edits } = &self.change else { return None };
        let [(span, new)] = edits.as_slice() else { return None };
        (span.len() == written.len()).then_some((written, new))
    }

    /// Whether the object at `place` has the new key already, or another that is as near to it.
    fn repeats_a_key(&self, place: &Location) -> bool {
        let Some((written, new)) = self.words() else { return false };
        let letters = |word: &str| word.replace([' ', '_'], "").to_lowercase();
        let distance = |word: &str| strsim::osa_distance(&letters(word), &letters(new));
        let nearest = if self.is_safe { 0 } else { distance(written) };
        place.has_sibling(&|key| key.len() < 2 * new.len() + 8 && distance(key) <= nearest)
    }

    pub(crate) fn at(self, place: Location) -> Self {
        Self { place: Some(place), ..self }
    }

    fn safe(change: Change) -> Self {
        Self { change, is_safe: true, place: None }
    }

    pub(super) fn fix(&self, finding_place: &Location) -> Option<Fix> {
        let place = self.place.as_ref().unwrap_or(finding_place);
        let (source, span) = place.in_source().filter(|_| !self.repeats_a_key(place))?;
        let (span, edits) = match &self.change {
            Change::Edit { written, edits } => Written::new(source, span)?.edit(written, edits)?,
            Change::Surround(before, after) => {
                let before = (span.start..span.start, (*before).to_owned());
                let after = (span.end..span.end, (*after).to_owned());
                (span, vec![before, after])
            }
            Change::Split(words) if words.len() == 1 || place.path().ends_with(']') => {
                Written::new(source, span)?.split(words)?
            }
            Change::Split(_) => return None,
            Change::Insert(member) => {
                let start = span.start..span.start;
                (start.clone(), vec![(start, Written::new(source, span)?.escape(member))])
            }
        };
        Some(Fix { source: source.clone(), span, edits, is_safe: self.is_safe })
    }
}

/// The text at a place, out of the XML that it may stand in.
struct Written<'a> {
    source: &'a Source,
    value: Unescaped,
    /// The characters that cannot stand there as they are.
    markup: &'static [char],
}

impl<'a> Written<'a> {
    fn new(source: &'a Source, span: Range<usize>) -> Option<Self> {
        let file = source.text();
        let before = &file[..span.start];
        let is_xml = file.trim_start().starts_with('<');
        if !is_xml || before.rfind("<![CDATA[") > before.rfind("]]>") {
            return Some(Self { source, value: Unescaped::verbatim(file, span), markup: &[] });
        }
        // A comment or a section in the middle of a value would be lost with it.
        if file[span.clone()].contains('<') {
            return None;
        }
        let markup: &[char] = match open_quote(before) {
            Some('"') => &['&', '<', '>', '"'],
            Some(_) => &['&', '<', '>', '\''],
            None => &['&', '<', '>'],
        };
        Some(Self { source, value: Unescaped::xml(file, span), markup })
    }

    /// The span of `word` in the file, and `edits` of it as edits of the file.
    fn edit(&self, word: &str, edits: &[Edit]) -> Option<(Range<usize>, Vec<Edit>)> {
        let text = &self.value.text;
        let name = self.source.name().unwrap_or_default().to_lowercase();
        let is_quoted = text.starts_with(['"', '\'', '[', '{']) && !text.starts_with(word);
        let has_escapes = is_quoted && !(name.ends_with(".toml") && text.starts_with('\''));
        let inner = if has_escapes {
            Unescaped::json(text)
        } else {
            Unescaped::verbatim(text, 0..text.len())
        };
        let start = only_occurrence(word, &inner.text)?;
        // A set's code may be written as a number, and its neighbour may not.
        if !is_quoted && word.parse::<f64>().is_ok() {
            return None;
        }
        let in_file = |span: &Range<usize>| {
            let offset = |at| self.value.in_file(inner.in_file(start + at));
            offset(span.start)..offset(span.end)
        };
        let mut in_the_file = Vec::new();
        for (span, new) in edits {
            let ends_quote = is_quoted && text.starts_with('\'') && new.contains('\'');
            let is_bare_ron = name.ends_with(".ron") && text == word;
            if ends_quote || (is_bare_ron && !new.chars().all(char::is_alphanumeric)) {
                return None;
            }
            let new = if has_escapes { without_quotes(&json_string(new)) } else { new.clone() };
            in_the_file.push((in_file(span), self.escape(&new)));
        }
        Some((in_file(&(0..word.len())), in_the_file))
    }

    fn split(&self, words: &[String]) -> Option<(Range<usize>, Vec<Edit>)> {
        let text = &self.value.text;
        if !text.starts_with('"') {
            return None;
        }
        let strings: Vec<_> = words.iter().map(|word| json_string(word)).collect();
        let span = self.value.in_file(1)..self.value.in_file(text.len() - 1);
        Some((span.clone(), vec![(span, self.escape(&without_quotes(&strings.join(", "))))]))
    }

    fn escape(&self, text: &str) -> String {
        let mut escaped = String::new();
        for c in text.chars() {
            match c {
                _ if !self.markup.contains(&c) => escaped.push(c),
                '&' => escaped += "&amp;",
                '<' => escaped += "&lt;",
                '>' => escaped += "&gt;",
                '"' => escaped += "&quot;",
                _ => escaped += "&apos;",
            }
        }
        escaped
    }
}

fn json_string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn without_quotes(string: &str) -> String {
    string[1..string.len() - 1].to_owned()
}

/// The quote of the attribute in which this start of an XML text ends, if it ends in one.
fn open_quote(xml: &str) -> Option<char> {
    let mut quote = None;
    for c in xml[xml.rfind('<')?..].chars() {
        match quote {
            None if c == '>' => break,
            None if matches!(c, '"' | '\'') => quote = Some(c),
            Some(open) if open == c => quote = None,
            _ => {}
        }
    }
    quote
}

/// Where `word` stands in `text` as a whole word, if it does just once.
fn only_occurrence(word: &str, text: &str) -> Option<usize> {
    let is_whole = |&start: &usize| {
        !text[..start].ends_with(char::is_alphanumeric)
            && !text[start + word.len()..].starts_with(char::is_alphanumeric)
    };
    let mut starts = text.match_indices(word).map(|(start, _)| start).filter(is_whole);
    let first = starts.next()?;
    if word.is_empty() || starts.next().is_some() { None } else { Some(first) }
}

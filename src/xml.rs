//! XML, within limits.

use roxmltree::{Document, ParsingOptions};

use crate::diagnostic::{Code, Diagnostic, Location, Source};
use crate::limits;

/// The parser sets memory aside for each `<` and `=`, wherever it stands.
const TAGS_AND_ATTRIBUTES: usize = 4_000_000;
/// The parser compares each of an element's attributes with all the others.
const ATTRIBUTES_IN_A_TAG: usize = 256;
/// The parser copies all that are in scope for each element that declares one.
const NAMESPACES: usize = 256;

pub(crate) fn parse(source: &Source) -> Result<Document<'_>, Diagnostic> {
    source.check_size()?;
    let text = source.text();
    let at = |offset: usize| Location::new(source, offset..offset + 1);
    check_markup(text).map_err(|(fault, offset)| fault.at(at(offset)))?;
    // Old versions of Tiled write a document type.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|error| {
        let message = error.to_string().replace(&format!(" at {}", error.pos()), "");
        Diagnostic::error(Code::Syntax, format!("this is not valid XML: {message}"))
            .at(at(offset_of(&error, text)))
    })
}

/// The byte at which the parser gave up.
fn offset_of(error: &roxmltree::Error, text: &str) -> usize {
    use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
    if matches!(error, UnclosedRootNode | UnexpectedEndOfStream) {
        return text.len();
    }
    let position = error.pos();
    let lines_before = text.split_inclusive('\n').take(position.row as usize - 1);
    let line_start: usize = lines_before.map(str::len).sum();
    match text[line_start..].char_indices().nth(position.col as usize - 1) {
        Some((column, _)) => line_start + column,
        None => text.len(),
    }
}

/// Refuses what would exhaust the parser's stack, memory or time, or put text where the file does
/// not show it. The error comes with the offset of the markup at fault.
///
/// It steps from one `<` to the next, over comments and the like, and counts the open elements.
/// Whatever else is wrong with the text is left for the parser to find.
fn check_markup(text: &str) -> Result<(), (Diagnostic, usize)> {
    let mut marks = text.bytes().enumerate().filter(|(_, byte)| matches!(byte, b'<' | b'='));
    if let Some((start, _)) = marks.nth(TAGS_AND_ATTRIBUTES) {
        return Err((too_many(TAGS_AND_ATTRIBUTES, "tags and attributes"), start));
    }
    if let Some((start, _)) = text.match_indices("xmlns").nth(NAMESPACES) {
        return Err((too_many(NAMESPACES, "namespaces"), start));
    }
    let mut depth = 0_usize;
    let mut at = 0;
    while let Some(start) = text[at..].find('<').map(|found| at + found) {
        let rest = &text[start..];
        let opaque = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")];
        let len = match opaque.iter().find(|(open, _)| rest.starts_with(open)) {
            Some((open, close)) => rest[open.len()..].find(close).map(|len| open.len() + len),
            None if rest.starts_with("<!") => match markup_len(rest, &['>', '[']) {
                // The parser reads quotes within the brackets by rules of its own, so nothing
                // after them could be vouched for.
                Some(len) if rest[..len].ends_with('[') => {
                    let message = "the XML cannot declare entities or elements";
                    return Err((Diagnostic::error(Code::Syntax, message), start));
                }
                len => len,
            },
            None if rest.starts_with("</") => {
                depth = depth.saturating_sub(1);
                Some(1)
            }
            None if has_too_many_attributes(rest) => {
                return Err((too_many(ATTRIBUTES_IN_A_TAG, "attributes in one tag"), start));
            }
            None => {
                let len = markup_len(rest, &['>']);
                if len.is_some_and(|len| !rest[..len].ends_with("/>")) {
                    depth += 1;
                }
                len
            }
        };
        if depth > limits::NESTING {
            return Err((Diagnostic::too_deep(), start));
        }
        let Some(len) = len else { break };
        at = start + len;
    }
    Ok(())
}

fn too_many(limit: usize, what: &str) -> Diagnostic {
    Diagnostic::over_limit("the XML", limit, what)
}

fn has_too_many_attributes(tag: &str) -> bool {
    let markup = outside_quotes(tag).map(|(_, c)| c).take_while(|&c| c != '>');
    markup.filter(|&c| c == '=').nth(ATTRIBUTES_IN_A_TAG).is_some()
}

/// The bytes of `text` up to and with the first of `ends` that is outside quotes.
pub(crate) fn markup_len(text: &str, ends: &[char]) -> Option<usize> {
    outside_quotes(text).find(|(_, c)| ends.contains(c)).map(|(at, _)| at + 1)
}

fn outside_quotes(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut quote = None;
    text.char_indices().filter(move |&(_, c)| {
        quote = match quote {
            None if matches!(c, '"' | '\'') => Some(c),
            Some(open) if open == c => None,
            unchanged => unchanged,
        };
        quote.is_none()
    })
}

//! Where a text that this reader forgives would trip other readers: standard ones, and Forge's.

use std::ops::Range;

use jsonc_parser::Scanner;
use jsonc_parser::tokens::Token;
use serde::de::IgnoredAny;

use crate::diagnostic::{Code, Diagnostic, Location, Remedy, Source};

pub(super) fn remark_on_byte_order_mark(source: &Source) -> Option<Diagnostic> {
    if !source.had_byte_order_mark() {
        return None;
    }
    let remark = refusal("Forge cannot read a file that starts with a byte-order mark");
    Some(remark.with_help("save it as plain UTF-8").at(Location::new(source, 0..0)))
}

/// The remarks on a text that did parse. `locate` gives the place of some of its bytes.
pub(super) fn remarks(json: &str, locate: impl Fn(Range<usize>) -> Location) -> Vec<Diagnostic> {
    let Err(error) = serde_json::from_str::<IgnoredAny>(json) else { return Vec::new() };
    let lines_before = json.split_inclusive('\n').take(error.line().saturating_sub(1));
    let at = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let message = "this is readable, but is not standard JSON, so other tools may refuse it";
    let mut first_oddity = Some(Diagnostic::note(Code::NonstandardJson, message));

    let mut remarks = Vec::new();
    let mut scanner = Scanner::new(json, &Default::default());
    // Present while the last token ended a value, so that a comma is due.
    let mut value_end = None;
    while let Ok(Some(token)) = scanner.scan() {
        if matches!(token, Token::CommentLine(_) | Token::CommentBlock(_)) {
            continue;
        }
        let span = scanner.token_start()..scanner.token_end();
        let is_separator = matches!(token, Token::Comma | Token::Colon);
        let opens = matches!(token, Token::OpenBrace | Token::OpenBracket);
        let closes = matches!(token, Token::CloseBrace | Token::CloseBracket);
        if let Some(end) = value_end.filter(|_| !is_separator && !closes) {
            remarks.extend(missing_comma(json, end, &span, &locate));
            first_oddity.take_if(|_| span.start == at);
        }
        if json[span.clone()].starts_with('\'') {
            let remark = refusal("Forge does not take single quotes as quotes");
            remarks.push(remark.at(locate(span.clone())));
        }
        value_end = if is_separator || opens { None } else { Some(span.end) };
    }
    remarks.splice(..0, first_oddity.map(|note| note.at(locate(at..at + 1))));
    remarks
}

/// The remarks on a token that follows a value with no comma between.
fn missing_comma(
    json: &str,
    value_end: usize,
    token: &Range<usize>,
    locate: impl Fn(Range<usize>) -> Location,
) -> impl Iterator<Item = Diagnostic> {
    let message = "a comma is missing, so other tools may refuse the text";
    let mut remarks = vec![Diagnostic::note(Code::NonstandardJson, message)];
    if !json[value_end..token.start].contains('\n') {
        remarks.push(refusal("a comma is missing, which Forge forgives only at the end of a line"));
    }
    let remedy = Remedy::comma_after(locate(value_end..value_end));
    let place = locate(token.clone());
    remarks.into_iter().map(move |remark| {
        remark.with_help("put a comma before this").with_remedy(remedy.clone()).at(place.clone())
    })
}

fn refusal(message: &str) -> Diagnostic {
    Diagnostic::warning(Code::ForgeRefuses, message)
}

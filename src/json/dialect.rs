//! Where a text that this reader forgives would trip other readers: standard ones, and Forge's.

use std::ops::Range;

use jsonc_parser::Scanner;
use jsonc_parser::tokens::Token;
use serde::de::IgnoredAny;

use crate::diagnostic::{Code, Diagnostic, Location, Source};

pub(super) fn remark_on_byte_order_mark(source: &Source) -> Option<Diagnostic> {
    if !source.had_byte_order_mark() {
        return None;
    }
    let remark = refusal("Forge cannot read a file that starts with a byte-order mark");
    Some(remark.with_help("save it as plain UTF-8").at(Location::new(source, 0..0)))
}

/// The remarks on a text that did parse, each with the bytes that it is about.
pub(super) fn remarks(json: &str) -> Vec<(Diagnostic, Range<usize>)> {
    let Err(error) = serde_json::from_str::<IgnoredAny>(json) else { return Vec::new() };
    let lines_before = json.split_inclusive('\n').take(error.line().saturating_sub(1));
    let at = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let message = "this is readable, but is not standard JSON, so other tools may refuse it";
    let mut remarks = vec![(Diagnostic::note(Code::NonstandardJson, message), at..at + 1)];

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
        let follows_value_on_its_line =
            value_end.is_some_and(|end| !json[end..span.start].contains('\n'));
        if follows_value_on_its_line && !is_separator && !closes {
            let message = "a comma is missing, which Forge forgives only at the end of a line";
            remarks.push((refusal(message).with_help("put a comma before this"), span.clone()));
        } else if json[span.clone()].starts_with('\'') {
            remarks.push((refusal("Forge does not take single quotes as quotes"), span.clone()));
        }
        value_end = if is_separator || opens { None } else { Some(span.end) };
    }
    remarks
}

fn refusal(message: &str) -> Diagnostic {
    Diagnostic::warning(Code::ForgeRefuses, message)
}

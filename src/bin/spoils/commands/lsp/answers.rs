//! Findings, fixes, completions and definitions, as the protocol has them.

use std::collections::HashSet;
use std::path::Path;

use lsp_types::{
    CodeActionKind, CompletionItem, CompletionItemKind, CompletionList, DiagnosticSeverity,
    NumberOrString, TextEdit,
};
use serde_json::{Value, json};
use spoils::{Diagnostic, Escaped, Fix, Severity};

use super::messages::{Cursor, Selection};
use super::positions::{Lines, uri_of};
use super::workspace::Document;
use crate::output::findings;

/// The characters of a fix's new text that its title shows.
const LONGEST_TITLE: usize = 60;

pub fn diagnostic(finding: &Diagnostic, lines: &Lines) -> lsp_types::Diagnostic {
    lsp_types::Diagnostic {
        range: lines.range(underlined(finding)),
        severity: Some(match finding.severity() {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            _ => DiagnosticSeverity::INFORMATION,
        }),
        code: Some(NumberOrString::String(finding.code().to_string())),
        source: Some("spoils".to_owned()),
        message: findings::with_help(finding),
        ..lsp_types::Diagnostic::default()
    }
}

/// One about a whole file is shown at its start.
fn span_of(finding: &Diagnostic) -> std::ops::Range<usize> {
    finding.location().snippet().map_or(0..0, |(_, span)| span)
}

/// A line under a whole enemy would hide the findings within it, so it ends with the first line of
/// text that has a word.
fn underlined(finding: &Diagnostic) -> std::ops::Range<usize> {
    let Some((text, span)) = finding.location().snippet() else { return 0..0 };
    let from_word = text[span.clone()].trim_start_matches(|c: char| !c.is_alphanumeric());
    let later_lines = from_word.trim_start_matches(|c| !matches!(c, '\r' | '\n'));
    span.start..span.end - later_lines.len()
}

/// The fix of each finding in the range, and one action that makes all the file's safe fixes.
pub fn actions(document: &Document, asked: Selection) -> Vec<Value> {
    let start = document.lines.offset(asked.range.start);
    let end = document.lines.offset(asked.range.end);
    let mut actions = Vec::new();
    let mut offered = HashSet::new();
    let mut safe_fixes = Vec::new();
    for (finding, fix) in document.findings.iter().filter_map(|it| Some((it, it.fix()?))) {
        let span = span_of(finding);
        if span.start <= end && start <= span.end && offered.insert((fix.span(), title(&fix))) {
            let mut action = action(&title(&fix), &CodeActionKind::QUICKFIX, &[&fix], document);
            action["diagnostics"] = json!([diagnostic(finding, &document.lines)]);
            action["isPreferred"] = fix.is_safe().into();
            actions.push(action);
        }
        if fix.is_safe() {
            safe_fixes.push(fix);
        }
    }

    let only = asked.context.only.as_deref();
    let is_wanted =
        |kind: &str| only.is_none_or(|only| only.iter().any(|it| kind.starts_with(it.as_str())));
    let all = Fix::compatible(&safe_fixes);
    // Unless it is asked for, as on saving, it comes only where it does more than the fix at hand.
    let is_offered =
        if only.is_some() { !all.is_empty() } else { all.len() > 1 && !actions.is_empty() };
    if is_offered {
        actions.push(action(
            "Make all safe fixes in this file",
            &CodeActionKind::SOURCE_FIX_ALL,
            &all,
            document,
        ));
    }
    actions.retain(|action| action["kind"].as_str().is_some_and(is_wanted));
    actions
}

fn title(fix: &Fix) -> String {
    let text = fix.text();
    let words = Vec::from_iter(text.split_whitespace()).join(" ");
    let mut shown: String = words.chars().take(LONGEST_TITLE).collect();
    if shown != words {
        shown += "...";
    }
    format!("{} `{}`", if fix.span().is_empty() { "Insert" } else { "Write" }, Escaped(&shown))
}

fn action(title: &str, kind: &CodeActionKind, fixes: &[&Fix], document: &Document) -> Value {
    let edits = fixes.iter().map(|fix| TextEdit::new(document.lines.range(fix.span()), fix.text()));
    json!({ "title": title, "kind": kind, "edit": { "changes": { &document.uri: Vec::from_iter(edits) } } })
}

pub fn completion(document: &Document, asked: Cursor) -> Option<CompletionList> {
    let found = document.open_file()?.completions_at(document.lines.offset(asked.position));
    let range = document.lines.range(found.span);
    let kind =
        if found.are_keys { CompletionItemKind::PROPERTY } else { CompletionItemKind::VALUE };
    let items = found.items.into_iter().enumerate().map(|(rank, item)| CompletionItem {
        label: item.name,
        kind: Some(kind),
        detail: Some(item.detail).filter(|detail| !detail.is_empty()),
        sort_text: Some(format!("{rank:04}")),
        text_edit: Some(TextEdit::new(range, item.text).into()),
        ..CompletionItem::default()
    });
    // The list goes by what has been typed, so the editor is to ask again after each key.
    Some(CompletionList { is_incomplete: true, items: items.collect() })
}

pub fn definition(document: &Document, asked: Cursor) -> Option<Value> {
    let place = document.open_file()?.definition_at(document.lines.offset(asked.position))?;
    let (text, span) = place.snippet()?;
    let is_here = place.file() == document.file.source.name();
    let uri = if is_here { document.uri.clone() } else { uri_of(Path::new(place.file()?))? };
    Some(json!({ "uri": uri, "range": Lines::new(text.to_owned()).range(span) }))
}

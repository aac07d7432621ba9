//! Findings, fixes, completions and definitions, as the protocol has them.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CompletionItem, CompletionItemKind,
    CompletionList, DiagnosticSeverity, Location, NumberOrString, TextDocumentPositionParams,
    TextEdit, WorkspaceEdit,
};
use spoils::{Diagnostic, Escaped, Fix, Severity};

use super::positions::{Lines, uri_of};
use super::workspace::{Document, Workspace};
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
pub fn actions(workspace: &Workspace<'_>, asked: &CodeActionParams) -> Vec<CodeAction> {
    let Some(document) = workspace.document(&asked.text_document.uri) else { return Vec::new() };
    let start = document.lines.offset(asked.range.start);
    let end = document.lines.offset(asked.range.end);
    let mut actions = Vec::<CodeAction>::new();
    let mut offered = HashSet::new();
    let mut safe_fixes = Vec::new();
    for (finding, fix) in document.findings.iter().filter_map(|it| Some((it, it.fix()?))) {
        let span = span_of(finding);
        if span.start <= end && start <= span.end && offered.insert((fix.span(), title(&fix))) {
            actions.push(CodeAction {
                diagnostics: Some(vec![diagnostic(finding, &document.lines)]),
                is_preferred: Some(fix.is_safe()),
                ..action(title(&fix), CodeActionKind::QUICKFIX, &[&fix], document)
            });
        }
        if fix.is_safe() {
            safe_fixes.push(fix);
        }
    }

    let only = asked.context.only.as_deref();
    let is_wanted = |kind: &CodeActionKind| {
        only.is_none_or(|only| only.iter().any(|it| kind.as_str().starts_with(it.as_str())))
    };
    let all = Fix::compatible(&safe_fixes);
    // Unless it is asked for, as on saving, it comes only where it does more than the fix at hand.
    let is_offered =
        if only.is_some() { !all.is_empty() } else { all.len() > 1 && !actions.is_empty() };
    if is_offered {
        let title = "Make all safe fixes in this file".to_owned();
        actions.push(action(title, CodeActionKind::SOURCE_FIX_ALL, &all, document));
    }
    actions.retain(|action| action.kind.as_ref().is_some_and(is_wanted));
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

fn action(title: String, kind: CodeActionKind, fixes: &[&Fix], document: &Document) -> CodeAction {
    let edits = fixes.iter().map(|fix| TextEdit::new(document.lines.range(fix.span()), fix.text()));
    let edit = WorkspaceEdit::new(HashMap::from([(document.uri.clone(), edits.collect())]));
    CodeAction { title, kind: Some(kind), edit: Some(edit), ..CodeAction::default() }
}

pub fn completion(
    workspace: &Workspace<'_>,
    asked: &TextDocumentPositionParams,
) -> Option<CompletionList> {
    let document = workspace.document(&asked.text_document.uri)?;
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

pub fn definition(
    workspace: &Workspace<'_>,
    asked: &TextDocumentPositionParams,
) -> Option<Location> {
    let document = workspace.document(&asked.text_document.uri)?;
    let place = document.open_file()?.definition_at(document.lines.offset(asked.position))?;
    let (text, span) = place.snippet()?;
    let is_here = place.file() == document.file.source.name();
    let uri = if is_here { document.uri.clone() } else { uri_of(Path::new(place.file()?))? };
    Some(Location::new(uri, Lines::new(text.to_owned()).range(span)))
}

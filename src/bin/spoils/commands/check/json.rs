//! Findings for scripts.

use std::io::{self, Write};

use serde::Serialize;
use spoils::{Diagnostic, Fix};

use crate::output::{self, findings};

#[derive(Serialize)]
struct Line<'a> {
    severity: String,
    code: &'a str,
    file: Option<&'a str>,
    line: Option<usize>,
    column: Option<usize>,
    message: String,
    path: &'a str,
    help: Option<&'a str>,
    owner: Option<&'a str>,
    fix: Option<FixFields>,
}

#[derive(Serialize)]
struct FixFields {
    span: Span,
    text: String,
    safe: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Span {
    start: usize,
    end: usize,
    line: Option<usize>,
    column: Option<usize>,
    end_line: Option<usize>,
    end_column: Option<usize>,
}

pub fn write(out: &mut dyn Write, found: &[Diagnostic]) -> io::Result<()> {
    for finding in found {
        let location = finding.location();
        let line = Line {
            severity: finding.severity().to_string(),
            code: finding.code().as_str(),
            file: location.file(),
            line: location.line(),
            column: location.column(),
            message: findings::with_help(finding),
            path: location.path(),
            help: finding.help(),
            owner: finding.owner(),
            fix: finding.fix().as_ref().map(fields),
        };
        output::json::line(out, &line)?;
    }
    Ok(())
}

fn fields(fix: &Fix) -> FixFields {
    let start = fix.location();
    let end = start.end();
    let span = Span {
        start: fix.span().start,
        end: fix.span().end,
        line: start.line(),
        column: start.column(),
        end_line: end.line(),
        end_column: end.column(),
    };
    FixFields { span, text: fix.text(), safe: fix.is_safe() }
}

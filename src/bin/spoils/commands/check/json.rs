//! Findings for scripts.

use std::io::{self, Write};

use spoils::{Diagnostic, Fix};

use crate::output::{Object, findings};

pub fn write(out: &mut dyn Write, found: &[Diagnostic]) -> io::Result<()> {
    for finding in found {
        let location = finding.location();
        Object::new()
            .with("severity", finding.severity().to_string())
            .with("code", finding.code().as_str())
            .with("file", location.file())
            .with("line", location.line())
            .with("column", location.column())
            .with("message", findings::with_help(finding))
            .with("path", location.path())
            .with("help", finding.help())
            .with("owner", finding.owner())
            .with("fix", finding.fix().map(describe))
            .write(out)?;
    }
    Ok(())
}

fn describe(fix: Fix) -> Object {
    let start = fix.location();
    let end = start.end();
    let span = Object::new()
        .with("start", fix.span().start)
        .with("end", fix.span().end)
        .with("line", start.line())
        .with("column", start.column())
        .with("endLine", end.line())
        .with("endColumn", end.column());
    Object::new().with("span", span).with("text", fix.text()).with("safe", fix.is_safe())
}

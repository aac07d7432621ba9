//! Character classes. Case is spelt out, because Rust's `(?i)` folds more than ASCII.

use std::fmt::Write;

use super::broken;
use super::scanner::{Escape, Scanner, Token};
use crate::diagnostic::Diagnostic;

const MOST_NESTED_CLASSES: usize = 32;

pub(super) fn write_literal(out: &mut String, c: char, ignore_case: bool) {
    if ignore_case && c.is_ascii_alphabetic() {
        out.extend(['[', c.to_ascii_lowercase(), c.to_ascii_uppercase(), ']']);
    } else {
        let _ = write!(out, "\\x{{{:X}}}", u32::from(c));
    }
}

fn write_range(out: &mut String, first: char, last: char, ignore_case: bool) {
    let mut write = |first: u32, last: u32| *out += &format!("\\x{{{first:X}}}-\\x{{{last:X}}}");
    write(first.into(), last.into());
    for (least, most) in [('a', 'z'), ('A', 'Z')] {
        let first = first.max(least);
        let last = last.min(most);
        if ignore_case && first <= last {
            // One bit tells an ASCII letter from its other case.
            write(u32::from(first) ^ 0x20, u32::from(last) ^ 0x20);
        }
    }
}

/// Translates a class whose `[` has been read.
pub(super) fn translate(
    scanner: &mut Scanner,
    ignore_case: bool,
    depth: usize,
) -> Result<String, Diagnostic> {
    if depth > MOST_NESTED_CLASSES {
        return Err(broken(format!("classes nest past the limit of {MOST_NESTED_CLASSES}")));
    }
    let mut out = String::from(if scanner.eat('^') { "[^" } else { "[" });
    let mut has_members = false;
    loop {
        if has_members && scanner.eat(']') {
            return Ok(out + "]");
        }
        if scanner.peek(0) == Some('&') && scanner.peek(1) == Some('&') {
            scanner.position += 2;
            if !has_members || matches!(scanner.peek(0), Some(']' | '&')) {
                return Err(broken("`&&` has nothing on one side"));
            }
            out.push_str("&&");
        }
        has_members = true;
        if scanner.eat('[') {
            out += &translate(scanner, ignore_case, depth + 1)?;
            continue;
        }
        match member(scanner, ignore_case)? {
            Escape::Class(class) => out += &class,
            Escape::Literal(first) => {
                let is_range = !matches!(scanner.peek(1), Some('[' | ']')) && scanner.eat('-');
                let end =
                    if is_range { member(scanner, ignore_case)? } else { Escape::Literal(first) };
                match end {
                    Escape::Literal(last) if first <= last => {
                        write_range(&mut out, first, last, ignore_case)
                    }
                    _ => return Err(broken(format!("the range from `{first}` is not valid"))),
                }
            }
        }
    }
}

fn member(scanner: &mut Scanner, ignore_case: bool) -> Result<Escape, Diagnostic> {
    match scanner.next() {
        Some(Token::Plain('\\')) => scanner.escape(ignore_case),
        Some(Token::Plain(c) | Token::Quoted(c)) => Ok(Escape::Literal(c)),
        None => Err(broken("a `[` is never closed")),
    }
}

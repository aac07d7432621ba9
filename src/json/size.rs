//! Refusing a text of too many values before any memory is spent on them.

use std::ops::Range;

use jsonc_parser::Scanner;
use jsonc_parser::tokens::Token;

use crate::diagnostic::{Code, Diagnostic};
use crate::limits::{JSON_OBJECTS, JSON_VALUES};

/// Fails with the first token past a limit. Broken syntax is left to the parser.
pub(super) fn check(json: &str) -> Result<(), (Diagnostic, Range<usize>)> {
    if json.len() <= JSON_VALUES && json.matches('{').count() <= JSON_OBJECTS {
        return Ok(());
    }
    let mut scanner = Scanner::new(json, &Default::default());
    let mut objects = 0;
    let mut values = 0;
    while let Ok(Some(token)) = scanner.scan() {
        match token {
            Token::Comma | Token::Colon | Token::CloseBrace | Token::CloseBracket => continue,
            Token::CommentLine(_) | Token::CommentBlock(_) => continue,
            Token::OpenBrace => objects += 1,
            _ => {}
        }
        values += 1;
        let limit = if objects > JSON_OBJECTS {
            format!("{JSON_OBJECTS} objects")
        } else if values > JSON_VALUES {
            format!("{JSON_VALUES} keys and values")
        } else {
            continue;
        };
        let fault =
            Diagnostic::error(Code::Limit, format!("the text is over the limit of {limit}"));
        return Err((fault, scanner.token_start()..scanner.token_end()));
    }
    Ok(())
}

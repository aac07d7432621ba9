//! Refusing a text of too many values before any memory is spent on them.

use std::ops::Range;

use jsonc_parser::Scanner;
use jsonc_parser::tokens::Token;

use crate::diagnostic::Diagnostic;
use crate::limits::{JSON_OBJECTS, JSON_VALUES};

/// Fails with the first token past a limit. Broken syntax is left to the parser.
pub(super) fn check(json: &str) -> Result<(), (Diagnostic, Range<usize>)> {
    if json.len() <= JSON_VALUES && json.matches('{').count() <= JSON_OBJECTS {
        return Ok(());
    }
    let mut scanner = Scanner::new(json, &Default::default());
    let mut size = Size::default();
    while let Ok(Some(token)) = scanner.scan() {
        match token {
            Token::Comma | Token::Colon | Token::CloseBrace | Token::CloseBracket => continue,
            Token::CommentLine(_) | Token::CommentBlock(_) => continue,
            Token::OpenBrace => size.objects += 1,
            _ => {}
        }
        size.values += 1;
        size.check().map_err(|fault| (fault, scanner.token_start()..scanner.token_end()))?;
    }
    Ok(())
}

/// What a text has held so far, in any format.
#[derive(Default)]
pub(super) struct Size {
    pub(super) objects: usize,
    /// Keys count as values.
    pub(super) values: usize,
}

impl Size {
    pub(super) fn check(&self) -> Result<(), Diagnostic> {
        if self.objects > JSON_OBJECTS {
            return Err(Diagnostic::over_limit("the text", JSON_OBJECTS, "objects"));
        }
        if self.values > JSON_VALUES {
            return Err(Diagnostic::over_limit("the text", JSON_VALUES, "keys and values"));
        }
        Ok(())
    }
}

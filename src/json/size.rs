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
    let mut tally = Tally::default();
    while let Ok(Some(token)) = scanner.scan() {
        match token {
            Token::Comma | Token::Colon | Token::CloseBrace | Token::CloseBracket => continue,
            Token::CommentLine(_) | Token::CommentBlock(_) => continue,
            Token::OpenBrace => tally.add_objects(1),
            _ => {}
        }
        tally.add_value();
        tally.check().map_err(|fault| (fault, scanner.token_start()..scanner.token_end()))?;
    }
    Ok(())
}

/// What a text has held so far, in any format.
#[derive(Default)]
pub(super) struct Tally {
    objects: usize,
    values: usize,
}

impl Tally {
    pub(super) fn add_objects(&mut self, count: usize) {
        self.objects += count;
    }

    /// Counts a key or a value.
    pub(super) fn add_value(&mut self) {
        self.values += 1;
    }

    pub(super) fn check(&self) -> Result<(), Diagnostic> {
        let limit = if self.objects > JSON_OBJECTS {
            format!("{JSON_OBJECTS} objects")
        } else if self.values > JSON_VALUES {
            format!("{JSON_VALUES} keys and values")
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(Code::Limit, format!("the text is over the limit of {limit}")))
    }
}

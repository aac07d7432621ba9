//! A Java pattern's characters, with `\Q...\E` resolved, and its escapes.

use super::{broken, unsupported};
use crate::diagnostic::Diagnostic;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token {
    Plain(char),
    Quoted(char),
}

/// What an escape means both inside a class and outside one.
pub(super) enum Escape {
    Literal(char),
    /// A bracketed class in Rust's syntax.
    Class(String),
}

pub(super) struct Scanner {
    /// Each with its offset in the pattern.
    tokens: Vec<(usize, Token)>,
    pub(super) position: usize,
}

impl Scanner {
    pub(super) fn new(source: &str) -> Self {
        let mut tokens = Vec::new();
        let mut chars = source.char_indices().peekable();
        let mut quoting = false;
        while let Some((at, c)) = chars.next() {
            match (c, quoting) {
                ('\\', true) if chars.next_if_eq(&(at + 1, 'E')).is_some() => quoting = false,
                (_, true) => tokens.push((at, Token::Quoted(c))),
                ('\\', false) if chars.next_if_eq(&(at + 1, 'Q')).is_some() => quoting = true,
                ('\\', false) => {
                    // The escaped character goes along, so that `\\Q` starts no quote.
                    tokens.push((at, Token::Plain(c)));
                    tokens.extend(chars.next().map(|(at, c)| (at, Token::Plain(c))));
                }
                (_, false) => tokens.push((at, Token::Plain(c))),
            }
        }
        Self { tokens, position: 0 }
    }

    pub(super) fn next(&mut self) -> Option<Token> {
        let (_, token) = *self.tokens.get(self.position)?;
        self.position += 1;
        Some(token)
    }

    /// Where the token that was read last starts in the pattern.
    pub(super) fn last_offset(&self) -> usize {
        self.tokens[self.position - 1].0
    }

    /// The unquoted character `ahead` places on.
    pub(super) fn peek(&self, ahead: usize) -> Option<char> {
        match self.tokens.get(self.position + ahead)?.1 {
            Token::Plain(c) => Some(c),
            Token::Quoted(_) => None,
        }
    }

    pub(super) fn eat_if(&mut self, wanted: impl Fn(char) -> bool) -> Option<char> {
        let next = self.peek(0).filter(|&c| wanted(c))?;
        self.position += 1;
        Some(next)
    }

    pub(super) fn eat(&mut self, wanted: char) -> bool {
        self.eat_if(|c| c == wanted).is_some()
    }

    pub(super) fn eat_up_to(&mut self, most: usize, wanted: impl Fn(char) -> bool) -> String {
        std::iter::from_fn(|| self.eat_if(&wanted)).take(most).collect()
    }

    /// The text up to `end`, which is consumed.
    pub(super) fn eat_through(&mut self, end: char) -> Result<String, Diagnostic> {
        let text = self.eat_up_to(usize::MAX, |c| c != end);
        if !self.eat(end) {
            return Err(broken(format!("a `{end}` is missing")));
        }
        Ok(text)
    }

    /// Reads what follows a backslash.
    pub(super) fn escape(&mut self, ignore_case: bool) -> Result<Escape, Diagnostic> {
        let letter = self.eat_if(|_| true).ok_or_else(|| broken("it ends with a backslash"))?;
        let members = match letter.to_ascii_lowercase() {
            'd' => "0-9".to_owned(),
            'w' => "0-9A-Za-z_".to_owned(),
            's' => r"\x09-\x0D\x20".to_owned(),
            'h' => {
                r"\x09\x20\xA0\x{1680}\x{180E}\x{2000}-\x{200A}\x{202F}\x{205F}\x{3000}".to_owned()
            }
            'v' => r"\x0A-\x0D\x85\x{2028}\x{2029}".to_owned(),
            'p' => self.property(ignore_case)?,
            _ => return self.literal(letter).map(Escape::Literal),
        };
        let negation = if letter.is_ascii_uppercase() { "^" } else { "" };
        Ok(Escape::Class(format!("[{negation}{members}]")))
    }

    fn literal(&mut self, letter: char) -> Result<char, Diagnostic> {
        let number = |digits: String, least: usize, radix| {
            u32::from_str_radix(&digits, radix)
                .ok()
                .filter(|_| digits.len() >= least && !digits.starts_with('+'))
        };
        let is_hex = |c: char| c.is_ascii_hexdigit();
        let code = match letter {
            't' => Some(0x09),
            'n' => Some(0x0a),
            'r' => Some(0x0d),
            'f' => Some(0x0c),
            'a' => Some(0x07),
            'e' => Some(0x1b),
            'c' => self.eat_if(|_| true).map(|c| u32::from(c) ^ 0x40),
            'u' => number(self.eat_up_to(4, is_hex), 4, 16),
            'x' if self.eat('{') => number(self.eat_through('}')?, 1, 16),
            'x' => number(self.eat_up_to(2, is_hex), 2, 16),
            '0' => {
                let most = if self.peek(0).is_some_and(|first| first <= '3') { 3 } else { 2 };
                number(self.eat_up_to(most, |c| c.is_digit(8)), 1, 8)
            }
            'G' | 'N' | 'X' => return Err(unsupported(&format!("\\{letter}"))),
            _ if letter.is_ascii_alphanumeric() => None,
            _ => return Ok(letter),
        };
        code.and_then(char::from_u32)
            .ok_or_else(|| broken(format!("`\\{letter}` is not a valid escape here")))
    }

    /// The members of `\p{...}`.
    fn property(&mut self, ignore_case: bool) -> Result<String, Diagnostic> {
        let name = if self.eat('{') { self.eat_through('}')? } else { self.eat_up_to(1, |_| true) };
        let category = name.strip_prefix("Is").unwrap_or(&name);
        Ok(match (name.as_str(), category.as_bytes()) {
            ("Lower" | "Upper", _) if ignore_case => "[:alpha:]".to_owned(),
            (
                "Lower" | "Upper" | "ASCII" | "Alpha" | "Digit" | "Alnum" | "Punct" | "Graph"
                | "Print" | "Blank" | "Cntrl" | "XDigit" | "Space",
                _,
            ) => format!("[:{}:]", name.to_lowercase()),
            (_, b"Lu" | b"Ll" | b"Lt") if ignore_case => r"\p{Lu}\p{Ll}\p{Lt}".to_owned(),
            (_, [b'A'..=b'Z'] | [b'A'..=b'Z', b'a'..=b'z']) => format!(r"\p{{gc={category}}}"),
            _ => return Err(unsupported(&format!("\\p{{{name}}}"))),
        })
    }
}

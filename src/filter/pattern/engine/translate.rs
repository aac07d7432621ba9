//! From Java's pattern syntax to Rust's. Nothing is passed through unread, so no construct can
//! take on the meaning that Rust gives it.

use super::scanner::{Escape, Scanner, Token};
use super::{broken, class, unsupported};
use crate::diagnostic::{Code, Diagnostic, Edit, Remedy};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    Linear,
    Backtracking,
}

pub(super) struct Translation {
    pub(super) regex: String,
    /// The first construct that the linear engine cannot run.
    pub(super) needs_backtracking: Option<&'static str>,
    pub(super) warnings: Vec<Diagnostic>,
}

#[derive(Clone, Copy)]
struct Flags {
    ignore_case: bool,
    dot_all: bool,
    multi_line: bool,
}

/// What was last written, as far as a repetition cares.
#[derive(Clone, Copy)]
enum Last {
    Nothing,
    /// Something that can be repeated, which starts at this offset of the output.
    Atom(usize),
    Repetition,
}

struct Translator {
    scanner: Scanner,
    dialect: Dialect,
    out: Translation,
    flags: Flags,
    last: Last,
    /// For each open group, where it starts and the flags outside it.
    open: Vec<(usize, Flags)>,
    /// The name of each capturing group so far.
    captures: Vec<Option<String>>,
    previous_literal: Option<char>,
    has_bare_opening_brace: bool,
    /// The edits that escape each bare brace, and make each backspace a word boundary.
    repairs: Vec<Edit>,
}

pub(super) fn translate(source: &str, dialect: Dialect) -> Result<Translation, Diagnostic> {
    let mut translator = Translator {
        scanner: Scanner::new(source),
        dialect,
        out: Translation { regex: String::new(), needs_backtracking: None, warnings: Vec::new() },
        flags: Flags { ignore_case: true, dot_all: true, multi_line: false },
        last: Last::Nothing,
        open: Vec::new(),
        captures: Vec::new(),
        previous_literal: None,
        has_bare_opening_brace: false,
        repairs: Vec::new(),
    };
    while let Some(token) = translator.scanner.next() {
        translator.token(token)?;
    }
    if !translator.open.is_empty() {
        return Err(broken("a `(` is never closed"));
    }
    if source.contains('\u{8}') {
        translator.warn(BACKSPACE, r"for a word boundary, write `\\b` in JSON");
    }
    translator.offer_repairs(source);
    Ok(translator.out)
}

const BACKSPACE: &str = "the pattern holds a backspace character, which no card's text has";
const BARE_CLOSING_BRACE: &str = "the pattern has a bare `}`, which Forge refuses on Android";
const BARE_BRACE: &str = "the pattern has a bare brace, taken here as plain text; \
                          Forge drops such a filter and matches every card";
const ESCAPE_BRACES: &str = r"escape the braces, as in `\\{T\\}`";

impl Translator {
    fn token(&mut self, token: Token) -> Result<(), Diagnostic> {
        let previous_literal = self.previous_literal.take();
        match token {
            Token::Plain('\\') => self.escape()?,
            Token::Plain('(') => self.open_group()?,
            Token::Plain(')') => {
                let (start, flags) =
                    self.open.pop().ok_or_else(|| broken("a `)` closes nothing"))?;
                self.out.regex.push(')');
                self.flags = flags;
                self.last = Last::Atom(start);
            }
            Token::Plain('[') => {
                let class = class::translate(&mut self.scanner, self.flags.ignore_case, 1)?;
                self.atom(&class);
            }
            Token::Plain('|') => self.structure("|"),
            Token::Plain('.') if self.flags.dot_all => self.atom("(?s:.)"),
            Token::Plain('.') => self.atom(r"[^\n\r\x85\x{2028}\x{2029}]"),
            Token::Plain('^') => self.atom(if self.flags.multi_line { "(?m:^)" } else { r"\A" }),
            Token::Plain('$') => self.atom(if self.flags.multi_line { "(?m:$)" } else { r"\z" }),
            Token::Plain(repetition @ ('*' | '+' | '?')) => self.repeat(&repetition.to_string())?,
            Token::Plain('{') => self.opening_brace(previous_literal)?,
            Token::Plain('}') => {
                if !self.has_bare_opening_brace {
                    self.warn(BARE_CLOSING_BRACE, ESCAPE_BRACES);
                }
                self.repair(r"\}");
                self.literal('}');
            }
            Token::Plain('\u{8}') => {
                self.repair(r"\b");
                self.literal('\u{8}');
            }
            Token::Plain(c) | Token::Quoted(c) => self.literal(c),
        }
        Ok(())
    }

    fn opening_brace(&mut self, previous_literal: Option<char>) -> Result<(), Diagnostic> {
        let start = self.scanner.position;
        let is_digit = |c: char| c.is_ascii_digit();
        let least = self.scanner.eat_up_to(usize::MAX, is_digit);
        let comma = if self.scanner.eat(',') { "," } else { "" };
        let most = self.scanner.eat_up_to(usize::MAX, is_digit);
        // After one bare symbol Java has given up, so the `{2}` of `{R}{2}` is a symbol too.
        let follows_symbol = self.has_bare_opening_brace && previous_literal == Some('}');
        let can_repeat = !matches!(self.last, Last::Nothing) && !follows_symbol;
        if can_repeat && !least.is_empty() && self.scanner.eat('}') {
            if previous_literal == Some(' ') && comma.is_empty() {
                let message =
                    format!("`{{{least}}}` repeats the space before it, and is no mana symbol");
                self.warn(&message, ESCAPE_BRACES);
            }
            return self.repeat(&format!("{{{least}{comma}{most}}}"));
        }
        self.scanner.position = start;
        self.has_bare_opening_brace = true;
        self.warn(BARE_BRACE, ESCAPE_BRACES);
        self.repair(r"\{");
        self.literal('{');
        Ok(())
    }

    fn repeat(&mut self, repetition: &str) -> Result<(), Diagnostic> {
        let start = match self.last {
            Last::Atom(start) => start,
            Last::Nothing => {
                let help = format!(r"for the character itself, write `\\{repetition}`");
                return Err(broken(format!("`{repetition}` has nothing to repeat")).with_help(help));
            }
            Last::Repetition => return Err(broken(format!("`{repetition}` repeats a repetition"))),
        };
        self.out.regex.push_str(repetition);
        if self.scanner.eat('?') {
            self.out.regex.push('?');
        } else if self.scanner.eat('+') {
            self.needs_backtracking("a possessive repetition");
            self.out.regex.insert_str(start, "(?>");
            self.out.regex.push(')');
        }
        self.last = Last::Repetition;
        Ok(())
    }

    fn open_group(&mut self) -> Result<(), Diagnostic> {
        let group = (self.out.regex.len(), self.flags);
        let opening = if !self.scanner.eat('?') {
            self.captures.push(None);
            "(".to_owned()
        } else if let Some(kind) = self.scanner.eat_if(|c| "=!>".contains(c)) {
            self.needs_backtracking(if kind == '>' { "an atomic group" } else { "look-ahead" });
            format!("(?{kind}")
        } else if !self.scanner.eat('<') {
            self.inline_flags()?;
            if self.scanner.eat(')') {
                self.last = Last::Nothing;
                return Ok(());
            }
            if !self.scanner.eat(':') {
                return Err(broken("a `(?` starts no known group"));
            }
            "(?:".to_owned()
        } else if let Some(kind) = self.scanner.eat_if(|c| "=!".contains(c)) {
            self.needs_backtracking("look-behind");
            format!("(?<{kind}")
        } else {
            let name = self.scanner.eat_through('>')?;
            let is_word = name.starts_with(char::is_alphabetic)
                && name.chars().all(|c| c.is_ascii_alphanumeric());
            if !is_word || self.captures.iter().flatten().any(|other| *other == name) {
                return Err(broken(format!("`{name}` cannot name this group")));
            }
            self.captures.push(Some(name));
            "(".to_owned()
        };
        self.open.push(group);
        self.structure(&opening);
        Ok(())
    }

    fn inline_flags(&mut self) -> Result<(), Diagnostic> {
        let mut turns_on = true;
        while let Some(flag) = self.scanner.eat_if(|c| "-ismdxuUc".contains(c)) {
            match flag {
                '-' if turns_on => turns_on = false,
                'i' => self.flags.ignore_case = turns_on,
                's' => self.flags.dot_all = turns_on,
                'm' => self.flags.multi_line = turns_on,
                _ => return Err(unsupported(&format!("(?{flag})"))),
            }
        }
        Ok(())
    }

    fn escape(&mut self) -> Result<(), Diagnostic> {
        match self.scanner.eat_if(|c| "bBAzZRk123456789".contains(c)) {
            Some('b') if self.scanner.peek(0) == Some('{') && self.scanner.peek(1) == Some('g') => {
                return Err(unsupported(r"\b{g}"));
            }
            Some(letter @ ('b' | 'B')) => self.atom(&word_boundary(letter, self.dialect)),
            Some('A') => self.atom(r"\A"),
            // Texts are indexed without a final line break, so these two are one.
            Some('z' | 'Z') => self.atom(r"\z"),
            Some('R') => self.atom(r"(?:\r\n|[\n-\r\x85\x{2028}\x{2029}])"),
            Some('k') => {
                if !self.scanner.eat('<') {
                    return self.back_reference(None);
                }
                let name = Some(self.scanner.eat_through('>')?);
                let position = self.captures.iter().position(|group| *group == name);
                self.back_reference(position.map(|position| position + 1))?;
            }
            Some(digit) => {
                // As in Java, further digits count for as long as there is such a group.
                let mut group = digit as usize - '0' as usize;
                let longer =
                    |group: usize, next: char| Some(group * 10 + next.to_digit(10)? as usize);
                while let Some(next) = self.scanner.peek(0).and_then(|next| longer(group, next))
                    && next <= self.captures.len()
                {
                    group = next;
                    self.scanner.position += 1;
                }
                self.back_reference(Some(group).filter(|&group| group <= self.captures.len()))?;
            }
            None => match self.scanner.escape(self.flags.ignore_case)? {
                Escape::Literal(c) => self.literal(c),
                Escape::Class(class) => self.atom(&class),
            },
        }
        Ok(())
    }

    fn back_reference(&mut self, group: Option<usize>) -> Result<(), Diagnostic> {
        let group = group.ok_or_else(|| broken("a back-reference names no earlier group"))?;
        self.needs_backtracking("a back-reference");
        self.atom(&format!(r"(?{}:\{group})", if self.flags.ignore_case { "i" } else { "" }));
        Ok(())
    }

    fn literal(&mut self, c: char) {
        self.last = Last::Atom(self.out.regex.len());
        self.previous_literal = Some(c);
        class::write_literal(&mut self.out.regex, c, self.flags.ignore_case);
    }

    fn atom(&mut self, regex: &str) {
        self.last = Last::Atom(self.out.regex.len());
        self.out.regex.push_str(regex);
    }

    fn structure(&mut self, regex: &str) {
        self.last = Last::Nothing;
        self.out.regex.push_str(regex);
    }

    fn needs_backtracking(&mut self, construct: &'static str) {
        self.out.needs_backtracking.get_or_insert(construct);
    }

    /// Notes what should stand in place of the one-byte token that was just read.
    fn repair(&mut self, text: &str) {
        let at = self.scanner.last_offset();
        self.repairs.push((at..at + 1, text.to_owned()));
    }

    /// Gives each warning that the repairs mend the one fix that makes them all. A backspace in a
    /// class or a quote has no repair, since `\b` would be no boundary there.
    fn offer_repairs(&mut self, source: &str) {
        let mends_backspace = self.repairs.iter().any(|(_, text)| text == r"\b");
        for warning in &mut self.out.warnings {
            let message = warning.message();
            let is_brace = [BARE_BRACE, BARE_CLOSING_BRACE].contains(&message);
            if is_brace || (message == BACKSPACE && mends_backspace) {
                *warning = warning.clone().with_remedy(Remedy::edit(source, self.repairs.clone()));
            }
        }
    }

    fn warn(&mut self, message: &str, help: &str) {
        let warning = Diagnostic::warning(Code::Pattern, message).with_help(help);
        if !self.out.warnings.contains(&warning) {
            self.out.warnings.push(warning);
        }
    }
}

/// `\b` or `\B`, between ASCII word characters and all others.
fn word_boundary(letter: char, dialect: Dialect) -> String {
    if dialect == Dialect::Linear {
        return format!(r"(?-u:\{letter})");
    }
    let (after_word, after_other) = if letter == 'b' { ('!', '=') } else { ('=', '!') };
    let word = "[0-9A-Za-z_]";
    format!("(?:(?<={word})(?{after_word}{word})|(?<!{word})(?{after_other}{word}))")
}

//! From a formula's text to its tree, by recursive descent.
//!
//! There is a method for each level of precedence, from the loosest: `or`, `and`, `not`,
//! comparisons, sums, products, signs, and operands. Each reads its operands with the next.

use std::ops::Range;

use super::expression::{Binary, Expression, Unary};
use super::{ChanceTerm, FactUse, Function, Number, Whose};
use crate::diagnostic::{Code, Diagnostic};
use crate::limits::{FORMULA_BYTES, FORMULA_DEPTH, VARIABLE};

pub(crate) const FUNCTIONS: [&str; 13] = [
    "min", "max", "floor", "ceil", "round", "abs", "clamp", "if", "mod", "pow", "sqrt", "uniform",
    "binomial",
];
const LOGIC: [&str; 3] = ["not", "and", "or"];
/// Longer signs come before those that they start with.
const COMPARISONS: [(&str, Binary); 6] = [
    ("<=", Binary::AtMost),
    (">=", Binary::AtLeast),
    ("==", Binary::Equal),
    ("!=", Binary::Unequal),
    ("<", Binary::Less),
    (">", Binary::Greater),
];
/// What other languages write, and what to write here.
const HABITS: [(&str, &str); 9] = [
    ("&", "write `and`"),
    ("|", "write `or`"),
    ("!", "write `not`"),
    ("=", "write `==` to compare, or use the entry's `set` to store"),
    ("?", "write `if(test, then, else)`"),
    ("%", "`%` follows a number; for a remainder, write `mod(a, b)`"),
    ("^", "write `pow(x, n)`"),
    ("×", "write `*`"),
    (",", "write decimals with a point"),
];

/// What is wrong with a formula, and at which of its bytes.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub(crate) finding: Diagnostic,
    pub(crate) span: Range<usize>,
}

/// What the names in a formula stand for.
#[derive(Clone, Copy)]
pub(super) struct Names<'a> {
    /// Gives the variable or the number of a name, or the error that there is none.
    pub(super) plain: &'a dyn Fn(&str) -> Result<Expression, Diagnostic>,
    /// Gives the slot of `item.NAME` or `owner.NAME`.
    pub(super) fact: &'a dyn Fn(Whose, &str) -> usize,
}
type Parsed = Result<Expression, Fault>;

pub(super) fn parse(text: &str, names: Names<'_>) -> Parsed {
    if text.len() > FORMULA_BYTES {
        let finding = Diagnostic::over_limit("the formula", FORMULA_BYTES, "bytes");
        return Err(Fault { finding, span: 0..text.len() });
    }
    let mut parser = Parser { text, position: 0, depth: 0, names };
    let expression = parser.or()?;
    if !parser.rest().is_empty() {
        return Err(parser.unexpected("an operator"));
    }
    Ok(expression)
}

/// Whether a formula could read a variable of this name. A function's name will do, since only a call
/// has brackets after it.
pub(crate) fn is_variable_name(name: &str) -> bool {
    !name.is_empty() && word_at(name) == name && !LOGIC.contains(&name)
}

/// The word that `text` starts with, if any.
fn word_at(text: &str) -> &str {
    if !text.starts_with(|c: char| c.is_alphabetic() || c == '_') {
        return "";
    }
    let after = text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
    &text[..text.len() - after.len()]
}

fn unary(operator: Unary, operand: Expression) -> Expression {
    Expression::Unary(operator, Box::new(operand))
}

fn binary(operator: Binary, left: Expression, right: Expression) -> Expression {
    Expression::Binary(operator, Box::new([left, right]))
}

fn constant(holds: bool) -> Expression {
    Expression::Number(holds.into())
}

/// 1 if `test` is true, and otherwise 0.
fn truth(test: Expression) -> Expression {
    binary(Binary::Unequal, test, constant(false))
}

struct Parser<'a> {
    text: &'a str,
    position: usize,
    /// The brackets, calls and signs that are open.
    depth: usize,
    names: Names<'a>,
}

impl<'a> Parser<'a> {
    fn or(&mut self) -> Parsed {
        let mut left = self.and()?;
        while self.eat_word("or") {
            left = Expression::If(Box::new([left, constant(true), truth(self.and()?)]));
        }
        Ok(left)
    }

    fn and(&mut self) -> Parsed {
        let mut left = self.not()?;
        while self.eat_word("and") {
            left = Expression::If(Box::new([left, truth(self.not()?), constant(false)]));
        }
        Ok(left)
    }

    fn not(&mut self) -> Parsed {
        if self.eat_word("not") {
            return Ok(unary(Unary::Not, self.nested(Self::not)?));
        }
        self.comparison()
    }

    fn comparison(&mut self) -> Parsed {
        let left = self.sum()?;
        let Some(operator) = self.eat_comparison() else { return Ok(left) };
        let right = self.sum()?;
        let start = self.next_position();
        if self.eat_comparison().is_some() {
            let finding = broken("comparisons cannot be chained");
            let finding = finding.with_help("join them with `and`, as in `1 < x and x < 5`");
            return Err(Fault { finding, span: start..self.position });
        }
        Ok(binary(operator, left, right))
    }

    fn sum(&mut self) -> Parsed {
        let mut left = self.product()?;
        loop {
            if self.eat("+") {
                left = binary(Binary::Add, left, self.product()?);
            } else if self.eat("-") {
                left = binary(Binary::Subtract, left, self.product()?);
            } else {
                return Ok(left);
            }
        }
    }

    fn product(&mut self) -> Parsed {
        let mut left = self.signed()?;
        loop {
            if self.eat("*") {
                left = binary(Binary::Multiply, left, self.signed()?);
            } else if self.eat("/") {
                let sign = self.position - 1..self.position;
                left = Expression::Division(Box::new([left, self.signed()?]), sign);
            } else {
                return Ok(left);
            }
        }
    }

    fn signed(&mut self) -> Parsed {
        if self.eat("-") {
            return Ok(unary(Unary::Negate, self.nested(Self::signed)?));
        }
        if self.eat("+") {
            return self.nested(Self::signed);
        }
        self.operand()
    }

    fn operand(&mut self) -> Parsed {
        if self.eat("(") {
            let inner = self.nested(Self::or)?;
            self.close("`)`")?;
            return Ok(inner);
        }
        if self.rest().starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            return self.dice().unwrap_or_else(|| self.number());
        }
        let name = word_at(self.rest());
        if name.is_empty() || LOGIC.contains(&name) {
            return Err(self.unexpected("a number, a variable or `(`"));
        }
        let span = self.position..self.position + name.len();
        self.position = span.end;
        if self.eat("(") {
            return self.call(name, span);
        }
        if let Some(whose) = Whose::named(name)
            && self.eat(".")
        {
            return self.fact(whose, span.start);
        }
        (self.names.plain)(name).map_err(|finding| Fault { finding, span })
    }

    /// The name after `item.` or `owner.`, which began at `start`.
    fn fact(&mut self, whose: Whose, start: usize) -> Parsed {
        let name = word_at(self.rest());
        if name.is_empty() {
            return Err(
                self.unexpected("the name of a number, a stat, a tag, a rarity or a variant")
            );
        }
        self.position += name.len();
        let slot = (self.names.fact)(whose, name);
        let span = start..self.position;
        Ok(Expression::Fact(Box::new(FactUse { whose, name: name.into(), slot, span })))
    }

    /// Dice such as `2d6`, if they come next.
    fn dice(&mut self) -> Option<Parsed> {
        let rest = self.rest();
        let after_digits = |text: &'a str| text.trim_start_matches(|c: char| c.is_ascii_digit());
        let after = after_digits(after_digits(rest).strip_prefix(['d', 'D'])?);
        let (count, sides) = rest[..rest.len() - after.len()].split_once(['d', 'D'])?;
        let span = self.position..self.position + rest.len() - after.len();
        self.position = span.end;
        let (count, sides) = match (count.parse::<i64>(), sides.parse::<i64>()) {
            _ if sides.trim_start_matches('0').is_empty() => {
                let finding = broken("dice need a number of sides above 0, as in `2d6`");
                return Some(Err(Fault { finding, span }));
            }
            (Ok(count), Ok(sides)) if count.saturating_mul(sides) <= VARIABLE => (count, sides),
            _ => {
                let message = format!("these dice can come to more than the limit of {VARIABLE}");
                return Some(Err(Fault { finding: Diagnostic::error(Code::Limit, message), span }));
            }
        };
        // One die is a `uniform`, which takes the same draw.
        let term = if count == 1 { ChanceTerm::Uniform } else { ChanceTerm::Dice };
        let arguments = [count, sides].map(|it| Expression::Number(Number::whole(it)));
        Some(Ok(Expression::Chance(term, Box::new(arguments), span)))
    }

    fn number(&mut self) -> Parsed {
        let rest = self.rest();
        let after_digits =
            |text: &'a str| text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        let mut after = after_digits(rest);
        if let Some(exponent) = after.strip_prefix(['e', 'E']) {
            after = after_digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent));
        }
        let written = &rest[..rest.len() - after.len()];
        let span = self.position..self.position + written.len();
        self.position = span.end;
        if written.contains("..") {
            let help = "an amount takes `[2, 5]`, or `2..=5` in RON; a stat takes `min` and `max`";
            return Err(Fault { finding: broken("this range is not read").with_help(help), span });
        }
        let Some(mut number) = Number::parse(written) else {
            return Err(Fault { finding: broken(format!("`{written}` is not a number")), span });
        };
        if self.eat("%") {
            number = number * Number::Fraction { numerator: 1, denominator: 100 };
        }
        Ok(Expression::Number(number))
    }

    /// A call whose `(` has been read. `span` is that of its `name`.
    fn call(&mut self, name: &str, span: Range<usize>) -> Parsed {
        if !FUNCTIONS.contains(&name) {
            let finding = broken(format!("there is no function `{name}`"));
            return Err(Fault { finding: finding.expecting(name, &FUNCTIONS), span });
        }
        let mut arguments = vec![self.nested(Self::or)?];
        while self.eat(",") {
            arguments.push(self.nested(Self::or)?);
        }
        self.close("`,` or `)`")?;
        apply(name, arguments, span.clone())
            .map_err(|takes| Fault { finding: broken(format!("`{name}` takes {takes}")), span })
    }

    fn nested(&mut self, read: fn(&mut Self) -> Parsed) -> Parsed {
        if self.depth == FORMULA_DEPTH {
            let message = format!("the formula nests deeper than the limit of {FORMULA_DEPTH}");
            let span = self.position - 1..self.position;
            return Err(Fault { finding: Diagnostic::error(Code::Limit, message), span });
        }
        self.depth += 1;
        let inner = read(self)?;
        self.depth -= 1;
        Ok(inner)
    }

    fn close(&mut self, expected: &str) -> Result<(), Fault> {
        if self.eat(")") { Ok(()) } else { Err(self.unexpected(expected)) }
    }

    fn eat_comparison(&mut self) -> Option<Binary> {
        let (_, operator) = COMPARISONS.into_iter().find(|(sign, _)| self.eat(sign))?;
        Some(operator)
    }

    fn eat_word(&mut self, word: &str) -> bool {
        word_at(self.rest()) == word && self.eat(word)
    }

    fn eat(&mut self, sign: &str) -> bool {
        let is_next = self.rest().starts_with(sign);
        if is_next {
            self.position += sign.len();
        }
        is_next
    }

    /// Passes over spaces, and returns what follows them.
    fn rest(&mut self) -> &'a str {
        &self.text[self.next_position()..]
    }

    fn next_position(&mut self) -> usize {
        self.position = self.text.len() - self.text[self.position..].trim_start().len();
        self.position
    }

    fn unexpected(&mut self, expected: &str) -> Fault {
        let rest = self.rest();
        let Some(next) = rest.chars().next() else {
            let finding = broken(format!("expected {expected}, but the formula ends"));
            return Fault { finding, span: self.position..self.position };
        };
        let found = &rest[..word_at(rest).len().max(next.len_utf8())];
        let mut finding = broken(format!("expected {expected}, found `{found}`"));
        if let Some((_, help)) = HABITS.iter().find(|(habit, _)| *habit == found) {
            finding = finding.with_help(help);
        }
        Fault { finding, span: self.position..self.position + found.len() }
    }
}

/// The call of one of the [`FUNCTIONS`], or what that function takes instead.
fn apply(
    function: &str,
    arguments: Vec<Expression>,
    span: Range<usize>,
) -> Result<Expression, &'static str> {
    match function {
        "floor" | "ceil" | "round" | "abs" | "sqrt" => {
            let [x] = arguments.try_into().map_err(|_| "one number")?;
            let half = Expression::Number(Number::Fraction { numerator: 1, denominator: 2 });
            Ok(match function {
                "floor" => unary(Unary::Floor, x),
                "ceil" => unary(Unary::Negate, unary(Unary::Floor, unary(Unary::Negate, x))),
                "round" => unary(Unary::Floor, binary(Binary::Add, x, half)),
                "abs" => unary(Unary::Abs, x),
                _ => Expression::Call(Function::Sqrt, Box::new([x]), span),
            })
        }
        "mod" => {
            let pair: [_; 2] = arguments.try_into().map_err(|_| "`a` and `b`")?;
            Ok(Expression::Call(Function::Mod, Box::new(pair), span))
        }
        "pow" => {
            let pair: [_; 2] = arguments.try_into().map_err(|_| "`x` and `n`")?;
            if pair[1].is_constant()
                && pair[1].value(&[]).is_ok_and(|n| n.compare(n.floor()).is_ne())
            {
                return Err("a whole `n`; for a root, use `sqrt`");
            }
            Ok(Expression::Call(Function::Pow, Box::new(pair), span))
        }
        "uniform" => {
            let ends: [_; 2] = arguments.try_into().map_err(|_| "the least and the most")?;
            Ok(Expression::Chance(ChanceTerm::Uniform, Box::new(ends), span))
        }
        "binomial" => {
            let pair: [_; 2] =
                arguments.try_into().map_err(|_| "the tries and the chance of each")?;
            Ok(Expression::Chance(ChanceTerm::Binomial, Box::new(pair), span))
        }
        "clamp" => {
            let [x, low, high] = arguments.try_into().map_err(|_| "`x`, `low` and `high`")?;
            Ok(binary(Binary::Min, binary(Binary::Max, x, low), high))
        }
        "if" => Ok(Expression::If(arguments.try_into().map_err(|_| "`test`, `then` and `else`")?)),
        _ => {
            let operator = if function == "min" { Binary::Min } else { Binary::Max };
            let is_enough = arguments.len() >= 2;
            let all = arguments.into_iter().reduce(|left, right| binary(operator, left, right));
            all.filter(|_| is_enough).ok_or("two numbers or more")
        }
    }
}

fn broken(message: impl AsRef<str>) -> Diagnostic {
    Diagnostic::error(Code::Formula, message)
}

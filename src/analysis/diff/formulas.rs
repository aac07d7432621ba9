//! The prints of formulas.

use rustc_hash::FxHashMap;

use super::print::Print;
use crate::formula::{Binary, Declared, Expression, Number, Unary};
use crate::text::fold;

/// Returns the print of a formula. It is the same for `2 * (n + 1)` as for `n + n + 2`.
pub(super) fn of_formula(formula: &Expression, declared: &Declared) -> Print {
    FormulaPrinter { declared, divisors: Print::ZERO, drawn: FxHashMap::default() }.whole(formula)
}

struct FormulaPrinter<'a> {
    declared: &'a Declared,
    /// The sum of a symbol for each division that may fail.
    divisors: Print,
    /// How often each chance term has been met. Two that are written alike are still drawn apart.
    drawn: FxHashMap<Print, usize>,
}

impl FormulaPrinter<'_> {
    fn whole(&mut self, formula: &Expression) -> Print {
        let outer = std::mem::take(&mut self.divisors);
        let value = self.part(formula);
        // A division by zero passes the entry over, even where its result makes no difference.
        Print::symbol((value, std::mem::replace(&mut self.divisors, outer)))
    }

    fn part(&mut self, formula: &Expression) -> Print {
        match formula {
            Expression::Number(Number::Fraction { numerator, denominator }) => {
                Print::signed(*numerator) / Print::signed(*denominator)
            }
            Expression::Number(Number::Float(float)) => Print::decimal(*float),
            Expression::Variable(slot) => Print::symbol(self.declared.at(*slot)),
            Expression::Fact(fact) => Print::symbol((fact.whose, fold(&fact.name))),
            Expression::Chance(term, arguments, _) => {
                let term = Print::symbol((
                    "chance",
                    *term as u8,
                    arguments.each_ref().map(|it| self.part(it)),
                ));
                Print::symbol((
                    term,
                    self.drawn.entry(term).and_modify(|times| *times += 1).or_default(),
                ))
            }
            Expression::Unary(Unary::Negate, operand) => Print::ZERO - self.part(operand),
            Expression::Unary(operator, operand) => {
                Print::symbol(("unary", *operator as u8, self.part(operand)))
            }
            Expression::Binary(operator, operands) => {
                of_operation(*operator, self.part(&operands[0]), self.part(&operands[1]))
            }
            Expression::Division(operands, _) => {
                let (dividend, divisor) = (self.part(&operands[0]), self.part(&operands[1]));
                if !operands[1].is_constant() {
                    self.divisors = self.divisors + Print::symbol(divisor);
                }
                dividend / divisor
            }
            Expression::Call(function, arguments, _) => {
                let arguments = Vec::from_iter(arguments.iter().map(|it| self.part(it)));
                let call = Print::symbol(("call", *function as u8, arguments));
                if formula.own_division().is_some() && !formula.is_constant() {
                    self.divisors = self.divisors + call;
                }
                call
            }
            Expression::If(parts) => {
                Print::symbol(("if", parts.each_ref().map(|it| self.whole(it))))
            }
        }
    }
}

fn of_operation(operator: Binary, left: Print, right: Print) -> Print {
    let in_any_order = Print::symbol(left) + Print::symbol(right);
    match operator {
        Binary::Add => left + right,
        Binary::Subtract => left - right,
        Binary::Multiply => left * right,
        Binary::Less => Print::symbol(("above 0", right - left)),
        Binary::Greater => Print::symbol(("above 0", left - right)),
        Binary::AtMost => Print::ONE - Print::symbol(("above 0", left - right)),
        Binary::AtLeast => Print::ONE - Print::symbol(("above 0", right - left)),
        Binary::Min | Binary::Max | Binary::Equal | Binary::Unequal => {
            Print::symbol(("binary", operator as u8, in_any_order))
        }
    }
}

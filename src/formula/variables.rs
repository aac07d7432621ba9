//! Variables, as a game declares them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::{Expression, Formula, Number, Whose, is_variable_name};
use crate::diagnostic::{Code, Diagnostic};
use crate::text::fold;
use crate::{limits, sort};

/// The declaration of a whole number that formulas read and that entries set or the game supplies. Give it
/// to [`ResolverBuilder::variable`](crate::ResolverBuilder::variable), or list it in the config.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Variable {
    /// What it is until something sets it.
    pub start: i64,
    /// The least that it can be.
    pub min: Option<i64>,
    /// The most that it can be.
    pub max: Option<i64>,
}

impl Variable {
    /// A variable with no bounds.
    pub fn new(start: i64) -> Self {
        Self { start, min: None, max: None }
    }

    /// Keeps it within `bounds`. Odds over many rolls are exact where these are narrow.
    #[must_use]
    pub fn within(self, bounds: RangeInclusive<i64>) -> Self {
        Self { min: Some(*bounds.start()), max: Some(*bounds.end()), ..self }
    }

    /// What it can be: its own bounds, or else the limits of every variable.
    #[inline]
    pub fn bounds(&self) -> RangeInclusive<i64> {
        self.min.unwrap_or(-limits::VARIABLE)..=self.max.unwrap_or(limits::VARIABLE)
    }

    /// Fails if it cannot be declared under `name`.
    pub(crate) fn check(&self, name: &str) -> Result<(), Diagnostic> {
        let invalid = |message: String| Diagnostic::error(Code::InvalidValue, message);
        check_name(name, "variable")?;
        let (least, most) = self.bounds().into_inner();
        if least < -limits::VARIABLE || most > limits::VARIABLE {
            let message = format!("a bound of `{name}` is past the limit of ±{}", limits::VARIABLE);
            return Err(Diagnostic::error(Code::Limit, message));
        }
        if !self.bounds().contains(&self.start) {
            let start = self.start;
            return Err(invalid(format!("`{name}` starts at {start}, outside {least} to {most}")));
        }
        Ok(())
    }
}

fn check_name(name: &str, noun: &str) -> Result<(), Diagnostic> {
    if is_variable_name(name) {
        return Ok(());
    }
    let fault =
        Diagnostic::error(Code::InvalidValue, format!("a formula cannot read a {noun} `{name}`"));
    Err(fault.with_help("use letters, digits and `_`, and none of `and`, `or` and `not`"))
}

/// A resolver's constants, and its variables sorted by name. A variable's position here is its slot.
#[derive(Debug, Default)]
pub(crate) struct Declared {
    names: Vec<String>,
    variables: Vec<Variable>,
    /// The least and the greatest value of each variable, which every roll reads.
    bounds: Vec<(i64, i64)>,
    constants: FxHashMap<String, Number>,
    /// The slot of each fact that a formula has read, by its folded name.
    facts: Mutex<FxHashMap<(Whose, String), usize>>,
}

impl Declared {
    /// Each of `variables` has passed its [`check`](Variable::check).
    pub(crate) fn new(variables: BTreeMap<String, Variable>) -> Self {
        let bounds = variables.values().map(|it| it.bounds().into_inner()).collect();
        let (names, variables) = variables.into_iter().unzip();
        Self { names, variables, bounds, ..Self::default() }
    }

    pub(crate) fn add_constant(&mut self, name: &str, value: &Formula) -> Result<(), Diagnostic> {
        check_name(name, "constant")?;
        if self.find(name).is_some() {
            return Err(Diagnostic::error(
                Code::DuplicateName,
                format!("`{name}` is both a variable and a constant"),
            ));
        }
        self.constants.insert(name.to_owned(), value.constant_value()?);
        Ok(())
    }

    /// Returns the value of a constant.
    pub(crate) fn constant(&self, name: &str) -> Result<Number, Diagnostic> {
        if self.find(name).is_some() {
            let message = format!("`{name}` is a variable, and not a constant");
            return Err(Diagnostic::error(Code::UnknownVariable, message));
        }
        self.constants.get(name).copied().ok_or_else(|| {
            Diagnostic::error(Code::UnknownVariable, format!("no constant is named `{name}`"))
                .with_help("declare it under `constants` in the config")
                .suggest(name, self.constant_names())
        })
    }

    /// Returns the same declarations, with another value for one constant.
    pub(crate) fn with_constant(&self, name: &str, value: Number) -> Self {
        let mut constants = self.constants.clone();
        constants.insert(name.to_owned(), value);
        let (names, variables) = (self.names.clone(), self.variables.clone());
        Self { names, variables, bounds: self.bounds.clone(), constants, facts: Mutex::default() }
    }

    /// Whether any formula so far has read `item.NAME` or `owner.NAME`.
    pub(crate) fn has_facts(&self) -> bool {
        !self.facts.lock().unwrap_or_else(PoisonError::into_inner).is_empty()
    }

    pub(crate) fn has_constants(&self) -> bool {
        !self.constants.is_empty()
    }

    /// Returns the slot of `item.NAME` or `owner.NAME`, which comes after those of the variables.
    pub(super) fn fact_slot(&self, whose: Whose, name: &str) -> usize {
        let mut facts = self.facts.lock().unwrap_or_else(PoisonError::into_inner);
        let unused = self.len() + facts.len();
        *facts.entry((whose, fold(name))).or_insert(unused)
    }

    /// Returns the names of the constants, sorted.
    pub(crate) fn constant_names(&self) -> Vec<&str> {
        let mut names = Vec::from_iter(self.constants.keys().map(String::as_str));
        sort::ascending(&mut names);
        names
    }

    /// Returns what a name in a formula stands for.
    pub(super) fn meaning(&self, name: &str) -> Result<Expression, Diagnostic> {
        if let Some(&number) = self.constants.get(name) {
            return Ok(Expression::Number(number));
        }
        if name.strip_prefix('d').is_some_and(|sides| sides.parse::<u32>().is_ok()) {
            let slot =
                self.slot(name).map_err(|it| it.with_help(format!("write one die as `1{name}`")));
            return slot.map(Expression::Variable);
        }
        let known = || self.names.iter().map(String::as_str).chain(self.constant_names());
        self.slot(name).map(Expression::Variable).map_err(|unknown| unknown.suggest(name, known()))
    }

    /// Each name with its declaration, by slot.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &Variable)> {
        self.names.iter().map(String::as_str).zip(&self.variables)
    }

    pub(crate) fn slot(&self, name: &str) -> Result<usize, Diagnostic> {
        if self.constants.contains_key(name) {
            let message =
                format!("`{name}` is a constant, and only a variable can be given a value");
            return Err(Diagnostic::error(Code::UnknownVariable, message));
        }
        self.find(name).ok_or_else(|| {
            Diagnostic::error(Code::UnknownVariable, format!("no variable is named `{name}`"))
                .with_help("declare it under `variables` in the config")
                .suggest(name, self.names.iter().map(String::as_str))
        })
    }

    /// The name and the declaration in a slot.
    #[inline]
    pub(crate) fn at(&self, slot: usize) -> (&str, &Variable) {
        (&self.names[slot], &self.variables[slot])
    }

    #[inline]
    pub(crate) fn bounds(&self, slot: usize) -> RangeInclusive<i64> {
        let (least, most) = self.bounds[slot];
        least..=most
    }

    /// The value nearest to `value` that the variable in `slot` can have.
    #[inline]
    pub(crate) fn within_bounds(&self, slot: usize, value: i64) -> i64 {
        let (least, most) = self.bounds[slot];
        value.max(least).min(most)
    }

    pub(crate) fn len(&self) -> usize {
        self.names.len()
    }

    pub(crate) fn find(&self, name: &str) -> Option<usize> {
        self.names.binary_search_by(|known| known.as_str().cmp(name)).ok()
    }
}

//! Variables: as a game declares them, and as a player has them.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::is_variable_name;
use crate::diagnostic::{Code, Diagnostic};
use crate::limits;
use crate::version::Version;

/// The declaration of a whole number that formulas read and that entries or the game set. Give it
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
    pub fn bounds(&self) -> RangeInclusive<i64> {
        self.min.unwrap_or(-limits::VARIABLE)..=self.max.unwrap_or(limits::VARIABLE)
    }

    /// Fails if it cannot be declared under `name`.
    pub(crate) fn check(&self, name: &str) -> Result<(), Diagnostic> {
        let invalid = |message: String| Diagnostic::error(Code::InvalidValue, message);
        if !is_variable_name(name) {
            let help = "use letters, digits and `_`, and no word that formulas use themselves";
            return Err(
                invalid(format!("a formula cannot read a variable `{name}`")).with_help(help)
            );
        }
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

/// A resolver's variables, sorted by name. A variable's position here is its slot.
#[derive(Debug, Default)]
pub(crate) struct Declared {
    names: Vec<String>,
    variables: Vec<Variable>,
}

impl Declared {
    /// Each of `variables` has passed its [`check`](Variable::check).
    pub(crate) fn new(variables: BTreeMap<String, Variable>) -> Self {
        let (names, variables) = variables.into_iter().unzip();
        Self { names, variables }
    }

    /// Each name with its declaration, by slot.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &Variable)> {
        self.names.iter().map(String::as_str).zip(&self.variables)
    }

    pub(crate) fn slot(&self, name: &str) -> Result<usize, Diagnostic> {
        self.find(name).ok_or_else(|| {
            Diagnostic::error(Code::UnknownVariable, format!("no variable is named `{name}`"))
                .with_help("declare it under `variables` in the config")
                .suggest(name, self.names.iter().map(String::as_str))
        })
    }

    /// The name and the declaration in a slot.
    pub(crate) fn at(&self, slot: usize) -> (&str, &Variable) {
        (&self.names[slot], &self.variables[slot])
    }

    pub(crate) fn bounds(&self, slot: usize) -> RangeInclusive<i64> {
        self.variables[slot].bounds()
    }

    /// The value of each slot: that of `variables` within its bounds, or else its start.
    pub(crate) fn values<'a>(
        &'a self,
        variables: Option<&'a Variables>,
    ) -> impl Iterator<Item = i64> + 'a {
        self.iter().map(move |(name, variable)| {
            let (least, most) = variable.bounds().into_inner();
            let value = variables.and_then(|variables| variables.get(name));
            value.map_or(variable.start, |value| value.clamp(least, most))
        })
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.names.binary_search_by(|known| known.as_str().cmp(name)).ok()
    }
}

/// A player's variables, by name. Lend them to rolls with
/// [`Context::variables`](crate::Context::variables), and save them with serde.
///
/// A roll gives each declared variable that has no value here its start, and keeps each within its
/// bounds. Values of other names are kept as they are.
///
/// ```
/// use spoils::{Context, MemoryDatabase, Resolver, RewardRng, RewardSpec, Variable, Variables};
///
/// let resolver = Resolver::builder().variable("wins", Variable::new(0)).build(&MemoryDatabase::new())?;
/// let purse = RewardSpec::gold("10 + 5 * wins").set("wins", "wins + 1");
/// let purse = resolver.compile(&[purse])?;
///
/// let mut variables = Variables::new();
/// variables.set("wins", 2);
/// let loot = purse.roll(&Context::new().variables(&mut variables), &mut RewardRng::from_seed(1));
/// assert_eq!((loot.gold(), variables.get("wins")), (20, Some(3)));
/// # Ok::<(), spoils::Error>(())
/// ```
// Boxed, since a roll moves them out of the context and back.
#[derive(Clone, Default)]
pub struct Variables(Option<Box<Values>>);

/// Laid out for the resolver that last rolled with them, so that a roll looks no name up.
#[derive(Clone, Default)]
struct Values {
    declared: Arc<Declared>,
    /// By slot, and within their bounds.
    slots: Vec<i64>,
    undeclared: BTreeMap<String, i64>,
}

impl Variables {
    /// No values so far, so that every variable is at its start.
    pub fn new() -> Self {
        Self::default()
    }

    /// The value of `name`. `None` until it is set, or a table with formulas is rolled.
    pub fn get(&self, name: &str) -> Option<i64> {
        let values = self.0.as_ref()?;
        match values.declared.find(name) {
            Some(slot) => Some(values.slots[slot]),
            None => values.undeclared.get(name).copied(),
        }
    }

    /// Sets the value of `name`. One outside the variable's bounds counts as the nearer bound.
    pub fn set(&mut self, name: &str, value: i64) {
        let values = self.0.get_or_insert_default();
        if let Some(slot) = values.declared.find(name) {
            let (least, most) = values.declared.bounds(slot).into_inner();
            values.slots[slot] = value.clamp(least, most);
        } else {
            values.undeclared.insert(name.to_owned(), value);
        }
    }

    /// Each name with its value, by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, i64)> {
        let mut all = BTreeMap::new();
        if let Some(values) = &self.0 {
            let names = values.declared.names.iter().map(String::as_str);
            all.extend(names.zip(values.slots.iter().copied()));
            all.extend(values.undeclared.iter().map(|(name, &value)| (name.as_str(), value)));
        }
        all.into_iter()
    }

    /// The value of each slot of `declared`.
    #[inline]
    pub(crate) fn slots_mut(&mut self, declared: &Arc<Declared>) -> &mut [i64] {
        if !self.0.as_ref().is_some_and(|values| Arc::ptr_eq(&values.declared, declared)) {
            self.lay_out(declared);
        }
        self.0.as_mut().map_or(&mut [], |values| &mut values.slots)
    }

    #[cold]
    fn lay_out(&mut self, declared: &Arc<Declared>) {
        let slots = declared.values(Some(self)).collect();
        let others = self.iter().filter(|(name, _)| declared.find(name).is_none());
        let undeclared = others.map(|(name, value)| (name.to_owned(), value)).collect();
        self.0 = Some(Box::new(Values { declared: Arc::clone(declared), slots, undeclared }));
    }
}

impl<S: AsRef<str>> FromIterator<(S, i64)> for Variables {
    fn from_iter<I: IntoIterator<Item = (S, i64)>>(values: I) -> Self {
        let mut variables = Self::new();
        for (name, value) in values {
            variables.set(name.as_ref(), value);
        }
        variables
    }
}

impl PartialEq for Variables {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Variables {}

impl fmt::Debug for Variables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Variables", deny_unknown_fields)]
struct Saved {
    version: Version<1>,
    values: BTreeMap<String, i64>,
}

impl Serialize for Variables {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let values = self.iter().map(|(name, value)| (name.to_owned(), value)).collect();
        Saved { version: Version, values }.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Variables {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(Saved::deserialize(from)?.values.into_iter().collect())
    }
}

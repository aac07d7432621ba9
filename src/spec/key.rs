//! What declaring a key takes, and what follows from it.
//!
//! A [`Key`] ties a name in a file to a field of a struct, through a [`Form`] that says how the
//! value is written. Reading and writing an object is then a loop over its keys, and the schema and
//! the lints ask each key [about](About) itself.

use super::Named;
use super::form::{Form, List, Shape};
use super::types::{Type, Types};
use super::write::Written;
use crate::diagnostic::{Code, Diagnostic, Log};
use crate::json::{Json, Object};

/// What there is to know of a key, apart from where its value is kept.
#[derive(Clone, Copy)]
pub(crate) struct About {
    pub(crate) name: &'static str,
    /// One sentence, which editors show.
    pub(crate) doc: &'static str,
    pub(crate) shape: &'static Shape,
    /// What its texts are the names of. Of a map, that is said of the keys.
    pub(crate) named: Option<Named>,
    pub(crate) types: Types,
    pub(crate) is_in_forge: bool,
    pub(crate) is_required: bool,
    /// Whether a value of 1 says no more than leaving the key out.
    pub(crate) is_one_by_default: bool,
}

/// A key of the objects that are read into a `T`.
pub(crate) struct Key<T: 'static> {
    pub(crate) about: About,
    field: &'static dyn Access<T>,
}

impl About {
    pub(super) const fn new(name: &'static str, doc: &'static str, shape: &'static Shape) -> Self {
        Self {
            name,
            doc,
            shape,
            named: None,
            types: Types::All,
            is_in_forge: false,
            is_required: false,
            is_one_by_default: false,
        }
    }
}

impl<T> Key<T> {
    /// A key that Forge lacks.
    pub(crate) const fn own<F: Form>(
        name: &'static str,
        doc: &'static str,
        field: &'static (impl Access<T> + HasForm<F>),
    ) -> Self {
        Self { about: About::new(name, doc, F::SHAPE), field }
    }

    /// A key that Forge reads too.
    pub(crate) const fn forge<F: Form>(
        name: &'static str,
        doc: &'static str,
        field: &'static (impl Access<T> + HasForm<F>),
    ) -> Self {
        let mut key = Self::own(name, doc, field);
        key.about.is_in_forge = true;
        key
    }

    pub(super) const fn on(mut self, types: Types) -> Self {
        self.about.types = types;
        self
    }

    pub(crate) const fn naming(mut self, named: Named) -> Self {
        self.about.named = Some(named);
        self
    }

    pub(crate) const fn required(mut self) -> Self {
        self.about.is_required = true;
        self
    }

    pub(super) const fn one_by_default(mut self) -> Self {
        self.about.is_one_by_default = true;
        self
    }

    pub(crate) fn applies_to(&self, kind: Type) -> bool {
        self.about.types.contains(kind)
    }

    /// Whether `owner` has a value under this key that says something.
    pub(crate) fn is_set(&self, owner: &T) -> bool {
        if !self.field.is_set(owner) {
            return false;
        }
        !(self.about.is_one_by_default && self.field.write(owner).is_some_and(|it| it.is_one()))
    }

    /// Gives `to` the value that `from` has, if it has one that is not blank.
    pub(super) fn copy(&self, from: &T, to: &mut T) {
        self.field.copy(from, to);
    }
}

/// Reads the values that `object` has for `keys` into `owner`. Bad ones are logged and left out.
pub(crate) fn read_keys<'k, T: 'static>(
    keys: impl IntoIterator<Item = &'k Key<T>>,
    object: &Object<'_>,
    owner: &mut T,
    log: &mut Log,
) {
    for key in keys {
        match object.get(key.about.name) {
            Some(json) => key.field.read(json, owner, log),
            None if key.about.is_required => log.push(missing(key.about.name, object)),
            None => {}
        }
    }
}

fn missing(key: &str, object: &Object<'_>) -> Diagnostic {
    object.json().error(Code::MissingField, format!("`{key}` is missing"))
}

/// The values that `owner` has for `keys`, in their order.
pub(crate) fn write_keys<'k, T: 'static>(
    keys: impl IntoIterator<Item = &'k Key<T>>,
    owner: &T,
) -> Vec<(String, Written)> {
    let mut fields = Vec::new();
    for key in keys {
        if let Some(value) = key.field.write(owner) {
            fields.push((key.about.name.to_owned(), value));
        }
    }
    fields
}

/// The way to a key's value within a `T`.
pub(crate) trait Access<T> {
    fn read(&self, json: Json<'_>, owner: &mut T, log: &mut Log);

    fn write(&self, owner: &T) -> Option<Written>;

    fn is_set(&self, owner: &T) -> bool;

    fn copy(&self, from: &T, to: &mut T);
}

/// Names the form of a field, which a constant cannot ask of a `dyn Access`.
pub(crate) trait HasForm<F> {}

/// A value of the form `F`, kept somewhere in a `T`. [`field!`] and [`optional!`] make the usual ones.
pub(crate) struct Field<T, F: Form> {
    /// `None` where the key would be left out.
    pub(crate) get: fn(&T) -> Option<F::Value>,
    pub(crate) set: fn(&mut T, F::Value),
}

impl<T, F: Form> HasForm<F> for Field<T, F> {}

impl<T, F: Form> Access<T> for Field<T, F> {
    fn read(&self, json: Json<'_>, owner: &mut T, log: &mut Log) {
        if let Some(value) = F::read(json, log) {
            (self.set)(owner, value);
        }
    }

    fn write(&self, owner: &T) -> Option<Written> {
        (self.get)(owner).map(|value| F::write(&value))
    }

    fn is_set(&self, owner: &T) -> bool {
        (self.get)(owner).and_then(F::without_blanks).is_some()
    }

    fn copy(&self, from: &T, to: &mut T) {
        if let Some(value) = (self.get)(from).and_then(F::without_blanks) {
            (self.set)(to, value);
        }
    }
}

/// A list of the form `F` that is too large to copy for a look at it, as entries within entries are.
pub(crate) struct Nested<T, F: Form> {
    pub(crate) get: fn(&T) -> &[F::Value],
    pub(crate) set: fn(&mut T, Vec<F::Value>),
}

impl<T, F: Form> HasForm<List<F>> for Nested<T, F> {}

impl<T, F: Form<Value: Clone>> Access<T> for Nested<T, F> {
    fn read(&self, json: Json<'_>, owner: &mut T, log: &mut Log) {
        if let Some(values) = List::<F>::read(json, log) {
            (self.set)(owner, values);
        }
    }

    fn write(&self, owner: &T) -> Option<Written> {
        self.is_set(owner).then(|| Written::List((self.get)(owner).iter().map(F::write).collect()))
    }

    fn is_set(&self, owner: &T) -> bool {
        !(self.get)(owner).is_empty()
    }

    fn copy(&self, from: &T, to: &mut T) {
        (self.set)(to, (self.get)(from).to_vec());
    }
}

/// A struct's field whose default value stands for an absent key: `field!(When.flags: Names)`.
macro_rules! field {
    ($owner:ident.$($field:ident).+: $form:ty) => {
        &crate::spec::key::Field::<$owner, $form> {
            get: |owner| {
                let absent = <$form as crate::spec::form::Form>::Value::default();
                (owner.$($field).+ != absent).then(|| Clone::clone(&owner.$($field).+))
            },
            set: |owner, value| owner.$($field).+ = value,
        }
    };
}
pub(crate) use field;

/// A struct's field that is an `Option`: `optional!(RewardSpec.count: Amount)`.
macro_rules! optional {
    ($owner:ident.$($field:ident).+: $form:ty) => {
        &crate::spec::key::Field::<$owner, $form> {
            get: |owner| Clone::clone(&owner.$($field).+),
            set: |owner, value| owner.$($field).+ = Some(value),
        }
    };
}
pub(crate) use optional;

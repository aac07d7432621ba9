//! Every key of a reward entry, declared once.
//!
//! A declaration gives the key's name, whether Forge reads it, the sentence that editors show, the
//! field that holds its value and that value's form, and the types in which it does something. The
//! reader, the writer, the schema, the check for unused fields and Forge's lints follow from these.

mod filter;
mod of_types;
mod shared;

use std::sync::LazyLock;

pub(crate) use filter::FILTER;
pub(crate) use of_types::OF_TYPES;
pub(crate) use shared::SHARED;

use super::form::Shape;
use super::key::About;
use super::types::{Type, Types};
use crate::text::{nearest, same_word};

/// The types whose cards come through a filter.
const CARDS: Types = Types::Only(&[Type::Card, Type::Union, Type::DeckCard]);
/// The types that have a filter.
const FILTERED: Types = Types::Only(&[Type::Card, Type::Union, Type::DeckCard, Type::AnyItem]);

/// Read before all others, since it decides what they mean.
pub(super) const TYPE: About = About {
    is_in_forge: true,
    ..About::new("type", "What the entry grants. The default is `card`.", &Shape::Type)
};

/// Allowed, and not kept.
pub(super) const SCHEMA: About =
    About::new("$schema", "Where an editor finds this schema.", &Shape::Text);

/// Every key of an entry. A name comes twice where it means two things.
pub(crate) static ALL: LazyLock<Vec<About>> = LazyLock::new(|| {
    let mut all = vec![TYPE, SCHEMA];
    all.extend(SHARED.iter().map(|key| key.about));
    all.extend(FILTER.iter().map(|key| key.about));
    all.extend(OF_TYPES.iter().map(|key| key.about));
    all
});

/// The key that `word` stands for: the one that entries of type `kind` use, if there is such a one.
pub(crate) fn find(word: &str, kind: Type) -> Option<&'static About> {
    let mut named = ALL.iter().filter(|key| same_word(key.name, word));
    named.clone().find(|key| key.types.contains(kind)).or_else(|| named.next())
}

/// Whether `word` is a key, or near enough to one to show that its object was meant as an entry. Too many
/// words are near a short key by chance, as `width` is near `with`.
pub(crate) fn resembles_one(word: &str) -> bool {
    let is_telling = |name: &&str| name.len() > 4 || *name == "type" || same_word(name, word);
    nearest(word, ALL.iter().map(|key| key.name).filter(is_telling)).is_some()
}

/// Whether the key `name` does something in entries of type `kind`.
pub(crate) fn applies(name: &str, kind: Type) -> bool {
    ALL.iter().any(|key| key.name == name && key.types.contains(kind))
}

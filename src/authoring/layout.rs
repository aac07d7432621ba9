//! What stands where in an author's file, for schemas and editors.
//!
//! Reward entries and configs declare their keys with a [`Shape`], and a [`Level`] lists the keys
//! of a plane's other objects. A [`Layout`] joins the two, so that one walk leads from the top of
//! any file to any value in it.

use crate::adventure::{FileKind, levels};
use crate::resolve::Config;
use crate::spec::form::{Form, Part, Shape};
use crate::spec::key::About;
use crate::spec::level::{self, Layout, Level, LevelKey};
use crate::spec::{CardFilter, Named, Type, keys};
use crate::text::same_word;

impl Layout {
    pub(super) fn of_file(kind: FileKind) -> Self {
        match kind {
            FileKind::Rewards => level::ENTRIES,
            FileKind::Enemies => Self::Objects(&levels::ENEMY),
            FileKind::Shops => Self::Objects(&levels::SHOP),
            FileKind::Items => Self::Objects(&levels::ITEM),
            FileKind::Quests => Self::Objects(&levels::QUEST),
            FileKind::Config => Self::Object(&levels::CONFIG),
            FileKind::Tables => Self::Map(&level::ENTRIES),
            FileKind::GeneratedDeck => Self::Object(&levels::DECK),
            FileKind::World => Self::Object(&levels::WORLD),
            FileKind::Biome => Self::Object(&levels::BIOME),
            _ => Self::Any,
        }
    }

    /// What an element is, where a list is written.
    pub(super) fn element(self) -> Self {
        match self {
            Self::Objects(level) => Self::Object(level),
            Self::Value(Shape::Either(_, Shape::Range), _) => Self::Value(&Shape::Formula, None),
            Self::Value(Shape::List(element), named)
            | Self::Value(Shape::Either(Shape::List(element), _), named)
            | Self::Value(Shape::Either(_, Shape::List(element)), named) => {
                Self::Value(element, named)
            }
            _ => Self::Any,
        }
    }

    /// What it is where no list is written, since one value may stand for a list of one.
    pub(super) fn lone(self) -> Self {
        match self {
            Self::Objects(_) | Self::Value(Shape::List(_), _) => self.element(),
            _ => self,
        }
    }

    pub(super) fn is_entry(self) -> bool {
        matches!(self.lone(), Self::Value(Shape::Entry | Shape::UnionMember, _))
    }

    /// What a text here is the name of.
    pub(super) fn named(self) -> Option<Named> {
        match self.lone() {
            Self::Value(Shape::Text, named) => named,
            _ => None,
        }
    }

    /// The keys of an object here. Of an entry, they are those of its `type`, if that is known.
    pub(super) fn keys(self, entry_type: Option<&str>) -> Vec<LevelKey> {
        let keys_of = |shape| Self::Value(shape, None).keys(entry_type);
        match self.lone() {
            Self::Object(level) => keys_of_level(level),
            Self::Value(Shape::Entry | Shape::UnionMember, _) => keys_of_entry(entry_type),
            Self::Value(Shape::Filter, _) => keys_of(Part::<CardFilter>::SHAPE),
            Self::Value(Shape::Object { keys, .. }, _) => keys().iter().map(laid_out).collect(),
            Self::Value(Shape::Either(first, second), _) => {
                [keys_of(first), keys_of(second)].concat()
            }
            _ => Vec::new(),
        }
    }

    /// The declared key that `written` stands for, in an object here.
    pub(super) fn key(self, written: &str, entry_type: Option<&str>) -> Option<LevelKey> {
        self.keys(entry_type).into_iter().find(|key| same_word(key.name, written))
    }

    /// What the keys of an object here are, if they are not declared.
    pub(super) fn own_key(self) -> Self {
        match self {
            Self::Value(Shape::Map(key, _), named) => Self::Value(key, named),
            _ => Self::Any,
        }
    }

    /// What stands under the key `written`, in an object here.
    pub(super) fn under(self, written: &str, entry_type: Option<&str>) -> Self {
        match self {
            Self::Map(value) => *value,
            Self::Value(Shape::Map(_, value), _) => Self::Value(value, None),
            _ => self.key(written, entry_type).map_or(Self::Any, |key| key.layout),
        }
    }
}

fn laid_out(about: &About) -> LevelKey {
    level::key(about.name, Layout::Value(about.shape, about.named), about.doc)
}

fn keys_of_entry(entry_type: Option<&str>) -> Vec<LevelKey> {
    let written = entry_type.unwrap_or_default();
    let mut types = Type::ALL.to_vec();
    types.retain(|kind| kind.spellings().iter().any(|name| same_word(name, written)));
    if types.is_empty() {
        types.extend(Type::ALL);
    }
    let applies = |key: &&About| types.iter().any(|&kind| key.types.contains(kind));
    keys::ALL.iter().filter(applies).map(laid_out).collect()
}

fn keys_of_level(level: &'static Level) -> Vec<LevelKey> {
    let mut keys = keys_that_config_reads(level);
    for key in level.keys() {
        match keys.iter_mut().find(|known| known.name == key.name) {
            // A plane's difficulties have more keys than a config reads of them.
            Some(known) if matches!(key.layout, Layout::Objects(_)) => *known = key,
            Some(_) => {}
            None => keys.push(key),
        }
    }
    keys
}

fn keys_that_config_reads(level: &'static Level) -> Vec<LevelKey> {
    let config = Layout::Value(Part::<Config>::SHAPE, None);
    if std::ptr::eq(level, &levels::CONFIG) {
        config.keys(None)
    } else if std::ptr::eq(level, &levels::DIFFICULTY) {
        config.under("difficulties", None).keys(None)
    } else {
        Vec::new()
    }
}

//! What stands where in an author's file, for schemas and editors.
//!
//! Reward entries and configs declare their keys with a [`Shape`], and a [`Level`] lists the keys
//! of a plane's other objects. A [`Layout`] joins the two, so that one walk leads from the top of
//! any file to any value in it.

mod values;

use super::FileKind;
use super::levels::{self, Level};
use crate::resolve::Config;
use crate::spec::form::{Form, Part, Shape};
use crate::spec::key::About;
use crate::spec::{CardFilter, Named, Type, keys};
use crate::text::same_word;

#[derive(Clone, Copy)]
pub(crate) enum Layout {
    /// Something that has no bearing on rewards.
    Any,
    /// A value, and what its texts name. Of a [`Shape::Map`], that is said of the keys.
    Value(&'static Shape, Option<Named>),
    List(&'static Layout),
    /// An object whose keys are the author's own.
    Map(&'static Layout),
    /// An object of a plane, and what a schema calls its kind.
    #[cfg_attr(not(feature = "schema"), allow(dead_code))]
    Object(&'static str, &'static Level),
}

/// One key that an object may have.
#[derive(Clone, Copy)]
pub(crate) struct LaidOutKey {
    pub(crate) name: &'static str,
    /// One sentence, or nothing.
    pub(crate) doc: &'static str,
    pub(crate) layout: Layout,
}

impl Layout {
    pub(crate) fn of_file(kind: FileKind) -> Self {
        static SHOP: Layout = Layout::Object("Shop", &levels::SHOP);
        static ITEM: Layout = Layout::Object("Item", &levels::ITEM);
        static QUEST: Layout = Layout::Object("Quest", &levels::QUEST);
        match kind {
            FileKind::Rewards => values::ENTRIES,
            FileKind::Enemies => Self::List(&values::ENEMY),
            FileKind::Shops => Self::List(&SHOP),
            FileKind::Items => Self::List(&ITEM),
            FileKind::Quests => Self::List(&QUEST),
            FileKind::Config => Self::Object("Config", &levels::CONFIG),
            FileKind::Tables => Self::Map(&values::ENTRIES),
            FileKind::GeneratedDeck => Self::Object("Deck", &levels::DECK),
            FileKind::World => Self::Object("World", &levels::WORLD),
            FileKind::Biome => Self::Object("Biome", &levels::BIOME),
            _ => Self::Any,
        }
    }

    /// What an element is, where a list is written.
    pub(crate) fn element(self) -> Self {
        match self {
            Self::List(element) => *element,
            Self::Value(Shape::List(element), named)
            | Self::Value(Shape::Either(Shape::List(element), _), named)
            | Self::Value(Shape::Either(_, Shape::List(element)), named) => {
                Self::Value(element, named)
            }
            _ => Self::Any,
        }
    }

    /// What it is where no list is written, since one value may stand for a list of one.
    pub(crate) fn lone(self) -> Self {
        match self {
            Self::List(_) | Self::Value(Shape::List(_), _) => self.element(),
            _ => self,
        }
    }

    pub(crate) fn is_entry(self) -> bool {
        matches!(self.lone(), Self::Value(Shape::Entry | Shape::UnionMember, _))
    }

    /// What a text here is the name of.
    pub(crate) fn named(self) -> Option<Named> {
        match self.lone() {
            Self::Value(Shape::Text, named) => named,
            _ => None,
        }
    }

    /// The keys of an object here. Of an entry, they are those of its `type`, if that is known.
    pub(crate) fn keys(self, entry_type: Option<&str>) -> Vec<LaidOutKey> {
        let keys_of = |shape| Self::Value(shape, None).keys(entry_type);
        match self.lone() {
            Self::Object(_, level) => keys_of_level(level),
            Self::Value(Shape::Entry | Shape::UnionMember, _) => keys_of_entry(entry_type),
            Self::Value(Shape::Filter, _) => keys_of(Part::<CardFilter>::SHAPE),
            Self::Value(Shape::Object { keys, .. }, _) => {
                keys().iter().map(LaidOutKey::of).collect()
            }
            Self::Value(Shape::Either(first, second), _) => {
                [keys_of(first), keys_of(second)].concat()
            }
            _ => Vec::new(),
        }
    }

    /// The declared key that `written` stands for, in an object here.
    pub(crate) fn key(self, written: &str, entry_type: Option<&str>) -> Option<LaidOutKey> {
        self.keys(entry_type).into_iter().find(|key| same_word(key.name, written))
    }

    /// What the keys of an object here are, if they are not declared.
    pub(crate) fn own_key(self) -> Self {
        match self {
            Self::Value(Shape::Map(key, _), named) => Self::Value(key, named),
            _ => Self::Any,
        }
    }

    /// What stands under the key `written`, in an object here.
    pub(crate) fn under(self, written: &str, entry_type: Option<&str>) -> Self {
        match self {
            Self::Map(value) => *value,
            Self::Value(Shape::Map(_, value), _) => Self::Value(value, None),
            _ => self.key(written, entry_type).map_or(Self::Any, |key| key.layout),
        }
    }
}

impl LaidOutKey {
    fn of(about: &About) -> Self {
        Self { name: about.name, doc: about.doc, layout: Layout::Value(about.shape, about.named) }
    }
}

fn keys_of_entry(entry_type: Option<&str>) -> Vec<LaidOutKey> {
    let written = entry_type.unwrap_or_default();
    let mut types = Type::ALL.to_vec();
    types.retain(|kind| kind.spellings().iter().any(|name| same_word(name, written)));
    if types.is_empty() {
        types.extend(Type::ALL);
    }
    let applies = |key: &&About| types.iter().any(|&kind| key.types.contains(kind));
    keys::ALL.iter().filter(applies).map(LaidOutKey::of).collect()
}

fn keys_of_level(level: &'static Level) -> Vec<LaidOutKey> {
    let mut keys = keys_that_config_reads(level);
    for name in level.keys() {
        let known = keys.iter().position(|key| key.name == name);
        match (known, values::find(name)) {
            // A plane's difficulties have more keys than a config reads of them.
            (Some(at), Some(key)) if matches!(key.layout, Layout::List(_)) => keys[at] = key,
            (Some(_), _) => {}
            (None, Some(key)) => keys.push(key),
            (None, None) => keys.push(LaidOutKey { name, doc: "", layout: Layout::Any }),
        }
    }
    keys
}

fn keys_that_config_reads(level: &'static Level) -> Vec<LaidOutKey> {
    let config = Layout::Value(Part::<Config>::SHAPE, None);
    if std::ptr::eq(level, &levels::CONFIG) {
        config.keys(None)
    } else if std::ptr::eq(level, &levels::DIFFICULTY) {
        config.under("difficulties", None).keys(None)
    } else {
        Vec::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_of_a_plane_that_bears_on_rewards_is_described() {
        use FileKind::{Biome, Config, Enemies, GeneratedDeck, Items, Quests, Shops, World};
        let files = [Enemies, Shops, Items, Quests, Config, GeneratedDeck, World, Biome];
        let mut waiting = Vec::from(files.map(Layout::of_file));
        let mut seen = Vec::new();
        while let Some(layout) = waiting.pop() {
            let Layout::Object(name, level) = layout.lone() else { continue };
            if seen.contains(&name) {
                continue;
            }
            seen.push(name);
            for key in layout.keys(None) {
                let is_described = !key.doc.is_empty() || !level.wanted.contains(&key.name);
                assert!(is_described, "`{}` of {name} needs a row in values.rs", key.name);
                waiting.push(key.layout);
            }
        }
        assert!(seen.contains(&"Action") && seen.contains(&"Difficulty"), "{seen:?}");
    }
}

//! Objects that are a game's own, such as items and enemies, and the keys that each kind has.
//!
//! These objects also hold keys that have nothing to do with rewards, and a game may add its own,
//! so an unknown key is no fault. It gets a warning only if it looks like a slip for a key that is
//! wanted, or if it is a key of a neighbouring level, such as an action's key on a dialog's node.

use super::form::Shape;
use super::{Named, Type, keys};
use crate::diagnostic::{Code, Diagnostic, Log, Remedy};
use crate::json::{Field, Json, Object};
use crate::limits;
use crate::text::same_word;

/// One kind of object, with its keys.
pub(crate) struct Level {
    /// What a schema calls it.
    pub(crate) name: &'static str,
    /// Where its keys go. It completes "it belongs ...".
    pub(crate) home: &'static str,
    /// The keys that bear on rewards.
    pub(crate) wanted: &'static [LevelKey],
    /// Further keys whose values have a known form.
    pub(crate) other: &'static [LevelKey],
    /// The rest of the keys that Forge has here.
    pub(crate) ignored: &'static [&'static str],
    /// A level whose keys this one has too.
    pub(crate) base: Option<&'static Level>,
    /// The levels whose keys people put here by mistake, likeliest first.
    pub(crate) neighbours: &'static [&'static Level],
    /// Where the reward entries of such an object go, if it has any.
    pub(crate) home_of_entries: Option<&'static str>,
}

/// One key that an object may have.
#[derive(Clone, Copy)]
pub(crate) struct LevelKey {
    pub(crate) name: &'static str,
    pub(crate) layout: Layout,
    /// One sentence, or nothing.
    pub(crate) doc: &'static str,
    is_in_forge: bool,
}

/// What stands at some place in an author's file.
#[derive(Clone, Copy)]
pub(crate) enum Layout {
    /// Something that is not described.
    Any,
    /// A list of such things.
    AnyList,
    /// A value, and what its texts name. Of a [`Shape::Map`], that is said of the keys.
    Value(&'static Shape, Option<Named>),
    /// An object whose keys are the author's own.
    Map(&'static Layout),
    Object(&'static Level),
    /// A list of objects.
    Objects(&'static Level),
}

pub(crate) const PLAIN: Level = Level {
    name: "",
    home: "",
    wanted: &[],
    other: &[],
    ignored: &[],
    base: None,
    neighbours: &[],
    home_of_entries: None,
};

pub(crate) const NAME: LevelKey = key("name", TEXT, "Its name.");
pub(crate) const DESCRIPTION: LevelKey = key("description", TEXT, "What players are told of it.");

pub(crate) const FLAG: Layout = plain(&Shape::Flag);
pub(crate) const TEXT: Layout = plain(&Shape::Text);
pub(crate) const AMOUNT: Layout = plain(&Shape::Whole { least: 0, most: limits::AMOUNT as i64 });
pub(crate) const CHANGE: Layout =
    plain(&Shape::Whole { least: i32::MIN as i64, most: i32::MAX as i64 });
pub(crate) const ID: Layout = plain(&Shape::Whole { least: i32::MIN as i64, most: i64::MAX });
pub(crate) const ENTRIES: Layout = plain(&Shape::List(&Shape::Entry));

pub(crate) const fn key(name: &'static str, layout: Layout, doc: &'static str) -> LevelKey {
    LevelKey { name, layout, doc, is_in_forge: true }
}

/// A key that Forge lacks.
pub(crate) const fn own_key(name: &'static str, layout: Layout, doc: &'static str) -> LevelKey {
    LevelKey { name, layout, doc, is_in_forge: false }
}

/// A key that no editor offers from here.
pub(crate) const fn undescribed(name: &'static str, layout: Layout) -> LevelKey {
    key(name, layout, "")
}

pub(crate) const fn plain(shape: &'static Shape) -> Layout {
    Layout::Value(shape, None)
}

pub(crate) const fn name_of(named: Named) -> Layout {
    Layout::Value(&Shape::Text, Some(named))
}

pub(crate) const fn names_of(named: Named) -> Layout {
    Layout::Value(&Shape::List(&Shape::Text), Some(named))
}

impl Level {
    /// `json` as an object of this level, with all that is doubtful in its keys logged.
    pub(crate) fn read<'a>(&self, json: Json<'a>, log: &mut Log) -> Option<Object<'a>> {
        let object = json.object(log);
        let object = log.keep(object)?;
        object.warn_of_slips(&self.wanted_names(), log);
        for field in object.fields().filter(|field| !field.value.is_absent()) {
            if let Some(warning) = self.misplaced(&field.word()) {
                log.push(warning.at(field.key_location()));
            }
        }
        for field in object.fields() {
            if json.is_json()
                && let Some(key) = self.key(field.key)
            {
                lint_for_forge(field, key, log);
            }
        }
        Some(object)
    }

    /// All its keys. One that its base has too comes twice, and the first counts.
    pub(crate) fn keys(&self) -> impl Iterator<Item = LevelKey> {
        [self].into_iter().chain(self.base).flat_map(|level| {
            let ignored = level.ignored.iter().map(|name| undescribed(name, Layout::Any));
            level.wanted.iter().chain(level.other).copied().chain(ignored)
        })
    }

    /// The names of the keys that bear on rewards.
    pub(crate) fn wanted_names(&self) -> Vec<&'static str> {
        let inherited = self.base.map_or(&[][..], |base| base.wanted);
        inherited.iter().chain(self.wanted).map(|key| key.name).collect()
    }

    fn key(&self, written: &str) -> Option<LevelKey> {
        self.keys().find(|key| same_word(key.name, written))
    }

    /// The proper spelling of `key`, if it is one of this level's.
    pub(crate) fn find(&self, key: &str) -> Option<&'static str> {
        self.key(key).map(|key| key.name)
    }

    /// The wanted key that `key` is one typing slip away from.
    pub(crate) fn slip_for(&self, key: &str) -> Option<&'static str> {
        let key = key.to_lowercase();
        let is_near = |wanted: &&str| strsim::osa_distance(&key, &wanted.to_lowercase()) == 1;
        self.wanted_names().into_iter().find(is_near)
    }

    /// The warning for a key that belongs at another level.
    pub(crate) fn misplaced(&self, key: &str) -> Option<Diagnostic> {
        // A game may well give these to anything.
        let is_generic = ["id", "name", "description"].iter().any(|word| same_word(word, key));
        if is_generic || self.find(key).is_some() || self.slip_for(key).is_some() {
            return None;
        }
        let names_entries = same_word(key, "reward") || same_word(key, "rewards");
        let neighbour = self.neighbours.iter().find(|level| level.find(key).is_some());
        let help = match (neighbour, self.home_of_entries) {
            (_, Some(home)) if names_entries => format!("reward entries belong {home}"),
            (Some(level), _) => format!("it belongs {}", level.home),
            (_, Some(home)) if keys::find(key, Type::Card).is_some() => {
                format!("it belongs in a reward entry, {home}")
            }
            _ => return None,
        };
        let message = format!("`{key}` does nothing here");
        Some(Diagnostic::warning(Code::UnknownKey, message).with_help(help))
    }
}

/// Forge fails on a whole file for one key that it lacks or that is in the wrong case, and for one
/// lone value in place of a list.
fn lint_for_forge(field: Field<'_>, key: LevelKey, log: &mut Log) {
    let refusal =
        |message| Diagnostic::warning(Code::ForgeRefuses, message).at(field.key_location());
    if key.name != field.key {
        log.push(
            refusal(format!("Forge refuses the key `{}`", field.key)).respell(field.key, key.name),
        );
    }
    let is_list = matches!(
        key.layout,
        Layout::AnyList | Layout::Objects(_) | Layout::Value(Shape::List(_), _)
    );
    if !key.is_in_forge {
        log.push(refusal(format!("Forge lacks the key `{}`", field.key)));
    } else if is_list && !field.value.is_absent() {
        lint_list_for_forge(field.value, log);
    }
}

/// Warns if a value that Forge takes only as a list is none.
pub(crate) fn lint_list_for_forge(json: Json<'_>, log: &mut Log) {
    if json.is_json() && !json.is_list() {
        let lint = json.warning(Code::ForgeRefuses, "Forge needs a list here");
        log.push(lint.with_help("put it in `[...]`").with_remedy(Remedy::put_in_list()));
    }
}

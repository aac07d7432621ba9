use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::diagnostic::{Code, Diagnostic, Subcode};
use crate::text::{Escaped, fold, same_word};

/// How rare a printing or an item is: a built-in rarity, or one of a
/// [game's own](crate::CardDatabase::rarities). Any name converts to one.
///
/// ```
/// use spoils::Rarity;
///
/// assert_eq!(Rarity::from("Mythic"), Rarity::MythicRare);
/// assert_eq!(Rarity::from("Very Rare"), Rarity::from("veryrare"));
/// ```
///
/// Rarities sort as they are listed here, and a game's own by name. The order that a game declares
/// is that of [`Resolver::rarities`](crate::Resolver::rarities).
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rarity {
    /// `basicland` or `L`.
    BasicLand,
    /// `common` or `C`.
    Common,
    /// `uncommon` or `U`.
    Uncommon,
    /// `rare` or `R`.
    Rare,
    /// `mythicrare`, `mythic` or `M`.
    MythicRare,
    /// `special` or `S`.
    Special,
    /// `unrated`: the card's source gave no rarity.
    #[default]
    Unrated,
    /// A name that is no spelling of the rarities above, such as `epic`.
    Own(OwnRarity),
}

impl Rarity {
    /// The built-in rarities, in order.
    pub const ALL: &[Rarity] = &[
        Self::BasicLand,
        Self::Common,
        Self::Uncommon,
        Self::Rare,
        Self::MythicRare,
        Self::Special,
        Self::Unrated,
    ];

    /// The name that reward files use, such as `mythicrare`.
    pub fn as_str(&self) -> &str {
        match self {
            Self::BasicLand => "basicland",
            Self::Common => "common",
            Self::Uncommon => "uncommon",
            Self::Rare => "rare",
            Self::MythicRare => "mythicrare",
            Self::Special => "special",
            Self::Unrated => "unrated",
            Self::Own(own) => &own.0.spelling,
        }
    }

    pub(crate) fn is_own(&self) -> bool {
        matches!(self, Self::Own(_))
    }

    /// The built-in rarity that `word` is a spelling of.
    pub(crate) fn named(word: &str) -> Option<&'static Self> {
        if same_word(word, "mythic") {
            return Some(&Self::MythicRare);
        }
        let by_name = Self::ALL.iter().find(|rarity| same_word(rarity.as_str(), word));
        by_name.or_else(|| Self::from_letter(word.trim()))
    }

    pub(crate) fn from_letter(letter: &str) -> Option<&'static Self> {
        match letter {
            "L" | "l" => Some(&Self::BasicLand),
            "C" | "c" => Some(&Self::Common),
            "U" | "u" => Some(&Self::Uncommon),
            "R" | "r" => Some(&Self::Rare),
            "M" | "m" => Some(&Self::MythicRare),
            "S" | "s" => Some(&Self::Special),
            _ => None,
        }
    }

    /// The error for a rarity that is neither built in nor among `declared`. `home` says where a
    /// game can declare it.
    pub(crate) fn unknown(&self, declared: &[&str], home: &str) -> Diagnostic {
        let name = self.as_str();
        let error = Diagnostic::error(Code::InvalidValue, format!("unknown rarity `{name}`"))
            .with_subcode(Subcode::UnknownRarity);
        let error = match declared {
            [] => error.with_help(format!("a game lists its own under `rarities`, in {home}")),
            _ => error.expecting(name, declared),
        };
        let built_in = Self::ALL.iter().map(Self::as_str).chain(["mythic"]);
        error.suggest(name, declared.iter().copied().chain(built_in))
    }
}

impl From<&str> for Rarity {
    fn from(name: &str) -> Self {
        Self::named(name).cloned().unwrap_or_else(|| Self::Own(OwnRarity::new(name)))
    }
}

impl From<&String> for Rarity {
    fn from(name: &String) -> Self {
        name.as_str().into()
    }
}

impl From<String> for Rarity {
    fn from(name: String) -> Self {
        name.as_str().into()
    }
}

impl fmt::Display for Rarity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Escaped(self.as_str()).to_string())
    }
}

impl Serialize for Rarity {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Rarity {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        String::deserialize(from).map(Self::from)
    }
}

/// The name of one of a game's own rarities, which [`Rarity::from`] makes and [`Rarity::as_str`]
/// gives back. Two are equal whatever their case, accents and spaces.
#[derive(Clone)]
pub struct OwnRarity(Arc<Name>);

struct Name {
    spelling: String,
    /// What all spellings of the name have in common.
    key: String,
}

impl OwnRarity {
    fn new(name: &str) -> Self {
        let key = fold(name).replace(char::is_whitespace, "");
        Self(Arc::new(Name { spelling: name.to_owned(), key }))
    }
}

impl PartialEq for OwnRarity {
    fn eq(&self, other: &Self) -> bool {
        self.0.key == other.0.key
    }
}

impl Eq for OwnRarity {}

impl PartialOrd for OwnRarity {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for OwnRarity {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.key.cmp(&other.0.key)
    }
}

impl Hash for OwnRarity {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.key.hash(state);
    }
}

impl fmt::Debug for OwnRarity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.spelling.fmt(f)
    }
}

use std::fmt;
use std::str::FromStr;

use crate::diagnostic::{Code, Diagnostic};
use crate::text::same_word;

/// How rare a printing or an item is, among the built-in rarities. One that has a
/// [game's own](crate::CardDatabase::rarities) is `Unrated` here, and goes by its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
}

impl Rarity {
    /// Every rarity, in order.
    pub const ALL: &[Rarity] = &[
        Self::BasicLand,
        Self::Common,
        Self::Uncommon,
        Self::Rare,
        Self::MythicRare,
        Self::Special,
        Self::Unrated,
    ];

    pub(crate) const COUNT: usize = Self::ALL.len();

    /// The name that reward files use, such as `mythicrare`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::BasicLand => "basicland",
            Self::Common => "common",
            Self::Uncommon => "uncommon",
            Self::Rare => "rare",
            Self::MythicRare => "mythicrare",
            Self::Special => "special",
            Self::Unrated => "unrated",
        }
    }

    /// The built-in rarity that `word` is a spelling of.
    pub(crate) fn named(word: &str) -> Option<Self> {
        if same_word(word, "mythic") {
            return Some(Self::MythicRare);
        }
        let by_name = Self::ALL.iter().copied().find(|rarity| same_word(rarity.as_str(), word));
        by_name.or_else(|| Self::from_letter(word.trim()))
    }

    /// How the message of [`unknown`](Self::unknown) starts.
    pub(crate) const UNKNOWN: &str = "unknown rarity";

    /// The error for a name that is neither built in nor among `declared`. `home` says where a
    /// game can declare it.
    pub(crate) fn unknown(name: &str, declared: &[&str], home: &str) -> Diagnostic {
        let error = Diagnostic::error(Code::InvalidValue, format!("{} `{name}`", Self::UNKNOWN));
        let error = match declared {
            [] => error.with_help(format!("a game lists its own under `rarities`, in {home}")),
            _ => error.expecting(name, declared),
        };
        let built_in = Self::ALL.iter().map(|rarity| rarity.as_str()).chain(["mythic"]);
        error.suggest(name, declared.iter().copied().chain(built_in))
    }

    pub(crate) fn from_letter(letter: &str) -> Option<Self> {
        match letter {
            "L" | "l" => Some(Self::BasicLand),
            "C" | "c" => Some(Self::Common),
            "U" | "u" => Some(Self::Uncommon),
            "R" | "r" => Some(Self::Rare),
            "M" | "m" => Some(Self::MythicRare),
            "S" | "s" => Some(Self::Special),
            _ => None,
        }
    }
}

impl FromStr for Rarity {
    type Err = Diagnostic;

    fn from_str(word: &str) -> Result<Self, Diagnostic> {
        Self::named(word).ok_or_else(|| {
            let valid = ["basicland", "common", "uncommon", "rare", "mythicrare", "special"];
            Diagnostic::error(Code::InvalidValue, format!("unknown rarity `{word}`"))
                .expecting(word, &valid)
        })
    }
}

impl fmt::Display for Rarity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

super::stored::serde_as_text!(Rarity, <String as serde::Deserialize>::deserialize);

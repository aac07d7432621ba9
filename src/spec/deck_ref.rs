use std::fmt;

/// The name by which an entry asks for a deck. A string converts to a [`Path`](Self::Path).
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum DeckRef {
    /// `sourceDeck`: a path in the plane, or beside a lone reward file.
    Path(String),
    /// `precon`: one of Forge's preconstructed decks.
    Precon(String),
    /// `commanderPrecon`: one of Forge's preconstructed Commander decks.
    CommanderPrecon(String),
}

impl DeckRef {
    /// The JSON key that holds the name, and the name.
    pub(crate) fn field(&self) -> (&'static str, &str) {
        match self {
            Self::Path(name) => ("sourceDeck", name),
            Self::Precon(name) => ("precon", name),
            Self::CommanderPrecon(name) => ("commanderPrecon", name),
        }
    }
}

impl From<&str> for DeckRef {
    fn from(path: &str) -> Self {
        Self::Path(path.to_owned())
    }
}

impl From<String> for DeckRef {
    fn from(path: String) -> Self {
        Self::Path(path)
    }
}

impl fmt::Display for DeckRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::text::Escaped(self.field().1).fmt(f)
    }
}

//! The kinds of thing that a key's value can name.

/// What the texts under a key are the names of, so that an editor can offer them and go to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Named {
    Cards,
    Sets,
    CardTypes,
    SuperTypes,
    SubTypes,
    Keywords,
    DeckHints,
    Tags,
    Stats,
    Items,
    Tables,
    CustomRewards,
    Flags,
    Variables,
    Difficulties,
    /// What a config may give a price.
    Priced,
    Enemies,
    /// Files, by their paths.
    Decks,
    Biomes,
}

//! What rewards draw from: cards, their sets, decks and items.

mod booster;
mod card;
pub(crate) mod card_keys;
mod card_serde;
mod colors;
mod date;
mod deck;
mod id;
mod item;
#[cfg(any(feature = "forge", feature = "scryfall", feature = "mtgjson"))]
pub(crate) mod loaded;
#[cfg(any(feature = "forge", feature = "scryfall", feature = "mtgjson"))]
pub(crate) mod magic;
mod memory;
mod positions;
mod rarity;
mod set;
pub(crate) mod setters;
#[cfg(feature = "csv")]
pub(crate) mod spreadsheet;
mod stored;
mod type_line;

pub(crate) use booster::TEMPLATE;
pub use booster::{BoosterKind, BoosterLayout, BoosterSheet, BoosterSwap, LayoutSlot};
#[cfg(feature = "forge")]
pub(crate) use booster::{ListedCard, ListedSlot};
#[cfg(feature = "mtgjson")]
pub(crate) use booster::{Packed, weights};
pub(crate) use card::write_card;
pub use card::{Card, Printing};
pub use colors::Colors;
pub use date::Date;
pub use deck::{Deck, DeckLine};
pub use id::{CardId, ItemId};
pub use item::Item;
pub use memory::MemoryDatabase;
pub(crate) use positions::Positions;
pub use rarity::{OwnRarity, Rarity};
pub use set::CardSet;

use crate::diagnostic::{Diagnostic, Location};

/// Where a [`Resolver`](crate::Resolver) gets its cards. Implement it over your own structs, or
/// use a [`MemoryDatabase`].
///
/// A resolver reads the database once, while it is built, and keeps no reference to it. The order
/// of the cards does not change what a seed pays.
///
/// ```
/// use spoils::{Card, CardDatabase, CardId, Rarity};
///
/// struct Spell { id: u64, name: String, school: String }
/// struct Spellbook(Vec<Spell>);
///
/// impl CardDatabase for Spellbook {
///     fn for_each_card(&self, visit: &mut dyn FnMut(&Card<'_>)) {
///         for spell in &self.0 {
///             let card = Card::new(&spell.name).id(CardId::new(spell.id));
///             visit(&card.sub_types([&spell.school]).rarity(Rarity::Common));
///         }
///     }
/// }
/// ```
pub trait CardDatabase {
    /// Calls `visit` with each card. A [`Card`] can borrow all its text from your own data.
    ///
    /// Records with one name are printings of one card: each keeps its own id, and the one with
    /// the lowest id gives the other facts.
    fn for_each_card(&self, visit: &mut dyn FnMut(&Card<'_>));

    /// Calls `visit` with each set. Only dates, aliases and boosters need this: a set that is
    /// merely named by a printing exists without it.
    fn for_each_set(&self, visit: &mut dyn FnMut(&CardSet)) {
        let _ = visit;
    }

    /// Calls `visit` with each item, after those of
    /// [`ResolverBuilder::items`](crate::ResolverBuilder::items). Once there is one, entries can
    /// grant only the items that there are.
    fn for_each_item(&self, visit: &mut dyn FnMut(&Item)) {
        let _ = visit;
    }

    /// The names of the game's rarities, lowest first, if it has any that are not built in. A
    /// config can list them in its place.
    fn rarities(&self) -> Vec<String> {
        Vec::new()
    }

    /// What was doubtful when the cards were read or merged, for
    /// [`Resolver::warnings`](crate::Resolver::warnings) to repeat.
    fn warnings(&self) -> Vec<Diagnostic> {
        Vec::new()
    }

    /// Where a file first gives a card this rarity, for the error if nothing declares it.
    fn locate_rarity(&self, name: &str) -> Option<Location> {
        let _ = name;
        None
    }
}

/// Whether a file of cards or items is a spreadsheet: by its extension, or else by having a header
/// and not starting as JSON can.
pub(crate) fn is_spreadsheet(name: &str, text: &str) -> bool {
    let extension = name.rsplit_once('.').unwrap_or_default().1.to_ascii_lowercase();
    match extension.as_str() {
        "csv" | "tsv" => true,
        "ron" | "toml" => false,
        _ if text.trim_start().starts_with(['[', '{', '/']) => false,
        #[cfg(feature = "csv")]
        _ => spreadsheet::has_header(text),
        #[cfg(not(feature = "csv"))]
        _ => false,
    }
}

//! An inventory from a list of what a player has.

use super::{Asset, Inventory, Refusal};
use crate::cards::{Deck, DeckLine};
use crate::diagnostic::{Code, Diagnostic, Error, Log};
use crate::filter::Request;
use crate::resolve::{OwnedCard, Resolver};

impl Inventory {
    /// The cards and items of a deck list, in all its sections. A name that is both a card's and an
    /// item's counts as both. With no item catalogue, any name may be an item's.
    ///
    /// ```
    /// use spoils::{Deck, Inventory, Item, MemoryDatabase, Resolver};
    ///
    /// let resolver = Resolver::builder().items([Item::new("Rope")]).build(&MemoryDatabase::new())?;
    /// let player = Inventory::from_list(&Deck::from_dck("2 Rope")?, &resolver)?;
    /// assert!(player.items().eq([("Rope", 2)]));
    /// # Ok::<(), spoils::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a name is neither a card's nor an item's.
    pub fn from_list(list: &Deck, resolver: &Resolver) -> Result<Self, Error> {
        let mut inventory = Self::new();
        let mut log = Log::default();
        for line in list.main.iter().chain(&list.sideboard).chain(&list.commander) {
            let added = inventory.add_line(line, resolver);
            log.keep(added.map_err(|fault| fault.at(line.location.clone())));
        }
        log.finish().map(|_| inventory)
    }

    fn add_line(&mut self, line: &DeckLine, resolver: &Resolver) -> Result<(), Diagnostic> {
        let overflow = |asset| Diagnostic::error(Code::Limit, Refusal::Overflow(asset).to_string());
        let written = line.as_written.as_deref().unwrap_or(&line.card);
        let copies = u64::from(line.count);
        let card = resolver.card(written).or_else(|| resolver.card(&line.card));
        let item = resolver.item_name(written).ok();
        if card.is_none() && item.is_none() {
            return Err(unknown(&line.card, resolver));
        }
        if let Some(card) = card.map(OwnedCard::from).filter(|_| copies > 0) {
            self.belongings.counts.add_cards(&card, copies).map_err(overflow)?;
            self.belongings.store_card(&card, copies);
        }
        if let Some(name) = item {
            let added = self.belongings.counts.items.add(name, copies);
            added.ok_or_else(|| overflow(Asset::Item(name.to_owned())))?;
        }
        Ok(())
    }
}

fn unknown(request: &str, resolver: &Resolver) -> Diagnostic {
    let name = Request::parse(request, resolver.catalogue()).name;
    resolver.unknown_card_or_item(name, [])
}

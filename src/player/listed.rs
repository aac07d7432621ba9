//! An inventory from a list of what a player has.

use super::{Asset, Inventory, Refusal};
use crate::cards::{Deck, DeckLine};
use crate::diagnostic::{Code, Diagnostic, Error, Log, Severity};
use crate::filter::{CardRef, Request};
use crate::resolve::entry::visit_all;
use crate::resolve::{OwnedCard, PlayerTable, Resolver};
use crate::text::same_name;

impl Inventory {
    /// The cards and items of a deck list, in all its sections. A name that is both a card's and an
    /// item's counts as both. With no item catalogue, any name may be an item's, so ask
    /// [`PlayerTable::unknown_names_in`] for the slips.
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
        for line in lines(list) {
            let added = inventory.add_line(line, resolver);
            log.keep(added.map_err(|fault| fault.at(line.location.clone())));
        }
        log.finish().map(|_| inventory)
    }

    fn add_line(&mut self, line: &DeckLine, resolver: &Resolver) -> Result<(), Diagnostic> {
        let overflow = |asset| Diagnostic::error(Code::Limit, Refusal::Overflow(asset).to_string());
        let written = written(line);
        let copies = u64::from(line.count);
        let card = card_of(line, resolver);
        let item = resolver.item_name(written).ok();
        if card.is_none() && item.is_none() {
            return Err(unknown(line, resolver, []));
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

impl PlayerTable {
    /// A warning for each line of `list` that is no card, no item of the catalogue, and no item that
    /// the entries name. With no catalogue, [`Inventory::from_list`] takes such a line for an item.
    pub fn unknown_names_in(&self, list: &Deck) -> Vec<Diagnostic> {
        let resolver = &self.resolver;
        let mut given = Vec::new();
        visit_all(&self.entries, |entry| {
            given.extend(entry.payout.item_names().map(|name| resolver.catalogue().label(name)));
        });
        let is_item =
            |name| resolver.item(name).is_some() || given.iter().any(|it| same_name(it, name));
        let slips =
            lines(list).filter(|line| card_of(line, resolver).is_none() && !is_item(written(line)));
        let warning = |line: &DeckLine| {
            let fault = unknown(line, resolver, given.iter().copied());
            fault.with_severity(Severity::Warning).at(line.location.clone())
        };
        slips.map(warning).collect()
    }
}

fn lines(list: &Deck) -> impl Iterator<Item = &DeckLine> {
    list.main.iter().chain(&list.sideboard).chain(&list.commander)
}

/// An item's name may end in what looks like a card's set.
fn written(line: &DeckLine) -> &str {
    line.as_written.as_deref().unwrap_or(&line.card)
}

fn card_of<'a>(line: &DeckLine, resolver: &'a Resolver) -> Option<CardRef<'a>> {
    resolver.card(written(line)).or_else(|| resolver.card(&line.card))
}

fn unknown<'a>(
    line: &DeckLine,
    resolver: &'a Resolver,
    items: impl IntoIterator<Item = &'a str>,
) -> Diagnostic {
    let name = Request::parse(&line.card, resolver.catalogue()).name;
    resolver.unknown_card_or_item(name, items)
}

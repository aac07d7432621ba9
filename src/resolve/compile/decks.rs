//! Entries that name or hold a deck.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Caches, Compiler, Cost};
use crate::cards::Deck;
use crate::diagnostic::{Code, Diagnostic, Location, Log};
use crate::filter::PrintingIx;
use crate::resolve::entry::{FixedPack, Payout, Site};
use crate::spec::DeckRef;

#[derive(Default)]
pub(super) struct Cache {
    written: FxHashMap<DeckRef, Deck>,
    found: FxHashMap<DeckRef, Arc<FoundDeck>>,
}

/// A deck with its cards looked up.
pub(super) struct FoundDeck {
    name: String,
    copies: Vec<PrintingIx>,
    pub(super) sorted_copies: Arc<[PrintingIx]>,
    findings: Vec<Diagnostic>,
}

impl Caches {
    pub(crate) fn add_deck(&mut self, name: &DeckRef, deck: Deck) {
        self.decks.written.insert(normalized(name), deck);
    }
}

/// Authors on Windows write either slash, and any case.
fn normalized(name: &DeckRef) -> DeckRef {
    let plain = |name: &str| name.trim().replace('\\', "/").trim_start_matches("./").to_lowercase();
    match name {
        DeckRef::Path(path) => DeckRef::Path(plain(path)),
        DeckRef::Precon(name) => DeckRef::Precon(plain(name)),
        DeckRef::CommanderPrecon(name) => DeckRef::CommanderPrecon(plain(name)),
    }
}

impl Compiler<'_> {
    /// Finds a deck and reports its faults, or reports at `asked_at` that it is missing.
    pub(super) fn deck(
        &mut self,
        name: &DeckRef,
        asked_at: impl Fn() -> Location,
    ) -> Option<Arc<FoundDeck>> {
        let (key, Cache { written, found }) = (normalized(name), &mut self.caches.decks);
        let Some(deck) = written.get(&key) else {
            let missing =
                Diagnostic::warning(Code::UnknownDeck, format!("the deck `{name}` was not found"));
            self.log.push(missing.at(asked_at()));
            return None;
        };
        let deck = found.entry(key).or_insert_with(|| {
            let mut log = Log::default();
            let copies = self.resolver.scope().copies(deck.lines(), &mut log);
            let mut sorted = copies.clone();
            sorted.sort_unstable();
            let name = deck.name.clone();
            Arc::new(FoundDeck {
                name,
                copies,
                sorted_copies: sorted.into(),
                findings: log.into_vec(),
            })
        });
        self.log.extend(deck.findings.iter().map(|finding| finding.clone().or_at(&asked_at)));
        Some(Arc::clone(deck))
    }

    pub(super) fn whole_deck(
        &mut self,
        name: &DeckRef,
        cost: Option<u32>,
        site: &Site,
    ) -> (Payout, Cost) {
        let (key, written) = name.field();
        let Some(deck) = self.deck(name, || site.field(key, None)) else {
            return (
                self.barren(&format!("the deck `{name}` was not found"), site),
                Cost::default(),
            );
        };
        let name = self.catalogue.intern(if deck.name.is_empty() { written } else { &deck.name });
        self.fixed_pack(FixedPack { name, cards: deck.copies.clone(), is_deck: true, cost }, site)
    }

    pub(super) fn card_pack(&mut self, deck: &Deck, site: &Site) -> (Payout, Cost) {
        let mut log = Log::default();
        let cards = self.resolver.scope().copies(deck.lines(), &mut log);
        self.log
            .extend(log.into_vec().into_iter().map(|finding| finding.or_at(|| site.location())));
        let name =
            self.catalogue.intern(if deck.name.is_empty() { "Card Pack" } else { &deck.name });
        self.fixed_pack(FixedPack { name, cards, is_deck: false, cost: None }, site)
    }

    fn fixed_pack(&mut self, pack: FixedPack, site: &Site) -> (Payout, Cost) {
        match pack.cards.len() {
            0 => (self.barren("it holds no known card", site), Cost::default()),
            cards => (Payout::Pack(Box::new(pack)), Cost::grants(1 + cards)),
        }
    }
}

//! Entries that name or hold a deck.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Compiler, Cost};
use crate::cards::Deck;
use crate::diagnostic::{Code, Diagnostic, Location, Log};
use crate::filter::{PrintingIx, Scope};
use crate::resolve::entry::{FixedPack, Payout, Site};
use crate::spec::DeckRef;

/// The decks that a resolver was given, by their [`normalized`] names.
#[derive(Default)]
pub(super) struct Cache {
    written: FxHashMap<DeckRef, Deck>,
    found: FxHashMap<DeckRef, Arc<FoundDeck>>,
    /// The names that entries have asked for, whether or not there was such a deck.
    asked_for: FxHashSet<DeckRef>,
    next_edition: u64,
}

/// Tells a deck from an earlier one that had its name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Edition(u64);

/// A deck with its cards looked up.
pub(super) struct FoundDeck {
    name: String,
    pub(super) edition: Edition,
    copies: Vec<PrintingIx>,
    pub(super) sorted_copies: Arc<[PrintingIx]>,
    findings: Vec<Diagnostic>,
}

impl Cache {
    /// Returns the same decks, with none looked up.
    pub(super) fn as_given(&self) -> Self {
        Self { written: self.written.clone(), ..Self::default() }
    }

    /// Returns whether something that was compiled has asked for the name.
    pub(super) fn add(&mut self, name: &DeckRef, deck: Deck) -> bool {
        let name = normalized(name);
        self.found.remove(&name);
        let was_asked_for = self.asked_for.remove(&name);
        self.written.insert(name, deck);
        was_asked_for
    }

    pub(super) fn find(&mut self, name: &DeckRef, scope: Scope<'_>) -> Option<Arc<FoundDeck>> {
        let name = normalized(name);
        self.asked_for.insert(name.clone());
        let deck = self.written.get(&name)?;
        let found = self.found.entry(name).or_insert_with(|| {
            let mut log = Log::default();
            log.extend(deck.warnings().iter().cloned());
            let copies = scope.copies(deck.lines(), &mut log);
            let mut sorted = copies.clone();
            sorted.sort_unstable();
            self.next_edition += 1;
            Arc::new(FoundDeck {
                name: deck.name.clone(),
                edition: Edition(self.next_edition),
                copies,
                sorted_copies: sorted.into(),
                findings: log.into_vec(),
            })
        });
        Some(Arc::clone(found))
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
        let Some(deck) = self.caches.decks.find(name, self.resolver.scope()) else {
            let missing =
                Diagnostic::warning(Code::UnknownDeck, format!("the deck `{name}` was not found"));
            self.log.push(missing.at(asked_at()));
            return None;
        };
        self.log.extend(deck.findings.iter().map(|finding| finding.clone().or_at(&asked_at)));
        Some(deck)
    }

    pub(super) fn whole_deck(
        &mut self,
        name: &DeckRef,
        cost: Option<u32>,
        site: &Site,
    ) -> (Payout, Cost) {
        let (key, written) = name.field();
        let Some(deck) = self.deck(name, || site.field(key, None)) else {
            let payout = self.barren(&format!("the deck `{name}` was not found"), site);
            return (payout, Cost::default());
        };
        let name = self.catalogue.intern(if deck.name.is_empty() { written } else { &deck.name });
        self.fixed_pack(FixedPack { name, cards: deck.copies.clone(), is_deck: true, cost }, site)
    }

    pub(super) fn card_pack(&mut self, deck: &Deck, site: &Site) -> (Payout, Cost) {
        let mut log = Log::default();
        log.extend(deck.warnings().iter().cloned());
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

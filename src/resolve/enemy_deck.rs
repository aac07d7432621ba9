//! The two halves of a `deckCard`: the deck and the filter, each made ready on its own.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::ShortfallCause;
use super::prize::{Prize, Slot};
use crate::cards::{Colors, Deck};
use crate::diagnostic::{Diagnostic, Log};
use crate::filter::{Catalogue, ColorTest, Conditions, PrintingIx, Query, Scope, Union};

/// An enemy's main deck, looked up by [`Resolver::prepare_deck`](crate::Resolver::prepare_deck)
/// for the tables of that resolver. Cheap to clone.
#[derive(Clone)]
pub struct PreparedDeck(Arc<Prepared>);

struct Prepared {
    catalogue: Arc<Catalogue>,
    name: String,
    with_basics: Copies,
    without_basics: Copies,
    warnings: Vec<Diagnostic>,
}

/// The copies of a deck, sorted by rarity and then by name.
struct Copies {
    printings: Box<[PrintingIx]>,
    /// The same copies, as a pool holds them.
    slots: Box<[Slot]>,
    facts: Box<[CopyFacts]>,
    /// Where each tier starts, and then the end.
    tier_starts: Box<[u32]>,
}

struct CopyFacts {
    printing: PrintingIx,
    card: u32,
    set: u32,
    colors: Colors,
}

impl PreparedDeck {
    pub(super) fn new(deck: &Deck, scope: Scope<'_>) -> Self {
        let mut log = Log::default();
        log.extend(deck.warnings().iter().cloned());
        let copies = scope.copies(&deck.main, &mut log);
        Self::assemble(deck.name.clone(), copies, log.into_vec(), scope)
    }

    /// A deck with no name, of cards that need no looking up.
    pub(crate) fn of_copies(copies: Vec<PrintingIx>, scope: Scope<'_>) -> Self {
        Self::assemble(String::new(), copies, Vec::new(), scope)
    }

    fn assemble(
        name: String,
        mut copies: Vec<PrintingIx>,
        warnings: Vec<Diagnostic>,
        scope: Scope<'_>,
    ) -> Self {
        let catalogue = scope.catalogue();
        copies.retain(|&copy| {
            let is_permitted = |printing| scope.legal.permits_set(catalogue.printing(printing).set);
            // The copy's own set nearly always is, which spares a look at the others.
            is_permitted(copy) || catalogue.printings_of(catalogue.card_of(copy)).any(is_permitted)
        });
        copies.sort_unstable_by_key(|&copy| (catalogue.printing(copy).tier, copy));
        let is_spell = |&copy: &PrintingIx| !catalogue.card_ref(copy).card().is_basic;
        Self(Arc::new(Prepared {
            catalogue: Arc::clone(&scope.index.catalogue),
            name,
            without_basics: Copies::new(
                copies.iter().copied().filter(is_spell).collect(),
                catalogue,
            ),
            with_basics: Copies::new(copies.into(), catalogue),
            warnings,
        }))
    }

    /// The printing of each copy, with those of one printing side by side.
    pub(crate) fn printings(&self) -> &[PrintingIx] {
        &self.0.with_basics.printings
    }

    /// The deck's name.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The lines whose card is unknown, and so never drops, or was not printed in the set named,
    /// after the list's own [`warnings`](Deck::warnings).
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }
}

impl fmt::Debug for PreparedDeck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PreparedDeck({:?}, {} cards)", self.name(), self.0.with_basics.printings.len())
    }
}

impl Copies {
    fn new(printings: Box<[PrintingIx]>, catalogue: &Catalogue) -> Self {
        let facts = |&copy: &PrintingIx| {
            let record = catalogue.printing(copy);
            CopyFacts {
                printing: copy,
                card: record.card,
                set: record.set,
                colors: catalogue.card_ref(copy).colors(),
            }
        };
        let start = |tier| {
            printings.partition_point(|&copy| catalogue.printing(copy).tier.index() < tier) as u32
        };
        Self {
            slots: printings.iter().map(|&copy| Slot::new(Prize::Card(copy))).collect(),
            facts: printings.iter().map(facts).collect(),
            tier_starts: (0..=catalogue.tiers.len()).map(start).collect(),
            printings,
        }
    }

    /// Writes the copies of these `rarities` that pass `test` over `buffer`, and returns them.
    fn select<'a>(
        &self,
        rarities: &[Range<usize>],
        test: impl Fn(&CopyFacts) -> bool,
        buffer: &'a mut Vec<Slot>,
    ) -> &'a [Slot] {
        if buffer.len() < self.slots.len() {
            buffer.resize(self.slots.len(), Slot::default());
        }
        let buffer = buffer.as_mut_slice();
        let mut len = 0;
        for run in rarities.iter().map(|run| self.of_rarities(run)) {
            for (&slot, facts) in self.slots[run.clone()].iter().zip(&self.facts[run]) {
                // Each slot is written, and kept only by being counted, since a branch here would be mispredicted.
                buffer[len] = slot;
                len += usize::from(test(facts));
            }
        }
        &buffer[..len]
    }

    #[inline]
    fn of_rarities(&self, rarities: &Range<usize>) -> Range<usize> {
        self.tier_starts[rarities.start] as usize..self.tier_starts[rarities.end] as usize
    }
}

/// A query in the form that tests a few dozen copies fastest.
pub(crate) struct DeckFilter {
    pub(crate) query: Arc<Query>,
    /// The query again, as other entries have theirs.
    pub(super) union: Union,
    with_basics: bool,
    /// The rarities that pass, as runs of neighbours.
    rarities: Vec<Range<usize>>,
    tests: CopyTests,
}

/// What is tested besides rarity.
enum CopyTests {
    Nothing,
    /// Only the card is tested, as is usual with `cardTypes`.
    Cards(FixedBitSet),
    All {
        cards: FixedBitSet,
        sets: FixedBitSet,
        /// The test for each combination of the player's colours.
        colors: Vec<ColorTest>,
    },
    /// A `not` has no quicker form than the query itself.
    Query,
}

impl DeckFilter {
    pub(super) fn new(query: Arc<Query>, with_basics: bool, scope: Scope<'_>) -> Self {
        let catalogue = scope.catalogue();
        let strict = Conditions::NONE;
        let passing = catalogue.tiers.iter().filter(|&tier| query.passes_tier(tier, strict));
        let passing: Vec<usize> = passing.map(|tier| tier.index()).collect();
        let rarities =
            passing.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[0] + run.len()).collect();
        let cards = query.tested_cards(scope.index, strict);
        let set_count = catalogue.sets.len();
        let sets: FixedBitSet =
            (0..set_count).filter(|&set| query.passes_set(set as u32, strict)).collect();
        let colors: Vec<_> =
            Colors::combinations().map(|player| query.color_test(player, strict)).collect();
        let tests = if query.negation(strict).is_some() {
            CopyTests::Query
        } else if sets.count_ones(..) < set_count
            || colors.iter().any(|&test| test != ColorTest::ANY)
        {
            CopyTests::All { cards, sets, colors }
        } else if cards.is_full() {
            CopyTests::Nothing
        } else {
            CopyTests::Cards(cards)
        };
        Self { union: Union::Lone(Arc::clone(&query)), query, with_basics, rarities, tests }
    }

    /// The copies that the filter is put to.
    pub(crate) fn candidates<'a>(
        &self,
        deck: Option<&'a PreparedDeck>,
        catalogue: &Catalogue,
    ) -> Result<&'a [PrintingIx], ShortfallCause> {
        Ok(&self.copies(deck, catalogue)?.printings)
    }

    /// The copies that pass, by rarity and then by name. They may be put in `buffer`.
    #[inline]
    pub(crate) fn pool<'a>(
        &self,
        deck: Option<&'a PreparedDeck>,
        player: Colors,
        catalogue: &Catalogue,
        buffer: &'a mut Vec<Slot>,
    ) -> Result<&'a [Slot], ShortfallCause> {
        let copies = self.copies(deck, catalogue)?;
        Ok(match (&self.tests, self.rarities.as_slice()) {
            (CopyTests::Nothing, [run]) => &copies.slots[copies.of_rarities(run)],
            (CopyTests::Nothing, runs) => copies.select(runs, |_| true, buffer),
            (CopyTests::Cards(cards), runs) => {
                copies.select(runs, |copy| cards.contains(copy.card as usize), buffer)
            }
            (CopyTests::All { cards, sets, colors }, runs) => {
                let colors = colors[player.index()];
                let passes = |copy: &CopyFacts| {
                    cards.contains(copy.card as usize)
                        & sets.contains(copy.set as usize)
                        & colors.passes(copy.colors)
                };
                copies.select(runs, passes, buffer)
            }
            (CopyTests::Query, runs) => {
                let passes = |copy: &CopyFacts| {
                    self.query.passes_copy(copy.printing, catalogue, player, Conditions::NONE)
                };
                copies.select(runs, passes, buffer)
            }
        })
    }

    #[inline]
    fn copies<'a>(
        &self,
        deck: Option<&'a PreparedDeck>,
        catalogue: &Catalogue,
    ) -> Result<&'a Copies, ShortfallCause> {
        let deck = &*deck.ok_or(ShortfallCause::NoDeck)?.0;
        if !std::ptr::eq(&*deck.catalogue, catalogue) {
            return Err(ShortfallCause::ForeignDeck);
        }
        Ok(if self.with_basics { &deck.with_basics } else { &deck.without_basics })
    }
}

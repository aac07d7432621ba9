use std::sync::Arc;

use crate::cards::{Deck, DeckLine};
use crate::diagnostic::Diagnostic;
use crate::resolve::{Context, Newcomer, OwnedCard, PlayerTable, PreparedDeck, Resolver};
use crate::rng::{RandomSource, RewardRng};
use crate::sort;

/// A deck as a file gives it: a fixed list, or tables from which one is generated. Cheap to clone.
#[derive(Clone, Debug)]
pub struct DeckPlan {
    /// The fixed list, or one generated from a fixed seed.
    pub(crate) sample: BuiltDeck,
    generator: Option<Arc<Generator>>,
    pub(crate) warnings: Arc<[Diagnostic]>,
}

#[derive(Clone, Debug)]
pub(crate) struct BuiltDeck {
    pub(crate) list: Arc<Deck>,
    pub(crate) prepared: PreparedDeck,
}

#[derive(Debug)]
struct Generator {
    name: String,
    main: PlayerTable,
    sideboard: Option<PlayerTable>,
}

impl DeckPlan {
    /// Always this deck.
    pub fn fixed(deck: Deck, resolver: &Resolver) -> Self {
        let sample = BuiltDeck::new(deck, resolver);
        Self { warnings: sample.prepared.warnings().into(), sample, generator: None }
    }

    /// The cards of one roll of `main`, and then of `sideboard`, in the default context. Each is
    /// rolled for an owner who starts with nothing, so that `maxOwned` limits the copies in the deck.
    pub fn generated(
        name: impl Into<String>,
        main: impl Into<PlayerTable>,
        sideboard: Option<PlayerTable>,
    ) -> Self {
        let generator = Generator { name: name.into(), main: main.into(), sideboard };
        let list = generator.roll(&mut RewardRng::stream(0, &format!("deck/{}", generator.name)));
        let sample = BuiltDeck::new(list, &generator.main.resolver);
        let tables = [&generator.main].into_iter().chain(&generator.sideboard);
        let warnings = tables.flat_map(PlayerTable::warnings).chain(sample.prepared.warnings());
        Self { warnings: warnings.cloned().collect(), sample, generator: Some(Arc::new(generator)) }
    }

    /// Whether each [`build`](Self::build) draws new cards.
    pub fn is_generated(&self) -> bool {
        self.generator.is_some()
    }

    /// The deck. A fixed one uses no random word.
    pub fn build<R: RandomSource + ?Sized>(&self, rng: &mut R) -> Deck {
        match &self.generator {
            Some(generator) => generator.roll(rng),
            None => Deck::clone(&self.sample.list),
        }
    }

    /// Its unknown cards and empty pools, which leave it short.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The table whose roll, in the default context, is the main deck. `None` for a fixed deck.
    pub fn main_table(&self) -> Option<&PlayerTable> {
        Some(&self.generator.as_ref()?.main)
    }

    /// The fixed deck, or one generated from a fixed seed.
    pub(crate) fn example(&self) -> &PreparedDeck {
        &self.sample.prepared
    }

    pub(crate) fn build_prepared<R: RandomSource + ?Sized>(&self, rng: &mut R) -> BuiltDeck {
        match &self.generator {
            Some(generator) => BuiltDeck::new(generator.roll(rng), &generator.main.resolver),
            None => self.sample.clone(),
        }
    }
}

impl BuiltDeck {
    pub(crate) fn new(deck: Deck, resolver: &Resolver) -> Self {
        Self { prepared: resolver.prepare_deck(&deck), list: Arc::new(deck) }
    }
}

impl Generator {
    fn roll<R: RandomSource + ?Sized>(&self, rng: &mut R) -> Deck {
        let mut deck = Deck::new(&self.name);
        deck.main = roll_lines(&self.main, rng);
        if let Some(sideboard) = &self.sideboard {
            deck.sideboard = roll_lines(sideboard, rng);
        }
        deck
    }
}

/// The cards of one roll, a line for each printing, in the order of their names.
fn roll_lines<R: RandomSource + ?Sized>(table: &PlayerTable, rng: &mut R) -> Vec<DeckLine> {
    let loot = table.roll(&mut Newcomer::default(), &Context::new(), rng);
    // Sorting first copies each printing's names once, and not once for each copy.
    let mut cards: Vec<_> = loot.cards().collect();
    sort::by_key(&mut cards, |card| card.printing);
    let mut copies = Vec::new();
    for same in cards.chunk_by(PartialEq::eq) {
        copies.push((OwnedCard::from(same[0]), same.len() as u32));
    }
    sort::ascending(&mut copies);
    let line = |same: &[(OwnedCard, u32)]| {
        DeckLine::new(same.iter().map(|it| it.1).sum(), same[0].0.request())
    };
    copies.chunk_by(|a, b| a.0 == b.0).map(line).collect()
}

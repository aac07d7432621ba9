//! A plane's own cards and editions, over those of any database.
//!
//! The database's cards join the plane's scripts as if they were scripted too, and its sets join
//! the plane's editions as editions with no sections. Printing and reading boosters then work as
//! they do for a `res` folder. An edition of the plane replaces what it states of the set with its
//! code, and leaves the rest: most only change a booster.
//!
//! The printings of a custom card are marked as conjured, which keeps them out of random pools.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::booster::set_with_boosters;
use super::edition::Edition;
use super::script::Script;
use super::scripted::{Pick, Scripted};
use super::sheet::Sheets;
use crate::cards::{Card, CardDatabase, CardId, CardSet, Item, Printing, Rarity};
use crate::diagnostic::{Code, Diagnostic, Location, Source};

/// Each suggestion is a pass over all names, so an edition of nothing but slips gets only some.
const MOST_SUGGESTIONS: usize = 100;

pub(crate) struct Overlay<'a, Base: ?Sized> {
    /// The database beneath, which still has the items and the rarities.
    base: &'a Base,
    cards: Vec<Card<'static>>,
    sets: Vec<CardSet>,
}

impl<'a, Base: CardDatabase + ?Sized> Overlay<'a, Base> {
    pub(crate) fn new(
        base: &'a Base,
        scripts: &[Source],
        editions: &[Source],
        warnings: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut editions = Edition::parse_all(editions, warnings);
        let own_editions = editions.len();
        join_sets(base, &mut editions);

        // In the database's order, so that a card with no id keeps its position as one.
        let mut base_cards = Vec::new();
        base.for_each_card(&mut |card| base_cards.push(owned(card)));
        let first_custom = base_cards.len();
        let unprinted = drop_replaced_printings(&mut base_cards, &editions);
        let scripts = scripts.iter().filter_map(|source| Script::parse(source, warnings)).collect();
        let mut scripted = Scripted::new(base_cards, scripts, warnings);
        warn_of_unknown_cards(&editions, &scripted, warnings);

        let mut printed = Vec::new();
        if own_editions > 0 {
            let earlier = earlier_picks(&scripted, &mut editions);
            printed = scripted.print(&editions, earlier);
        }
        mark_as_custom(&mut scripted.cards[first_custom..]);
        for position in unprinted {
            keep_by_name(&mut scripted.cards[position]);
        }

        let mut sets: Vec<_> = editions.iter().map(|edition| edition.set.clone()).collect();
        let sheets = Sheets::new(&scripted, &editions, &printed);
        for (position, set) in sets.iter_mut().enumerate().take(own_editions) {
            *set = set_with_boosters(&sheets, position);
        }
        Self { base, cards: scripted.cards, sets }
    }
}

impl<Base: CardDatabase + ?Sized> CardDatabase for Overlay<'_, Base> {
    fn for_each_card(&self, visit: &mut dyn FnMut(&Card<'_>)) {
        self.cards.iter().for_each(visit);
    }

    fn for_each_set(&self, visit: &mut dyn FnMut(&CardSet)) {
        self.sets.iter().for_each(visit);
    }

    fn for_each_item(&self, visit: &mut dyn FnMut(&Item)) {
        self.base.for_each_item(visit);
    }

    fn rarities(&self) -> Vec<String> {
        self.base.rarities()
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        self.base.warnings()
    }

    fn locate_rarity(&self, name: &str) -> Option<Location> {
        self.base.locate_rarity(name)
    }
}

/// Keeps the cards out of random pools, and gives them ids that no database is likely to have.
fn mark_as_custom(cards: &mut [Card<'static>]) {
    for (card, id) in cards.iter_mut().zip((0..=u64::MAX).rev()) {
        card.id = Some(CardId::new(id));
        for printing in &mut card.printings {
            printing.conjured = true;
        }
        keep_by_name(card);
    }
}

/// A card with no printing would get a legal one, so it gets one that only its name finds.
fn keep_by_name(card: &mut Card<'static>) {
    if card.printings.is_empty() {
        card.printings.push(Printing { conjured: true, ..Printing::new("", Rarity::Special) });
    }
}

/// Gives each edition what it lacks of the set with its code, and appends the other sets.
fn join_sets(base: &(impl CardDatabase + ?Sized), editions: &mut Vec<Edition<'_>>) {
    let own = positions_by_code(editions);
    base.for_each_set(&mut |set| match own.get(&set.code.to_uppercase()) {
        Some(&position) => editions[position].inherit(set),
        None => editions.push(Edition::of_set(set.clone())),
    });
}

fn positions_by_code(editions: &[Edition<'_>]) -> FxHashMap<String, usize> {
    editions.iter().map(|edition| edition.set.code.to_uppercase()).zip(0..).collect()
}

fn owned(card: &Card<'_>) -> Card<'static> {
    let text = |text: &Cow<'_, str>| Cow::Owned(text.as_ref().to_owned());
    let words = |words: &[Cow<'_, str>]| words.iter().map(text).collect();
    let printing = |printing: &Printing<'_>| Printing {
        set: text(&printing.set),
        rarity: printing.rarity.clone(),
        number: text(&printing.number),
        conjured: printing.conjured,
    };
    Card {
        name: text(&card.name),
        id: card.id,
        other_names: words(&card.other_names),
        colors: card.colors,
        mana_value: card.mana_value,
        super_types: words(&card.super_types),
        card_types: words(&card.card_types),
        sub_types: words(&card.sub_types),
        keywords: words(&card.keywords),
        text: text(&card.text),
        deck_hints: words(&card.deck_hints),
        ante: card.ante,
        commander_only: card.commander_only,
        rebalanced: card.rebalanced,
        printings: card.printings.iter().map(printing).collect(),
        tags: words(&card.tags),
        stats: card.stats.iter().map(|(name, &value)| (text(name), value)).collect(),
        devoid_of: card.devoid_of,
    }
}

/// Removes the printings in each set whose edition lists cards of its own. Returns the positions of
/// the cards that lose their last.
fn drop_replaced_printings(cards: &mut [Card<'static>], editions: &[Edition<'_>]) -> Vec<usize> {
    let with_cards = editions.iter().filter(|edition| edition.printings().next().is_some());
    let replaced: FxHashSet<_> =
        with_cards.map(|edition| edition.set.code.to_uppercase()).collect();
    let mut unprinted = Vec::new();
    if replaced.is_empty() {
        return unprinted;
    }
    for (position, card) in cards.iter_mut().enumerate() {
        let was_printed = !card.printings.is_empty();
        card.printings.retain(|printing| !replaced.contains(&printing.set.to_uppercase()));
        if was_printed && card.printings.is_empty() {
            unprinted.push(position);
        }
    }
    unprinted
}

/// What each edition's boosters can hold, by the printings that the cards have already. It marks
/// the editions in which some of those are conjured.
fn earlier_picks(scripted: &Scripted, editions: &mut [Edition<'_>]) -> Vec<Vec<Pick>> {
    let positions = positions_by_code(editions);
    let mut picks = vec![Vec::new(); editions.len()];
    for record in &scripted.cards {
        // A database may hold one card as several records.
        let Some(card) = scripted.find(&record.name) else { continue };
        for printing in &record.printings {
            let Some(&set) = positions.get(&printing.set.to_uppercase()) else { continue };
            if printing.conjured {
                editions[set].inherits_conjured = true;
            } else {
                // Forge's templates cannot name a game's own rarities.
                let built_in = Rarity::ALL.iter().find(|&rarity| *rarity == printing.rarity);
                picks[set].push(Pick { set, rarity: built_in.unwrap_or(&Rarity::Unrated), card });
            }
        }
    }
    picks
}

/// Forge's own editions list cards that it has no script for, but in a plane's that is a mistake.
fn warn_of_unknown_cards(
    editions: &[Edition<'_>],
    scripted: &Scripted,
    warnings: &mut Vec<Diagnostic>,
) {
    let lines = editions.iter().flat_map(Edition::printings);
    let unknown = lines.filter(|(_, line)| scripted.find(line.name).is_none());
    for (count, (section, line)) in unknown.enumerate() {
        let message = format!("no card is named `{}`", line.name);
        let mut warning = Diagnostic::warning(Code::UnknownCard, message);
        if count < MOST_SUGGESTIONS {
            warning = warning.suggest(line.name, scripted.cards.iter().map(|card| &*card.name));
        }
        warnings.push(warning.at(section.source.locate(line.name)));
    }
}

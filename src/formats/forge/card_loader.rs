//! Joining scripts and editions into a database.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::booster::Boosters;
use super::edition::{Edition, PrintingLine};
use super::script::{Face, Layout, Script};
use super::sheet::{Pick, Sheets};
use crate::cards::{Card, MemoryDatabase, Printing};
use crate::diagnostic::{Code, Diagnostic, Error, Location, Source};
use crate::formats::{LoadedCards, magic};
use crate::text::fold;

/// Builds a database from the texts of card scripts and editions, with no disk.
/// [`load_cards`](super::load_cards) does the same for a folder.
///
/// ```
/// let loaded = spoils::formats::forge::CardLoader::new()
///     .script("Name:Ember Drake\nManaCost:3 R\nTypes:Creature Dragon")
///     .edition("[metadata]\nCode=OLD\n[cards]\n12 R Ember Drake")
///     .finish()?;
/// assert_eq!(loaded.cards.cards()[0].mana_value, 4);
/// # Ok::<(), spoils::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct CardLoader {
    scripts: Vec<Script>,
    editions: Vec<Source>,
    warnings: Vec<Diagnostic>,
}

impl CardLoader {
    /// A loader with no scripts or editions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a card script. Of two that give one name, the first counts.
    pub fn script(mut self, source: impl Into<Source>) -> Self {
        match Script::parse(&source.into()) {
            Ok(script) => self.scripts.push(script),
            Err(warning) => self.warnings.push(warning),
        }
        self
    }

    /// Adds an edition file.
    pub fn edition(mut self, source: impl Into<Source>) -> Self {
        self.editions.push(source.into());
        self
    }

    /// Gives the scripted cards that an edition prints, and every edition as a set. A script or
    /// edition that cannot be used becomes a warning.
    ///
    /// # Errors
    /// If that leaves no card. The reasons why files were skipped follow the first diagnostic.
    pub fn finish(self) -> Result<LoadedCards, Error> {
        self.finish_at(Location::default())
    }

    pub(super) fn warning(mut self, warning: Diagnostic) -> Self {
        self.warnings.push(warning);
        self
    }

    pub(super) fn finish_at(self, folder: Location) -> Result<LoadedCards, Error> {
        let Self { mut scripts, editions, mut warnings } = self;
        let counts = format!("{} usable scripts and {} editions", scripts.len(), editions.len());
        copy_faces(&mut scripts, &mut warnings);
        let mut scripted = Scripted::new(scripts, &mut warnings);
        let editions = parse_editions(&editions, &mut warnings);
        let printed: Vec<_> =
            editions.iter().enumerate().map(|(at, edition)| scripted.print(at, edition)).collect();

        let mut cards = MemoryDatabase::new();
        let mut boosters = Boosters::new(Sheets::new(&scripted, &editions, &printed));
        (0..editions.len()).for_each(|position| cards.insert_set(boosters.set(position)));
        cards.extend(scripted.into_printed());
        if cards.cards().is_empty() {
            let message = format!("there are no cards: {counts} have no card in common");
            let fault = Diagnostic::error(Code::CardData, message).at(folder);
            return Err(crate::formats::fail_with_causes(fault, warnings));
        }
        Ok(LoadedCards { cards, warnings })
    }
}

/// The cards that scripts define, found by name.
pub(super) struct Scripted {
    cards: Vec<Card<'static>>,
    layouts: Vec<Layout>,
    by_folded_name: FxHashMap<String, usize>,
}

impl Scripted {
    fn new(scripts: Vec<Script>, warnings: &mut Vec<Diagnostic>) -> Self {
        let mut all = Self {
            cards: Vec::with_capacity(scripts.len()),
            layouts: Vec::with_capacity(scripts.len()),
            by_folded_name: FxHashMap::with_capacity_and_hasher(scripts.len(), Default::default()),
        };
        for mut script in scripts {
            let file = script.file.take();
            let Some((card, layout)) = script.into_card() else { continue };
            if !magic::goes_in_a_deck(&card) {
                continue;
            }
            match all.by_folded_name.entry(fold(&card.name)) {
                Entry::Vacant(vacancy) => {
                    vacancy.insert(all.cards.len());
                    all.cards.push(card);
                    all.layouts.push(layout);
                }
                // As when the zip was unpacked beside itself.
                Entry::Occupied(first) if all.cards[*first.get()] == card => {}
                Entry::Occupied(_) => {
                    let message = format!("the script is skipped: another defines `{}`", card.name);
                    let file = file.map(Location::of_file).unwrap_or_default();
                    warnings.push(Diagnostic::warning(Code::DuplicateName, message).at(file));
                }
            }
        }
        all
    }

    pub(super) fn find(&self, name: &str) -> Option<usize> {
        self.by_folded_name.get(&fold(name)).copied()
    }

    pub(super) fn card(&self, position: usize) -> &Card<'static> {
        &self.cards[position]
    }

    pub(super) fn layout(&self, position: usize) -> Layout {
        self.layouts[position]
    }

    /// Gives the edition's printings to their cards, and returns what its boosters can hold.
    fn print(&mut self, set: usize, edition: &Edition<'_>) -> Vec<Pick> {
        let mut picks = Vec::new();
        for section in edition.sections.iter().filter(|section| section.holds_printings()) {
            let (conjured, rebalanced) = (section.is("conjured"), section.is("rebalanced"));
            for line in section.lines.iter().filter_map(|line| PrintingLine::parse(line)) {
                let Some(position) = self.find(line.name) else { continue };
                let card = &mut self.cards[position];
                card.rebalanced |= rebalanced;
                card.other_names.extend(line.flavor_name().map(Into::into));
                card.printings.push(Printing {
                    set: edition.set.code.clone().into(),
                    rarity: line.rarity,
                    number: magic::collector_number(line.number),
                    conjured,
                });
                picks.extend((!conjured).then_some(Pick {
                    set,
                    rarity: line.rarity,
                    card: position,
                }));
            }
        }
        picks.sort_unstable();
        picks.dedup();
        picks
    }

    /// The cards that have a printing, by name.
    fn into_printed(self) -> Vec<Card<'static>> {
        let mut cards = self.cards;
        cards.retain(|card| !card.printings.is_empty());
        for card in &mut cards {
            card.printings.shrink_to_fit();
            magic::drop_repeats(&mut card.other_names);
        }
        magic::sort_by_name(&mut cards);
        cards
    }
}

/// Replaces each `CopyFaceFrom:` face with the face that it names.
fn copy_faces(scripts: &mut [Script], warnings: &mut Vec<Diagnostic>) {
    let faces = || scripts.iter().flat_map(|script| &script.faces);
    let mut wanted: FxHashMap<String, Option<Card<'static>>> = FxHashMap::default();
    for face in faces() {
        if let Face::CopyOf(name, _) = face {
            wanted.insert(fold(name), None);
        }
    }
    if wanted.is_empty() {
        return;
    }
    for face in faces() {
        if let Face::Written(card) = face
            && let Some(original) = wanted.get_mut(&fold(&card.name))
        {
            original.get_or_insert_with(|| card.clone());
        }
    }
    for face in scripts.iter_mut().flat_map(|script| &mut script.faces) {
        let Face::CopyOf(name, location) = face else { continue };
        if let Some(Some(original)) = wanted.get(&fold(name)) {
            *face = Face::Written(original.clone());
        } else {
            let message = format!("the script is skipped: no script has the face `{name}` to copy");
            warnings.push(Diagnostic::warning(Code::UnknownCard, message).at(location.clone()));
        }
    }
}

/// The editions in the order of their codes. Two with one code become one.
fn parse_editions<'a>(sources: &'a [Source], warnings: &mut Vec<Diagnostic>) -> Vec<Edition<'a>> {
    let mut editions: Vec<_> =
        sources.iter().filter_map(|source| Edition::parse(source, warnings)).collect();
    editions.sort_by_cached_key(|edition| edition.set.code.to_uppercase());
    editions.dedup_by(|later, first| {
        let is_repeat = later.set.code.to_uppercase() == first.set.code.to_uppercase();
        if is_repeat {
            let code = later.metadata("Code").unwrap_or_default();
            let message = format!("another edition has the code `{code}`, and gains these cards");
            let place = later.source.locate(code);
            warnings.push(Diagnostic::warning(Code::DuplicateName, message).at(place));
            first.sections.extend(later.sections.drain(..).filter(|part| !part.is("metadata")));
        }
        is_repeat
    });
    editions
}

//! The cards that scripts define, while editions give them their printings.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::edition::{Edition, PrintingLine};
use super::script::{Face, Layout, Script};
use crate::cards::{Card, Printing, Rarity};
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::formats::magic;
use crate::text::fold;

/// A card in one set at one rarity. Its copies there with other art are the same pick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pick {
    /// The position among the editions.
    pub(super) set: usize,
    pub(super) rarity: Rarity,
    /// The position among the scripted cards.
    pub(super) card: usize,
}

pub(super) struct Scripted {
    cards: Vec<Card<'static>>,
    layouts: Vec<Layout>,
    by_folded_name: FxHashMap<String, usize>,
}

impl Scripted {
    pub(super) fn new(mut scripts: Vec<Script>, warnings: &mut Vec<Diagnostic>) -> Self {
        copy_faces(&mut scripts, warnings);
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
    pub(super) fn print(&mut self, set: usize, edition: &Edition<'_>) -> Vec<Pick> {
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
    pub(super) fn into_printed(self) -> Vec<Card<'static>> {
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

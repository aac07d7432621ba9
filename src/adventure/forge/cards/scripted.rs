//! The cards that scripts define, while editions give them their printings.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::edition::Edition;
use super::script::{Face, Layout, Script};
use crate::cards::{Card, Printing, Rarity, magic};
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::text::fold;

/// A card in one set at one rarity. Its copies there with other art are the same pick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pick {
    /// The position among the editions.
    pub(super) set: usize,
    pub(super) rarity: &'static Rarity,
    /// The position among the scripted cards.
    pub(super) card: usize,
}

pub(super) struct Scripted {
    pub(super) cards: Vec<Card<'static>>,
    /// The layout of each of `cards`.
    pub(super) layouts: Vec<Layout>,
    by_folded_name: FxHashMap<String, usize>,
}

impl Scripted {
    /// The cards that are `known` from elsewhere, and then those of `scripts`. A script with a name
    /// that is taken is skipped.
    pub(super) fn new(
        known: Vec<Card<'static>>,
        mut scripts: Vec<Script>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Self {
        copy_faces(&mut scripts, &known, warnings);
        let mut all = Self {
            layouts: known.iter().map(likely_layout).collect(),
            by_folded_name: FxHashMap::default(),
            cards: known,
        };
        all.cards.reserve(scripts.len());
        all.by_folded_name.reserve(all.cards.len() + scripts.len());
        for (position, card) in all.cards.iter().enumerate() {
            all.by_folded_name.entry(fold(&card.name)).or_insert(position);
        }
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

    /// Gives the editions' printings to their cards, and returns what each one's boosters can hold,
    /// in order and without repeats. `picks` has what they can hold already.
    pub(super) fn print(
        &mut self,
        editions: &[Edition<'_>],
        mut picks: Vec<Vec<Pick>>,
    ) -> Vec<Vec<Pick>> {
        // Finding all lines first lets each card's list be allocated once, at its final size.
        let mut found = Vec::new();
        let mut counts = vec![0; self.cards.len()];
        for (set, edition) in editions.iter().enumerate() {
            for (section, line) in edition.printings() {
                let Some(card) = self.find(line.name) else { continue };
                counts[card] += 1;
                if let Some(name) = line.flavor_name() {
                    self.cards[card].other_names.push(name.into());
                }
                found.push((Pick { set, rarity: line.rarity, card }, line.number, section));
            }
        }
        for (card, count) in self.cards.iter_mut().zip(counts) {
            card.printings.reserve_exact(count);
        }
        for (pick, number, section) in found {
            let card = &mut self.cards[pick.card];
            let conjured = section.is("conjured");
            card.rebalanced |= section.is("rebalanced");
            card.printings.push(Printing {
                set: editions[pick.set].set.code.clone().into(),
                rarity: pick.rarity.clone(),
                number: magic::collector_number(number),
                conjured,
            });
            if !conjured {
                picks[pick.set].push(pick);
            }
        }
        for picks in &mut picks {
            picks.sort_unstable();
            picks.dedup();
        }
        picks
    }

    /// The cards that have a printing, by name.
    pub(super) fn into_printed(self) -> Vec<Card<'static>> {
        let mut cards = self.cards;
        cards.retain(|card| !card.printings.is_empty());
        for card in &mut cards {
            magic::drop_repeats(&mut card.other_names);
        }
        // Cards are large, and this moves each only once.
        cards.sort_by_cached_key(|card| card.name.clone());
        cards
    }
}

/// A database keeps no layouts, but a card with a second name that is not split most often has two
/// faces.
fn likely_layout(card: &Card<'_>) -> Layout {
    if card.name.contains(" // ") {
        Layout::Split
    } else if card.other_names.is_empty() {
        Layout::Other
    } else {
        Layout::DoubleFaced
    }
}

/// Replaces each `CopyFaceFrom:` face with the face that it names: a script's, or a `known` card's.
fn copy_faces(scripts: &mut [Script], known: &[Card<'static>], warnings: &mut Vec<Diagnostic>) {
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
    for card in known {
        if let Some(original) = wanted.get_mut(&fold(&card.name)) {
            original.get_or_insert_with(|| Card {
                id: None,
                printings: Vec::new(),
                ..card.clone()
            });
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

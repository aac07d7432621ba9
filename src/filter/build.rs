//! Reading a host's database once, into a catalogue and an index that owe nothing to its order.
//!
//! Records come in as *rows*, numbered in the database's order. Once all are in they are sorted by
//! name, those of one name become one card, and whatever was noted by row is renumbered by card.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::catalogue::{Caption, CardRecord, Catalogue, PrintingRecord};
use super::traits::Traits;
use super::{Index, Tier};
use crate::cards::{Card, CardDatabase, CardId, CardSet, Positions, Printing, Rarity};
use crate::diagnostic::{Code, Diagnostic, Log};
use crate::text::fold;

/// One record of the database.
struct Row {
    number: usize,
    id: CardId,
    card: CardRecord,
    text: Box<str>,
}

/// One printing of a row.
struct RowPrinting {
    record: PrintingRecord,
    id: CardId,
    /// Its collector number, in the builder's `numbers`.
    number: Range<u32>,
}

#[derive(Default)]
struct Builder {
    catalogue: Catalogue,
    rows: Vec<Row>,
    printings: Vec<RowPrinting>,
    numbers: String,
    set_by_spelling: FxHashMap<Box<str>, u32>,
    /// Each with the first name of a card that has it.
    unknown_rarities: FxHashMap<Rarity, String>,
    other_names: Vec<(Box<str>, u32)>,
    traits: Traits,
}

impl Index {
    /// `catalogue` has no cards yet.
    pub(crate) fn build(
        database: &(impl CardDatabase + ?Sized),
        catalogue: Catalogue,
        log: &mut Log,
    ) -> Self {
        let mut builder = Builder { catalogue, ..Builder::default() };
        let mut sets = Vec::new();
        database.for_each_set(&mut |set| sets.push(set.clone()));
        builder.add_sets(sets, log);
        database.for_each_card(&mut |card| builder.add_card(card, log));
        for (rarity, card) in &builder.unknown_rarities {
            let unknown = builder.catalogue.tiers.unknown(rarity);
            let message = format!("`{card}` has the {}", unknown.message());
            let error = Diagnostic::error(unknown.code(), message)
                .with_help(unknown.help().unwrap_or_default());
            log.push(error.at(database.locate_rarity(rarity.as_str()).unwrap_or_default()));
        }
        builder.finish(log)
    }
}

impl Builder {
    fn add_sets(&mut self, mut sets: Vec<CardSet>, log: &mut Log) {
        let Catalogue { sets: kept, set_by_folded_code: by_code, .. } = &mut self.catalogue;
        sets.sort_by(|a, b| (&a.code, a.date).cmp(&(&b.code, b.date)));
        for set in sets {
            if let Entry::Vacant(vacancy) = by_code.entry(fold(&set.code)) {
                vacancy.insert(kept.len() as u32);
                kept.push(set);
            } else {
                let message = format!("two sets have the code `{}`; one is left out", set.code);
                log.push(Diagnostic::warning(Code::DuplicateName, message));
            }
        }
        for (set, position) in kept.iter().zip(0..) {
            for alias in &set.aliases {
                by_code.entry(fold(alias)).or_insert(position);
            }
        }
    }

    fn set(&mut self, code: &str) -> u32 {
        if let Some(&set) = self.set_by_spelling.get(code) {
            return set;
        }
        let Catalogue { sets, set_by_folded_code, .. } = &mut self.catalogue;
        let set = *set_by_folded_code.entry(fold(code)).or_insert_with(|| {
            sets.push(CardSet::new(code));
            sets.len() as u32 - 1
        });
        self.set_by_spelling.insert(code.into(), set);
        set
    }

    fn tier(&mut self, rarity: &Rarity, card: &str) -> Tier {
        let tiers = &self.catalogue.tiers;
        tiers.tier(rarity).unwrap_or_else(|| {
            self.unknown_rarities.entry(rarity.clone()).or_insert_with(|| card.to_owned());
            tiers.of(Rarity::Unrated)
        })
    }

    fn add_card(&mut self, card: &Card<'_>, log: &mut Log) {
        let row = self.rows.len() as u32;
        let id = card.id.unwrap_or(CardId::new(row.into()));
        let first_printing = self.printings.len() as u32;
        let unprinted = card.printings.is_empty().then(Printing::default);
        for printing in card.printings.iter().chain(&unprinted) {
            let number_start = self.numbers.len() as u32;
            self.numbers.push_str(&printing.number);
            let tier = self.tier(&printing.rarity, &card.name);
            let record = PrintingRecord {
                card: row,
                set: self.set(&printing.set),
                tier,
                conjured: printing.conjured,
                has_id: card.id.is_some(),
            };
            let number = number_start..self.numbers.len() as u32;
            self.printings.push(RowPrinting { record, id, number });
        }
        self.traits.add(card, row, log);
        self.other_names.extend(card.other_names.iter().map(|name| (fold(name).into(), row)));

        let has =
            |words: &[Cow<'_, str>], word| words.iter().any(|own| own.eq_ignore_ascii_case(word));
        let record = CardRecord {
            name: card.name.trim().into(),
            printings: first_printing..self.printings.len() as u32,
            colors: card.colors,
            is_basic: has(&card.super_types, "Basic"),
            is_land: has(&card.card_types, "Land"),
        };
        let text = card.text.trim_end_matches(['\r', '\n']);
        let text =
            if text.contains('\r') { text.replace("\r\n", "\n").into() } else { text.into() };
        self.rows.push(Row { number: row as usize, id, card: record, text });
    }

    fn finish(mut self, log: &mut Log) -> Index {
        self.catalogue.set_codes =
            self.catalogue.sets.iter().map(|set| (*set.code).into()).collect();

        let mut rows = std::mem::take(&mut self.rows);
        rows.sort_unstable_by(|a, b| {
            (&a.card.name, a.id, a.number).cmp(&(&b.card.name, b.id, b.number))
        });
        self.catalogue.cards.reserve_exact(rows.len());
        self.catalogue.printings.reserve_exact(self.printings.len());
        self.catalogue.captions.reserve_exact(self.printings.len());
        self.catalogue.numbers.reserve_exact(self.numbers.len());
        let mut texts = Vec::with_capacity(rows.len());
        // A row that only adds printings to another of its name has no card.
        let mut card_of_row = vec![None; rows.len()];
        for namesakes in rows.chunk_by_mut(|a, b| a.card.name == b.card.name) {
            log.extend(self.merged_ids(namesakes));
            self.add_to_catalogue(namesakes);
            card_of_row[namesakes[0].number] = Some(texts.len() as u32);
            texts.push(std::mem::take(&mut namesakes[0].text));
        }
        drop(rows);

        self.index_names(&card_of_row);

        self.traits.into_index(self.catalogue, texts, &card_of_row)
    }

    /// Rows of one name may be printings with an id each. A warning, if they look like more.
    fn merged_ids(&self, namesakes: &[Row]) -> Option<Diagnostic> {
        let first_printing = |row: &Row| &self.printings[row.card.printings.start as usize].record;
        let is_in_no_set =
            |row: &Row| self.catalogue.sets[first_printing(row).set as usize].code.is_empty();
        let (first, others) = namesakes.split_first()?;
        let other = others.iter().find(|other| {
            first_printing(other).has_id
                && other.id != first.id
                && (is_in_no_set(other) || self.traits.differ(first.number, other.number))
        })?;
        let message = format!(
            "`{}` has the ids {} and {}, and is taken as one card with the facts of the first",
            first.card.name, first.id, other.id
        );
        let help = "give each card a name of its own";
        Some(Diagnostic::warning(Code::DuplicateName, message).with_help(help))
    }

    /// Adds one card, with the facts of the first row and the printings of all.
    fn add_to_catalogue(&mut self, namesakes: &[Row]) {
        let catalogue = &mut self.catalogue;
        let positions = namesakes.iter().flat_map(|row| row.card.printings.clone());
        let mut printings: Vec<_> = positions.map(|at| &self.printings[at as usize]).collect();
        let special = catalogue.tiers.of(Rarity::Special);
        printings.sort_by_key(|printing| {
            let set = &catalogue.sets[printing.record.set as usize];
            (printing.record.tier == special, Reverse(set.date), &set.code)
        });

        let facts = &namesakes[0].card;
        let card = catalogue.cards.len() as u32;
        let start = catalogue.printings.len() as u32;
        for RowPrinting { record, id, number } in printings {
            catalogue.printings.push(PrintingRecord { card, ..*record });
            catalogue.numbers += &self.numbers[number.start as usize..number.end as usize];
            catalogue.captions.push(Caption {
                name: Arc::clone(&facts.name),
                id: *id,
                set: record.set,
                number_end: catalogue.numbers.len() as u32,
            });
        }
        let printings = start..catalogue.printings.len() as u32;
        catalogue.cards.push(CardRecord { name: Arc::clone(&facts.name), printings, ..*facts });
    }

    fn index_names(&mut self, card_of_row: &[Option<u32>]) {
        let Catalogue { cards, card_by_folded_name, card_by_other_name, other_names, .. } =
            &mut self.catalogue;
        for (name, row) in self.other_names.drain(..) {
            if let Some(card) = card_of_row[row as usize] {
                // Of cards that share such a name, it finds the first.
                let first = card_by_other_name.entry(name).or_insert(card);
                *first = card.min(*first);
            }
        }
        *card_by_folded_name = Positions::with_capacity(cards.len());
        let name_at = |card: usize| fold(&cards[card].name);
        for card in 0..cards.len() {
            card_by_folded_name.get_or_insert(&name_at(card), card, name_at);
        }
        for (name, &card) in &*card_by_other_name {
            if card_by_folded_name.get(&name.to_string(), name_at).is_none() {
                other_names.push((card, name.clone()));
            }
        }
        other_names.sort_unstable();
    }
}

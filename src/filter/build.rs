//! Reading a host's database once, into a catalogue and an index that owe nothing to its order.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::SlotRecord;
use super::catalogue::{Caption, CardRecord, Catalogue, PrintingRecord};
use super::index::{Facet, Index, Word};
use super::pattern::Trigrams;
use super::postings::Postings;
use crate::cards::{Card, CardDatabase, CardId, CardSet, Colors, Positions, Printing, Rarity};
use crate::diagnostic::{Code, Diagnostic, Log};
use crate::text::fold;

/// One record of the database. Rows are numbered in its order, and cards by name.
struct Row {
    id: CardId,
    card: CardRecord,
    text: Box<str>,
}

/// Rows grouped by a trait that they have.
type Rows<K> = FxHashMap<K, Vec<u32>>;

#[derive(Default)]
struct Builder {
    catalogue: Catalogue,
    rows: Vec<Row>,
    /// Every row's printings, each with the row's id and its collector number in `numbers`.
    printings: Vec<(PrintingRecord, CardId, Range<u32>)>,
    numbers: String,
    set_by_spelling: FxHashMap<Box<str>, u32>,
    other_names: Vec<(Box<str>, u32)>,
    by_spelling: [Rows<Box<str>>; Facet::COUNT],
    by_mana_value: Rows<u32>,
    by_sub_type_count: Rows<u32>,
    ante: Vec<u32>,
    commander_only: Vec<u32>,
    rebalanced: Vec<u32>,
}

impl Index {
    pub(crate) fn build(database: &(impl CardDatabase + ?Sized), log: &mut Log) -> Self {
        let mut builder = Builder::default();
        let mut sets = Vec::new();
        database.for_each_set(&mut |set| sets.push(set.clone()));
        builder.add_sets(sets, log);
        database.for_each_card(&mut |card| builder.add_card(card));
        builder.finish()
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

    fn add_card(&mut self, card: &Card<'_>) {
        let row = self.rows.len() as u32;
        let id = card.id.unwrap_or(CardId::new(row.into()));
        let first_printing = self.printings.len() as u32;
        let unprinted = card.printings.is_empty().then(Printing::default);
        for printing in card.printings.iter().chain(&unprinted) {
            let numbers = &mut self.numbers;
            let number = numbers.len() as u32..(numbers.len() + printing.number.len()) as u32;
            numbers.push_str(&printing.number);
            let (set, rarity, conjured) =
                (self.set(&printing.set), printing.rarity, printing.conjured);
            self.printings.push((PrintingRecord { card: row, set, rarity, conjured }, id, number));
        }
        self.add_traits(card, row);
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
        self.rows.push(Row { id, card: record, text });
    }

    fn add_traits(&mut self, card: &Card<'_>, row: u32) {
        let mut add =
            |facet: Facet, word: &str| match self.by_spelling[facet as usize].get_mut(word) {
                Some(rows) => rows.push(row),
                None => drop(self.by_spelling[facet as usize].insert(word.into(), vec![row])),
            };
        card.card_types.iter().for_each(|word| add(Facet::CardType, word));
        card.super_types.iter().for_each(|word| add(Facet::SuperType, word));
        card.sub_types.iter().for_each(|word| add(Facet::SubType, word));
        card.deck_hints.iter().for_each(|hint| add(Facet::DeckHint, hint));
        for line in &card.keywords {
            add(Facet::KeywordLine, line);
            if let Some((name, _)) = line.split_once(':') {
                add(Facet::KeywordName, name);
            }
        }
        self.by_mana_value.entry(card.mana_value).or_default().push(row);
        self.by_sub_type_count.entry(card.sub_types.len() as u32).or_default().push(row);
        self.ante.extend(card.ante.then_some(row));
        self.commander_only.extend(card.commander_only.then_some(row));
        self.rebalanced.extend(card.rebalanced.then_some(row));
        self.other_names.extend(card.other_names.iter().map(|name| (fold(name).into(), row)));
    }

    /// Fills the catalogue in the order of names. Returns the texts in that order, and each row's
    /// card, unless the row only adds printings to another of its name.
    fn sort_cards(&mut self) -> (Vec<Box<str>>, Vec<Option<u32>>) {
        let mut rows: Vec<(Row, usize)> = self.rows.drain(..).zip(0..).collect();
        rows.sort_by(|(a, _), (b, _)| (&a.card.name, a.id).cmp(&(&b.card.name, b.id)));
        let (mut texts, mut card_of_row) = (Vec::with_capacity(rows.len()), vec![None; rows.len()]);
        let catalogue = &mut self.catalogue;
        catalogue.cards.reserve_exact(rows.len());
        catalogue.printings.reserve_exact(self.printings.len());
        catalogue.captions.reserve_exact(self.printings.len());
        catalogue.numbers.reserve_exact(self.numbers.len());
        let (mut rows, mut order) = (rows.into_iter().peekable(), Vec::new());
        while let Some((first, row)) = rows.next() {
            order.extend(first.card.printings.clone());
            while let Some((same, _)) = rows.next_if(|(next, _)| next.card.name == first.card.name)
            {
                order.extend(same.card.printings);
            }
            order.sort_by_key(|&printing| {
                let record = &self.printings[printing as usize].0;
                let set = &catalogue.sets[record.set as usize];
                (record.rarity == Rarity::Special, Reverse(set.date), &set.code)
            });
            let (card, start) = (texts.len() as u32, catalogue.printings.len() as u32);
            for (record, id, number) in order.drain(..).map(|at| &self.printings[at as usize]) {
                catalogue.printings.push(PrintingRecord { card, ..*record });
                catalogue.numbers += &self.numbers[number.start as usize..number.end as usize];
                let (name, number_end) =
                    (Arc::clone(&first.card.name), catalogue.numbers.len() as u32);
                catalogue.captions.push(Caption { name, id: *id, set: record.set, number_end });
            }
            let printings = start..catalogue.printings.len() as u32;
            catalogue.cards.push(CardRecord { printings, ..first.card });
            texts.push(first.text);
            card_of_row[row] = Some(card);
        }
        (texts, card_of_row)
    }

    fn index_names(&mut self, card_of_row: &[Option<u32>]) {
        let Catalogue { cards, card_by_folded_name, card_by_other_name, other_names, .. } =
            &mut self.catalogue;
        let mut others: Vec<(Box<str>, u32)> = (self.other_names.drain(..))
            .filter_map(|(name, row)| Some((name, card_of_row[row as usize]?)))
            .collect();
        others.sort_by_key(|&(_, card)| card);
        for (name, card) in others {
            card_by_other_name.entry(name).or_insert(card);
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

    fn look_up_boosters(&mut self) {
        for set in 0..self.catalogue.sets.len() {
            let slots = std::mem::take(&mut self.catalogue.sets[set].booster).into_iter();
            let slots =
                slots.map(|slot| SlotRecord::new(slot, set as u32, &self.catalogue)).collect();
            self.catalogue.boosters.push(slots);
        }
    }

    fn finish(mut self) -> Index {
        self.catalogue.set_codes =
            self.catalogue.sets.iter().map(|set| (*set.code).into()).collect();
        let (texts, card_of_row) = self.sort_cards();
        self.index_names(&card_of_row);
        self.look_up_boosters();
        let cards_of = |rows: Vec<u32>| -> Vec<u32> {
            rows.into_iter().filter_map(|row| card_of_row[row as usize]).collect()
        };
        let postings = |cards: Vec<u32>| Postings::new(cards, texts.len());
        let by_number = |groups: Rows<u32>| {
            groups
                .into_iter()
                .map(|(key, rows)| (key, Arc::new(postings(cards_of(rows)))))
                .collect()
        };
        let words = Facet::ALL.map(|facet| {
            let spellings = std::mem::take(&mut self.by_spelling[facet as usize]);
            let word = |(key, (spelling, rows))| {
                (key, Word { spelling, cards: Arc::new(postings(cards_of(rows))) })
            };
            join_spellings(facet, spellings).into_iter().map(word).collect()
        });

        let mut by_colors = vec![Vec::new(); Colors::combinations().count()];
        for (record, card) in self.catalogue.cards.iter().zip(0..) {
            by_colors[record.colors.index()].push(card);
        }
        let mut by_set = vec![Vec::new(); self.catalogue.sets.len()];
        for printing in &self.catalogue.printings {
            by_set[printing.set as usize].push(printing.card);
        }
        Index {
            words,
            by_colors: by_colors.into_iter().map(postings).collect(),
            by_set: by_set.into_iter().map(postings).map(Arc::new).collect(),
            by_mana_value: by_number(self.by_mana_value),
            by_sub_type_count: by_number(self.by_sub_type_count),
            ante: cards_of(self.ante),
            commander_only: cards_of(self.commander_only),
            rebalanced: cards_of(self.rebalanced),
            catalogue: Arc::new(self.catalogue),
            trigrams: Trigrams::new(&texts),
            texts,
        }
    }
}

/// Joins the rows of spellings that are one word, which keeps the least of them.
fn join_spellings(
    facet: Facet,
    spellings: Rows<Box<str>>,
) -> FxHashMap<String, (Box<str>, Vec<u32>)> {
    let mut words = FxHashMap::with_capacity_and_hasher(spellings.len(), Default::default());
    for (spelling, rows) in spellings {
        match words.entry(facet.key(&spelling)) {
            Entry::Vacant(vacancy) => drop(vacancy.insert((spelling, rows))),
            Entry::Occupied(mut word) => {
                let (kept, all_rows): &mut (Box<str>, Vec<u32>) = word.get_mut();
                all_rows.extend(rows);
                if spelling < *kept {
                    *kept = spelling;
                }
            }
        }
    }
    words
}

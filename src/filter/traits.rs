//! Noting which rows of a database have each trait, and making an index of that.

use std::collections::hash_map::Entry;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHasher};

use super::index::Word;
use super::pattern::Trigrams;
use super::postings::Postings;
use super::{Catalogue, Condition, Facet, Index, Stat};
use crate::cards::{Card, Colors};
use crate::diagnostic::{Code, Diagnostic, Log};
use crate::sort;
use crate::text::fold;

/// By each spelling of a word, a note on each row that has it.
type BySpelling<Note> = FxHashMap<Box<str>, Vec<Note>>;

#[derive(Default)]
pub(super) struct Traits {
    words: [BySpelling<u32>; Facet::COUNT],
    stats: BySpelling<(u32, f64)>,
    by_mana_value: FxHashMap<u32, Vec<u32>>,
    by_sub_type_count: FxHashMap<u32, Vec<u32>>,
    flagged: Vec<(u32, Condition)>,
    devoid: Vec<(u32, Colors)>,
    /// A hash of the facts of each row that has an id.
    fingerprints: FxHashMap<usize, u64>,
}

impl Traits {
    pub(super) fn add(&mut self, card: &Card<'_>, row: u32, log: &mut Log) {
        let lists = [
            (Facet::CardType, &card.card_types),
            (Facet::SuperType, &card.super_types),
            (Facet::SubType, &card.sub_types),
            (Facet::KeywordLine, &card.keywords),
            (Facet::DeckHint, &card.deck_hints),
            (Facet::Tag, &card.tags),
        ];
        for (facet, words) in lists {
            for word in words {
                note(&mut self.words[facet as usize], word, row);
            }
        }
        for (name, _) in card.keywords.iter().filter_map(|line| line.split_once(':')) {
            note(&mut self.words[Facet::KeywordName as usize], name, row);
        }
        for (name, &value) in &card.stats {
            if value.is_finite() {
                // Adding 0 makes -0 plain 0, which sorts with its equals.
                note(&mut self.stats, name, (row, value + 0.0));
            } else {
                let message =
                    format!("the `{name}` of `{}` is {value}, and is left out", card.name);
                log.push(Diagnostic::warning(Code::CardData, message));
            }
        }
        self.by_mana_value.entry(card.mana_value).or_default().push(row);
        self.by_sub_type_count.entry(card.sub_types.len() as u32).or_default().push(row);
        self.flagged.extend(card.ante.then_some((row, Condition::Ante)));
        self.flagged.extend(card.commander_only.then_some((row, Condition::CommanderOnly)));
        self.flagged.extend(card.rebalanced.then_some((row, Condition::Rebalanced)));
        if !card.devoid_of.is_empty() {
            self.devoid.push((row, card.devoid_of));
        }
        if card.id.is_some() {
            self.fingerprints.insert(row as usize, fingerprint(card));
        }
    }

    /// Whether two rows with ids have other facts.
    pub(super) fn differ(&self, first: usize, second: usize) -> bool {
        self.fingerprints.get(&first) != self.fingerprints.get(&second)
    }

    pub(super) fn into_index(
        mut self,
        catalogue: Catalogue,
        texts: Vec<Box<str>>,
        card_of_row: &[Option<u32>],
    ) -> Index {
        let card_of = |row: u32| card_of_row[row as usize];
        let postings = |cards: Vec<u32>| Postings::new(cards, texts.len());
        let of_rows =
            |rows: Vec<u32>| Arc::new(postings(rows.into_iter().filter_map(card_of).collect()));
        let by_number = |groups: FxHashMap<u32, Vec<u32>>| {
            groups.into_iter().map(|(number, rows)| (number, of_rows(rows))).collect()
        };
        let words = Facet::ALL.map(|facet| {
            let spellings = std::mem::take(&mut self.words[facet as usize]);
            let word = |(key, (spelling, rows))| (key, Word { spelling, cards: of_rows(rows) });
            join_spellings(spellings, |word| facet.key(word)).into_iter().map(word).collect()
        });
        let mut stats = FxHashMap::default();
        for (key, (spelling, rows)) in join_spellings(self.stats, fold) {
            let mut values = by_card(rows, card_of_row);
            sort::by(&mut values, |a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
            values.dedup_by_key(|&mut (card, _)| card);
            stats.insert(key, Arc::new(Stat { spelling, values: values.into_iter().collect() }));
        }

        let mut by_colors = vec![Vec::new(); Colors::combinations().count()];
        for (record, card) in catalogue.cards.iter().zip(0..) {
            by_colors[record.colors.index()].push(card);
        }
        let mut by_set = vec![Vec::new(); catalogue.sets.len()];
        for printing in &catalogue.printings {
            by_set[printing.set as usize].push(printing.card);
        }
        Index {
            words,
            stats,
            by_colors: by_colors.into_iter().map(postings).collect(),
            by_set: by_set.into_iter().map(postings).map(Arc::new).collect(),
            by_mana_value: by_number(self.by_mana_value),
            by_sub_type_count: by_number(self.by_sub_type_count),
            flagged: by_card(self.flagged, card_of_row),
            devoid: by_card(self.devoid, card_of_row),
            catalogue: Arc::new(catalogue),
            trigrams: Trigrams::new(&texts),
            texts,
        }
    }
}

/// Renumbers notes from their rows to their cards. Those on a row that is no card are dropped.
fn by_card<Note>(notes: Vec<(u32, Note)>, card_of_row: &[Option<u32>]) -> Vec<(u32, Note)> {
    notes.into_iter().filter_map(|(row, note)| Some((card_of_row[row as usize]?, note))).collect()
}

/// Copies the spelling only the first time that it comes.
fn note<Note>(notes: &mut BySpelling<Note>, spelling: &str, note: Note) {
    match notes.get_mut(spelling) {
        Some(known) => known.push(note),
        None => drop(notes.insert(spelling.into(), vec![note])),
    }
}

fn fingerprint(card: &Card<'_>) -> u64 {
    let mut hasher = FxHasher::default();
    (card.colors, card.mana_value, &card.card_types, &card.sub_types, &card.tags).hash(&mut hasher);
    for (name, value) in &card.stats {
        (name, value.to_bits()).hash(&mut hasher);
    }
    hasher.finish()
}

/// Joins the notes of spellings that have one `key`, and keeps the least of those spellings.
fn join_spellings<Note>(
    spellings: BySpelling<Note>,
    key: impl Fn(&str) -> String,
) -> FxHashMap<String, (Box<str>, Vec<Note>)> {
    let mut words = FxHashMap::with_capacity_and_hasher(spellings.len(), Default::default());
    for (spelling, notes) in spellings {
        match words.entry(key(&spelling)) {
            Entry::Vacant(vacancy) => drop(vacancy.insert((spelling, notes))),
            Entry::Occupied(mut word) => {
                let (kept, all_notes): &mut (Box<str>, Vec<Note>) = word.get_mut();
                all_notes.extend(notes);
                if spelling < *kept {
                    *kept = spelling;
                }
            }
        }
    }
    words
}

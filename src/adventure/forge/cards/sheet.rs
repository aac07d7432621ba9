//! The lists of cards that booster slots draw from: whole sets, and their sections.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::edition::{Edition, PrintingLine, first_word};
use super::scripted::{Pick, Scripted};
use crate::cards::{Card, ListedCard, ListedSlot, Rarity, magic};

/// Picks with their weights, in order and without repeats.
pub(super) type Sheet = Vec<(Pick, u32)>;

/// One printing of a pick, by its collector number.
pub(super) type Art<'a> = (Pick, &'a str);

pub(super) struct Sheets<'a> {
    pub(super) scripted: &'a Scripted,
    pub(super) editions: &'a [Edition<'a>],
    /// The picks of each edition, in order and without repeats.
    printed: &'a [Vec<Pick>],
    set_by_code: FxHashMap<String, usize>,
}

impl<'a> Sheets<'a> {
    pub(super) fn new(
        scripted: &'a Scripted,
        editions: &'a [Edition<'a>],
        printed: &'a [Vec<Pick>],
    ) -> Self {
        // A code wins over an alias, and an earlier edition over a later one.
        let mut set_by_code = FxHashMap::default();
        for (position, edition) in editions.iter().enumerate() {
            set_by_code.entry(edition.set.code.to_uppercase()).or_insert(position);
        }
        for (position, edition) in editions.iter().enumerate() {
            for alias in &edition.set.aliases {
                set_by_code.entry(alias.to_uppercase()).or_insert(position);
            }
        }
        Self { scripted, editions, printed, set_by_code }
    }

    pub(super) fn card(&self, pick: Pick) -> &Card<'static> {
        &self.scripted.cards[pick.card]
    }

    pub(super) fn set_coded(&self, code: &str) -> Option<usize> {
        self.set_by_code.get(&code.trim().to_uppercase()).copied()
    }

    pub(super) fn printed_in(&self, set: usize) -> &[Pick] {
        &self.printed[set]
    }

    /// The sheet of a name such as `M21 Lands`: a set's code, then one of its sections.
    pub(super) fn named(&self, name: &str) -> Option<Sheet> {
        let (code, section) = first_word(name.trim());
        let set = self.set_coded(code)?;
        let mut sections = self.editions[set].sections_named(section).peekable();
        sections.peek()?;
        let mut sheet = BTreeMap::<Pick, u32>::new();
        for section in sections {
            let holds_printings = section.holds_printings();
            for line in &section.lines {
                if holds_printings && let Some(line) = PrintingLine::parse(line) {
                    if let Some(card) = self.scripted.find(line.name) {
                        sheet.insert(Pick { set, rarity: line.rarity, card }, 1);
                    }
                } else if let Some((pick, copies)) = self.deck_line(set, line) {
                    let weight = sheet.entry(pick).or_default();
                    *weight = weight.saturating_add(copies);
                }
            }
        }
        Some(sheet.into_iter().filter(|&(_, weight)| weight > 0).collect())
    }

    /// Returns the printings on the sheet of this name. A line that names no art stands for all of them.
    pub(super) fn arts_on(&self, name: &str) -> Option<BTreeSet<Art<'a>>> {
        let (code, section) = first_word(name.trim());
        let set = self.set_coded(code)?;
        let mut sections = self.editions[set].sections_named(section).peekable();
        sections.peek()?;
        let mut arts = BTreeSet::new();
        for (section, line) in
            sections.flat_map(|section| section.lines.iter().map(move |&line| (section, line)))
        {
            if section.holds_printings()
                && let Some(line) = PrintingLine::parse(line)
            {
                arts.extend(
                    self.scripted
                        .find(line.name)
                        .map(|card| (Pick { set, rarity: line.rarity, card }, line.number)),
                );
            } else if let Some((pick, _)) = self.deck_line(set, line) {
                arts.extend(self.arts_of_line(pick, line));
            }
        }
        Some(arts)
    }

    /// Returns the printings of the card in the pick's set, in the order of their numbers.
    pub(super) fn arts_of_card(&self, pick: Pick) -> Vec<Art<'a>> {
        let code = &self.editions[pick.set].set.code;
        let mut printings = Vec::from_iter(
            self.scripted.cards[pick.card]
                .printings
                .iter()
                .filter(|it| it.set.eq_ignore_ascii_case(code)),
        );
        printings.sort_by_key(|printing| printing.number_order());
        let built_in = |rarity: &Rarity| {
            Rarity::ALL.iter().find(|&it| it == rarity).unwrap_or(&Rarity::Unrated)
        };
        printings
            .into_iter()
            .map(|it| (Pick { rarity: built_in(&it.rarity), ..pick }, &*it.number))
            .collect()
    }

    /// Returns the printings that a print sheet's `line` means, which ends in `|2` or `|[123]` for just one.
    fn arts_of_line(&self, pick: Pick, line: &str) -> Vec<Art<'a>> {
        let all = self.arts_of_card(pick);
        let chosen =
            line.split('|').nth(2).map(str::trim).and_then(|art| match art.parse::<usize>() {
                Ok(position) => all.get(position.checked_sub(1)?),
                Err(_) => all.iter().find(|(_, number)| *number == art.trim_matches(['[', ']'])),
            });
        chosen.map_or_else(|| all.clone(), |&art| vec![art])
    }

    /// The newest set up to `set` that has boosters and basic lands, or else the oldest with basics.
    pub(super) fn land_set_for(&self, set: usize) -> Option<usize> {
        let date = |set: &usize| self.editions[*set].set.date;
        let with_lands = (0..self.editions.len()).filter(|&other| {
            let mut lands =
                self.printed[other].iter().take_while(|p| *p.rarity == Rarity::BasicLand);
            lands.any(|&pick| magic::is_basic(self.card(pick)))
        });
        let earlier = with_lands.clone().filter(|other| date(other) <= date(&set));
        let in_boosters = earlier.filter(|&other| self.editions[other].has_booster());
        in_boosters.max_by_key(date).or_else(|| with_lands.min_by_key(date))
    }

    /// Reads `[copies] name[+][|set[|art]]`. A card with no script gives `None`.
    fn deck_line(&self, own_set: usize, line: &str) -> Option<(Pick, u32)> {
        let (first, rest) = first_word(line);
        let (copies, request) = first.parse().map_or((1, line), |copies| (copies, rest));
        let mut parts = request.split('|');
        let card = self.scripted.find(parts.next()?.trim_end().trim_end_matches('+'))?;
        let named = parts.next().and_then(|code| self.pick_in(card, self.set_coded(code)?));
        Some((named.or_else(|| self.pick_of(card, own_set))?, copies))
    }

    /// The card in `set`, or else in the newest set that has it.
    pub(super) fn pick_of(&self, card: usize, set: usize) -> Option<Pick> {
        self.pick_in(card, set).or_else(|| {
            let printings = self.scripted.cards[card].printings.iter();
            let sets = printings.filter_map(|printing| self.set_coded(&printing.set));
            self.pick_in(card, sets.max_by_key(|&set| self.editions[set].set.date)?)
        })
    }

    fn pick_in(&self, card: usize, set: usize) -> Option<Pick> {
        let mut picks = Rarity::ALL.iter().map(|rarity| Pick { set, rarity, card });
        picks.find(|pick| self.printed[set].binary_search(pick).is_ok())
    }

    /// `sheet` as a slot of the booster of `set`. It names a rarity where the sheet has all the
    /// set's cards of it at one weight, and lists the rest.
    pub(super) fn to_slot(&self, set: usize, count: u8, sheet: &Sheet) -> ListedSlot {
        let mut slot = ListedSlot { count, ..ListedSlot::default() };
        // A rarity would take in the set's conjured cards.
        let conjures = self.editions[set].has_conjured();
        for run in sheet.chunk_by(|(a, _), (b, _)| (a.set, a.rarity) == (b.set, b.rarity)) {
            let (first, weight) = run[0];
            let printed = self.printed_in(set).iter().filter(|pick| pick.rarity == first.rarity);
            if !conjures && printed.map(|&pick| (pick, weight)).eq(run.iter().copied()) {
                slot.rarities.insert(first.rarity.clone(), weight);
                continue;
            }
            let code = &self.editions[first.set].set.code;
            slot.cards.extend(run.iter().map(|&(pick, weight)| ListedCard {
                name: self.card(pick).name.as_ref().to_owned(),
                set: if pick.set == set { None } else { Some(code.clone()) },
                weight,
            }));
        }
        slot.cards.shrink_to_fit();
        slot
    }
}

//! The rarities that a database declares, and where it uses others.

use rustc_hash::{FxHashMap, FxHashSet};

use super::MemoryDatabase;
use crate::cards::{Card, Rarity};
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::sort;

impl MemoryDatabase {
    /// Adds to the game's rarities, lowest first. A new one goes just below the next of `names`
    /// that is there already, or else on top.
    ///
    /// ```
    /// use spoils::CardDatabase;
    ///
    /// let mut cards = spoils::MemoryDatabase::new();
    /// cards.declare_rarities(["common", "legendary"]);
    /// cards.declare_rarities(["common", "epic", "legendary", "divine"]);
    /// assert_eq!(cards.rarities(), ["common", "epic", "legendary", "divine"]);
    /// ```
    pub fn declare_rarities(&mut self, names: impl IntoIterator<Item = impl Into<String>>) {
        self.rarities.declare(names.into_iter().map(Into::into), &mut self.warnings);
    }

    pub(super) fn merge_rarities(&mut self, other: Rarities) {
        for (rarity, first_use) in other.undeclared {
            self.rarities.undeclared.entry(rarity).or_insert(first_use);
        }
        self.declare_rarities(other.declared);
    }

    /// Keeps the place where a rarity is first used, in case nothing declares it.
    pub(in crate::cards) fn note_rarity(
        &mut self,
        rarity: &Rarity,
        locate: impl FnOnce() -> Location,
    ) {
        // Finding a place takes time, and a file that is all slips needs no more to be told so.
        const MOST_PLACES: usize = 100;
        let Rarities { ranks, undeclared, .. } = &mut self.rarities;
        if rarity.is_own() && undeclared.len() < MOST_PLACES && !ranks.contains_key(rarity) {
            undeclared.entry(rarity.clone()).or_insert_with(locate);
        }
    }

    /// The declared rarities, and then any other of the game's own that a card has.
    pub(super) fn rarities_in_use(&self) -> Vec<String> {
        let mut all = self.rarities.clone();
        let own = self.cards.iter().flat_map(Card::rarities).filter(|rarity| rarity.is_own());
        let undeclared = own.filter(|rarity| !self.rarities.ranks.contains_key(rarity));
        all.declare(undeclared.map(|rarity| rarity.as_str().to_owned()), &mut Vec::new());
        all.declared
    }
}

#[derive(Clone, Default)]
pub(super) struct Rarities {
    /// Lowest first.
    pub(super) declared: Vec<String>,
    /// The position of each declared rarity.
    ranks: FxHashMap<Rarity, usize>,
    /// Where each undeclared rarity is first used.
    pub(super) undeclared: FxHashMap<Rarity, Location>,
}

impl Rarities {
    fn declare(&mut self, names: impl Iterator<Item = String>, warnings: &mut Vec<Diagnostic>) {
        let known = std::mem::take(&mut self.declared);
        let mut seen = FxHashSet::default();
        let mut below = vec![Vec::new(); known.len()];
        let mut waiting = Vec::new();
        let mut last_rank = 0;
        for name in names.filter(|name| !name.trim().is_empty() && seen.insert(Rarity::from(name)))
        {
            let Some(&rank) = self.ranks.get(&Rarity::from(&name)) else {
                waiting.push(name.trim().to_owned());
                continue;
            };
            if rank < last_rank {
                warnings.push(out_of_order(&name, &known[last_rank]));
            }
            last_rank = rank;
            below[rank].append(&mut waiting);
        }
        for (name, lower) in known.into_iter().zip(below) {
            self.declared.extend(lower);
            self.declared.push(name);
        }
        self.declared.extend(waiting);
        self.ranks = self.declared.iter().map(Rarity::from).zip(0..).collect();
        self.undeclared.retain(|rarity, _| !self.ranks.contains_key(rarity));
    }

    /// An error for each one that is used and not declared.
    pub(super) fn unknown(&self) -> Vec<Diagnostic> {
        let declared: Vec<&str> = self.declared.iter().map(String::as_str).collect();
        let mut uses: Vec<_> = self.undeclared.iter().collect();
        sort::by(&mut uses, |(_, a), (_, b)| a.order().cmp(&b.order()));
        let fault = |(rarity, location): (&Rarity, &Location)| {
            rarity.unknown(&declared, "the card file").at(location.clone())
        };
        uses.into_iter().map(fault).collect()
    }
}

fn out_of_order(name: &str, other: &str) -> Diagnostic {
    let message =
        format!("one list of rarities has `{name}` below `{other}`, and a later one above");
    Diagnostic::warning(Code::CardData, message).with_help("the first order is kept")
}

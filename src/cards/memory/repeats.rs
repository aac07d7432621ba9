//! Records of which one would hide another: an error within a file, and a warning between sources.

use rustc_hash::FxHashMap;

use super::MemoryDatabase;
use crate::cards::Card;
use crate::diagnostic::{Code, Diagnostic, Location};

/// `locate` gives the place of a record by its position.
pub(in crate::cards) fn check_repeats(
    cards: &[Card<'static>],
    locate: impl Fn(usize) -> Location,
) -> Result<(), Diagnostic> {
    let facts = |card: &Card<'static>| Card {
        printings: Vec::new(),
        other_names: Vec::new(),
        ..card.clone()
    };
    let mut by_name = FxHashMap::default();
    let mut by_id = FxHashMap::default();
    for (position, card) in cards.iter().enumerate() {
        let namesake = by_name.insert(&card.name, position);
        let same_id = card.id.and_then(|id| by_id.insert(id, position));
        let (other, message) = if let Some(other) =
            namesake.filter(|&at| facts(&cards[at]) != facts(card))
        {
            let difference = if cards[other].id == card.id { "other facts" } else { "another id" };
            (other, format!("`{}` is there already, with {difference}", card.name))
        } else if let Some(other) = same_id.filter(|&at| cards[at].name != card.name) {
            (other, format!("`{}` has the same id as `{}`", card.name, cards[other].name))
        } else {
            continue;
        };
        let fault = Diagnostic::error(Code::DuplicateName, message).at(locate(position));
        return Err(fault.with_help(format!("the other is at {}", locate(other))));
    }
    Ok(())
}

impl MemoryDatabase {
    /// Warns if `card`, which is about to be inserted, does not agree on ids with those here.
    pub(super) fn check_id(&mut self, card: &Card<'_>) {
        let Some(id) = card.id else { return };
        let name = &card.name;
        let namesake = self.position_of(name);
        let holder = self.card_by_id.get(&id).copied();
        let message = match (namesake.and_then(|at| self.cards[at].id), holder) {
            (Some(first), _) if first != id => format!(
                "`{name}` has the ids {first} and {id}; they become one card, with the id {first}"
            ),
            (_, Some(holder)) if Some(holder) != namesake => {
                format!("`{name}` has the same id as `{}`", self.cards[holder].name)
            }
            _ => return,
        };
        let warning = Diagnostic::warning(Code::DuplicateName, message);
        self.warnings.push(warning.with_help("give each card a name and an id of its own"));
    }
}

//! A slot that gives each colour its share, and each card too.
//!
//! This is systematic sampling (Madow, 1949). The sheet's cards are grouped by colour and weight, and
//! the groups are laid end to end on a line, each as long as the copies that it is due. Marks one
//! copy apart, from a random start, then say how many cards each group gives. So any run of groups,
//! such as a colour, gets its due rounded up or down, and gets exactly that on average. Only a few
//! starts give different counts, and each of these becomes one way to fill the slot.

use std::sync::Arc;

use super::sheets::Identities;
use crate::cards::Colors;
use crate::filter::{PrintingIx, Scope};
use crate::resolve::booster::{Part, Repeats, Sheet, Slot};
use crate::sort;

pub(super) const MOST_GROUPS: usize = 1000;

/// Cards of one colour and weight.
struct Group {
    sheet: Arc<Sheet>,
    /// How many cards it has. Printings of one name count as one where only one of them can come.
    size: u128,
    weight: u128,
    /// Whether its share is a copy or more of each card, in a slot that gives no card twice.
    comes_whole: bool,
}

/// The ways to fill `part` in balance, unless its sheet has too many groups.
pub(super) fn by_color(part: &Part, identities: &Identities, scope: Scope<'_>) -> Option<Slot> {
    let mut groups = groups(part, identities, scope)?;
    let (count, step) = set_aside_whole_groups(&mut groups, part);
    let mut ends = Vec::new();
    let mut end = 0;
    for group in &groups {
        end += group.size * if group.comes_whole { step } else { group.weight * count };
        ends.push(end);
    }

    let mut starts: Vec<u128> = ends.iter().map(|end| end % step).collect();
    starts.extend([0, step]);
    sort::ascending(&mut starts);
    starts.dedup();
    let mut ways = Vec::new();
    for (&start, &next_start) in starts.iter().zip(starts.iter().skip(1)) {
        let mut parts = Vec::new();
        let mut given = 0;
        for (group, end) in groups.iter().zip(&ends) {
            let marks = end.saturating_sub(start).div_ceil(step) as u32;
            if marks > given {
                parts.push(Part { count: marks - given, sheet: Arc::clone(&group.sheet), ..*part });
            }
            given = marks;
        }
        ways.push((parts, u64::try_from(next_start - start).unwrap_or(u64::MAX)));
    }
    Slot::new(ways)
}

/// White, blue, black, red and green, and then all other cards; each by rising weight.
fn groups(part: &Part, identities: &Identities, scope: Scope<'_>) -> Option<Vec<Group>> {
    let mut cards = Vec::new();
    for lot in part.lots(scope.catalogue()) {
        let colors = identity(lot[0].0, identities, scope);
        let color = if colors.len() == 1 { colors.index() } else { usize::MAX };
        cards.push(((color, lot.iter().map(|&(_, weight)| u128::from(weight)).sum()), lot));
    }
    sort::by_key(&mut cards, |&(group, _)| group);
    let mut groups = Vec::new();
    for members in cards.chunk_by(|a, b| a.0 == b.0) {
        let ((_, weight), _) = members[0];
        let sheet = Sheet::new(members.iter().flat_map(|(_, lot)| lot.iter().copied()))?;
        groups.push(Group {
            sheet: Arc::new(sheet),
            size: members.len() as u128,
            weight,
            comes_whole: false,
        });
    }
    (groups.len() <= MOST_GROUPS).then_some(groups)
}

/// Returns the colours by which a card is balanced: none for a land, and else those that a sheet has given
/// as its identity, or its own with those that it is devoid of.
fn identity(printing: PrintingIx, identities: &Identities, scope: Scope<'_>) -> Colors {
    let card = scope.catalogue().card_of(printing);
    let record = &scope.catalogue().cards[card];
    if record.is_land {
        return Colors::COLORLESS;
    }
    let devoid =
        || scope.index.devoid.iter().find(|&&(other, _)| other as usize == card).map(|it| it.1);
    identities
        .get(&card)
        .copied()
        .or_else(|| record.colors.is_empty().then(devoid)?)
        .unwrap_or(record.colors)
}

/// Marks the groups that come whole. Returns the count and the weight that are left for the others.
fn set_aside_whole_groups(groups: &mut [Group], part: &Part) -> (u128, u128) {
    let mut count = u128::from(part.count);
    let mut total: u128 = groups.iter().map(|group| group.size * group.weight).sum();
    if part.repeats != Repeats::Allowed {
        // Each group that is set aside raises the share of the others.
        while let Some(group) =
            groups.iter_mut().find(|group| !group.comes_whole && group.weight * count >= total)
        {
            group.comes_whole = true;
            count -= group.size;
            total -= group.size * group.weight;
        }
    }
    (count, total.max(1))
}

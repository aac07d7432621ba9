//! A slot that gives each colour its share, and each card too.
//!
//! This is systematic sampling (Madow, 1949). The sheet's cards are grouped by colour and weight, and
//! the groups are laid end to end on a line, each as long as the copies that it is due. Marks one
//! copy apart, from a random start, then say how many cards each group gives. So any run of groups,
//! such as a colour, gets its due rounded up or down, and gets exactly that on average. Only a few
//! starts give different counts, and each of these becomes one way to fill the slot.

use std::sync::Arc;

use crate::filter::Catalogue;
use crate::resolve::booster::{Part, Repeats, Sheet, Slot};
use crate::sort;

pub(super) const MOST_GROUPS: usize = 1000;

/// Cards of one colour and weight.
struct Group {
    sheet: Arc<Sheet>,
    weight: u128,
    /// Whether its share is a copy or more of each card, in a slot that gives no card twice.
    comes_whole: bool,
}

/// The ways to fill `part` in balance, unless its sheet has too many groups.
pub(super) fn by_color(part: &Part, catalogue: &Catalogue) -> Option<Slot> {
    let mut groups = groups(&part.sheet, catalogue)?;
    let (count, step) = set_aside_whole_groups(&mut groups, part);
    let mut ends = Vec::new();
    let mut end = 0;
    for group in &groups {
        end += group.size() * if group.comes_whole { step } else { group.weight * count };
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
fn groups(sheet: &Sheet, catalogue: &Catalogue) -> Option<Vec<Group>> {
    let mut cards = Vec::new();
    for (&printing, weight) in sheet.weighted() {
        let colors = catalogue.card_ref(printing).colors();
        let color = if colors.len() == 1 { colors.index() } else { usize::MAX };
        cards.push(((color, weight), printing));
    }
    sort::by_key(&mut cards, |&(group, _)| group);
    let mut groups = Vec::new();
    for members in cards.chunk_by(|a, b| a.0 == b.0) {
        let ((_, weight), _) = members[0];
        let sheet = Sheet::new(members.iter().map(|&(_, printing)| (printing, 1)))?;
        groups.push(Group { sheet: Arc::new(sheet), weight: weight.into(), comes_whole: false });
    }
    (groups.len() <= MOST_GROUPS).then_some(groups)
}

/// Marks the groups that come whole. Returns the count and the weight that are left for the others.
fn set_aside_whole_groups(groups: &mut [Group], part: &Part) -> (u128, u128) {
    let mut count = u128::from(part.count);
    let mut total: u128 = groups.iter().map(|group| group.size() * group.weight).sum();
    if part.repeats == Repeats::Never {
        // Each group that is set aside raises the share of the others.
        while let Some(group) =
            groups.iter_mut().find(|group| !group.comes_whole && group.weight * count >= total)
        {
            group.comes_whole = true;
            count -= group.size();
            total -= group.size() * group.weight;
        }
    }
    (count, total.max(1))
}

impl Group {
    fn size(&self) -> u128 {
        self.sheet.prizes.len() as u128
    }
}

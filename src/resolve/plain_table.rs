//! Compiled entries that need no player.

use std::ops::Deref;

use super::{Context, Loot, PlayerTable};
use crate::rng::RandomSource;

/// Entries that remember nothing and do not read the player, from
/// [`Resolver::compile`](crate::Resolver::compile). It is cheap to clone and to share among threads.
///
/// Such a table also serves wherever a [`PlayerTable`] does, and has that type's
/// [`warnings`](PlayerTable::warnings).
#[derive(Clone, Debug)]
pub struct RewardTable(pub(super) PlayerTable);

impl RewardTable {
    /// Rolls every entry once, in order.
    pub fn roll<R: RandomSource + ?Sized>(&self, context: &Context<'_>, rng: &mut R) -> Loot {
        let mut loot = Loot::new();
        self.roll_into(context, rng, &mut loot);
        loot
    }

    /// As [`roll`](Self::roll), replacing what `loot` held. Once `loot` has grown to fit, this
    /// allocates nothing.
    #[inline]
    pub fn roll_into<R: RandomSource + ?Sized>(
        &self,
        context: &Context<'_>,
        rng: &mut R,
        loot: &mut Loot,
    ) {
        self.0.roll_with(None, context, rng, loot);
    }
}

impl Deref for RewardTable {
    type Target = PlayerTable;

    fn deref(&self) -> &PlayerTable {
        &self.0
    }
}

impl From<RewardTable> for PlayerTable {
    fn from(table: RewardTable) -> Self {
        table.0
    }
}

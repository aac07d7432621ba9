use std::ops::{Bound, RangeBounds, RangeInclusive};

use super::Enemy;
use crate::diagnostic::Error;
use crate::resolve::{Context, Holdings, Loot, PlayerTable, Resolver};
use crate::rng::RandomSource;
use crate::spec::RewardSpec;

/// Prizes in tiers, by wins. Every tier that a result falls in pays.
///
/// ```
/// use spoils::adventure::Event;
/// use spoils::{Context, Inventory, MemoryDatabase, Resolver, RewardRng, RewardSpec};
///
/// let draft = Event::new("Draft", &Resolver::new(&MemoryDatabase::new()))
///     .tier(0..=0, &[RewardSpec::gold(50)])?
///     .tier(1.., &[RewardSpec::gold(200)])?
///     .tier(3.., &[RewardSpec::item(["Challenge Coin"])])?;
/// let prizes = draft.prizes(3, &mut Inventory::new(), &Context::new(), &mut RewardRng::from_seed(1));
/// assert_eq!(prizes.to_string(), "200 gold\nChallenge Coin");
/// # Ok::<(), spoils::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Event {
    name: String,
    resolver: Resolver,
    /// All compiled by `resolver`.
    pub(super) tiers: Vec<(RangeInclusive<u32>, PlayerTable)>,
}

/// A map's tournament.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Arena {
    /// The `enemyPool`, without names that the plane lacks.
    pub enemies: Vec<Enemy>,
    /// How many rounds there are.
    pub rounds: u32,
    /// The gold that it costs to enter.
    pub entry_fee: u32,
    /// A tier for each list of `rewards`: winning k rounds pays the first k.
    pub event: Event,
}

impl Event {
    /// An event with no prizes.
    pub fn new(name: impl Into<String>, resolver: &Resolver) -> Self {
        Self { name: name.into(), resolver: resolver.clone(), tiers: Vec::new() }
    }

    /// Adds a tier. [`RewardSpec::card_pack`] makes a prize of a drafted deck.
    ///
    /// # Errors
    /// As [`Resolver::compile_for_player`].
    pub fn tier(
        mut self,
        wins: impl RangeBounds<u32>,
        prizes: &[RewardSpec],
    ) -> Result<Self, Error> {
        let least = match wins.start_bound() {
            Bound::Included(&wins) => Some(wins),
            Bound::Excluded(&wins) => wins.checked_add(1),
            Bound::Unbounded => Some(0),
        };
        let most = match wins.end_bound() {
            Bound::Included(&wins) => Some(wins),
            Bound::Excluded(&wins) => wins.checked_sub(1),
            Bound::Unbounded => Some(u32::MAX),
        };
        let wins = match (least, most) {
            (Some(least), Some(most)) => least..=most,
            // A bound such as `..0` leaves no number of wins.
            _ => RangeInclusive::new(1, 0),
        };
        self.tiers.push((wins, self.resolver.compile_for_player(prizes)?));
        Ok(self)
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Each tier's wins and the very table that pays it, for showing what is at stake.
    pub fn tiers(&self) -> impl Iterator<Item = (RangeInclusive<u32>, &PlayerTable)> {
        self.tiers.iter().map(|(wins, table)| (wins.clone(), table))
    }

    /// The tiers that `wins` falls in, in order, as one table.
    pub fn table(&self, wins: u32) -> PlayerTable {
        let reached = self.tiers().filter(|(range, _)| range.contains(&wins));
        PlayerTable::joined(&self.resolver, &Vec::from_iter(reached.map(|(_, table)| table)))
    }

    /// Rolls the [`table`](Self::table) for `wins`.
    pub fn prizes<R: RandomSource + ?Sized>(
        &self,
        wins: u32,
        player: &mut dyn Holdings,
        context: &Context<'_>,
        rng: &mut R,
    ) -> Loot {
        self.table(wins).roll(player, context, rng)
    }
}

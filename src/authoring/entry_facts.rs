//! What the entry under a cursor pays.

use super::OpenFile;
use super::open_file::holds;
use crate::analysis::{EntryOdds, Figure, Measure, Pool};
use crate::diagnostic::{Location, Log};
use crate::json::Document;
use crate::resolve::compile::Standing;
use crate::resolve::{Context, Holdings, RewardSource, SourceKind};
use crate::spec::{read_entries, read_entry};

/// The pool and odds of one entry, from [`OpenFile::entry_at`]. They are those that
/// [`PlayerTable::odds`](crate::PlayerTable::odds) gives, over an enemy's decks if it is an enemy's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EntryFacts {
    /// Where it is written.
    pub location: Location,
    /// Its `type`.
    pub entry_type: &'static str,
    /// Whether it is within another entry. The figures are then those of rolling it alone.
    pub is_nested: bool,
    /// The chance that it passes.
    pub chance: Figure,
    /// Its least amount when it does.
    pub min: u64,
    /// Its greatest amount when it does.
    pub max: u64,
    /// Its mean amount over all rolls.
    pub mean: Figure,
    /// Its mean worth in gold.
    pub worth: Figure,
    /// How many cards its pool has.
    pub pool_size: usize,
    /// Why it has none, if it should have some.
    pub why_empty: Option<String>,
    /// The cards and items that it can give, likeliest first, each with its chance in a roll.
    pub drops: Vec<(String, Figure)>,
    /// The mean number of items that it gives, counting each copy of a stack.
    pub mean_items: Figure,
    /// The items that its parts draw from, by name.
    pub parts: Vec<String>,
}

impl OpenFile<'_> {
    /// The innermost entry at `offset`. `None` if there is none, if the file or the entry is broken, or if
    /// the entry goes by an owner.
    pub fn entry_at(
        &self,
        offset: usize,
        player: &dyn Holdings,
        context: &Context<'_>,
    ) -> Option<EntryFacts> {
        let document = Document::parse(self.source, &mut Log::default()).ok()?;
        let steps = self.steps_to(document.root(), offset);
        let is_entry = |&at: &usize| steps[at].layout.is_entry() && !steps[at].json.is_list();
        let mut entries = (0..steps.len()).filter(is_entry);
        let outermost = entries.next()?;
        let innermost = entries.next_back().unwrap_or(outermost);
        let json = steps[innermost].json;
        if !holds(json, offset) {
            return None;
        }
        // The entries beside it can bear on its odds, through a limit or a variable.
        let list = steps[..outermost].last().map(|step| step.json).filter(|list| list.is_list());
        let (specs, position) = match list.filter(|_| innermost == outermost) {
            Some(list) => (read_entries(list), list.items().position(|it| holds(it, offset))?),
            None => (vec![read_entry(json)], 0),
        };
        let mut log = Log::default();
        let table = self.resolver.compile_standing(&specs, Standing::PerhapsParts, &mut log);
        let location = json.location();
        if log.into_vec().iter().any(|it| it.is_error() && location.contains(it.location())) {
            return None;
        }
        // Alone it would have no owner, and would be shown to give nothing.
        if !table.ownerless.is_empty() {
            return None;
        }

        let enemy = self.enemy_around(&location);
        let fight = enemy.filter(|_| context.enemy_deck.is_none()).map(|it| it.with_table(&table));
        let (odds, pool) = match &fight {
            Some(fight) => {
                (fight.odds(player, context), fight.pools(player, context).nth(position)?)
            }
            None => (table.odds(player, context), table.pools(player, context).nth(position)?),
        };
        Some(EntryFacts::new(&odds.entries[position], &pool, location, innermost != outermost))
    }

    /// The loot of the enemy whose entry is at `location`, if it is an enemy's.
    fn enemy_around(&self, location: &Location) -> Option<&RewardSource> {
        let mut enemies = self.plane?.sources().iter().filter(|it| it.kind() == SourceKind::Enemy);
        enemies.find(|enemy| enemy.location().contains(location))
    }
}

impl EntryFacts {
    fn new(odds: &EntryOdds<'_>, pool: &Pool<'_>, location: Location, is_nested: bool) -> Self {
        let cards = odds.gives.cards().into_iter().map(|(card, chance)| (card.name(), chance));
        let drops = cards.chain(odds.gives.items());
        let mut drops: Vec<_> = drops.map(|(name, chance)| (name.to_owned(), chance)).collect();
        drops.sort_by(|(_, a), (_, b)| b.value().total_cmp(&a.value()));
        Self {
            location,
            entry_type: pool.entry_type(),
            is_nested,
            chance: odds.chance,
            min: odds.min,
            max: odds.max,
            mean: odds.mean,
            worth: odds.gives.worth(),
            pool_size: pool.cards().len(),
            why_empty: pool.why_empty().map(str::to_owned),
            drops,
            mean_items: odds.gives.mean(Measure::Items),
            parts: pool.parts().into_iter().map(|part| part.name().to_owned()).collect(),
        }
    }
}

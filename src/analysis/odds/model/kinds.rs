//! Sorting names into kinds that no entry tells apart.
//!
//! Two names are of one kind if every pool and every sheet treats them alike, the player has as many
//! of each, and the question makes no difference between them. They then have the same odds, and
//! either can stand for the other.
//!
//! All names start in one class. Each pool then splits every class by how it treats the members.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Collection, EntrySet, Model, Names, Question, Relevance, Span, models_for};
use crate::analysis::budget::{Budget, TooLarge, Work};
use crate::filter::Tier;
use crate::resolve::booster::Booster;
use crate::resolve::entry::{Entry, Payout, visit_loose, visit_parts};
use crate::resolve::makeup::{Fact, Picked};
use crate::resolve::pool::{Name, Prize, Rules};
use crate::resolve::terms::PoolSpace;

/// A kind, by its position among the [`Kinds`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Kind(usize);

#[derive(Default)]
pub(crate) struct Kinds {
    of_name: FxHashMap<Name, Kind>,
    members: Vec<Members>,
}

/// The names of one kind, and what holds for each of them.
pub(crate) struct Members {
    /// The name that stands for all the others.
    pub(crate) first: Name,
    /// Each name, as the first slot that has it.
    pub(crate) prizes: Vec<Prize>,
    /// The most copies that any entry, or the question, asks about. Further ones are not counted.
    pub(crate) most_counted: u32,
    /// The copies that the player has at first, as far as they are counted.
    pub(crate) owned: u32,
    /// The most copies that the player keeps from one roll to the next.
    pub(crate) most_held: u32,
    /// The copies that are being collected.
    pub(crate) wanted: u32,
}

impl Kinds {
    pub(crate) fn len(&self) -> usize {
        self.members.len()
    }

    pub(crate) fn name_count(&self) -> usize {
        self.of_name.len()
    }

    pub(crate) fn of(&self, name: Name) -> Option<Kind> {
        self.of_name.get(&name).copied()
    }

    pub(crate) fn members(&self, kind: Kind) -> &Members {
        &self.members[kind.0]
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Kind, &Members)> {
        (0..).map(Kind).zip(&self.members)
    }

    /// Returns how many collections there are on the way to all that is wanted.
    pub(crate) fn collections(&self) -> f64 {
        let mut count = 1.0;
        for Members { prizes, owned, wanted, .. } in &self.members {
            // This is the number of ways to sort the names by how many copies they lack.
            let lacking = f64::from(wanted.saturating_sub(*owned));
            let factor = |names: usize| (lacking + names as f64) / names as f64;
            count *= (1..=prizes.len()).map(factor).product::<f64>();
        }
        count
    }
}

/// Reads pools and sheets, and sorts their names into [`Kinds`].
#[derive(Default)]
pub(crate) struct Sorter<'a> {
    /// Returns a number that differs between prizes which the question tells apart.
    distinction: Option<&'a dyn Fn(Prize) -> u64>,
    /// The facts that the relevant formulas read of a pick.
    facts: Vec<Fact>,
    /// The names so far, in the order in which they were met.
    names: Vec<SortedName>,
    positions: FxHashMap<Name, usize>,
    /// The class to which the members of a class go that have a certain slot.
    splits: FxHashMap<(Class, Slot), Class>,
    /// The entries whose picks are taken to be even, whatever their weights.
    evened: EntrySet,
    pools_read: u32,
    slots_read: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Class(usize);

struct SortedName {
    prize: Prize,
    class: Class,
    /// The greatest `maxOwned` or `ifOwned` of an entry that draws the name.
    most_counted: u32,
}

/// How a pool or a sheet treats a name.
#[derive(PartialEq, Eq, Hash)]
struct Slot {
    pool: u32,
    /// An item that the catalogue lacks has no tier.
    tier: Option<Tier>,
    /// The weight is held as its bits, so that it can be a key.
    weight: Option<u64>,
    distinction: u64,
    /// The facts are held as their bits too.
    facts: Vec<u64>,
}

impl<'a> Sorter<'a> {
    /// Returns a sorter that also parts the prizes for which `distinction` differs.
    pub(crate) fn telling_apart(distinction: &'a dyn Fn(Prize) -> u64) -> Self {
        Self { distinction: Some(distinction), ..Self::default() }
    }

    /// Sorts all that the table can give, against any of the decks of `models`.
    pub(crate) fn sort_table(mut self, models: &[Model<'_>]) -> Kinds {
        let model = &models[0];
        if model.dependencies.has_uneven_picks || model.dependencies.has_parts {
            let positions = model.all_positions();
            let question = Question::new(&positions, Span::ManyRolls, Names::Followed);
            let relevance = Relevance::new(model, question, &Budget::unlimited());
            self.facts = relevance.map(|it| it.facts).unwrap_or_default();
        }
        visit_loose(model.entries, |entry| {
            models_for(entry, models).iter().for_each(|model| self.read(entry, model));
        });
        // Parts give no names, but may tell those of the player apart.
        let loose = self.names.len();
        visit_parts(model.entries, |entry| {
            if entry.payout.rules().is_some_and(Rules::reads_holdings) {
                self.read(entry, model);
            }
        });
        self.names.truncate(loose);
        self.into_kinds(&models[0], None)
    }

    /// Sorts what the relevant entries give, as far as `budget` allows.
    pub(crate) fn sort_entries(
        mut self,
        relevance: &Relevance<'_>,
        models: &[Model<'_>],
        collection: Option<&Collection>,
        budget: &Budget,
    ) -> Result<Kinds, TooLarge> {
        let entries = &relevance.all_entries();
        self.facts.clone_from(&relevance.facts);
        let dependencies = models[0].dependencies;
        if let Some(collection) = collection
            && !dependencies.has_uneven_picks
            && !dependencies.has_parts
        {
            self.evened = entries_that_fill_up(entries, models, collection, budget)?;
        }
        self.read_all(entries, models, budget)?;
        Ok(self.into_kinds(&models[0], collection))
    }

    fn read_all(
        &mut self,
        entries: &[&Entry],
        models: &[Model<'_>],
        budget: &Budget,
    ) -> Result<(), TooLarge> {
        for entry in entries {
            for model in models_for(entry, models) {
                self.read(entry, model);
                budget.spend(Work::Figure, std::mem::take(&mut self.slots_read))?;
            }
        }
        Ok(())
    }

    fn into_kinds(self, model: &Model<'_>, collection: Option<&Collection>) -> Kinds {
        let mut kinds = Kinds::default();
        let mut known = FxHashMap::default();
        for SortedName { prize, class, most_counted } in self.names {
            let name = prize.name(model.catalogue);
            let missing = collection.and_then(|it| it.missing.get(&name));
            let wanted = missing.map_or(0, |&it| it.saturating_add(model.copies_owned(prize)));
            let most_counted = most_counted.max(wanted);
            let owned =
                if most_counted == 0 { 0 } else { model.copies_owned(prize).min(most_counted) };
            let most_held = match most_counted {
                0 | 1 => u32::MAX,
                _ => prize.most_held(model.resolver).max(owned),
            };
            let kind = *known.entry((class, owned, wanted, most_held)).or_insert(Kind(kinds.len()));
            if kind.0 == kinds.len() {
                let prizes = Vec::new();
                let members =
                    Members { first: name, prizes, most_counted, owned, most_held, wanted };
                kinds.members.push(members);
            }
            kinds.members[kind.0].prizes.push(prize);
            kinds.of_name.insert(name, kind);
        }
        kinds
    }

    fn read(&mut self, entry: &Entry, model: &Model<'_>) {
        self.pools_read += 1;
        match (&entry.payout, entry.payout.rules()) {
            (Payout::Pack(pack), _) => {
                for &card in &pack.cards {
                    self.add_slot(card.into(), Some(1), model);
                }
            }
            (Payout::Boosters(boosters), _) => {
                boosters.iter().for_each(|booster| self.read_booster(booster, model));
            }
            (_, Some(rules)) => {
                let cap = rules.thresholds().map(|(_, copies)| copies).max().unwrap_or(0);
                let is_even = self.evened.contains(&entry.id());
                for (prize, weight) in slots_of(entry, rules, model) {
                    let name = self.add_slot(prize, (!is_even).then_some(weight), model);
                    name.most_counted = name.most_counted.max(cap);
                }
            }
            _ => {}
        }
    }

    fn read_booster(&mut self, booster: &Booster, model: &Model<'_>) {
        for sheet in &booster.sheets {
            self.pools_read += 1;
            for (&card, weight) in sheet.weighted() {
                self.add_slot(card.into(), Some(weight), model);
            }
        }
        for names in booster.swaps.iter().flat_map(|swap| swap.among.iter().chain(&swap.unless)) {
            self.pools_read += 1;
            for &card in booster.printings.iter().filter(|&&it| names.has(it, model.catalogue)) {
                self.add_slot(card.into(), Some(1), model);
            }
        }
    }

    /// Moves the prize's name away from those of its class that have no such slot in this pool.
    /// With no `weight`, the slot's rarity makes no difference either.
    fn add_slot(
        &mut self,
        prize: Prize,
        weight: Option<u64>,
        model: &Model<'_>,
    ) -> &mut SortedName {
        self.slots_read += 1;
        let position = self.positions.entry(prize.name(model.catalogue)).or_insert_with(|| {
            self.names.push(SortedName { prize, class: Class::default(), most_counted: 0 });
            self.names.len() - 1
        });
        let name = &mut self.names[*position];
        let is_known = !matches!(prize, Prize::UnknownItem { .. });
        let slot = Slot {
            pool: self.pools_read,
            tier: (is_known && weight.is_some()).then(|| prize.tier(model.catalogue)),
            weight,
            distinction: self.distinction.map_or(0, |distinction| distinction(prize)),
            facts: self
                .facts
                .iter()
                .map(|it| it.of(Picked::plain(prize), model.catalogue).to_bits())
                .collect(),
        };
        let unused = Class(self.splits.len() + 1);
        name.class = *self.splits.entry((name.class, slot)).or_insert(unused);
        name
    }
}

/// Returns the slots of the entry's pool, each with a number that is the same for slots which are
/// always as likely as each other.
fn slots_of(entry: &Entry, rules: &Rules, model: &Model<'_>) -> Vec<(Prize, u64)> {
    let reads_owner =
        entry.formulas_of_picks().iter().any(|it| it.expression.facts().next().is_some());
    if !model.dependencies.picks_vary(entry) && !reads_owner {
        let mut space = PoolSpace::default();
        let runs = model.pool(entry, &mut space).map(|pool| pool.weighted_runs(|_| true));
        let slots = runs.into_iter().flatten().flat_map(|run| run.slots);
        return slots.map(|(prize, weight)| (prize, weight.to_bits())).collect();
    }
    let Payout::Picks(picks) = &entry.payout else { return Vec::new() };
    let weight_by = rules.weight_by.as_ref();
    let mut numbers = FxHashMap::default();
    let mut slots = Vec::new();
    for prize in model.widest_pool(entry) {
        let weight = weight_by.map_or(1.0, |stat| prize.weight(stat, model.catalogue));
        let stats = picks.moving_tests(prize, &model.context, model.resolver).stats();
        let unused = numbers.len() as u64;
        slots.push((prize, *numbers.entry((weight.to_bits(), stats)).or_insert(unused)));
    }
    slots
}

/// Returns the entries whose weights decide only the order in which a collection fills up, and not
/// when. Such an entry stops at just the copies that are wanted, so each of its picks is a step
/// toward the goal. Any other that gives one of its names must do the same, with all the same names.
fn entries_that_fill_up(
    entries: &[&Entry],
    models: &[Model<'_>],
    collection: &Collection,
    budget: &Budget,
) -> Result<EntrySet, TooLarge> {
    let model = &models[0];
    let stops_at_the_goal = |entry: &Entry| {
        let Some(rules) = entry.payout.rules() else { return false };
        let Some(cap) = rules.refusals.max_owned else { return false };
        let is_wanted_up_to_cap = |prize: Prize| {
            let missing = collection.missing.get(&prize.name(model.catalogue)).copied();
            missing.unwrap_or(0) == cap.saturating_sub(model.copies_owned(prize))
        };
        // With room for a second copy, a rule against repeats would tell the names apart.
        let may_refuse_repeats =
            cap > 1 && (rules.refusals.unique || entries.iter().any(|it| it.is_distinct()));
        rules.if_owned.is_none()
            && !may_refuse_repeats
            && !entry.draws_from_deck()
            && !model.dependencies.picks_vary(entry)
            && model.widest_pool(entry).into_iter().all(is_wanted_up_to_cap)
    };
    let stopping = entries.iter().filter(|entry| stops_at_the_goal(entry)).map(|entry| entry.id());
    let mut sorter = Sorter { evened: stopping.collect(), ..Sorter::default() };
    if sorter.evened.is_empty() {
        return Ok(sorter.evened);
    }
    sorter.read_all(entries, models, budget)?;
    let class_of = |prize: Prize| {
        Some(sorter.names[*sorter.positions.get(&prize.name(model.catalogue))?].class)
    };
    let classes_of = |entry: &Entry| -> FxHashSet<Class> {
        let pools = models_for(entry, models).iter().flat_map(|model| model.widest_pool(entry));
        pools.filter_map(class_of).collect()
    };
    let mut told_apart = FxHashSet::default();
    for entry in entries {
        let classes = classes_of(entry);
        if classes.len() > 1 || !sorter.evened.contains(&entry.id()) {
            told_apart.extend(classes);
        }
    }
    let fills_up = entries.iter().filter(|entry| classes_of(entry).is_disjoint(&told_apart));
    Ok(fills_up.map(|entry| entry.id()).collect())
}

//! What a player would notice between two versions of a game.
//!
//! Places are matched by kind and owner. Where several share those, as the rounds of an arena do, the
//! ones that pay the same are paired off first, so their order and their number do not matter.
//!
//! Two places pay the same if their prints are equal, which are worked out from what was compiled.
//! Figures only describe a change that the prints have found.

mod difficulties;
mod edits;
mod entries;
mod figures;
mod formulas;
mod makeups;
mod order;
mod places;
mod print;
mod prizes;

use std::slice;

pub use difficulties::DifficultyChange;
use figures::Comparison;
use places::{Place, PlacePrint};
use prizes::PrizePrints;
use rustc_hash::{FxHashMap, FxHashSet};

use super::row::Obtainable;
use super::{Figure, Measure, Row, Sighted, Situation};
use crate::diagnostic::Location;
use crate::resolve::{Context, Difficulty, Holdings, Places, RewardSource, SourceKind};
use crate::sort;
use crate::text::fold;

/// One of the two things that [`diff`] compares.
#[derive(Clone, Copy, Debug)]
pub struct Version<'a> {
    places: &'a Places,
    context: Context<'a>,
}

impl<'a> Version<'a> {
    /// The difficulty and any deck of `context` are those of the resolver of `places`.
    pub fn new(places: &'a Places, player: &'a dyn Holdings, context: &Context<'a>) -> Self {
        Self { places, context: context.about(player) }
    }
}

/// The difficulties and flags under which [`diff`] looks for a difference. It always looks under all
/// values of the variables, pity counters and holdings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reach {
    /// Only those that the two contexts give.
    AsGiven,
    /// Any flags, at the contexts' difficulty first and then at every other that both versions have.
    Anywhere,
}

/// What [`diff`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diff<'a> {
    /// The places that pay otherwise, with the largest change of worth first.
    pub places: Vec<Difference<'a>>,
    /// The cards and items that some place gave, and none gives now.
    pub unobtainable: Vec<(Sighted, String)>,
    /// How the difficulties on offer have changed. They are looked at only with [`Reach::Anywhere`].
    pub difficulties: Vec<DifficultyChange>,
}

/// A place that was added, was removed, or pays otherwise.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Difference<'a> {
    /// The place, in the new version if it is there.
    pub source: &'a RewardSource,
    /// What it paid; `None` if it is new.
    pub old: Option<Row<'a>>,
    /// What it pays; `None` if it is gone.
    pub new: Option<Row<'a>>,
    /// What differs, if it is in both versions.
    pub aspects: Vec<Aspect>,
    /// The few names whose chances have changed most, each with the old chance and the new.
    pub chances: Vec<(String, Figure, Figure)>,
    /// Where the first few entries that differ were written: in the new version, unless they are gone.
    pub entries: Vec<Location>,
    /// The cards and items that it could not give before, under any values, flags or holdings.
    pub gained: Vec<String>,
    /// The cards and items that it can no longer give.
    pub lost: Vec<String>,
    /// The difficulty of the rows: the context's, unless the place differs only at another.
    pub difficulty: Difficulty,
    /// The circumstances of the rows and the chances. It is empty unless they differ only elsewhere.
    pub situation: Situation,
}

/// A way in which a place pays otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Aspect {
    /// The worth of some kind of reward.
    Worth,
    /// The mean of gold, cards or the like.
    Mean(Measure),
    /// The chances of its amounts, though not their mean.
    Spread(Measure),
    /// The mean of some custom reward.
    Customs,
    /// The mean cards of some rarity.
    Rarities,
    /// The mean number of some variant.
    Variants,
    /// The chance of any grant.
    Pays,
    /// The chance of some card or item.
    Chances,
    /// Something that no figure of one roll shows, such as a `set`, or what comes together with what.
    Rules,
    /// What it pays once the player leads in wins.
    LaterDecks,
    /// Whether the player takes all grants or only one.
    Choice,
}

impl Diff<'_> {
    /// Whether the two versions pay the same.
    pub fn is_empty(&self) -> bool {
        self.places.is_empty() && self.unobtainable.is_empty() && self.difficulties.is_empty()
    }
}

impl Difference<'_> {
    /// The new mean worth less the old.
    pub fn change_of_worth(&self) -> f64 {
        let worth = |row: &Option<Row<'_>>| row.as_ref().map_or(0.0, |row| row.worth.value());
        worth(&self.new) - worth(&self.old)
    }
}

/// Compares what each place pays. An edit that pays the same, such as entries in another order, is
/// no difference. The least real change is one, in whatever state it shows, and also where the odds
/// are simulated.
///
/// ```
/// use spoils::analysis::{Reach, Version, diff};
/// use spoils::{Context, Inventory, MemoryDatabase, Places, Resolver, RewardSpec};
///
/// let resolver = Resolver::new(&MemoryDatabase::new());
/// let old = Places::new(&resolver, [("purse", resolver.compile(&[RewardSpec::gold(30)])?)]);
/// let new = Places::new(&resolver, [("purse", resolver.compile(&[RewardSpec::gold(15)])?)]);
/// let (player, context) = (Inventory::new(), Context::new());
/// let [old, new] = [&old, &new].map(|places| Version::new(places, &player, &context));
/// let found = diff(old, new, Reach::Anywhere);
/// assert_eq!(found.places[0].change_of_worth(), -15.0);
/// # Ok::<(), spoils::Error>(())
/// ```
pub fn diff<'a>(old: Version<'a>, new: Version<'a>, reach: Reach) -> Diff<'a> {
    let mut owners = FxHashMap::<(SourceKind, &str), [Vec<&RewardSource>; 2]>::default();
    for (side, version) in [old, new].into_iter().enumerate() {
        for source in version.places.sources() {
            owners.entry((source.kind(), source.owner())).or_default()[side].push(source);
        }
    }
    let mut owners = Vec::from_iter(owners);
    sort::by_key(&mut owners, |&(owner, _)| owner);
    let prizes = [old, new].map(|version| PrizePrints::new(version.places.resolver()));
    let versions = Versions { both: [old, new], prizes: &prizes, reach };
    let mut places = Vec::new();
    for (_, sources) in owners {
        places.extend(versions.differences_of_one_owner(sources));
    }
    let size = |it: &Difference<'_>| (it.change_of_worth().abs(), it.gained.len() + it.lost.len());
    sort::by(&mut places, |a, b| size(b).0.total_cmp(&size(a).0).then(size(b).1.cmp(&size(a).1)));

    let mut unobtainable = Vec::new();
    if places.iter().any(|place| !place.lost.is_empty()) {
        let [had, has] = [old, new]
            .map(|it| Obtainable::new(it.places.resolver(), it.places.sources(), &it.context));
        let lost =
            FxHashSet::from_iter(places.iter().flat_map(|place| &place.lost).map(|it| fold(it)));
        let gone = had.without(&has).into_iter().filter(|(_, name)| lost.contains(&fold(name)));
        unobtainable.extend(gone.map(|(what, name)| (what, name.to_owned())));
    }
    let difficulties = match reach {
        Reach::Anywhere => difficulties::changes(old.places.resolver(), new.places.resolver()),
        Reach::AsGiven => Vec::new(),
    };
    Diff { places, unobtainable, difficulties }
}

/// The old version and the new.
struct Versions<'p, 'a> {
    both: [Version<'a>; 2],
    prizes: &'p [PrizePrints<'a>; 2],
    reach: Reach,
}

impl<'p, 'a> Versions<'p, 'a> {
    /// Returns the difficulties at which the versions are compared, as each has them.
    fn difficulties(&self) -> Vec<[Difficulty; 2]> {
        let given = self.both.map(|version| version.context.difficulty);
        let [old, new] = self.both.map(|version| version.places.resolver().difficulties());
        let namesakes =
            |&new: &Difficulty| Some([*old.iter().find(|old| old.is_named(new.name()))?, new]);
        let others = new.iter().filter(|&&it| self.reach == Reach::Anywhere && it != given[1]);
        [given].into_iter().chain(others.filter_map(namesakes)).collect()
    }

    fn place(
        &self,
        side: usize,
        source: &'a RewardSource,
        difficulty: Difficulty,
    ) -> Place<'p, 'a> {
        let context = self.both[side].context.difficulty(difficulty);
        Place { source, context, prizes: &self.prizes[side], reach: self.reach }
    }

    /// Returns the place's print at each of the difficulties.
    fn prints(&self, side: usize, source: &'a RewardSource) -> Vec<PlacePrint> {
        let is_same_at_all = !source.table().depends_on_difficulty();
        let mut prints = Vec::<PlacePrint>::new();
        for difficulties in self.difficulties() {
            let place = self.place(side, source, difficulties[side]);
            let is_known = is_same_at_all
                && source.is_present(&place.context) == source.is_present(&self.both[side].context);
            prints.push(
                prints.first().filter(|_| is_known).cloned().unwrap_or_else(|| place.print()),
            );
        }
        prints
    }

    fn differences_of_one_owner(&self, sources: [Vec<&'a RewardSource>; 2]) -> Vec<Difference<'a>> {
        let [mut olds, mut news] = [0, 1].map(|side| {
            Vec::from_iter(sources[side].iter().map(|&source| (source, self.prints(side, source))))
        });
        olds.retain(|old| {
            news.iter().position(|new| new.1 == old.1).map(|same| news.remove(same)).is_none()
        });
        let mut differences = Vec::new();
        for ((old, before), (new, after)) in olds.iter().zip(&news) {
            let mut prints = self.difficulties().into_iter().zip(before.iter().zip(after));
            if let Some((difficulties, (before, after))) =
                prints.find(|(_, (before, after))| before != after)
            {
                let places =
                    [self.place(0, old, difficulties[0]), self.place(1, new, difficulties[1])];
                differences.push(changed(&places, [before, after]));
            }
        }
        for &(source, _) in olds.iter().skip(news.len()) {
            let (row, lost, blank) = self.alone(0, source);
            differences.push(Difference { old: Some(row), lost, ..blank });
        }
        for &(source, _) in news.iter().skip(olds.len()) {
            let (row, gained, blank) = self.alone(1, source);
            differences.push(Difference { new: Some(row), gained, ..blank });
        }
        differences
    }

    /// Returns the row and the names of a place that only one version has, and a difference for them.
    fn alone(
        &self,
        side: usize,
        source: &'a RewardSource,
    ) -> (Row<'a>, Vec<String>, Difference<'a>) {
        let context = self.both[side].context;
        let mut names = Vec::from_iter(obtainable(source, &context).names());
        sort::ascending(&mut names);
        (
            source.row(context.player(), &context),
            owned(names),
            Difference::blank(source, context.difficulty),
        )
    }
}

impl<'a> Difference<'a> {
    fn blank(source: &'a RewardSource, difficulty: Difficulty) -> Self {
        Self {
            source,
            old: None,
            new: None,
            aspects: Vec::new(),
            chances: Vec::new(),
            entries: Vec::new(),
            gained: Vec::new(),
            lost: Vec::new(),
            difficulty,
            situation: Situation::default(),
        }
    }
}

/// Describes the difference between two places whose prints differ.
fn changed<'a>(places: &[Place<'_, 'a>; 2], [before, after]: [&PlacePrint; 2]) -> Difference<'a> {
    let is_first_fight_changed = before.first_fight != after.first_fight;
    let edits = if is_first_fight_changed { edits::edits(places) } else { Vec::new() };
    let mut comparison = Comparison::new(places, Situation::default());
    if comparison.aspects.is_empty() && is_first_fight_changed {
        let mut others =
            edits::situations(&edits, places).into_iter().map(|it| Comparison::new(places, it));
        comparison = others.find(|it| !it.aspects.is_empty()).unwrap_or(comparison);
    }
    let Comparison { situation, rows: [old, new], mut aspects, chances } = comparison;
    if aspects.is_empty() && is_first_fight_changed {
        aspects.push(Aspect::Rules);
    } else if !is_first_fight_changed && before.later_fights != after.later_fights {
        aspects.push(Aspect::LaterDecks);
    }
    if before.is_choice != after.is_choice
        && places.iter().all(|it| it.source.is_present(&it.context))
    {
        aspects.push(Aspect::Choice);
    }
    let [had, has] = places.map(|place| obtainable(place.source, &place.context));
    Difference {
        old: Some(old),
        new: Some(new),
        aspects,
        chances,
        entries: edits
            .iter()
            .filter_map(|[old, new]| Some(new.or(*old)?.site.location()))
            .collect(),
        gained: owned(has.without(&had)),
        lost: owned(had.without(&has)),
        situation,
        ..Difference::blank(places[1].source, places[1].context.difficulty)
    }
}

fn obtainable<'a>(source: &'a RewardSource, context: &Context<'_>) -> Obtainable<'a> {
    Obtainable::new(&source.table().resolver, slice::from_ref(source), context)
}

fn owned(names: Vec<(Sighted, &str)>) -> Vec<String> {
    names.into_iter().map(|(_, name)| name.to_owned()).collect()
}

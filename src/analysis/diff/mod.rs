//! What a player would notice between two versions of a game.
//!
//! Places are matched by kind and owner. Where several share those, as the rounds of an arena do, the
//! ones that pay the same are paired off first, so their order and their number do not matter.
//! `places` decides whether two pay the same.

mod places;

use places::{PlaceVersion, Verdict};
use rustc_hash::FxHashMap;

use super::row::Obtainable;
use super::{Measure, Row, Sighted};
use crate::resolve::{Context, Difficulty, Holdings, Places, RewardSource, SourceKind};
use crate::sort;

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

/// The circumstances in which [`diff`] looks for a difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reach {
    /// Only the circumstances that the two contexts give.
    AsGiven,
    /// The contexts' circumstances first, and then every difficulty that both versions have, with the flags that a place tests.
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
    /// The cards and items that it could not give before.
    pub gained: Vec<String>,
    /// The cards and items that it can no longer give.
    pub lost: Vec<String>,
    /// The difficulty of the rows: the context's, unless the place differs only at another.
    pub difficulty: Difficulty,
    /// The flags that had to be set for it to differ.
    pub flags: Vec<String>,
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
    /// A rule that goes by what was won before, such as `maxOwned` or `pity`.
    Rules,
    /// What it pays once the player leads in wins.
    LaterDecks,
    /// Whether the player takes all grants or only one.
    Choice,
}

impl Diff<'_> {
    /// Whether the two versions pay the same.
    pub fn is_empty(&self) -> bool {
        self.places.is_empty() && self.unobtainable.is_empty()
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
/// no difference, and the least real change is one, also where the odds are simulated.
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
    let mut had = Obtainable::new(old.places);
    let mut has = Obtainable::new(new.places);
    let mut places = Vec::new();
    for (_, [old_sources, new_sources]) in owners {
        let olds: Vec<_> =
            old_sources.into_iter().map(|it| PlaceVersion::new(it, old.context)).collect();
        let news: Vec<_> =
            new_sources.into_iter().map(|it| PlaceVersion::new(it, new.context)).collect();
        olds.iter().for_each(|place| had.add(&place.sketch));
        news.iter().for_each(|place| has.add(&place.sketch));
        places.extend(differences_of_one_owner(olds, news, reach));
    }
    let size = |it: &Difference<'_>| (it.change_of_worth().abs(), it.gained.len() + it.lost.len());
    sort::by(&mut places, |a, b| size(b).0.total_cmp(&size(a).0).then(size(b).1.cmp(&size(a).1)));
    let gone = without(&had.names(), &has.names());
    Diff {
        places,
        unobtainable: gone.into_iter().map(|(it, name)| (it, name.to_owned())).collect(),
    }
}

fn differences_of_one_owner<'a>(
    olds: Vec<PlaceVersion<'a>>,
    mut news: Vec<PlaceVersion<'a>>,
    reach: Reach,
) -> Vec<Difference<'a>> {
    // The usual case, in which one comparison is enough.
    if let ([old], [new]) = (&olds[..], &news[..]) {
        return Vec::from_iter(old.compare(new, reach).map(|verdict| changed(old, new, verdict)));
    }
    let mut unpaired = Vec::new();
    for old in olds {
        match news.iter().position(|new| old.compare(new, reach).is_none()) {
            Some(same) => drop(news.remove(same)),
            None => unpaired.push(old),
        }
    }
    let mut differences = Vec::new();
    for (old, new) in unpaired.iter().zip(&news) {
        differences.extend(old.compare(new, reach).map(|verdict| changed(old, new, verdict)));
    }
    for old in unpaired.iter().skip(news.len()) {
        let lost = owned_names(old.sketch.names());
        differences.push(Difference { old: Some(old.row()), lost, ..blank(old) });
    }
    for new in news.iter().skip(unpaired.len()) {
        let gained = owned_names(new.sketch.names());
        differences.push(Difference { new: Some(new.row()), gained, ..blank(new) });
    }
    differences
}

fn changed<'a>(old: &PlaceVersion<'a>, new: &PlaceVersion<'a>, verdict: Verdict) -> Difference<'a> {
    let Verdict { aspects, gained, lost, setting } = verdict;
    let [old_context, new_context] = setting.contexts(old, new);
    Difference {
        source: new.source,
        old: Some(old.source.row(old_context.player(), &old_context)),
        new: Some(new.source.row(new_context.player(), &new_context)),
        aspects,
        gained,
        lost,
        difficulty: new_context.difficulty,
        flags: setting.flags,
    }
}

fn blank<'a>(place: &PlaceVersion<'a>) -> Difference<'a> {
    Difference {
        source: place.source,
        old: None,
        new: None,
        aspects: Vec::new(),
        gained: Vec::new(),
        lost: Vec::new(),
        difficulty: place.context.difficulty,
        flags: Vec::new(),
    }
}

/// The `names` that `others` lacks. Both are sorted.
fn without<'a>(
    names: &[(Sighted, &'a str)],
    others: &[(Sighted, &str)],
) -> Vec<(Sighted, &'a str)> {
    let mut others = others.iter().peekable();
    let mut left = Vec::new();
    for name in names {
        while others.next_if(|&other| other < name).is_some() {}
        if others.peek() != Some(&name) {
            left.push(*name);
        }
    }
    left
}

fn owned_names(names: Vec<(Sighted, &str)>) -> Vec<String> {
    names.into_iter().map(|(_, name)| name.to_owned()).collect()
}

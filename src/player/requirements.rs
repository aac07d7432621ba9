use std::fmt;

use super::{Asset, Player, Refusal};
use crate::diagnostic::{Code, Diagnostic, Error, Location, Log, Severity};
use crate::resolve::{Amounts, Resolver};
use crate::spec::{CardFilter, RewardKind, RewardSpec};
use crate::text::join_words;

/// What a player must have, or must not. It serves as a test and as a price.
///
/// ```
/// use spoils::{Asset, Inventory, Requirements};
///
/// let toll = Requirements::new().at_least(Asset::Gold, 50).at_least(Asset::Item("Key".into()), 1);
/// let missing = toll.missing(&Inventory::new().with_gold(80));
/// assert_eq!(missing[0].to_string(), "1 Key (has 0)");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Requirements(Vec<(Asset, Need)>);

/// A bound on how much of something a player has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Need {
    /// This much, or more.
    AtLeast(u64),
    /// Less than this.
    LessThan(u64),
}

/// A requirement that a player does not meet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unmet {
    /// What it is about.
    pub asset: Asset,
    /// How much is needed.
    pub need: Need,
    /// How much the player has.
    pub has: u64,
}

impl Requirements {
    /// Nothing is required.
    pub fn new() -> Self {
        Self::default()
    }

    /// Requires `amount` of `asset`, or more. Of two such bounds on one asset, the higher counts.
    #[must_use]
    pub fn at_least(mut self, asset: Asset, amount: u64) -> Self {
        self.raise(asset, |least| least.max(amount));
        self
    }

    /// Requires less than `amount` of `asset`.
    #[must_use]
    pub fn less_than(mut self, asset: Asset, amount: u64) -> Self {
        self.0.push((asset, Need::LessThan(amount)));
        self
    }

    /// Requires all that `entries` would grant: gold, shards, life, custom amounts, and items and
    /// cards by name.
    ///
    /// # Errors
    /// If an entry leaves anything to chance, or names an item or card that `resolver` lacks.
    pub fn from_specs(entries: &[RewardSpec], resolver: &Resolver) -> Result<Self, Error> {
        resolver.compile_for_player(entries)?;
        let mut requirements = Self::new();
        let mut log = Log::default();
        let default_count = u32::from(resolver.0.amounts == Amounts::Documented);
        for (position, spec) in entries.iter().enumerate() {
            let in_code = || Location::default().with_path(format!("[{position}]"));
            let asset = fixed_asset(spec, resolver)
                .map_err(|fault| fault.at(spec.origin.location().unwrap_or_else(in_code)));
            if let Some(asset) = log.keep(asset) {
                let count = spec.plain_count().unwrap_or(default_count).into();
                requirements.raise(asset, |least| least.saturating_add(count));
            }
        }
        log.finish().map(|_| requirements)
    }

    /// Each requirement.
    pub fn iter(&self) -> impl Iterator<Item = (&Asset, Need)> {
        self.0.iter().map(|(asset, need)| (asset, *need))
    }

    /// Those that `player` does not meet; empty if all are met.
    pub fn missing(&self, player: &(impl Player + ?Sized)) -> Vec<Unmet> {
        let mut missing = Vec::new();
        for (asset, need) in self.iter() {
            let has = player.amount(asset);
            let is_met = match need {
                Need::AtLeast(least) => has >= least,
                Need::LessThan(limit) => has < limit,
            };
            if !is_met {
                missing.push(Unmet { asset: asset.clone(), need, has });
            }
        }
        missing
    }

    /// Takes from `player` all that they must have at least.
    ///
    /// # Errors
    /// If anything is [`missing`](Self::missing). Nothing is then taken.
    pub fn pay(&self, player: &mut (impl Player + ?Sized)) -> Result<(), Refusal> {
        self.check(player)?;
        self.take_from(player);
        Ok(())
    }

    /// Changes the least amount of `asset`, which starts at 0.
    pub(crate) fn raise(&mut self, asset: Asset, change: impl FnOnce(u64) -> u64) {
        for (known, need) in &mut self.0 {
            if let Need::AtLeast(least) = need
                && known.is_same_as(&asset)
            {
                *least = change(*least);
                return;
            }
        }
        let least = change(0);
        if least > 0 {
            self.0.push((asset, Need::AtLeast(least)));
        }
    }

    pub(crate) fn least(&self, asset: &Asset) -> u64 {
        self.payments().find(|(known, _)| known.is_same_as(asset)).map_or(0, |(_, least)| least)
    }

    pub(super) fn check(&self, player: &(impl Player + ?Sized)) -> Result<(), Refusal> {
        let missing = self.missing(player);
        if missing.is_empty() { Ok(()) } else { Err(Refusal::Missing(missing)) }
    }

    pub(super) fn take_from(&self, player: &mut (impl Player + ?Sized)) {
        for (asset, amount) in self.payments() {
            player.take(asset, amount);
        }
    }

    pub(crate) fn payments(&self) -> impl Iterator<Item = (&Asset, u64)> {
        self.iter().filter_map(|(asset, need)| match need {
            Need::AtLeast(least) => Some((asset, least)),
            Need::LessThan(_) => None,
        })
    }
}

/// The one thing that `spec` always grants.
fn fixed_asset(spec: &RewardSpec, resolver: &Resolver) -> Result<Asset, Diagnostic> {
    let not_fixed = |help: &str| {
        Diagnostic::error(Code::InvalidValue, "a requirement must be fixed").with_help(help)
    };
    let as_error = |unknown: Diagnostic| unknown.with_severity(Severity::Error);
    let count = spec.count.clone().filter(|count| count.as_whole().is_some());
    let plain = RewardSpec { count, ..RewardSpec::new(spec.kind.clone()) };
    if *spec != plain && *spec != plain.probability(1.0) {
        return Err(not_fixed("give it a `count`, and no `probability`, `addMaxCount` or limits"));
    }
    match &spec.kind {
        RewardKind::Gold => Ok(Asset::Gold),
        RewardKind::Shards => Ok(Asset::Shards),
        RewardKind::Life => Ok(Asset::Life),
        RewardKind::Custom(name) => Ok(Asset::Custom(name.clone())),
        RewardKind::Item(names) => match names.as_slice() {
            [name] => Ok(Asset::Item(resolver.item_name(name).map_err(as_error)?.to_owned())),
            _ => Err(not_fixed("name one item")),
        },
        RewardKind::Card(filter) => match &filter.card_name {
            Some(name) if !name.contains('|') && **filter == CardFilter::new().card_name(name) => {
                let unknown = || as_error(resolver.catalogue().unknown_card(name));
                Ok(Asset::Card(resolver.card(name).ok_or_else(unknown)?.name().to_owned()))
            }
            _ => Err(not_fixed("give a `cardName` alone, with no set and no other filter")),
        },
        _ => Err(not_fixed("use `gold`, `shards`, `life`, `item`, `card` or `custom`")),
    }
}

/// Lists the requirements in words, such as `50 gold and 1 Key`.
impl fmt::Display for Requirements {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&join_words(self.iter().map(|(asset, need)| need.of(asset)), "and"))
    }
}

impl Need {
    /// This bound on `asset`, in words.
    fn of(self, asset: &Asset) -> String {
        match self {
            Self::AtLeast(1) if *asset == Asset::Shards => "1 shard".to_owned(),
            Self::AtLeast(least) => format!("{least} {asset}"),
            Self::LessThan(1) => format!("no {asset}"),
            Self::LessThan(limit) => format!("under {limit} {asset}"),
        }
    }
}

impl fmt::Display for Unmet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (has {})", self.need.of(&self.asset), self.has)
    }
}

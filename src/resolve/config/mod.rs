//! The rules of a game that are not any one entry's.

mod keys;
mod layers;
mod variable;

use std::collections::BTreeMap;

use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Difficulty;
use crate::diagnostic::{Code, Diagnostic, Error, Log, Severity, Source};
use crate::filter::Legality;
use crate::formula::{Formula, Variable};
use crate::json::{Document, Json};
use crate::spec::Origin;
use crate::spec::form::{Form, Part};

/// What a Forge `config.json` says about rewards. Give it to
/// [`ResolverBuilder::config`](crate::ResolverBuilder::config). It goes through serde in the same
/// form, in any format.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Config {
    /// From `name`, which Forge lacks: what the game is called.
    pub name: Option<String>,
    /// From `allowedEditions`, `restrictedEditions`, `restrictedCards` and `legalCards`.
    pub legality: Legality,
    /// From `difficulties`, or else the built-in four.
    pub difficulties: Vec<Difficulty>,
    /// The one marked `startingDifficulty`, or else the one named Normal, or else the first.
    pub default_difficulty: Difficulty,
    /// From `customRewards`, which Forge lacks: the names that `custom` entries may use.
    pub custom_rewards: Vec<String>,
    /// From `rarities`, which Forge lacks: the game's own, lowest first.
    pub rarities: Vec<String>,
    /// From `flags`, which Forge lacks: if not empty, the only flags that a `when` should name.
    pub flags: Vec<String>,
    /// From `variables`, which Forge lacks: the whole numbers that formulas may read.
    pub variables: BTreeMap<String, Variable>,
    /// From `constants`, which Forge lacks: the named numbers that formulas may read.
    pub constants: BTreeMap<String, Formula>,
    /// From `prices`, which Forge lacks: the gold that `shards`, `life`, a `pack`, a card of some
    /// rarity or a custom reward is worth.
    pub prices: BTreeMap<String, u32>,
    /// From `usePriceListPrices`: whether a plane's `world/cardprices.txt` counts. It does by default.
    pub use_price_list: bool,
    stated: Stated,
}

/// What a config's file says, where its fields cannot tell that from their defaults. All compare
/// equal, so that equality is that of the content.
#[derive(Clone, Copy, Debug, Default, Eq)]
struct Stated {
    difficulties: bool,
    starting_difficulty: bool,
}

impl PartialEq for Stated {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Config {
    /// Reads a `config.json`, ignoring the keys that have nothing to do with rewards. Its warnings
    /// come out in [`Resolver::warnings`](crate::Resolver::warnings).
    ///
    /// # Errors
    /// If the syntax is broken, or a value that bears on rewards is not valid.
    pub fn from_json(source: impl Into<Source>) -> Result<Self, Error> {
        let mut log = Log::default();
        let config = Self::read(&source.into(), &mut log);
        log.finish().map(|_| config)
    }

    /// Reads what it can. Errors go to `log`, and all else stays with the legality.
    pub(crate) fn read(source: &Source, log: &mut Log) -> Self {
        let mut found = Log::default();
        let document = Document::parse(source, &mut found);
        let Some(document) = log.keep(document) else { return Self::default() };
        Self::from_value(document.root(), found, log)
    }

    /// `found` has the findings about the file so far.
    fn from_value(json: Json<'_>, mut found: Log, log: &mut Log) -> Self {
        let mut config = Part::<Self>::read(json, &mut found).unwrap_or_default();
        let (errors, others): (Vec<_>, Vec<_>) = found
            .into_vec()
            .into_iter()
            .map(refuse_lost_restriction)
            .partition(Diagnostic::is_error);
        log.extend(errors);
        config.legality.origin = Origin::new(json, others);
        config
    }
}

/// Makes an error of a slip in a key that keeps cards out, since ignoring it would let them drop.
fn refuse_lost_restriction(finding: Diagnostic) -> Diagnostic {
    const RESTRICTIONS: [&str; 5] = [
        "allowedEditions",
        "restrictedEditions",
        "restrictedCards",
        "legalCards",
        "excludeRebalanced",
    ];
    if finding.code() == Code::UnknownKey
        && finding.meant().is_some_and(|key| RESTRICTIONS.contains(&key))
    {
        return finding.with_severity(Severity::Error);
    }
    finding
}

impl Serialize for Config {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !self.difficulties.contains(&self.default_difficulty) {
            return Err(S::Error::custom(
                "a config's default difficulty is one of its difficulties",
            ));
        }
        Part::write(self).store(serializer)
    }
}

impl<'de> Deserialize<'de> for Config {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Document::read_from_serde(deserializer, |json, log| {
            Some(Self::from_value(json, Log::default(), log))
        })
    }
}

impl Default for Config {
    fn default() -> Self {
        Self {
            name: None,
            legality: Legality::default(),
            difficulties: Difficulty::BUILT_IN.to_vec(),
            default_difficulty: Difficulty::NORMAL,
            custom_rewards: Vec::new(),
            rarities: Vec::new(),
            flags: Vec::new(),
            variables: BTreeMap::new(),
            constants: BTreeMap::new(),
            prices: BTreeMap::new(),
            use_price_list: true,
            stated: Stated::default(),
        }
    }
}

use super::Difficulty;
use crate::diagnostic::{Code, Diagnostic, Error, Log, Severity, Source};
use crate::filter::Legality;
use crate::json::{Document, Json, Object};
use crate::spec::{CardFilter, Origin, RewardKind, read_entry};

/// What a Forge `config.json` says about rewards. Give it to
/// [`ResolverBuilder::config`](crate::ResolverBuilder::config).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Config {
    /// From `allowedEditions`, `restrictedEditions`, `restrictedCards` and `legalCards`.
    pub legality: Legality,
    /// From `difficulties`, or else the built-in four.
    pub difficulties: Vec<Difficulty>,
    /// The one marked `startingDifficulty`, or else the one named Normal, or else the first.
    pub default_difficulty: Difficulty,
    /// From `customRewards`, which Forge lacks: the names that `custom` entries may use.
    pub custom_rewards: Vec<String>,
}

const KEYS: &[&str] = &[
    "allowedEditions",
    "restrictedEditions",
    "restrictedCards",
    "legalCards",
    "difficulties",
    "customRewards",
];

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
        let Some(object) = log.keep(document.root().object(&mut found)) else {
            return Self::default();
        };
        let mut config = Self::from_object(&object, &mut found);
        let (errors, others) = found.into_vec().into_iter().partition(|finding| finding.is_error());
        log.extend::<Vec<_>>(errors);
        config.legality.origin = Origin::new(document.root(), others);
        config
    }

    fn from_object(object: &Object<'_>, log: &mut Log) -> Self {
        object.warn_of_slips(KEYS, log);
        let legality = Legality {
            allowed_editions: object.names("allowedEditions", log),
            restricted_editions: object.names("restrictedEditions", log),
            restricted_cards: object.names("restrictedCards", log),
            legal_cards: object.get("legalCards").and_then(|json| legal_cards(json, log)),
            ..Legality::default()
        };
        let custom_rewards = object.names("customRewards", log);
        let listed: Vec<_> =
            object.items("difficulties").filter_map(|json| difficulty(json, log)).collect();
        let starting = listed.iter().find(|&&(_, is_starting)| is_starting);
        let normal = listed.iter().find(|(difficulty, _)| difficulty.is_named("Normal"));
        match starting.or(normal).or(listed.first()) {
            Some(&(default_difficulty, _)) => {
                let difficulties = listed.into_iter().map(|(difficulty, _)| difficulty).collect();
                Self { legality, difficulties, default_difficulty, custom_rewards }
            }
            None => Self { legality, custom_rewards, ..Self::default() },
        }
    }
}

fn legal_cards(json: Json<'_>, log: &mut Log) -> Option<CardFilter> {
    let spec = read_entry(json);
    let errors = log.error_count();
    log.extend(spec.origin.findings().iter().cloned());
    if let RewardKind::Card(filter) = spec.kind {
        return Some(*filter);
    }
    if log.error_count() == errors {
        log.push(json.error(Code::InvalidValue, "`legalCards` is a card filter, of no other type"));
    }
    None
}

/// A difficulty, and whether new games start at it.
fn difficulty(json: Json<'_>, log: &mut Log) -> Option<(Difficulty, bool)> {
    let object = json.object(log);
    let object = log.keep(object)?;
    let keys = ["rewardMaxFactor", "startingDifficulty", "spawnRank", "enemyLifeFactor"];
    object.warn_of_slips(&keys, log);
    let factor = object.read("rewardMaxFactor", log, Json::number).unwrap_or(1.0);
    let name = object.require("a difficulty", "name", log, Json::name)?;
    let difficulty = Difficulty::checked(&name, factor).map_err(|fault| fault.at(json.location()));
    let difficulty = with_plane_fields(log.keep(difficulty)?, &object, log);
    Some((difficulty, object.read("startingDifficulty", log, Json::flag) == Some(true)))
}

/// Adds what only planes use. A fault there is a warning, since it changes no entry's payout.
fn with_plane_fields(mut difficulty: Difficulty, object: &Object<'_>, log: &mut Log) -> Difficulty {
    let mut warn = |fault: Diagnostic| log.push(fault.with_severity(Severity::Warning));
    if let Some(json) = object.get("spawnRank") {
        match json.whole(0..=u8::MAX).map(|rank| difficulty.with_spawn_rank(rank)) {
            Ok(Ok(ranked)) => difficulty = ranked,
            _ => warn(json.expected("a spawn rank from 0 to 3")),
        }
    }
    if let Some(json) = object.get("enemyLifeFactor") {
        match json.number().map(|factor| difficulty.with_enemy_life_factor(factor)) {
            Ok(Ok(scaled)) => difficulty = scaled,
            _ => warn(json.expected("a factor from 0 to 100")),
        }
    }
    difficulty
}

impl Default for Config {
    fn default() -> Self {
        Self {
            legality: Legality::default(),
            difficulties: Difficulty::BUILT_IN.to_vec(),
            default_difficulty: Difficulty::NORMAL,
            custom_rewards: Vec::new(),
        }
    }
}

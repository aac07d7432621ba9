//! Every key of a config that bears on rewards, declared once.

use std::marker::PhantomData;

use super::{Config, Stated};
use crate::diagnostic::{Code, Log, Severity};
use crate::formula::{Formula, Variable};
use crate::json::Json;
use crate::resolve::Difficulty;
use crate::resolve::difficulty::{HIGHEST_SPAWN_RANK, LARGEST_FACTOR};
use crate::spec::form::{
    Amount, Flag, Form, Keyed, List, Map, Name, Names, OtherKeys, Part, Shape, Whole,
};
use crate::spec::key::{Field, Key, field, optional};
use crate::spec::write::Written;
use crate::spec::{CardFilter, Named, RewardKind, read_entry};

impl Keyed for Config {
    const KEYS: &'static [Key<Self>] = &[
        Key::own(
            "name",
            "What the game is called, in its report.",
            optional!(Config.name: Lenient<Name>),
        ),
        Key::forge(
            "allowedEditions",
            "If not empty, the only sets that random pools may give.",
            field!(Config.legality.allowed_editions: Names),
        )
        .naming(Named::Sets),
        Key::forge(
            "restrictedEditions",
            "The sets that random pools leave out.",
            field!(Config.legality.restricted_editions: Names),
        )
        .naming(Named::Sets),
        Key::forge(
            "restrictedCards",
            "The cards that random pools leave out.",
            field!(Config.legality.restricted_cards: Names),
        )
        .naming(Named::Cards),
        Key::forge(
            "legalCards",
            "A filter that every card of a random pool passes.",
            optional!(Config.legality.legal_cards: LegalCards),
        ),
        Key::own(
            "allowAnte",
            "Whether random pools give ante cards.",
            field!(Config.legality.allow_ante: Flag),
        ),
        Key::own(
            "allowCommanderOnly",
            "Whether random pools give cards that work only in Commander.",
            field!(Config.legality.allow_commander_only: Flag),
        ),
        Key::own(
            "excludeRebalanced",
            "Whether random pools leave out rebalanced cards.",
            field!(Config.legality.exclude_rebalanced: Flag),
        ),
        Key::forge(
            "difficulties",
            "The difficulties, in place of the built-in four.",
            &Field::<Config, List<Listed>> { get: listed_difficulties, set: set_difficulties },
        ),
        Key::own(
            "customRewards",
            "The names that `custom` entries may use.",
            field!(Config.custom_rewards: Names),
        ),
        Key::own(
            "rarities",
            "The game's own rarities, lowest first.",
            field!(Config.rarities: Names),
        ),
        Key::own(
            "flags",
            "If not empty, the only flags that a `when` should name.",
            field!(Config.flags: Names),
        ),
        Key::own(
            "variables",
            "The whole numbers that formulas may read: each with its start, or with bounds too.",
            field!(Config.variables: Map<Name, Variable>),
        ),
        Key::own(
            "constants",
            "The named numbers that formulas may read, which may have fractions.",
            field!(Config.constants: Map<Name, Formula>),
        ),
        Key::own(
            "prices",
            "The gold that `shards`, `life`, a `pack`, a rarity or a custom reward is worth.",
            field!(Config.prices: Map<Name, Amount>),
        )
        .naming(Named::Priced),
        Key::forge(
            "usePriceListPrices",
            "Whether the prices of `world/cardprices.txt` count. They do by default.",
            &Field::<Config, Lenient<Flag>> {
                get: |config| Some(config.use_price_list).filter(|is_used| !is_used),
                set: |config, is_used| config.use_price_list = is_used,
            },
        ),
    ];
    const OTHER_KEYS: OtherKeys = OtherKeys::Ignored;
}

/// A `card` entry, of which only the filter counts.
struct LegalCards;

impl Form for LegalCards {
    type Value = CardFilter;
    const SHAPE: &'static Shape = &Shape::Entry;

    fn read(json: Json<'_>, log: &mut Log) -> Option<CardFilter> {
        let spec = read_entry(json);
        let errors_before = log.error_count();
        log.extend(spec.origin.findings().iter().cloned());
        if let RewardKind::Card(filter) = spec.kind {
            return Some(*filter);
        }
        if log.error_count() == errors_before {
            log.push(
                json.error(Code::InvalidValue, "`legalCards` is a card filter, of no other type"),
            );
        }
        None
    }

    fn write(filter: &CardFilter) -> Written {
        Part::write(filter)
    }
}

/// A difficulty as a config lists it.
#[derive(Clone, Copy)]
struct Listed {
    difficulty: Difficulty,
    is_starting: bool,
}

fn listed_difficulties(config: &Config) -> Option<Vec<Listed>> {
    let starting = config.difficulties.iter().position(|it| *it == config.default_difficulty);
    let listed = |(at, &difficulty)| Listed { difficulty, is_starting: Some(at) == starting };
    config
        .has_own_difficulties()
        .then(|| config.difficulties.iter().enumerate().map(listed).collect())
}

fn set_difficulties(config: &mut Config, listed: Vec<Listed>) {
    let starting = listed.iter().find(|it| it.is_starting);
    let normal = listed.iter().find(|it| it.difficulty.is_named("Normal"));
    if let Some(default) = starting.or(normal).or(listed.first()) {
        config.stated = Stated { difficulties: true, starting_difficulty: starting.is_some() };
        config.default_difficulty = default.difficulty;
        config.difficulties = listed.iter().map(|it| it.difficulty).collect();
    }
}

impl Form for Listed {
    type Value = Self;
    const SHAPE: &'static Shape = Part::<DifficultyFields>::SHAPE;

    fn read(json: Json<'_>, log: &mut Log) -> Option<Self> {
        let fields = Part::<DifficultyFields>::read(json, log)?;
        let built = fields.build();
        let faults = built.as_ref().err().map_or(&[][..], |error| error.diagnostics());
        log.extend(faults.iter().map(|fault| fault.clone().at(json.location())));
        Some(Self { difficulty: built.ok()?, is_starting: fields.is_starting })
    }

    fn write(listed: &Self) -> Written {
        let difficulty = listed.difficulty;
        Part::write(&DifficultyFields {
            name: difficulty.name().to_owned(),
            factor: Some(difficulty.factor()),
            is_starting: listed.is_starting,
            spawn_rank: difficulty.spawn_rank().map(u32::from),
            enemy_life_factor: Some(difficulty.enemy_life_factor()),
        })
    }
}

#[derive(Default)]
struct DifficultyFields {
    name: String,
    factor: Option<f64>,
    is_starting: bool,
    spawn_rank: Option<u32>,
    enemy_life_factor: Option<f64>,
}

impl Keyed for DifficultyFields {
    const KEYS: &'static [Key<Self>] = &[
        Key::forge(
            "name",
            "The name that `when` and `--difficulty` use.",
            field!(DifficultyFields.name: Name),
        )
        .required(),
        Key::forge(
            "rewardMaxFactor",
            "What it multiplies `addMaxCount` by. The default is 1.",
            optional!(DifficultyFields.factor: Factor),
        ),
        Key::forge(
            "startingDifficulty",
            "Whether new games start at it.",
            field!(DifficultyFields.is_starting: Flag),
        ),
        Key::forge(
            "spawnRank",
            "Which of `spawn.Easy`, `spawn.Normal` and `spawn.Hard` a map's objects go by.",
            optional!(DifficultyFields.spawn_rank: Lenient<Whole<0, { HIGHEST_SPAWN_RANK as u32 }>>),
        ),
        Key::forge(
            "enemyLifeFactor",
            "What it multiplies enemies' life by, which also sets how soon they change decks.",
            optional!(DifficultyFields.enemy_life_factor: Lenient<Factor>),
        ),
    ];
    const OTHER_KEYS: OtherKeys = OtherKeys::Ignored;
}

impl DifficultyFields {
    fn build(&self) -> Result<Difficulty, crate::diagnostic::Error> {
        let mut difficulty = Difficulty::new(&self.name, self.factor.unwrap_or(1.0))?;
        if let Some(rank) = self.spawn_rank {
            difficulty = difficulty.with_spawn_rank(rank as u8)?;
        }
        difficulty.with_enemy_life_factor(self.enemy_life_factor.unwrap_or(1.0))
    }
}

struct Factor;

impl Form for Factor {
    type Value = f64;
    const SHAPE: &'static Shape = &Shape::Number { least: 0.0, most: LARGEST_FACTOR as f64 };

    fn read(json: Json<'_>, log: &mut Log) -> Option<f64> {
        log.keep(json.number_up_to(LARGEST_FACTOR.into(), "a factor"))
    }

    fn write(factor: &f64) -> Written {
        Written::Number(*factor)
    }
}

/// The form of a key that changes no entry's payout, so that a fault in it is only a warning.
struct Lenient<F>(PhantomData<F>);

impl<F: Form> Form for Lenient<F> {
    type Value = F::Value;
    const SHAPE: &'static Shape = F::SHAPE;

    fn read(json: Json<'_>, log: &mut Log) -> Option<F::Value> {
        let mut faults = Log::default();
        let value = F::read(json, &mut faults);
        log.extend(faults.into_vec().into_iter().map(|it| it.with_severity(Severity::Warning)));
        value
    }

    fn write(value: &F::Value) -> Written {
        F::write(value)
    }
}

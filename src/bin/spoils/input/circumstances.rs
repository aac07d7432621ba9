//! The options that say who rolls, and when.

use std::collections::BTreeMap;
use std::path::Path;

use spoils::carddef::equipment::Relics;
use spoils::{
    Colors, Context, Deck, Difficulty, Inventory, Modifiers, PlayerTable, PreparedDeck, Resolver,
    Source,
};

use crate::args::Inputs;
use crate::failure::Failure;
use crate::output::findings;

/// What a `Context` borrows, from the options.
pub struct Circumstances {
    pub difficulty: Difficulty,
    /// Whether difficulties mean anything here: the game has them, or an option names one.
    pub has_difficulties: bool,
    pub deck: Option<PreparedDeck>,
    /// What `--owned`, `--var` and `--misses` give.
    pub player: Inventory,
    /// The list of `--owned`, which is empty without it.
    pub owned: Deck,
    colors: Colors,
    flags: Vec<String>,
    modifiers: Modifiers,
}

impl Circumstances {
    pub fn new(inputs: &Inputs, resolver: &Resolver, relics: &[Source]) -> Result<Self, Failure> {
        let deck = read_deck(inputs.deck.as_deref())?;
        let difficulty = match &inputs.difficulty {
            Some(name) => resolver.difficulty(name).map_err(Failure::Argument)?,
            None => resolver.default_difficulty(),
        };
        for flag in &inputs.flag {
            resolver.check_flag(flag).map_err(Failure::Argument)?;
        }
        let owned = read_deck(inputs.owned.as_deref())?.unwrap_or_default();
        findings::warn(owned.warnings());
        Ok(Self {
            difficulty,
            has_difficulties: resolver.has_difficulties() || inputs.difficulty.is_some(),
            deck: deck.map(|deck| resolver.prepare_deck(&deck)),
            player: player(&owned, inputs, resolver)?,
            owned,
            colors: inputs.colors.unwrap_or(Colors::ALL),
            flags: inputs.flag.clone(),
            modifiers: standing_bonuses(&inputs.equip, resolver, relics)?,
        })
    }

    /// Such as ` on Hard`, or nothing where difficulties mean nothing.
    pub fn on_difficulty(&self) -> String {
        if self.has_difficulties { format!(" on {}", self.difficulty) } else { String::new() }
    }

    pub fn context(&self) -> Context<'_> {
        let context = Context::new().difficulty(self.difficulty).colors(self.colors);
        let context = context.flags(&self.flags).modifiers(self.modifiers);
        self.deck.as_ref().map_or(context, |deck| context.enemy_deck(deck))
    }
}

/// Returns each variable as the player's next roll finds it.
pub fn variable_values<'a>(player: &Inventory, resolver: &'a Resolver) -> BTreeMap<&'a str, i64> {
    let variables = resolver.variables();
    variables.map(|(name, it)| (name, player.memory().variable(name).unwrap_or(it.start))).collect()
}

fn read_deck(path: Option<&Path>) -> Result<Option<Deck>, Failure> {
    path.map(|path| Ok(Deck::from_dck(super::read(path)?)?)).transpose()
}

fn player(owned: &Deck, inputs: &Inputs, resolver: &Resolver) -> Result<Inventory, Failure> {
    let mut player = Inventory::from_list(owned, resolver)?;
    for (name, value) in &inputs.var {
        let bounds = resolver.variable(name).map_err(Failure::Argument)?.bounds();
        if !bounds.contains(value) {
            let (least, most) = bounds.into_inner();
            let message =
                format!("`{name}` cannot be {value}: it is kept within {least} and {most}");
            return Err(Failure::Usage(message));
        }
        player.memory_mut().set_variable(name, *value, resolver).map_err(Failure::Argument)?;
    }
    for (key, misses) in &inputs.misses {
        player.memory_mut().set_misses(key, *misses);
    }
    Ok(player)
}

/// Fails if `--misses` has a key that none of `tables` has.
pub fn check_misses<'a>(
    inputs: &Inputs,
    tables: impl IntoIterator<Item = &'a PlayerTable>,
) -> Result<(), Failure> {
    if inputs.misses.is_empty() {
        return Ok(());
    }
    let keys = Vec::from_iter(tables.into_iter().flat_map(PlayerTable::pity_keys));
    match inputs.misses.iter().find(|(key, _)| !keys.contains(&key.as_str())) {
        Some((key, _)) => Err(Failure::Usage(format!("no `pity` here has the key `{key}`"))),
        None => Ok(()),
    }
}

/// Those of the items' definitions, and the `cardRewardBonus` of the catalogue.
fn standing_bonuses(
    names: &[String],
    resolver: &Resolver,
    relics: &[Source],
) -> Result<Modifiers, Failure> {
    let relics =
        if names.is_empty() { Relics::default() } else { Relics::load_layers(relics, resolver)? };
    let mut bonuses = relics.modifiers(names);
    for name in names {
        if let Some(item) = resolver.item(name) {
            bonuses = bonuses + Modifiers::NONE.deck_cards(item.card_reward_bonus);
        } else if !relics.contains(name) {
            let message =
                format!("cannot equip `{name}`: neither the items nor the relics have it");
            return Err(Failure::Usage(message));
        }
    }
    Ok(bonuses)
}

use spoils::carddef::equipment::Relics;
use spoils::{Colors, Context, Deck, Difficulty, Modifiers, PreparedDeck, Resolver, Source};

use crate::args::Inputs;
use crate::failure::Failure;

/// What a `Context` borrows, from the options.
pub struct Circumstances {
    pub difficulty: Difficulty,
    pub deck: Option<PreparedDeck>,
    colors: Colors,
    flags: Vec<String>,
    modifiers: Modifiers,
}

impl Circumstances {
    pub fn new(
        inputs: &Inputs,
        resolver: &Resolver,
        relics: Option<&Source>,
    ) -> Result<Self, Failure> {
        let named = inputs.difficulty.as_ref().map(|name| resolver.difficulty(name));
        let deck = super::read_optional(inputs.deck.as_deref())?.map(Deck::from_dck).transpose()?;
        Ok(Self {
            difficulty: named
                .transpose()
                .map_err(Failure::Argument)?
                .unwrap_or(resolver.default_difficulty()),
            deck: deck.map(|deck| resolver.prepare_deck(&deck)),
            colors: inputs.colors.unwrap_or(Colors::ALL),
            flags: inputs.flag.clone(),
            modifiers: standing_bonuses(&inputs.equip, resolver, relics)?,
        })
    }

    pub fn context(&self) -> Context<'_> {
        let context = Context::new().difficulty(self.difficulty).colors(self.colors);
        let context = context.flags(&self.flags).modifiers(self.modifiers);
        self.deck.as_ref().map_or(context, |deck| context.enemy_deck(deck))
    }
}

/// Those of the items' definitions, and the `cardRewardBonus` of the catalogue.
fn standing_bonuses(
    names: &[String],
    resolver: &Resolver,
    relics: Option<&Source>,
) -> Result<Modifiers, Failure> {
    let relics = relics.filter(|_| !names.is_empty()).map(|source| Relics::load(source, resolver));
    let relics = relics.transpose()?.unwrap_or_default();
    names.iter().try_fold(relics.modifiers(names), |sum, name| match resolver.item(name) {
        Some(item) => Ok(sum + Modifiers::NONE.deck_cards(item.card_reward_bonus)),
        None if relics.contains(name) => Ok(sum),
        None => Err(Failure::Usage(format!(
            "cannot equip `{name}`: neither the items nor the relics have it"
        ))),
    })
}

use std::collections::BTreeMap;

use serde::Deserialize;

use super::weights;
use crate::cards::Rarity;
use crate::cards::stored::{is_default, serialize_fields};
use crate::loose;

/// The printings that a booster's slot draws from, each with a weight.
///
/// A slot gives no name twice while the sheet has others, unless the sheet allows duplicates.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "a sheet")]
#[non_exhaustive]
pub struct BoosterSheet {
    /// By the name of a rarity, the weight of each card of the set that has it.
    #[serde(default, deserialize_with = "weights")]
    pub rarities: BTreeMap<String, u64>,
    /// Single cards, as `Name`, `Name|SET` or `Name|SET|[number]`. The set is the booster's
    /// unless it is named. A last part such as `|{U}` is the card's colour identity, for balancing.
    #[serde(default, deserialize_with = "weights")]
    pub cards: BTreeMap<String, u64>,
    /// Printings of other sets, by the ids that MTGJSON gives them.
    #[serde(default, deserialize_with = "weights")]
    pub printing_ids: BTreeMap<String, u64>,
    /// The finish that its cards come in, such as `foil`.
    #[serde(default)]
    pub variant: Option<String>,
    /// Whether a slot may give a name twice.
    #[serde(default, deserialize_with = "loose::or_default")]
    pub allow_duplicates: bool,
    /// Whether a slot gives the whole sheet, each card as often as its weight.
    #[serde(default, deserialize_with = "loose::or_default")]
    pub fixed: bool,
    /// Whether a slot gives each single colour its share of the cards, rounded up or down. A card goes by its
    /// colour identity, and a land has no colour.
    #[serde(default, deserialize_with = "loose::or_default")]
    pub balance_colors: bool,
}

serialize_fields! {
    BoosterSheet as "BoosterSheet" {
        rarities: "rarities" unless is_default,
        cards: "cards" unless is_default,
        printing_ids: "printingIds" unless is_default,
        variant: "variant" unless is_default,
        allow_duplicates: "allowDuplicates" unless is_default,
        fixed: "fixed" unless is_default,
        balance_colors: "balanceColors" unless is_default,
    }
}

impl BoosterSheet {
    /// A sheet with no cards so far.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the set's cards of a rarity, built in or the game's own, each with `weight`.
    #[must_use]
    pub fn rarity(mut self, rarity: impl Into<Rarity>, weight: u64) -> Self {
        add(&mut self.rarities, rarity.into().as_str().to_owned(), weight);
        self
    }

    /// Adds one card, written as in [`cards`](#structfield.cards).
    #[must_use]
    pub fn card(mut self, card: impl Into<String>, weight: u64) -> Self {
        add(&mut self.cards, card.into(), weight);
        self
    }

    /// Sets the finish that its cards come in.
    #[must_use]
    pub fn variant(self, variant: impl Into<String>) -> Self {
        Self { variant: Some(variant.into()), ..self }
    }

    /// Lets a slot give a name twice.
    #[must_use]
    pub fn allow_duplicates(self) -> Self {
        Self { allow_duplicates: true, ..self }
    }

    /// Makes a slot give the whole sheet.
    #[must_use]
    pub fn fixed(self) -> Self {
        Self { fixed: true, ..self }
    }

    /// Makes a slot give each single colour its share.
    #[must_use]
    pub fn balance_colors(self) -> Self {
        Self { balance_colors: true, ..self }
    }

    /// The sum of the weights of the single printings.
    pub(crate) fn listed_weight(&self) -> u128 {
        self.cards.values().chain(self.printing_ids.values()).map(|&it| u128::from(it)).sum()
    }

    /// Rewrites the codes for which `recode` has another.
    pub(crate) fn recode_sets(&mut self, recode: &impl Fn(&str) -> Option<String>) {
        let recoded = |card: &str| {
            let mut parts: Vec<&str> = card.split('|').collect();
            let code = recode(parts.get(1)?.trim())?;
            parts[1] = &code;
            Some(parts.join("|"))
        };
        for (card, weight) in std::mem::take(&mut self.cards) {
            add(&mut self.cards, recoded(&card).unwrap_or(card), weight);
        }
    }
}

fn add(weights: &mut BTreeMap<String, u64>, name: String, weight: u64) {
    let sum = weights.entry(name).or_default();
    *sum = sum.saturating_add(weight);
}

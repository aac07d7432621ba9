//! The prices that a game's data sets. `prices.rs` has Forge's, for all that it leaves out.

use rustc_hash::FxHashMap;

use super::Defaults;
use crate::cards::Rarity;
use crate::diagnostic::{Code, Diagnostic, Error, Location, Log};
use crate::filter::{CardRef, Catalogue, Tiers};
use crate::text::same_name;

pub(crate) const SHARDS: &str = "shards";
pub(crate) const LIFE: &str = "life";
pub(crate) const PACK: &str = "pack";

/// Each suggestion is a pass over all cards, and a list for other cards may have thousands of lines.
const MOST_SUGGESTIONS: usize = 50;

/// The [`Prices`](crate::Prices) of a resolver: those of its config, of its builder and of a plane's
/// `world/cardprices.txt`, and Forge's for all else. Worth and a plane's shops go by them.
#[derive(Clone, Debug, Default)]
pub struct PriceList {
    /// Every name that can have a price, with the price if one is set.
    pub(crate) kinds: Vec<(String, Option<u64>)>,
    pub(crate) tiers: Tiers,
    /// Whether what has no price is worth Forge's, or nothing.
    pub(super) defaults: Defaults,
    /// The prices of single cards, by their names as the catalogue spells them.
    cards: FxHashMap<Box<str>, u64>,
    /// The prices of boosters, by the codes of their sets.
    packs: FxHashMap<Box<str>, u64>,
}

/// A line of `cardprices.txt`.
#[derive(Clone, Debug)]
pub(crate) struct ListedPrice {
    /// A card's name or a set's code.
    pub(crate) name: String,
    pub(crate) gold: u64,
    pub(crate) location: Location,
}

impl PriceList {
    /// Lists the names that can have a price, with no price set yet.
    pub(super) fn new(tiers: &Tiers, customs: &[String], defaults: Defaults) -> Self {
        let rarities = tiers.iter().map(|tier| tiers.name(tier));
        let customs = customs.iter().map(String::as_str);
        let names = [SHARDS, LIFE, PACK].into_iter().chain(rarities).chain(customs);
        let kinds = names.map(|name| (name.to_owned(), None)).collect();
        Self { kinds, tiers: tiers.clone(), defaults, ..Self::default() }
    }

    /// Checks that `name` is `shards`, `life`, `pack`, a rarity or a custom reward.
    ///
    /// # Errors
    /// If it is none of these, with the names that there are.
    pub fn check_name(&self, name: &str) -> Result<(), Error> {
        self.position(name)?;
        Ok(())
    }

    /// How many cards have a price of their own, which wins over that of their rarity.
    pub fn listed_cards(&self) -> usize {
        self.cards.len()
    }

    /// Every name that can have a price: `shards`, `life`, `pack`, each rarity and each custom reward.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.kinds.iter().map(|(kind, _)| kind.as_str())
    }

    fn position(&self, name: &str) -> Result<usize, Diagnostic> {
        let find = |name: &str| self.kinds.iter().position(|(kind, _)| same_name(kind, name));
        let as_rarity = || find(self.tiers.name(self.tiers.get(name)?));
        find(name).or_else(as_rarity).ok_or_else(|| {
            let mut kinds: Vec<&str> = self.names().collect();
            if self.defaults == Defaults::None && self.tiers.declared().next().is_some() {
                kinds.retain(|&kind| {
                    self.tiers.get(kind).is_none() || self.tiers.declared().any(|it| it == kind)
                });
            }
            let message = format!("`{name}` is not something that has a price");
            Diagnostic::error(Code::InvalidValue, message).expecting(name, &kinds)
        })
    }

    pub(super) fn set(&mut self, name: &str, gold: u64) -> Result<(), Diagnostic> {
        let position = self.position(name)?;
        self.kinds[position].1 = Some(gold);
        Ok(())
    }

    /// Takes in the lines of a price list. Of two lines with one name the later wins, as in Forge.
    pub(super) fn add_listed(
        &mut self,
        lines: &[ListedPrice],
        catalogue: &Catalogue,
        log: &mut Log,
    ) {
        let mut suggestions = 0..MOST_SUGGESTIONS;
        for ListedPrice { name, gold, location } in lines {
            let set = catalogue.find_set(name);
            // `ICE` is a set's code, though it finds the card Fire // Ice as well.
            let is_code = set.is_some_and(|set| {
                catalogue.sets[set as usize].code == *name || *name == name.to_uppercase()
            });
            let card = catalogue
                .find_card(name)
                .filter(|&card| !is_code || *catalogue.cards[card].name == **name);
            let (prices, known_as) = match (card, set) {
                (Some(card), _) => (&mut self.cards, &*catalogue.cards[card].name),
                (None, Some(set)) => (&mut self.packs, catalogue.sets[set as usize].code.as_str()),
                (None, None) => {
                    let unknown = match suggestions.next() {
                        Some(_) => catalogue.unknown_card(name),
                        None => Diagnostic::warning(
                            Code::UnknownCard,
                            format!("no card is named `{name}`"),
                        ),
                    };
                    log.push(unknown.at(location.clone()));
                    continue;
                }
            };
            prices.insert(known_as.into(), *gold);
            if known_as != name {
                let message = format!("Forge passes this price over: it looks for `{known_as}`");
                log.push(Diagnostic::warning(Code::ForgeDiffers, message).at(location.clone()));
            }
        }
    }

    /// The price that is set for a kind, by the name that the resolver has for it.
    pub(crate) fn of_kind(&self, name: &str) -> Option<u64> {
        self.kinds.iter().find(|(kind, _)| kind == name)?.1
    }

    pub(crate) fn of_rarity(&self, rarity: &Rarity) -> Option<u64> {
        self.of_kind(self.tiers.name(self.tiers.tier(rarity)?))
    }

    pub(crate) fn of_card(&self, card: CardRef<'_>) -> Option<u64> {
        self.cards.get(card.name()).copied()
    }

    pub(crate) fn of_booster(&self, set: &str) -> Option<u64> {
        self.packs.get(set).copied()
    }
}

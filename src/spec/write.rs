//! Writing entries, in the spellings that Forge reads too.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::keys::Type;
use super::{CardFilter, ColorFilter, ColorType, Pity, RewardKind, RewardSpec, When};
use crate::cards::{Deck, DeckLine};

/// A JSON object that leaves out what is absent.
struct Fields<M>(M);

impl<M: SerializeMap> Fields<M> {
    fn put(&mut self, key: &str, value: Option<impl Serialize>) -> Result<(), M::Error> {
        value.map_or(Ok(()), |value| self.0.serialize_entry(key, &value))
    }

    fn list(&mut self, key: &str, values: &[impl Serialize]) -> Result<(), M::Error> {
        self.put(key, Some(values).filter(|values| !values.is_empty()))
    }

    fn kind(&mut self, kind: &RewardKind) -> Result<(), M::Error> {
        match kind {
            RewardKind::Gold
            | RewardKind::Life
            | RewardKind::Shards
            | RewardKind::LandSketchbookShop
            | RewardKind::Nothing => Ok(()),
            RewardKind::Item(names) => match names.as_slice() {
                [name] => self.put("itemName", Some(name)),
                names => self.list("itemNames", names),
            },
            RewardKind::Card(filter) | RewardKind::DeckCard(filter) => self.filter(filter),
            RewardKind::Union(filter, members) => {
                self.filter(filter)?;
                self.list("cardUnion", members)
            }
            RewardKind::CardPack(deck) => self.put("cardPack", Some(Part(&**deck))),
            RewardKind::Deck(deck, cost) => {
                self.put(deck.field().0, Some(deck.field().1))?;
                self.put("cost", *cost)
            }
            RewardKind::CardPackShop(boosters) => {
                self.put("colors", boosters.color.map(|color| color_words(color.into())))?;
                self.list("editions", &boosters.editions)?;
                self.put("startDate", boosters.start_year)?;
                self.put("endDate", boosters.end_year)
            }
            RewardKind::OneOf(entries) | RewardKind::Group(entries) => {
                self.list("entries", entries)
            }
            RewardKind::Table(name) => self.put("table", Some(name)),
            RewardKind::Custom(name) => self.put("name", Some(name)),
        }
    }

    fn filter(&mut self, filter: &CardFilter) -> Result<(), M::Error> {
        self.put("cardName", filter.card_name.as_ref())?;
        self.put("sourceDeck", filter.source_deck.as_ref())?;
        self.list("colors", &color_words(filter.colors))?;
        self.put("matchAllColors", filter.match_all_colors)?;
        self.put("colorType", filter.color_type.map(ColorType::as_str))?;
        self.list("rarity", &filter.rarity)?;
        self.list("editions", &filter.editions)?;
        self.put("minDate", filter.min_date)?;
        self.list("cardTypes", &filter.card_types)?;
        self.list("superTypes", &filter.super_types)?;
        self.list("subTypes", &filter.sub_types)?;
        self.put("matchAllSubTypes", filter.match_all_sub_types)?;
        self.list("manaCosts", &filter.mana_costs)?;
        self.list("keyWords", &filter.key_words)?;
        self.list("deckNeeds", &filter.deck_needs)?;
        self.put("cardText", filter.card_text.as_ref())
    }
}

fn color_words(filter: ColorFilter) -> Vec<&'static str> {
    let others = [filter.colorless.then_some("colorless"), filter.player.then_some("colorID")];
    filter.listed.names().chain(others.into_iter().flatten()).collect()
}

impl Serialize for RewardSpec {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = Fields(serializer.serialize_map(None)?);
        fields.put("type", Some(Type::of(&self.kind).name()))?;
        fields.put("probability", self.probability)?;
        fields.put("count", self.count)?;
        fields.put("addMaxCount", Some(self.add_max_count).filter(|&most| most > 0))?;
        fields.put("weight", self.weight)?;
        fields.put("unique", self.unique.then_some(true))?;
        fields.put("rarityWeights", Some(&self.rarity_weights).filter(|all| !all.is_empty()))?;
        fields.put("maxOwned", self.max_owned)?;
        fields.put("pity", self.pity.as_ref().map(Part))?;
        fields.put("when", (!self.when.is_always()).then_some(Part(&self.when)))?;
        fields.kind(&self.kind)?;
        fields.list("rotation", &self.rotation)?;
        fields.0.end()
    }
}

/// An object within an entry, whose type has no serde form of its own.
struct Part<'a, T>(&'a T);

impl Serialize for Part<'_, Pity> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = Fields(serializer.serialize_map(None)?);
        fields.put("key", Some(&self.0.key))?;
        fields.put("after", Some(self.0.after))?;
        fields.0.end()
    }
}

impl Serialize for Part<'_, When> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = Fields(serializer.serialize_map(None)?);
        fields.list("difficulties", &self.0.difficulties)?;
        fields.list("flags", &self.0.flags)?;
        fields.list("withoutFlags", &self.0.without_flags)?;
        fields.0.end()
    }
}

impl Serialize for Part<'_, Deck> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let written = |lines: &[DeckLine]| -> Vec<String> {
            lines.iter().map(|line| format!("{} {}", line.count, line.card)).collect()
        };
        let mut fields = Fields(serializer.serialize_map(None)?);
        fields.put("name", Some(&self.0.name))?;
        fields.list("main", &written(&self.0.main))?;
        fields.list("sideboard", &written(&self.0.sideboard))?;
        fields.list("commander", &written(&self.0.commander))?;
        fields.0.end()
    }
}

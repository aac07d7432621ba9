//! Twelve cards, among which each filter has something to find and something to leave.

use spoils::{Config, Deck, DeckLine, MemoryDatabase, Resolver, ResolverBuilder};

const CARDS: &str = r#"{"format": "spoils-cards", "version": 1,
"sets": [
  {"code": "AAA", "date": "2001-05-10", "aliases": ["A2"]},
  {"code": "CCC", "date": "2010-02-01"},
  {"code": "BBB", "date": "2010-02-01"},
  {"code": "PRO", "date": "2020-01-01"}
],
"cards": [
  {"name": "Tide Elf", "colors": "U", "manaValue": 2, "cardTypes": ["Creature"],
   "subTypes": ["Elf", "Wizard"], "keywords": ["Cycling:2"], "deckHints": ["Ability$Graveyard"],
   "printings": [{"set": "CCC", "rarity": "U"}, {"set": "BBB", "rarity": "C"}]},
  {"name": "Dawn Cat", "colors": "W", "manaValue": 1, "cardTypes": ["Creature"],
   "subTypes": ["Cat"], "keywords": ["First Strike"], "deckHints": ["Type$Cat"],
   "printings": [{"set": "AAA", "rarity": "C"}, {"set": "BBB", "rarity": "R"}]},
  {"name": "Ash Elf", "colors": "R", "manaValue": 3, "superTypes": ["Legendary"],
   "cardTypes": ["Creature"], "subTypes": ["Elf"],
   "printings": [{"set": "PRO", "rarity": "S"}, {"set": "AAA", "rarity": "M"}]},
  {"name": "Steam Bolt", "colors": "UR", "manaValue": 2, "cardTypes": ["Instant"],
   "otherNames": ["Prism"], "text": "Tap a creature.\nScry 1. (Peek at a card.)",
   "printings": [{"set": "CCC", "rarity": "U", "number": "9"}, {"set": "CCC", "rarity": "R", "number": "1"}]},
  {"name": "Elf Call", "colors": "G", "manaValue": 2, "cardTypes": ["Kindred", "Sorcery"],
   "subTypes": ["Elf"], "printings": [{"set": "AAA", "rarity": "C"}]},
  {"name": "Prism", "colors": "WUBRG", "manaValue": 5, "cardTypes": ["Enchantment"],
   "printings": [{"set": "BBB", "rarity": "M"}]},
  {"name": "Tin Cup", "cardTypes": ["Artifact"], "printings": [{"set": "PRO", "rarity": "S"}]},
  {"name": "Séance Lord", "colors": "B", "manaValue": 4, "cardTypes": ["Creature"],
   "subTypes": ["Time Lord"], "printings": [{"set": "AAA", "rarity": "R"}]},
  {"name": "Ebb // Flow", "otherNames": ["Ebb", "Flow"], "colors": "UB", "manaValue": 6,
   "cardTypes": ["Instant", "Sorcery"], "printings": [{"set": "BBB", "rarity": "U"}]},
  {"name": "Wager", "colors": "B", "cardTypes": ["Sorcery"], "ante": true,
   "printings": [{"set": "AAA", "rarity": "R"}]},
  {"name": "Snowy Peak", "superTypes": ["Basic", "Snow"], "cardTypes": ["Land"],
   "printings": [{"set": "AAA", "rarity": "C"}]},
  {"name": "Island", "superTypes": ["Basic"], "cardTypes": ["Land"],
   "printings": [{"set": "AAA", "rarity": "L"}]}
]}"#;

pub fn cards() -> MemoryDatabase {
    MemoryDatabase::from_json(CARDS).unwrap()
}

pub fn deck() -> Deck {
    let mut deck = Deck::new("Mixed")
        .card(3, "Dawn Cat|AAA")
        .card(1, "Wager")
        .card(2, "Tide Elf")
        .card(5, "Island")
        .card(4, "Snowy Peak");
    deck.sideboard.push(DeckLine::new(2, "Tin Cup"));
    deck.commander.push(DeckLine::new(1, "Ash Elf"));
    deck
}

/// A builder that has [`deck`] as `decks/mixed.dck`, and the custom reward `xp`.
pub fn builder() -> ResolverBuilder {
    Resolver::builder().deck("decks/mixed.dck", deck()).custom("xp")
}

pub fn resolver() -> Resolver {
    builder().build(&cards()).unwrap()
}

pub fn resolver_with(config: &str) -> Resolver {
    builder().config(Config::from_json(config).unwrap()).build(&cards()).unwrap()
}

pub fn resolver_with_tables(tables: &str) -> Resolver {
    builder().tables(spoils::parse_tables(tables).unwrap()).build(&cards()).unwrap()
}

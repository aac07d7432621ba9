//! A Forge `res` folder of made-up cards and a made-up plane, about the size of the corpus's.

use std::fs::{self, File};
use std::io::{Cursor, Write};
use std::path::Path;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::data::{self, ZIP};

const CARDS: usize = 30_000;
const SETS: usize = 300;
const ENEMIES: usize = 450;
const SHOPS: usize = 230;

const COLORS: &str = "white blue black red green";
const TYPES: &str = "Creature Creature Creature Instant Sorcery Enchantment Artifact Land";
const TRIBES: &str = "Angel Bat Bird Boar Cat Demon Dragon Dwarf Elf Giant Goblin Human Hydra \
    Insect Knight Merfolk Ogre Pirate Rat Rogue Shaman Soldier Spider Spirit Wolf Zombie";
const RARITIES: &str = "common uncommon rare";
const VERBS: &str = "Destroy Exile Return Untap Sacrifice Reveal Discard Copy Regenerate Goad";
const NOUNS: &str = "creature artifact land token spell permanent enchantment card";
const ENDINGS: [&str; 4] = [
    "at the beginning of your next upkeep",
    "unless its controller pays {2}",
    "that an opponent controls, then draw a card",
    "if you gained life this turn",
];

pub fn res() -> TempDir {
    let (folder, mut dice) = (TempDir::new().unwrap(), Dice(ChaCha8Rng::seed_from_u64(1)));
    let path = |relative: &str| folder.path().join(relative);
    write_zip(&path(ZIP), (0..CARDS).map(|card| dice.script(card)));
    for set in 0..SETS {
        write(&path(&format!("editions/{set}.txt")), &dice.edition(set));
    }
    let common = |relative: &str| path(&format!("adventure/common/{relative}"));
    let enemies = (0..ENEMIES).map(|enemy| {
        let (file, deck) = dice.deck(enemy);
        write(&common(&file), &deck);
        json!({"name": format!("Enemy {enemy}"), "deck": [file], "rewards": dice.loot()})
    });
    write(&path(data::ENEMIES), &enemies.collect::<Value>().to_string());
    write(&common("config.json"), "{}");
    let shops =
        (0..SHOPS).map(|shop| json!({"name": format!("Shop {shop}"), "rewards": dice.stock()}));
    write(&path(data::SHOPS), &shops.collect::<Value>().to_string());
    folder
}

pub fn write(path: &Path, text: &str) {
    create(path).write_all(text.as_bytes()).unwrap();
}

pub fn write_zip(path: &Path, scripts: impl Iterator<Item = String>) {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (position, script) in scripts.enumerate() {
        zip.start_file(format!("cards/card_{position:06}.txt"), SimpleFileOptions::default())
            .unwrap();
        zip.write_all(script.as_bytes()).unwrap();
    }
    create(path).write_all(zip.finish().unwrap().get_ref()).unwrap();
}

fn create(path: &Path) -> File {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    File::create(path).unwrap()
}

fn name(card: usize) -> String {
    format!("Generated Card {card:05}")
}

struct Dice(ChaCha8Rng);

impl Dice {
    fn word(&mut self, words: &'static str) -> &'static str {
        words.split_whitespace().collect::<Vec<_>>().choose(&mut self.0).unwrap()
    }

    fn any_card(&mut self) -> String {
        name(self.0.random_range(0..CARDS))
    }

    fn script(&mut self, card: usize) -> String {
        let cost = format!("{} {}", self.word("1 2 3 4"), self.word("W U B R G W U B R G WU BR C"));
        let types = match self.word(TYPES) {
            "Creature" => format!("Creature {}", self.word(TRIBES)),
            other => other.to_owned(),
        };
        let sentences = [self.sentence(), self.sentence(), self.sentence()];
        let abilities = sentences
            .each_ref()
            .map(|text| format!("A:AB$ Effect | Cost$ {cost} | SpellDescription$ {text}\n"));
        let (name, abilities, text) = (name(card), abilities.concat(), sentences.join(r"\n"));
        format!("Name:{name}\nManaCost:{cost}\nTypes:{types}\n{abilities}Oracle:{text}\n")
    }

    fn sentence(&mut self) -> String {
        let ending = ENDINGS.choose(&mut self.0).unwrap();
        format!("{} target {} {ending}.", self.word(VERBS), self.word(NOUNS))
    }

    /// Its share of the cards, and twice as many reprints.
    fn edition(&mut self, set: usize) -> String {
        let (year, booster) = (1995 + set / 10, "10 Common, 3 Uncommon, 1 RareMythic");
        let mut text = format!(
            "[metadata]\nCode=S{set}\nName=Set {set}\nDate={year}-01-01\nBooster={booster}\n[cards]\n"
        );
        for (number, card) in (1..).zip((set..CARDS).step_by(SETS)) {
            for (name, art) in [(name(card), 'a'), (self.any_card(), 'b'), (self.any_card(), 'c')] {
                text += &format!("{number}{art} {} {name}\n", self.word("C C C U U U R R R M"));
            }
        }
        text
    }

    /// A deck's path and text. One in eight is a template.
    fn deck(&mut self, enemy: usize) -> (String, String) {
        if enemy.is_multiple_of(8) {
            let template = json!({"count": 60, "colors": [self.word(COLORS)], "tribe": self.word(TRIBES), "rares": 0.3});
            let deck = json!({"name": "Template", "template": template});
            return (format!("decks/{enemy}.json"), deck.to_string());
        }
        let lines: String = (0..20).map(|_| format!("2 {}\n", self.any_card())).collect();
        (format!("decks/{enemy}.dck"), format!("[metadata]\nName=Listed\n[Main]\n{lines}"))
    }

    fn loot(&mut self) -> Value {
        json!([
            {"type": "deckCard", "count": 2, "addMaxCount": 4, "rarity": ["common", "uncommon"]},
            {"type": "deckCard", "probability": 0.25, "count": 1, "addMaxCount": 1,
             "rarity": "rare", "cardTypes": self.word(TYPES)},
            {"type": "gold", "probability": 0.3, "count": 10, "addMaxCount": 90},
            {"type": "card", "probability": 0.5, "count": 1, "colors": self.word(COLORS),
             "rarity": self.word(RARITIES), "cardTypes": self.word(TYPES)},
        ])
    }

    fn stock(&mut self) -> Value {
        let pattern = format!("{}.*{}", self.word(VERBS), self.word(NOUNS));
        let tribe = self.word(TRIBES);
        match self.0.random_range(0..20) {
            0 => json!([{"type": "cardPackShop", "count": 8}]),
            1..10 => {
                json!([{"type": "union", "count": 8, "cardUnion": [{"subTypes": tribe}, {"cardText": tribe}]}])
            }
            _ => json!([
                {"count": 6, "cardText": pattern, "colors": self.word(COLORS)},
                {"count": 2, "cardText": pattern},
            ]),
        }
    }
}

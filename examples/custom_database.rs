//! A game that is not Magic keeps its own card struct, and gets its own ids back from a roll.
//!
//! ```text
//! cargo run --example custom_database
//! ```

use spoils::{Card, CardDatabase, CardId, Context, Grant, Rarity, Resolver, RewardRng};

struct Spell {
    id: u64,
    name: &'static str,
    school: &'static str,
    level: u32,
    damage: u32,
}

struct Spellbook(Vec<Spell>);

impl CardDatabase for Spellbook {
    // Give only the facts that your rewards filter by. A `Card` borrows its text.
    fn for_each_card(&self, visit: &mut dyn FnMut(&Card<'_>)) {
        for spell in &self.0 {
            let card = Card::new(spell.name)
                .id(CardId::new(spell.id))
                .sub_types([spell.school])
                .mana_value(spell.level)
                .rarity(if spell.level < 4 { Rarity::Common } else { Rarity::Rare });
            visit(&card);
        }
    }
}

impl Spellbook {
    fn get(&self, id: CardId) -> Option<&Spell> {
        self.0.iter().find(|spell| spell.id == id.get())
    }
}

const PYROMANCER: &str = r#"[
    {"type": "custom", "name": "xp", "count": 40, "addMaxCount": 20},
    {"type": "card", "count": 2, "subTypes": ["Fire"], "unique": true},
    {"type": "card", "probability": 0.5, "count": 1, "rarity": ["rare"]}
]"#;

fn main() -> Result<(), spoils::Error> {
    let spellbook = Spellbook(vec![
        Spell { id: 101, name: "Spark", school: "Fire", level: 1, damage: 2 },
        Spell { id: 102, name: "Flame Whip", school: "Fire", level: 3, damage: 5 },
        Spell { id: 103, name: "Falling Sun", school: "Fire", level: 6, damage: 14 },
        Spell { id: 201, name: "Sleet", school: "Frost", level: 2, damage: 3 },
        Spell { id: 202, name: "Long Winter", school: "Frost", level: 5, damage: 9 },
    ]);
    let resolver = Resolver::builder().custom("xp").build(&spellbook)?;
    let pyromancer = resolver.compile(&spoils::parse(PYROMANCER)?)?;

    for grant in &pyromancer.roll(&Context::new(), &mut RewardRng::from_seed(7)) {
        match grant {
            Grant::Card(card) => {
                let spell = spellbook.get(card.id()).expect("a grant's id is one that we gave");
                println!("learned {} (#{}, {} damage)", spell.name, spell.id, spell.damage);
            }
            other => println!("gained {other}"),
        }
    }
    Ok(())
}

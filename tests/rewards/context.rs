//! The parts of a context: bonuses, flags, difficulties and the enemy's deck.

use std::collections::{BTreeSet, HashSet};

use spoils::{Code, Context, Difficulty, Flags, Modifiers};

use crate::library::{self, resolver};
use crate::support::{compile, rolls};

#[test]
fn gold_gets_the_flat_bonus_and_then_the_percentage_and_none_stays_none() {
    for (drawn, flat, percent, paid) in [
        (10, 5, 0, 15),
        (10, 0, 25, 13),
        (10, 0, 24, 12),
        (10, 10, 50, 30),
        (10, -11, 50, 0),
        (10, 0, -150, 0),
        (0, 5, 50, 0),
    ] {
        let table = compile(&resolver(), &format!(r#"{{"type": "gold", "count": {drawn}}}"#));
        let bonus = Modifiers::NONE.gold_flat(flat).gold_percent(percent);
        let context = Context::new().modifiers(bonus);
        let loot = &rolls(&table, &context, 1)[0];
        assert_eq!((loot.gold(), loot.is_empty()), (paid, paid == 0), "{drawn} with {bonus:?}");
        assert_eq!(table.odds(&context).entries[0].max, paid, "{drawn} with {bonus:?}");
    }
}

#[test]
fn bonuses_add_up_field_by_field_and_do_not_overflow() {
    let bonus = |cards, flat, percent| {
        Modifiers::NONE.deck_cards(cards).gold_flat(flat).gold_percent(percent)
    };
    assert_eq!(bonus(1, 5, 10) + bonus(2, -7, 15), bonus(3, -2, 25));
    let extreme = bonus(u32::MAX, i32::MIN, i32::MAX);
    assert_eq!(extreme + extreme, extreme);
}

#[test]
fn every_collection_of_flags_knows_exactly_its_own() {
    let night = || ["night".to_owned()];
    let collections: [&dyn Flags; 4] =
        [&night(), &Vec::from(night()), &BTreeSet::from(night()), &HashSet::from(night())];
    for flags in collections {
        assert_eq!(["night", "Night", "day"].map(|flag| flags.is_set(flag)), [true, false, false]);
    }
}

#[test]
fn a_difficultys_name_may_have_59_bytes() {
    let longest = "x".repeat(59);
    assert_eq!(Difficulty::new(&longest, 1.0).unwrap().name(), longest);
    assert_eq!(Difficulty::new(&"é".repeat(30), 1.0).unwrap_err().code(), Code::Limit);
}

#[test]
fn a_prepared_deck_keeps_its_name() {
    assert_eq!(resolver().prepare_deck(&library::deck()).name(), "Mixed");
}

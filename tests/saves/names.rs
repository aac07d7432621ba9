//! A save still counts after the database has changed how it writes a name.

use spoils::{
    Asset, Card, CardFilter, Context, Holdings, Inventory, MemoryDatabase, Player, Resolver,
    RewardRng, RewardSpec,
};

fn resolver(cards: impl IntoIterator<Item = Card<'static>>) -> Resolver {
    Resolver::new(&MemoryDatabase::from_iter(cards))
}

/// A player who has won one copy under each spelling.
fn owner_of(spellings: &[&'static str]) -> Inventory {
    let mut player = Inventory::new();
    for &spelling in spellings {
        let then = resolver([Card::new(spelling)]);
        let table = then.compile(&[RewardSpec::card(CardFilter::new())]).unwrap();
        player.apply(&table.roll(&Context::new(), &mut RewardRng::from_seed(1)), &then).unwrap();
    }
    player
}

#[test]
fn max_owned_counts_a_card_under_any_name_that_finds_it() {
    let now = resolver([Card::new("Sûn’s Æther // Moon").other_names(["Old Jewel"])]);
    let table =
        now.compile_for_player(&spoils::parse(r#"{"count": 3, "maxOwned": 3}"#).unwrap()).unwrap();
    for (spellings, paid) in [
        (&["Sun's Aether // Moon"][..], 2),
        (&["SÛN’S ÆTHER // MOON", "Sûn’s Æther // Moon"], 1),
        (&["Old Jewel"], 2),
        (&["Sun Jewel"], 3),
    ] {
        let loot =
            table.roll(&mut owner_of(spellings), &Context::new(), &mut RewardRng::from_seed(1));
        assert_eq!(loot.len(), paid, "{spellings:?}");
    }
}

#[test]
fn two_cards_that_differ_by_an_accent_alone_are_counted_apart() {
    let now = resolver([Card::new("Sun Jewel"), Card::new("Sûn Jewel")]);
    let player = owner_of(&["Sun Jewel"]);
    let copies = ["Sun Jewel", "Sûn Jewel"].map(|name| player.card_copies(now.card(name).unwrap()));
    assert_eq!(copies, [1, 0]);
}

#[test]
fn a_price_in_cards_is_met_by_every_spelling_and_takes_its_own_first() {
    let mut player = owner_of(&["Sun Jewel", "Sûn Jewel"]);
    let jewel = Asset::Card("Sûn Jewel".into());
    assert_eq!(player.amount(&jewel), 2);
    player.take(&jewel, 1);
    assert_eq!(player, owner_of(&["Sun Jewel"]));
    player.take(&jewel, 1);
    assert_eq!(player, Inventory::new());
}

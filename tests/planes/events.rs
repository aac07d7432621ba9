use spoils::adventure::Event;
use spoils::{Code, Context, Deck, Grant, Inventory, RewardRng, RewardSpec, SourceKind, parse};

use crate::support::{codes, newcomer, resolver};
use crate::{plane, rng, texts};

#[test]
fn every_tier_that_the_wins_fall_in_pays() {
    let gold = |amount| [RewardSpec::gold(amount)];
    let event = Event::new("League", &resolver()).tier(..1, &gold(1)).unwrap();
    let event = event.tier(1..=2, &gold(10)).unwrap().tier(2..4, &gold(100)).unwrap();
    let event = event.tier(..0, &gold(1000)).unwrap();
    let paid = [0, 1, 2, 3, 4]
        .map(|wins| event.prizes(wins, &mut Inventory::new(), &Context::new(), &mut rng()).gold());
    assert_eq!(paid, [1, 10, 110, 100, 0]);
}

#[test]
fn a_draft_pays_boosters_an_item_and_the_drafted_deck_as_a_pack() {
    let (resolver, drafted) = (resolver(), Deck::new("My draft").card(3, "Storm Drake"));
    let booster = parse(r#"{"type": "cardPackShop", "editions": ["NEW"]}"#).unwrap();
    let last = [RewardSpec::item(["Red Cap"]), RewardSpec::card_pack(drafted)];
    let draft =
        Event::new("Draft", &resolver).tier(.., &booster).unwrap().tier(3.., &last).unwrap();
    let prizes = draft.prizes(3, &mut Inventory::new(), &Context::new(), &mut rng());
    assert_eq!(Vec::from_iter(prizes.with_entries().map(|(entry, _)| entry)), [0, 1, 2]);

    let mut player = Inventory::new();
    player.apply(&prizes, &resolver).unwrap();
    assert_eq!(
        texts(player.packs().iter().map(|pack| &pack.name)),
        ["New Days Booster", "My draft"]
    );
    assert_eq!(texts(player.open_pack(1).unwrap().cards), ["Storm Drake (NEW, rare)"; 3]);
}

/// Reported at github.com/Card-Forge/forge as 7166.
#[test]
fn the_packs_that_an_event_promises_are_the_ones_that_it_pays() {
    let pack =
        |set| parse(format!(r#"{{"type": "cardPackShop", "editions": ["{set}"]}}"#)).unwrap();
    let event = Event::new("Draft", &resolver()).tier(0.., &pack("OLD")).unwrap();
    let (event, context) = (event.tier(1.., &pack("NEW")).unwrap(), Context::new());

    let at_stake = event.table(1);
    let only_set = |pool: spoils::analysis::Pool<'_>| {
        let mut sets = texts(pool.cards().iter().map(|listed| listed.card.set()));
        sets.dedup();
        sets.concat()
    };
    let promised: Vec<_> = at_stake.pools(newcomer(), &context).map(only_set).collect();
    assert_eq!(promised, ["OLD", "NEW"]);
    for seed in 0..50 {
        let prizes =
            event.prizes(1, &mut Inventory::new(), &context, &mut RewardRng::from_seed(seed));
        let set = |grant| match grant {
            Grant::CardPack(pack) => pack.set().unwrap(),
            other => panic!("{other} is no pack"),
        };
        assert_eq!(texts(prizes.iter().map(set)), promised);
    }
}

#[test]
fn max_owned_counts_what_earlier_tiers_paid() {
    let cap = [RewardSpec::item(["Red Cap"]).max_owned(1)];
    let event = Event::new("Cup", &resolver()).tier(1.., &cap).unwrap().tier(2.., &cap).unwrap();
    let prizes = event.prizes(2, &mut Inventory::new(), &Context::new(), &mut rng());
    assert_eq!((prizes.len(), prizes.shortfalls().next().unwrap().entry), (1, 1));
}

#[test]
fn an_event_added_to_a_plane_is_among_its_sources_and_warnings() {
    let mut plane = plane(&[]);
    let prize = parse(r#"{"cardName": "Embre Drake"}"#).unwrap();
    plane.add_event(Event::new("Cup", plane.resolver()).tier(1.., &prize).unwrap());
    let source = &plane.sources()[0];
    assert_eq!(
        (source.kind(), source.owner(), plane.events().len()),
        (SourceKind::Event, "Cup", 1)
    );
    assert!(codes(plane.warnings()).contains(&Code::UnknownCard));
}

//! Equipment with cards, refusals, odd saves and every mix of its vocabulary.

use spoils::carddef::equipment::{Equipment, EquipmentError, EquipmentState, Relics};
use spoils::{
    Asset, Context, Inventory, OwnedGrant, Player, RandomSource, Requirements, RewardRng,
    RewardSpec, Shop,
};

use crate::equipment::resolver;

type Outcome = Result<(), Box<dyn std::error::Error>>;

const ANY: Context<'static> = Context::new();

#[test]
fn a_granted_card_is_worn_beside_the_items_and_is_lost_when_it_breaks() -> Outcome {
    let (resolver, mut player) = (resolver(), Inventory::new());
    let mut rng = RewardRng::from_seed(1);
    let prize =
        resolver.compile(&spoils::parse(r#"[{}, {"type": "item", "itemName": "Idol"}]"#)?)?;
    let prize = prize.roll(&ANY, &mut rng);
    let card = prize.cards().next().unwrap().name();
    player.apply(prize.to_owned_loot(), &resolver)?;
    player.equip("Idol", &resolver)?;
    let relics = format!(
        r#"[{{"name": "Idol", "bonus": {{"goldFlat": 10}}}},
            {{"name": "{card}", "bonus": {{"goldPercent": 100}},
              "triggers": {{"on": "granted", "break": true}}}}]"#
    );
    let mut gear = Equipment::new(&Relics::load(relics, &resolver)?, 1);
    let worn: Vec<_> =
        player.equipped().map(|(_, item)| item).chain([card]).map(str::to_owned).collect();
    let _ = gear.wear(worn, &mut player, &ANY);
    let (chest, owned) = (resolver.compile(&[RewardSpec::gold(50)])?, Asset::Card(card.into()));
    assert_eq!(player.amount(&owned), 1);
    for total in [120, 180] {
        gear.roll(&chest, &mut player, &ANY, "chest", &mut rng).pay(&mut player, &resolver)?;
        assert_eq!((player.gold(), player.amount(&owned)), (total, 0));
    }
    Ok(())
}

#[test]
fn a_refused_reroll_or_restock_leaves_the_memory_alone() -> Outcome {
    let resolver = resolver();
    let relics = Relics::load(include_str!("fixtures/relics.json"), &resolver)?;
    let long_shot = r#"{"probability": 0.000001, "pity": {"key": "rare", "after": 9}}"#;
    let table = resolver.compile_for_player(&spoils::parse(long_shot)?)?;
    let (mut gear, mut player) = (Equipment::new(&relics, 1), Inventory::new());
    let mut shop = Shop::new("Stall", table.clone());
    let mut stock = shop.stock(1, &mut Inventory::new(), &ANY);
    let before = stock.clone();

    let mut offer = gear.offer(&table, &mut player, &ANY, "chest", &mut RewardRng::from_seed(1));
    assert_eq!(
        gear.reroll(&mut offer, &table, &mut player, &ANY),
        Err(EquipmentError::Unavailable)
    );
    shop.restock_price = Some(Requirements::new().at_least(Asset::Shards, 5));
    assert_eq!(
        gear.restock(&shop, &mut stock, &mut player, &ANY),
        Err(EquipmentError::Unavailable)
    );
    gear.equip("Guild Seal")?;
    shop.restock_price = None;
    assert_eq!(gear.restock(&shop, &mut stock, &mut player, &ANY), Err(EquipmentError::NoRestock));
    assert_eq!(
        (player.memory().misses("rare"), gear.charges("Guild Seal"), stock),
        (1, Some(1), before)
    );
    Ok(())
}

/// What a relic with this `grant` pays `player` at the start of each of six periods.
fn granted_each_period(
    grant: &str,
    player: &mut Inventory,
) -> Result<Vec<usize>, Box<dyn std::error::Error>> {
    let resolver = resolver();
    let idol = format!(r#"{{"name": "Idol", "triggers": {{"on": "period", "grant": {grant}}}}}"#);
    let mut gear = Equipment::new(&Relics::load(idol, &resolver)?, 1);
    gear.equip("Idol")?;
    let mut paid = Vec::new();
    for _ in 0..6 {
        let mut outcome = gear.begin_period(player, &ANY);
        paid.push(outcome.pay(player, &resolver)?.received.len());
    }
    Ok(paid)
}

#[test]
fn a_relics_grant_counts_its_misses_in_the_players_memory() -> Outcome {
    let grant = r#"{"type": "gold", "probability": 0, "pity": {"key": "tithe", "after": 3}}"#;
    let mut player = Inventory::new();
    player.memory_mut().set_misses("tithe", 1);
    assert_eq!(granted_each_period(grant, &mut player)?, [0, 1, 0, 0, 1, 0]);
    assert_eq!(player.memory().misses("tithe"), 1);
    Ok(())
}

#[test]
fn a_relics_grant_stops_at_what_the_player_owns() -> Outcome {
    let grant = r#"{"type": "item", "itemName": "Die", "maxOwned": 3}"#;
    let mut player = Inventory::new();
    player.give(&[OwnedGrant::item("Die")])?;
    assert_eq!(granted_each_period(grant, &mut player)?, [1, 1, 0, 0, 0, 0]);
    Ok(())
}

#[test]
fn an_item_that_breaks_as_it_comes_off_still_pays_what_it_holds() -> Outcome {
    let (resolver, mut player) = (resolver(), Inventory::new());
    let jar = r#"{"name": "Piggy Bank", "charges": 12, "triggers": [
        {"on": "unequip", "break": true}, {"on": "unequip", "cashOut": "gold"}]}"#;
    let mut gear = Equipment::new(&Relics::load(jar, &resolver)?, 1);
    gear.equip("Piggy Bank")?;
    let mut outcome = gear.unequip("Piggy Bank", &mut player, &ANY)?;
    outcome.pay(&mut player, &resolver)?;
    assert_eq!((player.gold(), outcome.broken), (12, vec!["Piggy Bank".to_owned()]));
    Ok(())
}

#[test]
fn a_save_that_lists_an_item_twice_is_refused_by_name() {
    let saved = include_str!("fixtures/equipment-v1.json").replace("Ward", "IDOL");
    let error = serde_json::from_str::<(EquipmentState, serde_json::Value)>(&saved).unwrap_err();
    assert!(error.to_string().starts_with("`IDOL` is listed twice"), "{error}");
}

/// Equipment's calls return no error of the runtime, so no definition may lead to one.
#[test]
fn any_mix_of_the_vocabulary_plays_and_a_broken_item_is_gone() -> Outcome {
    let (resolver, mut rng) = (resolver(), RewardRng::from_seed(3));
    let (chest, mut broken) = (resolver.compile(&[RewardSpec::gold(50)])?, 0);
    let mut player = Inventory::new();
    let names = ["Idol", "Die", "Piggy Bank"];
    for _ in 0..150 {
        let items = names.map(|name| random_item(name, &mut rng)).join(",");
        let mut gear = Equipment::new(&Relics::load(format!("[{items}]"), &resolver)?, 1);
        for _ in 0..12 {
            let outcome = match rng.next_word() % 6 {
                0 => gear.begin_period(&mut player, &ANY),
                1 => gear.spend_restock(&mut player, &ANY).unwrap_or_default(),
                2 => gear.soften(&Asset::Gold, 30, &mut player, &ANY, |_, _| true).1,
                3 => {
                    let mut offer = gear.offer(&chest, &mut player, &ANY, "chest", &mut rng);
                    let is_able = gear.reroll_item(&offer).is_some();
                    assert_eq!(gear.reroll(&mut offer, &chest, &mut player, &ANY).is_ok(), is_able);
                    gear.accept(offer, &mut player, &ANY)
                }
                _ => gear.wear(&names[rng.next_word() as usize % 3..], &mut player, &ANY),
            };
            assert!(outcome.broken.iter().all(|name| gear.charges(name).is_none()), "{items}");
            broken += outcome.broken.len();
        }
    }
    assert!(broken > 100, "{broken}");
    Ok(())
}

fn random_item(name: &str, rng: &mut RewardRng) -> String {
    let mut pick = |words: &[&'static str]| words[rng.next_word() as usize % words.len()];
    let limits = ["", r#""cost": 1,"#, r#""once": true,"#, r#""break": true,"#];
    let moments = ["roll", "granted", "period", "unequip"];
    let effects = [
        r#""addCharges": -1000000"#,
        r#""addCharges": 1000000"#,
        r#""cashOut": "life""#,
        r#""grant": {"type": "gold"}"#,
    ];
    let uses = [r#""reroll""#, r#""restock""#, r#""prevent", "type": "gold", "amount": 9"#];
    let triggers = [(); 3].map(|()| {
        format!(r#"{{{} "on": "{}", {}}}"#, pick(&limits), pick(&moments), pick(&effects))
    });
    let abilities = [(); 2].map(|()| format!(r#"{{{} "use": {}}}"#, pick(&limits), pick(&uses)));
    let extra = pick(&[
        "",
        r#""fragile": true,"#,
        r#""recurring": true,"#,
        r#""suppress": {"on": "period"},"#,
    ]);
    let (triggers, abilities) = (triggers.join(","), abilities.join(","));
    format!(
        r#"{{"name": "{name}", "charges": 2, {extra} "triggers": [{triggers}], "abilities": [{abilities}]}}"#
    )
}

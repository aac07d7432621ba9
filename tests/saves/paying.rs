//! What has been rolled is paid by its own shop or table, and once.

use spoils::adventure::{Action, Dialog};
use spoils::carddef::equipment::{Equipment, EquipmentError, Outcome, Relics};
use spoils::{
    Asset, Context, Inventory, OwnedGrant, Player, Refusal, Requirements, RewardRng, RewardSpec,
    Shop,
};

use crate::formats::Format;
use crate::game;

#[test]
fn a_stock_is_refused_by_another_shop_and_by_another_branch() {
    let chest = game::chest(&game::resolver());
    let mut save = game::played(1);
    let before = game::played(1);
    for (name, place) in [("Bakery", "town"), ("Armory", "port")] {
        let mut other = Shop::new(name, chest.clone()).at(place);
        other.restock_price = Some(Requirements::new().at_least(Asset::Shards, 1));
        let refusal = Refusal::ForeignStock("Armory at town".into());
        assert_eq!(other.buy(&mut save.stock, 0, &mut save.inventory), Err(refusal.clone()));
        assert_eq!(
            other.restock(&mut save.stock, &mut save.inventory, &Context::new()),
            Err(refusal)
        );
    }
    assert_eq!(save, before);
    let own = Shop::new("ARMORY", chest).at("town");
    assert!(own.buy(&mut save.stock, 0, &mut save.inventory).is_ok());
}

#[test]
fn an_item_spends_no_charge_on_a_foreign_stock_or_table() {
    let resolver = game::resolver();
    let die = r#"{"name": "Die", "charges": 3,
        "abilities": [{"use": "reroll", "cost": 1}, {"use": "restock", "cost": 1}]}"#;
    let mut gear = Equipment::new(&Relics::load(die, &resolver).unwrap(), 1);
    gear.equip("Die").unwrap();
    let jackpot = resolver.compile(&[RewardSpec::gold(1_000_000)]).unwrap();
    let mut bank = Shop::new("Bank", jackpot.clone());
    bank.restock_price = Some(Requirements::new().at_least(Asset::Shards, 1));

    let mut save = game::played(1);
    let context = Context::new();
    assert_eq!(
        gear.reroll(&mut save.offer, &jackpot, &mut save.inventory, &context),
        Err(EquipmentError::ForeignTable)
    );
    assert_eq!(
        gear.restock(&bank, &mut save.stock, &mut save.inventory, &context),
        Err(EquipmentError::ForeignStock)
    );
    assert_eq!((save, gear.charges("Die")), (game::played(1), Some(3)));
}

#[test]
fn an_offer_accepted_once_survives_a_refusal_and_never_pays_again() {
    let resolver = game::resolver();
    let dialog = Dialog::new("Trade")
        .action(Action::Pay(Asset::Gold, 10))
        .action(Action::Give(OwnedGrant::Shards { amount: 3 }));
    let mut offer = dialog.roll(&Inventory::new(), &Context::new(), &mut RewardRng::from_seed(1));
    let refusal = offer.accept(&mut Inventory::new(), &[], &resolver);
    assert!(matches!(refusal, Err(Refusal::Missing(_))));

    let mut player = Inventory::new().with_gold(50);
    offer.accept(&mut player, &[], &resolver).unwrap();
    assert_eq!(offer.accept(&mut player, &[], &resolver), Err(Refusal::AlreadyPaid));
    assert_eq!((player.gold(), player.shards()), (40, 3));
}

#[test]
fn an_outcome_paid_once_survives_a_refusal_and_never_pays_again() {
    let resolver = game::resolver();
    let mut outcome = game::played(1).outcome;
    let mut full = Inventory::new().with_gold(u64::MAX);
    assert_eq!(outcome.pay(&mut full, &resolver), Err(Refusal::Overflow(Asset::Gold)));

    let mut player = Inventory::new();
    outcome.pay(&mut player, &resolver).unwrap();
    for format in Format::ALL {
        let mut saved: Outcome = format.read(&format.write(&outcome).unwrap()).unwrap();
        assert_eq!(saved.pay(&mut player, &resolver), Err(Refusal::AlreadyPaid), "{format:?}");
    }
    assert_eq!(player.amount(&Asset::Shards), 3);
}

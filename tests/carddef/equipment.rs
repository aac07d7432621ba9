//! What equipped items do to rewards.

use spoils::carddef::equipment::{Equipment, EquipmentError, EquipmentState, Offer, Relics};
use spoils::{
    Asset, Context, Deck, Inventory, Item, MemoryDatabase, Modifiers, OwnedGrant, OwnedLoot,
    Player, Requirements, Resolver, RewardRng, RewardTable, Shop,
};

type Outcome = Result<(), Box<dyn std::error::Error>>;

const RELICS: &str = include_str!("fixtures/relics.json");
const ANY: Context<'static> = Context::new();
const PURSE: &str = r#"{"type": "gold", "count": 50}"#;
const HOARD: &str = r#"[{"type": "gold", "count": 1, "addMaxCount": 1000000}, {"count": 3}]"#;

pub fn resolver() -> Resolver {
    let cards = MemoryDatabase::from_json(include_str!("../../data/cards.json")).unwrap();
    let items = ["Idol", "Piggy Bank", "Die"].map(|name| Item::new(name).slot("Hand"));
    Resolver::builder().items(items).build(&cards).unwrap()
}

struct World {
    resolver: Resolver,
    relics: Relics,
    gear: Equipment,
    player: Inventory,
    rng: RewardRng,
}

fn wearing(names: &[&str]) -> World {
    let resolver = resolver();
    let relics = Relics::load(RELICS, &resolver).unwrap();
    let mut gear = Equipment::new(&relics, 11);
    names.iter().for_each(|name| gear.equip(name).unwrap());
    World { resolver, relics, gear, player: Inventory::new(), rng: RewardRng::from_seed(5) }
}

impl World {
    fn table(&self, json: &str) -> RewardTable {
        self.resolver.compile(&spoils::parse(json).unwrap()).unwrap()
    }

    fn roll(&mut self, json: &str, source: &str) -> OwnedLoot {
        let card = self.table(r#"{"rarity": "rare"}"#).roll(&ANY, &mut RewardRng::from_seed(1));
        let deck = Deck::new("Enemy").card(4, card.cards().next().unwrap().name());
        let deck = self.resolver.prepare_deck(&deck);
        self.gear
            .roll(
                &self.table(json),
                &mut self.player,
                &ANY.enemy_deck(&deck),
                source,
                &mut self.rng,
            )
            .loot
    }

    fn purse(&mut self) -> u64 {
        gold(&self.roll(PURSE, "chest"))
    }

    fn deck_cards(&mut self, source: &str) -> usize {
        self.roll(r#"{"type": "deckCard", "count": 2}"#, source).len()
    }

    fn offer(&mut self) -> (Offer, RewardTable) {
        let table = self.table(HOARD);
        (self.gear.offer(&table, &mut self.player, &ANY, "chest", &mut self.rng), table)
    }

    fn take_off(&mut self, name: &str) -> u64 {
        gold(&self.gear.unequip(name, &mut self.player, &ANY).unwrap().loot)
    }
}

fn grants(loot: &OwnedLoot) -> Vec<OwnedGrant> {
    loot.iter().cloned().collect()
}

fn gold(loot: &OwnedLoot) -> u64 {
    loot.iter().map(|grant| if let OwnedGrant::Gold { amount } = grant { *amount } else { 0 }).sum()
}

#[test]
fn standing_bonuses_count_while_equipped_and_deck_cards_are_capped() {
    let mut world = wearing(&["Idol", "Satchel", "Crown"]);
    assert_eq!((world.purse(), world.deck_cards("goblin")), (60, 5));
    world.take_off("Idol");
    assert_eq!(world.purse(), 50);
}

#[test]
fn a_roll_trigger_adds_its_bonus_only_for_its_source() {
    let mut world = wearing(&["Trophy Hook"]);
    let counts = ["Boss/Lich", "boss", "goblin", "bossy"].map(|source| world.deck_cards(source));
    assert_eq!(counts, [3, 3, 2, 2]);
}

#[test]
fn each_use_takes_a_charge_and_a_fragile_item_breaks_at_none() -> Outcome {
    let mut world = wearing(&["Charm"]);
    world.player.give(&[OwnedGrant::item("Charm")])?;
    for left in [Some(3), Some(2), Some(1)] {
        assert_eq!(world.gear.charges("charm"), left);
        let mut outcome =
            world.gear.roll(&world.table(PURSE), &mut world.player, &ANY, "chest", &mut world.rng);
        assert_eq!(outcome.broken.is_empty(), left != Some(1));
        outcome.pay(&mut world.player, &world.resolver)?;
    }
    let player = &world.player;
    assert_eq!((player.gold(), player.shards(), player.items().count()), (150, 3, 0));
    assert_eq!((world.gear.charges("Charm"), world.gear.equipped().count()), (None, 0));
    world.gear.equip("Charm")?;
    assert_eq!(world.gear.charges("Charm"), Some(3));
    Ok(())
}

#[test]
fn a_reroll_costs_a_charge_and_a_refused_one_touches_nothing() -> Outcome {
    let mut world = wearing(&["Die"]);
    let (mut offer, table) = world.offer();
    for left in [2, 1, 0] {
        let before = offer.loot().clone();
        assert_eq!(world.gear.reroll_item(&offer), Some("Die"));
        world.gear.reroll(&mut offer, &table, &mut world.player, &ANY)?;
        assert_ne!(*offer.loot(), before);
        assert_eq!(world.gear.charges("Die"), Some(left));
    }
    let before = (offer.clone(), world.gear.state().clone());
    assert_eq!(
        world.gear.reroll(&mut offer, &table, &mut world.player, &ANY),
        Err(EquipmentError::Unavailable)
    );
    assert_eq!((offer.clone(), world.gear.state().clone()), before);
    assert_eq!(world.gear.accept(offer, &mut world.player, &ANY).loot, *before.0.loot());
    Ok(())
}

#[test]
fn a_free_restock_recurs_and_does_not_pile_up() -> Outcome {
    let world = wearing(&["Guild Seal"]);
    let mut shop = Shop::new("Bazaar", world.table(HOARD));
    let World { mut gear, mut player, .. } = world;
    let mut stock = shop.stock(11, &mut player, &ANY);
    assert_eq!(gear.restock(&shop, &mut stock, &mut player, &ANY), Err(EquipmentError::NoRestock));
    shop.restock_price = Some(Requirements::new().at_least(Asset::Shards, 5));
    let mut paid_for = stock.clone();
    shop.restock(&mut paid_for, &mut Inventory::new().with_shards(5), &ANY)?;
    assert_eq!(gear.restock_item(), Some("Guild Seal"));
    let _ = gear.restock(&shop, &mut stock, &mut player, &ANY)?;
    assert_eq!(
        gear.restock(&shop, &mut stock, &mut player, &ANY),
        Err(EquipmentError::Unavailable)
    );
    assert_eq!(stock, paid_for);
    for _visit in 0..2 {
        let _ = gear.begin_period(&mut player, &ANY);
        assert_eq!(gear.charges("Guild Seal"), Some(1));
    }
    Ok(())
}

#[test]
fn a_ward_softens_a_loss_of_its_type_if_it_is_chosen() {
    let World { mut gear, mut player, .. } = wearing(&["Ward"]);
    assert_eq!(gear.soften(&Asset::Gold, 30, &mut player, &ANY, |_, _| false).0, 30);
    assert_eq!(gear.soften(&Asset::Life, 30, &mut player, &ANY, |_, _| true).0, 30);
    assert_eq!(gear.soften(&Asset::Gold, 0, &mut player, &ANY, |_, _| true).0, 0);
    assert_eq!(gear.charges("Ward"), Some(2));
    assert_eq!(
        gear.soften(&Asset::Gold, 30, &mut player, &ANY, |item, left| (item, left) == ("Ward", 30))
            .0,
        10
    );
    assert_eq!(gear.charges("Ward"), Some(1));
    assert_eq!(
        gear.soften(&Asset::Gold, u64::MAX, &mut player, &ANY, |_, _| true).0,
        u64::MAX - 20
    );
}

#[test]
fn a_curse_silences_a_trigger_and_leaves_standing_bonuses_alone() {
    assert_eq!(wearing(&["Tip Jar"]).purse(), 60);
    assert_eq!(wearing(&["Tip Jar", "Curse"]).purse(), 50);
    assert_eq!(wearing(&["Curse", "Tip Jar", "Idol"]).purse(), 60);
    assert_eq!(wearing(&["Curse", "Trophy Hook"]).deck_cards("boss"), 3);
}

#[test]
fn a_piggy_bank_pays_what_it_holds_once_when_it_is_removed() -> Outcome {
    let mut world = wearing(&["Piggy Bank", "Idol"]);
    (0..3).for_each(|_| _ = world.purse());
    world.deck_cards("no gold");
    assert_eq!(world.gear.charges("Piggy Bank"), Some(12));
    assert_eq!(world.take_off("Piggy Bank"), 12);
    let again = world.gear.unequip("Piggy Bank", &mut world.player, &ANY);
    assert_eq!(again, Err(EquipmentError::NotEquipped("Piggy Bank".into())));
    world.gear.equip("Piggy Bank")?;
    assert_eq!(world.take_off("Piggy Bank"), 0);
    Ok(())
}

#[test]
fn an_item_that_breaks_counts_for_that_roll_and_parts_once() {
    let mut world = wearing(&["Glass Egg"]);
    assert_eq!([world.purse(), world.purse()], [100 + 7, 50]);
    world.gear.equip("Glass Egg").unwrap();
    let outcome = world.gear.unequip("Glass Egg", &mut world.player, &ANY).unwrap();
    assert_eq!((gold(&outcome.loot), outcome.broken), (7, vec!["Glass Egg".to_owned()]));
}

#[test]
fn equipping_again_renews_neither_charges_nor_once() -> Outcome {
    let mut world = wearing(&["Guild Seal", "Early Bird"]);
    let _ = world.gear.spend_restock(&mut world.player, &ANY)?;
    assert_eq!(world.purse(), 55);
    let _ = world.gear.wear([""; 0], &mut world.player, &ANY);
    let _ = world.gear.wear(["guild seal", "Early Bird", "Plain Hat"], &mut world.player, &ANY);
    assert_eq!((world.purse(), world.gear.restock_item()), (50, None));
    assert_eq!(gold(&world.gear.begin_period(&mut world.player, &ANY).loot), 2);
    assert_eq!(world.purse(), 55);
    Ok(())
}

#[test]
fn a_forgotten_item_comes_back_new_and_an_undefined_one_is_an_error() -> Outcome {
    let mut world = wearing(&["Guild Seal"]);
    let _ = world.gear.spend_restock(&mut world.player, &ANY)?;
    assert!(!world.gear.forget("Guild Seal"));
    world.take_off("Guild Seal");
    assert!(world.gear.forget("Guild Seal"));
    world.gear.equip("Guild Seal")?;
    assert_eq!(world.gear.charges("Guild Seal"), Some(1));
    assert_eq!(world.gear.equip("Hat"), Err(EquipmentError::Undefined("Hat".into())));
    Ok(())
}

#[test]
fn flat_bonuses_come_before_percentages_in_any_order_and_join_the_contexts() {
    for names in [["Tip Jar", "Idol", "Lead Coin"], ["Lead Coin", "Idol", "Tip Jar"]] {
        assert_eq!(wearing(&names).purse(), (50 + 10) * 70 / 100);
    }
    let mut world = wearing(&["Idol"]);
    let context = ANY.modifiers(Modifiers::NONE.gold_percent(10));
    assert_eq!(
        gold(
            &world
                .gear
                .roll(&world.table(PURSE), &mut world.player, &context, "", &mut world.rng)
                .loot
        ),
        65
    );
}

#[test]
fn gold_bonuses_and_extra_drops_change_neither_the_cards_nor_the_generator() {
    let mut world = wearing(&["Idol", "Magnet"]);
    let mut rng = world.rng.clone();
    let plain = world.table(HOARD).roll(&ANY, &mut rng).to_owned_loot();
    let loot = world.roll(HOARD, "chest");
    assert_eq!((&grants(&loot)[1..4], loot.len()), (&grants(&plain)[1..], 5));
    assert_eq!(world.rng, rng);
}

#[test]
fn an_extra_drop_fires_no_trigger_and_does_not_depend_on_other_items() {
    let extra = |names: &[&str]| {
        let mut world = wearing(names);
        [(); 4].map(|()| grants(&world.roll(r#"{"count": 1}"#, "chest"))[1..].to_vec())
    };
    let alone = extra(&["Magnet"]);
    assert!(
        alone.iter().all(|drops| drops.len() == 1) && alone.iter().any(|drops| *drops != alone[0])
    );
    assert_eq!(extra(&["Piggy Bank", "Magnet", "Idol"]), alone);
}

#[test]
fn rerolls_and_extra_drops_draw_from_the_documented_streams() -> Outcome {
    let mut world = wearing(&["Die", "Magnet"]);
    let (mut offer, table) = world.offer();
    world.gear.reroll(&mut offer, &table, &mut world.player, &ANY)?;
    let from = |table: &RewardTable, stream| {
        grants(&table.roll(&ANY, &mut RewardRng::stream(11, stream)).to_owned_loot())
    };
    let reroll = from(&table, "equipment/reroll/1/chest");
    let extra = from(&world.table("{}"), "equipment/magnet/triggers/0/grant/1/");
    assert_eq!(
        grants(&world.gear.accept(offer, &mut world.player, &ANY).loot),
        [reroll, extra].concat()
    );
    Ok(())
}

#[test]
fn a_granted_item_shapes_only_later_rolls_once_the_inventory_wears_it() -> Outcome {
    let World { resolver, mut gear, mut rng, .. } = wearing(&[]);
    let chest = r#"[{"type": "item", "itemName": "Idol"}, {"type": "gold", "count": 50}]"#;
    let (chest, mut player) = (resolver.compile(&spoils::parse(chest)?)?, Inventory::new());
    for total in [50, 110] {
        let context = player.context(&resolver);
        gear.roll(&chest, &mut player, &context, "chest", &mut rng).pay(&mut player, &resolver)?;
        assert_eq!(player.gold(), total);
        player.equip("Idol", &resolver)?;
        let worn: Vec<_> = player.equipped().map(|(_, item)| item.to_owned()).collect();
        let _ = gear.wear(worn, &mut player, &ANY);
    }
    Ok(())
}

#[test]
fn an_extra_drop_that_falls_short_names_its_item() {
    let loot = wearing(&["Dowsing Rod"]).roll(PURSE, "chest");
    assert!(loot.shortfalls[0].reason.contains("`Dowsing Rod`"), "{loot}");
}

const SAVED: &str = include_str!("fixtures/equipment-v1.json");

fn world_to_save() -> (World, Offer, RewardTable) {
    let mut world = wearing(&["Die", "Idol", "Early Bird", "Ward", "Piggy Bank"]);
    world.purse();
    world.take_off("Ward");
    let table = world.table(r#"{"type": "gold", "count": 1, "addMaxCount": 1000000}"#);
    let mut offer = world.gear.offer(&table, &mut world.player, &ANY, "chest", &mut world.rng);
    world.gear.reroll(&mut offer, &table, &mut world.player, &ANY).unwrap();
    (world, offer, table)
}

#[test]
fn equipment_and_an_offer_saved_in_version_1_open_and_reroll_the_same() -> Outcome {
    let (mut world, mut offer, table) = world_to_save();
    let (state, mut saved_offer): (EquipmentState, Offer) = serde_json::from_str(SAVED)?;
    let mut gear = Equipment::restore(&world.relics, state);
    assert_eq!((gear.state(), &saved_offer), (world.gear.state(), &offer));
    gear.reroll(&mut saved_offer, &table, &mut world.player, &ANY)?;
    world.gear.reroll(&mut offer, &table, &mut world.player, &ANY)?;
    assert_eq!(
        gear.accept(saved_offer, &mut world.player, &ANY),
        world.gear.accept(offer, &mut world.player, &ANY)
    );
    let newer = SAVED.replacen(r#""version": 1"#, r#""version": 2"#, 1);
    assert!(serde_json::from_str::<(EquipmentState, Offer)>(&newer).is_err());
    Ok(())
}

#[test]
fn a_saved_item_whose_definition_has_gone_is_kept_and_reported() -> Outcome {
    let mut world = wearing(&["Die", "Idol"]);
    let fewer = Relics::load(r#"{"name": "Idol", "bonus": {"goldFlat": 1}}"#, &world.resolver)?;
    world.gear = Equipment::restore(&fewer, world.gear.state().clone());
    assert_eq!(world.gear.undefined().collect::<Vec<_>>(), ["Die"]);
    assert_eq!((world.purse(), world.take_off("Die")), (51, 0));
    assert_eq!(
        Equipment::restore(&world.relics, world.gear.state().clone()).charges("Die"),
        Some(3)
    );
    Ok(())
}

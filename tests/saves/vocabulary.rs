//! A game's ids, rarities, variants and variables, through a save in every format.

use serde::{Deserialize, Serialize};
use spoils::{
    Card, CardId, Config, Context, Inventory, Item, ItemId, MemoryDatabase, OwnedCard, OwnedGrant,
    OwnedItem, OwnedLoot, PlayerTable, Resolver, RewardRng, Shop, Stock,
};

use crate::formats::Format;

/// Past what an `f64` holds.
const LASH: u64 = (1 << 60) + 1;

/// An id, a rarity and a variant. The types' own `==` leaves some of these out.
type Facts<'a> = (Option<u64>, &'a str, Option<&'a str>);

const FOIL_LASH: Facts<'_> = (Some(LASH), "epic", Some("foil"));
const PLAIN_LASH: Facts<'_> = (Some(LASH), "epic", None);
const GOLDEN_IDOL: Facts<'_> = (Some(40), "junk", Some("golden"));
const PLAIN_IDOL: Facts<'_> = (Some(40), "junk", None);

fn of_card(card: &OwnedCard) -> Facts<'_> {
    (card.id.map(CardId::get), card.rarity_name(), card.variant.as_deref())
}

fn of_item(item: &OwnedItem) -> Facts<'_> {
    (item.id.map(ItemId::get), item.rarity_name(), item.variant.as_deref())
}

fn of_grant(grant: &OwnedGrant) -> Option<Facts<'_>> {
    match grant {
        OwnedGrant::Card(card) => Some(of_card(card)),
        OwnedGrant::Item { item, .. } => Some(of_item(item)),
        _ => None,
    }
}

/// Each grant with the name of what it replaced.
fn grants(loot: &OwnedLoot) -> Vec<(&OwnedGrant, Option<&str>)> {
    loot.iter().enumerate().map(|(position, grant)| (grant, loot.instead_of(position))).collect()
}

fn resolver() -> Resolver {
    let config = r#"{"rarities": ["junk", "epic"], "customRewards": ["dust"],
        "prices": {"junk": 3, "epic": 900, "dust": 2}, "variables": {"opened": 0, "debt": 0}}"#;
    let lash = Card::new("Cinder Lash").id(CardId::new(LASH)).rarity("epic");
    let idol = Item::new("Idol").id(ItemId::new(40)).rarity("junk");
    let crown = Item::new("Crown").rarity("epic").cost(77);
    let builder = Resolver::builder().config(Config::from_json(config).unwrap());
    builder.items([idol, crown]).build(&MemoryDatabase::from_iter([lash])).unwrap()
}

fn compile(resolver: &Resolver, entries: &str) -> PlayerTable {
    resolver.compile_for_player(&spoils::parse(entries).unwrap()).unwrap()
}

/// A card and an item in two variants each, and dust in place of a third card.
const CHEST: &str = r#"[
    {"rarity": "epic", "variants": {"foil": 1}}, {"rarity": "epic"},
    {"type": "item", "rarity": "junk", "variants": {"golden": 1}}, {"type": "item", "itemName": "Idol"},
    {"rarity": "epic", "ifOwned": {"copies": 2, "entries": [{"type": "custom", "name": "dust", "count": 5}]},
     "set": {"opened": "opened + 1", "debt": "debt - 7"}}]"#;

#[track_caller]
fn assert_are_the_chests(grants: &[(&OwnedGrant, Option<&str>)], format: Format) {
    let expected = [Some(FOIL_LASH), Some(PLAIN_LASH), Some(GOLDEN_IDOL), Some(PLAIN_IDOL), None];
    assert_eq!(
        Vec::from_iter(grants.iter().map(|(grant, _)| of_grant(grant))),
        expected,
        "{format:?}"
    );
    let replaced = Vec::from_iter(grants.iter().map(|&(_, instead_of)| instead_of));
    assert_eq!(replaced, [None, None, None, None, Some("Cinder Lash")], "{format:?}");
}

#[track_caller]
fn assert_holds_the_chest(player: &Inventory, format: Format) {
    let cards = Vec::from_iter(player.cards().map(|(card, copies)| (of_card(card), copies)));
    assert_eq!(cards, [(PLAIN_LASH, 1), (FOIL_LASH, 1)], "{format:?}");
    let idols = player.variants_of_item("Idol");
    let idols = Vec::from_iter(idols.iter().map(|(item, copies)| (of_item(item), *copies)));
    assert_eq!(idols, [(PLAIN_IDOL, 1), (GOLDEN_IDOL, 1)], "{format:?}");
}

/// Each is followed by something, so one that reads too far or too short spoils the rest.
#[derive(Serialize, Deserialize)]
struct Save {
    loot: OwnedLoot,
    player: Inventory,
    stock: Stock,
    end: u32,
}

fn shop(resolver: &Resolver) -> Shop {
    Shop::new("Stall", compile(resolver, CHEST))
}

/// The chest as loot, as what a player has, and as a shop's stock.
fn save(resolver: &Resolver) -> Save {
    let shop = shop(resolver);
    let mut player = Inventory::new();
    let loot = shop.rewards().roll(&mut player, &Context::new(), &mut RewardRng::from_seed(1));
    player.apply(&loot, resolver).unwrap();
    let stock = shop.stock(1, &mut Inventory::new(), &Context::new());
    Save { loot: loot.to_owned_loot(), player, stock, end: 77 }
}

fn reloaded(resolver: &Resolver) -> [(Format, Save); Format::ALL.len()] {
    let save = save(resolver);
    Format::ALL.map(|format| {
        let read = format.write(&save).and_then(|bytes| format.read::<Save>(&bytes));
        let read = read.unwrap_or_else(|why| panic!("{format:?}: {why}"));
        assert_eq!(read.end, 77, "{format:?}");
        (format, read)
    })
}

#[test]
fn saved_loot_keeps_ids_rarities_and_variants_and_pays_them() {
    let resolver = resolver();
    for (format, Save { loot, .. }) in reloaded(&resolver) {
        assert_are_the_chests(&grants(&loot), format);
        let mut player = Inventory::new();
        player.apply(loot, &resolver).unwrap();
        assert_holds_the_chest(&player, format);
    }
}

#[test]
fn a_saved_inventory_keeps_them_and_its_variables_go_on() {
    for (format, Save { mut player, .. }) in reloaded(&resolver()) {
        assert_holds_the_chest(&player, format);
        assert!(player.memory().variables().eq([("debt", -7), ("opened", 1)]), "{format:?}");

        let resolver = resolver();
        let chest = compile(&resolver, CHEST);
        let loot = chest.roll(&mut player, &Context::new(), &mut RewardRng::from_seed(2));
        assert_eq!(loot.shortfalls().count(), 0);
        assert!(player.memory().variables().eq([("debt", -14), ("opened", 2)]), "{format:?}");
    }
}

#[test]
fn a_saved_stock_keeps_them_and_sells_them_at_the_prices_of_their_rarities() {
    let resolver = resolver();
    for (format, Save { mut stock, .. }) in reloaded(&resolver) {
        assert_are_the_chests(
            &Vec::from_iter(stock.slots().iter().map(|it| (&it.goods, it.instead_of.as_deref()))),
            format,
        );
        assert!(stock.slots().iter().map(|slot| slot.base_price).eq([900, 900, 3, 3, 10]));

        let mut buyer = Inventory::new().with_gold(2000);
        for position in 0..4 {
            shop(&resolver).buy(&mut stock, position, &mut buyer).unwrap();
        }
        assert_holds_the_chest(&buyer, format);
        assert_eq!(buyer.gold(), 194);
    }
}

#[test]
fn a_grant_of_several_copies_is_saved_and_paid_as_that_many() {
    let resolver = resolver();
    let OwnedGrant::Item { item, .. } = save(&resolver).loot[2].clone() else { panic!("no idol") };
    let loot = OwnedLoot::from_iter([OwnedGrant::Item { item, count: 7 }]);
    for format in Format::ALL {
        let read: OwnedLoot = format.read(&format.write(&loot).unwrap()).unwrap();
        assert_eq!((&read, of_grant(&read[0])), (&loot, Some(GOLDEN_IDOL)), "{format:?}");
        let mut player = Inventory::new();
        player.apply(read, &resolver).unwrap();
        let [(idol, 7)] = &player.variants_of_item("Idol")[..] else { panic!("{player:?}") };
        assert_eq!(of_item(idol), GOLDEN_IDOL);
    }
}

#[test]
fn pretty_ron_with_its_extensions_keeps_them_too() {
    use ron::extensions::Extensions;

    let all = Extensions::IMPLICIT_SOME
        | Extensions::UNWRAP_NEWTYPES
        | Extensions::UNWRAP_VARIANT_NEWTYPES;
    let plain = ron::ser::PrettyConfig::new;
    for config in [plain(), plain().extensions(all), plain().struct_names(true)] {
        let text = ron::ser::to_string_pretty(&save(&resolver()), config).unwrap();
        let Save { loot, player, .. } =
            ron::from_str(&text).unwrap_or_else(|why| panic!("{why}: {text}"));
        assert_are_the_chests(&grants(&loot), Format::Ron);
        assert_holds_the_chest(&player, Format::Ron);
    }
}

#[test]
fn worth_goes_by_a_games_own_rarities_unless_an_item_has_a_cost() {
    let resolver = resolver();
    for (entry, worth) in [
        (r#"{"rarity": "epic"}"#, 900.0),
        (r#"{"type": "item", "rarity": "junk"}"#, 3.0),
        (r#"{"type": "item", "rarity": "epic"}"#, 77.0),
    ] {
        let table = compile(&resolver, entry);
        assert_eq!(
            table.odds(&Inventory::new(), &Context::new()).total.worth().value(),
            worth,
            "{entry}"
        );
    }
}

//! Items with stacks, numbers and parts, in everything that is stored.

use spoils::{
    Context, Inventory, MemoryDatabase, OwnedGrant, OwnedItem, OwnedLoot, Resolver, RewardRng,
    Shop, Stock,
};

use crate::formats::Format;
use crate::old_versions::{fixture, open};

#[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
struct Save {
    stock: Stock,
    inventory: Inventory,
    loot: OwnedLoot,
    rng: RewardRng,
}

fn played() -> Save {
    let entries = r#"[{"type": "item", "itemName": "Ore", "stack": [3, 8]},
        {"type": "item", "itemName": "Sword", "count": 2, "variants": {"magic": 1}, "with": {"damage": "1d999", "wear": -4},
         "parts": [{"type": "item", "itemName": "Socket", "parts": [{"type": "item", "itemName": "Gem", "stack": 2}]},
                   {"type": "item", "itemName": "Keen", "with": {"power": "1d9"}}]},
        {"type": "item", "itemName": "Sword"}]"#;
    let resolver = Resolver::new(&MemoryDatabase::new());
    let table = resolver.compile(&spoils::parse(entries).unwrap()).unwrap();
    let (mut inventory, mut rng) = (Inventory::new(), RewardRng::from_seed(5));
    let loot = table.roll(&Context::new(), &mut rng);
    inventory.apply(&loot, &resolver).unwrap();
    let stock = Shop::new("Smith", table).stock(9, &mut inventory, &Context::new());
    Save { stock, inventory, loot: loot.to_owned_loot(), rng }
}

#[test]
fn they_open_whole_and_apart_in_every_format() {
    for format in Format::ALL {
        let save: Save = open("items-v3", format);
        assert_eq!(save, played(), "{format:?}");
        assert!(format.write(&save).unwrap() == fixture("items-v3", format), "{format:?}");

        let swords = save.inventory.variants_of_item("Sword");
        assert_eq!((swords.len(), save.stock.slots().len()), (3, 4));
        let (socket, _) = &swords[2].0.parts[0];
        assert_eq!(
            (swords[2].0.numbers["wear"], &socket.parts[..]),
            (-4, &[(OwnedItem::new("Gem"), 2)][..])
        );
    }
}

#[test]
fn a_binary_save_with_parts_that_is_cut_anywhere_is_refused() {
    let bytes = Format::Postcard.write(&played().inventory).unwrap();
    assert!(
        (0..bytes.len())
            .all(|length| Format::Postcard.read::<Inventory>(&bytes[..length]).is_err())
    );
}

#[test]
fn a_part_that_is_no_item_is_refused() {
    let grant = r#"{"type": "item", "name": "Box", "parts": [{"type": "gold", "amount": 3}]}"#;
    let refusal = serde_json::from_str::<OwnedGrant>(grant).unwrap_err().to_string();
    assert!(refusal.contains("a part is an item"), "{refusal}");
}

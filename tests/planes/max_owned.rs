//! `maxOwned` across the actions of one node of a dialog.

use spoils::Inventory;

use crate::{items, plane, rng, texts};

const JEWEL: &str = r#"[{"cardName": "Sun Jewel", "maxOwned": 1}]"#;
const KEY: &str = r#"[{"type": "item", "itemName": "Key", "maxOwned": 1}]"#;

/// What a node with these actions gives, and then offers, to a player who holds these items.
fn rolled(actions: &str, held: &[&str]) -> Vec<String> {
    let lamp = format!(r#"{{"name": "Lamp", "dialogOnUse": {{"action": [{actions}]}}}}"#);
    let plane = plane(&[("world/items.json", &format!(r#"[{{"name": "Key"}}, {lamp}]"#))]);
    let mut player = Inventory::new();
    player.apply(items(held), plane.resolver()).unwrap();
    let node = plane.item_dialog("Lamp").unwrap();
    let offer = node.roll(&player, &player.context(plane.resolver()), &mut rng());
    texts(offer.loot().iter().chain(offer.choices().iter().flatten()))
}

#[test]
fn two_tables_of_one_node_share_the_cap() {
    for first in ["grantRewards", "grantRewardsChoice"] {
        for second in ["grantRewards", "grantRewardsChoice"] {
            for table in [JEWEL, KEY] {
                let actions = format!(r#"{{"{first}": {table}}}, {{"{second}": {table}}}"#);
                assert_eq!(rolled(&actions, &[]).len(), 1, "{actions}");
            }
        }
    }
}

#[test]
fn the_cap_counts_an_item_that_the_node_adds_or_removes() {
    let after = |action| format!(r#"{{"{action}": "key", "grantRewards": {KEY}}}"#);
    assert_eq!(rolled(&after("addItem"), &[]), ["Key"]);
    assert_eq!(rolled(&after("removeItem"), &["Key"]), ["Key"]);
    assert_eq!(rolled(&after("removeItem"), &["Key", "Key"]), [""; 0]);
}

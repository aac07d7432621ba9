//! The lists of shops that may stand at a map's object.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::tiled::{Property, TiledObject};
use super::{MapReader, Reader};
use crate::adventure::map::ShopList;
use crate::adventure::roster::Roster;
use crate::player::Shop;

/// A property that lists shops, and what it means for the shop that is picked from it.
pub(super) struct ListKind {
    pub(super) property: &'static str,
    /// The least roll, out of 100, that reaches it.
    least_roll: u32,
    restock_price: Option<u32>,
}

pub(super) const SHOP_LISTS: &[ListKind] = &[
    ListKind { property: "mythicShopList", least_roll: 96, restock_price: Some(5) },
    ListKind { property: "rareShopList", least_roll: 86, restock_price: Some(4) },
    ListKind { property: "uncommonShopList", least_roll: 56, restock_price: Some(3) },
    ListKind { property: "commonShopList", least_roll: 0, restock_price: Some(2) },
    ListKind { property: "shopList", least_roll: 0, restock_price: None },
];
pub(super) const ROTATION: &[ListKind] =
    &[ListKind { property: "rotation", least_roll: 0, restock_price: Some(7) }];

impl MapReader<'_, '_> {
    /// Those of the `kinds` that the object has, and then the list of all shops.
    pub(super) fn shop_lists(&mut self, object: &TiledObject, kinds: &[ListKind]) -> Vec<ShopList> {
        let no_restock = object.get("noRestock").and_then(|flag| flag.flag(&mut self.reader.log));
        let mut lists = Vec::new();
        for kind in kinds {
            let Some(property) = object.get(kind.property) else { continue };
            let read = || named_shops(property, self.shops, self.reader);
            lists.push(ShopList {
                least_roll: kind.least_roll,
                restock_price: if no_restock == Some(true) { None } else { kind.restock_price },
                shops: Arc::clone(self.named_shops.entry(property.serial).or_insert_with(read)),
            });
        }
        lists.push(ShopList { least_roll: 0, restock_price: None, shops: self.all_shops.clone() });
        lists
    }
}

/// Each shop once, however often it is named.
fn named_shops(list: &Property, roster: &Roster<Shop>, reader: &mut Reader<'_>) -> Arc<[Shop]> {
    let mut shops = Vec::new();
    let mut seen = FxHashSet::default();
    for name in list.text().split(',').map(str::trim).filter(|name| !name.is_empty()) {
        if let Some(shop) = reader.named(roster, name, || list.locate(name))
            && seen.insert(&shop.name)
        {
            shops.push(shop.clone());
        }
    }
    shops.into()
}

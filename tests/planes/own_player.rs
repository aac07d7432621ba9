//! A game that keeps its own player type.

use spoils::adventure::{Action, Dialog};
use spoils::{
    Asset, CardRef, Context, Holdings, Memory, OwnedGrant, Player, Refusal, Requirements, Resolver,
    Shop,
};

use crate::support::compile;
use crate::{outfitter, rng};

/// Has two pockets and gets a tenth off. Subtracting too much would panic.
#[derive(Clone, Debug, Default, PartialEq)]
struct Hero {
    coins: u64,
    pockets: Vec<String>,
    memory: Memory,
}

impl Holdings for Hero {
    fn card_copies(&self, _: CardRef<'_>) -> u32 {
        0
    }

    fn item_copies(&self, name: &str) -> u32 {
        self.amount(&Asset::Item(name.into())) as u32
    }

    fn memory(&self) -> &Memory {
        &self.memory
    }

    fn memory_mut(&mut self) -> &mut Memory {
        &mut self.memory
    }
}

impl Player for Hero {
    fn amount(&self, asset: &Asset) -> u64 {
        match asset {
            Asset::Gold => self.coins,
            Asset::Item(name) => self.pockets.iter().filter(|held| *held == name).count() as u64,
            _ => 0,
        }
    }

    fn give(&mut self, grants: &[OwnedGrant]) -> Result<(), Refusal> {
        if self.pockets.len() + grants.len() > 2 {
            return Err(Refusal::Other("both pockets are full".into()));
        }
        self.pockets.extend(grants.iter().map(ToString::to_string));
        Ok(())
    }

    fn take(&mut self, asset: &Asset, amount: u64) {
        assert!((1..=self.amount(asset)).contains(&amount), "asked for {amount} {asset}");
        match asset {
            Asset::Item(name) => self.pockets.retain(|held| held != name),
            _ => self.coins -= amount,
        }
    }

    fn gold_modifier(&self, _: &Resolver) -> f64 {
        0.9
    }
}

#[test]
fn it_buys_at_its_own_discount_until_it_refuses_the_goods() {
    let cakes = compile(&outfitter(), r#"{"type": "item", "itemName": "Cake", "count": 3}"#);
    let (shop, mut hero) = (Shop::new("Bakery", cakes), Hero { coins: 300, ..Hero::default() });
    let mut stock = shop.stock(7, &mut hero, &Context::new());
    (0..2).for_each(|slot| drop(shop.buy(&mut stock, slot, &mut hero).unwrap()));

    let refusal = shop.buy(&mut stock, 2, &mut hero).unwrap_err();
    assert_eq!(refusal.to_string(), "both pockets are full");
    assert_eq!((hero.coins, hero.pockets.len(), stock.slots()[2].sold), (120, 2, false));
}

#[test]
fn it_meets_requirements_as_a_trait_object_too() {
    let mut hero = Hero { coins: 60, pockets: vec!["Cake".into()], ..Hero::default() };
    let toll =
        Requirements::new().at_least(Asset::Gold, 50).at_least(Asset::Item("Cake".into()), 1);
    let player: &mut dyn Player = &mut hero;
    toll.pay(player).unwrap();
    assert_eq!(toll.missing(player).len(), 2);
    assert_eq!(hero, Hero { coins: 10, ..Hero::default() });
}

#[test]
fn a_dialog_never_takes_what_it_lacks() {
    let mugging = Dialog::new("Mugging")
        .action(Action::Pay(Asset::Gold, 10))
        .action(Action::Lose(Asset::Gold, 500))
        .action(Action::Lose(Asset::Item("Cake".into()), 1))
        .action(Action::Lose(Asset::Life, 3));
    let mut hero = Hero { coins: 60, ..Hero::default() };
    mugging.roll(&hero, &Context::new(), &mut rng()).accept(&mut hero, &[], &outfitter()).unwrap();
    assert_eq!(hero.coins, 0);
}

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use spoils::adventure::Plane;
use spoils::formats::forge::load_plane;
use spoils::{
    Code, Context, Diagnostic, Difficulty, Inventory, RewardRng, ShortfallCause, SourceKind,
};

use crate::{CARDS, corpus, read};

fn plane(path: &str) -> Plane {
    load_plane(corpus(path)).unwrap().compile(&*CARDS).unwrap()
}

static PUBLISHED: LazyLock<Plane> =
    LazyLock::new(|| plane("forge-res/adventure/Shandalar").deny_errors().unwrap());

#[test]
#[ignore = "needs SPOILS_CORPUS"]
fn every_enemy_pays_with_each_of_its_decks_at_each_difficulty() {
    let (plane, resolver) = (&*PUBLISHED, PUBLISHED.resolver());
    assert_eq!((plane.enemies().len(), resolver.difficulties().len()), (447, 4));
    let (mut gold, mut deckless) = (Vec::new(), BTreeSet::new());
    for &difficulty in resolver.difficulties() {
        let (mut player, mut rng) = (Inventory::new(), RewardRng::from_seed(1));
        let context = Context::new().difficulty(difficulty);
        let chain = |first| {
            std::iter::successors(Some(first), |it: &&spoils::adventure::Enemy| it.next.as_deref())
        };
        for enemy in plane.enemies().iter().flat_map(chain) {
            let mut grants = 0;
            for win_lead in (0..).step_by(3).take(enemy.decks().count().max(8)) {
                let fight = enemy.encounter(win_lead, Difficulty::NORMAL, &mut rng);
                let loot = fight.loot(&mut Inventory::new(), &context, &mut rng);
                for shortfall in loot.shortfalls() {
                    let player = Inventory::new();
                    let pool = fight
                        .rewards()
                        .pools(&player, &fight.context(&context))
                        .nth(shortfall.entry);
                    assert!(pool.unwrap().cards().is_empty(), "{}: {loot}", enemy.name);
                    if shortfall.cause != ShortfallCause::EmptyPool {
                        deckless.insert(enemy.name.as_str());
                    }
                }
                grants += player.apply(&loot, resolver).unwrap().received.len();
            }
            assert!(grants > 0 || enemy.rewards().is_empty(), "{} paid nothing", enemy.name);
        }
        assert!(player.gone(resolver).is_empty());
        gold.push(player.gold());
    }
    assert!(gold.is_sorted_by(|easier, harder| easier > harder), "{gold:?}");
    assert_eq!(Vec::from_iter(deckless), ["Plaguelord"], "the plane lacks that one deck");
}

#[test]
#[ignore = "needs SPOILS_CORPUS"]
fn every_shop_stocks_saves_and_sells_out_at_each_difficulty() {
    assert_eq!(PUBLISHED.shops().len(), 233);
    for &difficulty in PUBLISHED.resolver().difficulties() {
        let context = Context::new().difficulty(difficulty);
        for shop in PUBLISHED.shops() {
            let saved =
                serde_json::to_string(&shop.stock(7, &mut Inventory::new(), &context)).unwrap();
            let mut stock: spoils::Stock = serde_json::from_str(&saved).unwrap();
            assert!(!stock.slots().is_empty(), "{} is empty", shop.name);
            for shortfall in stock.shortfalls() {
                let player = Inventory::new();
                let pool = shop.rewards().pools(&player, &context).nth(shortfall.entry).unwrap();
                assert!(pool.cards().is_empty(), "{}: {shortfall}", shop.name);
            }
            let total = stock.slots().iter().map(|slot| slot.base_price).sum();
            let mut player = Inventory::new().with_gold(total);
            for slot in 0..stock.slots().len() {
                shop.buy(&mut stock, slot, &mut player).unwrap();
            }
            assert_eq!(player.gold(), 0, "{}", shop.name);
        }
    }
}

#[test]
#[ignore = "needs SPOILS_CORPUS"]
fn all_67_generated_decks_are_built_in_full() {
    let plans = PUBLISHED.enemies().iter().flat_map(|enemy| enemy.decks());
    let generated: Vec<_> = plans.filter(|plan| plan.is_generated()).collect();
    assert_eq!(generated.len(), 67);
    for plan in generated {
        let deck = plan.build(&mut RewardRng::from_seed(1));
        let size: u32 = deck.main.iter().map(|line| line.count).sum();
        assert!([60, 80].contains(&size) && plan.warnings().is_empty(), "{}: {size}", deck.name);
    }
}

/// Whether the files themselves show that what `fault` calls missing is missing.
fn is_truly_missing(fault: &Diagnostic, folder: &str) -> bool {
    let name = fault.message().split('`').nth(1).unwrap();
    let paths = |path: &str| [format!("{folder}/{path}"), format!("forge-excerpts/common/{path}")];
    let lacks_name = |list| {
        let file = paths(list).into_iter().find(|path| corpus(path).exists());
        file.is_none_or(|path| !read(&path).text().contains(&format!("\"{name}\"")))
    };
    match fault.code() {
        Code::UnknownItem => lacks_name("world/items.json"),
        Code::UnknownEnemy => lacks_name("world/enemies.json"),
        _ => !paths(name).iter().any(|path| corpus(path).exists()),
    }
}

#[test]
#[ignore = "needs SPOILS_CORPUS"]
fn the_excerpts_load_with_only_their_real_faults_reported() {
    use Code::{EmptyPool, Io, Pattern, Syntax, UnknownDeck, UnknownEnemy, UnknownItem};
    // A set that is newer than the cards, and an action written as `["setQuestFlag": ...]`.
    let in_common = [(Code::UnknownSet, 1), (EmptyPool, 1), (Syntax, 1)];
    for (name, own_faults, sizes) in [
        // Two `\b` with one backslash.
        ("Shandalar", vec![(Pattern, 2)], [0, 3, 2]),
        // 14 entries whose deck is missing, and three where "Elf" finds "itself".
        ("Shandalar Old Border", vec![(EmptyPool, 14), (Pattern, 3)], [2, 9, 0]),
        // `Legend` for `Legendary`, and "Legendary" finds "nonlegendary". The config bans all the
        // special cards of Vintage Masters, which come plain and as foils.
        (
            "Realm of Legends",
            vec![(Code::UnknownWord, 1), (Pattern, 1), (Code::BoosterSlot, 2)],
            [0, 7, 0],
        ),
    ] {
        let folder = format!("forge-excerpts/{name}");
        let plane = plane(&folder);
        let mut left = BTreeMap::from(in_common);
        for (code, count) in own_faults {
            *left.entry(code).or_default() += count;
        }
        for fault in plane.warnings() {
            match fault.code() {
                Io | UnknownDeck | UnknownEnemy | UnknownItem => {
                    assert!(is_truly_missing(fault, &folder), "{fault}")
                }
                code => *left.entry(code).or_default() -= 1,
            }
        }
        assert!(left.values().all(|&count| count == 0), "{name}: {left:?}");
        assert_eq!([plane.enemies().len(), plane.shops().len(), plane.quests().len()], sizes);

        let chests = plane.sources().iter().filter(|source| source.kind() == SourceKind::Chest);
        let roll = |chest: &spoils::RewardSource| {
            chest.table().roll(&mut Inventory::new(), &Context::new(), &mut RewardRng::from_seed(1))
        };
        let opened: Vec<_> = chests.map(roll).collect();
        assert_eq!((plane.maps().len(), opened.len()), (4, 12));
        assert!(opened.iter().all(|loot| !loot.is_empty() && loot.shortfalls().count() == 0));
    }
}

//! Rolls under a game's own rules: its filters, its variables and its packs.

use std::hint::black_box;

use rand::distr::weighted::WeightedIndex;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use spoils::{
    BoosterKind, BoosterLayout, BoosterSheet, Card, CardSet, Colors, Config, Context, Inputs,
    Inventory, Item, Loot, MemoryDatabase, PlayerTable, Printing, Rarity, Resolver, RewardRng,
    RewardSpec, RewardTable, Variable,
};

use crate::data::Data;
use crate::floor::floor;
use crate::heap;
use crate::report::{self, Target, count};
use crate::rolling::roll;
use crate::timing::{CALLS, per_call, per_call_of, sprint};

const CARDS: u32 = 30_000;
const WEAPONS: u32 = 500;
const AFFIXES: u32 = 500;

fn compile(resolver: &Resolver, entries: &str) -> RewardTable {
    resolver.compile(&spoils::parse(entries).unwrap()).unwrap()
}

pub fn compile_for_player(resolver: &Resolver, entries: &str) -> PlayerTable {
    resolver.compile_for_player(&spoils::parse(entries).unwrap()).unwrap()
}

/// The cookbook's banner.
pub fn banner_table() -> PlayerTable {
    let config = Config::from_json(include_str!("../../data/cookbook/banner/config.json")).unwrap();
    let resolver = Resolver::builder().config(config).build(&MemoryDatabase::new()).unwrap();
    compile_for_player(&resolver, include_str!("../../data/cookbook/banner/rewards.json"))
}

pub fn vocabulary(_: &Data) {
    let card = |number: u32| {
        let tags =
            [["fire", "frost"][number as usize % 2], ["cursed", "a", "b"][number as usize % 3]];
        let card = Card::new(format!("Card {number}")).tags(tags);
        card.stat("level", number % 50).stat("drop", 1 + number % 100)
    };
    let cards: MemoryDatabase = (0..CARDS).map(card).collect();
    let resolver = Resolver::builder().variable("level", Variable::new(20)).build(&cards).unwrap();
    let filter =
        r#"{"tags": ["fire"], "stats": {"level": {"min": 2}}, "not": {"tags": ["cursed"]}}"#;
    let bound = r#"{"stats": {"level": {"max": "level + 2"}}}"#;
    let [plain, filtered, weighted, bounded] =
        ["{}", filter, r#"{"weightBy": "drop"}"#, bound].map(|entry| compile(&resolver, entry));
    let entries = (0..CARDS).map(|number| RewardSpec::gold(1).weight(1 + number % 100));
    let one_of = resolver.compile(&[RewardSpec::one_of(entries)]).unwrap();

    let mut inputs = resolver.inputs();
    inputs.set("level", 20).unwrap();
    let times = sprint([
        &mut per_call(roll(&plain)),
        &mut per_call(roll(&filtered)),
        &mut per_call(roll(&one_of)),
        &mut per_call(roll(&weighted)),
        &mut per_call(roll_with(&bounded, &inputs)),
    ]);
    let [plain, filtered_time, one_of, weighted_time, bounded_time] = times;
    let plain = ("one card", plain);
    let work = |rule: &str| format!("A card of {} {rule}", count(CARDS as usize));
    report::times(&work("by `tags`, `stats` and `not`"), filtered_time, plain, Target::AtMost(1.1));
    report::times(
        &work("by `weightBy`"),
        weighted_time,
        ("a `oneOf`", one_of),
        Target::AtMost(1.1),
    );
    report::times(
        &work("under a bound that reads a variable"),
        bounded_time,
        plain,
        Target::AtMost(5.0),
    );
    let all = [filtered, weighted, bounded];
    report_allocations(all.iter().map(|it| warm_allocations(roll_with(it, &inputs))).sum());
}

pub fn banner(_: &Data) {
    let table = banner_table();
    let mut player = Inventory::new();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut banner = black_box(Banner::default());
    let [ours, by_hand] = sprint([
        &mut per_call(roll_for(&table, &mut player)),
        &mut per_call(|| banner.pull(&mut rng)),
    ]);
    report::times(
        "A pull of the banner",
        ours,
        ("the same rule in Rust", by_hand),
        Target::AtMost(4.0),
    );
    report_allocations(warm_allocations(roll_for(&table, &mut player)));
}

/// The banner, as a game would write it without this crate.
#[derive(Default)]
struct Banner {
    misses: u32,
    is_owed: bool,
}

impl Banner {
    fn pull(&mut self, rng: &mut ChaCha8Rng) -> Option<&'static str> {
        let chance = 0.006 + 0.06 * f64::from(self.misses.saturating_sub(72));
        if rng.random::<f64>() >= chance {
            self.misses += 1;
            return None;
        }
        self.misses = 0;
        self.is_owed = !self.is_owed && rng.random();
        Some(if self.is_owed { "Standard" } else { "Featured" })
    }
}

pub fn item(_: &Data) {
    let weapon = |it: u32| Item::new(format!("Weapon {it}")).tags(["weapon"]).stat("base", it);
    let affix = |it: u32| Item::new(format!("Affix {it}")).tags(["affix"]);
    let items = (0..WEAPONS).map(weapon).chain((0..AFFIXES).map(affix));
    let resolver = Resolver::builder().items(items).build(&MemoryDatabase::new()).unwrap();
    let table = compile(
        &resolver,
        r#"{"type": "item", "tags": ["weapon"], "variants": {"none": 70, "magic": 25, "rare": 5},
            "with": {"damage": "item.base + 1d6"}, "parts": [{"type": "item", "tags": ["affix"], "count": 2}]}"#,
    );
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let (bases, affixes) = black_box((Vec::from_iter(0..WEAPONS), Vec::from_iter(0..AFFIXES)));
    let variants = WeightedIndex::new([70_u32, 25, 5]).unwrap();
    let mut by_hand = || {
        let weapon = rng.random_range(0..bases.len());
        let variant = rng.sample(&variants);
        let damage = bases[weapon] + rng.random_range(1..=6);
        (weapon, variant, damage, [(); 2].map(|()| affixes[rng.random_range(0..affixes.len())]))
    };
    let [ours, by_hand] = sprint([&mut per_call(roll(&table)), &mut per_call(&mut by_hand)]);
    let work = "An item with a variant, a number and two parts";
    report::times(work, ours, ("the same in Rust", by_hand), Target::AtMost(5.0));
    report_allocations(warm_allocations(roll(&table)));
}

pub fn pack(_: &Data) {
    use Rarity::{BasicLand, Common, MythicRare, Rare, Uncommon};
    let colors: Vec<Colors> = Colors::ALL.iter().collect();
    let mut cards = MemoryDatabase::new();
    for (rarity, size) in
        [(Common, 101), (Uncommon, 80), (Rare, 53), (MythicRare, 15), (BasicLand, 5)]
    {
        for number in 0..size {
            let color = if number < size * 9 / 10 { colors[number % 5] } else { Colors::COLORLESS };
            let card = Card::new(format!("{rarity} {number}")).colors(color);
            cards.insert(card.printing(Printing::new("SET", rarity.clone())));
        }
    }
    let sheet = |rarity: &str| BoosterSheet::new().rarity(rarity, 2);
    let layout = |weight, commons| {
        let layout = BoosterLayout::new(weight).slot(commons, "common").slot(3, "uncommon");
        layout.slot(1, "rare").slot(1, "land").slot(10 - commons, "foil")
    };
    let kind = BoosterKind::new()
        .sheet("common", sheet("common").balance_colors())
        .sheet("uncommon", sheet("uncommon"))
        .sheet("rare", sheet("rare").rarity("mythicrare", 1))
        .sheet("land", sheet("basicland"))
        .sheet("foil", sheet("common").rarity("rare", 1).variant("foil"))
        .layout(layout(2, 10))
        .layout(layout(1, 9));
    cards.insert_set(CardSet::new("SET").booster_kind("default", kind));
    let table = compile(&Resolver::new(&cards), r#"{"type": "cardPackShop"}"#);
    let [floor, ours] = sprint([&mut floor(100), &mut per_call_of(CALLS / 10, roll(&table))]);
    report::times("A pack of 15 with colour balance", ours, ("floor", floor), Target::AtMost(60.0));
    report_allocations(warm_allocations(roll(&table)));
}

fn roll_with<'a>(table: &'a RewardTable, inputs: &'a Inputs) -> impl FnMut() + 'a {
    let context = black_box(Context::new().inputs(inputs));
    let mut rng = black_box(RewardRng::from_seed(1));
    let mut loot = Loot::new();
    move || {
        table.roll_into(&context, &mut rng, &mut loot);
        black_box(&loot);
    }
}

fn roll_for<'a>(table: &'a PlayerTable, player: &'a mut Inventory) -> impl FnMut() + 'a {
    let (context, mut rng, mut loot) =
        black_box((Context::new(), RewardRng::from_seed(1), Loot::new()));
    move || {
        table.roll_into(player, &context, &mut rng, &mut loot);
        black_box(&loot);
    }
}

fn warm_allocations(mut roll: impl FnMut()) -> usize {
    (0..CALLS).for_each(|_| roll());
    heap::allocations(|| (0..CALLS).for_each(|_| roll()))
}

fn report_allocations(allocations: usize) {
    report::amount("Allocations in those rolls", &count(allocations), "0", allocations == 0);
}

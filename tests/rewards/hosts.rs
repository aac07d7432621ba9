//! Fitting into a game: its structs, threads, generators and saves.

use rand::Rng;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;
use serde::{Deserialize, Serialize};
use spoils::{
    Card, CardDatabase, CardId, Context, Inputs, Inventory, Loot, Memory, OwnedLoot, PlayerTable,
    PreparedDeck, Rand, RandomSource, Resolver, RewardRng, RewardSpec, RewardTable,
};

use crate::support::{self, compile, compile_for_player, roll, rolls_for};
use crate::{distinct, library};

const MIXED: &str = r#"[
    {"type": "gold", "addMaxCount": 50}, {"count": 2, "unique": true}, {"count": 2, "maxOwned": 1},
    {"type": "item", "itemNames": ["Red Cap", "Oak Shield", "Lost Sock"]},
    {"type": "cardPackShop", "probability": 0.5},
    {"type": "oneOf", "count": 2, "unique": true, "entries": [{"type": "life"}, {"type": "shards"}, {}]}
]"#;

fn mixed() -> PlayerTable {
    compile_for_player(&support::resolver(), MIXED)
}

#[test]
fn threads_share_a_resolver_and_its_tables() {
    fn shareable<T: Send + Sync + Clone + 'static>() {}
    shareable::<(Resolver, RewardTable, PlayerTable, Loot, OwnedLoot, PreparedDeck, RewardSpec)>();
    shareable::<(RewardRng, Memory, Inputs, spoils::Error)>();

    let resolver = support::resolver();
    let twenty = |table: PlayerTable| rolls_for(&table, &mut Inventory::new(), &Context::new(), 20);
    let spawn = |resolver: Resolver| {
        std::thread::spawn(move || twenty(compile_for_player(&resolver, MIXED)))
    };
    for thread in [resolver.clone(), resolver.clone(), resolver].map(spawn) {
        assert_eq!(thread.join().unwrap(), twenty(mixed()));
    }
}

#[test]
fn a_reused_buffer_keeps_nothing_of_earlier_rolls_or_resolvers() {
    let tables =
        [mixed(), compile_for_player(&library::resolver(), r#"{"count": 3, "maxOwned": 1}"#)];
    let (mut fresh, mut reusing) = (RewardRng::from_seed(3), RewardRng::from_seed(3));
    let (mut loot, mut player) = (Loot::new(), Inventory::new());
    for table in [0, 0, 1, 1, 0].repeat(10).into_iter().map(|which| &tables[which]) {
        table.roll_into(&mut player, &Context::new(), &mut reusing, &mut loot);
        assert_eq!(loot, table.roll(&mut player, &Context::new(), &mut fresh));
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Enemy {
    life: u32,
    rewards: Vec<RewardSpec>,
}

#[test]
fn entries_sit_inside_a_hosts_own_serde_struct() {
    let enemy: Enemy =
        serde_json::from_str(&format!(r#"{{"life": 9, "rewards": {MIXED}}}"#)).unwrap();
    assert_eq!(enemy, Enemy { life: 9, rewards: spoils::parse(MIXED).unwrap() });
    assert_eq!(
        serde_json::from_str::<Enemy>(&serde_json::to_string(&enemy).unwrap()).unwrap(),
        enemy
    );
}

#[test]
fn errors_and_warnings_come_through_serde_too() {
    let read =
        |entry| serde_json::from_str::<Enemy>(&format!("{{\"life\": 9,\n\"rewards\": [{entry}]}}"));
    let error = read(r#"{"cuont": 1}"#).unwrap_err();
    assert!(error.line() == 2 && error.to_string().contains("did you mean `count`?"), "{error}");
    let enemy = read(r#"{"Type": "gold", "colors": "red"}"#).unwrap();
    let table = support::resolver().compile(&enemy.rewards).unwrap();
    assert_eq!(support::codes(table.warnings()), [spoils::Code::UnusedField]);
}

#[test]
fn a_grant_gives_back_the_hosts_own_id() {
    struct Spells(Vec<(u64, String)>);
    impl CardDatabase for Spells {
        fn for_each_card(&self, visit: &mut dyn FnMut(&Card<'_>)) {
            self.0.iter().for_each(|(id, name)| visit(&Card::new(name).id(CardId::new(*id))));
        }
    }
    let resolver = Resolver::new(&Spells(vec![(u64::MAX, "Zap".into()), (7, "Mend".into())]));
    let loot = roll(&compile(&resolver, r#"{"count": 20}"#));
    let won = distinct(loot.cards().map(|card| (card.id().get(), card.name())));
    assert_eq!(won, [(7, "Mend"), (u64::MAX, "Zap")]);
}

#[test]
fn a_rand_generator_drives_a_roll_through_the_adapter_or_a_closure() {
    let (table, mut player, context) = (mixed(), Inventory::new(), Context::new());
    let chacha = || ChaCha8Rng::from_seed(std::array::from_fn(|byte| u8::from(byte == 0) * 42));
    let expected = table.roll(&mut player, &context, &mut RewardRng::from_seed(42));
    assert_eq!(table.roll(&mut player, &context, &mut Rand(chacha())), expected);
    assert_eq!(table.roll(&mut player, &context, &mut Rand(&mut chacha())), expected);
    let mut own = chacha();
    assert_eq!(table.roll(&mut player, &context, &mut || own.next_u32()), expected);
    let erased: &mut dyn RandomSource = &mut RewardRng::from_seed(42);
    assert_eq!(table.roll(&mut player, &context, erased), expected);
}

#[test]
fn a_generator_that_is_stuck_still_ends_its_roll() {
    for (word, gold) in [(0, 1), (u32::MAX, 51)] {
        assert_eq!(mixed().roll(&mut Inventory::new(), &Context::new(), &mut || word).gold(), gold);
    }
}

#[test]
fn a_saved_generator_goes_on_from_any_position() {
    let mut rng = RewardRng::stream(7, "shop");
    for _ in 0..140 {
        let mut restored: RewardRng = serde_json::from_value(serde_json::json!(rng)).unwrap();
        assert_eq!(restored, rng);
        assert_eq!(restored.next_word(), rng.next_word());
    }
}

#[test]
fn a_damaged_or_newer_saved_generator_is_refused() {
    let saved = serde_json::to_string(&RewardRng::from_seed(0)).unwrap();
    for (from, to, reason) in
        [(":1,", ":2,", "version 2"), ("00", "", "64 hex"), ("00", "zz", "64 hex")]
    {
        let error = serde_json::from_str::<RewardRng>(&saved.replacen(from, to, 1)).unwrap_err();
        assert!(error.to_string().contains(reason), "{error}");
    }
}

#[test]
fn streams_differ_by_seed_and_by_name() {
    let streams = [(1, ""), (1, "a"), (1, "A"), (1, "a\0"), (2, "a")];
    let generators = streams.map(|(seed, name)| RewardRng::stream(seed, name));
    let all = generators.into_iter().chain([RewardRng::from_seed(1)]);
    assert_eq!(distinct(all.map(|mut rng| rng.next_word())).len(), 6);
}

#[test]
fn owned_loot_is_saved_by_name_and_finds_its_printing_again() {
    let resolver = library::resolver();
    let loot = roll(&compile(
        &resolver,
        r#"{"cardName": "Steam Bolt", "editions": "CCC", "rarity": "R"}"#,
    ));
    let saved = serde_json::to_string(&loot.to_owned_loot()).unwrap();
    let card = r#"{"type":"card","name":"Steam Bolt","set":"CCC","rarity":"rare","number":"1"}"#;
    assert_eq!(saved, format!(r#"{{"version":3,"grants":[{card}],"shortfalls":[]}}"#));
    let restored: OwnedLoot = serde_json::from_str(&saved).unwrap();
    let [spoils::OwnedGrant::Card(card)] = Vec::from_iter(&restored)[..] else {
        panic!("{restored}")
    };
    assert_eq!(resolver.card(&card.request()), loot.cards().next());
}

//! How costs grow with ten times the data.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::json;
use spoils::adventure::Plane;
use spoils::analysis::{CheckOptions, check_plane};
use spoils::{CardFilter, Inventory, Resolver, RewardSpec};

use crate::copies::{ten_times_the_cards, ten_times_the_plane};
use crate::data::{Data, cards_of, plane_of, unrestricted_plane};
use crate::heap;
use crate::report::{self, Target, megabytes};
use crate::rolling::roll;
use crate::timing::{per_call, race, seconds, sprint, timed};

const ROUNDS: usize = 5;
const LINEAR: Target = Target::AtMost(12.0);

/// The best figures of one folder of cards.
struct Costs {
    load: f64,
    index: f64,
    /// This indexes too.
    compile: f64,
    bytes: f64,
}

pub fn cards(data: &Data) {
    let larger = ten_times_the_cards(&data.res);
    let [mut one, mut ten] =
        [(); 2].map(|()| Costs { load: f64::MAX, index: f64::MAX, compile: f64::MAX, bytes: 0.0 });
    let mut measure_both =
        || [one.measure(data, &data.res, 1), ten.measure(data, larger.path(), 10)];
    (1..ROUNDS).for_each(|_| drop(measure_both()));
    let any_card = [RewardSpec::card(CardFilter::new())];
    let tables = measure_both().map(|plane| plane.resolver().compile(&any_card).unwrap());
    let [one_roll, ten_roll] =
        sprint([&mut per_call(roll(&tables[0])), &mut per_call(roll(&tables[1]))]);

    let work = |what| format!("Ten times the cards: {what}");
    let [one_load, ten_load] = [&one, &ten].map(|costs| costs.load + costs.index);
    report::times(&work("loading and indexing"), ten_load, ("once", one_load), LINEAR);
    let [one_plane, ten_plane] = [&one, &ten].map(|costs| costs.compile - costs.index);
    report::times(&work("compiling the plane"), ten_plane, ("once", one_plane), LINEAR);
    report::compare(&work("heap"), ten.bytes, ("once", one.bytes), LINEAR, megabytes);
    report::times(&work("one card of all"), ten_roll, ("once", one_roll), Target::AtMost(2.0));
}

impl Costs {
    fn measure(&mut self, data: &Data, res: &Path, copies: usize) -> Plane {
        let ((cards, plane), bytes) = heap::retained(|| {
            let (cards, load) = timed(|| cards_of(res));
            self.load = self.load.min(load);
            self.index = self.index.min(seconds(|| Resolver::new(&cards)));
            let (plane, compile) = timed(|| unrestricted_plane(&data.res).compile(&cards).unwrap());
            self.compile = self.compile.min(compile);
            (cards, plane)
        });
        assert_eq!(cards.cards().len(), copies * data.cards.cards().len());
        self.bytes = bytes;
        plane
    }
}

/// The index costs the same under either plane, which would flatter the ratios, so it is taken off.
pub fn plane(data: &Data) {
    let larger = ten_times_the_plane(&data.res);
    let check = |res: &Path| {
        let plane = plane_of(res).compile(&data.cards).unwrap();
        (check_plane(&plane, &CheckOptions::default()), plane)
    };
    let index = || Resolver::new(&data.cards);
    let [one, ten, indexing] = race(
        ROUNDS,
        [
            &mut || seconds(|| check(&data.res)),
            &mut || seconds(|| check(larger.path())),
            &mut || seconds(index),
        ],
    );
    let work = |what| format!("Ten times the plane: {what}");
    report::times(&work("loading and checking"), ten - indexing, ("once", one - indexing), LINEAR);

    let (_, index_bytes) = heap::retained(index);
    let [(one_size, one), (ten_size, ten)] = [&data.res, larger.path()].map(|res| {
        let ((_, plane), bytes) = heap::peak(|| check(res));
        let decks = plane.enemies().iter().flat_map(|enemy| enemy.decks()).count();
        ([plane.sources().len(), decks], bytes - index_bytes)
    });
    assert_eq!(ten_size, one_size.map(|count| 10 * count));
    report::compare(&work("peak heap"), ten, ("once", one), LINEAR, megabytes);
}

/// A save of `cards` different cards, with a tenth as many items and custom amounts.
fn saved_inventory(cards: usize) -> String {
    let stack = |number| {
        let card = json!({"name": format!("Card {number}"), "set": "OLD", "rarity": "rare", "number": "1"});
        json!({"card": card, "copies": 4})
    };
    let amounts: BTreeMap<_, _> =
        (0..cards / 10).map(|number| (format!("Thing {number}"), 1)).collect();
    let mut save = json!(Inventory::new());
    save["cards"] = (0..cards).map(stack).collect();
    save["items"] = json!(amounts);
    save["custom"] = json!(amounts);
    save.to_string()
}

pub fn inventory(_: &Data) {
    const CARDS: usize = 5_000;
    let [small, large] = [CARDS, 10 * CARDS].map(saved_inventory);
    let load = |save: &str| serde_json::from_str::<Inventory>(save).unwrap();
    assert_eq!(load(&large).cards().count(), 10 * CARDS);
    let [one, ten] =
        race(ROUNDS, [&mut || seconds(|| load(&small)), &mut || seconds(|| load(&large))]);
    report::times("Ten times the inventory: loading a save", ten, ("once", one), LINEAR);
}

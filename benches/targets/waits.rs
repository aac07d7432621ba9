//! Odds over many rolls: the banner's, and how they grow. `benches/peers.py` adds other solvers.

use spoils::analysis::{Goal, Wait};
use spoils::{Context, Inventory, MemoryDatabase, PlayerTable, Resolver, Variable};

use crate::data::Data;
use crate::heap;
use crate::report::{self, Target};
use crate::rules::{banner_table, compile_for_player};
use crate::timing::{race, seconds};

fn exactly(table: &PlayerTable, what: &str, amount: u64) -> Wait {
    let wait =
        table.until(&Goal::get(what).amount(amount), &Inventory::new(), &Context::new()).unwrap();
    assert_eq!(wait.simulation, None);
    wait
}

pub fn banner(_: &Data) {
    let table = banner_table();
    let [time] = race(200, [&mut || seconds(|| exactly(&table, "Featured", 7))]);
    report::alone("`until` for seven featured items, whole curve", time);
}

/// A chance that rises over `steps` misses, beside a count of wins up to `wins` that it reads too.
fn rising(steps: i64, wins: i64) -> PlayerTable {
    let resolver = Resolver::builder()
        .variable("misses", Variable::new(0).within(0..=steps))
        .variable("wins", Variable::new(0).within(0..=wins));
    let entries = format!(
        r#"{{"type": "firstOf", "entries": [
            {{"type": "gold", "probability": "(1 + wins / {wins}) * misses / {steps} / 20",
              "set": {{"misses": 0, "wins": "if(wins == {wins}, 0, wins + 1)"}}}},
            {{"type": "oneOf", "set": {{"misses": "misses + 1"}}, "entries": [
                {{"type": "nothing"}}, {{"type": "nothing", "set": {{"wins": "wins + 1"}}}}]}}]}}"#
    );
    compile_for_player(&resolver.build(&MemoryDatabase::new()).unwrap(), &entries)
}

pub fn tenfold(_: &Data) {
    let [small, large] = [9, 99].map(|wins| rising(99, wins));
    grows(
        "Ten times the states (10,000)",
        || exactly(&small, "gold", 3),
        || exactly(&large, "gold", 3),
    );
    let banner = banner_table();
    let featured = |amount| exactly(&banner, "Featured", amount);
    grows("Ten times the rolls (70 featured items)", || featured(7), || featured(70));
}

fn grows(work: &str, once: impl Fn() -> Wait, tenfold: impl Fn() -> Wait) {
    let [one, ten] = race(5, [&mut || seconds(&once), &mut || seconds(&tenfold)]);
    report::times(&format!("{work}: `until`"), ten, ("once", one), Target::None);
    let [one, ten] = [heap::peak(once).1, heap::peak(tenfold).1];
    report::compare(
        &format!("{work}: peak heap"),
        ten,
        ("once", one),
        Target::None,
        report::megabytes,
    );
}

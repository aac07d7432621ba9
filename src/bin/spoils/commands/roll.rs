//! `spoils roll`: what rewards pay, from a seed.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};

use serde::Serialize;
use spoils::{CardRef, Grant, Loot, OwnedGrant, OwnedShortfall, PityCounters, RewardRng};

use crate::args::Roll;
use crate::failure::Failure;
use crate::input::Subject;
use crate::output::{self, Align, BOLD, Columns, DIM, DOUBTFUL, PLAIN};

#[derive(Serialize)]
struct Line {
    grants: Vec<OwnedGrant>,
    shortfalls: Vec<OwnedShortfall>,
}

pub fn run(args: &Roll, out: &mut dyn Write) -> Result<(), Failure> {
    let subject = Subject::load(&args.target, &args.inputs)?;
    let seed = args.seed.unwrap_or_else(|| {
        let seed = RandomState::new().hash_one(()) % 1_000_000_000;
        output::note(&format!("rolling with --seed {seed}"));
        seed
    });
    let mut rng = RewardRng::from_seed(seed);
    let mut counters = PityCounters::new();
    let mut loot = Loot::new();
    for roll in 1..=args.times {
        let deck = subject.pick_deck(&mut rng);
        let mut context = subject.circumstances.context().pity(&mut counters);
        if let Some(deck) = &deck {
            context = context.enemy_deck(deck);
        }
        subject.table.roll_into(&context, &mut rng, &mut loot);
        if args.json {
            let owned = loot.to_owned_loot();
            output::json::line(out, &Line { grants: owned.grants, shortfalls: owned.shortfalls })?;
        } else {
            writeln!(out, "{BOLD}roll {roll}{BOLD:#}")?;
            show(&loot, out)?;
        }
    }
    subject.verdict()
}

fn show(loot: &Loot, out: &mut dyn Write) -> io::Result<()> {
    let mut columns = Columns::new([Align::Left; 4]);
    for grant in loot {
        match grant {
            Grant::Gold(amount) => columns.row(PLAIN, ["gold", &amount.to_string(), "", ""]),
            Grant::Life(amount) => columns.row(PLAIN, ["life", &amount.to_string(), "", ""]),
            Grant::Shards(amount) => columns.row(PLAIN, ["shards", &amount.to_string(), "", ""]),
            Grant::Custom { name, amount } => {
                columns.row(PLAIN, [name, &amount.to_string(), "", ""])
            }
            Grant::Item(name) => columns.row(PLAIN, ["item", name, "", ""]),
            Grant::Card(card) => card_row(&mut columns, "card", card),
            Grant::CardPack(pack) | Grant::Deck(pack) => {
                let kind = if matches!(grant, Grant::Deck(_)) { "deck" } else { "pack" };
                columns.row(BOLD, [kind, pack.name(), "", ""]);
                for copies in pack.cards().collect::<Vec<_>>().chunk_by(PartialEq::eq) {
                    card_row(&mut columns, &format!("{:>4}", copies.len()), copies[0]);
                }
            }
            other => columns.row(PLAIN, ["", &other.to_string(), "", ""]),
        }
    }
    if loot.is_empty() {
        columns.row(DIM, ["nothing", "", "", ""]);
    }
    columns.write(out)?;
    for shortfall in loot.shortfalls() {
        writeln!(out, "  {DOUBTFUL}{shortfall}{DOUBTFUL:#}")?;
    }
    Ok(())
}

fn card_row(columns: &mut Columns<4>, label: &str, card: CardRef<'_>) {
    columns.row(
        output::rarity_style(card.rarity()),
        [label, card.name(), card.set(), card.rarity().as_str()],
    );
}

//! `spoils roll`: what rewards pay, from a seed.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};

use serde::Serialize;
use spoils::{
    CardRef, Grant, Inventory, Loot, OwnedGrant, OwnedShortfall, Refusal, Resolver, RewardRng,
};

use crate::args::Roll;
use crate::failure::Failure;
use crate::input::{Subject, variable_values};
use crate::output::{self, Align, BOLD, Columns, DIM, DOUBTFUL, Object, PLAIN};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct LineGrant<'a> {
    #[serde(flatten)]
    grant: OwnedGrant,
    #[serde(skip_serializing_if = "Option::is_none")]
    instead_of: Option<&'a str>,
}

/// What it is, its name or amount, its set, its rarity, and remarks.
type Rows = Columns<5>;

pub fn run(args: &Roll, out: &mut dyn Write) -> Result<(), Failure> {
    let subject = Subject::load(&args.target, &args.inputs)?;
    let seed = args.seed.unwrap_or_else(|| {
        let seed = RandomState::new().hash_one(()) % 1_000_000_000;
        output::note(&format!("rolling with --seed {seed}"));
        seed
    });
    let mut rng = RewardRng::from_seed(seed);
    let mut player = subject.circumstances.player.clone();
    let mut loot = Loot::new();
    let mut variables = variable_values(&player, &subject.resolver);
    for roll in 1..=args.times {
        let deck = subject.place.pick_deck(&mut rng);
        let context = subject.circumstances.context();
        let context = deck.as_ref().map_or(context, |deck| context.enemy_deck(deck));
        subject.table.roll_into(&mut player, &context, &mut rng, &mut loot);
        if args.keep {
            keep(&loot, &mut player, &subject.resolver)
                .map_err(|it| Failure::Usage(it.to_string()))?;
        }
        let before = std::mem::replace(&mut variables, variable_values(&player, &subject.resolver));
        if args.json {
            line(&loot, &variables).write(out)?;
        } else {
            writeln!(out, "{BOLD}roll {roll}{BOLD:#}")?;
            let changed = variables.iter().filter(|(name, value)| before[*name] != **value);
            show(&loot, changed.map(|(name, value)| format!("{name} = {value}")).collect(), out)?;
        }
    }
    subject.verdict()
}

fn keep(loot: &Loot, player: &mut Inventory, resolver: &Resolver) -> Result<(), Refusal> {
    player.apply(loot, resolver)?;
    while let Some(last) = player.packs().len().checked_sub(1) {
        player.open_pack(last)?;
    }
    Ok(())
}

fn line(loot: &Loot, variables: &BTreeMap<&str, i64>) -> Object {
    let grants = loot.iter().enumerate().map(|(position, grant)| LineGrant {
        grant: grant.into(),
        instead_of: loot.instead_of(position),
    });
    Object::new()
        .with("grants", Vec::from_iter(grants))
        .with("shortfalls", Vec::from_iter(loot.shortfalls().map(OwnedShortfall::from)))
        .with_some("variables", Some(variables).filter(|variables| !variables.is_empty()))
}

fn show(loot: &Loot, changes: Vec<String>, out: &mut dyn Write) -> io::Result<()> {
    let mut rows = Rows::new([Align::Left; 5]);
    for (position, grant) in loot.iter().enumerate() {
        add_grant(&mut rows, grant, loot.instead_of(position));
    }
    if loot.is_empty() {
        rows.row(DIM, ["nothing", "", "", "", ""]);
    }
    rows.write(out)?;
    for shortfall in loot.shortfalls() {
        writeln!(out, "  {DOUBTFUL}{shortfall}{DOUBTFUL:#}")?;
    }
    if !changes.is_empty() {
        writeln!(out, "  {DIM}{}{DIM:#}", changes.join(", "))?;
    }
    Ok(())
}

fn add_grant(rows: &mut Rows, grant: Grant<'_>, instead_of: Option<&str>) {
    let instead = remarks(None, instead_of);
    let mut amount =
        |what, amount: u64| rows.row(PLAIN, [what, &amount.to_string(), "", "", &instead]);
    match grant {
        Grant::Gold(gold) => amount("gold", gold),
        Grant::Life(life) => amount("life", life),
        Grant::Shards(shards) => amount("shards", shards),
        Grant::Custom { name, amount: count } => amount(name, count),
        Grant::Item { item, count } => {
            let rarity = output::item_rarity(item);
            let remarks = remarks(item.variant(), instead_of);
            let label = if count == 1 { "item".to_owned() } else { format!("{count} items") };
            let cells = [&label, item.name(), "", rarity.unwrap_or_default(), &remarks];
            rows.row(output::rarity_style(item.rarity()), cells);
        }
        Grant::Card(card) => add_card(rows, "card", card, instead_of),
        Grant::CardPack(pack) | Grant::Deck(pack) => {
            let kind = if matches!(grant, Grant::Deck(_)) { "deck" } else { "pack" };
            rows.row(BOLD, [kind, pack.name(), "", "", &instead]);
            for copies in pack.cards().collect::<Vec<_>>().chunk_by(PartialEq::eq) {
                add_card(rows, &format!("{:>4}", copies.len()), copies[0], None);
            }
        }
        other => rows.row(PLAIN, ["", &other.to_string(), "", "", &instead]),
    }
}

fn add_card(rows: &mut Rows, label: &str, card: CardRef<'_>, instead_of: Option<&str>) {
    let remarks = remarks(card.variant(), instead_of);
    let cells = [label, card.name(), card.set(), card.rarity_name(), &remarks];
    rows.row(output::rarity_style(card.rarity()), cells);
}

fn remarks(variant: Option<&str>, instead_of: Option<&str>) -> String {
    let instead = instead_of.map(|name| format!("instead of {name}"));
    Vec::from_iter(variant.map(str::to_owned).into_iter().chain(instead)).join(", ")
}

//! `spoils roll`: what rewards pay, from a seed.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};

use serde::Serialize;
use spoils::analysis::Branch;
use spoils::{
    CardRef, Grant, Inventory, ItemRef, Loot, OwnedGrant, OwnedShortfall, Refusal, Resolver,
    RewardRng,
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
    #[serde(flatten)]
    bundle: Option<Bundle>,
}

/// The outermost entry that paid a grant, and the unit of its amount.
#[derive(Serialize)]
struct Bundle {
    entry: usize,
    unit: usize,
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
    let branches = subject.table.branches(&player, &subject.circumstances.context());
    let has_bundles = Vec::from_iter(branches.iter().map(has_bundles));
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
            line(&loot, &has_bundles, &variables).write(out)?;
        } else {
            writeln!(out, "{BOLD}roll {roll}{BOLD:#}")?;
            let changed = variables.iter().filter(|(name, value)| before[*name] != **value);
            show(
                &loot,
                &has_bundles,
                changed.map(|(name, value)| format!("{name} = {value}")).collect(),
                out,
            )?;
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

/// Whether the entry holds others and may pay them more than once, so that its units are worth telling.
fn has_bundles(branch: &Branch<'_>) -> bool {
    let is_once =
        branch.written().is_some_and(|it| it.count.is_none() && it.add_max_count.is_none());
    matches!(branch.entry_type(), "oneOf" | "firstOf" | "group" | "table") && !is_once
}

fn line(loot: &Loot, has_bundles: &[bool], variables: &BTreeMap<&str, i64>) -> Object {
    let grants = loot.with_entries().enumerate().map(|(position, (entry, grant))| LineGrant {
        grant: grant.into(),
        instead_of: loot.instead_of(position),
        bundle: loot
            .unit(position)
            .filter(|_| has_bundles[entry])
            .map(|unit| Bundle { entry, unit }),
    });
    Object::new()
        .with("grants", Vec::from_iter(grants))
        .with("shortfalls", Vec::from_iter(loot.shortfalls().map(OwnedShortfall::from)))
        .with_some("variables", Some(variables).filter(|variables| !variables.is_empty()))
}

fn show(
    loot: &Loot,
    has_bundles: &[bool],
    changes: Vec<String>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut rows = Rows::new([Align::Left; 5]);
    let units = Vec::from_iter(loot.with_entries().enumerate().map(|(position, (entry, _))| {
        loot.unit(position).filter(|_| has_bundles[entry]).map(|unit| (entry, unit))
    }));
    // Units are worth telling only where one has several grants.
    let has_large_unit = units.windows(2).any(|pair| pair[0].is_some() && pair[0] == pair[1]);
    for (position, grant) in loot.iter().enumerate() {
        if has_large_unit && position > 0 && units[position] != units[position - 1] {
            rows.row(PLAIN, [""; 5]);
        }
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
        Grant::Item { item, count } => add_item(rows, "", (item, count), instead_of),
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

/// Adds the item, and under it its parts, each further in than `indent`.
fn add_item(
    rows: &mut Rows,
    indent: &str,
    (item, count): (ItemRef<'_>, u64),
    instead_of: Option<&str>,
) {
    let noun = if indent.is_empty() { "item" } else { "part" };
    let label =
        if count == 1 { format!("{indent}{noun}") } else { format!("{indent}{count} {noun}s") };
    let numbers = item.numbers().map(|(name, value)| format!("{name} {value}"));
    let details =
        Vec::from_iter(item.variant().map(str::to_owned).into_iter().chain(numbers)).join(", ");
    let remarks = remarks(Some(details.as_str()).filter(|it| !it.is_empty()), instead_of);
    let rarity = output::item_rarity(item).unwrap_or_default();
    rows.row(output::rarity_style(item.rarity()), [&label, item.name(), "", rarity, &remarks]);
    item.parts().for_each(|part| add_item(rows, &format!("{indent}  "), part, None));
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

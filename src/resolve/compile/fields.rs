//! Judging the fields that all entries share.

use crate::diagnostic::{Code, Diagnostic, Log, Severity};
use crate::limits;
use crate::resolve::entry::{Chance, Site};
use crate::resolve::{Amounts, Resolver};
use crate::spec::RewardSpec;
use crate::spec::keys::Type;

pub(super) fn check(spec: &RewardSpec, site: &Site, resolver: &Resolver, log: &mut Log) {
    let mut report = |key: &str, finding: Diagnostic| log.push(finding.at(site.field(key, None)));
    check_values(spec, &mut report);
    for key in unused_keys(spec, site.kind) {
        report(key, RewardSpec::unused(key, site.kind));
    }
    check_amounts(spec, site.kind, resolver.0.amounts, &mut report);
    for name in &spec.when.difficulties {
        if let Err(unknown) = resolver.find_difficulty(name) {
            report("when", unknown.with_severity(Severity::Warning));
        }
    }
}

/// A union's members lend it their filters and nothing else.
pub(super) fn check_member(spec: &RewardSpec, site: &Site, log: &mut Log) {
    // Forge's own examples give each member a count of 1, which misleads no one.
    let fields = [
        ("count", spec.count.is_some_and(|count| count != 1)),
        ("probability", spec.probability.is_some_and(|probability| probability != 1.0)),
        ("addMaxCount", spec.add_max_count > 0),
        ("weight", spec.weight.is_some()),
        ("unique", spec.unique),
        ("rarityWeights", !spec.rarity_weights.is_empty()),
        ("maxOwned", spec.max_owned.is_some()),
        ("pity", spec.pity.is_some()),
        ("when", !spec.when.is_always()),
    ];
    for (key, _) in fields.into_iter().filter(|&(_, is_set)| is_set) {
        let warning = Diagnostic::warning(
            Code::UnusedField,
            format!("`{key}` does nothing in a union's member"),
        );
        log.push(
            warning.with_help("set it on the union, or use a `oneOf`").at(site.field(key, None)),
        );
    }
}

/// For an entry that is not within a `oneOf`.
pub(super) fn check_unweighted(spec: &RewardSpec, site: &Site, log: &mut Log) {
    if spec.weight.is_some() {
        let warning =
            Diagnostic::warning(Code::UnusedField, "`weight` does nothing outside a `oneOf`");
        log.push(warning.at(site.field("weight", None)));
    }
}

fn check_values(spec: &RewardSpec, report: &mut impl FnMut(&str, Diagnostic)) {
    let invalid = |message: &str| Diagnostic::error(Code::InvalidValue, message);
    match spec.probability {
        None | Some(0.0..=1.0) => {}
        Some(over @ 1.0..) => {
            let warning = Diagnostic::warning(
                Code::Probability,
                format!("the probability {over} is taken as 1"),
            );
            report("probability", warning.with_help("it runs from 0 to 1, so 25% is 0.25"));
        }
        Some(_) => report("probability", invalid("a probability is a number from 0 to 1")),
    }
    if u64::from(spec.count.unwrap_or(0)) + u64::from(spec.add_max_count) > limits::AMOUNT.into() {
        let message = format!("the amount is over the limit of {}", limits::AMOUNT);
        report("count", Diagnostic::error(Code::Limit, message));
    }
    if spec.pity.as_ref().is_some_and(|pity| pity.after == 0) {
        report("pity", invalid("`after` is at least 1"));
    }
}

fn unused_keys(spec: &RewardSpec, kind: Type) -> impl Iterator<Item = &'static str> {
    let picks = kind.has_filter() || matches!(kind, Type::Item | Type::LandSketchbookShop);
    let is_single = matches!(kind, Type::CardPack | Type::Deck | Type::Nothing);
    let fields = [
        ("count", is_single && spec.count.is_some_and(|count| count != 1)),
        ("addMaxCount", is_single && spec.add_max_count > 0),
        ("unique", spec.unique && !picks && kind != Type::OneOf),
        ("maxOwned", spec.max_owned.is_some() && !picks),
        ("rarityWeights", !spec.rarity_weights.is_empty() && !kind.has_filter()),
    ];
    fields.into_iter().filter_map(|(key, is_unused)| is_unused.then_some(key))
}

fn check_amounts(
    spec: &RewardSpec,
    kind: Type,
    amounts: Amounts,
    report: &mut impl FnMut(&str, Diagnostic),
) {
    let warn = |code, message: &str, help: &str| Diagnostic::warning(code, message).with_help(help);
    if spec.pity.is_some() && Chance::new(spec.probability, amounts).is_certain() {
        let help = "it counts the times that the entry's own `probability` fails";
        report(
            "pity",
            warn(Code::UnusedField, "`pity` does nothing in an entry that never misses", help),
        );
    }
    // Under Forge's amounts these are plain faults; under the others, only differences.
    let code = |as_forge| if amounts == Amounts::Forge { as_forge } else { Code::ForgeDiffers };
    if spec.count.is_none() && !kind.is_extension() && !matches!(kind, Type::CardPack | Type::Deck)
    {
        report(
            "count",
            warn(code(Code::MissingField), "Forge takes a missing `count` as 0", "give a `count`"),
        );
    }
    if kind == Type::Union && spec.add_max_count > 0 {
        let help = "add a second union with a `probability`";
        report(
            "addMaxCount",
            warn(code(Code::UnusedField), "Forge ignores `addMaxCount` on a union", help),
        );
    }
    if spec.probability == Some(0.0) && amounts == Amounts::Documented {
        let help = "remove the entry for never, or the key for always";
        report(
            "probability",
            warn(Code::ForgeDiffers, "Forge takes a probability of 0 as always", help),
        );
    }
}

//! Judging the keys that all entries share.

use crate::diagnostic::{Code, Diagnostic, Log, Severity};
use crate::limits;
use crate::resolve::entry::{Chance, Site};
use crate::resolve::{Amounts, Resolver};
use crate::spec::{RewardSpec, keys};

pub(super) fn check(spec: &RewardSpec, site: &Site, resolver: &Resolver, log: &mut Log) {
    let mut report = |key: &str, finding: Diagnostic| log.push(finding.at(site.field(key, None)));
    if let Some(finding) = spec.plain_probability().and_then(check_probability) {
        report("probability", finding);
    }
    let plain = [spec.plain_count(), spec.plain_add_max_count()];
    if plain.into_iter().flatten().map(u64::from).sum::<u64>() > limits::AMOUNT.into() {
        let message = format!("the amount is over the limit of {}", limits::AMOUNT);
        report("count", Diagnostic::error(Code::Limit, message));
    }
    if let Some(finding) = check_pity(spec, resolver.0.amounts) {
        report("pity", finding);
    }
    for name in &spec.when.difficulties {
        if let Err(unknown) = resolver.find_difficulty(name) {
            report("when", unknown.with_severity(Severity::Warning));
        }
    }
    for flag in spec.when.flags.iter().chain(&spec.when.without_flags) {
        if let Some(unknown) = resolver.unknown_flag(flag) {
            log.push(unknown.at(site.field("when", Some(flag))));
        }
    }
    let mut report = |key: &str, finding: Diagnostic| log.push(finding.at(site.field(key, None)));
    for key in keys::SHARED {
        if !key.applies_to(site.kind) && key.is_set(spec) {
            report(key.about.name, RewardSpec::unused(key.about.name, site.kind));
        }
    }
    let Some(filter) = spec.kind.filter() else { return };
    for key in keys::FILTER {
        if !key.applies_to(site.kind) && key.is_set(filter) {
            // The entry would draw from more than its filter says.
            report(
                key.about.name,
                RewardSpec::unused(key.about.name, site.kind).with_severity(Severity::Error),
            );
        }
    }
}

/// A union's members lend it their filters and nothing else.
pub(super) fn check_member(spec: &RewardSpec, site: &Site, log: &mut Log) {
    log.extend(spec.missing_key().map(|fault| fault.at(site.location())));
    for key in keys::SHARED.iter().filter(|key| key.is_set(spec)) {
        let name = key.about.name;
        let message = format!("`{name}` does nothing in a union's member");
        let warning = Diagnostic::warning(Code::UnusedField, message);
        log.push(
            warning.with_help("set it on the union, or use a `oneOf`").at(site.field(name, None)),
        );
    }
}

/// Reports a `weight` on an entry that is not within a `oneOf`.
pub(super) fn check_unweighted(spec: &RewardSpec, site: &Site, log: &mut Log) {
    if spec.weight.is_some() {
        let message = "`weight` does nothing outside a `oneOf`";
        log.push(Diagnostic::warning(Code::UnusedField, message).at(site.field("weight", None)));
    }
}

fn check_probability(written: f64) -> Option<Diagnostic> {
    /// The share of a chance, or of the chance to miss, that rounding may take without a word.
    const TOLERANCE: f64 = 0.001;
    if written > 1.0 {
        let message = format!("the probability {written} is taken as 1");
        let warning = Diagnostic::warning(Code::Probability, message);
        return Some(warning.with_help("it runs from 0 to 1, so 25% is 0.25"));
    }
    if written.is_nan() || written < 0.0 {
        return Some(Diagnostic::error(
            Code::InvalidValue,
            "a probability is a number from 0 to 1",
        ));
    }
    let held = Chance::new(Some(written), Amounts::Documented).as_f64();
    if (held - written).abs() <= TOLERANCE * written.min(1.0 - written) {
        return None;
    }
    let message = format!("the probability {written} is taken as {held}");
    let help =
        "it is held in billionths; for a finer chance, write a formula such as `\"1 / 1e12\"`";
    Some(Diagnostic::warning(Code::Probability, message).with_help(help))
}

fn check_pity(spec: &RewardSpec, amounts: Amounts) -> Option<Diagnostic> {
    if spec.pity.as_ref()?.after == 0 {
        return Some(Diagnostic::error(Code::InvalidValue, "`after` is at least 1"));
    }
    let is_formula = spec.probability.is_some() && spec.plain_probability().is_none();
    if is_formula || !Chance::new(spec.plain_probability(), amounts).is_certain() {
        return None;
    }
    let message = "`pity` does nothing in an entry that never misses";
    let help = "it counts the times that the entry's own `probability` fails";
    Some(Diagnostic::warning(Code::UnusedField, message).with_help(help))
}

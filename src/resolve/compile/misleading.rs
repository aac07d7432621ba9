//! Keys that do not do what they seem to.

use crate::cards::Colors;
use crate::diagnostic::{Code, Diagnostic, Log};
use crate::filter::Catalogue;
use crate::formula::Formula;
use crate::resolve::entry::{Choice, Entry, Payout, Site};
use crate::resolve::weights::Weight;
use crate::spec::RewardSpec;
use crate::text::{join_words, same_word};

/// Probabilities that add up to no more than this read as shares of one pick.
const MOST_OF_SHARES: f64 = 1.05;

pub(super) fn check(spec: &RewardSpec, entry: &Entry, catalogue: &Catalogue, log: &mut Log) {
    log.extend(absent_rarities(entry, catalogue));
    log.extend(variants_as_probabilities(spec, &entry.site));
    log.extend(always_replaced(spec, &entry.site));
    if let Payout::OneOf(choice) = &entry.payout {
        log.extend(probabilities_as_weights(spec.kind.entries(), &entry.site));
        check_keys_of_one_pick(entry, choice, log);
    }
}

/// Returns a share as a percentage, to three digits.
pub(super) fn percent(share: f64) -> String {
    let rounded: f64 = format!("{:.2e}", 100.0 * share).parse().unwrap_or_default();
    format!("{rounded}%")
}

/// Finds a formula such as `3-8`, which reads as a range and is a subtraction.
pub(super) fn false_range(formula: &Formula, key: &str, site: &Site) -> Option<Diagnostic> {
    let (least, most) = formula.as_str().split_once('-')?;
    let [least, most] = [least.trim().parse::<u32>().ok()?, most.trim().parse().ok()?];
    if least >= most {
        return None;
    }
    let help = match key {
        "addMaxCount" => format!("for a range, write `\"count\": [{least}, {most}]`"),
        "count" | "stack" | "with" => format!("for a range, write `[{least}, {most}]`"),
        "let" | "set" => format!("for a range, write `uniform({least}, {most})`"),
        _ => "this key takes one number, and no range".to_owned(),
    };
    let message = format!("this is a subtraction, and comes to -{}", most - least);
    Some(
        Diagnostic::warning(Code::Misleading, message)
            .with_help(help)
            .at(site.field(key, Some(formula.as_str()))),
    )
}

/// Finds a `oneOf` whose entries have probabilities where their weights should be.
fn probabilities_as_weights(inner: &[RewardSpec], site: &Site) -> Option<Diagnostic> {
    let chance = |spec: &RewardSpec| match &spec.probability {
        Some(formula) => formula.constant_value().ok().map(|it| it.to_f64().clamp(0.0, 1.0)),
        None => Some(1.0),
    };
    if inner.iter().any(|it| it.weight.is_some() || it.pity.is_some() || !it.when.is_always()) {
        return None;
    }
    let chances: Vec<f64> = inner.iter().map(chance).collect::<Option<_>>()?;
    let shares = Vec::from_iter(chances.iter().filter(|&&it| it < 1.0));
    if shares.len() < 2 || shares.into_iter().sum::<f64>() > MOST_OF_SHARES {
        return None;
    }
    let passing = percent(chances.iter().sum::<f64>() / chances.len() as f64);
    let message = format!(
        "each entry is picked as often, and then rolls its `probability`, so only {passing} of the picks pay"
    );
    let help = "to pick by these numbers, write `weight` in place of `probability`";
    Some(
        Diagnostic::warning(Code::Misleading, message).with_help(help).at(site.field("type", None)),
    )
}

/// Finds `variants` whose weights read as chances, with no `none` to take the rest.
fn variants_as_probabilities(spec: &RewardSpec, site: &Site) -> Option<Diagnostic> {
    /// Shares that add up to this much are meant to cover every pick, but for rounding.
    const NEARLY_ALL: f64 = 0.95;

    let weights = spec.variants.values().map(|it| Some(it.constant_value().ok()?.to_f64()));
    let total: f64 = weights.sum::<Option<_>>()?;
    if total <= 0.0 || total >= NEARLY_ALL || spec.variants.keys().any(|it| same_word(it, "none")) {
        return None;
    }
    let message = format!(
        "these are weights, so every pick has one of the variants, and not {}",
        percent(total)
    );
    let help = "give the rest of the weight to the plain variant, `none`";
    Some(
        Diagnostic::warning(Code::Misleading, message)
            .with_help(help)
            .at(site.field("variants", None)),
    )
}

/// Finds an `ifOwned` of 0 copies, which reads as "if the player has none".
fn always_replaced(spec: &RewardSpec, site: &Site) -> Option<Diagnostic> {
    spec.if_owned.as_ref().filter(|if_owned| if_owned.copies == 0)?;
    let message = "every player has at least 0 copies, so every pick is replaced";
    Some(Diagnostic::warning(Code::Misleading, message).at(site.field("ifOwned", None)))
}

/// Finds the rarities of `rarityWeights` that the pool lacks, whose share goes to the others.
fn absent_rarities(entry: &Entry, catalogue: &Catalogue) -> Option<Diagnostic> {
    let weights = entry.payout.rules()?.rarity_weights.as_ref()?;
    let runs = &entry.payout.supply()?.source()?.pool(Colors::ALL).runs;
    let tiers = &catalogue.tiers;
    let weighted = tiers.iter().filter(|tier| !weights[tier.index()].is_zero());
    let (present, absent): (Vec<_>, Vec<_>) =
        weighted.partition(|&tier| runs.iter().any(|run| run.tier == tier));
    if absent.is_empty() || present.is_empty() {
        return None;
    }
    let fixed = |weight: &Weight| if let Weight::Fixed(it) = weight { Some(*it) } else { None };
    let fixed: Option<Vec<f64>> =
        present.iter().map(|tier| fixed(&weights[tier.index()])).collect();
    let outcome = fixed.map_or("the others take its share".to_owned(), |fixed| {
        let total: f64 = fixed.iter().sum();
        let shares = present
            .iter()
            .zip(&fixed)
            .map(|(&tier, weight)| format!("{} `{}`", percent(weight / total), tiers.name(tier)));
        format!("the real shares are {}", join_words(shares, "and"))
    });
    let absent = join_words(absent.iter().map(|&tier| format!("`{}`", tiers.name(tier))), "or");
    let message = format!("the pool has no {absent}; {outcome}");
    Some(Diagnostic::warning(Code::Misleading, message).at(entry.site.field("rarityWeights", None)))
}

/// Finds the keys on an entry of a `oneOf` that seem to speak of all its picks.
fn check_keys_of_one_pick(entry: &Entry, choice: &Choice, log: &mut Log) {
    let picks_again =
        entry.widest_terms().amount.most > 1 && !choice.unique && !entry.is_distinct();
    for inner in &choice.entries {
        let mut report = |key: &str, message: &str, help: &str| {
            let warning = Diagnostic::warning(Code::Misleading, message).with_help(help);
            log.push(warning.at(inner.site.field(key, None)));
        };
        if picks_again && inner.payout.rules().is_some_and(|rules| rules.refusals.unique) {
            report(
                "unique",
                "`unique` starts afresh each time that the `oneOf` picks this entry, so names repeat",
                "write `\"distinct\": true` on the `oneOf`",
            );
        }
        if inner.pity().is_some() {
            report(
                "pity",
                "`pity` does not count the picks in which the `oneOf` takes another entry",
                "put this entry first in a `firstOf`, with its share as its `probability`",
            );
        }
    }
}

//! Entries that their own keys keep from ever paying.

use crate::diagnostic::{Code, Diagnostic, Log};
use crate::formula::Compiled;
use crate::resolve::entry::Entry;
use crate::resolve::extras::Extras;
use crate::resolve::weights::Weight;
use crate::resolve::{Amounts, Context};
use crate::spec::{RewardSpec, Type};

/// Marks and reports `entry` if it is dead wherever it stands.
pub(super) fn check(spec: &RewardSpec, entry: &mut Entry, amounts: Amounts, log: &mut Log) {
    let terms = entry.widest_terms();
    let when = &spec.when;
    if let Some(flag) = when.flags.iter().find(|flag| when.without_flags.contains(flag)) {
        report(entry, "when", &format!("its `when` both needs and forbids the flag `{flag}`"), log);
    } else if entry.own_stack().and_then(Compiled::constant).is_some_and(|copies| copies <= 0)
        && spec.set.is_empty()
        && entry.children().is_empty()
    {
        report(entry, "stack", "its `stack` is 0 or less", log);
    } else if entry.site.kind == Type::Nothing
        || !spec.set.is_empty()
        || entry.amount_formulas().is_some()
    {
        // Its amount is no sign: a blank has none, a `set` needs none, and a formula's varies.
    } else if terms.amount.most == 0 && spec.count.is_some() {
        report(entry, "count", "its `count` is 0, and nothing is added", log);
    } else if amounts == Amounts::Forge
        && spec.plain_add_max_count() > Some(0)
        && entry.site.kind != Type::DeckCard
        && entry.plain_terms(&Context::new()).amount.most == 0
    {
        let why = "Forge's extra is less than `addMaxCount`, so at a factor of 1 or less this \
                   comes to 0";
        report(entry, "addMaxCount", why, log);
    }
}

/// Marks and reports an entry of a `oneOf` that is never picked.
pub(super) fn check_weight(weight: &Weight, entry: &mut Entry, log: &mut Log) {
    if weight.is_zero() {
        report(entry, "weight", "its `weight` is 0", log);
    }
}

/// Marks and reports the entries of a `firstOf` that stand after one which always passes.
pub(super) fn check_unreached(entries: &mut [Entry], log: &mut Log) {
    let always_passes = |entry: &Entry| {
        let has_no_test = |extras: &Extras| {
            let may_fail = !extras.has_late_amount
                && (extras.amount.is_some() || !extras.divisions.is_empty());
            extras.when.is_none()
                && extras.condition.is_none()
                && extras.chance.is_none()
                && !may_fail
        };
        entry.chance.is_certain() && entry.extras.as_deref().is_none_or(has_no_test)
    };
    let Some(last_reached) = entries.iter().position(always_passes) else { return };
    for entry in &mut entries[last_reached + 1..] {
        report(entry, "type", "an earlier entry of the `firstOf` always passes", log);
    }
}

fn report(entry: &mut Entry, key: &str, why: &str, log: &mut Log) {
    entry.site.is_dead = true;
    let warning = Diagnostic::warning(Code::DeadEntry, format!("this entry never pays: {why}"));
    log.push(warning.at(entry.site.field(key, None)));
}

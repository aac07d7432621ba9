//! Entries that their own keys keep from ever paying.

use crate::diagnostic::{Code, Diagnostic, Log};
use crate::resolve::entry::Entry;
use crate::resolve::{Amounts, Context};
use crate::spec::{RewardSpec, Type};

/// Marks and reports `entry` if it is dead wherever it stands.
pub(super) fn check(spec: &RewardSpec, entry: &mut Entry, amounts: Amounts, log: &mut Log) {
    let terms = entry.widest_terms();
    let when = &spec.when;
    if let Some(flag) = when.flags.iter().find(|flag| when.without_flags.contains(flag)) {
        report(entry, "when", &format!("its `when` both needs and forbids the flag `{flag}`"), log);
    } else if entry.site.kind == Type::Nothing {
        // A blank has no amount to speak of.
    } else if terms.amount.most == 0 && spec.count.is_some() {
        report(entry, "count", "its `count` is 0, and nothing is added", log);
    } else if amounts == Amounts::Forge
        && spec.add_max_count > 0
        && entry.site.kind != Type::DeckCard
        && entry.amount(&Context::new()).most == 0
    {
        let why = "Forge's extra is less than `addMaxCount`, so at a factor of 1 or less this \
                   comes to 0";
        report(entry, "addMaxCount", why, log);
    }
}

/// Marks and reports an entry of a `oneOf` that is never picked.
pub(super) fn check_weight(weight: u32, entry: &mut Entry, log: &mut Log) {
    if weight == 0 {
        report(entry, "weight", "its `weight` is 0", log);
    }
}

fn report(entry: &mut Entry, key: &str, why: &str, log: &mut Log) {
    entry.site.is_dead = true;
    let warning = Diagnostic::warning(Code::DeadEntry, format!("this entry never pays: {why}"));
    log.push(warning.at(entry.site.field(key, None)));
}

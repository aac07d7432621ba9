//! Keys on an entry of a `oneOf` that seem to speak of all its picks, and do not.

use crate::diagnostic::{Code, Diagnostic, Log};
use crate::resolve::entry::{Entry, Payout};

pub(super) fn check(entry: &Entry, log: &mut Log) {
    let Payout::OneOf(choice) = &entry.payout else { return };
    let picks_again =
        entry.widest_terms().amount.most > 1 && !choice.unique && !entry.is_distinct();
    for inner in &choice.entries {
        let mut report = |key: &str, message: &str, help: &str| {
            let warning = Diagnostic::warning(Code::Misleading, message).with_help(help);
            log.push(warning.at(inner.site.field(key, None)));
        };
        if picks_again && inner.payout.rules().is_some_and(|rules| rules.limits.unique) {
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

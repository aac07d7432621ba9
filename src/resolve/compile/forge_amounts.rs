//! Entries that pay less than they seem to under [`Amounts::Forge`](crate::Amounts::Forge).

use crate::diagnostic::{Code, Diagnostic};
use crate::resolve::entry::Site;
use crate::spec::{RewardSpec, Type};

/// What is wrong with the entry's own keys, if amounts are Forge's.
pub(crate) fn faults(spec: &RewardSpec, site: &Site) -> Vec<Diagnostic> {
    let mut faults = Vec::new();
    let needs_count =
        !site.kind.is_extension() && !matches!(site.kind, Type::CardPack | Type::Deck);
    if needs_count && spec.count.is_none() {
        let fault = Diagnostic::warning(Code::MissingField, "Forge takes a missing `count` as 0");
        faults.push(fault.with_help("give a `count`").at(site.field("count", None)));
    }
    if site.kind == Type::Union && spec.plain_add_max_count() > Some(0) {
        let fault =
            Diagnostic::warning(Code::UnusedField, "Forge ignores `addMaxCount` on a union")
                .with_help("add a second union with a `probability`");
        faults.push(fault.at(site.field("addMaxCount", None)));
    }
    faults
}

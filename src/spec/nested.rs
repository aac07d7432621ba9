//! The entries within an entry.

use super::{Origin, RewardKind, RewardSpec};
use crate::diagnostic::Diagnostic;
use crate::text::same_name;

impl RewardSpec {
    /// Returns an entry that stands for what could not be read. Compiling it reports the `faults`.
    pub(crate) fn broken(faults: Vec<Diagnostic>) -> Self {
        Self { origin: Origin::of_faults(faults), ..Self::nothing() }
    }

    /// Puts a group of the `table`'s entries wherever `entries` refer to its `name`. A group draws as
    /// the table would.
    pub(crate) fn inline_table(entries: &mut [Self], name: &str, table: &[Self]) {
        let mut pending = Vec::from_iter(entries);
        while let Some(spec) = pending.pop() {
            if matches!(&spec.kind, RewardKind::Table(used) if same_name(used, name)) {
                let nothing = table.is_empty().then(Self::nothing);
                spec.kind = RewardKind::Group(table.iter().cloned().chain(nothing).collect());
            } else {
                pending.extend(spec.kind.entries_mut().into_iter().flatten());
            }
            pending.extend(&mut spec.parts);
            pending.extend(&mut spec.otherwise);
            pending.extend(spec.if_owned.iter_mut().flat_map(|it| &mut it.entries));
        }
    }
}

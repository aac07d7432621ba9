//! Everything that Forge's engine would refuse in a reward entry, or pay differently for.
//!
//! This is one pass over entries that have been read and compiled, so that neither of those steps
//! has to know of Forge. It looks at each entry three ways: at how it was spelt, at its amounts,
//! and at its filter against the cards.

mod filters;
mod spelling;

use super::Amounts;
use super::compile::Caches;
use super::entry::Site;
use crate::diagnostic::{Code, Diagnostic, Log};
use crate::filter::Scope;
use crate::spec::{CardFilter, RewardKind, RewardSpec, Type};

pub(super) struct ForgeLints<'a> {
    pub(super) scope: Scope<'a>,
    pub(super) amounts: Amounts,
    pub(super) caches: &'a mut Caches,
    pub(super) log: &'a mut Log,
}

/// Where an entry stands, which decides how much of it Forge looks at.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Entry,
    UnionMember,
    /// Never rolled, as in a `rotation` or an entry with errors.
    SpellingOnly,
}

impl ForgeLints<'_> {
    /// Lints `spec` and all the entries within it. Shared tables are linted where they are compiled.
    pub(super) fn entry(&mut self, spec: &RewardSpec, site: &Site) {
        // An entry that could not be read at all has left a blank, which nobody wrote.
        if !spec.origin.findings().iter().any(Diagnostic::is_error) {
            self.walk(spec, site.clone(), Role::Entry);
        }
    }

    /// Lints what could be read of an entry with errors.
    pub(super) fn remains(&mut self, remains: &RewardSpec) {
        self.walk(remains, Site::new(remains, String::new()), Role::SpellingOnly);
    }

    fn walk(&mut self, spec: &RewardSpec, site: Site, role: Role) {
        let mut pending = vec![(spec, site, role)];
        while let Some((spec, site, role)) = pending.pop() {
            if let Some(json) = spec.origin.json() {
                spelling::entry(json, site.kind, role, self.log);
                for (position, inner) in spec.rotation.iter().enumerate() {
                    pending.push((
                        inner,
                        site.child(inner, "rotation", position),
                        Role::SpellingOnly,
                    ));
                }
            }
            if role == Role::Entry {
                self.amounts(spec, &site);
            }
            if role != Role::SpellingOnly {
                self.cards(spec, &site, role);
            }
            let (key, inner_role) = match (role, site.kind) {
                (Role::SpellingOnly, _) => ("entries", Role::SpellingOnly),
                (_, Type::Union) => ("cardUnion", Role::UnionMember),
                _ => ("entries", Role::Entry),
            };
            let lists = [
                ("ifOwned.entries", spec.replacements(), role),
                ("otherwise", &spec.otherwise, role),
                (key, spec.kind.entries(), inner_role),
            ];
            for (key, entries, role) in lists {
                for (position, inner) in entries.iter().enumerate().rev() {
                    pending.push((inner, site.child(inner, key, position), role));
                }
            }
        }
    }

    /// Lints a filter that stands alone, as a config's `legalCards` does.
    pub(super) fn lone_filter(&mut self, filter: &CardFilter, site: &Site) {
        if let Some(json) = site.origin.json() {
            spelling::entry(json, Type::Card, Role::Entry, self.log);
        }
        self.filter(filter, site);
    }

    fn amounts(&mut self, spec: &RewardSpec, site: &Site) {
        let as_forge = self.amounts == Amounts::Forge;
        let mut warn = |key: &str, fault_as_forge: Code, message: &str, help: &str| {
            // Under Forge's amounts these are plain faults; under the others, only differences.
            let code = if as_forge { fault_as_forge } else { Code::ForgeDiffers };
            let warning = Diagnostic::warning(code, message).with_help(help);
            self.log.push(warning.at(site.field(key, None)));
        };
        let needs_count =
            !site.kind.is_extension() && !matches!(site.kind, Type::CardPack | Type::Deck);
        if needs_count && spec.count.is_none() && spec.formulas.count.is_none() {
            warn(
                "count",
                Code::MissingField,
                "Forge takes a missing `count` as 0",
                "give a `count`",
            );
        }
        if site.kind == Type::Union && spec.add_max_count > 0 {
            let help = "add a second union with a `probability`";
            warn("addMaxCount", Code::UnusedField, "Forge ignores `addMaxCount` on a union", help);
        }
        if spec.probability == Some(0.0) && !as_forge {
            let help = "remove the entry for never, or the key for always";
            warn(
                "probability",
                Code::ForgeDiffers,
                "Forge takes a probability of 0 as always",
                help,
            );
        }
    }

    fn cards(&mut self, spec: &RewardSpec, site: &Site, role: Role) {
        let Some(filter) = spec.kind.filter() else { return };
        let filter = filter.as_applied(site.kind, None);
        self.filter(&filter, site);
        let message = match spec.kind {
            RewardKind::AnyItem(_) => "Forge pays nothing for an `item` entry that names no item",
            RewardKind::Union(..) if role == Role::UnionMember => {
                "Forge ignores the members of a union within a union"
            }
            RewardKind::Union(..) if filter != CardFilter::default() => {
                "Forge ignores filters on a union itself"
            }
            RewardKind::Card(_) if role == Role::UnionMember && self.narrows_a_deck(&filter) => {
                "Forge ignores the filters beside a `sourceDeck` in a union"
            }
            RewardKind::Card(_) => return self.card_name(&filter, site, role),
            _ => return,
        };
        self.log.push(differs(message).at(site.location()));
    }
}

fn differs(message: impl AsRef<str>) -> Diagnostic {
    Diagnostic::warning(Code::ForgeDiffers, message)
}

fn refuses(message: impl AsRef<str>) -> Diagnostic {
    Diagnostic::warning(Code::ForgeRefuses, message)
}

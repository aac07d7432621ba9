//! Everything that Forge's engine would refuse in a reward entry, or pay differently for.
//!
//! This is one pass that `check` makes over entries as they were written, so that neither reading
//! nor compiling has to know of Forge. It looks at each entry three ways: at how it was spelt, at
//! its amounts, and at its filter against the cards.

mod filters;
mod spelling;

use crate::analysis::CheckOptions;
use crate::diagnostic::{Code, Diagnostic, Log};
use crate::filter::{Legal, Scope};
use crate::resolve::compile::{Caches, forge_amounts};
use crate::resolve::entry::Site;
use crate::resolve::{Amounts, Resolver};
use crate::spec::{CardFilter, RewardKind, RewardSpec, Type};

impl CheckOptions {
    /// Sets whether to report what Forge's engine would refuse or pay differently. It needs the
    /// feature `forge`.
    pub fn forge(mut self, forge: bool) -> Self {
        self.forge_lints = if forge { Some(lint) } else { None };
        self
    }
}

/// Lints `entries`, and the shared tables and the `legalCards` of their resolver.
fn lint(resolver: &Resolver, entries: &mut dyn Iterator<Item = RewardSpec>, log: &mut Log) {
    lint_legal_cards(resolver, log);
    let caches = &mut resolver.caches();
    let mut lints =
        ForgeLints { scope: resolver.scope(), amounts: resolver.0.amounts, caches, log };
    for spec in entries {
        lints.entry(&spec, String::new());
    }
    for (name, entries) in resolver.0.tables.values() {
        for (position, spec) in entries.iter().enumerate() {
            lints.entry(spec, format!("{name}.entries[{position}]"));
        }
    }
}

fn lint_legal_cards(resolver: &Resolver, log: &mut Log) {
    let legality = &resolver.0.legality;
    let Some(filter) = &legality.legal_cards else { return };
    let site = Site::of_legal_cards(legality);
    if let Some(json) = site.origin.json() {
        spelling::entry(json, Type::Card, Role::Entry, log);
    }
    // The filter is judged by the cards that are legal without it.
    let legal = Legal::new(legality, resolver.scope().index, &mut Log::default());
    let scope = Scope { legal: &legal, ..resolver.scope() };
    let caches = &mut Caches::default();
    let mut lints = ForgeLints { scope, amounts: resolver.0.amounts, caches, log };
    lints.filter(&filter.as_applied(Type::Card, None), &site);
}

struct ForgeLints<'a> {
    scope: Scope<'a>,
    amounts: Amounts,
    caches: &'a mut Caches,
    log: &'a mut Log,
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
    /// Lints `spec` and all the entries within it. `path` is its place if it was built in code.
    fn entry(&mut self, spec: &RewardSpec, path: String) {
        // An entry with errors has left a blank, which nobody wrote, and perhaps some remains.
        if let Some(remains) = spec.origin.remains() {
            self.walk(remains, Site::new(remains, path), Role::SpellingOnly);
        } else if !spec.origin.findings().iter().any(Diagnostic::is_error) {
            self.walk(spec, Site::new(spec, path), Role::Entry);
        }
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

    fn amounts(&mut self, spec: &RewardSpec, site: &Site) {
        // Under Forge's amounts nothing differs, and compiling has reported the faults.
        if self.amounts == Amounts::Forge {
            return;
        }
        let faults = forge_amounts::faults(spec, site).into_iter();
        self.log.extend(faults.map(|fault| fault.with_code(Code::ForgeDiffers)));
        if spec.plain_probability() == Some(0.0) {
            let finding = differs("Forge takes a probability of 0 as always")
                .with_help("remove the entry for never, or the key for always");
            self.log.push(finding.at(site.field("probability", None)));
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

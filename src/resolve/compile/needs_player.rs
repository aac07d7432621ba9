//! Keeping tables that need a player from being rolled without one.
//!
//! An entry needs the player if it remembers or goes by what they own. So does one that reads a
//! variable which another table sets, since only the player's memory has that value. Tables are
//! compiled one at a time and in any order, so each *claims* the variables that it sets, or that it
//! reads without a player, and the later of two claims that conflict is refused. A variable is neither
//! remembered nor read from the memory within a `let` of it.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::{Code, Diagnostic, Location, Log};
use crate::filter::WeakCache;
use crate::formula::Declared;
use crate::resolve::entry::{Entry, EntryId, visit_all, visit_within};
use crate::resolve::pool::Rules;

const HELP: &str = "compile it with `Resolver::compile_for_player`, and roll it with the player";

/// Where a table sets a variable, or reads one without a player. It lapses with the table.
pub(crate) type Claim = Arc<Location>;

/// The claims of a resolver's tables, by the slots of their variables.
#[derive(Default)]
pub(crate) struct Claims {
    set: WeakCache<usize, Location>,
    read_without_player: WeakCache<usize, Location>,
}

/// For each variable that some `let` binds, the entries that a roll can come to outside all of those.
struct Unbound(FxHashMap<usize, FxHashSet<EntryId>>);

impl Unbound {
    fn new(entries: &[Entry]) -> Self {
        let mut by_slot = FxHashMap::<usize, FxHashSet<EntryId>>::default();
        visit_all(entries, |entry| {
            by_slot.extend(entry.bindings().iter().map(|it| (it.slot, FxHashSet::default())));
        });
        for (&slot, outside) in &mut by_slot {
            visit_within(entries, &mut |entry| {
                outside.insert(entry.id());
                let binds_it = entry.bindings().iter().any(|binding| binding.slot == slot);
                if binds_it { [&[], &[]] } else { [entry.children(), entry.parts()] }
            });
        }
        Self(by_slot)
    }

    fn has(&self, slot: usize, entry: &Entry) -> bool {
        self.0.get(&slot).is_none_or(|outside| outside.contains(&entry.id()))
    }

    /// Returns the slots that the entry's `set` can store in the player's memory.
    fn remembered(&self, entry: &Entry) -> impl Iterator<Item = usize> {
        entry.assignments().iter().map(|it| it.slot).filter(|&slot| self.has(slot, entry))
    }
}

/// Reports each key of `entries` that needs a player.
pub(crate) fn refuse_keys_that_need_player(entries: &[Entry], log: &mut Log) {
    let unbound = Unbound::new(entries);
    visit_all(entries, |entry| {
        let mut keys = Vec::new();
        keys.extend(unbound.remembered(entry).next().map(|_| ("set", "remembers")));
        keys.extend(entry.pity().map(|_| ("pity", "remembers")));
        let thresholds = entry.payout.rules().into_iter().flat_map(Rules::thresholds);
        keys.extend(thresholds.map(|(key, _)| (key, "goes by what is owned")));
        for (key, why) in keys {
            let message = format!("this table needs a player, since `{key}` {why}");
            log.push(
                Diagnostic::error(Code::NeedsPlayer, message)
                    .with_help(HELP)
                    .at(entry.site.field(key, None)),
            );
        }
    });
}

impl Claims {
    /// Claims the variables that `entries` set.
    pub(crate) fn claim_sets(
        &mut self,
        entries: &[Entry],
        declared: &Declared,
        log: &mut Log,
    ) -> Vec<Claim> {
        let mut claims = Vec::new();
        if declared.len() == 0 {
            return claims;
        }
        let unbound = Unbound::new(entries);
        visit_all(entries, |entry| {
            for slot in unbound.remembered(entry) {
                let name = declared.at(slot).0;
                let set_at = || entry.site.key_within("set", name);
                if let Some(read_at) = self.read_without_player.get(&slot) {
                    let message = format!(
                        "`{name}` is set here, but the table that reads it at {read_at} has no player to remember it"
                    );
                    let help = "compile that table with `Resolver::compile_for_player` too";
                    log.push(
                        Diagnostic::error(Code::NeedsPlayer, message).with_help(help).at(set_at()),
                    );
                }
                claims.push(self.set.get_or_insert_with(slot, set_at));
            }
        });
        claims
    }

    /// Claims the variables that `entries` read, which are to be rolled without a player.
    pub(crate) fn claim_reads(
        &mut self,
        entries: &[Entry],
        declared: &Declared,
        log: &mut Log,
    ) -> Vec<Claim> {
        let mut claims = Vec::new();
        if declared.len() == 0 {
            return claims;
        }
        let unbound = Unbound::new(entries);
        visit_all(entries, |entry| {
            for formula in entry.formulas() {
                let read_at = || formula.site.field(formula.key, None);
                for slot in
                    formula.expression.variables().into_iter().filter(|&it| unbound.has(it, entry))
                {
                    if let Some(set_at) = self.set.get(&slot) {
                        let name = declared.at(slot).0;
                        let message = format!(
                            "this table needs a player, since it reads `{name}`, which is set at {set_at}"
                        );
                        log.push(
                            Diagnostic::error(Code::NeedsPlayer, message)
                                .with_help(HELP)
                                .at(read_at()),
                        );
                    }
                    claims.push(self.read_without_player.get_or_insert_with(slot, read_at));
                }
            }
        });
        claims
    }
}

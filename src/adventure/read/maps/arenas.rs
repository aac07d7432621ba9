//! The JSON of a map's `arena` property.

use super::Reader;
use crate::adventure::levels::ARENA;
use crate::adventure::roster::Roster;
use crate::adventure::{Arena, Enemy, Event};
use crate::diagnostic::Code;
use crate::json::Json;
use crate::resolve::places::Presence;
use crate::resolve::{RewardSource, SourceKind};
use crate::spec::fields::amount;
use crate::spec::level::lint_list_for_forge;

impl Reader<'_> {
    pub(super) fn arena(
        &mut self,
        json: Json<'_>,
        owner: &str,
        roster: &Roster<Enemy>,
    ) -> Option<Arena> {
        let fields = ARENA.read(json, &mut self.log)?;
        let mut enemies = Vec::new();
        for json in fields.items("enemyPool") {
            let Some(name) = self.log.keep(json.text()) else { continue };
            enemies.extend(self.named(roster, name, || json.location()).cloned());
        }

        let first_source = self.sources.len();
        let mut event = Event::new(owner, self.resolver);
        let rounds = amount(&fields, "rounds", &mut self.log);
        for (wins, list) in (1..).zip(fields.items("rewards")) {
            lint_list_for_forge(list, &mut self.log);
            let table = self.table(Some(list));
            if let Some(rounds) = rounds.filter(|&rounds| wins > rounds) {
                let message = format!("these prizes need {wins} wins, but `rounds` is {rounds}");
                self.log.push(list.warning(Code::UnusedField, message));
                continue;
            }
            self.sources.push(RewardSource::new(SourceKind::Arena, owner, list.location(), &table));
            event.tiers.push((wins..=u32::MAX, table));
        }
        let names_enemies = fields.items("enemyPool").next().is_some();
        if names_enemies && enemies.is_empty() {
            self.restrict(first_source, &Presence::Never);
        }

        let rounds = rounds.unwrap_or(event.tiers.len() as u32);
        let entry_fee = amount(&fields, "entryFee", &mut self.log).unwrap_or(0);
        Some(Arena { enemies, rounds, entry_fee, event })
    }
}

//! What `table`, `diff` and `report` work on: a plane, or a file of rewards or tables taken as one.

use std::collections::BTreeMap;
use std::path::Path;

use spoils::adventure::FileKind;
use spoils::formats::forge::{self, Drafts};
use spoils::{Places, RewardSpec};

use super::{LoadedPlane, RuleFiles, cards};
use crate::args::Inputs;
use crate::failure::Failure;
use crate::output::{self, findings};

impl LoadedPlane {
    /// A reward file becomes one place, and a tables file one for each table.
    pub fn load_any(path: &Path, inputs: &Inputs) -> Result<Self, Failure> {
        Self::load_as(path, &file_name(path), inputs)
    }

    /// Two versions of one thing. Reward files get one owner, whatever they are called.
    pub fn load_pair(old: &Path, new: &Path, inputs: &Inputs) -> Result<[Self; 2], Failure> {
        let owner = file_name(new);
        let pair = [Self::load_as(old, &owner, inputs)?, Self::load_as(new, &owner, inputs)?];
        if old.is_dir() != new.is_dir() {
            return Err(Failure::Usage("give two planes or two files, not one of each".to_owned()));
        }
        if pair[0].are_samples != pair[1].are_samples {
            let message = "only one of the planes lies in a `res` folder; name it with --cards";
            return Err(Failure::Usage(message.to_owned()));
        }
        Ok(pair)
    }

    fn load_as(path: &Path, owner: &str, inputs: &Inputs) -> Result<Self, Failure> {
        if path.is_dir() {
            return Self::load(path, inputs);
        }
        let source = super::read_rewards(path)?;
        let mut rules = RuleFiles::read(inputs, &Drafts::new())?;
        let mut tables = BTreeMap::new();
        if FileKind::of(&source) == Some(FileKind::Tables) {
            tables = spoils::parse_tables(&source)?;
            if rules.tables.replace(source).is_some() {
                return Err(Failure::Usage("a tables file takes no other --tables".to_owned()));
            }
        } else {
            tables.insert(owner.to_owned(), spoils::parse(source)?);
        }
        let cards = cards::load_or_default(&inputs.cards, None)?;
        let resolver = rules.resolver(inputs, &cards.database)?;
        let entries: Vec<RewardSpec> = tables.values().flatten().cloned().collect();
        let mut res_warnings = cards.res_warnings;
        res_warnings.extend(forge::load_decks(path, &entries, &resolver)?);
        let mut compiled = Vec::new();
        for (name, entries) in tables {
            compiled.push((name, resolver.compile_for_player(&entries)?));
        }
        if inputs.deck.is_none() && compiled.iter().any(|(_, table)| table.needs_enemy_deck()) {
            output::note("`deckCard` entries pay nothing without --deck");
        }
        let places = Places::new(&resolver, compiled);
        findings::warn(places.warnings());
        Ok(Self { places, relics: rules.relics, are_samples: cards.are_samples, res_warnings })
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

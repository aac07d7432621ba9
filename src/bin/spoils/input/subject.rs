use spoils::adventure::{DeckPlan, Enemy};
use spoils::formats::forge;
use spoils::{Context, PreparedDeck, Resolver, RewardRng, RewardTable, Severity};

use super::{Circumstances, LoadedPlane};
use crate::args::{Inputs, Target};
use crate::failure::Failure;
use crate::output::{self, findings};

/// The one table that `roll`, `pool` or `odds` works on.
pub struct Subject {
    pub table: RewardTable,
    pub resolver: Resolver,
    pub circumstances: Circumstances,
    /// The plane's enemy, whose decks count unless `--deck` is given.
    enemy: Option<Enemy>,
}

impl Subject {
    /// Loads it, and shows its warnings.
    pub fn load(target: &Target, inputs: &Inputs) -> Result<Self, Failure> {
        let subject = match (target.path.is_dir(), &target.enemy, &target.shop) {
            (false, None, None) => Self::of_file(target, inputs)?,
            (true, None, None) => {
                return Err(Failure::Usage(
                    "with a plane, give --enemy NAME or --shop NAME".to_owned(),
                ));
            }
            _ => Self::of_plane(target, inputs)?,
        };
        if let Some(deck) = &subject.circumstances.deck {
            findings::warn(deck.warnings());
        } else if subject.enemy.is_none() && subject.table.needs_enemy_deck() {
            output::note("`deckCard` entries pay nothing without --deck");
        }
        Ok(subject)
    }

    fn of_file(target: &Target, inputs: &Inputs) -> Result<Self, Failure> {
        let entries = spoils::parse(super::read(&target.path)?)?;
        let (resolver, are_samples) = super::load_resolver(inputs)?;
        let mut warnings =
            [resolver.warnings(), &forge::load_decks(&target.path, &entries, &resolver)?].concat();
        let table = resolver.compile(&entries)?;
        warnings.extend_from_slice(table.warnings());
        findings::warn(&warnings);
        are_samples.explain(&warnings);
        let relics = super::read_optional(inputs.relics.as_deref())?;
        let circumstances = Circumstances::new(inputs, &resolver, relics.as_ref())?;
        Ok(Self { table, resolver, circumstances, enemy: None })
    }

    fn of_plane(target: &Target, inputs: &Inputs) -> Result<Self, Failure> {
        let loaded = LoadedPlane::load(&target.path, inputs)?;
        let plane = &loaded.plane;
        let found = match (&target.enemy, &target.shop) {
            (Some(name), _) => {
                plane.enemy(name).map(|enemy| (enemy.rewards(), Some(enemy.clone())))
            }
            (None, name) => {
                plane.shop(name.as_deref().unwrap_or_default()).map(|shop| (shop.rewards(), None))
            }
        };
        loaded.show_errors(inputs)?;
        let (table, enemy) = found.map_err(Failure::Argument)?;
        let warnings = table.warnings().iter().filter(|found| found.severity() != Severity::Error);
        findings::warn(&warnings.cloned().collect::<Vec<_>>());
        loaded.are_samples.explain(table.warnings());
        let circumstances = Circumstances::new(inputs, plane.resolver(), loaded.relics.as_ref())?;
        Ok(Self { table: table.clone(), resolver: plane.resolver().clone(), circumstances, enemy })
    }

    /// How the command ends: a plane's table works despite a broken entry, but is not sound.
    pub fn verdict(&self) -> Result<(), Failure> {
        let is_broken =
            self.table.warnings().iter().any(|finding| finding.severity() == Severity::Error);
        if is_broken { Err(Failure::AlreadyShown) } else { Ok(()) }
    }

    /// The deck that the plane's enemy plays in a first fight.
    pub fn pick_deck(&self, rng: &mut RewardRng) -> Option<PreparedDeck> {
        let enemy = self.enemy.as_ref().filter(|_| self.circumstances.deck.is_none())?;
        enemy.encounter(0, rng).prepared_deck().cloned()
    }

    /// The first of the decks of the plane's enemy. Says so if there could be others.
    pub fn first_deck(&self) -> Option<PreparedDeck> {
        let enemy = self.enemy.as_ref().filter(|_| self.circumstances.deck.is_none())?;
        let deck =
            self.resolver.prepare_deck(&enemy.decks().next()?.build(&mut RewardRng::from_seed(0)));
        if self.table.needs_enemy_deck()
            && (enemy.decks().count() > 1 || enemy.decks().any(DeckPlan::is_generated))
        {
            output::note(&format!(
                "the enemy's deck varies; this is for one of `{}`, and --deck sets another",
                deck.name()
            ));
        }
        Some(deck)
    }

    pub fn context<'a>(&'a self, deck: Option<&'a PreparedDeck>) -> Context<'a> {
        let context = self.circumstances.context();
        deck.map_or(context, |deck| context.enemy_deck(deck))
    }
}

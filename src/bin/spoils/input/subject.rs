//! What `roll`, `pool` and `odds` work on.

use spoils::adventure::{Enemy, Plane, RewardSource, SourceKind};
use spoils::analysis::{Pool, TableOdds};
use spoils::formats::forge;
use spoils::{Context, Diagnostic, PreparedDeck, Resolver, RewardRng, RewardTable, Severity};

use super::{Circumstances, LoadedPlane};
use crate::args::{Inputs, Target};
use crate::failure::Failure;
use crate::output::{self, findings};

/// The one table that `roll`, `pool` or `odds` works on.
pub struct Subject {
    pub table: RewardTable,
    pub resolver: Resolver,
    pub circumstances: Circumstances,
    /// The plane's enemy and a fight with it, unless `--deck` replaces its decks.
    enemy: Option<(Enemy, RewardSource)>,
    /// How many errors the plane's enemy or shop has.
    errors: usize,
}

impl Subject {
    /// Loads it, and shows its warnings.
    pub fn load(target: &Target, inputs: &Inputs) -> Result<Self, Failure> {
        let subject = if target.enemy.is_some() || target.shop.is_some() {
            Self::of_plane(target, inputs)?
        } else if target.path.is_dir() {
            return Err(Failure::Usage(
                "with a plane, give --enemy NAME or --shop NAME".to_owned(),
            ));
        } else {
            Self::of_file(target, inputs)?
        };
        if let Some(deck) = &subject.circumstances.deck {
            findings::warn(deck.warnings());
        } else if subject.enemy.is_none() && subject.table.needs_enemy_deck() {
            output::note("`deckCard` entries pay nothing without --deck");
        }
        Ok(subject)
    }

    fn of_file(target: &Target, inputs: &Inputs) -> Result<Self, Failure> {
        let entries = spoils::parse(super::read_rewards(&target.path)?)?;
        let (resolver, are_samples) = super::load_resolver(inputs)?;
        let mut warnings =
            [resolver.warnings(), &forge::load_decks(&target.path, &entries, &resolver)?].concat();
        let table = resolver.compile(&entries)?;
        warnings.extend_from_slice(table.warnings());
        findings::warn(&warnings);
        are_samples.explain(&warnings);
        let relics = super::read_optional(inputs.relics.as_deref())?;
        let circumstances = Circumstances::new(inputs, &resolver, relics.as_ref())?;
        Ok(Self { table, resolver, circumstances, enemy: None, errors: 0 })
    }

    fn of_plane(target: &Target, inputs: &Inputs) -> Result<Self, Failure> {
        let loaded = LoadedPlane::load(&target.path, inputs)?;
        loaded.show_errors(inputs)?;
        loaded.are_samples.mention();
        let plane = &loaded.plane;
        let enemy = target.enemy.as_ref().map(|name| enemy_or_follower(plane, name));
        let enemy = enemy.transpose().map_err(Failure::Argument)?;
        let (kind, owner, table) = match enemy {
            Some(enemy) => (SourceKind::Enemy, &enemy.name, enemy.rewards()),
            None => {
                let shop = plane
                    .shop(target.shop.as_deref().unwrap_or_default())
                    .map_err(Failure::Argument)?;
                (SourceKind::Shop, &shop.name, shop.rewards())
            }
        };
        let source = plane.sources().iter().find(|it| (it.kind(), it.owner()) == (kind, owner));
        let is_about_it = |finding: &&Diagnostic| {
            table.warnings().contains(finding)
                || source.is_some_and(|it| it.location().contains(finding.location()))
        };
        let (errors, warnings): (Vec<_>, Vec<_>) = plane
            .warnings()
            .iter()
            .filter(is_about_it)
            .cloned()
            .partition(|it| it.severity() == Severity::Error);
        findings::warn(&warnings);
        let circumstances = Circumstances::new(inputs, plane.resolver(), loaded.relics.as_ref())?;
        let enemy = enemy.filter(|_| circumstances.deck.is_none());
        Ok(Self {
            table: table.clone(),
            resolver: plane.resolver().clone(),
            circumstances,
            enemy: enemy.map(|enemy| (enemy.clone(), enemy.source())),
            errors: errors.len(),
        })
    }

    /// How the command ends: a plane's table works despite a broken entry, but is not sound.
    pub fn verdict(&self) -> Result<(), Failure> {
        if self.errors > 0 { Err(Failure::AlreadyShown) } else { Ok(()) }
    }

    /// The deck that the plane's enemy plays in a first fight.
    pub fn pick_deck(&self, rng: &mut RewardRng) -> Option<PreparedDeck> {
        let (enemy, _) = self.enemy.as_ref()?;
        enemy.encounter(0, rng).prepared_deck().cloned()
    }

    pub fn odds<'a>(&'a self, context: &Context<'a>) -> TableOdds<'a> {
        match &self.enemy {
            Some((_, fight)) => fight.odds(context),
            None => self.table.odds(context),
        }
    }

    pub fn pools(&self) -> Vec<Pool<'_>> {
        let context = self.circumstances.context();
        match &self.enemy {
            Some((_, fight)) => fight.pools(&context).collect(),
            None => self.table.pools(&context).collect(),
        }
    }

    pub fn deck_varies(&self) -> bool {
        self.enemy.as_ref().is_some_and(|(_, fight)| fight.deck_varies())
    }

    /// Says which decks the odds and pools are over, if there is a choice.
    pub fn mention_decks(&self) {
        let Some((_, fight)) = &self.enemy else { return };
        if !fight.deck_varies() {
            return;
        }
        output::note(if fight.first_fight_decks().count() < fight.deck_plans().len() {
            "the enemy's deck changes as the player wins; this is for a first fight, and --deck sets another"
        } else {
            "the enemy's deck varies; this is over all that it may play, and --deck sets one"
        });
    }
}

/// A `nextEnemy` is not on the plane's list. It can be named all the same, with a note on why it
/// pays nothing.
fn enemy_or_follower<'a>(plane: &'a Plane, name: &str) -> Result<&'a Enemy, spoils::Error> {
    let unknown = match plane.enemy(name) {
        Ok(enemy) => return Ok(enemy),
        Err(unknown) => unknown,
    };
    for leader in plane.enemies() {
        let mut followers = std::iter::successors(leader.next.as_deref(), |it| it.next.as_deref());
        if let Some(follower) = followers.find(|it| it.name.to_lowercase() == name.to_lowercase()) {
            let leader = &leader.name;
            output::note(&format!(
                "this is a `nextEnemy` of `{leader}`, whose rewards alone are paid"
            ));
            return Ok(follower);
        }
    }
    Err(unknown)
}

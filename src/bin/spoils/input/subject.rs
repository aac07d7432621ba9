//! What `roll`, `pool`, `odds` and `until` work on.

use spoils::adventure::{Enemy, Plane};
use spoils::analysis::{Goal, Odds, Pool, TableOdds, Wait};
use spoils::formats::forge;
use spoils::{
    Context, Diagnostic, PlayerTable, PreparedDeck, Resolver, RewardRng, RewardSource, Severity,
    SourceKind,
};

use super::{Circumstances, LoadedPlane};
use crate::args::{Inputs, Target};
use crate::failure::Failure;
use crate::output::{self, findings};

/// The one table that a command works on.
pub struct Subject {
    pub table: PlayerTable,
    pub resolver: Resolver,
    pub circumstances: Circumstances,
    /// The plane's place, unless it is an enemy whose decks `--deck` replaces.
    place: Option<RewardSource>,
    /// How many errors the plane's place has.
    errors: usize,
}

impl Subject {
    /// Loads it, and shows its warnings.
    pub fn load(target: &Target, inputs: &Inputs) -> Result<Self, Failure> {
        let subject = if target.enemy.is_some() || target.shop.is_some() || target.source.is_some()
        {
            Self::of_plane(target, inputs)?
        } else if target.path.is_dir() {
            return Err(Failure::Usage(
                "with a plane, give --enemy NAME, --shop NAME or --source OWNER".to_owned(),
            ));
        } else {
            Self::of_file(target, inputs)?
        };
        findings::warn(&subject.table.unknown_names_in(&subject.circumstances.owned));
        let is_fight = subject.place.as_ref().is_some_and(|it| it.kind() == SourceKind::Enemy);
        if let Some(deck) = &subject.circumstances.deck {
            findings::warn(deck.warnings());
        } else if !is_fight && subject.table.needs_enemy_deck() {
            output::note("`deckCard` entries pay nothing without --deck");
        }
        Ok(subject)
    }

    fn of_file(target: &Target, inputs: &Inputs) -> Result<Self, Failure> {
        let entries = spoils::parse(super::read_rewards(&target.path)?)?;
        let (resolver, are_samples) = super::load_resolver(inputs)?;
        let mut warnings =
            [resolver.warnings(), &forge::load_decks(&target.path, &entries, &resolver)?].concat();
        let table = resolver.compile_for_player(&entries)?;
        warnings.extend_from_slice(table.warnings());
        findings::warn(&warnings);
        are_samples.explain(&warnings);
        let relics = super::read_optional(inputs.relics.as_deref())?;
        let circumstances = Circumstances::new(inputs, &resolver, relics.as_ref())?;
        Ok(Self { table, resolver, circumstances, place: None, errors: 0 })
    }

    fn of_plane(target: &Target, inputs: &Inputs) -> Result<Self, Failure> {
        let (loaded, plane) = LoadedPlane::load_with_plane(&target.path, inputs)?;
        loaded.show_errors(inputs)?;
        loaded.are_samples.mention();
        let place = named_place(&plane, target).map_err(Failure::Argument)?;
        let table = place.table();
        let is_about_it = |finding: &&Diagnostic| {
            table.warnings().contains(finding) || place.location().contains(finding.location())
        };
        let (errors, warnings): (Vec<_>, Vec<_>) = plane
            .warnings()
            .iter()
            .filter(is_about_it)
            .cloned()
            .partition(|it| it.severity() == Severity::Error);
        findings::warn(&warnings);
        let circumstances = Circumstances::new(inputs, plane.resolver(), loaded.relics.as_ref())?;
        let mut table = table.clone();
        if !place.is_present(&circumstances.context()) {
            output::note(
                "it pays nothing: it is broken, disabled or not spawned at this difficulty",
            );
            table = plane.resolver().compile_for_player(&[])?;
        }
        let is_deck_replaced = place.kind() == SourceKind::Enemy && circumstances.deck.is_some();
        Ok(Self {
            table,
            resolver: plane.resolver().clone(),
            circumstances,
            place: Some(place).filter(|_| !is_deck_replaced),
            errors: errors.len(),
        })
    }

    /// How the command ends: a plane's table works despite a broken entry, but is not sound.
    pub fn verdict(&self) -> Result<(), Failure> {
        if self.errors > 0 { Err(Failure::AlreadyShown) } else { Ok(()) }
    }

    /// The deck that the plane's enemy plays in a first fight.
    pub fn pick_deck(&self, rng: &mut RewardRng) -> Option<PreparedDeck> {
        self.place.as_ref()?.pick_deck(rng)
    }

    pub fn odds<'a>(&'a self, context: &Context<'a>) -> TableOdds<'a> {
        match &self.place {
            Some(place) => place.odds(&self.circumstances.player, context),
            None => self.table.odds(&self.circumstances.player, context),
        }
    }

    pub fn odds_over<'a>(
        &'a self,
        rolls: u64,
        context: &Context<'a>,
    ) -> Result<Odds<'a>, spoils::Error> {
        match &self.place {
            Some(place) => place.odds_over(rolls, &self.circumstances.player, context),
            None => self.table.odds_over(rolls, &self.circumstances.player, context),
        }
    }

    pub fn long_run_odds<'a>(&'a self, context: &Context<'a>) -> Odds<'a> {
        match &self.place {
            Some(place) => place.long_run_odds(&self.circumstances.player, context),
            None => self.table.long_run_odds(&self.circumstances.player, context),
        }
    }

    pub fn until(&self, goal: &Goal<'_>) -> Result<Wait, spoils::Error> {
        let context = self.circumstances.context();
        match &self.place {
            Some(place) => place.until(goal, &self.circumstances.player, &context),
            None => self.table.until(goal, &self.circumstances.player, &context),
        }
    }

    pub fn pools(&self) -> Vec<Pool<'_>> {
        let context = self.circumstances.context();
        match &self.place {
            Some(place) => place.pools(&self.circumstances.player, &context).collect(),
            None => self.table.pools(&self.circumstances.player, &context).collect(),
        }
    }

    /// A plane's place may be absent at some difficulty.
    pub fn depends_on_difficulty(&self) -> bool {
        self.place.is_some() || self.table.depends_on_difficulty()
    }

    pub fn deck_varies(&self) -> bool {
        self.place.as_ref().is_some_and(RewardSource::deck_varies)
    }

    /// Says which decks the odds and pools are over, if there is a choice.
    pub fn mention_decks(&self) {
        let Some(fight) = &self.place else { return };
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

/// The place that `--source`, `--enemy` or `--shop` names.
fn named_place(plane: &Plane, target: &Target) -> Result<RewardSource, spoils::Error> {
    let listed = |kind, owner: &str| {
        plane.sources().iter().find(|it| it.kind() == kind && it.owner() == owner).cloned()
    };
    if let Some(name) = &target.enemy {
        let enemy = enemy_or_follower(plane, name)?;
        return Ok(listed(SourceKind::Enemy, &enemy.name).unwrap_or_else(|| enemy.source()));
    }
    if let Some(name) = &target.shop
        && let Some(shop) = listed(SourceKind::Shop, &plane.shop(name)?.name)
    {
        return Ok(shop);
    }
    let place = plane.source(target.source.as_deref().unwrap_or_default())?;
    let namesakes: Vec<_> =
        plane.sources().iter().filter(|it| it.owner() == place.name()).collect();
    if let [_, second, ..] = namesakes[..] {
        output::note(&format!(
            "this is the first of {} places with that owner; the next is `{}`",
            namesakes.len(),
            second.name()
        ));
    }
    Ok(place.clone())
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

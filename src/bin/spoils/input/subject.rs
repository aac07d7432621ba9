//! What `roll`, `pool`, `odds`, `until` and `tune` work on.

use std::io::{self, Write};

use spoils::adventure::{Enemy, FileKind, Plane};
use spoils::analysis::Pool;
use spoils::{Diagnostic, Places, PlayerTable, Resolver, RewardSource, Severity, SourceKind};

use super::game::errors_outside_tables;
use super::{AuthoredFile, Circumstances, Loaded};
use crate::args::{Inputs, Target};
use crate::failure::Failure;
use crate::output::{self, Object, findings};

/// The one place that a command works on.
pub struct Subject {
    /// A reward file is a place of its own, and so is an enemy whose decks `--deck` replaces.
    pub place: RewardSource,
    /// The place's table, or an empty one if the place is absent at the chosen difficulty.
    pub table: PlayerTable,
    pub resolver: Resolver,
    pub circumstances: Circumstances,
    /// Whether the place has errors.
    is_broken: bool,
}

impl Subject {
    /// Loads it, and shows its warnings.
    pub fn load(target: &Target, inputs: &Inputs) -> Result<Self, Failure> {
        let path = &target.path;
        let subject = if !path.is_dir() {
            Self::of_file(target, inputs)?
        } else if super::is_game(path, inputs) {
            Self::of_game(&Loaded::game(Some(path), &[], inputs)?, target, inputs)?
        } else if target.enemy.is_some() || target.shop.is_some() || target.source.is_some() {
            Self::of_plane(target, inputs)?
        } else {
            return Err(Failure::usage(
                "with a plane, give --enemy NAME, --shop NAME or --source NAME",
            ));
        };
        super::circumstances::check_misses(inputs, [subject.place.table()])?;
        findings::warn(&subject.table.unknown_names_in(&subject.circumstances.owned));
        let is_fight = subject.place.kind() == SourceKind::Enemy;
        if let Some(deck) = &subject.circumstances.deck {
            findings::warn(deck.warnings());
        } else if !is_fight && subject.table.needs_enemy_deck() {
            output::note("`deckCard` entries pay nothing without --deck");
        }
        Ok(subject)
    }

    fn of_file(target: &Target, inputs: &Inputs) -> Result<Self, Failure> {
        let file = AuthoredFile::new(&target.path, super::read_rewards(&target.path)?, inputs);
        if file.kind == Some(FileKind::Tables) {
            return Self::of_game(&Loaded::tables(file, inputs)?, target, inputs);
        }
        if target.enemy.is_some() || target.shop.is_some() || target.source.is_some() {
            return Err(Failure::usage(
                "a reward file is one table; to name a table or a place, give a folder",
            ));
        }
        let loaded = Loaded::rewards(file, "", inputs)?;
        Self::of_table(&loaded, &loaded.places.sources()[0], inputs)
    }

    fn of_game(loaded: &Loaded, target: &Target, inputs: &Inputs) -> Result<Self, Failure> {
        if target.enemy.is_some() || target.shop.is_some() {
            return Err(Failure::usage(
                "--enemy and --shop are for a plane; name a game's table with --source",
            ));
        }
        loaded.show_errors(inputs);
        let places = &loaded.places;
        let place = match (&target.source, places.sources()) {
            (Some(name), _) => places.source(name).map_err(Failure::Argument)?,
            (None, [only]) => only,
            (None, []) => return Err(Failure::usage("there are no tables here")),
            (None, all @ [first, ..]) => {
                let (count, name) = (all.len(), first.name());
                return Err(Failure::Usage(format!(
                    "there are {count} tables; name one, as in --source '{name}'"
                )));
            }
        };
        let found = places.resolver().warnings().iter().chain(place.table().warnings());
        let (errors, warnings): (Vec<_>, Vec<_>) =
            found.cloned().partition(|it| it.severity() == Severity::Error);
        findings::warn(&warnings);
        // A file that could not be read may have held another version of this table.
        let is_broken = !errors.is_empty() || !errors_outside_tables(places).is_empty();
        Ok(Self { is_broken, ..Self::of_table(loaded, place, inputs)? })
    }

    fn of_table(loaded: &Loaded, place: &RewardSource, inputs: &Inputs) -> Result<Self, Failure> {
        Ok(Self {
            place: place.clone(),
            table: place.table().clone(),
            resolver: loaded.places.resolver().clone(),
            circumstances: loaded.circumstances(inputs)?,
            is_broken: false,
        })
    }

    fn of_plane(target: &Target, inputs: &Inputs) -> Result<Self, Failure> {
        let (loaded, plane) = Loaded::plane(&target.path, inputs)?;
        loaded.show_errors(inputs);
        loaded.are_samples.mention();
        let mut place = named_place(&plane, target).map_err(Failure::Argument)?;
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
        let circumstances = loaded.circumstances(inputs)?;
        let mut table = table.clone();
        if !place.is_present(&circumstances.context()) {
            output::note(
                "it pays nothing: it is broken, disabled or not spawned at this difficulty",
            );
            table = plane.resolver().compile_for_player(&[])?;
        }
        let resolver = plane.resolver().clone();
        if place.kind() == SourceKind::Enemy && circumstances.deck.is_some() {
            place = lone_place(&table, &resolver);
        }
        Ok(Self { place, table, resolver, circumstances, is_broken: !errors.is_empty() })
    }

    /// How the command ends: a plane's table works despite a broken entry, but is not sound.
    pub fn verdict(&self) -> Result<(), Failure> {
        if self.is_broken { Err(Failure::AlreadyShown) } else { Ok(()) }
    }

    pub fn pools(&self) -> Vec<Pool<'_>> {
        self.place.pools(&self.circumstances.player, &self.circumstances.context()).collect()
    }

    /// Writes a line about the place, which says so if its enemy's deck varies.
    pub fn write_json(&self, line: Object, out: &mut dyn Write) -> io::Result<()> {
        line.with_flag("deckVaries", self.place.deck_varies()).write(out)
    }

    /// Says which decks the odds and pools are over, if there is a choice.
    pub fn mention_decks(&self) {
        if !self.place.deck_varies() {
            return;
        }
        output::note(if self.place.first_fight_decks().count() < self.place.deck_plans().len() {
            "the enemy's deck changes as the player wins; this is for a first fight, and --deck sets another"
        } else {
            "the enemy's deck varies; this is over all that it may play, and --deck sets one"
        });
    }
}

/// A place that pays `table` at every difficulty, against the context's deck.
fn lone_place(table: &PlayerTable, resolver: &Resolver) -> RewardSource {
    Places::new(resolver, [("", table.clone())]).sources()[0].clone()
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

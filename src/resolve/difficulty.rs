use std::fmt;

use crate::diagnostic::{Code, Diagnostic, Error};
use crate::text::{Escaped, same_word};

const MILLION: u64 = 1_000_000;
pub(super) const LARGEST_FACTOR: u32 = 100;
pub(super) const HIGHEST_SPAWN_RANK: u8 = 3;
const NAME_BYTES: usize = 59;

/// A difficulty: the factor that scales each `addMaxCount`, and the name that `when` tests.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Difficulty {
    /// The factor is in fixed point, so that 45 x 0.7 rounds to 32 as it does on paper.
    millionths: u32,
    /// The name is held inline, so that a difficulty and a context are `Copy`.
    name: [u8; NAME_BYTES],
    name_len: u8,
    spawn_rank: Option<u8>,
    enemy_life_millionths: u32,
}

impl Difficulty {
    /// Factor 1.5, spawn rank 0, enemy life factor 0.8.
    pub const EASY: Self = Self::fitting("Easy", 1_500_000).ranked(0, 800_000);
    /// Factor 1, spawn rank 1, enemy life factor 1. The default.
    pub const NORMAL: Self = Self::fitting("Normal", 1_000_000).ranked(1, 1_000_000);
    /// Factor 0.5, spawn rank 2, enemy life factor 1.5.
    pub const HARD: Self = Self::fitting("Hard", 500_000).ranked(2, 1_500_000);
    /// Factor 0, spawn rank 2, enemy life factor 2.5.
    pub const INSANE: Self = Self::fitting("Insane", 0).ranked(2, 2_500_000);
    /// The four above.
    pub const BUILT_IN: &[Difficulty] = &[Self::EASY, Self::NORMAL, Self::HARD, Self::INSANE];

    /// The difficulty with the largest factor that any can have.
    pub(super) const RICHEST: Self = Self::fitting("", LARGEST_FACTOR * MILLION as u32);

    /// A difficulty of your own. The factor is kept to six decimal places.
    ///
    /// # Errors
    /// If the factor is not from 0 to 100, or the name is over 59 bytes.
    pub fn new(name: &str, factor: f64) -> Result<Self, Error> {
        Ok(Self::checked(name, factor)?)
    }

    /// Its name.
    pub fn name(&self) -> &str {
        str::from_utf8(&self.name[..self.name_len.into()]).unwrap_or_default()
    }

    /// What it multiplies `addMaxCount` by.
    pub fn factor(&self) -> f64 {
        f64::from(self.millionths) / MILLION as f64
    }

    /// Which property of a map's object says whether it spawns: `spawn.Easy`, `spawn.Normal`,
    /// `spawn.Hard` or `spawn.Insane`, from 0 to 3. Without a rank, the difficulty's name does.
    pub fn spawn_rank(&self) -> Option<u8> {
        self.spawn_rank
    }

    /// Sets the [`spawn_rank`](Self::spawn_rank).
    ///
    /// # Errors
    /// If it is over 3.
    pub fn with_spawn_rank(self, rank: u8) -> Result<Self, Error> {
        if rank > HIGHEST_SPAWN_RANK {
            let message = format!("a spawn rank is from 0 to {HIGHEST_SPAWN_RANK}, not {rank}");
            return Err(Diagnostic::error(Code::InvalidValue, message).into());
        }
        Ok(Self { spawn_rank: Some(rank), ..self })
    }

    /// What a game should multiply an enemy's life by; 1 unless it is set. It also sets how soon
    /// an enemy changes decks.
    pub fn enemy_life_factor(&self) -> f64 {
        f64::from(self.enemy_life_millionths) / MILLION as f64
    }

    /// Sets the [`enemy_life_factor`](Self::enemy_life_factor), to six decimal places.
    ///
    /// # Errors
    /// If it is not from 0 to 100.
    pub fn with_enemy_life_factor(self, factor: f64) -> Result<Self, Error> {
        Ok(Self { enemy_life_millionths: to_millionths(factor)?, ..self })
    }

    pub(super) fn checked(name: &str, factor: f64) -> Result<Self, Diagnostic> {
        let millionths = to_millionths(factor)?;
        if name.len() > NAME_BYTES {
            let message = format!("a difficulty's name is over the limit of {NAME_BYTES} bytes");
            return Err(Diagnostic::error(Code::Limit, message));
        }
        Ok(Self::fitting(name, millionths))
    }

    const fn fitting(name: &str, millionths: u32) -> Self {
        let mut bytes = [0; NAME_BYTES];
        bytes.split_at_mut(name.len()).0.copy_from_slice(name.as_bytes());
        Self {
            millionths,
            name: bytes,
            name_len: name.len() as u8,
            spawn_rank: None,
            enemy_life_millionths: MILLION as u32,
        }
    }

    const fn ranked(self, spawn_rank: u8, enemy_life_millionths: u32) -> Self {
        Self { spawn_rank: Some(spawn_rank), enemy_life_millionths, ..self }
    }

    /// Which of its decks an enemy plays against a player who is `win_lead` wins ahead.
    pub(crate) fn deck_position(&self, win_lead: u32) -> u32 {
        let position = u64::from(win_lead) * u64::from(self.enemy_life_millionths) / (3 * MILLION);
        position.try_into().unwrap_or(u32::MAX)
    }

    pub(crate) fn is_named(&self, name: &str) -> bool {
        same_word(self.name(), name)
    }

    /// Rounds to nearest, with halves up.
    #[inline]
    pub(super) fn scale(&self, amount: u32) -> u64 {
        (u64::from(amount) * u64::from(self.millionths) + MILLION / 2) / MILLION
    }
}

fn to_millionths(factor: f64) -> Result<u32, Diagnostic> {
    if !(0.0..=LARGEST_FACTOR.into()).contains(&factor) {
        let message = format!("a difficulty's factor is from 0 to {LARGEST_FACTOR}, not {factor}");
        return Err(Diagnostic::error(Code::InvalidValue, message));
    }
    Ok((factor * MILLION as f64).round() as u32)
}

impl Default for Difficulty {
    fn default() -> Self {
        Self::NORMAL
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Escaped(self.name()).fmt(f)
    }
}

impl fmt::Debug for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Difficulty")
            .field("name", &self.name())
            .field("factor", &self.factor())
            .field("spawn_rank", &self.spawn_rank)
            .field("enemy_life_factor", &self.enemy_life_factor())
            .finish()
    }
}

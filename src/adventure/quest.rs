use super::Dialog;
use crate::resolve::PlayerTable;

/// What a quest pays, which is in its dialogs. Tracking its objectives is the game's job.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Quest {
    /// Its `id`.
    pub id: Option<i32>,
    /// Its name.
    pub name: String,
    /// What the player is asked to do.
    pub description: String,
    /// What the player is told that it pays.
    pub reward_description: String,
    /// `offerDialog`.
    pub offer: Option<Dialog>,
    /// `declinedDialog`.
    pub declined: Option<Dialog>,
    /// Shown when it starts.
    pub prologue: Option<Dialog>,
    /// Shown when it is done.
    pub epilogue: Option<Dialog>,
    /// `failureDialog`.
    pub failure: Option<Dialog>,
    /// Its stages, in the order written.
    pub stages: Vec<Stage>,
    /// Its `reward`, outside any dialog. Roll it if your game pays that.
    pub reward: Option<PlayerTable>,
}

/// One stage of a [`Quest`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Stage {
    /// Its `id` within the quest.
    pub id: Option<i32>,
    /// Its name.
    pub name: String,
    /// What the player is asked to do.
    pub description: String,
    /// Shown when it starts.
    pub prologue: Option<Dialog>,
    /// Shown when it is done.
    pub epilogue: Option<Dialog>,
    /// `failureDialog`.
    pub failure: Option<Dialog>,
}

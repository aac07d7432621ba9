use super::{Cost, Prompt, Result};
use crate::text::Escaped;

/// Operations within operations, as when one trigger sets off another.
pub(super) const MOST_DEPTH: u32 = 64;
/// Operations that one operation may set off in all.
pub(super) const MOST_STEPS: u32 = 10_000;

/// Why an operation did not happen. The game is as it was before.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// The rules do not allow it now. This is the only error that an effect can recover from.
    #[error(transparent)]
    Refused(#[from] Reason),
    /// A player must choose: run it again under [`Game::with_answers`](super::Game::with_answers).
    #[error("an answer is needed: {}", Escaped(&.0.text))]
    NeedsAnswer(Box<Prompt>),
    /// The answer is not among this prompt's choices.
    #[error("the answer is not one of the choices for: {}", Escaped(&.0.text))]
    BadAnswer(Box<Prompt>),
    /// There were more answers than prompts.
    #[error("there are more answers than prompts")]
    SpareAnswer,
    /// No definition has this name.
    #[error("no definition is named `{}`", Escaped(.0))]
    UnknownDefinition(String),
    /// Two definitions have this name.
    #[error("two definitions are named `{}`", Escaped(.0))]
    DuplicateDefinition(String),
    /// No card has this handle. One from another game is caught only if it is out of range.
    #[error("the card is not in this game")]
    UnknownCard,
    /// Triggers kept setting each other off.
    #[error("triggers went past the limit of {MOST_DEPTH} levels or {MOST_STEPS} steps")]
    TriggerLoop,
    /// A card would be hosted, at some remove, on itself.
    #[error("a card cannot be hosted on itself or on a card that it hosts")]
    HostingCycle,
    /// A number does not fit in 64 bits.
    #[error("a number is too large")]
    Overflow,
}

/// The rule that stood in an operation's way.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Reason {
    /// The card's kind, zone or face is wrong for the operation.
    #[error("that cannot be done with this card as it stands")]
    WrongCard,
    /// The card cannot go to that zone in that way.
    #[error("the card cannot go there")]
    WrongZone,
    /// The card has no ability of that index.
    #[error("the card has no such ability")]
    NoAbility,
    /// A `req`, a `rez_req` or an advancement requirement is not met.
    #[error("a requirement is not met")]
    Requirement,
    /// The ability was used already this turn or run.
    #[error("the ability was used already")]
    AlreadyUsed,
    /// This part of the cost cannot be paid.
    #[error("the cost cannot be paid: {0}")]
    CannotPay(Cost),
    /// There is nothing to choose from, or the player chose nothing.
    #[error("nothing was chosen")]
    NoChoice,
    /// There is no harm to avert.
    #[error("there is nothing to prevent")]
    NoThreat,
}

pub(super) fn require(allowed: bool, refusal: Reason) -> Result {
    if allowed { Ok(()) } else { Err(refusal.into()) }
}

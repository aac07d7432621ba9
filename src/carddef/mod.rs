//! Card definitions: what a granted card or item does once it is in play.
//!
//! For items that shape later rewards, written in JSON, [`equipment`] is all that you need.
//!
//! A [`CardDef`] has the keys of a jinteki.net card definition, with closures for its functions. A
//! [`Game`] runs them over a [`State`] of plain data. Runs, subroutines, traces, hidden information
//! and winning are left to the host.
//!
//! ```
//! use spoils::RewardRng;
//! use spoils::carddef::{Ability, CardDef, Cost, Definitions, Game, Kind, Once, Side, Stat, Terms, Zone};
//!
//! let odd_job = Ability::new(|game, call| game.gain(call.side, Stat::CREDITS, 2))
//!     .cost(Cost::clicks(1))
//!     .once(Once::PerTurn);
//! let fixer = CardDef::new("Fixer", Kind::Resource).cost(2).ability(odd_job);
//!
//! let mut game = Game::new(&Definitions::new([fixer])?, RewardRng::from_seed(1));
//! let fixer = game.create(Side::Runner, "Fixer", Zone::Hand)?;
//! game.begin_turn(Side::Runner)?;
//! game.install(fixer, Terms::Action)?;
//! game.use_ability(fixer, 0, &[])?;
//! assert!(game.use_ability(fixer, 0, &[]).is_err());
//! assert_eq!(game.stat(Side::Runner, Stat::CREDITS), 5);
//! # Ok::<(), spoils::carddef::GameError>(())
//! ```
//!
//! A card is *active* if it is an identity, a current, a rezzed or face-up installed card, or an
//! agenda that the Corp scored.
//!
//! Triggers that go 64 levels deep or take 10,000 steps are errors, and so are hosting cycles and
//! overflow. Queries are not guarded, so a `strength_bonus` that asks for its own card's strength
//! overflows the stack.
//!
//! # The order of triggers
//!
//! [`Game::emit`] gives the order of an event's handlers. One card's handlers go in the order
//! defined, and an event that a handler raises resolves in full before the next handler.
//!
//! | Operation | Steps |
//! |---|---|
//! | Activation | `data`, `recurring`, events and `in-play`, own ability |
//! | Deactivation | events end, `leave-play`, `in-play` ends |
//! | Move out of play | hosted cards are trashed, deactivation, counters are cleared (unless it goes to a score area), the move, `move-zone`, `CARD_MOVED` |
//! | Trash | `UNTRASHABLE`, the window, `TRASH`, the move, `trash-effect` |
//! | Access | `PRE_ACCESS`, `access`, `ACCESS`, then `STOPS_STEALING`, `steal-req`, the steal cost and the steal, or else the trash cost |
//! | Turn | per-turn uses are forgotten, clicks are set, `recurring`, the turn's event |
//!
//! # Differences from jinteki.net
//!
//! | Here | Why |
//! |---|---|
//! | Strength, advancement cost, agenda points and `in-play` totals are worked out when asked for. Other cards change them with `adjust`, not during a pre-event. | No cached value goes stale. A swapped-in agenda's `in-play` counts too. |
//! | `in-play` counts from before the own ability, not after it. | It is a total of the active cards. |
//! | `once` is recorded before the effect. | An ability cannot trigger itself again. |
//! | `steal-req` is asked before payment, and a cost that cannot be paid is not offered. | Nobody pays for nothing. |
//! | `advanceable` and `init` are enforced, and an inactive card's abilities are refused. | There is no client to do it. |
//! | `move-zone` fires on every move, drawing and hosting included. There is no pre-move event. | One rule for all moves. |
//! | `suppress` works without `events`, a derezzed card stops refilling, and a card removed from the game is deactivated. | Handlers are found from the cards' state, and are never registered. |
//! | Players do not order simultaneous triggers. | The same answers always give the same game. |
//! | A trigger's cost is paid by its card's side. `Call::actor` is the side that raised the event. | A card cannot spend the opponent's credits. |
//! | Flags are true or false, `data` holds counters, and cards cannot be disabled. | The state stays small and typed. |

/// Writes builder methods, each of which stores one value in an `Option` or `Vec` of `self.keys`.
macro_rules! builders {
    ($($(#[$doc:meta])* $name:ident($($arg:ident: $type:ty),*)
        => $field:ident.$store:ident($value:expr);)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $name(mut self, $($arg: $type),*) -> Self {
            self.keys.$field.$store($value);
            self
        }
    )*};
}

pub mod equipment;

mod ability;
mod actions;
mod agenda;
mod bonuses;
mod cost;
mod definition;
mod error;
mod events;
mod game;
mod harm;
mod names;
mod prompt;
mod query;
mod state;
mod zones;

pub use ability::{Ability, Call, Effect, LogEntry, Once, Query, Value};
pub use actions::{Install, InstallState};
pub use cost::{Cost, Terms};
pub use definition::{Advanceable, CardDef, Definitions, Kind, Measure};
pub use error::{GameError, Reason};
pub use game::Game;
pub use harm::{Cause, Harm};
pub use names::{Counter, Event, Flag, Stat};
pub use prompt::{Answer, Choices, Prompt};
pub use state::{CardHandle, CardState, Side, State, Zone};

type Result<T = (), E = GameError> = std::result::Result<T, E>;

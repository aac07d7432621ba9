//! Card definitions: what a granted card or item does once it is in play.
//!
//! For items that shape later rewards, written in JSON, [`equipment`] is all that you need.
//!
//! A [`CardDef`] has the keys of a jinteki.net card definition, with closures for its functions. A
//! [`Game`] runs them over a [`State`] of plain data. Runs, subroutines, traces, hidden information
//! and winning are left to the host. `docs/card-definitions.md` is the manual.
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

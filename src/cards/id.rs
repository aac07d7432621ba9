//! The numbers by which a game knows its cards and items.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::loose;

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(#[serde(deserialize_with = "loose::whole")] u64);

        impl $name {
            /// Wraps the game's number.
            pub const fn new(id: u64) -> Self {
                Self(id)
            }

            /// The game's number.
            pub const fn get(self) -> u64 {
                self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

id! {
    /// The game's own number for a card, which a grant hands back.
    CardId
}

id! {
    /// The game's own number for an item, which a grant hands back.
    ItemId
}

//! What only Forge needs. Its public path is `formats::forge`.
//!
//! | Module | Its job |
//! |---|---|
//! | `cards` | cards and sets from the texts of scripts and editions |
//! | `own_cards` | the cards that a plane brings with it |
//! | `res` | cards and planes from a `res` folder on disk |
//! | `lints` | what Forge's engine would refuse in an entry, or pay differently for |

mod cards;
mod lints;
mod own_cards;
pub(crate) mod res;

pub(super) use own_cards::build_resolver;

//! Forge's `res` folder.

pub use crate::adventure::forge::res::{
    CardLoader, Drafts, PlaneFolders, load_cards, load_decks, load_plane,
};

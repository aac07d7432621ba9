//! Forge's `res` folder.

mod card_folder;
mod card_loader;
mod disk;
mod drafts;
mod plane_folder;
mod script_zip;

pub use card_folder::load_cards;
pub use card_loader::CardLoader;
pub use drafts::Drafts;
pub use plane_folder::{PlaneFolders, load_decks, load_plane};

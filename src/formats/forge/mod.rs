//! Forge's `res` folder.

mod card_folder;
mod card_loader;
mod disk;
mod plane_folder;
mod script_zip;
mod walk;

pub use card_folder::load_cards;
pub use card_loader::CardLoader;
pub use plane_folder::{load_decks, load_plane};

//! Forge's `res` folder.

mod booster;
mod card_folder;
mod card_loader;
mod edition;
mod plane_folder;
mod script;
mod script_zip;
mod scripted;
mod sheet;

pub use card_folder::load_cards;
pub use card_loader::CardLoader;
pub use plane_folder::{load_decks, load_plane};

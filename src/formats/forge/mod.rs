//! Forge's `res` folder.

mod booster;
mod card_folder;
mod card_loader;
mod edition;
mod script;
mod script_zip;
mod scripted;
mod sheet;

pub use card_folder::load_cards;
pub use card_loader::CardLoader;

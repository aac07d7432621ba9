//! What games store, in every serde format.

mod formats;
mod game;
mod items;
mod memory;
mod names;
mod old_versions;
mod paying;
mod round_trips;
mod vocabulary;

//! Built against the commit that stored version 1.

mod formats;
mod game;
mod store;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    store::store_first_types()
}

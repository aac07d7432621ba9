//! Forge's `res` folder.

//! Data that the page reads only when it is shown.

use serde::ser::Error;
use serde::{Serialize, Serializer};

/// A value that is written as a string of its JSON, so that opening the page need not parse it.
#[derive(PartialEq, Eq, Hash)]
pub struct Packed<T>(pub T);

impl<T: Serialize> Serialize for Packed<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::to_string(&self.0).map_err(S::Error::custom)?.serialize(serializer)
    }
}

//! For tools that authors work in: baselines of findings, and what an editor says at a cursor.
//!
//! The findings themselves come from [`analysis`](crate::analysis), each with its
//! [owner](crate::Diagnostic::owner) and its [fix](crate::Diagnostic::fix). A
//! [`Recompiler`](crate::adventure::Recompiler) makes checking a plane after each edit quick.

mod baseline;
#[cfg(feature = "schema")]
mod card_schema;
mod completion;
mod cursor;
mod definition;
mod entry_facts;
mod layout;
mod names;
mod open_file;
#[cfg(feature = "schema")]
mod schema;

pub use baseline::Baseline;
pub use completion::{Completion, Completions};
pub use entry_facts::EntryFacts;
pub use open_file::OpenFile;
#[cfg(feature = "schema")]
pub use schema::schema_of;

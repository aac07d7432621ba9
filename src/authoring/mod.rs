//! For tools that authors work in: baselines of findings, and what an editor says at a cursor.
//!
//! The findings themselves come from [`analysis`](crate::analysis), each with its
//! [owner](crate::Diagnostic::owner) and its [fix](crate::Diagnostic::fix). A
//! [`Recompiler`](crate::adventure::Recompiler) makes checking a plane after each edit quick.

mod baseline;

pub use baseline::Baseline;

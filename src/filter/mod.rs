//! The cards in indexed form, and filters compiled against them.

mod booster;
mod build;
mod catalogue;
mod color_test;
mod condition;
mod explain;
mod index;
mod legality;
mod lower;
pub(crate) mod pattern;
mod postings;
mod query;
mod request;
mod weak_cache;

pub(crate) use booster::SlotRecord;
pub use catalogue::CardRef;
pub(crate) use catalogue::{Catalogue, Label, PrintingIx, Request};
pub(crate) use color_test::ColorTest;
pub use condition::Condition;
pub(crate) use condition::Conditions;
pub(crate) use explain::Union;
pub(crate) use index::{Facet, Index};
pub(crate) use legality::Legal;
pub use legality::Legality;
pub(crate) use lower::Remark;
pub(crate) use pattern::PatternCache;
pub(crate) use query::{Query, Scope};
pub(crate) use weak_cache::WeakCache;

//! The cards and editions that a plane brings with it.

use super::cards::Overlay;
use crate::adventure::files::{EDITIONS, Files, SCRIPTS};
use crate::cards::CardDatabase;
use crate::diagnostic::{Log, Severity};
use crate::resolve::{Resolver, ResolverBuilder};

/// A resolver for `cards`, with the plane's own over them. A file that cannot be used is a warning,
/// as it is in a `res` folder.
pub(in crate::adventure) fn build_resolver(
    builder: ResolverBuilder,
    cards: &(impl CardDatabase + ?Sized),
    files: &Files,
    log: &mut Log,
) -> Resolver {
    let mut unreadable = Log::default();
    let scripts = files.read_all(SCRIPTS, ".txt", &mut unreadable);
    let editions = files.read_all(EDITIONS, ".txt", &mut unreadable);
    log.extend(unreadable.into_vec().into_iter().map(|it| it.with_severity(Severity::Warning)));
    if scripts.is_empty() && editions.is_empty() {
        return builder.build_leniently(cards, log);
    }
    let mut warnings = Vec::new();
    let all_cards = Overlay::new(cards, &scripts, &editions, &mut warnings);
    log.extend(warnings);
    builder.build_leniently(&all_cards, log)
}

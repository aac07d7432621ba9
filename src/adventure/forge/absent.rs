//! What stands in for this folder without the `forge` feature.

use crate::adventure::files::{EDITIONS, Files, SCRIPTS};
use crate::cards::CardDatabase;
use crate::diagnostic::{Code, Diagnostic, Location, Log};
use crate::resolve::{Resolver, ResolverBuilder};

/// A resolver for `cards` alone, with an error for each file of the plane's own cards.
pub(super) fn build_resolver(
    builder: ResolverBuilder,
    cards: &(impl CardDatabase + ?Sized),
    files: &Files,
    log: &mut Log,
) -> Resolver {
    for folder in [SCRIPTS, EDITIONS] {
        for file in files.list(folder, ".txt", log) {
            let fault = Diagnostic::needs_feature("this file", "forge").with_code(Code::CardData);
            log.push(fault.at(Location::of_file(file.path)));
        }
    }
    builder.build_leniently(cards, log)
}

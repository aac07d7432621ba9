//! The cards and editions that a plane brings with it.

use super::files::Files;
use crate::cards::CardDatabase;
use crate::diagnostic::Log;
use crate::resolve::{Resolver, ResolverBuilder};

pub(super) const SCRIPTS: &str = "custom_cards/";
pub(super) const EDITIONS: &str = "editions/";

/// A resolver for `cards`, with the plane's own over them. A file that cannot be used is a warning,
/// as it is in a `res` folder.
#[cfg(feature = "forge")]
pub(super) fn build_resolver(
    builder: ResolverBuilder,
    cards: &(impl CardDatabase + ?Sized),
    files: &Files,
    log: &mut Log,
) -> Resolver {
    use crate::cards::forge::Overlay;
    use crate::diagnostic::Severity;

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

#[cfg(not(feature = "forge"))]
pub(super) fn build_resolver(
    builder: ResolverBuilder,
    cards: &(impl CardDatabase + ?Sized),
    files: &Files,
    log: &mut Log,
) -> Resolver {
    use crate::diagnostic::{Code, Diagnostic, Location};

    for folder in [SCRIPTS, EDITIONS] {
        for file in files.list(folder, ".txt", log) {
            let message = "this file is skipped: it needs the `forge` feature of spoils";
            log.push(Diagnostic::warning(Code::CardData, message).at(Location::of_file(file.path)));
        }
    }
    builder.build_leniently(cards, log)
}

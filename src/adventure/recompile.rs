//! Compiling a plane again and again, as an editor does after each change.
//!
//! Most of a first compile goes into indexing the cards, running patterns and looking up the cards
//! of decks. All of that hangs on the resolver, which is made from a few files only. While those
//! stay the same, the resolver is used again. Its caches hold what the last plane uses, so that
//! plane is kept until the next is done. Every file is still read, so no change is ever missed.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use super::read::{self, KnownDecks};
use super::{Plane, PlaneSpec, forge};
use crate::cards::CardDatabase;
use crate::diagnostic::{Diagnostic, Log, Source};
use crate::resolve::{Resolver, ResolverBuilder};

/// Compiles versions of one plane against the same cards, and reuses what an edit left alone.
///
/// ```
/// use spoils::adventure::{PlaneSpec, Recompiler};
/// use spoils::{MemoryDatabase, Resolver};
///
/// let cards = MemoryDatabase::new();
/// let mut compiler = Recompiler::new(&cards, Resolver::builder());
/// for name in ["Gobl", "Goblin"] {
///     let enemies = format!(r#"[{{"name": "{name}"}}]"#);
///     let plane = compiler.compile(&PlaneSpec::new().file("world/enemies.json", enemies));
///     assert_eq!(plane.enemies()[0].name, name);
/// }
/// ```
pub struct Recompiler<Cards> {
    cards: Cards,
    builder: ResolverBuilder,
    foundation: Option<Foundation>,
    last_plane: Option<Arc<Plane>>,
}

/// A resolver, with what it was made from and what has been done with it.
struct Foundation {
    files: Vec<Source>,
    resolver: Resolver,
    findings: Vec<Diagnostic>,
    decks: KnownDecks,
}

impl<Cards: Deref<Target: CardDatabase>> Recompiler<Cards> {
    /// `cards` is a reference, an `Arc` or the like.
    pub fn new(cards: Cards, builder: ResolverBuilder) -> Self {
        Self { cards, builder, foundation: None, last_plane: None }
    }

    /// The plane that [`PlaneSpec::compile_with`] would give, even where that fails. Such a plane is
    /// for its findings, and not for play.
    ///
    /// It is as slow as a first compile only after a
    /// change to the config, the items, the tables, the prices or the plane's own cards.
    pub fn compile(&mut self, spec: &PlaneSpec) -> Arc<Plane> {
        let files = read::files_of_resolver(&spec.files);
        let mut earlier = self.foundation.take().filter(|earlier| earlier.files == files);
        let mut decks =
            earlier.as_mut().map(|it| std::mem::take(&mut it.decks)).unwrap_or_default();
        let mut findings = Vec::new();
        let build = |builder, log: &mut Log| {
            let resolver = if let Some(earlier) = earlier {
                findings = earlier.findings;
                earlier.resolver
            } else {
                let mut found = Log::default();
                let built = forge::build_resolver(builder, &*self.cards, &spec.files, &mut found);
                findings = found.into_vec();
                built
            };
            log.extend(findings.iter().cloned());
            resolver
        };
        let plane = read::plane(spec, self.builder.clone(), &mut decks, build);
        // A resolver cannot forget a deck, so one that has gone takes a fresh start.
        if decks.has_lost_one {
            return self.compile(spec);
        }
        let resolver = plane.resolver().clone();
        self.foundation = Some(Foundation { files, resolver, findings, decks });
        Arc::clone(self.last_plane.insert(Arc::new(plane)))
    }
}

impl<Cards> fmt::Debug for Recompiler<Cards> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recompiler").field("last_plane", &self.last_plane).finish_non_exhaustive()
    }
}

//! The makeups that are in force at some point of a walk.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Summarizer, Walk};
use crate::analysis::budget::TooLarge;
use crate::analysis::odds::model::Recipe;
use crate::resolve::entry::{Entry, EntryId};
use crate::resolve::makeup::Makeup;

/// Tables that each use the next twice, under two makeups, have no end of ways to nest those. So many
/// are followed.
const MOST_NESTED: usize = 1 << 14;

/// The number of a makeup with those around it. The default stands for none at all.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct LayerId(Option<usize>);

/// Every way to nest makeups that a walk has met.
#[derive(Default)]
pub(super) struct Layers {
    list: Vec<(Arc<Makeup>, LayerId)>,
    ids: FxHashMap<(EntryId, LayerId), LayerId>,
    recipes: FxHashMap<LayerId, Rc<Recipe>>,
    /// How many makeups of entries that hold others stand within a further one.
    nested: usize,
}

impl Layers {
    fn within(&mut self, outer: LayerId, makeup: &Arc<Makeup>) -> LayerId {
        *self.ids.entry((makeup.id, outer)).or_insert_with(|| {
            self.list.push((Arc::clone(makeup), outer));
            LayerId(Some(self.list.len() - 1))
        })
    }
}

impl<S: Summarizer> Walk<'_, S> {
    /// Puts in force the makeup that `entry` gives to the entries within it. If there are too many
    /// layers, it fails and leaves that makeup the only one.
    pub(super) fn add_layer(&mut self, entry: &Entry) -> Result<(), TooLarge> {
        let Some(makeup) = entry.makeup().filter(|_| entry.payout.rules().is_none()) else {
            return Ok(());
        };
        if !Recipe::heeds(makeup, self.model(), &self.plan.relevance, self.summarizer.interest()) {
            return Ok(());
        }
        let (layers, outer) = (&mut self.layers, self.nesting.layer);
        let is_new = outer.0.is_some() && !layers.ids.contains_key(&(makeup.id, outer));
        layers.nested += usize::from(is_new);
        if is_new && layers.nested > MOST_NESTED {
            self.nesting.layer = layers.within(LayerId::default(), makeup);
            return Err(TooLarge);
        }
        self.nesting.layer = layers.within(outer, makeup);
        Ok(())
    }

    /// Returns the recipe for the picks of `entry`, under its own makeup and those in force.
    pub(super) fn recipe(&mut self, entry: &Entry) -> Rc<Recipe> {
        let (model, outer) = (self.model(), self.nesting.layer);
        let id = entry.makeup().map_or(outer, |own| self.layers.within(outer, own));
        let Layers { list, recipes, .. } = &mut self.layers;
        let make = || {
            let layers =
                std::iter::successors(id.0.map(|at| &list[at]), |(_, outer)| Some(&list[outer.0?]));
            let makeups = Vec::from_iter(layers.map(|(makeup, _)| makeup));
            Rc::new(Recipe::new(&makeups, model, &self.plan.relevance, self.summarizer.interest()))
        };
        Rc::clone(recipes.entry(id).or_insert_with(make))
    }
}

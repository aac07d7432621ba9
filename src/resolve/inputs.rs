//! The variables that the game supplies to a roll.

use std::fmt;
use std::sync::Arc;

use crate::diagnostic::Error;
use crate::formula::Declared;

/// Values of variables that the game supplies, such as the player's level or luck. Make them with
/// [`Resolver::inputs`](crate::Resolver::inputs), and lend them with
/// [`Context::inputs`](crate::Context::inputs).
///
/// An input wins over the variable's start and over the player's [`Memory`](crate::Memory). No roll
/// changes one, or copies it into a save.
///
/// ```
/// use spoils::{Context, MemoryDatabase, Resolver, RewardRng, RewardSpec, Variable};
///
/// let resolver = Resolver::builder().variable("level", Variable::new(1)).build(&MemoryDatabase::new())?;
/// let purse = resolver.compile(&[RewardSpec::gold("10 * level")])?;
///
/// let mut inputs = resolver.inputs();
/// inputs.set("level", 7)?;
/// let loot = purse.roll(&Context::new().inputs(&inputs), &mut RewardRng::from_seed(1));
/// assert_eq!(loot.gold(), 70);
/// assert!(inputs.set("levle", 7).is_err());
/// # Ok::<(), spoils::Error>(())
/// ```
#[derive(Clone)]
pub struct Inputs {
    declared: Arc<Declared>,
    /// The value of each declared variable that is supplied, by slot.
    values: Vec<Option<i64>>,
}

impl Inputs {
    pub(super) fn new(declared: &Arc<Declared>) -> Self {
        Self { declared: Arc::clone(declared), values: vec![None; declared.len()] }
    }

    /// Supplies a variable. A value outside its bounds counts as the nearer bound.
    ///
    /// # Errors
    /// If no variable of this name is declared, with a suggestion.
    pub fn set(&mut self, name: &str, value: i64) -> Result<(), Error> {
        self.values[self.declared.slot(name)?] = Some(value);
        Ok(())
    }

    /// The value that is supplied for `name`.
    pub fn get(&self, name: &str) -> Option<i64> {
        self.values[self.declared.find(name)?]
    }

    /// The value for a slot of `declared`, which may be that of a resolver that was built later.
    #[inline]
    pub(super) fn at(&self, slot: usize, declared: &Arc<Declared>) -> Option<i64> {
        if Arc::ptr_eq(&self.declared, declared) {
            self.values[slot]
        } else {
            self.by_name_of(slot, declared)
        }
    }

    #[cold]
    fn by_name_of(&self, slot: usize, declared: &Declared) -> Option<i64> {
        self.get(declared.at(slot).0)
    }
}

impl fmt::Debug for Inputs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = self.declared.iter().zip(&self.values);
        f.debug_map().entries(named.filter_map(|((name, _), &value)| Some((name, value?)))).finish()
    }
}

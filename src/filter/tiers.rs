//! A game's rarities, numbered: the built-in ones, and those that it declares.

use crate::cards::Rarity;
use crate::diagnostic::{Code, Diagnostic};
use crate::limits;

/// A rarity's position in [`Tiers`], from the lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Tier(u8);

impl Tier {
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// A set of [`Tier`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TierSet(u64);

const _: () = assert!(limits::RARITIES <= u64::BITS as usize, "`TierSet` needs more bits");

impl TierSet {
    #[inline]
    pub(crate) fn has(self, tier: Tier) -> bool {
        self.0 >> tier.0 & 1 == 1
    }
}

impl FromIterator<Tier> for TierSet {
    fn from_iter<I: IntoIterator<Item = Tier>>(tiers: I) -> Self {
        Self(tiers.into_iter().fold(0, |bits, tier| bits | 1 << tier.0))
    }
}

/// The built-in rarities that a game does not declare, in their order, and then those that it does.
/// A declared name that is a spelling of a built-in rarity is that rarity, under that name.
#[derive(Clone, Debug)]
pub(crate) struct Tiers {
    /// Each rarity, with its name as the game spells it.
    tiers: Vec<(Box<str>, Rarity)>,
    first_declared: usize,
}

impl Default for Tiers {
    fn default() -> Self {
        Self::new(&[], &mut |_, _| {})
    }
}

impl Tiers {
    /// Calls `report` with each name that is left out, and why.
    pub(crate) fn new(names: &[String], report: &mut dyn FnMut(&str, Diagnostic)) -> Self {
        let built_in = Rarity::ALL.iter().map(|rarity| (rarity.as_str().into(), rarity.clone()));
        let mut all = Self { tiers: built_in.collect(), first_declared: Rarity::ALL.len() };
        for name in names {
            if let Err(finding) = all.declare(name.trim()) {
                report(name, finding);
            }
        }
        all
    }

    fn declare(&mut self, name: &str) -> Result<(), Diagnostic> {
        let rarity = Rarity::from(name);
        match self.position(&rarity) {
            Some(known) if known >= self.first_declared => {
                let message = format!("`{name}` is the rarity `{}` again", self.tiers[known].0);
                return Err(Diagnostic::warning(Code::DuplicateName, message));
            }
            Some(built_in) => {
                self.tiers.remove(built_in);
                self.first_declared -= 1;
            }
            None if self.tiers.len() == limits::RARITIES => {
                let message = format!(
                    "`{name}` is past the limit of {} rarities, with the built-in ones",
                    limits::RARITIES
                );
                return Err(Diagnostic::error(Code::Limit, message));
            }
            None => {}
        }
        self.tiers.push((name.into(), rarity));
        Ok(())
    }

    fn position(&self, rarity: &Rarity) -> Option<usize> {
        self.tiers.iter().position(|(_, known)| known == rarity)
    }

    /// The tier of a name, whatever its case, accents and spaces.
    pub(crate) fn get(&self, name: &str) -> Option<Tier> {
        self.tier(&name.into())
    }

    /// `None` for a rarity of the game's own that it has not declared.
    pub(crate) fn tier(&self, rarity: &Rarity) -> Option<Tier> {
        self.position(rarity).map(|position| Tier(position as u8))
    }

    /// The tier of a built-in rarity, which always has one.
    pub(crate) fn of(&self, built_in: Rarity) -> Tier {
        self.tier(&built_in).unwrap_or_default()
    }

    pub(crate) fn find(&self, name: &str) -> Result<Tier, Diagnostic> {
        self.get(name).ok_or_else(|| self.unknown(&name.into()))
    }

    pub(crate) fn unknown(&self, rarity: &Rarity) -> Diagnostic {
        let declared: Vec<&str> = self.declared().collect();
        rarity.unknown(&declared, "the card file or the config")
    }

    /// The names that the game declared, lowest first.
    pub(crate) fn declared(&self) -> impl Iterator<Item = &str> {
        self.tiers[self.first_declared..].iter().map(|(name, _)| &**name)
    }

    #[inline]
    pub(crate) fn name(&self, tier: Tier) -> &str {
        &self.tiers[tier.index()].0
    }

    pub(crate) fn rarity(&self, tier: Tier) -> Rarity {
        self.tiers[tier.index()].1.clone()
    }

    pub(crate) fn len(&self) -> usize {
        self.tiers.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Tier> + Clone + use<> {
        (0..self.tiers.len() as u8).map(Tier)
    }
}

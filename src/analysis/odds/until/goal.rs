//! What a player is waiting for.

use std::fmt;

use rustc_hash::FxHashMap;

use crate::analysis::Measure;
use crate::analysis::chain::Budget;
use crate::analysis::odds::counted::Counted;
use crate::analysis::odds::draw::{Name, Prize};
use crate::analysis::odds::memory::{Memory, Question, Span};
use crate::analysis::odds::steps::{Extent, no_gain};
use crate::analysis::odds::study::{Scope, Study};
use crate::analysis::odds::walk::{Blank, Walk, roughly};
use crate::diagnostic::{Code, Diagnostic};
use crate::filter::{Catalogue, Label};
use crate::resolve::entry::visit_all;
use crate::resolve::loot::Contents;
use crate::text::same_name;

/// For finding the names that can come.
const BUDGET: u64 = 5_000_000;

/// What [`RewardTable::until`](crate::RewardTable::until) waits for.
#[derive(Clone)]
#[must_use]
pub struct Goal<'a> {
    /// `None` for every card and item.
    what: Option<String>,
    amount: u64,
    pub(super) within: Option<u64>,
    pub(super) progress: Option<&'a dyn Fn(f64)>,
}

impl<'a> Goal<'a> {
    /// To have one of `what`: `gold`, `shards`, `life`, `rarity:NAME`, or the name of a card, an item
    /// or a custom reward. `card:`, `item:` or `custom:` before a name says which.
    pub fn get(what: impl Into<String>) -> Self {
        Self { what: Some(what.into()), ..Self::collect() }
    }

    /// To have one of every card and item that the entries can give.
    pub fn collect() -> Self {
        Self { what: None, amount: 1, within: None, progress: None }
    }

    /// Sets how many are wanted. Copies of a card or an item that the player has already count; all
    /// else is counted from the first roll.
    pub fn amount(self, amount: u64) -> Self {
        Self { amount, ..self }
    }

    /// Asks for the chance within so many rolls too.
    pub fn within(self, rolls: u64) -> Self {
        Self { within: Some(rolls), ..self }
    }

    /// Has a simulation call `report` now and then, with the share of it that is done.
    pub fn progress(self, report: &'a dyn Fn(f64)) -> Self {
        Self { progress: Some(report), ..self }
    }
}

impl fmt::Debug for Goal<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Goal")
            .field("what", &self.what)
            .field("amount", &self.amount)
            .field("within", &self.within)
            .finish_non_exhaustive()
    }
}

/// A goal with its names looked up, less what the player has.
#[derive(Clone)]
pub(super) enum Target {
    Amount {
        counted: Counted,
        missing: u64,
    },
    /// So many `copies` of each name, of which some are still `missing`. None is 0.
    Collection {
        copies: u32,
        missing: FxHashMap<Name, u32>,
    },
}

impl Target {
    /// What the moves of its chain must gain. A whole collection counts as 1.
    pub(super) fn gain_needed(&self) -> u64 {
        match self {
            Self::Amount { missing, .. } => *missing,
            Self::Collection { missing, .. } => (!missing.is_empty()).into(),
        }
    }

    /// Counts one roll's grants toward it.
    pub(super) fn take_off(&mut self, contents: &Contents, catalogue: &Catalogue) {
        for &paid in &contents.grants {
            match self {
                Self::Amount { counted, missing } => {
                    *missing = missing.saturating_sub(counted.amount_in(paid, contents, catalogue));
                }
                Self::Collection { missing, .. } => {
                    for name in contents.prizes(paid).map(|(prize, _)| prize.name(catalogue)) {
                        if let Some(copies @ 2..) = missing.remove(&name) {
                            missing.insert(name, copies - 1);
                        }
                    }
                }
            }
        }
    }
}

impl Study<'_> {
    pub(super) fn target(&self, goal: &Goal<'_>) -> Result<Target, Diagnostic> {
        let Some(what) = &goal.what else { return self.collection(goal.amount) };
        let counted = self.counted(what.trim())?;
        let owned = match &counted {
            Counted::Names(names) => self.copies_owned(names[0]),
            _ => 0,
        };
        Ok(Target::Amount { counted, missing: goal.amount.saturating_sub(owned.into()) })
    }

    fn counted(&self, what: &str) -> Result<Counted, Diagnostic> {
        let resolver = &self.table.resolver;
        let catalogue = resolver.catalogue();
        let card = |name| Some(Counted::Names(vec![Name::Card(catalogue.find_card(name)? as u32)]));
        let custom = |name| Some(Counted::Custom(catalogue.intern(resolver.custom(name)?)));
        let listed_item =
            |name| Some(vec![Name::Item(catalogue.intern(&resolver.item(name)?.name))]);
        let item = |name| self.given_item(name).or_else(|| listed_item(name)).map(Counted::Names);
        let points = [Measure::Gold, Measure::Shards, Measure::Life];
        let measure =
            points.into_iter().find(|it| same_name(it.as_str(), what)).map(Counted::Measure);

        let (kind, name) =
            what.split_once(':').map_or(("", what), |(kind, name)| (kind, name.trim()));
        let kind = kind.trim().to_lowercase();
        let unknown_name =
            if ["card", "item", "custom"].contains(&kind.as_str()) { name } else { what };
        let found = match kind.as_str() {
            "rarity" => return Ok(Counted::Tier(catalogue.tiers.find(name)?)),
            "card" => card(name),
            "item" => item(name),
            "custom" => custom(name),
            _ => None,
        };
        let given_item = || self.given_item(what).map(Counted::Names);
        let found = found.or(measure).or_else(given_item).or_else(|| custom(what));
        found.or_else(|| card(what)).or_else(|| item(what)).ok_or_else(|| {
            let items = self.item_labels().into_iter().map(|label| catalogue.label(label));
            let customs = resolver.0.customs.iter().map(String::as_str);
            let unknown = resolver.unknown_card_or_item(
                unknown_name,
                items.chain(customs).chain(["gold", "shards", "life"]),
            );
            match catalogue.tiers.get(what) {
                Some(_) => unknown.with_help(format!("for the rarity, write `rarity:{what}`")),
                None => unknown,
            }
        })
    }

    /// Each spelling in which the table gives the item. With no catalogue there may be several.
    fn given_item(&self, name: &str) -> Option<Vec<Name>> {
        let catalogue = self.table.resolver.catalogue();
        let labels =
            self.item_labels().into_iter().filter(|&it| same_name(catalogue.label(it), name));
        Some(labels.map(Name::Item).collect()).filter(|names: &Vec<_>| !names.is_empty())
    }

    fn item_labels(&self) -> Vec<Label> {
        let mut labels = Vec::new();
        visit_all(&self.table.entries, |entry| labels.extend(entry.payout.item_names()));
        labels.sort_unstable();
        labels.dedup();
        labels
    }

    fn collection(&self, amount: u64) -> Result<Target, Diagnostic> {
        let names = self.names_that_can_come();
        if names.is_empty() {
            let message = "there is nothing to collect: the entries give no card or item";
            return Err(Diagnostic::error(Code::EmptyPool, message));
        }
        let copies = amount.try_into().unwrap_or(u32::MAX);
        let missing =
            names.into_iter().map(|name| (name, copies.saturating_sub(self.copies_owned(name))));
        Ok(Target::Collection {
            copies,
            missing: missing.filter(|&(_, missing)| missing > 0).collect(),
        })
    }

    /// In any state that the table can reach.
    fn names_that_can_come(&self) -> Vec<Name> {
        let lister = Blank { names: Some(Default::default()) };
        let models: Vec<_> =
            self.models().into_iter().map(|model| model.with_any_holdings()).collect();
        let question =
            Question { entries: &self.entries(Scope::Table), givers: None, span: Span::ManyRolls };
        let followed = Memory::new(&models[0], question, &mut Budget(BUDGET)).and_then(|memory| {
            let mut walk = Walk::new(&lister, &models, &memory, None, Budget(BUDGET));
            walk.chain(Extent::ENDLESS, |_, _, _| no_gain())
        });
        if followed.is_err() {
            models.iter().for_each(|model| roughly(&lister, model, model.entries));
        }
        lister.names.unwrap_or_default().into_inner().into_iter().collect()
    }

    fn copies_owned(&self, name: Name) -> u32 {
        let model = self.model();
        match name {
            Name::Card(card) => {
                let printing = model.catalogue.printings_of(card as usize).next();
                printing.map_or(0, |printing| model.copies_owned(printing.into()))
            }
            Name::Item(item) => model.copies_owned(Prize::Item(item)),
        }
    }
}

//! A game's items, indexed as cards are, so that the same filters draw from them.
//!
//! They have an index of their own, in which each is a card with one printing. The catalogue of the
//! cards labels their names before any other text, in the order of that index, so an item's label
//! is also its position there.

use rustc_hash::{FxHashMap, FxHashSet};

use super::catalogue::ItemRecord;
use super::{Catalogue, Condition, Index, Label, Legal, Legality, Noun, PrintingIx, Tiers};
use crate::cards::{Card, CardDatabase, Item};
use crate::diagnostic::{Diagnostic, Location, Log, Severity};
use crate::sort;
use crate::text::fold;

pub(crate) struct ItemIndex {
    /// As the game gave them.
    pub(crate) items: Vec<Item>,
    /// The position of the first item with each folded name.
    by_name: FxHashMap<String, usize>,
    pub(crate) index: Index,
    pub(crate) legal: Legal,
    /// The first fault that was excused, which is an error for any entry that draws by a filter.
    pub(crate) fault: Option<Diagnostic>,
}

impl ItemIndex {
    /// Also lists the items in `catalogue`, which has no labels yet.
    pub(crate) fn new(mut items: Vec<Item>, catalogue: &mut Catalogue, log: &mut Log) -> Self {
        log.extend(items.iter().flat_map(|item| item.origin.warnings.clone()));
        let faults = excuse_faults(&mut items, &catalogue.tiers);
        let fault = faults.first().cloned();
        log.extend(faults.into_iter().map(|fault| fault.with_severity(Severity::Warning)));

        let mut by_name = FxHashMap::default();
        for (position, item) in items.iter().enumerate() {
            by_name.entry(fold(&item.name)).or_insert(position);
        }
        let counted: FxHashSet<usize> = by_name.values().copied().collect();
        let mut sorted: Vec<&Item> = counted.iter().map(|&position| &items[position]).collect();
        sort::by_key(&mut sorted, |item| item.name.trim());

        let own_catalogue = Catalogue::new(Tiers::clone(&catalogue.tiers), Noun::Item);
        let index = Index::build(&AsCards(&sorted), own_catalogue, log);
        let mut legal = Legal::new(&Legality::default(), &index, log);
        let quest_items = (0..sorted.len()).filter(|&position| sorted[position].quest_item);
        legal.bar_all(quest_items, Condition::QuestItem, &index);

        for (item, printing) in sorted.iter().zip(&index.catalogue.printings) {
            catalogue.intern(&item.name);
            catalogue.items.push(ItemRecord { id: item.id, tier: printing.tier });
        }
        Self { items, by_name, index, legal, fault }
    }

    /// The item of this name, ignoring case.
    pub(crate) fn find(&self, name: &str) -> Option<&Item> {
        Some(&self.items[*self.by_name.get(&fold(name))?])
    }

    /// The name of the item that a query of the item index found.
    pub(crate) fn label(printing: PrintingIx) -> Label {
        Label::after(printing.0 as usize)
    }

    /// The inverse of [`label`](Self::label). `None` for a name that is no item's.
    pub(crate) fn printing(&self, name: Label) -> Option<PrintingIx> {
        (name.index() < self.index.card_count()).then(|| PrintingIx(name.index() as u32))
    }
}

/// The faults that the items' reader excused. In a game that declares no rarities, an unknown one
/// in the same files is such a fault too, and its item is left unrated.
fn excuse_faults(items: &mut [Item], tiers: &Tiers) -> Vec<Diagnostic> {
    let declares_rarities = tiers.declared().next().is_some();
    let mut seen = FxHashSet::default();
    let mut faults = Vec::new();
    for item in items {
        let Some(excused) = &item.origin.excused else { continue };
        faults.extend(excused.iter().cloned());
        if !declares_rarities && item.rarity.is_own() {
            let rarity = std::mem::take(&mut item.rarity);
            if seen.insert(rarity.clone()) {
                let place = item.origin.rarity_at.clone().unwrap_or_default();
                faults.push(tiers.unknown(&rarity).at(place));
            }
        }
    }
    faults
}

struct AsCards<'a>(&'a [&'a Item]);

impl CardDatabase for AsCards<'_> {
    fn for_each_card(&self, visit: &mut dyn FnMut(&Card<'_>)) {
        for item in self.0 {
            let mut card = Card::new(&item.name).tags(&item.tags).rarity(item.rarity.clone());
            card.stats = item.stats.iter().map(|(name, &value)| (name.into(), value)).collect();
            visit(&card);
        }
    }

    fn locate_rarity(&self, name: &str) -> Option<Location> {
        let item = self.0.iter().find(|item| item.rarity.as_str() == name)?;
        item.origin.rarity_at.clone()
    }
}

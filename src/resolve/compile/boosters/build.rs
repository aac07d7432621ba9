//! Putting one booster together, with what is wrong with it.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::balance::{self, MOST_GROUPS};
use super::sheets::{Identities, PrintingIds, Weights};
use crate::cards::{BoosterKind, BoosterSheet, Colors, LayoutSlot, Rarity, TEMPLATE};
use crate::diagnostic::{Code, Diagnostic};
use crate::filter::{PrintingIx, Scope};
use crate::limits;
use crate::resolve::booster::{Booster, Lottery, Names, Part, Repeats, Sheet, Slot, Swap};
use crate::sort;

/// The slots of a booster of one colour, besides its basic land.
const COLOR_SLOTS: [(u8, &[(Rarity, u64)]); 3] = [
    (11, &[(Rarity::Common, 1)]),
    (3, &[(Rarity::Uncommon, 1)]),
    (1, &[(Rarity::Rare, 2), (Rarity::MythicRare, 1)]),
];

/// A slot of new names compares each draw with all that the pack holds, so such a pack has at most so many cards.
const MOST_WITH_NEW_NAMES: u64 = 255;

pub(super) struct Built {
    /// There is no booster if none of its slots can be filled.
    pub(super) booster: Option<Arc<Booster>>,
    /// The faults have no place yet, since each entry that asks for the booster reports them.
    pub(super) faults: Vec<Diagnostic>,
}

pub(super) struct Builder<'a> {
    pub(super) scope: Scope<'a>,
    /// The booster's name, as the player sees it.
    pub(super) name: String,
    pub(super) faults: Vec<Diagnostic>,
    pub(super) identities: Identities,
}

/// How a kind uses the generator. Seeds from before there were kinds need the two older ways.
#[derive(Clone, Copy, PartialEq)]
enum Draws {
    Usual,
    /// Even a sheet of equal weights is drawn by its alias table.
    Template,
    /// As a template, with weights of 32 bits and with repeats [avoided](Repeats::Avoided).
    SlotList,
}

/// A kind's sheets by name. One with no legal card is absent, or `None` once a fault says why.
type Sheets<'k> = FxHashMap<&'k str, Option<Arc<Sheet>>>;

impl<'a> Builder<'a> {
    pub(super) fn of_set(
        position: u32,
        kind: &str,
        scope: Scope<'a>,
        ids: &mut PrintingIds,
    ) -> Built {
        let catalogue = scope.catalogue();
        let set = &catalogue.sets[position as usize];
        let kinds = set.booster_kinds();
        let described = kinds.get(kind);
        let title = if set.name.is_empty() { &set.code } else { &set.name };
        let name = match described {
            Some(described) if !described.name.is_empty() => described.name.clone(),
            _ if [TEMPLATE, "default"].contains(&kind) => format!("{title} Booster"),
            _ => format!("{title} {} Booster", capitalized(kind)),
        };
        let mut builder =
            Self { scope, name, faults: Vec::new(), identities: Identities::default() };
        let unread_slots = set.unread_booster_slots.iter().filter(|_| kind == TEMPLATE);
        for slot in unread_slots.chain(described.iter().flat_map(|it| &it.unread)) {
            let name = builder.called();
            builder.warn(format!("the slot `{slot}` of {name} cannot be read, and is left out"));
        }
        let Some(described) = described else {
            return Built { booster: None, faults: builder.faults };
        };
        let draws = match kind {
            TEMPLATE if set.template_is_a_list() => Draws::SlotList,
            TEMPLATE => Draws::Template,
            _ => Draws::Usual,
        };
        builder.kind(described, position, draws, ids)
    }

    /// `legal` has each legal card once.
    pub(super) fn of_color(color: Colors, legal: &[PrintingIx], scope: Scope<'a>) -> Built {
        let catalogue = scope.catalogue();
        let is_of_color = |colors: Colors| colors == color || colors.has(color);
        let mut slots = COLOR_SLOTS.map(|(count, _)| (count, Weights::new())).to_vec();
        for card in legal.iter().map(|&printing| catalogue.card_ref(printing)) {
            if card.card().is_land || !is_of_color(card.colors()) {
                continue;
            }
            for ((_, weights), (_, rarities)) in slots.iter_mut().zip(COLOR_SLOTS) {
                let weight = rarities.iter().find(|(rarity, _)| *rarity == card.rarity());
                weights.extend(weight.map(|&(_, weight)| (card.printing, weight)));
            }
        }
        let basics = (0..catalogue.cards.len()).filter(|&card| catalogue.cards[card].is_basic);
        let lands = basics.filter_map(|card| as_basic_land(card, scope));
        slots.push((1, lands.map(|land| (land, 1)).collect()));
        let name = format!("{} Booster", capitalized(color.names().next().unwrap_or("colorless")));
        Self { scope, name, faults: Vec::new(), identities: Identities::default() }
            .color_slots(slots)
    }

    /// The booster, as a sentence has it.
    pub(super) fn called(&self) -> String {
        let name = &self.name;
        if name.starts_with("The ") { name.clone() } else { format!("the {name}") }
    }

    pub(super) fn warn(&mut self, message: String) {
        self.faults.push(Diagnostic::warning(Code::BoosterSlot, message));
    }

    /// A colour's booster, from the count and the sheet of each slot.
    fn color_slots(mut self, written: Vec<(u8, Weights)>) -> Built {
        let mut slots = Vec::new();
        for ((count, weights), number) in written.into_iter().zip(1..) {
            let Some(sheet) = Sheet::by_alias(weights).map(Arc::new) else {
                let name = self.called();
                self.warn(format!("slot {number} of {name} has no legal card, and is left out"));
                continue;
            };
            let part =
                Part { count: count.into(), sheet, repeats: Repeats::Avoided, variant: None };
            slots.push(Slot::certain(vec![part]));
        }
        let layout = (0..slots.len()).collect();
        self.finish(None, slots, vec![(layout, 1)], Vec::new())
    }

    fn kind(mut self, kind: &BoosterKind, set: u32, draws: Draws, ids: &mut PrintingIds) -> Built {
        if let Err(why) = kind.check() {
            self.warn(format!("{} cannot be made: {why}", self.called()));
            return Built { booster: None, faults: self.faults };
        }
        let mut sheets = Sheets::default();
        for (name, sheet) in &kind.sheets {
            let faults_before = self.faults.len();
            let weights = self.sheet_weights(name, sheet, set, ids);
            let legal = match draws {
                Draws::Usual => Sheet::new(weights),
                Draws::Template => Sheet::by_alias(weights),
                Draws::SlotList => Sheet::by_alias(
                    weights.into_iter().map(|(card, weight)| (card, weight.min(u32::MAX.into()))),
                ),
            }
            .map(Arc::new);
            if legal.is_some() || self.faults.len() > faults_before {
                sheets.insert(name.as_str(), legal);
            }
        }
        let mut known_slots = FxHashMap::default();
        let mut slots = Vec::new();
        let mut layouts = Vec::new();
        for layout in kind.layouts.iter().filter(|layout| layout.weight > 0) {
            let mut positions = Vec::new();
            for written in
                layout.slots.iter().filter(|slot| slot.count > 0 || draws == Draws::SlotList)
            {
                let known = known_slots.entry((&written.sheet, written.count, written.new_names));
                positions.extend(*known.or_insert_with(|| {
                    slots.push(self.slot(written, kind, &sheets, draws)?);
                    Some(slots.len() - 1)
                }));
            }
            layouts.push((positions, layout.weight));
        }
        let mut swaps = Vec::new();
        for swap in &kind.swaps {
            let names =
                |sheet: &String| self.names_on(sheets.get(sheet.as_str()).and_then(Option::as_ref));
            let among = swap.among.as_ref().map(names);
            let unless = swap.unless.as_ref().map(names);
            let sheet = self.sheet(&swap.sheet, &sheets);
            swaps.extend(sheet.map(|sheet| Swap { sheet, among, unless }));
        }
        self.finish(Some(set), slots, layouts, swaps)
    }

    fn slot(
        &mut self,
        slot: &LayoutSlot,
        kind: &BoosterKind,
        sheets: &Sheets<'_>,
        draws: Draws,
    ) -> Option<Slot> {
        let catalogue = self.scope.catalogue();
        let sheet = self.sheet(&slot.sheet, sheets)?;
        let BoosterSheet { variant, allow_duplicates, fixed, balance_colors, .. } =
            &kind.sheets[&slot.sheet];
        let variant = variant.as_deref().map(str::trim).filter(|name| !["", "none"].contains(name));
        let variant = variant.map(|name| catalogue.intern(name));
        let names = catalogue.count_names(&sheet.prizes);
        let repeats = match draws {
            Draws::SlotList => Repeats::Avoided,
            _ if slot.new_names => Repeats::NewToPack,
            _ if *allow_duplicates => Repeats::Allowed,
            // Forge tells the printings of one name apart.
            Draws::Usual if names < sheet.prizes.len() => Repeats::NeverByName,
            _ => Repeats::Never,
        };
        let part = Part { count: slot.count, sheet, repeats, variant };
        if *fixed {
            return self.whole_sheet(&slot.sheet, part);
        }
        let size = if repeats == Repeats::Never { part.sheet.prizes.len() } else { names } as u32;
        if !matches!(repeats, Repeats::Allowed | Repeats::Avoided) && slot.count > size {
            let rest = Part { count: slot.count - size, repeats: Repeats::Allowed, ..part.clone() };
            return Some(Slot::certain(vec![Part { count: size, ..part }, rest]));
        }
        if *balance_colors {
            if let Some(balanced) = balance::by_color(&part, &self.identities, self.scope) {
                return Some(balanced);
            }
            self.warn(format!(
                "the sheet `{}` of {} is not balanced by colour: it is over the limit of \
                 {MOST_GROUPS} pairs of a colour and a weight",
                slot.sheet,
                self.called()
            ));
        }
        Some(Slot::certain(vec![part]))
    }

    fn whole_sheet(&mut self, name: &str, part: Part) -> Option<Slot> {
        let copies = part.sheet.weights.iter().copied().fold(0, u64::saturating_add);
        if copies > limits::DECK_CARDS {
            self.warn(format!(
                "the fixed sheet `{name}` of {} is over the limit of {} cards, and is left out",
                self.called(),
                limits::DECK_CARDS
            ));
            return None;
        }
        let whole = Part { count: copies as u32, repeats: Repeats::AsWeighted, ..part };
        Some(Slot::certain(vec![whole]))
    }

    fn sheet(&mut self, name: &str, sheets: &Sheets<'_>) -> Option<Arc<Sheet>> {
        if !sheets.contains_key(name) {
            let booster = self.called();
            self.warn(format!(
                "the sheet `{name}` of {booster} has no legal card, and is left out"
            ));
        }
        sheets.get(name).cloned().flatten()
    }

    fn names_on(&self, sheet: Option<&Arc<Sheet>>) -> Names {
        let printings = sheet.into_iter().flat_map(|sheet| &sheet.prizes);
        Names(printings.map(|&printing| self.scope.catalogue().card_of(printing)).collect())
    }

    fn finish(
        mut self,
        set: Option<u32>,
        slots: Vec<Slot>,
        layouts: Vec<(Vec<usize>, u64)>,
        swaps: Vec<Swap>,
    ) -> Built {
        let mut seen = FxHashSet::default();
        let parts = slots.iter().flat_map(|slot| slot.prizes.iter().flatten());
        let sheets = parts.filter(|part| part.count > 0).map(|part| &part.sheet);
        let sheets = sheets.chain(swaps.iter().map(|swap| &swap.sheet));
        let sheets: Vec<_> = sheets.filter(|it| seen.insert(Arc::as_ptr(it))).cloned().collect();
        let mut printings: Vec<PrintingIx> =
            sheets.iter().flat_map(|sheet| sheet.prizes.iter().copied()).collect();
        sort::ascending(&mut printings);
        printings.dedup();

        let name = self.scope.catalogue().intern(&self.name);
        let layouts = Lottery::new(layouts).filter(|_| !slots.is_empty());
        let mut booster =
            layouts.map(|layouts| Booster { name, set, layouts, slots, sheets, swaps, printings });
        if booster
            .take_if(|it| it.has_slot_of_new_names() && it.most_cards() > MOST_WITH_NEW_NAMES)
            .is_some()
        {
            self.warn(format!("{} cannot be made: with `newNames`, it is over the limit of {MOST_WITH_NEW_NAMES} cards", self.called()));
        }
        Built { booster: booster.map(Arc::new), faults: self.faults }
    }
}

/// The card's first legal printing with the rarity of a basic land.
fn as_basic_land(card: usize, scope: Scope<'_>) -> Option<PrintingIx> {
    let catalogue = scope.catalogue();
    catalogue.printings_of(card).find(|&printing| {
        catalogue.card_ref(printing).rarity() == Rarity::BasicLand
            && scope.legal.allows(catalogue, printing)
    })
}

fn capitalized(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

//! From sheets as a database writes them to the legal printings on them.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::build::Builder;
use crate::cards::{BoosterSheet, Colors};
use crate::diagnostic::{Code, Diagnostic};
use crate::filter::{Catalogue, PrintingIx, Request, Scope};

/// The weight of each printing.
pub(super) type Weights = BTreeMap<PrintingIx, u64>;

/// The colour identities that sheets give, by the positions of the cards.
pub(super) type Identities = FxHashMap<usize, Colors>;

/// What each of MTGJSON's ids stands for, in all sets. They are looked up when a sheet first names one.
#[derive(Default)]
pub(super) struct PrintingIds(Option<FxHashMap<String, Identified>>);

#[derive(Clone, Copy)]
enum Identified {
    /// A printing, with its colour identity if that is given.
    Card(PrintingIx, Option<Colors>),
    /// A token, or something else that is never a reward.
    NoCard,
}

impl PrintingIds {
    fn find(&mut self, id: &str, scope: Scope<'_>) -> Option<Identified> {
        let all = self.0.get_or_insert_with(|| {
            let mut all = FxHashMap::default();
            for (set, position) in scope.catalogue().sets.iter().zip(0..) {
                for (id, request) in set.printing_ids.get().into_owned() {
                    let identified = match &*request {
                        "" => Some(Identified::NoCard),
                        _ => find_printing(&request, position, scope)
                            .map(|it| Identified::Card(it, identity_in(&request))),
                    };
                    all.extend(identified.map(|found| (id, found)));
                }
            }
            all
        });
        all.get(id).copied()
    }
}

impl Builder<'_> {
    /// The weights of the sheet that a kind of `set` calls `name`.
    pub(super) fn sheet_weights(
        &mut self,
        name: &str,
        sheet: &BoosterSheet,
        set: u32,
        ids: &mut PrintingIds,
    ) -> Weights {
        let mut weights = self.weights_by_rarity(&sheet.rarities, set);
        for (request, &weight) in &sheet.cards {
            match find_printing(request, set, self.scope) {
                Some(printing) => {
                    self.add(&mut weights, printing, weight);
                    self.note_identity(printing, identity_in(request));
                }
                None => {
                    let code = &self.scope.catalogue().sets[set as usize].code;
                    self.warn(format!(
                        "the booster of `{code}` lists `{request}`, which is no card"
                    ));
                }
            }
        }
        let (mut unknown, mut tokens) = (Vec::new(), Vec::new());
        for (id, &weight) in sheet.printing_ids.iter().filter(|&(_, &weight)| weight > 0) {
            match ids.find(id, self.scope) {
                Some(Identified::Card(printing, identity)) => {
                    self.add(&mut weights, printing, weight);
                    self.note_identity(printing, identity);
                }
                Some(Identified::NoCard) => tokens.push(weight as f64),
                None => unknown.push(weight as f64),
            }
        }
        let found: f64 = weights.values().map(|&weight| weight as f64).sum();
        let total = found + unknown.iter().chain(&tokens).sum::<f64>();
        for (missing, cause) in [
            (unknown, "they are of other sets; load those too"),
            (tokens, "they are tokens or the like, which are never rewards"),
        ] {
            if missing.is_empty() {
                continue;
            }
            let share = 100.0 * missing.iter().sum::<f64>() / total;
            let outcome = if weights.is_empty() { ", and is left out" } else { "" };
            let message = format!(
                "the sheet `{name}` of {} lacks {} of its cards, {share:.1}% of it{outcome}",
                self.called(),
                missing.len(),
            );
            self.faults.push(Diagnostic::warning(Code::BoosterSlot, message).with_help(cause));
        }
        weights
    }

    fn note_identity(&mut self, printing: PrintingIx, identity: Option<Colors>) {
        self.identities
            .extend(identity.map(|colors| (self.scope.catalogue().card_of(printing), colors)));
    }

    /// Weighs each card of `set` in its first printing there that has one of the rarities.
    fn weights_by_rarity(&mut self, rarities: &BTreeMap<String, u64>, set: u32) -> Weights {
        let catalogue = self.scope.catalogue();
        let mut by_tier = FxHashMap::default();
        for (name, &weight) in rarities {
            match catalogue.tiers.find(name) {
                Ok(tier) => drop(by_tier.insert(tier, weight)),
                Err(unknown) => {
                    let message = format!("{} has the {}", self.called(), unknown.message());
                    let fault = Diagnostic::warning(Code::BoosterSlot, message);
                    self.faults.push(fault.with_help(unknown.help().unwrap_or_default()));
                }
            }
        }
        let mut weights = Weights::new();
        if by_tier.is_empty() {
            return weights;
        }
        let weighed =
            |printing| Some((printing, *by_tier.get(&catalogue.printing(printing).tier)?));
        for card in self.scope.index.cards_of_set(set).into_ones() {
            if let Some((printing, weight)) = in_set(card, set, catalogue).find_map(weighed) {
                self.add(&mut weights, printing, weight);
            }
        }
        weights
    }

    /// Leaves out what is not legal.
    fn add(&self, weights: &mut Weights, printing: PrintingIx, weight: u64) {
        if weight > 0 && self.scope.legal.allows(self.scope.catalogue(), printing) {
            let total = weights.entry(printing).or_default();
            *total = total.saturating_add(weight);
        }
    }
}

/// Returns the colour identity at the end of a sheet's card, as in `Name|[7]|{U}`.
fn identity_in(text: &str) -> Option<Colors> {
    text.strip_suffix('}')?.rsplit_once("|{")?.1.parse().ok()
}

/// The printing that a sheet of `own_set` means by `text`.
fn find_printing(text: &str, own_set: u32, scope: Scope<'_>) -> Option<PrintingIx> {
    let catalogue = scope.catalogue();
    let request = Request::parse(text, catalogue);
    if request.set.is_some() {
        return scope.find(text);
    }
    let card = catalogue.find_card(request.name)?;
    let mut printings = in_set(card, own_set, catalogue);
    let has_number = |&it: &PrintingIx| Some(catalogue.card_ref(it).number()) == request.number;
    let found = printings.clone().find(has_number).or_else(|| printings.next());
    Some(found.unwrap_or_else(|| scope.legal.preferred(card)))
}

fn in_set(
    card: usize,
    set: u32,
    catalogue: &Catalogue,
) -> impl Iterator<Item = PrintingIx> + Clone {
    catalogue.printings_of(card).filter(move |&printing| catalogue.printing(printing).set == set)
}

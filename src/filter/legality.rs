//! Which cards and printings random pools may give.

use fixedbitset::FixedBitSet;

use super::{Catalogue, Condition, Conditions, Index, PrintingIx};
use crate::diagnostic::{Diagnostic, Location, Log, Severity};
use crate::spec::{CardFilter, Origin};

/// What a game keeps out of random pools. Cards that an entry names, or takes from a deck, are
/// given all the same.
///
/// The default leaves out only ante cards, commander-only cards and conjured printings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Legality {
    /// If not empty, the only permitted sets.
    pub allowed_editions: Vec<String>,
    /// Otherwise, the sets that are not permitted.
    pub restricted_editions: Vec<String>,
    /// Cards that are not legal.
    pub restricted_cards: Vec<String>,
    /// A filter that every legal card passes.
    pub legal_cards: Option<CardFilter>,
    /// Whether ante cards are legal.
    pub allow_ante: bool,
    /// Whether commander-only cards are legal.
    pub allow_commander_only: bool,
    /// Whether rebalanced cards are left out.
    pub exclude_rebalanced: bool,
    pub(crate) origin: Origin,
}

/// A [`Legality`] applied to the cards of an index.
pub(crate) struct Legal {
    /// For each card, the restrictions that it breaks, its sets aside.
    barred: Vec<Conditions>,
    permitted_sets: FixedBitSet,
    /// The restriction that decides which sets are permitted.
    set_rule: Condition,
    /// The restrictions that keep any card or printing out.
    pub(crate) in_force: Conditions,
    /// Each card's first legal printing, or else its first.
    pub(super) preferred: Vec<PrintingIx>,
    /// The legal cards, by the tier of that printing.
    pub(super) by_tier: Vec<FixedBitSet>,
}

impl Legal {
    /// Applies all but `legal_cards`, which needs a query: see [`keep_only`](Self::keep_only).
    pub(crate) fn new(legality: &Legality, index: &Index, log: &mut Log) -> Self {
        let catalogue = &*index.catalogue;
        let (set_rule, permitted_sets) = permitted_sets(legality, catalogue, log);
        let mut legal = Self {
            barred: vec![Conditions::NONE; index.card_count()],
            in_force: Conditions::NONE,
            permitted_sets,
            set_rule,
            preferred: Vec::new(),
            by_tier: Vec::new(),
        };
        for &(card, rule) in &index.flagged {
            let is_allowed = match rule {
                Condition::Ante => legality.allow_ante,
                Condition::CommanderOnly => legality.allow_commander_only,
                _ => !legality.exclude_rebalanced,
            };
            if !is_allowed {
                legal.bar(card as usize, rule);
            }
        }
        for name in &legality.restricted_cards {
            if let Some(card) = catalogue.find_card(name) {
                legal.bar(card, Condition::RestrictedCards);
                continue;
            }
            // Restricting a card that is absent is harmless, unless it is a slip for one.
            let unknown = catalogue.unknown_card(name);
            let severity =
                if unknown.help().is_some() { Severity::Warning } else { Severity::Note };
            log.push(
                legality.place(unknown, Condition::RestrictedCards, name).with_severity(severity),
            );
        }
        if !legal.permitted_sets.is_full() {
            legal.in_force = legal.in_force.with(set_rule);
        }
        if catalogue.printings.iter().any(|printing| printing.conjured) {
            legal.in_force = legal.in_force.with(Condition::Conjured);
        }
        legal.choose_printings(index);
        legal
    }

    /// Bars every card outside `passing`, on account of `legalCards`.
    pub(crate) fn keep_only(&mut self, passing: &[PrintingIx], index: &Index) {
        let mut kept = index.no_cards();
        kept.extend(passing.iter().map(|&printing| index.catalogue.card_of(printing)));
        self.bar_all(kept.zeroes(), Condition::LegalCards, index);
    }

    pub(super) fn bar_all(
        &mut self,
        cards: impl Iterator<Item = usize>,
        rule: Condition,
        index: &Index,
    ) {
        for card in cards {
            self.bar(card, rule);
        }
        self.choose_printings(index);
    }

    fn bar(&mut self, card: usize, rule: Condition) {
        self.barred[card] = self.barred[card].with(rule);
        self.in_force = self.in_force.with(rule);
    }

    fn choose_printings(&mut self, index: &Index) {
        let catalogue = &*index.catalogue;
        self.by_tier = vec![index.no_cards(); catalogue.tiers.len()];
        self.preferred = Vec::with_capacity(index.card_count());
        for (card, record) in catalogue.cards.iter().enumerate() {
            let is_legal =
                |&printing: &_| self.allows_printing(catalogue, printing, Conditions::NONE);
            let first_legal = catalogue.printings_of(card).find(is_legal);
            if let Some(printing) = first_legal
                && self.allows_card(card, Conditions::NONE)
            {
                self.by_tier[catalogue.printing(printing).tier.index()].insert(card);
            }
            self.preferred.push(first_legal.unwrap_or(PrintingIx(record.printings.start)));
        }
    }

    /// The printing that a card gets when nothing names one.
    pub(crate) fn preferred(&self, card: usize) -> PrintingIx {
        self.preferred[card]
    }

    /// Whether the card breaks no restriction but those `waived`, its sets aside.
    pub(crate) fn allows_card(&self, card: usize, waived: Conditions) -> bool {
        self.barred[card].is_within(waived)
    }

    pub(crate) fn allows_printing(
        &self,
        catalogue: &Catalogue,
        printing: PrintingIx,
        waived: Conditions,
    ) -> bool {
        let record = catalogue.printing(printing);
        (!record.conjured || waived.has(Condition::Conjured))
            && (self.permits_set(record.set) || waived.has(self.set_rule))
    }

    /// Whether both the printing and its card are legal.
    pub(crate) fn allows(&self, catalogue: &Catalogue, printing: PrintingIx) -> bool {
        self.allows_card(catalogue.card_of(printing), Conditions::NONE)
            && self.allows_printing(catalogue, printing, Conditions::NONE)
    }

    pub(crate) fn permits_set(&self, set: u32) -> bool {
        self.permitted_sets.contains(set as usize)
    }

    pub(crate) fn set_rule(&self) -> Condition {
        self.set_rule
    }

    /// The restrictions that a card breaks, its sets aside.
    pub(crate) fn restrictions_of(&self, card: usize) -> Conditions {
        self.barred[card]
    }
}

fn permitted_sets(
    legality: &Legality,
    catalogue: &Catalogue,
    log: &mut Log,
) -> (Condition, FixedBitSet) {
    let (rule, codes) = match legality.allowed_editions.as_slice() {
        [] => (Condition::RestrictedEditions, &legality.restricted_editions),
        _ => (Condition::AllowedEditions, &legality.allowed_editions),
    };
    let mut sets = FixedBitSet::with_capacity(catalogue.sets.len());
    sets.extend(codes.iter().filter_map(|code| catalogue.find_set(code)).map(|set| set as usize));
    for code in codes.iter().filter(|code| catalogue.find_set(code).is_none()) {
        let unknown = catalogue.unknown_set_among(code, sets.zeroes());
        // Restricting a set that is absent is harmless, but what is no code at all was a slip.
        let is_code = code.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            && !catalogue.sets.iter().any(|set| set.name.eq_ignore_ascii_case(code));
        let is_harmless = is_code && rule == Condition::RestrictedEditions;
        let severity = if is_harmless { Severity::Note } else { Severity::Warning };
        log.push(legality.place(unknown, rule, code).with_severity(severity));
    }
    if rule == Condition::RestrictedEditions {
        sets.toggle_range(..);
    }
    (rule, sets)
}

impl Legality {
    fn place(&self, finding: Diagnostic, rule: Condition, word: &str) -> Diagnostic {
        let in_code = || Location::default().with_path(rule.to_string());
        finding.at(self.origin.field(rule.as_str(), Some(word)).unwrap_or_else(in_code))
    }
}

//! The print of compiled entries, at one difficulty and against one deck.
//!
//! Whatever the variables, flags and holdings decide is a symbol, so that equal prints mean the same
//! loot in every state. A rule that the algebra cannot express, such as a pick without repeats, is a
//! symbol for all that it depends on.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::formulas::of_formula;
use super::order::{Access, Printed, Shared};
use super::print::Print;
use super::prizes::{Pick, PrizePrints};
use crate::cards::Colors;
use crate::filter::PrintingIx;
use crate::formula::{ChanceTerm, Expression};
use crate::limits;
use crate::resolve::entry::{Amount, Choice, Entry, EntryId, Payout, visit_all};
use crate::resolve::extras::AmountFormulas;
use crate::resolve::pool::Picks;
use crate::resolve::{Context, Grant, PlayerTable};

pub(super) struct Printer<'p, 'a> {
    pub(super) prizes: &'p PrizePrints<'a>,
    pub(super) context: Context<'p>,
    options: Options<'p>,
    /// Whether any entry gives a makeup to those within it.
    pub(super) has_layers: bool,
    /// What such makeups share with other entries. They do so at each pick, and any pick is taken to.
    of_layers: Printed<'a>,
    /// Whether any pick of the table goes by which names have come.
    depends_on_earlier_picks: bool,
    /// The print of each group and shared table, by its first entry and whether it is within a
    /// `distinct` one.
    groups: RefCell<FxHashMap<(EntryId, bool), Printed<'a>>>,
}

#[derive(Clone, Copy)]
pub(super) struct Options<'p> {
    /// Whether the flags may be any, and not only the context's.
    pub(super) has_any_flags: bool,
    /// Whether 4 gold and 6 gold are the same to the player as 10.
    pub(super) do_points_add_up: bool,
    /// The only cards that make a difference, if not all do.
    pub(super) only: Option<&'p FxHashSet<PrintingIx>>,
}

impl<'p, 'a> Printer<'p, 'a> {
    pub(super) fn new(
        table: &'a PlayerTable,
        prizes: &'p PrizePrints<'a>,
        context: Context<'p>,
        options: Options<'p>,
    ) -> Self {
        let mut depends_on_earlier_picks = false;
        let mut layers = Vec::new();
        visit_all(&table.entries, |entry| {
            layers.extend(entry.makeup().filter(|_| entry.payout.rules().is_none()).map(|_| entry));
            depends_on_earlier_picks |=
                entry.is_distinct() || entry.payout.rules().is_some_and(|it| it.reads_holdings());
        });
        let (has_layers, groups) = (!layers.is_empty(), RefCell::default());
        let bare = Self {
            prizes,
            context,
            options,
            has_layers,
            of_layers: Printed::nothing(),
            depends_on_earlier_picks,
            groups,
        };
        let mut of_layers = Printed::nothing();
        for entry in layers {
            of_layers.include(bare.makeup(entry));
        }
        Self { of_layers, groups: RefCell::default(), ..bare }
    }

    pub(super) fn table(&self, table: &'a PlayerTable) -> Print {
        self.sequence(&table.entries, false).print
    }

    /// Returns the print that the entry has by itself.
    pub(super) fn alone(&self, entry: &'a Entry) -> Print {
        self.sequence(std::slice::from_ref(entry), false).print
    }

    pub(super) fn weight(&self, choice: &Choice, position: usize) -> Print {
        self.prizes.weight(&choice.weights.each[position])
    }

    pub(super) fn sequence(&self, entries: &'a [Entry], is_distinct: bool) -> Printed<'a> {
        let mut printed = Vec::new();
        let mut opened = FxHashSet::default();
        let mut pending = Vec::from_iter(entries.iter().rev());
        while let Some(entry) = pending.pop() {
            let alone = self.first_of(std::slice::from_ref(entry), is_distinct);
            // Entries that share something with others keep their own places, however they are grouped.
            let is_plain_group = matches!(entry.payout, Payout::Group(_)) && entry.is_paid_once();
            if is_plain_group
                && !alone.accesses.is_empty()
                && opened.insert(entry.children().first().map(Entry::id))
            {
                pending.extend(entry.children().iter().rev());
            } else {
                printed.push(alone);
            }
        }
        Printed::in_order(printed)
    }

    fn first_of(&self, entries: &'a [Entry], is_distinct: bool) -> Printed<'a> {
        let mut all = Printed { print: Print::ZERO, ..Printed::nothing() };
        let mut unpaid = Print::ONE;
        for entry in entries {
            let passes = self.is_on(entry) * self.luck(entry);
            if passes * unpaid == Print::ZERO {
                continue;
            }
            let paid = all.include(self.paid(entry, is_distinct));
            all.print = all.print + unpaid * passes * paid;
            unpaid = unpaid * (Print::ONE - passes);
        }
        all.print = all.print + unpaid;
        all
    }

    /// Returns the print of whether the entry's `when` holds: 0, 1, or something that stands for it.
    fn is_on(&self, entry: &Entry) -> Print {
        let condition = entry.condition().map(|it| match it.constant() {
            Some(holds) => holds.into(),
            None => Print::symbol(("if", self.prizes.formula(it))),
        });
        let Some(when) = entry.when() else { return condition.unwrap_or(Print::ONE) };
        let is_set = |flag: &String| match self.options.has_any_flags {
            true => Print::symbol(("flag", flag)),
            false => self.context.is_set(flag).into(),
        };
        let forbidden = when.without_flags.iter().map(|flag| Print::ONE - is_set(flag));
        let flags: Print =
            when.flags.iter().map(is_set).chain(forbidden).chain(condition).product();
        flags * self.context.has_difficulty_of(when).into()
    }

    /// Returns the print of the probability that the entry passes, once its `when` holds.
    fn luck(&self, entry: &Entry) -> Print {
        let mut chance = Print::decimal(entry.chance.as_f64());
        let Some(extras) = &entry.extras else { return chance };
        if let Some(formula) = &extras.chance {
            chance = Print::symbol(("probability", self.prizes.formula(formula)));
        }
        if let Some(pity) = &extras.pity {
            chance = Print::symbol(("pity", &pity.key, pity.after, chance));
        }
        if extras.has_late_amount {
            return chance;
        }
        let declared = &self.prizes.resolver.0.variables;
        let amounts = extras.amount.iter().flat_map(|it| it.count.iter().chain(&it.add_max_count));
        let may_divide = amounts
            .map(|it| &it.expression)
            .chain(&extras.divisions)
            .filter(|it| it.may_divide_by_zero());
        chance
            * may_divide
                .map(|it| Print::symbol(("has a value", of_formula(it, declared))))
                .product()
    }

    /// Returns the print of an entry that has passed.
    fn paid(&self, entry: &'a Entry, is_within_distinct: bool) -> Printed<'a> {
        let mut paid = self.payout(entry, is_within_distinct || entry.is_distinct());
        if entry.is_distinct() && !is_within_distinct && paid.print != Print::ONE {
            paid.print = Print::symbol(("distinct", paid.print));
        }
        if entry.payout.rules().is_none() && paid.print != Print::ONE {
            paid.print = made_up(paid.print, self.makeup(entry).print);
        }
        let (tests, inner): (Vec<_>, Vec<_>) =
            entry.formulas().into_iter().partition(|it| matches!(it.key, "when" | "probability"));
        for formula in inner.iter().filter(|it| !matches!(it.key, "set" | "let")) {
            paid.note_reads(formula.expression);
        }
        paid = self.bound(entry, paid);
        if !entry.assignments().is_empty() {
            paid = Printed::in_order(vec![paid, self.set(entry)]);
        }
        tests.iter().for_each(|formula| paid.note_reads(formula.expression));
        if let Some(pity) = entry.pity() {
            paid.note(Shared::Pity(&pity.key), Access::Exclusive);
            paid.print = paid.print * Print::symbol(("no misses", &pity.key));
        }
        paid
    }

    fn set(&self, entry: &Entry) -> Printed<'a> {
        let mut set = Printed::nothing();
        let mut changes = Print::ZERO;
        for assignment in entry.assignments() {
            let variable = self.prizes.resolver.0.variables.at(assignment.slot);
            let change = Print::symbol((variable, self.prizes.formula(&assignment.value)));
            changes = changes + change;
            set.note(Shared::Variable(assignment.slot), Access::Changes(change));
            let may_fail = assignment.value.expression.may_divide_by_zero();
            for slot in assignment.value.expression.variables() {
                if slot != assignment.slot || may_fail {
                    set.note(Shared::Variable(slot), Access::Reads);
                }
            }
        }
        Printed { print: Print::symbol(("set", changes)), ..set }
    }

    fn payout(&self, entry: &'a Entry, is_distinct: bool) -> Printed<'a> {
        let amount = self.amount(entry);
        if amount == Ok(Amount::ZERO) {
            return Printed::nothing();
        }
        let may_repeat = !amount.is_ok_and(|amount| amount.most == 1);
        let point = |grant| {
            let print = self.prizes.point(grant);
            (Printed { print, ..Printed::nothing() }, self.options.do_points_add_up)
        };
        // The second of the pair says whether the units are independent, as far as the entry's own rules go.
        let (mut unit, are_alike) = match &entry.payout {
            Payout::Gold => {
                let (gold, do_add_up) = point(Grant::Gold(1));
                let bonus = (self.context.modifiers.gold_flat, self.context.modifiers.gold_percent);
                (
                    Printed { print: Print::symbol((gold.print, bonus)), ..gold },
                    do_add_up && bonus == (0, 0),
                )
            }
            Payout::Life => point(Grant::Life(1)),
            Payout::Shards => point(Grant::Shards(1)),
            Payout::Custom(name) => point(Grant::Custom {
                name: self.prizes.resolver.catalogue().label(*name),
                amount: 1,
            }),
            Payout::Picks(picks) => {
                let is_unique = picks.rules.refusals.unique && may_repeat;
                (self.pick(entry, picks, is_unique, is_distinct), !is_unique)
            }
            Payout::Pack(_) | Payout::Boosters(_) => {
                (Printed { print: self.prizes.pack(&entry.payout), ..Printed::nothing() }, true)
            }
            Payout::OneOf(choice) => {
                let is_unique = choice.unique && may_repeat;
                (self.choice(choice, is_unique, is_distinct), !is_unique)
            }
            Payout::FirstOf(entries) => (self.first_of(entries, is_distinct), true),
            Payout::Group(entries) => (self.group(entries, is_distinct), true),
            Payout::Nothing | Payout::Barren(..) => return Printed::nothing(),
        };
        unit.print = match amount {
            _ if unit.print == Print::ONE => Print::ONE,
            Ok(amount) if are_alike && (!may_repeat || !unit.bears_on_itself()) => {
                unit.print.repeated(amount)
            }
            _ => Print::symbol(("times", amount, unit.print)),
        };
        unit
    }

    /// Returns the entry's amount, or else the print of its formulas.
    fn amount(&self, entry: &Entry) -> Result<Amount, Print> {
        let Some(formulas) = entry.amount_formulas() else {
            return Ok(entry.amount_from(None, None, &self.context).0);
        };
        let (count, added) = (formulas.count.as_ref(), formulas.add_max_count.as_ref());
        if let Some(amount) = self.even_amount(entry, formulas) {
            return Ok(amount);
        }
        // This amount tells the numbers that the entry has beside its formulas, and the factor.
        let fixed = entry.amount_from(count.map(|_| 0), added.map(|_| 1_000_000), &self.context).0;
        let formulas = [count, added, formulas.stack.as_ref()];
        Err(Print::symbol((fixed, formulas.map(|it| it.map(|it| self.prizes.formula(it))))))
    }

    /// Returns the amount of an entry whose `count` is a range between two numbers, and no more.
    fn even_amount(&self, entry: &Entry, formulas: &AmountFormulas) -> Option<Amount> {
        let (Some(count), None, None) = (&formulas.count, &formulas.add_max_count, &formulas.stack)
        else {
            return None;
        };
        let Expression::Chance(ChanceTerm::Uniform, ends, _) = &count.expression else {
            return None;
        };
        let amount_at = |end: &Expression| {
            let count = end.is_constant().then(|| end.value(&[]).ok())??.to_whole();
            let Amount { least, most } = entry.amount_from(Some(count), None, &self.context).0;
            (count >= 0
                && least == most
                && most < entry.widest_terms().amount.most.min(limits::AMOUNT.into()))
            .then_some(least)
        };
        let (least, most) = (amount_at(&ends[0])?, amount_at(&ends[1])?);
        Some(Amount { least, most: most.max(least) })
    }

    fn group(&self, entries: &'a [Entry], is_distinct: bool) -> Printed<'a> {
        let Some(first) = entries.first() else { return Printed::nothing() };
        if let Some(known) = self.groups.borrow().get(&(first.id(), is_distinct)) {
            return known.clone();
        }
        let printed = self.sequence(entries, is_distinct);
        self.groups.borrow_mut().insert((first.id(), is_distinct), printed.clone());
        printed
    }

    /// Returns the print of one pick of a `oneOf`.
    fn choice(&self, choice: &'a Choice, is_unique: bool, is_distinct: bool) -> Printed<'a> {
        let mut all = Printed::nothing();
        let mut options = Vec::new();
        let mut are_weights_fixed = true;
        for (position, entry) in choice.entries.iter().enumerate() {
            let (weight, is_on) = (self.weight(choice, position), self.is_on(entry));
            if weight * is_on != Print::ZERO {
                are_weights_fixed &= choice.weights.each[position].formula().is_none();
                // An entry that never passes still takes its share while its `when` holds.
                let tested =
                    entry.condition().map(|it| it.expression.variables()).unwrap_or_default();
                tested.into_iter().for_each(|slot| all.note(Shared::Variable(slot), Access::Reads));
                options.push((
                    weight,
                    is_on,
                    all.include(self.first_of(std::slice::from_ref(entry), is_distinct)),
                ));
            }
        }
        if options.iter().all(|&(.., print)| print == Print::ONE) {
            return all;
        }
        let is_plain = are_weights_fixed
            && !is_unique
            && options.iter().all(|&(_, is_on, _)| is_on == Print::ONE);
        all.print = if is_plain {
            Print::mixed(options.into_iter().map(|(weight, _, print)| (weight, print)))
        } else {
            let total =
                if are_weights_fixed { options.iter().map(|it| it.0).sum() } else { Print::ONE };
            let scale = Print::ONE / total;
            let each = options
                .into_iter()
                .map(|(weight, is_on, print)| Print::symbol((weight * scale, is_on, print)));
            Print::symbol(("one of", each.sum::<Print>()))
        };
        all
    }

    /// Returns the print of one pick of a card or an item.
    fn pick(
        &self,
        entry: &'a Entry,
        picks: &'a Picks,
        is_unique: bool,
        is_distinct: bool,
    ) -> Printed<'a> {
        let rules = &*picks.rules;
        let catalogue = self.prizes.resolver.catalogue();
        let mut all = Printed::nothing();
        let otherwise = all.include(self.sequence(rules.otherwise(), is_distinct));
        let replacements = all.include(self.sequence(rules.replacements(), is_distinct));
        let goes_by_names = rules.reads_holdings() || is_distinct;
        if self.depends_on_earlier_picks {
            let access =
                if goes_by_names { Access::Exclusive } else { Access::Changes(Print::ONE) };
            let pool = entry.payout.widest_pool(&self.context, catalogue);
            pool.into_iter()
                .for_each(|prize| all.note(Shared::Copies(prize.name(catalogue)), access));
        }

        let is_limited = is_unique || goes_by_names;
        let makeup = all.include(self.makeup(entry));
        all.include(self.of_layers.clone());
        let for_colors = |colors: Colors| {
            let pick = Pick {
                context: self.context.colors(colors),
                is_limited,
                otherwise,
                only: self.options.only,
            };
            match self.prizes.pool(entry, picks, pick) {
                Print::ZERO => otherwise,
                pool if is_limited || rules.reads_variables() => Print::symbol((
                    pool,
                    makeup,
                    Vec::from_iter(rules.thresholds()),
                    otherwise,
                    replacements,
                )),
                pool => made_up(pool, makeup),
            }
        };
        // A player with all five colours stands for any.
        let goes_by_colors = entry.payout.queries().iter().any(|query| query.depends_on_player());
        all.print = if goes_by_colors && self.context.colors == Colors::ALL {
            Print::symbol(Vec::from_iter(Colors::combinations().map(for_colors)))
        } else {
            for_colors(self.context.colors)
        };
        all
    }
}

/// Returns the print of what is paid under a makeup.
fn made_up(paid: Print, makeup: Print) -> Print {
    if makeup == Print::ONE { paid } else { Print::symbol(("made up", paid, makeup)) }
}

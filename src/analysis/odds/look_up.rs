//! Finding what the names of a goal mean in a game.

use super::goal::{Goal, Having, Trait, What};
use super::measure::Measure;
use super::model::{Condition, Conditions, Model};
use super::summarizers::{Counted, Target};
use crate::diagnostic::{Code, Diagnostic};
use crate::filter::{Facet, Label};
use crate::resolve::entry::{Payout, visit_all};
use crate::resolve::makeup::{Fact, PLAIN};
use crate::resolve::pool::{Name, Prize};
use crate::text::same_name;
use crate::{limits, sort};

/// Looks up what `goal` counts. A goal to collect counts nothing in particular.
pub(super) fn counted(goal: &Goal<'_>, model: &Model<'_>) -> Result<Option<Counted>, Diagnostic> {
    let names = Names::of(model);
    let counted = match &goal.what {
        What::EveryCardAndItem => None,
        What::AnyCardOrItem => Some(Counted::Matching(Conditions::default())),
        What::Named(name) => Some(names.anything(name.trim()).ok_or_else(|| names.unknown(name))?),
        What::Card(name) => {
            Some(named(names.card(name.trim()).ok_or_else(|| names.unknown(name))?))
        }
        What::Item(name) => {
            Some(named(names.item(name.trim()).ok_or_else(|| names.unknown(name))?))
        }
        What::Custom(name) => Some(names.custom(name.trim()).ok_or_else(|| names.unknown(name))?),
    };
    if goal.having.is_empty() {
        return Ok(counted);
    }
    let Some(Counted::Matching(Conditions(mut conditions))) = counted else {
        let message = "only a goal to get a card or an item can ask what that has";
        return Err(Diagnostic::error(Code::InvalidValue, message));
    };
    if goal.having.len() > limits::CONDITIONS {
        let message =
            format!("a goal asks for more than the limit of {} things to have", limits::CONDITIONS);
        return Err(Diagnostic::error(Code::Limit, message));
    }
    for having in &goal.having {
        conditions.push(names.condition(having)?);
    }
    Ok(Some(Counted::Matching(Conditions(conditions))))
}

/// Returns what the player lacks of an `amount`. Only a name alone tells which of their copies count.
pub(super) fn target(counted: Counted, amount: u64, model: &Model<'_>) -> Target {
    let mut owned = 0;
    if let Counted::Matching(Conditions(conditions)) = &counted
        && let [Condition::Named(names)] = &conditions[..]
    {
        let prize = match names[0] {
            Name::Card(card) => model.catalogue.printings_of(card as usize).next().map(Prize::Card),
            Name::Item(item) => Some(Prize::Item(item)),
        };
        owned = prize.map_or(0, |prize| model.copies_owned(prize));
    }
    Target::Amount { counted, missing: amount.saturating_sub(owned.into()) }
}

fn named(spellings: Vec<Name>) -> Counted {
    Counted::Matching(Conditions(vec![Condition::Named(spellings)]))
}

/// The names that a game and one of its tables have.
struct Names<'a> {
    model: &'a Model<'a>,
    /// The items that the table can give, loose or as parts.
    items: Vec<Label>,
    variants: Vec<&'a str>,
    numbers: Vec<&'a str>,
}

impl<'a> Names<'a> {
    fn of(model: &'a Model<'a>) -> Self {
        let (mut items, mut variants, mut numbers) = (Vec::new(), Vec::new(), Vec::new());
        visit_all(model.entries, |entry| {
            items.extend(entry.payout.item_names());
            if let Some(makeup) = entry.makeup() {
                let names = makeup.variants.iter().flat_map(|it| it.names.iter().flatten());
                variants.extend(names.map(|name| name.written));
                numbers.extend(makeup.numbers.iter().map(|number| number.name.written));
            }
            if let Payout::Boosters(boosters) = &entry.payout {
                variants.extend(boosters.iter().flat_map(|booster| booster.variants()));
            }
        });
        sort::ascending(&mut items);
        items.dedup();
        let vocabulary = &model.resolver.0.vocabulary;
        let texts = |own: Vec<Label>, of_game: Vec<&'a String>| {
            let own = own.into_iter().map(|label| model.catalogue.label(label));
            let mut all = Vec::from_iter(own.chain(of_game.into_iter().map(String::as_str)));
            sort::ascending(&mut all);
            all
        };
        let variants = texts(variants, vocabulary.variants.values().collect());
        Self {
            model,
            items,
            variants,
            numbers: texts(numbers, vocabulary.numbers.values().collect()),
        }
    }

    fn anything(&self, name: &str) -> Option<Counted> {
        let points = [Measure::Gold, Measure::Shards, Measure::Life];
        let measure = points.into_iter().find(|it| same_name(it.as_str(), name));
        let found = measure.map(Counted::Measure).or_else(|| self.given_item(name).map(named));
        let found = found.or_else(|| self.custom(name));
        found.or_else(|| self.card(name).or_else(|| self.item(name)).map(named))
    }

    fn card(&self, name: &str) -> Option<Vec<Name>> {
        Some(vec![Name::Card(self.model.catalogue.find_card(name)? as u32)])
    }

    fn item(&self, name: &str) -> Option<Vec<Name>> {
        let Model { resolver, catalogue, .. } = self.model;
        let listed = || Some(vec![Name::Item(catalogue.intern(&resolver.item(name)?.name))]);
        self.given_item(name).or_else(listed)
    }

    /// With no catalogue of items, the table may give one item in several spellings.
    fn given_item(&self, name: &str) -> Option<Vec<Name>> {
        let spellings =
            self.items.iter().filter(|&&it| same_name(self.model.catalogue.label(it), name));
        Some(Vec::from_iter(spellings.map(|&item| Name::Item(item)))).filter(|it| !it.is_empty())
    }

    fn custom(&self, name: &str) -> Option<Counted> {
        Some(Counted::Custom(self.model.catalogue.intern(self.model.resolver.custom(name)?)))
    }

    fn unknown(&self, name: &str) -> Diagnostic {
        let Model { resolver, catalogue, .. } = self.model;
        let items = self.items.iter().map(|&item| catalogue.label(item));
        let customs = resolver.0.customs.iter().map(String::as_str);
        resolver.unknown_card_or_item(
            name.trim(),
            items.chain(customs).chain(["gold", "shards", "life"]),
        )
    }

    fn condition(&self, Having(wanted): &Having) -> Result<Condition, Diagnostic> {
        let Model { resolver, catalogue, .. } = self.model;
        let indexes =
            || resolver.item_scope().into_iter().chain([resolver.scope()]).map(|it| it.index);
        let unknown = |noun: &str, name: &str, known: Vec<&str>| {
            let message = format!("no card or item has the {noun} `{name}`");
            Err(Diagnostic::error(Code::InvalidValue, message).suggest(name, known))
        };
        let has = |known: &[&str], name: &str| known.iter().any(|known| same_name(known, name));
        match wanted {
            Trait::Rarity(name) => Ok(Condition::Tier(catalogue.tiers.find(name.trim())?)),
            Trait::Part(name) => {
                self.item(name.trim()).map(Condition::Part).ok_or_else(|| self.unknown(name))
            }
            Trait::Variant(name) if same_name(name, PLAIN) => Ok(Condition::Variant(None)),
            Trait::Variant(name) if has(&self.variants, name) => {
                Ok(Condition::Variant(Some(name.clone())))
            }
            Trait::Variant(name) => unknown("variant", name, self.variants.clone()),
            Trait::Tag(name) => match Fact::new(name, resolver) {
                fact if fact.is_tag() => Ok(Condition::Tag(fact)),
                _ => unknown(
                    "tag",
                    name,
                    indexes().flat_map(|it| it.spellings(Facet::Tag)).collect(),
                ),
            },
            Trait::Within(name, least, most) if least.is_nan() || most.is_nan() => {
                Err(Diagnostic::error(
                    Code::InvalidValue,
                    format!("the bound on `{name}` is not a number"),
                ))
            }
            &Trait::Within(ref name, least, most) => match Fact::new(name, resolver) {
                fact if fact.is_stat() || has(&self.numbers, name) => {
                    Ok(Condition::Within(fact, least..=most))
                }
                _ => {
                    let stats = indexes().flat_map(|it| it.stat_names());
                    unknown(
                        "number or stat",
                        name,
                        stats.chain(self.numbers.iter().copied()).collect(),
                    )
                }
            },
        }
    }
}

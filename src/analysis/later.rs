//! What a place gives only in other circumstances than those that were asked about.

use std::slice;

use rustc_hash::{FxHashMap, FxHashSet};

use super::odds::{Subject, widest_deck};
use super::reach::{Freedom, Premise, Prospect, Reachability, Role, Witness};
use super::{Figure, Situation};
use crate::filter::CardRef;
use crate::resolve::entry::{Entry, visit_all};
use crate::resolve::pool::{Name, Prize};
use crate::resolve::{Context, Holdings, Resolver, RewardSource};
use crate::sort;

/// The odds of one place are worked out in at most so many situations.
pub(super) const MOST_SITUATIONS: usize = 256;

/// The cards and items that a place's next roll cannot give, and that it can in one other situation.
/// From [`RewardSource::later_drops`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LaterDrops<'a> {
    /// The nearest circumstances in which they come. It is empty if they come only after wins, or if
    /// they could be neither shown to come nor ruled out.
    pub situation: Situation,
    /// Whether they come from a deck that the enemy plays only once the player leads in wins.
    pub is_after_wins: bool,
    /// Each card by name, with its chance in that situation if that is known.
    pub cards: Vec<(CardRef<'a>, Option<Figure>)>,
    /// Each item by name, likewise.
    pub items: Vec<(&'a str, Option<Figure>)>,
}

/// Some prizes that may come in a situation.
pub(super) struct Lead {
    pub(super) situation: Situation,
    pub(super) prizes: Vec<Prize>,
    certainty: Certainty,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Certainty {
    /// If the prizes do not come in the situation, they may in another.
    Likely,
    /// The prizes come in the situation or never, and only the odds can tell which.
    HereOrNowhere,
}

impl RewardSource {
    /// All that the place can give at the context's difficulty, under some values, flags or holdings
    /// or after wins, and that is not in its [`odds`](Self::odds). Each name is there once.
    pub fn later_drops<'a>(
        &'a self,
        player: &dyn Holdings,
        context: &Context<'_>,
    ) -> Vec<LaterDrops<'a>> {
        if !self.can_change() {
            return Vec::new();
        }
        let context = context.about(player);
        let now = self.subject(&context).chances(None);
        self.drops_beyond(&now, None, &context)
    }

    /// The items that the place can give as parts of others, under any values, flags or holdings, by name.
    pub fn parts(&self, player: &dyn Holdings, context: &Context<'_>) -> Vec<&str> {
        let catalogue = self.table().resolver.catalogue();
        let prizes = self
            .leads(None, Role::Part, &context.about(player))
            .into_iter()
            .flat_map(|it| it.prizes);
        let mut names = Vec::from_iter(prizes.map(|prize| prize.name(catalogue).as_str(catalogue)));
        sort::ascending(&mut names);
        names.dedup();
        names
    }

    /// Whether anything but the difficulty bears on which names can come.
    fn can_change(&self) -> bool {
        let table = self.table();
        let mut has_flags = false;
        visit_all(&table.entries, |entry| {
            has_flags |= entry.when().is_some_and(|it| it.flags.len() + it.without_flags.len() > 0);
        });
        let has_later_decks = table.needs_enemy_deck() && !self.later_plans().is_empty();
        has_flags || has_later_decks || table.has_memory() || !table.variables.is_empty()
    }

    /// Returns the later drops, or those of `only` one name, given what comes `now`.
    pub(super) fn drops_beyond(
        &self,
        now: &[(Prize, Figure)],
        only: Option<Name>,
        context: &Context<'_>,
    ) -> Vec<LaterDrops<'_>> {
        let catalogue = self.table().resolver.catalogue();
        let mut found = FxHashSet::from_iter(now.iter().map(|(prize, _)| prize.name(catalogue)));
        let leads =
            if self.can_change() { self.leads(only, Role::Loose, context) } else { Vec::new() };
        let mut all = Vec::new();
        let mut tries = 0..MOST_SITUATIONS;
        let mut disproved = FxHashSet::default();
        for (position, lead) in leads.iter().enumerate() {
            let mut sought = FxHashSet::from_iter(lead.prizes.iter().map(|it| it.name(catalogue)));
            sought.retain(|name| !found.contains(name));
            if sought.is_empty() || tries.next().is_none() {
                continue;
            }
            disproved.insert(position);
            for (is_after_wins, mut chances) in self.chances_in(&lead.situation, only, context) {
                chances.retain(|(prize, _)| {
                    sought.contains(&prize.name(catalogue)) && found.insert(prize.name(catalogue))
                });
                let chances = chances.into_iter().map(|(prize, chance)| (prize, Some(chance)));
                all.push(self.listed(lead.situation.clone(), is_after_wins, chances.collect()));
            }
        }
        for (position, Lead { mut situation, mut prizes, certainty }) in
            leads.into_iter().enumerate()
        {
            if disproved.contains(&position) {
                situation = Situation::default();
                prizes.retain(|_| certainty == Certainty::Likely);
            }
            prizes.retain(|prize| found.insert(prize.name(catalogue)));
            all.push(self.listed(
                situation,
                false,
                prizes.into_iter().map(|it| (it, None)).collect(),
            ));
        }
        all.retain(|drops| !drops.cards.is_empty() || !drops.items.is_empty());
        all
    }

    /// Returns the chances in a first fight, and then against each deck that comes after wins.
    fn chances_in(
        &self,
        situation: &Situation,
        only: Option<Name>,
        context: &Context<'_>,
    ) -> Vec<(bool, Vec<(Prize, Figure)>)> {
        situation.suppose(context, &self.table().resolver, |context| {
            let subject = self.subject(&context);
            let mut all = vec![(false, subject.chances(only))];
            for plan in self.later_plans().iter().filter(|_| self.table().needs_enemy_deck()) {
                all.push((true, Subject { plans: slice::from_ref(plan), ..subject }.chances(only)));
            }
            all
        })
    }

    fn listed(
        &self,
        situation: Situation,
        is_after_wins: bool,
        chances: Vec<(Prize, Option<Figure>)>,
    ) -> LaterDrops<'_> {
        let catalogue = self.table().resolver.catalogue();
        let mut drops =
            LaterDrops { situation, is_after_wins, cards: Vec::new(), items: Vec::new() };
        for (prize, chance) in chances {
            match prize {
                Prize::Card(printing) => drops.cards.push((catalogue.card_ref(printing), chance)),
                Prize::Item(name) | Prize::UnknownItem { name } => {
                    drops.items.push((catalogue.label(name), chance))
                }
            }
        }
        sort::by_key(&mut drops.cards, |(card, _)| card.name());
        sort::by_key(&mut drops.items, |&(item, _)| item);
        drops
    }

    /// Returns every prize that the place can give under any values, flags or holdings, parts too. One
    /// may be listed twice.
    pub(super) fn obtainable(&self, context: &Context<'_>) -> Vec<Prize> {
        let catalogue = self.table().resolver.catalogue();
        let mut all = Vec::new();
        for Lead { situation, mut prizes, certainty } in self.leads(None, Role::Loose, context) {
            if certainty == Certainty::HereOrNowhere {
                let chances =
                    self.chances_in(&situation, None, context).into_iter().flat_map(|it| it.1);
                let names = FxHashSet::from_iter(chances.map(|(prize, _)| prize.name(catalogue)));
                prizes.retain(|prize| names.contains(&prize.name(catalogue)));
            }
            all.append(&mut prizes);
        }
        all.extend(self.leads(None, Role::Part, context).into_iter().flat_map(|lead| lead.prizes));
        all
    }

    /// Returns where the place's prizes may come, or `only` one name, with the nearest situations first.
    pub(super) fn leads(&self, only: Option<Name>, role: Role, context: &Context<'_>) -> Vec<Lead> {
        let table = self.table();
        if !self.is_present(context) || (role == Role::Part && !table.has_parts()) {
            return Vec::new();
        }
        let resolver = &table.resolver;
        let catalogue = resolver.catalogue();
        let deck =
            table.needs_enemy_deck().then(|| widest_deck(self.deck_plans(), resolver)).flatten();
        let context = deck.as_ref().map_or(*context, |deck| context.enemy_deck(deck));
        let is_wanted = |prize: &Prize| only.is_none_or(|name| prize.name(catalogue) == name);
        let may_give = |entry: &Entry| {
            let packed = entry.payout.packed_cards().map(Prize::Card);
            only.is_none()
                || entry
                    .payout
                    .widest_pool(&context, catalogue)
                    .into_iter()
                    .chain(packed)
                    .any(|it| is_wanted(&it))
        };

        let reachability = Reachability::of_table(table, context, Freedom::AnyValues);
        let mut leads = Vec::<Lead>::new();
        let mut positions = FxHashMap::default();
        for prospect in reachability.prospects(table, role, &may_give) {
            let mut prizes = reachability.prizes(&prospect, resolver);
            prizes.retain(is_wanted);
            if prizes.is_empty() {
                continue;
            }
            for Lead { situation, prizes, certainty } in
                leads_of(&prospect, prizes, &context, resolver)
            {
                let position =
                    *positions.entry((situation.clone(), certainty)).or_insert(leads.len());
                match leads.get_mut(position) {
                    Some(lead) => lead.prizes.extend(prizes),
                    None => leads.push(Lead { situation, prizes, certainty }),
                }
            }
        }
        let distance = |Situation { variables, flags, misses, owned }: &Situation| {
            let declared = &resolver.0.variables;
            let from_usual = |(name, value): &(String, i64)| {
                Some(value.abs_diff(context.value(declared.find(name)?, declared)))
            };
            let changes = variables.len() + flags.len() + misses.len() + owned.len().min(1);
            (changes, variables.iter().filter_map(from_usual).max())
        };
        sort::by_key(&mut leads, |lead| distance(&lead.situation));
        leads
    }
}

/// Returns the lead of a prospect's `prizes`. Those that the player has too many of get one apart.
fn leads_of(
    prospect: &Prospect<'_>,
    mut prizes: Vec<Prize>,
    context: &Context<'_>,
    resolver: &Resolver,
) -> Vec<Lead> {
    let catalogue = resolver.catalogue();
    let witness = prospect.witness.as_ref();
    let situation = witness.map(|it| Situation::of(it, context, resolver)).unwrap_or_default();
    let is_down_to_luck = |it: &Witness<'_>| {
        let is_luck = |premise: &Premise<'_>| matches!(premise, Premise::Luck);
        it.reads_nothing && !it.premises.is_empty() && it.premises.iter().all(is_luck)
    };
    let certainty = if witness.is_some_and(is_down_to_luck) {
        Certainty::HereOrNowhere
    } else {
        Certainty::Likely
    };
    let mut leads = Vec::new();
    if let Some(rules) = prospect.entry.payout.rules().filter(|rules| rules.reads_holdings()) {
        let is_full = |prize: &mut Prize| {
            prize.copies_in(context.player(), catalogue) >= rules.stops_giving_at()
        };
        let full = Vec::from_iter(prizes.extract_if(.., is_full));
        let mut situation = situation.clone();
        situation
            .owned
            .extend(full.iter().map(|it| (it.name(catalogue).as_str(catalogue).to_owned(), 0)));
        leads.extend((!full.is_empty()).then(|| Lead {
            situation: situation.tidied(),
            prizes: full,
            certainty,
        }));
    }
    leads.push(Lead { situation, prizes, certainty });
    leads
}

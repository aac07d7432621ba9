//! What equipment does to rolls, shops and losses.

use std::collections::BTreeSet;

use super::rule::{Moment, Use, WEARER, type_of};
use super::{Equipment, EquipmentError, Offer, Outcome, Result};
use crate::carddef::bonuses::{from_stats, to_stats};
use crate::carddef::{self, Answer, CardHandle, Game, Harm, Stat, Value};
use crate::player::{Asset, Refusal, Shop, Stock};
use crate::resolve::{Context, Holdings, PlayerTable};
use crate::rng::RandomSource;
use crate::text::fold;
use crate::version::Version;

impl Equipment {
    /// Makes an [`offer`](Self::offer) and [`accept`](Self::accept)s it.
    pub fn roll<R: RandomSource + ?Sized>(
        &mut self,
        table: &PlayerTable,
        player: &mut dyn Holdings,
        context: &Context<'_>,
        source: &str,
        rng: &mut R,
    ) -> Outcome {
        let offer = self.offer(table, player, context, source, rng);
        self.accept(offer, player, context)
    }

    /// Fires `roll` triggers, then rolls `table` with their bonuses, the standing ones and those
    /// of `context`. Only the table draws from `rng`.
    ///
    /// `source` says what pays, from the general to the particular, such as `"boss/Lich"`.
    pub fn offer<R: RandomSource + ?Sized>(
        &mut self,
        table: &PlayerTable,
        player: &mut dyn Holdings,
        context: &Context<'_>,
        source: &str,
        rng: &mut R,
    ) -> Offer {
        let source = fold(source);
        let (bonuses, extras) = self.play(player, context, |game| {
            // Read first, so that an item which breaks on this roll still counts for it.
            let standing = game.modifiers(WEARER);
            raise(game, Moment::Roll, [source.as_str()])?;
            Ok(standing + from_stats(Stat::BONUSES.map(|stat| game.state.pool(WEARER, &stat))))
        });
        let bonuses = bonuses + context.modifiers;
        let loot = table.roll(player, &context.modifiers(bonuses), rng).to_owned_loot();
        let table = Some(table.fingerprint);
        Offer { version: Version, source, bonuses: to_stats(bonuses), loot, extras, table }
    }

    /// The item that would pay for a reroll of `offer`: the first equipped that can.
    pub fn reroll_item(&self, offer: &Offer) -> Option<&str> {
        self.able(&Use::Reroll, &offer.source).map(|(name, ..)| name)
    }

    /// Uses a `reroll` ability, and rolls the offer's `table` again with the same bonuses. The
    /// result depends on the world's seed, the source and how many rerolls came before.
    ///
    /// # Errors
    /// If `table` has other entries than the one that made the offer, or no item can pay.
    pub fn reroll(
        &mut self,
        offer: &mut Offer,
        table: &PlayerTable,
        player: &mut dyn Holdings,
        context: &Context<'_>,
    ) -> Result {
        if offer.table.is_some_and(|fingerprint| fingerprint != table.fingerprint) {
            return Err(EquipmentError::ForeignTable);
        }
        offer.extras.append(self.spend(&Use::Reroll, &offer.source, player, context)?);
        let context = context.modifiers(from_stats(offer.bonuses.map(i64::from)));
        offer.loot =
            table.roll(player, &context, &mut self.stream("reroll", &offer.source)).to_owned_loot();
        Ok(())
    }

    /// Fires `granted` triggers for what the table gave, and returns all that is due. What items
    /// add fires no trigger in its turn.
    pub fn accept(
        &mut self,
        offer: Offer,
        player: &mut dyn Holdings,
        context: &Context<'_>,
    ) -> Outcome {
        let types: BTreeSet<_> = offer.loot.iter().map(type_of).collect();
        let facts = [offer.source.as_str()].into_iter().chain(types);
        let ((), granted) = self.play(player, context, |game| raise(game, Moment::Granted, facts));
        let mut outcome = Outcome::default();
        outcome.loot = offer.loot;
        outcome.append(offer.extras);
        outcome.append(granted);
        outcome
    }

    /// Begins a period, which is whatever your game says: a day, a duel, a visit to town. It
    /// renews `once` rules, refills equipped `recurring` items, then fires `period` triggers.
    pub fn begin_period(&mut self, player: &mut dyn Holdings, context: &Context<'_>) -> Outcome {
        self.play(player, context, |game| game.begin_turn(WEARER)).1
    }

    /// The item that would pay for a restock: the first equipped that can.
    pub fn restock_item(&self) -> Option<&str> {
        self.able(&Use::Restock, "").map(|(name, ..)| name)
    }

    /// Uses a `restock` ability in place of the shop's price. The new stock is the one that paying
    /// would have given.
    ///
    /// # Errors
    /// If the stock is another shop's, the shop does not restock, or no item can pay for it.
    pub fn restock(
        &mut self,
        shop: &Shop,
        stock: &mut Stock,
        player: &mut dyn Holdings,
        context: &Context<'_>,
    ) -> Result<Outcome> {
        self.restock_item().ok_or(EquipmentError::Unavailable)?;
        shop.price_to_restock(stock).map_err(|refusal| match refusal {
            Refusal::ForeignStock(_) => EquipmentError::ForeignStock,
            _ => EquipmentError::NoRestock,
        })?;
        shop.draw_next(stock, player, context);
        self.spend_restock(player, context)
    }

    /// Uses a `restock` ability and does nothing else, for a game with shops of its own.
    ///
    /// # Errors
    /// If no item can pay for it.
    pub fn spend_restock(
        &mut self,
        player: &mut dyn Holdings,
        context: &Context<'_>,
    ) -> Result<Outcome> {
        self.spend(&Use::Restock, "", player, context)
    }

    /// Sets `prevent` abilities against a loss, and returns what is left for the caller to take.
    ///
    /// While some is left, each such ability is put once to `choose`, with its item's name and the
    /// amount left, in the order of equipping. `|_, _| true` uses all that help.
    pub fn soften(
        &mut self,
        asset: &Asset,
        amount: u64,
        player: &mut dyn Holdings,
        context: &Context<'_>,
        mut choose: impl FnMut(&str, u64) -> bool,
    ) -> (u64, Outcome) {
        let relics = self.relics.clone();
        let purpose = Use::Prevent(asset.clone());
        let threatened = i64::try_from(amount).unwrap_or(i64::MAX);
        let left_of = |left: i64| amount - threatened.abs_diff(left);
        let mut offered = BTreeSet::new();
        let pick = |game: &mut Game, usable: Vec<Value>| {
            let left = left_of(game.threat().map_or(0, |(_, left)| left));
            let chosen = usable.into_iter().find(|ability| {
                let &Value::Ability(card, index) = ability else { return false };
                game.card(card).and_then(|card| relics.find(card.name())).is_some_and(|relic| {
                    relic.uses[index] == purpose
                        && offered.insert((card, index))
                        && choose(&relic.name, left)
                })
            });
            Ok(chosen.map_or(Answer::No, Answer::Pick))
        };
        let harm = Harm::Other(asset.to_string());
        let (left, outcome) =
            self.play(player, context, |game| game.window(WEARER, harm, threatened, None, pick));
        (left_of(left), outcome)
    }

    fn able(&self, purpose: &Use, source: &str) -> Option<(&str, CardHandle, usize)> {
        let (game, _) = self.lay_out();
        game.all().find_map(|(card, state, def)| {
            let relic = self.relics.find(state.name())?;
            let call = game.call(card, &facts([source])).ok()?;
            let mut abilities = relic.uses.iter().zip(&def.keys.abilities);
            let index = abilities
                .position(|(it, ability)| it == purpose && ability.check(&game, &call).is_ok())?;
            Some((relic.name.as_str(), card, index))
        })
    }

    fn spend(
        &mut self,
        purpose: &Use,
        source: &str,
        player: &mut dyn Holdings,
        context: &Context<'_>,
    ) -> Result<Outcome> {
        let (_, card, index) = self.able(purpose, source).ok_or(EquipmentError::Unavailable)?;
        Ok(self.play(player, context, |game| game.use_ability(card, index, &facts([source]))).1)
    }
}

fn facts<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<Value> {
    words.into_iter().map(|word| Value::Text(word.to_owned())).collect()
}

fn raise<'a>(
    game: &mut Game,
    moment: Moment,
    words: impl IntoIterator<Item = &'a str>,
) -> carddef::Result {
    moment.event().map_or(Ok(()), |event| game.emit(WEARER, event, &facts(words)))
}

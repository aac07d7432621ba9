use super::pending::PendingHoldings;
use super::premises::Premises;
use crate::player::{Asset, Player, Receipt, Refusal, Requirements, Unmet, trade};
use crate::resolve::loot::StoredGrant;
use crate::resolve::{Context, Holdings, Memory, OwnedGrant, OwnedLoot, PlayerTable, Resolver};
use crate::rng::RandomSource;

/// One node of a conversation: what it needs, what it does to the player, and what may follow.
/// Running the conversation, with its flags and battles, is the game's job.
///
/// ```
/// use spoils::adventure::{Action, Dialog};
/// use spoils::{Asset, Context, Inventory, MemoryDatabase, Resolver, RewardRng, RewardSpec};
///
/// let resolver = Resolver::new(&MemoryDatabase::new());
/// let wares = resolver.compile_for_player(&[RewardSpec::item(["Rope"]), RewardSpec::shards(3)])?;
/// let peddler = Dialog::new("Buy one").action(Action::Pay(Asset::Gold, 100)).action(Action::Choice(wares));
///
/// let mut player = Inventory::new().with_gold(120);
/// let mut offer = peddler.roll(&player, &Context::new(), &mut RewardRng::from_seed(1));
/// assert_eq!(offer.choices()[0][1].to_string(), "3 shards");
/// offer.accept(&mut player, &[1], &resolver)?;
/// assert_eq!((player.gold(), player.shards()), (20, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Dialog {
    /// What the player picks to come here.
    pub name: String,
    /// What is said here.
    pub text: String,
    /// The conditions on items, gold, shards and life. They consume nothing.
    pub requirements: Requirements,
    /// What coming here does, in order.
    pub actions: Vec<Action>,
    /// Where the player can go from here.
    pub options: Vec<Dialog>,
    /// `isDisabled`: the option is to be shown, and not to be picked.
    pub disabled: bool,
    /// What else its conditions test, for the game to judge, such as
    /// `{"checkQuestFlag": "met", "not": true}`.
    pub game_conditions: Vec<serde_json::Value>,
    /// What else its actions do, for the game to carry out, such as `{"issueQuest": "1"}`.
    pub game_actions: Vec<serde_json::Value>,
    /// A condition or a price could not be read, so that what is left would be a gift.
    pub(super) is_broken: bool,
}

/// Something that a [`Dialog`] does to the player.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Action {
    /// Rolls a table and gives all of it: `grantRewards` and `addItem`.
    Grant(PlayerTable),
    /// Rolls a table, and the player takes one grant: `grantRewardsChoice`.
    Choice(PlayerTable),
    /// Gives exactly this: `addGold` and `addShards` above 0.
    Give(OwnedGrant),
    /// Takes an amount, and refuses a player who has less: `addGold` and `addShards` below 0.
    Pay(Asset, u64),
    /// Takes as much of an amount as the player has: `removeItem`, and `addLife` below 0.
    Lose(Asset, u64),
    /// Raises current life, up to the maximum: `addLife` above 0.
    Heal(u64),
}

/// A [`Dialog`]'s actions, rolled and waiting for the player's choices.
#[derive(Clone, Debug)]
#[must_use]
pub struct Offer {
    loot: OwnedLoot,
    choices: Vec<OwnedLoot>,
    /// The dialog without its options.
    terms: Dialog,
    /// What the rolls changed in the player's memory.
    remembered: Memory,
    premises: Premises,
    is_paid: bool,
}

impl Dialog {
    /// A node that needs nothing and does nothing.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Sets the conditions.
    #[must_use]
    pub fn requirements(self, requirements: Requirements) -> Self {
        Self { requirements, ..self }
    }

    /// Adds an action.
    #[must_use]
    pub fn action(mut self, action: Action) -> Self {
        self.actions.push(action);
        self
    }

    /// Whether a condition or an action has an error in its file. No offer of it can be accepted.
    pub fn is_broken(&self) -> bool {
        self.is_broken
    }

    /// What keeps `player` from coming here: conditions not met, and what they cannot pay.
    pub fn missing(&self, player: &(impl Player + ?Sized)) -> Vec<Unmet> {
        let mut needed = self.requirements.clone();
        for (asset, amount) in self.price().payments() {
            needed.raise(asset.clone(), |least| least.max(amount));
        }
        needed.missing(player)
    }

    /// Rolls the actions' tables, in order. Nothing changes until the offer is accepted, not even the
    /// player's memory.
    ///
    /// A table's `maxOwned` counts what the actions before it give and take, and all that an
    /// earlier choice offers, since any of that may be picked.
    pub fn roll<R: RandomSource + ?Sized>(
        &self,
        player: &dyn Holdings,
        context: &Context<'_>,
        rng: &mut R,
    ) -> Offer {
        let mut loot = OwnedLoot::default();
        let mut choices = Vec::new();
        let mut holdings = PendingHoldings::new(player);
        let mut premises = Premises::default();
        for action in &self.actions {
            match action {
                Action::Grant(table) | Action::Choice(table) => {
                    let rolled = table.roll(&mut holdings, context, rng);
                    premises.note(table, &rolled, player);
                    let rolled = rolled.to_owned_loot();
                    for grant in &rolled {
                        holdings.gain(grant);
                    }
                    if matches!(action, Action::Grant(_)) {
                        loot.append(rolled);
                        continue;
                    }
                    if !rolled.is_empty() {
                        choices.push(merge_currencies(rolled.grants));
                    }
                    loot.shortfalls.extend(rolled.shortfalls);
                }
                Action::Give(grant) => {
                    holdings.gain(grant);
                    loot.push(grant.clone());
                }
                Action::Pay(asset, amount) | Action::Lose(asset, amount) => {
                    holdings.lose(asset, *amount);
                }
                Action::Heal(_) => {}
            }
        }
        let terms = Self {
            requirements: self.requirements.clone(),
            actions: self.actions.clone(),
            is_broken: self.is_broken,
            ..Self::default()
        };
        let remembered = holdings.memory().changes_since(player.memory());
        Offer { loot, choices, terms, remembered, premises, is_paid: false }
    }

    /// The sum of what the actions make the player pay.
    fn price(&self) -> Requirements {
        let mut price = Requirements::new();
        for action in &self.actions {
            if let Action::Pay(asset, amount) = action {
                price.raise(asset.clone(), |sum| sum.saturating_add(*amount));
            }
        }
        price
    }

    /// The price, with as much of each loss as the player has. Taking both in one trade lets a
    /// unique item be taken and given back. Losses of life are left to
    /// [`change_life`](Self::change_life).
    fn price_and_losses(&self, player: &(impl Player + ?Sized)) -> Requirements {
        let mut price = self.price();
        for action in &self.actions {
            if let Action::Lose(asset, amount) = action
                && *asset != Asset::Life
            {
                let held = player.amount(asset);
                price.raise(asset.clone(), |sum| sum.saturating_add(*amount).min(held));
            }
        }
        price
    }

    /// Heals and wounds in the order written, which matters since life has bounds.
    fn change_life(&self, player: &mut (impl Player + ?Sized)) {
        for action in &self.actions {
            match *action {
                Action::Heal(amount) => player.heal(amount),
                Action::Lose(Asset::Life, amount) => {
                    let lost = amount.min(player.amount(&Asset::Life));
                    if lost > 0 {
                        player.take(&Asset::Life, lost);
                    }
                }
                _ => {}
            }
        }
    }
}

/// Makes one choice of all the gold and one of all the shards, each where its first grant stood.
fn merge_currencies(grants: Vec<StoredGrant>) -> OwnedLoot {
    use OwnedGrant::{Gold, Shards};
    let mut merged = OwnedLoot::default();
    let mut gold_at = None;
    let mut shards_at = None;
    for stored in grants {
        let (first_at, more) = match stored.grant {
            Gold { amount } => (&mut gold_at, amount),
            Shards { amount } => (&mut shards_at, amount),
            _ => {
                merged.grants.push(stored);
                continue;
            }
        };
        let position = *first_at.get_or_insert(merged.len());
        match merged.grants.get_mut(position).map(|first| &mut first.grant) {
            Some(Gold { amount } | Shards { amount }) => *amount = amount.saturating_add(more),
            _ => merged.grants.push(stored),
        }
    }
    merged
}

impl Offer {
    /// What the player gets whatever they choose, and all that fell short.
    pub fn loot(&self) -> &OwnedLoot {
        &self.loot
    }

    /// For each choice that rolled anything, the grants of which the player takes one.
    pub fn choices(&self) -> &[OwnedLoot] {
        &self.choices
    }

    /// Does all that the dialog does, or none of it. `picks` has a position for each of the
    /// [`choices`](Self::choices), and `resolver` says which items are `unique`. An offer pays only
    /// once, and is still open after a refusal.
    ///
    /// # Errors
    /// If the offer has been accepted before, the player has since changed in what its rolls went by,
    /// anything is [`missing`](Dialog::missing), a choice has
    /// no valid pick, the player cannot hold the grants, or the dialog's file has an error in a
    /// condition or an action.
    pub fn accept(
        &mut self,
        player: &mut (impl Player + Holdings + ?Sized),
        picks: &[usize],
        resolver: &Resolver,
    ) -> Result<Receipt, Refusal> {
        if self.is_paid {
            return Err(Refusal::AlreadyPaid);
        }
        if self.terms.is_broken {
            return Err(Refusal::BrokenDialog);
        }
        if !self.premises.hold_for(player, resolver) {
            return Err(Refusal::Outdated);
        }
        let missing = self.terms.missing(player);
        if !missing.is_empty() {
            return Err(Refusal::Missing(missing));
        }
        if picks.len() != self.choices.len() {
            return Err(Refusal::Picks(self.choices.len()));
        }
        let mut goods: Vec<_> = self.loot.iter().cloned().collect();
        for (choice, &pick) in self.choices.iter().zip(picks) {
            goods.push(choice.iter().nth(pick).ok_or(Refusal::NothingAt(pick))?.clone());
        }
        let price = self.terms.price_and_losses(player);
        let receipt = trade(player, &price, goods, resolver)?;
        self.terms.change_life(player);
        player.memory_mut().merge(self.remembered.clone());
        self.is_paid = true;
        Ok(receipt)
    }
}

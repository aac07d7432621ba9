//! Short ways to set a game up and to read it.

pub use spoils::carddef::Side::{Corp, Runner};
pub use spoils::carddef::*;

pub type Outcome = Result<(), GameError>;

pub const POWER: Counter = Counter::new("power");
pub const TAGS: Stat = Stat::new("tags");
pub const BAD_PUBLICITY: Stat = Stat::new("bad publicity");
pub const SUCCESSFUL_RUN: Event = Event::new("successful run");

/// A game in `side`'s turn, which also knows a "Blank" resource and a one-point "Plan".
pub fn game(side: Side, defs: impl IntoIterator<Item = CardDef>) -> Game {
    let plain = [CardDef::new("Blank", Kind::Resource), agenda("Plan", 0, 1)];
    let definitions = Definitions::new(defs.into_iter().chain(plain)).unwrap();
    let mut game = Game::new(&definitions, spoils::RewardRng::from_seed(7));
    game.begin_turn(side).unwrap();
    game
}

pub fn agenda(name: &str, needs: u32, points: i32) -> CardDef {
    CardDef::new(name, Kind::Agenda).advancement_cost(needs).points(points)
}

pub fn gain(stat: Stat, amount: i64) -> Ability {
    Ability::new(move |game, call| game.gain(call.side, stat.clone(), amount))
}

pub fn say(text: &str) -> Ability {
    Ability::new(|_, _| Ok(())).msg(text)
}

pub fn server(name: &str) -> Zone {
    Zone::Server(name.to_owned())
}

pub fn pick_zone(zone: Zone) -> Answer {
    Answer::Pick(Value::Zone(zone))
}

pub fn prompt_of<T: std::fmt::Debug>(result: Result<T, GameError>) -> Prompt {
    match result {
        Err(GameError::NeedsAnswer(prompt)) => *prompt,
        other => panic!("expected a prompt, got {other:?}"),
    }
}

pub trait Table {
    fn hand(&mut self, side: Side, name: &str) -> CardHandle;
    fn blanks(&mut self, zone: Zone, count: usize);
    /// Installs a Runner card as an action.
    fn rig(&mut self, name: &str) -> CardHandle;
    /// Installs a Corp card in the remote server for free.
    fn remote(&mut self, name: &str) -> CardHandle;
    fn rezzed(&mut self, name: &str) -> CardHandle;
    fn scored(&mut self, name: &str) -> CardHandle;
    fn credits(&self, side: Side) -> i64;
    fn held(&self) -> usize;
    fn zone(&self, card: CardHandle) -> Zone;
    fn said(&mut self) -> Vec<String>;
    /// The error of an operation, which must have changed nothing.
    fn fails<T>(&mut self, operation: impl FnOnce(&mut Game) -> Result<T, GameError>) -> GameError;
    fn refuses<T>(&mut self, operation: impl FnOnce(&mut Game) -> Result<T, GameError>) -> Reason;
}

impl Table for Game {
    fn hand(&mut self, side: Side, name: &str) -> CardHandle {
        self.create(side, name, Zone::Hand).unwrap()
    }

    fn blanks(&mut self, zone: Zone, count: usize) {
        (0..count).for_each(|_| _ = self.create(Runner, "Blank", zone.clone()).unwrap());
    }

    fn rig(&mut self, name: &str) -> CardHandle {
        let card = self.hand(Runner, name);
        self.install(card, Terms::Action).unwrap();
        card
    }

    fn remote(&mut self, name: &str) -> CardHandle {
        let card = self.hand(Corp, name);
        self.install(card, Install::new(Terms::Free).at(server("Remote"))).unwrap();
        card
    }

    fn rezzed(&mut self, name: &str) -> CardHandle {
        let card = self.remote(name);
        self.rez(card, Terms::Action).unwrap();
        card
    }

    fn scored(&mut self, name: &str) -> CardHandle {
        let card = self.remote(name);
        self.add_counters(card, Counter::ADVANCEMENT, self.advancement_cost(card).unwrap())
            .unwrap();
        self.score(card).unwrap();
        card
    }

    fn credits(&self, side: Side) -> i64 {
        self.stat(side, Stat::CREDITS)
    }

    fn held(&self) -> usize {
        self.cards(Runner, &Zone::Hand).len()
    }

    fn zone(&self, card: CardHandle) -> Zone {
        self.card(card).unwrap().zone().clone()
    }

    fn said(&mut self) -> Vec<String> {
        self.take_log().into_iter().map(|entry| entry.text).collect()
    }

    fn fails<T>(&mut self, operation: impl FnOnce(&mut Game) -> Result<T, GameError>) -> GameError {
        let before = self.state().clone();
        let error = operation(self).err().expect("the operation should fail");
        assert_eq!(*self.state(), before);
        error
    }

    fn refuses<T>(&mut self, operation: impl FnOnce(&mut Game) -> Result<T, GameError>) -> Reason {
        match self.fails(operation) {
            GameError::Refused(refusal) => refusal,
            other => panic!("expected a refusal, got {other:?}"),
        }
    }
}

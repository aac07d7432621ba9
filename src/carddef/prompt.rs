//! Questions for the players. An operation that lacks an answer is undone, and is run again from
//! the start once there is one, so a game is never left half way through anything.

use std::mem;

use super::cost::merge;
use super::{CardHandle, Cost, Game, GameError, Result, Side, Value};

/// What can be answered. [`Answer::No`] always can.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choices {
    /// [`Answer::Yes`].
    YesOrNo,
    /// [`Answer::Pick`] of one of these.
    OneOf(Vec<Value>),
    /// [`Answer::Pick`] of a number from 0 to this.
    UpTo(i64),
    /// As `UpTo` the cost's amount, or what the side has if that is less. The number is then paid.
    Spend(Cost),
    /// [`Answer::Cards`] with at least one of these cards and at most this many.
    Cards(Vec<CardHandle>, usize),
}

/// A player's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// Agrees.
    Yes,
    /// Declines, cancels, or ends a window.
    No,
    /// One value.
    Pick(Value),
    /// Some cards, each once.
    Cards(Vec<CardHandle>),
}

impl Choices {
    /// Whether `answer` is a valid one.
    pub fn allows(&self, answer: &Answer) -> bool {
        match (self, answer) {
            (_, Answer::No) | (Self::YesOrNo, Answer::Yes) => true,
            (Self::OneOf(values), Answer::Pick(value)) => values.contains(value),
            (Self::UpTo(most), Answer::Pick(Value::Number(n))) => (0..=*most).contains(n),
            (Self::Spend(most), _) => Self::UpTo(most.amount()).allows(answer),
            (Self::Cards(offered, most), Answer::Cards(cards)) => {
                let is_new = |(at, card)| offered.contains(card) && !cards[..at].contains(card);
                (1..=*most).contains(&cards.len()) && cards.iter().enumerate().all(is_new)
            }
            _ => false,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        match self {
            Self::OneOf(values) => values.is_empty(),
            Self::Cards(cards, most) => cards.is_empty() || *most == 0,
            _ => false,
        }
    }
}

/// A question that an operation has come to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Prompt {
    /// Who answers.
    pub side: Side,
    /// The card that asks, or that is being installed, accessed or trashed.
    pub card: Option<CardHandle>,
    /// What any answer but [`Answer::No`] costs. [`Choices::Spend`] adds its own.
    pub price: Vec<Cost>,
    /// The question.
    pub text: String,
    /// The valid answers.
    pub choices: Choices,
    /// A copy of the game at this point of the operation, to show to the player.
    pub game: Game,
}

impl Game {
    /// Runs `operation` as one step, and gives its prompts these answers in order. This suits a
    /// client that cannot block: on [`GameError::NeedsAnswer`], ask, and call again with one more.
    ///
    /// # Errors
    /// The operation's own, or if the answers are too few, too many or not among the choices.
    pub fn with_answers<T>(
        &mut self,
        answers: &[Answer],
        operation: impl FnOnce(&mut Game) -> Result<T>,
    ) -> Result<T> {
        let for_later = self.run.answers.len();
        self.run.answers.extend(answers.iter().rev().cloned());
        let result = self.atomic(|game| {
            let value = operation(game)?;
            if game.run.answers.len() > for_later { Err(GameError::SpareAnswer) } else { Ok(value) }
        });
        self.run.answers.truncate(for_later);
        result
    }

    /// Runs `operation` as one step, and calls `choose` once for each of its prompts.
    ///
    /// # Errors
    /// The operation's own, or if an answer is not among the choices.
    pub fn with_chooser<T>(
        &mut self,
        mut choose: impl FnMut(&Prompt) -> Answer,
        mut operation: impl FnMut(&mut Game) -> Result<T>,
    ) -> Result<T> {
        // Within another operation, that one's answers and its failure are not this chooser's.
        if let Some(failure) = &self.run.failure {
            return Err(failure.clone());
        }
        let for_later = mem::take(&mut self.run.answers);
        let mut answers = Vec::new();
        loop {
            match self.with_answers(&answers, &mut operation) {
                Err(GameError::NeedsAnswer(prompt)) => answers.push(choose(&prompt)),
                result => {
                    self.run.answers = for_later;
                    return result;
                }
            }
            self.run.failure = None;
        }
    }

    pub(super) fn ask(
        &mut self,
        side: Side,
        card: Option<CardHandle>,
        price: &[Cost],
        text: &str,
        choices: Choices,
    ) -> Result<Answer> {
        let fault = match self.run.answers.pop() {
            Some(answer) if choices.allows(&answer) => return Ok(answer),
            Some(_) => GameError::BadAnswer,
            None => GameError::NeedsAnswer,
        };
        let game = Game { run: Default::default(), ..self.clone() };
        let price = merge(price);
        let text = text.to_owned();
        Err(fault(Box::new(Prompt { side, card, price, text, choices, game })))
    }
}

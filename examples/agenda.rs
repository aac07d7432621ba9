//! Installs, advances and scores an agenda: `cargo run --example agenda --features carddef`.

use spoils::RewardRng;
use spoils::carddef::Side::Corp;
use spoils::carddef::{
    Ability, Answer, CardDef, Choices, Definitions, Game, GameError, Kind, Prompt, Stat, Terms,
    Zone,
};

fn main() -> Result<(), GameError> {
    let dividend = Ability::new(|game, call| game.gain(call.side, Stat::CREDITS, 7))
        .optional("Take 7 credits?")
        .msg("The merger pays 7 credits.");
    let merger =
        CardDef::new("Quiet Merger", Kind::Agenda).advancement_cost(3).points(2).own(dividend);

    let mut game = Game::new(&Definitions::new([merger])?, RewardRng::from_seed(1));
    let agenda = game.create(Corp, "Quiet Merger", Zone::Hand)?;

    game.begin_turn(Corp)?;
    game.with_chooser(take_the_first, |game| game.install(agenda, Terms::Action))?;
    game.advance(agenda, Terms::Action)?;
    game.advance(agenda, Terms::Action)?;
    if let Err(refusal) = game.score(agenda) {
        println!("Too early to score: {refusal}.");
    }

    game.begin_turn(Corp)?;
    game.advance(agenda, Terms::Action)?;
    game.with_chooser(take_the_first, |game| game.score(agenda))?;

    for entry in game.take_log() {
        println!("{}", entry.text);
    }
    let [points, credits] = [Stat::AGENDA_POINTS, Stat::CREDITS].map(|stat| game.stat(Corp, stat));
    println!("The Corp has {points} points and {credits} credits.");
    Ok(())
}

fn take_the_first(prompt: &Prompt) -> Answer {
    let answer = match &prompt.choices {
        Choices::OneOf(values) => values.first().cloned().map_or(Answer::No, Answer::Pick),
        _ => Answer::Yes,
    };
    println!("{} {answer:?}", prompt.text);
    answer
}

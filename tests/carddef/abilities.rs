//! The parts of an ability, and the two ways to answer its prompts.

use crate::table::*;

fn with_ability(ability: Ability) -> (Game, CardHandle) {
    let mut game =
        game(Runner, [CardDef::new("Tool", Kind::Resource).data(POWER, 3).ability(ability)]);
    let tool = game.rig("Tool");
    (game, tool)
}

fn number(number: i64) -> Answer {
    Answer::Pick(Value::Number(number))
}

fn answer(game: &mut Game, tool: CardHandle, answers: &[Answer]) -> Outcome {
    game.with_answers(answers, |game| game.use_ability(tool, 0, &[]))
}

#[test]
fn costs_are_merged_before_they_are_checked_and_are_logged_with_the_message() -> Outcome {
    let ability = say("done").cost(Cost::credits(3)).cost(Cost::credits(3)).once(Once::PerTurn);
    let (mut game, tool) = with_ability(ability);
    assert_eq!(game.refuses(|game| answer(game, tool, &[])), Reason::CannotPay(Cost::credits(6)));
    game.gain(Runner, Stat::CREDITS, 1)?;
    answer(&mut game, tool, &[])?;
    let entry = &game.take_log()[0];
    assert_eq!((entry.card, &*entry.text, &*entry.paid), (tool, "done", &[Cost::credits(6)][..]));
    Ok(())
}

#[test]
fn counters_are_paid_before_the_card_is_trashed_and_damage_is_always_affordable() -> Outcome {
    let ability = say("done").cost(Cost::TrashSelf).cost(Cost::Counter(POWER, 3));
    let (mut game, tool) = with_ability(ability.cost(Cost::NetDamage(2)));
    game.blanks(Zone::Hand, 1);
    answer(&mut game, tool, &[])?;
    assert_eq!((game.zone(tool), game.counters(tool, POWER), game.held()), (Zone::Discard, 0, 0));
    Ok(())
}

#[test]
fn once_per_run_outlasts_the_turn_and_a_key_shares_it_between_copies() -> Outcome {
    let (mut game, tool) = with_ability(say("used").once(Once::PerRun).once_key("tools"));
    let copy = game.rig("Tool");
    answer(&mut game, tool, &[])?;
    game.begin_turn(Corp)?;
    assert_eq!(game.refuses(|game| answer(game, copy, &[])), Reason::AlreadyUsed);
    game.reset_run();
    answer(&mut game, copy, &[])
}

#[test]
fn trashing_a_card_clears_its_per_turn_mark() -> Outcome {
    let (mut game, tool) = with_ability(gain(Stat::CREDITS, 1).once(Once::PerTurn));
    answer(&mut game, tool, &[])?;
    game.trash(tool, Cause::Effect)?;
    game.install(tool, Terms::Free)?;
    answer(&mut game, tool, &[])?;
    assert_eq!(game.credits(Runner), 7);
    Ok(())
}

#[test]
fn a_yes_that_cannot_be_paid_for_counts_as_no() -> Outcome {
    let ability = say("yes").cost(Cost::credits(3)).optional("Pay?").otherwise(say("no"));
    let (mut game, tool) = with_ability(ability);
    for reply in [Answer::No, Answer::Yes, Answer::Yes] {
        answer(&mut game, tool, &[reply])?;
    }
    assert_eq!(game.said(), ["no", "yes", "no"]);
    assert_eq!(game.credits(Runner), 2);
    Ok(())
}

#[test]
fn the_answer_replaces_the_targets_and_must_pass_req_and_cancelling_is_free() -> Outcome {
    let ability = Ability::new(|_, _| Ok(()))
        .cost(Cost::credits(1))
        .req(|_, call| call.number() != Some(2))
        .prompt("How many?", |_, _| Choices::UpTo(3))
        .player(Corp)
        .msg_with(|_, call| format!("{:?}", call.targets))
        .otherwise(say("cancelled"));
    let (mut game, tool) = with_ability(ability);
    assert_eq!(prompt_of(answer(&mut game, tool, &[])).side, Corp);
    assert_eq!(game.refuses(|game| answer(game, tool, &[number(2)])), Reason::Requirement);
    assert!(matches!(game.fails(|game| answer(game, tool, &[number(4)])), GameError::BadAnswer(_)));
    answer(&mut game, tool, &[Answer::No])?;
    game.with_answers(&[number(3)], |game| game.use_ability(tool, 0, &[Value::Card(tool)]))?;
    assert_eq!(game.said(), ["cancelled", "[Number(3)]"]);
    assert_eq!(game.credits(Runner), 4);
    Ok(())
}

#[test]
fn a_choice_of_what_to_spend_is_held_to_what_there_is_and_is_paid() -> Outcome {
    let cash_in =
        Ability::new(|game, call| game.gain(Runner, Stat::CREDITS, call.number().unwrap()));
    let (mut game, tool) =
        with_ability(cash_in.prompt("Spend?", |_, _| Choices::Spend(Cost::Counter(POWER, 9))));
    let offered = prompt_of(answer(&mut game, tool, &[])).choices;
    assert_eq!(offered, Choices::Spend(Cost::Counter(POWER, 3)));
    answer(&mut game, tool, &[number(2)])?;
    assert_eq!((game.counters(tool, POWER), game.credits(Runner)), (1, 7));
    Ok(())
}

#[test]
fn a_choice_of_cards_has_a_maximum_and_an_empty_one_asks_nothing() -> Outcome {
    let show = Ability::new(|game, call| game.gain(Runner, TAGS, call.targets.len() as i64));
    let from_hand = |game: &Game, _: &Call| Choices::Cards(game.cards(Runner, &Zone::Hand), 2);
    let (mut game, tool) = with_ability(show.prompt("Show which?", from_hand));
    assert_eq!(game.refuses(|game| answer(game, tool, &[])), Reason::NoChoice);
    let [a, b, c] = ["Blank"; 3].map(|name| game.hand(Runner, name));
    for wrong in [vec![], vec![a, a], vec![a, tool], vec![a, b, c]] {
        let error = game.fails(|game| answer(game, tool, &[Answer::Cards(wrong)]));
        assert!(matches!(error, GameError::BadAnswer(_)));
    }
    answer(&mut game, tool, &[Answer::Cards(vec![c, a])])?;
    assert_eq!(game.stat(Runner, TAGS), 2);
    Ok(())
}

/// Asks, shuffles and draws two, then asks which to discard.
fn sift() -> (Game, CardHandle) {
    let discard = Ability::new(|game, call| game.move_to(call.target().unwrap(), Zone::Discard))
        .prompt("Discard which?", |game, _| Choices::Cards(game.cards(Runner, &Zone::Hand), 1));
    let sift = Ability::new(move |game, call| {
        game.shuffle(Runner);
        game.draw(Runner, 2)?;
        game.resolve(call.card, &discard, &[])
    });
    let (mut game, tool) = with_ability(sift.optional("Sift?"));
    game.blanks(Zone::Deck, 20);
    (game, tool)
}

fn first_choice(prompt: &Prompt) -> Answer {
    match &prompt.choices {
        Choices::Cards(cards, _) => Answer::Cards(vec![cards[0]]),
        _ => Answer::Yes,
    }
}

#[test]
fn a_client_that_cannot_block_ends_where_one_that_can_does() -> Outcome {
    let (mut game, tool) = sift();
    let (mut blocking, mut asked) = (game.clone(), Vec::new());
    let choose = |prompt: &Prompt| {
        asked.push(prompt.text.clone());
        first_choice(prompt)
    };
    blocking.with_chooser(choose, |game| game.use_ability(tool, 0, &[]))?;
    assert_eq!(asked, ["Sift?", "Discard which?"]);

    let mut answers = Vec::new();
    for cards_shown in [0, 2] {
        let prompt = prompt_of::<()>(Err(game.fails(|game| answer(game, tool, &answers))));
        assert_eq!(prompt.game.held(), cards_shown);
        answers.push(first_choice(&prompt));
    }
    answer(&mut game, tool, &answers)?;
    assert_eq!((game.state(), game.held()), (blocking.state(), 1));
    Ok(())
}

#[test]
fn a_spare_answer_is_an_error_and_is_not_kept_for_later() {
    let (mut game, tool) = sift();
    let error = game.fails(|game| answer(game, tool, &[Answer::No, Answer::Yes]));
    assert!(matches!(error, GameError::SpareAnswer));
    assert_eq!(prompt_of(game.use_ability(tool, 0, &[])).text, "Sift?");
}

#[test]
fn an_effect_that_ignores_errors_cannot_hide_a_prompt() {
    let (mut game, tool) = with_ability(Ability::new(|game, call| {
        let _ = game.resolve(call.card, &say("inner").optional("Really?"), &[]);
        game.gain(Runner, TAGS, 1)
    }));
    assert!(matches!(game.fails(|game| answer(game, tool, &[])), GameError::NeedsAnswer(_)));
}

#[test]
fn a_prompt_names_its_card_and_its_price() {
    let ability = say("done").cost(Cost::credits(1)).cost(Cost::credits(2)).optional("Pay?");
    let decoy = CardDef::new("Decoy", Kind::Hardware).prevent(Harm::Trash(Kind::Resource));
    let vault = agenda("Vault", 3, 1).steal_cost_bonus(|_, _| vec![Cost::credits(2)]);
    let mut game = game(Runner, [decoy.ability(ability), vault]);
    let (decoy, blank, vault) = (game.rig("Decoy"), game.rig("Blank"), game.remote("Vault"));
    let about = |prompt: Prompt| (prompt.card, prompt.price);
    let prompt = prompt_of(game.use_ability(decoy, 0, &[]));
    assert_eq!(about(prompt), (Some(decoy), vec![Cost::credits(3)]));
    assert_eq!(about(prompt_of(game.access(vault))), (Some(vault), vec![Cost::credits(2)]));
    assert_eq!(about(prompt_of(game.trash(blank, Cause::Effect))), (Some(blank), vec![]));
}

#[test]
fn a_refusal_says_in_words_what_cannot_be_paid() {
    for (cost, words) in
        [(Cost::credits(6), "credits (6)"), (Cost::Counter(POWER, 4), "power counters (4)")]
    {
        let (mut game, tool) = with_ability(say("done").cost(cost));
        let error = game.fails(|game| answer(game, tool, &[]));
        assert_eq!(error.to_string(), format!("the cost cannot be paid: {words}"));
    }
}

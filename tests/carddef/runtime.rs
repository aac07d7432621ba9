//! The order of triggers, rollback, limits and saving.

use spoils::RewardRng;

use crate::table::*;

const PING: Event = Event::new("ping");

fn listener(name: &str, kind: Kind) -> CardDef {
    CardDef::new(name, kind).event(PING, say(name))
}

#[test]
fn the_side_whose_turn_it_is_goes_first_and_its_newest_card_first() -> Outcome {
    let runners = ["r1", "r2"].map(|name| listener(name, Kind::Resource));
    let corps = ["c1", "c2"].map(|name| listener(name, Kind::Asset));
    let mut game = game(Runner, runners.into_iter().chain(corps));
    game.rig("r1");
    let installed_first = game.remote("c2");
    game.rezzed("c1");
    game.rig("r2");
    game.rez(installed_first, Terms::Action)?;
    game.emit(Corp, PING, &[])?;
    assert_eq!(game.said(), ["r2", "r1", "c2", "c1"]);
    game.begin_turn(Corp)?;
    game.emit(Runner, PING, &[])?;
    assert_eq!(game.said(), ["c2", "c1", "r2", "r1"]);
    Ok(())
}

#[test]
fn a_card_that_leaves_or_arrives_during_an_event_does_not_hear_it() -> Outcome {
    let replace = Ability::new(|game, _| {
        game.trash(game.cards(Runner, &Zone::Rig)[0], Cause::Effect)?;
        let newcomer = game.create(Runner, "ear", Zone::Hand)?;
        game.install(newcomer, Terms::Free)
    });
    let swapper = CardDef::new("Swapper", Kind::Resource).event(PING, replace.msg("swapper"));
    let mut game = game(Runner, [listener("ear", Kind::Resource), swapper]);
    game.rig("ear");
    game.rig("Swapper");
    game.emit(Runner, PING, &[])?;
    assert_eq!(game.said(), ["swapper"]);
    Ok(())
}

#[test]
fn a_handler_sees_who_raised_the_event_and_whether_it_is_the_first_this_turn() -> Outcome {
    let toll = gain(Stat::CREDITS, 1)
        .req(|game, call| call.actor == Runner && game.times_this_turn(PING) == 0);
    let mut game = game(Runner, [CardDef::new("Toll", Kind::Asset).event(PING, toll)]);
    game.rezzed("Toll");
    game.emit(Runner, PING, &[])?;
    game.emit(Runner, PING, &[])?;
    game.begin_turn(Corp)?;
    game.emit(Corp, PING, &[])?;
    assert_eq!((game.credits(Corp), game.credits(Runner)), (6, 5));
    Ok(())
}

#[test]
fn a_failing_effect_undoes_payment_new_cards_messages_and_draws() {
    let doomed = Ability::new(|game, _| {
        game.create(Runner, "Blank", Zone::Hand)?;
        game.random(100);
        game.gain(Runner, Stat::CREDITS, i64::MAX)
    });
    let mut game =
        game(Runner, [CardDef::new("Doomed", Kind::Event).cost(1).own(doomed.msg("oops"))]);
    let doomed = game.hand(Runner, "Doomed");
    assert!(matches!(game.fails(|game| game.play(doomed, Terms::Action)), GameError::Overflow));
    assert!(game.said().is_empty());
    let plan = game.hand(Corp, "Plan");
    assert_eq!(game.kind(plan), Some(Kind::Agenda));
}

#[test]
fn a_trigger_loop_is_an_error_unless_once_ends_it() -> Outcome {
    let echo = Ability::new(|game, call| {
        let _ = game.emit(call.side, PING, &[]);
        game.emit(call.side, PING, &[])
    });
    let defs = [("Echo", echo.clone()), ("Tame", echo.once(Once::PerTurn))];
    let mut game =
        game(Runner, defs.map(|(name, echo)| CardDef::new(name, Kind::Resource).event(PING, echo)));
    let echo = game.rig("Echo");
    assert!(matches!(game.fails(|game| game.emit(Runner, PING, &[])), GameError::TriggerLoop));
    game.trash(echo, Cause::Effect)?;
    game.rig("Tame");
    game.emit(Runner, PING, &[])?;
    assert_eq!(game.times_this_turn(PING), 3);
    Ok(())
}

#[test]
fn a_loop_through_moves_is_an_error_on_a_small_stack() {
    let phoenix = CardDef::new("Phoenix", Kind::Resource)
        .trash_effect(Ability::new(|game, call| game.install(call.card, Terms::Free)));
    let burn = Ability::new(|game, call| game.trash(call.card, Cause::Effect).map(drop));
    let mut game = game(Runner, [phoenix.own(burn)]);
    let phoenix = game.hand(Runner, "Phoenix");
    // The stack of a main thread on Windows, and of WebAssembly.
    let thread = std::thread::Builder::new().stack_size(1 << 20);
    let error = thread.spawn(move || game.fails(|game| game.install(phoenix, Terms::Free)));
    assert!(matches!(error.unwrap().join().unwrap(), GameError::TriggerLoop));
}

#[test]
fn a_loop_that_never_goes_deep_is_an_error_too() {
    let spin = Ability::new(|game, _| {
        loop {
            game.draw(Runner, 1)?
        }
    });
    let mut game = game(Runner, []);
    let blank = game.rig("Blank");
    assert!(matches!(game.fails(|game| game.resolve(blank, &spin, &[])), GameError::TriggerLoop));
}

#[test]
fn a_hosting_cycle_is_an_error_and_a_chain_falls_with_its_base() -> Outcome {
    let mut game = game(Runner, []);
    let [base, middle, top] = ["Blank"; 3].map(|name| game.rig(name));
    game.host(top, middle)?;
    game.host(middle, base)?;
    for host in [base, top] {
        assert!(matches!(game.fails(|game| game.host(base, host)), GameError::HostingCycle));
    }
    assert!(game.card(top).unwrap().is_active());
    game.move_to(base, Zone::Removed)?;
    assert_eq!(game.cards(Runner, &Zone::Discard), [top, middle]);
    Ok(())
}

#[test]
fn a_card_that_trashes_itself_as_it_leaves_is_trashed_once() -> Outcome {
    let fuse = CardDef::new("Fuse", Kind::Resource)
        .leave_play(|game, call| game.trash(call.card, Cause::Unpreventable).map(drop))
        .trash_effect(say("boom"));
    let mut game = game(Runner, [fuse]);
    let fuse = game.rig("Fuse");
    game.trash(fuse, Cause::Effect)?;
    assert_eq!((game.zone(fuse), game.said().len()), (Zone::Discard, 1));
    Ok(())
}

#[test]
fn wrong_names_cards_and_zones_are_errors() {
    let twins = ["Café", "CAFE"].map(|name| CardDef::new(name, Kind::Asset));
    assert!(matches!(Definitions::new(twins), Err(GameError::DuplicateDefinition(_))));
    let (mut game, foreign) = (game(Runner, []), game(Runner, []).rig("Blank"));
    let error = game.fails(|game| game.create(Runner, "\u{1b}[2J", Zone::Hand));
    assert_eq!(error.to_string(), r"no definition is named `\u{1b}[2J`");
    assert!(matches!(
        game.fails(|game| game.install(foreign, Terms::Free)),
        GameError::UnknownCard
    ));
    let blank = game.hand(Runner, "blank");
    assert_eq!(game.refuses(|game| game.move_to(blank, Zone::Rig)), Reason::WrongZone);
    assert_eq!(game.refuses(|game| game.play(blank, Terms::Free)), Reason::WrongCard);
    assert_eq!(game.refuses(|game| game.rez(blank, Terms::Free)), Reason::WrongCard);
}

const SAVED: &str = include_str!("fixtures/game-v1.json");

fn saved_definitions() -> Definitions {
    let rig =
        CardDef::new("Rig", Kind::Hardware).data(POWER, 2).recurring(1).in_play(Stat::MEMORY, 1);
    let rig = rig.ability(say("used").once(Once::PerTurn)).event(PING, say("rig"));
    Definitions::new([rig, agenda("Plan", 0, 1), listener("ear", Kind::Resource)]).unwrap()
}

fn game_to_save() -> Result<Game, GameError> {
    let mut game = Game::new(&saved_definitions(), RewardRng::from_seed(3));
    game.begin_turn(Runner)?;
    let (rig, ear) = (game.rig("Rig"), game.rig("ear"));
    game.host(ear, rig)?;
    game.use_ability(rig, 0, &[])?;
    game.scored("Plan");
    game.remote("Plan");
    let discarded = game.create(Runner, "ear", Zone::Discard)?;
    game.listen(discarded)?;
    for _ in 0..4 {
        game.create(Corp, "Plan", Zone::Deck)?;
    }
    game.shuffle(Corp);
    Ok(game)
}

#[test]
fn a_game_saved_in_version_1_opens_and_plays_on() -> Outcome {
    let mut game = Game::restore(&saved_definitions(), serde_json::from_str(SAVED).unwrap())?;
    assert_eq!(game.state(), game_to_save()?.state());
    let rig = game.cards(Runner, &Zone::Rig)[0];
    assert_eq!((game.stat(Runner, Stat::MEMORY), game.stat(Corp, Stat::AGENDA_POINTS)), (5, 1));
    assert_eq!(game.refuses(|game| game.use_ability(rig, 0, &[])), Reason::AlreadyUsed);
    game.emit(Runner, PING, &[])?;
    assert_eq!(game.said(), ["ear", "ear", "rig"]);
    let written = serde_json::to_string(game.state()).unwrap();
    assert_eq!(serde_json::from_str::<State>(&written).unwrap(), *game.state());
    Ok(())
}

#[test]
fn a_save_that_is_newer_or_does_not_fit_its_definitions_is_refused() {
    let newer = SAVED.replacen(r#""version": 1"#, r#""version": 2"#, 1);
    let error = serde_json::from_str::<State>(&newer).unwrap_err();
    assert!(error.to_string().contains("format version 2"), "{error}");
    let restore = |from: &str, to: &str| {
        let state = serde_json::from_str(&SAVED.replace(from, to)).unwrap();
        Game::restore(&saved_definitions(), state).unwrap_err()
    };
    assert!(matches!(restore("Rig", "Gone"), GameError::UnknownDefinition(_)));
    assert!(matches!(restore(r#""hosted": 0"#, r#""hosted": 1"#), GameError::HostingCycle));
    assert!(matches!(restore(r#""hosted": 0"#, r#""hosted": 99"#), GameError::UnknownCard));
}

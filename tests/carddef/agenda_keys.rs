//! The keys of agendas.

use crate::table::*;

fn points(game: &Game) -> [i64; 2] {
    [Corp, Runner].map(|side| game.stat(side, Stat::AGENDA_POINTS))
}

#[test]
fn advancement_cost_bonus_works_face_down() -> Outcome {
    let deal =
        agenda("Deal", 4, 2).advancement_cost_bonus(|game, _| game.stat(Corp, BAD_PUBLICITY));
    let mut game = game(Corp, [deal]);
    let deal = game.remote("Deal");
    game.gain(Corp, BAD_PUBLICITY, 1)?;
    game.add_counters(deal, Counter::ADVANCEMENT, 4)?;
    assert_eq!(game.refuses(|game| game.score(deal)), Reason::Requirement);
    game.advance(deal, Terms::Action)?;
    game.score(deal)?;
    assert_eq!(points(&game), [2, 0]);
    Ok(())
}

#[test]
fn agendapoints_runner_replaces_the_printed_points_for_the_runner_alone() -> Outcome {
    let mut game = game(Corp, [agenda("Harvest", 5, 3).agendapoints_runner(|_, _| 2)]);
    game.scored("Harvest");
    let other = game.remote("Harvest");
    game.access(other)?;
    assert_eq!(points(&game), [3, 2]);
    Ok(())
}

#[test]
fn install_state_face_up_makes_events_work_before_scoring() -> Outcome {
    let rebate = gain(Stat::CREDITS, 2).req(|_, call| call.target() == Some(call.card));
    let works = agenda("Works", 4, 2).install_state(InstallState::FaceUp).own(say("scored"));
    let mut game = game(Corp, [works.event(Event::ADVANCE, rebate)]);
    let works = game.remote("Works");
    game.advance(works, Terms::Action)?;
    assert!(game.card(works).unwrap().is_active());
    assert_eq!((game.credits(Corp), game.said().len()), (6, 0));
    game.add_counters(works, Counter::ADVANCEMENT, 3)?;
    game.score(works)?;
    assert_eq!((game.credits(Corp), game.said().len()), (6, 1));
    Ok(())
}

#[test]
fn scoring_a_face_up_agenda_is_not_leaving_play() -> Outcome {
    let works = agenda("Works", 0, 1)
        .install_state(InstallState::FaceUp)
        .in_play(Stat::CREDITS, 1)
        .own(gain(Stat::HAND_SIZE, 1))
        .leave_play(|game, call| game.gain(call.side, Stat::HAND_SIZE, -1));
    let mut game = game(Corp, [works]);
    let works = game.scored("Works");
    assert_eq!((game.stat(Corp, Stat::HAND_SIZE), game.credits(Corp)), (6, 6));
    game.move_to(works, Zone::Removed)?;
    assert_eq!(game.stat(Corp, Stat::HAND_SIZE), 5);
    Ok(())
}

#[test]
fn the_caller_can_install_a_card_rezzed() -> Outcome {
    let mut game = game(Corp, [CardDef::new("Gate", Kind::Ice).cost(3)]);
    for (terms, left) in [(Terms::Free, 5), (Terms::NoClick, 2)] {
        let gate = game.hand(Corp, "Gate");
        let how = Install::new(Terms::Action).at(server("HQ")).state(InstallState::Rezzed(terms));
        game.install(gate, how)?;
        assert_eq!((game.card(gate).unwrap().is_active(), game.credits(Corp)), (true, left));
    }
    Ok(())
}

#[test]
fn steal_cost_bonus_is_asked_after_the_access_ability() -> Outcome {
    let nursery = agenda("Nursery", 5, 2)
        .access(Ability::new(|game, _| game.damage(Harm::NetDamage, 2)))
        .steal_cost_bonus(|_, _| vec![Cost::credits(2)]);
    let mut start = game(Runner, [nursery]);
    let nursery = start.remote("Nursery");
    start.blanks(Zone::Hand, 5);
    for (spent, answers, after) in
        [(0, &[Answer::Yes][..], (3, 3, 1)), (0, &[Answer::No], (3, 5, 0)), (5, &[], (3, 0, 0))]
    {
        let mut game = start.clone();
        game.gain(Runner, Stat::CREDITS, -spent)?;
        game.with_answers(answers, |game| game.access(nursery))?;
        let stolen = game.cards(Runner, &Zone::Scored(Runner)).len();
        assert_eq!((game.held(), game.credits(Runner), stolen), after);
    }
    Ok(())
}

#[test]
fn steal_req_lets_only_an_untagged_runner_steal() -> Outcome {
    let self_score = Ability::new(|game, call| game.move_to(call.card, Zone::Scored(Corp)));
    let shy = |name| agenda(name, 3, 1).steal_req(|game, _| game.stat(Runner, TAGS) == 0);
    let model = shy("Model").access(self_score.req(|game, _| game.stat(Runner, TAGS) > 0));
    let mut game = game(Runner, [model, shy("Draft")]);
    let (first, second) = (game.remote("Model"), game.remote("Model"));
    game.access(first)?;
    game.gain(Runner, TAGS, 1)?;
    game.access(second)?;
    assert_eq!(points(&game), [1, 1]);
    // With no ability to score it, only the key keeps this one from the Runner.
    let draft = game.remote("Draft");
    game.access(draft)?;
    assert_eq!(game.zone(draft), server("Remote"));
    Ok(())
}

#[test]
fn steal_req_comes_before_payment_and_a_direct_steal_skips_it() -> Outcome {
    let vault = agenda("Vault", 3, 1).steal_cost_bonus(|_, _| vec![Cost::credits(2)]);
    let mut game = game(Runner, [vault.steal_req(|_, _| false)]);
    let vault = game.remote("Vault");
    game.access(vault)?;
    assert_eq!((points(&game), game.credits(Runner)), ([0, 0], 5));
    game.steal(vault)?;
    assert_eq!((points(&game), game.credits(Runner)), ([0, 1], 5));
    Ok(())
}

#[test]
fn stolen_is_a_corp_trigger_and_the_own_ability_does_not_run() -> Outcome {
    let scandal = agenda("Scandal", 3, 1)
        .own(Ability::new(|game, _| game.damage(Harm::MeatDamage, 2)))
        .stolen(Ability::new(|game, _| game.gain(Corp, BAD_PUBLICITY, 1)).msg("corp"));
    let fan = CardDef::new("Fan", Kind::Resource).event(Event::AGENDA_STOLEN, say("runner"));
    let mut game = game(Runner, [scandal, fan]);
    game.rig("Fan");
    game.blanks(Zone::Hand, 3);
    let scandal = game.remote("Scandal");
    game.access(scandal)?;
    assert_eq!((game.stat(Corp, BAD_PUBLICITY), game.held()), (1, 3));
    assert_eq!(game.said(), ["runner", "corp"]);
    Ok(())
}

#[test]
fn swapped_runs_for_the_newcomer_in_place_of_its_own_ability() -> Outcome {
    let overtime = agenda("Overtime", 6, 2)
        .own(Ability::new(|game, call| {
            game.gain(call.side, Stat::CLICKS, 1)?;
            game.gain(call.side, Stat::CLICKS_PER_TURN, 1)
        }))
        .swapped(gain(Stat::CLICKS_PER_TURN, 1))
        .leave_play(|game, call| game.gain(call.side, Stat::CLICKS_PER_TURN, -1));
    let mut game = game(Corp, [overtime]);
    let scored = game.scored("Overtime");
    assert_eq!(game.stat(Corp, Stat::CLICKS_PER_TURN), 4);
    game.begin_turn(Runner)?;
    let [plan, other] = ["Plan", "Overtime"].map(|name| game.remote(name));
    game.steal(plan)?;
    game.steal(other)?;
    assert_eq!(game.refuses(|game| game.swap(plan, other)), Reason::WrongCard);
    game.swap(scored, plan)?;
    assert_eq!((game.stat(Corp, Stat::CLICKS_PER_TURN), points(&game)), (3, [1, 4]));
    game.swap(plan, other)?;
    assert_eq!((game.stat(Corp, Stat::CLICKS_PER_TURN), game.stat(Corp, Stat::CLICKS)), (4, 0));
    Ok(())
}

//! The keys of any card, and the identity's.

use crate::table::*;

#[test]
fn abilities_pay_their_cost_and_keep_to_once_per_turn() -> Outcome {
    let job = gain(Stat::CREDITS, 2).cost(Cost::clicks(1)).once(Once::PerTurn);
    let mut game = game(Runner, [CardDef::new("Fixer", Kind::Resource).cost(2).ability(job)]);
    let in_hand = game.hand(Runner, "Fixer");
    assert_eq!(game.refuses(|game| game.use_ability(in_hand, 0, &[])), Reason::WrongCard);
    let fixer = game.rig("Fixer");
    assert_eq!((game.credits(Runner), game.stat(Runner, Stat::CLICKS)), (3, 3));
    game.use_ability(fixer, 0, &[])?;
    assert_eq!(game.refuses(|game| game.use_ability(fixer, 0, &[])), Reason::AlreadyUsed);
    assert_eq!((game.credits(Runner), game.stat(Runner, Stat::CLICKS)), (5, 2));
    game.begin_turn(Runner)?;
    game.use_ability(fixer, 0, &[])?;
    assert_eq!(game.credits(Runner), 7);
    Ok(())
}

#[test]
fn data_gives_a_card_its_counters_when_it_becomes_active() -> Outcome {
    let payout = Ability::new(|game, call| {
        game.gain(call.side, Stat::CREDITS, 2)?;
        if game.counters(call.card, POWER) == 0 {
            game.trash(call.card, Cause::Unpreventable)?;
        }
        Ok(())
    });
    let stipend = CardDef::new("Stipend", Kind::Resource).cost(3).data(POWER, 8);
    let payout = payout.cost(Cost::Counter(POWER, 2));
    let mut game = game(Runner, [stipend.event(Event::RUNNER_TURN_BEGINS, payout)]);
    let stipend = game.hand(Runner, "Stipend");
    assert_eq!(game.counters(stipend, POWER), 0);
    game.install(stipend, Terms::Action)?;
    assert_eq!((game.credits(Runner), game.counters(stipend, POWER)), (2, 8));
    game.gain(Runner, Stat::CREDITS, 3)?;
    game.begin_turn(Runner)?;
    assert_eq!((game.credits(Runner), game.counters(stipend, POWER)), (7, 6));
    (0..2).try_for_each(|_| game.begin_turn(Runner))?;
    assert_eq!(game.zone(stipend), Zone::Rig);
    game.begin_turn(Runner)?;
    assert_eq!((game.zone(stipend), game.credits(Runner)), (Zone::Discard, 13));
    Ok(())
}

#[test]
fn events_are_heard_only_while_the_card_is_active() -> Outcome {
    let console = CardDef::new("Console", Kind::Hardware).cost(3);
    let mut game = game(Runner, [console.event(SUCCESSFUL_RUN, gain(Stat::CREDITS, 1))]);
    game.hand(Runner, "Console");
    let console = game.rig("Console");
    game.emit(Runner, SUCCESSFUL_RUN, &[Value::Zone(server("Archives"))])?;
    assert_eq!(game.credits(Runner), 3);
    game.trash(console, Cause::Effect)?;
    game.emit(Runner, SUCCESSFUL_RUN, &[])?;
    assert_eq!(game.credits(Runner), 3);
    Ok(())
}

#[test]
fn in_play_lasts_until_the_card_leaves() -> Outcome {
    let mut game = game(Runner, [CardDef::new("Chip", Kind::Hardware).in_play(Stat::MEMORY, 1)]);
    let chip = game.rig("Chip");
    assert_eq!(game.stat(Runner, Stat::MEMORY), 5);
    game.trash(chip, Cause::Effect)?;
    assert_eq!(game.stat(Runner, Stat::MEMORY), 4);
    Ok(())
}

#[test]
fn a_card_written_in_rust_shapes_rewards_while_it_is_in_play() -> Outcome {
    let idol = CardDef::new("Idol", Kind::Hardware).in_play(Stat::GOLD_PERCENT, 20);
    let mut game = game(Runner, [idol.event(SUCCESSFUL_RUN, gain(Stat::GOLD_FLAT, -10))]);
    let chest = crate::equipment::resolver().compile(&[spoils::RewardSpec::gold(50)]).unwrap();
    let gold = |game: &Game| {
        let context = spoils::Context::new().modifiers(game.modifiers(Runner));
        chest.roll(&context, &mut spoils::RewardRng::from_seed(1)).gold()
    };
    let idol = game.rig("Idol");
    assert_eq!(gold(&game), 60);
    game.emit(Runner, SUCCESSFUL_RUN, &[])?;
    assert_eq!(gold(&game), 48);
    game.trash(idol, Cause::Effect)?;
    assert_eq!(gold(&game), 40);
    Ok(())
}

#[test]
fn in_play_clicks_can_be_spent_and_their_loss_stops_at_zero() -> Outcome {
    let director = CardDef::new("Director", Kind::Asset).in_play(Stat::CLICKS, 1);
    let mut game = game(Corp, [director.ability(say("works").cost(Cost::clicks(4)))]);
    let director = game.rezzed("Director");
    game.derez(director)?;
    assert_eq!(game.stat(Corp, Stat::CLICKS), 3);
    game.rez(director, Terms::Action)?;
    game.use_ability(director, 0, &[])?;
    game.derez(director)?;
    assert_eq!(game.stat(Corp, Stat::CLICKS), 0);
    Ok(())
}

#[test]
fn leave_play_runs_for_a_rezzed_card_and_not_for_an_unrezzed_one() -> Outcome {
    let chairman = CardDef::new("Chairman", Kind::Asset)
        .trash_cost(2)
        .own(Ability::new(|game, _| game.gain(Runner, Stat::HAND_SIZE, -2)))
        .leave_play(|game, _| game.gain(Runner, Stat::HAND_SIZE, 2));
    let mut game = game(Runner, [chairman]);
    let chairmen = [game.rezzed("Chairman"), game.remote("Chairman")];
    assert_eq!(game.stat(Runner, Stat::HAND_SIZE), 3);
    for chairman in chairmen {
        game.with_answers(&[Answer::Yes], |game| game.access(chairman))?;
        assert_eq!((game.zone(chairman), game.stat(Runner, Stat::HAND_SIZE)), (Zone::Discard, 5));
    }
    assert_eq!(game.credits(Runner), 1);
    Ok(())
}

fn armour() -> CardDef {
    let absorb = Ability::new(|game, call| {
        game.avert(1)?;
        if game.counters(call.card, POWER) == 0 {
            game.trash(call.card, Cause::Unpreventable)?;
        }
        Ok(())
    });
    let armour = CardDef::new("Armour", Kind::Hardware).data(POWER, 4).prevent(Harm::MeatDamage);
    armour.ability(absorb.cost(Cost::Counter(POWER, 1)))
}

#[test]
fn prevent_opens_a_window_for_the_cards_abilities() -> Outcome {
    let mut game = game(Runner, [armour()]);
    let armour = game.rig("Armour");
    game.blanks(Zone::Hand, 1);
    let four_uses = vec![Answer::Pick(Value::Ability(armour, 0)); 4];
    game.with_answers(&four_uses, |game| game.damage(Harm::MeatDamage, 4))?;
    assert_eq!((game.held(), game.zone(armour)), (1, Zone::Discard));
    Ok(())
}

#[test]
fn what_a_window_leaves_is_dealt_and_other_harms_open_none() -> Outcome {
    let mut game = game(Runner, [armour()]);
    let armour = game.rig("Armour");
    game.blanks(Zone::Hand, 5);
    assert_eq!(game.refuses(|game| game.use_ability(armour, 0, &[])), Reason::NoThreat);
    let one_use = [Answer::Pick(Value::Ability(armour, 0)), Answer::No];
    game.with_answers(&one_use, |game| game.damage(Harm::MeatDamage, 3))?;
    assert_eq!(game.held(), 3);
    game.damage(Harm::BrainDamage, 1)?;
    game.unpreventable_damage(Harm::MeatDamage, 1)?;
    assert_eq!((game.held(), game.stat(Runner, Stat::HAND_SIZE)), (1, 4));
    Ok(())
}

#[test]
fn recurring_credits_are_set_and_not_added_each_turn() -> Outcome {
    let mut game = game(Runner, [CardDef::new("Mole", Kind::Resource).cost(2).recurring(1)]);
    let mole = game.rig("Mole");
    game.take_recurring(mole)?;
    assert_eq!((game.credits(Runner), game.counters(mole, Counter::RECURRING)), (4, 0));
    assert!(matches!(game.refuses(|game| game.take_recurring(mole)), Reason::CannotPay(_)));
    for (turn, on_card) in [(Corp, 0), (Runner, 1), (Runner, 1)] {
        game.begin_turn(turn)?;
        assert_eq!(game.counters(mole, Counter::RECURRING), on_card);
    }
    Ok(())
}

#[test]
fn a_recurring_function_does_its_own_filling() -> Outcome {
    let scent = CardDef::new("Scent", Kind::Program).data(POWER, 3).recurring_with(|game, call| {
        let lack = game.counters(call.card, POWER) - game.counters(call.card, Counter::RECURRING);
        game.add_counters(call.card, Counter::RECURRING, lack)
    });
    let mut game = game(Runner, [scent]);
    let scent = game.rig("Scent");
    assert_eq!(game.counters(scent, Counter::RECURRING), 0);
    game.begin_turn(Runner)?;
    assert_eq!(game.counters(scent, Counter::RECURRING), 3);
    Ok(())
}

#[test]
fn a_card_that_leaves_during_the_refills_is_not_refilled() -> Outcome {
    let rival = CardDef::new("Rival", Kind::Program).recurring_with(|game, _| {
        game.trash(game.cards(Runner, &Zone::Rig)[1], Cause::Effect).map(drop)
    });
    let mut game = game(Runner, [rival, CardDef::new("Mole", Kind::Resource).recurring(1)]);
    let [_, mole] = ["Rival", "Mole"].map(|name| game.rig(name));
    game.begin_turn(Runner)?;
    assert_eq!((game.zone(mole), game.counters(mole, Counter::RECURRING)), (Zone::Discard, 0));
    Ok(())
}

#[test]
fn mulligan_runs_after_the_new_hand_is_drawn() -> Outcome {
    let heiress = CardDef::new("Heiress", Kind::Identity)
        .own(Ability::new(|game, call| game.draw(call.side, 4)))
        .mulligan(|game, call| game.draw(call.side, 4));
    let mut game = game(Corp, [heiress]);
    game.blanks(Zone::Deck, 12);
    game.draw(Runner, 5)?;
    game.create(Runner, "Heiress", Zone::Identity)?;
    let first_hand = game.cards(Runner, &Zone::Hand);
    assert_eq!(first_hand.len(), 9);
    game.mulligan(Runner)?;
    assert_eq!((game.held(), game.cards(Runner, &Zone::Deck).len()), (9, 3));
    assert!(game.cards(Runner, &Zone::Hand).iter().any(|card| !first_hand.contains(card)));
    Ok(())
}
